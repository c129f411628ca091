//! `look`.

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("target", |it| it.value_name("URL").help(URL)),
    mut_arg("duration", |it| it.help(DURATION))
)]
pub(crate) struct Look {
    #[command(flatten)]
    target: TargetArgs,
}

pub(super) const URL: &str = "A URL, an address such as localhost:3000, or an HTML file";
const DURATION: &str = "How long to watch and scroll first, when there is no script [default: only until the page has settled]";

impl Look {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let request = loop_core::Look::new(self.target.into_target(context).await?);
        Ok(context.answer(&context.loops.look(request).await?))
    }
}
