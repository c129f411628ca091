//! The lines of a video's or a game's spec.
//!
//! They have few meanings: what is in the picture, where, how it moves, what is heard, and when. So
//! a sentence is turned into [`marks`] by the tables of [`cues`], and cut at its joints. Each clause
//! fills the slots of a [`statement`], whose [`facts`] become [`claims`]. A word with no slot refuses
//! its clause, and that is then left to the grammar.

mod amounts;
mod claims;
mod clauses;
mod cues;
mod facts;
mod marks;
mod nouns;
mod statement;
mod timing;
mod wholes;

use std::ops::Range;

use loop_formula::{Condition, Description, Formula, Medium, Pick, Predicate, Rule, Thing};

use self::clauses::{FootageClause, gather, split};
use self::cues::{Act, CUES, FootageCue, Joint};
use self::marks::{FootageMark, FootageNoun, MarkSense};
use self::statement::FootageStatement;
use self::timing::claim;
use crate::lexicon::find;
use crate::token::Token;
use crate::words::has;

/// The most tokens in a sentence that is read so. This bounds the cost of each.
const MAX_TOKENS: usize = 90;
/// After "so", these words open what is asked, and what came before was the reason.
const ORDERS: &str = "keep leave make please show put no do never hold";

/// A stretch of a sentence, and its formulas if it is understood.
pub(crate) struct FootagePart {
    pub(crate) tokens: Range<usize>,
    pub(crate) formulas: Vec<Formula>,
    pub(crate) ignored: Vec<Range<usize>>,
    /// Whether it says something that the grammar would lose, or cannot say.
    pub(crate) is_its_own: bool,
}

/// What earlier sentences leave for later ones.
#[derive(Default)]
pub(crate) struct FootageReader {
    /// The nouns that have been given to texts and shapes: "the formula".
    aliases: Vec<(String, Thing)>,
    previous: Option<FootageStatement>,
}

impl FootageReader {
    /// Nothing if no clause is understood, or one that is not may govern the others.
    pub(crate) fn read(&mut self, tokens: &[Token], medium: Medium) -> Option<Vec<FootagePart>> {
        let mut marks = marks::read(Some(tokens).filter(|it| it.len() <= MAX_TOKENS)?);
        let reason = marks.iter().skip(1).position(|it| it.is(FootageCue::Reason)).map(|at| at + 1);
        let is_cause = |at: &usize| {
            tokens[marks[*at].tokens.end - 1].key == "so"
                && tokens.get(marks[*at].tokens.end).is_some_and(|it| has(ORDERS, &it.key))
        };
        let context = match reason {
            Some(at) if is_cause(&at) => {
                let (end, mut earlier) = (marks[at].tokens.end, marks.drain(..=at).rev());
                let noun = earlier.find_map(|it| {
                    if let MarkSense::Noun(noun) = it.sense { Some(noun) } else { None }
                });
                let mut topic = FootageStatement {
                    subjects: noun.into_iter().collect(),
                    ..FootageStatement::default()
                };
                self.resolve(&mut topic);
                self.previous = Some(topic);
                Some(0..end)
            }
            Some(at) => Some(marks.drain(at..).next()?.tokens.start..tokens.len()),
            None => None,
        };
        // A reason that quotes or counts may well be a claim.
        if context.clone().is_some_and(|it| quotes_or_counts(&tokens[it])) {
            return None;
        }
        let is_circumstance = |mark: &FootageMark| {
            let (mut is_so, rows) =
                (false, CUES.iter().filter(|(cue, _)| *cue == FootageCue::Circumstance));
            rows.for_each(|(_, words)| {
                find(words, tokens, mark.tokens.start, &mut |_| is_so = true)
            });
            let rest = &tokens[mark.tokens.start..];
            is_so
                && !quotes_or_counts(rest)
                && !rest.iter().any(|it| it.key == "unless" || it.key == "except")
        };
        // "Flying across the meadow, the screen never flashes" holds wherever it flies.
        let comma = marks
            .iter()
            .position(|it| it.is(FootageCue::Joint(Joint::Comma)))
            .filter(|_| medium == Medium::Game && context.is_none());
        let is_setting = |at: &usize| {
            let (own, rest) = marks.split_at(*at);
            tokens[0].key.ends_with("ing")
                && matches!(own[0].sense, MarkSense::Cue(FootageCue::Act(_)) | MarkSense::Unknown)
                && !own.iter().any(|it| it.is(FootageCue::Not) || it.is(FootageCue::Is))
                && rest.iter().any(|it| it.is(FootageCue::Not))
                && !quotes_or_counts(&tokens[..rest[0].tokens.start])
        };
        let setting = comma.filter(|at| *at > 0).filter(is_setting);
        let context =
            context.or_else(|| Some(0..marks.drain(..=setting?).next_back()?.tokens.start));
        let is_set = setting.is_some();
        let mut clauses = gather(split(&marks, &is_circumstance))?;
        clauses.iter_mut().filter_map(|it| it.statement.as_mut()).for_each(|it| self.resolve(it));
        let mut said = self.judge(clauses, medium)?;
        if let Some(context) = context {
            let own = if context.start == 0 { said.first_mut()? } else { said.last_mut()? };
            own.tokens = own.tokens.start.min(context.start)..own.tokens.end.max(context.end);
            own.ignored.push(context);
            own.is_its_own |= is_set;
        }
        said.iter().any(|it| !it.formulas.is_empty()).then_some(said)
    }

