//! The words of a sentence that claim nothing: who is looking, what was done, and summaries.

use loop_formula::inflect::singular;

use super::clauses::has_verb;
use super::cues::{
    Break, Cue, DOINGS, HITS, IRREGULAR_PASTS, LOOKING, Link, NOT_DOINGS, NOT_FINITE, PEOPLE,
    PERSONAL_VERBS, RELOADS, SETTINGS, SUBJECTS,
};
use super::glossary::{Glossary, words};
use super::marks::{MarkSort, Name, TicketMark};
use crate::token::Token;
use crate::vocabulary::Vocabulary;
use crate::words::has;

fn key(marks: &[TicketMark], at: usize) -> &str {
    marks.get(at).map_or("", |it| &it.key)
}

/// Whether a mark tells of something that the recording does not have, and so is no context.
pub(super) fn is_news(mark: &TicketMark, vocabulary: &Vocabulary) -> bool {
    let is_known =
        |text: &str| vocabulary.glossary.knows(text) || vocabulary.is_in_step(&text.to_lowercase());
    matches!(mark.sort, MarkSort::Share(_)) || mark.name().is_some_and(|it| !is_known(&it.text))
}

/// How many marks at the start of a sentence tell what was done: "After saving,", "Bad code ->".
pub(super) fn opening(marks: &[TicketMark], tokens: &[Token]) -> usize {
    let Some(first) = marks.first() else { return 0 };
    let is_arrow = |it: &TicketMark| {
        it.is(Cue::Context) && tokens.get(it.tokens.start).is_some_and(Token::is_arrow)
    };
    if let Some(arrow) = marks.iter().position(is_arrow) {
        return arrow + 1;
    }
    let is_setting = first.is(Cue::Context)
        || has(SETTINGS, &first.key) && (!first.is(Cue::Arrives) || is_role(marks));
    let comma = marks.iter().position(|it| it.as_break().is_some_and(is_pause));
    let comma = comma.filter(|at| marks[*at].as_break() == Some(Break::Comma));
    match comma {
        _ if first.is(Cue::Context)
            && let Some(end) = reload_end(marks) =>
        {
            end
        }
        _ if first.key == "following" && doing(marks) > 0 => doing(marks),
        _ if !is_setting => note(marks).unwrap_or_else(|| doing(marks)),
        Some(comma) if has_verb(&marks[comma..]) && main_clause(&marks[..comma]).is_none() => {
            comma + 1
        }
        _ if first.is(Cue::Context) || first.key == "as" => {
            main_clause(marks).or(comma.map(|it| it + 1)).unwrap_or_else(|| past_noun(marks))
        }
        _ => 0,
    }
}

/// Where "after a reload" ends, if the main clause follows at once.
fn reload_end(marks: &[TicketMark]) -> Option<usize> {
    let end = marks.iter().take(3).position(|it| has(RELOADS, &it.key))? + 1;
    let goes_on = marks.get(end)?.as_break().is_some() || has("page app", key(marks, end + 1));
    (!goes_on && key(marks, end) != "of").then_some(end)
}

fn is_pause(sort: Break) -> bool {
    !matches!(sort, Break::And | Break::Or)
}

/// "Back in the buyer role".
fn is_role(marks: &[TicketMark]) -> bool {
    marks.iter().take(5).any(|it| has("role mode", &it.key))
}

/// Where the first noun after a word such as "after" ends.
fn past_noun(marks: &[TicketMark]) -> usize {
    let noun = marks.iter().skip(1).position(|it| !matches!(it.cue(), Some(Cue::The | Cue::A)));
    noun.map_or(0, |it| it + 2)
}

/// Where the main clause begins when no comma says so: "After a refresh the list is back".
fn main_clause(marks: &[TicketMark]) -> Option<usize> {
    let begins = |at: &usize| {
        let (before, own) = (&marks[at - 1], &marks[*at]);
        let is_subject = own.is(Cue::Person) && has(SUBJECTS, &own.key)
            || own.cue().is_some_and(Cue::is_determiner);
        // A word that follows "I" or ends in "ing" is a verb, and what follows it is its object.
        let has_object =
            marks[at - 2].is(Cue::Person) && marks[0].key != "as" || before.key.ends_with("ing");
        let mut clause = marks[*at..].iter().take_while(|it| it.as_break().is_none());
        is_subject && before.is_noun() && !has_object && clause.any(is_finite)
    };
    (2..marks.len()).take_while(|at| !marks[*at].as_break().is_some_and(is_pause)).find(begins)
}

