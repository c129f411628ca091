use std::path::PathBuf;

use schemars::JsonSchema;
use serde::Serialize;

use super::check::CheckSummary;
use super::draft::Draft;
use super::requirement::{Approval, Requirement};

/// A project's ledger: what it requires, and what waits for approval.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LedgerReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The path of `loop.toml`.
    pub file: PathBuf,
    /// The address of the preview, or its HTML file in the project.
    pub url: String,
    /// The command that serves the preview.
    pub run: Option<String>,
    /// Whether `loop.toml` is what was approved.
    pub approval: Approval,
    /// What a check would replay: the approved requirements, or the file's where the store has no
    /// record. Retired ones are included.
    pub requirements: Vec<Requirement>,
    /// The drafts that wait for a decision, oldest first.
    pub drafts: Vec<Draft>,
}

/// What has been decided and checked in a project, newest first.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct History {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The drafts that were approved or rejected.
    pub decisions: Vec<Draft>,
    /// The checks.
    pub checks: Vec<CheckSummary>,
}
