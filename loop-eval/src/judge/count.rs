//! How many of a thing there are.

use super::amount::amount;
use super::doubt::unseen;
use super::presence::{NAME_IT, PresenceMemory, absent, is_recognisable};
use super::reading::{ConditionReading, Truth, decisive};
use super::scope::{Scope, is_noun};
use super::value::numbers;
use crate::page::{Page, SearchPurpose, Spot};
use loop_formula::Kind;
use loop_formula::inflect::{plural, singular};
use loop_formula::{Comparison, Description, Named, Operand, Pick, Thing};

/// A number of things, with the place that shows it.
type ThingCount = (f64, Option<Spot>);

/// How many of a thing there are.
pub(super) fn of(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
) -> Result<ThingCount, Box<ConditionReading>> {
    if let Some(list) = unseen::list_of(page, thing) {
        return Err(Box::new(unseen::undrawn(page, list)));
    }
    let mut all = tallies(page, thing, containers)?;
    match all.iter().all(|it| it.0 == all[0].0) {
        true => Ok(all.swap_remove(0)),
        false => Err(Box::new(disagreeing(page, thing, &all))),
    }
}

fn disagreeing(page: &Scope<'_>, thing: &Thing, all: &[ThingCount]) -> ConditionReading {
    let places: Vec<Spot> = all.iter().filter_map(|it| it.1.clone()).collect();
    let counts: Vec<String> = all.iter().map(|it| it.0.to_string()).collect();
    let why = format!("the number of {} could be {}", noun(thing, 0.0), counts.join(" or "));
    ConditionReading::unknown(why, "Say where they are: \"in the … section\".").among(page, &places)
}

/// Each number that there may be of a thing, and at least one.
fn tallies(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
) -> Result<Vec<ThingCount>, Box<ConditionReading>> {
    let lists_them = |it: &&Spot| {
        let Description::Named(Named { name: Some(name), .. }) = &thing.what else { return false };
        let holds_one = |all: Vec<Spot>| all.iter().any(|one| it.scope.contains(&one.entry));
        page.lists_by_name(name, it)
            || page.lists_by_name(name, &page.whole())
                && page.members(thing, &page.whole()).is_some_and(holds_one)
    };
    let named: Vec<Spot> = containers
        .iter()
        .filter(|_| {
            containers.len() > 1 && thing.within.as_ref().is_some_and(|it| it.pick == Pick::The)
        })
        .filter(lists_them)
        .cloned()
        .collect();
    let containers = if named.is_empty() { containers } else { &named };
    let each: Vec<Vec<ThingCount>> =
        containers.iter().map(|it| tallies_in(page, thing, it)).collect();
    let is_one_place = thing.within.as_ref().is_none_or(|it| it.pick == Pick::The);
    let mut all: Vec<ThingCount> = match () {
        () if containers.is_empty() => vec![(0.0, None)],
        () if is_one_place => each.concat(),
        () if each.iter().any(|it| it.len() != 1) => Vec::new(),
        () => vec![(each.iter().map(|it| it[0].0).sum(), containers.first().cloned())],
    };
    // Of two things with one name, the one that holds items is meant.
    if containers.len() > 1 && all.iter().any(|it| it.0 > 0.0) {
        all.retain(|it| it.0 > 0.0);
    }
    let unknown = || {
        ConditionReading::unknown(
            format!("there is no telling which elements are {thing}"),
            NAME_IT,
        )
    };
    if all.is_empty() { Err(Box::new(unknown())) } else { Ok(all) }
}

