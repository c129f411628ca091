//! Fits the patterns of `wordings.rs` to the terms of a line.

use std::ops::Range;
use std::sync::LazyLock;

use loop_eval::{Quoting, Term};

use super::wordings::{CLASSES, WORDINGS};

enum Part {
    /// Any one of some runs of words.
    Choice(Vec<Vec<&'static str>>),
    Slot(&'static str),
}

pub(super) struct Pattern(Vec<(Part, bool)>);

/// Each slot that was filled, and with which terms.
pub(super) type Filled = Vec<(&'static str, Range<usize>)>;

pub(super) static ROWS: LazyLock<Vec<(Pattern, &str)>> = LazyLock::new(|| {
    WORDINGS.iter().map(|(pattern, step)| (Pattern::new(pattern), *step)).collect()
});

/// Whether a wording can begin with a word.
pub(super) fn is_verb(word: &str) -> bool {
    ROWS.iter().any(|(pattern, _)| pattern.verbs().any(|it| it == word))
}

/// The runs of words that `a|b_c|@class` stands for, the longest first.
pub(super) fn choices(source: &'static str) -> Vec<Vec<&'static str>> {
    let class = |name: &str| CLASSES.iter().find(|it| Some(it.0) == name.strip_prefix('@'));
    let expand =
        |it: &'static str| class(it).map_or(vec![it.split('_').collect()], |it| choices(it.1));
    let mut all: Vec<_> = source.split('|').flat_map(expand).collect();
    all.sort_by_key(|it| std::cmp::Reverse(it.len()));
    all
}

/// Whether some words stand at a place. After a line's first word, a capital marks a name: "Set
/// the To date to today".
pub(super) fn stands(words: &[&str], terms: &[Term], at: usize) -> bool {
    words.iter().enumerate().all(|(offset, word)| {
        terms.get(at + offset).is_some_and(|term| {
            term.quoting == Quoting::Bare && term.text == *word
                || at + offset == 0 && term.is_any(word)
                || at == 0
                    && term.is_any(word)
                    && !term.text.chars().skip(1).any(char::is_uppercase)
        })
    })
}

/// How many terms the longest of some choices takes at a place, if any stands there.
pub(super) fn length_at(source: &'static str, terms: &[Term], at: usize) -> Option<usize> {
    choices(source).iter().find(|it| stands(it, terms, at)).map(Vec::len)
}

impl Pattern {
    fn new(source: &'static str) -> Self {
        let part = |source: &'static str| {
            let own = source.trim_end_matches('?');
            let slot = own.strip_prefix('{').and_then(|it| it.strip_suffix('}'));
            (slot.map_or_else(|| Part::Choice(choices(own)), Part::Slot), own != source)
        };
        Self(source.split(' ').map(part).collect())
    }

    /// The words that it can begin with.
    pub(super) fn verbs(&self) -> impl Iterator<Item = &'static str> {
        let first = self.0.first().and_then(|(part, _)| match part {
            Part::Choice(choices) => Some(choices),
            Part::Slot(_) => None,
        });
        first.into_iter().flatten().map(|it| it[0])
    }

    /// The first way in which it fits all the terms. `takes` tells whether a slot takes some.
    pub(super) fn fit(
        &self,
        terms: &[Term],
        takes: &dyn Fn(&str, Range<usize>) -> bool,
    ) -> Option<Filled> {
        fit(&self.0, terms, 0, takes)
    }
}

fn fit(
    parts: &[(Part, bool)],
    terms: &[Term],
    at: usize,
    takes: &dyn Fn(&str, Range<usize>) -> bool,
) -> Option<Filled> {
    let Some(((part, is_optional), rest)) = parts.split_first() else {
        return (at == terms.len()).then(Vec::new);
    };
    let without = || if *is_optional { fit(rest, terms, at, takes) } else { None };
    match part {
        Part::Choice(choices) => {
            let mut there = choices.iter().filter(|it| stands(it, terms, at));
            there.find_map(|it| fit(rest, terms, at + it.len(), takes)).or_else(without)
        }
        Part::Slot(name) => without().or_else(|| {
            (at + 1..=terms.len()).find_map(|end| {
                let mut filled = fit(rest, terms, end, takes).filter(|_| takes(name, at..end))?;
                filled.push((name, at..end));
                Some(filled)
            })
        }),
    }
}
