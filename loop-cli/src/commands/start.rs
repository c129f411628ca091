//! `start`, `iterate`, `judge` and `explain`.

use std::time::Duration;

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
pub(crate) struct Start {
    #[command(flatten)]
    target: TargetArgs,

    /// What must hold, in your own words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Text,

    /// After how many iterations to advise stopping
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_iterations: usize,

    /// Fail on warnings too: garbage text, error toasts, console errors and failed requests
    #[arg(long)]
    strict: bool,
}

impl Start {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let target = self.target.into_target(context).await?;
        let request = loop_core::Start::new(target, context.input(self.criteria).await?)
            .max_iterations(self.max_iterations)
            .strict(self.strict);
        Ok(context.answer(&context.loops.start(request).await?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Iterate {
    /// The loop's id, or the start of it
    id: String,

    /// From now on, record N times, and pass only if all do
    #[arg(long, value_name = "N")]
    repeat: Option<usize>,

    /// From now on, how long to wait for an app that is still at work
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    wait_limit: Option<Duration>,
}

impl Iterate {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let mut request = loop_core::Resume::new(self.id);
        if let Some(count) = self.repeat {
            request = request.repeat(count);
        }
        if let Some(limit) = self.wait_limit {
            request = request.wait_limit(limit);
        }
        Ok(context.answer_so_far(&context.loops.resume_with(request).await?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Judge {
    /// The id of a loop, a capture or a look, or the start of it
    id: String,

    /// What must hold, in your own words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Text,

    /// Which iteration's recording, instead of the last
    #[arg(long, value_name = "N")]
    iteration: Option<usize>,
}

impl Judge {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let mut request = loop_core::Judge::new(self.id, context.input(self.criteria).await?);
        if let Some(number) = self.iteration {
            request = request.iteration(number);
        }
        Ok(context.answer(&context.loops.judge(request).await?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Explain {
    /// The criteria, in your own words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Text,
}

impl Explain {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let criteria = context.input(self.criteria).await?;
        Ok(context.answer(&context.loops.explain(criteria).await?))
    }
}
