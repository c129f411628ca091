//! Turns a recording in real time into one on the virtual clock.

use std::collections::VecDeque;

use loop_eval::{Frame, Observation};

use super::Looked;
use crate::browser::Seen;
use crate::browser::timeline::at;

/// Steps of the virtual clock in a second.
pub(in crate::browser) const FRAME_RATE: f64 = 60.0;
/// Keeps what happens between two frames in order.
const MOMENT: f64 = 1e-6;
/// How many frames are remembered, for pictures that come late.
const MEMORY: usize = 1200;

#[derive(Debug, Default)]
pub(super) struct VirtualTime {
    /// What the frames since the last step add up to.
    between: Option<Frame>,
    /// The real time and the step of each recent frame.
    stepped: VecDeque<(f64, u64)>,
    /// The screencast's pictures that are ahead of the frames.
    film: Vec<(f64, Vec<u8>)>,
    /// The step of the last frame given out, and the time of the last observation.
    step: u64,
    now: f64,
}

impl VirtualTime {
    /// Joins the frames that are painted while the clock stands still to the next that it steps in.
    pub(super) fn fold(&mut self, looked: Looked) -> Option<Looked> {
        let (Observation::Frame(mut frame), look) = looked else { return Some(looked) };
        if let Some(mut earlier) = self.between.take() {
            earlier.changes.append(&mut frame.changes);
            frame.changes = earlier.changes;
            frame.location = frame.location.or(earlier.location);
            frame.viewport = frame.viewport.or(earlier.viewport);
        }
        match look.as_ref().map(|look| look.steps) {
            Some(0) => {
                self.between = Some(frame);
                return None;
            }
            Some(steps) => {
                self.stepped.push_back((frame.t, self.step_at(f64::INFINITY) + steps));
                if self.stepped.len() > MEMORY {
                    self.stepped.pop_front();
                }
            }
            // A native dialog, which has no frame of the page's.
            None => {}
        }
        Some((Observation::Frame(frame), look))
    }

    /// A last frame, if the page changed after the last step.
    pub(super) fn rest(&mut self) -> Option<Looked> {
        let frame = self.between.take().filter(|frame| !frame.changes.is_empty())?;
        Some((Observation::Frame(frame), None))
    }

    pub(super) fn filmed(&mut self, t: f64, jpeg: Vec<u8>) {
        self.film.push((t, jpeg));
    }

    /// Gives observations their virtual times, and so too the pictures up to the real time `now`.
    pub(super) fn retime(&mut self, due: Vec<Looked>, now: f64) -> Vec<Seen> {
        let mut seen = Vec::new();
        for (observation, look) in due {
            self.step += look.map_or(0, |look| look.steps);
            self.now = (self.step as f64 / FRAME_RATE).max(self.now + MOMENT);
            seen.push(Seen::Observation(at(self.now, observation)));
        }
        let film: Vec<_> = self.film.extract_if(.., |(t, _)| *t <= now).collect();
        for (t, jpeg) in film {
            seen.push(Seen::Picture { t: self.step_at(t) as f64 / FRAME_RATE, jpeg });
        }
        seen
    }

    pub(super) fn duration(&self) -> f64 {
        (self.step + 1) as f64 / FRAME_RATE
    }

    fn step_at(&self, real: f64) -> u64 {
        self.stepped.iter().rfind(|(t, _)| *t <= real).map_or(0, |(_, step)| *step)
    }
}
