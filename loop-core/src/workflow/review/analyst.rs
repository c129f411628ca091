//! Runs the user's `--analyst` command.

use serde::Serialize;

use super::changes::Changes;
use super::record::Reviewed;
use super::reply::{self, Analysis};
use super::reviewer::Reviewer;
use crate::report::Packet;
use crate::{Error, Result, Verdict};

/// What the analyst reads: the packet so far, and what it needs to add to it.
#[derive(Serialize)]
struct Briefing<'a> {
    instructions: String,
    #[serde(flatten)]
    packet: Packet,
    earlier_issues: Vec<serde_json::Value>,
    /// Nothing outside a Git repository.
    changed_files: Option<&'a [String]>,
    patch: Option<String>,
    wants_criteria: bool,
}

impl Reviewer<'_> {
    /// The analyst's answer, or why there is none.
    pub(super) async fn ask_analyst(
        &self,
        command: &str,
        changes: Option<&Changes>,
    ) -> Result<Result<Analysis, String>> {
        self.loops.stage("asking the analyst");
        let briefing = serde_json::to_vec_pretty(&self.briefing(changes));
        let briefing = briefing.map_err(|cause| Error::io("describe", self.dir)(cause.into()))?;
        let round = self.found.report.iteration.to_string();
        let task = self.assignment.task(command).env("LOOP_ROUND", round).stdin(briefing);
        let ran = task.run(self.loops.token()).await.map_err(Error::capture)?;
        if !ran.succeeded() {
            return Ok(Err(ran.describe("the analyst")));
        }
        let nonsense = || ran.describe("the analyst printed no JSON with `issues`, and");
        Ok(reply::read(&ran.stdout).ok_or_else(nonsense))
    }

    fn briefing<'a>(&self, changes: Option<&'a Changes>) -> Briefing<'a> {
        let so_far = Reviewed {
            conditions: self.found.conditions.clone(),
            report: self.found.report.clone(),
            record: self.found.record(self.assignment.goal.as_deref()),
            round: self.found.round(Verdict::Inconclusive),
            dir: self.dir.to_owned(),
        };
        let mut instructions = include_str!("prompts/analyst.txt").to_owned();
        if self.assignment.sharpens {
            instructions += include_str!("prompts/criteria.txt");
        }
        Briefing {
            instructions,
            packet: so_far.packet(),
            earlier_issues: self.earlier_remarks(),
            changed_files: changes.map(|changes| changes.files.as_slice()),
            patch: changes.map(|changes| self.found.secrets.mask(&changes.patch)),
            wants_criteria: self.assignment.sharpens,
        }
    }
}
