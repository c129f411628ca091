//! A place in a clause, and what lies ahead of it.

use crate::ticket::cues::{Break, Cue, Link};
use crate::ticket::glossary::Glossary;
use crate::ticket::phrases::{Phrase, Unit};
use crate::token::{Token, typed};
use crate::words::has;

pub(super) struct Cursor<'a> {
    pub(super) units: &'a [Unit],
    pub(super) at: usize,
    /// What parts the clause from the one before.
    pub(super) after: Break,
    /// The sentence's tokens, and where the clause ends among them.
    pub(super) tokens: &'a [Token],
    pub(super) end: usize,
    pub(super) glossary: &'a Glossary,
}

impl<'a> Cursor<'a> {
    pub(super) fn is_first(&self) -> bool {
        self.at == 0
    }

    pub(super) fn is_last(&self) -> bool {
        self.ahead().is_empty()
    }

    pub(super) fn is_alone(&self) -> bool {
        self.units.len() == 1
    }

    pub(super) fn has_verb(&self) -> bool {
        self.units.iter().filter_map(Unit::cue).any(Cue::is_verb)
    }

    pub(super) fn ahead(&self) -> &'a [Unit] {
        self.units.get(self.at + 1..).unwrap_or_default()
    }

    /// The cue so many units from here.
    pub(super) fn cue(&self, by: usize) -> Option<Cue> {
        self.units.get(self.at + by)?.cue()
    }

    pub(super) fn phrase(&self, by: usize) -> Option<&'a Phrase> {
        self.units.get(self.at + by)?.phrase()
    }

    pub(super) fn is_next(&self, link: Link) -> bool {
        self.cue(1) == Some(Cue::Link(link))
    }

    /// The first word of a unit.
    pub(super) fn word(&self, unit: &Unit) -> &'a str {
        self.tokens.get(unit.tokens().start).map_or("", |it| &it.key)
    }

    pub(super) fn is_at(&self, words: &str) -> bool {
        self.units.get(self.at).is_some_and(|it| has(words, self.word(it)))
    }

    pub(super) fn follows(&self, words: &str) -> bool {
        self.units.get(self.at.wrapping_sub(1)).is_some_and(|it| has(words, self.word(it)))
    }

    /// Whether one of some words or signs ends the clause.
    pub(super) fn is_ended_by(&self, words: &str) -> bool {
        self.tokens.get(self.end).is_some_and(|it| has(words, &it.key))
    }

    /// Whether a verb follows, past whatever hangs on the phrase here.
    pub(super) fn has_verb_after(&self) -> bool {
        // What is in brackets is no subject.
        let last = self.phrase(0).and_then(|it| self.tokens.get(it.tokens.end - 1));
        if last.is_some_and(|it| it.closes_bracket) {
            return false;
        }
        let mut is_linked = false;
        for unit in self.ahead() {
            match unit.cue() {
                Some(Cue::Link(_) | Cue::Marked) => is_linked = true,
                Some(Cue::Not | Cue::Both | Cue::Every) => is_linked = false,
                Some(cue) => {
                    return (cue.is_verb() || cue == Cue::Filled)
                        && !self.word(unit).ends_with("ing");
                }
                None if is_linked => is_linked = false,
                None => return false,
            }
        }
        false
    }

    /// Whether the cue here is an active verb with an object.
    pub(super) fn is_transitive(&self) -> bool {
        let is_active = |it: &Unit| it.tokens().len() == 1 && self.word(it).ends_with('s');
        self.units.get(self.at).is_some_and(|it| it.cue().is_some() && is_active(it))
            && self.phrase(1).is_some()
    }

    pub(super) fn is_subject(&self) -> bool {
        self.is_first() && self.has_verb_after()
    }

    /// Whether the verb that follows is that of several subjects.
    pub(super) fn is_plural(&self) -> bool {
        let is_said = |it: Cue| {
            it.is_verb() || matches!(it, Cue::Both | Cue::State(..) | Cue::Empty | Cue::Filled)
        };
        let verb = self.ahead().iter().find(|it| it.cue().is_some_and(is_said));
        verb.is_some_and(|it| !self.word(it).ends_with('s'))
    }

    /// The first unit ahead that is not one of some cues.
    pub(super) fn past(&self, is_between: impl Fn(Cue) -> bool) -> Option<&'a Unit> {
        self.ahead().iter().find(|it| !it.cue().is_some_and(&is_between))
    }

    /// The next phrase, if nothing but a word such as "of" or "is" stands before it.
    pub(super) fn value_after(&self) -> Option<&'a Phrase> {
        let is_between = |it| {
            matches!(it, Cue::Link(Link::Of | Link::As | Link::At | Link::To) | Cue::Marked)
                || matches!(it, Cue::Is | Cue::Reads | Cue::Still | Cue::Same | Cue::Has)
                || matches!(it, Cue::Moves(_))
        };
        self.past(is_between)?.phrase()
    }

    /// "… at the top", "… as the last one", "… above Desk".
    pub(super) fn has_rank_after(&self) -> bool {
        let rank = self.phrase(1 + usize::from(self.is_next(Link::As)));
        matches!(self.cue(1), Some(Cue::First | Cue::Last | Cue::Link(Link::Above | Link::Below)))
            || rank.is_some_and(|it| it.place.is_some() || it.is_only)
    }

    pub(super) fn has_amount_after(&self) -> bool {
        self.value_after().is_some_and(|it| it.name.is_none() && it.has_amount())
    }

    /// The name that a word such as "by" or "of" joins to the phrase here.
    pub(super) fn named_after(&self) -> Option<&'a Phrase> {
        use Link::*;
        let is_joined = matches!(
            self.cue(1)?,
            Cue::Marked | Cue::Link(Of | By | For | With | In | From | About)
        );
        let is_named =
            |it: &&Phrase| it.name.is_some() || matches!(it.opener, Some(Cue::Both | Cue::Every));
        self.phrase(2).filter(|it| is_joined && is_named(it))
    }

    /// Takes the words of the clause from a token on.
    pub(super) fn take_rest(&mut self, from: usize) -> Option<String> {
        let end = self.units.last()?.tokens().end;
        let tokens = self.tokens.get(from..end).filter(|it| !it.is_empty())?;
        self.at = self.units.len();
        Some(typed(tokens).replace('"', "").trim_start_matches("both ").to_owned())
    }
}
