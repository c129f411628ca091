//! Noun phrases: the marks that name one thing together.

use std::ops::Range;

use loop_formula::inflect::singular;
use loop_formula::number::Quantity;
use loop_formula::{Comparison, Kind, Ordinal};

use super::cues::{Cue, IMPLIED_FIELDS, Link};
use super::marks::{MarkSort, Name, TicketMark};
use crate::token::Token;
use crate::words::has;

#[derive(Debug, Clone, Default)]
pub(super) struct Phrase {
    /// Its determiner.
    pub(super) opener: Option<Cue>,
    pub(super) is_only: bool,
    pub(super) is_other: bool,
    pub(super) place: Option<Ordinal>,
    /// "The cheapest": how the others compare with it, and in what, if that is implied.
    pub(super) extreme: Option<(Comparison, Option<&'static str>)>,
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
    /// The word that says its kind.
    pub(super) kind_word: String,
    pub(super) is_plural: bool,
    pub(super) tokens: Range<usize>,
}

impl Phrase {
    pub(super) fn has_head(&self) -> bool {
        self.name.is_some() || !self.words.is_empty() || self.kind.is_some()
    }

    pub(super) fn has_amount(&self) -> bool {
        self.number.is_some() || !self.share.is_empty() || self.path.is_some()
    }

    pub(super) fn opens_with(&self, cue: Cue) -> bool {
        self.opener == Some(cue)
    }

    pub(super) fn is_quoted(&self) -> bool {
        self.name.as_ref().is_some_and(|it| it.is_quoted)
    }

    /// Whether its name is that of one of some kinds of thing on the page.
    pub(super) fn names(&self, kinds: &[Kind]) -> bool {
        self.name.as_ref().is_some_and(|it| it.is_any(kinds))
    }

    /// Whether it has a number that could be how many there are.
    pub(super) fn is_counted(&self) -> bool {
        self.number.as_ref().is_some_and(|(_, it)| it.unit.is_none() && it.value.fract() == 0.0)
    }

    /// Its last word, in the singular.
    pub(super) fn head(&self) -> String {
        self.words.last().map_or_else(String::new, |it| singular(it).unwrap_or_else(|| it.clone()))
    }

    /// Its words before the last.
    pub(super) fn modifiers(&self) -> &[String] {
        self.words.split_last().map_or(&[], |it| it.1)
    }

    /// Its words, with the last in the singular.
    pub(super) fn noun(&self) -> Option<String> {
        self.words.last().map(|_| [self.modifiers(), &[self.head()]].concat().join(" "))
    }

    /// Its name and its words as one label.
    pub(super) fn label(&self) -> String {
        let all = self.name.iter().map(|it| &it.text).chain(&self.words);
        all.map(String::as_str).collect::<Vec<_>>().join(" ")
    }

    /// "The cart badge count" is no badge: a kind that another noun follows is a word.
    fn demote_kind(&mut self) {
        let noun = self.kind.take().and_then(|it| it.nouns().first());
        self.words.extend(noun.map(|it| (*it).to_owned()));
    }

    fn is_all_of_some(&self) -> bool {
        self.opens_with(Cue::Every) && self.is_counted() && !self.has_head()
    }

    /// Takes a cue that belongs in a noun phrase here.
    fn take_cue(&mut self, cue: Cue, mark: &TicketMark, next: Option<&MarkSort>) -> Option<()> {
        let is_open = !self.has_head() && !self.has_amount();
        let has_noun_next =
            matches!(next, Some(MarkSort::Word(_) | MarkSort::Kind(..) | MarkSort::Name(_)));
        let is_inside = mark.tokens.start > self.tokens.start;
        // Elsewhere an adjective is said of the phrase before it.
        let is_attribute = is_inside || has_noun_next && mark.tokens.start == 0;
        match cue {
            Cue::Other if !self.has_head() => self.is_other = true,
            Cue::OrBeyond(how) => self.number.as_mut()?.0 = how,
            Cue::Possessive if self.has_head() && self.kind.is_none() => {
                (self.owner, self.words) = (self.name.take(), Vec::new());
                self.opener = self.opener.or(Some(Cue::The));
            }
            // "All three of its options".
            Cue::Link(Link::Of) | Cue::The | Cue::Its if self.is_all_of_some() => {}
            _ if !is_open => return None,
            _ if cue.is_determiner() => {
                let is_quantifier = |it: &Cue| matches!(it, Cue::No | Cue::Every | Cue::Both);
                self.opener = self.opener.filter(is_quantifier).or(Some(cue));
            }
            Cue::Only => self.is_only = true,
            Cue::First | Cue::Last if is_attribute || matches!(next, Some(MarkSort::Kind(..))) => {
                self.place = Some(if cue == Cue::First { Ordinal::Nth(1) } else { Ordinal::Last });
            }
            Cue::Empty if has_noun_next => self.state = Some(cue),
            Cue::State(..) if has_noun_next && is_attribute => self.state = Some(cue),
            Cue::Opens if is_inside && has_noun_next => {}
            _ => return None,
        }
        Some(())
    }