fn is_finite(mark: &TicketMark) -> bool {
    mark.is_verb() && !mark.key.ends_with("ing") && !mark.key.ends_with("ed")
}

/// How many marks head a note with what was done: "Tag filter: 3 results", "No date picked: …".
fn note(marks: &[TicketMark]) -> Option<usize> {
    let colon = marks.iter().position(|it| it.as_break().is_some_and(is_pause))?;
    let head = &marks[..colon];
    let is_claim = |it: &TicketMark| {
        it.is_verb() || matches!(it.sort, MarkSort::Kind(..)) || has(HITS, &words(&it.key).concat())
    };
    let is_input = head.first()?.is(Cue::No) || head.last()?.is(Cue::Only);
    let is_plain = !head.iter().any(|it| matches!(it.sort, MarkSort::Number(_)) || it.is_title());
    let is_done = head.iter().any(|it| has(DOINGS, &it.key)) || is_input && is_plain;
    let is_head = marks[colon].as_break() == Some(Break::Colon) && !head.iter().any(is_claim);
    (is_done && is_head).then_some(colon + 1)
}

/// The item that a sentence's context names, which a later "it" may stand for.
pub(super) fn antecedent(marks: &[TicketMark], glossary: &Glossary) -> Option<Name> {
    let mut titles = marks.iter().filter(|it| it.is_title()).filter_map(TicketMark::name);
    let is_one = |it: &&Name| glossary.title_with(&it.text).is_some();
    titles.next().filter(|it| is_one(it) && titles.next().is_none()).cloned()
}

/// How many marks are a subject that tells what was done: "Filtering on Ada".
pub(super) fn doing(marks: &[TicketMark]) -> usize {
    let start = usize::from(has("just simply", key(marks, 0)));
    let is_doing = marks.get(start).is_some_and(|it| {
        it.key.ends_with("ing")
            && it.key.len() > 5
            && !has(NOT_DOINGS, &it.key)
            && it.name().is_none()
    });
    let is_main = |at: &usize| {
        let is_verb = marks[*at].is_verb() || marks[*at].is(Cue::Unread);
        let is_inner = key(marks, at - 1) == "it" && key(marks, *at) == "is";
        is_verb && marks[*at].key.ends_with('s') && !is_inner || has("does did", key(marks, *at))
    };
    let comma = marks.iter().position(|it| it.as_break() == Some(Break::Comma));
    match (comma, (start + 1..marks.len()).find(is_main)) {
        _ if !is_doing => 0,
        (Some(comma), verb) if verb.is_none_or(|it| it > comma) => comma + 1,
        (_, verb) => verb.unwrap_or(0),
    }
}

/// Takes out what only says which thing is meant: "the pets I saved" are the pets.
pub(super) fn take_relatives(marks: &mut Vec<TicketMark>) -> Vec<TicketMark> {
    let (mut taken, mut at) = (Vec::new(), 1);
    while at < marks.len() {
        let from = at - usize::from(key(marks, at - 1) == "that");
        let verb = at + 1 + usize::from(has("just had have already", key(marks, at + 1)));
        let is_past = key(marks, verb).ends_with("ed") || has(IRREGULAR_PASTS, key(marks, verb));
        let has_noun = from < at || marks[at - 1].is_noun();
        if has_noun && has(SUBJECTS, key(marks, at)) && is_past {
            taken.extend(marks.drain(from..=verb));
        }
        // "… is back after a reload with 5 votes" goes on past it.
        if let Some(end) = reload_end(marks.get(at..).unwrap_or_default())
            && key(marks, at) == "after"
            && has("with at in", key(marks, at + end))
        {
            taken.extend(marks.drain(at..at + end));
        }
        // "The name that was entered".
        let is_passive = has("that which", key(marks, at)) && has("was were", key(marks, at + 1));
        if is_passive && has("entered typed", key(marks, at + 2)) {
            taken.extend(marks.drain(at..at + 3));
        }
        at += 1;
    }
    taken
}

/// Whether a first clause has no name or number of its own, and the rest spells it out:
/// "The search ignores case, so …".
pub(super) fn sums_up(own: &[TicketMark], later: &[TicketMark], vocabulary: &Vocabulary) -> bool {
    let is_spelt_out =
        matches!(later.first().and_then(TicketMark::as_break), Some(Break::Colon | Break::So));
    let is_claimed = |it: &TicketMark| match &it.sort {
        MarkSort::Name(name) => {
            let is_done = name.text.to_lowercase().split(' ').all(|it| vocabulary.is_in_step(it));
            !is_done && (it.tokens.start > 0 || name.is_quoted || it.tokens.len() > 1)
        }
        MarkSort::Number(_) | MarkSort::Share(_) | MarkSort::Path(_) | MarkSort::Place(_) => true,
        _ => false,
    };
    is_spelt_out && later.len() > 1 && !own.iter().any(is_claimed)
}

