//! Runs the engine on an [`AuditSpec`]: a survey records the page, and the audit's rules add what
//! they find to the judge's answer.

use std::path::{Path, PathBuf};
use std::sync::{Mutex, PoisonError};

use loop_capture::browser::Survey;
use loop_capture::script::Script;
use loop_eval::audit::{AuditOptions, AuditPosition, Auditor, Conclusion, EarlierIssue, Ignore};

use super::handle::Loop;
use super::ignores;
use super::judged::{AuditGaps, JudgedRecording};
use super::observe::{RecordingJob, Retention};
use crate::report::{AuditScope, Clause, Issue, Omission, Screen, Screenshot};
use crate::spec::secrets::Secrets;
use crate::spec::{AuditSpec, Criteria, known_secrets};
use crate::{Error, Report, Result};

/// The first so many issues of an audit get a picture of their place in the next, for the proof.
const MAX_REVISITED: usize = 5;

/// The picture, in an iteration's folder, of the place where an earlier iteration had an issue.
pub(crate) fn revisit(dir: &Path, id: &str) -> PathBuf {
    dir.join(format!("after-{id}.png"))
}

impl Loop {
    /// Audits into an empty folder. The issues of `earlier` iterations are looked for where they were.
    pub(crate) async fn inspect(
        &self,
        inspection: &AuditSpec,
        criteria: &Criteria,
        earlier: &[Report],
        dir: &Path,
    ) -> Result<JudgedRecording> {
        let scenario = &inspection.scenario;
        let ignore = &ignores::read(inspection)?;
        let secrets = &known_secrets(scenario)?;
        let record = |criteria| async move {
            let auditing = self.inspect_once(inspection, ignore, &criteria, earlier, secrets, dir);
            self.serving(scenario, dir, secrets, None, auditing).await
        };
        self.repeat(scenario, criteria, dir, record).await
    }

    async fn inspect_once(
        &self,
        inspection: &AuditSpec,
        ignore: &[Ignore],
        criteria: &Criteria,
        earlier: &[Report],
        secrets: &Secrets,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        self.stage(format!("auditing {}", secrets.mask(&inspection.scenario.label())));
        let hosted = self.host(&inspection.scenario).await?;
        let scenario = &hosted.scenario;
        let open = open_issues(earlier);
        let brief = AuditOptions {
            viewports: inspection.viewports.clone(),
            ignore: ignore.to_vec(),
            earlier: open.iter().map(|issue| as_earlier(issue)).collect(),
        };
        let scratch = tempfile::tempdir_in(dir).map_err(Error::io("write in", dir))?;
        let auditor = Mutex::new(Auditor::new(brief.clone()));
        let survey = self.survey(scenario, &brief, &auditor, scratch.path());
        let job = RecordingJob {
            recorder: &survey,
            criteria,
            steps: scenario.script.as_ref().map_or(0, Script::len),
            dir,
            locator: hosted.locator(),
            secrets: secrets.with_mirror(hosted.mirror.clone()),
            keeping: Retention::Index,
        };

        let mut conclusion = Conclusion::default();
        let revise = |judgement: &mut _| {
            let auditor =
                std::mem::take(&mut *auditor.lock().unwrap_or_else(PoisonError::into_inner));
            conclusion = auditor.finish(judgement);
        };
        let mut outcome = self.observe_and_revise(job, revise).await?;
        outcome.notes.extend(hosted.note.clone());
        for issue in open.iter().take(MAX_REVISITED) {
            if let Some(t) = nearest_still(&conclusion, as_earlier(issue).spot) {
                copy(&survey.still(t), &revisit(dir, &issue.id))?;
            }
        }
        let screenshots = overview(&survey, &conclusion, dir)?;
        complete(&mut outcome, conclusion, screenshots);
        Ok(outcome)
    }
}

/// The issues that are open, or that a proof has yet to show as fixed, the latest first.
fn open_issues(earlier: &[Report]) -> Vec<&Issue> {
    let mut open: Vec<&Issue> = Vec::new();
    let failure = earlier.iter().rev().find(|report| !report.issues.is_empty());
    let unverified = earlier.last().into_iter().flat_map(|report| {
        report.earlier_issues.iter().filter(|issue| report.diff.unverified.contains(&issue.id))
    });
    for issue in failure.into_iter().flat_map(|report| &report.issues).chain(unverified) {
        if open.iter().all(|known| known.id != issue.id) {
            open.push(issue);
        }
    }
    open
}

