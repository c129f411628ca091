//! Checks and drafts among the other things that a store lists and prunes.

use super::records;
use crate::report::{CheckReport, CheckStatus, Draft, DraftState, State, Summary};
use crate::store::RunKind;
use crate::{Error, Loop, Result};

impl Loop {
    /// The draft with this whole id, whichever project of the store it is for.
    ///
    /// # Errors
    ///
    /// If there is none, or its project's folder is gone.
    pub fn draft_status(&self, id: &str) -> Result<Draft> {
        let project = records::read(&self.store, |records| records.project_of_draft(id))?;
        let unknown = || {
            let hint = "`loop req list` shows a project's drafts.";
            Error::input("unknown_id", format!("there is no draft {id:?}"), hint)
        };
        self.ledger(project.ok_or_else(unknown)?)?.draft(id)
    }

    pub(crate) fn check_summaries(&self) -> Result<Vec<Summary>> {
        let runs = records::read(&self.store, |records| records.runs_in_brief())?;
        let summary = |(report, states): (CheckReport, Vec<State>)| {
            let folder = self.store.folder(RunKind::Check, &report.run_id);
            let is_finished = report.status == CheckStatus::Finished;
            Summary {
                mode: Some("check".to_owned()),
                target: Some(report.project.display().to_string()),
                iterations: is_finished.into(),
                verdict: is_finished.then(|| report.verdict_of(&states)),
                busy: folder.is_busy(),
                bytes: folder.size(),
                updated_at: report.started_at,
                loop_id: report.run_id,
                ..Summary::default()
            }
        };
        Ok(runs.into_iter().map(summary).collect())
    }

    /// Of the drafts that are pending, or have recordings.
    pub(crate) fn draft_summaries(&self) -> Result<Vec<Summary>> {
        let drafts = records::read(&self.store, |records| records.all_drafts())?.into_iter();
        let summaries = drafts.map(|(project, stored)| {
            let (folder, draft) = (self.store.folder(RunKind::Draft, stored.id()), stored.draft);
            let changed = draft.changes.into_iter().filter_map(|it| it.after.or(it.before));
            (draft.state == DraftState::Pending || folder.dir().exists()).then(|| Summary {
                loop_id: draft.draft_id,
                mode: Some("draft".to_owned()),
                target: Some(project.display().to_string()),
                criteria: changed.map(|requirement| requirement.text).collect(),
                state: Some(draft.state),
                updated_at: draft.decided_at.unwrap_or(draft.created_at),
                bytes: folder.size(),
                ..Summary::default()
            })
        });
        Ok(summaries.flatten().collect())
    }

    /// Removes a loop, a check with its report, or a draft's recordings. False if it is running.
    pub(crate) async fn remove_run(&self, kind: RunKind, id: &str) -> Result<bool> {
        let is_gone = self.store.folder(kind, id).remove().await?;
        if is_gone && kind == RunKind::Check {
            records::write(&self.store, |records| records.remove_run(id))?;
        }
        Ok(is_gone)
    }
}
