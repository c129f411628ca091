//! What cannot be decided because a part of the page is not drawn: text that is cut off or
//! covered, and the rows that a virtual list leaves out.

use loop_formula::{Description, Kind, ListMatch, Named, Ordinal, Pattern, Pick, Predicate, Thing};

use crate::judge::reading::{ConditionReading, Rows, Truth};
use crate::judge::scope::Scope;
use crate::page::{SearchPurpose, Spot, Truncation};
use crate::text::excerpt;

/// The reading of a text that is there, and cannot be read to its end.
pub(in crate::judge) fn cut_short(page: &Scope<'_>, spot: &Spot) -> ConditionReading {
    let text = excerpt(page.context(spot), 80);
    let reading = if page.is_in_stray_rows(spot) {
        ConditionReading::unknown(
            format!("\"{text}\" was drawn outside the part of its list that was in view"),
            "Look at the screenshot: the list's pane showed no rows.",
        )
    } else if page.is_doubted(&spot.value) || page.may_be_hidden(spot.entry) {
        ConditionReading::unknown(
            format!("\"{text}\" was under a cover or a mask that could not be read"),
            "Look at the screenshot. An image can be read if it comes from the page's own origin.",
        )
    } else {
        ConditionReading::unknown(
            format!("a part of \"{text}\" was cut off or covered"),
            "Quote only the part that shows, or use a wider viewport.",
        )
    };
    reading.at(page, spot)
}

/// A reading that a spot shows a pattern, unless that is cut off.
pub(in crate::judge) fn unless_cut(
    page: &Scope<'_>,
    name: &str,
    spot: &Spot,
    pattern: &Pattern,
    reading: ConditionReading,
) -> ConditionReading {
    match page.cut_in(pattern, spot) {
        _ if !reading.is(Truth::True) => reading,
        Truncation::None => reading,
        // An item of a filtered list may well fit by what it does not show.
        Truncation::All if !page.is_bound() => {
            let said = format!("{name} had {pattern} only in the part that was cut off");
            ConditionReading { truth: Truth::False, said, ..reading }
        }
        Truncation::Part | Truncation::All => cut_short(page, spot),
    }
}

/// The reading of what depends on rows that a list has not drawn.
pub(in crate::judge) fn undrawn(page: &Scope<'_>, list: usize) -> ConditionReading {
    ConditionReading::unknown(
        "the list draws only the rows that are in view, so the others were not seen",
        "Check a count that the page states, or filter the list until all of it is drawn.",
    )
    .at(page, &page.element_spot(list))
}

/// The list that a spot is a row of, or a part of a row of, if it has rows that are not drawn.
/// Nothing where the search was inside one row.
pub(in crate::judge) fn list_around(
    page: &Scope<'_>,
    spot: &Spot,
    containers: &[Spot],
) -> Option<usize> {
    let mut lists = containers.iter().flat_map(|it| page.partial_lists(&it.scope));
    lists.find(|list| *list != spot.entry && page.subtree(*list).contains(&spot.entry))
}

/// The list with rows that are not drawn among which there may be more of a thing.
pub(in crate::judge) fn list_of(page: &Scope<'_>, thing: &Thing) -> Option<usize> {
    page.partial_lists(&page.all()).next()?;
    let containers = page.containers(thing);
    let first = containers.iter().find_map(|it| page.partial_lists(&it.scope).next())?;
    let what = match &thing.what {
        Description::Text(_) => return thing.within.as_ref().map(|_| first),
        Description::Named(Named {
            kind: kind @ Some(Kind::Row | Kind::Item | Kind::Card),
            ..
        }) => Description::Named(Named { kind: *kind, ..Named::default() }),
        Description::Named(named) => Description::Named(Named { saying: None, ..named.clone() }),
        other => other.clone(),
    };
    let alike = Thing { what, pick: Pick::Every, such_that: None, ..thing.clone() };
    let members = containers.iter().flat_map(|it| page.groups(&alike, it)).flatten();
    let mut all = members.chain(page.find_among(&alike, &containers, SearchPurpose::Text));
    all.find_map(|spot| list_around(page, &spot, &containers))
}

/// The list with rows that are not drawn which a thing is, or holds.
pub(in crate::judge) fn list_in(page: &Scope<'_>, thing: &Thing) -> Option<usize> {
    page.partial_lists(&page.all()).next()?;
    let places = page.find(thing, SearchPurpose::Container);
    places.iter().find_map(|it| page.partial_lists(&it.scope).next())
}

/// A reading, unless rows that are not drawn could overturn it.
pub(in crate::judge) fn unless_undrawn(
    page: &Scope<'_>,
    thing: &Thing,
    predicate: &Predicate,
    reading: ConditionReading,
) -> ConditionReading {
    if page.partial_lists(&page.all()).next().is_none()
        || !matches!(reading.truth, Truth::True | Truth::False)
    {
        return reading;
    }
    let holds = reading.is(Truth::True);
    let own = || list_of(page, thing).or_else(|| list_in(page, thing));
    let by_predicate = match predicate {
        Predicate::Sorted(_) | Predicate::SortedBy(..) | Predicate::Unique if holds => own(),
        Predicate::Lists(ListMatch::InOrder, _) if holds => None,
        Predicate::Lists(..) if holds || reading.kind == "missing_text" => own(),
        Predicate::Ranks(Ordinal::Last) if holds => list_of(page, thing),
        Predicate::Visible if !holds => list_of(page, thing),
        Predicate::Gone if holds => list_of(page, thing),
        Predicate::Text(_, Pattern::Literal(_) | Pattern::Verbatim(_)) if !holds => {
            list_in(page, thing)
        }
        _ => None,
    };
    let is_count = matches!(predicate, Predicate::Count(..));
    let by_pick = |it: &Thing| match it.pick {
        Pick::Every if holds => list_of(page, it),
        Pick::Any if !holds && *predicate != Predicate::Gone => list_of(page, it),
        Pick::At(Ordinal::Last) => list_of(page, it).filter(|it| page.lacks_rows(*it, "after")),
        Pick::At(Ordinal::Nth(_)) => list_of(page, it).filter(|it| page.lacks_rows(*it, "before")),
        Pick::The | Pick::Any | Pick::Every => None,
    };
    let mut things = std::iter::successors(Some(thing), |it| it.within.as_deref());
    let list = by_predicate.or_else(|| things.by_ref().skip(is_count.into()).find_map(by_pick));
    let Some(list) = list else { return reading };
    let is_by_row = matches!(
        predicate,
        Predicate::Visible | Predicate::Text(..) | Predicate::Field(..) | Predicate::Compares(..)
    ) && thing.things().iter().all(|it| !matches!(it.pick, Pick::At(_)));
    let rows = is_by_row.then(|| Rows { holds, are_all_seen: page.has_drawn_all_rows() });
    ConditionReading { rows, ..undrawn(page, list) }
}
