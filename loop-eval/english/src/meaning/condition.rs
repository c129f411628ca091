//! A clause as something that holds in a frame: an anchor, a stage, or one side of an "or".

use super::timing::{Timing, is_negated};
use super::{Aspect, Fact, Mark};
use loop_formula::Condition;

/// A clause as something that holds in a frame, and whether that is a lasting state.
pub(crate) fn condition(marks: &[Mark], facts: &[Fact]) -> Option<(Condition, bool)> {
    let timeless = |mark: &Mark| {
        matches!(
            mark,
            Mark::Not
                | Mark::NotAll
                | Mark::NoLonger
                | Mark::Still
                | Mark::Become
                | Mark::Filler
                | Mark::Properly
                | Mark::First
                | Mark::Later
                | Mark::Again
        )
    };
    let mut parts = Vec::new();
    for fact in facts.iter().filter(|fact| fact.only_if_negated.is_none()) {
        let timing = Timing { marks, fact, negated: is_negated(marks, fact)? };
        if !marks.iter().all(timeless)
            || matches!(fact.aspect, Aspect::Completion(_) | Aspect::Marked(_))
        {
            return None;
        }
        let (condition, holds) = timing.polarised()?;
        parts.push(signed(condition, holds));
    }
    let lasting = !marks.contains(&Mark::Become)
        && facts
            .iter()
            .all(|fact| matches!(fact.aspect, Aspect::State | Aspect::Bound | Aspect::Presence));
    Some((if parts.len() == 1 { parts.remove(0) } else { Condition::All(parts) }, lasting))
}

/// A clause as one stage of "first A, then B".
pub(crate) fn stage(marks: &[Mark], facts: &[Fact]) -> Option<Condition> {
    let idle = |mark: &&Mark| {
        !(mark.is_anchor()
            || matches!(
                mark,
                Mark::Step(_)
                    | Mark::Told(_)
                    | Mark::Ignored(_)
                    | Mark::Afterwards
                    | Mark::InOrder
                    | Mark::Sometime
                    | Mark::Lasting
                    | Mark::AtEnd
            ))
    };
    let marks: Vec<Mark> = marks.iter().filter(idle).cloned().collect();
    let [fact] = facts else { return None };
    let state = fact.aspect == Aspect::State || !is_negated(&marks, fact)?;
    condition(&marks, facts).map(|(condition, _)| condition).filter(|_| state)
}

/// Two clauses as one fact that needs either, or both in the same frame.
pub(crate) fn combine(clauses: [(&Vec<Mark>, &Vec<Fact>); 2], any: bool) -> Option<Fact> {
    let mut parts = Vec::new();
    for (marks, facts) in clauses {
        match (condition(marks, facts)?.0, any) {
            (Condition::Any(inner), true) | (Condition::All(inner), false) => parts.extend(inner),
            (other, _) => parts.push(other),
        }
    }
    let joined = if any { Condition::Any(parts) } else { Condition::All(parts) };
    let aspect = clauses[0].1.first()?.aspect.clone();
    Some(Fact::of(joined, aspect))
}

pub(crate) fn negation(condition: Condition) -> Condition {
    match condition {
        Condition::Not(inner) => *inner,
        other => signed(other, false),
    }
}

pub(super) fn signed(condition: Condition, holds: bool) -> Condition {
    if holds { condition } else { Condition::Not(Box::new(condition)) }
}
