use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::game::Clock;
use super::issue::Issue;
use super::opinion::{Frame, Opinion};
use super::recording::{Coverage, Recording};
use super::verdict::Verdict;
use crate::Error;

/// The answer for one iteration of a loop.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Report {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The loop's id, for [`Loop::iterate`](crate::Loop::iterate).
    pub loop_id: String,
    /// Which iteration this is, from 1.
    pub iteration: usize,
    /// What was recorded.
    pub target: String,
    /// The answer.
    pub verdict: Verdict,
    /// Advice on whether to go on.
    pub status: Status,
    /// The answer for each clause, those of `expect` steps last.
    pub clauses: Vec<Clause>,
    /// What is wrong, in order of time.
    pub issues: Vec<Issue>,
    /// What was found without being asked for. It is no part of the verdict.
    pub warnings: Vec<Issue>,
    /// How the issues compare with those that were open before this iteration.
    pub diff: Diff,
    /// The issues that the diff lists as fixed or unverified, as they were last seen.
    pub earlier_issues: Vec<Issue>,
    /// Before and after, on a pass that follows a failure.
    pub proof: Option<Proof>,
    /// How much was judged.
    pub coverage: Coverage,
    /// The recording, unless there is an `error`.
    pub recording: Option<Recording>,
    /// What the user should know about how the iteration went, a sentence each.
    pub notes: Vec<String>,
    /// How each recording went, if it was asked to [repeat](crate::Target::repeat).
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub repeats: Option<Repeats>,
    /// Whether the answer changed though nothing that Loop can see has. A note says since when.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub flaky: bool,
    /// The seed of `Math.random`, for a game in a page.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub seed: Option<u64>,
    /// The clock that the times are on, for a game.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub clock: Option<Clock>,
    /// How many requests were sent to a model for it.
    #[serde(default, skip_serializing_if = "is_zero")]
    pub model_calls: usize,
    /// For an audit, what it looked at and what it left alone.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub audit: Option<super::audit::AuditScope>,
    /// For an exploration, what it reached and what was seen to work.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub explore: Option<super::explore::Exploration>,
    /// Why the target could not be recorded. The verdict is then inconclusive.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub error: Option<Error>,
}

/// How the recordings of a repeated run went.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Repeats {
    /// How many there were.
    pub runs: usize,
    /// How many passed.
    pub passed: usize,
    /// How many failed.
    pub failed: usize,
    /// How many could not be decided.
    pub inconclusive: usize,
}

/// Advice on whether to go on. A further iteration runs whatever it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Status {
    /// It fails: fix it, and iterate.
    Running,
    /// It passes.
    Passed,
    /// It fails, and its iterations are used up.
    MaxIterations,
    /// It fails, and the last two iterations fixed nothing that had not been fixed before.
    NoProgress,
    /// It could not be decided.
    Inconclusive,
}

/// The answer for one clause.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Clause {
    /// The user's own words.
    pub text: String,
    /// How it was read, if it was understood.
    pub reads_as: Option<String>,
    /// The parts of the user's words that are context, and were not judged.
    #[serde(default)]
    pub ignored: Vec<String>,
    /// Each formula that it may mean, if there are several. It passes only if all of them do.
    #[serde(default)]
    pub readings: Vec<String>,
    /// The answer.
    pub verdict: Verdict,
    /// The evidence for a pass, the fault for a fail, or why it could not be decided.
    pub reason: String,
    /// What to write instead, for a clause that could not be decided.
    pub suggestion: Option<String>,
    /// The element that it was about: `the "Total" value: "$30.00"`.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub about: Option<String>,
    /// The elements that it may be about, for a clause that could not be decided.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub candidates: Vec<Candidate>,
    /// The number of the `expect` step that it belongs to.
    pub step: Option<usize>,
    /// The model that wrote `reads_as`, if the grammar did not understand the clause itself.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub translated_by: Option<String>,
    /// A model's opinion, if no rule can decide the clause. The verdict is then the model's.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub opinion: Option<Opinion>,
    /// The frames to judge it by, if no rule can decide it. An opinion is of these alone.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub frames: Vec<Frame>,
}

/// An element that an undecided clause may be about.
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Candidate {
    /// A phrase that would pick it.
    pub wording: String,
    /// What it shows.
    pub text: String,
}

/// Issue ids, by how they compare with the issues that were open before.
#[derive(Debug, Clone, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Diff {
    /// Were looked for, and are gone.
    pub fixed: Vec<String>,
    /// Are still there.
    pub unchanged: Vec<String>,
    /// Were not there before.
    pub new: Vec<String>,
    /// Could not be looked for. They stay open.
    pub unverified: Vec<String>,
}

