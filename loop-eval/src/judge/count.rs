//! How many of a thing there are.

use super::amount::amount;
use super::presence::{Memory, NAME_IT, absent, is_recognisable};
use super::reading::{Reading, Truth, decisive};
use super::scope::Scope;
use super::value::numbers;
use crate::page::{Purpose, Spot};
use loop_formula::Kind;
use loop_formula::inflect::singular;
use loop_formula::{Comparison, Named, Operand, Pick, Thing, What};

/// How many of a thing there are, with the place that shows it.
pub(super) fn of(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
) -> Result<(f64, Option<Spot>), Box<Reading>> {
    // A counter has no parts to count, and a card tells how many bedrooms it stands for.
    let is_value = |place: &Thing, it: &Spot| {
        let is_its_label = |number: &Spot| {
            page.context(number).contains(':') && page.value(number).lines().count() == 1
        };
        page.value(it).lines().count() <= 2
            || page.find(place, Purpose::Number).first().is_some_and(is_its_label)
    };
    let is_item = |it: &Thing| {
        matches!(
            it.what,
            What::Named(Named { kind: Some(Kind::Card | Kind::Row | Kind::Item), .. })
        )
    };
    if let ([container], Some(place), None) =
        (containers, thing.within.as_deref(), &thing.such_that)
        && (is_value(place, container) || is_item(place) || place.pick == Pick::Any)
        && !page.has_list(&container.scope)
        && let Some(stated) = stated(page, thing, containers)
    {
        return Ok(stated);
    }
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
        if let Some(stated) =
            stated(page, thing, containers).filter(|_| !has_list && thing.such_that.is_none())
        {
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
fn stated(page: &Scope<'_>, thing: &Thing, containers: &[Spot]) -> Option<(f64, Option<Spot>)> {
    let What::Named(Named {
        name, kind: None | Some(Kind::Item), saying: None, tone: None, ..
    }) = &thing.what
    else {
        return None;
    };
    let noun =
        Named { name: Some(name.clone().unwrap_or_else(|| "item".to_owned())), ..Named::default() };
    let counter = Thing::new(Pick::The, What::Named(noun));
    let mut spots = page.find_among(&counter, containers, Purpose::Number);
    if spots.is_empty() {
        spots = page.find(thing.within.as_deref()?, Purpose::Number);
        // "4 applications" is no number of offers.
        let counts_others = |it: &Spot| {
            let last = page.value(it).rsplit(' ').next().unwrap_or_default();
            name.is_some()
                && page.value(it).starts_with(char::is_numeric)
                && singular(last).is_some_and(|it| it != "item")
        };
        spots.retain(|it| !counts_others(it));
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
    page: &Scope<'_>,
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
            let readings: Vec<Reading> = containers.chunks(1).map(read_in).collect();
            decisive(&readings, Truth::False).cloned().unwrap_or_default()
        }
        // "No venue holds more than 150 guests" is about each venue by itself.
        Some(
            container @ Thing {
                pick: Pick::Any,
                what:
                    What::Named(Named {
                        kind: None | Some(Kind::Item | Kind::Row | Kind::Card), ..
                    }),
                ..
            },
        ) if memory.is_unwanted => {
            let each = page.each(container).unwrap_or_default();
            let readings: Vec<Reading> = each.chunks(1).map(read_in).collect();
            decisive(&readings, Truth::True).cloned().unwrap_or_else(|| absent(container))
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
