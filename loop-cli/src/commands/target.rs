//! The arguments of every command that records a target.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::Target;

use super::conditions::ConditionArgs;
use crate::answer::Failure;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
pub(crate) struct TargetArgs {
    /// A URL, an address such as localhost:3000, an HTML, video or image file, screen: or window:TITLE
    target: String,

    /// The steps to replay: in words or JSON, a file, or - for standard input
    #[arg(long, value_name = "STEPS", value_parser = values::script)]
    script: Option<Text>,

    /// How long to watch when there is no script [default: 8; for capture, 10]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true)]
    duration: Option<Duration>,

    /// A command that serves the target; it is ended after each recording
    #[arg(long, value_name = "CMD")]
    run: Option<String>,

    /// The size of the page [default: 1280x720]
    #[arg(long, value_name = "WxH", value_parser = values::viewport, help_heading = "Browser")]
    viewport: Option<(u32, u32)>,

    /// One of Playwright's devices to emulate, such as "iPhone 15"
    #[arg(long, value_name = "NAME", help_heading = "Browser")]
    device: Option<String>,

    /// A Playwright storage-state file with a login to restore
    #[arg(long, value_name = "FILE", help_heading = "Browser")]
    storage_state: Option<PathBuf>,

    /// Write the storage state to a file after the last step
    #[arg(long, value_name = "FILE", help_heading = "Browser")]
    save_state: Option<PathBuf>,

    /// Record N times, and pass only if all do
    #[arg(long, value_name = "N", help_heading = "Browser")]
    repeat: Option<usize>,

    /// How long to wait for an app that is still at work [default: 10, and 30 for a request]
    #[arg(long, value_name = "SECONDS", value_parser = values::seconds, allow_negative_numbers = true, help_heading = "Browser")]
    wait_limit: Option<Duration>,

    /// Show the browser's window
    #[arg(long, help_heading = "Browser")]
    headed: bool,

    #[command(flatten)]
    conditions: ConditionArgs,
}

impl TargetArgs {
    pub(crate) async fn into_target(self, context: &Context) -> Result<Target, Failure> {
        let mut target =
            Target::new(self.target).headed(self.headed).conditions(self.conditions.into());
        target = self.save_state.into_iter().fold(target, Target::save_state);
        if let Some(script) = self.script {
            target = target.script(context.input(script).await?);
        }
        if let Some(duration) = self.duration {
            target = target.duration(duration);
        }
        if let Some(command) = self.run {
            target = target.run(command);
        }
        if let Some((width, height)) = self.viewport {
            target = target.viewport(width, height);
        }
        if let Some(device) = self.device {
            target = target.device(device);
        }
        if let Some(path) = self.storage_state {
            target = target.storage_state(path);
        }
        if let Some(count) = self.repeat {
            target = target.repeat(count);
        }
        if let Some(limit) = self.wait_limit {
            target = target.wait_limit(limit);
        }
        Ok(target)
    }
}
