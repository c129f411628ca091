//! `video-gen`.

use std::path::PathBuf;
use std::time::Duration;

use super::CommandResult;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
pub(crate) struct VideoGen {
    /// What the video must show, in your own words; or @file, or - for standard input
    #[arg(value_parser = values::criteria, allow_hyphen_values = true)]
    spec: Text,

    /// The command that renders it; it runs through the shell, for each iteration
    #[arg(value_name = "CMD")]
    command: String,

    /// The video or image that the command writes
    #[arg(long, value_name = "FILE")]
    output: PathBuf,

    /// What to judge instead of the spec
    #[arg(long, value_parser = values::criteria, allow_hyphen_values = true)]
    criteria: Option<Text>,

    /// The folder that the command runs in and that relative paths start from
    #[arg(long, value_name = "DIR")]
    workdir: Option<PathBuf>,

    /// How long a render may take [default: 600]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    timeout: Option<Duration>,

    /// After how many iterations to advise stopping
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_iterations: usize,

    /// Fail on warnings too, such as garbage text
    #[arg(long)]
    strict: bool,
}

impl VideoGen {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let spec = context.input(self.spec).await?;
        let mut request = loop_core::VideoGen::new(spec, self.command, self.output)
            .max_iterations(self.max_iterations)
            .strict(self.strict);
        if let Some(criteria) = self.criteria {
            request = request.criteria(context.input(criteria).await?);
        }
        if let Some(dir) = self.workdir {
            request = request.workdir(dir);
        }
        if let Some(timeout) = self.timeout {
            request = request.timeout(timeout);
        }
        Ok(context.answer(&context.loops.video_gen(request).await?))
    }
}
