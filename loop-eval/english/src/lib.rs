//! The English front end of Loop's criteria: from people's words to formulas.
//!
//! [`token`] cuts the text into sentences of tokens, [`grammar`] finds the ways to read a clause,
//! [`meaning`] makes claims of a reading, and [`reader`] picks the readings that cover a sentence
//! and pass the [`audit`]. What is stored is the formula, so nothing here reads stored text.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

mod alarm;
mod audit;
mod choice;
mod footage;
mod given;
mod grammar;
mod heading;
mod inflect;
mod lexicon;
mod meaning;
mod reader;
mod refusal;
mod rewrite;
mod sentence;
#[cfg(test)]
mod tests;
mod ticket;
mod token;
mod typo;
mod vocabulary;
mod words;

use std::cell::Cell;

use loop_formula::{Clause, Formula, Misreading};

pub use self::alarm::alarm;
pub use self::rewrite::{rewritten, unsayable};
pub use self::vocabulary::Vocabulary;

const MAX_CHARACTERS: usize = 20_000;
const MAX_CLAUSES: usize = 200;

/// The table look-ups that reading may take, whatever its length. This keeps it within a second.
const FUEL: u64 = 4_500_000;

/// Criteria that cannot be used at all.
#[derive(Debug, Clone, PartialEq, thiserror::Error)]
pub enum CriteriaError {
    /// There are no words in them.
    #[error("the criteria are empty")]
    Empty,
    /// They are past a limit.
    #[error("the criteria have {found} {unit}, and the limit is {limit}")]
    TooLarge {
        /// What was counted: characters or clauses.
        unit: &'static str,
        /// How many there are.
        found: usize,
        /// How many there may be.
        limit: usize,
    },
}

/// Splits criteria into clauses, and reads each by its own words.
pub fn parse(criteria: &str) -> Result<Vec<Clause>, CriteriaError> {
    parse_with(criteria, &Vocabulary::default())
}

/// The same, with a recording's phrases to mark the names that the words alone do not.
pub fn parse_with(criteria: &str, vocabulary: &Vocabulary) -> Result<Vec<Clause>, CriteriaError> {
    let check = |unit, found, limit| {
        if found > limit { Err(CriteriaError::TooLarge { unit, found, limit }) } else { Ok(()) }
    };
    check("characters", criteria.chars().count(), MAX_CHARACTERS)?;
    let lines = token::lines(criteria);
    check("clauses", lines.len(), MAX_CLAUSES)?;
    if !criteria.contains(char::is_alphanumeric) {
        return Err(CriteriaError::Empty);
    }
    let fuel = Cell::new(FUEL);
    let mut clauses: Vec<Clause> = Vec::new();
    for part in reader::read(criteria, lines, vocabulary, &fuel) {
        let text = &criteria[part.span.clone()];
        let Some(mut formulas) = part.formulas(text) else {
            clauses.push(Clause::misread(text, misreading(text, &part, &fuel)));
            continue;
        };
        formulas.dedup();
        // "Plays smoothly without freezing" says one thing twice.
        formulas.retain(|it| clauses.last().is_none_or(|last| last.reading.as_ref() != Ok(it)));
        let ignored: Vec<String> =
            part.ignored.iter().map(|it| criteria[it.clone()].to_owned()).collect();
        clauses.extend(
            formulas
                .into_iter()
                .map(|it| Clause { ignored: ignored.clone(), ..Clause::new(text, it) }),
        );
        check("clauses", clauses.len(), MAX_CLAUSES)?;
    }
    check("clauses", clauses.len(), MAX_CLAUSES)?;
    if clauses.is_empty() { Err(CriteriaError::Empty) } else { Ok(clauses) }
}

fn misreading(text: &str, part: &reader::CriteriaPart, fuel: &Cell<u64>) -> Misreading {
    if part.is_too_long {
        return Misreading {
            span: 0..text.len(),
            reason: "this is too long or too tangled to read".to_owned(),
            suggestion: "Say it in shorter sentences, or split the criteria over several loops."
                .to_owned(),
        };
    }
    refusal::misreading(text, |other| {
        let parts = reader::read(other, token::lines(other), &Vocabulary::default(), fuel);
        let formulas =
            parts.iter().map(|it| it.formulas(other)).collect::<Option<Vec<_>>>()?.concat();
        let sentences: Vec<String> = formulas.iter().map(Formula::to_string).collect();
        Some(sentences.join("; ")).filter(|it| !it.is_empty())
    })
}
