use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::issue::Issue;
use super::recording::{Coverage, Recording};

/// A page as Loop sees it, once it has settled.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct LookReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Its id, for [`Loop::judge`](crate::Loop::judge) and [`Loop::viewer`](crate::Loop::viewer).
    pub look_id: String,
    /// What was opened.
    pub target: String,
    /// The page's address at the end.
    pub url: String,
    /// What is on the page, in the phrases that criteria take. Its layout may change.
    pub outline: String,
    /// All the text that is visible at the end, a line for each block.
    pub text: String,
    /// The viewport at the end, unless no picture could be had.
    pub screenshot: Option<PathBuf>,
    /// False if a step did not run or the page broke down. The page is then shown as it was.
    pub complete: bool,
    /// A step that could not run, a breakdown, and the `expect` steps that did not hold.
    pub issues: Vec<Issue>,
    /// What looked wrong, in order of time.
    pub warnings: Vec<Issue>,
    /// How much was observed.
    pub coverage: Coverage,
    /// The recording, with the steps that ran.
    pub recording: Recording,
    /// What the user should know about how it was made, a sentence each.
    pub notes: Vec<String>,
}

impl LookReport {
    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let found = self.issues.iter_mut().chain(&mut self.warnings).map(|it| &mut it.screenshot);
        found.chain([&mut self.screenshot]).chain(self.recording.files()).flatten().collect()
    }
}
