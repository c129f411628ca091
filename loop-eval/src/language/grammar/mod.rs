//! A backtracking grammar over word tables.
//!
//! A rule takes a position and returns every way to read on from it, the likeliest first. A reading
//! counts only if it accounts for every token, so no rule needs to guard against leftovers.

mod action;
mod amount;
mod determiner;
mod ellipsis;
mod event;
mod modifier;
mod name;
mod noun;
mod order;
mod verb;

mod predicate;
mod statement;
mod step;
mod value;
mod vocabulary;
mod when;

use std::cell::{Cell, RefCell};

pub(super) use self::statement::{Previous, Shape, Statement};
use super::lexicon::{Index, Shelf};
use super::meaning::{Mark, Noun, Nouns, Said};
use super::token::Token;
use crate::claim::{Pattern, StepRef};
use crate::kind::Kind;

/// Readings, each with the position after it.
pub(super) type Reads<T> = Vec<(T, usize)>;

/// Rows of a meaning and the phrases for it.
type Table<T> = &'static [(T, &'static str)];

/// How many readings of one rule at one position are kept.
const MAX_READINGS: usize = 64;

/// How deep phrases may nest.
const MAX_DEPTH: usize = 8;

/// Reads one sentence.
pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    /// Table look-ups left, which bounds the time that any input can take.
    fuel: &'a Cell<u64>,
    depth: Cell<usize>,
    memos: Memos,
}

/// The readings that a rule gave, by position.
struct Memo<T>(RefCell<Vec<Option<Reads<T>>>>);

impl<T> Default for Memo<T> {
    fn default() -> Self {
        Self(RefCell::default())
    }
}

impl<T: Clone> Memo<T> {
    fn at(&self, at: usize, rule: impl FnOnce() -> Reads<T>) -> Reads<T> {
        if let Some(Some(known)) = self.0.borrow().get(at) {
            return known.clone();
        }
        let reads = rule();
        let mut known = self.0.borrow_mut();
        if known.len() <= at {
            known.resize(at + 1, None);
        }
        known[at] = Some(reads.clone());
        reads
    }
}

/// The rules that are asked for at one position again and again.
#[derive(Default)]
struct Memos {
    nouns: Memo<Noun>,
    lists: Memo<Nouns>,
    kinds: Memo<(Kind, bool)>,
    patterns: Memo<Pattern>,
    steps: Memo<StepRef>,
    leads: Memo<(Vec<Mark>, bool)>,
    timed: Memo<Vec<Mark>>,
    /// Without "is" before them, and with it.
    predicates: [Memo<Said>; 2],
}

static PHRASES: Shelf = Shelf::new();

impl<'a> Parser<'a> {
    pub(super) fn new(tokens: &'a [Token], fuel: &'a Cell<u64>) -> Self {
        Self { tokens, fuel, depth: Cell::new(0), memos: Memos::default() }
    }

    /// Whether the fuel has run out, so that readings may have been missed.
    pub(super) fn is_spent(&self) -> bool {
        self.fuel.get() == 0
    }

    fn token(&self, at: usize) -> Option<&'a Token> {
        self.tokens.get(at)
    }

    fn key(&self, at: usize) -> &'a str {
        self.token(at).map_or("", |token| &token.key)
    }

    /// The row and end of each phrase of an index that is here, the longest first.
    fn look_up(&self, at: usize, index: &Index) -> Option<Reads<usize>> {
        let fuel = self.fuel.get();
        if fuel == 0 || at >= self.tokens.len() {
            return None;
        }
        self.fuel.set(fuel - 1);
        if index.may_have(self.tokens[at].print) {
            Some(index.matches(self.tokens, at))
        } else {
            None
        }
    }

    /// The end of each of the phrases that is here, the longest first.
    fn ends(&self, at: usize, phrases: &'static str) -> Vec<usize> {
        let found = self.look_up(at, PHRASES.index(phrases, || Index::of_phrases([phrases])));
        found.into_iter().flatten().map(|(_, end)| end).collect()
    }

    /// The end of the longest of the phrases that is here.
    pub(super) fn eat(&self, at: usize, phrases: &'static str) -> Option<usize> {
        let found = self.look_up(at, PHRASES.index(phrases, || Index::of_phrases([phrases])))?;
        Some(found.first()?.1)
    }

    /// Whether the word before a position is one of these.
    fn follows(&self, at: usize, words: &'static str) -> bool {
        at > 0 && self.eat(at - 1, words).is_some()
    }

    /// Goes past one of the phrases, if one is here.
    pub(super) fn skip(&self, at: usize, phrases: &'static str) -> usize {
        self.eat(at, phrases).unwrap_or(at)
    }

    /// The rows that have a phrase here, the longest first.
    fn rows<T: Clone>(&self, at: usize, table: Table<T>) -> Reads<T> {
        let index = PHRASES.index(table, || Index::of_phrases(table.iter().map(|row| row.1)));
        match self.look_up(at, index) {
            Some(found) => map(found, |row| table[row].0.clone()),
            None => Vec::new(),
        }
    }

    /// The row with the longest phrase here.
    fn row<T: Clone>(&self, at: usize, table: Table<T>) -> Option<(T, usize)> {
        self.rows(at, table).into_iter().next()
    }

    /// Runs a rule that can contain itself.
    fn nested<T>(&self, rule: impl FnOnce() -> Reads<T>) -> Reads<T> {
        if self.depth.get() >= MAX_DEPTH || self.is_spent() {
            return Vec::new();
        }
        self.depth.set(self.depth.get() + 1);
        let mut reads = rule();
        self.depth.set(self.depth.get() - 1);
        reads.truncate(MAX_READINGS);
        reads
    }

    /// The tokens as they were typed, with a space wherever there was a gap.
    fn typed(&self, from: usize, to: usize) -> String {
        let (mut text, mut reached) = (String::new(), None);
        for token in &self.tokens[from..to] {
            match reached {
                Some(end) if token.span.start < end => continue,
                Some(end) if token.span.start > end => text.push(' '),
                _ => {}
            }
            text.push_str(&token.text);
            reached = Some(token.span.end);
        }
        text
    }
}

/// Changes the meaning of each reading.
fn map<T, U>(reads: impl IntoIterator<Item = (T, usize)>, change: impl Fn(T) -> U) -> Reads<U> {
    reads.into_iter().map(|(meaning, end)| (change(meaning), end)).collect()
}
