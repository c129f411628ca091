//! The arguments of every command that records a target.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::Target;

use super::browser::BrowserArgs;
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

    /// Write the storage state to a file after the last step
    #[arg(long, value_name = "FILE", help_heading = "Browser")]
    save_state: Option<PathBuf>,

    #[command(flatten)]
    browser: BrowserArgs,
}

impl TargetArgs {
    pub(crate) async fn into_target(self, context: &Context) -> Result<Target, Failure> {
        let mut target = self.browser.into_target(self.target);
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
        Ok(target)
    }
}
