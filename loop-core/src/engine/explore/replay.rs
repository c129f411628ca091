//! Audits a state, and looks for cases again: before they are reported, with fewer steps, and
//! after a fix.

use loop_eval::audit::Flagged;
use loop_eval::explore::{Control, MADE_UP_HOST, PageCondition, Symptom, kind, route};
use loop_eval::{Issue, Severity};

use super::case::{Case, ConfirmedCase};
use super::task::TaskResult;
use super::walk::{Halt, StepResult, Walk};

/// At how many further widths a state other than the first is measured, from the narrowest.
const NARROWEST: usize = 3;

impl Walk<'_> {
    async fn measure(&mut self, viewport: Option<(u32, u32)>) -> StepResult {
        match self.page().popup.as_ref().is_some_and(|it| it.is_menu) {
            true => Ok(self.tab.glance().await?),
            false => Ok(self.tab.look(viewport).await?),
        }
    }

    /// Gives the state the audit's rules.
    pub(super) async fn audit(
        &mut self,
        is_first: bool,
        task_result: &mut TaskResult,
    ) -> StepResult {
        if is_first {
            self.measure(None).await?;
        } else {
            // Each breakpoint of every page would take most of the budget.
            let sizes = self.tab.other_sizes().await?;
            let skipped =
                if self.steps.is_empty() { 0 } else { sizes.len().saturating_sub(NARROWEST) };
            for size in sizes.into_iter().skip(skipped) {
                self.measure(Some(size)).await?;
            }
        }
        task_result.checks.push(AUDITED);
        self.suspect_flagged(task_result);
        Ok(())
    }

    fn suspect_flagged(&self, task_result: &mut TaskResult) {
        let flagged = self.auditor(|it| it.flagged());
        let is_made_up = |it: &Flagged| it.issue.observed.contains(&format!("//{MADE_UP_HOST}/"));
        // What a toast or a dialog lies over is meant to be covered, whatever their markup.
        let is_behind = |Flagged { issue, .. }: &Flagged| {
            let is_on_top = |own: &Control| {
                !own.name.is_empty() && issue.message.starts_with(&format!("\"{}", own.name))
            };
            self.page().has_toast && issue.kind == "control_covered"
                || self.page().popup.as_ref().is_some_and(|popup| match &*issue.kind {
                    "control_covered" => !self.page().controls.iter().any(is_on_top),
                    _ => issue.message.contains(&format!("under \"{}", popup.title)),
                })
        };
        for Flagged { issue, causes, spot, is_issue } in
            flagged.into_iter().filter(|it| !is_made_up(it) && !is_behind(it))
        {
            // What is struck out is meant to fade, and a near miss may be meant too.
            let is_struck = self.page().struck.iter().any(|it| issue.message.contains(it.as_str()));
            let is_issue = is_issue && issue.severity != Severity::Minor && !is_struck;
            let case = Case::of(
                &issue,
                self.steps.clone(),
                Symptom::Drawn { causes, viewport: spot.viewport },
            );
            task_result.suspect(Case {
                is_issue: is_issue && case.is_issue,
                screen: spot.screen,
                ..case
            });
        }
    }

    /// Takes the steps of some cases, which are the same for all, and says of each whether it shows.
    pub(super) async fn replay(
        &mut self,
        cases: &[Case],
        is_hasty: bool,
        task_result: &mut TaskResult,
    ) -> StepResult {
        let Some(first) = cases.first() else { return Ok(()) };
        let way = &first.steps[..first.steps.len() - usize::from(first.symptom == Symptom::Dead)];
        for (at, step) in way.iter().enumerate() {
            // With a step left out, what the next one needs is not coming.
            if is_hasty
                && step.contains(" the ")
                && !step.starts_with("hover")
                && self.aim(step).is_none()
            {
                return Err(Halt(format!("`{step}` finds nothing")));
            }
            let went = self.take(step).await;
            let is_fault = |case: &Case| {
                matches!(case.symptom, Symptom::Fault { .. })
                    && case.symptom.shown_by(&self.effects).is_some()
            };
            if went.is_err() && !(at + 1 == way.len() && cases.iter().all(is_fault)) {
                return went;
            }
        }
        let mut measured = Vec::new();
        for case in cases {
            let (issue, still) = match &case.symptom {
                Symptom::Dead => self.try_dead(case).await?,
                Symptom::Drawn { causes, viewport } => {
                    if self.page().condition != PageCondition::Whole {
                        return Err(Halt("the page has broken down".to_owned()));
                    } else if !measured.contains(viewport) {
                        measured.push(*viewport);
                        self.measure(Some(*viewport)).await?;
                    }
                    let is_it = |it: &Flagged| it.causes.iter().any(|it| causes.contains(it));
                    let found = self.auditor(|it| it.flagged()).into_iter().find(is_it);
                    (
                        found.map(|it| self.located(it.issue)),
                        self.auditor(|it| it.still_near(case.screen)),
                    )
                }
                _ => self.picture(case).await?,
            };
            match issue {
                Some(issue) => {
                    task_result.findings.push(ConfirmedCase { case: case.clone(), issue })
                }
                None if case.symptom.is_refuted_by(&self.effects) => {
                    task_result.cleared.push((case.id.clone(), still))
                }
                None => {}
            }
        }
        if !measured.is_empty() {
            self.suspect_flagged(task_result);
        }
        Ok(())
    }

    fn located(&self, issue: Issue) -> Issue {
        Issue { message: format!("{}, on {}", issue.message, self.page().place()), ..issue }
    }

    /// The audit gives a control that seems dead its second chances.
    async fn try_dead(&mut self, case: &Case) -> StepResult<(Option<Issue>, Option<f64>)> {
        let step = case.steps.last().map_or("", String::as_str);
        let control =
            self.aim(step).ok_or_else(|| Halt(format!("`{step}` finds nothing")))?.clone();
        self.tab.try_control(control.place).await?;
        let dead =
            self.auditor(|it| it.flagged()).into_iter().find(|it| it.issue.kind == case.kind);
        if let Some(dead) = dead {
            let message = format!("`{step}` does nothing");
            return Ok((Some(self.located(Issue { message, ..dead.issue })), None));
        }
        // What has become a link with an address is no control to the audit.
        if self.auditor(|it| it.trials()) == 0 && control.href.is_none() && !control.is_disabled {
            return Err(Halt(format!("`{step}` could not be tried")));
        }
        Ok((None, Some(self.tab.still(None).await?.0)))
    }

    /// Looks for a symptom in the effects so far, and takes the picture of how they end.
    async fn picture(&mut self, case: &Case) -> StepResult<(Option<Issue>, Option<f64>)> {
        let observed = case.symptom.shown_by(&self.effects);
        let own = |effect: &loop_eval::explore::Effect| {
            effect.faults.iter().find(|it| it.id == case.id).cloned()
        };
        let fault = self.effects.iter().find_map(own);
        let target = self.last().target.and_then(|it| self.page().control(it));
        let is_gone = fault.as_ref().is_some_and(|it| {
            it.kind == "garbage_text" && !self.page().shows(it.observed.trim_end_matches('…'))
        });
        let place = fault.as_ref().and_then(|it| it.place).or(target.map(|it| it.place));
        // A page that has hung has no picture.
        let (t, place) = self.tab.still(place).await.unwrap_or((0.0, None));
        let Some(observed) = observed else { return Ok((None, Some(t))) };
        let issue = match fault {
            Some(fault) => {
                let after = case
                    .steps
                    .last()
                    .map_or(format!("as {} loads", route(&self.page().address)), |it| {
                        format!("after `{it}`")
                    });
                loop_eval::audit::worded(fault, &after)
            }
            None => {
                let severity = match () {
                    () if !case.is_issue => Severity::Minor,
                    () if [kind::CRASH.0, kind::LOST.0].contains(&&*case.kind) => {
                        Severity::Critical
                    }
                    () => Severity::Major,
                };
                let (message, expected) =
                    (format!("{}: {observed}", case.summary), case.expected.clone());
                let suggestion = kind::advice(&case.kind).map(str::to_owned);
                Issue {
                    message,
                    expected,
                    observed,
                    frames: 1,
                    suggestion,
                    id: case.id.clone(),
                    ..Issue::new(&case.kind, severity, "", "")
                }
            }
        };
        // A still is taken for the very frame only if it has that frame's time.
        let start_s = if is_gone { t - 1e-4 } else { t };
        Ok((Some(Issue { start_s, end_s: t, place, ..issue }), Some(t)))
    }
}

/// Stands, among the kinds that were looked for, for all of the audit's measures.
pub(crate) const AUDITED: &str = "audit";
