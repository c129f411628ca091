//! Nouns that stand for what an earlier clause named: "them", "each one", "the top one".

use loop_formula::number::Quantity;
use loop_formula::{Comparison, Description, Pick, Predicate, Subject};

use super::determiner::Determiner;
use super::statement::Statement;
use super::{Memos, Parser, Reads};
use crate::meaning::{Fact, Noun, NounRole};

/// What the clauses so far have named.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Referents {
    /// The last subject that is one thing, and the last things that are several.
    pub(crate) one: Option<Noun>,
    pub(crate) many: Option<Noun>,
    /// Where the last subject was said to be.
    pub(crate) place: Option<Noun>,
    /// Whose the last subject was: "Ada's status".
    pub(crate) person: Option<Noun>,
    /// What the last change was by.
    pub(crate) amount: Option<Quantity>,
}

impl Referents {
    /// These, after one more clause.
    pub(crate) fn after(&self, statement: &Statement) -> Self {
        let mut next = self.clone();
        let subject = statement.subject.referent();
        let owner = subject.as_thing().and_then(|it| match it.within?.what {
            Description::Text(name) => Some(Noun::text(name)),
            _ => None,
        });
        next.person = owner.or(next.person);
        let is_one = subject.role == NounRole::Plain
            && !subject.plural
            && matches!(&subject.subject, Subject::Thing(it) if it.pick != Pick::Every);
        next.one = Some(subject).filter(|_| is_one).or(next.one);
        for (thing, predicate) in statement.facts.iter().filter_map(Fact::topic) {
            let noun = |thing| Noun::new(Subject::Thing(thing), NounRole::Plain);
            if matches!(thing.what, Description::Named(_))
                && (thing.pick == Pick::Every || matches!(predicate, Some(Predicate::Count(..))))
            {
                let all = loop_formula::Thing { pick: Pick::Every, ..thing.clone() };
                next.many = Some(Noun { plural: true, ..noun(all) });
            }
            next.place = thing
                .within
                .clone()
                .map(|place| match &place.what {
                    Description::Text(text) => Noun::text(text.clone()),
                    _ => noun(*place),
                })
                .or(next.place);
            if let Some(Predicate::Changes(_, Some(amount))) = predicate {
                next.amount = Some(amount.clone());
            }
        }
        next
    }
}

/// The words that make a reading depend on the clauses before.
const ANAPHORS: &str = "which|it|its|his|her|with|starting|beginning|ending|that|them|they|their|one|ones|each|both|all|none|there|same|those|these";

impl Parser<'_> {
    /// Makes pronouns refer to these from now on.
    pub(crate) fn refer_to(&self, referents: &Referents) {
        let is_used = || (0..self.tokens.len()).any(|at| self.eat(at, ANAPHORS).is_some());
        if *self.referents.borrow() != *referents && is_used() {
            self.referents.replace(referents.clone());
            Memos::clear(&self.memos);
        }
    }

    pub(super) fn referents(&self) -> Referents {
        self.referents.borrow().clone()
    }

    /// "Them", "three of them", "each one", "the last one", and a number alone.
    pub(super) fn anaphors(&self, at: usize) -> Reads<Noun> {
        let Some(many) = self.referents.borrow().many.clone().filter(|_| self.is_loose()) else {
            return Vec::new();
        };
        let mut reads = Vec::new();
        let table = &[
            (
                Determiner::Every,
                "them|they|these|those|each one?|every one|each/all/both of them/these/those|every one of them|they all/both/each|all|both",
            ),
            (Determiner::No, "none of them/these/those|none|neither of them"),
            (Determiner::A, "any/some of them/these/those"),
            (Determiner::The, "the ones"),
        ];
        let mut determiners = self.rows(at, table);
        for (determiner, next) in self.determiners(at) {
            let end = match determiner {
                Determiner::Counted(..) | Determiner::All(_) => {
                    // "One called Personal".
                    let is_elided =
                        self.eat(next, "called|named|titled|is|are|has|have|with|for").is_some();
                    self.eat(next, "of them/these/those|in all/total").or(is_elided.then_some(next))
                }
                Determiner::At(_) => self.eat(next, "one|of them"),
                _ => None,
            };
            determiners.extend(end.map(|end| (determiner, end)));
        }
        for (determiner, end) in determiners {
            let mut noun = many.clone();
            let is_renamed = self.eat(end, "called|named|titled").is_some()
                && determiner != Determiner::Counted(Comparison::Equal, 0);
            if let Some((all, _)) = noun.split().filter(|_| is_renamed) {
                noun.subject = Subject::Thing(all);
            }
            let is_plural = self.eat(at, "them|they|these|those|the ones") == Some(end);
            reads.extend(
                determiner.apply(noun, true).map(|noun| (Noun { plural: is_plural, ..noun }, end)),
            );
        }
        reads
    }
}