    /// Takes a value, a name or a noun that goes on with it.
    fn take(&mut self, mark: &TicketMark, how: Comparison) -> Option<()> {
        let is_open = !self.has_head() && !self.has_amount();
        let has_unit = self.number.as_ref().is_some_and(|(_, it)| it.unit.is_some());
        match &mark.sort {
            _ if self.path.is_some() => return None,
            MarkSort::Place(n) if is_open => self.place = Some(Ordinal::Nth(*n)),
            MarkSort::Number(number) if is_open => self.number = Some((how, number.clone())),
            MarkSort::Share(ways) if is_open => self.share.clone_from(ways),
            MarkSort::Path(path) if is_open => self.path = Some(path.clone()),
            MarkSort::Name(name) if !self.has_head() && self.share.is_empty() && !has_unit => {
                self.name = Some(name.clone());
            }
            // "The only one offline".
            MarkSort::Word(_) if self.kind_word == "one" => return None,
            MarkSort::Word(word)
                if !self.is_plural || self.kind.is_none() && !word.ends_with("ed") =>
            {
                self.demote_kind();
                self.words.push(word.clone());
                self.is_plural = singular(word).is_some();
            }
            MarkSort::Kind(kind, is_plural)
                if !self.is_plural || self.kind.is_none() && self.number.is_none() =>
            {
                self.demote_kind();
                (self.kind, self.is_plural) = (Some(*kind), *is_plural);
                self.kind_word = singular(&mark.key).unwrap_or_else(|| mark.key.clone());
            }
            _ => return None,
        }
        Some(())
    }
}

#[derive(Debug, Clone)]
pub(super) enum Unit {
    Phrase(Box<Phrase>),
    Cue(Cue, Range<usize>),
}

impl Unit {
    pub(super) fn cue(&self) -> Option<Cue> {
        if let Self::Cue(cue, _) = self { Some(*cue) } else { None }
    }

    pub(super) fn phrase(&self) -> Option<&Phrase> {
        if let Self::Phrase(phrase) = self { Some(phrase) } else { None }
    }

    pub(super) fn tokens(&self) -> &Range<usize> {
        match self {
            Self::Phrase(phrase) => &phrase.tokens,
            Self::Cue(_, tokens) => tokens,
        }
    }
}

/// The field that some words of order or of rank imply: "cheapest" is about the price.
pub(super) fn implied_field(tokens: &[Token], own: &Range<usize>) -> Option<&'static str> {
    let own = tokens.get(own.clone())?;
    let is_said = |words: &str| own.iter().any(|it| has(words, &it.key));
    IMPLIED_FIELDS.iter().find(|it| is_said(it.1)).map(|it| it.0)
}

pub(super) fn of(marks: &[TicketMark], tokens: &[Token]) -> Vec<Unit> {
    let marks: Vec<&TicketMark> = marks.iter().filter(|it| !it.is(Cue::Filler)).collect();
    let (mut units, mut rest) = (Vec::new(), &marks[..]);
    while let Some(mark) = rest.first() {
        let (unit, length) = match phrase(rest, tokens) {
            Some((phrase, length)) => (Unit::Phrase(Box::new(phrase)), length),
            None => (Unit::Cue(mark.cue().unwrap_or(Cue::Unread), mark.tokens.clone()), 1),
        };
        units.push(unit);
        rest = &rest[length..];
    }
    units
}

/// The phrase that some marks begin with, and how many it takes.
fn phrase(marks: &[&TicketMark], tokens: &[Token]) -> Option<(Phrase, usize)> {
    let mut it = Phrase { tokens: marks.first()?.tokens.clone(), ..Phrase::default() };
    let (mut how, mut length) = (Comparison::Equal, 0);
    for mark in marks {
        let next = marks.get(length + 1).map(|it| &it.sort);
        let is_open = !it.has_head() && !it.has_amount();
        match &mark.sort {
            MarkSort::Cue(Cue::Compares(cue))
                if is_open && matches!(next, Some(MarkSort::Number(_))) =>
            {
                how = *cue;
            }
            MarkSort::Cue(Cue::Extreme(cue)) if is_open => {
                it.extreme = Some((*cue, implied_field(tokens, &mark.tokens)));
            }
            MarkSort::Cue(cue) if it.take_cue(*cue, mark, next).is_some() => {}
            _ if it.take(mark, how).is_some() => {}
            _ => break,
        }
        (length, it.tokens.end) = (length + 1, mark.tokens.end);
    }
    let is_ranked = it.place.is_some() || it.extreme.is_some();
    (it.has_head() || it.has_amount() || is_ranked || it.owner.is_some()).then_some((it, length))
}
