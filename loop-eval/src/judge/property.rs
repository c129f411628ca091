//! The properties of a thing in one frame: which of its places they are read from, its amounts and its state.

use super::amount::{amount, compares, round};
use super::presence::{PresenceMemory, quoted, with_garbage_advice};
use super::reading::{ConditionReading, Truth};
use super::saying::{self, in_field, says, told_by_text};
use super::scope::Scope;
use super::value::{compare, numbers};
use super::{legibility, looks, placement};
use crate::page::{Fit, SearchPurpose, Spot};
use crate::text::{excerpt, garbage, measure};
use loop_formula::number::{self, Quantity};
use loop_formula::{
    Comparison, Description, Operand, Pattern, Pick, Predicate, State, TextOp, Thing,
};
use loop_formula::{Kind, Named};

/// How many characters of a value a reading quotes.
pub(super) const QUOTED_LENGTH: usize = 120;

fn purpose(thing: &Thing, predicate: &Predicate) -> SearchPurpose {
    match predicate {
        Predicate::State(State::ShownInFull) if quoted(thing).is_none() => SearchPurpose::Text,
        Predicate::Compares(..) | Predicate::Between(..) => SearchPurpose::Number,
        Predicate::Text(_, Pattern::Literal(text)) if number::parse(text).is_none() => {
            SearchPurpose::Text
        }
        Predicate::Text(..) => SearchPurpose::Number,
        Predicate::State(
            State::Disabled
            | State::Checked
            | State::Focused
            | State::Selected
            | State::Invalid
            | State::Required
            | State::ReadOnly,
        ) => SearchPurpose::Control,
        Predicate::Empty => SearchPurpose::Text,
        Predicate::Field(..) | Predicate::Ranks(_) => SearchPurpose::Container,
        _ => SearchPurpose::Presence,
    }
}

