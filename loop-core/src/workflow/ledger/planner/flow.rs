//! The second stage: a flow for a requirement, from the live page.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use super::steps;
use super::trace::{PlanningResult, PlanningTrace, require_model};
use crate::engine::model::Question;
use crate::report::{Draft, Flow, Trial};
use crate::workflow::ledger::book::{NOT_UNDERSTOOD, PreviewTable};
use crate::workflow::ledger::edit::Edit;
use crate::workflow::ledger::handle::Ledger;
use crate::workflow::ledger::new_flow::NewFlow;
use crate::{Error, ErrorKind, ErrorReason, Result};

const MAX_OBSERVATIONS: usize = 20;
const MAX_ACTIONS: usize = 30;
/// The first trial, and the retries.
const TRIALS: usize = 3;
/// How many answers may break a rule.
const REFUSALS: usize = 3;

/// A request for [`Ledger::plan_flow`]. A requirement's id converts into one with no options.
#[derive(Debug, Clone)]
#[must_use]
pub struct Plan {
    requirement: String,
    observations: usize,
    actions: usize,
}

impl Plan {
    /// Asks for a flow for the requirement with this id.
    pub fn new(requirement: impl Into<String>) -> Self {
        Self { requirement: requirement.into(), observations: 3, actions: 6 }
    }

    /// How many times the model sees the page, the first included, instead of 3.
    pub fn max_observations(self, observations: usize) -> Self {
        Self { observations, ..self }
    }

    /// How many actions may lead to an observation, instead of 6.
    pub fn max_actions(self, actions: usize) -> Self {
        Self { actions, ..self }
    }

    fn validate(&self) -> Result<()> {
        if (1..=MAX_OBSERVATIONS).contains(&self.observations) && self.actions <= MAX_ACTIONS {
            return Ok(());
        }
        let hint =
            format!("Allow 1 to {MAX_OBSERVATIONS} observations, and up to {MAX_ACTIONS} actions.");
        Err(Error::input("invalid_option", "the bounds of the planning are out of range", hint))
    }
}

impl From<&str> for Plan {
    fn from(requirement: &str) -> Self {
        Self::new(requirement)
    }
}

#[derive(Serialize, Deserialize, JsonSchema)]
struct ModelTurn {
    tool: PlannerTool,
    /// To observe or to propose: steps in words, one each.
    #[serde(default)]
    steps: Vec<String>,
    /// To propose: what must hold, one claim each.
    #[serde(default)]
    criteria: Vec<String>,
    /// To give up: why.
    reason: Option<String>,
}

#[derive(Clone, Copy, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum PlannerTool {
    Observe,
    Propose,
    GiveUp,
}

/// What came of a turn.
enum TurnResult {
    /// Something to tell the model.
    Told(PlanningResult, String),
    Found(Box<(Flow, Trial)>),
}

struct Planner<'a> {
    ledger: &'a Ledger,
    plan: &'a Plan,
    /// With no command: the server is already running.
    preview: PreviewTable,
    dir: PathBuf,
    trace: &'a mut PlanningTrace,
    /// The first flow that was tried. Later ones may differ from it in locators alone.
    fixed: Option<Flow>,
}

impl Ledger {
    /// Has the model look at the live page, explore it within bounds, and propose a flow, which
    /// gets a trial. If a step cannot find its element, the model may change locators and nothing
    /// else. The first flow whose steps all run is drafted, whatever its verdict.
    ///
    /// # Errors
    ///
    /// If there is no model, the preview cannot be reached, or no flow runs. No draft is saved
    /// then, and the error's hint says where the trace is.
    pub async fn plan_flow(&self, plan: impl Into<Plan>) -> Result<Draft> {
        let plan = plan.into();
        plan.validate()?;
        let id = plan.requirement.clone();
        let bind = |flow| vec![Edit::Bind { id: id.clone(), flow }];
        let blank = Flow::default();
        let (mut first, preview) = self.rehearse(bind(blank))?;
        require_model(&self.loops, "Give the flow yourself, with --script and --criteria.")?;

        let before = first.draft.changes.iter().find_map(|change| change.before.as_ref());
        let task = json!({
            "requirement": before.map(|requirement| &requirement.text),
            "observations_left": plan.observations - 1,
            "max_steps_to_observe": plan.actions,
        });
        let (ledger, dir) = (self.counting(), self.draft_dir(first.id()));
        let mut trace = PlanningTrace::new(&ledger.loops, dir.clone(), task.clone())?;
        let server = self.start_preview(&preview).await?;
        let preview = PreviewTable { run: None, ..preview };
        let planner =
            Planner { ledger: &ledger, plan: &plan, preview, dir, trace: &mut trace, fixed: None };
        let found = planner.converse(&task).await;
        if let Some(server) = server {
            server.stop().await;
        }
        let (flow, trial) = found.map_err(|error| trace.abandon(error))?;
        first.draft.planning = Some(trace.summary(&ledger.loops));
        self.save_draft(&first, bind(flow), vec![Some(trial)])
    }
}

