use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What a person did in a window, as steps in words.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct RecordReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// What was opened.
    pub target: String,
    /// The script, a step each.
    pub steps: Vec<String>,
    /// The file that it was written to.
    pub out: Option<PathBuf>,
    /// The variables that stand for passwords, which must be set when it runs.
    pub variables: Vec<String>,
    /// Whether it has been replayed, and every step ran.
    pub replayed: bool,
    /// The id of that replay, for [`Loop::judge`](crate::Loop::judge).
    pub look_id: Option<String>,
    /// Criteria that say what the steps changed. Each held in the replay.
    pub criteria: Vec<String>,
    /// What the user should know, such as why a step did not run again.
    pub notes: Vec<String>,
}
