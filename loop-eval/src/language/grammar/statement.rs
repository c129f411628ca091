//! One clause: when, subject and predicate, in any of the orders that English allows.

use super::vocabulary::TRENDS;
use super::when::PREAMBLE;
use super::{Parser, Reads, map};
use crate::claim::Predicate;
use crate::language::meaning::{Aspect, Fact, Mark, Noun, Nouns, Role, Said, combine, facts};

/// How much of a clause was there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(in crate::language) enum Shape {
    Whole,
    /// Its subject is that of the clause before.
    Subjectless,
    /// So is its verb: "is a number, never NaN".
    Complement,
    /// A noun phrase alone: "no errors".
    Noun,
}

#[derive(Debug, Clone)]
pub(in crate::language) struct Statement {
    /// The marks that open it, which govern the rest of the sentence too.
    pub(in crate::language) front: Vec<Mark>,
    pub(in crate::language) marks: Vec<Mark>,
    pub(in crate::language) facts: Vec<Fact>,
    pub(in crate::language) subject: Nouns,
    /// The step that is its grammatical subject, if one is.
    pub(in crate::language) cause: Vec<Mark>,
    pub(in crate::language) shape: Shape,
}

/// The clause before, which pronouns and ellipsis refer to.
#[derive(Debug, Clone, Copy)]
pub(in crate::language) enum Previous<'a> {
    Nothing,
    Clause(&'a Statement),
    /// It was not understood, so nothing can lean on it.
    Unread,
}

impl Statement {
    /// This, with marks that came before it.
    pub(super) fn after(mut self, marks: &[Mark]) -> Self {
        self.marks.splice(..0, marks.iter().cloned());
        self
    }

    fn is_negated(&self) -> bool {
        self.marks.iter().any(Mark::negates)
    }
}

const MAX_MARKS: usize = 5;

