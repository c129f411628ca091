//! `game`.

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
#[command(mut_arg("duration", |arg| {
    arg.help("How long to watch; with a script, at least this long [default: 10, or until the script ends]")
}))]
pub(crate) struct Game {
    #[command(flatten)]
    target: TargetArgs,

    /// What must hold, in your own words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Text,

    /// Fixes Math.random [default: one is drawn, and every iteration reuses it]
    #[arg(long, value_name = "N")]
    seed: Option<u64>,

    /// The clock that a page runs on
    #[arg(long, value_enum, default_value_t = Clock::Real)]
    clock: Clock,

    /// After how many iterations to advise stopping
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_iterations: usize,

    /// Fail on warnings too: garbage text, error toasts, console errors and failed requests
    #[arg(long)]
    strict: bool,
}

#[derive(Debug, Clone, Copy, clap::ValueEnum)]
enum Clock {
    /// The machine's
    Real,
    /// Exactly 1/60 s a frame, so that every run has the same timeline
    Virtual,
}

impl Game {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let target = self.target.into_target(context).await?;
        let mut request = loop_core::Game::new(target, context.input(self.criteria).await?)
            .max_iterations(self.max_iterations)
            .strict(self.strict)
            .clock(match self.clock {
                Clock::Real => loop_core::report::Clock::Real,
                Clock::Virtual => loop_core::report::Clock::Virtual,
            });
        if let Some(seed) = self.seed {
            request = request.seed(seed);
        }
        Ok(context.answer(&context.loops.game(request).await?))
    }
}