fn as_earlier(issue: &Issue) -> EarlierIssue {
    let spot = issue.screen.map(|it| AuditPosition {
        viewport: it.viewport,
        step: it.step,
        screen: it.number,
    });
    EarlierIssue { id: issue.id.clone(), kind: issue.kind.clone(), spot }
}

fn screen(spot: AuditPosition) -> Screen {
    Screen { viewport: spot.viewport, step: spot.step, number: spot.screen }
}

/// The time of the still that is most like the screen at a spot, or of the first.
fn nearest_still(conclusion: &Conclusion, wanted: Option<AuditPosition>) -> Option<f64> {
    let stills = conclusion.views.iter().filter_map(|(spot, t)| Some((spot, (*t)?)));
    let distance = |spot: &AuditPosition| {
        wanted.map(|it| {
            (it.viewport != spot.viewport, it.step != spot.step, it.screen.abs_diff(spot.screen))
        })
    };
    stills.min_by_key(|(spot, _)| distance(spot)).map(|(_, t)| t)
}

/// Keeps the top of the page at each given viewport, as it loads and after the last step.
fn overview(survey: &Survey<'_>, conclusion: &Conclusion, dir: &Path) -> Result<Vec<Screenshot>> {
    let last = conclusion.views.last().and_then(|(spot, _)| spot.step);
    let mut screenshots = Vec::new();
    for (index, (spot, t)) in conclusion.views.iter().enumerate() {
        let is_given = index == 0 || survey.viewports.contains(&spot.viewport);
        let is_kept = is_given && spot.screen == 1 && (spot.step.is_none() || spot.step == last);
        if let Some(t) = t.filter(|_| is_kept) {
            let ((width, height), step) = (spot.viewport, spot.step.unwrap_or(0));
            let path = dir.join(format!("page-{width}x{height}-{step}.png"));
            copy(&survey.still(t), &path)?;
            screenshots.push(Screenshot { screen: screen(*spot), path });
        }
    }
    Ok(screenshots)
}

fn copy(from: &Path, to: &Path) -> Result<()> {
    std::fs::copy(from, to).map(drop).map_err(Error::io("write", to))
}

fn complete(outcome: &mut JudgedRecording, conclusion: Conclusion, screenshots: Vec<Screenshot>) {
    outcome.gaps = AuditGaps {
        has_held_back: conclusion.has_held_back,
        unproven: conclusion.unproven,
        unfollowed: conclusion.unfollowed,
    };
    outcome.secrets.mask_all(&mut outcome.gaps.unfollowed);
    let Conclusion {
        clauses, whereabouts, views, controls_tried, controls_skipped, ignored, ..
    } = conclusion;
    outcome.clauses.splice(0..0, clauses.into_iter().map(Clause::new));
    for issue in outcome.issues.iter_mut().chain(&mut outcome.warnings) {
        if let Some(seen) = whereabouts.get(&issue.id) {
            (issue.screen, issue.step) = (Some(screen(seen.spot)), seen.spot.step);
            issue.viewports.clone_from(&seen.viewports);
        }
    }
    let mut viewports: Vec<_> = views.iter().map(|(spot, _)| spot.viewport).collect();
    viewports.sort_unstable();
    viewports.dedup();
    let skipped = controls_skipped.into_iter().map(|(part, reason)| Omission {
        what: part.name,
        selector: Some(part.selector),
        reason: reason.to_owned(),
    });
    let ignored = (ignored.into_iter()).map(|(issue, reason)| Omission {
        what: issue.message,
        selector: issue.selector,
        reason,
    });
    let (controls_skipped, ignored) = (skipped.collect(), ignored.collect());
    let mut scope =
        AuditScope { viewports, screenshots, controls_tried, controls_skipped, ignored };
    let omissions = scope.controls_skipped.iter_mut().chain(&mut scope.ignored);
    outcome.secrets.mask_all(omissions.flat_map(Omission::texts));
    outcome.audit = Some(scope);
    outcome.mask();
}
