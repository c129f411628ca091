//! The number that a thing shows, and whether it keeps a bound.

use loop_formula::number::{self, Quantity};

use super::presence::NAME_IT;
use super::property::reads;
use super::reading::{ConditionReading, Truth};
use super::scope::Scope;
use crate::page::Spot;
use crate::text::figure::{WrittenNumber, figures};
use crate::text::word::{WordSet, words};
use crate::text::{excerpt, garbage, moment};

/// Words that put a value in the past.
static FORMER: WordSet =
    WordSet::new("was old previous previously original originally former rrp msrp");

/// Whether a spot is one amount, so that "shows 2" is about that, and not about any number in it.
pub(super) fn is_amount_like(page: &Scope<'_>, spot: &Spot) -> bool {
    let text = page.value(spot);
    let all = figures(text);
    let has_former = (0..all.len()).any(|at| is_former(text, &all, at));
    has_former || values(text, all, None).len() <= 1
}

/// The numbers in a text that could be its value.
pub(super) fn numbers(text: &str, like: Option<&Quantity>) -> Vec<Quantity> {
    values(text, figures(text), like).concat()
}

/// The numbers that could be a spot's value. Its line tells a sign from a dash, and `($20)` after
/// "Balance:" from the same after "Plan".
pub(super) fn numbers_at(page: &Scope<'_>, spot: &Spot) -> Vec<Quantity> {
    let (line, all, own) = on_line(page, spot);
    values(line, all[own].to_vec(), None).concat()
}

/// A spot's line, the figures on it, and which of them are the spot's.
fn on_line<'a>(
    page: &'a Scope<'_>,
    spot: &Spot,
) -> (&'a str, Vec<WrittenNumber>, std::ops::Range<usize>) {
    let (text, line) = (page.value(spot), page.context(spot));
    // A field's value is no part of the page's text.
    let start = text.as_ptr().addr().checked_sub(line.as_ptr().addr());
    let start = start.filter(|start| start + text.len() <= line.len());
    let (line, start) = start.map_or((text, 0), |start| (line, start));
    let all = figures(line);
    let first = all.partition_point(|it| it.span.end <= start);
    let end = all.partition_point(|it| it.span.start < start + text.len());
    (line, all, first..end.max(first))
}

/// Whether a price is labelled as one that no longer holds.
fn is_former(text: &str, all: &[WrittenNumber], at: usize) -> bool {
    let from = at.checked_sub(1).map_or(0, |before| all[before].span.end);
    let label = text.get(from..all[at].span.start).and_then(|it| it.rsplit('\n').next());
    let label = words(label.unwrap_or(""));
    // "Was $10" and "Old price: $10" label a price, and "Your total was $10" does not.
    all[at].readings[0].unit.is_some_and(number::is_currency)
        && label.first().is_some_and(|word| FORMER.has(word))
}

/// The readings of each figure that could be the value.
fn values(
    text: &str,
    mut found: Vec<WrittenNumber>,
    like: Option<&Quantity>,
) -> Vec<Vec<Quantity>> {
    let joint =
        |pair: &[WrittenNumber]| text.get(pair[0].span.end..pair[1].span.start).map(str::trim);
    if found.len() == 2 && matches!(joint(&found), Some("/" | "of" | "out of")) {
        found.truncate(1);
    }
    if let [first, .., last] = &found[..]
        && found.windows(2).all(|pair| joint(pair) == Some(":"))
        && let (Some(clock), _) = moment::clock(&text[first.span.start..last.span.end])
    {
        let value = clock.seconds / if clock.is_short { 60.0 } else { 1.0 };
        return vec![vec![Quantity { value: value.copysign(first.readings[0].value), unit: None }]];
    }
    let mut narrow = |keep: &dyn Fn(&WrittenNumber) -> bool| {
        if found.iter().any(keep) {
            found.retain(keep);
        }
    };
    narrow(&|it| like.is_some_and(|like| like.unit.is_some() && like.unit == it.readings[0].unit));
    narrow(&|it| !it.is_aside);
    found.into_iter().map(|it| it.readings).collect()
}

/// Whether the number in a spot is as `holds` asks. `like` is what it is compared with.
pub(super) fn compare(
    page: &Scope<'_>,
    name: &str,
    spot: &Spot,
    like: Option<&Quantity>,
    holds: impl Fn(f64) -> bool,
) -> ConditionReading {
    let text = page.value(spot);
    let unsure = |what: &str, advice: &str| {
        ConditionReading::unknown(
            format!("{name} {what} (\"{}\")", excerpt(page.context(spot), 60)),
            advice,
        )
    };
    if !garbage::find(text, None).is_empty() {
        return reads(page, name, spot, false);
    }
    if page.has_cut_digits(&spot.value) {
        return super::doubt::unseen::cut_short(page, spot);
    }
    let (line, all, own) = on_line(page, spot);
    let wants_former = FORMER.any(&words(name));
    let is_meant = |at: &usize| is_former(line, &all, *at) == wants_former;
    let mut meant: Vec<WrittenNumber> =
        own.clone().filter(is_meant).map(|at| all[at].clone()).collect();
    let mut shown = None;
    if meant.is_empty() && !own.is_empty() && !wants_former {
        let is_price = |at: &usize| all[*at].readings[0].unit == all[own.start].readings[0].unit;
        let [current] = (0..all.len()).filter(is_meant).filter(is_price).collect::<Vec<_>>()[..]
        else {
            return unsure("is labelled as a former price", NAME_IT);
        };
        meant.push(all[current].clone());
        shown = Some(&line[all[current].span.clone()]);
    } else if meant.is_empty() {
        meant = all[own].to_vec();
    }
    let seen = values(line, meant, like).concat();
    let agrees = |seen: &Quantity| like.is_none_or(|like| like.unit_agrees(seen));
    let fits = |seen: &Quantity| agrees(seen) && holds(seen.value);
    // What is in another unit is not equal, but may be on either side of a bound.
    let is_bound = like.is_some_and(|it| holds(it.value + 1e-3) || holds(it.value - 1e-3));
    let truth = match () {
        () if text.is_empty() && like.is_some() && !is_bound && page.is_field(spot.entry) => {
            Truth::False
        }
        () if seen.is_empty() && (text.is_empty() || !garbage::placeholders(text).is_empty()) => {
            Truth::Absent
        }
        () if seen.is_empty() && is_bound && text.contains(char::is_numeric) => {
            return unsure("could not be read as a number", "Quote the text that it should show.");
        }
        () if seen.is_empty() => Truth::False,
        () if is_bound && !seen.iter().any(agrees) => {
            return unsure("is in another unit", "Use the unit that the page uses.");
        }
        () if seen.iter().all(fits) => Truth::True,
        () if !seen.iter().any(fits) => Truth::False,
        () => return unsure("has several numbers, or can be read in several ways", NAME_IT),
    };
    match shown.map(|it| excerpt(it, 60)) {
        Some(now) => ConditionReading::new(truth, "wrong_value", format!("{name} read \"{now}\""))
            .valued(now),
        None => reads(page, name, spot, truth),
    }
}
