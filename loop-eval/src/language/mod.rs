//! The criteria language: from people's words to claims, and from claims to canonical sentences.

mod inflect;
mod print;
mod words;

use crate::clause::{Clause, CriteriaError, Misreading};

/// Splits criteria into clauses and reads each.
pub fn parse(criteria: &str) -> Result<Vec<Clause>, CriteriaError> {
    let text = criteria.trim();
    if text.is_empty() {
        return Err(CriteriaError::Empty);
    }
    let misreading = Misreading {
        span: 0..text.len(),
        reason: "no rule of the grammar reads this".to_owned(),
        suggestion: String::new(),
    };
    Ok(vec![Clause::misread(text, misreading)])
}
