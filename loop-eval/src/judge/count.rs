//! How many of a thing there are, and in what order.

use super::presence::{Memory, NAME_IT, absent, is_recognisable};
use super::property::{amount, numbers};
use super::reading::{Reading, Truth};
use crate::claim::{Comparison, Named, Operand, Order, Pick, Predicate, Thing, What};
use crate::kind::Kind;
use crate::page::{Page, Purpose, Spot};
use crate::text::excerpt;
use crate::text::word::{Word, content_words};

/// How many of a thing there are, with the place that shows it.
pub(super) fn of(
    page: &Page<'_>,
    thing: &Thing,
    containers: &[Spot],
) -> Result<(f64, Option<Spot>), Box<Reading>> {
    let each: Vec<Option<Vec<Spot>>> =
        containers.iter().map(|container| page.members(thing, container)).collect();
    let counts: Vec<usize> = each.iter().flatten().map(Vec::len).collect();
    let filled: Vec<usize> = (0..each.len())
        .filter(|at| each[*at].as_ref().is_some_and(|members| !members.is_empty()))
        .collect();
    if filled.is_empty() {
        let has_list = containers
            .iter()
            .any(|container| thing.within.is_some() && page.has_list(&container.scope));
        if let Some(stated) = stated(page, thing, containers).filter(|_| !has_list) {
            return Ok(stated);
        }
    }
    let is_ambiguous = thing.within.as_ref().is_some_and(|container| container.pick == Pick::The)
        && filled.len() > 1
        && counts.windows(2).any(|pair| pair[0] != pair[1]);
    match (&filled[..], &thing.within) {
        _ if counts.len() < each.len() => Err(Box::new(Reading::unknown(
            format!("there is no telling which elements are {thing}"),
            NAME_IT,
        ))),
        (_, Some(container)) if is_ambiguous => Err(Box::new(Reading::unknown(
            format!("{container} could be several things, which disagree"),
            NAME_IT,
        ))),
        ([first, ..], Some(container)) if container.pick == Pick::The => {
            Ok((counts[*first] as f64, Some(containers[*first].clone())))
        }
        (_, Some(_)) => Ok((counts.iter().sum::<usize>() as f64, containers.first().cloned())),
        (_, None) => {
            Ok((counts.iter().sum::<usize>() as f64, each.into_iter().flatten().flatten().next()))
        }
    }
}

/// The number that the page itself gives: "3 results", or the 2 of a cart's badge.
fn stated(page: &Page<'_>, thing: &Thing, containers: &[Spot]) -> Option<(f64, Option<Spot>)> {
    let What::Named(Named {
        name,
        kind: kind @ (None | Some(Kind::Item)),
        saying: None,
        tone: None,
        ..
    }) = &thing.what
    else {
        return None;
    };
    let noun =
        Named { name: Some(name.clone().unwrap_or_else(|| "item".to_owned())), ..Named::default() };
    let counter = Thing { pick: Pick::The, what: What::Named(noun), within: None };
    let mut spots = page.find_among(&counter, containers, Purpose::Number);
    if spots.is_empty() && *kind == Some(Kind::Item) {
        spots = page.find(thing.within.as_deref()?, Purpose::Number);
    }
    let spot = spots.into_iter().next()?;
    match numbers(page.value(&spot), None)[..] {
        [ref only] if only.unit.is_none() && page.value(&spot).lines().count() == 1 => {
            Some((only.value, Some(spot)))
        }
        _ => None,
    }
}

pub(super) fn read(
    page: &Page<'_>,
    thing: &Thing,
    containers: &[Spot],
    comparison: Comparison,
    operand: &Operand,
    memory: Memory,
) -> Reading {
    let wanted = match amount(page, operand) {
        Ok(wanted) => wanted.value,
        Err(undecided) => return *undecided,
    };
    let read_in = |containers: &[Spot]| match of(page, thing, containers) {
        Ok((count, place)) => {
            let place_name =
                thing.within.as_ref().map_or("the page".to_owned(), ToString::to_string);
            let said = format!("{place_name} had {count} {}", noun(thing, count));
            let reading = Reading::new(comparison.holds(count, wanted), "wrong_count", said)
                .valued(count.to_string());
            place.map_or(reading.clone(), |place| reading.at(page, &place))
        }
        Err(_) if memory.seen => Reading::new(
            comparison.holds(0.0, wanted),
            "wrong_count",
            format!("there were no {}", noun(thing, 0.0)),
        )
        .valued("0"),
        Err(undecided) => Reading { truth: Truth::Absent, ..*undecided },
    };
    match thing.within.as_deref() {
        Some(container) if containers.is_empty() && !memory.container_seen => {
            let is_too_few = is_recognisable(container) && !comparison.holds(0.0, wanted);
            if is_too_few {
                Reading::new(false, "wrong_count", format!("{container} was not there")).valued("0")
            } else {
                absent(container)
            }
        }
        Some(container) if container.pick == Pick::Every && !containers.is_empty() => {
            let mut readings: Vec<Reading> = containers.chunks(1).map(read_in).collect();
            readings.swap_remove(
                readings.iter().position(|reading| !reading.is(Truth::True)).unwrap_or(0),
            )
        }
        _ => match of(page, thing, containers) {
            Err(undecided) if containers.len() > 1 => *undecided,
            _ => read_in(containers),
        },
    }
}

