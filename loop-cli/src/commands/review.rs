//! `review`, `match` and `stop`.

use std::time::Duration;

use super::CommandResult;
use super::target::TargetArgs;
use crate::answer::Failure;
use crate::context::Context;
use crate::values::{self, Text};

/// What a review looks at, on its own or in each round of a match.
#[derive(Debug, clap::Args)]
struct ReviewArgs {
    /// What must hold, in your own words; or @file, or - for standard input
    #[arg(long, value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Option<Text>,

    /// A command that must succeed; give it once for each
    #[arg(long = "test", value_name = "CMD")]
    tests: Vec<String>,

    /// A command that reads the packet so far as JSON, and prints further issues
    #[arg(long, value_name = "CMD")]
    analyst: Option<String>,

    /// Explore the app too: send its forms and follow its links, which changes its data
    #[arg(long)]
    explore: bool,

    /// How long each exploration may take [default: 120]
    #[arg(long, value_name = "SECONDS", requires = "explore", value_parser = values::seconds, allow_negative_numbers = true)]
    budget: Option<Duration>,

    /// Let the exploration change data on hosts other than this machine
    #[arg(long, requires = "explore")]
    allow_remote: bool,

    /// How long each command may take [default: 1800]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    #[command(flatten)]
    target: TargetArgs,
}

impl ReviewArgs {
    async fn into_request(self, context: &Context) -> Result<loop_core::Review, Failure> {
        let request = loop_core::Review::new(self.target.into_target(context).await?);
        let request = request.explore(self.explore).allow_remote(self.allow_remote);
        let request = self.budget.into_iter().fold(request, loop_core::Review::budget);
        let mut request = self.tests.into_iter().fold(request, loop_core::Review::test);
        if let Some(criteria) = self.criteria {
            request = request.criteria(context.input(criteria).await?);
        }
        if let Some(command) = self.analyst {
            request = request.analyst(command);
        }
        if let Some(timeout) = self.timeout {
            request = request.timeout(timeout);
        }
        Ok(request)
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("target", |arg| arg.value_name("URL").help("The page: a URL or an HTML file")))]
pub(crate) struct Review {
    /// What the page is meant to be, for an analyst or a vision model to judge; or @file
    #[arg(long, value_name = "TEXT", value_parser = values::criteria, allow_hyphen_values = true)]
    goal: Option<Text>,

    #[command(flatten)]
    review: ReviewArgs,
}

impl Review {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let mut request = self.review.into_request(context).await?;
        if let Some(goal) = self.goal {
            request = request.goal(context.input(goal).await?);
        }
        Ok(context.answer(&context.loops.review(request).await?))
    }
}

#[derive(Debug, clap::Args)]
#[command(mut_arg("target", |arg| {
    arg.long("url").value_name("URL").help("The page: a URL or an HTML file, which need not exist yet")
}))]
pub(crate) struct Match {
    /// What to build, in any words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    goal: Text,

    /// The command that edits the app, such as a coding agent; its prompt is on standard input
    #[arg(long, value_name = "CMD")]
    generator: String,

    /// After how many rounds to end
    #[arg(long, value_name = "N", default_value_t = 8)]
    max_rounds: usize,

    #[command(flatten)]
    review: ReviewArgs,
}

impl Match {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let (goal, review) =
            (context.input(self.goal).await?, self.review.into_request(context).await?);
        let request =
            loop_core::Match::new(goal, self.generator, review).max_rounds(self.max_rounds);
        Ok(context.answer_so_far(&context.loops.run_match(request).await?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Stop {
    /// The id of a match, a monitor or a check, or the start of it
    id: String,
}

impl Stop {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        Ok(context.answer(&context.loops.stop(&self.id).await?))
    }
}
