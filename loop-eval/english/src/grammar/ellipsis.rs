//! Clauses that leave something out, and lean on the clause before or on the page.

use super::statement::{ClauseShape, Statement};
use super::{Parser, Reads, map};
use crate::meaning::{Aspect, Fact, Mark, Noun, NounClass, NounRole, Nouns, Said};
use loop_formula::Kind;
use loop_formula::{Comparison, Operand, Ordinal, Pattern, Predicate, Subject};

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
        map(reads, |statement| Statement { shape: ClauseShape::Complement, ..statement })
    }

    /// A clause that leaves out its subject, or its verb too.
    pub(super) fn elliptical(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        if let Some(kept) = self.kept_value(at, previous) {
            return Self::state(&previous.subject, &[Mark::Stay], vec![kept]);
        }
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
            || at == 0
                && self.eat(at, "still/back on/at").is_some()
                && previous.facts.iter().all(Fact::is_presence)
            || self.eat(at, "fail/fails if/when").is_some()
            || previous.shape == ClauseShape::Noun
            || self.key(at) == "on" && self.colour(at + 2).is_some()
            || self.eat(at, "with").is_some() && previous.subject.nouns[0].as_thing().is_some()
        {
            return Vec::new();
        }
        if let Some(verb) = self
            .eat(at, "not")
            .filter(|at| self.capitals(*at).is_some() || self.quoted(*at).is_some())
            && let Some(Said::Shows(_, aspect)) = previous
                .said
                .as_deref()
                .filter(|_| self.follows(at, "but") && !previous.is_negated())
        {
            let lacked =
                Self::state(&previous.subject, &[Mark::Not], self.objects(verb, &Aspect::State));
            if *aspect != Aspect::Event
                && !lacked.is_empty()
                && previous.subject.nouns[0].as_thing().is_some()
            {
                return map(lacked, |s| Statement { shape: ClauseShape::Subjectless, ..s });
            }
        }
        let mut reads = map(self.verb_phrases(at, &previous.subject, false), |s| Statement {
            shape: ClauseShape::Subjectless,
            ..s
        });
        let opens_sentence = at == 0 && self.eat(at, "never|not|always").is_none();
        let valued = !opens_sentence
            && previous
                .subject
                .nouns
                .iter()
                .all(|noun| noun.text.is_none() && noun.role != NounRole::There);
        let complements = self.verb_phrases(at, &previous.subject, true).into_iter();
        let complements = complements.filter(|(s, _)| {
            // A bare name is another value only after a value.
            let is_name =
                self.capitals(at).is_some() && !previous.facts.iter().any(Fact::is_about_value);
            // One thing has one value, so after a mere comma another value is something else's.
            let is_rival = self.follows(at, ",")
                && s.marks.is_empty()
                && s.facts.iter().all(Fact::gives_value)
                && previous.facts.iter().all(Fact::gives_value)
                && !previous.is_negated()
                && (previous.subject.nouns[0].subject == Subject::Url
                    || self.capitals(at).is_some());
            (valued || s.facts.iter().all(Fact::is_rank))
                && !is_rival
                && !is_name
                && !matches!(s.said.as_deref(), Some(Said::Lists(..)))
                && !s.facts.iter().any(Fact::compares_things)
        });
        reads.extend(map(complements, |s| Statement { shape: ClauseShape::Complement, ..s }));
        reads.retain_mut(|(statement, _)| {
            if let (ClauseShape::Complement, Some(before)) =
                (statement.shape, previous.facts.last())
            {
                statement.facts.iter_mut().for_each(|fact| fact.follow(before));
            }
            let own = statement
                .marks
                .iter()
                .any(|mark| !matches!(mark, Mark::Filler | Mark::Properly | Mark::Become));
            let finite = self.key(at).ends_with('s') && statement.shape == ClauseShape::Subjectless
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

    /// "… and stays there", after a value: it is the value that stays.
    fn kept_value(&self, at: usize, previous: &Statement) -> Option<(Said, usize)> {
        let end = self.skip(self.eat(at, "stay~/remain~")?, "there|put|that way|like that");
        let said = match previous.said.as_deref()? {
            Said::FromTo(_, to) => to,
            said => said,
        };
        let value = match said {
            Said::Is(it @ (Predicate::Text(..) | Predicate::Compares(..)), false, _) => it.clone(),
            Said::Reaches(goal) => {
                Predicate::Compares(Comparison::Equal, Operand::Number(goal.clone()))
            }
            _ => return None,
        };
        let is_all = end == self.tokens.len() || self.eat(end, ",|and|but").is_some();
        (is_all && !previous.is_negated()).then_some((Said::Is(value, false, Aspect::State), end))
    }

    /// A clause that leaves out what is said: `"A" appears, but "B" does not`, "Ada twice, Bob once".
    pub(super) fn echoes(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let mut reads = Vec::new();
        let Some(said) = previous.said.as_deref().filter(|_| !previous.subject.is_denied()) else {
            return reads;
        };
        for (subject, next) in self.noun_lists(at) {
            let busy = subject.nouns[0].kind() == Some(Kind::Spinner);
            let said = match said {
                Said::Shows(..)
                    if previous.facts.iter().all(Fact::is_presence)
                        && previous.subject.nouns[0].as_thing().is_none() =>
                {
                    Said::Is(Predicate::Visible, false, Aspect::Appearance)
                }
                Said::Is(Predicate::Visible, false, _) if busy => {
                    Said::Is(Predicate::Visible, false, Aspect::State)
                }
                said => said.clone(),
            };
            for ((marks, _), end) in self.leads(next) {
                let has_verb =
                    end > next && self.follows(end, "does|do|is|are|should|too|as well|has|was");
                let is_over = end == self.tokens.len() || self.eat(end, ",|and|but").is_some();
                if is_over
                    && (marks.iter().any(Mark::negates) && self.follows(end, "not|never")
                        || has_verb)
                {
                    reads.extend(Self::state(&subject, &marks, vec![(said.clone(), end)]));
                }
            }
            let (inner, place) = if let Said::In(inner, place) = &said {
                (&**inner, Some(place))
            } else {
                (&said, None)
            };
            let others = match inner {
                Said::Occurs(..) => {
                    map(self.repetitions(next), |(how, times)| Said::Occurs(how, times))
                }
                Said::Ranks(which) => {
                    let own = self
                        .arrangements(next, true)
                        .into_iter()
                        .filter(|(it, _)| matches!(it, Said::Ranks(_)));
                    // "A is first, followed by B and then C".
                    let following = match which {
                        Ordinal::Nth(n)
                            if self.follows(at, "then|by")
                                && subject.nouns.len() == 1
                                && subject.texts().is_some() =>
                        {
                            Some((Said::Ranks(Ordinal::Nth(n + 1)), next))
                        }
                        _ => None,
                    };
                    own.chain(following).collect()
                }
                _ => Vec::new(),
            };
            let placed = |said| {
                place.cloned().into_iter().fold(said, |said, place| Said::In(Box::new(said), place))
            };
            reads.extend(Self::state(&subject, &[], map(others, placed)));
        }
        reads
    }

    /// More of what the clause before told: "shows 3 bedrooms, 2 bathrooms", "is first, at 21:15".
    pub(super) fn appended(&self, at: usize, previous: &Statement) -> Reads<Statement> {
        let mut saids = Vec::new();
        if !self.follows(at, ",|and") || previous.is_negated() || previous.subject.is_denied() {
            return Vec::new();
        }
        if let Some(Said::Shows(shown, aspect)) = previous.said.as_deref()
            && matches!(shown.nouns[0].role, NounRole::Counted(..))
        {
            let counted = self
                .noun_lists(at)
                .into_iter()
                .filter(|(it, _)| matches!(it.nouns[0].role, NounRole::Counted(..)));
            saids.extend(map(counted, |list| Said::Shows(list, aspect.clone())));
        }
        map(Self::state(&previous.subject, &[], saids), |it| Statement {
            shape: ClauseShape::Complement,
            ..it
        })
    }

    /// The name that ends at the comma before a position.
    fn last_label(&self, at: usize) -> Option<Noun> {
        let comma = at.checked_sub(1)?;
        let labels = (at.saturating_sub(6)..comma).flat_map(|from| self.labels(from));
        labels
            .into_iter()
            .find(|(_, end)| *end == comma)
            .map(|(it, _)| Noun::text(Pattern::Literal(it)))
    }

    /// Whether a preposition of place comes shortly before a position.
    fn has_place_before(&self, at: usize) -> bool {
        (at.saturating_sub(7)..at)
            .any(|at| self.place(at).or(self.eat(at, "to|into|from")).is_some())
    }

    /// The noun that ends at the comma before a position, as the subject of what follows.
    fn last_noun(&self, at: usize) -> Option<Noun> {
        let opens = (at.saturating_sub(7)..at).rev().find(|at| self.eat(*at, "the|a|an").is_some());
        let noun =
            opens.and_then(|from| self.nouns(from).into_iter().find(|(_, end)| end + 1 == at));
        noun.map(|(it, _)| Nouns::from(it).referent()).or_else(|| self.last_label(at))
    }

    /// What "which" or "each" goes on to say of the last noun: ", which counts 2 tasks", ", each for $5".
    pub(super) fn continued(&self, at: usize) -> Reads<Statement> {
        let mut reads = Vec::new();
        let referents = self.referents();
        if let Some(verb) = self.eat(at, "which").filter(|_| self.follows(at, ",")) {
            reads.extend(
                self.effects(verb, &[]).into_iter().filter(|_| {
                    self.eat(verb, "bring~|take~|make~|leave~|raise~|lower~").is_some()
                }),
            );
            let nouns = self.last_noun(at).into_iter().filter(|_| self.is_loose());
            for noun in
                referents.place.into_iter().filter(|_| self.has_place_before(at)).chain(nouns)
            {
                reads.extend(self.verb_phrases(verb, &noun.into(), false));
            }
        }
        if let Some((verb, person)) =
            self.eat(at, "who").filter(|_| self.follows(at, ",")).zip(self.last_label(at))
        {
            reads.extend(self.verb_phrases(verb, &person.into(), false));
        }
        if let Some((next, all)) =
            self.eat(at, "each one?|every one|all|both").zip(referents.many).filter(|(next, _)| {
                self.follows(at, ",|and")
                    && self.noun_lists(at).iter().all(|(_, end)| {
                        end <= next
                            || self.nouns(*next).iter().any(|(it, _)| it.text.is_some())
                                && self.events(*next).is_empty()
                    })
            })
        {
            reads.extend(self.verb_phrases(next, &Noun { plural: false, ..all }.into(), true));
        }
        if self.key(at).ends_with("ing")
            && self.follows(at, ",")
            && self.eat(at, "bring~|leave~|make~|take~").is_some()
        {
            reads.extend(self.effects(at, &[]));
        }
        reads
    }

    /// "Redirect to /login", "no redirect to /dashboard".
    pub(super) fn redirects(&self, at: usize) -> Reads<Statement> {
        let table = &[
            (Mark::Never, "no redirect/redirection/navigation to"),
            (Mark::Filler, "a? redirect/redirection to"),
        ];
        let Some((mark, next)) = self.row(at, table) else { return Vec::new() };
        let places = map(self.nouns(next), |place| Said::Arrives(place, Aspect::Appearance));
        Self::state(&Noun::page().into(), &[mark], places)
    }

    /// A clause with no subject: "no errors", `shows "Done"`, "without freezing".
    pub(super) fn verbless(&self, at: usize) -> Reads<Statement> {
        let page = Nouns::from(Noun::page());

        let mut reads = self.verb_phrases(at, &page, false);
        reads.extend(self.verb_phrases(at, &Noun::viewer().into(), false));
        let loads = self.eat(at, "load~|render~").is_some();
        reads.retain(|(statement, _)| loads || !statement.facts.iter().any(Fact::is_idle));
        // What each of several does is not said of the page.
        reads.retain(|_| self.eat(at, "each|all|both").is_none());
        reads.iter_mut().for_each(|(statement, _)| statement.shape = ClauseShape::Subjectless);
        // "A 6 second clip".
        for (statement, end) in
            self.eat(at, "a|an").map_or(Vec::new(), |at| self.verb_phrases(at, &page, false))
        {
            reads.extend(self.eat(end, "clip|video|gif|animation").map(|end| (statement, end)));
        }
        if let Some(end) = self.eat(at, "with? a? clean/quiet console") {
            reads.extend(Self::state(
                &Noun::new(Subject::Console, NounRole::Plain).into(),
                &[],
                vec![(Said::Clean, end)],
            ));
        }
        if let Some((colour, next)) = self.eat(at, "on a").and_then(|at| self.colour(at))
            && let Some(end) = self.eat(next, "background")
        {
            let coloured = Said::Is(Predicate::Coloured(colour), false, Aspect::State);
            reads.extend(Self::state(
                &Noun::new(Subject::Background, NounRole::Plain).into(),
                &[],
                vec![(coloured, end)],
            ));
        }
        let without = self.eat(at, "without|the? absence of");
        let start = without.unwrap_or_else(|| self.skip(at, "with|the? presence of"));
        // "Without clicking Save" tells of the script, which a claim cannot.
        if without.is_some()
            && self
                .eat(
                    start,
                    "adding|creating|saving|deleting|removing|clicking|pressing|typing|reloading|refreshing|selecting|submitting|entering",
                )
                .is_some()
        {
            return Vec::new();
        }
        if without.is_some() {
            reads.extend(map(self.verb_phrases(start, &page, false), |statement| {
                statement.after(&[Mark::Never])
            }));
        }
        for (list, end) in
            self.noun_lists(if without.is_some() { self.skip(start, "ever") } else { start })
        {
            let list = if without.is_some() { list.denied() } else { Some(list) };

            // "With no comments" is a detail of something, and no claim about the page.
            let is_detail = |it: &Nouns| {
                self.key(at) == "with"
                    && it.nouns.iter().any(|it| {
                        it.denied
                            && it.role == NounRole::Plain
                            && it.kind().is_none()
                            && it.text.is_none()
                            && !it.is_of(NounClass::Outcome)
                    })
            };
            let Some(list) = list.filter(|it| it.stands_alone() && !is_detail(it)) else {
                continue;
            };
            let said = Said::Is(Predicate::Visible, false, Aspect::Event);
            let alone = Self::state(&list, &[], vec![(said, end)]);
            reads.extend(map(alone, |statement| Statement {
                shape: ClauseShape::Noun,
                ..statement
            }));
        }
        reads
    }
}
