//! What is said of the members of a collection that was just named, or is named with them.

use loop_formula::{Comparison, Kind, ListMatch, Ordinal, Pattern, Pick, Predicate as P};

use super::detail::DetailOpener;
use super::{ClauseShape, Parser, Reads, Statement, Table, map};
use crate::meaning::{Aspect, Details, Fact, Mark, Noun, NounRole, Nouns, Said};
use std::ops::Range;

const ENDS: Table<Ordinal> = &[
    (Ordinal::Nth(1), "starting/beginning/opening with/at/from|led/headed/topped by"),
    (Ordinal::Last, "ending/finishing/closing with/at/on"),
];

impl Parser<'_> {
    /// What follows a number of things and says which they are: "2 tours, A and B", "starting with A".
    pub(super) fn spelt_out(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        if !self.is_loose() || previous.is_negated() {
            return Vec::new();
        }
        let mut reads = self.no_others(at, previous);
        let Some(many) = self.referents().many else { return reads };
        for (which, next) in self.rows(at, ENDS) {
            let mut one = Noun { plural: false, ..many.clone() };
            one.thing_mut().into_iter().for_each(|it| it.pick = Pick::At(which));
            let details = self.details(self.skip(next, "the"), DetailOpener::Listed);
            // What follows is said of them all again.
            let said = Self::state(&one.into(), &[], map(details, Said::Such));
            reads.extend(map(said, |it| Statement { subject: many.clone().into(), ..it }));
        }
        let count =
            previous.facts.last().and_then(|it| it.count()).filter(|_| self.follows(at, ",|:"));
        let all = Nouns::from(Noun { plural: false, ..many });
        if count == Some(1) {
            let is_named = self
                .labels(at)
                .iter()
                .any(|(_, end)| self.token(*end).is_none_or(|it| it.key == ","));
            let details = self.details(at, DetailOpener::Listed).into_iter().filter(|_| is_named);
            reads.extend(Self::state(&all, &[], map(details, Said::Such)));
        }
        let attached = self
            .details(at, DetailOpener::Attached)
            .into_iter()
            .filter(|_| count == Some(1) && self.eat(at, "by|from").is_some());
        reads.extend(Self::state(&all, &[], map(attached, Said::Such)));
        let series = self.series_of_texts(at).into_iter().filter(|(it, _)| {
            Some(it.len()) == count && it.iter().all(|it| matches!(it, Pattern::Literal(_)))
        });
        reads.extend(Self::state(&all, &[], map(series, |it| Said::Lists(ListMatch::Only, it))));
        reads
    }

    /// "And no other pets are there", after the names of those that are.
    fn no_others(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let are_there =
            previous.facts.iter().all(Fact::is_presence) && previous.subject.texts().is_some();
        let nouns = self.eat(at, "no other").filter(|_| are_there).map_or(Vec::new(), |at| {
            self.common_nouns(at).into_iter().map(|(_, end)| (at..end, end)).collect()
        });
        let place = self.referents().place.unwrap_or_else(Noun::page);
        let only = |(sort, end): (Range<usize>, usize)| {
            let end = self.skip(end, "is/are? there/shown/listed/left/visible|appear~|remain~");
            Self::state(
                &place.clone().into(),
                &[Mark::Ignored(sort)],
                vec![(Said::Only(previous.subject.clone()), end)],
            )
        };
        nouns.into_iter().flat_map(only).collect()
    }

    /// Names between commas, in place of the noun that counts them: "the two dogs I liked, A and B,".
    pub(super) fn apposed(&self, at: usize) -> Reads<Nouns> {
        let mut reads = Vec::new();
        for (noun, comma) in self
            .nouns(at)
            .into_iter()
            .filter(|(_, end)| self.is_loose() && self.key(at) == "the" && self.key(*end) == ",")
        {
            let NounRole::Counted(Comparison::Equal, count) = noun.role else { continue };
            for (names, end) in self.series_of_texts(comma + 1) {
                let nouns = names.into_iter().map(|it| Noun::text(it).ignoring(at..comma));
                let nouns = Nouns { nouns: nouns.collect(), either: false };
                reads.extend(
                    (nouns.nouns.len() == count && self.key(end) == ",")
                        .then_some((nouns, end + 1)),
                );
            }
        }
        reads
    }

    /// "Card order: A, B, C".
    pub(super) fn ordered(&self, at: usize) -> Reads<Statement> {
        let kind = self.kinds(at).into_iter().find(|((kind, _), _)| {
            matches!(kind, Kind::Card | Kind::Row | Kind::Item | Kind::Tab | Kind::Column)
        });
        let (kind, next) = kind.map_or(
            (Kind::Item, self.skip(at, "new|list|result|display|table")),
            |((kind, _), end)| (kind, end),
        );
        let from =
            self.eat(next, "order now/still? :|order is now/still? :?").filter(|_| next > at);
        let mut all = Noun::of_kind(kind, None);
        all.thing_mut().into_iter().for_each(|it| it.pick = Pick::Every);
        let series = from.map_or(Vec::new(), |at| self.series_of_texts(at));
        let names = series
            .into_iter()
            .filter(|(it, _)| it.iter().all(|it| matches!(it, Pattern::Literal(_))));
        Self::state(&all.into(), &[], map(names, |it| Said::Lists(ListMatch::InOrder, it)))
    }

    /// "Nothing from Mike in the thread".
    pub(super) fn nothing_about(&self, at: usize) -> Reads<Statement> {
        let from = self.eat(at, "nothing about/from/by").filter(|_| self.is_loose());
        let texts = from
            .map_or(Vec::new(), |at| self.nouns(at))
            .into_iter()
            .filter(|(it, _)| it.text.is_some());
        let absent = |(noun, end): (Noun, usize)| {
            let said = Said::Is(P::Visible, false, Aspect::State);
            Self::state(
                &noun.into(),
                &[Mark::Not],
                vec![(said, self.skip(end, "is? shown/listed/visible"))],
            )
        };
        map(texts.flat_map(absent), |it| Statement { shape: ClauseShape::Noun, ..it })
    }

    /// The rest of "only A is marked Featured": it is, and no other item is.
    pub(super) fn sole_bearer(&self, list: &Nouns, at: usize) -> Reads<Statement> {
        let bearer = |(details, end): (Details, usize)| {
            Some((Said::Sole(Noun::of_kind(Kind::Item, None).such_that(&details)?), end))
        };
        let details = self.leads(at).into_iter().filter(|((marks, _), _)| {
            marks.iter().all(|it| matches!(it, Mark::Filler | Mark::Still))
        });
        let details = details.flat_map(|((_, is), verb)| self.detailed(verb, is));
        Self::state(
            list,
            &[],
            details
                .filter_map(bearer)
                .filter(|_| self.is_loose() && list.nouns.len() == 1)
                .collect(),
        )
    }
}
