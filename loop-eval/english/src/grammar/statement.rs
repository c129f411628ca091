//! One clause: when, subject and predicate, in any of the orders that English allows.

use std::ops::Range;
use std::rc::Rc;

use super::people::GETTING;
use super::vocabulary::TRENDS;
use super::when::PREAMBLE;
use super::{COPY, Parser, Reads, map};
use crate::meaning::{Aspect, Fact, Mark, Noun, NounRole, Nouns, Said, combine, facts};
use crate::words::is_plain_word;
use loop_formula::{Anchor, Condition, Pick, Predicate, Subject, Thing};

/// How much of a clause was there.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(crate) enum ClauseShape {
    Whole,
    /// Its subject is that of the clause before.
    Subjectless,
    /// So is its verb: "is a number, never NaN".
    Complement,
    /// A noun phrase alone: "no errors".
    Noun,
}

#[derive(Debug, Clone)]
pub(crate) struct Statement {
    /// The marks that open it, which govern the rest of the sentence too.
    pub(crate) front: Vec<Mark>,
    pub(crate) marks: Vec<Mark>,
    pub(crate) facts: Vec<Fact>,
    pub(crate) subject: Nouns,
    /// What is said of it, for a later clause to say of another.
    pub(crate) said: Option<Rc<Said>>,
    /// The place that opens it, which holds for the rest of the sentence too.
    pub(crate) place: Option<Box<Noun>>,
    /// The step that is its grammatical subject, if one is.
    pub(crate) cause: Vec<Mark>,
    /// Marks of the clause before, which hold unless it says when itself.
    pub(crate) inherited: Vec<Mark>,
    pub(crate) shape: ClauseShape,
}

/// The clause before, which pronouns and ellipsis refer to.
#[derive(Debug, Clone, Copy)]
pub(crate) enum PreviousClause<'a> {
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

    /// The tokens that are not judged, in order.
    pub(crate) fn ignored(&self) -> Vec<Range<usize>> {
        let marked = self.front.iter().chain(&self.marks).filter_map(|mark| match mark {
            Mark::Ignored(tokens) => Some(tokens.clone()),
            _ => None,
        });
        let mut ignored: Vec<_> =
            marked.chain(self.facts.iter().flat_map(|it| it.ignored.clone())).collect();
        ignored.retain(|tokens| !tokens.is_empty());
        ignored.sort_by_key(|tokens| tokens.start);
        ignored.dedup_by(|later, earlier| later.end <= earlier.end);
        ignored
    }

    /// Whether its subject is one row, card or item.
    pub(super) fn is_about_item(&self) -> bool {
        matches!(&self.subject.nouns[..], [it] if it.is_item() && it.kind().is_some() && !it.denied && it.role == NounRole::Plain)
    }

    pub(crate) fn is_negated(&self) -> bool {
        self.marks.iter().any(Mark::negates)
    }
}

const MAX_MARKS: usize = 5;

