//! Clauses whose subject is a step: `clicking "Save" closes the dialog`.

use super::statement::Statement;
use super::vocabulary::{EFFECTS, TRENDS};
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Mark, Noun, Nouns, Said};
use loop_formula::{Anchor, Predicate, State, StepRef, TextOp};

impl Parser<'_> {
    /// Steps that no "after" announces. There "opens on …" and "the form is sent" are claims instead.
    pub(super) fn own_steps(&self, at: usize) -> Reads<(Anchor, Vec<Mark>)> {
        let finite = self.key(at).ends_with('s') && self.eat(at, "press|dismiss|users").is_none();
        // "Empty state", "confirm dialog".
        let finite = finite || self.eat(at, "empty state|confirm/delete/edit/search/upload/add/save dialog/modal/popup/prompt/form").is_some();
        let finite = finite
            || self.capitals(at).is_some_and(|end| {
                end > at + 1 && self.eat(end, "dialog|modal|form|page").is_some()
            });
        let mut steps = self.step_anchors(at);
        steps.retain(|(_, end)| {
            !finite && (at..*end).all(|at| self.eat(at, "is|are|was|were|gets").is_none())
        });
        steps
    }

    pub(super) fn caused(&self, at: usize) -> Reads<Statement> {
        let mut reads = Vec::new();
        for ((anchor, marks), next) in self.own_steps(at) {
            // "The checkout" may name the whole flow rather than a step.
            let loose = if self.key(at) == "the" { Mark::Unlisted } else { Mark::Filler };
            let cause = [vec![Mark::After(anchor), loose], marks].concat();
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
                    let places = self.eat(end, "to|from|into|onto").filter(|_| {
                        matches!(
                            said,
                            Said::Is(Predicate::Visible | Predicate::Gone, ..) | Said::Added
                        )
                    });
                    let places = places.map_or(Vec::new(), |at| self.nouns(at));
                    let mut saids = map(places, |place| Said::In(Box::new(said.clone()), place));
                    saids.push((said.clone(), end));
                    reads.extend(Self::state(&list, &marks, saids));
                }
            }
            for (trend, next) in self.rows(verb, TRENDS).into_iter().chain(self.rows(
                verb,
                &[(loop_formula::Trend::Any, "set~|reset~|switch~|turn~|flip~|return~|bump~")],
            )) {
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
            for (list, end) in
                self.eat(verb, "bring~|scroll~").map_or(Vec::new(), |at| self.noun_lists(at))
            {
                let in_view = Said::Is(Predicate::State(State::InView), false, Aspect::State);
                let said = self.eat(end, "back? into view").map(|end| (in_view, end));
                reads.extend(Self::state(&list, &marks, said.into_iter().collect()));
            }
            if let Some(next) = self.eat(verb, "narrow~|filter~|cut~|bring~|take~") {
                for (list, end) in self.noun_lists(next) {
                    let values = self
                        .eat(end, "back/down/up? to")
                        .map_or(Vec::new(), |at| self.outcomes_at(at));
                    reads.extend(Self::state(&list, &marks, values));
                }
            }
            let page = Nouns::from(Noun::viewer());
            // "Gives the homeowner a warning".
            for end in self
                .eat(verb, "give~|show~|get~|earn~|hand~|offer~")
                .map_or(Vec::new(), |at| self.person_ends(at))
            {
                let given = self.objects(end, &Aspect::Appearance).into_iter().filter(|_| {
                    self.eat(end, "a|an|no|the|all").is_some()
                        || self.quoted(end).is_some()
                        || self.whole(end).is_some()
                });
                let ignored = [marks.clone(), vec![Mark::Ignored(verb + 1..end)]].concat();
                let given =
                    given.flat_map(|(it, end)| [(it.clone(), end), (it, self.skip(end, "back"))]);
                reads.extend(Self::state(&page, &ignored, given.collect()));
            }
            let mut saids = self.predicates(verb, false);
            // "Signing up succeeds".
            if let Some(Mark::After(Anchor::Step(StepRef::Described {
                verb: None,
                words: Some(flow),
                ..
            }))) = cause.first()
            {
                let done = saids.iter().filter(|(said, _)| matches!(said, Said::Completes));
                reads.extend(Self::state(
                    &page,
                    &marks,
                    done.map(|(_, end)| (Said::Can(flow.clone()), *end)).collect(),
                ));
            }
            saids.retain(|(said, _)| {
                matches!(
                    said,
                    Said::Shows(..)
                        | Said::Arrives(..)
                        | Said::Logs(_)
                        | Said::Of(..)
                        | Said::Only(_)
                        | Said::Lists(..)
                ) && self.key(verb) != "with"
            });
            reads.extend(Self::state(&page, &marks, saids));
        }
        map(reads, |statement| Statement { cause: cause.to_vec(), ..statement.after(cause) })
    }
}
