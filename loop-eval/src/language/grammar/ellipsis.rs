//! Clauses that leave something out, and lean on the clause before or on the page.

use super::statement::{Shape, Statement};
use super::{Parser, Reads, map};
use crate::claim::{Pattern, Predicate, Subject};
use crate::kind::Kind;
use crate::language::meaning::{Aspect, Fact, Mark, Noun, Nouns, Role, Said};

impl Parser<'_> {
    /// What is not there in place of what is: `shows "Paid", not "Pending"`.
    pub(super) fn contrasts(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let shown = previous.facts.iter().all(Fact::is_presence)
            && !previous.is_negated()
            && !previous.subject.is_denied();
        let Some((mark, next)) =
            self.row(at, &[(Mark::Not, "not"), (Mark::Never, "never")]).filter(|_| shown)
        else {
            return Vec::new();
        };
        let mut reads = Vec::new();
        for (list, end) in self.noun_lists(next) {
            let passing = list.nouns.iter().any(|noun| noun.text == Some(Pattern::Placeholder));
            let aspect = if passing && mark == Mark::Not { Aspect::Final } else { Aspect::State };
            reads.extend(Self::state(
                &list,
                std::slice::from_ref(&mark),
                vec![(Said::Is(Predicate::Visible, false, aspect), end)],
            ));
        }
        map(reads, |statement| Statement { shape: Shape::Complement, ..statement })
    }

    /// A clause that leaves out its subject, or its verb too.
    pub(super) fn elliptical(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        // Only a thing can do these, so "without" keeps the subject.
        if let Some(verb) = self.eat(at, "without ever?").filter(|verb| {
            self.eat(*verb, "vanishing|disappearing|decreasing|dropping|falling|resetting|going")
                .is_some()
        }) {
            return map(self.verb_phrases(verb, &previous.subject, false), |statement| {
                statement.after(&[Mark::Never])
            });
        }
        if !previous.cause.is_empty() {
            return self.effects(at, &previous.cause);
        }
        if previous.subject.is_denied()
            || self.eat(at, "fail/fails if/when").is_some()
            || previous.shape == Shape::Noun
            || self.key(at) == "on" && self.colour(at + 2).is_some()
            || self.eat(at, "with").is_some() && previous.subject.nouns[0].as_thing().is_some()
        {
            return Vec::new();
        }
        let mut reads = map(self.verb_phrases(at, &previous.subject, false), |s| Statement {
            shape: Shape::Subjectless,
            ..s
        });
        let opens_sentence = at == 0 && self.eat(at, "never|not|always").is_none();
        let valued = !opens_sentence
            && previous
                .subject
                .nouns
                .iter()
                .all(|noun| noun.text.is_none() && noun.role != Role::There);
        let complements = self.verb_phrases(at, &previous.subject, true).into_iter();
        let complements =
            complements.filter(|(s, _)| valued && !s.facts.iter().any(Fact::compares_things));
        reads.extend(map(complements, |s| Statement { shape: Shape::Complement, ..s }));
        reads.retain_mut(|(statement, _)| {
            if let (Shape::Complement, Some(before)) = (statement.shape, previous.facts.last()) {
                statement.facts.iter_mut().for_each(|fact| fact.follow(before));
            }
            let own = statement
                .marks
                .iter()
                .any(|mark| !matches!(mark, Mark::Filler | Mark::Properly | Mark::Become));
            let finite = self.key(at).ends_with('s') && statement.shape == Shape::Subjectless
                || self.key(at) == "should"
                || self.key(at) == "must";
            let fault = statement.facts.iter().all(Fact::is_fault);
            if self.key(at) == "with" {
                return true;
            }
            let adjective = !finite && !own;
            if !own && previous.is_negated() && fault || adjective && !previous.is_negated() {
                statement.inherited =
                    previous.marks.iter().filter(|mark| mark.is_adverb()).cloned().collect();
                return true;
            }
            // Whether the "not" of "not empty and disabled" covers both is anyone's guess.
            !adjective
        });
        reads
    }

    /// A clause that leaves out "visible": `"A" appears, but "B" does not`.
    pub(super) fn echoes(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (subject, next) in
            self.noun_lists(at).into_iter().filter(|_| previous.facts.iter().all(Fact::is_presence))
        {
            for ((marks, _), end) in self.leads(next) {
                let echoed = marks.iter().any(Mark::negates)
                    || (end > next && self.follows(end, "does|do|is|are|should|too"));
                if end == self.tokens.len() && echoed {
                    let busy = subject.nouns[0].kind() == Some(Kind::Spinner);
                    let said = Said::Is(
                        Predicate::Visible,
                        false,
                        if busy { Aspect::State } else { Aspect::Appearance },
                    );
                    reads.extend(Self::state(&subject, &marks, vec![(said, end)]));
                }
            }
        }
        reads
    }

    /// A clause with no subject: "no errors", `shows "Done"`, "without freezing".
    pub(super) fn verbless(&self, at: usize) -> Reads<Statement> {
        let page = Nouns::from(Noun::page());
        let mut reads = self.verb_phrases(at, &page, false);
        reads.extend(self.verb_phrases(at, &Noun::viewer().into(), false));
        let loads = self.eat(at, "load~|render~").is_some();
        reads.retain(|(statement, _)| loads || !statement.facts.iter().any(Fact::is_idle));
        reads.iter_mut().for_each(|(statement, _)| statement.shape = Shape::Subjectless);
        // "A 6 second clip".
        for (statement, end) in
            self.eat(at, "a|an").map_or(Vec::new(), |at| self.verb_phrases(at, &page, false))
        {
            reads.extend(self.eat(end, "clip|video|gif|animation").map(|end| (statement, end)));
        }
        if let Some(end) = self.eat(at, "with? a? clean/quiet console") {
            reads.extend(Self::state(
                &Noun::new(Subject::Console, Role::Plain).into(),
                &[],
                vec![(Said::Clean, end)],
            ));
        }
        if let Some((colour, next)) = self.eat(at, "on a").and_then(|at| self.colour(at))
            && let Some(end) = self.eat(next, "background")
        {
            let coloured = Said::Is(Predicate::Coloured(colour), false, Aspect::State);
            reads.extend(Self::state(
                &Noun::new(Subject::Background, Role::Plain).into(),
                &[],
                vec![(coloured, end)],
            ));
        }
        let without = self.eat(at, "without|the? absence of");
        let start = without.unwrap_or_else(|| self.skip(at, "with|the? presence of"));
        if without.is_some() {
            reads.extend(map(self.verb_phrases(start, &page, false), |statement| {
                statement.after(&[Mark::Never])
            }));
        }
        for (list, end) in
            self.noun_lists(if without.is_some() { self.skip(start, "ever") } else { start })
        {
            let list = if without.is_some() { list.denied() } else { Some(list) };

            let Some(list) = list.filter(Nouns::stands_alone) else { continue };
            let said = Said::Is(Predicate::Visible, false, Aspect::Event);
            let alone = Self::state(&list, &[], vec![(said, end)]);
            reads.extend(map(alone, |statement| Statement { shape: Shape::Noun, ..statement }));
        }
        reads
    }
}
