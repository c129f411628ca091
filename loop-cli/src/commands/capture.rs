//! `capture` and `search`.

use std::path::PathBuf;

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;

#[derive(Debug, clap::Args)]
pub(crate) struct Capture {
    #[command(flatten)]
    target: TargetArgs,

    /// Also copy the video, the screenshots and the report into this folder
    #[arg(long, value_name = "DIR")]
    out_dir: Option<PathBuf>,
}

impl Capture {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let mut request = loop_core::Capture::new(self.target.into_target(context).await?);
        if let Some(dir) = self.out_dir {
            request = request.out_dir(dir);
        }
        Ok(context.answer(&context.loops.capture(request).await?))
    }
}

#[derive(Debug, clap::Args)]
pub(crate) struct Search {
    /// The id of a loop or capture, or the start of it
    id: String,

    /// The text to look for, in any case
    #[arg(allow_hyphen_values = true)]
    text: String,
}

impl Search {
    pub(super) fn run(self, context: &Context) -> CommandResult {
        Ok(context.answer(&context.loops.search(&self.id, &self.text)?))
    }
}
