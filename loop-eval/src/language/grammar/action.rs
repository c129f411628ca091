//! Clauses whose subject is a step: `clicking "Save" closes the dialog`.

use super::statement::Statement;
use super::vocabulary::{EFFECTS, TRENDS};
use super::{Parser, Reads, map};
use crate::claim::{Predicate, TextOp};
use crate::language::meaning::{Mark, Noun, Nouns, Said};

impl Parser<'_> {
    pub(super) fn caused(&self, at: usize) -> Reads<Statement> {
        let mut reads = Vec::new();
        for ((anchor, marks), next) in self.step_anchors(at) {
            let cause = [vec![Mark::After(anchor)], marks].concat();
            reads.extend(self.effects(next, &cause));
        }
        reads
    }

    /// What a step brings about.
    pub(super) fn effects(&self, at: usize, cause: &[Mark]) -> Reads<Statement> {
        let mut reads = Vec::new();
        for ((marks, _), verb) in self.leads(at).into_iter().filter(|((_, copula), _)| !copula) {
            for (said, next) in self.rows(verb, EFFECTS) {
                for (list, end) in self.noun_lists(next) {
                    let places = self.eat(end, "to|from").filter(|_| {
                        matches!(said, Said::Is(Predicate::Visible | Predicate::Gone, ..))
                    });
                    let places = places.map_or(Vec::new(), |at| self.nouns(at));
                    let mut saids = map(places, |place| Said::In(Box::new(said.clone()), place));
                    saids.push((said.clone(), end));
                    reads.extend(Self::state(&list, &marks, saids));
                }
            }
            for (trend, next) in self
                .rows(verb, TRENDS)
                .into_iter()
                .chain(self.rows(verb, &[(crate::claim::Trend::Any, "set~|reset~")]))
            {
                for (list, end) in self.noun_lists(next) {
                    let mut saids = self.trend(trend, end);
                    saids.extend(
                        self.eat(end, "back? to")
                            .map_or(Vec::new(), |at| self.values(at, TextOp::Is)),
                    );
                    reads.extend(Self::state(&list, &marks, saids));
                }
            }
            for (list, end) in self
                .eat(verb, "make~|cause~|leave~|keep~|mark~")
                .map_or(Vec::new(), |at| self.noun_lists(at))
            {
                let made = self.verb_phrases(self.skip(end, "to"), &list, true);
                reads.extend(map(made, |statement| statement.after(&marks)));
            }
            let page = Nouns::from(Noun::viewer());
            let mut saids = self.predicates(verb, false);
            saids.retain(|(said, _)| {
                matches!(said, Said::Shows(..) | Said::Arrives(..) | Said::Logs(_))
                    && self.key(verb) != "with"
            });
            reads.extend(Self::state(&page, &marks, saids));
        }
        map(reads, |statement| Statement { cause: cause.to_vec(), ..statement.after(cause) })
    }
}
