//! Asking a person at the terminal. No flag and no variable answers for them.

use std::io::{IsTerminal, Write};

use crate::answer::Failure;
use crate::context::Context;
use crate::page::Page;

/// Refuses to go on where nobody can be asked. `verb` is what they would be asked to do.
pub(crate) fn require_terminal(verb: &str) -> Result<(), Failure> {
    if std::io::stdin().is_terminal() {
        return Ok(());
    }
    Err(Failure::refusal(
        "needs_person",
        format!("only a person can {verb} a draft, and standard input is not a terminal"),
        "If you are an agent, ask the user to run this command in their own terminal.",
    ))
}

/// Shows a question, and succeeds if the answer is `yes`.
pub(crate) async fn ask(context: &Context, question: Page) -> Result<(), Failure> {
    let converse = move || {
        let mut stderr = anstream::stderr();
        stderr.write_all(question.text().as_bytes())?;
        stderr.flush()?;
        let mut answer = String::new();
        std::io::stdin().read_line(&mut answer).map(|_| answer)
    };
    let answer = tokio::select! {
        answer = tokio::task::spawn_blocking(converse) => answer.ok().and_then(Result::ok),
        () = context.interrupted() => return Err(Failure::interrupted()),
    };
    if answer.is_some_and(|answer| answer.trim().eq_ignore_ascii_case("yes")) {
        return Ok(());
    }
    let message = "the answer was not `yes`, so nothing is decided";
    Err(Failure::refusal("not_confirmed", message, "The draft is still pending."))
}
