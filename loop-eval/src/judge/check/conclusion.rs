//! A claim's answer, from what its rule saw and from what could not be seen.

use super::{ClaimCheck, Phase, RuleMonitor};
use crate::judge::atom::Atom;
use crate::judge::monitor::{Mode, WindowEnd};
use crate::judge::outcome::CheckOutcome;
use crate::judge::pending::WAIT_LONGER;
use crate::judge::reading::Truth;
use crate::judge::verdict::worst;
use crate::judge::window::Gate;
use loop_formula::{Anchor, Comparison, Pattern, Predicate, Rule, Trend};

/// How a recording ended.
#[derive(Debug, Clone, Copy, Default)]
pub(in crate::judge) struct End<'a> {
    /// Whether it is a clip, to which no more could be added.
    pub(in crate::judge) is_whole: bool,
    /// Why it stopped short, if it did.
    pub(in crate::judge) cut_short: Option<&'a str>,
    /// The steps that acted, for a message about one that was not found.
    pub(in crate::judge) steps: &'a str,
}

impl ClaimCheck {
    /// Whether all of its window was observed, and it is about something that no rule recognises.
    pub(in crate::judge) fn is_beyond_rules(&self) -> bool {
        let mut gates = [&self.after, &self.before, &self.during].into_iter().flatten();
        self.gap.is_none()
            && self.unfinished.is_none()
            && gates.all(|gate| gate.has_come)
            && self.own_atoms().all(Atom::is_unrecognised)
            && !self.is_completion()
    }

    /// Whether waiting longer could turn its answer into a pass.
    pub(in crate::judge) fn could_improve(&self) -> bool {
        match self.conclude_observed(End::default()) {
            CheckOutcome::Pass(_) => false,
            CheckOutcome::Fail(_) => !self.is_beyond_repair(),
            CheckOutcome::Undecided(..) => true,
        }
    }

    pub(in crate::judge) fn conclude(&self, end: End<'_>) -> CheckOutcome {
        worst(self.earlier.iter().cloned().chain([self.conclude_latest(end)]).collect())
    }

    /// The answer for the window that opened last. What did not come is no fault if the app was
    /// not given its time, or the steps that were to bring it.
    fn conclude_latest(&self, end: End<'_>) -> CheckOutcome {
        let has_had_steps = !self.has_lost_step && (self.is_pinned() || !self.is_running());
        let cut_short = end.cut_short.filter(|_| !has_had_steps);
        // A deadline counts from the last step, which may be the one that did not run.
        let is_misdated = cut_short.is_some() && matches!(self.mode(), Some(Mode::Within(_)));
        match (self.conclude_observed(end), cut_short, &self.unfinished) {
            (failure @ CheckOutcome::Fail(_), ..) if self.is_beyond_repair() && !is_misdated => {
                failure
            }
            (CheckOutcome::Fail(finding), Some(why), _) => CheckOutcome::Undecided(
                format!("{}, but {why}", finding.stretch.first.told()),
                None,
            ),
            (CheckOutcome::Fail(finding), _, Some(work)) => CheckOutcome::undecided(
                format!("{}, but {work}", finding.stretch.first.told()),
                WAIT_LONGER,
            ),
            (CheckOutcome::Pass(_), _, Some(work)) if self.could_lapse() => {
                CheckOutcome::undecided(format!("it held so far, but {work}"), WAIT_LONGER)
            }
            (CheckOutcome::Undecided(why, advice), _, Some(work)) => {
                CheckOutcome::Undecided(format!("{why}; {work}"), advice)
            }
            (outcome, ..) => outcome,
        }
    }

