//! Cuts a sentence at its commas and conjunctions, and sets aside its [`context`].

use std::ops::Range;

use loop_formula::Kind;

use super::context;
use super::cues::{Break, Cue, Link};
use super::marks::{MarkSort, TicketMark};
use crate::token::Token;
use crate::vocabulary::Vocabulary;

pub(super) struct TicketClause {
    /// What parts it from the one before.
    pub(super) after: Break,
    pub(super) marks: Vec<TicketMark>,
    pub(super) tokens: Range<usize>,
    pub(super) ignored: Vec<Range<usize>>,
    /// Whether its context may be a claim.
    pub(super) is_doubtful: bool,
    /// Whether something is done between the clause before and this one.
    pub(super) is_later: bool,
    /// Whether it only sums up what the rest of its sentence spells out.
    pub(super) is_summary: bool,
}

impl TicketClause {
    pub(super) fn has(&self, is_wanted: impl Fn(Cue) -> bool) -> bool {
        self.marks.iter().filter_map(TicketMark::cue).any(is_wanted)
    }

    fn ignore(&mut self, mut marks: Vec<TicketMark>, vocabulary: &Vocabulary) {
        self.is_doubtful |= marks.iter().any(|it| context::is_news(it, vocabulary));
        marks.sort_by_key(|it| it.tokens.start);
        for mark in marks {
            match self.ignored.last_mut() {
                Some(last) if last.end == mark.tokens.start => last.end = mark.tokens.end,
                _ if mark.is(Cue::Person) => {}
                _ => self.ignored.push(mark.tokens),
            }
        }
    }
}

pub(super) fn has_verb(marks: &[TicketMark]) -> bool {
    marks.iter().any(TicketMark::is_verb)
}

pub(super) fn of(
    mut marks: Vec<TicketMark>,
    tokens: &[Token],
    vocabulary: &Vocabulary,
) -> Vec<TicketClause> {
    let mut ignored: Vec<TicketMark> = marks.drain(..context::opening(&marks, tokens)).collect();
    // "Once I sell the lamp, it …".
    if let (Some(first), Some(name)) =
        (marks.first_mut(), context::antecedent(&ignored, &vocabulary.glossary))
        && first.is(Cue::It)
    {
        first.sort = MarkSort::Name(name);
    }
    share_kind(&mut marks);
    ignored.extend(context::take_relatives(&mut marks));
    join_apposition(&mut marks);
    let (mut clauses, mut after) = (Vec::<TicketClause>::new(), Break::Full);
    let (mut rest, mut is_later) = (&marks[..], false);
    while let Some(first) = rest.first() {
        let is_joined = !clauses.is_empty() && after == Break::Full;
        let doing = if is_joined { context::doing(rest) } else { 0 };
        let (end, aside) = extent(&rest[doing..]);
        let (whole, later) = rest.split_at(doing + end);
        let (own, aside) = whole[doing..].split_at(aside);
        let (subject, marks) = context::without_subject(own, after, tokens);
        ignored.extend(whole[..doing].iter().chain(subject).chain(aside).cloned());
        is_later |= doing > 0;
        let stop = whole.last().unwrap_or(first).tokens.end;
        if !marks.is_empty() {
            let start = if clauses.is_empty() { 0 } else { first.tokens.start };
            clauses.push(TicketClause {
                is_summary: clauses.is_empty() && context::sums_up(&marks, later, vocabulary),
                is_later: std::mem::take(&mut is_later),
                after,
                marks,
                tokens: start..stop,
                ignored: Vec::new(),
                is_doubtful: false,
            });
        }
        let is_all_context = own.is_empty() && !aside.is_empty();
        is_later |= is_all_context && is_joined && first.key == "after";
        if let Some(clause) = clauses.last_mut() {
            // Words after "and after …" may be the claim itself.
            clause.is_doubtful |=
                is_all_context && has_verb(aside) && later.is_empty() && after != Break::Comma;
            clause.tokens.end = if whole.is_empty() { clause.tokens.end } else { stop };
            clause.ignore(std::mem::take(&mut ignored), vocabulary);
        }
        let next = later.first().and_then(TicketMark::as_break);
        after = next.filter(|it| !own.is_empty() && *it != Break::So).unwrap_or(Break::Full);
        rest = later.get(1..).unwrap_or_default();
    }
    clauses
}

/// Where the first clause of some marks ends, and where its context begins.
fn extent(marks: &[TicketMark]) -> (usize, usize) {
    let next = |from: usize, is_end: &dyn Fn(&TicketMark) -> bool| {
        (from..marks.len()).find(|at| is_end(&marks[*at])).unwrap_or(marks.len())
    };
    let stops = |it: &TicketMark| it.as_break().is_some() || it.is(Cue::Context);
    let is_joint = |it: &TicketMark| matches!(it.as_break(), Some(Break::And | Break::Or));
    let mut end = next(0, &stops);
    // What a message says runs on through its own "and".
    let is_told = marks[..end].iter().any(|it| it.is(Cue::Told) || it.is(Cue::Link(Link::About)));
    while let Some([joint, word]) = marks.get(end..end + 2)
        && is_told
        && (is_joint(joint) || joint.as_break() == Some(Break::Comma) && word.key.len() > 2)
        && matches!(word.sort, MarkSort::Word(_) | MarkSort::Name(_) | MarkSort::Cue(Cue::Last))
        && (is_joint(joint) || marks.get(next(end + 1, &stops)).is_some_and(is_joint))
    {
        end = next(end + 1, &stops);
    }
    // So does a reason.
    let has_context = marks.get(end).is_some_and(|it| it.is(Cue::Context));
    (if has_context { next(end, &|it| it.as_break().is_some() && !is_joint(it)) } else { end }, end)
}

/// Takes the commas out of "the story, Dune, is …".
fn join_apposition(marks: &mut Vec<TicketMark>) {
    let is_comma = |it: &TicketMark| it.as_break() == Some(Break::Comma);
    let is_apposed = |run: &[TicketMark]| {
        let [opener, noun, open, name, close, verb] = run else { return false };
        let is_noun = opener.is(Cue::The) && matches!(noun.sort, MarkSort::Word(_));
        is_noun && is_comma(open) && name.name().is_some() && is_comma(close) && verb.is_verb()
    };
    if let Some(at) = marks.windows(6).position(is_apposed) {
        marks.remove(at + 4);
        marks.remove(at + 2);
    }
}

/// In "the name and email fields", each is a field.
fn share_kind(marks: &mut Vec<TicketMark>) {
    let is_name = |it: &TicketMark| matches!(it.sort, MarkSort::Word(_) | MarkSort::Name(_));
    let shared = |at: usize| match marks[at].sort {
        MarkSort::Kind(Kind::Card | Kind::Row | Kind::Item, _) => None,
        MarkSort::Kind(kind, true) if is_name(&marks[at - 1]) => {
            Some((at, MarkSort::Kind(kind, false)))
        }
        _ => None,
    };
    let Some((last, one)) = (3..marks.len()).find_map(shared) else { return };
    let mut at = last - 1;
    while let Some(joint) = (1..at).rev().take(2).find(|it| !is_name(&marks[*it]))
        && let Some(sort @ (Break::And | Break::Comma | Break::Or)) = marks[joint].as_break()
        && is_name(&marks[joint - 1])
        && (at < last - 1 || sort != Break::Comma)
    {
        if at == last - 1 {
            marks[last].sort = one.clone();
        }
        marks.insert(joint, TicketMark { sort: one.clone(), ..marks[joint - 1].clone() });
        at = joint - 1;
    }
}
