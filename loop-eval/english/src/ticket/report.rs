//! Lays the formulas of a sentence's topics beside its clauses.

use std::ops::Range;

use loop_formula::Comparison;

use super::clauses::TicketClause;
use super::cues::{Cue, Link};
use super::marks::{MarkSort, TicketMark};
use super::things::ShownValue;
use super::topic::Topic;
use super::topics::ClauseUptake;
use super::{TicketPart, audit, claims};
use crate::vocabulary::Vocabulary;

pub(super) fn of(
    clauses: &[TicketClause],
    outcomes: &[ClauseUptake],
    topics: &[Topic],
    vocabulary: &Vocabulary,
) -> Vec<TicketPart> {
    let mut said = Vec::new();
    for (at, topic) in topics.iter().enumerate() {
        let later = &topics[at + 1..];
        let tokens = span(topic, later, clauses, outcomes);
        let formulas = match claims::of(topic, later, vocabulary) {
            Some(formulas) => formulas.into_iter().map(Some).collect(),
            None => vec![None],
        };
        said.extend(formulas.into_iter().map(|it| TicketPart::new(tokens.clone(), it)));
    }
    for (clause, outcome) in clauses.iter().zip(outcomes) {
        let is_read = match outcome {
            ClauseUptake::Read(ignored) => {
                ignore(&mut said, clause, [&clause.ignored[..], ignored].concat());
                account_for(clause, &mut said, vocabulary)
            }
            ClauseUptake::SetAside => {
                ignore(&mut said, clause, Vec::from([clause.tokens.clone()]));
                !said.is_empty()
            }
            ClauseUptake::Lost => false,
        };
        if !is_read {
            said.push(TicketPart::new(clause.tokens.clone(), None));
            let needed = affirmed(clause).filter_map(|it| claims::ever_seen(&it));
            said.extend(needed.map(|it| TicketPart::new(clause.tokens.clone(), Some(it))));
        }
    }
    said.iter_mut().for_each(|it| it.ignored.sort_by_key(|it| it.start));
    said.sort_by_key(|it| it.tokens.start);
    said.dedup_by(|a, b| {
        let is_same = a.formula == b.formula && (a.formula.is_some() || a.tokens == b.tokens);
        b.ignored.extend(a.ignored.iter().filter(|_| is_same).cloned());
        is_same
    });
    said
}

/// The tokens of a topic's own clause, and of those after it that only comment on it.
fn span(
    topic: &Topic,
    later: &[Topic],
    clauses: &[TicketClause],
    outcomes: &[ClauseUptake],
) -> Range<usize> {
    let next = later.iter().map(|it| it.clause).find(|it| *it > topic.clause);
    let is_own =
        |at: &usize| Some(*at) != next && matches!(outcomes.get(*at), Some(ClauseUptake::Read(_)));
    let last = (topic.clause + 1..clauses.len()).take_while(is_own).last().unwrap_or(topic.clause);
    let tokens = |at: usize| clauses.get(at).map_or(0..0, |it| it.tokens.clone());
    tokens(topic.clause).start..tokens(last).end
}

/// Lists words as ignored beside the formula that is nearest to their clause.
fn ignore(said: &mut [TicketPart], clause: &TicketClause, tokens: Vec<Range<usize>>) {
    let distance = |it: &&mut TicketPart| {
        (it.formula.is_none(), !it.overlaps(&clause.tokens), it.tokens.end <= clause.tokens.start)
    };
    said.iter_mut()
        .min_by_key(distance)
        .into_iter()
        .for_each(|it| it.ignored.extend(tokens.clone()));
}

/// Whether a clause lost nothing. If it did, its formulas are taken back.
fn account_for(clause: &TicketClause, said: &mut Vec<TicketPart>, vocabulary: &Vocabulary) -> bool {
    // A clause that only sets the scene must be followed by one that says something.
    let is_used = said.iter().any(|it| it.tokens.end > clause.tokens.start);
    let spare = audit::spare(clause, said, &vocabulary.glossary).filter(|_| is_used);
    match spare.clone() {
        Some(spare) => ignore(said, clause, spare),
        None => said.retain(|it| it.formula.is_none() || !it.overlaps(&clause.tokens)),
    }
    spare.is_some()
}

/// The texts and sums of money that a clause can only be true with, whatever else it says.
fn affirmed(clause: &TicketClause) -> impl Iterator<Item = ShownValue> {
    let is_affirmed =
        !clause.has(|it| it.may_deny() || matches!(it, Cue::Unread | Cue::Compares(_)));
    let value = |mark: &TicketMark| match &mark.sort {
        MarkSort::Name(name)
            if name.kinds.is_empty() && (name.is_quoted || mark.tokens.len() > 1) =>
        {
            Some(ShownValue::of(name))
        }
        MarkSort::Share(ways) => Some(ShownValue::texts(ways)),
        MarkSort::Number(number) if number.unit.is_some() => {
            Some(ShownValue::amount((Comparison::Equal, number.clone())))
        }
        _ => None,
    };
    // What something changes by need not be shown.
    let is_measure =
        |it: &TicketMark| matches!(it.cue(), Some(Cue::Moves(_) | Cue::Link(Link::By)));
    clause.marks.iter().take_while(move |it| is_affirmed && !is_measure(it)).filter_map(value)
}
