//! Whether a text tells of an error or of success, by its markup, its colour and its wording.

use loop_formula::{Colour, Tone};

use super::phrasing::{self, COMPLAINTS, FAULTS, says};
use super::{Page, Spot};
use crate::text::word::{WordSet, words};

pub(super) static ERROR: WordSet =
    WordSet::new("error danger fail failure invalid destructive critical bad");
static SUCCESS: WordSet = WordSet::new("success ok positive good");
static WARNING: WordSet = WordSet::new("warning warn caution");
static NEUTRAL: WordSet = WordSet::new("info");

/// For each tone: the words of classes and attributes that mark it, and its colours.
static MARKS: [(Tone, &WordSet, &[Colour]); 3] = [
    (Tone::Error, &ERROR, &[Colour::Red]),
    (Tone::Success, &SUCCESS, &[Colour::Green]),
    (Tone::Warning, &WARNING, &[Colour::Yellow, Colour::Orange]),
];

const TONE_ATTRIBUTES: &[&str] = &[
    "data-type",
    "data-variant",
    "data-severity",
    "data-status",
    "data-kind",
    "data-level",
    "data-tone",
    "data-state",
];

/// How a tone was told.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Basis {
    Colour,
    /// A complaint that may as well be a hint: "must be 8 characters".
    Hint,
    Wording,
    /// The markup, or wording and colour together.
    Certain,
}

impl Page<'_> {
    /// The tone of an element's text, with what tells it.
    pub(super) fn tone(&self, index: usize) -> Option<(Tone, Basis)> {
        if self.is_in_question(index) {
            return None;
        }
        let text = self.text_of(index);
        // Wrappers that hold nothing else are a part of the message.
        let wrappers = self.upwards(index).skip(1).take(3).take_while(|above| {
            self.text_of(*above).len() <= text.len() + 2 && self.tag(*above) != "body"
        });
        let parts: Vec<usize> = self
            .elements(&self.subtree(index))
            .take(20)
            .chain(wrappers)
            .filter(|part| {
                !self.is_control(*part) && (*part <= index || !self.is_in_control(*part))
            })
            .collect();
        if parts.iter().any(|part| self.is_validation_bubble(*part)) {
            return Some((Tone::Error, Basis::Certain));
        }
        let has_mark = |nouns: &WordSet| {
            parts.iter().any(|it| self.is_shown(*it) && self.has_mark(*it, nouns))
        };
        let marked = MARKS.iter().find(|(_, nouns, _)| has_mark(nouns));
        let colours: Vec<Colour> = parts
            .iter()
            .filter_map(|part| self.element(*part))
            .flat_map(|element| [element.background, element.border, element.colour])
            .filter_map(|colour| colour.solid())
            .map(Colour::of)
            .collect();
        let coloured = MARKS
            .iter()
            .find(|(_, _, own)| colours.iter().any(|colour| own.contains(colour)))
            .map(|(tone, ..)| *tone);
        let (faults, complains) = (says(text, FAULTS), says(text, COMPLAINTS));
        let is_red = coloured == Some(Tone::Error);
        let confirms = || {
            phrasing::confirms(text, false)
                || (phrasing::confirms(text, true) && self.is_in_message(&self.element_spot(index)))
        };
        match marked.map(|(tone, ..)| *tone) {
            Some(Tone::Success) if faults => Some((Tone::Error, Basis::Colour)),
            // An element that is kept for errors is also used to say that there are none.
            Some(Tone::Error)
                if !faults && !complains && text.to_lowercase().contains("errors") =>
            {
                None
            }
            Some(tone) => Some((tone, Basis::Certain)),
            None if is_red && (faults || complains) => Some((Tone::Error, Basis::Certain)),
            None if faults => Some((Tone::Error, Basis::Wording)),
            None if confirms() => Some((Tone::Success, Basis::Wording)),
            None if text.to_lowercase().starts_with("warning") => {
                Some((Tone::Warning, Basis::Wording))
            }
            None if complains && coloured.is_none() && !has_mark(&NEUTRAL) => {
                Some((Tone::Error, Basis::Hint))
            }
            None => coloured.map(|tone| (tone, Basis::Colour)),
        }
    }

    fn has_mark(&self, index: usize, nouns: &WordSet) -> bool {
        let mut values = TONE_ATTRIBUTES.iter().filter_map(|name| self.attribute(index, name));
        self.is_called(index, nouns)
            || self.names(index).classes.iter().any(|class| nouns.any(class) && class.len() <= 2)
            || values.any(|value| nouns.any(&words(value)))
    }

    pub(super) fn is_validation_bubble(&self, index: usize) -> bool {
        self.attribute(index, "validation").is_some()
    }

    /// Whether a line confirms that something was done.
    pub(crate) fn confirms(&self, line: &Spot) -> bool {
        !self.is_in_control(line.entry)
            && self.tone(line.entry).is_some_and(|(tone, basis)| {
                tone == Tone::Success && (basis > Basis::Colour || self.is_in_message(line))
            })
    }

    /// Whether the page is one to sign in on: by its main heading, or by having little but that form.
    pub(crate) fn is_sign_in(&self) -> bool {
        let asks = |index: usize| phrasing::asks_to_sign_in(self.text_of(index));
        let shown = || self.elements(&self.all()).filter(|it| self.node(*it).visible);
        let is_form = || {
            self.text.lines().count() <= 25
                && shown().any(|it| self.attribute(it, "type") == Some("password"))
                && shown().any(|it| matches!(self.tag(it), "button" | "input") && asks(it))
        };
        let heading = shown().filter(|it| self.is_heading(*it)).min_by_key(|it| self.tag(*it));
        let has_control = || shown().any(|it| self.is_control(it));
        (heading.is_some_and(asks) && has_control()) || is_form()
    }
}
