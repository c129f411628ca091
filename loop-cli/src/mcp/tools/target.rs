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
    /// Steps, or their file.
    script: Option<Script>,
    /// Shell command that serves the app.
    run_cmd: Option<String>,
    /// Such as "390x844".
    viewport: Option<String>,
    /// Such as "iPhone 15".
    device: Option<String>,
    /// Playwright login file to restore.
    storage_state: Option<PathBuf>,
    /// File to save the login to.
    save_state: Option<PathBuf>,
    /// Shell command that resets data first.
    setup: Option<String>,
    /// Milliseconds added to each fetch.
    latency: Option<u64>,
    /// The page's time, in ISO 8601.
    now: Option<String>,
    timezone: Option<String>,
    locale: Option<String>,
    /// light or dark.
    color_scheme: Option<String>,
    /// Each "Name: value".
    header: Option<Vec<String>>,
    /// Recordings that must all pass.
    repeat: Option<usize>,
    /// Seconds to wait for a busy app (10).
    wait_limit: Option<Seconds>,
    /// The project's folder.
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
            .with(self.device, Target::device)
            .with(self.storage_state, Target::storage_state)
            .with(self.wait_limit.map(Into::into), Target::wait_limit)
            .with(self.repeat, Target::repeat)
            .with(self.workdir, Target::workdir))
    }
}
