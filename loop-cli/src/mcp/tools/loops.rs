//! The tools that start a loop, replay it and read it.

use std::path::PathBuf;

use loop_core::Report;
use loop_core::report::{AnyReport, Explanation, SearchReport};
use schemars::JsonSchema;
use serde::Deserialize;

use super::target::Scene;
use super::{CRITERIA, Call, SCRIPT, Tool, With};
use crate::answer::Failure;
use crate::mcp::arguments::{Seconds, Words};

/// Record an app while a script is replayed, and judge every frame against criteria. Gives a
/// verdict, issues and the offending frame. Call it before you fix a bug.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Start {
    /// A URL, an HTML, video or image file, "screen:" or "window:TITLE".
    target: String,
    /// What must hold.
    pass_criteria: Words,
    /// When to advise stopping (5).
    max_iterations: Option<usize>,
    /// Seconds to watch if there is no script.
    duration: Option<Seconds>,
    /// Fail on warnings too.
    strict: Option<bool>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Start {
    const NAME: &str = "loop_start";
    const LESSONS: &[&str] = &[CRITERIA, SCRIPT];
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        let target = self.scene.target(self.target, self.duration)?;
        let request = loop_core::Start::new(target, self.pass_criteria.input()?)
            .with(self.max_iterations, loop_core::Start::max_iterations)
            .with(self.strict, loop_core::Start::strict);
        Ok(call.loops.start(request).await?)
    }
}

/// Replay a loop, game, audit or review after a change to the code. `diff` says what is fixed,
/// unchanged or new.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Iterate {
    /// The id from an earlier report.
    loop_id: String,
    /// Recordings that must all pass.
    repeat: Option<usize>,
    /// Seconds to wait for a busy app (10).
    wait_limit: Option<Seconds>,
}

impl Tool for Iterate {
    const NAME: &str = "loop_iterate";
    type Report = AnyReport;

    async fn run(self, call: Call) -> Result<AnyReport, Failure> {
        let request = loop_core::Resume::new(self.loop_id)
            .with(self.repeat, loop_core::Resume::repeat)
            .with(self.wait_limit.map(Into::into), loop_core::Resume::wait_limit);
        Ok(call.loops.resume_with(request).await?)
    }
}

/// Ask other criteria of a stored recording, with no browser. It does not see changes to the code.
/// Go on with the new `loop_id`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Judge {
    /// The id from an earlier report.
    loop_id: String,
    /// What must hold.
    pass_criteria: Words,
    /// From 1; by default the last.
    iteration: Option<usize>,
}

impl Tool for Judge {
    const NAME: &str = "loop_judge";
    const READ_ONLY: bool = true;
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        let request = loop_core::Judge::new(self.loop_id, self.pass_criteria.input()?)
            .with(self.iteration, loop_core::Judge::iteration);
        Ok(call.loops.judge(request).await?)
    }
}

/// Give a stored report again. Records nothing.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Status {
    /// The id from an earlier report.
    loop_id: String,
    /// From 1; by default the last.
    iteration: Option<usize>,
}

impl Tool for Status {
    const NAME: &str = "loop_status";
    const READ_ONLY: bool = true;
    type Report = AnyReport;

    async fn run(self, call: Call) -> Result<AnyReport, Failure> {
        // The status of a check reads all of its project's source.
        Ok(tokio::task::block_in_place(|| match self.iteration {
            Some(number) => call.loops.iteration(&self.loop_id, number),
            None => call.loops.status(&self.loop_id),
        })?)
    }
}

/// Find when and where a text was on screen in a stored recording.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Search {
    /// The id from an earlier report.
    loop_id: String,
    text: String,
}

impl Tool for Search {
    const NAME: &str = "loop_search";
    const READ_ONLY: bool = true;
    type Report = SearchReport;

    async fn run(self, call: Call) -> Result<SearchReport, Failure> {
        Ok(tokio::task::block_in_place(|| call.loops.search(&self.loop_id, &self.text))?)
    }
}

/// Play a game with the keys of a script, and judge every frame. Arguments as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Game {
    /// A URL, an HTML, video or image file, "screen:" or "window:TITLE".
    target: String,
    /// What must hold.
    pass_criteria: Words,
    /// Seconds to watch if there is no script.
    duration: Option<Seconds>,
    /// Fixes Math.random.
    seed: Option<u64>,
    /// A virtual one moves 1/60 s a frame.
    clock: Option<Clock>,
    /// When to advise stopping (5).
    max_iterations: Option<usize>,
    #[serde(flatten)]
    scene: Scene,
}

#[derive(Debug, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
enum Clock {
    Real,
    Virtual,
}

impl Tool for Game {
    const NAME: &str = "loop_game";
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        let target = self.scene.target(self.target, self.duration)?;
        let clock = self.clock.map(|clock| match clock {
            Clock::Real => loop_core::report::Clock::Real,
            Clock::Virtual => loop_core::report::Clock::Virtual,
        });
        let request = loop_core::Game::new(target, self.pass_criteria.input()?)
            .with(self.seed, loop_core::Game::seed)
            .with(clock, loop_core::Game::clock)
            .with(self.max_iterations, loop_core::Game::max_iterations);
        Ok(call.loops.game(request).await?)
    }
}

/// Render a video with a shell command, and judge every frame.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct VideoGen {
    /// Criteria, such as `the clip is 5 seconds long`.
    spec: Words,
    generator_cmd: String,
    /// The file that it writes.
    output: PathBuf,
    /// Judged instead of the spec.
    pass_criteria: Option<Words>,
    /// The project's folder.
    workdir: Option<PathBuf>,
    /// When to advise stopping (5).
    max_iterations: Option<usize>,
    /// Seconds for the render (600).
    timeout: Option<Seconds>,
}

impl Tool for VideoGen {
    const NAME: &str = "loop_video_gen";
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        let request = loop_core::VideoGen::new(self.spec.input()?, self.generator_cmd, self.output)
            .with(self.pass_criteria.map(Words::input).transpose()?, loop_core::VideoGen::criteria)
            .with(self.workdir, loop_core::VideoGen::workdir)
            .with(self.max_iterations, loop_core::VideoGen::max_iterations)
            .with(self.timeout.map(Into::into), loop_core::VideoGen::timeout);
        Ok(call.loops.video_gen(request).await?)
    }
}

/// Show how criteria (see loop_start) are read, and what to write instead. Records nothing.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Explain {
    /// What must hold.
    criteria: Words,
}

impl Tool for Explain {
    const NAME: &str = "explain";
    const READ_ONLY: bool = true;
    type Report = Explanation;

    async fn run(self, call: Call) -> Result<Explanation, Failure> {
        Ok(call.loops.explain(self.criteria.input()?).await?)
    }
}
