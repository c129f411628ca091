//! The tools of the ledger. They hold a `Ledger`, from which there is no way to approve.

use std::path::{Path, PathBuf};
use std::time::Duration;

use loop_core::Conditions;
use loop_core::ErrorReason;
use loop_core::Loop;
use loop_core::ledger::{Check, Ledger, NewFlow, Preview, Proposal};
use loop_core::report::{CheckReport, Draft, SCHEMA_VERSION};
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::{Call, Tool, With};
use crate::answer::Failure;
use crate::mcp::arguments::{Script, Seconds, Words};

/// Draft changes to the ledger of what must keep working. Stage "intent" (the default) drafts
/// sentences before you build; "bind" gives approved ones a script and criteria, as for loop_start.
/// Only a person can approve a draft.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct PrepareChange {
    /// With no proposals, Loop's model drafts from it.
    goal: Option<String>,
    stage: Option<Stage>,
    /// To bind, such as ["R1"].
    requirement_ids: Option<Vec<String>>,
    proposals: Option<Vec<Wish>>,
    /// The app, if there is no loop.toml yet.
    url: Option<String>,
    /// Shell command that serves the app.
    run_cmd: Option<String>,
    /// Shell command that resets data first.
    setup: Option<String>,
    /// The project's folder.
    workdir: Option<PathBuf>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Stage {
    Intent,
    Bind,
}

#[derive(Debug, Deserialize, JsonSchema)]
struct Wish {
    /// Inferred, but for retire and restore.
    action: Option<Action>,
    requirement_id: Option<String>,
    /// The requirement, in a sentence.
    text: Option<String>,
    criteria: Option<Words>,
    script: Option<Script>,
    /// For other flows to start from.
    name: Option<String>,
    /// Start with this named flow's cookies.
    login: Option<String>,
    /// Replay this named flow's steps first.
    after: Option<String>,
    /// Run no flow beside it.
    alone: Option<bool>,
    /// Why it is retired.
    reason: Option<String>,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Action {
    Add,
    Bind,
    Revise,
    Retire,
    Restore,
}

#[derive(Debug, Serialize, JsonSchema)]
pub(super) struct Prepared {
    schema_version: u32,
    /// Of the first draft.
    draft_id: Option<String>,
    requirement_id: Option<String>,
    pub(super) drafts: Vec<Draft>,
    /// The requirements for which the model could plan no flow, each with why.
    notes: Vec<String>,
}

impl Tool for PrepareChange {
    const NAME: &str = "prepare_change";
    type Report = Prepared;

