//! A clause of the criteria, with how it was read.

use std::ops::Range;

use crate::Formula;

/// One claim of the criteria, as it was typed and as it was read.
#[derive(Debug, Clone, PartialEq)]
pub struct Clause {
    /// The user's own words.
    pub text: String,
    /// What they mean, or why they are not understood.
    pub reading: Result<Formula, Misreading>,
    /// The parts of them that are context, and are not judged.
    pub ignored: Vec<String>,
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

impl Clause {
    /// A clause that is understood.
    pub fn new(text: &str, formula: Formula) -> Self {
        Self { text: text.to_owned(), reading: Ok(formula), ignored: Vec::new() }
    }

    /// Rebuilds a stored clause from its text and its printed formula, so that it asks what it
    /// asked when it was stored. Nothing if that is no formula.
    pub fn restore(text: &str, reads_as: &str) -> Option<Self> {
        Some(Self::new(text, Formula::parse(reads_as)?))
    }

    /// A clause that is not understood.
    pub fn misread(text: &str, misreading: Misreading) -> Self {
        Self { text: text.to_owned(), reading: Err(misreading), ignored: Vec::new() }
    }

    /// Its printed formula, if it is understood.
    pub fn reads_as(&self) -> Option<String> {
        self.reading.as_ref().ok().map(Formula::to_string)
    }

    /// Each thing that it may mean, if there are several.
    pub fn readings(&self) -> Vec<String> {
        match &self.reading {
            Ok(Formula::Readings(all)) => all.iter().map(Formula::to_string).collect(),
            _ => Vec::new(),
        }
    }

    /// Why it is not understood, if it is not.
    pub fn misreading(&self) -> Option<&Misreading> {
        self.reading.as_ref().err()
    }
}
