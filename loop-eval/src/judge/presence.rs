//! Whether a thing is there.

use super::doubt::{self, unseen};
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use crate::page::{SearchPurpose, Spot, Truncation};
use crate::text::{excerpt, garbage};
use loop_formula::{Description, Named, Pattern, Pick, Thing};
use loop_formula::{Kind, Tone};

/// What earlier frames showed of a thing.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct PresenceMemory {
    pub(super) seen: bool,
    pub(super) container_seen: bool,
    /// Whether its absence would make the claim hold, which a missing container must not do.
    pub(super) is_unwanted: bool,
    /// Whether it has to come, as opposed to having a property whenever it is there.
    pub(super) is_awaited: bool,
}

pub(super) const NAME_IT: &str =
    "Quote a text that it shows, name it by its label, or give a CSS selector in backticks.";

/// A text, anywhere.
pub(super) fn text(pattern: &Pattern) -> Thing {
    Thing::new(Pick::Any, Description::Text(pattern.clone()))
}

/// The text that a thing is, or is said to show.
pub(super) fn quoted(thing: &Thing) -> Option<&Pattern> {
    match &thing.what {
        Description::Text(text) | Description::Named(Named { saying: Some(text), .. }) => {
            Some(text)
        }
        _ => None,
    }
}

/// Whether not finding a thing shows that it is not there.
pub(super) fn is_recognisable(thing: &Thing) -> bool {
    thing.such_that.is_some()
        || !matches!(
            &thing.what,
            Description::Page(_)
                | Description::Named(Named {
                    kind: None,
                    tone: None,
                    quoted: false,
                    saying: None,
                    ..
                })
        )
}

/// The reading of a property whose subject is not there.
pub(super) fn absent(thing: &Thing) -> ConditionReading {
    ConditionReading::new(Truth::Absent, "missing", format!("{thing} was not found"))
        .advised(NAME_IT)
}

/// Marks a reading about a text that has garbage in it as such.
pub(super) fn with_garbage_advice(reading: ConditionReading, text: &str) -> ConditionReading {
    match garbage::find(text, None).first() {
        Some((kind, _)) => ConditionReading {
            kind: "garbage_text",
            ..reading.advised(garbage::advice(*kind, text))
        },
        None => reading,
    }
}