    /// Puts the things in place of the nouns that were given to them.
    fn resolve(&mut self, statement: &mut FootageStatement) {
        if let ([noun], [object], false) =
            (&statement.subjects[..], &statement.objects[..], statement.does(Act::Becomes))
        {
            let is_naming = noun.thing.pick != Pick::Every && (noun.is_text() || !noun.is_known);
            self.aliases.extend(
                noun.name()
                    .filter(|_| is_naming)
                    .map(|name| (name.to_owned(), object.thing.clone())),
            );
            return;
        }
        let others = statement.relation.iter_mut().flat_map(|(.., others)| others);
        for noun in statement.subjects.iter_mut().chain(&mut statement.objects).chain(others) {
            let is_definite = noun.thing.pick == Pick::The
                && matches!(&noun.thing.what, Description::Named(it) if it.colour.is_none());
            match (
                noun.alias.take(),
                self.aliases
                    .iter()
                    .rfind(|(name, _)| is_definite && Some(name.as_str()) == noun.name()),
            ) {
                (Some(alias), _) if !matches!(alias.as_str(), "text" | "caption" | "label") => {
                    self.aliases.push((alias, noun.thing.clone()))
                }
                (None, Some((_, thing))) => *noun = FootageNoun::of(thing.clone()),
                _ => {}
            }
        }
        statement.other.iter_mut().for_each(|(_, other)| self.resolve(other));
    }

    fn judge(&mut self, clauses: Vec<FootageClause>, medium: Medium) -> Option<Vec<FootagePart>> {
        let mut all: Vec<FootagePart> = Vec::new();
        // The stages so far of an order that "then" makes, and the clause that has it.
        let mut order: Option<(Vec<Condition>, usize)> = None;
        for (at, FootageClause { joint, tokens, statement, is_contrast, is_excuse }) in
            clauses.into_iter().enumerate()
        {
            // A few words with no verb belong to the clause before, and are lost with it.
            let is_orphan = |it: &FootageStatement| {
                it.is_fragment() && all.last().is_some_and(|it| it.formulas.is_empty())
            };
            let whole = statement
                .clone()
                .filter(|it| !is_orphan(it))
                .and_then(|it| self.completed(it, joint, at == 0));
            let (is_elliptical, statement) = (whole != statement && at > 0, whole);
            let mut claims =
                statement.as_ref().and_then(|it| it.claims(medium)).unwrap_or_default();
            let is_vanishing = self.previous.as_ref().is_some_and(|it| {
                it.is_denied && (it.does(Act::Goes) || it.faults == [cues::FaultCue::Vanishing])
            });
            // "Blue, not the default black" says no more than "blue".
            if let Some(last) = all.last_mut().filter(|it| {
                claims.is_empty()
                    && (is_contrast || is_excuse && is_vanishing)
                    && !it.formulas.is_empty()
            }) {
                last.tokens.end = tokens.end;
                last.ignored.push(tokens);
                continue;
            }
            let stages =
                statement.as_ref().filter(|_| !claims.is_empty()).and_then(|it| it.stages(medium));
            match (joint == Some(Joint::Then) && at > 0, order.take(), stages) {
                (true, Some((mut earlier, owner)), Some(stages)) => {
                    let is_order = |it: &Formula| {
                        it.claims()
                            .iter()
                            .any(|it| matches!(&it.rule, Rule::InOrder(all) if *all == earlier))
                    };
                    all[owner].formulas.retain(|it| !is_order(it));
                    earlier.extend(
                        stages
                            .into_iter()
                            .take(1)
                            .filter(|it| Some(it) != earlier.last())
                            .collect::<Vec<_>>(),
                    );
                    claims
                        .extend((earlier.len() > 1).then(|| claim(Rule::InOrder(earlier.clone()))));
                    order = Some((earlier, all.len()));
                }
                (true, ..) => return None,
                (false, _, stages) => {
                    order = stages.map(|it| (it.into_iter().take(1).collect(), all.len()))
                }
            }
            let formulas: Option<Vec<Formula>> =
                claims.iter().map(|it| Formula::parse(&it.to_string())).collect();
            let formulas = formulas.unwrap_or_default();
            self.previous = statement.clone().filter(|_| !formulas.is_empty());
            let is_its_own = self
                .previous
                .as_ref()
                .is_some_and(|it| it.is_its_own(medium) || is_elliptical && !it.garbage.is_empty());
            match all
                .last_mut()
                .filter(|last| last.formulas.is_empty() && formulas.is_empty() && order.is_none())
            {
                Some(last) => last.tokens.end = tokens.end,
                None => all.push(FootagePart {
                    tokens,
                    formulas,
                    ignored: statement.map(|it| it.ignored).unwrap_or_default(),
                    is_its_own,
                }),
            }
        }
        allow_stated_gaps(&mut all);
        Some(all)
    }

