//! What the page can ask to have done in a workspace.

use std::sync::Arc;

use axum::http::StatusCode;
use loop_core::ledger::{Check, Ledger, NewFlow, Preset, Proposal};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::task::block_in_place;

use super::refusal::Refusal;
use super::workspace::Workspace;

#[derive(Deserialize)]
#[serde(tag = "action", rename_all = "snake_case", deny_unknown_fields)]
pub(super) enum Action {
    Connect {
        url: String,
        run: String,
    },
    Add {
        text: String,
    },
    Revise {
        id: String,
        text: String,
    },
    Retire {
        id: String,
        reason: String,
    },
    Restore {
        id: String,
    },
    Bind {
        id: String,
        criteria: String,
        script: String,
        #[serde(default)]
        together: Together,
    },
    Explain {
        criteria: String,
        script: String,
    },
    Look {
        script: String,
        #[serde(default)]
        together: Together,
    },
    Propose {
        goal: String,
    },
    Plan {
        id: String,
    },
    Approve {
        drafts: Vec<String>,
    },
    Reject {
        drafts: Vec<String>,
    },
    Redo {
        draft: String,
    },
    Check,
    Cancel {
        run_id: Option<String>,
    },
    Preset {
        preset: Preset,
    },
    StartOver,
}

/// How a flow goes with others. An empty name is none.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub(super) struct Together {
    name: String,
    login: String,
    after: String,
    alone: bool,
}

impl Action {
    pub(super) async fn perform(self, workspace: Arc<Workspace>) -> Result<Value, Refusal> {
        self.permit(&workspace)?;
        let ledger = workspace.ledger()?;
        let approver = || workspace.loops.approver(ledger.dir());
        Ok(match self {
            Self::Connect { url, run } => {
                json!(ledger.reconnect(url.trim(), given(run).as_deref().map(str::trim))?)
            }
            Self::Add { text } => propose(&ledger, Proposal::add(text)).await?,
            Self::Revise { id, text } => propose(&ledger, Proposal::revise(id, text)).await?,
            Self::Retire { id, reason } => propose(&ledger, Proposal::retire(id, reason)).await?,
            Self::Restore { id } => propose(&ledger, Proposal::restore(id)).await?,
            Self::Approve { drafts } => json!(approver()?.approve(drafts)?),
            Self::Reject { drafts } => json!(approver()?.reject(drafts)?),
            Self::Redo { draft } => json!(ledger.redo(&draft)?),
            Self::Cancel { run_id } => {
                workspace.cancel();
                // A check that another process runs is not this workspace's job.
                if let Some(id) = run_id {
                    workspace.loops.stop_check(&workspace.check(&id)?.run_id)?;
                }
                json!({})
            }
            Self::Bind {
                id,
                criteria,
                script,
                together: Together { name, login, after, alone },
            } => {
                let flow = given(script).into_iter().fold(NewFlow::new(criteria), NewFlow::script);
                let flow = given(name).into_iter().fold(flow.alone(alone), NewFlow::name);
                let flow = given(login).into_iter().fold(flow, NewFlow::login);
                let flow = given(after).into_iter().fold(flow, NewFlow::after);
                let job = workspace.begin().await?;
                propose(&job.loops.ledger(ledger.dir())?, Proposal::bind(id, flow)).await?
            }
            Self::Explain { criteria, script } => {
                json!(block_in_place(|| workspace.loops.explain_flow(&script, &criteria)))
            }
            Self::Look { script, together: Together { login, after, .. } } => {
                let job = workspace.begin().await?;
                json!(
                    job.loops
                        .ledger(ledger.dir())?
                        .outline(given(script).map(Into::into), given(login), given(after))
                        .await?
                )
            }
            Self::Propose { goal } => {
                let job = workspace.begin().await?;
                json!(job.loops.ledger(ledger.dir())?.plan_requirements(goal).await?)
            }
            Self::Plan { id } => {
                let job = workspace.begin().await?;
                json!(job.loops.ledger(ledger.dir())?.plan_flow(id.as_str()).await?)
            }
            Self::Check => {
                let job = workspace.begin().await?;
                let running = job.loops.ledger(ledger.dir())?.start_check(Check::new()).await?;
                let started = json!({ "run_id": running.id() });
                // How it ends is in its report, which the page follows.
                tokio::spawn(async move { drop((running.wait().await, job)) });
                started
            }
            Self::Preset { preset } => {
                let job = workspace.begin().await?;
                let draft = workspace.copy(None)?.0.with_handle(&job.loops).apply(preset).await?;
                workspace.copy(Some(preset))?;
                json!({ "draft": draft })
            }
            Self::StartOver => {
                let _floor = workspace.take_floor()?;
                workspace.discard().map(|()| json!({}))?
            }
        })
    }

    fn permit(&self, workspace: &Workspace) -> Result<(), Refusal> {
        let (code, message, hint) = match self {
            Self::Approve { .. } | Self::Reject { .. } if !workspace.may_approve => (
                "needs_person",
                "this server was not started at a terminal, so it cannot decide on drafts",
                "Run `loop serve` or `loop req approve` in your own terminal.",
            ),
            Self::Connect { .. } if workspace.is_sample() => (
                "samples_only",
                "the sample keeps its own preview",
                "Connect your project instead.",
            ),
            // A script can name an address, a file or a variable.
            Self::Bind { .. } | Self::Explain { .. } | Self::Look { .. }
                if workspace.is_visitors() =>
            {
                ("samples_only", "a public server takes no scripts", "Use the presets.")
            }
            _ => return Ok(()),
        };
        Err(Refusal::new(StatusCode::FORBIDDEN, code, message, hint))
    }
}

/// What a field of a form holds, unless it was left blank.
fn given(text: String) -> Option<String> {
    Some(text).filter(|text| !text.trim().is_empty())
}

async fn propose(ledger: &Ledger, proposal: Proposal) -> Result<Value, Refusal> {
    Ok(json!(ledger.propose([proposal]).await?))
}
