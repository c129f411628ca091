//! Whether a text can be read, and whether all of it can.

use loop_formula::{Predicate, State, Thing};

use super::doubt::unseen::{cut_short, unless_cut};
use super::presence::{self, PresenceMemory, quoted};
use super::property::QUOTED_LENGTH;
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use crate::page::{SearchPurpose, Spot};
use crate::text::excerpt;

/// The reading of a text that is to be readable or in view, and is not there at all.
pub(super) fn missing(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    predicate: &Predicate,
    memory: PresenceMemory,
) -> Option<ConditionReading> {
    let is_of_sight = matches!(
        predicate,
        Predicate::Readable | Predicate::State(State::InView | State::ShownInFull)
    );
    (is_of_sight && memory.is_awaited && quoted(thing).is_some())
        .then(|| presence::visible(page, thing, containers, memory))
        .filter(|it| it.is(Truth::False))
}

pub(super) fn in_full(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
) -> ConditionReading {
    let places = quoted(thing).map_or(Vec::new(), |text| page.find_text(text, &spot.scope));
    let spot = places.iter().find(|it| spot.value.contains(&it.value.start)).unwrap_or(spot);
    match page.is_shown_in_full(spot) {
        Some(true) => {
            ConditionReading::new(true, "text_clipped", format!("{name} was shown in full"))
        }
        Some(false) => {
            let text = excerpt(page.value(spot), QUOTED_LENGTH);
            let said = format!("a part of \"{text}\" was cut off or covered");
            ConditionReading::new(false, "text_clipped", said).valued(text)
        }
        None if page.is_doubted(&spot.value) => cut_short(page, spot),
        None => ConditionReading::unknown(
            format!("{name} is not all plain text that is drawn, so a cut may not have been seen"),
            "Quote the last words that should show.",
        ),
    }
}

/// The reading of a thing that is to be wholly in view, if it is one line of text and that is cut off.
pub(super) fn cut_line(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
) -> Option<ConditionReading> {
    // A name is found by its label, which is not what gets cut.
    let values = page.find(thing, SearchPurpose::Text);
    let mut all = values.iter().filter(|_| values.len() == 1).chain([spot]);
    let is_line = |it: &Spot| page.value(it).lines().count() == 1;
    let cut = all.find(|it| is_line(it) && page.is_shown_in_full(it) == Some(false))?;
    Some(in_full(page, thing, name, cut))
}

/// A reading of a quoted text, unless not all of its words show.
pub(super) fn unless_quote_is_cut(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    reading: ConditionReading,
) -> ConditionReading {
    match quoted(thing) {
        Some(text) => unless_cut(page, name, spot, text, reading),
        None => reading,
    }
}

pub(super) fn readable(page: &Scope<'_>, name: &str, spot: &Spot) -> ConditionReading {
    match page.illegibility(spot) {
        Ok(None) => ConditionReading::new(
            true,
            "unreadable",
            format!("{name} was large enough and had enough contrast"),
        ),
        Ok(Some(why)) => {
            ConditionReading::new(false, "unreadable", format!("{name} was hard to read: {why}"))
                .valued(why)
        }
        Err(why) => ConditionReading::unknown(
            format!("the contrast of {name} cannot be told from its styles: {why}"),
            "Run `loop audit`, which measures contrast on pixels.",
        ),
    }
}
