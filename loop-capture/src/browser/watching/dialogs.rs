//! What is said to the browser's own dialogs: `alert`, `confirm`, `prompt` and "Leave site?".

use serde_json::{Value, json};

use crate::script::{Answer, ScriptStep};

#[derive(Debug, Default)]
pub(crate) struct Dialogs {
    /// What the last `dialog` step said.
    pub(crate) standing: Option<Answer>,
    /// What the steps after the one at hand say.
    foreseen: Option<Answer>,
    /// Whether that has been said to one, so that those steps have nothing left to do.
    is_answered: bool,
}

impl Dialogs {
    /// Takes the next step. Tells whether all that it does is answer a dialog that has had its answer.
    pub(crate) fn begin(&mut self, step: &ScriptStep) -> bool {
        if !step.action.acts() {
            return false;
        }
        let answer = step.action.as_answer().filter(|_| self.is_answered);
        // A text is followed by its OK.
        self.is_answered = answer.as_ref().is_some_and(|it| it.text.is_some());
        self.foreseen.clone_from(&step.reply);
        answer.is_some()
    }

    /// The driver's method for a dialog of this kind, and its parameters. `offered` is a prompt's own text.
    pub(super) fn answer(&mut self, kind: &str, offered: &str) -> (&'static str, Value) {
        // An alert has only OK, so a Cancel that follows it is the page's.
        let fits =
            |it: &&Answer| kind == "prompt" || it.text.is_none() && (it.accept || kind != "alert");
        let foreseen = self.foreseen.as_ref().filter(fits);
        self.is_answered |= foreseen.is_some();
        let text =
            [foreseen, self.standing.as_ref()].into_iter().find_map(|it| it?.text.as_deref());
        match foreseen.or(self.standing.as_ref()).is_none_or(|it| it.accept) {
            true => ("accept", json!({ "promptText": text.unwrap_or(offered) })),
            false => ("dismiss", json!({})),
        }
    }
}
