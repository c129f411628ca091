//! What the store keeps of ledgers.
//!
//! ```text
//! ledger.db               approvals, drafts, runs and versions of the source
//! drafts/<id>/            a draft's trial recordings, and the trace of its planning
//! checks/<id>/lock        locked by the process that is running the check
//! checks/<id>/<R1>/       a flow's video and screenshots
//! ```

mod approvals;

use std::path::{Component, Path, PathBuf};

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, OptionalExtension, Params, params};
use serde::Serialize;
use serde::de::DeserializeOwned;

pub(super) use self::approvals::{Approved, Last};
use super::check::Run;
use super::drafts::Stored;
use super::source::Source;
use crate::flakes::Loads;
use crate::report::{CheckReport, Checked, Replay, Requirement, State};
use crate::store::Store;
use crate::store::database::Schema;
use crate::{Error, Result, Verdict};

const SCHEMA: Schema = Schema {
    file: "ledger.db",
    migrations: &[
        include_str!("schema.sql"),
        include_str!("verdicts.sql"),
        include_str!("approvals.sql"),
    ],
};

/// Why a transaction is rolled back.
pub(super) enum Rollback {
    Database(rusqlite::Error),
    Refused(Error),
}

pub(super) type Transacted<T> = Result<T, Rollback>;

/// The database, inside a transaction.
pub(super) struct Records<'a>(&'a Connection);

/// Does `work` all or not at all, while no other process writes.
pub(super) fn write<T>(
    store: &Store,
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
) -> Result<T> {
    let mut database = store.database(SCHEMA)?;
    transact(work, |work| database.write(|transaction| work(transaction)))
}

/// Does `work` on a snapshot. A store with no database gives the default, and is left without.
pub(super) fn read<T: Default>(
    store: &Store,
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
) -> Result<T> {
    let Some(mut database) = store.existing_database(SCHEMA)? else { return Ok(T::default()) };
    transact(work, |work| database.read(|transaction| work(transaction)))
}

type Work<'a, T> = Box<dyn FnOnce(&Connection) -> rusqlite::Result<T> + 'a>;

