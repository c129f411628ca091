//! `req`: the requirements ledger.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::ledger::{Ledger, NewFlow, Plan, Preview, Proposal};
use loop_core::report::Draft;

use super::CommandResult;
use super::conditions::ConditionArgs;
use crate::answer::Failure;
use crate::context::Context;
use crate::values::{self, Text};
use crate::{confirm, show};

#[derive(Debug, clap::Subcommand)]
pub(crate) enum Req {
    /// Connect the current folder and its preview
    Init(Init),
    /// Have the model draft requirements from a description
    Propose {
        /// The change, and the behaviour to preserve; or @file, or - for standard input
        #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
        goal: Text,
    },
    /// Draft the flows that an exploration saw to work, each with its trial
    Adopt {
        /// The id that `loop explore` printed
        id: String,
        /// Draft instead the requirements that would settle these warnings
        #[arg(value_name = "WARNING")]
        warnings: Vec<String>,
    },
    /// Draft a new requirement
    Add {
        /// What must keep working, in a sentence
        text: String,
        #[command(flatten)]
        flow: FlowArgs,
    },
    /// Draft a flow for a requirement; without --criteria, the model plans it
    Bind {
        /// The requirement's id, such as R1
        #[arg(value_name = "REQ")]
        id: String,
        #[command(flatten)]
        flow: FlowArgs,
        #[command(flatten)]
        bounds: Bounds,
    },
    /// Draft a new wording, which drops the requirement's flow
    Revise {
        /// The requirement's id, such as R1
        #[arg(value_name = "REQ")]
        id: String,
        /// The new sentence
        text: String,
        #[command(flatten)]
        flow: FlowArgs,
    },
    /// Draft the end of a requirement
    Retire {
        /// The requirement's id, such as R1
        #[arg(value_name = "REQ")]
        id: String,
        /// Why it is no longer required
        #[arg(long)]
        reason: String,
    },
    /// Draft the return of a retired requirement
    Restore {
        /// The requirement's id, such as R1
        #[arg(value_name = "REQ")]
        id: String,
    },
    /// List the requirements and the pending drafts
    List,
    /// Show a draft: what it changes, its flags and its trial
    Show {
        /// The draft's id, or the start of it
        draft: String,
    },
    /// Run a draft's new flows on the preview, without approving them
    Try {
        /// The draft's id [default: that of what was edited by hand in loop.toml]
        draft: Option<String>,
    },
    /// Make a stale draft again, from the ledger as it is now
    Redo {
        /// The draft's id, or the start of it
        draft: String,
    },
    /// Approve drafts; asks on the terminal
    Approve {
        /// The drafts' ids. Several that were made from the same ledger can go together
        #[arg(value_name = "DRAFT", required = true)]
        drafts: Vec<String>,
        /// First make those that are stale again, from the ledger as it is now
        #[arg(long)]
        redo: bool,
    },
    /// Reject drafts; asks on the terminal
    Reject {
        /// The drafts' ids
        #[arg(value_name = "DRAFT", required = true)]
        drafts: Vec<String>,
    },
    /// List the decisions and the checks, newest first
    History {
        /// How many of each
        #[arg(long, value_name = "N", default_value_t = 20)]
        limit: usize,
    },
}

#[derive(Debug, clap::Args)]
pub(crate) struct Init {
    /// A URL, an address such as localhost:3000, or an HTML file in the folder
    url: String,

    /// A command that serves it; it is started once for each check
    #[arg(long, value_name = "CMD")]
    run: Option<String>,

    /// The size of the page [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::viewport)]
    viewport: Option<(u32, u32)>,

    /// A Playwright storage-state file with a login that every flow starts from
    #[arg(long, value_name = "FILE")]
    storage_state: Option<PathBuf>,

    /// How long to wait for an app that is still at work [default: 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    wait_limit: Option<Duration>,

    #[command(flatten)]
    conditions: ConditionArgs,
}

#[derive(Debug, clap::Args)]
pub(crate) struct FlowArgs {
    /// The steps to replay: in words or JSON, a file, or - for standard input
    #[arg(long, value_name = "STEPS", value_parser = values::script, requires = "criteria")]
    script: Option<Text>,

    /// What must hold, in your own words; or @file, or - for standard input
    #[arg(long, value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Option<Text>,

    /// A name by which other flows can start from this one, such as admin
    #[arg(long, requires = "criteria")]
    name: Option<String>,

    /// Start with the cookies and storage that a named flow leaves; that runs once a check
    #[arg(long, value_name = "NAME", requires = "criteria")]
    login: Option<String>,

    /// Replay the steps of a named flow first, in the same page
    #[arg(long, value_name = "NAME", requires = "criteria")]
    after: Option<String>,

    /// Run no other flow beside this one
    #[arg(long, requires = "criteria")]
    alone: bool,
}