pub(super) fn visible(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    memory: PresenceMemory,
) -> ConditionReading {
    let in_each = thing.within.as_ref().is_some_and(|container| container.pick == Pick::Every);
    if in_each {
        let lacks = |container: &&Spot| {
            page.find_among(thing, std::slice::from_ref(container), SearchPurpose::Presence)
                .is_empty()
        };
        match containers.iter().find(lacks) {
            Some(container)
                if is_recognisable(thing)
                    || memory.seen
                    || containers.iter().any(|other| !lacks(&other)) =>
            {
                let text = excerpt(page.value(container), 80);
                return ConditionReading::new(
                    false,
                    "missing",
                    format!("{} was not in \"{text}\"", bare(thing)),
                )
                .valued(text)
                .at(page, container);
            }
            None if containers.is_empty() => {
                return absent(thing.within.as_deref().unwrap_or(thing));
            }
            _ => {}
        }
    }
    if let Some(line) = page.denial(thing, containers) {
        let text = excerpt(page.value(&line), 80);
        let said = format!("{thing} was not visible (the page said \"{text}\")");
        return ConditionReading::new(false, "missing_element", said).valued(text).at(page, &line);
    }
    let mut spots = page.find_among(thing, containers, SearchPurpose::Presence);
    spots.retain(|spot| page.is_shown(spot.entry));
    let cut = |spot: &Spot| match &thing.what {
        Description::Text(_) => page.cut_of(&spot.value),
        Description::Named(Named { saying: Some(pattern), .. }) => page.cut_in(pattern, spot),
        _ if page.may_be_hidden(spot.entry) => Truncation::Part,
        // A name that shows in part still names it.
        Description::Named(Named { name: Some(name), quoted: true, .. })
            if page.cut_in(&Pattern::Literal(name.clone()), spot) == Truncation::All =>
        {
            Truncation::All
        }
        _ => Truncation::None,
    };
    match spots.iter().map(|it| (cut(it), it)).min_by_key(|it| it.0) {
        Some((Truncation::All, spot)) if !page.is_bound() => {
            let said = format!(
                "{thing} was not visible (it was cut off, covered, or the colour of its ground)"
            );
            let reading = ConditionReading::new(false, "missing_text", said).at(page, spot);
            return ConditionReading { instances: Vec::new(), ..reading };
        }
        Some((Truncation::Part | Truncation::All, spot)) => return unseen::cut_short(page, spot),
        Some((Truncation::None, _)) | None => spots.retain(|it| cut(it) == Truncation::None),
    }
    // `Order number: undefined` is no order number.
    let is_garbage = |spot: &Spot| {
        page.value(spot).lines().count() == 1 && !garbage::find(page.value(spot), None).is_empty()
    };
    if let (Pick::Any, false, Some(spot)) =
        (thing.pick, is_recognisable(thing) || memory.is_unwanted, spots.first())
        && spots.iter().all(is_garbage)
    {
        return super::property::reads(page, &thing.to_string(), spot, false).at(page, spot);
    }
    match spots.first() {
        Some(spot) if spot.sure => ConditionReading {
            instances: spots.iter().take(64).flat_map(|spot| page.ids(spot)).collect(),
            copies: spots.len() as u64,
            ..found(page, thing, spot)
        },
        Some(_) if memory.seen => missing(page, thing, containers),
        Some(spot) => ConditionReading::unknown(
            format!("\"{}\" may or may not be {thing}", excerpt(page.value(spot), 60)),
            NAME_IT,
        )
        .at(page, spot)
        .among(page, &spots),
        None => not_found(page, thing, containers, memory),
    }
}

/// A reading of "the Acme invoice", which is in doubt once some of several that show "Acme" have gone.
pub(super) fn of_namesakes(
    thing: &Thing,
    reading: ConditionReading,
    most_copies: u64,
) -> ConditionReading {
    let is_partly_named = matches!(
        &thing.what,
        Description::Named(Named {
            name: Some(_),
            kind: None,
            saying: Some(Pattern::Literal(_)),
            ..
        })
    );
    if thing.pick == Pick::The && is_partly_named && (1..most_copies).contains(&reading.copies) {
        let why = format!("{thing} could be several things, of which some have gone");
        return ConditionReading::unknown(why, "Give more of its text, so that only one has it.");
    }
    reading
}

/// A thing without what it is in.
fn bare(thing: &Thing) -> Thing {
    Thing { within: None, ..thing.clone() }
}

fn found(page: &Scope<'_>, thing: &Thing, spot: &Spot) -> ConditionReading {
    let reading = match &thing.what {
        Description::Text(pattern) => {
            let line = excerpt(page.drawn_at(spot), 120);
            let whole = if page.is_document() { "the page" } else { "the picture" };
            let place = thing.within.as_ref().map_or(whole.to_owned(), ToString::to_string);
            let reading = ConditionReading::new(
                true,
                "unexpected_text",
                format!("{place} showed \"{line}\""),
            )
            .valued(line);
            if matches!(pattern, Pattern::Garbage(_)) {
                with_garbage_advice(reading, page.stand_in(spot.entry).unwrap_or(page.value(spot)))
            } else {
                reading
            }
        }
        what => {
            let kind = match what {
                Description::Named(Named { tone: Some(Tone::Error), .. }) => "error_message",
                Description::Named(Named { kind: Some(Kind::Spinner), .. }) => "stuck_loading",
                _ => "unexpected_element",
            };
            match excerpt(page.value(spot), 120) {
                text if text.is_empty() && kind == "stuck_loading" => ConditionReading::new(
                    true,
                    kind,
                    format!("{thing} or loading skeleton was visible"),
                ),
                text if text.is_empty() => {
                    ConditionReading::new(true, kind, format!("{thing} was visible"))
                }
                text => {
                    ConditionReading::new(true, kind, format!("{thing} was visible (\"{text}\")"))
                        .valued(text)
                }
            }
        }
    };
    reading.at(page, spot)
}