    /// A statement with what it takes over from the clause before: its subject, or its denial.
    fn completed(
        &self,
        mut own: FootageStatement,
        joint: Option<Joint>,
        is_first: bool,
    ) -> Option<FootageStatement> {
        let previous = self.previous.as_ref();
        let is_single = own.subjects.len() == 1
            && own.subjects[0].thing.pick != Pick::Every
            && own.subjects[0].count.is_none();
        let latest = || previous.and_then(|it| it.objects.last().or(it.subjects.last())).cloned();
        for noun in own.relation.iter_mut().flat_map(|(.., others)| others) {
            if noun.thing.what == Description::It {
                *noun = own
                    .other
                    .as_ref()
                    .and_then(|(_, it)| it.subjects.last().cloned())
                    .or_else(latest)?;
            }
        }
        if let Some((relation, _, others)) =
            own.relation.as_mut().filter(|(.., others)| others.is_empty() && !is_first && is_single)
        {
            others.extend(latest().filter(|_| *relation != loop_formula::Relation::Overlaps));
        }
        // "Clear of the square, with no overlap".
        if let (Some((.., others)), Some((.., earlier))) =
            (&mut own.relation, previous.and_then(|it| it.relation.as_ref()))
            && others.is_empty()
            && own.subjects.is_empty()
            && !is_first
        {
            others.clone_from(earlier);
        }
        for noun in
            own.subjects.iter_mut().chain(own.other.iter_mut().flat_map(|(_, it)| &mut it.subjects))
        {
            if let Description::Named(named) = &mut noun.thing.what {
                named.name.take_if(|it| it == "one").inspect(|_| {
                    named.name = Some(
                        latest()
                            .and_then(|it| it.name().map(str::to_owned))
                            .unwrap_or("shape".to_owned()),
                    )
                });
            }
        }
        // `It says "Hello"`, with nothing before that "it" could be.
        if own.refers
            && previous.is_none()
            && own.acts == [Act::Reads]
            && own.objects.iter().all(FootageNoun::is_quoted)
            && !own.objects.is_empty()
        {
            (own.subjects, own.acts, own.refers) =
                (std::mem::take(&mut own.objects), vec![Act::Shows], false);
        }
        let is_listed = own.acts.is_empty() && !own.has_copula && !own.refers && !own.is_denied;
        match (joint, previous) {
            (Some(Joint::Without), _) => own.is_denied = !own.is_denied,
            (Some(Joint::Or), Some(previous)) if previous.is_denied => own.is_denied = true,
            (Some(Joint::Or), _) => return None,
            (Some(Joint::Comma), Some(previous))
                if previous.is_denied
                    && is_listed
                    && !(own.faults.is_empty() && own.garbage.is_empty()) =>
            {
                own.is_denied = true
            }
            _ => {}
        }
        let is_of_whole = !own.measures.is_empty()
            || own.is_length
                && own.acts.is_empty()
                && (is_first || previous.is_none_or(|it| it.subjects.is_empty()));
        // In "the ball moves, no black frames" the second clause is about the picture.
        let is_apart = own.acts.is_empty()
            && !own.has_copula
            && own.is_denied
            && !own.refers
            && !own.faults.is_empty()
            && !matches!(joint, Some(Joint::Without | Joint::Or))
            && own.is_nominal;
        if own.subjects.is_empty()
            && own.whole.is_none()
            && !is_of_whole
            && (own.refers || !is_first)
        {
            match previous {
                Some(previous) if !is_apart || previous.subjects.is_empty() => {
                    let is_seen = own.faults.iter().any(|it| {
                        matches!(
                            it,
                            cues::FaultCue::Black | cues::FaultCue::Blank | cues::FaultCue::Cut
                        ) || is_apart
                            && matches!(it, cues::FaultCue::Flicker | cues::FaultCue::Freeze)
                    });
                    let became = previous.objects.last().cloned().map(|it| {
                        vec![FootageNoun {
                            thing: Thing {
                                pick: if it.is_quoted() { Pick::Any } else { Pick::The },
                                ..it.thing.clone()
                            },
                            ..it
                        }]
                    });
                    own.subjects = became.unwrap_or(previous.subjects.clone());
                    own.subjects.iter_mut().for_each(|it| it.count = None);
                    own.subjects.retain(|_| !is_seen);
                    own.whole = previous.whole.filter(|_| !is_seen);
                    own.is_denied |= previous.subjects.iter().any(|it| it.is_denied);
                    // "And stays there".
                    if own.does(Act::Stays)
                        && own.places.is_empty()
                        && own.timing.is_none()
                        && own.framing.is_none()
                    {
                        own.places.clone_from(&previous.places);
                    }
                }
                None if !is_first && !is_apart => return None,
                _ => {}
            }
        }
        Some(own)
    }
}