#[derive(Debug, clap::Args)]
pub(crate) struct Bounds {
    /// How many times the model sees the page
    #[arg(long, value_name = "N", default_value_t = 3, conflicts_with = "criteria")]
    max_observations: usize,

    /// How many actions may lead to an observation
    #[arg(long, value_name = "N", default_value_t = 6, conflicts_with = "criteria")]
    max_actions: usize,
}

impl Req {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let ledger = context.loops.nearest_ledger(".")?;
        let proposal = match self {
            Self::Add { text, flow } => flow.attach(Proposal::add(text), context).await?,
            Self::Revise { id, text, flow } => {
                flow.attach(Proposal::revise(id, text), context).await?
            }
            Self::Bind { id, flow, bounds } => match flow.read(context).await? {
                Some(flow) => Proposal::bind(id, flow),
                None => {
                    let plan = Plan::new(id).max_observations(bounds.max_observations);
                    let draft = ledger.plan_flow(plan.max_actions(bounds.max_actions)).await?;
                    return Ok(context.answer(&draft));
                }
            },
            Self::Propose { goal } => {
                let goal = context.input(goal).await?;
                return Ok(context.answer(&ledger.plan_requirements(goal).await?));
            }
            Self::Adopt { id, warnings } => {
                return Ok(context.answer(&ledger.adopt(&id, &warnings).await?));
            }
            Self::Retire { id, reason } => Proposal::retire(id, reason),
            Self::Restore { id } => Proposal::restore(id),
            Self::Init(init) => return init.run(context),
            Self::List => return Ok(context.answer(&ledger.list()?)),
            Self::Show { draft } => return Ok(context.answer(&ledger.draft(&draft)?)),
            Self::Try { draft } => {
                return Ok(context.answer(&ledger.try_draft(draft.as_deref()).await?));
            }
            Self::Redo { draft } => return Ok(context.answer(&ledger.redo(&draft)?)),
            Self::History { limit } => return Ok(context.answer(&ledger.history(limit)?)),
            Self::Approve { drafts, redo } => return approve(context, &ledger, drafts, redo).await,
            Self::Reject { drafts } => return reject(context, &ledger, &drafts).await,
        };
        Ok(context.answer(&ledger.propose([proposal]).await?))
    }
}

impl Init {
    fn run(self, context: &Context) -> CommandResult {
        let mut preview = Preview::new(self.url).conditions(self.conditions.into());
        if let Some(command) = self.run {
            preview = preview.run(command);
        }
        if let Some((width, height)) = self.viewport {
            preview = preview.viewport(width, height);
        }
        if let Some(path) = self.storage_state {
            preview = preview.storage_state(path);
        }
        if let Some(limit) = self.wait_limit {
            preview = preview.wait_limit(limit);
        }
        Ok(context.answer(&context.loops.ledger(".")?.init(preview)?))
    }
}

impl FlowArgs {
    async fn read(self, context: &Context) -> Result<Option<NewFlow>, Failure> {
        let Some(criteria) = self.criteria else { return Ok(None) };
        let flow = NewFlow::new(context.input(criteria).await?).workdir(".").alone(self.alone);
        let flow = self.name.into_iter().fold(flow, NewFlow::name);
        let flow = self.login.into_iter().fold(flow, NewFlow::login);
        let flow = self.after.into_iter().fold(flow, NewFlow::after);
        Ok(Some(match self.script {
            Some(script) => flow.script(context.input(script).await?),
            None => flow,
        }))
    }

    async fn attach(self, proposal: Proposal, context: &Context) -> Result<Proposal, Failure> {
        Ok(self.read(context).await?.into_iter().fold(proposal, Proposal::flow))
    }
}

async fn approve(
    context: &Context,
    ledger: &Ledger,
    mut ids: Vec<String>,
    redo: bool,
) -> CommandResult {
    confirm::require_terminal("approve")?;
    if redo {
        for id in &mut ids {
            *id = ledger.redo(id)?.draft_id;
        }
    }
    let approver = context.loops.approver(ledger.dir())?;
    let shown = ask(context, "approve", &approver.review(&ids)?).await?;
    Ok(context.answer(&approver.approve(shown)?))
}

async fn reject(context: &Context, ledger: &Ledger, ids: &[String]) -> CommandResult {
    confirm::require_terminal("reject")?;
    let drafts: Vec<_> = ids.iter().map(|id| ledger.draft(id)).collect::<Result<_, _>>()?;
    let shown = ask(context, "reject", &drafts).await?;
    Ok(context.answer(&context.loops.approver(ledger.dir())?.reject(shown)?))
}

/// Gives the full ids of the drafts that the person saw and said yes to.
async fn ask(context: &Context, verb: &str, drafts: &[Draft]) -> Result<Vec<String>, Failure> {
    confirm::ask(context, show::question(verb, drafts)).await?;
    Ok(drafts.iter().map(|draft| draft.draft_id.clone()).collect())
}
