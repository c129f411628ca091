//! The check that a clause lost nothing: each name, number, denial and word is in a formula, or is
//! listed as ignored.

use loop_formula::Kind;

use super::Said;
use super::clauses::{Clause, is_verb};
use super::cues::{BEARERS, Cue, FIELDS, LISTS, MESSAGES, PEOPLE, SCENES, TAGS};
use super::glossary::{Glossary, words};
use super::marks::{Mark, Sort};
use crate::token::Token;
use crate::words::has;

/// Words of formulas that can carry a denial.
const NEGATIVE: &str = "not no never gone 0 enabled disabled checked unchecked collapsed expanded";

/// Lists a clause's spare nouns as ignored, and leaves it not understood if it lost anything else.
pub(super) fn account_for(
    clause: &Clause,
    said: &mut Vec<Said>,
    tokens: &[Token],
    glossary: &Glossary,
) {
    let kept: Vec<String> = said
        .iter()
        .filter_map(|it| it.formula.as_ref())
        .flat_map(|it| words(&it.to_string()))
        .collect();
    let is_own =
        |it: &Said| it.tokens.start < clause.tokens.end && clause.tokens.start < it.tokens.end;
    let is_kept = |text: &str| words(text).iter().all(|it| kept.contains(it));
    let is_ignored = |mark: &Mark| {
        said.iter().flat_map(|it| &it.ignored).any(|it| it.contains(&mark.tokens.start))
    };
    let (mut spare, mut is_lost) = (Vec::new(), false);
    for (at, mark) in clause.marks.iter().enumerate().filter(|(_, it)| !is_ignored(it)) {
        match &mark.sort {
            Sort::Name(name) => is_lost |= !is_kept(&name.text),
            Sort::Number(number) => {
                is_lost |=
                    !is_kept(&number.to_string()) && !is_kept(&tokens[mark.tokens.start].text)
            }
            Sort::Cue(Cue::Not | Cue::No) => is_lost |= !kept.iter().any(|it| has(NEGATIVE, it)),
            Sort::Word(word) if !is_kept(word) => {
                let noun = words(word).concat();
                let is_common = [BEARERS, FIELDS, LISTS, PEOPLE, SCENES, TAGS]
                    .into_iter()
                    .chain(MESSAGES.iter().map(|it| it.1))
                    .any(|it| has(it, &noun));
                let beside = |at: usize| clause.marks.get(at).map(|it| &it.sort);
                let is_noun = matches!(
                    beside(at.wrapping_sub(1)),
                    Some(
                        Sort::Name(_)
                            | Sort::Share(_)
                            | Sort::Word(_)
                            | Sort::Number(_)
                            | Sort::Cue(
                                Cue::Possessive
                                    | Cue::The
                                    | Cue::A
                                    | Cue::Its
                                    | Cue::Only
                                    | Cue::First
                                    | Cue::Last
                                    | Cue::Filler
                            )
                    )
                ) || matches!(
                    beside(at + 1),
                    Some(Sort::Kind(..) | Sort::Word(_) | Sort::Name(_))
                );
                let is_state = word.ends_with("ed")
                    && !matches!(beside(at.wrapping_sub(2)), Some(Sort::Share(_)))
                    && !matches!(beside(at.wrapping_sub(1)), Some(Sort::Share(_)));
                // What items have, or how a message sounds, could have been said otherwise.
                let is_telling = has("success error warning", word)
                    && !clause.marks.iter().any(|it| matches!(it.sort, Sort::Name(_)))
                    || glossary.whole(word).is_some_and(|it| {
                        it.contains(&Kind::Cell)
                            || it.contains(&Kind::Column)
                                && clause
                                    .marks
                                    .get(at + 1)
                                    .is_some_and(|it| it.cue().is_some_and(is_verb))
                    }) && !is_common;
                is_lost |= is_telling || !is_common && (!is_noun || is_state);
                spare.push(mark.tokens.clone());
            }
            _ => {}
        }
    }
    if is_lost
        || !said.iter().any(is_own) && said.iter().all(|it| it.tokens.start < clause.tokens.start)
    {
        said.retain(|it| !is_own(it));
        said.push(Said { tokens: clause.tokens.clone(), formula: None, ignored: Vec::new() });
    } else if let Some(first) = said.iter_mut().find(|it| is_own(it) && it.formula.is_some()) {
        first.ignored.extend(spare);
    }
}
