use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::audit::Screenshot;
use super::issue::Issue;
use super::iteration::{Diff, Proof};
use super::packet::{ReviewCheck, ReviewStatus};

/// How a match between a generator and the analyst stands.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The match's id.
    pub loop_id: String,
    /// The page.
    pub target: String,
    /// What the page is meant to be.
    pub goal: String,
    /// The last review's answer. It is blocked if the match is, or if nothing was reviewed.
    pub status: ReviewStatus,
    /// How many rounds were reviewed.
    pub rounds: usize,
    /// Why it ended. Nothing while it runs.
    pub stop_reason: Option<StopReason>,
    /// What happened.
    pub summary: MatchSummary,
}

/// Why a match ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum StopReason {
    /// The last round was accepted.
    Accepted,
    /// Three rounds in a row brought no improvement.
    Stalled,
    /// An issue that had been fixed came back.
    Thrashing,
    /// The generator failed or timed out, or the app could not be started, seen or judged.
    Blocked,
    /// It was stopped or interrupted.
    Stopped,
    /// Its rounds were used up.
    MaxRounds,
}

/// What happened in a match.
#[derive(Debug, Clone, Default, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchSummary {
    /// Why it was accepted, or why it ended without that.
    pub why: String,
    /// The criteria, those that the goal was sharpened into last.
    pub criteria: Vec<String>,
    /// Each round that was reviewed.
    pub rounds: Vec<MatchRound>,
    /// What the last review saw.
    pub final_version: Option<FinalVersion>,
    /// The last review's checks.
    pub checks: Vec<ReviewCheck>,
    /// The most severe of the issues that were fixed and stayed so.
    pub biggest_fixes: Vec<Issue>,
    /// The issues that are left.
    pub issues: Vec<Issue>,
    /// What an acceptance does not cover.
    pub caveats: Vec<String>,
    /// An early version beside the accepted one.
    pub proof: Option<Proof>,
}

/// One round of a match.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct MatchRound {
    /// Its number, from 1.
    pub round: usize,
    /// The review's answer.
    pub status: ReviewStatus,
    /// Why, in a sentence.
    pub reason: String,
    /// What the generator printed: its own word, which nothing has checked.
    pub account: String,
    /// How its issues compare with those that were open before.
    pub diff: Diff,
    /// Its packet, as a JSON file.
    pub packet: PathBuf,
}

/// The app as the last review of a match saw it.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct FinalVersion {
    /// The round that made it.
    pub round: usize,
    /// The commit that was checked out, in a Git repository.
    pub commit: Option<String>,
    /// The files that differ from the commit at which the match began, in a Git repository.
    pub changed_files: Vec<String>,
    /// The top of the page, at each size.
    pub screenshots: Vec<Screenshot>,
}

/// What came of asking a match, a monitor or a check to stop.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct StopReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The id.
    pub loop_id: String,
    /// Whether it was running. It no longer is.
    pub stopped: bool,
}

impl StopReason {
    pub(crate) fn new(ending: loop_diff::MatchEnding) -> Self {
        match ending {
            loop_diff::MatchEnding::Accepted => Self::Accepted,
            loop_diff::MatchEnding::Stalled => Self::Stalled,
            loop_diff::MatchEnding::Thrashing => Self::Thrashing,
            loop_diff::MatchEnding::Blocked => Self::Blocked,
            loop_diff::MatchEnding::Stopped => Self::Stopped,
            loop_diff::MatchEnding::MaxRounds => Self::MaxRounds,
        }
    }
}

impl std::fmt::Display for StopReason {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Accepted => "accepted",
            Self::Stalled => "stalled",
            Self::Thrashing => "thrashing",
            Self::Blocked => "blocked",
            Self::Stopped => "stopped",
            Self::MaxRounds => "out of rounds",
        })
    }
}
