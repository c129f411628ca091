//! Steps that answer a browser's dialog as a person tells it: after the step that raised it.

use loop_eval::Term;

use super::action::{Action, Answer, Place, ScriptStep};

const ACCEPTING: &str = "ok okay yes accept confirm leave";
const DECLINING: &str = "cancel no dismiss decline reject stay";
/// The other words that such a step may have.
const AROUND: &str = "the a it in on of button browser browser's browser’s native dialog prompt \
                      alert confirm confirmation popup pop-up box window deletion input field";

impl Action {
    /// What it says to a browser's dialog, if one has just been raised.
    pub(crate) fn as_answer(&self) -> Option<Answer> {
        let Some(Place::Named(phrase)) = self.place() else { return None };
        let terms = Term::split(phrase).ok()?;
        let is = |term: &Term, words: &str| {
            words.split(' ').any(|it| term.text.eq_ignore_ascii_case(it))
        };
        let verdict = terms.iter().position(|it| is(it, ACCEPTING) || is(it, DECLINING));
        let mut others = terms.iter().enumerate().filter(|(at, _)| Some(*at) != verdict);
        if !others.all(|(_, it)| it.is_any(AROUND)) {
            return None;
        }
        match self {
            Self::Click { .. } => {
                Some(Answer { accept: is(&terms[verdict?], ACCEPTING), text: None })
            }
            Self::Fill { value, .. } if terms.iter().any(|it| it.is_any("prompt dialog")) => {
                Some(Answer { accept: true, text: Some(value.clone()) })
            }
            _ => None,
        }
    }
}

/// Tells each step what those after it say to a dialog.
pub(super) fn foresee(steps: &mut [ScriptStep]) {
    let mut ahead: Option<Answer> = None;
    for step in steps.iter_mut().rev().filter(|it| it.action.acts()) {
        step.reply = ahead.take();
        ahead = step.action.as_answer().map(|own| match (&own.text, &step.reply) {
            (Some(_), Some(next)) => Answer { accept: next.accept, ..own },
            _ => own,
        });
    }
}
