//! Cuts a sentence at its commas and conjunctions, and sets aside what only retells the script.

use std::ops::Range;

use loop_formula::Kind;
use loop_formula::inflect::singular;

use super::cues::{Break, Cue, Link, PEOPLE};
use super::marks::{Mark, Sort, is_break};
use crate::token::Token;
use crate::vocabulary::Vocabulary;
use crate::words::has;

pub(super) struct Clause {
    /// What parts it from the one before.
    pub(super) after: Break,
    pub(super) marks: Vec<Mark>,
    pub(super) tokens: Range<usize>,
    pub(super) ignored: Vec<Range<usize>>,
    /// Whether its context names what the recording does not have, and so may be a claim.
    pub(super) is_doubtful: bool,
}

/// Whether a cue is the verb of a clause.
pub(super) fn is_verb(cue: Cue) -> bool {
    matches!(
        cue,
        Cue::Offers
            | Cue::Has
            | Cue::Is
            | Cue::Reads
            | Cue::Still
            | Cue::Same
            | Cue::Gone
            | Cue::Opens
            | Cue::Closes
            | Cue::Arrives
            | Cue::Replaced
            | Cue::Replaces
            | Cue::Moves(_)
            | Cue::Told(_)
    )
}

fn has_verb(marks: &[Mark]) -> bool {
    marks.iter().filter_map(Mark::cue).any(is_verb)
}

pub(super) fn of(mut marks: Vec<Mark>, tokens: &[Token], vocabulary: &Vocabulary) -> Vec<Clause> {
    let mut ignored: Vec<Mark> = marks.drain(..opening(&marks, tokens)).collect();
    share_kind(&mut marks);
    // "The pets I saved" are the pets.
    while let Some(at) =
        (1..marks.len().saturating_sub(1)).find(|at| is_reduced_relative(&marks, *at, tokens))
    {
        let from = at - usize::from(tokens[marks[at - 1].tokens.start].key == "that");
        ignored.extend(marks.drain(from..at + 2));
    }
    let (mut clauses, mut after) = (Vec::<Clause>::new(), Break::Full);
    let mut rest = &marks[..];
    while !rest.is_empty() {
        let mut end = rest.iter().position(|it| is_break(it).is_some()).unwrap_or(rest.len());
        let context = rest[..end].iter().position(|it| it.cue() == Some(Cue::Context));
        if context.is_some() {
            // A reason runs on through its own "and".
            let ends =
                |it: &Mark| is_break(it).is_some_and(|it| !matches!(it, Break::And | Break::Or));
            end = rest.iter().position(ends).unwrap_or(rest.len());
        }
        let is_told = |it: &Mark| matches!(it.cue(), Some(Cue::Told(_) | Cue::Link(Link::About)));
        // What a message says runs on through its own "and" too.
        while context.is_none()
            && rest[..end].iter().any(is_told)
            && matches!(rest.get(end).and_then(is_break), Some(Break::And | Break::Or))
            && matches!(rest.get(end + 1), Some(Mark { sort: Sort::Word(_) | Sort::Name(_), .. }))
        {
            end += 1 + rest[end + 1..]
                .iter()
                .position(|it| is_break(it).is_some() || it.cue() == Some(Cue::Context))
                .unwrap_or(rest.len() - end - 1);
        }
        let (own, aside) = rest[..end].split_at(context.unwrap_or(end));
        let person = person_end(own, tokens).filter(|_| after != Break::And || has_verb(own));
        ignored.extend(own[..person.unwrap_or(0)].iter().chain(aside).cloned());
        let subject =
            person.map(|_| Mark { sort: Sort::Cue(Cue::Person), tokens: own[0].tokens.clone() });
        let marks: Vec<Mark> =
            subject.into_iter().chain(own[person.unwrap_or(0)..].iter().cloned()).collect();
        if !marks.is_empty() {
            let start = if clauses.is_empty() { 0 } else { own[0].tokens.start };
            let tokens = start..rest[end - 1].tokens.end;
            clauses.push(Clause { after, marks, tokens, ignored: Vec::new(), is_doubtful: false });
        }
        if let Some(clause) = clauses.last_mut() {
            // Words after "and after …" may be the claim itself.
            clause.is_doubtful |=
                own.is_empty() && has_verb(aside) && end == rest.len() && after != Break::Comma;
            clause.is_doubtful |= ignored.iter().any(|it| is_foreign(it, vocabulary));
            for mark in
                ignored.drain(..).filter(|it| it.cue() != Some(Cue::Person) || it.tokens.start > 0)
            {
                match clause.ignored.last_mut() {
                    Some(last) if last.end == mark.tokens.start => last.end = mark.tokens.end,
                    _ => clause.ignored.push(mark.tokens.clone()),
                }
                clause.tokens.end =
                    clause.tokens.end.max(mark.tokens.end.min(rest[end.max(1) - 1].tokens.end));
            }
        }
        let next = rest.get(end).and_then(is_break);
        after = next.filter(|_| !own.is_empty()).unwrap_or(Break::Full);
        rest = &rest[rest.len().min(end + usize::from(next.is_some()))..];
    }
    clauses
}

/// In "the name and email fields", each is a field.
fn share_kind(marks: &mut Vec<Mark>) {
    let is_name = |it: &Mark| matches!(it.sort, Sort::Word(_) | Sort::Name(_));
    let is_shared = |at: &usize| {
        matches!(marks[*at].sort, Sort::Kind(kind, true) if !matches!(kind, Kind::Card | Kind::Row | Kind::Item))
            && is_name(&marks[at - 1])
    };
    let Some(last) = (3..marks.len()).find(is_shared) else { return };
    let Sort::Kind(kind, _) = marks[last].sort else { return };
    let mut at = last - 1;
    while let Some(joint) = (1..at).rev().take(2).find(|it| !is_name(&marks[*it]))
        && matches!(is_break(&marks[joint]), Some(Break::And | Break::Comma | Break::Or))
        && is_name(&marks[joint - 1])
        && (at < last - 1 || is_break(&marks[joint]) != Some(Break::Comma))
    {
        let own = Mark { sort: Sort::Kind(kind, false), tokens: marks[joint - 1].tokens.clone() };
        if at == last - 1 {
            marks[last].sort = own.sort.clone();
        }
        marks.insert(joint, own);
        at = joint - 1;
    }
}

