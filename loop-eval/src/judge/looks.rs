//! What colour a thing is, and whether a pointer can reach it.

use loop_formula::{Colour, Description, Thing};

use super::reading::ConditionReading;
use super::scope::Scope;
use crate::colour::describe;
use crate::page::Spot;
use crate::text::word::{WordSet, words};

static LETTERING: WordSet = WordSet::new("text label font caption word letter title heading");

pub(super) fn coloured(
    page: &Scope<'_>,
    thing: &Thing,
    spot: &Spot,
    colour: Colour,
) -> ConditionReading {
    let Some(holds) = page.has_colour(spot, colour) else {
        let why = format!("{thing} is an image or a gradient");
        return ConditionReading::unknown(why, "Name an element of one colour.");
    };
    let mut seen = page.colours(spot);
    let by_ink = page.inks(spot).into_iter().find(|rgb| !holds && colour.fits(*rgb));
    let name = Thing { within: None, ..thing.clone() }.to_string();
    let unquoted: String = name.split('"').step_by(2).collect();
    let holds = match (by_ink, &thing.what) {
        (Some(ink), _) if LETTERING.any(&words(&unquoted)) => {
            seen = vec![ink];
            true
        }
        (Some(_), Description::Text(_)) => {
            let why = format!("the letters of {thing} are {colour}, but what they are on is not");
            return ConditionReading::unknown(why, "Name the element, as in \"the Pay button\".");
        }
        _ => holds,
    };
    let seen = seen.into_iter().map(describe).collect::<Vec<_>>().join(" and ");
    ConditionReading::new(holds, "wrong_colour", format!("{thing} was {seen}")).valued(seen)
}

/// The doubt about a button that is not disabled, and yet cannot be clicked.
pub(super) fn out_of_reach(page: &Scope<'_>, name: &str, spot: &Spot) -> Option<ConditionReading> {
    let why = format!("{name} was not disabled, but {}", page.obstruction(spot)?);
    Some(ConditionReading::unknown(why, "Click it in a step, and say what follows."))
}
