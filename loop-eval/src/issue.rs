//! Verdicts and issues.

use serde::{Deserialize, Serialize};

use crate::scene::{CallSite, Rect};

/// The answer for a clause, or for all of the criteria.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It was observed to hold.
    Pass,
    /// It was observed not to hold.
    Fail,
    /// It could not be decided.
    Inconclusive,
}

/// How much an issue matters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Severity {
    /// The target is unusable, or shows something plainly wrong.
    Critical,
    /// Something that was asked for does not hold.
    Major,
    /// A blemish.
    Minor,
}

/// The step that came before an issue.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct StepMark {
    /// Its place in the script, from 1.
    pub number: usize,
    /// What it did: `click "Pay now"`.
    pub description: String,
}

/// Something that is wrong, with the evidence for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub struct Issue {
    /// Comes from `check` and the subject, never from a time, a value or the user's wording.
    pub id: String,
    /// What sort of fault it is, such as `garbage_text`.
    pub kind: String,
    /// How much it matters.
    pub severity: Severity,
    /// The check that found it: a clause's formula, or the name of a built-in rule.
    pub check: String,
    /// The clause as it was typed, if a clause found it.
    pub clause: Option<String>,
    /// What is wrong, in one sentence that says when and after which step.
    pub message: String,
    /// What should have been seen.
    pub expected: String,
    /// What was seen.
    pub observed: String,
    /// The time of the offending frame: the first bad one.
    pub start_s: f64,
    /// When the first stretch of bad frames ended.
    pub end_s: f64,
    /// How many frames that stretch has.
    pub frames: u64,
    /// How many separate stretches there were.
    pub occurrences: u64,
    /// The last step that acted before it.
    pub step: Option<StepMark>,
    /// A selector for the element.
    pub selector: Option<String>,
    /// Where it was in the offending frame, from the top left of the viewport. It may lie outside it.
    pub place: Option<Rect>,
    /// For a thing that is missing there: when and where it was last seen.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub last_seen: Option<(f64, Rect)>,
    /// The calls that drew or logged it, innermost first.
    pub stack: Vec<CallSite>,
    /// In an audit, the leads to where its element or its CSS rule is written.
    #[serde(skip)]
    pub origin: Option<Box<crate::audit::Origin>>,
    /// What to look at or change.
    pub suggestion: Option<String>,
}

impl Issue {
    /// An issue that a check found in a subject, with no evidence yet.
    pub fn new(kind: &str, severity: Severity, check: &str, subject: &str) -> Self {
        let hash = blake3::hash(format!("{check}\0{subject}").as_bytes());
        Self {
            id: hash.to_hex()[..10].to_owned(),
            kind: kind.to_owned(),
            severity,
            check: check.to_owned(),
            clause: None,
            message: String::new(),
            expected: String::new(),
            observed: String::new(),
            start_s: 0.0,
            end_s: 0.0,
            frames: 0,
            occurrences: 1,
            step: None,
            selector: None,
            place: None,
            last_seen: None,
            stack: Vec::new(),
            origin: None,
            suggestion: None,
        }
    }
}
