//! The sink of a recording, which the steps ask while the observations go to it.

use loop_eval::{Observation, Pending};

use crate::Sink;

/// The sink, and what it was last told.
pub(super) struct TrackedSink<'a> {
    pub(super) inner: &'a mut dyn Sink,
    last_step: usize,
    last_time: f64,
    /// The viewport's width in CSS pixels. A phone lays out a desktop page wider than its screen.
    pub(super) width: f32,
    /// The real time up to which it has been told everything.
    pub(super) told_until: f64,
    /// The same, counting what is held back for its pictures.
    pub(super) taken_until: f64,
}

impl<'a> TrackedSink<'a> {
    pub(super) fn new(inner: &'a mut dyn Sink, width: f32) -> Self {
        Self { inner, last_step: 0, last_time: 0.0, width, told_until: 0.0, taken_until: 0.0 }
    }

    pub(super) fn tell(&mut self, observation: Observation) {
        match &observation {
            Observation::Step(event) => self.last_step = event.step.number,
            Observation::Frame(frame) => {
                self.width = frame.viewport.map_or(self.width, |it| it.width)
            }
            _ => {}
        }
        self.last_time = observation.time();
        self.inner.observe(observation);
    }

    pub(super) fn awaits(&self, pending: &Pending) -> bool {
        self.inner.awaits(pending)
    }

    /// Whether a clause has a deadline that is still open.
    pub(super) fn has_deadline(&self) -> bool {
        self.inner.wanted_until().is_some_and(|until| self.last_time < until)
    }

    pub(super) fn is_satisfied(&self, step: usize) -> bool {
        self.last_step == step && self.inner.expectation_settled(step)
    }
}
