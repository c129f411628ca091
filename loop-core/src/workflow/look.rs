use std::path::Path;
use std::time::Duration;

use loop_capture::script::Script;

use crate::engine::JudgedRecording;
use crate::report::{AnyReport, Clause, LookReport, Reading, SCHEMA_VERSION};
use crate::spec::{Criteria, Mode, Scenario, Spec};
use crate::store::StoredRun;
use crate::{Error, Loop, Result, Target};

/// A request for [`Loop::look`].
///
/// ```no_run
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// println!("{}", loops.look(loop_core::Look::new("localhost:3000")).await?.outline);
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Look {
    target: Target,
}

impl Look {
    /// Asks what a page shows once it has settled, after the target's script if it has one. With a
    /// duration and no script, the page is first watched and scrolled for that long.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { target: target.into() }
    }

    fn into_scenario(self) -> Result<Scenario> {
        let is_timed = self.target.has_duration();
        // No caller may ask for a duration of 0, so it is set after the check.
        let scenario = self.target.resolve(Duration::from_secs(1))?;
        if scenario.target.url().is_none() {
            return Err(Error::input(
                "unsupported_target",
                format!("{} is not a page, and only pages can be looked at", scenario.target),
                "Give a URL or an HTML file. `loop capture` reads the text of other targets.",
            ));
        }
        Ok(if is_timed { scenario } else { Scenario { duration_s: 0.0, ..scenario } })
    }
}

impl Loop {
    /// Shows what is on a page, in the phrases that criteria take. It gives no verdict, and is
    /// stored as a capture is.
    ///
    /// # Errors
    ///
    /// If the request is refused or the page cannot be opened. Nothing is stored then. A step that
    /// cannot run is no error: see [`LookReport::complete`].
    pub async fn look(&self, request: Look) -> Result<LookReport> {
        Ok(self.look_and_judge(request.into_scenario()?, Vec::new()).await?.0)
    }

    /// The same, with the verdicts of some clauses. Their issues are left out of the report.
    pub(super) async fn look_and_judge(
        &self,
        scenario: Scenario,
        clauses: Vec<Reading>,
    ) -> Result<(LookReport, Vec<Clause>)> {
        let criteria = with_ending(clauses, &scenario)?;
        let spec = Spec { mode: Mode::Look(scenario.clone()), criteria, max_iterations: 1 };
        let lease = self.store.create_loop().await?;
        lease.save_spec(&spec)?;

        let (number, dir) = lease.begin_run()?;
        let mut outcome = self.without_model().play(&scenario, &spec.criteria, &dir).await?;
        let asked = &spec.criteria.clauses;
        outcome
            .issues
            .retain(|issue| asked.iter().all(|it| Some(&it.text) != issue.clause.as_ref()));
        let ending = outcome.ending.unwrap_or_default();
        let target = outcome.secrets.mask(&scenario.label());
        let ran = outcome.recording.steps.iter().filter(|step| step.failure.is_none()).count();
        // An issue that no `expect` step found is one of the run itself.
        let complete = ran == scenario.script.as_ref().map_or(0, Script::len)
            && outcome.issues.iter().all(|issue| issue.clause.is_some());
        let mut notes = outcome.notes;
        if ending.screenshot.is_none() {
            notes.push("There is no screenshot: the last frame could not be saved.".to_owned());
        }
        let report = LookReport {
            schema_version: SCHEMA_VERSION,
            look_id: lease.id().to_owned(),
            url: ending.address.unwrap_or_else(|| target.clone()),
            target,
            outline: ending.outline,
            text: ending.text,
            screenshot: ending.screenshot,
            complete,
            issues: outcome.issues,
            warnings: outcome.warnings,
            coverage: outcome.coverage,
            recording: outcome.recording,
            notes,
        };
        let stored = AnyReport::Look(Box::new(report.clone()));
        let (conditions, mirror) = (outcome.conditions, outcome.secrets.mirror);
        lease.save_run(number, &StoredRun { conditions, mirror, ..StoredRun::new(stored) })?;
        Ok((report, outcome.clauses))
    }

    /// A look that ends with the scenario's steps, and is not stored. Its recording goes in `dir`.
    pub(crate) async fn glance(&self, scenario: Scenario, dir: &Path) -> Result<JudgedRecording> {
        let scenario = Scenario { duration_s: 0.0, ..scenario };
        self.without_model().play(&scenario, &with_ending(Vec::new(), &scenario)?, dir).await
    }
}

/// Criteria that also ask what the page shows at the end. `expect` steps still say how long to wait.
fn with_ending(clauses: Vec<Reading>, scenario: &Scenario) -> Result<Criteria> {
    let mut criteria = Criteria::new(clauses, scenario.script.as_ref(), false)?;
    criteria.asks_ending = true;
    Ok(criteria)
}
