//! Which of an app's work a claim waits for, and which of it leaves the claim undecided.

use loop_formula::{Comparison, Predicate};

use super::{ClaimCheck, End, Phase, RuleMonitor};
use crate::judge::atom::Atom;
use crate::judge::monitor::Mode;
use crate::judge::outcome::CheckOutcome;
use crate::judge::pending::ProgressSigns;
use crate::judge::reading::TimedReading;
use crate::judge::window::Gate;
use crate::text::token::tokenise;
use crate::work::{Bearing, Pending, Work, named};

/// A value that has changed so often since a step is on its way somewhere.
const MOVES: u32 = 3;
/// The least and the most that such a value must stand still to have arrived, in seconds.
const STILL: (f64, f64) = (0.3, 3.0);

/// How the value that a claim reads has moved since the last step.
#[derive(Debug, Default)]
pub(super) struct Drift {
    moves: u32,
    /// When it last changed, and how long it had stood before that.
    changed: f64,
    stood: f64,
    is_rising: bool,
    /// Whether it was in a message when that step was taken.
    began_at_message: bool,
}

impl Drift {
    pub(super) fn feed(&mut self, before: &TimedReading, now: &TimedReading) {
        if before.reading.value != now.reading.value {
            (self.stood, self.changed) = (now.at.t - self.changed, now.at.t);
            self.moves += 1;
            let number = |it: &TimedReading| {
                let tokens = tokenise(it.reading.value.as_deref()?);
                tokens.iter().find_map(|token| Some(token.quantity()?.value))
            };
            self.is_rising = number(now) > number(before);
        }
    }

    fn is_moving(&self, t: f64) -> bool {
        self.moves >= MOVES && t - self.changed < (2.0 * self.stood).clamp(STILL.0, STILL.1)
    }
}

/// What more time could do to a claim's answer.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
enum Prospect {
    /// Nothing.
    Final,
    /// It does not hold yet.
    Unmet,
    /// It holds now, and is about the end.
    Met,
    /// It has held so far, and is about all frames.
    Kept,
}

fn asks_absence(atom: &Atom) -> bool {
    atom.stance.negated || atom.predicate == Predicate::Gone
}

impl ClaimCheck {
    /// Whether its window is open, or waits for something other than a step.
    pub(super) fn is_running(&self) -> bool {
        self.phase == Phase::Open
            || self.phase == Phase::Pending && !self.after.as_ref().is_some_and(Gate::is_step)
    }

    /// Whether it is about the effect of the step that acted last, which the next would put an end to.
    pub(super) fn is_pinned(&self) -> bool {
        self.after.as_ref().is_some_and(|gate| gate.is_step() && !gate.is_loose())
            && self.opener.as_ref().is_some_and(|opener| !opener.enters())
            && self.before.is_none()
    }

    /// Whether a failure would stand whatever came later.
    pub(super) fn is_beyond_repair(&self) -> bool {
        match &self.rule_monitor {
            RuleMonitor::Condition(monitor) => monitor.is_beyond_repair(),
            RuleMonitor::Order(order) => order.is_out_of_turn(),
            RuleMonitor::Remaining(remaining) => remaining.has_lapsed(),
            RuleMonitor::Completion(completion) => completion.is_beyond_repair(),
        }
    }

    fn prospect(&self) -> Prospect {
        if !self.is_running() {
            return Prospect::Final;
        }
        match (self.conclude_observed(End::default()), self.mode()) {
            (CheckOutcome::Fail(_), _) if self.is_beyond_repair() => Prospect::Final,
            (CheckOutcome::Fail(_) | CheckOutcome::Undecided(..), _) => Prospect::Unmet,
            (_, Some(Mode::AtEnd) | None) => Prospect::Met,
            (_, Some(mode)) if mode.is_existential() => Prospect::Final,
            (_, Some(Mode::AtStart | Mode::AtLeast(_))) => Prospect::Final,
            (_, Some(_)) => Prospect::Kept,
        }
    }

    /// Whether more time could take away its pass.
    pub(super) fn could_lapse(&self) -> bool {
        self.prospect() == Prospect::Kept
            || self.is_heading_off()
            || self.own_atoms().any(asks_absence)
    }

    /// Whether it holds of a number that is still moving, and not away from its bound.
    fn is_heading_off(&self) -> bool {
        let is_at_risk = |atom: &Atom| {
            let is_rising = self.drift.is_rising != atom.stance.negated;
            match atom.predicate {
                Predicate::Compares(Comparison::More | Comparison::AtLeast, _) => !is_rising,
                Predicate::Compares(Comparison::Less | Comparison::AtMost, _) => is_rising,
                Predicate::Compares(Comparison::Equal, _) | Predicate::Between(..) => {
                    !atom.stance.negated
                }
                _ => false,
            }
        };
        self.mode() == Some(Mode::AtEnd) && self.is_moving() && self.own_atoms().any(is_at_risk)
    }

