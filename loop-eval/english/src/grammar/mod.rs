//! A backtracking grammar over word tables.
//!
//! A rule takes a position and returns every way to read on from it, the likeliest first. A reading
//! counts only if it accounts for every token, so no rule needs to guard against leftovers.

mod action;
mod amount;
mod anaphor;
mod change;
mod collection;
mod context;
mod detail;
mod determiner;
mod ellipsis;
mod event;
mod kind;
mod label;
mod member;
mod modifier;
mod name;
mod network;
mod noun;
mod operand;
mod order;
mod people;
mod sorting;
mod verb;

mod predicate;
mod statement;
mod step;
mod value;
mod vocabulary;
mod when;

use std::cell::{Cell, RefCell};

pub(super) use self::anaphor::Referents;
pub(super) use self::statement::{ClauseShape, PreviousClause, Statement};
pub(super) use self::value::literal;
use super::lexicon::find;
use super::meaning::{Details, Mark, Noun, Nouns, Said};
use super::token::Token;
use super::vocabulary::Vocabulary;
use loop_formula::Kind;
use loop_formula::{Operand, Pattern, StepRef};

/// Readings, each with the position after it.
pub(super) type Reads<T> = Vec<(T, usize)>;

/// Rows of a meaning and the phrases for it.
type Table<T> = &'static [(T, &'static str)];

/// How many readings of one rule at one position are kept.
const MAX_READINGS: usize = 64;

/// How deep phrases may nest.
const MAX_DEPTH: usize = 8;

/// Some rules look over all of a sentence, so a look-up costs one more for each so many tokens.
const LONG_SENTENCE: usize = 100;

/// The fuel for copying one noun, fact or detail.
pub(super) const COPY: usize = 20;

/// Reads one sentence.
pub(super) struct Parser<'a> {
    tokens: &'a [Token],
    /// Table look-ups left, which bounds the time that any input can take.
    fuel: &'a Cell<u64>,
    /// The words of the script and the recording. At any try, they tell whether a word names a step.
    pub(super) vocabulary: &'a Vocabulary,
    /// At the second try, the vocabulary and capitals mark names. At the first, only quotes do.
    is_loose: bool,
    /// For each token, whether it opens a name of the recording, and so is no word of the grammar.
    in_names: Vec<bool>,
    /// Whether it is all in capitals, which then mark nothing.
    is_shouted: bool,
    referents: RefCell<Referents>,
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
    operands: Memo<Operand>,
    leads: Memo<(Vec<Mark>, bool)>,
    timed: Memo<Vec<Mark>>,
    /// Without "is" before them, and with it.
    predicates: [Memo<Said>; 2],
    /// For each way to announce them.
    details: [Memo<Details>; 3],
}

impl Memos {
    /// Forgets what a pronoun can be a part of.
    fn clear(&self) {
        self.nouns.0.take();
        self.lists.0.take();
        self.timed.0.take();
        self.operands.0.take();
        self.predicates.iter().for_each(|memo| drop(memo.0.take()));
    }
}

impl<'a> Parser<'a> {
    pub(super) fn new(
        tokens: &'a [Token],
        fuel: &'a Cell<u64>,
        vocabulary: &'a Vocabulary,
        is_loose: bool,
    ) -> Self {
        let (referents, memos) = Default::default();
        let in_names = (0..tokens.len())
            .map(|at| is_loose && label::opens_shown_name(vocabulary, tokens, at))
            .collect();
        let is_shouted =
            tokens.iter().all(|it| it.is_quoted() || !it.text.contains(char::is_lowercase));
        Self {
            tokens,
            fuel,
            vocabulary,
            is_loose,
            in_names,
            is_shouted,
            referents,
            depth: Cell::new(0),
            memos,
        }
    }

    /// Whether this is the second try, which also takes the looser constructions of notes and tickets.
    pub(super) fn is_loose(&self) -> bool {
        self.is_loose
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

    /// Pays for some work, if the fuel allows it.
    pub(super) fn spend(&self, amount: usize) -> bool {
        self.fuel.set(self.fuel.get().saturating_sub(amount as u64));
        !self.is_spent()
    }

    /// The end of each of the phrases that is here, the longest first.
    fn ends(&self, at: usize, phrases: &str) -> Vec<usize> {
        let mut ends = Vec::new();
        if at < self.tokens.len()
            && self.spend(1 + self.tokens.len() / LONG_SENTENCE)
            && !self.in_names[at]
        {
            find(phrases, self.tokens, at, &mut |end| ends.push(end));
        }
        ends.sort_unstable_by(|a, b| b.cmp(a));
        ends.dedup();
        ends
    }

    /// The end of the longest of the phrases that is here.
    pub(super) fn eat(&self, at: usize, phrases: &str) -> Option<usize> {
        self.ends(at, phrases).first().copied()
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
        let row = |(meaning, phrases): &(T, &str)| {
            self.ends(at, phrases).into_iter().map(|end| (meaning.clone(), end)).collect::<Vec<_>>()
        };
        let mut reads: Reads<T> = table.iter().flat_map(row).collect();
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
        self.spend(COPY * reads.len());
        reads.truncate(MAX_READINGS);
        reads
    }

    /// The tokens as they were typed, with a space wherever there was a gap.
    fn typed(&self, from: usize, to: usize) -> String {
        super::token::typed(&self.tokens[from..to])
    }
}

/// Changes the meaning of each reading.
fn map<T, U>(reads: impl IntoIterator<Item = (T, usize)>, change: impl Fn(T) -> U) -> Reads<U> {
    reads.into_iter().map(|(meaning, end)| (change(meaning), end)).collect()
}
