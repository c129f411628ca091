//! What each word of a sentence is: a name of the page's, a value, a cue, or a word of its own.

mod moments;
mod names;

use std::ops::Range;

use loop_formula::inflect::singular;
use loop_formula::number::Quantity;
use loop_formula::{KIND_NOUNS, Kind};

use super::cues::{
    AFTER_NOUNS, ALSO_NOUNS, Break, CUES, Cue, LOOSE_KINDS, Link, OBJECTS, PRONOUN_LIKE, SCENES,
    SHOWN, SPANS,
};
use super::glossary::Glossary;
use crate::lexicon::find;
use crate::token::{Token, TokenClass, typed};
use crate::words::{NUMBER_WORDS, has};

/// A text that the page shows, or should.
#[derive(Debug, Clone, PartialEq)]
pub(super) struct Name {
    pub(super) text: String,
    pub(super) is_quoted: bool,
    /// What it names on the page, or is a part of the name of.
    pub(super) kinds: Vec<Kind>,
}

impl Name {
    pub(super) fn is(&self, kind: Kind) -> bool {
        self.kinds.contains(&kind)
    }

    pub(super) fn is_any(&self, kinds: &[Kind]) -> bool {
        kinds.iter().any(|it| self.is(*it))
    }

    /// Whether the page has it, and in none of its items.
    pub(super) fn is_outside_items(&self) -> bool {
        !self.kinds.is_empty() && !self.is_any(&[Kind::Cell, Kind::Item])
    }
}

#[derive(Debug, Clone, PartialEq)]
pub(super) enum MarkSort {
    Name(Name),
    Number(Quantity),
    /// "3 of 10", in each way that a page may write it.
    Share(Vec<String>),
    Place(usize),
    Path(String),
    /// With whether it is in the plural.
    Kind(Kind, bool),
    Word(String),
    Cue(Cue),
}

#[derive(Debug, Clone)]
pub(super) struct TicketMark {
    pub(super) sort: MarkSort,
    pub(super) tokens: Range<usize>,
    /// Its first word, in lower case.
    pub(super) key: String,
}

impl TicketMark {
    pub(super) fn cue(&self) -> Option<Cue> {
        if let MarkSort::Cue(cue) = self.sort { Some(cue) } else { None }
    }

    pub(super) fn is(&self, cue: Cue) -> bool {
        self.cue() == Some(cue)
    }

    pub(super) fn name(&self) -> Option<&Name> {
        if let MarkSort::Name(name) = &self.sort { Some(name) } else { None }
    }

    /// How it ends a clause, if it does.
    pub(super) fn as_break(&self) -> Option<Break> {
        if let Some(Cue::Break(it)) = self.cue() { Some(it) } else { None }
    }

    /// Whether it names an item.
    pub(super) fn is_title(&self) -> bool {
        self.name().is_some_and(|it| it.is(Kind::Item))
    }

    pub(super) fn is_verb(&self) -> bool {
        self.cue().is_some_and(Cue::is_verb)
    }

    pub(super) fn is_noun(&self) -> bool {
        matches!(self.sort, MarkSort::Word(_) | MarkSort::Name(_) | MarkSort::Kind(..))
    }

    /// Whether what follows it is a noun.
    fn opens_noun(&self) -> bool {
        use Cue::*;
        match self.sort {
            MarkSort::Cue(Every) => self.key != "each",
            MarkSort::Cue(The | A | Its | No | Possessive | Link(_) | First | Last | Other) => true,
            MarkSort::Number(_) | MarkSort::Place(_) => true,
            _ => false,
        }
    }

    /// Whether a word that describes a noun may follow it.
    fn takes_attribute(&self) -> bool {
        let is_determiner = self.cue().is_some_and(Cue::is_determiner);
        is_determiner && !has(PRONOUN_LIKE, &self.key) || matches!(self.sort, MarkSort::Number(_))
    }

    /// Whether a verb with no "s" may follow it.
    fn takes_bare_verb(&self) -> bool {
        use Cue::*;
        match &self.sort {
            MarkSort::Cue(cue) => matches!(cue, Person | They | Not | Filler | Both | Still | Is),
            MarkSort::Word(word) => singular(word).is_some(),
            sort => matches!(sort, MarkSort::Kind(_, true)),
        }
    }
}

/// A sentence's marks.
pub(super) fn of(tokens: &[Token], glossary: &Glossary) -> Vec<TicketMark> {
    let cues = (0..tokens.len()).map(|at| longest_cue(tokens, at)).collect();
    let marker = Marker { tokens, glossary, cues };
    let (mut marks, mut at) = (Vec::<TicketMark>::new(), 0);
    while let Some(token) = tokens.get(at) {
        let (sort, end) = marker.next(at, token, marks.last());
        marks.push(TicketMark { sort, tokens: at..end, key: token.key.clone() });
        at = end;
    }
    marks
}

