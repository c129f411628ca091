//! The arguments of every tool that records a target.

use std::path::PathBuf;
use std::time::Duration;

use loop_core::{Conditions, Target};
use schemars::JsonSchema;
use serde::Deserialize;

use super::With;
use crate::answer::Failure;
use crate::mcp::arguments::{self, Script, Seconds};

#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Scene {
    /// The steps to replay: lines of words, an array, or a file's path. Recording ends once the
    /// last has settled.
    script: Option<Script>,
    /// A shell command that serves the target, such as "npm run dev". It is ended after each
    /// recording.
    run_cmd: Option<String>,
    /// The size of the page, such as "390x844". The default is 1280x720.
    viewport: Option<String>,
    /// A Playwright storage-state file with a login to restore.
    storage_state: Option<PathBuf>,
    /// A file to write the storage state to after the last step.
    save_state: Option<PathBuf>,
    /// A shell command that resets the app's data before each recording.
    setup: Option<String>,
    /// Milliseconds by which every fetch and XHR is delayed.
    latency: Option<u64>,
    /// The time from which the page's clock runs, such as "2027-03-01T09:30".
    now: Option<String>,
    /// Such as "Europe/Oslo".
    timezone: Option<String>,
    /// Such as "de-DE".
    locale: Option<String>,
    /// "light" or "dark".
    color_scheme: Option<String>,
    /// For the target's origin alone, each such as "Authorization: Bearer ${TOKEN}".
    header: Option<Vec<String>>,
    /// How many times to record. It passes only if all do.
    repeat: Option<usize>,
    /// Seconds to wait for an app that is still at work. The default is 10, and 30 for a request.
    wait_limit: Option<Seconds>,
    /// The folder that commands run in and relative paths start from. The default is the server's.
    workdir: Option<PathBuf>,
}

impl Scene {
    pub(super) fn target(
        self,
        address: String,
        duration: Option<Seconds>,
    ) -> Result<Target, Failure> {
        let viewport = self.viewport.as_deref().map(arguments::viewport).transpose()?;
        let conditions =
            (self.header.into_iter().flatten().fold(Conditions::new(), Conditions::header))
                .with(self.setup, Conditions::setup)
                .with(self.latency.map(Duration::from_millis), Conditions::latency)
                .with(self.now, Conditions::now)
                .with(self.timezone, Conditions::timezone)
                .with(self.locale, Conditions::locale)
                .with(self.color_scheme, Conditions::color_scheme);
        Ok(Target::new(address)
            .conditions(conditions)
            .with(self.save_state, Target::save_state)
            .with(self.script.map(Script::input).transpose()?, Target::script)
            .with(duration.map(Into::into), Target::duration)
            .with(self.run_cmd, Target::run)
            .with(viewport, |target, (width, height)| target.viewport(width, height))
            .with(self.storage_state, Target::storage_state)
            .with(self.wait_limit.map(Into::into), Target::wait_limit)
            .with(self.repeat, Target::repeat)
            .with(self.workdir, Target::workdir))
    }
}
