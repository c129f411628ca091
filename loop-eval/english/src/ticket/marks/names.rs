//! Where a name with no quotes ends: by the page's phrases, or else by its capitals.

use loop_formula::Kind;
use loop_formula::inflect::singular;

use super::{MarkSort, Marker, TicketMark};
use crate::ticket::cues::{ARTICLES, BEARERS, Cue, FIELDS, JOINTS, LISTS, NOTICES, PEOPLE, SCENES};
use crate::ticket::glossary::{Glossary, GlossaryEntry};
use crate::token::{Token, TokenClass};
use crate::words::{NUMBER_WORDS, has};

/// The most tokens in a name.
const LONGEST: usize = 14;

/// What the first word of a sentence may name, though its capital says nothing.
const SUBJECTS: &[Kind] = &[
    Kind::Item,
    Kind::Section,
    Kind::Label,
    Kind::Cell,
    Kind::Field,
    Kind::Button,
    Kind::Tab,
    Kind::Checkbox,
    Kind::Dropdown,
];

fn is_marked(token: &Token) -> bool {
    token.class == TokenClass::Code || token.text.contains(char::is_uppercase) && token.key != "i"
}

/// Some tokens that may be a name, with what the page has of them.
struct NameCandidate<'a> {
    marker: &'a Marker<'a>,
    glossary: &'a Glossary,
    at: usize,
    tokens: &'a [Token],
    first: &'a Token,
    tail: &'a Token,
    text: String,
    /// Its last word, in the singular.
    head: String,
    is_whole: bool,
    /// The phrases that have its words side by side.
    parts: Vec<&'a GlossaryEntry>,
}

impl<'a> NameCandidate<'a> {
    fn new(marker: &'a Marker<'a>, at: usize, end: usize) -> Option<Self> {
        let (tokens, glossary) = (marker.tokens.get(at..end)?, marker.glossary);
        let (first, tail, text) = (tokens.first()?, tokens.last()?, marker.text(at..end));
        let is_word = |it: &Token| it.text.contains(char::is_alphanumeric) && it.key != "'s";
        let is_possible = is_word(first)
            && is_word(tail)
            && first.key != "i"
            && text.contains(char::is_alphabetic);
        is_possible.then(|| Self {
            head: singular(&tail.key).unwrap_or_else(|| tail.key.clone()),
            is_whole: glossary.whole(&text).is_some(),
            parts: glossary.containing(&text),
            marker,
            glossary,
            at,
            tokens,
            first,
            tail,
            text,
        })
    }

    fn end(&self) -> usize {
        self.at + self.tokens.len()
    }

    fn names(&self, kinds: &[Kind]) -> bool {
        self.glossary.names(&self.text, kinds)
    }

    fn is_as_written(&self) -> bool {
        self.parts.iter().any(|it| it.text.contains(&self.text))
    }

    /// How many titles of items it is a part of.
    fn titles(&self) -> usize {
        self.parts.iter().filter(|it| it.kinds.contains(&Kind::Item)).count()
    }

    fn has_break(&self) -> bool {
        self.tokens.iter().any(|it| it.class == TokenClass::Punctuation || it.key == "and")
    }

    /// Whether its last word is not one that the sentence needs for itself.
    fn is_closed(&self) -> bool {
        let last = self.end() - 1;
        is_marked(self.tail)
            || !self.marker.is_cue(last) && self.marker.kind(last).is_none()
            || self.is_whole && self.is_as_written()
    }

    fn has_common_head(&self) -> bool {
        [PEOPLE, SCENES, LISTS].iter().any(|it| has(it, &self.head))
            || self.marker.kind(self.end() - 1).is_some()
    }

    fn is_name(&self, last: Option<&TicketMark>) -> bool {
        let is_several = self.tokens.len() > 1;
        let has_telling_capital = is_marked(self.first)
            && (self.at > 0
                || self.first.class == TokenClass::Code
                || is_several && is_marked(self.tail) && !self.marker.is_cue(0));
        if matches!(self.first.class, TokenClass::Number(_)) {
            self.is_numbered_title()
        } else if self.is_message() {
            true
        } else if has_telling_capital {
            self.is_written_name()
        } else if self.opens_sentence() {
            is_several || self.head == self.tail.key || !self.names(&[Kind::Navigation])
        } else if has(FIELDS, &self.head) && self.tokens.len() == 2 && !self.is_whole {
            false
        } else if is_several
            && !self.has_break()
            && self.names(&[Kind::Item, Kind::Cell, Kind::Label, Kind::Section])
        {
            self.is_uncommon_phrase()
        } else {
            self.is_part_of_title(last) || !is_several && self.text.contains(['_', '@'])
        }
    }

    /// A number is a name only with the rest of a title: "5 AM Club".
    fn is_numbered_title(&self) -> bool {
        let is_title =
            self.names(&[Kind::Item, Kind::Section]) || self.titles() > 0 && self.tokens.len() > 2;
        is_title && is_marked(self.tail) && self.is_as_written()
    }

    /// "Login failed toast".
    fn is_message(&self) -> bool {
        self.tokens.len() > 1
            && self.is_whole
            && has(NOTICES, self.marker.key(self.end()))
            && !has(ARTICLES, &self.first.key)
    }