fn not_found(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    memory: PresenceMemory,
) -> ConditionReading {
    if let Some(container) = thing.within.as_deref().filter(|container| {
        let is_doubted = || {
            containers.is_empty()
                && !page.absent(container, SearchPurpose::Container).candidates.is_empty()
        };
        !memory.container_seen
            && (memory.is_unwanted || !is_recognisable(container) || is_doubted())
    }) {
        return page.absent(container, SearchPurpose::Container);
    }
    if let Description::Page(name) = &thing.what
        && page.is_page(name) == Some(false)
    {
        return missing(page, thing, containers);
    }
    if let Some(reading) = doubt::of_absence(page, thing) {
        return reading;
    }
    if let Some(reading) = containers.iter().find_map(|it| in_other_words(page, thing, it)) {
        return reading;
    }
    if let Description::Text(pattern @ Pattern::Literal(_)) = &thing.what
        && let Some(field) =
            containers.iter().find_map(|it| page.find_coded(pattern, &it.scope).pop())
        && page.element(field.entry).is_some_and(|it| !it.typed)
    {
        let why = format!("a field held {pattern}, and showed it as \"{}\"", page.value(&field));
        return ConditionReading::unknown(why, "Quote it as it is shown, or name the field.")
            .at(page, &field);
    }
    let unread = containers.iter().find_map(|container| page.unread(&container.scope));
    match (&thing.what, unread) {
        (Description::Text(_), Some(why)) => ConditionReading::unknown(
            format!("some of the text could not be read: {why}"),
            "Name the element that the text would be in.",
        ),
        (Description::Named(_), _)
            if thing.within.is_some()
                && containers
                    .iter()
                    .any(|it| page.has_list(&it.scope) && page.items(&it.scope).is_empty()) =>
        {
            missing(page, thing, containers)
        }
        _ if is_recognisable(thing) || memory.seen => missing(page, thing, containers),
        _ => ConditionReading {
            said: format!("nothing on screen could be recognised as {thing}"),
            ..absent(thing)
        },
    }
}

/// The doubt about a message that was not found, where another may mean the same.
fn in_other_words(page: &Scope<'_>, thing: &Thing, container: &Spot) -> Option<ConditionReading> {
    let (Description::Text(Pattern::Gist(gist))
    | Description::Named(Named {
        saying: Some(Pattern::Gist(gist)),
        kind: None | Some(Kind::Message | Kind::Toast | Kind::Banner),
        ..
    })) = &thing.what
    else {
        return None;
    };
    let spot = page.paraphrase(gist, &container.scope)?;
    Some(unsure_of_sense(page, gist, &spot))
}

pub(super) fn unsure_of_sense(page: &Scope<'_>, gist: &str, spot: &Spot) -> ConditionReading {
    let why = format!("\"{}\" may or may not mean \"{gist}\"", excerpt(page.value(spot), 100));
    ConditionReading::unknown(why, "Quote the words that the page should use.").at(page, spot)
}

