//! `explore`.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::Target;

use super::CommandResult;
use super::browser::BrowserArgs;
use crate::context::Context;
use crate::values;

const WAIT_LIMIT: &str =
    "How long to wait for an app that shows that it is loading [default: 3, and 8 for an audit]";

#[derive(Debug, clap::Args)]
#[command(mut_arg("repeat", |it| it.help("Explore N times, and pass only if all do")), mut_arg("wait_limit", |it| it.help(WAIT_LIMIT)))]
pub(crate) struct Explore {
    /// A URL, an address such as localhost:3000, or an HTML file
    url: String,

    /// How long it may take
    #[arg(long, value_name = "SECONDS", default_value = "120", value_parser = values::seconds, allow_negative_numbers = true)]
    budget: Duration,

    /// What chooses its made-up names, and which item of each kind it tries
    #[arg(long, value_name = "N", default_value_t = 0)]
    seed: u64,

    /// Let it change data on hosts other than this machine
    #[arg(long)]
    allow_remote: bool,

    /// A command that serves the app; it is ended after each exploration
    #[arg(long, value_name = "CMD")]
    run: Option<String>,

    /// The findings to ignore [default: loop-audit.toml, if it is there]
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,

    /// The only size of the page [default: 1280x720, and the audit's other widths]
    #[arg(long, value_name = "WxH", value_parser = values::viewport, help_heading = "Browser")]
    viewport: Option<(u32, u32)>,

    #[command(flatten)]
    browser: BrowserArgs,
}

impl Explore {
    pub(super) async fn run(self, context: &Context) -> CommandResult {
        let target = self.browser.into_target(self.url);
        let target = self.run.into_iter().fold(target, Target::run);
        let target = self
            .viewport
            .into_iter()
            .fold(target, |it, (width, height)| it.viewport(width, height));
        let request = loop_core::Explore::new(target)
            .budget(self.budget)
            .seed(self.seed)
            .allow_remote(self.allow_remote);
        let request = self.config.into_iter().fold(request, loop_core::Explore::config);
        Ok(context.answer(&context.loops.explore(request).await?))
    }
}
