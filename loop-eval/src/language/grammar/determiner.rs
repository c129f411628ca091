//! What stands before a noun: "the", "no", "every", "the second", "at least 3".

use super::{Parser, Reads, Table, map};
use crate::claim::{Comparison, Ordinal, Pick};
use crate::language::meaning::{Noun, Role};

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Determiner {
    Bare,
    The,
    A,
    Every,
    No,
    At(Ordinal),
    Counted(Comparison, usize),
    NumberOf,
}

const DETERMINERS: Table<Determiner> = &[
    (Determiner::The, "the|my|your|our|their|its|this|that|these|those|the user 's"),
    (Determiner::A, "a|an|any|some|any/one/some of the|any kind/sort of|another|a/any single"),
    (Determiner::Every, "every single?|each|all the/my?|all/each/both of the/my|both|the set of"),
    (
        Determiner::No,
        "no|zero|0|none of the/my/its|not a/one single|not one|no kind/sort/sign/trace of a/an/the?|\
         absolutely no|nothing like",
    ),
    (Determiner::NumberOf, "the? total? number/count of the?"),
];

impl Parser<'_> {
    pub(super) fn determiners(&self, at: usize) -> Reads<Determiner> {
        let mut reads = self.rows(at, DETERMINERS);
        let after_article = self.skip(at, "the|my|its");
        // With no article, the "first" of `first "A", then "B"` orders events.
        let picks =
            |(_, end): &(Ordinal, usize)| after_article > at || !self.kinds(*end).is_empty();
        reads.extend(map(self.ordinal(after_article).filter(picks), Determiner::At));
        let edges = &[(Ordinal::Nth(1), "topmost"), (Ordinal::Last, "bottommost")];
        reads.extend(map(self.row(after_article, edges), Determiner::At));
        let number = |at| {
            let single = self.eat(at, "a single").map(|end| (1, end));
            self.whole(at).or(single).into_iter().collect()
        };
        for ((how, count), end) in self.compared(self.skip(at, "all|the|a total of"), number) {
            if (how, count) != (Comparison::Equal, 0) || end > at + 1 {
                reads.push((Determiner::Counted(how, count), end));
            }
        }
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
        let pick = match self {
            Self::Bare | Self::The if plural => Pick::Every,
            Self::Bare | Self::The => Pick::The,
            Self::Every => Pick::Every,
            Self::At(which) => Pick::At(which),
            Self::A | Self::No | Self::Counted(..) | Self::NumberOf => Pick::Any,
        };
        noun.denied = self == Self::No;
        noun.plural = plural && matches!(self, Self::Bare | Self::The);
        match (self, &mut noun.role) {
            (Self::Counted(how, count), Role::Plain | Role::Errors) => {
                noun.role = Role::Counted(how, count);
            }
            (Self::NumberOf, Role::Plain | Role::Errors) => noun.role = Role::NumberOf,
            (Self::Counted(Comparison::AtLeast, 1), _) => {}
            (Self::Counted(..) | Self::NumberOf, _) => return None,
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
