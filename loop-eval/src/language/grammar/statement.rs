//! One clause: when, subject and predicate, in any of the orders that English allows.

use super::vocabulary::TRENDS;
use super::when::PREAMBLE;
use super::{Parser, Reads, map};
use crate::claim::{Anchor, Condition, Pick, Predicate, Subject};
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
    /// Marks of the clause before, which hold unless it says when itself.
    pub(in crate::language) inherited: Vec<Mark>,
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

    /// The one thing that it says is seen: what "it" means after "I see the button".
    fn object(&self) -> Option<Noun> {
        let [fact] = self.facts.as_slice() else { return None };
        Some(Nouns::from(fact.seen()?).referent())
    }

    pub(super) fn is_negated(&self) -> bool {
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
            let it = self.antecedent(&front).unwrap_or_else(|| it.clone());
            let mut cores = self.cores(start, &it);
            if let Previous::Clause(previous) = previous
                && let Some(object) = previous.object().filter(|_| self.key(start) == "it")
            {
                cores.extend(self.cores(start, &object));
            }
            let acts = self.key(start).ends_with("ing")
                && self.eat(start + 1, "should/must? complete~/succeed~/work~").is_none();
            let place = if acts { 0 } else { cores.len() };
            cores.splice(place..place, self.caused(start));
            if let Previous::Clause(previous) = previous {
                cores.splice(..0, self.contrasts(start, previous));
                cores.extend(self.elliptical(start, previous));
                cores.extend(self.echoes(start, previous));
            }
            cores.extend(self.reordered(start, &it));
            // With no comma, "when the spinner is visible" must not leave "is visible" over.
            if !front.iter().any(Mark::is_anchor) || self.follows(start, ",|:|then") {
                let orphan = matches!(previous, Previous::Unread)
                    && self.eat(start, "is|are|does|has").is_some();
                cores.extend(self.verbless(start).into_iter().filter(|_| !orphan));
            }
            for (core, end) in cores {
                let own = core.subject.referent();
                let it = if own.text.is_some() && it.as_thing().is_some() && it.text.is_none() {
                    &it
                } else {
                    &own
                };
                for (tail, end) in self.tails(end, it) {
                    let timed = self.follows(at, "then|later")
                        || tail.iter().any(|mark| mark.is_anchor() || mark.is_adverb());
                    let inherited =
                        core.inherited.iter().filter(|mark| !timed || mark.negates()).cloned();
                    let marks = inherited.chain(core.marks.clone()).chain(tail).collect();
                    reads.push((Statement { front: front.clone(), marks, ..core.clone() }, end));
                }
            }
        }
        reads
    }

    /// What "it" means after "when I close the dialog" or "once the dialog opens".
    fn antecedent(&self, front: &[Mark]) -> Option<Noun> {
        front.iter().find_map(|mark| match mark {
            Mark::Step(step) => step
                .clone()
                .filter(|at| self.key(*at) == "the" || self.quoted(*at).is_some())
                .find_map(|at| {
                    let mut nouns = self.nouns(at).into_iter();
                    nouns
                        .find(|(noun, end)| *end == step.end && noun.as_thing().is_some())
                        .map(|(noun, _)| noun)
                }),
            Mark::After(Anchor::Condition(Condition::Is(subject, _)))
            | Mark::When(Anchor::Condition(Condition::Is(subject, _))) => {
                Some(Noun::new(subject.clone(), Role::Plain))
            }
            _ => None,
        })
    }

    /// The ways to read what opens a clause.
    pub(in crate::language) fn fronts(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        self.runs(at, Vec::new(), |marks: &Vec<Mark>, at| {
            let mut opening = self.adverbials(at, it);
            // At the front, "once" is a conjunction.
            opening.retain(|(more, _)| !matches!(more.as_slice(), [Mark::Times(..)]));
            let mut reads = map(opening, |more| [marks.clone(), more].concat());
            // "At no point does the total show NaN".
            let inverted = self
                .eat(at, "does|do|did|should|must|will|may|can|is|are|was")
                .filter(|_| marks.last() == Some(&Mark::Never));
            reads.extend(inverted.map(|end| (marks.clone(), end)));
            reads.extend(self.ends(at, PREAMBLE).into_iter().map(|end| (marks.clone(), end)));
            reads.into_iter().map(|(marks, end)| (marks, self.skip(end, ",|:"))).collect()
        })
    }

    /// A step that stands alone, as in "Click Save", and so says when for what follows.
    pub(in crate::language) fn instructions(&self, at: usize) -> Reads<Vec<Mark>> {
        let at = self.skip(at, "steps :|steps to reproduce :|and|then|first");
        map(self.own_steps(at), |(anchor, marks)| [vec![Mark::After(anchor)], marks].concat())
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
        self.memos.leads.at(at, || self.read_leads(at))
    }

    fn read_leads(&self, at: usize) -> Reads<(Vec<Mark>, bool)> {
        self.runs(at, (Vec::new(), false), |(marks, copula): &(Vec<Mark>, bool), at| {
            let mut reads = self.auxiliaries(at);
            // "Must not, at any point, show".
            let aside = self.eat(at, ",").map_or(Vec::new(), |next| self.auxiliaries(next));
            reads.extend(
                aside.into_iter().filter_map(|(mark, end)| Some((mark, self.eat(end, ",")?))),
            );
            map(reads, |(mark, is)| ([marks.clone(), vec![mark]].concat(), *copula || is))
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
            if longer.is_empty() {
                break;
            }
            reads.extend(longer.into_iter().take(super::MAX_READINGS));
        }
        reads
    }

    /// A subject and what is said of it.
    pub(super) fn cores(&self, at: usize, it: &Noun) -> Reads<Statement> {
        let mut subjects = self.noun_lists(at);
        subjects.extend(self.eat(at, "it|they|this").map(|end| (it.clone().into(), end)));
        subjects.extend(
            self.eat(at, "something|everything|things")
                .filter(|next| {
                    self.leads(*next)
                        .iter()
                        .any(|(_, verb)| self.eat(*verb, "move~|load~|render~").is_some())
                })
                .map(|end| (Noun::page().into(), end)),
        );
        subjects.extend(
            self.eat(
                at,
                "nobody|no one|no text|no text on/in the page/screen/video/clip/game|\
                nothing|nothing on/in the? page/screen/ui/app/video/game|\
                no part of the page/screen/ui/app/video/clip/game",
            )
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
                (
                    Mark::Throughout,
                    "every/each single? frame|all the? frames|\
                    every/each single? frame of the video/clip/game|\
                    the whole/entire video/clip/animation/gif",
                ),
                (Mark::Never, "no single? frame/frames|not a/one single? frame"),
                (Mark::AtStart, "the? very? first/opening frame|the? initial state/screen/page"),
                (
                    Mark::AtEnd,
                    "the? very? last/final/closing frame/screen/state/page/scene/slide/\
                    shot/caption|the closing/final text/caption/words is/are|\
                    the? end card/screen/state|the last thing on the? screen/page is|\
                    the last thing shown/displayed is|the last thing the page/video shows is|\
                    the last thing i/we see is",
                ),
            ],
        ) {
            let mut said = self.verb_phrases(next, &Noun::page().into(), false);
            if self.follows(next, "is|are") {
                said =
                    Self::state(&Noun::page().into(), &[], self.objects(next, &Aspect::Appearance));
            }
            said.retain(|(statement, _)| !statement.facts.iter().any(Fact::is_measure));
            reads.extend(map(said, |statement| statement.after(std::slice::from_ref(&mark))));
        }
        if let Some(next) = self.eat(at, "the? default/initial/starting") {
            for (subject, verb) in self.noun_lists(next) {
                reads.extend(map(self.verb_phrases(verb, &subject, false), |statement| {
                    statement.after(&[Mark::AtStart])
                }));
            }
        }
        let sequence = self.sequence(at);
        if !sequence.is_empty() {
            return sequence;
        }
        reads.extend(self.opening(at));
        reads.extend(self.captioned(at));
        reads.extend(self.alone(at));
        reads.extend(self.absolute(at, it));
        // "It ends with the cart empty".
        let outcome = self
            .eat(
                at,
                "it/everything end~/finish~/settle~ up? with|\
            the page/flow/run end~/finish~/settle~ up? with",
            )
            .map_or(Vec::new(), |next| self.nested(|| self.cores(next, it)));
        reads.extend(map(outcome, |statement| statement.after(&[Mark::AtEnd])));
        let feats = self
            .eat(at, "it should/must? is/be possible to")
            .map_or(Vec::new(), |next| self.feat(next));
        reads.extend(Self::state(&Noun::viewer().into(), &[], map(feats, Said::Can)));
        reads.extend(self.awaited(at, it));
        // "There is a ball bouncing around".
        for (subject, next) in self
            .eat(at, "there is/are|there should/must be")
            .map_or(Vec::new(), |at| self.noun_lists(at))
        {
            if let Some(verb) = self.eat(next, "that|which") {
                reads.extend(self.verb_phrases(verb, &subject, false));
            } else if self.key(next).ends_with("ing")
                && self.eat(next, "saying|reading|showing|containing").is_none()
            {
                reads.extend(self.verb_phrases(next, &subject, false));
            }
        }
        for (subject, next) in subjects {
            // Before a bare value or a preposition, a word in -s is likelier a verb than a plural.
            let plural = subject
                .nouns
                .last()
                .and_then(Noun::as_thing)
                .is_some_and(|thing| thing.pick == Pick::Every)
                && subject.nouns[0].plural;
            let bare = self.quantity(next).is_some()
                || self.quoted(next).is_some()
                || self.eat(next, "at|with|to").is_some();
            // The "with" of `"Paid" with no error` opens a clause of its own.
            let accompanied =
                self.key(next) == "with" && matches!(subject.nouns[0].subject, Subject::Thing(_));
            if accompanied || (plural && bare && subject.nouns[0].kind().is_none()) {
                continue;
            }
            if let Some(verb) =
                self.eat(next, "that|which").filter(|_| self.follows(at, "and|with"))
            {
                reads.extend(self.verb_phrases(verb, &subject.referent().into(), false));
            }
            let terse = self.quantity(next).is_some()
                || self.colour(next).is_some()
                || (at > 1 && self.follows(at, "is|are|was"));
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
            // "Is in every frame".
            if is
                && matches!(marks.last(), Some(Mark::Ever | Mark::Throughout))
                && self.follows(verb, "frame|frames")
            {
                saids.push((Said::Is(Predicate::Visible, false, Aspect::Presence), verb));
            }
            if marks.last() == Some(&Mark::Stay) {
                let there = vec![(
                    Said::Is(Predicate::Visible, false, Aspect::State),
                    self.skip(verb, "up|around|put"),
                )];
                // In "2 rows remain", it is the outcome that is counted.
                let counted = matches!(subject.nouns[0].role, Role::Counted(..));
                if counted {
                    reads.extend(Self::state(subject, &marks[..marks.len() - 1], there));
                } else {
                    saids.extend(there);
                }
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
            inherited: Vec::new(),
            shape: Shape::Whole,
        };
        saids
            .into_iter()
            .filter_map(|(said, end)| Some((statement(facts(subject, &said)?), end)))
            .collect()
    }
}