    fn is_written_name(&self) -> bool {
        // "Status Open" is a label and a value, even where a line has both.
        let has_own_value = || {
            let mut later = self.tokens.iter().skip(1);
            later.clone().any(is_marked)
                && later.any(|it| self.glossary.names(&it.text, &[Kind::Cell]))
        };
        let is_phrase = self.is_whole
            && (self.is_as_written()
                || self.tail.class != TokenClass::Word
                || !self.has_break() && !has_own_value());
        let is_part = self.is_as_written() && (is_marked(self.tail) || self.titles() > 0)
            || self.titles() > 0 && !self.has_break() && !self.has_common_head()
            || !self.parts.is_empty() && !self.has_break() && self.tokens.iter().all(is_marked);
        self.is_closed() && (is_phrase || is_part)
    }

    fn opens_sentence(&self) -> bool {
        self.at == 0
            && is_marked(self.first)
            && self.is_as_written()
            && self.is_closed()
            && (self.tokens.len() > 1 || !self.has_common_head())
            && self.names(SUBJECTS)
    }

    fn is_uncommon_phrase(&self) -> bool {
        (self.at..self.end()).any(|it| !self.marker.is_cue(it))
            && !has(ARTICLES, &self.first.key)
            && !self.has_common_head()
            && !self.tokens.iter().any(|it| matches!(it.class, TokenClass::Number(_)))
    }

    /// "The meal prep thread" is the one with those words in its title.
    fn is_part_of_title(&self, last: Option<&TicketMark>) -> bool {
        let is_counted = last.is_some_and(|it| {
            matches!(it.sort, MarkSort::Number(_) | MarkSort::Cue(Cue::Every | Cue::No))
        });
        let is_telling = self.tokens.len() > 1 || self.titles() <= 2 && self.is_rare_word(last);
        self.titles() > 0
            && is_telling
            && !is_counted
            && !self.has_break()
            && !self.marker.is_cue(self.at)
            && self.is_closed()
            && self.first.class == TokenClass::Word
            && !has(NUMBER_WORDS, &self.first.key)
    }

    fn is_rare_word(&self, last: Option<&TicketMark>) -> bool {
        let is_definite = last.is_none_or(|it| it.is(Cue::The));
        !has(FIELDS, &self.head)
            && !has(BEARERS, &self.head)
            && !self.glossary.has_part(&self.text, &[Kind::Label])
            && self.head == self.tail.key
            && !self.has_common_head()
            && (self.names(&[Kind::Item]) || !self.is_whole && is_definite && self.parts.len() <= 3)
    }
}

impl Marker<'_> {
    fn is_cue(&self, at: usize) -> bool {
        self.cue(at, None).is_some()
            || self.tokens.get(at).is_some_and(|it| it.class == TokenClass::Punctuation)
    }

    /// The tokens from here that a name could take in.
    fn plain(&self, at: usize) -> impl Iterator<Item = &Token> {
        self.tokens.iter().skip(at).take(LONGEST).take_while(|it| !it.is_quoted())
    }

    /// Where the longest name ends that begins here.
    pub(super) fn name_end(&self, at: usize, last: Option<&TicketMark>) -> Option<usize> {
        let is_name =
            |end: &usize| NameCandidate::new(self, at, *end).is_some_and(|it| it.is_name(last));
        let known = (at + 1..=at + self.plain(at).count()).rev().find(is_name);
        let written = self.capitals_end(at);
        // "Tom & Jerry" is one name, whether or not the page has it.
        let partner =
            known.max(written).filter(|it| self.tokens.get(*it).is_some_and(|it| it.text == "&"));
        if let Some(end) = partner.and_then(|it| self.capitals_end(it + 1)) {
            return Some(end);
        }
        let (Some(end), Some(all)) = (known, written) else { return known.or(written) };
        // Two names may stand side by side: "Priority High".
        let are_two = self.moment_end(end).is_some()
            || self.glossary.whole(&self.text(at..end)).is_some()
                && self.glossary.knows(&self.text(end..all));
        Some(if are_two { end } else { end.max(all) })
    }

    /// What the page does not have is a name all the same, if it is written as one.
    fn capitals_end(&self, at: usize) -> Option<usize> {
        let is_capital = |it: &&Token| {
            it.class == TokenClass::Word
                && is_marked(it)
                && it.text.to_lowercase().starts_with(&it.key)
                && !it.text.starts_with("I'")
        };
        let end = at + self.plain(at).take_while(is_capital).count();
        if end == at + 1 && self.is_numbered(at) {
            return Some(at + 2);
        }
        let is_prose = at == 0
            && (end == 1
                || self.is_cue(0)
                || self.kind(0).is_some()
                || self.glossary.whole(&self.text(1..end)).is_some());
        // "Add to Cart" is one name before "button".
        let is_control = at > 0
            && has(JOINTS, self.key(end))
            && self.tokens.get(end + 1).is_some_and(|it| is_capital(&it))
            && matches!(self.kind(end + 2), Some((Kind::Button | Kind::Link, false, _)));
        (end > at && !is_prose).then_some(if is_control { end + 2 } else { end })
    }

    /// "Day 4" is written as "Day 1" is.
    fn is_numbered(&self, at: usize) -> bool {
        let is_title =
            |n| self.glossary.names(&format!("{} {n}", self.key(at)), &[Kind::Section, Kind::Item]);
        self.tokens.get(at + 1).is_some_and(|it| matches!(it.class, TokenClass::Number(_)))
            && (1..4).any(is_title)
    }
}