/// Parts a clause into a subject that is not judged, and the marks that are left to read.
pub(super) fn without_subject<'a>(
    marks: &'a [TicketMark],
    after: Break,
    tokens: &[Token],
) -> (&'a [TicketMark], Vec<TicketMark>) {
    // "Registration is refused with …" is spelt out by its message.
    let refused = marks.iter().position(|it| it.is(Cue::Refused));
    let is_plain = |at: &usize| !marks[..*at].iter().any(|it| it.is(Cue::Not) || it.is(Cue::No));
    let person = || person_end(marks, tokens).filter(|_| after != Break::And || has_verb(marks));
    let (subject, rest) = marks.split_at(refused.filter(is_plain).or_else(person).unwrap_or(0));
    if let Some(length) = looking(rest).filter(|_| !subject.is_empty() || after != Break::Comma) {
        let (subject, rest) = marks.split_at(subject.len() + length);
        return (subject, rest.to_vec());
    }
    let stand_in =
        subject.first().map(|it| TicketMark { sort: MarkSort::Cue(Cue::Person), ..it.clone() });
    (subject, stand_in.into_iter().chain(rest.iter().cloned()).collect())
}

/// How many marks say that someone sees a whole clause: "can see that", "finds".
fn looking(marks: &[TicketMark]) -> Option<usize> {
    let verb = usize::from(key(marks, 0) == "they");
    let is_looking = marks.get(verb)?.is(Cue::Has)
        && (has(LOOKING, key(marks, verb)) || key(marks, verb) == "can");
    let length = verb + 1 + usize::from(key(marks, verb + 1) == "that");
    let is_main = |it: &TicketMark| is_finite(it) && !has(NOT_FINITE, &it.key);
    let mut clause = marks.iter().skip(length + 1).take_while(|it| it.key != "that");
    (is_looking && clause.any(is_main)).then_some(length)
}

fn is_person(mark: &TicketMark, tokens: &[Token]) -> bool {
    let own = tokens.get(mark.tokens.clone()).unwrap_or_default();
    let (Some(first), Some(last)) = (own.first(), own.last()) else { return false };
    let noun = singular(&last.key).unwrap_or_else(|| last.key.clone());
    match mark.cue() {
        Some(cue) => cue == Cue::Person,
        None => has(PEOPLE, &noun) && (mark.tokens.start == 0 || !first.is_capitalised()),
    }
}

/// Where the verb is of a clause that opens with a person: "A shopper who searches for lamps".
fn person_end(marks: &[TicketMark], tokens: &[Token]) -> Option<usize> {
    if marks.first()?.name().is_some() && has(PERSONAL_VERBS, key(marks, 1)) {
        return Some(1);
    }
    let is_part = |it: &TicketMark| {
        matches!(it.sort, MarkSort::Word(_) | MarkSort::Cue(Cue::The | Cue::A | Cue::Filler))
    };
    let head = marks.iter().take(5).position(|it| is_person(it, tokens))?;
    let is_relative = has("who that whose", key(marks, head + 1));
    let is_described = is_relative
        || key(marks, head + 1).ends_with("ing")
        || matches!(
            marks.get(head + 1)?.cue(),
            Some(Cue::Link(Link::With | Link::In | Link::At) | Cue::No)
        );
    let is_main = |at: &usize| {
        let has_auxiliary = has("only has have does is", key(marks, head + 2));
        let is_own = is_relative && *at <= head + 2 + usize::from(has_auxiliary);
        (marks[*at].is_verb() || marks[*at].is(Cue::Not) || marks[*at].key == "can")
            && !is_own
            && !key(marks, *at).ends_with("ing")
            && !has("to that", key(marks, at - 1))
    };
    let verb = (head + 1..marks.len()).find(is_main)?;
    let is_next = marks[head + 1..verb].iter().all(|it| it.is(Cue::Filler) || it.is(Cue::Only));
    let end = if is_next { head + 1 } else { verb };
    ((is_described || is_next) && marks[..head].iter().all(is_part)).then_some(end)
}
