//! One loop's folder: anyone may read an [`StoredLoop`], and only the holder of its [`Lease`] writes.

use std::fs;
use std::path::{Component, Path, PathBuf};
use std::time::SystemTime;

use serde::{Deserialize, Serialize};

use super::circumstances::Circumstances;
use super::file;
use super::folder::{RunFolder, RunLock};
use super::round::StoredRound;
use crate::report::{AnyReport, MonitorReport};
use crate::spec::Spec;
use crate::spec::secrets::ServedFolder;
use crate::{Error, Result};

const SPEC: &str = "loop.json";
const RUN: &str = "run.json";
const MONITOR: &str = "monitor.json";
const EVENTS: &str = "events.jsonl";

/// A finished iteration, or a capture.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredRun {
    pub(crate) report: AnyReport,
    /// What later iterations are compared with. A capture has none.
    pub(crate) round: Option<StoredRound>,
    #[serde(default)]
    pub(crate) conditions: Circumstances,
    /// Where its page was served, if that is a file. The timeline has those addresses.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) mirror: Option<ServedFolder>,
}

impl StoredRun {
    /// One that nothing is compared with.
    pub(crate) fn new(report: AnyReport) -> Self {
        Self { report, round: None, conditions: Circumstances::default(), mirror: None }
    }
}

#[derive(Debug, Clone)]
pub(crate) struct StoredLoop(pub(super) RunFolder);

impl StoredLoop {
    pub(crate) fn spec(&self) -> Result<Spec> {
        file::read_json(&self.dir().join(SPEC))
    }

    pub(crate) fn run_dir(&self, number: usize) -> PathBuf {
        self.dir().join(number.to_string())
    }

    /// The numbers of the finished runs, in order. A folder that cannot be read is an error and
    /// not an empty list, because what is not listed here gets cleared.
    pub(crate) fn numbers(&self) -> Result<Vec<usize>> {
        let list = || -> std::io::Result<_> {
            let mut numbers = Vec::new();
            for child in fs::read_dir(self.dir())? {
                if let Ok(number) = child?.file_name().to_string_lossy().parse()
                    && self.run_dir(number).join(RUN).try_exists()?
                {
                    numbers.push(number);
                }
            }
            numbers.sort_unstable();
            Ok(numbers)
        };
        list().map_err(Error::io("read", self.dir()))
    }

    /// A finished run, with its paths made absolute.
    pub(crate) fn run(&self, number: usize) -> Result<StoredRun> {
        self.read_run(&self.run_dir(number).join(RUN))
    }

    /// The report so far, if it is a monitor. Its runs are then the recordings of its events.
    pub(crate) fn monitor(&self) -> Result<Option<AnyReport>> {
        let stored = self.dir().join(MONITOR);
        stored.exists().then(|| Ok(self.read_run(&stored)?.report)).transpose()
    }

    pub(crate) fn events(&self) -> PathBuf {
        self.dir().join(EVENTS)
    }

    fn read_run(&self, stored: &Path) -> Result<StoredRun> {
        let mut run: StoredRun = file::read_json(stored)?;
        for path in run.report.paths() {
            // A viewer embeds these files, so a store from elsewhere must not point at others.
            if !path.components().all(|part| matches!(part, Component::Normal(_))) {
                return Err(file::damaged(stored, format!("{path:?} is outside the loop")));
            }
            *path = self.dir().join(&*path);
        }
        Ok(run)
    }

    pub(crate) fn runs(&self) -> Result<Vec<StoredRun>> {
        self.numbers()?.into_iter().map(|number| self.run(number)).collect()
    }

    /// When it was made, or last finished a run.
    pub(crate) fn updated(&self) -> SystemTime {
        // A monitor replaces its report after each check, which touches the folder.
        let last = self.numbers().unwrap_or_default().pop();
        let last = last.filter(|_| !self.dir().join(MONITOR).exists());
        let path = last.map_or_else(|| self.dir().to_owned(), |last| self.run_dir(last).join(RUN));
        fs::metadata(path).and_then(|it| it.modified()).unwrap_or_else(|_| SystemTime::now())
    }

    /// Takes the right to write.
    pub(crate) async fn lease(&self) -> Result<Lease> {
        Ok(Lease::new(self.clone(), self.lock().await?))
    }
}

impl std::ops::Deref for StoredLoop {
    type Target = RunFolder;

    fn deref(&self) -> &RunFolder {
        &self.0
    }
}

/// The right to write to an entry. When it ends, whatever was left unfinished is removed.
#[derive(Debug)]
pub(crate) struct Lease {
    entry: StoredLoop,
    is_kept: bool,
    _lock: RunLock,
}

impl Lease {
    pub(super) fn new(entry: StoredLoop, lock: RunLock) -> Self {
        Self { entry, is_kept: false, _lock: lock }
    }

    /// Keeps the entry even if it has no finished run, so that it can be resumed.
    pub(crate) fn keep(&mut self) {
        self.is_kept = true;
    }

    pub(crate) fn save_spec(&self, spec: &Spec) -> Result<()> {
        file::write_json(&self.dir().join(SPEC), spec)
    }

    /// The number of the next run, and an empty folder for it.
    pub(crate) fn begin_run(&self) -> Result<(usize, PathBuf)> {
        let number = self.next_number()?;
        let dir = self.run_dir(number);
        if dir.exists() {
            fs::remove_dir_all(&dir).map_err(Error::io("clear", &dir))?;
        }
        file::create_private_dir(&dir, false).map_err(Error::io("create", &dir))?;
        Ok((number, dir))
    }

    /// Finishes a run, or replaces its report. Paths are stored relative, so the store can move.
    pub(crate) fn save_run(&self, number: usize, run: &StoredRun) -> Result<()> {
        self.write_run(&self.run_dir(number).join(RUN), run.clone())
    }

    pub(crate) fn save_monitor(&self, report: &MonitorReport) -> Result<()> {
        let report = AnyReport::Monitor(Box::new(report.clone()));
        self.write_run(&self.dir().join(MONITOR), StoredRun::new(report))
    }

    fn write_run(&self, stored: &Path, mut run: StoredRun) -> Result<()> {
        for path in run.report.paths() {
            file::sync(path);
            if let Ok(relative) = path.strip_prefix(self.dir()) {
                *path = relative.to_owned();
            }
        }
        file::write_json(stored, &run)
    }

    /// Removes the loop, with all that it has finished.
    pub(crate) fn discard(self) -> Result<()> {
        fs::remove_dir_all(self.dir()).map_err(Error::io("remove", self.dir()))
    }

    fn next_number(&self) -> Result<usize> {
        Ok(self.numbers()?.last().map_or(1, |last| last + 1))
    }
}

impl std::ops::Deref for Lease {
    type Target = StoredLoop;

    fn deref(&self) -> &StoredLoop {
        &self.entry
    }
}

impl Drop for Lease {
    fn drop(&mut self) {
        let remnant = match self.next_number() {
            Ok(1) if !self.is_kept && !self.dir().join(MONITOR).exists() => self.dir().to_owned(),
            Ok(next) => self.run_dir(next),
            Err(_) => return,
        };
        // If this fails, the next run or `prune` clears it.
        let _ = fs::remove_dir_all(remnant);
    }
}
