use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::audit::Screenshot;
use super::issue::Issue;
use super::iteration::{Clause, Diff, Proof};
use super::verdict::Verdict;

/// The feedback of one review.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Packet {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The id of the review, or of the match that it is a round of.
    pub loop_id: String,
    /// Which review of that id this is, from 1.
    pub round: usize,
    /// The page.
    pub target: String,
    /// What the page is meant to be.
    pub goal: Option<String>,
    /// The answer.
    pub status: ReviewStatus,
    /// Why, in a sentence.
    pub reason: String,
    /// What was seen to work, and must be kept.
    pub works: Vec<String>,
    /// What is wrong, by severity, then by kind, then by extent.
    pub issues: Vec<Issue>,
    /// What to change, in order of priority.
    pub changes: Vec<RequestedChange>,
    /// The checks that ran, and those that did not.
    pub checks: Vec<ReviewCheck>,
    /// What an acceptance does not cover: minor issues, and what was not checked.
    pub caveats: Vec<String>,
    /// The answer for each criterion.
    pub clauses: Vec<Clause>,
    /// What is no part of the answer.
    pub warnings: Vec<Issue>,
    /// How the issues compare with those that were open before.
    pub diff: Diff,
    /// With an exploration, what it reached and what was seen to work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explore: Option<super::explore::Exploration>,
    /// The top of the page, at each size.
    pub screenshots: Vec<Screenshot>,
    /// Before and after, on an acceptance that follows a failure.
    pub proof: Option<Proof>,
    /// What the user should know about how the review went, a sentence each.
    pub notes: Vec<String>,
    /// Whether the answer changed though nothing that Loop can see has. A note says since when.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    /// This packet as a JSON file.
    pub json: PathBuf,
    /// This packet as a Markdown file.
    pub markdown: PathBuf,
}

/// The answer of a review.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum ReviewStatus {
    /// The page was seen, every criterion holds, and any issue is minor.
    Accepted,
    /// There is something to change.
    Revise,
    /// The page could not be seen, or there is nothing to change and something is undecided.
    Blocked,
}

/// One thing to change.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct RequestedChange {
    /// Its place in the order, from 1.
    pub priority: usize,
    /// What to do, and to what.
    pub change: String,
    /// What is wrong now.
    pub why: String,
    /// The id of its issue. A change that makes a criterion decidable has none.
    pub issue: Option<String>,
    /// Whether the page cannot be accepted without it.
    pub required: bool,
}

/// One check of a review.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct ReviewCheck {
    /// `test`, `code_review`, `audit`, `goal`, `criteria`, `script`, `controls`, `console` or `network`.
    pub name: String,
    /// What it looks at.
    pub layer: Layer,
    /// Whether it ran to its end.
    pub ran: bool,
    /// Its answer, which is inconclusive if it did not run.
    pub verdict: Verdict,
    /// What it found, or why it did not run.
    pub detail: String,
}

/// What a check looks at.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Layer {
    /// The project's files.
    Code,
    /// How the page looks.
    Visual,
    /// What the page does.
    Functional,
}

impl ReviewStatus {
    /// The verdict that it amounts to.
    pub fn verdict(self) -> Verdict {
        match self {
            Self::Accepted => Verdict::Pass,
            Self::Revise => Verdict::Fail,
            Self::Blocked => Verdict::Inconclusive,
        }
    }
}

impl std::fmt::Display for ReviewStatus {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::Revise => "revise",
            Self::Blocked => "blocked",
        })
    }
}
