//! What stands before a noun: "the", "no", "every", "the second", "at least 3".

use super::{Parser, Reads, Table, map};
use crate::claim::{Comparison, Ordinal, Pick, Trend};
use crate::kind::Kind;
use crate::language::meaning::{Noun, Role};
use crate::language::words::has;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Determiner {
    Bare,
    The,
    A,
    Every,
    No,
    /// No faults at all, but a count of anything else.
    Zero,
    At(Ordinal),
    Counted(Comparison, usize),
    NumberOf,
    /// "More", "fewer".
    Trending(Trend),
}

const DETERMINERS: Table<Determiner> = &[
    (Determiner::The, "the|my|your|our|their|its|this|that|these|those|the user 's"),
    (Determiner::A, "a|an|any|some|any/one/some of the|any kind/sort of|another|any single"),
    (Determiner::Every, "every single?|each|all the/my?|all/each/both of the/my|both|the set of"),
    (
        Determiner::No,
        "no|none of the/my/its|not a/one single|not one|no kind/sort/sign/trace of a/an/the?|\
         absolutely no|nothing like|no any|not any",
    ),
    (Determiner::Trending(Trend::Up), "more|additional"),
    (Determiner::Trending(Trend::Down), "fewer"),
    (Determiner::Counted(Comparison::Equal, 0), "no more"),
    (Determiner::Zero, "zero|0"),
    (Determiner::NumberOf, "the? total? number/count of the?"),
];

impl Parser<'_> {
    pub(super) fn determiners(&self, at: usize) -> Reads<Determiner> {
        let mut reads = self.rows(at, DETERMINERS);
        let after_article = self.skip(at, "the|my|its|a");
        // With no article, the "first" of `first "A", then "B"` orders events.
        let picks =
            |(_, end): &(Ordinal, usize)| after_article > at || !self.kinds(*end).is_empty();
        reads.extend(map(self.ordinal(after_article).filter(picks), Determiner::At));
        let edges = &[(Ordinal::Nth(1), "topmost"), (Ordinal::Last, "bottommost")];
        reads.extend(map(self.row(after_article, edges), Determiner::At));
        let number = |at| {
            let single = self
                .eat(at, "a single")
                .filter(|_| !(0..at).any(|at| has("not never without", self.key(at))))
                .map(|end| (1, end));
            self.whole(at).or(single).into_iter().collect()
        };
        for ((how, count), end) in self.compared(self.skip(at, "all|the|a total of"), number) {
            if (how, count) != (Comparison::Equal, 0) || end > at + 1 {
                reads.push((Determiner::Counted(how, count), end));
            }
        }
        reads.extend(self.eat(at, "a single").map(|end| (Determiner::A, end)));
        reads.push((Determiner::Bare, at));
        reads
    }
}

impl Determiner {
    pub(super) fn counts(self) -> bool {
        matches!(self, Self::Counted(..) | Self::NumberOf)
    }

    /// The noun with this before it, if that makes sense.
    pub(super) fn apply(self, mut noun: Noun, plural: bool) -> Option<Noun> {
        if self == Self::Zero {
            let counted = noun.role == Role::Plain
                && noun.text.is_none()
                && noun
                    .as_named()
                    .is_some_and(|named| named.tone.is_none() && named.kind != Some(Kind::Spinner));
            return if counted { Self::Counted(Comparison::Equal, 0) } else { Self::No }
                .apply(noun, plural);
        }
        let pick = match self {
            Self::Bare | Self::The if plural => Pick::Every,
            Self::Bare | Self::The => Pick::The,
            Self::Every => Pick::Every,
            Self::At(which) => Pick::At(which),
            Self::A
            | Self::No
            | Self::Zero
            | Self::Counted(..)
            | Self::NumberOf
            | Self::Trending(_) => Pick::Any,
        };
        noun.denied = self == Self::No;
        noun.plural = plural && matches!(self, Self::Bare | Self::The);
        match (self, &mut noun.role) {
            (Self::Counted(how, count), Role::Plain | Role::Errors) => {
                noun.role = Role::Counted(how, count);
            }
            (Self::NumberOf, Role::Plain | Role::Errors) => noun.role = Role::NumberOf,
            (Self::Trending(trend), Role::Plain) if plural => noun.role = Role::Trending(trend),
            (Self::Counted(Comparison::AtLeast, 1), _) => {}
            (Self::Counted(..) | Self::NumberOf | Self::Trending(_), _) => return None,
            (_, Role::Request { all, .. }) => *all = pick != Pick::Any,
            (Self::At(_) | Self::Every, Role::Event(_)) => return None,
            _ => {}
        }
        if matches!(self, Self::At(_) | Self::Every) {
            noun.text = None;
        }
        if let Some(thing) = noun.thing_mut() {
            thing.pick = pick;
        }
        Some(noun)
    }
}
