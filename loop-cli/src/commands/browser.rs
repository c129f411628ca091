//! The arguments of every command that opens a browser.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::Target;

use super::conditions::ConditionArgs;
use crate::values;

#[derive(Debug, clap::Args)]
pub(super) struct BrowserArgs {
    /// A Playwright storage-state file with a login to restore
    #[arg(long, value_name = "FILE", help_heading = "Browser")]
    storage_state: Option<PathBuf>,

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

impl BrowserArgs {
    pub(super) fn into_target(self, address: String) -> Target {
        let target = Target::new(address).headed(self.headed).conditions(self.conditions.into());
        let target = self.storage_state.into_iter().fold(target, Target::storage_state);
        let target = self.repeat.into_iter().fold(target, Target::repeat);
        self.wait_limit.into_iter().fold(target, Target::wait_limit)
    }
}
