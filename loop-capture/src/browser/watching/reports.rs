//! Takes the messages of the probes.

use loop_eval::{Step, StepPhase};

use super::composer::{DocumentId, node_id};
use super::timeline::Queued;
use super::watcher::{ProbeState, Watcher};
use crate::browser::probe::{Deed, Message, Report};

impl Watcher {
    fn probe(&mut self, document: &str) -> &mut ProbeState {
        let id = self.probes.len() as DocumentId + 1;
        self.probes
            .entry(document.to_owned())
            .or_insert_with(|| ProbeState { id, ..ProbeState::default() })
    }

    pub(super) fn probed(&mut self, page: &str, message: Message) {
        self.clock.heard(message.sent);
        let (now, sent) = (self.clock.now(), self.clock.at(message.sent));
        let probe = self.probe(&message.document);
        let (id, lost) = (probe.id, message.number.saturating_sub(probe.next_message));
        (probe.next_message, probe.heard) = (message.number + 1, now);
        (probe.page, probe.activity) = (page.to_owned(), message.activity);
        if lost > 0 {
            self.timeline.gap(sent, lost, "messages from the page were lost".to_owned());
        }
        if message.top {
            if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.page == page) {
                tab.document = tab.document.max(Some(id));
            }
            if self.tabs.last().is_some_and(|tab| tab.page == page) {
                self.heard = now;
            }
        }
        for report in message.events {
            self.reported(&message.document, message.top.then_some(page), report);
        }
        self.news.notify_waiters();
    }

    fn reported(&mut self, name: &str, tab: Option<&str>, report: Report) {
        let document = self.probe(name).id;
        match report {
            Report::Nodes { put } => self.probe(name).nodes.extend(put),
            Report::Frame(mut frame) => {
                let t = self.clock.at(frame.t);
                frame.put = std::mem::take(&mut self.probe(name).nodes);
                let cuts = std::mem::take(&mut frame.cut);
                self.timeline
                    .add(t, Queued::DocumentFrame { document, tab: tab.map(str::to_owned), frame });
                cuts.into_iter().for_each(|reason| self.timeline.gap(t, 1, reason));
            }
            Report::Input { kind, t, at } => {
                let t = self.clock.at(t);
                if let Some(armed) = self.armed.take_if(|it| it.inputs.contains(&kind) && it.t <= t)
                {
                    self.step(t, Step { pointer: at, ..armed.step }, StepPhase::Started);
                }
            }
            Report::Link { child, window } => {
                let child = self.probe(&child).id;
                self.timeline.composer.link(document, window, child);
            }
            Report::Deed(deed) => {
                let (t, node) = (self.clock.at(deed.t), deed.node.map(|it| node_id(document, it)));
                self.witness(Deed { t, node, ..deed });
            }
            Report::Read { url } => self.network.read(&url),
            Report::Stack { stack } => self.next_stack = Some(stack),
        }
    }

    pub(super) fn witness(&mut self, deed: Deed) {
        self.release_until(deed.t);
        if let Some(deeds) = &self.deeds {
            let _ = deeds.send((deed, self.timeline.composer.snapshot()));
        }
    }
}
