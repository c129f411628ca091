//! The criteria language: from people's words to claims, and from claims to canonical sentences.
//!
//! [`token`] cuts the text into sentences of tokens, [`grammar`] finds the ways to read a clause,
//! [`meaning`] makes claims of a reading, and [`reader`] picks the readings that cover a sentence
//! and pass the [`audit`].

mod audit;
mod given;
mod grammar;
mod inflect;
mod lexicon;
mod meaning;
mod print;
mod reader;
mod repair;
mod rewrite;
#[cfg(test)]
mod tests;
mod token;
mod words;

use std::cell::Cell;

pub use self::rewrite::{rewritten, unsayable};
use crate::claim::Claim;
use crate::clause::{Clause, CriteriaError};

const MAX_CHARACTERS: usize = 20_000;
const MAX_CLAUSES: usize = 200;

/// Table look-ups that reading may take: a base, and so many for each token.
const FUEL: (u64, u64) = (40_000, 1_500);
const FUEL_FOR_SUGGESTIONS: u64 = 40_000;

/// Splits criteria into clauses and reads each.
pub fn parse(criteria: &str) -> Result<Vec<Clause>, CriteriaError> {
    let check = |unit, found, limit| {
        if found > limit { Err(CriteriaError::TooLarge { unit, found, limit }) } else { Ok(()) }
    };
    check("characters", criteria.chars().count(), MAX_CHARACTERS)?;
    let sentences = token::sentences(criteria);
    check("clauses", sentences.len(), MAX_CLAUSES)?;
    if !criteria.contains(char::is_alphanumeric) {
        return Err(CriteriaError::Empty);
    }
    let fuel = fuel_for(&sentences);
    let spare = Cell::new(FUEL_FOR_SUGGESTIONS);
    let mut clauses = Vec::new();
    for part in reader::read(&sentences, &fuel) {
        let text = &criteria[part.span];
        match part.claims.and_then(as_stored) {
            Some(mut claims) => {
                claims.dedup();
                // "Plays smoothly without freezing" says one thing twice.
                claims.retain(|claim| {
                    clauses.last().is_none_or(|last: &Clause| last.reading.as_ref() != Ok(claim))
                });
                clauses.extend(
                    claims
                        .into_iter()
                        .map(|claim| Clause { text: text.to_owned(), reading: Ok(claim) }),
                );
            }
            None => clauses.push(Clause::misread(
                text,
                repair::misreading(text, |text| reads_as(text, &spare)),
            )),
        }
    }
    check("clauses", clauses.len(), MAX_CLAUSES)?;
    if clauses.is_empty() { Err(CriteriaError::Empty) } else { Ok(clauses) }
}

fn fuel_for(sentences: &[Vec<token::Token>]) -> Cell<u64> {
    Cell::new(FUEL.0 + FUEL.1 * sentences.iter().map(Vec::len).sum::<usize>() as u64)
}

/// The claims of a text, if all of it is understood.
fn claims(sentences: &[Vec<token::Token>], fuel: &Cell<u64>) -> Option<Vec<Claim>> {
    let parts = reader::read(sentences, fuel).into_iter();
    Some(parts.map(|part| part.claims).collect::<Option<Vec<_>>>()?.concat())
}

fn reads_as(text: &str, fuel: &Cell<u64>) -> Option<String> {
    let claims = claims(&token::sentences(text), fuel)
        .and_then(as_stored)
        .filter(|claims| !claims.is_empty())?;
    Some(claims.iter().map(Claim::to_string).collect::<Vec<_>>().join("; "))
}

/// The claims that their canonical sentences parse back to, if those read the same: a stored loop
/// keeps only the sentences.
fn as_stored(read: Vec<Claim>) -> Option<Vec<Claim>> {
    let stored = |claim: Claim| {
        let sentence = claim.to_string();
        let sentences = token::sentences(&sentence);
        let [again] = <[Claim; 1]>::try_from(claims(&sentences, &fuel_for(&sentences))?).ok()?;
        (again == claim || again.to_string() == sentence).then_some(again)
    };
    read.into_iter().map(stored).collect()
}
