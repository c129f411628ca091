//! What the layers of a review have found so far, and the answer that follows from it.

use std::path::PathBuf;

use loop_diff::{Round, Standing};

use super::priority::{is_blocking, ordered};
use super::record::ReviewRecord;
use crate::engine::JudgedRecording;
use crate::report::{Issue, Layer, ReviewCheck, ReviewStatus, Screenshot};
use crate::spec::secrets::Secrets;
use crate::store::Circumstances;
use crate::{Report, Verdict};

/// How much of the app was seen.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum AppState {
    /// It did not start or answer.
    Unreachable,
    /// It is blank, or an error page.
    Broken,
    Shown,
}

/// Why there can be no acceptance, although there may be nothing to revise.
#[derive(Debug)]
struct Doubt {
    why: String,
    /// Whether a change to the app could end it.
    is_the_apps: bool,
}

#[derive(Debug)]
pub(super) struct ReviewFindings {
    pub(super) report: Report,
    pub(super) sight: AppState,
    pub(super) works: Vec<String>,
    pub(super) caveats: Vec<String>,
    pub(super) secrets: Secrets,
    pub(super) conditions: Circumstances,
    checks: Vec<ReviewCheck>,
    doubts: Vec<Doubt>,
    rounds: Vec<Round>,
}

impl ReviewFindings {
    pub(super) fn new(report: Report, secrets: Secrets) -> Self {
        Self {
            report,
            sight: AppState::Unreachable,
            works: Vec::new(),
            caveats: Vec::new(),
            secrets,
            conditions: Circumstances::default(),
            checks: Vec::new(),
            doubts: Vec::new(),
            rounds: Vec::new(),
        }
    }

    /// Takes in a judged recording, which becomes the one that is shown.
    pub(super) fn absorb(&mut self, outcome: JudgedRecording) {
        let report = &mut self.report;
        for issue in outcome.issues {
            add(&mut report.issues, issue);
        }
        for warning in outcome.warnings {
            add(&mut report.warnings, warning);
        }
        report.warnings.retain(|warning| report.issues.iter().all(|it| it.id != warning.id));
        report.clauses.extend(outcome.clauses);
        report.notes.extend(outcome.notes);
        let unobserved = outcome.coverage.unobserved.iter();
        self.caveats.extend(unobserved.map(|what| format!("not observed: {what}")));
        let mut earlier = std::mem::replace(&mut report.coverage, outcome.coverage).unobserved;
        earlier.retain(|what| !report.coverage.unobserved.contains(what));
        report.coverage.unobserved.splice(0..0, earlier);
        report.recording = Some(outcome.recording);
        report.audit = report.audit.take().or(outcome.audit);
        report.flaky |= outcome.is_flaky;
        self.conditions.absorb(outcome.conditions);
        self.secrets = outcome.secrets;
        self.rounds.push(outcome.round);
    }

    /// Notes that a check ran to its end, so that its earlier issues are fixed unless they are raised.
    pub(super) fn decide(&mut self, check: &str) {
        self.rounds.push(Round::new(loop_eval::Verdict::Pass, &[], &[check.to_owned()]));
    }

    /// Adds an issue that no recording found.
    pub(super) fn raise(&mut self, found: loop_eval::Issue, evidence: Evidence) {
        let Evidence { screenshot, source } = evidence;
        let mut issue = Issue { screenshot, source, ..Issue::new(&found) };
        self.secrets.mask_all(issue.texts());
        add(&mut self.report.issues, issue);
        self.rounds.push(Round::new(loop_eval::Verdict::Fail, &[found], &[]));
    }

    /// Lists a check. One that is inconclusive did not run to its end.
    pub(super) fn list(&mut self, name: &str, layer: Layer, verdict: Verdict, detail: &str) {
        let (name, detail) = (name.to_owned(), self.secrets.mask(detail));
        let ran = verdict != Verdict::Inconclusive;
        self.checks.push(ReviewCheck { name, layer, ran, verdict, detail });
    }

    /// Lists a check that did not run.
    pub(super) fn skip(&mut self, name: &str, layer: Layer, why: &str) {
        self.list(name, layer, Verdict::Inconclusive, why);
    }

    /// Rules out an acceptance.
    pub(super) fn doubt(&mut self, why: impl Into<String>, is_the_apps: bool) {
        self.doubts.push(Doubt { why: why.into(), is_the_apps });
    }

