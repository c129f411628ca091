//! The edges of the part of a recording that a claim is about.

use super::condition::{Stance, Test};
use super::reading::{ConditionInput, FrameView, Moment, TimedReading, Truth};
use super::steps::{StepMatch, StepMatcher};
use crate::observation::Step;
use loop_formula::{Anchor, Medium};

/// An anchor, compiled to be watched for.
#[derive(Debug)]
pub(super) struct Gate {
    pub(super) anchor: Anchor,
    watch: AnchorWatch,
    /// Whether it has come.
    pub(super) has_come: bool,
    /// For a condition: its last reading, and whether any reading was unknown before it came.
    pub(super) last: Option<TimedReading>,
    pub(super) doubt: Option<TimedReading>,
}

#[derive(Debug)]
enum AnchorWatch {
    /// With whether the latest step that acted is one of those meant.
    Step(StepMatcher, bool),
    Condition(Test),
    Time(f64),
    FromEnd(f64),
}

impl Gate {
    pub(super) fn new(anchor: &Anchor, medium: Medium) -> Self {
        let watch = match anchor {
            Anchor::Step(reference) | Anchor::EachStep(reference) => {
                AnchorWatch::Step(StepMatcher::new(reference), false)
            }
            Anchor::Condition(condition) => AnchorWatch::Condition(Test::new(
                condition,
                Stance { stepwise: true, medium, ..Stance::default() },
            )),
            Anchor::Time(seconds) => AnchorWatch::Time(*seconds),
            Anchor::FromEnd(seconds) => AnchorWatch::FromEnd(*seconds),
        };
        Self { anchor: anchor.clone(), watch, has_come: false, last: None, doubt: None }
    }

    pub(super) fn test(&self) -> Option<&Test> {
        if let AnchorWatch::Condition(test) = &self.watch { Some(test) } else { None }
    }

    pub(super) fn is_step(&self) -> bool {
        matches!(self.watch, AnchorWatch::Step(..))
    }

    pub(super) fn is_loose(&self) -> bool {
        matches!(&self.watch, AnchorWatch::Step(matcher, _) if matcher.is_loose())
    }

    /// Whether a step fits it at all, however well earlier ones did.
    pub(super) fn may_mean(&self, step: &Step) -> bool {
        matches!(&self.watch, AnchorWatch::Step(matcher, _)
            if StepMatcher::new(&matcher.reference).take(step) != StepMatch::No)
    }

    /// The time that it is waiting for, on a clock that started at `began`.
    pub(super) fn due(&self, began: f64) -> Option<f64> {
        if let (AnchorWatch::Time(seconds), false) = (&self.watch, self.has_come) {
            Some(began + seconds)
        } else {
            None
        }
    }

    pub(super) fn on_step(&mut self, step: &Step) -> StepMatch {
        if let AnchorWatch::Condition(test) = &mut self.watch {
            test.atoms_mut().into_iter().for_each(|atom| atom.on_step(step));
        }
        let AnchorWatch::Step(matcher, is_current) = &mut self.watch else { return StepMatch::No };
        let found = matcher.take(step);
        *is_current = found != StepMatch::No || (*is_current && !step.acts());
        self.has_come |= *is_current;
        found
    }

    /// Whether it holds now; a time holds from then on.
    pub(super) fn holds(&mut self, at: &Moment, began: f64, input: ConditionInput<'_>) -> bool {
        let holds = match &mut self.watch {
            AnchorWatch::Step(_, is_current) => return *is_current,
            AnchorWatch::Time(seconds) => at.t >= began + *seconds - 1e-6,
            AnchorWatch::FromEnd(seconds) => {
                let is_near = |view: &FrameView<'_>| {
                    view.is_last || view.left.is_some_and(|left| left <= *seconds + 1e-6)
                };
                self.has_come || matches!(input, ConditionInput::Frame(view) if is_near(view))
            }
            AnchorWatch::Condition(test) => {
                let sighting =
                    self.last.insert(TimedReading { at: at.clone(), reading: test.read(input) });
                if sighting.reading.is(Truth::Unknown) && !self.has_come {
                    self.doubt.get_or_insert_with(|| sighting.clone());
                }
                sighting.reading.is(Truth::True)
            }
        };
        self.has_come |= holds;
        holds
    }
}
