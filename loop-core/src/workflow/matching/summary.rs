//! The report of a match, which is worked out from its stored rounds and how it ended.

use loop_diff::MatchEnding;
use serde::{Deserialize, Serialize};

use crate::report::{
    FinalVersion, Issue, MatchReport, MatchRound, MatchSummary, ReviewStatus, SCHEMA_VERSION,
    StopReason, Summary,
};
use crate::spec::{MatchSpec, known_secrets};
use crate::store::{Lease, StoredLoop, file};
use crate::workflow::review::Reviewed;
use crate::{Error, Result};

const END: &str = "end.json";
const BIGGEST: usize = 5;

/// How a match ended.
#[derive(Debug, Serialize, Deserialize)]
pub(super) struct MatchEnd {
    reason: StopReason,
    why: String,
}

impl MatchEnd {
    /// `failure` says how the generator failed, if it did.
    pub(super) fn new(ending: MatchEnding, failure: Option<String>, rounds: &[Reviewed]) -> Self {
        let last = rounds.last().map_or("", |round| &round.record.reason);
        let why = match ending {
            MatchEnding::Accepted => last.to_owned(),
            MatchEnding::Blocked => failure.unwrap_or_else(|| last.to_owned()),
            MatchEnding::Stalled => format!("three rounds in a row brought no improvement; {last}"),
            MatchEnding::Thrashing => format!("what had been fixed is back: {}", relapses(rounds)),
            MatchEnding::MaxRounds => format!("the rounds are used up; {last}"),
            MatchEnding::Stopped => format!("it was stopped in round {}", rounds.len() + 1),
        };
        Self { reason: StopReason::new(ending), why }
    }

    pub(super) fn save(&self, lease: &Lease) -> Result<()> {
        file::write_json(&lease.dir().join(END), self)
    }

    pub(super) fn clear(lease: &Lease) -> Result<()> {
        let path = lease.dir().join(END);
        if path.exists() {
            std::fs::remove_file(&path).map_err(Error::io("remove", &path))?;
        }
        Ok(())
    }

    /// Nothing while it runs.
    fn read(entry: &StoredLoop) -> Result<Option<Self>> {
        // Asked first, since a match stores its end before it lets go.
        let is_busy = entry.is_busy();
        let path = entry.dir().join(END);
        if path.exists() {
            return file::read_json(&path).map(Some);
        }
        let why = "it was interrupted".to_owned();
        Ok((!is_busy).then_some(Self { reason: StopReason::Stopped, why }))
    }
}

pub(crate) fn report(entry: &StoredLoop) -> Result<MatchReport> {
    let (end, spec, rounds) = (MatchEnd::read(entry)?, entry.spec()?, Reviewed::all(entry)?);
    let assignment = &MatchSpec::of(&spec)?.assignment;
    // A report can be read where the script's variables are not set.
    let secrets = known_secrets(&assignment.scenario).unwrap_or_default();
    let (stop_reason, last) = (end.as_ref().map(|end| end.reason), rounds.last());
    let mut summary = MatchSummary {
        why: end.map_or_else(|| format!("round {} is running", rounds.len() + 1), |end| end.why),
        criteria: spec.criteria.clauses.iter().map(|clause| secrets.mask(&clause.text)).collect(),
        rounds: rounds.iter().map(round).collect(),
        biggest_fixes: lasting_fixes(&rounds).into_iter().take(BIGGEST).collect(),
        ..MatchSummary::default()
    };
    if let Some(last) = last {
        let packet = last.packet();
        (summary.checks, summary.issues) = (packet.checks, packet.issues);
        (summary.caveats, summary.proof) = (packet.caveats, packet.proof);
        summary.final_version = Some(FinalVersion {
            round: packet.round,
            commit: last.record.commit.clone(),
            changed_files: last.record.changed_files.clone(),
            screenshots: packet.screenshots,
        });
    }
    let standing = last.filter(|_| stop_reason != Some(StopReason::Blocked));
    Ok(MatchReport {
        schema_version: SCHEMA_VERSION,
        loop_id: entry.id().to_owned(),
        target: secrets.mask(&assignment.scenario.label()),
        goal: secrets.mask(assignment.goal.as_deref().unwrap_or_default()),
        status: standing.map_or(ReviewStatus::Blocked, |last| last.record.status),
        rounds: rounds.len(),
        stop_reason,
        summary,
    })
}

/// Completes a match's line in a listing, which it has from before its first round ends.
pub(crate) fn describe(entry: &StoredLoop, summary: &mut Summary) -> Result<()> {
    let report = report(entry)?;
    (summary.target, summary.criteria) = (Some(report.target), report.summary.criteria);
    summary.stop_reason = report.stop_reason;
    Ok(())
}

fn round(reviewed: &Reviewed) -> MatchRound {
    let packet = reviewed.packet();
    MatchRound {
        round: packet.round,
        status: packet.status,
        reason: packet.reason,
        account: reviewed.record.account.clone().unwrap_or_default(),
        diff: packet.diff,
        packet: packet.json,
    }
}

/// The issues that were fixed and have not come back, the most severe first.
pub(super) fn lasting_fixes(rounds: &[Reviewed]) -> Vec<Issue> {
    let mut fixes: Vec<Issue> = Vec::new();
    for Reviewed { report, .. } in rounds {
        fixes.retain(|fix| !report.diff.new.contains(&fix.id));
        let earlier = report.earlier_issues.iter();
        fixes.extend(earlier.filter(|issue| report.diff.fixed.contains(&issue.id)).cloned());
    }
    fixes.sort_by_key(|issue| issue.severity);
    fixes
}

/// The messages of the last round's issues that had been fixed before.
fn relapses(rounds: &[Reviewed]) -> String {
    let Some((last, earlier)) = rounds.split_last() else { return String::new() };
    let was_fixed = |id: &String| earlier.iter().any(|round| round.report.diff.fixed.contains(id));
    let back = last.report.issues.iter().filter(|issue| was_fixed(&issue.id));
    back.map(|issue| issue.message.as_str()).collect::<Vec<_>>().join("; ")
}
