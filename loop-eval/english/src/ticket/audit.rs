//! The check that a clause lost nothing: each name, number, denial and word is in a formula, or is
//! listed as ignored.

use std::ops::Range;

use loop_formula::Kind;

use super::TicketPart;
use super::clauses::TicketClause;
use super::cues::{
    ACHIEVED, BEARERS, Cue, FIELDS, LISTS, MESSAGES, NEGATIVE, PEOPLE, SCENES, STATES, TAGS,
};
use super::glossary::{Glossary, words};
use super::marks::{MarkSort, TicketMark};
use crate::words::has;

/// The nouns of a clause that no formula has. Nothing if it lost anything else.
pub(super) fn spare(
    clause: &TicketClause,
    said: &[TicketPart],
    glossary: &Glossary,
) -> Option<Vec<Range<usize>>> {
    let formulas = said.iter().filter_map(|it| it.formula.as_ref());
    let kept: Vec<String> = formulas.flat_map(|it| words(&it.to_string())).collect();
    let is_kept = |text: &str| words(text).iter().all(|it| kept.contains(it));
    let is_ignored = |mark: &TicketMark| {
        said.iter().flat_map(|it| &it.ignored).any(|it| it.contains(&mark.tokens.start))
    };
    let mut spare = Vec::new();
    for (at, mark) in clause.marks.iter().enumerate().filter(|(_, it)| !is_ignored(it)) {
        let is_whole = match &mark.sort {
            MarkSort::Name(name) => is_kept(&name.text),
            MarkSort::Number(number) => is_kept(&number.to_string()) || is_kept(&mark.key),
            MarkSort::Share(ways) => ways.iter().any(|it| is_kept(it)),
            MarkSort::Cue(Cue::Not | Cue::No | Cue::Lacks) => {
                kept.iter().any(|it| has(NEGATIVE, it))
                    || is_kept(&mark.key)
                    || closes_list(clause, at)
            }
            MarkSort::Word(word) if STATES.iter().any(|it| it.0 == word && is_kept(it.1)) => true,
            MarkSort::Word(word) if !is_kept(word) => {
                spare.push(mark.tokens.clone());
                is_spare(word, at, &clause.marks, glossary)
            }
            _ => true,
        };
        is_whole.then_some(())?;
    }
    Some(spare)
}

/// "No other" is kept as a count.
fn closes_list(clause: &TicketClause, at: usize) -> bool {
    clause.marks.get(at + 1).is_some_and(|it| it.is(Cue::Other))
}

/// Whether a word only says what sort of thing something is.
fn is_spare(word: &str, at: usize, marks: &[TicketMark], glossary: &Glossary) -> bool {
    let (before, after) = (marks.get(at.wrapping_sub(1)), marks.get(at + 1));
    // "2/9 completed" is found by its numbers, but "2/9 remaining" may be their opposite.
    if marks[..at].iter().rev().take(2).any(|it| matches!(it.sort, MarkSort::Share(_))) {
        return glossary.has_with_number(word) || has(ACHIEVED, word) || word.ends_with('s');
    }
    let noun = words(word).concat();
    let lists = [BEARERS, FIELDS, LISTS, PEOPLE, SCENES, TAGS].into_iter();
    if lists.chain(MESSAGES.iter().map(|it| it.1)).any(|it| has(it, &noun)) {
        // How a message sounds is all that is said of one with no text.
        return !has("success error warning", word) || marks.iter().any(|it| it.name().is_some());
    }
    let opens_noun = |it: &TicketMark| match it.cue() {
        Some(cue) => {
            cue.is_determiner()
                || matches!(cue, Cue::Possessive | Cue::Only | Cue::First | Cue::Last)
                || matches!(cue, Cue::Filler | Cue::Extreme(_))
        }
        None => !matches!(it.sort, MarkSort::Kind(..) | MarkSort::Path(_)),
    };
    let is_noun = before.is_some_and(opens_noun) || after.is_some_and(TicketMark::is_noun);
    let is_state = word.ends_with("ed");
    // What items have could have been said otherwise.
    let is_detail = glossary.names(word, &[Kind::Cell])
        || glossary.names(word, &[Kind::Column]) && after.is_some_and(TicketMark::is_verb);
    is_noun && !is_state && !is_detail
}
