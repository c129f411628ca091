//! The keywords of a Python call, as a request of `loop-core`.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::ledger::{Check, NewFlow, Plan, Preview, Proposal};
use loop_core::report::Clock;
use loop_core::{
    Audit, Capture, Conditions, Explore, Game, Input, Judge, Look, Loop, Match, Monitor, Prune,
    Record, Result, Resume, Review, Start, Target, VideoGen,
};
use serde::Deserialize;
use serde_json::{Value, json};

/// Sets each option of a request that was given: `set!(request, options: name, other => setter)`.
macro_rules! set {
    ($request:expr, $options:ident: $($name:ident $(=> $setter:ident)?),+) => {{
        let mut request = $request;
        $(if let Some(value) = $options.$name.take() {
            request = set!(@call request, value, $name $($setter)?);
        })+
        request
    }};
    (@call $request:ident, $value:ident, $name:ident) => { $request.$name($value) };
    (@call $request:ident, $value:ident, $name:ident $setter:ident) => { $request.$setter($value) };
}

#[derive(Deserialize)]
pub(crate) struct Request {
    call: Call,
    options: Options,
}

/// None approves or rejects a draft: only a person does, at a terminal or in the web UI.
#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Start {
        target: String,
        criteria: Given,
    },
    Game {
        target: String,
        criteria: Given,
    },
    VideoGen {
        spec: Given,
        command: String,
        output: PathBuf,
    },
    Iterate {
        id: String,
    },
    Judge {
        id: String,
        criteria: Given,
    },
    Status {
        id: String,
    },
    Monitor {
        source: String,
        condition: Given,
    },
    Capture {
        target: String,
    },
    Look {
        url: String,
    },
    Record {
        url: String,
    },
    Explain {
        criteria: Given,
    },
    Explore {
        url: String,
    },
    Audit {
        url: String,
    },
    Review {
        url: String,
    },
    Match {
        goal: Given,
        generator: String,
        url: String,
    },
    ExplainFlow {
        steps: String,
        clauses: String,
    },
    Stop {
        id: String,
    },
    Search {
        id: String,
        text: String,
    },
    Viewer {
        id: String,
    },
    List {},
    Prune {},
    Usage {},
    Doctor {},
    Setup {},
    Check {
        project: PathBuf,
    },
    #[serde(untagged)]
    Req(Req),
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Req {
    Init { url: String },
    Propose { goal: Given },
    Adopt { id: String },
    Add { text: String },
    Bind { id: String, criteria: Given },
    Plan { id: String },
    Revise { id: String, text: String },
    Retire { id: String, reason: String },
    Restore { id: String },
    Requirements {},
    Show { draft: String },
    Try {},
    Redo { draft: String },
    History { limit: usize },
    Outline {},
}

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Given {
    Text(String),
    File(PathBuf),
    Script(String),
}

/// Every keyword of every function. Each signature in Python allows only its own.
#[derive(Default, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Options {
    script: Option<Given>,
    duration: Option<Duration>,
    run: Option<String>,
    viewport: Option<(u32, u32)>,
    viewports: Vec<(u32, u32)>,
    device: Option<String>,
    storage_state: Option<PathBuf>,
    save_state: Option<PathBuf>,
    setup: Option<String>,
    latency: Option<Duration>,
    now: Option<String>,
    timezone: Option<String>,
    locale: Option<String>,
    color_scheme: Option<String>,
    header: Vec<String>,
    out: Option<PathBuf>,
    headed: Option<bool>,
    wait_limit: Option<Duration>,
    repeat: Option<usize>,
    workdir: Option<PathBuf>,
    max_iterations: Option<usize>,
    strict: Option<bool>,
    seed: Option<u64>,
    budget: Option<Duration>,
    allow_remote: Option<bool>,
    explore: Option<bool>,
    clock: Option<Clock>,
    criteria: Option<Given>,
    timeout: Option<Duration>,
    iteration: Option<usize>,
    interval: Option<Duration>,
    max_checks: Option<usize>,
    sample_seconds: Option<Duration>,
    until_first: Option<bool>,
    recursive: Option<bool>,
    webhook: Option<String>,
    out_dir: Option<PathBuf>,
    config: Option<PathBuf>,
    goal: Option<Given>,
    test: Vec<String>,
    analyst: Option<String>,
    requirements: Vec<String>,
    url: Option<String>,
    base: Option<String>,
    jobs: Option<usize>,
    shard: Option<(usize, usize)>,
    junit: Option<PathBuf>,
    markdown: Option<PathBuf>,
    merge: Option<Vec<Given>>,
    max_rounds: Option<usize>,
    ids: Option<Vec<String>>,
    older_than: Option<Duration>,
    all: bool,
    dry_run: Option<bool>,
    project: PathBuf,
    warnings: Vec<String>,
    name: Option<String>,
    login: Option<String>,
    after: Option<String>,
    alone: Option<bool>,
    max_observations: Option<usize>,
    max_actions: Option<usize>,
    draft: Option<String>,
}

