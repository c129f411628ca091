//! Looking at the live page for the model, as `loop look` does.

use std::path::Path;

use serde_json::Value;

use super::steps;
use crate::store::file;
use crate::workflow::ledger::book::PreviewTable;
use crate::workflow::ledger::handle::Ledger;
use crate::{Error, Result};

/// What a page shows after some steps.
pub(super) struct PageState {
    pub(super) outline: String,
    /// Why a step could not run, or the page broke down. The outline is of the page as it then was.
    pub(super) failure: Option<String>,
}

impl Ledger {
    /// Opens the preview afresh, and takes the steps. `dir` holds the recording meanwhile.
    pub(super) async fn look(
        &self,
        preview: &PreviewTable,
        steps: &[Value],
        dir: &Path,
    ) -> Result<PageState> {
        let scenario = preview.scenario(&self.dir, steps)?;
        file::create_private_dir(dir, true).map_err(Error::io("create", dir))?;
        let outcome = self.loops.glance(scenario, dir).await;
        // The trace keeps all that the model was told of it.
        let _ = std::fs::remove_dir_all(dir);
        let outcome = outcome?;
        let failure = steps::failure(&outcome.recording, &outcome.issues)
            .or_else(|| outcome.issues.first().map(|issue| issue.message.clone()));
        Ok(PageState { outline: outcome.ending.unwrap_or_default().outline, failure })
    }
}
