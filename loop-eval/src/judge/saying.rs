//! Whether a thing, or a field of it, shows a text.

use loop_formula::number::{self, Quantity};
use loop_formula::{Description, Kind, Named, Pattern, Pick, Predicate, TextOp, Thing};

use super::doubt::unseen::unless_cut;
use super::presence::{NAME_IT, unsure_of_sense, with_garbage_advice};
use super::property::{QUOTED_LENGTH, reads};
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use super::value::{compare, is_amount_like, numbers};
use crate::page::{Fit, SearchPurpose, Spot};
use crate::text::excerpt;
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use crate::text::word::{content_words, words};

pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    op: TextOp,
    pattern: &Pattern,
) -> ConditionReading {
    let seeks_text = op == TextOp::Shows && !matches!(pattern, Pattern::Number(_));
    let item = if seeks_text { numbered_item(page, thing, spot) } else { None };
    let spot = item.as_ref().unwrap_or(spot);
    if matches!(pattern, Pattern::Garbage(_))
        && let Some(field) = page.find_stand_ins(pattern, &spot.scope).first()
    {
        let text = page.drawn_at(field);
        let reading =
            ConditionReading::new(true, "wrong_value", format!("{name} showed \"{text}\""));
        return with_garbage_advice(reading.valued(text), text);
    }
    unless_cut(page, name, spot, pattern, read_whole(page, thing, name, spot, op, pattern))
}

fn is_noun(thing: &Thing) -> bool {
    matches!(&thing.what, Description::Named(Named { kind: None, name: Some(it), .. }) if it.starts_with(char::is_lowercase))
}

fn is_bare_number(text: &str) -> bool {
    matches!(numbers(text, None)[..], [Quantity { unit: None, .. }])
        && !text.contains(char::is_alphabetic)
}

fn card_of(page: &Scope<'_>, spot: &Spot) -> Option<Spot> {
    page.owner_of(spot, &page.all()).filter(|it| page.rank(it).is_some())
}

/// The item that opens with a noun and its number, as "Ticket 20" does. The noun names all of it.
fn numbered_item(page: &Scope<'_>, thing: &Thing, number: &Spot) -> Option<Spot> {
    let title = page.context(number);
    let is_title = is_noun(thing)
        && is_bare_number(page.value(number))
        && title.starts_with(char::is_alphabetic)
        && !title.contains(':');
    is_title.then(|| card_of(page, number))?.filter(|item| page.value(item).starts_with(title))
}

/// What a spot says, as if nothing were cut off.
fn read_whole(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    op: TextOp,
    pattern: &Pattern,
) -> ConditionReading {
    let is_tallied = || {
        let is_count = match pattern {
            Pattern::Number(_) => !page.value(spot).contains(char::is_numeric),
            Pattern::Literal(text) => text.contains(char::is_numeric) && text.contains(['(', ' ']),
            _ => false,
        };
        let holds = |text: &str| pattern.holds(op, Passage { text, tokens: &tokenise(text) });
        is_count && page.tally_of(spot).is_some_and(holds)
    };
    match (op, pattern) {
        _ if is_tallied() => {
            let tally = page.tally_of(spot).unwrap_or_default();
            ConditionReading::new(true, "wrong_value", format!("{name} stood by \"{tally}\""))
                .valued(tally)
        }
        (_, Pattern::Number(wanted))
            if page.value(spot).lines().count() <= 2 && is_amount_like(page, spot) =>
        {
            compare(page, name, spot, Some(wanted), |seen| number::same(seen, wanted.value))
        }
        (_, Pattern::Gist(gist)) if !says(page, spot, op, pattern) => {
            match page.paraphrase(gist, &spot.scope) {
                Some(other) => unsure_of_sense(page, gist, &other),
                None => reads(page, name, spot, false),
            }
        }
        (TextOp::Shows | TextOp::Is, text @ Pattern::Literal(_))
            if is_only_offered(page, spot, text) =>
        {
            reads(page, name, spot, false)
        }
        (TextOp::Shows, Pattern::Number(wanted))
            if wanted.unit.is_some()
                && !says(page, spot, TextOp::Shows, pattern)
                && says(
                    page,
                    spot,
                    TextOp::Shows,
                    &Pattern::Number(Quantity { value: -wanted.value, ..wanted.clone() }),
                )
                && wanted.value > 0.0 =>
        {
            ConditionReading::unknown(
                format!("{name} showed {wanted} with a minus"),
                "Write the minus too, if it should be there.",
            )
        }
        (_, Pattern::Literal(text)) if !says(page, spot, op, pattern) => {
            unsaid(page, thing, name, spot, op, text)
        }
        _ if !says(page, spot, op, pattern) => reads(page, name, spot, false),
        // The start of a long text would not show what was found in it.
        _ => match page.find_text(pattern, &spot.scope).first() {
            Some(place) if place.value.end > spot.value.start + QUOTED_LENGTH => {
                let line = excerpt(page.context(place), QUOTED_LENGTH);
                let reading =
                    ConditionReading::new(true, "wrong_value", format!("{name} showed \"{line}\""));
                with_garbage_advice(reading.valued(line), page.value(place))
            }
            _ => reads(page, name, spot, true),
        },
    }
}

