//! Stopping a long run from another process: one leaves a file in its folder, and the other sees it.

use std::time::Duration;

use crate::report::{SCHEMA_VERSION, StopReport};
use crate::spec::Mode;
use crate::store::{RunFolder, RunKind};
use crate::{Error, Loop, Result};

const PATIENCE: Duration = Duration::from_secs(60);

impl Loop {
    /// Stops a match, a monitor or a check, in whatever process it runs, and waits until it has
    /// ended. What it has finished is kept. What is not running is left as it is.
    ///
    /// # Errors
    ///
    /// If there is no such id, something else runs under it, or it has not ended after a minute.
    pub async fn stop(&self, id: &str) -> Result<StopReport> {
        let folder = self.find_run(id)?;
        let (id, stopped) = (folder.id(), folder.is_busy());
        if stopped && !self.is_stoppable(&folder)? {
            let message = format!("{id} is a single run, which ends by itself");
            return Err(Error::input("not_stoppable", message, "Press Ctrl-C where it runs."));
        }
        let stopping = tokio::time::timeout(PATIENCE, folder.stop());
        let waited = self.token().run_until_cancelled(stopping).await;
        waited.ok_or_else(Error::interrupted)?.unwrap_or_else(|_| {
            let message = format!("{id} was asked to stop, and still runs");
            Err(Error::environment("stop_timed_out", message, "End its process."))
        })?;
        Ok(StopReport { schema_version: SCHEMA_VERSION, loop_id: id.to_owned(), stopped })
    }

    fn is_stoppable(&self, folder: &RunFolder) -> Result<bool> {
        if folder.kind() == RunKind::Check {
            return Ok(true);
        }
        let mode = self.store.stored_loop(folder.id()).spec()?.mode;
        Ok(matches!(mode, Mode::Match(_) | Mode::Monitor { .. }))
    }
}
