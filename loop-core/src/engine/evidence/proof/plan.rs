//! What a proof shows, and when.

use super::side::{FPS, FaultMoment, ProofStep, Side};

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
    Play(Times, Option<&'a ProofStep>),
    /// A hold just before a step, as each side took it.
    Step(Times, [&'a ProofStep; 2]),
    /// A hold on a fault.
    Fault(Times, &'a FaultMoment),
}

/// A stretch from one step to the next. Both sides begin it together and play at their true
/// speed; the quicker one then waits.
#[derive(Debug)]
struct StepInterval<'a> {
    step: Option<[&'a ProofStep; 2]>,
    /// Its start on the shared clock.
    at: f64,
    start: Times,
    length: Times,
}

/// A clock on which both recordings take each step at the same time.
#[derive(Debug)]
struct SharedClock<'a> {
    stretches: Vec<StepInterval<'a>>,
    length: f64,
}

impl<'a> SharedClock<'a> {
    fn new(before: &'a Side, after: &'a Side) -> Self {
        let end = [before.duration, after.duration].map(|duration| duration.max(0.0));
        let shared = before.steps.iter().filter_map(|step| {
            let other = after.steps.iter().find(|other| other.number == step.number)?;
            Some((Some([step, other]), [step.start, other.start]))
        });
        let mut clock = Self { stretches: Vec::new(), length: 0.0 };
        let (mut step, mut start) = (None, [0.0; 2]);
        for (next_step, next) in shared.chain([(None, end)]) {
            let next = [0, 1].map(|side| next[side].min(end[side]).max(start[side]));
            let length = [0, 1].map(|side| next[side] - start[side]);
            clock.stretches.push(StepInterval { step, at: clock.length, start, length });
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

    fn times(&self, shared: f64) -> (Times, Option<&'a ProofStep>) {
        let stretch = self.last_where(|stretch| stretch.at <= shared);
        // A side waits a frame short of its next step, so as not to show that step's effect.
        let played = stretch.length.map(|length| (shared - stretch.at).min(length - 1.0 / FPS));
        (
            [0, 1].map(|side| stretch.start[side] + played[side].max(0.0)),
            stretch.step.map(|[step, _]| step),
        )
    }

    fn last_where(&self, test: impl Fn(&StepInterval) -> bool) -> &StepInterval<'a> {
        self.stretches.iter().rfind(|stretch| test(stretch)).unwrap_or(&self.stretches[0])
    }
}

/// Everything that comes before the closing picture.
pub(super) fn shots<'a>(before: &'a Side, after: &'a Side) -> Vec<Shot<'a>> {
    let clock = SharedClock::new(before, after);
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
    let mut stretches = clock.stretches.iter().peekable();
    let mut play = |from: f64, to: f64, shots: &mut Vec<Shot<'a>>| {
        now = now.max(from.min(end_from));
        let cut = now - 1.0 / FPS;
        loop {
            while let Some(stretch) = stretches.next_if(|it| it.at <= now.min(to)) {
                let times = stretch.start.map(|start| (start - 1.0 / FPS).max(0.0));
                let step = stretch.step.filter(|_| stretch.at >= cut && stretch.at < clock.length);
                shots.extend(step.map(|step| Shot::Step(times, step)));
            }
            if now >= to.min(clock.length) {
                break;
            }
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
        let moment = |t: &f64| FaultMoment {
            t: *t,
            caption: String::new(),
            screenshot: PathBuf::new(),
            is_inexact: false,
            mended: None,
        };
        let step =
            |&(number, start): &(usize, f64)| ProofStep { number, start, ..ProofStep::default() };
        let (steps, moments) =
            (steps.iter().map(step).collect(), faults.iter().map(moment).collect());
        Side { label: String::new(), video: PathBuf::new(), duration, steps, moments }
    }

    fn holds(shots: &[Shot]) -> Vec<Times> {
        let times = shots.iter().filter_map(|shot| match shot {
            Shot::Fault(times, _) => Some(*times),
            Shot::Play(..) | Shot::Step(..) => None,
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
    fn each_step_is_announced_however_quick_and_ahead_of_its_fault() {
        let steps = [(1, 0.5), (2, 0.51), (3, 0.52), (4, 0.9)];
        let (before, after) = (side(2.0, &steps, &[0.53]), side(2.0, &steps, &[]));
        let order = shots(&before, &after).into_iter().filter_map(|shot| match shot {
            Shot::Step(_, [step, _]) => Some(step.number),
            Shot::Fault(..) => Some(0),
            Shot::Play(..) => None,
        });
        assert_eq!(order.collect::<Vec<_>>(), [1, 2, 3, 0, 4]);
    }

    #[test]
    fn a_long_recording_is_cut_to_a_few_faults_and_its_end() {
        let before = side(3600.0, &[], &[900.0, 100.0, 100.25, 2000.0]);
        let after = side(3600.0, &[], &[]);
        let shots = shots(&before, &after);
        assert_eq!(holds(&shots), [[100.0; 2], [100.25; 2], [900.0; 2]]);
        assert!((shots.len() as f64) < 10.0 * FPS, "{} shots", shots.len());
        assert!(matches!(shots.last(), Some(Shot::Play([t, _], _)) if *t > 3599.0));
    }

    #[test]
    fn a_recording_with_no_length_still_holds_on_its_fault() {
        let before = side(0.0, &[(1, 5.0)], &[7.0]);
        let after = side(f64::NAN, &[(1, 2.0)], &[]);
        let shots = shots(&before, &after);
        assert_eq!((holds(&shots), shots.len()), (vec![[0.0; 2]], 1));
    }
}
