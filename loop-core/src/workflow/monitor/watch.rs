//! The checks of a monitor.

use std::path::Path;
use std::time::Duration;

use loop_capture::script::Script;
use loop_eval::Medium;
use tokio::time::{Instant, sleep_until};

use super::folder::{FileVersion, WatchedFolder};
use super::journal::Journal;
use crate::engine::JudgedRecording;
use crate::spec::{Criteria, Scenario};
use crate::store::Lease;
use crate::{Error, ErrorKind, ErrorReason, Loop, Progress, Result, Verdict};

pub(super) enum Watched {
    /// A page, a window or the screen, of which each check takes a sample.
    Live(Scenario),
    Files(WatchedFolder),
}

impl Watched {
    pub(super) fn label(&self) -> String {
        match self {
            Self::Live(scenario) => scenario.label(),
            Self::Files(folder) => folder.path().display().to_string(),
        }
    }

    pub(super) fn medium(&self) -> Medium {
        if let Self::Live(scenario) = self { scenario.subject().medium } else { Medium::Clip }
    }

    pub(super) fn script(&self) -> Option<&Script> {
        if let Self::Live(scenario) = self { scenario.script.as_ref() } else { None }
    }
}

pub(super) struct Watch<'a> {
    pub(super) handle: &'a Loop,
    pub(super) lease: &'a Lease,
    pub(super) criteria: &'a Criteria,
    pub(super) journal: Journal<'a>,
    pub(super) until_first: bool,
}

/// A judged recording with the number of its folder, or why there is none.
type MonitorSample = std::result::Result<(usize, JudgedRecording), String>;

impl Watch<'_> {
    pub(super) async fn run(
        &mut self,
        mut source: Watched,
        interval: Duration,
        max_checks: usize,
    ) -> Result<()> {
        if !self.criteria.clauses.iter().any(|clause| clause.understood) {
            return Ok(());
        }
        let mut due = Instant::now();
        for check in 1..=max_checks {
            self.handle.stage(format!("waiting for check {check} of {max_checks}"));
            let waiting = self.handle.token().run_until_cancelled(sleep_until(due));
            waiting.await.ok_or_else(Error::interrupted)?;
            due = Instant::now() + interval;
            self.journal.begin_check(check);
            match &mut source {
                Watched::Live(scenario) => {
                    let sample = self.sample(scenario, false).await?;
                    self.conclude(scenario.label(), sample).await?;
                }
                Watched::Files(folder) => self.check_files(folder, check == max_checks).await?,
            }
            self.journal.end_check()?;
            if self.is_done() {
                break;
            }
        }
        Ok(())
    }

    fn is_done(&self) -> bool {
        self.until_first && self.journal.is_triggered()
    }

    async fn check_files(&mut self, folder: &mut WatchedFolder, is_last: bool) -> Result<()> {
        self.journal.count_files(0);
        let scan = self.handle.token().run_until_cancelled(folder.scan()).await;
        let scan = match scan.ok_or_else(Error::interrupted)? {
            Ok(scan) => scan,
            Err(cause) => {
                let reason = format!("it could not be read: {cause}");
                return self.conclude(folder.path().display().to_string(), Err(reason)).await;
            }
        };
        let mut unfinished = scan.unfinished;
        for (path, version) in scan.complete {
            if self.is_done() {
                return Ok(());
            }
            if !self.check_file(folder, &path, version, is_last).await? {
                unfinished.push(path);
            }
        }
        let is_idle = is_last && unfinished.is_empty();
        for path in unfinished.into_iter().filter(|_| is_last) {
            let reason = "it was still being written at the last check".to_owned();
            self.conclude(path.display().to_string(), Err(reason)).await?;
        }
        if let Some(reason) = folder.why_idle().filter(|_| is_idle) {
            self.conclude(folder.path().display().to_string(), Err(reason)).await?;
        }
        Ok(())
    }

    /// Judges a file, unless it turns out not to be complete. Tells whether it did.
    async fn check_file(
        &mut self,
        folder: &mut WatchedFolder,
        path: &Path,
        version: FileVersion,
        is_last: bool,
    ) -> Result<bool> {
        if folder.is_set_aside(path, version) && !is_last {
            return Ok(false);
        }
        let sample = match folder.scenario(path) {
            Ok(scenario) => self.sample(&scenario, true).await?,
            Err(error) => Err(error.to_string()),
        };
        if FileVersion::of(path) != Some(version) {
            return Ok(false);
        }
        // A file that is cut short may only be waiting for its writer to go on.
        let is_whole = sample.as_ref().is_ok_and(|(_, outcome)| !is_cut_short(outcome));
        if !is_whole && !is_last {
            folder.set_aside(path, version);
            return Ok(false);
        }
        folder.mark_judged(path, version);
        self.journal.count_files(1);
        self.conclude(path.display().to_string(), sample).await?;
        Ok(true)
    }

    async fn sample(&self, scenario: &Scenario, is_file: bool) -> Result<MonitorSample> {
        let (number, dir) = self.lease.begin_run()?;
        match self.handle.play(scenario, self.criteria, &dir).await {
            Ok(outcome) => Ok(Ok((number, outcome))),
            Err(_) if self.handle.token().is_cancelled() => Err(Error::interrupted()),
            Err(error) if is_lasting(&error, is_file) => Err(error),
            Err(error) => Ok(Err(error.to_string())),
        }
    }

    async fn conclude(&mut self, source: String, sample: MonitorSample) -> Result<()> {
        let reason = match sample {
            Ok((number, outcome)) if outcome.issues.iter().any(|it| it.clause.is_some()) => {
                let event = self.journal.record(source, number, outcome)?;
                for detection in &event.detections {
                    let (check, source, what) =
                        (event.check, &event.source, &detection.description);
                    self.handle
                        .tell(Progress::Milestone(format!("check {check}, {source}: {what}")));
                }
                let posting = self.handle.token().run_until_cancelled(self.journal.post(&event));
                return posting.await.ok_or_else(Error::interrupted);
            }
            Ok((_, outcome)) if outcome.verdict == Verdict::Pass => return Ok(()),
            Ok((_, outcome)) => why_undecided(&outcome),
            Err(reason) => reason,
        };
        self.journal.note_undecided(source, reason);
        Ok(())
    }
}

fn is_cut_short(outcome: &JudgedRecording) -> bool {
    outcome.coverage.frames_missed > 0 || outcome.issues.iter().any(|it| it.clause.is_none())
}

/// Whether an error is the call's or the machine's, so that no later check would go better.
fn is_lasting(error: &Error, is_file: bool) -> bool {
    error.reason() == Some(ErrorReason::MachineLacks)
        || (error.kind() == ErrorKind::Input && !is_file)
}

fn why_undecided(outcome: &JudgedRecording) -> String {
    let fault = outcome.issues.first().map(|issue| &issue.message);
    let doubt = outcome.clauses.iter().find(|clause| clause.verdict != Verdict::Pass);
    let reason = fault.or(doubt.map(|clause| &clause.reason));
    reason.map_or("nothing was shown", String::as_str).to_owned()
}