    /// The answer for the window that opened last, by what was seen in it.
    pub(super) fn conclude_observed(&self, end: End<'_>) -> CheckOutcome {
        if let Some(gate) =
            [&self.after, &self.during].into_iter().flatten().find(|gate| !gate.has_come)
        {
            return never_came(gate, end);
        }
        let ending = WindowEnd {
            // A picture that has just come to rest is not waited for.
            is_final: end.is_whole
                || self.phase == Phase::Closed
                || self.own_atoms().all(|atom| atom.predicate == Predicate::Frozen),
            is_event: self.own_atoms().all(Atom::is_event),
        };
        let outcome = match &self.rule_monitor {
            RuleMonitor::Condition(monitor) => monitor.conclude(ending),
            RuleMonitor::Order(order) => order.conclude(),
            RuleMonitor::Remaining(remaining) => remaining.conclude(),
            RuleMonitor::Completion(completion) => completion.conclude(),
        };
        let is_unclosed = self
            .before
            .as_ref()
            .filter(|gate| !(gate.has_come || end.is_whole && gate.due(0.0).is_some()));
        match (outcome, is_unclosed) {
            (CheckOutcome::Pass(evidence), _) => {
                self.qualify(end).unwrap_or(CheckOutcome::Pass(evidence))
            }
            // A fault is one only if it was before what never came, or on the way to it.
            (CheckOutcome::Fail(_), Some(gate))
                if gate.is_step() || gate.doubt.is_some() || self.mode() == Some(Mode::AtEnd) =>
            {
                never_came(gate, end)
            }
            (CheckOutcome::Fail(_), _)
                if self.gap.is_some() && self.mode().is_some_and(Mode::is_existential) =>
            {
                CheckOutcome::Undecided(
                    format!(
                        "it was in no frame that was seen, but some were not: {}",
                        self.gap.as_deref().unwrap_or("")
                    ),
                    None,
                )
            }
            (CheckOutcome::Fail(mut finding), _) => {
                // What was seen instead says nothing of what was awaited.
                if !self.mode().is_some_and(Mode::is_universal) && !self.is_completion() {
                    finding.message += &format!("; expected: {}", self.claim);
                }
                CheckOutcome::Fail(finding)
            }
            (undecided, _) => undecided,
        }
    }

    /// What stands in the way of a pass that the rule alone would give.
    fn qualify(&self, end: End<'_>) -> Option<CheckOutcome> {
        let is_existential = self.mode().is_some_and(Mode::is_existential);
        if let Some((why, advice)) = self.atoms().find_map(Atom::misgiving) {
            return Some(CheckOutcome::undecided(why, advice));
        }
        if let Some(gate) = self.before.as_ref().filter(|gate| {
            !(gate.has_come || gate.due(0.0).is_some() && (end.is_whole || is_existential))
        }) {
            return Some(match &gate.last {
                Some(last)
                    if self.asks_for_release()
                        && last.reading.is(Truth::False)
                        && last.reading.kind.starts_with("missing")
                        && gate.doubt.is_none() =>
                {
                    CheckOutcome::fail_at(
                        last,
                        format!("what it was waiting for never came: {}", last.told()),
                    )
                }
                _ => never_came(gate, end),
            });
        }
        if let Some(latest) = self
            .latest
            .as_ref()
            .filter(|_| self.asks_for_release() && !self.released && end.cut_short.is_none())
        {
            return Some(CheckOutcome::fail_at(
                latest,
                format!("it went on after it should have ended: {}", latest.told()),
            ));
        }
        // How a window ends does not depend on when it opened.
        let is_relative = self.own_atoms().any(Atom::is_measured_from_opening);
        let after = self.after.iter().filter(|_| is_relative || self.mode() != Some(Mode::AtEnd));
        if let Some(doubt) =
            after.chain(&self.before).chain(&self.during).find_map(|gate| gate.doubt.as_ref())
        {
            return Some(CheckOutcome::doubted(doubt));
        }
        if let (RuleMonitor::Condition(monitor), Some((step, t)), true) =
            (&self.rule_monitor, &self.successor, is_existential)
        {
            let is_pinned =
                self.after.as_ref().is_some_and(|gate| gate.is_step() && !gate.is_loose())
                    && !matches!(monitor.mode, Mode::Within(_));
            if let Some(hit) =
                monitor.trace.earliest().filter(|hit| is_pinned && hit.first.at.t > *t)
            {
                let why = format!("{}, so step {} may be its cause", hit.first.told(), step.number);
                return Some(CheckOutcome::undecided(
                    why,
                    "Name the step that it follows, or add a wait step before the next one.",
                ));
            }
        }
        if is_existential || matches!(self.mode(), Some(Mode::AtStart | Mode::AtLeast(_))) {
            return None;
        }
        if let Some(reading) = self
            .own_atoms()
            .find_map(Atom::never_found)
            .filter(|_| self.mode().is_some_and(Mode::is_universal))
        {
            return Some(CheckOutcome::Undecided(reading.said.clone(), reading.advice.clone()));
        }
        let is_constant = |atom: &&Atom| {
            atom.predicate == Predicate::Changes(Trend::Any, None) && atom.stance.negated
        };
        if let Some(atom) =
            self.own_atoms().filter(is_constant).find(|atom| atom.last().is(Truth::Absent))
            && self.phase == Phase::Open
        {
            let why = format!(
                "it did not change while it was there, but at the end {}",
                atom.last().said
            );
            return Some(CheckOutcome::undecided(
                why,
                "Say until when it must hold: \"before step 3\".",
            ));
        }
        match (&self.gap, end.cut_short) {
            (Some(gap), _) if self.mode() != Some(Mode::AtEnd) => Some(CheckOutcome::Undecided(
                format!("it held in every frame that was seen, but some were not: {gap}"),
                None,
            )),
            (_, Some(why)) if self.phase != Phase::Closed => {
                Some(CheckOutcome::Undecided(format!("it held so far, but {why}"), None))
            }
            _ => None,
        }
    }

