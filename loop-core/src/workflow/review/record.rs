//! A finished review: how it is stored, and the packet that is made from it.

use std::path::PathBuf;

use loop_diff::{Round, Standing, Turn};
use serde::{Deserialize, Serialize};

use super::priority::{changes, is_blocking, ordered};
use super::template::render;
use crate::report::{AnyReport, Packet, ReviewCheck, ReviewStatus, SCHEMA_VERSION};
use crate::store::{Circumstances, Lease, StoredLoop, StoredRun, file};
use crate::{Report, Result};

const RECORD: &str = "review.json";

/// What a review has that an iteration has not. It holds no path, so the store can move.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ReviewRecord {
    pub(crate) goal: Option<String>,
    pub(crate) status: ReviewStatus,
    #[serde(with = "StoredStanding")]
    pub(crate) standing: Standing,
    pub(crate) reason: String,
    pub(crate) works: Vec<String>,
    pub(crate) checks: Vec<ReviewCheck>,
    pub(crate) caveats: Vec<String>,
    /// What the generator printed, in a match.
    pub(crate) account: Option<String>,
    pub(crate) commit: Option<String>,
    pub(crate) changed_files: Vec<String>,
}

/// A [`Standing`] as `review.json` has it. A variant that is renamed keeps its stored name.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Standing", rename_all = "snake_case")]
enum StoredStanding {
    Accepted,
    Revise,
    Broken,
    Blocked,
}

#[derive(Debug, Clone)]
pub(crate) struct Reviewed {
    pub(crate) report: Report,
    pub(crate) record: ReviewRecord,
    pub(super) round: Round,
    pub(super) conditions: Circumstances,
    pub(super) dir: PathBuf,
}

impl Reviewed {
    pub(crate) fn all(entry: &StoredLoop) -> Result<Vec<Self>> {
        entry.numbers()?.into_iter().map(|number| Self::read(entry, number)).collect()
    }

    pub(super) fn read(entry: &StoredLoop, number: usize) -> Result<Self> {
        let dir = entry.run_dir(number);
        let StoredRun { report: AnyReport::Loop(report), round: Some(round), conditions, .. } =
            entry.run(number)?
        else {
            return Err(file::damaged(&dir, "it holds no review"));
        };
        Ok(Self {
            report: *report,
            record: file::read_json(&dir.join(RECORD))?,
            round: round.into(),
            conditions,
            dir,
        })
    }

    /// The run is stored last, since that is what makes it a finished one.
    pub(super) fn save(&self, lease: &Lease) -> Result<()> {
        file::write_json(&self.dir.join(RECORD), &self.record)?;
        self.export()?;
        let report = AnyReport::Loop(Box::new(self.report.clone()));
        let (round, conditions) = (Some(self.round.clone().into()), self.conditions.clone());
        lease.save_run(
            self.report.iteration,
            &StoredRun { round, conditions, ..StoredRun::new(report) },
        )
    }

    /// Writes the packet's two files, with the paths that hold where the store is now.
    pub(crate) fn export(&self) -> Result<Packet> {
        let packet = self.packet();
        let markdown = render(include_str!("packet.md"), &packet)?;
        file::write_atomically(&packet.markdown, |out| writeln!(out, "{markdown}"))?;
        file::write_atomically(&packet.json, |out| {
            serde_json::to_writer_pretty(&mut *out, &packet)?;
            writeln!(out)
        })?;
        Ok(packet)
    }

    pub(crate) fn packet(&self) -> Packet {
        let (report, record) = (self.report.clone(), self.record.clone());
        let issues = ordered(&report.issues, &report.clauses);
        Packet {
            schema_version: SCHEMA_VERSION,
            loop_id: report.loop_id,
            round: report.iteration,
            target: report.target,
            goal: record.goal,
            status: record.status,
            reason: record.reason,
            works: record.works,
            changes: changes(&issues, &report.clauses),
            issues,
            checks: record.checks,
            caveats: record.caveats,
            clauses: report.clauses,
            warnings: report.warnings,
            diff: report.diff,
            explore: report.explore,
            screenshots: report.audit.map(|scope| scope.screenshots).unwrap_or_default(),
            proof: report.proof,
            notes: report.notes,
            flaky: report.flaky,
            json: self.dir.join("packet.json"),
            markdown: self.dir.join("packet.md"),
        }
    }

    /// What the rules for ending a match need of it.
    pub(crate) fn turn(&self) -> Turn {
        let blocking = self.report.issues.iter().filter(|issue| is_blocking(issue));
        Turn::Reviewed {
            standing: self.record.standing,
            round: self.round.clone(),
            blocking: blocking.map(|issue| issue.id.clone()).collect(),
        }
    }
}
