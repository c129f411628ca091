//! Runs the engine on an exploration, and makes an outcome of what it found.

use std::path::Path;
use std::sync::{Mutex, PoisonError};

use loop_eval::audit::{AuditOptions, Ignore, claims};
use loop_eval::explore::kind;
use loop_eval::{Judgement, Verdict};
use serde::{Deserialize, Serialize};
use tokio::time::Instant;

use super::audit::revisit;
use super::explore::{AUDITED, Case, ConfirmedCase, ExploreResults, Explorer};
use super::handle::Loop;
use super::ignores;
use super::judged::JudgedRecording;
use super::observe::{RecordingJob, Retention};
use crate::report::{Clause, Exploration, Omission};
use crate::spec::secrets::Secrets;
use crate::spec::{AuditSpec, Criteria, ExploreSpec, known_secrets};
use crate::store::file;
use crate::{Error, Progress, Result};

/// The file in an iteration's folder that the next one replays.
const CASES: &str = "findings.json";
/// The checks that every frame of every step gets.
const WATCHED: [&str; 3] = ["console_error", "failed_request", "garbage_text"];

#[derive(Serialize, Deserialize)]
struct StoredCases {
    cases: Vec<Case>,
}

impl Loop {
    /// Explores into an empty folder, after a replay of what the `last` exploration found. Unless
    /// it `goes_on`, that replay is all if there was an issue.
    pub(crate) async fn roam(
        &self,
        inspection: &AuditSpec,
        errand: ExploreSpec,
        last: Option<&Exploration>,
        goes_on: bool,
        dir: &Path,
    ) -> Result<JudgedRecording> {
        let scenario = &inspection.scenario;
        let (ignore, secrets) = (&ignores::read(inspection)?, &known_secrets(scenario)?);
        let earlier = last.map(|it| file::read_json::<StoredCases>(&it.findings)).transpose()?;
        let earlier = &earlier.map(|it| it.cases).unwrap_or_default();
        self.tell(Progress::Warning(format!(
            "exploring {} changes its data: forms are sent, things are edited, and what is created is deleted",
            secrets.mask(&scenario.label())
        )));
        let record = |criteria| async move {
            let exploring = async {
                let hosted = self.host(scenario).await?;
                let scratch = tempfile::tempdir_in(dir).map_err(Error::io("write in", dir))?;
                let explorer = Explorer {
                    loops: self,
                    scenario: &hosted.scenario,
                    errand,
                    brief: AuditOptions {
                        viewports: inspection.viewports.clone(),
                        ignore: ignore.clone(),
                        earlier: Vec::new(),
                    },
                    only_replays: !goes_on && earlier.iter().any(|it| it.is_issue),
                    earlier: earlier.clone(),
                    began: Instant::now(),
                    scratch: scratch.path(),
                    results: Mutex::default(),
                };
                let secrets = secrets.with_mirror(hosted.mirror.clone());
                let job = RecordingJob {
                    recorder: &explorer,
                    criteria: &criteria,
                    steps: 0,
                    dir,
                    locator: hosted.locator(),
                    secrets,
                    keeping: Retention::Index,
                };
                let mut outcome = self.explore_once(job, &explorer).await?;
                outcome.notes.extend(hosted.note.clone());
                Ok(outcome)
            };
            self.serving(scenario, dir, secrets, None, exploring).await
        };
        self.repeat(scenario, &Criteria::new(Vec::new(), None, false)?, dir, record).await
    }

