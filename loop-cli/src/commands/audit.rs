//! `audit`.

use std::path::PathBuf;

use loop_core::Target;

use super::CommandResult;
use super::browser::BrowserArgs;
use crate::context::Context;
use crate::values::{self, Text};

#[derive(Debug, clap::Args)]
#[command(mut_arg("wait_limit", |it| {
it.help("How long to wait for an app that is still at work [default: 10]")
}))]
pub(crate) struct Audit {
    /// A URL, an address such as localhost:3000, or an HTML file
    url: String,

    /// Steps whose states are audited too: in words or JSON, a file, or - for standard input
    #[arg(long, value_name = "STEPS", value_parser = values::script)]
    script: Option<Text>,

    /// A command that serves the page; it is ended after each audit
    #[arg(long, value_name = "CMD")]
    run: Option<String>,

    /// The findings to ignore [default: loop-audit.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// After how many iterations to advise stopping
    #[arg(long, value_name = "N", default_value_t = 5)]
    max_iterations: usize,

    /// A size to audit at; give it again for more [default: 1280x720 and 390x844]
    #[arg(long, value_name = "WxH", value_parser = values::viewport, help_heading = "Browser")]
    viewport: Vec<(u32, u32)>,

    /// Write the storage state to a file after the last step
    #[arg(long, value_name = "FILE", help_heading = "Browser")]
    save_state: Option<PathBuf>,

    #[command(flatten)]
    browser: BrowserArgs,
}

impl Audit {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let mut target = self.browser.into_target(self.url);
        target = self.save_state.into_iter().fold(target, Target::save_state);
        if let Some(script) = self.script {
            target = target.script(context.input(script).await?);
        }
        if let Some(command) = self.run {
            target = target.run(command);
        }
        let mut request = loop_core::Audit::new(target).max_iterations(self.max_iterations);
        for (width, height) in self.viewport {
            request = request.viewport(width, height);
        }
        if let Some(path) = self.config {
            request = request.config(path);
        }
        Ok(context.answer(&context.loops.audit(request).await?))
    }
}