/// Reads a property of a thing. Nothing if it is not one that elements have.
pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    predicate: &Predicate,
    memory: PresenceMemory,
) -> Option<ConditionReading> {
    let mut spots = match told_by_text(page, thing, predicate) {
        Some(spot) => vec![spot],
        // An item can have a place in several lists.
        None if matches!(predicate, Predicate::Ranks(_))
            && thing.pick == Pick::The
            && matches!(thing.what, Description::Named(Named { quoted: true, .. })) =>
        {
            let mut all =
                page.find(&Thing { pick: Pick::Any, ..thing.clone() }, SearchPurpose::Container);
            let best = all.iter().map(|it| it.fit).max().unwrap_or(Fit::Full).min(Fit::Near);
            all.retain(|it| it.fit >= best);
            all
        }
        None => page.find(thing, purpose(thing, predicate)),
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
    let readings: Vec<ConditionReading> = spots
        .iter()
        .map(|spot| read_spot(page, thing, &name, spot, predicate))
        .collect::<Option<_>>()?;
    if readings.is_empty() {
        let has_gone_with_its_items =
            *predicate == Predicate::Empty && memory.seen && is_collection(thing);
        let is_message = matches!(
            thing.what,
            Description::Named(Named { kind: Some(Kind::Toast | Kind::Message), .. })
        );
        let is_awaited = thing.pick == Pick::Any
            && memory.is_awaited
            && matches!(predicate, Predicate::Text(..));
        return Some(
            if is_message
                && is_awaited
                && !page
                    .find_among(thing, &page.containers(thing), SearchPurpose::Presence)
                    .iter()
                    .any(|it| !it.sure)
            {
                ConditionReading::new(false, "missing_element", format!("{thing} was not visible"))
            } else if has_gone_with_its_items {
                ConditionReading::new(true, "wrong_count", format!("{name} was gone"))
            } else {
                unlabelled(page, thing, predicate)
                    .unwrap_or_else(|| page.absent(thing, purpose(thing, predicate)))
            },
        );
    }
    let with = |truth: Truth| readings.iter().position(|reading| reading.is(truth));
    // Garbage in any of the things that a name could mean is a fault, whichever was meant.
    let is_fault_anywhere = matches!(predicate, Predicate::Text(_, Pattern::Garbage(_)));
    let order = match (thing.pick, with(Truth::True), with(Truth::False)) {
        _ if is_fault_anywhere => [Truth::True, Truth::Unknown, Truth::False],
        (Pick::Every, ..) => [Truth::False, Truth::Unknown, Truth::True],
        (Pick::Any, ..)
            if !matches!(thing.what, Description::Text(_))
                || *predicate == Predicate::State(State::ShownInFull) =>
        {
            [Truth::True, Truth::Unknown, Truth::False]
        }
        (_, Some(_), Some(_)) => return Some(page.ambiguous(thing, &spots)),
        (_, None, Some(_)) => [Truth::Unknown, Truth::False, Truth::True],
        _ => [Truth::False, Truth::True, Truth::Unknown],
    };
    let at = order.into_iter().find_map(with).unwrap_or(0);
    readings.into_iter().nth(at).map(|reading| reading.at(page, &spots[at]))
}

/// "The status of X is Paid", where X labels no status: it shows that under no other label.
fn unlabelled(page: &Scope<'_>, thing: &Thing, predicate: &Predicate) -> Option<ConditionReading> {
    let (
        Description::Named(Named {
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
    let is_item =
        page.rank(item).is_some() || matches!(owner.what, Description::Text(_) | Description::It);
    is_item.then(|| in_field(page, &owner.to_string(), item, field, &pattern).at(page, item))
}

fn is_collection(thing: &Thing) -> bool {
    matches!(
        thing.what,
        Description::Named(Named { kind: None | Some(Kind::List | Kind::Table), saying: None, .. })
    )
}

/// `the total read "$5"`.
pub(super) fn reads(
    page: &Scope<'_>,
    name: &str,
    spot: &Spot,
    holds: impl Into<Truth>,
) -> ConditionReading {
    let value = excerpt(page.value(spot), QUOTED_LENGTH);
    let said = if value.is_empty() {
        format!("{name} was empty")
    } else {
        format!("{name} read \"{value}\"")
    };
    with_garbage_advice(
        ConditionReading::new(holds, "wrong_value", said).valued(value),
        page.value(spot),
    )
}

fn read_spot(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    predicate: &Predicate,
) -> Option<ConditionReading> {
    Some(match predicate {
        Predicate::Text(op, pattern) => saying::read(page, thing, name, spot, *op, pattern),
        Predicate::Field(field, pattern) => in_field(page, name, spot, field, pattern),
        Predicate::New => page.history.is_new(page, spot),
        Predicate::Compares(comparison, Operand::Measure(wanted, unit)) => {
            match measure::measure(page.value(spot), unit) {
                Some(seen) => reads(page, name, spot, comparison.holds(round(seen), *wanted)),
                None if !garbage::find(page.value(spot), None).is_empty() => {
                    reads(page, name, spot, false)
                }
                None if !page.value(spot).contains(char::is_numeric) => {
                    reads(page, name, spot, Truth::Absent)
                }
                None => ConditionReading::unknown(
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
                ConditionReading {
                    said: format!("{}, and {operand} was {}", reading.said, round(wanted.value)),
                    ..reading
                }
            }
            (Err(_), Operand::Value(other))
                if *comparison == Comparison::Equal
                    && !page.find(other, SearchPurpose::Text).is_empty() =>
            {
                let wanted = page.value(page.find(other, SearchPurpose::Text).first()?).to_owned();
                let holds = garbage::find(&wanted, None).is_empty()
                    && says(page, spot, TextOp::Is, &Pattern::Literal(wanted.clone()));
                let reading = reads(page, name, spot, holds);
                ConditionReading {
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
        Predicate::State(State::ShownInFull) => legibility::in_full(page, thing, name, spot),
        Predicate::State(State::WhollyInView) => legibility::cut_line(page, thing, name, spot)
            .unwrap_or_else(|| in_state(page, name, spot, State::WhollyInView)),
        Predicate::State(State::InView) => {
            let reading = in_state(page, name, spot, State::InView);
            legibility::unless_quote_is_cut(page, thing, name, spot, reading)
        }
        Predicate::State(state) => in_state(page, name, spot, *state),
        Predicate::Readable => {
            let reading = legibility::readable(page, name, spot);
            legibility::unless_quote_is_cut(page, thing, name, spot, reading)
        }
        Predicate::Coloured(colour) => looks::coloured(page, thing, spot, *colour),
        _ => return placement::read(page, thing, name, spot, predicate),
    })
}

fn empty(page: &Scope<'_>, name: &str, spot: &Spot) -> ConditionReading {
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
        return ConditionReading::new(value.trim().is_empty(), "wrong_value", said)
            .valued(excerpt(value, 120));
    }
    let is_zero = matches!(numbers(value, None)[..], [Quantity { value: 0.0, .. }]);
    let says_so = page.says_none(&spot.scope) || is_zero;
    if page.has_list(&spot.scope) || (items > 0 && !says_so) {
        let said = format!("{name} had {}", crate::text::counted(items as u64, "item"));
        return ConditionReading::new(items == 0, "wrong_count", said).valued(items.to_string());
    }
    reads(page, name, spot, says_so)
}

fn in_state(page: &Scope<'_>, name: &str, spot: &Spot, state: State) -> ConditionReading {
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
        State::ShownInFull => ("shown in full", "cut off"),
    };
    match page.is_in_state(spot, state) {
        Some(holds) => {
            let word = if holds { yes } else { no };
            ConditionReading::new(holds, "wrong_state", format!("{name} was {word}")).valued(word)
        }
        None if state == State::Broken => {
            ConditionReading::new(Truth::Absent, "", format!("{name} had not loaded"))
        }
        None => ConditionReading::unknown(
            format!("nothing in the markup of {name} says whether it is {yes}"),
            "Name the control itself, or write what changes on screen.",
        ),
    }
}