    async fn explore_once(
        &self,
        job: RecordingJob<'_>,
        explorer: &Explorer<'_>,
    ) -> Result<JudgedRecording> {
        let dir = job.dir;
        self.stage(match explorer.only_replays {
            true => "replaying the findings".to_owned(),
            false => format!("exploring for up to {} s", explorer.errand.budget_s),
        });
        let mut results = ExploreResults::default();
        let revise = |judgement: &mut Judgement| {
            results = std::mem::take(
                &mut *explorer.results.lock().unwrap_or_else(PoisonError::into_inner),
            );
            set_aside(&mut results, &explorer.brief.ignore);
            judge(judgement, &mut results, explorer.only_replays);
        };
        let mut outcome = self.observe_and_revise(job, revise).await?;
        for (id, t) in &results.cleared {
            let (from, to) = (
                t.map(|t| loop_capture::browser::Screenshots::path(explorer.scratch, t)),
                revisit(dir, id),
            );
            if let Some(from) = from.filter(|it| it.exists()) {
                std::fs::copy(from, &to).map_err(Error::io("write", &to))?;
            }
        }
        if explorer.only_replays {
            outcome.notes.push(
                "Only the findings were replayed. `loop explore` looks for others.".to_owned(),
            );
        }
        complete(&mut outcome, results, explorer, dir)?;
        Ok(outcome)
    }
}

/// Takes out what the configuration ignores.
fn set_aside(results: &mut ExploreResults, ignore: &[Ignore]) {
    let missed = &mut results.missed;
    results.findings.retain(|ConfirmedCase { issue, .. }| {
        let entry = ignore.iter().find(|entry| entry.matches(issue, false));
        missed.extend(
            entry.map(|it| (issue.message.clone(), format!("it is ignored: {}", it.reason))),
        );
        entry.is_none()
    });
}

fn all_kinds() -> impl Iterator<Item = (&'static str, &'static str)> {
    kind::ALL.into_iter().chain(claims())
}

/// Puts the findings in place of what the judge said of the first page, which they hold too.
fn judge(judgement: &mut Judgement, results: &mut ExploreResults, only_replays: bool) {
    let place = |kind: &str| all_kinds().position(|it| it.0 == kind).unwrap_or(usize::MAX);
    results.findings.sort_by_key(|it| (it.issue.severity, place(&it.issue.kind)));
    judgement.warnings.clear();
    let has_broken = !judgement.issues.is_empty();
    for ConfirmedCase { case, issue } in results.findings.iter().filter(|_| !has_broken) {
        let clause =
            all_kinds().find(|it| it.0 == issue.kind && case.is_issue).map(|it| it.1.to_owned());
        let issue = loop_eval::Issue { check: case.id.clone(), clause, ..issue.clone() };
        if case.is_issue { &mut judgement.issues } else { &mut judgement.warnings }.push(issue);
    }
    judgement.decided.extend(results.cleared.iter().map(|it| it.0.clone()));
    judgement.coverage.frames_judged = results.frames;
    let is_open = results.has_lost_app || results.undecided.iter().any(|it| it.0.is_issue);
    judgement.verdict = match judgement.verdict {
        _ if !judgement.issues.is_empty() => Verdict::Fail,
        Verdict::Pass if !is_open && (only_replays || results.checks.contains_key(AUDITED)) => {
            Verdict::Pass
        }
        _ => Verdict::Inconclusive,
    };
}

/// One for each kind that was found as an issue, or that was looked for and not found at all.
fn clauses(outcome: &JudgedRecording, results: &ExploreResults, earlier: &[Case]) -> Vec<Clause> {
    let clause = |(kind, claim): (&str, &str)| {
        let is_measured = claims().any(|it| it.0 == kind) && kind != kind::DEAD.0;
        let count = results.checks.get(if is_measured { AUDITED } else { kind }).copied();
        let was_found = earlier.iter().any(|it| {
            it.kind == kind && it.is_issue && results.cleared.iter().any(|gone| gone.0 == it.id)
        });
        let (verdict, reason) = match (outcome.issues.iter().find(|it| it.kind == kind), count) {
            (Some(issue), _) => (Verdict::Fail, issue.message.clone()),
            _ if outcome.warnings.iter().any(|it| it.kind == kind) => return None,
            _ if results.undecided.iter().any(|it| it.0.kind == kind) => {
                (Verdict::Inconclusive, "a finding could not be replayed".to_owned())
            }
            (None, Some(_)) if WATCHED.contains(&kind) => {
                (Verdict::Pass, format!("in the {} frames that were reached", results.frames))
            }
            (None, Some(count)) => (
                Verdict::Pass,
                format!(
                    "in {count} {}{}",
                    if is_measured { "state" } else { "trial" },
                    if count == 1 { "" } else { "s" }
                ),
            ),
            (None, None) if was_found => {
                (Verdict::Pass, "in the steps that had shown otherwise".to_owned())
            }
            (None, None) => return None,
        };
        Some(Clause::new(loop_eval::ClauseResult::of_rule(claim, verdict, reason)))
    };
    all_kinds().filter_map(clause).collect()
}

