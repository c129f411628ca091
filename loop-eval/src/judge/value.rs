//! The number that a thing shows, and whether it keeps a bound.

use loop_formula::number::{self, Quantity};

use super::presence::NAME_IT;
use super::property::reads;
use super::reading::{Reading, Truth};
use super::scope::Scope;
use crate::page::Spot;
use crate::text::{excerpt, garbage};

/// Whether a spot is one amount, so that "shows 2" is about that, and not about any number in it.
pub(super) fn is_amount_like(page: &Scope<'_>, spot: &Spot) -> bool {
    numbers(page.value(spot), None).len() <= 1
}

/// The numbers in a text that could be its value.
pub(super) fn numbers(text: &str, like: Option<&Quantity>) -> Vec<Quantity> {
    let found = number::find_all(text);
    let narrow = |keep: &dyn Fn(&number::Found) -> bool, from: Vec<number::Found>| {
        if from.iter().any(keep) { from.into_iter().filter(keep).collect() } else { from }
    };
    if let [first, second] = &found[..] {
        match text[first.span.end..second.span.start].trim() {
            "/" | "of" | "out of" => return vec![first.quantity.clone()],
            ":" if second.span.len() == 2 => {
                return vec![Quantity {
                    value: first.quantity.value * 60.0 + second.quantity.value,
                    unit: None,
                }];
            }
            _ => {}
        }
    }
    let is_in_brackets = |found: &number::Found| {
        text[..found.span.start].matches('(').count()
            > text[..found.span.start].matches(')').count()
    };
    let found = narrow(
        &|found| like.is_some_and(|like| like.unit.is_some() && like.unit == found.quantity.unit),
        found,
    );
    let found = narrow(&|found| !is_in_brackets(found), found);
    found.into_iter().map(|found| found.quantity).collect()
}

pub(super) fn compare(
    page: &Scope<'_>,
    name: &str,
    spot: &Spot,
    like: Option<&Quantity>,
    holds: impl Fn(f64) -> bool,
) -> Reading {
    let text = page.value(spot);
    let seen = numbers(text, like);
    let fits =
        |seen: &Quantity| like.is_none_or(|like| like.unit_agrees(seen)) && holds(seen.value);
    let truth = match () {
        () if !garbage::find(text, None).is_empty() => Truth::False,
        () if seen.is_empty() && (text.is_empty() || !garbage::placeholders(text).is_empty()) => {
            Truth::Absent
        }
        () if seen.iter().all(fits) && !seen.is_empty() => Truth::True,
        () if !seen.iter().any(fits) => Truth::False,
        () => {
            return Reading::unknown(
                format!("{name} has several numbers (\"{}\")", excerpt(text, 60)),
                NAME_IT,
            );
        }
    };
    reads(page, name, spot, truth)
}
