//! The record of drafts, checks and their results.

use std::path::{Path, PathBuf};

use rusqlite::{OptionalExtension, params};

use super::rows::{StoredCheck, StoredDraft};
use super::transaction::{Json, Records, Transacted, json, key};
use crate::Verdict;
use crate::engine::project::SourceHashes;
use crate::report::{CheckReport, Checked, Requirement, State};
use crate::store::Loads;

impl Records<'_> {
    /// Removes all that is kept of a project.
    pub(crate) fn erase(&self, project: &Path) -> Transacted<()> {
        if let Some(known) = self.last(project)?.and_then(|last| last.project) {
            self.forget_approvals(&known)?;
        }
        self.forget_last(project)?;
        self.execute("DELETE FROM drafts WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM runs WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM verdicts WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM results WHERE project = ?1", [key(project)])
    }

    pub(crate) fn save_draft(&self, project: &Path, stored: &StoredDraft) -> Transacted<()> {
        self.execute(
            "REPLACE INTO drafts (id, project, state, body) VALUES (?1, ?2, ?3, ?4)",
            params![stored.id(), key(project), stored.draft.state.to_string(), json(stored)],
        )
    }

    pub(crate) fn draft_ids(&self, project: &Path) -> Transacted<Vec<String>> {
        self.all("SELECT id FROM drafts WHERE project = ?1", [key(project)])
    }

    /// The drafts of every project, newest first, each with its project.
    pub(crate) fn all_drafts(&self) -> Transacted<Vec<(PathBuf, StoredDraft)>> {
        self.all_json("SELECT json_array(project, json(body)) FROM drafts ORDER BY seq DESC", [])
    }

    pub(crate) fn project_of_draft(&self, id: &str) -> Transacted<Option<String>> {
        self.first("SELECT project FROM drafts WHERE id = ?1", [id])
    }

    pub(crate) fn draft(&self, id: &str) -> Transacted<StoredDraft> {
        self.one_json("SELECT body FROM drafts WHERE id = ?1", [id])
    }

    pub(crate) fn pending_drafts(&self, project: &Path) -> Transacted<Vec<StoredDraft>> {
        self.all_json(
            "SELECT body FROM drafts WHERE project = ?1 AND state = 'pending' ORDER BY seq",
            [key(project)],
        )
    }

    pub(crate) fn decided_drafts(
        &self,
        project: &Path,
        limit: usize,
    ) -> Transacted<Vec<StoredDraft>> {
        self.all_json(
            "SELECT body FROM drafts WHERE project = ?1 AND state IN ('approved', 'rejected')
             ORDER BY seq DESC LIMIT ?2",
            params![key(project), i64::try_from(limit).unwrap_or(i64::MAX)],
        )
    }

    /// Saves all of a run but its requirements.
    pub(crate) fn save_run(&self, run: &StoredCheck) -> Transacted<()> {
        let mut head = run.clone();
        head.report.requirements.clear();
        self.execute(
            "INSERT INTO runs (id, project, body) VALUES (?1, ?2, ?3)
             ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            params![run.report.run_id, key(&run.report.project), json(&head)],
        )
    }

    /// The runs of a project, or of all, newest first.
    pub(crate) fn run_ids(&self, project: Option<&Path>) -> Transacted<Vec<String>> {
        self.all(
            "SELECT id FROM runs WHERE ?1 IS NULL OR project = ?1 ORDER BY seq DESC",
            [project.map(key)],
        )
    }

    /// Every run's report, newest first, with the states of its requirements and not the rest of them.
    pub(crate) fn runs_in_brief(&self) -> Transacted<Vec<(CheckReport, Vec<State>)>> {
        self.all_json(
            "SELECT json_array(body -> 'report',
                 json((SELECT json_group_array(state) FROM results WHERE run = runs.id)))
             FROM runs ORDER BY seq DESC",
            [],
        )
    }

    pub(crate) fn run(&self, id: &str) -> Transacted<StoredCheck> {
        let mut run: StoredCheck = self.one_json("SELECT body FROM runs WHERE id = ?1", [id])?;
        run.report.requirements =
            self.all_json("SELECT body FROM results WHERE run = ?1 ORDER BY seq", [id])?;
        Ok(run)
    }

    /// Removes a run. A flow's latest result of each kind stays, to tell a regression by.
    pub(crate) fn remove_run(&self, id: &str) -> Transacted<()> {
        self.execute("DELETE FROM runs WHERE id = ?1", [id])?;
        self.execute(
            "DELETE FROM results WHERE run = ?1 AND seq NOT IN (
                 SELECT max(seq) FROM results WHERE state IN ('passed', 'failed', 'inconclusive')
                 GROUP BY project, requirement, revision, flow, state)",
            [id],
        )
    }

    pub(crate) fn save_result(&self, run: &StoredCheck, checked: &Checked) -> Transacted<()> {
        let (report, Checked { id, revision, state, .. }) = (&run.report, checked);
        let (project, source) = (key(&report.project), &report.source_version);
        self.execute(
            "INSERT INTO results (run, project, requirement, revision, state, source, body, flow)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (run, requirement) DO UPDATE SET state = excluded.state, body = excluded.body",
            params![report.run_id, project, id, revision, state.to_string(), source, json(checked), flow_key(report, checked)],
        )
    }

    pub(crate) fn save_passed_trial(
        &self,
        project: &Path,
        draft: &str,
        Requirement { id, revision, flow, .. }: &Requirement,
        source: &str,
    ) -> Transacted<()> {
        self.execute(
            "REPLACE INTO results (run, project, requirement, revision, state, source, flow)
             VALUES (?1, ?2, ?3, ?4, 'passed', ?5, ?6)",
            params![draft, key(project), id, revision, source, json(flow)],
        )
    }

    /// What the last check of the preview found for a requirement's flow.
    pub(crate) fn last_state(&self, project: &Path, it: &Requirement) -> Transacted<Option<State>> {
        Ok(self
            .last_result(project, (&it.id, it.revision), &json(&it.flow))?
            .map(|last| last.state))
    }

    /// What the last check of the same address found for a flow.
    pub(crate) fn last_run(
        &self,
        report: &CheckReport,
        it: &Checked,
    ) -> Transacted<Option<Checked>> {
        self.last_result(&report.project, (&it.id, it.revision), &flow_key(report, it))
    }

    fn last_result(
        &self,
        project: &Path,
        (id, revision): (&str, u32),
        flow: &str,
    ) -> Transacted<Option<Checked>> {
        let last = self.first(
            "SELECT body FROM results WHERE project = ?1 AND requirement = ?2 AND revision = ?3
             AND flow = ?4 AND state IN ('passed', 'failed', 'inconclusive') AND body NOT NULL
             ORDER BY seq DESC",
            params![key(project), id, revision, flow],
        )?;
        Ok(last.map(|Json(checked)| checked))
    }

    /// The run or draft in which a flow last passed, and the version of its source.
    pub(crate) fn last_pass(
        &self,
        report: &CheckReport,
        checked: &Checked,
    ) -> Transacted<Option<(String, String)>> {
        let found = self.0.query_row(
            "SELECT run, source FROM results WHERE project = ?1 AND requirement = ?2
             AND revision = ?3 AND coalesce(flow, ?4) = ?4 AND state = 'passed' ORDER BY seq DESC",
            params![key(&report.project), checked.id, checked.revision, flow_key(report, checked)],
            |row| Ok((row.get(0)?, row.get(1)?)),
        );
        Ok(found.optional()?)
    }

    /// A flow's last pass, or its last failure on another source. A trial gives none.
    pub(crate) fn before_change(
        &self,
        report: &CheckReport,
        checked: &Checked,
    ) -> Transacted<Option<Checked>> {
        let (project, flow) = (key(&report.project), flow_key(report, checked));
        let last: Option<Option<Json<Checked>>> = self.first(
            "SELECT body FROM results WHERE project = ?1 AND requirement = ?2 AND revision = ?3
             AND coalesce(flow, ?4) = ?4 AND (state = 'passed' OR state = 'failed' AND source != ?5)
             ORDER BY seq DESC",
            params![project, checked.id, checked.revision, flow, report.source_version],
        )?;
        Ok(last.flatten().map(|Json(checked)| checked))
    }

    /// The verdicts that a flow has had on a source, the latest first, each with what was loaded.
    pub(crate) fn verdicts(
        &self,
        project: &Path,
        flow: &str,
        source: &str,
    ) -> Transacted<Vec<(Verdict, Loads)>> {
        self.all_json(
            "SELECT json_array(verdict, json(loads)) FROM verdicts
             WHERE project = ?1 AND flow = ?2 AND source = ?3 ORDER BY seq DESC",
            [key(project), flow, source],
        )
    }

    pub(crate) fn save_verdict(
        &self,
        project: &Path,
        flow: &str,
        source: &str,
        (verdict, loads): (Verdict, &Loads),
    ) -> Transacted<()> {
        self.execute(
            "REPLACE INTO verdicts (project, flow, verdict, source, loads)
             VALUES (?1, ?2, ?3, ?4, ?5)",
            params![key(project), flow, verdict.to_string(), source, json(loads)],
        )
    }

    pub(crate) fn save_source(&self, source: &SourceHashes) -> Transacted<()> {
        let values = [source.version(), json(source)];
        self.execute("INSERT OR IGNORE INTO sources VALUES (?1, ?2)", values)
    }

    pub(crate) fn source(&self, version: &str) -> Transacted<Option<SourceHashes>> {
        let found = self.first("SELECT body FROM sources WHERE version = ?1", [version])?;
        Ok(found.map(|Json(source)| source))
    }
}

/// What results are compared by: the flow, and the address if it is not the preview's.
fn flow_key(report: &CheckReport, checked: &Checked) -> String {
    let elsewhere = report.url.as_deref().filter(|_| report.url_given).unwrap_or_default();
    json(&checked.flow) + elsewhere
}
