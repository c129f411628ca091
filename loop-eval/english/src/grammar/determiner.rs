//! What stands before a noun: "the", "no", "every", "the second", "at least 3".

use super::{Parser, Reads, Table, map};
use crate::meaning::{Noun, NounRole};
use crate::words::has;
use loop_formula::Kind;
use loop_formula::{Comparison, Ordinal, Pick, Trend};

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
    /// "All four".
    All(usize),
    Another,
    NumberOf,
    /// "More", "one fewer".
    Trending(Trend, Option<usize>),
}

const DETERMINERS: Table<Determiner> = &[
    (Determiner::The, "the|my|your|our|their|its|his|her|this|that|these|those|the user 's"),
    (Determiner::A, "a|an|any|some|any/one/some of the|any kind/sort of|any single"),
    (
        Determiner::Every,
        "every single?|each|all the/my/their?|all/each/both of the/my/their|both|the set of|every one of the/my",
    ),
    (Determiner::Another, "another|a second"),
    (
        Determiner::No,
        "no|none of the/my/its|not a/one single|not one|no kind/sort/sign/trace of a/an/the?|\
         absolutely no|nothing like|no any|not any",
    ),
    (Determiner::Trending(Trend::Up, None), "more|additional"),
    (Determiner::Trending(Trend::Down, None), "fewer"),
    (Determiner::Counted(Comparison::Equal, 0), "no more"),
    (Determiner::Zero, "zero|0"),
    (Determiner::NumberOf, "the? total? number/count of the?"),
];

impl Parser<'_> {
    pub(super) fn determiners(&self, at: usize) -> Reads<Determiner> {
        let mut reads = self.rows(at, DETERMINERS);
        // "Your Reservations" and "All Tasks" are labels.
        reads.retain(|_| at == 0 || self.capitals(at).is_none_or(|end| end == at + 1));
        let pair = self
            .eat(at, "both the/my?|both of the/my")
            .filter(|_| self.follows(at, "see~|show~|list~"));
        reads.splice(..0, pair.map(|end| (Determiner::All(2), end)));
        let after_article = self.skip(at, "the|my|its|a");
        // With no article, the "first" of `first "A", then "B"` orders events.
        let picks =
            |(_, end): &(Ordinal, usize)| after_article > at || !self.kinds(*end).is_empty();
        reads.extend(map(self.ordinal(after_article).filter(picks), Determiner::At));
        let edges = &[(Ordinal::Nth(1), "topmost"), (Ordinal::Last, "bottommost")];
        let ends = &[(Ordinal::Nth(1), "top"), (Ordinal::Last, "bottom")];
        let is_item = |(_, end): &(Ordinal, usize)| {
            self.eat(*end, "row|item|entry|card|result|one").is_some()
        };
        reads.extend(map(self.row(after_article, ends).filter(is_item), Determiner::At));
        reads.extend(map(self.row(after_article, edges), Determiner::At));
        let number = |at| -> Reads<usize> {
            let single = self
                .eat(at, "a single")
                .filter(|_| !(0..at).any(|at| has("not never without", self.key(at))))
                .map(|end| (1, end));
            self.whole(at).or(single).into_iter().collect()
        };
        let all = self.eat(at, "all the/my/of?|all of the/my|its|their|my");
        for ((how, count), end) in
            self.compared(all.unwrap_or_else(|| self.skip(at, "the|a total of")), number)
        {
            let trends = &[(Trend::Up, "more|additional|extra"), (Trend::Down, "fewer|less")];
            reads.extend(map(self.row(end, trends).filter(|_| how == Comparison::Equal), |it| {
                Determiner::Trending(it, Some(count))
            }));
            match (how, count) {
                (Comparison::Equal, 0) if end == at + 1 => {}
                (Comparison::Equal, 2..) if self.key(at) == "all" => reads.push((
                    Determiner::All(count),
                    self.skip(end, "of the/my/their/our/its/his/her"),
                )),
                _ => {
                    reads.push((Determiner::Counted(how, count), end));
                    reads.extend(
                        self.eat(end, "of the/my/their/our/its/his/her")
                            .map(|end| (Determiner::Counted(how, count), end)),
                    );
                }
            }
        }
        reads.extend(
            self.eat(at, "a single")
                .filter(|_| number(at).is_empty())
                .map(|end| (Determiner::A, end)),
        );
        reads.push((Determiner::Bare, at));
        reads
    }
}

impl Determiner {
    pub(super) fn counts(self) -> bool {
        matches!(self, Self::Counted(..) | Self::All(_) | Self::NumberOf)
    }

    /// The noun with this before it, if that makes sense.
    pub(super) fn apply(self, mut noun: Noun, plural: bool) -> Option<Noun> {
        if self == Self::Zero {
            let counted = noun.role == NounRole::Plain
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
            Self::Every | Self::All(_) => Pick::Every,
            Self::At(which) => Pick::At(which),
            Self::A
            | Self::No
            | Self::Zero
            | Self::Counted(..)
            | Self::NumberOf
            | Self::Another
            | Self::Trending(..) => Pick::Any,
        };
        noun.denied = self == Self::No;
        let is_request = matches!(noun.role, NounRole::Request { .. });
        noun.plural = if is_request {
            noun.plural || self == Self::Every
        } else {
            plural && matches!(self, Self::Bare | Self::The)
        };
        let kind = noun.kind();
        match (self, &mut noun.role) {
            (Self::Counted(how, count), NounRole::Plain | NounRole::Errors) => {
                noun.role = NounRole::Counted(how, count);
            }
            (Self::NumberOf, NounRole::Plain | NounRole::Errors) => noun.role = NounRole::NumberOf,
            (Self::Trending(trend, by), NounRole::Plain) if plural || by.is_some() => {
                noun.role = NounRole::Trending(trend, by)
            }
            (Self::All(count), NounRole::Plain) => noun.role = NounRole::All(count),
            // One more of what comes and goes is its second coming.
            (Self::Another, NounRole::Plain)
                if matches!(kind, Some(Kind::Toast | Kind::Message | Kind::Dialog)) =>
            {
                noun.role = NounRole::Counted(Comparison::AtLeast, 2);
            }
            (Self::Another, NounRole::Plain) => noun.role = NounRole::Trending(Trend::Up, None),
            (Self::Counted(Comparison::AtLeast, 1), _) => {}
            (Self::Counted(how, count), NounRole::Request { times, .. }) => {
                *times = Some((how, count))
            }
            (
                Self::Counted(..)
                | Self::All(_)
                | Self::Another
                | Self::NumberOf
                | Self::Trending(..),
                _,
            ) => return None,
            (_, NounRole::Request { all, .. }) => *all = pick != Pick::Any,
            (Self::At(_) | Self::Every, NounRole::Event(_)) => return None,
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
