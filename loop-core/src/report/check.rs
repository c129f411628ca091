use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::Change;
use super::replay::{Replay, State};
use super::requirement::{Approval, Flow};
use super::verdict::Verdict;

/// The answer of a check: whether the project, as it is now, meets its ledger.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The run's id, for [`Loop::check_status`](crate::Loop::check_status).
    pub run_id: String,
    /// Whether it has ended.
    pub status: CheckStatus,
    /// What the flows and the comparison with the base showed. A pass is not yet acceptance.
    pub verdict: Verdict,
    /// Whether the change may be taken: there are no `blockers`.
    pub accepted: bool,
    /// Whether the source or the ledger changed during the run, or differs now.
    pub stale: bool,
    /// Why it is not accepted.
    pub blockers: Vec<Blocker>,
    /// How many times a model was called. A check calls none.
    pub model_calls: usize,
    /// The project's folder.
    pub project: PathBuf,
    /// A hash of the source when the run began.
    pub source_version: String,
    /// A hash of the ledger that was replayed.
    pub ledger_version: String,
    /// Whether `loop.toml` was what had been approved.
    pub approval: Approval,
    /// The draft that stands for `loop.toml`, if it was not.
    pub draft_id: Option<String>,
    /// The comparison with a commit, if one was asked for.
    pub base: Option<Base>,
    /// Which part this is and of how many, if it is a shard.
    pub shard: Option<(usize, usize)>,
    /// Whether it ran only the requirements that were named.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub partial: bool,
    /// The address that was checked.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
    /// Whether that was given for this check, in place of the ledger's preview.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub url_given: bool,
    /// Each requirement that is not retired; in a shard or a partial check, its share of them.
    pub requirements: Vec<Checked>,
    /// What the user should know about how it went, a sentence each.
    pub notes: Vec<String>,
    /// When it began, in RFC 3339.
    pub started_at: String,
    /// How long it took, once it has finished.
    pub duration_s: Option<f64>,
}

/// Whether a check has ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum CheckStatus {
    /// A process is at work on it.
    Running,
    /// It ran to its end.
    Finished,
    /// It was cancelled or killed.
    Interrupted,
}

/// A reason why a check is not accepted.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Blocker {
    /// A name that never changes, such as `uncovered`.
    pub code: String,
    /// What it is and what to do.
    pub message: String,
}

/// How the ledger differs from the one in a commit.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Base {
    /// The commit, as it was named.
    pub reference: String,
    /// Its hash.
    pub commit: String,
    /// Whether it has a `loop.toml`.
    pub has_ledger: bool,
    /// Changes that need an approval, of which `loop.toml` has no record. They fail the check.
    pub unrecorded: Vec<Change>,
    /// The other changes, for a reviewer to read.
    pub changes: Vec<Change>,
}

/// What a check found for one requirement.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Checked {
    /// The requirement's id.
    pub id: String,
    /// Its revision.
    pub revision: u32,
    /// Its sentence.
    pub text: String,
    /// The answer.
    pub state: State,
    /// Why it did not pass, as far as that is known.
    pub cause: Option<Cause>,
    /// What was seen.
    #[serde(flatten)]
    pub replay: Replay,
    /// The flow that was replayed.
    pub flow: Option<Flow>,
    /// What to do by hand to see the same, a line each.
    pub reproduction: Vec<String>,
    /// The check or the draft in which this flow last passed before.
    pub last_pass: Option<String>,
    /// If it did not pass, the source files that changed since then. At most 200 are listed.
    pub changed_files: Vec<String>,
    /// Those of them that the flow loaded, or all of them if it loaded none.
    pub related_files: Vec<String>,
}

/// Why a requirement did not pass.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Cause {
    /// It passed before, and these faults came with the latest change.
    Regression,
    /// This flow has never passed.
    NewRequirement,
    /// It failed in the same way before the latest change.
    ExistingIssue,
    /// A step could not find or use its element.
    Locator,
    /// The preview, the browser or something else that the flow needs was not there.
    Environment,
}

/// A check, in a line of a project's history.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct CheckSummary {
    /// The run's id.
    pub run_id: String,
    /// When it began, in RFC 3339.
    pub started_at: String,
    /// Whether it has ended.
    pub status: CheckStatus,
    /// Its verdict.
    pub verdict: Verdict,
    /// Whether it was accepted when it ended.
    pub accepted: bool,
    /// How many requirements passed.
    pub passed: usize,
    /// How many it has.
    pub requirements: usize,
    /// The version of the source that it ran on.
    pub source_version: String,
    /// The address that it checked in place of the preview, if it was given one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub url: Option<String>,
}

impl CheckReport {
    /// How many requirements have a state.
    pub fn count(&self, state: State) -> usize {
        self.requirements.iter().filter(|requirement| requirement.state == state).count()
    }

    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        self.requirements.iter_mut().flat_map(|it| it.replay.paths()).collect()
    }
}

impl Checked {
    /// What qualifies its state: its cause, how many repeats passed, and that it may be flaky.
    pub fn remarks(&self) -> Vec<String> {
        let cause = self.cause.map(|cause| cause.to_string());
        let repeats = self.replay.repeats.map(|repeats| repeats.to_string());
        let flaky = self.replay.flaky.then(|| "may be flaky".to_owned());
        [cause, flaky, repeats].into_iter().flatten().collect()
    }
}

impl std::fmt::Display for Cause {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Regression => "regression",
            Self::NewRequirement => "new requirement unmet",
            Self::ExistingIssue => "existing issue",
            Self::Locator => "locator fault",
            Self::Environment => "environment fault",
        })
    }
}

impl std::fmt::Display for CheckStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Running => "running",
            Self::Finished => "finished",
            Self::Interrupted => "interrupted",
        })
    }
}
