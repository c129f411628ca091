use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::iteration::Status;
use super::verdict::Verdict;

/// What a store holds.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Listing {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The store's folder.
    pub store: PathBuf,
    /// Its loops and captures, the last to have run first.
    pub loops: Vec<Summary>,
    /// The checks of every project, newest first. Each one's `target` is its project.
    pub checks: Vec<Summary>,
    /// The drafts that are pending or have recordings, in the same way.
    pub drafts: Vec<Summary>,
}

/// A loop, a capture, a check or a draft in a store.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Summary {
    /// Its id.
    pub loop_id: String,
    /// The command that made it, such as `start` or `capture`.
    pub mode: Option<String>,
    /// What it records.
    pub target: Option<String>,
    /// Its clauses, as they were typed.
    pub criteria: Vec<String>,
    /// How many iterations have finished.
    pub iterations: usize,
    /// The last iteration's verdict.
    pub verdict: Option<Verdict>,
    /// The last iteration's status.
    pub status: Option<Status>,
    /// For a monitor, whether it has seen its condition. Its `iterations` are its checks.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub triggered: Option<bool>,
    /// Why it ended, if it is a match.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub stop_reason: Option<super::matching::StopReason>,
    /// What has become of it, if it is a draft.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub state: Option<super::draft::DraftState>,
    /// Whether a process is running it now.
    pub busy: bool,
    /// When it last ran, in RFC 3339.
    pub updated_at: String,
    /// The size of its files.
    pub bytes: u64,
    /// Why it cannot be read, if it cannot.
    pub problem: Option<String>,
}

/// What was removed from a store.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct PruneReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Whether nothing was really removed.
    pub dry_run: bool,
    /// What was removed, or would be.
    pub removed: Vec<Summary>,
    /// The ids of those that were left only because they are running.
    pub busy: Vec<String>,
    /// How many are left.
    pub kept: usize,
    /// The size of what was removed.
    pub freed_bytes: u64,
}

/// A viewer that was written.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct ViewerReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The loop or capture that it shows.
    pub id: String,
    /// The HTML file, which needs no other.
    pub path: PathBuf,
    /// Its size.
    pub bytes: u64,
}