fn is_reduced_relative(marks: &[Mark], at: usize, tokens: &[Token]) -> bool {
    let key = |at: usize| tokens[marks[at].tokens.start].key.as_str();
    let is_noun = matches!(marks[at - 1].sort, Sort::Word(_) | Sort::Name(_) | Sort::Kind(..))
        || key(at - 1) == "that";
    let is_past = key(at + 1).ends_with("ed")
        || has("made wrote chose left put set sent bought gave", key(at + 1));
    is_noun && has("i we they he she", key(at)) && is_past
}

fn is_foreign(mark: &Mark, vocabulary: &Vocabulary) -> bool {
    matches!(mark.sort, Sort::Share(_))
        || matches!(&mark.sort, Sort::Name(it) if !vocabulary.glossary.knows(&it.text) && !vocabulary.is_in_step(&it.text.to_lowercase()))
}

/// How many marks at the start of a sentence tell what was done: "After saving,", "Filtering on Ada".
fn opening(marks: &[Mark], tokens: &[Token]) -> usize {
    let Some(first) = marks.first() else { return 0 };
    let key = |it: &Mark| tokens[it.tokens.start].key.as_str();
    if let Some(arrow) = marks
        .iter()
        .position(|it| it.cue() == Some(Cue::Context) && tokens[it.tokens.start].is_arrow())
    {
        return arrow + 1;
    }
    let is_doing = |it: &Mark| {
        key(it).ends_with("ing")
            && key(it).len() > 5
            && !matches!(it.sort, Sort::Name(_))
            && !has(
                "nothing everything something heading rating ranking remaining pending warning listing booking meeting showing",
                key(it),
            )
    };
    let is_doing =
        is_doing(first) || has("just simply", key(first)) && marks.get(1).is_some_and(is_doing);
    let is_setting = first.cue() == Some(Cue::Context)
        || has("with without if as back", key(first)) && first.cue() != Some(Cue::Arrives);
    let comma = marks.iter().position(|it| is_break(it) == Some(Break::Comma));
    let verb = marks
        .iter()
        .skip(1)
        .position(|it| it.cue().is_some_and(is_verb) && key(it).ends_with('s'))
        .map(|it| it + 1);
    let reload =
        marks.iter().take(3).position(|it| has("reload refresh reloading refreshing", key(it)));
    match (comma, verb) {
        _ if let Some(at) = reload.filter(|at| {
            first.cue() == Some(Cue::Context)
                && comma != Some(at + 1)
                && marks.get(at + 1).is_some_and(|it| {
                    !matches!(is_break(it), Some(Break::And)) && key(it) != "the"
                        || comma.is_none()
                        || !has("page", marks.get(at + 2).map_or("", key))
                })
        }) =>
        {
            at + 1
        }
        (Some(comma), _) if is_setting && has_verb(&marks[comma..]) => comma + 1,
        (Some(comma), verb) if is_doing && verb.is_none_or(|it| it > comma) => comma + 1,
        (_, Some(verb)) if is_doing => verb,
        // "After a refresh the list is back."
        _ if first.cue() == Some(Cue::Context) => {
            let noun =
                marks.iter().skip(1).position(|it| !matches!(it.cue(), Some(Cue::The | Cue::A)));
            noun.map_or(0, |it| it + 2).min(marks.len())
        }
        _ => 0,
    }
}

/// Where the verb is of a clause that opens with a person: "A shopper who searches for lamps".
fn person_end(marks: &[Mark], tokens: &[Token]) -> Option<usize> {
    let key = |at: usize| marks.get(at).map_or("", |it| tokens[it.tokens.start].key.as_str());
    let is_person = |it: &Mark| match &it.sort {
        Sort::Cue(cue) => *cue == Cue::Person,
        _ => {
            let key = &tokens[it.tokens.end - 1].key;
            has(PEOPLE, &singular(key).unwrap_or_else(|| key.clone()))
                && (it.tokens.start == 0 || !tokens[it.tokens.start].is_capitalised())
        }
    };
    let is_part =
        |it: &Mark| matches!(it.sort, Sort::Word(_) | Sort::Cue(Cue::The | Cue::A | Cue::Filler));
    let head =
        marks.iter().take(5).position(is_person).filter(|at| marks[..*at].iter().all(is_part))?;
    let is_relative = has("who that", key(head + 1));
    let is_described = is_relative
        || key(head + 1).ends_with("ing")
        || matches!(marks.get(head + 1)?.cue(), Some(Cue::Link(Link::With | Link::In) | Cue::No));
    let is_main = |at: &usize| {
        let is_own = is_relative
            && (*at <= head + 2 || *at == head + 3 && has("only has have does is", key(head + 2)));
        marks[*at].cue().is_some_and(|it| is_verb(it) || it == Cue::Not)
            && !is_own
            && !key(*at).ends_with("ing")
            && !has("to that", key(at - 1))
    };
    let verb = (head + 1..marks.len()).find(is_main)?;
    let is_next =
        marks[head + 1..verb].iter().all(|it| matches!(it.cue(), Some(Cue::Filler | Cue::Only)));
    (is_described || is_next).then_some(if is_next { head + 1 } else { verb })
}
