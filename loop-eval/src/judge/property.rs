//! What a thing says, and what state and place it is in.

use super::amount::{amount, compares, round};
use super::looks;
use super::presence::{Memory, NAME_IT, absent, unsure_of_sense, with_garbage_advice};
use super::reading::{Reading, Truth};
use super::scope::Scope;
use super::value::{compare, is_amount_like, numbers};
use crate::page::{Fit, Purpose, Spot};
use crate::scene::Rect;
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use crate::text::word::{content_words, words};
use crate::text::{excerpt, garbage, measure};
use loop_formula::number::{self, Quantity};
use loop_formula::{
    Comparison, Operand, Ordinal, Pattern, Pick, Predicate, Region, Relation, State, TextOp, Thing,
    What,
};
use loop_formula::{Kind, Named};

/// Whether a box is in a part of an area.
pub(super) fn is_at(region: Region, rect: Rect, area: Rect) -> bool {
    let (x, y) = rect.centre();
    let (across, down) = ((x - area.x) / area.width, (y - area.y) / area.height);
    let (left, right, top, bottom) = (across < 0.45, across > 0.55, down < 0.4, down > 0.6);
    match region {
        Region::Top => down < 0.34,
        Region::Bottom => down > 0.66,
        Region::Left => left,
        Region::Right => right,
        Region::Centre => {
            (across - 0.5).abs() <= 0.1 && ((down - 0.5).abs() <= 0.2 || rect.height > area.height)
        }
        Region::TopLeft => top && left,
        Region::TopRight => top && right,
        Region::BottomLeft => bottom && left,
        Region::BottomRight => bottom && right,
    }
}

pub(super) fn is_beside(relation: Relation, a: Rect, b: Rect) -> bool {
    let slack = |one: f32, other: f32| one.min(other) * 0.3;
    let (across, down) = (slack(a.width, b.width), slack(a.height, b.height));
    match relation {
        Relation::LeftOf => a.right() <= b.x + across,
        Relation::RightOf => b.right() <= a.x + across,
        Relation::Above => a.bottom() <= b.y + down,
        Relation::Below => b.bottom() <= a.y + down,
        Relation::NextTo => {
            let (gap_across, gap_down) =
                ((a.x - b.right()).max(b.x - a.right()), (a.y - b.bottom()).max(b.y - a.bottom()));
            gap_down < 0.0 || (gap_across < 0.0 && gap_down < 48.0)
        }
        Relation::Overlaps => {
            a.right().min(b.right()) - a.x.max(b.x) > 2.0
                && a.bottom().min(b.bottom()) - a.y.max(b.y) > 2.0
        }
    }
}