    /// Whether "until" also says that the state then ends, as in "disabled until the box is checked".
    fn asks_for_release(&self) -> bool {
        let is_state = |atom: &Atom| match &atom.predicate {
            Predicate::Visible
            | Predicate::Compares(Comparison::Equal, _)
            | Predicate::Text(_, Pattern::Literal(_) | Pattern::Number(_)) => !atom.stance.negated,
            Predicate::State(_) => true,
            _ => false,
        };
        matches!(self.claim.rule, Rule::Always(_) | Rule::Stays(_))
            && self
                .before
                .as_ref()
                .is_some_and(|gate| !matches!(gate.anchor, Anchor::Time(_) | Anchor::FromEnd(_)))
            && self.own_atoms().all(is_state)
    }
}

/// The outcome of a claim whose window has an edge that never came.
fn never_came(gate: &Gate, end: End<'_>) -> CheckOutcome {
    match (&gate.anchor, end.cut_short, gate.doubt.as_ref().or(gate.last.as_ref())) {
        (anchor, Some(why), _) => CheckOutcome::Undecided(
            format!("the recording did not get as far as {anchor}: {why}"),
            None,
        ),
        (Anchor::Step(step) | Anchor::EachStep(step), ..) if end.steps.is_empty() => {
            CheckOutcome::undecided(
                format!("no step was made, so there was no {step}"),
                "Give the steps with --script.",
            )
        }
        (Anchor::Step(step) | Anchor::EachStep(step), ..) => CheckOutcome::undecided(
            format!("no step of the script is {step}"),
            &format!(
                "Name the step by its number, as in \"after step 2\". The steps were: {}.",
                end.steps
            ),
        ),
        (Anchor::Time(seconds), ..) => CheckOutcome::undecided(
            format!("the recording ended before {seconds} s"),
            "Record for longer.",
        ),
        (Anchor::FromEnd(_), ..) => CheckOutcome::undecided(
            "only a clip has an end that is known beforehand",
            "Count the time from the start, or write \"at the end\".",
        ),
        (anchor, _, last) => CheckOutcome::Undecided(
            format!(
                "it depends on when {anchor}, which was not seen{}",
                last.map_or(String::new(), |last| format!(": {}", last.reading.said))
            ),
            Some(
                last.and_then(|last| last.reading.advice.clone())
                    .unwrap_or_else(|| "Add a clause which says that this happens.".to_owned()),
            ),
        ),
    }
}