/// Of the many buttons or headings on a page, "the button" that reads something is the one that does.
pub(super) fn told_by_text(page: &Scope<'_>, thing: &Thing, predicate: &Predicate) -> Option<Spot> {
    let (
        Description::Named(Named { name: None, kind: Some(kind), .. }),
        Predicate::Text(op, text @ Pattern::Literal(_)),
    ) = (&thing.what, predicate)
    else {
        return None;
    };
    let is_one_of_many = matches!(
        kind,
        Kind::Button
            | Kind::Link
            | Kind::Tab
            | Kind::Heading
            | Kind::Badge
            | Kind::Toast
            | Kind::Message
    );
    let any = Thing { pick: Pick::Any, ..thing.clone() };
    let all = (is_one_of_many && thing.pick == Pick::The)
        .then(|| page.find(&any, SearchPurpose::Text))?;
    all.into_iter().find(|it| it.fit > Fit::Implied && says(page, it, *op, text))
}

/// The reading of a spot that lacks a text, which may yet be true of what the spot stands for.
fn unsaid(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    op: TextOp,
    text: &str,
) -> ConditionReading {
    // "High priority" is "High" under the header "Priority".
    let under_header =
        text.rsplit_once(' ').filter(|_| op == TextOp::Shows).and_then(|(value, field)| {
            let cell = page.field(spot, field).filter(|it| page.label_of(it).is_some())?;
            says(page, &cell, TextOp::Is, &Pattern::Literal(value.to_owned())).then_some(cell)
        });
    // A card need not say "priority" beside "High".
    let has_value = text.rsplit_once(' ').is_some_and(|(value, field)| {
        let mut places =
            page.find_text(&Pattern::Literal(value.to_owned()), &spot.scope).into_iter();
        field.chars().all(char::is_lowercase)
            && page.rank(spot).is_some()
            && places.any(|it| page.context(&it) == page.value(&it))
    });
    let is_words = !text.contains(char::is_numeric) && text.contains(char::is_alphabetic);
    // What a noun labels may be a count, or a link, and not the thing itself.
    let is_count = is_bare_number(page.value(spot));
    let is_on_its_card = || {
        let card = card_of(page, spot);
        let pattern = Pattern::Literal(text.to_owned());
        op == TextOp::Shows
            && card.is_some_and(|it| !page.find_text(&pattern, &it.scope).is_empty())
    };
    if is_words
        && under_header.is_none()
        && (has_value || is_noun(thing) && (is_count || is_on_its_card()))
    {
        let said = reads(page, name, spot, false).said;
        return ConditionReading::unknown(
            format!("{said}, which may be only a part of it"),
            NAME_IT,
        );
    }
    reads(page, name, spot, under_header.is_some())
}

fn is_only_offered(page: &Scope<'_>, item: &Spot, text: &Pattern) -> bool {
    let places = page.find_text(text, &item.scope);
    page.value(item).contains('\n')
        && !places.is_empty()
        && places.iter().all(|it| page.is_offer(it))
}

