//! The tools that start a loop, replay it and read it.

use std::path::PathBuf;

use loop_core::Report;
use loop_core::report::{AnyReport, Explanation};
use schemars::JsonSchema;
use serde::Deserialize;

use super::target::Scene;
use super::{CRITERIA, Call, SCRIPT, Tool, With};
use crate::answer::Failure;
use crate::mcp::arguments::{Seconds, Words};

/// Record a running app while a script is replayed, and judge every frame against criteria. Gives
/// a verdict, the issues and the offending frame. Call it before you fix a bug, then loop_iterate
/// after each change.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Start {
    /// A URL, an address such as localhost:3000, an HTML, video or image file, "screen:" or
    /// "window:TITLE".
    target: String,
    /// What must hold, in plain English.
    pass_criteria: Words,
    /// After how many iterations to advise stopping. The default is 5.
    max_iterations: Option<usize>,
    /// Seconds to watch when there is no script. The default is 8.
    duration: Option<Seconds>,
    /// Fail on warnings too: garbage text, error toasts, console errors and failed requests.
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

/// Replay a loop after you have changed the code, with the same steps and criteria. `diff` says
/// which issues are fixed, unchanged, new or unverified, and a pass after a failure has a
/// before-and-after `proof`. It also repeats a game, a video, an audit or a review. To ask
/// something else, call loop_judge.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Iterate {
    /// The `loop_id` of an earlier report.
    loop_id: String,
    /// How many times to record, from now on. It passes only if all do.
    repeat: Option<usize>,
    /// Seconds to wait, from now on, for an app that is still at work.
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

/// Ask something else of a stored recording, at once and with no browser: reword a clause, or add
/// one. It does not see changes to the code. The report is the first iteration of a new loop: go on
/// with its `loop_id`. Write criteria as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Judge {
    /// The id of a loop, a game, a video, a capture or a look.
    loop_id: String,
    /// What must hold, in plain English.
    pass_criteria: Words,
    /// Which iteration's recording, from 1. The default is the last.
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

/// Give a stored report again. Records nothing, so it does not see changes to the code.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Status {
    /// The id of a loop, a review, a capture, a look, a monitor or a check.
    loop_id: String,
    /// Which iteration, from 1. The default is the last.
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

/// Play a game on a canvas, a page or a window, and judge every frame, with the text that it draws.
/// Give the keys as a script. Math.random is seeded, so loop_iterate replays the same game.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Game {
    /// A URL, an HTML file, "screen:" or "window:TITLE".
    target: String,
    /// What must hold, such as "the score is never negative. the game never freezes".
    pass_criteria: Words,
    /// Seconds to watch. The default is 10, or until the script ends.
    duration: Option<Seconds>,
    /// Fixes Math.random. By default one is drawn, and every iteration reuses it.
    seed: Option<u64>,
    /// The page's clock. A virtual one moves 1/60 s a frame, so every run has the same timeline.
    clock: Option<Clock>,
    /// After how many iterations to advise stopping. The default is 5.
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
    const LESSONS: &[&str] = &[CRITERIA, SCRIPT];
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

/// Render a video with a shell command, and judge every frame of it. loop_iterate renders it again.
/// Write criteria as for loop_start: `the clip is 5 seconds long`, `"Sale" appears`, `no black frames`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct VideoGen {
    /// What the video must show. It is the criteria, unless pass_criteria is given.
    spec: Words,
    /// The shell command that renders it.
    generator_cmd: String,
    /// The video or image that the command writes.
    output: PathBuf,
    /// What to judge instead of the spec.
    pass_criteria: Option<Words>,
    /// The folder that the command runs in and relative paths start from.
    workdir: Option<PathBuf>,
    /// After how many iterations to advise stopping. The default is 5.
    max_iterations: Option<usize>,
    /// Seconds that a render may take. The default is 600.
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

/// Show how each clause of some criteria is read, and a wording to try for one that is not
/// understood. Records nothing.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Explain {
    /// The criteria, in plain English.
    criteria: Words,
}

impl Tool for Explain {
    const NAME: &str = "explain";
    const LESSONS: &[&str] = &[CRITERIA];
    const READ_ONLY: bool = true;
    type Report = Explanation;

    async fn run(self, call: Call) -> Result<Explanation, Failure> {
        Ok(call.loops.explain(self.criteria.input()?).await?)
    }
}
