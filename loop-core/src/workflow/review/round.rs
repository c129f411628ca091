//! Runs the layers of one review in order, compares it with the earlier ones, and stores it.

use std::path::Path;

use loop_diff::{History, Standing};

use super::changes::Changes;
use super::findings::{AppState, ReviewFindings};
use super::priority::is_blocking;
use super::record::Reviewed;
use super::reviewer::{REPLAY, Reviewer};
use crate::engine::flakes;
use crate::report::{Issue, Layer, ReviewStatus, Status};
use crate::spec::{Spec, known_secrets};
use crate::store::Lease;
use crate::workflow::iterate::{blank_report, compare};
use crate::{Error, Loop, Report, Result, Verdict};

/// How many issues a proof dwells on.
const PROVEN: usize = 3;

impl Loop {
    /// Makes and stores the next review. In a match it comes with the generator's `account`, and
    /// may add criteria to the spec.
    pub(crate) async fn review_round(
        &self,
        lease: &Lease,
        spec: &mut Spec,
        earlier: &[Reviewed],
        account: Option<&str>,
    ) -> Result<Reviewed> {
        let loops = &self.counting();
        let assignment = &spec.mode.assignment().cloned().ok_or_else(not_a_review)?;
        let (number, dir) = lease.begin_run()?;
        let report = blank_report(lease.id(), number, spec);
        let found = ReviewFindings::new(report, known_secrets(&assignment.scenario)?);
        let mut pass = Reviewer { loops, assignment, earlier, dir: &dir, found };
        let changes = Box::pin(pass.run(spec)).await;
        // A signal to the whole process group can reach the browser first.
        if self.token().is_cancelled() {
            return Err(Error::interrupted());
        }
        let mut reviewed = pass.conclude(changes?, account, spec.max_iterations);
        lease.save_spec(spec)?;
        // The review is safe before the slow work on its proof begins.
        reviewed.save(lease)?;
        if self.prove_acceptance(&mut reviewed, earlier).await? {
            reviewed.save(lease)?;
        }
        Ok(reviewed)
    }

    /// Sets an accepted page beside the first version that was seen to fail.
    async fn prove_acceptance(&self, last: &mut Reviewed, earlier: &[Reviewed]) -> Result<bool> {
        let Some(mut before) = first_failure(earlier) else { return Ok(false) };
        let mut after = last.report.clone();
        let is_filmed = |issue: &Issue| {
            issue
                .screenshot
                .as_deref()
                .and_then(Path::parent)
                .is_some_and(|it| it.ends_with(REPLAY))
        };
        if before.issues.iter().any(is_filmed) {
            // Without its audit, a report is proved by its video and not by stills.
            before.issues.retain(is_filmed);
            (after.audit, after.explore) = (None, None);
        }
        before.issues.truncate(PROVEN);
        let has_changed = self.prove(&mut after, &[before], &last.dir).await?;
        (last.report.proof, last.report.notes) = (after.proof, after.notes);
        Ok(has_changed)
    }
}

impl Reviewer<'_> {
    /// Tests come first, since they may build what is served.
    async fn run(&mut self, spec: &mut Spec) -> Result<Option<Changes>> {
        let changes = Changes::read(self.assignment, self.loops.token()).await;
        self.run_tests().await?;
        self.look(&spec.criteria).await?;
        if self.found.sight != AppState::Shown {
            self.found.skip("code_review", Layer::Code, "the page must be seen first");
            self.found.skip("goal", Layer::Visual, "the page must be seen first");
            return Ok(changes);
        }
        let analysis = self.review_code(changes.as_ref()).await?;
        self.sharpen(spec, analysis.as_ref()).await?;
        self.judge_goal(spec, analysis.as_ref()).await?;
        self.weigh_criteria();
        Ok(changes)
    }

    fn conclude(self, changes: Option<Changes>, account: Option<&str>, limit: usize) -> Reviewed {
        let mut record = self.found.record(self.assignment.goal.as_deref());
        let was_broken =
            self.earlier.last().is_some_and(|it| it.record.standing == Standing::Broken);
        if account.is_some() && self.found.sight == AppState::Unreachable && !was_broken {
            // The generator gets a round to repair what it broke.
            record.status = ReviewStatus::Revise;
        }
        record.account = account.map(|account| self.found.secrets.mask(account));
        if let Some(changes) = changes {
            (record.commit, record.changed_files) = (changes.commit, changes.files);
        }

        let verdict = record.status.verdict();
        let round = self.found.round(verdict);
        let mut history: History = self.earlier.iter().map(|it| &it.round).collect();
        let reports: Vec<_> = self.earlier.iter().map(|it| it.report.clone()).collect();
        let mut report = self.found.report;
        compare(&mut report, history.push(&round), &reports);
        report.target = self.found.secrets.mask(&report.target);
        (report.verdict, report.status) = (verdict, Status::new(history.status(limit)));
        report.model_calls = self.loops.model.calls();
        let conditions = self.found.conditions;
        let earlier = self.earlier.iter().map(|it| (&it.report, &it.conditions));
        flakes::weigh(&mut report, &conditions, earlier);
        Reviewed { report, record, round, conditions, dir: self.dir.to_owned() }
    }

    /// Lists a check of `subject` that was wanted and did not run. That is a caveat, unless it
    /// failed when it last ran: a model's outage must not pass for a fix.
    pub(super) fn miss(&mut self, name: &str, layer: Layer, subject: &str, why: &str) {
        self.found.skip(name, layer, why);
        self.found.caveats.push(format!("{subject} was not checked: {why}"));
        let checks = self.earlier.iter().flat_map(|it| &it.record.checks);
        let last = checks.rev().find(|check| check.name == name && check.ran);
        if last.is_some_and(|check| check.verdict == Verdict::Fail) {
            self.found
                .doubt(format!("{subject} had issues, and was not checked again: {why}"), false);
        }
    }

    /// A report that holds every earlier issue, for the audit to look where they were. Those that
    /// a proof would show come first, since only the first few get a picture.
    pub(super) fn to_revisit(&self) -> Report {
        let shown = first_failure(self.earlier).map(|report| report.issues).unwrap_or_default();
        let rest = self.earlier.iter().flat_map(|it| it.report.issues.iter().cloned());
        Report { issues: shown.into_iter().chain(rest).collect(), ..self.found.report.clone() }
    }
}

/// The first failure of a page that was seen, since the last proof. It has only its blocking
/// issues, the most severe first, and each has a picture.
fn first_failure(earlier: &[Reviewed]) -> Option<Report> {
    let unproven = earlier.rsplit(|it| it.report.proof.is_some()).next()?;
    let mut failures = unproven.iter().filter(|it| it.report.verdict == Verdict::Fail);
    failures.find_map(|Reviewed { report, .. }| {
        let overview = &report.audit.as_ref()?.screenshots.first()?.path;
        let mut report = report.clone();
        report.issues.retain(is_blocking);
        report.issues.sort_by_key(|issue| (issue.screenshot.is_none(), issue.severity));
        for issue in &mut report.issues {
            issue.screenshot.get_or_insert_with(|| overview.clone());
        }
        Some(report)
    })
}

fn not_a_review() -> Error {
    Error::input("not_a_review", "this loop is not a review", "Use `loop iterate ID`.")
}