/// Whether a field of an item shows something.
pub(super) fn in_field(
    page: &Scope<'_>,
    name: &str,
    item: &Spot,
    field: &str,
    pattern: &Pattern,
) -> ConditionReading {
    let shows = |spot: &Spot| page.with_value(spot, |value| pattern.holds(TextOp::Shows, value));
    if let Some(spot) = page.field(item, field) {
        let reading = reads(page, &format!("the {field} of {name}"), &spot, shows(&spot));
        // What follows a word that is no label may be anything.
        if shows(&spot) || spot.fit > Fit::Implied || page.label_of(&spot).is_some() {
            return unless_cut(page, name, &spot, pattern, reading);
        }
    }
    let mut places = page.find_text(pattern, &item.scope);
    places.retain(|it| !page.is_offer(it));
    let is_its = |label: &str| content_words(field).iter().any(|it| words(label).contains(it));
    let is_anothers = |spot: &Spot| {
        // Nothing but a code or an address of its own sort looks like one.
        let is_telling = page.value(spot).len() >= 7
            && page.value(spot).contains(char::is_numeric)
            && page.value(spot).contains(['-', '@'])
            && !page.value(spot).starts_with(char::is_numeric);
        !is_telling
            && page.label_of(spot).is_some_and(|label| !is_its(label))
            && !matches!(field, "badge" | "tag" | "label")
    };
    // A bare number could be any field's, unless it stands alone or beside this one's name.
    let is_its_own = |spot: &Spot| match pattern {
        Pattern::Number(Quantity { unit: None, .. }) => {
            let beside = words(page.context(spot));
            // "16w" is 16 weeks.
            let unit = page.context(spot).trim_start_matches(|c: char| !c.is_alphabetic());
            content_words(field).last().is_some_and(|head| beside.contains(head))
                || !unit.is_empty() && field.starts_with(unit)
                || (beside.len() <= 2
                    && page.context(spot).find(char::is_alphabetic).is_none()
                    && page.label_of(spot).is_none())
        }
        // A word in the middle of prose is no field's value.
        Pattern::Literal(text) => {
            words(page.context(spot)).len() <= words(text).len() + 6
                && (!field.contains("email") || page.context(spot).contains('@'))
        }
        _ => match page.evident_field(item, field) {
            Some(evident) => shows(&evident),
            None => page.partner_of(spot, item).is_none_or(is_its),
        },
    };
    // "750 g" is not 750 of another unit.
    let is_measured = |it: &Spot| {
        let unit = page
            .context(it)
            .split_once(page.value(it))
            .and_then(|it| it.1.split_whitespace().next());
        matches!(pattern, Pattern::Number(_))
            && field.len() <= 3
            && unit.is_some_and(|it| {
                it.len() <= 3 && it.contains(char::is_alphabetic) && words(it) != words(field)
            })
    };
    places.retain(|it| !is_measured(it));
    if !places.is_empty() && !places.iter().any(|it| is_its_own(it) && !is_anothers(it)) {
        let why = format!("{name} showed {pattern}, but nothing says that this is its {field}");
        return ConditionReading::unknown(why, "Name the field as its column or its label does.");
    }
    unless_cut(page, name, item, pattern, reads(page, name, item, !places.is_empty()))
}

pub(super) fn says(page: &Scope<'_>, spot: &Spot, op: TextOp, pattern: &Pattern) -> bool {
    let holds = |text: &str| pattern.holds(op, Passage { text, tokens: &tokenise(text) });
    // People quote a value with its label as often as without.
    let with_label = matches!(pattern, Pattern::Literal(_)) && !page.is_field(spot.entry);
    holds(page.value(spot))
        || page.coded_value(spot.entry).is_some_and(holds)
        || (with_label
            && (holds(page.context(spot)) || holds(page.text_in(&spot.scope)))
            && !is_only_label(page, spot, pattern))
}

/// Whether a literal is in a spot's label and has no part in its value.
fn is_only_label(page: &Scope<'_>, spot: &Spot, pattern: &Pattern) -> bool {
    let found = pattern.find(page.passage().within(&page.bytes_of(&spot.scope)));
    !found.is_empty() && found.iter().all(|span| span.start >= spot.value.end)
}

/// "The page title" is the document's, but people also say it of the main heading.
pub(super) fn doubt_title(
    page: &Scope<'_>,
    predicate: &Predicate,
    reading: ConditionReading,
) -> ConditionReading {
    let Predicate::Text(op, pattern @ Pattern::Literal(_)) = predicate else { return reading };
    let heading = loop_formula::Named { kind: Some(Kind::Heading), ..Default::default() };
    let headings =
        page.find(&Thing::new(Pick::The, Description::Named(heading)), SearchPurpose::Text);
    if reading.is(Truth::False) && headings.iter().any(|spot| says(page, spot, *op, pattern)) {
        return ConditionReading::unknown(
            format!("{}, though the main heading fits", reading.said),
            "Write \"the heading\" if that is what is meant.",
        );
    }
    reading
}
