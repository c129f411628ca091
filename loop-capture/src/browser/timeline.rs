//! Puts what comes from several documents and from the driver in order of time.

use std::collections::VecDeque;

use loop_eval::{Gap, Observation, Sense};
use tokio::sync::mpsc::UnboundedSender;

use super::lens::Look;
use super::probe::Reading;
use super::stage::{DocumentId, Stage};

/// Readings whose ticks are closer than this belong to one painted frame.
const SAME_TICK: f64 = 0.008;
/// Keeps times distinct, where something comes too late for its place.
const MOMENT: f64 = 1e-6;

#[derive(Debug)]
pub(super) enum Entry {
    /// A frame of a document, which is a tab's own if `tab` is given.
    Reading {
        document: DocumentId,
        tab: Option<String>,
        reading: Reading,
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
    pub(super) stage: Stage,
    waiting: VecDeque<(f64, Entry)>,
    /// The time of the last observation that was given out.
    released: f64,
    /// The look of the frame that is being read.
    look: Look,
    /// Told what each frame looks like, before the frame is given out.
    pub(super) looks: Option<UnboundedSender<(f64, Look)>>,
}

impl Timeline {
    pub(super) fn add(&mut self, t: f64, entry: Entry) {
        let place = self.waiting.partition_point(|(other, _)| *other <= t);
        self.waiting.insert(place, (t, entry));
    }

    pub(super) fn observe(&mut self, observation: Observation) {
        self.add(observation.time(), Entry::Other(observation));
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
                Entry::Reading { document, tab, reading } => {
                    if self.read_frame(t, document, tab, reading) {
                        let look = std::mem::take(&mut self.look);
                        if let Some(looks) = &self.looks {
                            let _ = looks.send((t, look));
                        }
                        due.push(Observation::Frame(self.stage.compose(t)));
                    }
                }
                Entry::Dialog { kind, message } => {
                    due.push(Observation::Frame(self.stage.dialog(t, &kind, &message)))
                }
                Entry::TabClosed(tab) => self.stage.close_tab(&tab),
                Entry::Other(observation) => due.push(at(t, observation)),
            }
        }
        due
    }

    fn read(&mut self, document: DocumentId, tab: Option<&str>, t: f64, mut reading: Reading) {
        let look = reading.look.take();
        self.stage.read(document, tab, t, reading);
        if let Some(look) = look.filter(|_| self.stage.shows(document)) {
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
        reading: Reading,
    ) -> bool {
        let (tick, mut read) = (reading.tick, vec![first]);
        self.read(first, tab.as_deref(), t, reading);
        while matches!(self.waiting.front(), Some((_, Entry::Reading { document, reading, .. }))
            if !read.contains(document) && (reading.tick - tick).abs() < SAME_TICK)
        {
            if let Some((_, Entry::Reading { document, tab, reading })) = self.waiting.pop_front() {
                self.read(document, tab.as_deref(), t, reading);
                read.push(document);
            }
        }
        read.iter().any(|document| self.stage.shows(*document))
    }
}

pub(super) fn at(t: f64, mut observation: Observation) -> Observation {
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