    pub(super) fn screenshots(&self) -> &[Screenshot] {
        self.report.audit.as_ref().map_or(&[], |scope| &scope.screenshots)
    }

    /// The evidence for an issue of the whole page.
    pub(super) fn overview(&self) -> Evidence {
        Evidence { screenshot: self.screenshots().first().map(|it| it.path.clone()), source: None }
    }

    /// Everything that was found and looked for, as one round.
    pub(super) fn round(&self, verdict: Verdict) -> Round {
        Round::joined(verdict.into_eval(), &self.rounds)
    }

    /// The answer so far.
    pub(super) fn record(&self, goal: Option<&str>) -> ReviewRecord {
        let (status, standing, reason) = self.answer();
        let minor = self.report.issues.iter().filter(|issue| !is_blocking(issue));
        let mut caveats: Vec<_> = minor.map(|issue| format!("minor: {}", issue.message)).collect();
        for caveat in &self.caveats {
            if !caveats.contains(caveat) {
                caveats.push(caveat.clone());
            }
        }
        let (mut works, mut checks) = (self.works.clone(), self.checks.clone());
        self.secrets.mask_all(works.iter_mut().chain(&mut caveats));
        checks.sort_by_key(|check| check.layer);
        ReviewRecord {
            goal: goal.map(|goal| self.secrets.mask(goal)),
            status,
            standing,
            reason: self.secrets.mask(&reason),
            works,
            checks,
            caveats,
            account: None,
            commit: None,
            changed_files: Vec::new(),
        }
    }

    fn answer(&self) -> (ReviewStatus, Standing, String) {
        let mut issues = ordered(&self.report.issues, &self.report.clauses);
        issues.retain(is_blocking);
        let worst = issues.first().map(|it| it.message.as_str());
        // One that no change to the app can end decides how a match goes on.
        let doubt = self.doubts.iter().min_by_key(|doubt| doubt.is_the_apps);
        match (self.sight, worst, doubt) {
            (AppState::Unreachable, ..) => {
                let cause = self.report.error.as_ref().map(ToString::to_string);
                let reason = format!("the page was not seen: {}", cause.unwrap_or_default());
                (ReviewStatus::Blocked, Standing::Broken, reason)
            }
            (AppState::Broken, worst, _) => {
                let reason = worst.unwrap_or("the page is broken").to_owned();
                (ReviewStatus::Revise, Standing::Broken, reason)
            }
            (AppState::Shown, Some(worst), _) => {
                let reason = match issues.len() {
                    1 => format!("1 issue to fix: {worst}"),
                    count => format!("{count} issues to fix, first: {worst}"),
                };
                (ReviewStatus::Revise, Standing::Revise, reason)
            }
            (AppState::Shown, None, Some(Doubt { why, is_the_apps })) => {
                let standing = if *is_the_apps { Standing::Broken } else { Standing::Blocked };
                (ReviewStatus::Blocked, standing, why.clone())
            }
            (AppState::Shown, None, None) => {
                (ReviewStatus::Accepted, Standing::Accepted, self.merit())
            }
        }
    }

    fn merit(&self) -> String {
        let ran = self.checks.iter().filter(|check| check.ran);
        let mut names: Vec<_> = ran.map(|check| check.name.replace('_', " ")).collect();
        names.dedup();
        let found = if self.report.issues.is_empty() { "no issue" } else { "only minor issues" };
        let is_whole = self.report.coverage.unobserved.is_empty();
        let seen =
            if is_whole { "was seen" } else { "was seen in part (the caveats say what was not)" };
        format!("the page {seen}, and these checks found {found}: {}", names.join(", "))
    }
}

/// What an issue that no recording found can point to.
#[derive(Debug, Default)]
pub(super) struct Evidence {
    pub(super) screenshot: Option<PathBuf>,
    pub(super) source: Option<String>,
}

/// The verdict of a check that ran to its end and found these issues.
pub(super) fn verdict_of<'a>(issues: impl IntoIterator<Item = &'a Issue>) -> Verdict {
    if issues.into_iter().any(is_blocking) { Verdict::Fail } else { Verdict::Pass }
}

fn add(issues: &mut Vec<Issue>, issue: Issue) {
    if issues.iter().all(|known| known.id != issue.id) {
        issues.push(issue);
    }
}
