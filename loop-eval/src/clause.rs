//! A clause of the criteria, with how it was read.

use std::ops::Range;

use crate::claim::Claim;

/// One claim of the criteria, as it was typed and as it was read.
#[derive(Debug, Clone, PartialEq)]
pub struct Clause {
    pub(crate) text: String,
    pub(crate) reading: Result<Claim, Misreading>,
}

/// Why a clause is not understood.
#[derive(Debug, Clone, PartialEq)]
pub struct Misreading {
    /// The bytes of the clause's text that could not be read.
    pub span: Range<usize>,
    /// What is wrong with them.
    pub reason: String,
    /// The nearest wording that is understood, or advice on what to write instead.
    pub suggestion: String,
}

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

impl Clause {
    /// Rebuilds a stored clause from its text and its canonical sentence, so that it asks what
    /// it asked when it was stored. Nothing if the sentence is not one understood clause.
    pub fn restore(text: &str, reads_as: &str) -> Option<Self> {
        let [clause] = <[Self; 1]>::try_from(crate::parse(reads_as).ok()?).ok()?;
        Some(Self { text: text.to_owned(), reading: Ok(clause.reading.ok()?) })
    }

    /// A clause that is not understood.
    pub fn misread(text: &str, misreading: Misreading) -> Self {
        Self { text: text.to_owned(), reading: Err(misreading) }
    }

    /// The user's own words.
    pub fn text(&self) -> &str {
        &self.text
    }

    /// The canonical sentence for it, if it is understood.
    pub fn reads_as(&self) -> Option<String> {
        self.reading.as_ref().ok().map(Claim::to_string)
    }

    /// Why it is not understood, if it is not.
    pub fn misreading(&self) -> Option<&Misreading> {
        self.reading.as_ref().err()
    }
}
