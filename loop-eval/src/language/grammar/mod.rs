//! A backtracking grammar over word tables.
//!
//! A rule takes a position and returns every way to read on from it, the likeliest first. A reading
//! counts only if it accounts for every token, so no rule needs to guard against leftovers.

mod action;
mod determiner;
mod name;
mod noun;
mod phrase;
mod predicate;
mod statement;
mod step;
mod value;
mod vocabulary;
mod when;

use std::cell::{Cell, RefCell};
use std::collections::HashMap;

pub(super) use self::statement::{Previous, Shape, Statement};
use super::meaning::Noun;
use super::token::Token;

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
    nouns: RefCell<HashMap<usize, Reads<Noun>>>,
}

impl<'a> Parser<'a> {
    pub(super) fn new(tokens: &'a [Token], fuel: &'a Cell<u64>) -> Self {
        Self { tokens, fuel, depth: Cell::new(0), nouns: RefCell::default() }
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

    /// The end of each of the phrases that is here, the longest first.
    fn ends(&self, at: usize, phrases: &'static str) -> Vec<usize> {
        if self.is_spent() || at >= self.tokens.len() {
            return Vec::new();
        }
        self.fuel.set(self.fuel.get() - 1);
        let mut ends = phrase::lengths(phrases, &self.tokens[at..]);
        ends.iter_mut().for_each(|length| *length += at);
        ends
    }

    /// The end of the longest of the phrases that is here.
    pub(super) fn eat(&self, at: usize, phrases: &'static str) -> Option<usize> {
        self.ends(at, phrases).first().copied()
    }

    /// Goes past one of the phrases, if one is here.
    pub(super) fn skip(&self, at: usize, phrases: &'static str) -> usize {
        self.eat(at, phrases).unwrap_or(at)
    }

    /// The rows that have a phrase here, the longest first.
    fn rows<T: Clone>(&self, at: usize, table: Table<T>) -> Reads<T> {
        let mut reads = Vec::new();
        for (meaning, phrases) in table {
            reads.extend(self.ends(at, phrases).into_iter().map(|end| (meaning.clone(), end)));
        }
        reads.sort_by_key(|(_, end)| std::cmp::Reverse(*end));
        reads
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
