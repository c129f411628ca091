//! Words that stand for a part of the step before.

use loop_eval::{Quoting, Term};
use serde_json::Value;

use super::slots::{Fields, Words};

/// Puts the last value in place of "it", "the same password" or "tulip again", unless in quotes.
pub(super) fn repeat_values(steps: &mut [Fields], words: Words<'_>, before: Option<&Value>) {
    let mut last = before.and_then(|it| it.get("value")?.as_str()).map(str::to_owned);
    for step in steps {
        let own = step.get("value").and_then(Value::as_str).map(str::to_owned);
        let is_again = |last: &String| {
            let Some(said) = own.as_deref() else { return false };
            let is_quoted =
                words.terms.iter().any(|it| it.quoting != Quoting::Bare && it.text == said);
            let is_same = said.strip_prefix("the same ").is_some_and(|it| !it.contains(' '));
            !is_quoted && (is_same || [last, "it"].contains(&said.trim_end_matches(" again")))
        };
        last = last.filter(is_again).or(own);
        step.extend(last.clone().map(|it| ("value".to_owned(), it.into())));
    }
}

/// "Do the same for Luna" is the click before, with Luna for the name of whose thing it was.
pub(super) fn likewise(words: Words<'_>, before: Option<&Value>) -> Option<Fields> {
    let tie = words.terms.iter().position(|it| it.is_any("for with on to"))?;
    let lead = words.part(..tie).raw().to_lowercase();
    ["do the same", "do the same thing", "same", "repeat"].contains(&&*lead).then_some(())?;
    let mut step = before?.as_object()?.clone();
    let (action, phrase) = (step.get("action")?.as_str()?, step.get("target")?.as_str()?);
    let terms = Term::split(phrase).ok()?;
    let (old, new) = (last_name(&terms)?, last_name(&words.terms[tie + 1..])?);
    // After a click on "Confirm", what is to be done again began some steps earlier.
    let is_owned = terms.iter().any(|it| it.span.end < old.start && !it.is_any("the"));
    let target = [&phrase[..old.start], &words.line[new], &phrase[old.end..]].concat();
    let is_same = action == "click" && is_owned || matches!(action, "check" | "uncheck");
    step.insert("target".to_owned(), target.into());
    is_same.then_some(step)
}

/// The bytes of the last run of words that are written as a name.
fn last_name(terms: &[Term]) -> Option<std::ops::Range<usize>> {
    let run = terms.split(|it| !it.is_name()).rfind(|it| !it.is_empty())?;
    Some(run.first()?.span.start..run.last()?.span.end)
}