/// The last failing iteration and the passing one, side by side.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Proof {
    /// The video.
    pub mp4: PathBuf,
    /// The same, small enough for a pull request.
    pub gif: PathBuf,
}

/// What the demo did.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct DemoReport {
    /// The iteration after the repair, with its proof.
    #[serde(flatten)]
    pub after: Report,
    /// The iteration before it.
    pub before: Report,
    /// The folder with the demo's app and script, to edit and iterate on.
    pub app: PathBuf,
    /// The edit that repaired the app, in a sentence.
    pub repair: String,
}

fn is_zero(count: &usize) -> bool {
    *count == 0
}

impl Report {
    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let issues = [&mut self.issues, &mut self.warnings, &mut self.earlier_issues];
        (issues.into_iter().flatten().filter_map(|issue| issue.screenshot.as_mut()))
            .chain(self.clauses.iter_mut().flat_map(|it| &mut it.frames).map(|it| &mut it.path))
            .chain(self.recording.iter_mut().flat_map(Recording::files).flatten())
            .chain(self.audit.iter_mut().flat_map(|it| &mut it.screenshots).map(|it| &mut it.path))
            .chain(self.explore.iter_mut().map(|it| &mut it.findings))
            .chain(self.proof.iter_mut().flat_map(|proof| [&mut proof.mp4, &mut proof.gif]))
            .collect()
    }
}

impl std::fmt::Display for Repeats {
    /// Writes `3 of 5 recordings passed`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let plural = if self.runs == 1 { "" } else { "s" };
        write!(f, "{} of {} recording{plural} passed", self.passed, self.runs)
    }
}

impl Status {
    pub(crate) fn new(status: loop_diff::Status) -> Self {
        match status {
            loop_diff::Status::Running => Self::Running,
            loop_diff::Status::Passed => Self::Passed,
            loop_diff::Status::MaxIterations => Self::MaxIterations,
            loop_diff::Status::NoProgress => Self::NoProgress,
            loop_diff::Status::Inconclusive => Self::Inconclusive,
        }
    }
}

impl Clause {
    pub(crate) fn new(result: loop_eval::ClauseResult) -> Self {
        let loop_eval::ClauseResult {
            text,
            reads_as,
            ignored,
            readings,
            verdict,
            reason,
            suggestion,
            about,
            candidates,
            step,
            ..
        } = result;
        let candidate = |loop_eval::Candidate { wording, text }| Candidate { wording, text };
        Self {
            text,
            reads_as,
            ignored,
            readings,
            verdict: Verdict::new(verdict),
            reason,
            suggestion,
            about,
            candidates: candidates.into_iter().map(candidate).collect(),
            step,
            translated_by: None,
            opinion: None,
            frames: Vec::new(),
        }
    }

    /// Every field that can hold the user's or the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let always = [&mut self.text, &mut self.reason];
        let opinion = self.opinion.as_mut().map(|opinion| &mut opinion.reason);
        let read = self.reads_as.iter_mut().chain(&mut self.ignored).chain(&mut self.readings);
        let candidates = self.candidates.iter_mut().flat_map(|it| [&mut it.wording, &mut it.text]);
        let elements = self.about.iter_mut().chain(candidates);
        always.into_iter().chain(read).chain(&mut self.suggestion).chain(elements).chain(opinion)
    }
}

impl Diff {
    pub(crate) fn new(diff: loop_diff::Diff) -> Self {
        let loop_diff::Diff { fixed, unchanged, new, unverified, .. } = diff;
        Self { fixed, unchanged, new, unverified }
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;
    use crate::spec::secrets::Secrets;

    #[test]
    fn the_elements_of_a_clause_are_masked() {
        let mut clause = Clause::new(loop_eval::ClauseResult {
            text: "the key is shown".to_owned(),
            reads_as: None,
            ignored: Vec::new(),
            readings: Vec::new(),
            verdict: loop_eval::Verdict::Inconclusive,
            reason: "several fit".to_owned(),
            suggestion: None,
            about: Some("the key: wombat".to_owned()),
            candidates: vec![loop_eval::Candidate {
                wording: "the wombat row".to_owned(),
                text: "Key wombat".to_owned(),
            }],
            step: None,
            is_beyond_rules: false,
        });
        Secrets::new(["wombat".to_owned()]).mask_all(clause.texts());
        let json = json!(clause);
        assert_eq!(json["about"], "the key: •••");
        assert_eq!(json["candidates"], json!([{ "wording": "the ••• row", "text": "Key •••" }]));
    }

    #[test]
    fn a_clause_with_no_elements_is_read_and_written_without_them() {
        let stored = json!({ "text": "no errors", "verdict": "pass", "reason": "none came" });
        let json = json!(serde_json::from_value::<Clause>(stored).unwrap());
        assert_eq!((json.get("about"), json.get("candidates")), (None, None));
    }
}
