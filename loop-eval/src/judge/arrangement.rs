//! Which items a collection has, and in what order.

use loop_formula::{ListMatch, Pattern, Pick, Predicate, Thing};

use super::presence::{NAME_IT, absent};
use super::reading::ConditionReading;
use super::scope::Scope;
use super::sorting::{names_amount, sorted};
use crate::page::{SearchPurpose, Spot};
use crate::text::excerpt;
use crate::text::pattern::Find;

/// Whether a list's items, or the things that a plural names, are sorted, or all different.
pub(super) fn read(page: &Scope<'_>, thing: &Thing, predicate: &Predicate) -> ConditionReading {
    let mut members = page.find(thing, SearchPurpose::Text);
    if let [list] = &members[..] {
        members = page.item_spots(list);
    }
    if members.is_empty() {
        members = page.each(thing).unwrap_or_default();
    }
    match predicate {
        _ if members.is_empty() => absent(thing),
        Predicate::Sorted(order) => {
            sorted(page, thing, &members, Some(*order), names_amount(thing))
        }
        _ => unique(page, thing, &members),
    }
}

fn unique(page: &Scope<'_>, thing: &Thing, members: &[Spot]) -> ConditionReading {
    let texts: Vec<String> = members.iter().map(|it| page.value(it).to_lowercase()).collect();
    let Some(at) = (1..texts.len()).find(|at| texts[..*at].contains(&texts[*at])) else {
        let said = format!("the {} of {thing} were all different", texts.len());
        return ConditionReading::new(true, "duplicate", said);
    };
    let shown = excerpt(page.value(&members[at]), 40);
    ConditionReading::new(false, "duplicate", format!("\"{shown}\" was in {thing} twice"))
        .valued(shown)
        .at(page, &members[at])
}

pub(super) fn out_of_order(
    page: &Scope<'_>,
    thing: &Thing,
    earlier: &str,
    later: &Spot,
) -> ConditionReading {
    let pair = format!("\"{earlier}\" came before \"{}\"", excerpt(page.value(later), 40));
    ConditionReading::new(false, "wrong_order", format!("{thing} was out of order: {pair}"))
        .valued(pair)
        .at(page, later)
}

/// Whether a collection shows some texts in order, or has just the items that show them.
pub(super) fn lists(
    page: &Scope<'_>,
    thing: &Thing,
    listing: ListMatch,
    texts: &[Pattern],
) -> ConditionReading {
    let items = match (listing, thing.pick) {
        (ListMatch::InOrder, Pick::The | Pick::At(_)) => return in_order(page, thing, texts),
        _ => match page.collection(thing) {
            Ok(items) => items,
            Err(undecided) => return *undecided,
        },
    };
    let shows = |item: &Spot, text: &Pattern| {
        !page.find_text(text, &item.scope).is_empty()
            || page.with_value(item, |it| !text.find(it).is_empty())
    };
    let mut taken: Vec<usize> = Vec::new();
    for text in texts {
        let free = (0..items.len()).filter(|at| !taken.contains(at) && shows(&items[*at], text));
        // "Oat milk" shows "Milk" too, and is left for a text that needs it.
        let rivals = |at: &usize| texts.iter().filter(|text| shows(&items[*at], text)).count();
        let Some(at) = free.min_by_key(rivals) else {
            let said = format!("no item of {thing} showed {text}");
            return items
                .first()
                .into_iter()
                .fold(ConditionReading::new(false, "missing_text", said), |it, at| {
                    it.at(page, at)
                });
        };
        taken.push(at);
    }
    let stranger = (0..items.len()).find(|at| !taken.contains(at));
    if let Some(at) = stranger.filter(|_| listing != ListMatch::InOrder) {
        let text = excerpt(page.value(&items[at]), 60);
        return ConditionReading::new(
            false,
            "unexpected_text",
            format!("{thing} also had \"{text}\""),
        )
        .valued(text)
        .at(page, &items[at]);
    }
    match taken.windows(2).find(|pair| pair[0] > pair[1] && listing != ListMatch::Only) {
        Some(pair) => {
            out_of_order(page, thing, &excerpt(page.value(&items[pair[1]]), 40), &items[pair[0]])
        }
        None => ConditionReading::new(
            true,
            "wrong_order",
            format!("{thing} had these {} items", texts.len()),
        ),
    }
}

/// Whether texts stand in this order in a place.
fn in_order(page: &Scope<'_>, thing: &Thing, texts: &[Pattern]) -> ConditionReading {
    let places = page.find(thing, SearchPurpose::Container);
    let readings: Vec<ConditionReading> =
        places.iter().map(|it| in_order_at(page, thing, it, texts)).collect();
    match readings.first() {
        None => absent(thing),
        Some(first) if readings.iter().all(|it| it.truth == first.truth) => first.clone(),
        Some(_) => ConditionReading::unknown(
            format!("{thing} could be several things, which disagree"),
            NAME_IT,
        ),
    }
}

pub(super) fn in_order_at(
    page: &Scope<'_>,
    name: &impl std::fmt::Display,
    place: &Spot,
    texts: &[Pattern],
) -> ConditionReading {
    let found: Vec<Vec<Spot>> =
        texts.iter().map(|text| page.mentions(text, &place.scope)).collect();
    if let Some(at) = found.iter().position(Vec::is_empty) {
        return ConditionReading::new(
            false,
            "missing_text",
            format!("{name} did not show {}", texts[at]),
        )
        .at(page, place);
    }
    let starts = |spots: &[Spot]| spots.iter().map(|it| it.value.start).collect::<Vec<_>>();
    let mut reached = None;
    for (at, spots) in found.iter().enumerate() {
        let Some(next) = starts(spots).into_iter().find(|start| Some(*start) > reached) else {
            let pair = format!("{} came before {}", texts[at], texts[at - 1]);
            return ConditionReading::new(
                false,
                "wrong_order",
                format!("{name} was out of order: {pair}"),
            )
            .valued(pair)
            .at(page, &spots[0]);
        };
        reached = Some(next);
    }
    let is_plain = |at: usize| {
        texts[..at].contains(&texts[at]) || found[at - 1][0].value.start < found[at][0].value.start
    };
    match (1..found.len()).find(|at| !is_plain(*at)) {
        Some(at) => ConditionReading::unknown(
            format!("{name} showed {} both before and after {}", texts[at], texts[at - 1]),
            "Name the list that they are in.",
        ),
        None => {
            ConditionReading::new(true, "wrong_order", format!("{name} showed them in this order"))
                .at(page, place)
        }
    }
}
