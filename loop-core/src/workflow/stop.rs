//! Stopping a long run from another process: one leaves a file in its folder, and the other sees it.

use std::time::{Duration, Instant};

use tokio_util::sync::DropGuard;

use crate::report::{CheckStatus, SCHEMA_VERSION, StopReport};
use crate::spec::Mode;
use crate::store::Entry;
use crate::{Cancel, Error, Loop, Result};

const REQUEST: &str = "stop";
const POLL: Duration = Duration::from_millis(100);
const PATIENCE: Duration = Duration::from_secs(60);

impl Loop {
    /// Stops a match, a monitor or a check, in whatever process it runs, and waits until it has
    /// ended. What it has finished is kept. What is not running is left as it is.
    ///
    /// # Errors
    ///
    /// If there is no such id, something else runs under it, or it has not ended after a minute.
    pub async fn stop(&self, id: &str) -> Result<StopReport> {
        let entry = match self.store.find(id) {
            Err(unknown) if unknown.code() == "unknown_id" && self.check_status(id).is_ok() => {
                return self.end_check(id).await;
            }
            found => found?,
        };
        let (request, stopped) = (entry.dir().join(REQUEST), entry.is_busy());
        if stopped && !matches!(entry.spec()?.mode, Mode::Match(_) | Mode::Monitor { .. }) {
            let message = format!("{} is a single run, which ends by itself", entry.id());
            return Err(Error::input("not_stoppable", message, "Press Ctrl-C where it runs."));
        }
        let deadline = Instant::now() + PATIENCE;
        while entry.is_busy() {
            if Instant::now() > deadline {
                return Err(still_running(entry.id()));
            }
            // It is written each time, since a run that is just starting clears an old one.
            std::fs::write(&request, "").map_err(Error::io("write", &request))?;
            let pause = self.token().run_until_cancelled(tokio::time::sleep(POLL));
            pause.await.ok_or_else(Error::interrupted)?;
        }
        Ok(StopReport { schema_version: SCHEMA_VERSION, loop_id: entry.id().to_owned(), stopped })
    }

    async fn end_check(&self, id: &str) -> Result<StopReport> {
        let stopped = self.check_status(id)?.status == CheckStatus::Running;
        self.stop_check(id)?;
        let report = self.wait_for_check(id, PATIENCE).await?;
        if report.status == CheckStatus::Running {
            return Err(still_running(id));
        }
        Ok(StopReport { schema_version: SCHEMA_VERSION, loop_id: report.run_id, stopped })
    }

    /// A clone that [`stop`](Self::stop) cancels, for as long as the guard is kept.
    pub(crate) fn stoppable(&self, entry: &Entry) -> Result<(Self, DropGuard)> {
        let request = entry.dir().join(REQUEST);
        if request.exists() {
            std::fs::remove_file(&request).map_err(Error::io("remove", &request))?;
        }
        let cancel = Cancel(self.token().child_token());
        let (loops, guard) = (self.with_cancel(&cancel), cancel.0.clone().drop_guard());
        tokio::spawn(async move {
            while !cancel.is_cancelled() && !request.exists() {
                tokio::time::sleep(POLL).await;
            }
            cancel.cancel();
        });
        Ok((loops, guard))
    }
}

fn still_running(id: &str) -> Error {
    let message = format!("{id} was asked to stop, and still runs");
    Error::environment("stop_timed_out", message, "End its process.")
}
