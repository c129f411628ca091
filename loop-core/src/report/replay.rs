//! What became of a flow when it was run.

use std::path::{Path, PathBuf};

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::issue::Issue;
use super::iteration::{Clause, Repeats};
use super::recording::{Coverage, Recording};
use super::verdict::Verdict;
use crate::Error;

/// The answer for a requirement.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum State {
    /// Its flow was observed to hold.
    Passed,
    /// Its flow was observed not to hold.
    Failed,
    /// It has no flow.
    Uncovered,
    /// Its flow could not be decided, or could not run.
    Inconclusive,
    /// Its flow has not begun. Only in a check that is running.
    Waiting,
    /// Its flow has begun. Only in a check that is running.
    Running,
}

/// What one run of a flow showed.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Replay {
    /// The answer. It is inconclusive if the flow did not run.
    pub verdict: Verdict,
    /// The answer for each clause.
    pub clauses: Vec<Clause>,
    /// What is wrong, each with what was expected, what was observed and a screenshot.
    pub issues: Vec<Issue>,
    /// What was found without being asked for.
    pub warnings: Vec<Issue>,
    /// How much was judged.
    pub coverage: Coverage,
    /// The recording, if the flow ran.
    pub recording: Option<Recording>,
    /// The source files that the page requested.
    pub loaded_files: Vec<String>,
    /// What the user should know about how it went, a sentence each.
    pub notes: Vec<String>,
    /// How each recording went, if it was asked to [repeat](crate::workflow::ledger::check::Check::repeat).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// Whether the answer changed though nothing that Loop can see has. A note says since when.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    /// Why the flow could not run.
    pub error: Option<Error>,
}

impl Replay {
    /// Of a flow that did not run.
    pub(crate) fn unobserved(error: Option<Error>) -> Self {
        Self {
            verdict: Verdict::Inconclusive,
            clauses: Vec::new(),
            issues: Vec::new(),
            warnings: Vec::new(),
            coverage: Coverage::default(),
            recording: None,
            loaded_files: Vec::new(),
            notes: Vec::new(),
            repeats: None,
            flaky: false,
            error,
        }
    }

    /// Why it did not pass, in a sentence.
    pub fn reason(&self) -> Option<String> {
        let undecided = || {
            let clause = self.clauses.iter().find(|clause| clause.verdict != Verdict::Pass)?;
            Some(format!("{}: {}", clause.text, clause.reason))
        };
        let issue = || self.issues.first().map(|issue| issue.message.clone());
        self.error.as_ref().map(Error::to_string).or_else(issue).or_else(undecided)
    }

    /// Every file that it refers to.
    pub(crate) fn paths(&mut self) -> impl Iterator<Item = &mut PathBuf> {
        let issues = self.issues.iter_mut().chain(&mut self.warnings);
        (issues.flat_map(|issue| &mut issue.screenshot))
            .chain(self.recording.iter_mut().flat_map(Recording::files).flatten())
            .chain(self.clauses.iter_mut().flat_map(|it| &mut it.frames).map(|it| &mut it.path))
    }

    /// Replaces the path of each file, and drops a file for which `to` has none.
    pub(crate) fn relocate(&mut self, to: impl Fn(&Path) -> Option<PathBuf>) {
        let issues = self.issues.iter_mut().chain(&mut self.warnings);
        let recorded = self.recording.iter_mut().flat_map(Recording::files);
        for file in issues.map(|issue| &mut issue.screenshot).chain(recorded) {
            *file = file.as_deref().and_then(&to);
        }
        for clause in &mut self.clauses {
            clause.frames.retain_mut(|frame| to(&frame.path).map(|it| frame.path = it).is_some());
        }
    }
}

impl std::fmt::Display for State {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Passed => "passed",
            Self::Failed => "failed",
            Self::Uncovered => "uncovered",
            Self::Inconclusive => "inconclusive",
            Self::Waiting => "waiting",
            Self::Running => "running",
        })
    }
}
