//! When a fact must hold, where only adverbs and its aspect tell.

use super::condition::signed;
use super::timing::Timing;
use super::{Aspect, Mark};
use crate::words::has;
use loop_formula::Kind;
use loop_formula::{
    Anchor, Comparison, Condition, Description, Pattern, Pick, Predicate as P, Rule, StepRef,
    Subject, Thing, Trend, Window,
};

/// Steps after which "is not there" describes the outcome, not every frame.
const REMOVALS: &str = "delete remove clear close dismiss cancel filter search hide archive \
    escape esc x × reset undo toggle active completed";

impl Timing<'_> {
    /// The rules where no mark names a moment or a length of time.
    pub(super) fn unmarked(
        &self,
        window: &mut Window,
        condition: Condition,
        holds: bool,
    ) -> Option<Vec<Rule>> {
        let aspect = &self.fact.aspect;
        let said = signed(condition.clone(), holds);
        let throughout =
            || if holds { Rule::Always(condition.clone()) } else { Rule::Never(condition.clone()) };
        // "At most 5 at any time" is a limit.
        let capped = self.has(Mark::Ever)
            && !self.negated
            && matches!(
                condition,
                Condition::Is(
                    _,
                    P::Count(Comparison::AtMost | Comparison::Less, _)
                        | P::Compares(Comparison::AtMost, _)
                )
            );
        let always = self.has(Mark::Always)
            || self.has(Mark::Throughout)
            || self.has(Mark::AtOnce)
            || capped;
        let stays =
            self.has(Mark::Stay) || self.marks.iter().any(|mark| matches!(mark, Mark::Until(_)));
        let state = matches!(aspect, Aspect::State | Aspect::Bound);
        if let (Condition::Is(subject, predicate @ (P::Changes(..) | P::Moves(_))), true, false) =
            (&condition, holds, self.negated)
            && (always || stays || self.has(Mark::Only))
        {
            let contrary = match predicate {
                P::Changes(Trend::Up, _) => P::Changes(Trend::Down, None),
                P::Changes(Trend::Down, _) => P::Changes(Trend::Up, None),
                P::Changes(..) => return Some(vec![Rule::Times(Comparison::AtLeast, 2, said)]),
                _ => P::Frozen,
            };
            return Some(vec![
                Rule::Sometime(said),
                Rule::Never(Condition::Is(subject.clone(), contrary)),
            ]);
        }
        let counted = matches!(
            condition,
            Condition::Is(_, P::Count(..) | P::Compares(..) | P::Ranks(_) | P::Field(..))
        );
        if let (Condition::Is(subject, P::Count(Comparison::Equal, count)), true) =
            (&condition, self.has(Mark::AtOnce) && holds)
        {
            return Some(vec![Rule::Always(Condition::Is(
                subject.clone(),
                P::Count(Comparison::AtMost, count.clone()),
            ))]);
        }
        if self.has(Mark::Only) && !counted {
            return None;
        }
        if self.has(Mark::Sequence)
            && holds
            && !always
            && !stays
            && matches!(aspect, Aspect::Appearance | Aspect::Presence)
        {
            if let Some(Anchor::Condition(later)) =
                window.before.take_if(|anchor| matches!(anchor, Anchor::Condition(_)))
            {
                return Some(vec![Rule::InOrder(vec![said, later])]);
            } else if let Some(Anchor::Condition(earlier)) =
                window.after.take_if(|anchor| matches!(anchor, Anchor::Condition(_)))
            {
                return Some(vec![Rule::InOrder(vec![earlier, said])]);
            }
        }
        let departs = matches!(condition, Condition::Is(_, P::Gone));
        let during_state = matches!(window.during, Some(Anchor::Condition(_)));
        // Each step of several must bring its own change, and no more than that.
        let is_step_change = matches!(
            (&window.after, &condition),
            (Some(Anchor::EachStep(_)), Condition::Is(_, P::Changes(..)))
        ) && holds;
        Some(vec![if *aspect == Aspect::Final
            || is_step_change
            || self.no_longer()
            || (departs && holds)
            || (self.negated
                && self.has(Mark::Stay)
                && (!self.fact.denied || *aspect == Aspect::State))
        {
            Rule::AtEnd(said)
        } else if self.has(Mark::Never)
            || (self.negated && self.has(Mark::Become))
            || ((self.negated || !holds) && self.has(Mark::Ever))
        {
            throughout()
        } else if self.has(Mark::Sometime) && !(state && holds && counted && self.has(Mark::Become))
        {
            Rule::Sometime(said)
        } else if always
            && !(*aspect == Aspect::Appearance && window.after.is_some() && self.has(Mark::Always))
        {
            throughout()
        } else if stays {
            if holds && matches!(condition, Condition::Is(_, P::Visible)) {
                Rule::Stays(said)
            } else if self.has(Mark::Stay) && self.is_settled(window, &condition) {
                Rule::Remains(said)
            } else {
                throughout()
            }
        } else if self.has(Mark::Still)
            || (self.has(Mark::Again) && !self.negated && (state || *aspect == Aspect::Presence))
        {
            Rule::AtEnd(said)
        } else if (during_state || self.has(Mark::WholeRun))
            && (state || *aspect == Aspect::Presence)
        {
            throughout()
        } else if self.negated && !holds {
            let outcome = *aspect == Aspect::State
                && !self.has(Mark::Become)
                && window.during.is_none()
                && !self.is_meanwhile();
            if outcome || self.was_removed(window, &condition) {
                Rule::AtEnd(said)
            } else {
                throughout()
            }
        } else if !state && (!holds || self.negated) {
            throughout()
        } else if !state
            || (self.has(Mark::Become)
                && !counted
                && !matches!(condition, Condition::Is(_, P::Text(..)))
                && (holds || !matches!(condition, Condition::Is(_, P::Visible))))
        {
            let fresh =
                (*aspect == Aspect::Appearance || self.has(Mark::Become)) && window.after.is_some();
            if fresh { Rule::Newly(said) } else { Rule::Sometime(said) }
        } else if self.is_meanwhile() || window.during.is_some() || self.has(Mark::Ever) {
            Rule::Sometime(said)
        } else if self.has(Mark::OnLoad) && !matches!(condition, Condition::Is(_, P::Count(..))) {
            Rule::AtStart(said)
        } else if *window == Window::default()
            && matches!(&said, Condition::Is(Subject::Thing(thing), P::Text(..)) if thing.is_wording())
        {
            Rule::Captioned(said)
        } else {
            Rule::AtEnd(said)
        }])
    }

    /// Whether "stays" is about one value or state of a thing, up to the end.
    fn is_settled(&self, window: &Window, condition: &Condition) -> bool {
        self.fact.aspect == Aspect::State
            && !self.negated
            && window.before.is_none()
            && window.during.is_none()
            && !self.is_meanwhile()
            && !self.has(Mark::WholeRun)
            && matches!(
                condition,
                Condition::Is(
                    Subject::Thing(_),
                    P::State(_)
                        | P::Empty
                        | P::Text(..)
                        | P::Field(..)
                        | P::Ranks(_)
                        | P::Compares(Comparison::Equal, _)
                        | P::Count(Comparison::Equal, _)
                )
            )
    }

    /// Whether "is not there" is about what a step took away, which may linger for a frame.
    fn was_removed(&self, window: &Window, condition: &Condition) -> bool {
        if let (Some(Anchor::Condition(_)), Condition::Is(_, P::Visible)) =
            (&window.after, condition)
        {
            // The frame in which one thing comes may still hold the other.
            return self.fact.aspect == Aspect::Presence && !self.fact.is_unwanted();
        }
        let Some(Anchor::Step(step)) = &window.after else { return false };
        let removal = matches!(step, StepRef::Described { words: Some(words), .. }
            if words.to_lowercase().split(' ').any(|word| has(REMOVALS, word)));
        match condition {
            _ if self.fact.aspect == Aspect::Fault => false,
            Condition::Is(
                Subject::Thing(Thing { what: Description::Text(Pattern::Literal(_)), .. }),
                P::Visible,
            ) => removal,
            Condition::Is(
                Subject::Thing(Thing { what: Description::Named(named), pick, .. }),
                P::Visible,
            ) => {
                named.tone.is_none()
                    && (removal
                        || ((*pick == Pick::The || named.kind == Some(Kind::Spinner))
                            && self.fact.aspect == Aspect::Presence))
            }
            Condition::Is(_, P::Text(..)) => removal,
            _ => false,
        }
    }
}