/// Where a box is in an area, in words.
pub(super) fn whereabouts(rect: Rect, area: Rect) -> String {
    let (x, y) = rect.centre();
    let (across, down) = ((x - area.x) / area.width, (y - area.y) / area.height);
    let third = |share: f32, words: [&'static str; 3]| words[((share * 3.0) as usize).min(2)];
    let (row, column) =
        (third(down, ["top", "middle", "bottom"]), third(across, ["left", "centre", "right"]));
    format!("at the {row} {column} ({:.0}% across, {:.0}% down)", across * 100.0, down * 100.0)
}

/// Where a box is beside another, in words.
pub(super) fn bearing(a: Rect, b: Rect) -> String {
    let ways = [
        (Relation::Above, "above"),
        (Relation::Below, "below"),
        (Relation::LeftOf, "left of"),
        (Relation::RightOf, "right of"),
    ];
    let words: Vec<&str> = ways
        .iter()
        .filter(|(relation, _)| is_beside(*relation, a, b))
        .map(|(_, word)| *word)
        .collect();
    if words.is_empty() { "overlapping".to_owned() } else { words.join(" and ") }
}

fn purpose(predicate: &Predicate) -> Purpose {
    match predicate {
        Predicate::Compares(..) | Predicate::Between(..) => Purpose::Number,
        Predicate::Text(_, Pattern::Literal(text)) if number::parse(text).is_none() => {
            Purpose::Text
        }
        Predicate::Text(..) => Purpose::Number,
        Predicate::State(
            State::Disabled
            | State::Checked
            | State::Focused
            | State::Selected
            | State::Invalid
            | State::Required
            | State::ReadOnly,
        ) => Purpose::Control,
        Predicate::Empty => Purpose::Text,
        Predicate::Field(..) | Predicate::Ranks(_) => Purpose::Container,
        _ => Purpose::Presence,
    }
}

/// Reads a property of a thing. Nothing if it is not one that elements have.
pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    predicate: &Predicate,
    memory: Memory,
) -> Option<Reading> {
    let mut spots = match told_by_text(page, thing, predicate) {
        Some(spot) => vec![spot],
        // An item can have a place in several lists.
        None if matches!(predicate, Predicate::Ranks(_))
            && thing.pick == Pick::The
            && matches!(thing.what, What::Named(Named { quoted: true, .. })) =>
        {
            let mut all =
                page.find(&Thing { pick: Pick::Any, ..thing.clone() }, Purpose::Container);
            let best = all.iter().map(|it| it.fit).max().unwrap_or(Fit::Full).min(Fit::Near);
            all.retain(|it| it.fit >= best);
            all
        }
        None => page.find(thing, purpose(predicate)),
    };
    if matches!(predicate, Predicate::Text(_, Pattern::Garbage(_) | Pattern::Placeholder)) {
        spots.retain(|spot| page.is_shown(spot.entry));
    }
    // "The results" can name their list, and what is said of each is said of its items.
    if let (
        [list],
        Pick::Every,
        Predicate::Text(..) | Predicate::Compares(..) | Predicate::Between(..),
    ) = (&spots[..], thing.pick, predicate)
        && page.has_list(&list.scope)
        && is_collection(thing)
    {
        spots = page.item_spots(list);
    }
    // Of two values with one name, a percentage is compared with the one that is one.
    if let Predicate::Compares(_, Operand::Number(Quantity { unit: Some(unit), .. })) = predicate {
        let has_unit =
            |it: &Spot| numbers(page.value(it), None).iter().any(|it| it.unit == Some(*unit));
        let is_other = |it: &Spot| !has_unit(it) && garbage::find(page.value(it), None).is_empty();
        if thing.pick == Pick::The && spots.iter().any(has_unit) {
            spots.retain(|it| !is_other(it));
        }
    }
    let name = thing.to_string();
    let readings: Vec<Reading> = spots
        .iter()
        .map(|spot| read_spot(page, thing, &name, spot, predicate))
        .collect::<Option<_>>()?;
    if readings.is_empty() {
        let has_gone_with_its_items =
            *predicate == Predicate::Empty && memory.seen && is_collection(thing);
        let is_message = matches!(
            thing.what,
            What::Named(Named { kind: Some(Kind::Toast | Kind::Message), .. })
        );
        let is_awaited = thing.pick == Pick::Any
            && memory.is_awaited
            && matches!(predicate, Predicate::Text(..));
        return Some(
            if is_message
                && is_awaited
                && !page
                    .find_among(thing, &page.containers(thing), Purpose::Presence)
                    .iter()
                    .any(|it| !it.sure)
            {
                Reading::new(false, "missing_element", format!("{thing} was not visible"))
            } else if has_gone_with_its_items {
                Reading::new(true, "wrong_count", format!("{name} was gone"))
            } else {
                unlabelled(page, thing, predicate)
                    .unwrap_or_else(|| page.absent(thing, purpose(predicate)))
            },
        );
    }
    let with = |truth: Truth| readings.iter().position(|reading| reading.is(truth));
    // Garbage in any of the things that a name could mean is a fault, whichever was meant.
    let is_fault_anywhere = matches!(predicate, Predicate::Text(_, Pattern::Garbage(_)));
    let order = match (thing.pick, with(Truth::True), with(Truth::False)) {
        _ if is_fault_anywhere => [Truth::True, Truth::Unknown, Truth::False],
        (Pick::Every, ..) => [Truth::False, Truth::Unknown, Truth::True],
        (Pick::Any, ..) if !matches!(thing.what, What::Text(_)) => {
            [Truth::True, Truth::Unknown, Truth::False]
        }
        (_, Some(_), Some(_)) => return Some(page.ambiguous(thing, &spots)),
        (_, None, Some(_)) => [Truth::Unknown, Truth::False, Truth::True],
        _ => [Truth::False, Truth::True, Truth::Unknown],
    };
    let at = order.into_iter().find_map(with).unwrap_or(0);
    readings.into_iter().nth(at).map(|reading| reading.at(page, &spots[at]))
}