impl Parser<'_> {
    /// A clause with all that says when.
    pub(in crate::language) fn statements(
        &self,
        at: usize,
        previous: Previous<'_>,
    ) -> Reads<Statement> {
        let it = match previous {
            Previous::Nothing => Noun::page(),
            Previous::Clause(statement) => statement.subject.referent(),
            Previous::Unread => Noun::unknown(),
        };
        let mut reads = Vec::new();
        for (front, start) in self.fronts(at, &it) {
            let mut cores = self.cores(start, &it);
            let place = if self.key(start).ends_with("ing") { 0 } else { cores.len() };
            cores.splice(place..place, self.caused(start));
            if let Previous::Clause(previous) = previous {
                cores.extend(self.elliptical(start, previous));
                cores.extend(self.echoes(start, previous));
            }
            // With no comma, "when the spinner is visible" must not leave "is visible" over.
            if !front.iter().any(Mark::is_anchor) || self.eat(start - 1, ",|:|then").is_some() {
                cores.extend(self.verbless(start));
            }
            for (core, end) in cores {
                for (marks, end) in self.tails(end, &core.subject.referent()) {
                    let marks = [core.marks.clone(), marks].concat();
                    reads.push((Statement { front: front.clone(), marks, ..core.clone() }, end));
                }
            }
        }
        reads
    }

    /// The ways to read what opens a clause.
    pub(in crate::language) fn fronts(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        self.runs(at, Vec::new(), |marks: &Vec<Mark>, at| {
            let mut reads = map(self.adverbials(at, it), |more| [marks.clone(), more].concat());
            // "At no point does the total show NaN".
            let inverted = self
                .eat(at, "does|do|did|should|must|will|may|can")
                .filter(|_| marks.last() == Some(&Mark::Never));
            reads.extend(inverted.map(|end| (marks.clone(), end)));
            reads.extend(self.ends(at, PREAMBLE).into_iter().map(|end| (marks.clone(), end)));
            reads.into_iter().map(|(marks, end)| (marks, self.skip(end, ",|:"))).collect()
        })
    }

    /// A step that stands alone, as in "Click Save", and so says when for what follows.
    pub(in crate::language) fn instructions(&self, at: usize) -> Reads<Vec<Mark>> {
        let at = self.skip(at, "steps :|steps to reproduce :|and|then|first");
        map(self.step_anchors(at), |(anchor, marks)| [vec![Mark::After(anchor)], marks].concat())
    }

    fn tails(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        self.runs(at, Vec::new(), |marks: &Vec<Mark>, at| {
            let mut reads = self.adverbials(at, it);
            if let Some(next) = self.eat(at, ",") {
                // What follows a comma is this clause's only if no other clause follows it.
                let ends =
                    |end: usize| end == self.tokens.len() || self.eat(end, ",? and/but").is_some();
                let aside = self.eat(next, "not? even").is_some();
                reads.extend(
                    self.adverbials(next, it).into_iter().filter(|(_, end)| aside || ends(*end)),
                );
            }
            map(reads, |more| [marks.clone(), more].concat())
        })
    }

    /// The auxiliaries before a verb, and whether one of them can stand for "is".
    pub(super) fn leads(&self, at: usize) -> Reads<(Vec<Mark>, bool)> {
        self.runs(at, (Vec::new(), false), |(marks, copula): &(Vec<Mark>, bool), at| {
            map(self.auxiliaries(at), |(mark, is)| {
                ([marks.clone(), vec![mark]].concat(), *copula || is)
            })
        })
    }

    /// Applies a rule none or more times, the fewest first.
    fn runs<T: Clone>(
        &self,
        at: usize,
        empty: T,
        rule: impl Fn(&T, usize) -> Reads<T>,
    ) -> Reads<T> {
        let mut reads = vec![(empty, at)];
        let mut from = 0;
        for _ in 0..MAX_MARKS {
            let longer: Reads<T> =
                reads[from..].iter().flat_map(|(so_far, at)| rule(so_far, *at)).collect();
            from = reads.len();
            reads.extend(longer.into_iter().take(super::MAX_READINGS));
        }
        reads
    }

    /// A subject and what is said of it.
    pub(super) fn cores(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let mut subjects = self.noun_lists(at);
        subjects.extend(self.eat(at, "it|they|this").map(|end| (it.clone().into(), end)));
        subjects.extend(
            self.eat(at, "nothing|nothing on/in the? page/screen/ui/app/video/game")
                .map(|end| (Noun { denied: true, ..Noun::page() }.into(), end)),
        );
        if let Some(next) = self.eat(at, "its|their") {
            let owned = self
                .nouns(next)
                .into_iter()
                .filter_map(|(noun, end)| Some((noun.within(it)?.into(), end)));
            subjects.splice(..0, owned);
        }
        let mut reads = Vec::new();
        for (mark, next) in self.rows(
            at,
            &[
                (Mark::AtStart, "the? very? first/opening frame"),
                (Mark::AtEnd, "the? very? last/final/closing frame"),
            ],
        ) {
            let said = self.verb_phrases(next, &Noun::page().into(), false);
            reads.extend(map(said, |statement| statement.after(std::slice::from_ref(&mark))));
        }
        if let Some(next) = self.eat(at, "the? captions/titles/texts/messages/words/steps/slides appear/come/show/are in this/the order :|the? captions/titles/texts/messages/words/steps/slides appear/come/show/are in order :") {
let (mut nouns, mut end) = (Vec::new(), next);
while let Some((text, next)) = self.quoted(self.skip(end, ",|,? and/then")) {
nouns.push(Noun::text(crate::claim::Pattern::Literal(text)));
end = next;
}
let appear = vec![(Said::Is(Predicate::Visible, false, Aspect::Appearance), end)];
if !nouns.is_empty() {
return Self::state(&Nouns { nouns, either: false }, &[Mark::InOrder], appear);
}
}
        // "There is a ball bouncing around".
        for (subject, next) in
            self.eat(at, "there is/are").map_or(Vec::new(), |at| self.noun_lists(at))
        {
            if self.key(next).ends_with("ing")
                && self.eat(next, "saying|reading|showing|containing").is_none()
            {
                reads.extend(self.verb_phrases(next, &subject, false));
            }
        }
        for (subject, next) in subjects {
            let terse = self.quantity(next).is_some() || self.colour(next).is_some();
            reads.extend(self.verb_phrases(
                next,
                &subject,
                terse && subject.nouns[0].text.is_none(),
            ));
        }
        if let Some(next) =
            self.eat(at, "not").filter(|next| self.eat(*next, "every|all").is_some())
        {
            reads.extend(map(self.nested(|| self.cores(next, it)), |core| {
                core.after(&[Mark::NotAll])
            }));
        }
        for (any, next) in self.rows(at, &[(true, "either"), (false, "both")]) {
            reads.extend(self.nested(|| self.compounds(next, any, it)));
        }
        reads
    }

    /// "Either A or B" and "both A and B", where each is a clause.
    fn compounds(&self, at: usize, any: bool, it: &Noun) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (first, end) in self.cores(at, it) {
            let Some(next) = self.eat(end, if any { ",? or" } else { "and" }) else { continue };
            let mut others = self.cores(next, it);
            others.extend(self.nested(|| self.compounds(next, any, it)));
            for (other, end) in others {
                let fact =
                    combine([(&first.marks, &first.facts), (&other.marks, &other.facts)], any);
                reads.extend(fact.map(|fact| {
                    (Statement { marks: Vec::new(), facts: vec![fact], ..first.clone() }, end)
                }));
            }
        }
        reads
    }

    pub(super) fn verb_phrases(
        &self,
        at: usize,
        subject: &Nouns,
        copula: bool,
    ) -> Reads<Statement> {
        let mut reads = Vec::new();
        for ((marks, is), verb) in self.leads(at) {
            let terse = matches!(marks.last(), Some(Mark::Never | Mark::Always | Mark::Not))
                && marks.len() == 1;
            // "Stops moving" is a predicate of its own, and "stops rising" has no reading.
            if marks.contains(&Mark::NoLonger)
                && (self.row(verb, TRENDS).is_some()
                    || self.eat(verb, "move~|animate~|load~").is_some())
            {
                continue;
            }
            let mut saids =
                self.predicates(verb, copula || is || (terse && subject.nouns[0].text.is_none()));
            if marks.last() == Some(&Mark::Stay) {
                saids.push((
                    Said::Is(Predicate::Visible, false, Aspect::State),
                    self.skip(verb, "up"),
                ));
            }
            reads.extend(Self::state(subject, &marks, saids));
        }
        reads
    }

    pub(super) fn state(subject: &Nouns, marks: &[Mark], saids: Reads<Said>) -> Reads<Statement> {
        let statement = |facts| Statement {
            front: Vec::new(),
            marks: marks.to_vec(),
            facts,
            subject: subject.clone(),
            cause: Vec::new(),
            shape: Shape::Whole,
        };
        saids
            .into_iter()
            .filter_map(|(said, end)| Some((statement(facts(subject, &said)?), end)))
            .collect()
    }

    /// A clause that leaves out its subject, or its verb too.
    fn elliptical(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        if !previous.cause.is_empty() {
            return self.effects(at, &previous.cause);
        }
        if previous.subject.is_denied()
            || previous.shape == Shape::Noun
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
            let own =
                statement.marks.iter().any(|mark| *mark != Mark::Filler && *mark != Mark::Become);
            let finite = self.key(at).ends_with('s') && statement.shape == Shape::Subjectless
                || self.key(at) == "should"
                || self.key(at) == "must";
            let fault = statement.facts.iter().all(Fact::is_fault);
            let adjective = !finite && !own;
            if !own && previous.is_negated() && fault || adjective && !previous.is_negated() {
                statement
                    .marks
                    .splice(..0, previous.marks.iter().filter(|mark| mark.is_adverb()).cloned());
                return true;
            }
            // Whether the "not" of "not empty and disabled" covers both is anyone's guess.
            !adjective
        });
        reads
    }

    /// A clause that leaves out "visible": `"A" appears, but "B" does not`.
    fn echoes(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let mut reads = Vec::new();
        for (subject, next) in
            self.noun_lists(at).into_iter().filter(|_| previous.facts.iter().all(Fact::is_presence))
        {
            for ((marks, _), end) in self.leads(next) {
                if end == self.tokens.len() && marks.iter().any(Mark::negates) {
                    let said = Said::Is(Predicate::Visible, false, Aspect::Appearance);
                    reads.extend(Self::state(&subject, &marks, vec![(said, end)]));
                }
            }
        }
        reads
    }

    /// A clause with no subject: "no errors", `shows "Done"`, "without freezing".
    fn verbless(&self, at: usize) -> Reads<Statement> {
        let page = Nouns::from(Noun::page());
        let mut reads = self.verb_phrases(at, &page, false);
        reads.extend(self.verb_phrases(at, &Noun::viewer().into(), false));
        reads.iter_mut().for_each(|(statement, _)| statement.shape = Shape::Subjectless);
        // "A 6 second clip".
        for (statement, end) in
            self.eat(at, "a|an").map_or(Vec::new(), |at| self.verb_phrases(at, &page, false))
        {
            reads.extend(self.eat(end, "clip|video|gif|animation").map(|end| (statement, end)));
        }
        let without = self.eat(at, "without");
        let start = without.unwrap_or_else(|| self.skip(at, "with"));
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
