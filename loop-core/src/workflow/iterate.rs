use std::path::Path;

use loop_diff::{History, Round};

use crate::engine::{JudgedRecording, StoredRecording, flakes};
use crate::report::{AnyReport, Clause, Coverage, Diff, Issue, SCHEMA_VERSION, Status};
use crate::spec::{Mode, Spec};
use crate::store::{Circumstances, Lease, StoredRun};
use crate::{Error, ErrorKind, Loop, Report, Result, Verdict};

impl Loop {
    /// Replays a loop, and says which issues are fixed, unchanged, new or unverified. A pass after
    /// a failure comes with its [proof](Report::proof). A unique prefix of the id is enough.
    ///
    /// If the verdict changes and nothing that Loop can see has, the report says that the fault may
    /// be [flaky](Report::flaky).
    ///
    /// If the target cannot be reached, the iteration is stored as inconclusive, with the cause in
    /// [`Report::error`].
    ///
    /// # Errors
    ///
    /// If there is no such loop, it is already running, or the store cannot be used.
    pub async fn iterate(&self, id: &str) -> Result<Report> {
        let entry = self.store.find(id)?;
        let spec = entry.spec()?;
        self.counting().next_iteration(&entry.lease().await?, &spec).await
    }

    /// Stores a new loop, with its clauses translated once and for all, and runs it.
    pub(crate) async fn first_iteration(&self, spec: Spec) -> Result<Report> {
        self.begin_loop(spec, None).await
    }

    /// The same. With a `stored` recording, that is judged and no new one is made.
    pub(super) async fn begin_loop(
        &self,
        mut spec: Spec,
        stored: Option<(&StoredRecording, Circumstances)>,
    ) -> Result<Report> {
        let handle = self.counting();
        handle.translate(spec.criteria.readings_mut()).await?;
        let lease = self.store.create_loop().await?;
        lease.save_spec(&spec)?;
        handle.add_iteration(&lease, &spec, stored).await
    }

    /// Records, judges, compares and stores a loop's next iteration, which may be its first.
    pub(crate) async fn next_iteration(&self, lease: &Lease, spec: &Spec) -> Result<Report> {
        self.add_iteration(lease, spec, None).await
    }

    async fn add_iteration(
        &self,
        lease: &Lease,
        spec: &Spec,
        stored: Option<(&StoredRecording, Circumstances)>,
    ) -> Result<Report> {
        let (earlier, seen, mut history) = past(lease)?;
        let (number, dir) = lease.begin_run()?;
        let mut report = blank_report(lease.id(), number, spec);
        let outcome = match stored {
            Some((stored, conditions)) => {
                let judged = self.replay(stored, &spec.criteria, &dir).await;
                // What the old recording lacks, the next will have: that change is no flake.
                judged.map(|outcome| match outcome.verdict {
                    Verdict::Inconclusive => outcome,
                    _ => JudgedRecording { conditions, ..outcome },
                })
            }
            None => self.record_iteration(spec, &earlier, &dir).await,
        };
        let (mut conditions, mut mirror) = (Circumstances::default(), None);
        let round = match outcome {
            Ok(mut outcome) => {
                if let Some(criteria) = outcome.reread.take() {
                    lease.save_spec(&Spec { criteria, ..spec.clone() })?;
                }
                conditions = std::mem::take(&mut outcome.conditions);
                mirror.clone_from(&outcome.secrets.mirror);
                fill(&mut report, outcome)
            }
            // A signal to the whole process group can reach the browser first.
            Err(_) if self.token().is_cancelled() => return Err(Error::interrupted()),
            Err(error) if error.kind() == ErrorKind::Environment && !earlier.is_empty() => {
                // Whatever the recorder left has not been masked or judged.
                lease.begin_run()?;
                fill_unobserved(&mut report, error, earlier.last())
            }
            Err(error) => return Err(error),
        };
        report.model_calls = self.model.calls();
        compare(&mut report, history.push(&round), &earlier);
        flakes::weigh(&mut report, &conditions, earlier.iter().zip(&seen));
        report.status = Status::new(history.status(spec.max_iterations));

        let save = |report: &Report| {
            let report = AnyReport::Loop(Box::new(report.clone()));
            let (round, conditions) = (Some(round.clone().into()), conditions.clone());
            lease.save_run(number, &StoredRun { report, round, conditions, mirror: mirror.clone() })
        };
        // The iteration is safe before the slow work on its proof begins.
        save(&report)?;
        if self.prove(&mut report, &earlier, &dir).await? {
            save(&report)?;
        }
        Ok(report)
    }

