//! `monitor`.

use std::time::Duration;

use super::CommandResult;
use super::target::TargetArgs;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
#[command(
    mut_arg("target", |arg| {
        arg.index(1)
            .value_name("SOURCE")
            .help("A folder of videos and images, a URL, screen: or window:<part of its title>")
    }),
    mut_arg("duration", |arg| {
        arg.long("sample-seconds").help("How long a check records a page, a window or the screen [default: 5]")
    })
)]
pub(crate) struct Monitor {
    #[command(flatten)]
    source: TargetArgs,

    /// An event ("an error toast appears"), or a rule whose breach is one ("no black frames")
    #[arg(value_parser = values::criteria, allow_hyphen_values = true, index = 2)]
    condition: Text,

    /// The time from the start of one check to that of the next
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, default_value = "10", allow_negative_numbers = true)]
    interval: Duration,

    /// After how many checks to end
    #[arg(long, value_name = "N", default_value_t = 10)]
    max_checks: usize,

    /// End at the first event
    #[arg(long)]
    until_first: bool,

    /// Watch a folder's subfolders too
    #[arg(long)]
    recursive: bool,

    /// Post each event here, signed with the key in LOOP_WEBHOOK_SECRET
    #[arg(long, value_name = "URL")]
    webhook: Option<String>,
}

impl Monitor {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let source = self.source.into_target(context).await?;
        let mut request = loop_core::Monitor::new(source, context.input(self.condition).await?)
            .interval(self.interval)
            .max_checks(self.max_checks)
            .until_first(self.until_first)
            .recursive(self.recursive);
        if let Some(url) = self.webhook {
            request = request.webhook(url);
        }
        Ok(context.answer(&context.loops.monitor(request).await?))
    }
}