    async fn run(self, call: Call) -> Result<Prepared, Failure> {
        let ledger = open(&call.loops, self.workdir.as_deref())?;
        let (stage, ids) =
            (self.stage.unwrap_or(Stage::Intent), self.requirement_ids.unwrap_or_default());
        let wishes = self.proposals.into_iter().flatten().enumerate();
        let proposals = wishes.map(|(n, wish)| wish.proposal(stage, ids.get(n), ledger.dir()));
        let proposals = proposals.collect::<Result<Vec<_>, _>>()?;
        match (self.url, self.run_cmd, self.setup) {
            (Some(url), run, setup) => {
                let conditions = Conditions::new().with(setup, Conditions::setup);
                ledger.init(Preview::new(url).with(run, Preview::run).conditions(conditions))?;
            }
            (None, Some(_), _) => {
                return Err(Failure::usage("`run_cmd` needs `url`", "Give both."));
            }
            (None, _, Some(_)) => return Err(Failure::usage("`setup` needs `url`", "Give both.")),
            (None, None, None) => {}
        }
        if proposals.is_empty() && !call.loops.has_model() {
            let message = "Loop has no model to plan with, and there are no `proposals`";
            return Err(Failure::refusal("no_model", message, "Write the proposals yourself."));
        }
        let (drafts, notes) = match proposals.is_empty() {
            true => plan(&ledger, stage, self.goal, ids).await?,
            false => (vec![ledger.propose(proposals).await?], Vec::new()),
        };
        Ok(Prepared {
            schema_version: SCHEMA_VERSION,
            draft_id: drafts.first().map(|it| it.draft_id.clone()),
            requirement_id: drafts.first().and_then(|it| it.requirement_id.clone()),
            drafts,
            notes,
        })
    }
}

/// The model's drafts, and a note for each that it could not make.
async fn plan(
    ledger: &Ledger,
    stage: Stage,
    goal: Option<String>,
    mut ids: Vec<String>,
) -> Result<(Vec<Draft>, Vec<String>), Failure> {
    let nothing = |why| Failure::usage(why, "Give your own `proposals`.");
    if stage == Stage::Intent {
        let goal = goal.ok_or_else(|| nothing("there is neither a goal nor a proposal"))?;
        return Ok((vec![ledger.plan_requirements(goal).await?], Vec::new()));
    }
    if ids.is_empty() {
        let all = ledger.list()?.requirements.into_iter();
        ids = all.filter(|it| it.flow.is_none() && it.retired.is_none()).map(|it| it.id).collect();
    }
    let (mut drafts, mut notes, mut failure) = (Vec::new(), Vec::new(), None);
    for id in ids {
        match ledger.plan_flow(id.as_str()).await {
            Ok(draft) => drafts.push(draft),
            Err(error) => {
                notes.push(format!("{id}: {error}"));
                if failure.insert(error).reason() != Some(ErrorReason::PlanningFailed) {
                    break;
                }
            }
        }
    }
    match failure {
        _ if !drafts.is_empty() => Ok((drafts, notes)),
        Some(error) => Err(error.into()),
        None => Err(nothing("every approved requirement has a flow")),
    }
}

impl Wish {
    /// `listed` is the id at its place in `requirement_ids`.
    fn proposal(
        self,
        stage: Stage,
        listed: Option<&String>,
        dir: &Path,
    ) -> Result<Proposal, Failure> {
        let Self {
            action,
            requirement_id,
            text,
            criteria,
            script,
            name,
            login,
            after,
            alone,
            reason,
        } = self;
        let is_new = action.map_or(stage == Stage::Intent, |it| it == Action::Add);
        let id = requirement_id.or_else(|| listed.filter(|_| !is_new).cloned());
        let need = |name: &str| {
            let hint = "To add, give text. To bind, give requirement_id, criteria and script. To \
                        revise, give requirement_id and text. To retire, give action, \
                        requirement_id and reason.";
            Failure::usage(format!("a proposal has no `{name}`"), hint)
        };
        let flow = match (criteria, script.map(Script::input).transpose()?) {
            (Some(criteria), script) => {
                let flow =
                    NewFlow::new(criteria.input()?).workdir(dir).with(script, NewFlow::script);
                let flow = flow.with(name, NewFlow::name).with(alone, NewFlow::alone);
                Some(flow.with(login, NewFlow::login).with(after, NewFlow::after))
            }
            (None, Some(_)) => return Err(need("criteria")),
            (None, None) => None,
        };
        let action = action.unwrap_or(match (&id, &text) {
            (None, None) if stage == Stage::Bind => Action::Bind,
            (None, _) => Action::Add,
            (Some(_), Some(_)) if stage == Stage::Intent => Action::Revise,
            (Some(_), _) => Action::Bind,
        });
        let (id, text) =
            (id.ok_or_else(|| need("requirement_id")), text.ok_or_else(|| need("text")));
        let proposal = match action {
            Action::Bind => return Ok(Proposal::bind(id?, flow.ok_or_else(|| need("criteria"))?)),
            Action::Add => Proposal::add(text?),
            Action::Revise => Proposal::revise(id?, text?),
            Action::Retire => Proposal::retire(id?, reason.ok_or_else(|| need("reason"))?),
            Action::Restore => Proposal::restore(id?),
        };
        Ok(proposal.with(flow, Proposal::flow))
    }
}

/// Start replaying every approved flow in loop.toml. Gives a `run_id` for get_result. Edit nothing
/// until it ends.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct CheckChange {
    /// Run only these ids; never accepted.
    requirements: Option<Vec<String>>,
    /// Another deployment to check.
    url: Option<String>,
    /// Git commit that vouches for teammates' approvals.
    base: Option<String>,
    /// Flows at once; 1 if they share state.
    jobs: Option<usize>,
    /// Recordings that must all pass.
    repeat: Option<usize>,
    /// Seconds to wait for a busy app (10).
    wait_limit: Option<Seconds>,
    /// The project's folder.
    workdir: Option<PathBuf>,
}

impl Tool for CheckChange {
    const NAME: &str = "check_change";
    type Report = CheckReport;

    async fn run(self, call: Call) -> Result<CheckReport, Failure> {
        // The run outlives this call, so it is on the server's handle.
        let ledger = open(&call.session.loops, self.workdir.as_deref())?;
        let request =
            (self.requirements.into_iter().flatten().fold(Check::new(), Check::requirement))
                .with(self.url, Check::url)
                .with(self.base, Check::base)
                .with(self.jobs, Check::jobs)
                .with(self.repeat, Check::repeat)
                .with(self.wait_limit.map(Into::into), Check::wait_limit);
        let running = ledger.start_check(request).await?;
        let id = running.id().to_owned();
        call.session.spawn(async move {
            if let Err(error) = running.wait().await {
                tracing::warn!(%error, "a check did not finish");
            }
        });
        Ok(call.loops.wait_for_check(&id, Duration::ZERO).await?)
    }
}

fn open(loops: &Loop, dir: Option<&Path>) -> loop_core::Result<Ledger> {
    loops.nearest_ledger(dir.unwrap_or(Path::new(".")))
}
