//! Whether values are in order.

use std::cmp::Ordering;

use loop_formula::{Form, Named, Order, Pattern, Thing, What};

use super::amount::one_number;
use super::arrangement::out_of_order;
use super::presence::absent;
use super::reading::Reading;
use super::scope::Scope;
use crate::page::Spot;
use crate::text::pattern::Find;
use crate::text::word::{Word, content_words};
use crate::text::{excerpt, measure};

const NAME_THE_KEY: &str = "Name what is sorted: \"the table is sorted by price\".";

/// Whether the items of a collection are in order of one of their fields.
pub(super) fn sorted_by(
    page: &Scope<'_>,
    thing: &Thing,
    key: &str,
    order: Option<Order>,
) -> Reading {
    let items = match page.collection(thing) {
        Ok(items) if items.is_empty() => return absent(thing),
        Ok(items) => items,
        Err(undecided) => return *undecided,
    };
    let mut keys = Vec::new();
    for item in &items {
        let Some(field) = page.field(item, key).or_else(|| page.evident_field(item, key)) else {
            let why = format!("\"{}\" shows no one {key}", excerpt(page.value(item), 60));
            return Reading::unknown(why, "Name the field as its column or its label does.");
        };
        keys.push(field);
    }
    let is_amount = keys
        .iter()
        .all(|it| page.with_value(it, |it| !Pattern::Form(Form::Price).find(it).is_empty()));
    sorted(page, thing, &keys, order, is_amount)
}

pub(super) fn sorted(
    page: &Scope<'_>,
    thing: &Thing,
    keys: &[Spot],
    order: Option<Order>,
    is_amount: bool,
) -> Reading {
    // The first place where some keys are out of order; for either order, the later of the two.
    fn break_in<T: PartialOrd>(keys: &[T], order: Option<Order>) -> Option<usize> {
        let first =
            |wrong| (1..keys.len()).find(|at| keys[at - 1].partial_cmp(&keys[*at]) == Some(wrong));
        match order {
            Some(Order::Ascending) => first(Ordering::Greater),
            Some(Order::Descending) => first(Ordering::Less),
            None => Some(first(Ordering::Greater)?.max(first(Ordering::Less)?)),
        }
    }
    let texts: Vec<String> = keys.iter().map(|it| page.value(it).to_lowercase()).collect();
    let is_short = |text: &String| text.lines().count() <= 2;
    let dates = texts.iter().map(|text| measure::date(text).filter(|_| is_short(text)));
    let dates: Option<Vec<_>> = dates.collect();
    let amounts: Option<Vec<f64>> = texts.iter().map(|it| Some(one_number(it)?.value)).collect();
    let is_numeric = is_amount
        || texts
            .iter()
            .all(|it| content_words(it).len() <= 1 || !it.starts_with(char::is_alphabetic));
    let by_text = break_in(&texts, order);
    let broken_at = match (dates, amounts.map(|amounts| break_in(&amounts, order))) {
        (Some(dates), _) => break_in(&dates, order),
        (_, Some(by_amount)) if is_numeric => by_amount,
        (_, Some(by_amount)) if by_amount.is_some() != by_text.is_some() => {
            let by = if by_text.is_none() {
                "text, but not by number"
            } else {
                "number, but not by text"
            };
            return Reading::unknown(format!("{thing} was sorted by {by}"), NAME_THE_KEY);
        }
        (_, None)
            if keys.iter().all(|it| {
                page.with_value(it, |it| {
                    it.tokens.len() <= 6 && !Pattern::Form(Form::Date).find(it).is_empty()
                })
            }) =>
        {
            let why = format!("the date \"{}\" could not be read for sure", excerpt(&texts[0], 40));
            return Reading::unknown(why, "List the items in their order instead.");
        }
        _ => by_text,
    };
    let shown = |at: usize| excerpt(page.value(&keys[at]), 40);
    match broken_at {
        Some(at) => out_of_order(page, thing, &shown(at - 1), &keys[at]),
        None => Reading::new(
            true,
            "wrong_order",
            format!("the {} of {thing} were in order", keys.len()),
        ),
    }
}

pub(super) fn names_amount(thing: &Thing) -> bool {
    matches!(&thing.what, What::Named(Named { name: Some(name), .. }) if content_words(name).contains(&Word::new("price")))
}