impl Planner<'_> {
    async fn converse(mut self, task: &Value) -> Result<(Flow, Trial)> {
        let (_, page) = self.observe(&[]).await?;
        self.trace.record("observe", Value::Null, PlanningResult::Done, &page)?;
        let mut question =
            Question::new("flow", include_str!("flow.txt")).user(task.to_string()).user(page);
        let mut refusals = 0;
        loop {
            self.ledger.loops.stage("asking the model for a flow");
            let turn: ModelTurn = self.ledger.loops.asker().ask(&question).await?;
            let (tool, progress) = match turn.tool {
                PlannerTool::Observe => ("observe", self.explore(&turn.steps).await?),
                PlannerTool::Propose => ("propose", self.attempt(&turn).await?),
                PlannerTool::GiveUp => {
                    return Err(no_flow(&format!(
                        "it gave up: {}",
                        turn.reason.unwrap_or_default()
                    )));
                }
            };
            let said = json!(turn);
            let (outcome, result) = match progress {
                TurnResult::Told(outcome, result) => (outcome, result),
                TurnResult::Found(found) => {
                    let verdict = format!("the trial's verdict is {}", found.1.replay.verdict);
                    return self
                        .trace
                        .record(tool, said, PlanningResult::Done, &verdict)
                        .map(|()| *found);
                }
            };
            question = question.assistant(said.to_string()).user(&result);
            self.trace.record(tool, said, outcome, &result)?;
            refusals += usize::from(outcome == PlanningResult::Refused);
            if refusals > REFUSALS || self.trace.count("propose") == TRIALS {
                return Err(no_flow(result.lines().next().unwrap_or_default()));
            }
        }
    }

    async fn explore(&self, path: &[String]) -> Result<TurnResult> {
        if self.trace.count("observe") >= self.plan.observations {
            return Ok(refused("no observation is left"));
        }
        let steps = match steps::read(path, self.plan.actions) {
            Ok(steps) => steps,
            Err(why) => return Ok(refused(why)),
        };
        match self.observe(&steps).await {
            Ok((outcome, page)) => Ok(TurnResult::Told(outcome, page)),
            Err(error) => refused_input(error),
        }
    }

    async fn observe(&self, steps: &[Value]) -> Result<(PlanningResult, String)> {
        self.ledger.loops.stage("looking at the page");
        let dir = self.dir.join("look");
        let seen = self.ledger.look(&self.preview, steps, &dir).await?;
        Ok(match seen.failure {
            None => (PlanningResult::Done, format!("The page:\n{}", seen.outline)),
            Some(why) => {
                (PlanningResult::Failed, format!("{why}\nThe page then:\n{}", seen.outline))
            }
        })
    }

    async fn attempt(&mut self, turn: &ModelTurn) -> Result<TurnResult> {
        let flow = match self.admit(turn) {
            Ok(flow) => flow,
            Err(why) => return Ok(refused(why)),
        };
        let dir = self.dir.join(format!("attempt-{}", self.trace.count("propose") + 1));
        let trial = match self.ledger.try_flows(&self.preview, vec![Some(flow.clone())], &dir).await
        {
            Ok(trials) => trials.into_iter().flatten().next().ok_or_else(Error::interrupted)?,
            Err(error) => return refused_input(error),
        };
        if let Some(error) = &trial.replay.error {
            return Err(error.clone());
        }
        let ran = trial.replay.recording.as_ref();
        let Some(why) = ran.and_then(|it| steps::failure(it, &trial.replay.issues)) else {
            return Ok(TurnResult::Found(Box::new((flow, trial))));
        };
        self.fixed.get_or_insert(flow);
        Ok(TurnResult::Told(PlanningResult::Failed, why))
    }

    /// The flow of a proposal, or the rule that it breaks.
    fn admit(&self, turn: &ModelTurn) -> Result<Flow, String> {
        let steps = steps::read(&turn.steps, MAX_ACTIONS)?;
        let flow = NewFlow::new(turn.criteria.join("\n")).script(json!(steps).to_string());
        let flow = flow.resolve(&self.ledger.dir).map_err(|error| error.to_string())?;
        if let Some(misread) = flow.reads_as.iter().find(|it| it.starts_with(NOT_UNDERSTOOD)) {
            return Err(format!("a criterion is {misread}"));
        }
        match &self.fixed {
            Some(fixed) if fixed.reads_as != flow.reads_as => {
                Err(format!("a retry cannot change the criteria, which are {:?}", fixed.criteria))
            }
            Some(fixed) if !steps::differ_only_in_places(&fixed.steps, &flow.steps) => {
                Err("a retry can change only how things are named".to_owned())
            }
            _ => Ok(flow),
        }
    }
}

fn refused(why: impl std::fmt::Display) -> TurnResult {
    TurnResult::Told(PlanningResult::Refused, format!("refused: {why}"))
}

/// A fault in what the model gave is for the model to hear. Any other ends the planning.
fn refused_input(error: Error) -> Result<TurnResult> {
    if error.kind() == ErrorKind::Input { Ok(refused(error)) } else { Err(error) }
}

fn no_flow(why: &str) -> Error {
    Error::environment(
        "planning_failed",
        format!("the model found no flow that runs: {why}"),
        "If the feature is not built yet, bind it later. Or give --script and --criteria.",
    )
    .because(ErrorReason::PlanningFailed)
}