fn noun(thing: &Thing, count: f64) -> String {
    let plural = if count == 1.0 { "" } else { "s" };
    match &thing.what {
        What::Named(named) => {
            let words: Vec<&str> = named
                .name
                .as_deref()
                .into_iter()
                .chain(named.kind.map(|kind| kind.nouns()[0]))
                .collect();
            format!("{}{plural}", words.join(" ").trim_end_matches('s'))
        }
        _ => format!("of {}", Thing { within: None, ..thing.clone() }),
    }
}

/// Whether a list's items, or the things that a plural names, are sorted, or all different.
pub(super) fn arrangement(page: &Page<'_>, thing: &Thing, predicate: &Predicate) -> Reading {
    let mut members = page.find(thing, Purpose::Text);
    if let [list] = &members[..] {
        members = page.items(&list.scope).into_iter().map(|item| page.element_spot(item)).collect();
    }
    if members.is_empty() {
        members = page
            .containers(thing)
            .iter()
            .filter_map(|container| page.members(thing, container))
            .flatten()
            .collect();
    }
    if members.is_empty() {
        return absent(thing);
    }
    let texts: Vec<String> =
        members.iter().map(|member| page.value(member).to_lowercase()).collect();
    let shown = |at: usize| excerpt(page.value(&members[at]), 40);
    let Predicate::Sorted(order) = predicate else {
        return match (1..texts.len()).find(|at| texts[..*at].contains(&texts[*at])) {
            Some(at) => {
                Reading::new(false, "duplicate", format!("\"{}\" was in {thing} twice", shown(at)))
                    .valued(shown(at))
                    .at(page, &members[at])
            }
            None => Reading::new(
                true,
                "duplicate",
                format!("the {} of {thing} were all different", texts.len()),
            ),
        };
    };
    // The first place where some keys are out of order.
    fn break_in<T: PartialOrd>(keys: &[T], order: Order) -> Option<usize> {
        (1..keys.len()).find(|at| {
            if order == Order::Ascending {
                keys[at - 1] > keys[*at]
            } else {
                keys[at - 1] < keys[*at]
            }
        })
    }
    let amounts: Option<Vec<f64>> = texts.iter().map(|text| sort_amount(text)).collect();
    let is_numeric = texts
        .iter()
        .all(|text| content_words(text).len() <= 1 || !text.starts_with(char::is_alphabetic))
        || names_amount(thing);
    let (by_text, by_amount) =
        (break_in(&texts, *order), amounts.map(|amounts| break_in(&amounts, *order)));
    let broken_at = match by_amount {
        Some(by_amount) if is_numeric => by_amount,
        Some(by_amount) if by_amount.is_some() != by_text.is_some() => {
            let by = if by_text.is_none() {
                "text, but not by number"
            } else {
                "number, but not by text"
            };
            return Reading::unknown(
                format!("{thing} was sorted by {by}"),
                "Name what is sorted: \"the prices are in ascending order\".",
            );
        }
        _ => by_text,
    };
    match broken_at {
        Some(at) => {
            let pair = format!("\"{}\" came before \"{}\"", shown(at - 1), shown(at));
            Reading::new(false, "wrong_order", format!("{thing} was out of order: {pair}"))
                .valued(pair)
                .at(page, &members[at])
        }
        None => Reading::new(
            true,
            "wrong_order",
            format!("the {} of {thing} were in order", texts.len()),
        ),
    }
}

fn names_amount(thing: &Thing) -> bool {
    matches!(&thing.what, What::Named(Named { name: Some(name), .. }) if content_words(name).contains(&Word::new("price")))
}

/// The number that a text would be sorted by: its only one, or its only price.
fn sort_amount(text: &str) -> Option<f64> {
    let all = numbers(text, None);
    let prices: Vec<_> = all.iter().filter(|number| number.unit.is_some()).collect();
    match (&all[..], &prices[..]) {
        ([only], _) | (_, &[only]) => Some(only.value),
        _ => None,
    }
}
