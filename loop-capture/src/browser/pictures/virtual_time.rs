//! Turns a recording in real time into one on the virtual clock.

use loop_eval::{Frame, Observation};

use super::placing::Placed;
use crate::browser::probe::{FRAME_RATE, Look, Looked};
use crate::browser::watching::{Seen, retimed};

/// Keeps what happens between two frames in order.
const MOMENT: f64 = 1e-6;

#[derive(Debug, Default)]
pub(super) struct VirtualTime {
    /// What the frames since the last step add up to.
    between: Option<(Frame, Look)>,
    /// The real time and the virtual time of each frame that was given out.
    times: Vec<(f64, f64)>,
    /// The screencast's pictures that are ahead of the frames.
    film: Vec<Placed>,
    /// The step of the last frame given out, and the time of the last observation.
    step: u64,
    now: f64,
}

impl VirtualTime {
    /// Joins the frames that are painted while the clock stands still to the next that it steps in.
    pub(super) fn fold(&mut self, looked: Looked) -> Option<Looked> {
        let (Observation::Frame(mut frame), mut look) = looked else { return Some(looked) };
        // A native dialog has no look, as it has no frame of the page's.
        let stands_still = look.as_ref().is_some_and(|look| look.steps == 0);
        if let Some((mut earlier, mut joined)) = self.between.take() {
            earlier.changes.append(&mut frame.changes);
            frame.changes = earlier.changes;
            frame.location = frame.location.or(earlier.location);
            frame.viewport = frame.viewport.or(earlier.viewport);
            joined.join(look.unwrap_or_default());
            look = Some(joined);
        }
        if stands_still {
            self.between = Some((frame, look.unwrap_or_default()));
            return None;
        }
        Some((Observation::Frame(frame), look))
    }

    /// A last frame, if the page changed after the last step.
    pub(super) fn rest(&mut self) -> Option<Looked> {
        let (frame, look) = self.between.take().filter(|(frame, _)| !frame.changes.is_empty())?;
        Some((Observation::Frame(frame), Some(look)))
    }

    /// Gives observations their virtual times, and so too the pictures before the real time `until`.
    pub(super) fn retime(
        &mut self,
        due: Vec<Looked>,
        placed: Vec<Placed>,
        until: f64,
    ) -> Vec<Seen> {
        let mut seen = Vec::new();
        for (mut observation, look) in due {
            self.step += look.map_or(0, |look| look.steps);
            self.now = (self.step as f64 / FRAME_RATE).max(self.now + MOMENT);
            match &mut observation {
                Observation::Frame(frame) => self.times.push((frame.t, self.now)),
                // The network is not on this clock.
                Observation::Request(request) => request.sent = None,
                _ => {}
            }
            seen.push(Seen::Observation(retimed(self.now, observation)));
        }
        self.film.extend(placed);
        let film: Vec<_> = self.film.extract_if(.., |(t, _)| *t < until).collect();
        seen.extend(film.into_iter().map(|(t, jpeg)| Seen::Picture { t: self.at(t), jpeg }));
        seen
    }

    pub(super) fn duration(&self) -> f64 {
        (self.step + 1) as f64 / FRAME_RATE
    }

    /// The virtual time of the frame that was on show at a real time.
    pub(super) fn at(&self, real: f64) -> f64 {
        let shown = &self.times[..self.times.partition_point(|(t, _)| *t <= real)];
        shown.last().map_or(0.0, |(_, t)| *t)
    }
}
