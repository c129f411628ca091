//! From a printed formula back to its tree.
//!
//! A rule takes the rest of the text and returns every way to read on, each with what it leaves.
//! The rules are looser than the printer, and the reading that counts is the first that prints as
//! the very text: so the printer alone says what the language is.

mod claim;
mod condition;
mod predicate;
mod thing;
mod value;

use std::cell::{Cell, RefCell};
use std::collections::{HashMap, HashSet};

use crate::print::Adverb;
use crate::{Condition, Formula, Thing};

/// Readings, each with the text after it.
type Parses<'a, T> = Vec<(T, &'a str)>;

/// The longest formula, in bytes.
const MAX_LENGTH: usize = 80_000;
/// How deep its parts may nest.
const MAX_DEPTH: usize = 40;
/// How many nested rules reading it may run, which bounds the time that any text can take.
const FUEL: usize = 10_000;

impl Formula {
    /// Reads a sentence that [`Display`](std::fmt::Display) prints. Nothing for any other text.
    pub fn parse(text: &str) -> Option<Self> {
        let parser = FormulaParser { fuel: Cell::new(FUEL), ..FormulaParser::default() };
        let reads = if text.len() <= MAX_LENGTH { parser.formulas(text) } else { Vec::new() };
        let whole = reads.into_iter().filter(|(_, rest)| rest.is_empty());
        let found = whole.map(|(formula, _)| formula).find(|it| it.to_string() == text);
        found.filter(|_| parser.fuel.get() > 0)
    }
}

/// A rule's readings, by the length of the text and whether "it" is bound there. Each has the
/// length of what it leaves.
type RuleMemo<T> = RefCell<HashMap<(usize, bool), Vec<(T, usize)>>>;

#[derive(Default)]
struct FormulaParser {
    depth: Cell<usize>,
    fuel: Cell<usize>,
    /// How many parts around this one bind "it".
    binders: Cell<usize>,
    sentences: RuleMemo<(Condition, Adverb)>,
    parts: RuleMemo<Condition>,
    things: RuleMemo<Thing>,
}

impl FormulaParser {
    /// Runs a rule once for each place, however many readings lead there.
    fn once<'a, T: Clone>(
        &self,
        memo: &RuleMemo<T>,
        text: &'a str,
        rule: impl FnOnce() -> Parses<'a, T>,
    ) -> Parses<'a, T> {
        let place = (text.len(), self.binders.get() > 0);
        if let Some(known) = memo.borrow().get(&place) {
            return known
                .iter()
                .map(|(it, left)| (it.clone(), &text[text.len() - left..]))
                .collect();
        }
        let reads = rule();
        memo.borrow_mut()
            .insert(place, reads.iter().map(|(it, rest)| (it.clone(), rest.len())).collect());
        reads
    }
    /// Runs a rule that can contain itself.
    fn nested<'a, T>(&self, rule: impl FnOnce() -> Parses<'a, T>) -> Parses<'a, T> {
        if self.depth.get() >= MAX_DEPTH || self.fuel.get() == 0 {
            return Vec::new();
        }
        self.depth.set(self.depth.get() + 1);
        self.fuel.set(self.fuel.get() - 1);
        let reads = rule();
        self.depth.set(self.depth.get() - 1);
        self.fuel.set(self.fuel.get().saturating_sub(reads.len() / 8));
        reads
    }

    /// Runs a rule in which "it" has a meaning.
    fn binding<T>(&self, rule: impl FnOnce() -> T) -> T {
        self.binders.set(self.binders.get() + 1);
        let read = rule();
        self.binders.set(self.binders.get() - 1);
        read
    }

    /// Two or more parts with a joint between them, the longest run first.
    fn joined<'a, T: Clone>(
        &self,
        text: &'a str,
        joint: &str,
        part: &dyn Fn(&'a str) -> Parses<'a, T>,
    ) -> Parses<'a, Vec<T>> {
        let mut runs = self.run(text, joint, part);
        runs.retain(|(parts, _)| parts.len() > 1);
        runs
    }

    /// One or more parts with a joint between them, the longest run first.
    fn run<'a, T: Clone>(
        &self,
        text: &'a str,
        joint: &str,
        part: &dyn Fn(&'a str) -> Parses<'a, T>,
    ) -> Parses<'a, Vec<T>> {
        let (mut runs, mut open) = (Vec::new(), map(part(text), |first| vec![first]));
        while !open.is_empty() {
            let longer = then(open.clone(), |parts, rest| {
                let next = after(rest, joint, |rest| self.nested(|| part(rest)));
                map(next, |next| [parts.clone(), vec![next]].concat())
            });
            runs.splice(..0, std::mem::replace(&mut open, longer));
        }
        runs
    }
}

/// The first reading up to each place that prints as the text up to there. Left in, the others would
/// multiply with those of the parts that follow.
fn printed<'a, T: ToString>(text: &'a str, mut reads: Parses<'a, T>) -> Parses<'a, T> {
    let mut ends = HashSet::new();
    reads.retain(|(it, rest)| {
        it.to_string() == text[..text.len() - rest.len()] && ends.insert(rest.len())
    });
    reads
}

/// Changes the meaning of each reading.
fn map<'a, T, U>(
    reads: impl IntoIterator<Item = (T, &'a str)>,
    change: impl Fn(T) -> U,
) -> Parses<'a, U> {
    reads.into_iter().map(|(meaning, rest)| (change(meaning), rest)).collect()
}

/// Reads on from each reading.
fn then<'a, T, U>(
    reads: impl IntoIterator<Item = (T, &'a str)>,
    rule: impl Fn(T, &'a str) -> Parses<'a, U>,
) -> Parses<'a, U> {
    reads.into_iter().flat_map(|(meaning, rest)| rule(meaning, rest)).collect()
}

/// What a rule reads after some words.
fn after<'a, T, I: IntoIterator<Item = (T, &'a str)>>(
    text: &'a str,
    words: &str,
    rule: impl FnOnce(&'a str) -> I,
) -> Parses<'a, T> {
    text.strip_prefix(words).map(rule).into_iter().flatten().collect()
}

/// The readings that some words follow, with those words.
fn before<'a, T>(reads: impl IntoIterator<Item = (T, &'a str)>, words: &str) -> Parses<'a, T> {
    reads.into_iter().filter_map(|(it, rest)| Some((it, rest.strip_prefix(words)?))).collect()
}

/// The readings of a rule, and then that of nothing.
fn optional<'a, T>(text: &'a str, reads: Parses<'a, T>) -> Parses<'a, Option<T>> {
    let mut reads = map(reads, Some);
    reads.push((None, text));
    reads
}

/// Those of some values whose words are here.
fn one_of<'a, T, W: AsRef<str>>(
    text: &'a str,
    values: impl IntoIterator<Item = T>,
    words: impl Fn(&T) -> W,
) -> Parses<'a, T> {
    let read = |value| text.strip_prefix(words(&value).as_ref()).map(|rest| (value, rest));
    values.into_iter().filter_map(read).collect()
}
