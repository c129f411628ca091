//! The keywords of a Python call, as a request of `loop-core`.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::ledger::Check;
use loop_core::report::Clock;
use loop_core::{
    Audit, Capture, Conditions, Explore, Game, Input, Judge, Look, Loop, Monitor, Record, Result,
    Resume, Review, Start, Target, VideoGen,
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

#[derive(Deserialize)]
#[serde(rename_all = "snake_case")]
enum Call {
    Start { target: String, criteria: Given },
    Game { target: String, criteria: Given },
    VideoGen { spec: Given, command: String, output: PathBuf },
    Iterate { id: String },
    Judge { id: String, criteria: Given },
    Status { id: String },
    Monitor { source: String, condition: Given },
    Capture { target: String },
    Look { url: String },
    Record { url: String },
    Explain { criteria: Given },
    Explore { url: String },
    Audit { url: String },
    Review { url: String },
    Check { project: PathBuf },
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
    fn target(&mut self, address: String) -> Target {
        let conditions =
            set!(Conditions::new(), self: setup, latency, now, timezone, locale, color_scheme);
        let conditions = self.header.drain(..).fold(conditions, Conditions::header);
        let target = set!(Target::new(address).conditions(conditions), self: script, duration, run, device, storage_state, save_state, headed, wait_limit, repeat, workdir);
        self.viewport.into_iter().fold(target, |it, (width, height)| it.viewport(width, height))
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
            Call::Review { url } => {
                let review = set!(Review::new(given.target(url)), given: goal, criteria, analyst, timeout, explore, budget, allow_remote);
                json!(loops.review(given.test.into_iter().fold(review, Review::test)).await?)
            }
            Call::Check { project } => {
                let check = set!(Check::new(), given: url, base, jobs, wait_limit, repeat);
                let check = given.requirements.into_iter().fold(check, Check::requirement);
                let check =
                    given.shard.into_iter().fold(check, |it, (index, of)| it.shard(index, of));
                let report = loops.nearest_ledger(project)?.check(check).await?;
                given.junit.map_or(Ok(()), |path| report.write_junit(path))?;
                given.markdown.map_or(Ok(()), |path| report.write_markdown(path))?;
                json!(report)
            }
        })
    }
}
