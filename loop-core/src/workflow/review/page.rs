//! The visual and functional layers: the audit, and the criteria with their script.

use loop_eval::{Issue, Severity};

use super::findings::{AppState, Evidence, verdict_of};
use super::reviewer::{EXPLORE, REPLAY, Reviewer, tally};
use crate::engine::{AuditGaps, JudgedRecording};
use crate::report::{Clause, Layer, Screenshot};
use crate::spec::{AuditSpec, Criteria};
use crate::store::file;
use crate::{Error, ErrorReason, Result, Verdict};

const REACHED: &str = "the app starts and answers";
const SHOWN: &str = "the page shows something";
/// The audit's functional checks, each with its kinds of issue. Its other kinds are visual.
const FUNCTIONAL: [(&str, &[&str]); 3] = [
    ("controls", &["dead_control", "control_covered"]),
    ("console", &["console_error"]),
    ("network", &["failed_request", "stuck_loading"]),
];
const HELD_BACK: &str = "what was held back may be broken: pass --explore, or a --script with those \
    steps, to have it done for real";
/// A smaller difference in a colour channel cannot be seen.
const NOISE: u8 = 6;

impl Reviewer<'_> {
    /// Audits the page, and judges the criteria on a recording of their own, since an audit
    /// resizes and scrolls the page.
    pub(super) async fn look(&mut self, criteria: &Criteria) -> Result<()> {
        match self.try_to_look(criteria).await {
            Err(error) if error.reason() == Some(ErrorReason::AppDown) => self.lose_sight(error),
            looked => looked?,
        }
        if self.found.sight != AppState::Shown {
            self.found.skip("criteria", Layer::Functional, "the page must be seen first");
        }
        if self.found.sight != AppState::Shown && self.assignment.errand.is_some() {
            self.found.skip(EXPLORE, Layer::Functional, "the page must be seen first");
        }
        self.weigh_script();
        Ok(())
    }

    async fn try_to_look(&mut self, criteria: &Criteria) -> Result<()> {
        let scenario = self.assignment.scenario.clone();
        let viewports = scenario.viewport.into_iter().collect();
        let inspection = AuditSpec { scenario, viewports, config: None };
        let (expectations, earlier) = (criteria.with_clauses(Vec::new()), [self.to_revisit()]);
        let mut audit = self.loops.inspect(&inspection, &expectations, &earlier, self.dir).await?;
        let rules: Vec<_> = audit.clauses.extract_if(.., |clause| clause.step.is_none()).collect();
        let gaps = std::mem::take(&mut audit.gaps);
        if self.assignment.errand.is_some() {
            audit.coverage.unobserved.retain(|it| !gaps.unfollowed.contains(it));
        }
        self.found.absorb(audit);
        self.found.decide(REACHED);
        self.weigh_sight();
        self.weigh_audit(&rules, &gaps);
        if self.found.sight == AppState::Shown && !criteria.clauses.is_empty() {
            let replay = self.replay(criteria, REPLAY).await?;
            // It has judged the script's `expect` steps again.
            self.found.report.clauses.clear();
            self.found.absorb(replay);
        }
        if let Some(errand) = self.assignment.errand.filter(|_| self.found.sight == AppState::Shown)
        {
            self.explore(&inspection, errand).await?;
        }
        Ok(())
    }

    /// Records the page into a new folder, and judges it.
    pub(super) async fn replay(
        &self,
        criteria: &Criteria,
        folder: &str,
    ) -> Result<JudgedRecording> {
        let dir = self.dir.join(folder);
        file::create_private_dir(&dir, false).map_err(Error::io("create", &dir))?;
        self.loops.play(&self.assignment.scenario, criteria, &dir).await
    }

    fn lose_sight(&mut self, error: Error) {
        let issue = Issue {
            message: format!("the app could not be opened: {error}"),
            expected: REACHED.to_owned(),
            observed: error.to_string(),
            suggestion: Some(format!("Make the app start and answer. {}", error.hint())),
            ..Issue::new("app_unreachable", Severity::Critical, REACHED, "")
        };
        self.found.raise(issue, Evidence::default());
        if self.found.report.audit.is_none() {
            self.found.skip("audit", Layer::Visual, "the page could not be opened");
            for (name, _) in FUNCTIONAL {
                self.found.skip(name, Layer::Functional, "the page could not be opened");
            }
        }
        (self.found.sight, self.found.report.error) = (AppState::Unreachable, Some(error));
    }

    fn weigh_sight(&mut self) {
        let found = &mut self.found;
        let is_error_page = found.report.issues.iter().any(|issue| issue.kind == "page_error");
        let blank = blank_state(found.screenshots()).cloned();
        found.sight =
            if is_error_page || blank.is_some() { AppState::Broken } else { AppState::Shown };
        found.decide(SHOWN);
        if let Some(Screenshot { screen, path }) = blank.filter(|_| !is_error_page) {
            let after = screen.step.map(|step| format!(" after step {step}")).unwrap_or_default();
            let issue = Issue {
                message: format!("the page is blank{after}"),
                expected: SHOWN.to_owned(),
                observed: "the whole screen is one colour".to_owned(),
                suggestion: Some("Make the page render. Look at console errors first.".to_owned()),
                ..Issue::new("blank_page", Severity::Critical, SHOWN, "")
            };
            found.raise(issue, Evidence { screenshot: Some(path), source: None });
        }
    }

    fn weigh_audit(&mut self, rules: &[Clause], gaps: &AuditGaps) {
        let found = &mut self.found;
        let undecided = rules.iter().find(|rule| rule.verdict == Verdict::Inconclusive);
        let why_not = match (undecided, found.sight) {
            (Some(rule), _) => Some(rule.reason.as_str()),
            (None, AppState::Shown) if !found.screenshots().is_empty() => None,
            (None, _) => Some("the page showed nothing to audit"),
        };
        let scope = found.report.audit.clone().unwrap_or_default();
        let issues = found.report.issues.clone();
        let of_rules = || {
            let is_of =
                |rule: &Clause, clause: &Option<String>| clause.as_ref() == Some(&rule.text);
            issues.iter().filter(move |issue| rules.iter().any(|rule| is_of(rule, &issue.clause)))
        };
        let check_of = |kind: &str| {
            FUNCTIONAL.iter().find(|(_, kinds)| kinds.contains(&kind)).map_or("audit", |it| it.0)
        };
        let widths: Vec<_> = scope.viewports.iter().map(|(width, _)| width.to_string()).collect();
        let held = if gaps.has_held_back { ", apart from what was held back" } else { "" };
        for (name, layer, extent) in [
            ("audit", Layer::Visual, format!(", at {} px wide", widths.join(", "))),
            ("controls", Layer::Functional, format!(", of {} tried{held}", scope.controls_tried)),
            ("console", Layer::Functional, held.to_owned()),
            ("network", Layer::Functional, held.to_owned()),
        ] {
            let own: Vec<_> = of_rules().filter(|issue| check_of(&issue.kind) == name).collect();
            match (verdict_of(own.iter().copied()), why_not) {
                (Verdict::Pass, Some(why)) => found.skip(name, layer, why),
                (verdict, _) => found.list(name, layer, verdict, &(tally(own.len()) + &extent)),
            }
        }
        match why_not {
            Some(why) => found.doubt(format!("the audit did not run to its end: {why}"), true),
            None => {
                let is_whole =
                    found.report.coverage.unobserved.is_empty() && gaps.unfollowed.is_empty();
                let extent = if is_whole { "" } else { ", in what was reached" };
                let passed = rules.iter().filter(|rule| rule.verdict == Verdict::Pass);
                let proven = passed.filter(|rule| !gaps.unproven.contains(&rule.text));
                found.works.extend(proven.map(|rule| format!("{}{extent}", rule.text)));
            }
        }
        found.caveats.extend(
            (gaps.has_held_back && self.assignment.errand.is_none()).then(|| HELD_BACK.to_owned()),
        );
        let skipped = scope.controls_skipped.iter().map(|it| ("not tried", it));
        let omissions = skipped.chain(scope.ignored.iter().map(|it| ("ignored", it)));
        found
            .caveats
            .extend(omissions.map(|(how, it)| format!("{how}: {} ({})", it.what, it.reason)));
    }

    fn weigh_script(&mut self) {
        let found = &mut self.found;
        let Some(script) = &self.assignment.scenario.script else {
            return found.skip("script", Layer::Functional, "no script was given");
        };
        let steps = found.report.recording.iter().flat_map(|recording| &recording.steps);
        let ran = steps.filter(|step| step.failure.is_none()).count();
        let detail = format!("{ran} of {} steps ran", script.len());
        let verdict = if found.report.issues.iter().any(|issue| issue.kind == "step_failed") {
            Verdict::Fail
        } else if ran < script.len() {
            found.doubt(format!("only {detail}"), true);
            Verdict::Inconclusive
        } else {
            found.works.insert(0, "every step of the script runs".to_owned());
            Verdict::Pass
        };
        found.list("script", Layer::Functional, verdict, &detail);
    }

    pub(super) fn weigh_criteria(&mut self) {
        let found = &mut self.found;
        let clauses = found.report.clauses.clone();
        if clauses.is_empty() {
            return found.skip("criteria", Layer::Functional, "no criteria were given");
        }
        let with = |verdict| clauses.iter().filter(move |clause| clause.verdict == verdict);
        found.works.splice(0..0, with(Verdict::Pass).map(|clause| clause.text.clone()));
        for Clause { text, reason, reads_as, frames, .. } in with(Verdict::Inconclusive) {
            let is_the_apps = reads_as.is_some() && frames.is_empty();
            found.doubt(format!("\"{text}\" could not be decided: {reason}"), is_the_apps);
        }
        // What the user asked for is never a mere caveat, however mild its issue.
        for Clause { text, reason, .. } in with(Verdict::Fail) {
            let own = found.report.issues.iter_mut().filter(|it| it.clause.as_ref() == Some(text));
            own.for_each(|issue| {
                issue.severity = issue.severity.min(crate::report::Severity::Major)
            });
            found.doubt(format!("\"{text}\" does not hold: {reason}"), true);
        }
        let mut worst_first = [Verdict::Fail, Verdict::Inconclusive].into_iter();
        let verdict = worst_first.find(|it| with(*it).next().is_some()).unwrap_or(Verdict::Pass);
        let detail = format!("{} of {} held", with(Verdict::Pass).count(), clauses.len());
        found.list("criteria", Layer::Functional, verdict, &detail);
    }
}

/// A picture of the page as it loads, or after its script, if it is then blank at every size.
fn blank_state(screenshots: &[Screenshot]) -> Option<&Screenshot> {
    screenshots.iter().find(|first| {
        screenshots.iter().filter(|it| it.screen.step == first.screen.step).all(is_one_colour)
    })
}

fn is_one_colour(screenshot: &Screenshot) -> bool {
    image::open(&screenshot.path).is_ok_and(|image| {
        let bytes = image.into_rgb8().into_raw();
        let pixels = bytes.as_chunks::<3>().0;
        pixels.iter().all(|pixel| (0..3).all(|c| pixel[c].abs_diff(pixels[0][c]) <= NOISE))
    })
}
