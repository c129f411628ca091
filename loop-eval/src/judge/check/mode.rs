//! How a claim's rule is followed.

use crate::judge::condition::{Stance, Test};
use crate::judge::monitor::Mode;
use loop_formula::Kind;
use loop_formula::{Claim, Condition, Description, Predicate, Rule, Subject, Thing};

/// A rule as a mode and one condition, if it has only one.
pub(super) fn simplify(
    claim: &Claim,
    in_expect: bool,
    stance: Stance,
) -> Option<(Mode, Condition)> {
    let not = |condition: &Condition| Condition::Not(Box::new(condition.clone()));
    let (mode, condition) = match &claim.rule {
        Rule::Always(condition) => (Mode::Always, condition.clone()),
        Rule::Never(condition) => (Mode::Always, not(condition)),
        Rule::Stays(condition) => (Mode::Stays, condition.clone()),
        Rule::Sometime(condition) => (Mode::Sometime, condition.clone()),
        Rule::Newly(condition) => (Mode::Newly, condition.clone()),
        Rule::AtStart(condition) => (Mode::AtStart, condition.clone()),
        Rule::AtEnd(condition) | Rule::Captioned(condition) => (Mode::AtEnd, condition.clone()),
        // With nothing else to count from, "goes away within 2 s" counts from when it came.
        Rule::Within(seconds, Condition::Is(subject, Predicate::Gone))
            if claim.window.after.is_none() && comes_by_itself(subject) =>
        {
            (Mode::GoneWithin(*seconds), Condition::Is(subject.clone(), Predicate::Visible))
        }
        Rule::Within(seconds, condition) => (Mode::Within(*seconds), condition.clone()),
        Rule::AtMost(seconds, condition) => (Mode::AtMost(*seconds), condition.clone()),
        Rule::AtLeast(seconds, condition) => (Mode::AtLeast(*seconds), condition.clone()),
        Rule::Times(comparison, times, condition) => {
            (Mode::Times(*comparison, *times), condition.clone())
        }
        Rule::Remains(_) | Rule::InOrder(_) | Rule::Completes(_) | Rule::Refused(_) => return None,
    };
    let test = Test::new(&condition, stance);
    let atoms = test.atoms();
    let mode = match mode {
        _ if atoms.iter().all(|atom| atom.is_about_clip()) => Mode::AtEnd,
        // An event is at no frame, the last included.
        Mode::AtEnd | Mode::AtStart | Mode::Stays if atoms.iter().all(|atom| atom.is_event()) => {
            if atoms.iter().all(|atom| atom.stance.negated) {
                Mode::Always
            } else {
                Mode::Sometime
            }
        }
        // An `expect` waits for a spinner to go, as it waits for anything else to come.
        Mode::Always
            if in_expect && atoms.iter().all(|atom| is_kind(&atom.subject, &[Kind::Spinner])) =>
        {
            Mode::AtEnd
        }
        mode => mode,
    };
    Some((mode, condition))
}

fn is_kind(subject: &Subject, kinds: &[Kind]) -> bool {
    matches!(subject, Subject::Thing(Thing { what: Description::Named(named), .. }) if named.kind.is_some_and(|kind| kinds.contains(&kind)))
}

/// Whether a thing is of the sort that shows for a while, as opposed to one that a step dismisses.
fn comes_by_itself(subject: &Subject) -> bool {
    is_kind(subject, &[Kind::Spinner, Kind::Toast, Kind::Message, Kind::Banner, Kind::ProgressBar])
        || matches!(subject, Subject::Thing(Thing { what: Description::Text(_), .. }))
}