fn complete(
    outcome: &mut JudgedRecording,
    results: ExploreResults,
    explorer: &Explorer<'_>,
    dir: &Path,
) -> Result<()> {
    outcome.clauses = clauses(outcome, &results, &explorer.earlier);
    for issue in outcome.issues.iter_mut().chain(&mut outcome.warnings) {
        if let Some(ConfirmedCase { case, .. }) =
            results.findings.iter().find(|it| it.case.id == issue.id)
        {
            (issue.steps, issue.requirement) = (Some(case.steps.clone()), case.requirement());
            issue.step = Some(case.steps.len()).filter(|it| *it > 0);
        }
    }
    let ExploreResults {
        findings,
        undecided,
        flows,
        missed,
        unrepeated,
        routes,
        controls,
        forms,
        is_unshrunk,
        ..
    } = results;
    outcome.notes.extend(
        unrepeated
            .iter()
            .map(|it| format!("A {it} was seen once and not in its replay, so it may be flaky.")),
    );
    if is_unshrunk {
        outcome.notes.push(
            "The budget ran out before the steps of every finding were shown to be the fewest."
                .to_owned(),
        );
    }
    outcome.coverage.unobserved.extend(summary(&missed));
    let open = undecided.into_iter().filter(|(_, is_new)| !is_new).map(|it| it.0);
    let cases = findings.into_iter().map(|it| it.case).chain(open).collect();
    let findings = dir.join(CASES);
    file::write_json(&findings, &masked(StoredCases { cases }, &outcome.secrets))?;
    let not_reached =
        missed.into_iter().map(|(what, reason)| Omission { what, selector: None, reason });
    let mut exploration = Exploration {
        pages: routes.len(),
        routes: routes.into_iter().collect(),
        controls_tried: controls,
        forms_tried: forms,
        flows,
        not_reached: not_reached.collect(),
        seed: explorer.errand.seed,
        findings,
    };
    outcome.secrets.mask_all(exploration.texts());
    outcome.explore = Some(exploration);
    outcome.mask();
    Ok(())
}

fn masked(mut stored: StoredCases, secrets: &Secrets) -> StoredCases {
    secrets.mask_all(stored.cases.iter_mut().flat_map(Case::texts));
    stored
}

/// What was not reached, in a line for each reason.
fn summary(missed: &[(String, String)]) -> Vec<String> {
    const NAMED: usize = 3;
    let mut reasons: Vec<&String> = Vec::new();
    missed.iter().for_each(|it| reasons.extend(Some(&it.1).filter(|it| !reasons.contains(it))));
    let line = |reason: &String| {
        let all: Vec<&str> =
            missed.iter().filter(|it| it.1 == *reason).map(|it| it.0.as_str()).collect();
        let more = if all.len() > NAMED {
            format!(" and {} more", all.len() - NAMED)
        } else {
            String::new()
        };
        format!("{}{more} ({reason})", all[..all.len().min(NAMED)].join(", "))
    };
    reasons.into_iter().map(line).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_stored_findings_of_format_1_open_whole() {
        let path =
            Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/findings-1/findings.json");
        let written: serde_json::Value = file::read_json(&path).unwrap();
        let stored: StoredCases = file::read_json(&path).unwrap();
        assert_eq!(serde_json::json!(stored.cases), written["cases"]);
    }
}
