use schemars::JsonSchema;
use serde::Serialize;

use super::explanation::Reading;
use crate::Error;

/// How a flow is read, for one who is writing it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FlowExplanation {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Each line of the script that is neither blank nor a comment.
    pub lines: Vec<LineReading>,
    /// The clauses of the criteria, in order.
    pub clauses: Vec<Reading>,
    /// Why the criteria are refused as a whole, if they are.
    pub error: Option<Error>,
}

/// How one line of a script is read.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct LineReading {
    /// Its place in the script, from 1. JSON counts as one line.
    pub line: usize,
    /// Its steps, each in Loop's own words.
    pub steps: Vec<String>,
    /// The clauses of those that are `expect` steps.
    pub clauses: Vec<Reading>,
    /// Why it is refused, with a caret under the place.
    pub error: Option<Error>,
}

/// What a project's preview shows.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Outline {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// What is on the page, as in a [`LookReport`](super::look::LookReport).
    pub outline: String,
    /// A step that could not run, a breakdown, and the `expect` steps that did not hold, a
    /// sentence each.
    pub problems: Vec<String>,
}