fn quotes_or_counts(tokens: &[Token]) -> bool {
    tokens.iter().any(|it| it.is_quoted() || it.key.contains(char::is_numeric))
}

/// "Plays throughout" rules out any silence, unless another clause says how long one may be.
fn allow_stated_gaps(all: &mut [FootagePart]) {
    let limit = |formula: &Formula| match formula.claims()[0].rule {
        Rule::AtMost(seconds, Condition::Is(_, Predicate::Sounds(_))) => Some(seconds),
        _ => None,
    };
    let Some(longest) =
        all.iter().skip(1).flat_map(|it| &it.formulas).filter_map(limit).reduce(f64::max)
    else {
        return;
    };
    for formula in all
        .iter_mut()
        .flat_map(|it| &mut it.formulas)
        .filter(|it| limit(it).is_some_and(|it| it < longest))
    {
        if let Formula::Claim(claim) = formula
            && let Rule::AtMost(seconds, _) = &mut claim.rule
        {
            *seconds = longest;
        }
    }
}

impl FootageStatement {
    /// Whether it says more than that a text or a value is there, which the grammar reads as well.
    fn is_its_own(&self, medium: Medium) -> bool {
        let is_plain = |act: &Act| {
            matches!(
                act,
                Act::Shows
                    | Act::Comes
                    | Act::Stays
                    | Act::Goes
                    | Act::Begins
                    | Act::Ends
                    | Act::Reads
            )
        };
        let is_drawn = |noun: &FootageNoun| noun.is_known && !noun.is_text();
        let is_visual = !self.faults.is_empty()
            || !self.acts.iter().all(is_plain)
            || self.framing.is_some()
            || !self.measures.is_empty();
        match medium {
            // The grammar tells "reads", which is the whole title, from "says".
            Medium::Clip if self.is_titling() => false,
            Medium::Clip => {
                self.garbage.is_empty()
                    || self.ignored.is_empty() && self.subjects.iter().all(FootageNoun::is_quoted)
            }
            Medium::Game => {
                self.subjects.iter().all(|it| it.is_known) && is_visual
                    || self.subjects.iter().any(is_drawn)
                    || self.framing.is_some()
                    || !self.faults.is_empty()
                    || self.step.is_some() && is_visual
                    || !self.garbage.is_empty() && self.is_widened
            }
            Medium::Page => {
                let is_transition = |act: &Act| {
                    matches!(
                        act,
                        Act::Enters(_) | Act::Exits(_) | Act::FadesFromBlack | Act::FadesToBlack
                    )
                };
                self.acts.iter().any(is_transition)
                    || !self.faults.is_empty()
                    || self.subjects.is_empty() && self.whole.is_some()
                    || self.subjects.iter().any(is_drawn) && is_visual
            }
        }
    }
}
