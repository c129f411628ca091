//! Following a check by its id, from any process.

use std::time::Duration;

use super::acceptance;
use crate::report::{CheckReport, CheckStatus, CheckSummary, State};
use crate::store::{RunFolder, RunKind, id};
use crate::workflow::ledger::records::{self, StoredCheck};
use crate::{Error, Loop, Result};

impl Loop {
    /// A check's report as it stands: so far, if it is running. Whether it is stale, and so whether
    /// it is accepted, is worked out afresh, which reads all of the project's source.
    ///
    /// # Errors
    ///
    /// If there is no check whose id starts with `id`.
    pub fn check_status(&self, id: &str) -> Result<CheckReport> {
        let run = self.load_run(self.check_folder(id)?.id())?;
        let changes = match run.report.status {
            CheckStatus::Running => Vec::new(),
            _ => self.changes_since(&run)?,
        };
        Ok(acceptance::judge(run, changes))
    }

    /// The [`check_status`](Self::check_status) once the check has ended, or after `patience`.
    ///
    /// # Errors
    ///
    /// If there is no such check, or the wait is cancelled. The check itself then goes on.
    pub async fn wait_for_check(&self, id: &str, patience: Duration) -> Result<CheckReport> {
        let folder = self.check_folder(id)?;
        let ended = tokio::time::timeout(patience, folder.until_idle());
        let waited = self.token().run_until_cancelled(ended).await;
        waited.map(drop).ok_or_else(Error::interrupted)?;
        let loops = self.clone();
        let report = tokio::task::spawn_blocking(move || loops.check_status(folder.id())).await;
        report.unwrap_or_else(|_| Err(Error::interrupted()))
    }

    /// Asks a running check to stop, whichever process runs it. It then shows as interrupted.
    ///
    /// # Errors
    ///
    /// If there is no such check. One that has ended is left as it is.
    pub fn stop_check(&self, id: &str) -> Result<()> {
        self.check_folder(id)?.ask_to_stop().map(drop)
    }

    pub(crate) fn summarise_check(&self, id: &str) -> Result<CheckSummary> {
        let report = acceptance::judge(self.load_run(id)?, Vec::new());
        Ok(CheckSummary {
            passed: report.count(State::Passed),
            requirements: report.requirements.len(),
            url: report.url.filter(|_| report.url_given),
            run_id: report.run_id,
            started_at: report.started_at,
            status: report.status,
            verdict: report.verdict,
            accepted: report.accepted,
            source_version: report.source_version,
        })
    }

    /// The check whose id starts with what was typed, if there is one.
    pub(crate) fn find_check(&self, typed: &str) -> Result<Option<RunFolder>> {
        let known = records::read(&self.store, |records| records.run_ids(None))?;
        Ok(id::find(typed, &known)?.map(|id| self.store.folder(RunKind::Check, id)))
    }

    fn check_folder(&self, typed: &str) -> Result<RunFolder> {
        self.find_check(typed)?.ok_or_else(|| unknown(typed))
    }

    pub(super) fn load_run(&self, id: &str) -> Result<StoredCheck> {
        // The lock goes after the last write, so it is looked at before the read.
        let is_running = self.store.folder(RunKind::Check, id).is_busy();
        let run = records::read(&self.store, |records| records.run(id).map(Some))?;
        let mut run = run.ok_or_else(|| unknown(id))?;
        if run.report.status == CheckStatus::Running && !is_running {
            run.report.status = CheckStatus::Interrupted;
        }
        for checked in &mut run.report.requirements {
            records::unstow(&mut checked.replay, &self.store);
            if !is_running && matches!(checked.state, State::Waiting | State::Running) {
                checked.state = State::Inconclusive;
                checked
                    .replay
                    .notes
                    .push("The check was interrupted before this flow ended.".into());
            }
        }
        Ok(run)
    }

    /// How the project differs from what a run checked, a sentence each.
    fn changes_since(
        &self,
        StoredCheck { report, basis, .. }: &StoredCheck,
    ) -> Result<Vec<String>> {
        let Ok(ledger) = self.ledger(&report.project) else {
            return Ok(vec!["The project's folder is gone.".to_owned()]);
        };
        let (source, mut changes) = (ledger.snapshot_blocking()?.source, Vec::new());
        if source.version() != report.source_version {
            let then =
                records::read(&self.store, |records| records.source(&report.source_version))?;
            let files = acceptance::some_of(&source.changed_since(&then.unwrap_or_default()));
            changes.push(format!("The source has changed since the run: {files}."));
        }
        if ledger.has_moved(basis) {
            changes.push("The ledger has changed since the run.".to_owned());
        }
        Ok(changes)
    }
}

fn unknown(id: &str) -> Error {
    let hint = "`loop req history` shows a project's checks.";
    Error::input("unknown_id", format!("there is no check {id:?}"), hint)
}
