use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::change::Change;

/// A change to the ledger that takes effect only when a person approves it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Draft {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Its id.
    pub draft_id: String,
    /// The first requirement that it changes.
    pub requirement_id: Option<String>,
    /// What has become of it.
    pub state: DraftState,
    /// Whether the ledger has moved since it was made, so that it cannot be approved.
    pub stale: bool,
    /// Whether it is the difference between `loop.toml` and what was approved.
    pub from_file: bool,
    /// Whether one of its flags says that less would be checked.
    pub weakens: bool,
    /// What it changes.
    pub changes: Vec<Change>,
    /// When it was made, in RFC 3339.
    pub created_at: String,
    /// When it stopped being pending.
    pub decided_at: Option<String>,
    /// How a model came to it, if one did.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub planning: Option<Planning>,
}

/// How a model came to a draft.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Planning {
    /// The model's name.
    pub model: String,
    /// How many requests were sent to it.
    pub model_calls: usize,
    /// What it tried that was refused or did not work, a line each.
    pub failed_attempts: Vec<String>,
    /// A JSON file with every turn. The recordings of failed attempts are beside it.
    pub trace: Option<std::path::PathBuf>,
}

/// What has become of a draft.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum DraftState {
    /// It waits for a person.
    Pending,
    /// It is a part of the ledger.
    Approved,
    /// A person turned it down.
    Rejected,
    /// It was made again, or the edit of `loop.toml` that it stood for is gone.
    Superseded,
}

/// Drafts that a person has just approved or rejected.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Decision {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The drafts.
    pub drafts: Vec<Draft>,
    /// What else came of it, a sentence each.
    pub notes: Vec<String>,
}

/// The drafts that were made from an exploration.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Adoption {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// One for each flow that the ledger does not have yet.
    pub drafts: Vec<Draft>,
}

impl std::fmt::Display for DraftState {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Pending => "pending",
            Self::Approved => "approved",
            Self::Rejected => "rejected",
            Self::Superseded => "superseded",
        })
    }
}
