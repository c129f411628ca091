//! What cannot be decided because a line of a picture could not be read for sure.

pub(super) mod unseen;

use super::reading::ConditionReading;
use super::scope::Scope;
use crate::page::{Page, SearchPurpose, Spot};
use crate::scene::{Rect, TextSource};
use crate::text::{excerpt, ocr};
use loop_formula::{Description, Garbage, Named, Pattern, Thing};

const ADVICE: &str = "Make the text larger or sharper, or render at a higher resolution.";

/// Why a thing that was not found may be there all the same, if it may.
pub(super) fn of_absence(page: &Scope<'_>, thing: &Thing) -> Option<ConditionReading> {
    if !page.has_read_text() {
        return None;
    }
    // A misspelling that was read for sure is what stands in its place, whatever else is unread.
    let is_misspelt = matches!(thing.what, Description::Text(Pattern::Literal(_)))
        && page
            .lines()
            .any(|line| is_sure(page, &line) && resembles(page.value(&line), &thing.what));
    let could_be_it = |line: &Spot| {
        confidence(page, line) < TextSource::LEGIBLE
            && !is_misspelt
            && has_room(page.rect(line), &thing.what)
            || resembles(page.value(line), &thing.what)
    };
    let mut unsure = page.lines().filter(|line| confidence(page, line) < TextSource::SURE);
    unsure.find(could_be_it).map(|line| unknown(page, &line))
}

/// Why the value of a thing cannot be trusted, if it cannot.
pub(super) fn of_value(page: &Scope<'_>, thing: &Thing) -> Option<ConditionReading> {
    if !page.has_read_text() || matches!(thing.what, Description::Text(Pattern::Literal(_))) {
        return None;
    }
    let spots = page.find(thing, SearchPurpose::Text);
    match spots.iter().find(|spot| confidence(page, spot) < TextSource::SURE) {
        None if spots.is_empty() => of_absence(page, thing),
        unsure => unsure.map(|spot| unknown(page, spot)),
    }
}

pub(super) fn has_illegible(page: &Page<'_>) -> bool {
    let is_illegible =
        |line| drawn_confidence(page, &line).is_some_and(|it| it < TextSource::LEGIBLE);
    page.has_read_text() && page.lines().any(is_illegible)
}

fn is_sure(page: &Scope<'_>, line: &Spot) -> bool {
    confidence(page, line) >= TextSource::SURE
}

fn confidence(page: &Scope<'_>, spot: &Spot) -> f32 {
    drawn_confidence(page, spot).unwrap_or(1.0)
}

/// How surely a text is known, if it is on a canvas or in a picture.
pub(super) fn drawn_confidence(page: &Page<'_>, spot: &Spot) -> Option<f32> {
    match page.node(spot.entry).text()?.source {
        TextSource::Ocr { confidence } => Some(confidence),
        TextSource::Canvas => Some(1.0),
        TextSource::Dom => None,
    }
}

/// Whether a mark is long enough to be a text. A sprite that looks like a letter is not.
fn has_room(mark: Rect, what: &Description) -> bool {
    let least = match what {
        Description::Text(Pattern::Garbage(Some(Garbage::Undefined))) => 3.0,
        Description::Text(Pattern::Garbage(_)) => 1.5,
        _ => 0.0,
    };
    mark.width.max(mark.height) >= least * mark.width.min(mark.height)
}

fn resembles(line: &str, what: &Description) -> bool {
    match what {
        Description::Text(pattern) | Description::Named(Named { saying: Some(pattern), .. }) => {
            match pattern {
                Pattern::Literal(text) | Pattern::Verbatim(text) => ocr::resembles(line, text),
                Pattern::Gist(_) => true,
                Pattern::Garbage(Some(Garbage::Undefined)) => ocr::resembles(line, "undefined"),
                Pattern::Garbage(_) => ocr::resembles_garbage(line),
                Pattern::Placeholder => ocr::resembles(line, "TBD") || ocr::resembles(line, "TODO"),
                Pattern::Number(_) | Pattern::Like(_) | Pattern::Form(_) => {
                    line.contains(char::is_numeric)
                }
            }
        }
        Description::Named(Named { name: Some(name), .. }) => ocr::resembles(line, name),
        Description::Named(_)
        | Description::Selector(_)
        | Description::Page(_)
        | Description::It => false,
    }
}

fn unknown(page: &Scope<'_>, line: &Spot) -> ConditionReading {
    let why = if confidence(page, line) < TextSource::LEGIBLE {
        let place = page.rect(line);
        format!("the writing at {:.0},{:.0} could not be read", place.x, place.y)
    } else {
        format!("a line could not be read for sure (\"{}\")", excerpt(page.context(line), 60))
    };
    ConditionReading::unknown(why, ADVICE).at(page, line)
}
