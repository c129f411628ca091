use std::ops::Range;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// How criteria are read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Explanation {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The clauses, in order.
    pub clauses: Vec<Reading>,
}

/// How one clause is read.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Reading {
    /// The user's own words.
    pub text: String,
    /// Whether every word is accounted for. A clause that is not understood is inconclusive.
    pub understood: bool,
    /// Its formula, if it is understood.
    pub reads_as: Option<String>,
    /// The parts of the user's words that are context, and are not judged.
    #[serde(default)]
    pub ignored: Vec<String>,
    /// Each formula that it may mean, if there are several. It passes only if all of them do.
    #[serde(default)]
    pub readings: Vec<String>,
    /// Why it is not understood.
    pub reason: Option<String>,
    /// The bytes of `text`, in UTF-8, that could not be read.
    pub span: Option<Range<usize>>,
    /// The nearest wording that is understood, or advice on what to write instead.
    pub suggestion: Option<String>,
    /// The model that wrote `reads_as`, if the grammar did not understand the clause itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translated_by: Option<String>,
}

impl Explanation {
    /// Whether every clause is understood.
    pub fn is_understood(&self) -> bool {
        self.clauses.iter().all(|clause| clause.understood)
    }
}

impl Reading {
    pub(crate) fn new(clause: &loop_eval::Clause) -> Self {
        let misreading = clause.misreading();
        Self {
            text: clause.text.clone(),
            understood: misreading.is_none(),
            reads_as: clause.reads_as(),
            ignored: clause.ignored.clone(),
            readings: clause.readings(),
            reason: misreading.map(|it| it.reason.clone()),
            span: misreading.map(|it| it.span.clone()),
            suggestion: misreading.map(|it| it.suggestion.clone()).filter(|it| !it.is_empty()),
            translated_by: None,
        }
    }
}