fn missing(page: &Scope<'_>, thing: &Thing, containers: &[Spot]) -> ConditionReading {
    let kind =
        if matches!(thing.what, Description::Text(_)) { "missing_text" } else { "missing_element" };
    let mut reading = ConditionReading::new(false, kind, format!("{thing} was not visible"));
    let nearest = quoted(thing).and_then(|pattern| nearest_line(page, pattern, containers));
    // An item that lacks a detail is better shown than called missing.
    let plain = thing.such_that.as_ref().map(|_| Thing { such_that: None, ..thing.clone() });
    let is_named = matches!(
        thing.what,
        Description::Named(Named { quoted: true, .. } | Named { saying: Some(_), .. })
    );
    if let Some(item) = plain
        .filter(|_| is_named)
        .and_then(|it| page.find(&it, SearchPurpose::Container).into_iter().next())
    {
        let text = excerpt(page.value(&item), 100);
        reading.said = format!("{} read \"{text}\"", page.wording(&item));
        return ConditionReading { instances: Vec::new(), ..reading.valued(text).at(page, &item) };
    }
    match (nearest, containers) {
        (Some(line), _) => {
            let text = excerpt(page.value(&line), 100);
            reading.said += &format!(" (the nearest text was \"{text}\")");
            reading = with_garbage_advice(reading.valued(text), page.value(&line)).at(page, &line);
        }
        (None, [container]) if thing.within.is_some() => {
            let text = excerpt(page.value(container), 100);
            reading.said += &if text.is_empty() {
                " (it was empty)".to_owned()
            } else {
                format!(" (it showed \"{text}\")")
            };
            reading = reading.valued(text).at(page, container);
        }
        _ => {}
    }
    ConditionReading { instances: Vec::new(), ..reading }
}

/// The line that is most like a text that is missing, if any is at all.
fn nearest_line(page: &Scope<'_>, pattern: &Pattern, containers: &[Spot]) -> Option<Spot> {
    /// Past this many lines, the hint is not worth its cost in every frame.
    const MOST_LINES: usize = 400;
    let inside =
        |line: &Spot| containers.iter().any(|container| container.scope.contains(&line.entry));
    let mut lines = page.lines().filter(inside).take(MOST_LINES);
    let (Pattern::Literal(wanted) | Pattern::Like(wanted)) = pattern else {
        return lines.find(|line| {
            matches!(pattern, Pattern::Form(_)) && !garbage::find(page.value(line), None).is_empty()
        });
    };
    let outline = |text: &str| {
        let plain = garbage::find(text, None).into_iter().rev().fold(
            text.to_owned(),
            |mut text, (_, span)| {
                if text.is_char_boundary(span.start) && text.is_char_boundary(span.end) {
                    text.replace_range(span, "0");
                }
                text
            },
        );
        plain
            .to_lowercase()
            .chars()
            .map(|c| if c.is_ascii_digit() { '0' } else { c })
            .collect::<String>()
    };
    let wanted = outline(wanted);
    let likeness = |line: &Spot| {
        let text = outline(page.value(line));
        let start: String = text.chars().take(wanted.chars().count()).collect();
        let whole = strsim::sorensen_dice(&wanted, &text)
            .max(strsim::normalized_levenshtein(&wanted, &start) - 0.1);
        let has_garbage = !garbage::find(page.value(line), None).is_empty();
        whole + if has_garbage && matches!(pattern, Pattern::Like(_)) { 0.6 } else { 0.0 }
    };
    let scored = lines.filter(|line| line.value.len() <= 200).map(|line| (likeness(&line), line));
    scored
        .filter(|(score, _)| *score >= 0.55)
        .max_by(|a, b| a.0.total_cmp(&b.0))
        .map(|(_, line)| line)
}

/// Whether a thing that was there no longer is.
pub(super) fn gone(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    memory: PresenceMemory,
) -> ConditionReading {
    let reading = visible(page, thing, containers, memory);
    match reading.truth {
        Truth::True => ConditionReading {
            truth: Truth::False,
            said: reading.said.replacen(" was visible", " was still visible", 1),
            ..reading
        },
        Truth::False if memory.seen => {
            ConditionReading::new(true, reading.kind, format!("{thing} had disappeared"))
        }
        Truth::False | Truth::Absent => ConditionReading::new(
            Truth::Absent,
            "",
            format!("{thing} was never seen, so it was not seen to go"),
        )
        .advised("If it need not appear at all, write that it \"is not visible at the end\"."),
        Truth::Unknown => reading,
    }
}
