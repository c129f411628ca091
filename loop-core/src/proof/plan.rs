//! What a proof shows, and when.

use super::{FPS, Moment, Side};

const MAX_FAULTS: usize = 3;
/// Recordings longer than this are cut to what is around the faults, and their end.
const MAX_UNCUT: f64 = 8.0;
const BEFORE_FAULT: f64 = 2.0;
const AFTER_FAULT: f64 = 0.6;
const BEFORE_END: f64 = 1.5;
/// How much is shown before the first step.
const LEAD_IN: f64 = 0.6;

/// A time in the recording before the fix, and the matching one in the recording after it.
pub(super) type Times = [f64; 2];

/// A part of a proof.
#[derive(Debug)]
pub(super) enum Shot<'a> {
    /// One frame of both recordings, and the step that they are at.
    Play(Times, Option<usize>),
    /// A hold on a fault.
    Fault(Times, &'a Moment),
}

/// A stretch from one step to the next. Both sides begin it together and play at their true
/// speed; the quicker one then waits.
#[derive(Debug)]
struct Stretch {
    step: Option<usize>,
    /// Its start on the shared clock.
    at: f64,
    start: Times,
    length: Times,
}

/// A clock on which both recordings take each step at the same time.
#[derive(Debug)]
struct Clock {
    stretches: Vec<Stretch>,
    length: f64,
}

impl Clock {
    fn new(before: &Side, after: &Side) -> Self {
        let end = [before.duration, after.duration].map(|duration| duration.max(0.0));
        let shared = before.steps.iter().filter_map(|(number, t)| {
            let (_, other) = after.steps.iter().find(|(other, _)| other == number)?;
            Some((Some(*number), [*t, *other]))
        });
        let mut clock = Self { stretches: Vec::new(), length: 0.0 };
        let (mut step, mut start) = (None, [0.0; 2]);
        for (next_step, next) in shared.chain([(None, end)]) {
            let next = [0, 1].map(|side| next[side].min(end[side]).max(start[side]));
            let length = [0, 1].map(|side| next[side] - start[side]);
            clock.stretches.push(Stretch { step, at: clock.length, start, length });
            clock.length += length[0].max(length[1]);
            (step, start) = (next_step, next);
        }
        clock
    }

    /// The shared time of a time in the recording before the fix.
    fn shared(&self, t: f64) -> f64 {
        let stretch = self.last_where(|stretch| stretch.start[0] <= t);
        stretch.at + (t - stretch.start[0]).min(stretch.length[0]).max(0.0)
    }

    fn times(&self, shared: f64) -> (Times, Option<usize>) {
        let stretch = self.last_where(|stretch| stretch.at <= shared);
        // A side waits a frame short of its next step, so as not to show that step's effect.
        let played = stretch.length.map(|length| (shared - stretch.at).min(length - 1.0 / FPS));
        ([0, 1].map(|side| stretch.start[side] + played[side].max(0.0)), stretch.step)
    }

    fn last_where(&self, test: impl Fn(&Stretch) -> bool) -> &Stretch {
        self.stretches.iter().rfind(|stretch| test(stretch)).unwrap_or(&self.stretches[0])
    }
}

/// Everything that comes before the closing picture.
pub(super) fn shots<'a>(before: &'a Side, after: &Side) -> Vec<Shot<'a>> {
    let clock = Clock::new(before, after);
    let faults = before.moments.iter().take(MAX_FAULTS);
    let mut faults: Vec<_> = faults.map(|moment| (clock.shared(moment.t), moment)).collect();
    faults.sort_by(|a, b| a.0.total_cmp(&b.0));

    let first_step = clock.stretches.get(1).map_or(0.0, |stretch| stretch.at);
    let start =
        (faults.first().map_or(first_step, |(at, _)| at.min(first_step)) - LEAD_IN).max(0.0);
    let end_from =
        if clock.length - start <= MAX_UNCUT { start } else { clock.length - BEFORE_END };

    let mut shots = Vec::new();
    let mut now = start;
    let mut play = |from: f64, to: f64, shots: &mut Vec<Shot>| {
        now = now.max(from.min(end_from));
        while now < to.min(clock.length) {
            let (times, step) = clock.times(now);
            shots.push(Shot::Play(times, step));
            now += 1.0 / FPS;
        }
    };
    for (index, (at, moment)) in faults.iter().enumerate() {
        play(at - BEFORE_FAULT, *at, &mut shots);
        shots.push(Shot::Fault(clock.times(*at).0, moment));
        let next = faults.get(index + 1).map_or(f64::MAX, |(next, _)| *next);
        play(*at, next.min(at + AFTER_FAULT), &mut shots);
    }
    play(end_from, clock.length, &mut shots);
    shots
}

#[cfg(test)]
mod tests {
    use std::path::PathBuf;

    use super::*;

    fn side(duration: f64, steps: &[(usize, f64)], faults: &[f64]) -> Side {
        let moment = |t: &f64| Moment {
            t: *t,
            caption: String::new(),
            screenshot: PathBuf::new(),
            mended: None,
        };
        let (steps, moments) = (steps.to_vec(), faults.iter().map(moment).collect());
        Side { label: String::new(), video: PathBuf::new(), duration, steps, moments }
    }

    fn holds(shots: &[Shot]) -> Vec<Times> {
        let times = shots.iter().filter_map(|shot| match shot {
            Shot::Fault(times, _) => Some(*times),
            Shot::Play(..) => None,
        });
        times.collect()
    }

    #[test]
    fn a_fault_is_shown_beside_the_same_time_after_the_same_step() {
        let before = side(4.0, &[(1, 0.5), (2, 1.0)], &[1.25]);
        let after = side(6.0, &[(1, 2.0), (2, 3.0)], &[]);
        assert_eq!(holds(&shots(&before, &after)), [[1.25, 3.25]]);
    }

    #[test]
    fn a_long_recording_is_cut_to_a_few_faults_and_its_end() {
        let before = side(3600.0, &[], &[900.0, 100.0, 100.25, 2000.0]);
        let shots = shots(&before, &side(3600.0, &[], &[]));
        assert_eq!(holds(&shots), [[100.0; 2], [100.25; 2], [900.0; 2]]);
        assert!((shots.len() as f64) < 10.0 * FPS, "{} shots", shots.len());
        assert!(matches!(shots.last(), Some(Shot::Play([t, _], _)) if *t > 3599.0));
    }

    #[test]
    fn a_recording_with_no_length_still_holds_on_its_fault() {
        let before = side(0.0, &[(1, 5.0)], &[7.0]);
        let shots = shots(&before, &side(f64::NAN, &[(1, 2.0)], &[]));
        assert_eq!((holds(&shots), shots.len()), (vec![[0.0; 2]], 1));
    }
}
