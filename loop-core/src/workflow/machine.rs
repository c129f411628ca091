use loop_capture::machine::{self, Check};

use crate::report::{DoctorReport, SCHEMA_VERSION, Tool};
use crate::{Error, Loop, Result};

impl Loop {
    /// Checks that the browser, ffmpeg, the driver and the store work, and names the fix for each
    /// that does not. It fetches nothing.
    ///
    /// # Errors
    ///
    /// Only if it is cancelled.
    pub async fn doctor(&self) -> Result<DoctorReport> {
        self.stage("checking this machine");
        let checks = self.token().run_until_cancelled(machine::doctor()).await;
        let checks = checks.ok_or_else(Error::interrupted)?.into_iter().chain([self.check_store()]);
        let checks: Vec<_> = checks.map(Tool::new).collect();
        let ok = checks.iter().all(|check| check.ok || !check.required);
        Ok(DoctorReport { schema_version: SCHEMA_VERSION, ok, checks })
    }

    /// Fetches what belongs in the user's cache, then checks as [`doctor`](Self::doctor) does.
    ///
    /// # Errors
    ///
    /// If something cannot be fetched.
    pub async fn setup(&self) -> Result<DoctorReport> {
        let announce = |download: &str| self.stage(download);
        machine::setup(&announce, self.token()).await.map_err(Error::capture)?;
        self.doctor().await
    }

    fn check_store(&self) -> Check {
        let store = self.store();
        let existing = store.ancestors().find(|dir| dir.exists()).unwrap_or(store);
        let writable = tempfile::tempfile_in(existing)
            .map(|_| store.display().to_string())
            .map_err(|cause| loop_capture::Error::io("write in", existing, &cause));
        Check::new("store", writable)
    }
}