/// Of the many buttons or headings on a page, "the button" that reads something is the one that does.
fn told_by_text(page: &Scope<'_>, thing: &Thing, predicate: &Predicate) -> Option<Spot> {
    let (
        What::Named(Named { name: None, kind: Some(kind), .. }),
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
    let all =
        (is_one_of_many && thing.pick == Pick::The).then(|| page.find(&any, Purpose::Text))?;
    all.into_iter().find(|it| it.fit > Fit::Implied && says(page, it, *op, text))
}

/// "The status of X is Paid", where X labels no status: it shows that under no other label.
fn unlabelled(page: &Scope<'_>, thing: &Thing, predicate: &Predicate) -> Option<Reading> {
    let (
        What::Named(Named {
            name: Some(field),
            kind: None | Some(Kind::Badge | Kind::Label),
            saying: None,
            ..
        }),
        Some(owner),
    ) = (&thing.what, thing.within.as_deref())
    else {
        return None;
    };
    let pattern = match predicate {
        Predicate::Text(
            TextOp::Is | TextOp::Shows,
            it @ (Pattern::Literal(_) | Pattern::Number(_)),
        ) => it.clone(),
        Predicate::Compares(Comparison::Equal, Operand::Number(it)) => Pattern::Number(it.clone()),
        _ => return None,
    };
    let [item] = &page.owners(thing, &page.containers(thing))[..] else { return None };
    let is_item = page.rank(item).is_some() || matches!(owner.what, What::Text(_) | What::It);
    is_item.then(|| in_field(page, &owner.to_string(), item, field, &pattern).at(page, item))
}

fn is_collection(thing: &Thing) -> bool {
    matches!(&thing.what, What::Named(named) if matches!(named.kind, None | Some(Kind::List | Kind::Table)) && named.saying.is_none())
}

/// `the total read "$5"`.
pub(super) fn reads(page: &Scope<'_>, name: &str, spot: &Spot, holds: impl Into<Truth>) -> Reading {
    let value = excerpt(page.value(spot), 120);
    let said = if value.is_empty() {
        format!("{name} was empty")
    } else {
        format!("{name} read \"{value}\"")
    };
    with_garbage_advice(Reading::new(holds, "wrong_value", said).valued(value), page.value(spot))
}

fn read_spot(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    predicate: &Predicate,
) -> Option<Reading> {
    let placed = |holds: bool, whereabouts: String| {
        Reading::new(holds, "wrong_place", format!("{name} was {whereabouts}")).valued(whereabouts)
    };
    let is_tallied = |op: TextOp, pattern: &Pattern| {
        let is_count = match pattern {
            Pattern::Number(_) => !page.value(spot).contains(char::is_numeric),
            Pattern::Literal(text) => text.contains(char::is_numeric) && text.contains(['(', ' ']),
            _ => false,
        };
        let holds = |text: &str| pattern.holds(op, Passage { text, tokens: &tokenise(text) });
        is_count && page.tally_of(spot).is_some_and(holds)
    };
    Some(match predicate {
        Predicate::Text(op, pattern) if is_tallied(*op, pattern) => {
            let tally = page.tally_of(spot).unwrap_or_default();
            Reading::new(true, "wrong_value", format!("{name} stood by \"{tally}\"")).valued(tally)
        }
        Predicate::Text(_, Pattern::Number(wanted))
            if page.value(spot).lines().count() <= 2 && is_amount_like(page, spot) =>
        {
            compare(page, name, spot, Some(wanted), |seen| number::same(seen, wanted.value))
        }
        Predicate::Text(op, pattern @ Pattern::Gist(gist)) if !says(page, spot, *op, pattern) => {
            match page.paraphrase(gist, &spot.scope) {
                Some(other) => unsure_of_sense(page, gist, &other),
                None => reads(page, name, spot, false),
            }
        }
        Predicate::Text(TextOp::Shows | TextOp::Is, text @ Pattern::Literal(_))
            if is_only_offered(page, spot, text) =>
        {
            reads(page, name, spot, false)
        }
        Predicate::Text(TextOp::Shows, pattern @ Pattern::Number(wanted))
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
            Reading::unknown(
                format!("{name} showed {wanted} with a minus"),
                "Write the minus too, if it should be there.",
            )
        }
        Predicate::Text(op, pattern) => reads(page, name, spot, says(page, spot, *op, pattern)),
        Predicate::Field(field, pattern) => in_field(page, name, spot, field, pattern),
        Predicate::New => page.history.is_new(page, spot),
        Predicate::Ranks(wanted) => match page.rank(spot) {
            Some((place, count)) => {
                let wanted = if let Ordinal::Nth(n) = wanted { *n } else { count };
                placed(place + 1 == wanted, format!("item {} of {count}", place + 1))
            }
            None => {
                Reading::unknown(format!("{name} is not one of several that are alike"), NAME_IT)
            }
        },
        Predicate::Compares(comparison, Operand::Measure(wanted, unit)) => {
            match measure::measure(page.value(spot), unit) {
                Some(seen) => reads(page, name, spot, comparison.holds(round(seen), *wanted)),
                None if !garbage::find(page.value(spot), None).is_empty() => {
                    reads(page, name, spot, false)
                }
                None if !page.value(spot).contains(char::is_numeric) => {
                    reads(page, name, spot, Truth::Absent)
                }
                None => Reading::unknown(
                    format!(
                        "{name} is not one amount of {unit} (\"{}\")",
                        excerpt(page.value(spot), 60)
                    ),
                    "Use the unit that the page uses.",
                ),
            }
        }
        Predicate::Compares(comparison, operand) => match (amount(page, operand), operand) {
            (Ok(wanted), Operand::Number(_)) => compare(page, name, spot, Some(&wanted), |seen| {
                comparison.holds(seen, wanted.value)
            }),
            (Ok(wanted), _) => {
                let reading = compare(page, name, spot, None, |seen| {
                    compares(seen, *comparison, wanted.value, [operand; 2])
                });
                Reading {
                    said: format!("{}, and {operand} was {}", reading.said, round(wanted.value)),
                    ..reading
                }
            }
            (Err(_), Operand::Value(other))
                if *comparison == Comparison::Equal
                    && !page.find(other, Purpose::Text).is_empty() =>
            {
                let wanted = page.value(page.find(other, Purpose::Text).first()?).to_owned();
                let holds = garbage::find(&wanted, None).is_empty()
                    && says(page, spot, TextOp::Is, &Pattern::Literal(wanted.clone()));
                let reading = reads(page, name, spot, holds);
                Reading {
                    said: format!(
                        "{}, and {other} read \"{}\"",
                        reading.said,
                        excerpt(&wanted, 80)
                    ),
                    ..reading
                }
            }
            (Err(undecided), _) => *undecided,
        },
        Predicate::Between(low, high) => compare(page, name, spot, Some(low), |seen| {
            Comparison::AtLeast.holds(seen, low.value) && Comparison::AtMost.holds(seen, high.value)
        }),
        Predicate::Empty => empty(page, name, spot),
        Predicate::State(State::Disabled)
            if page.is_in_state(spot, State::Disabled) == Some(false) =>
        {
            looks::out_of_reach(page, name, spot)
                .unwrap_or_else(|| in_state(page, name, spot, State::Disabled))
        }
        Predicate::State(state) => in_state(page, name, spot, *state),
        Predicate::Readable => readable(page, name, spot),
        Predicate::Beside(relation, other) => {
            let others: Vec<Rect> = page
                .find(other, Purpose::Control)
                .iter()
                .filter(|other| other.value != spot.value || other.entry != spot.entry)
                .map(|other| page.rect(other))
                .collect();
            let (own, Some(first)) = (page.rect(spot), others.first()) else {
                return Some(absent(other));
            };
            let holds = is_beside(*relation, own, *first);
            if others.iter().any(|other| is_beside(*relation, own, *other) != holds)
                && other.pick != Pick::Every
            {
                return Some(Reading::unknown(format!("{other} is in several places"), NAME_IT));
            }
            let holds = others.iter().all(|other| is_beside(*relation, own, *other));
            placed(holds, format!("{} {other}", bearing(own, *first)))
        }
        Predicate::At(region) => {
            let area = match page
                .containers(thing)
                .iter()
                .find(|container| container.scope.contains(&spot.entry))
            {
                Some(container) if thing.within.is_some() => page.node(container.entry).rect,
                _ => page.stage(spot),
            };
            match (region, page.place_in_list(spot)) {
                (Region::Top, Some((place, _))) => {
                    placed(place == 0, format!("item {} of its list", place + 1))
                }
                (Region::Bottom, Some((place, count))) => {
                    placed(place + 1 == count, format!("item {} of {count}", place + 1))
                }
                (Region::Bottom, None) if page.is_at_foot(spot) => {
                    placed(true, "at the foot of the page".to_owned())
                }
                _ => placed(
                    is_at(*region, page.rect(spot), area),
                    whereabouts(page.rect(spot), area),
                ),
            }
        }
        Predicate::Coloured(colour) => looks::coloured(page, thing, spot, *colour),
        _ => return None,
    })
}