    fn is_moving(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| self.drift.is_moving(latest.at.t))
    }

    /// Whether the recording should go on for its sake, and not take a step or end.
    pub(in crate::judge) fn awaits(
        &self,
        pending: &Pending,
        signs: impl Fn() -> ProgressSigns,
    ) -> bool {
        if !(pending.is_last || self.is_pinned() && self.successor.is_none()) {
            return false;
        }
        let has = |least| pending.has(least);
        let is_about_requests =
            || self.own_atoms().any(|atom| matches!(atom.predicate, Predicate::Requests(_)));
        match self.prospect() {
            Prospect::Final => false,
            Prospect::Unmet => has(Bearing::Possible) || self.is_moving() || signs().is_loading,
            // A value that has been on its way may only be resting.
            Prospect::Met if self.drift.moves >= MOVES => has(Bearing::Ongoing) || self.is_moving(),
            // A toast's timer takes it away, and a button's puts back its label.
            Prospect::Met => {
                let is_on_button = self.latest.as_ref().is_some_and(|it| it.reading.is_on_button);
                let must_last =
                    self.own_atoms().any(|it| it.stance.negated && it.predicate == Predicate::Gone);
                has(Bearing::Underway)
                    || pending.is_last
                        && has(Bearing::Scheduled)
                        && (must_last || !is_on_button && !signs().has_toast)
            }
            Prospect::Kept => {
                let is_early =
                    pending.work.iter().any(|it| !it.is_overdue && it.bearing == Bearing::Early);
                pending.is_last
                    && (has(Bearing::Ongoing)
                        || is_early && (!self.has_acted || is_about_requests())
                        || has(Bearing::Early) && signs().is_loading)
            }
        }
    }

    /// Takes what the app is still doing. If nothing follows it, that is how its window ends.
    pub(in crate::judge) fn on_pending(&mut self, pending: &Pending, signs: ProgressSigns) {
        if !self.is_running() {
            return;
        }
        let is_underway = pending.work.iter().any(|it| it.bearing == Bearing::Underway);
        if pending.is_last && !is_underway && !signs.is_loading && self.rests_on_message() {
            (self.phase, self.unfinished) = (Phase::Closed, None);
            return;
        }
        let (prospect, is_moving) = (self.prospect(), self.is_moving());
        let matters = |work: &&Work| match (prospect, work.bearing) {
            (Prospect::Final, _) => false,
            // What is missing may be missing only because its answer never came.
            (Prospect::Met, Bearing::Underway) if self.own_atoms().any(asks_absence) => true,
            (Prospect::Met, bearing) => bearing < Bearing::Ambient && self.is_heading_off(),
            (Prospect::Kept, _) if !pending.is_last => false,
            (_, Bearing::Underway) => true,
            (_, Bearing::Scheduled) if work.is_overdue => true,
            // A recording that was made for other clauses did not wait for timers, most of which
            // only end a toast or a ripple.
            (Prospect::Kept, Bearing::Scheduled) => !signs.has_toast,
            (Prospect::Unmet, Bearing::Scheduled) => signs.is_loading || is_moving,
            (Prospect::Kept, Bearing::Ongoing | Bearing::Early) => signs.is_loading,
            (Prospect::Kept, Bearing::Possible | Bearing::Ambient) => false,
            (Prospect::Unmet, _) if is_moving => true,
            (Prospect::Unmet, Bearing::Ongoing) => true,
            (Prospect::Unmet, Bearing::Early) => signs.is_loading || !self.has_acted,
            (Prospect::Unmet, Bearing::Possible) => signs.is_loading,
            (Prospect::Unmet, Bearing::Ambient) => false,
        };
        self.unfinished = named(pending.work.iter().filter(matters));
    }

    /// Whether its answer comes from a message that is showing, and would change if the recording
    /// went on until that left by itself.
    fn rests_on_message(&self) -> bool {
        self.phase == Phase::Open
            && self.is_at_message()
            && match self.prospect() {
                Prospect::Met | Prospect::Kept => {
                    !self.own_atoms().any(asks_absence)
                        && !self.is_moving()
                        && self.mode() != Some(Mode::Stays)
                }
                // The last step was to dismiss it, and did not.
                Prospect::Unmet => {
                    self.drift.began_at_message
                        && self.own_atoms().all(asks_absence)
                        && !matches!(self.mode(), Some(Mode::Within(_) | Mode::GoneWithin(_)))
                }
                Prospect::Final => false,
            }
    }

    fn is_at_message(&self) -> bool {
        self.latest.as_ref().is_some_and(|latest| latest.reading.is_message)
    }

    /// A step acts, so what was pending before it is no longer how the window ends.
    pub(super) fn forget_work(&mut self) {
        self.drift = Drift { began_at_message: self.is_at_message(), ..Drift::default() };
        self.unfinished = None;
    }
}
