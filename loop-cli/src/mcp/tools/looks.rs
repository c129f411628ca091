//! The tools that look at a target without pass criteria.

use std::path::PathBuf;

use loop_core::report::{CaptureReport, LookReport, MonitorReport, Packet, RecordReport};
use loop_core::{Conditions, Report, Target};
use schemars::JsonSchema;
use serde::Deserialize;

use super::target::Scene;
use super::{Call, Tool, With};
use crate::answer::Failure;
use crate::mcp::arguments::{Seconds, Words};

/// As many of a monitor's checks as end within a call, at the usual interval.
const CHECKS: usize = 4;

/// See a page, after any script: a screenshot, and an `outline` in the phrases that steps and
/// criteria take. Arguments as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Look {
    /// A URL or an HTML file.
    url: String,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Look {
    const NAME: &str = "loop_look";
    type Report = LookReport;

    async fn run(self, call: Call) -> Result<LookReport, Failure> {
        Ok(call.loops.look(loop_core::Look::new(self.scene.target(self.url, None)?)).await?)
    }
}

/// Open a window for your user, and get what they do there as steps. It ends when they close it.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Record {
    /// A URL or an HTML file.
    url: String,
    /// File for the steps.
    out: Option<PathBuf>,
    /// Seconds until it closes.
    duration: Option<Seconds>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Record {
    const NAME: &str = "loop_record";
    type Report = RecordReport;

    async fn run(self, call: Call) -> Result<RecordReport, Failure> {
        let request = loop_core::Record::new(self.scene.target(self.url, self.duration)?);
        Ok(call.loops.record(request.with(self.out, loop_core::Record::out)).await?)
    }
}

/// Watch for an event (`an error toast appears`) or the breach of a rule (`no black frames`).
/// Arguments as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Monitor {
    /// A target, or a folder of videos.
    source: String,
    condition: Words,
    /// Seconds between checks (10).
    interval: Option<Seconds>,
    /// 4, or 10 with an interval.
    max_checks: Option<usize>,
    /// Length of a check (5).
    sample_seconds: Option<Seconds>,
    /// End at the first event.
    until_first: Option<bool>,
    /// Subfolders too.
    recursive: Option<bool>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Monitor {
    const NAME: &str = "loop_monitor";
    type Report = MonitorReport;

    async fn run(self, call: Call) -> Result<MonitorReport, Failure> {
        let source = self.scene.target(self.source, self.sample_seconds)?;
        let checks = self.max_checks.or(self.interval.is_none().then_some(CHECKS));
        let request = loop_core::Monitor::new(source, self.condition.input()?)
            .with(self.interval.map(Into::into), loop_core::Monitor::interval)
            .with(checks, loop_core::Monitor::max_checks)
            .with(self.until_first, loop_core::Monitor::until_first)
            .with(self.recursive, loop_core::Monitor::recursive);
        Ok(call.loops.monitor(request).await?)
    }
}

/// Record with no verdict. Gives the video and `warnings`. Arguments as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Capture {
    /// A URL, an HTML, video or image file, "screen:" or "window:TITLE".
    target: String,
    /// Seconds to watch if there is no script.
    duration: Option<Seconds>,
    /// Folder to copy it to.
    out_dir: Option<PathBuf>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Capture {
    const NAME: &str = "capture";
    type Report = CaptureReport;

    async fn run(self, call: Call) -> Result<CaptureReport, Failure> {
        let request = loop_core::Capture::new(self.scene.target(self.target, self.duration)?)
            .with(self.out_dir, loop_core::Capture::out_dir);
        Ok(call.loops.capture(request).await?)
    }
}

/// Use a local app as a tester would, and get its bugs with their steps. No criteria. It changes data.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Explore {
    /// A URL or an HTML file.
    url: String,
    /// Seconds (120).
    budget: Option<Seconds>,
    seed: Option<u64>,
    /// Shell command that serves the app.
    run_cmd: Option<String>,
    /// Playwright login file to restore.
    storage_state: Option<PathBuf>,
    /// Shell command that resets data first.
    setup: Option<String>,
    /// The project's folder.
    workdir: Option<PathBuf>,
}

impl Tool for Explore {
    const NAME: &str = "explore";
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        let target = Target::new(self.url)
            .conditions(Conditions::new().with(self.setup, Conditions::setup))
            .with(self.run_cmd, Target::run)
            .with(self.storage_state, Target::storage_state)
            .with(self.workdir, Target::workdir);
        let request = loop_core::Explore::new(target)
            .with(self.budget.map(Into::into), loop_core::Explore::budget)
            .with(self.seed, loop_core::Explore::seed);
        Ok(call.loops.explore(request).await?)
    }
}

/// Find what is broken, cut off, unreadable or dead on a page, with no criteria. It clicks
/// controls, so use a development copy. Arguments as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Audit {
    /// A URL or an HTML file.
    url: String,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Audit {
    const NAME: &str = "audit";
    type Report = Report;

    async fn run(self, call: Call) -> Result<Report, Failure> {
        Ok(call.loops.audit(loop_core::Audit::new(self.scene.target(self.url, None)?)).await?)
    }
}

/// The audit, criteria and tests at once. Gives a `status` and the `changes` to make. Arguments as
/// for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Review {
    /// A URL or an HTML file.
    url: String,
    /// What the page should be, in any words.
    goal: Option<Words>,
    /// What must hold.
    criteria: Option<Words>,
    /// Shell commands that must succeed.
    tests: Option<Vec<String>>,
    /// Explore too.
    explore: Option<bool>,
    /// Seconds to watch if there is no script.
    duration: Option<Seconds>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Review {
    const NAME: &str = "review";
    type Report = Packet;

    async fn run(self, call: Call) -> Result<Packet, Failure> {
        let request = loop_core::Review::new(self.scene.target(self.url, self.duration)?)
            .with(self.explore, loop_core::Review::explore)
            .with(self.goal.map(Words::input).transpose()?, loop_core::Review::goal)
            .with(self.criteria.map(Words::input).transpose()?, loop_core::Review::criteria);
        let request = self.tests.into_iter().flatten().fold(request, loop_core::Review::test);
        Ok(call.loops.review(request).await?)
    }
}
