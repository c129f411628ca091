//! Whether values are in order.

use loop_formula::{Description, Named, Order, Pattern, TextForm, Thing};

use super::amount::one_number;
use super::arrangement::out_of_order;
use super::presence::absent;
use super::reading::ConditionReading;
use super::scope::Scope;
use crate::page::Spot;
use crate::text::excerpt;
use crate::text::order::{Sorting, sorting};
use crate::text::pattern::Find;
use crate::text::word::{Word, content_words};

const NAME_THE_KEY: &str = "Name what is sorted, as in \"the table is sorted by price\", or list the items in their order.";

/// Whether the items of a collection are in order of one of their fields.
pub(super) fn sorted_by(
    page: &Scope<'_>,
    thing: &Thing,
    key: &str,
    order: Option<Order>,
) -> ConditionReading {
    let items = match page.collection(thing) {
        Ok(items) if items.is_empty() => return absent(thing),
        Ok(items) => items,
        Err(undecided) => return *undecided,
    };
    let mut keys = Vec::new();
    for item in &items {
        let Some(field) = page.field(item, key).or_else(|| page.evident_field(item, key)) else {
            let why = format!("\"{}\" shows no one {key}", excerpt(page.value(item), 60));
            return ConditionReading::unknown(
                why,
                "Name the field as its column or its label does.",
            );
        };
        keys.push(field);
    }
    let is_amount = keys
        .iter()
        .all(|it| page.with_value(it, |it| !Pattern::Form(TextForm::Price).find(it).is_empty()))
        && keys.iter().all(|it| one_number(page.value(it)).is_some_and(|it| it.unit.is_some()));
    sorted(page, thing, &keys, order, is_amount)
}

pub(super) fn sorted(
    page: &Scope<'_>,
    thing: &Thing,
    keys: &[Spot],
    order: Option<Order>,
    is_amount: bool,
) -> ConditionReading {
    let texts: Vec<&str> = keys.iter().map(|it| page.value(it)).collect();
    match sorting(&texts, order, is_amount) {
        Sorting::InOrder => ConditionReading::new(
            true,
            "wrong_order",
            format!("the {} of {thing} were in order", keys.len()),
        ),
        Sorting::Broken(earlier, later) => {
            out_of_order(page, thing, &excerpt(texts[earlier], 40), &keys[later])
        }
        Sorting::Unsure(why) => ConditionReading::unknown(
            format!("the order of {thing} cannot be told: {why}"),
            NAME_THE_KEY,
        ),
    }
}

pub(super) fn names_amount(thing: &Thing) -> bool {
    matches!(&thing.what, Description::Named(Named { name: Some(name), .. }) if content_words(name).contains(&Word::new("price")))
}
