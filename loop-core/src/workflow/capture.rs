use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::report::{AnyReport, CaptureReport, SCHEMA_VERSION};
use crate::spec::{Criteria, Mode, Spec};
use crate::store::{StoredRun, file};
use crate::{Error, Loop, Result, Target};

const DEFAULT_DURATION: Duration = Duration::from_secs(10);

/// A request for [`Loop::capture`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Capture {
    target: Target,
    out_dir: Option<PathBuf>,
}

impl Capture {
    /// Asks for a recording of `target`. Without a script, a page is watched for 10 seconds.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into(), out_dir: None }
    }

    /// A folder to copy the video, the screenshots and the report into. Their names start with the
    /// capture's id, so nothing in it is replaced, and the report's paths point to the copies.
    pub fn out_dir(self, dir: impl Into<PathBuf>) -> Self {
        Self { out_dir: Some(dir.into()), ..self }
    }
}

impl Loop {
    /// Records a target, indexes its text and lists what looked wrong. It gives no verdict.
    ///
    /// # Errors
    ///
    /// If the request is refused or the target cannot be recorded. Nothing is stored then.
    pub async fn capture(&self, request: Capture) -> Result<CaptureReport> {
        let scenario = request.target.resolve(DEFAULT_DURATION)?;
        // `expect` steps still say how long to wait.
        let mut criteria = Criteria::new(Vec::new(), scenario.script.as_ref(), false)?;
        criteria.watches = true;
        let out_dir = request.out_dir.map(|dir| prepare(scenario.workdir.join(dir))).transpose()?;
        let spec = Spec { mode: Mode::Capture(scenario.clone()), criteria, max_iterations: 1 };
        let lease = self.store.create_loop().await?;
        lease.save_spec(&spec)?;

        let (number, dir) = lease.begin_run()?;
        let outcome = self.without_model().play(&scenario, &spec.criteria, &dir).await?;
        let mut warnings = [outcome.issues, outcome.warnings].concat();
        warnings.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
        let report = CaptureReport {
            schema_version: SCHEMA_VERSION,
            capture_id: lease.id().to_owned(),
            target: outcome.secrets.mask(&scenario.label()),
            warnings,
            coverage: outcome.coverage,
            recording: outcome.recording,
            notes: outcome.notes,
        };
        let stored = AnyReport::Capture(Box::new(report.clone()));
        let (conditions, mirror) = (outcome.conditions, outcome.secrets.mirror);
        lease.save_run(number, &StoredRun { conditions, mirror, ..StoredRun::new(stored) })?;
        match out_dir {
            Some(dir) => export(report, &dir)
                .map_err(|error| error.within(format_args!("capture {} is stored", lease.id()))),
            None => Ok(report),
        }
    }
}

/// Finds out before recording whether the folder can be written.
fn prepare(dir: PathBuf) -> Result<PathBuf> {
    match fs::create_dir_all(&dir).and_then(|()| tempfile::tempfile_in(&dir)) {
        Ok(_) => Ok(dir),
        Err(cause) => Err(Error::input(
            "invalid_option",
            format!("could not write in {}: {cause}", dir.display()),
            "Give a folder that you may write in. It is created if it is missing.",
        )),
    }
}

fn export(mut report: CaptureReport, dir: &Path) -> Result<CaptureReport> {
    let id = report.capture_id.clone();
    for path in report.paths() {
        let name = path.file_name().unwrap_or_default().to_string_lossy();
        let copy = dir.join(format!("{id}-{name}"));
        file::export(&copy, |out| std::io::copy(&mut File::open(&*path)?, out).map(drop))?;
        *path = copy;
    }
    file::export(&dir.join(format!("{id}-report.json")), |out| {
        Ok(serde_json::to_writer_pretty(out, &report)?)
    })?;
    Ok(report)
}
