//! How far a script got, and what broke on the way.

use std::sync::Arc;

use crate::issue::{Issue, Severity, StepMark};
use crate::observation::{Fault, StepEvent, StepPhase};

/// The most steps that a message lists.
const LISTED: usize = 12;

#[derive(Debug, Default)]
pub(super) struct ScriptRun {
    /// How many steps the script has.
    planned: usize,
    pub(super) finished: usize,
    pub(super) last_acting: Option<Arc<StepMark>>,
    /// The steps that acted, as a list for a message.
    pub(super) listed: Vec<String>,
    pub(super) failed_step: Option<Issue>,
    pub(super) faults: Vec<Issue>,
}

impl ScriptRun {
    pub(super) fn new(planned: usize) -> Self {
        Self { planned, ..Self::default() }
    }

    pub(super) fn on_step(&mut self, StepEvent { t, step, phase }: &StepEvent) {
        let mark = StepMark { number: step.number, description: step.description() };
        match phase {
            StepPhase::Started if step.acts() => {
                if self.listed.len() < LISTED {
                    self.listed.push(format!("{} {}", mark.number, mark.description));
                }
                self.last_acting = Some(Arc::new(mark));
            }
            StepPhase::Started => {}
            StepPhase::Finished => self.finished = step.number,
            StepPhase::Failed { reason, nearest } => {
                let check = step_check(step.number);
                self.failed_step = Some(Issue {
                    message: format!(
                        "step {} ({}) could not run: {reason}",
                        mark.number, mark.description
                    ),
                    expected: format!("{check} runs"),
                    observed: reason.clone(),
                    start_s: *t,
                    end_s: *t,
                    selector: step.selector.clone(),
                    step: Some(mark),
                    suggestion: (!nearest.is_empty())
                        .then(|| format!("The nearest elements are: {}.", nearest.join("; "))),
                    ..Issue::new("step_failed", Severity::Major, &check, "")
                });
            }
        }
    }

    pub(super) fn on_fault(&mut self, fault: &Fault) {
        if self.faults.iter().all(|known| known.kind != fault.kind) {
            self.faults.push(Issue {
                message: fault.message.clone(),
                expected: "the target runs to the end".to_owned(),
                observed: fault.detail.clone().unwrap_or_else(|| fault.message.clone()),
                start_s: fault.t,
                end_s: fault.t,
                step: self.last_acting.as_deref().cloned(),
                ..Issue::new(fault.kind, Severity::Critical, TARGET_CHECK, fault.kind)
            });
        }
    }

    /// Why the recording stopped short, if it did.
    pub(super) fn cut_short(&self) -> Option<String> {
        let fault = self.faults.first().map(|fault| fault.message.clone());
        fault.or_else(|| {
            (self.finished < self.planned)
                .then(|| format!("step {} did not run", self.finished + 1))
        })
    }

    /// The checks of the run itself that came to an end.
    pub(super) fn decided(&self) -> Vec<String> {
        let whole = self.cut_short().is_none().then(|| TARGET_CHECK.to_owned());
        (1..=self.finished).map(step_check).chain(whole).collect()
    }
}

const TARGET_CHECK: &str = "the target runs";

fn step_check(number: usize) -> String {
    format!("step {number}")
}
