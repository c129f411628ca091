//! `record`.

use std::path::PathBuf;

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("target", |it| it.value_name("URL").help(super::look::URL)),
    mut_arg("duration", |it| it.help("After how long to close the window [default: 3600]")),
    mut_arg("script", |it| it.hide(true)),
    mut_arg("headed", |it| it.hide(true))
)]
pub(crate) struct Record {
    /// The file to write the steps to
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,

    #[command(flatten)]
    target: TargetArgs,
}

impl Record {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let request = loop_core::Record::new(self.target.into_target(context).await?);
        let request = self.out.into_iter().fold(request, loop_core::Record::out);
        Ok(context.answer_so_far(&context.loops.record(request).await?))
    }
}
