//! What a scenario takes as given. Most of it is the script's business; what can be seen is checked.

use super::meaning::negation;
use super::reader::CriteriaPart;
use loop_formula::Kind;
use loop_formula::{
    Anchor, Claim, Condition, Description, Named, Predicate, Rule, StepRef, Subject, Thing, Window,
};

/// A given claim as one about how things stand at first, if the screen can tell.
pub(super) fn premise(claim: &Claim) -> Option<Claim> {
    let condition = match &claim.rule {
        Rule::Never(condition) => negation(condition.clone()),
        Rule::Always(condition)
        | Rule::Sometime(condition)
        | Rule::AtStart(condition)
        | Rule::Captioned(condition)
        | Rule::Remains(condition)
        | Rule::AtEnd(condition) => condition.clone(),
        _ => return None,
    };
    is_checkable(&condition)
        .then(|| Claim { window: Window::default(), rule: Rule::AtStart(condition) })
}

fn is_checkable(condition: &Condition) -> bool {
    match condition {
        // "I am on the cart page" and "there is a user" set the scene.
        Condition::Is(
            Subject::Thing(Thing {
                what: Description::Named(Named { kind: None | Some(Kind::Section), .. }),
                ..
            }),
            Predicate::Visible,
        ) => false,
        Condition::Is(subject, _) => {
            matches!(subject, Subject::Thing(_) | Subject::Url | Subject::Title)
        }
        Condition::Not(_) | Condition::Any(_) | Condition::All(_) | Condition::Every(..) => true,
    }
}

/// Lets a premise hold anywhere before its scenario's step, since earlier steps may be what brings it about.
pub(super) fn place(premise: &mut CriteriaPart, later: &[CriteriaPart]) {
    let mut claims = later.iter().flat_map(|part| part.claims.iter().flatten());
    let step = claims.find_map(|claim| match &claim.window.after {
        Some(Anchor::Step(step)) => Some(step.clone()),
        _ => None,
    });
    let Some(mut step) = step else { return };
    if let StepRef::Described { which, .. } = &mut step {
        *which = None;
    }
    for claim in premise.claims.iter_mut().flatten() {
        if let Rule::AtStart(condition) = &claim.rule {
            (claim.rule, claim.window.before) =
                (Rule::Sometime(condition.clone()), Some(Anchor::Step(step.clone())));
        }
    }
}