    async fn record_iteration(
        &self,
        spec: &Spec,
        earlier: &[Report],
        dir: &Path,
    ) -> Result<JudgedRecording> {
        match &spec.mode {
            Mode::Start(scenario) => self.play(scenario, &spec.criteria, dir).await,
            Mode::Game(scenario) => self.play(scenario, &spec.criteria, dir).await,
            Mode::VideoGen(render) => self.render(render, &spec.criteria, dir).await,
            Mode::Monitor { .. } => Err(Error::input(
                "not_a_loop",
                "a monitor cannot be iterated",
                "Run `loop monitor` again, or start a loop with `loop start TARGET CRITERIA`.",
            )),
            Mode::Audit(inspection) => self.inspect(inspection, &spec.criteria, earlier, dir).await,
            Mode::Explore { inspection, errand } => {
                let last = earlier.iter().rev().find_map(|it| it.explore.as_ref());
                self.roam(inspection, *errand, last, false, dir).await
            }
            Mode::Review(_) | Mode::Match(_) => Err(Error::input(
                "not_a_loop",
                "a review or a match has a report of another kind",
                "Go on with it by `Loop::resume`.",
            )),
            Mode::Capture(_) | Mode::Look(_) => Err(Error::input(
                "not_a_loop",
                format!("a {} has no criteria, so it cannot be iterated", spec.mode.name()),
                "Start a loop with `loop start TARGET CRITERIA`.",
            )),
        }
    }
}

fn past(lease: &Lease) -> Result<(Vec<Report>, Vec<Circumstances>, History)> {
    let (mut reports, mut seen, mut history) = (Vec::new(), Vec::new(), History::default());
    for run in lease.runs()? {
        if let (AnyReport::Loop(report), Some(round)) = (run.report, run.round) {
            reports.push(*report);
            seen.push(run.conditions);
            history.push(&round.into());
        }
    }
    Ok((reports, seen, history))
}

pub(crate) fn blank_report(id: &str, iteration: usize, spec: &Spec) -> Report {
    Report {
        schema_version: SCHEMA_VERSION,
        loop_id: id.to_owned(),
        iteration,
        target: spec.mode.target(),
        verdict: Verdict::Inconclusive,
        status: Status::Inconclusive,
        clauses: Vec::new(),
        issues: Vec::new(),
        warnings: Vec::new(),
        diff: Diff::default(),
        earlier_issues: Vec::new(),
        proof: None,
        coverage: Coverage::default(),
        recording: None,
        notes: Vec::new(),
        repeats: None,
        flaky: false,
        seed: spec.mode.play().and_then(|play| play.seed),
        clock: spec.mode.play().map(|play| play.clock),
        model_calls: 0,
        audit: None,
        explore: None,
        error: None,
    }
}

fn fill(report: &mut Report, outcome: JudgedRecording) -> Round {
    report.target = outcome.secrets.mask(&report.target);
    report.verdict = outcome.verdict;
    report.clauses = outcome.clauses;
    report.issues = outcome.issues;
    report.warnings = outcome.warnings;
    report.coverage = outcome.coverage;
    report.recording = Some(outcome.recording);
    report.notes = outcome.notes;
    (report.repeats, report.flaky) = (outcome.repeats, outcome.is_flaky);
    (report.audit, report.explore) = (outcome.audit, outcome.explore);
    outcome.round
}

/// The words come from the last report and not from the spec, because there they are masked.
fn fill_unobserved(report: &mut Report, error: Error, last: Option<&Report>) -> Round {
    if let Some(last) = last {
        let undecided = |clause: &Clause| Clause {
            verdict: Verdict::Inconclusive,
            reason: "nothing was recorded".to_owned(),
            suggestion: None,
            about: None,
            candidates: Vec::new(),
            opinion: None,
            frames: Vec::new(),
            ..clause.clone()
        };
        report.target.clone_from(&last.target);
        report.clauses = last.clauses.iter().map(undecided).collect();
    }
    report.error = Some(error);
    Round::unobserved()
}

pub(crate) fn compare(report: &mut Report, diff: loop_diff::Diff, earlier: &[Report]) {
    let last_seen = |id: &String| -> Option<Issue> {
        earlier.iter().rev().flat_map(|it| &it.issues).find(|issue| issue.id == *id).cloned()
    };
    report.earlier_issues =
        diff.fixed.iter().chain(&diff.unverified).filter_map(last_seen).collect();
    let returned = diff.returned.iter();
    report.notes.extend(returned.map(|id| format!("Issue {id} had been fixed, and is back.")));
    report.diff = Diff::new(diff);
}