fn is_only_offered(page: &Scope<'_>, item: &Spot, text: &Pattern) -> bool {
    let places = page.find_text(text, &item.scope);
    page.value(item).contains('\n')
        && !places.is_empty()
        && places.iter().all(|it| page.is_offer(it))
}

/// Whether a field of an item shows something.
fn in_field(page: &Scope<'_>, name: &str, item: &Spot, field: &str, pattern: &Pattern) -> Reading {
    let shows = |spot: &Spot| page.with_value(spot, |value| pattern.holds(TextOp::Shows, value));
    if let Some(spot) = page.field(item, field) {
        let reading = reads(page, &format!("the {field} of {name}"), &spot, shows(&spot));
        // What follows a word that is no label may be anything.
        if shows(&spot) || spot.fit > Fit::Implied || page.label_of(&spot).is_some() {
            return reading;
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
        Pattern::Literal(text) => words(page.context(spot)).len() <= words(text).len() + 6,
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
        return Reading::unknown(why, "Name the field as its column or its label does.");
    }
    reads(page, name, item, !places.is_empty())
}

fn says(page: &Scope<'_>, spot: &Spot, op: TextOp, pattern: &Pattern) -> bool {
    let holds = |text: &str| pattern.holds(op, Passage { text, tokens: &tokenise(text) });
    // People quote a value with its label as often as without.
    let with_label = matches!(pattern, Pattern::Literal(_)) && !page.is_field(spot.entry);
    holds(page.value(spot))
        || (with_label
            && (holds(page.context(spot)) || holds(page.text_in(&spot.scope)))
            && !is_only_label(page, spot, pattern))
}

/// Whether a literal is in a spot's label and has no part in its value.
fn is_only_label(page: &Scope<'_>, spot: &Spot, pattern: &Pattern) -> bool {
    let found = pattern.find(page.passage().within(&page.bytes_of(&spot.scope)));
    !found.is_empty() && found.iter().all(|span| span.start >= spot.value.end)
}

fn empty(page: &Scope<'_>, name: &str, spot: &Spot) -> Reading {
    let is_entry =
        |it: &usize| page.is_field(*it) && page.is_entry_field(*it) && page.node(*it).visible;
    let is_typed = |it: &usize| page.element(*it).is_some_and(|it| it.tag != "select");
    let fields: Vec<usize> = spot.scope.clone().filter(is_entry).filter(is_typed).collect();
    let is_form = !fields.is_empty() && !page.has_list(&spot.scope) && !page.says_none(&spot.scope);
    let filled = || {
        fields
            .iter()
            .find_map(|it| page.element(*it)?.value.as_deref().filter(|it| !it.trim().is_empty()))
    };
    let value = if is_form { filled().unwrap_or_default() } else { page.value(spot) };
    let items = page.items(&spot.scope).len();
    if is_form || page.is_entry_field(spot.entry) || value.is_empty() && items == 0 {
        let said = match value.trim() {
            "" => format!("{name} was empty"),
            _ => format!("{name} was not empty: it read \"{}\"", excerpt(value, 80)),
        };
        return Reading::new(value.trim().is_empty(), "wrong_value", said)
            .valued(excerpt(value, 120));
    }
    let is_zero = matches!(numbers(value, None)[..], [Quantity { value: 0.0, .. }]);
    let says_so = page.says_none(&spot.scope) || is_zero;
    if page.has_list(&spot.scope) || (items > 0 && !says_so) {
        let said = format!("{name} had {}", crate::text::counted(items as u64, "item"));
        return Reading::new(items == 0, "wrong_count", said).valued(items.to_string());
    }
    reads(page, name, spot, says_so)
}

fn in_state(page: &Scope<'_>, name: &str, spot: &Spot, state: State) -> Reading {
    let (yes, no) = match state {
        State::Disabled => ("disabled", "enabled"),
        State::Checked => ("checked", "unchecked"),
        State::Focused => ("focused", "not focused"),
        State::Selected => ("selected", "not selected"),
        State::Expanded => ("expanded", "collapsed"),
        State::Invalid => ("marked invalid", "not marked invalid"),
        State::Required => ("required", "optional"),
        State::ReadOnly => ("read-only", "editable"),
        State::Done => ("marked done", "not marked done"),
        State::Broken => ("broken", "loaded"),
        State::InView => ("in view", "out of view"),
        State::WhollyInView => ("wholly in view", "partly out of view"),
    };
    match page.is_in_state(spot, state) {
        Some(holds) => {
            let word = if holds { yes } else { no };
            Reading::new(holds, "wrong_state", format!("{name} was {word}")).valued(word)
        }
        None if state == State::Broken => {
            Reading::new(Truth::Absent, "", format!("{name} had not loaded"))
        }
        None => Reading::unknown(
            format!("nothing in the markup of {name} says whether it is {yes}"),
            "Name the control itself, or write what changes on screen.",
        ),
    }
}

pub(super) fn readable(page: &Scope<'_>, name: &str, spot: &Spot) -> Reading {
    match page.illegibility(spot) {
        Ok(None) => Reading::new(
            true,
            "unreadable",
            format!("{name} was large enough and had enough contrast"),
        ),
        Ok(Some(why)) => {
            Reading::new(false, "unreadable", format!("{name} was hard to read: {why}")).valued(why)
        }
        Err(why) => Reading::unknown(
            format!("the contrast of {name} cannot be told from its styles: {why}"),
            "Run `loop audit`, which measures contrast on pixels.",
        ),
    }
}

/// "The page title" is the document's, but people also say it of the main heading.
pub(super) fn doubt_title(page: &Scope<'_>, predicate: &Predicate, reading: Reading) -> Reading {
    let Predicate::Text(op, pattern @ Pattern::Literal(_)) = predicate else { return reading };
    let heading = loop_formula::Named { kind: Some(Kind::Heading), ..Default::default() };
    let headings = page.find(&Thing::new(Pick::The, What::Named(heading)), Purpose::Text);
    if reading.is(Truth::False) && headings.iter().any(|spot| says(page, spot, *op, pattern)) {
        return Reading::unknown(
            format!("{}, though the main heading fits", reading.said),
            "Write \"the heading\" if that is what is meant.",
        );
    }
    reading
}
