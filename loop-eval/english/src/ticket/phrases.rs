//! Noun phrases: the marks that name one thing together.

use std::ops::Range;

use loop_formula::inflect::singular;
use loop_formula::number::Quantity;
use loop_formula::{Comparison, Kind, Ordinal};

use super::cues::Cue;
use super::marks::{Mark, Name, Sort};

#[derive(Debug, Clone, Default)]
pub(super) struct Phrase {
    /// `The`, `A`, `Its`, `No`, `Every` or `Both`.
    pub(super) opener: Option<Cue>,
    pub(super) is_only: bool,
    pub(super) is_other: bool,
    pub(super) place: Option<Ordinal>,
    /// A state that is said before the noun: "an empty Title field".
    pub(super) state: Option<Cue>,
    pub(super) number: Option<(Comparison, Quantity)>,
    pub(super) share: Vec<String>,
    pub(super) path: Option<String>,
    /// "Ada's".
    pub(super) owner: Option<Name>,
    pub(super) name: Option<Name>,
    pub(super) words: Vec<String>,
    pub(super) kind: Option<Kind>,
    pub(super) is_plural: bool,
    pub(super) tokens: Range<usize>,
}

impl Phrase {
    fn has_head(&self) -> bool {
        self.name.is_some() || !self.words.is_empty() || self.kind.is_some()
    }

    fn has_amount(&self) -> bool {
        self.number.is_some() || !self.share.is_empty() || self.path.is_some()
    }

    /// Its last word, in the singular.
    pub(super) fn head(&self) -> String {
        self.words.last().map_or_else(String::new, |it| singular(it).unwrap_or_else(|| it.clone()))
    }

    /// Its words, with the last in the singular.
    pub(super) fn noun(&self) -> Option<String> {
        let (_, before) = self.words.split_last()?;
        Some([before, &[self.head()]].concat().join(" "))
    }

    /// Its name and its words as one label.
    pub(super) fn label(&self) -> String {
        let all = self
            .name
            .iter()
            .map(|it| it.text.as_str())
            .chain(self.words.iter().map(String::as_str));
        all.collect::<Vec<_>>().join(" ")
    }
}

#[derive(Debug, Clone)]
pub(super) enum Unit {
    Phrase(Box<Phrase>),
    Cue(Cue, Range<usize>),
}

pub(super) fn of(marks: &[Mark]) -> Vec<Unit> {
    let marks: Vec<&Mark> = marks.iter().filter(|it| it.cue() != Some(Cue::Filler)).collect();
    let (mut units, mut at) = (Vec::new(), 0);
    while let Some(mark) = marks.get(at) {
        match (phrase(&marks[at..]), mark.cue()) {
            (Some((phrase, length)), _) => {
                units.push(Unit::Phrase(Box::new(phrase)));
                at += length;
            }
            (None, cue) => {
                units.push(Unit::Cue(cue.unwrap_or(Cue::Unread), mark.tokens.clone()));
                at += 1;
            }
        }
    }
    units
}

/// The phrase that some marks begin with, and how many it takes.
fn phrase(marks: &[&Mark]) -> Option<(Phrase, usize)> {
    let mut it = Phrase { tokens: marks[0].tokens.clone(), ..Phrase::default() };
    let (mut how, mut length) = (Comparison::Equal, 0);
    for (at, mark) in marks.iter().enumerate() {
        let next = marks.get(at + 1).map(|it| &it.sort);
        let is_open = !it.has_head() && !it.has_amount();
        let has_noun_next = matches!(next, Some(Sort::Word(_) | Sort::Kind(..) | Sort::Name(_)));
        match &mark.sort {
            Sort::Cue(cue @ (Cue::The | Cue::A | Cue::Its | Cue::No | Cue::Every | Cue::Both))
                if is_open =>
            {
                it.opener = it
                    .opener
                    .filter(|it| matches!(it, Cue::No | Cue::Every | Cue::Both))
                    .or(Some(*cue));
            }
            Sort::Cue(Cue::Only) if is_open => it.is_only = true,
            Sort::Cue(Cue::Other) if !it.has_head() => it.is_other = true,
            Sort::Cue(Cue::Compares(cue)) if is_open => how = *cue,
            Sort::Cue(Cue::OrBeyond(cue)) if it.number.is_some() => {
                it.number = it.number.map(|(_, number)| (*cue, number))
            }
            Sort::Cue(cue @ (Cue::First | Cue::Last))
                if is_open
                    && (at > 0
                        || has_noun_next && mark.tokens.start == 0
                        || matches!(next, Some(Sort::Kind(..)))) =>
            {
                it.place = Some(if *cue == Cue::First { Ordinal::Nth(1) } else { Ordinal::Last });
            }
            Sort::Place(n) if is_open => it.place = Some(Ordinal::Nth(*n)),
            Sort::Cue(cue @ (Cue::Empty | Cue::State(..)))
                if is_open
                    && has_noun_next
                    && (at > 0 || mark.tokens.start == 0 || *cue == Cue::Empty) =>
            {
                it.state = Some(*cue)
            }
            Sort::Cue(Cue::Opens) if is_open && at > 0 && has_noun_next => {}
            Sort::Cue(Cue::Possessive) if it.has_head() && it.kind.is_none() => {
                (it.owner, it.words) = (it.name.take(), Vec::new());
                it.opener = it.opener.or(Some(Cue::The));
            }
            Sort::Number(number) if is_open => it.number = Some((how, number.clone())),
            Sort::Share(ways) if is_open => it.share.clone_from(ways),
            Sort::Path(path) if is_open => it.path = Some(path.clone()),
            Sort::Name(name)
                if !it.has_head()
                    && it.share.is_empty()
                    && it.number.as_ref().is_none_or(|(_, it)| it.unit.is_none()) =>
            {
                it.name = Some(name.clone())
            }
            Sort::Word(word) if it.path.is_none() && !(it.is_plural && it.kind.is_some()) => {
                // "The cart badge count" is no badge.
                it.words.extend(it.kind.take().map(|it| it.nouns()[0].to_owned()));
                it.words.push(word.clone());
                it.is_plural = singular(word).is_some() || it.is_plural && word.ends_with("ed");
            }
            Sort::Kind(kind, is_plural) if it.path.is_none() && !it.is_plural => {
                it.words.extend(it.kind.replace(*kind).map(|it| it.nouns()[0].to_owned()));
                it.is_plural = *is_plural;
            }
            _ => break,
        }
        (length, it.tokens.end) = (at + 1, mark.tokens.end);
    }
    (it.has_head() || it.has_amount() || it.place.is_some() || it.owner.is_some())
        .then_some((it, length))
}