/// Carries a refusal past the database, which rolls back only for errors of its own.
fn transact<T>(
    work: impl FnOnce(&Records<'_>) -> Transacted<T>,
    within: impl FnOnce(Work<'_, T>) -> Result<T>,
) -> Result<T> {
    let mut refusal = None;
    let done = within(Box::new(|connection| {
        work(&Records(connection)).map_err(|rollback| match rollback {
            Rollback::Database(cause) => cause,
            Rollback::Refused(error) => {
                refusal = Some(error);
                rusqlite::Error::InvalidQuery
            }
        })
    }));
    refusal.map_or(done, Err)
}

impl Records<'_> {
    /// Removes all that is kept of a project.
    pub(super) fn erase(&self, project: &Path) -> Transacted<()> {
        if let Some(known) = self.last(project)?.and_then(|last| last.project) {
            self.forget_approvals(&known)?;
        }
        self.forget_last(project)?;
        self.execute("DELETE FROM drafts WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM runs WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM verdicts WHERE project = ?1", [key(project)])?;
        self.execute("DELETE FROM results WHERE project = ?1", [key(project)])
    }

    pub(super) fn save_draft(&self, project: &Path, stored: &Stored) -> Transacted<()> {
        self.execute(
            "REPLACE INTO drafts (id, project, state, body) VALUES (?1, ?2, ?3, ?4)",
            params![stored.id(), key(project), stored.draft.state.to_string(), json(stored)],
        )
    }

    pub(super) fn draft_ids(&self, project: &Path) -> Transacted<Vec<String>> {
        self.all("SELECT id FROM drafts WHERE project = ?1", [key(project)])
    }

    /// The drafts of every project, newest first, each with its project.
    pub(super) fn all_drafts(&self) -> Transacted<Vec<(PathBuf, Stored)>> {
        self.all_json("SELECT json_array(project, json(body)) FROM drafts ORDER BY seq DESC", [])
    }

    pub(super) fn project_of_draft(&self, id: &str) -> Transacted<Option<String>> {
        self.first("SELECT project FROM drafts WHERE id = ?1", [id])
    }

    pub(super) fn draft(&self, id: &str) -> Transacted<Stored> {
        self.one_json("SELECT body FROM drafts WHERE id = ?1", [id])
    }

    pub(super) fn pending_drafts(&self, project: &Path) -> Transacted<Vec<Stored>> {
        self.all_json(
            "SELECT body FROM drafts WHERE project = ?1 AND state = 'pending' ORDER BY seq",
            [key(project)],
        )
    }

    pub(super) fn decided_drafts(&self, project: &Path, limit: usize) -> Transacted<Vec<Stored>> {
        self.all_json(
            "SELECT body FROM drafts WHERE project = ?1 AND state IN ('approved', 'rejected')
             ORDER BY seq DESC LIMIT ?2",
            params![key(project), i64::try_from(limit).unwrap_or(i64::MAX)],
        )
    }

    /// Saves all of a run but its requirements.
    pub(super) fn save_run(&self, run: &Run) -> Transacted<()> {
        let mut head = run.clone();
        head.report.requirements.clear();
        self.execute(
            "INSERT INTO runs (id, project, body) VALUES (?1, ?2, ?3)
             ON CONFLICT (id) DO UPDATE SET body = excluded.body",
            params![run.report.run_id, key(&run.report.project), json(&head)],
        )
    }

    /// The runs of a project, or of all, newest first.
    pub(super) fn run_ids(&self, project: Option<&Path>) -> Transacted<Vec<String>> {
        self.all(
            "SELECT id FROM runs WHERE ?1 IS NULL OR project = ?1 ORDER BY seq DESC",
            [project.map(key)],
        )
    }

    /// Every run's report, newest first, with the states of its requirements and not the rest of them.
    pub(super) fn runs_in_brief(&self) -> Transacted<Vec<(CheckReport, Vec<State>)>> {
        self.all_json(
            "SELECT json_array(body -> 'report',
                 json((SELECT json_group_array(state) FROM results WHERE run = runs.id)))
             FROM runs ORDER BY seq DESC",
            [],
        )
    }

    pub(super) fn run(&self, id: &str) -> Transacted<Run> {
        let mut run: Run = self.one_json("SELECT body FROM runs WHERE id = ?1", [id])?;
        run.report.requirements =
            self.all_json("SELECT body FROM results WHERE run = ?1 ORDER BY seq", [id])?;
        Ok(run)
    }

    /// Removes a run. A flow's latest result of each kind stays, to tell a regression by.
    pub(super) fn remove_run(&self, id: &str) -> Transacted<()> {
        self.execute("DELETE FROM runs WHERE id = ?1", [id])?;
        self.execute(
            "DELETE FROM results WHERE run = ?1 AND seq NOT IN (
                 SELECT max(seq) FROM results WHERE state IN ('passed', 'failed', 'inconclusive')
                 GROUP BY project, requirement, revision, flow, state)",
            [id],
        )
    }

    pub(super) fn save_result(&self, run: &Run, checked: &Checked) -> Transacted<()> {
        let (report, Checked { id, revision, state, .. }) = (&run.report, checked);
        let (project, source) = (key(&report.project), &report.source_version);
        self.execute(
            "INSERT INTO results (run, project, requirement, revision, state, source, body, flow)
             VALUES (?1, ?2, ?3, ?4, ?5, ?6, ?7, ?8)
             ON CONFLICT (run, requirement) DO UPDATE SET state = excluded.state, body = excluded.body",
            params![report.run_id, project, id, revision, state.to_string(), source, json(checked), flow_key(report, checked)],
        )
    }

    pub(super) fn save_passed_trial(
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
    pub(super) fn last_state(&self, project: &Path, it: &Requirement) -> Transacted<Option<State>> {
        Ok(self
            .last_result(project, (&it.id, it.revision), &json(&it.flow))?
            .map(|last| last.state))
    }

    /// What the last check of the same address found for a flow.
    pub(super) fn last_run(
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
    pub(super) fn last_pass(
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
    pub(super) fn before_change(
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
    pub(super) fn verdicts(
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

    pub(super) fn save_verdict(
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

    pub(super) fn save_source(&self, source: &Source) -> Transacted<()> {
        let values = [source.version(), json(source)];
        self.execute("INSERT OR IGNORE INTO sources VALUES (?1, ?2)", values)
    }

    pub(super) fn source(&self, version: &str) -> Transacted<Option<Source>> {
        let found = self.first("SELECT body FROM sources WHERE version = ?1", [version])?;
        Ok(found.map(|Json(source)| source))
    }

    fn execute(&self, sql: &str, values: impl Params) -> Transacted<()> {
        Ok(self.0.execute(sql, values).map(drop)?)
    }

    fn first<T: FromSql>(&self, sql: &str, values: impl Params) -> Transacted<Option<T>> {
        Ok(self.0.query_row(sql, values, |row| row.get(0)).optional()?)
    }

    fn all<T: FromSql>(&self, sql: &str, values: impl Params) -> Transacted<Vec<T>> {
        Ok(self.0.prepare(sql)?.query_map(values, |row| row.get(0))?.collect::<Result<_, _>>()?)
    }

    fn one_json<T: DeserializeOwned>(&self, sql: &str, values: impl Params) -> Transacted<T> {
        Ok(self.0.query_row(sql, values, |row| row.get::<_, Json<T>>(0))?.0)
    }

    fn all_json<T: DeserializeOwned>(&self, sql: &str, values: impl Params) -> Transacted<Vec<T>> {
        Ok(self.all(sql, values)?.into_iter().map(|Json(value)| value).collect())
    }
}

struct Json<T>(T);

impl<T: DeserializeOwned> FromSql for Json<T> {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let parsed = serde_json::from_str(value.as_str()?);
        parsed.map(Self).map_err(|cause| FromSqlError::Other(cause.into()))
    }
}

/// What results are compared by: the flow, and the address if it is not the preview's.
fn flow_key(report: &CheckReport, checked: &Checked) -> String {
    let elsewhere = report.url.as_deref().filter(|_| report.url_given).unwrap_or_default();
    json(&checked.flow) + elsewhere
}

fn json(value: &impl Serialize) -> String {
    serde_json::json!(value).to_string()
}

fn key(project: &Path) -> &str {
    project.to_str().unwrap_or_default()
}

/// Makes the paths of a replay start from the store, so that the store can move. A path that is
/// not in the store is dropped.
pub(super) fn stow(replay: &mut Replay, store: &Store) {
    replay.relocate(|path| path.strip_prefix(store.root()).ok().map(Path::to_owned));
}

/// Undoes [`stow`].
pub(super) fn unstow(replay: &mut Replay, store: &Store) {
    replay.relocate(|path| locate(path, store));
}

/// The file at a path from the store, unless it has been removed or would be outside.
pub(super) fn locate(path: &Path, store: &Store) -> Option<PathBuf> {
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    Some(store.root().join(path)).filter(|path| is_inside && path.exists())
}

impl From<rusqlite::Error> for Rollback {
    fn from(cause: rusqlite::Error) -> Self {
        Self::Database(cause)
    }
}

impl From<Error> for Rollback {
    fn from(error: Error) -> Self {
        Self::Refused(error)
    }
}
