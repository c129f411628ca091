//! "The title" and "the caption" in a picture, where no markup says which text is which.

use super::presence::{self, PresenceMemory};
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use loop_formula::{Pattern, Predicate, TextOp, Thing};

/// Reads a title or a caption as any text of a picture. Nothing if the thing is not one.
pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    predicate: &Predicate,
    memory: PresenceMemory,
) -> Option<ConditionReading> {
    if page.is_document() || !thing.is_wording() {
        return None;
    }
    let Predicate::Text(op, pattern) = predicate else { return None };
    Some(says(page, *op, pattern, memory))
}

fn says(
    page: &Scope<'_>,
    op: TextOp,
    pattern: &Pattern,
    memory: PresenceMemory,
) -> ConditionReading {
    let text = presence::text(pattern);
    let reading = presence::visible(page, &text, &page.containers(&text), memory);
    if !reading.is(Truth::True) || !matches!(pattern, Pattern::Literal(_)) {
        return reading;
    }
    let fits = page.find_text(pattern, &page.all()).iter().any(|spot| {
        let text = page.context(spot);
        pattern.holds(op, Passage { text, tokens: &tokenise(text) })
    });
    if fits {
        reading
    } else {
        ConditionReading { truth: Truth::False, kind: "wrong_value", ..reading }
    }
}
