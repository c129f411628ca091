use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::explanation::Reading;
use super::issue::{Issue, Severity};

/// What a monitor has seen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct MonitorReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Its id, for [`Loop::status`](crate::Loop::status).
    pub monitor_id: String,
    /// What it watches.
    pub source: String,
    /// What it watches for, as that was typed.
    pub condition: String,
    /// The condition's clauses. Each `reads_as` is a rule, and breaking any of them triggers it.
    pub clauses: Vec<Reading>,
    /// How many checks it has made.
    pub checks: usize,
    /// How many files it has judged, if it watches files.
    pub files_judged: Option<usize>,
    /// Whether it has seen the condition.
    pub triggered: bool,
    /// The file that has each [`Event`] as a line of JSON.
    pub events: PathBuf,
    /// How many there are.
    pub event_count: usize,
    /// The last ten of them.
    pub recent_events: Vec<Event>,
    /// The last hundred checks and files for which it could not be decided.
    pub undecided: Vec<Undecided>,
    /// Whether it has run to its end.
    pub finished: bool,
    /// What the user should know about how it went, a sentence each.
    pub notes: Vec<String>,
}

/// A check that saw the condition; in a folder, a file that showed it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Event {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The monitor's id.
    pub monitor_id: String,
    /// Which check, from 1.
    pub check: usize,
    /// What was watched; in a folder, the file's path.
    pub source: String,
    /// The condition, as it was typed.
    pub condition: String,
    /// When the check began, in RFC 3339.
    pub at: String,
    /// What was seen.
    pub detections: Vec<Detection>,
}

/// One clause of a condition, seen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Detection {
    /// Seconds into the sample or the file.
    pub timestamp: f64,
    /// How much it matters.
    pub severity: Severity,
    /// What was seen, in one sentence.
    pub description: String,
    /// A picture of that frame.
    pub screenshot: Option<PathBuf>,
}

/// A check that could not tell whether the condition held.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Undecided {
    /// Which check, from 1.
    pub check: usize,
    /// What was watched; in a folder, the file's path.
    pub source: String,
    /// Why.
    pub reason: String,
}

impl MonitorReport {
    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let detections = self.recent_events.iter_mut().flat_map(|event| &mut event.detections);
        detections.filter_map(|it| it.screenshot.as_mut()).chain([&mut self.events]).collect()
    }

    /// Whether the condition is known to have been absent from all that was watched.
    pub fn is_clear(&self) -> bool {
        !self.triggered
            && self.checks > 0
            && self.undecided.is_empty()
            && self.clauses.iter().all(|clause| clause.understood)
    }
}

impl Detection {
    pub(crate) fn new(issue: &Issue) -> Self {
        Self {
            timestamp: issue.start_s,
            severity: issue.severity,
            description: issue.message.clone(),
            screenshot: issue.screenshot.clone(),
        }
    }
}
