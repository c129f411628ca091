//! The answer for a recording.

use crate::issue::{Issue, Verdict};

/// The answer for one clause.
#[derive(Debug, Clone, PartialEq)]
pub struct ClauseResult {
    /// The user's own words.
    pub text: String,
    /// The formula, if the clause is understood.
    pub reads_as: Option<String>,
    /// The words that are context, and are not judged.
    pub ignored: Vec<String>,
    /// Each thing that it may mean, if there are several.
    pub readings: Vec<String>,
    /// The answer.
    pub verdict: Verdict,
    /// The evidence for a pass, the fault for a fail, or why it could not be decided.
    pub reason: String,
    /// What to write instead, for a clause that could not be decided.
    pub suggestion: Option<String>,
    /// The element that it was about: `the "Total" value: "$30.00"`.
    pub about: Option<String>,
    /// The elements that it may be about, for a clause that could not be decided.
    pub candidates: Vec<Candidate>,
    /// The `expect` step that it belongs to.
    pub step: Option<usize>,
    /// Whether it is undecided although the recording is whole: it is not understood, or is about
    /// something that no rule recognises. Only someone who looks can tell.
    pub is_beyond_rules: bool,
}

/// An element that an undecided clause may be about.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Candidate {
    /// A phrase that would pick it.
    pub wording: String,
    /// What it shows.
    pub text: String,
}

impl ClauseResult {
    /// The answer for a built-in rule, which says that a claim holds.
    pub fn of_rule(claim: &str, verdict: Verdict, reason: String) -> Self {
        let text = claim.to_owned();
        Self {
            reads_as: Some(text.clone()),
            text,
            verdict,
            reason,
            suggestion: None,
            about: None,
            candidates: Vec::new(),
            ignored: Vec::new(),
            readings: Vec::new(),
            step: None,
            is_beyond_rules: false,
        }
    }
}

/// How much of a recording was judged.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct Coverage {
    /// Frames that were judged.
    pub frames_judged: u64,
    /// Frames that were painted and not observed.
    pub frames_missed: u64,
    /// Stretches and regions that could not be observed, each with why.
    pub unobserved: Vec<String>,
}

/// The answer for a recording.
#[derive(Debug, Clone, PartialEq)]
pub struct Judgement {
    /// Fail if a clause fails or the target broke down, otherwise inconclusive if a clause is
    /// undecided or a step did not run, otherwise pass.
    pub verdict: Verdict,
    /// The criteria's clauses in order, then those of the `expect` steps.
    pub clauses: Vec<ClauseResult>,
    /// What is wrong, in order of time.
    pub issues: Vec<Issue>,
    /// What is wrong and was not asked about.
    pub warnings: Vec<Issue>,
    /// The checks (see [`Issue::check`]) that ran to their end. An earlier issue that is missing
    /// now is fixed only if its check is here.
    pub decided: Vec<String>,
    /// How much was judged.
    pub coverage: Coverage,
}