impl Parser<'_> {
    /// A clause with all that says when.
    pub(crate) fn statements(&self, at: usize, previous: PreviousClause<'_>) -> Reads<Statement> {
        let it = match previous {
            PreviousClause::Nothing => Noun::page(),
            PreviousClause::Clause(statement) => statement.subject.referent(),
            PreviousClause::Unread => Noun::unknown(),
        };
        let mut reads = Vec::new();
        for (front, start) in self.fronts(at, &it) {
            let it = self.antecedent(&front).unwrap_or_else(|| it.clone());
            let mut cores = self.cores(start, &it);
            if let PreviousClause::Clause(previous) = previous
                && let Some(object) = previous.object().filter(|_| self.key(start) == "it")
            {
                cores.extend(self.cores(start, &object));
            }
            let acts = self.key(start).ends_with("ing")
                && self.eat(start + 1, "should/must? complete~/succeed~/work~").is_none();
            let place = if acts { 0 } else { cores.len() };
            cores.splice(place..place, self.caused(start));
            if let PreviousClause::Clause(previous) = previous {
                cores.splice(..0, self.contrasts(start, previous));
                cores.extend(self.elliptical(start, previous));
                cores.splice(..0, self.echoes(start, previous));
                cores.splice(..0, self.continued(start));
                cores.splice(..0, self.spelt_out(start, previous));
                cores.splice(..0, self.appended(start, previous));
            }
            cores.extend(self.reordered(start, &it));
            cores.splice(..0, self.redirects(start));
            cores.extend(self.brought_about(start));
            // With no comma, "when the spinner is visible" must not leave "is visible" over.
            if !front.iter().any(Mark::is_anchor) || self.follows(start, ",|:|then") {
                let orphan = matches!(previous, PreviousClause::Unread)
                    && self.eat(start, "is|are|does|has").is_some();
                // After an item and a comma, a bare value is that item's and not the page's.
                let is_detail = |it: &Statement| {
                    matches!(previous, PreviousClause::Clause(it) if it.is_about_item() )
                        && self.follows(start, ",")
                        && it.shape == ClauseShape::Noun
                        && it.subject.nouns[0].text.is_some()
                        && !it.subject.is_denied()
                };
                cores.extend(
                    self.verbless(start).into_iter().filter(|(it, _)| !orphan && !is_detail(it)),
                );
            }
            for (core, end) in cores {
                let own = core.subject.referent();
                let it = if own.text.is_some() && it.as_thing().is_some() && it.text.is_none() {
                    &it
                } else {
                    &own
                };
                let is_message = |fact: &Fact| {
                    fact.topic().is_some_and(|(it, _)| matches!(&it.what, loop_formula::Description::Named(named) if named.tone.is_some() || matches!(named.kind, Some(loop_formula::Kind::Message | loop_formula::Kind::Toast))))
                };
                let is_about_message =
                    core.facts.iter().all(|it| is_message(it) || it.is_completion());
                let mut tails = self.tails(end, it);
                for (tail, end) in tails.clone() {
                    tails.extend(map(self.trailing_context(end, is_about_message), |more| {
                        [tail.clone(), more].concat()
                    }));
                }
                self.spend(COPY * tails.len() * (core.facts.len() + core.subject.nouns.len()));
                for (tail, end) in tails {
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
            Mark::Step(step) | Mark::Ignored(step) => step
                .clone()
                .filter(|at| self.key(*at) == "the" || !self.labels(*at).is_empty())
                .find_map(|at| {
                    let mut nouns = self.nouns(at).into_iter();
                    nouns
                        .find(|(noun, end)| {
                            (*end == step.end
                                || matches!(mark, Mark::Ignored(_))
                                    && self.eat(*end, "is|was").is_some())
                                && noun.as_thing().is_some()
                        })
                        .map(|(noun, _)| noun)
                }),
            Mark::After(Anchor::Condition(Condition::Is(subject, _)))
            | Mark::When(Anchor::Condition(Condition::Is(subject, _))) => {
                Some(Noun::new(subject.clone(), NounRole::Plain))
            }
            _ => None,
        })
    }

    /// The ways to read what opens a clause.
    pub(crate) fn fronts(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        self.runs(at, Vec::new(), |marks: &Vec<Mark>, at| {
            let mut opening = self.adverbials(at, it);
            // At the front, "once" is a conjunction.
            opening.retain(|(more, _)| !matches!(more.as_slice(), [Mark::Times(..)]));
            // Nor can "all" or "both" be left out there.
            opening.retain(|(_, end)| self.eat(at, "all|both") != Some(*end));
            // With no comma, a bare noun after "after" is the start of a clause.
            opening.retain(|(more, end)| {
                !more.contains(&Mark::Sequence)
                    || self.key(*end) == ","
                    || self.tokens[end - 1].is_quoted()
            });
            let mut reads = map(opening, |more| [marks.clone(), more].concat());
            // "At no point does the total show NaN".
            let inverted = self
                .eat(at, "does|do|did|should|must|will|may|can|is|are|was")
                .filter(|_| marks.last() == Some(&Mark::Never));
            reads.extend(inverted.map(|end| (marks.clone(), end)));
            reads.extend(self.ends(at, PREAMBLE).into_iter().map(|end| (marks.clone(), end)));
            reads.extend(map(self.leading_context(at), |more| [marks.clone(), more].concat()));
            reads.into_iter().map(|(marks, end)| (marks, self.skip(end, ",|:"))).collect()
        })
    }

    /// A step that stands alone, as in "Click Save", and so says when for what follows.
    pub(crate) fn instructions(&self, at: usize) -> Reads<Vec<Mark>> {
        let at = self.skip(at, "steps :|steps to reproduce :|and|then|first");
        // Further on in a note, "confirmed time" and "starting with" describe what is seen.
        if self.is_loose() && at > 1 && ["ed", "ing"].iter().any(|it| self.key(at).ends_with(it)) {
            return Vec::new();
        }
        // "Search ignores case" is a claim about the search.
        let has_verb = |end: usize| {
            end > at + 2
                && self.key(at + 1).ends_with('s')
                && !self.tokens[at + 1].is_capitalised()
                && is_plain_word(self.key(at + 1))
                && is_plain_word(self.key(at + 2))
                && self.kinds(at + 2).is_empty()
        };
        let steps = self.own_steps(at).into_iter().filter(|(_, end)| !has_verb(*end));
        map(steps, |(anchor, marks)| [vec![Mark::After(anchor)], marks].concat())
    }

    fn tails(&self, at: usize, it: &Noun) -> Reads<Vec<Mark>> {
        self.runs(at, Vec::new(), |marks: &Vec<Mark>, at| {
            let mut reads = self.adverbials(at, it);
            if let Some(next) = self.eat(at, ",") {
                // What follows a comma is this clause's only if no other clause follows it.
                let ends =
                    |end: usize| end == self.tokens.len() || self.eat(end, ",? and/but").is_some();
                let aside = self.eat(next, "not? even").is_some();
                reads.extend(self.adverbials(next, it).into_iter().filter(|(marks, end)| {
                    // After a comma, "while" sets one clause against another.
                    (aside || ends(*end))
                        && !matches!(marks.first(), Some(Mark::During(Anchor::Condition(_))))
                }));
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
        // "Their" is a person's, unless several things were named, and "his" is never a thing's.
        let owner = match self.key(at) {
            "its" => Some(it.owner()),
            "their" => Some(it.owner()).filter(|_| it.plural || it.role == NounRole::Unknown),
            "his" | "her" => {
                self.referents().person.or(Some(it.owner()).filter(|it| it.text.is_some()))
            }
            _ => None,
        };
        if let Some(owner) = owner {
            let owned = self.nouns(at + 1).into_iter();
            subjects
                .splice(..0, owned.filter_map(|(noun, end)| Some((noun.of(&owner)?.into(), end))));
        }
        subjects.splice(..0, self.apposed(at));
        let mut reads = self.personal(at);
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
                    let is_now = statement.marks.contains(&Mark::AtEnd);
                    statement.after(&[if is_now {
                        Mark::Ignored(next - 1..next)
                    } else {
                        Mark::AtStart
                    }])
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
        reads.extend(self.ordered(at));
        reads.extend(self.nothing_about(at));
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
        let mut notes = Vec::new();
        for (subject, next) in subjects {
            let is_personal = || {
                self.leads(next).iter().any(|(_, verb)| {
                    self.eat(*verb, "see~|told|asked|warned|informed|notified|shown the/a/an")
                        .is_some()
                        && self.key(*verb) != "seen"
                })
            };
            if subject.nouns[0].role == NounRole::Plain
                && subject.nouns[0].as_thing().is_some()
                && is_personal()
            {
                continue;
            }
            // Names with commas alone are a note's list, and never one subject.
            if subject.nouns.len() > 1
                && !subject.is_denied()
                && (at..next).all(|at| self.eat(at, "and|or|nor|plus|as well as").is_none())
            {
                continue;
            }
            // An indefinite noun that does what a person does is a person, whom no page shows.
            let is_someone =
                |it: Thing| it.pick != Pick::The && (self.is_loose() || it.within.is_some());
            if subject.nouns[0].kind().is_none()
                && subject.nouns[0].as_thing().is_some_and(is_someone)
                && self.is_agent(at, next)
                && self.leads(next).iter().any(|(_, verb)| self.eat(*verb, GETTING).is_some())
            {
                continue;
            }
            // `"3 results": A and B` goes on after the text, and gives it no value.
            if self.key(next) == ":"
                && self.quoted(at).is_some_and(|(it, _)| it.contains(|c: char| c.is_ascii_digit()))
            {
                continue;
            }
            reads.extend(self.introduced(&subject, next));
            // "Products: A and B" lists them, and says of none that it is A.
            let are_several = subject.nouns[0].plural
                || matches!(subject.nouns[0].role, NounRole::Counted(_, 2..));
            let names = self.eat(next, "shown/listed? :").filter(|at| self.capitals(*at).is_some());
            if are_several
                && names.is_some_and(|at| {
                    (at..self.tokens.len()).any(|at| {
                        self.eat(at, ",|and").is_some_and(|at| self.capitals(at).is_some())
                    })
                })
            {
                continue;
            }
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
            // A note may leave out "is", though not in the middle of a name.
            let is_note = self.is_loose()
                && next > at
                && !(self.key(next - 1).ends_with("ing")
                    && !self.tokens[next - 1].is_capitalised()
                    && next == at + 1)
                && (self.eat(next, "with|from|for|by|of|in|on|at|the|a|an").is_none()
                    || self.key(next) == "on"
                        && subject.nouns[0].kind() == Some(loop_formula::Kind::Dropdown));
            let is_share =
                next == at + 1 && self.key(at).contains('/') && !self.common_nouns(next).is_empty();
            if is_note
                && !is_share
                && subject.nouns[0].role != NounRole::Viewer
                && !(subject.is_denied() && self.quantity(next).is_some())
            {
                let noted = self.verb_phrases(next, &subject, true).into_iter();
                notes.extend(noted.filter(|(it, _)| match it.said.as_deref() {
                    _ if self.is_adrift(at, it) => false,
                    Some(Said::Exists(_)) => false,
                    // In "tags travel", the word is one of them.
                    Some(Said::Standing(word)) => !subject.nouns[0].plural || word.ends_with("ed"),
                    // "Status Paid, total $5" are two notes, for a value has no details.
                    Some(Said::Such(details)) => {
                        details.conditions.len() == 1
                            || subject.nouns[0].is_item()
                            || subject.nouns[0].kind().is_some()
                    }
                    _ => true,
                }));
            }
            let is_heading = |it: &Noun| {
                it.is_labelled()
                    && matches!(
                        it.kind(),
                        Some(
                            loop_formula::Kind::Row
                                | loop_formula::Kind::Card
                                | loop_formula::Kind::Item
                        )
                    )
            };
            if self.key(next) == ":" && is_heading(&subject.nouns[0]) {
                continue;
            }
            let terse = self.quantity(next).is_some()
                || self.colour(next).is_some()
                || (at > 1 && self.follows(at, "is|are|was"));
            let said = self.verb_phrases(
                next,
                &subject,
                terse && subject.nouns[0].text.is_none() && !subject.is_denied(),
            );
            reads.extend(said.into_iter().filter(|(it, _)| !self.is_adrift(at, it)));
        }
        reads.extend(notes);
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

    /// Whether an "it" that was left to mean the page has the details of an item, which would then
    /// hold wherever on the page they stand.
    fn is_adrift(&self, at: usize, statement: &Statement) -> bool {
        self.eat(at, "it|they|this").is_some()
            && statement.subject.nouns[0].subject == Subject::Page
            && matches!(statement.said.as_deref(), Some(Said::Such(_)))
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
            // In "2 rows remain", it is the outcome that is counted.
            let is_counted = matches!(subject.nouns[0].role, NounRole::Counted(..));
            let mut saids =
                self.predicates(verb, copula || is || (terse && subject.nouns[0].text.is_none()));
            let words: usize =
                saids.iter().map(|(_, end)| end.saturating_sub(verb).div_ceil(2)).sum();
            if !self.spend(COPY * words * subject.nouns.len()) {
                break;
            }
            if is_counted && marks.last() == Some(&Mark::Stay) {
                saids.push((
                    Said::Is(Predicate::Visible, false, Aspect::State),
                    self.skip(verb, "up|around|put"),
                ));
                reads.extend(Self::state(subject, &marks[..marks.len() - 1], saids));
                continue;
            }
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
                saids.extend(there);
            }
            reads.extend(Self::state(subject, &marks, saids));
        }
        reads
    }

    pub(super) fn state(subject: &Nouns, marks: &[Mark], saids: Reads<Said>) -> Reads<Statement> {
        let statement = |facts, said| Statement {
            said: Some(Rc::new(said)),
            place: None,
            front: Vec::new(),
            marks: marks.to_vec(),
            facts,
            subject: subject.clone(),
            cause: Vec::new(),
            inherited: Vec::new(),
            shape: ClauseShape::Whole,
        };
        saids
            .into_iter()
            .filter_map(|(said, end)| Some((statement(facts(subject, &said)?, said), end)))
            .collect()
    }
}