impl From<Given> for Input {
    fn from(text: Given) -> Self {
        match text {
            Given::Text(text) => text.into(),
            Given::File(path) => path.into(),
            Given::Script(given) => Self::script_or_path(&given),
        }
    }
}

impl Options {
    fn conditions(&mut self) -> Conditions {
        let conditions =
            set!(Conditions::new(), self: setup, latency, now, timezone, locale, color_scheme);
        self.header.drain(..).fold(conditions, Conditions::header)
    }

    fn target(&mut self, address: String) -> Target {
        let target = set!(Target::new(address).conditions(self.conditions()), self: script, duration, run, device, storage_state, save_state, headed, wait_limit, repeat, workdir);
        self.viewport.into_iter().fold(target, |it, (width, height)| it.viewport(width, height))
    }

    fn review(&mut self, url: String) -> Review {
        let review = set!(Review::new(self.target(url)), self: goal, criteria, analyst, timeout, explore, budget, allow_remote);
        self.test.drain(..).fold(review, Review::test)
    }

    fn flow(&mut self, criteria: Given) -> NewFlow {
        set!(NewFlow::new(criteria), self: script, name, login, after, alone)
    }

    fn with_flow(&mut self, proposal: Proposal) -> Proposal {
        self.criteria.take().into_iter().fold(proposal, |it, criteria| it.flow(self.flow(criteria)))
    }
}

