//! How a page says that there is nothing: "No results".

use std::ops::Range;

use loop_formula::{Description, Kind, Named, Pick, Thing};

use super::fit::Query;
use super::{Page, Spot};
use crate::text::word::{Word, WordSet, pieces};

/// Things that a list can be without. "0 points" is a value, and "no charges" no empty cart.
static LISTED: WordSet = WordSet::new(
    "result item match order product comment record row entry message task todo post review file \
     user data",
);
/// Words between "no" and what there is none of.
static SOUGHT: WordSet = WordSet::new("matching search such");
/// Words that make a denial one of a list's items, whatever those are.
static SO_FAR: WordSet = WordSet::new(
    "yet found available here match show display left added scheduled upcoming saved selected",
);
static EMPTY: WordSet = WordSet::new("empty placeholder skeleton");

fn denies(text: &str) -> bool {
    let text = text.to_lowercase();
    let is_priced = text.contains(loop_formula::number::is_currency);
    matches!(pieces(&text).next(), Some("no" | "nothing" | "none")) && !is_priced
        || text.starts_with("empty") && pieces(&text).count() <= 2
        || [" is empty", "you have no ", "don't have any", "haven't ", " will appear here"]
            .iter()
            .any(|it| text.contains(it))
}

impl Page<'_> {
    /// Whether what stands in place of a collection's items only says that there are none.
    pub(super) fn is_empty_state(&self, index: usize) -> bool {
        let lines = self.lines_of(index);
        let first = lines.iter().find(|it| self.read(it).contains(char::is_alphabetic));
        lines.len() <= 4
            && !lines.iter().any(|it| self.read(it).contains(loop_formula::number::is_currency))
            && first.is_some_and(|it| denies(self.read(it)))
            || self.is_called(index, &EMPTY)
    }

    /// Whether a scope says that it has no items.
    pub(crate) fn says_none(&self, scope: &Range<usize>) -> bool {
        let lines = self.lines_in(&self.bytes_of(scope));
        lines.iter().any(|line| {
            let (text, words) = (self.read(line), self.words_of(line));
            let is_general =
                !text.to_lowercase().starts_with("no ") || words.len() == 2 && lines.len() <= 3;
            denies(text)
                && (is_general || LISTED.any(words) || SO_FAR.any(words))
                && self.record_at(line.entry, scope).is_none()
        })
    }

    /// The place that says there are none of a thing, "No results", if none are to be seen either.
    pub(crate) fn denial(&self, thing: &Thing, containers: &[Spot]) -> Option<Spot> {
        let Description::Named(Named {
            name: Some(name),
            kind: None | Some(Kind::Item),
            tone: None,
            quoted: false,
            ..
        }) = &thing.what
        else {
            return None;
        };
        let query = Query::new(name, false);
        let head = *query.words.last().filter(|_| thing.pick == Pick::Any)?;
        let is_home = |index: usize| {
            let names = ["id", "class"].into_iter().filter_map(|name| self.attribute(index, name));
            names.flat_map(pieces).any(|piece| piece.ends_with('s') && Word::new(piece) == head)
                && self.lines_of(index).len() <= 3
        };
        let says_so = |line: &Spot| {
            let text = self.value(line).to_lowercase();
            let mut said = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
            let has_none =
                said.by_ref().any(|word| word == "no" || (word == "0" && LISTED.has(&head)));
            let noun = said.map(Word::new).find(|word| *word == head || !SOUGHT.has(word));
            (has_none && noun == Some(head))
                || denies(&text) && self.upwards(line.entry).take(3).any(is_home)
        };
        let lines = containers.iter().flat_map(|it| self.lines_in(&self.bytes_of(&it.scope)));
        let line =
            lines.filter(|it| it.bytes.len() <= 120).map(|it| self.line_spot(it)).find(says_so)?;
        let are_some = |container| {
            let mut members = self.members(thing, container).into_iter().flatten();
            members.any(|member| !member.scope.contains(&line.entry))
        };
        (!containers.iter().any(are_some)).then_some(line)
    }
}
