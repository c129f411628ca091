//! Puts what comes from several documents and from the driver in order of time.

use std::collections::VecDeque;

use loop_eval::{Gap, Observation, Sense};
use tokio::sync::mpsc::UnboundedSender;

use super::composer::{Composer, DocumentId};
use crate::browser::probe::{DocumentFrame, Look};

/// Frames of documents whose ticks are closer than this belong to one painted frame.
const SAME_TICK: f64 = 0.008;
/// Keeps times distinct, where something comes too late for its place.
const MOMENT: f64 = 1e-6;

#[derive(Debug)]
pub(super) enum Queued {
    /// A frame of a document, which is a tab's own if `tab` is given.
    DocumentFrame {
        document: DocumentId,
        tab: Option<String>,
        frame: DocumentFrame,
    },
    /// A native dialog: `alert`, `confirm`, `prompt` or `beforeunload`.
    Dialog {
        kind: String,
        message: String,
    },
    TabClosed(String),
    Other(Observation),
}

#[derive(Debug, Default)]
pub(super) struct Timeline {
    pub(super) composer: Composer,
    waiting: VecDeque<(f64, Queued)>,
    /// The time of the last observation that was given out.
    released: f64,
    /// The look of the frame that is being read.
    look: Look,
    /// Told what each frame looks like, before the frame is given out.
    pub(super) looks: Option<UnboundedSender<(f64, Look)>>,
}

impl Timeline {
    pub(super) fn add(&mut self, t: f64, entry: Queued) {
        let place = self.waiting.partition_point(|(other, _)| *other <= t);
        self.waiting.insert(place, (t, entry));
    }

    pub(super) fn observe(&mut self, observation: Observation) {
        self.add(observation.time(), Queued::Other(observation));
    }

    pub(super) fn gap(&mut self, t: f64, frames: u64, reason: String) {
        self.observe(Observation::Gap(Gap { t, frames, sense: Sense::Scene, reason }));
    }

    /// Gives out everything up to a time before which nothing more is expected.
    pub(super) fn release(&mut self, until: f64) -> Vec<Observation> {
        let mut due = Vec::new();
        while self.waiting.front().is_some_and(|(t, _)| *t <= until) {
            let Some((t, entry)) = self.waiting.pop_front() else { break };
            let t = t.max(self.released + MOMENT);
            self.released = t;
            match entry {
                Queued::DocumentFrame { document, tab, frame } => {
                    if self.read_frame(t, document, tab, frame) {
                        let look = std::mem::take(&mut self.look);
                        if let Some(looks) = &self.looks {
                            let _ = looks.send((t, look));
                        }
                        due.push(Observation::Frame(self.composer.compose(t)));
                    }
                }
                Queued::Dialog { kind, message } => {
                    due.push(Observation::Frame(self.composer.dialog(t, &kind, &message)))
                }
                Queued::TabClosed(tab) => self.composer.close_tab(&tab),
                Queued::Other(observation) => due.push(retimed(t, observation)),
            }
        }
        due
    }

    fn read(&mut self, document: DocumentId, tab: Option<&str>, t: f64, mut frame: DocumentFrame) {
        let look = frame.look.take();
        self.composer.read(document, tab, t, frame);
        if let Some(look) = look.filter(|_| self.composer.shows(document)) {
            self.look.join(*look);
        }
    }

    /// Reads a frame of a document and those of the others that were painted with it. Two of one
    /// document are never joined. Tells whether any of them is in view.
    fn read_frame(
        &mut self,
        t: f64,
        first: DocumentId,
        tab: Option<String>,
        frame: DocumentFrame,
    ) -> bool {
        let (tick, mut read) = (frame.tick, vec![first]);
        self.read(first, tab.as_deref(), t, frame);
        while matches!(self.waiting.front(), Some((_, Queued::DocumentFrame { document, frame, .. }))
            if !read.contains(document) && (frame.tick - tick).abs() < SAME_TICK)
        {
            if let Some((_, Queued::DocumentFrame { document, tab, frame })) =
                self.waiting.pop_front()
            {
                self.read(document, tab.as_deref(), t, frame);
                read.push(document);
            }
        }
        read.iter().any(|document| self.composer.shows(*document))
    }
}

pub(crate) fn retimed(t: f64, mut observation: Observation) -> Observation {
    match &mut observation {
        Observation::Frame(frame) => frame.t = t,
        Observation::Step(step) => step.t = t,
        Observation::Console(message) => message.t = t,
        Observation::Request(request) => request.t = t,
        Observation::Download { t: own, .. } | Observation::Tab { t: own, .. } => *own = t,
        Observation::Pending(pending) => pending.t = t,
        Observation::Gap(gap) => gap.t = t,
        Observation::Fault(fault) => fault.t = t,
        Observation::Clip(_) => {}
    }
    observation
}
