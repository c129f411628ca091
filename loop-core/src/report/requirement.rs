//! A requirement, its flow, and whether it is approved.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::replay::State;

/// How `loop.toml` stands to the store's record of what was approved.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Approval {
    /// It is what was approved.
    Approved,
    /// It was edited, replaced or deleted. The difference is a draft.
    Differs,
    /// The store has no record of the project, as in CI.
    NoRecord,
}

/// Something that must keep working.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Requirement {
    /// Its name for good, such as `R3` or `R3-k7f`.
    pub id: String,
    /// Which wording this is, from 1.
    pub revision: u32,
    /// The business sentence.
    pub text: String,
    /// Why it is no longer required, if it is not.
    pub retired: Option<String>,
    /// What checks it. Without one it is uncovered.
    pub flow: Option<Flow>,
    /// In a [`LedgerReport`], its state in the last check that replayed this flow on the preview.
    pub last_state: Option<State>,
    /// Its flow's steps, as lines of a script.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub steps_in_words: Vec<String>,
}

/// Steps to replay, and what must hold while they run.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Flow {
    /// The criteria, as they were typed.
    pub criteria: String,
    /// The formula of each clause, or `not understood: ` and its words.
    pub reads_as: Vec<String>,
    /// The same for each `expect` step, in order. A flow of format 1 has none, and its steps are
    /// read when it is checked.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub expects: Vec<Vec<String>>,
    /// The script. Paths in it start from the project's folder.
    pub steps: Vec<serde_json::Value>,
    /// The name by which other flows start from it.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub name: Option<String>,
    /// The named flow whose cookies and storage it starts with.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub login: Option<String>,
    /// The named flow whose steps come before its own.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub after: Option<String>,
    /// Whether no other flow runs beside it.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub alone: bool,
}

impl Requirement {
    /// Words are never stored, so that they are today's.
    pub(crate) fn put_in_words(&mut self) {
        self.steps_in_words = self.flow.as_ref().map(Flow::describe_steps).unwrap_or_default();
    }
}

impl Flow {
    /// Each step in words, as a line of a script: `enter "Oslo" in the City field`.
    pub fn describe_steps(&self) -> Vec<String> {
        let script = loop_capture::script::Script::try_from(self.steps.clone());
        script.unwrap_or_default().steps().map(|it| it.to_string()).collect()
    }
}