/// The longest cue that begins at a token and takes in no name, with where it ends.
fn longest_cue(tokens: &[Token], at: usize) -> Option<(Cue, usize)> {
    let is_name = |it: &Token| it.is_capitalised() && it.text.len() > 1;
    let mut best: Option<(Cue, usize)> = None;
    for (cue, phrases) in CUES {
        find(phrases, tokens, at, &mut |end| {
            if best.is_none_or(|it| it.1 < end) && !tokens[at + 1..end].iter().any(is_name) {
                best = Some((*cue, end));
            }
        });
    }
    best
}

fn number_word(key: &str) -> Option<usize> {
    NUMBER_WORDS.split_whitespace().position(|it| it == key)
}

struct Marker<'a> {
    tokens: &'a [Token],
    glossary: &'a Glossary,
    /// The cue that each token would begin, were it no noun or name.
    cues: Vec<Option<(Cue, usize)>>,
}

impl Marker<'_> {
    fn key(&self, at: usize) -> &str {
        self.tokens.get(at).map_or("", |it| &it.key)
    }

    fn text(&self, tokens: Range<usize>) -> String {
        typed(self.tokens.get(tokens).unwrap_or_default())
    }

    /// The mark that begins at a token, and where it ends.
    fn next(&self, at: usize, token: &Token, last: Option<&TicketMark>) -> (MarkSort, usize) {
        if let Some(sort) = self.symbol(token, last) {
            return (sort, at + 1);
        }
        if let Some(end) = self.reversed_span(at) {
            return (self.name(self.text(at..end), false), end);
        }
        let (cue, kind) = (self.cue(at, last), self.kind(at));
        let own = cue.map(|it| it.1).max(kind.map(|it| it.2)).unwrap_or(at);
        // In the middle of a sentence, a capital makes a name of any word.
        let is_capital = at > 0 && token.is_capitalised() && token.key != "i";
        let named = self.name_end(at, last).filter(|end| *end > own || is_capital && *end >= own);
        match (named.max(self.moment_end(at)), self.share(at)) {
            (end, Some((share, own))) if end.is_none_or(|it| it <= own) => return (share, own),
            (Some(end), _) => return (self.name(self.text(at..end), false), end),
            _ => {}
        }
        match (&token.class, cue, kind) {
            (TokenClass::Number(it), ..) => (MarkSort::Number(it.clone()), at + 1),
            (_, Some((cue, end)), _) if end == own => (MarkSort::Cue(cue), end),
            (_, _, Some((kind, is_plural, end))) => (MarkSort::Kind(kind, is_plural), end),
            (TokenClass::Ordinal(n), ..) => (MarkSort::Place(*n), at + 1),
            (TokenClass::Code, ..) => (self.name(token.text.clone(), false), at + 1),
            _ => (self.word(at, last), at + 1),
        }
    }

    /// Where "9:00 to 8:00" ends, if the page has those the other way round. Apart, both would be found.
    fn reversed_span(&self, at: usize) -> Option<usize> {
        let middle = self.moment_end(at).filter(|it| self.key(*it) == "to")?;
        let end = self.moment_end(middle + 1)?;
        let has = |a: &str, b: &str| !self.glossary.containing(&format!("{a} {b}")).is_empty();
        let (from, to) = (self.text(at..middle), self.text(middle + 1..end));
        (has(&to, &from) && !has(&from, &to)).then_some(end)
    }

    /// What a token is that needs no look at its neighbours' words.
    fn symbol(&self, token: &Token, last: Option<&TicketMark>) -> Option<MarkSort> {
        let is_path = token.class == TokenClass::Code && token.text.starts_with('/');
        if token.class == TokenClass::Backticked {
            Some(MarkSort::Cue(Cue::Foreign))
        } else if token.is_quoted() {
            Some(self.name(token.text.clone(), true))
        } else if is_path && last.is_none_or(|it| it.cue().is_some()) {
            Some(MarkSort::Path(token.text.clone()))
        } else if token.is_arrow() {
            let is_change =
                last.is_some_and(|it| matches!(it.sort, MarkSort::Number(_) | MarkSort::Share(_)));
            Some(MarkSort::Cue(if is_change { Cue::Link(Link::To) } else { Cue::Context }))
        } else {
            None
        }
    }

    fn word(&self, at: usize, last: Option<&TicketMark>) -> MarkSort {
        let key = self.key(at);
        let describes = |it: &TicketMark| {
            matches!(it.cue(), Some(Cue::The | Cue::First | Cue::Last | Cue::Other))
                || matches!(it.sort, MarkSort::Word(_) | MarkSort::Place(_) | MarkSort::Name(_))
        };
        // Only a verb takes an object, and one that no table has may mean anything.
        let has_object = has(OBJECTS, self.key(at + 1));
        match number_word(key) {
            _ if key == "ones" || key == "one" && last.is_some_and(describes) => {
                MarkSort::Kind(Kind::Item, key == "ones")
            }
            Some(n @ 1..) => MarkSort::Number(Quantity { value: n as f64, unit: None }),
            _ if has_object && key.ends_with('s') && !self.glossary.knows(key) => {
                MarkSort::Cue(Cue::Unread)
            }
            _ => MarkSort::Word(key.to_owned()),
        }
    }

    fn cue(&self, at: usize, last: Option<&TicketMark>) -> Option<(Cue, usize)> {
        let (cue, end) = (*self.cues.get(at)?)?;
        if self.key(at) == "old" && has(SPANS, self.key(at.wrapping_sub(1)).trim_end_matches('s')) {
            return Some((Cue::Filler, end));
        }
        // "Six new cards" are not all of the cards.
        let is_several =
            |it: &TicketMark| matches!(&it.sort, MarkSort::Number(it) if it.value > 1.0);
        if cue == Cue::Filler
            && has("new newly fresh", self.key(at))
            && last.is_some_and(is_several)
        {
            return Some((Cue::Unread, end));
        }
        if end == at + 1
            && last.is_some_and(TicketMark::takes_attribute)
            && self.is_attribute(cue, at)
        {
            return has(SHOWN, self.key(at)).then_some((Cue::Filler, end));
        }
        if self.key(at) == "remaining"
            && last.is_some_and(|it| matches!(it.sort, MarkSort::Share(_)))
        {
            return None;
        }
        // "Recent workouts" may be what the page calls them.
        let is_in_name = cue == Cue::Unread
            && self.tokens.get(end).is_some_and(|it| it.class == TokenClass::Word)
            && self.glossary.whole(&self.text(at..end + 1)).is_some();
        let is_word = end == at + 1 && (is_in_name || self.is_noun(cue, at, last));
        (!is_word).then_some((cue, end))
    }

    /// Whether a cue after a determiner only describes a noun: "every listed row".
    fn is_attribute(&self, cue: Cue, at: usize) -> bool {
        let is_noun_next = self.tokens.get(at + 1).is_some_and(|it| it.class == TokenClass::Word)
            && !has(AFTER_NOUNS, self.key(at + 1));
        let is_in_title = || self.glossary.has_part(&self.text(at..at + 2), &[Kind::Item]);
        match cue {
            Cue::Person => self.key(at) == "people",
            Cue::Has => {
                is_noun_next
                    && (has(SHOWN, self.key(at))
                        || is_in_title()
                        || self.kind(at + 1).is_some() && !self.key(at).ends_with('s'))
            }
            Cue::Not | Cue::Unread => is_noun_next && is_in_title(),
            _ => false,
        }
    }

    /// Whether a verb of the table is a noun here.
    fn is_noun(&self, cue: Cue, at: usize, last: Option<&TicketMark>) -> bool {
        let ends_phrase = has(AFTER_NOUNS, self.key(at + 1))
            || self.tokens.get(at + 1).is_none_or(|it| it.class == TokenClass::Punctuation);
        let lacks_subject =
            !self.key(at).ends_with('s') && !last.is_some_and(TicketMark::takes_bare_verb);
        has(ALSO_NOUNS, self.key(at))
            && match cue {
                Cue::Opens => last.is_some_and(TicketMark::opens_noun) && !ends_phrase,
                Cue::Still => last.is_none_or(TicketMark::opens_noun) || lacks_subject,
                _ => last.is_none_or(TicketMark::opens_noun) || lacks_subject || ends_phrase,
            }
    }

    /// The kind of thing that is named here, whether in the plural, and where its noun ends.
    fn kind(&self, at: usize) -> Option<(Kind, bool, usize)> {
        (at + 1..=self.tokens.len().min(at + 3)).rev().find_map(|end| {
            let phrase = (at..end).map(|it| self.key(it)).collect::<Vec<_>>().join(" ");
            let one = singular(&phrase);
            let noun = one.as_deref().unwrap_or(&phrase);
            let (kind, _) = KIND_NOUNS.iter().find(|(_, nouns)| nouns.contains(&noun))?;
            (!has(SCENES, noun) && !has(LOOSE_KINDS, noun)).then_some((*kind, one.is_some(), end))
        })
    }

    fn name(&self, text: String, is_quoted: bool) -> MarkSort {
        MarkSort::Name(Name { kinds: self.glossary.kinds_of(&text), text, is_quoted })
    }
}