impl Request {
    pub(crate) async fn run(self, loops: &Loop) -> Result<Value> {
        let Self { call, options: mut given } = self;
        Ok(match call {
            Call::Start { target, criteria } => {
                let start = Start::new(given.target(target), criteria);
                json!(loops.start(set!(start, given: max_iterations, strict)).await?)
            }
            Call::Game { target, criteria } => {
                let game = Game::new(given.target(target), criteria);
                json!(loops.game(set!(game, given: seed, clock, max_iterations, strict)).await?)
            }
            Call::VideoGen { spec, command, output } => {
                let render = VideoGen::new(spec, command, output);
                let render =
                    set!(render, given: criteria, workdir, timeout, max_iterations, strict);
                json!(loops.video_gen(render).await?)
            }
            Call::Iterate { id } => {
                json!(loops.resume_with(set!(Resume::new(id), given: repeat, wait_limit)).await?)
            }
            Call::Judge { id, criteria } => {
                json!(loops.judge(set!(Judge::new(id, criteria), given: iteration)).await?)
            }
            Call::Status { id } => {
                json!(
                    given
                        .iteration
                        .map_or_else(|| loops.status(&id), |it| loops.iteration(&id, it))?
                )
            }
            Call::Monitor { source, condition } => {
                let monitor = Monitor::new(given.target(source), condition);
                let monitor = set!(monitor, given: interval, max_checks, sample_seconds => sample, until_first, recursive, webhook);
                json!(loops.monitor(monitor).await?)
            }
            Call::Capture { target } => {
                json!(
                    loops.capture(set!(Capture::new(given.target(target)), given: out_dir)).await?
                )
            }
            Call::Look { url } => json!(loops.look(Look::new(given.target(url))).await?),
            Call::Record { url } => {
                json!(loops.record(set!(Record::new(given.target(url)), given: out)).await?)
            }
            Call::Explain { criteria } => json!(loops.explain(criteria).await?),
            Call::Explore { url } => {
                let explore = set!(Explore::new(given.target(url)), given: budget, seed, allow_remote, config);
                json!(loops.explore(explore).await?)
            }
            Call::Audit { url } => {
                let audit = set!(Audit::new(given.target(url)), given: config, max_iterations);
                let audit = given.viewports.into_iter().fold(audit, |it, (w, h)| it.viewport(w, h));
                json!(loops.audit(audit).await?)
            }
            Call::Review { url } => json!(loops.review(given.review(url)).await?),
            Call::Match { goal, generator, url } => {
                let rounds = Match::new(goal, generator, given.review(url));
                json!(loops.run_match(set!(rounds, given: max_rounds)).await?)
            }
            Call::ExplainFlow { steps, clauses } => json!(loops.explain_flow(&steps, &clauses)),
            Call::Stop { id } => json!(loops.stop(&id).await?),
            Call::Search { id, text } => json!(loops.search(&id, &text)?),
            Call::Viewer { id } => json!(loops.viewer(&id, given.out.as_deref())?),
            Call::List {} => json!(loops.list()?),
            Call::Prune {} => {
                let chosen = given.ids.map(Prune::ids).or(given.older_than.map(Prune::older_than));
                let prune = chosen.or(given.all.then(Prune::all)).unwrap_or_default();
                json!(loops.prune(set!(prune, given: dry_run)).await?)
            }
            Call::Usage {} => json!(loops.usage()?),
            Call::Doctor {} => json!(loops.doctor().await?),
            Call::Setup {} => json!(loops.setup().await?),
            Call::Check { project } => {
                let check = set!(Check::new(), given: url, base, jobs, wait_limit, repeat);
                let check = given.requirements.into_iter().fold(check, Check::requirement);
                let check =
                    given.shard.into_iter().fold(check, |it, (index, of)| it.shard(index, of));
                let ledger = loops.nearest_ledger(project)?;
                let report = match given.merge {
                    Some(shards) => {
                        ledger.merge(shards.into_iter().map(Input::from).collect(), check).await?
                    }
                    None => ledger.check(check).await?,
                };
                given.junit.map_or(Ok(()), |path| report.write_junit(path))?;
                given.markdown.map_or(Ok(()), |path| report.write_markdown(path))?;
                json!(report)
            }
            Call::Req(req) => req.run(loops, given).await?,
        })
    }
}

impl Req {
    async fn run(self, loops: &Loop, mut given: Options) -> Result<Value> {
        let ledger = loops.nearest_ledger(&given.project)?;
        let draft = |proposal| ledger.propose([proposal]);
        Ok(match self {
            Self::Init { url } => {
                let preview = Preview::new(url).conditions(given.conditions());
                let preview = set!(preview, given: run, storage_state, wait_limit);
                let preview =
                    given.viewport.into_iter().fold(preview, |it, (w, h)| it.viewport(w, h));
                json!(loops.ledger(&given.project)?.init(preview)?)
            }
            Self::Propose { goal } => json!(ledger.plan_requirements(goal).await?),
            Self::Adopt { id } => json!(ledger.adopt(&id, &given.warnings).await?),
            Self::Add { text } => json!(draft(given.with_flow(Proposal::add(text))).await?),
            Self::Bind { id, criteria } => {
                json!(draft(Proposal::bind(id, given.flow(criteria))).await?)
            }
            Self::Plan { id } => {
                let plan = set!(Plan::new(id), given: max_observations, max_actions);
                json!(ledger.plan_flow(plan).await?)
            }
            Self::Revise { id, text } => {
                json!(draft(given.with_flow(Proposal::revise(id, text))).await?)
            }
            Self::Retire { id, reason } => json!(draft(Proposal::retire(id, reason)).await?),
            Self::Restore { id } => json!(draft(Proposal::restore(id)).await?),
            Self::Requirements {} => json!(ledger.list()?),
            Self::Show { draft } => json!(ledger.draft(&draft)?),
            Self::Try {} => json!(ledger.try_draft(given.draft.as_deref()).await?),
            Self::Redo { draft } => json!(ledger.redo(&draft)?),
            Self::History { limit } => json!(ledger.history(limit)?),
            Self::Outline {} => {
                let script = given.script.map(Input::from);
                json!(ledger.outline(script, given.login, given.after).await?)
            }
        })
    }
}
