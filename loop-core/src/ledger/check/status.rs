//! Following a check by its id, from any process.

use std::time::Duration;

use super::{Run, acceptance, folder};
use crate::ledger::records;
use crate::report::{CheckReport, CheckStatus, CheckSummary, State};
use crate::store::id;
use crate::{Error, Loop, Result};

impl Loop {
    /// A check's report as it stands: so far, if it is running. Whether it is stale, and so whether
    /// it is accepted, is worked out afresh, which reads all of the project's source.
    ///
    /// # Errors
    ///
    /// If there is no check whose id starts with `id`.
    pub fn check_status(&self, id: &str) -> Result<CheckReport> {
        let run = self.load_run(&self.find_run(id)?)?;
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
        let id = self.find_run(id)?;
        let ended = async {
            while folder::is_running(self.store(), &id) {
                tokio::time::sleep(folder::POLL).await;
            }
        };
        let waited = self.token().run_until_cancelled(tokio::time::timeout(patience, ended)).await;
        waited.map(drop).ok_or_else(Error::interrupted)?;
        let loops = self.clone();
        let report = tokio::task::spawn_blocking(move || loops.check_status(&id)).await;
        report.unwrap_or_else(|_| Err(Error::interrupted()))
    }

    /// Asks a running check to stop, whichever process runs it. It then shows as interrupted.
    ///
    /// # Errors
    ///
    /// If there is no such check. One that has ended is left as it is.
    pub fn stop_check(&self, id: &str) -> Result<()> {
        let id = self.find_run(id)?;
        if folder::is_running(self.store(), &id) {
            folder::ask_to_stop(self.store(), &id)
        } else {
            Ok(())
        }
    }

    pub(in crate::ledger) fn summarise_check(&self, id: &str) -> Result<CheckSummary> {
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

    fn find_run(&self, typed: &str) -> Result<String> {
        let known = records::read(&self.store, |records| records.run_ids(None))?;
        id::resolve(typed, &known).map(str::to_owned).map_err(|error| match error.code() {
            "unknown_id" => unknown(typed),
            _ => error,
        })
    }

    pub(super) fn load_run(&self, id: &str) -> Result<Run> {
        // The lock goes after the last write, so it is looked at before the read.
        let is_running = folder::is_running(self.store(), id);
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
    fn changes_since(&self, Run { report, basis, .. }: &Run) -> Result<Vec<String>> {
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