/// What is drawn is counted. A number that the page states stands in only for what it does not list.
fn tallies_in(page: &Scope<'_>, thing: &Thing, container: &Spot) -> Vec<ThingCount> {
    let groups = match thing.such_that {
        Some(_) => {
            let all = Thing {
                pick: if is_noun(thing) { Pick::Every } else { thing.pick },
                ..thing.clone()
            };
            page.members(&all, container).into_iter().collect()
        }
        None => page.groups(thing, container),
    };
    let place = |it: &[Spot]| {
        it.first()
            .filter(|_| thing.within.is_none())
            .or(thing.within.as_ref().map(|_| container))
            .cloned()
    };
    let counted: Vec<ThingCount> = groups.iter().map(|it| (it.len() as f64, place(it))).collect();
    let Description::Named(Named {
        name,
        kind: None | Some(Kind::Item),
        saying: None,
        tone: None,
        ..
    }) = &thing.what
    else {
        return counted;
    };
    let name = name.as_deref().unwrap_or("item");
    let has_some = counted.iter().any(|it| it.0 > 0.0);
    let is_listed = page.lists_by_name(name, container)
        && (thing.within.is_none() || page.has_list(&container.scope));
    // "4 active" is the page's count of the active tasks, which nothing else tells from the others.
    let by_state = || {
        let (state, noun) = name.split_once(' ').filter(|_| counted.is_empty())?;
        stated(page, thing, state, container).filter(|_| !noun.contains(' '))
    };
    match stated(page, thing, name, container)
        .or_else(by_state)
        .filter(|_| thing.such_that.is_none())
    {
        _ if is_listed && (!counted.is_empty() || Page::is_any_item(name)) => counted,
        Some(stated)
            if has_some
                && thing.within.is_some()
                && page.has_list(&container.scope)
                && stated.0 > 0.0
                && page.rank(container).is_none() =>
        {
            [counted, vec![stated]].concat()
        }
        Some(stated) => vec![stated],
        None => counted,
    }
}

/// The number that the page itself gives: "(3 ratings)", or the 2 of a cart's badge.
fn stated(page: &Scope<'_>, thing: &Thing, name: &str, container: &Spot) -> Option<ThingCount> {
    let noun = Named { name: Some(name.to_owned()), ..Named::default() };
    let counter = Thing::new(Pick::The, Description::Named(noun));
    let places = page.owners(thing, std::slice::from_ref(container));
    let mut spots = page.find_among(&counter, &places, SearchPurpose::Number);
    // What each of several cards says of itself is no count of the whole.
    spots.retain(|it| {
        it.sure
            && (page.place_in_list(it).is_none()
                || thing.within.is_some()
                    && page.rank(it) == places.first().and_then(|it| page.rank(it)))
    });
    if spots.is_empty() && !page.has_list(&container.scope) {
        spots = page.find(thing.within.as_deref()?, SearchPurpose::Number);
        // "4 applications" is no number of offers.
        let counts_others = |it: &Spot| {
            let last = page.value(it).rsplit(' ').next().unwrap_or_default();
            name != "item"
                && page.value(it).starts_with(char::is_numeric)
                && singular(last).is_some_and(|it| it != "item")
        };
        spots.retain(|it| !counts_others(it));
    }
    let number = |spot: &Spot| match numbers(page.value(spot), None)[..] {
        [ref only] if only.unit.is_none() && !page.value(spot).contains('\n') => Some(only.value),
        _ => None,
    };
    let mut all = spots.iter().filter_map(|it| Some((number(it)?, Some(it.clone()))));
    let first = all.next()?;
    all.all(|it| it.0 == first.0).then_some(first)
}

pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    comparison: Comparison,
    operand: &Operand,
    memory: PresenceMemory,
) -> ConditionReading {
    let wanted = match amount(page, operand) {
        Ok(wanted) => wanted.value,
        Err(undecided) => return *undecided,
    };
    let holds = |it: &ThingCount| comparison.holds(it.0, wanted);
    // Rows that are not drawn can only add to a count.
    let is_open = |it: &ThingCount| {
        it.0 <= wanted && holds(it) != holds(&(wanted + 1.0, None)) || it.0 < wanted
    };
    let partial = unseen::list_of(page, thing).map(|list| unseen::undrawn(page, list));
    let read_in = |containers: &[Spot]| match tallies(page, thing, containers) {
        Ok(all) if partial.is_some() && all.iter().any(is_open) => {
            partial.clone().unwrap_or_default()
        }
        Ok(all) if all.iter().any(|it| holds(it) != holds(&all[0])) => {
            disagreeing(page, thing, &all)
        }
        Ok(all) if !holds(&all[0]) && is_guessed(page, thing, containers, &all[0], wanted) => {
            let why =
                format!("nothing says that the {} items here are {}", all[0].0, noun(thing, 0.0));
            ConditionReading::unknown(why, "Call them items, rows or cards, or as the page does.")
        }
        Ok(mut all) => {
            let (count, place) = all.swap_remove(0);
            let place_name =
                thing.within.as_ref().map_or("the page".to_owned(), ToString::to_string);
            let said = format!("{place_name} had {count} {}", noun(thing, count));
            let reading =
                ConditionReading::new(comparison.holds(count, wanted), "wrong_count", said)
                    .valued(count.to_string());
            place.map_or(reading.clone(), |place| reading.at(page, &place))
        }
        Err(_) if memory.seen && containers.iter().all(|it| page.items(&it.scope).is_empty()) => {
            let said = format!("there were no {}", noun(thing, 0.0));
            ConditionReading::new(comparison.holds(0.0, wanted), "wrong_count", said).valued("0")
        }
        Err(undecided) => ConditionReading { truth: Truth::Absent, ..*undecided },
    };
    match thing.within.as_deref() {
        Some(container) if containers.is_empty() && !memory.container_seen => {
            let missing = page.absent(container, SearchPurpose::Container);
            let is_too_few = is_recognisable(container) && !comparison.holds(0.0, wanted);
            if is_too_few && missing.candidates.is_empty() {
                ConditionReading::new(false, "wrong_count", format!("{container} was not there"))
                    .valued("0")
            } else {
                missing
            }
        }
        Some(container) if container.pick == Pick::Every && !containers.is_empty() => {
            let readings: Vec<ConditionReading> = containers.chunks(1).map(read_in).collect();
            decisive(&readings, Truth::False).cloned().unwrap_or_default()
        }
        // "No venue holds more than 150 guests" is about each venue by itself.
        Some(
            container @ Thing {
                pick: Pick::Any,
                what:
                    Description::Named(Named {
                        kind: None | Some(Kind::Item | Kind::Row | Kind::Card),
                        ..
                    }),
                ..
            },
        ) if memory.is_unwanted => {
            let each = page.each(container).unwrap_or_default();
            let readings: Vec<ConditionReading> = each.chunks(1).map(read_in).collect();
            decisive(&readings, Truth::True).cloned().unwrap_or_else(|| absent(container))
        }
        _ => read_in(containers),
    }
}

/// Whether a count is of items that only the writer calls so, and that may be something else.
fn is_guessed(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    tally: &ThingCount,
    wanted: f64,
) -> bool {
    let Description::Named(Named { name: Some(name), kind: None, quoted: false, .. }) = &thing.what
    else {
        return false;
    };
    // A figure elsewhere on a page may count something else than its list.
    let is_stated = |it: &Spot| {
        stated(page, thing, name, it).is_some_and(|it| it.0 == tally.0)
            && (thing.within.is_some()
                || !page.has_list(&it.scope)
                || page.members(thing, it).is_some())
    };
    let is_sure = |it: &Spot| {
        (page.is_sure_noun(name, it, wanted == 0.0) || is_stated(it))
            && (wanted == 0.0 || !page.has_rival(name, wanted as usize, it))
    };
    !containers.is_empty() && !containers.iter().any(is_sure)
}

fn noun(thing: &Thing, count: f64) -> String {
    match &thing.what {
        Description::Named(named) => {
            let kind = named.kind.map(|kind| kind.nouns()[0]);
            let noun = named.name.as_deref().into_iter().chain(kind).collect::<Vec<_>>().join(" ");
            if count == 1.0 || singular(&noun).is_some() { noun } else { plural(&noun) }
        }
        _ => format!("of {}", Thing { within: None, ..thing.clone() }),
    }
}
