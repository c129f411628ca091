//! The tools that look at a target without pass criteria.

use std::path::PathBuf;

use loop_core::Report;
use loop_core::report::{CaptureReport, LookReport, MonitorReport, Packet, RecordReport};
use schemars::JsonSchema;
use serde::Deserialize;

use super::target::Scene;
use super::{Call, SCRIPT, Tool, With};
use crate::answer::Failure;
use crate::mcp::arguments::{Seconds, Words};

/// See a page as Loop does, after a script if you give one: an `outline` in the phrases that criteria
/// take, and a screenshot. Call it before you write criteria. Write scripts as for loop_start.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Look {
    /// A URL, an address such as localhost:3000, or an HTML file.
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

/// Open a window in which your user uses the app, and get their steps in words, with criteria that
/// held when those were replayed. The call lasts until they close the window.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Record {
    /// A URL, an address such as localhost:3000, or an HTML file.
    url: String,
    /// The file to write the steps to.
    out: Option<PathBuf>,
    /// Seconds after which the window closes by itself.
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

/// Watch a page, a window, the screen or a folder of videos for a condition. The call lasts until
/// the last check: about interval times max_checks. The condition is an event, as in `an error
/// toast appears`, or a rule whose breach is one, as in `no black frames`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Monitor {
    /// A URL, a folder of videos and images, "screen:" or "window:TITLE".
    source: String,
    /// What to watch for, in the words of loop_start's criteria.
    condition: Words,
    /// Seconds from the start of one check to that of the next. The default is 10.
    interval: Option<Seconds>,
    /// After how many checks to end. The default is 10.
    max_checks: Option<usize>,
    /// Seconds that a check records. The default is 5.
    sample_seconds: Option<Seconds>,
    /// End at the first event.
    until_first: Option<bool>,
    /// Watch a folder's subfolders too.
    recursive: Option<bool>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Monitor {
    const NAME: &str = "loop_monitor";
    type Report = MonitorReport;

    async fn run(self, call: Call) -> Result<MonitorReport, Failure> {
        let source = self.scene.target(self.source, self.sample_seconds)?;
        let request = loop_core::Monitor::new(source, self.condition.input()?)
            .with(self.interval.map(Into::into), loop_core::Monitor::interval)
            .with(self.max_checks, loop_core::Monitor::max_checks)
            .with(self.until_first, loop_core::Monitor::until_first)
            .with(self.recursive, loop_core::Monitor::recursive);
        Ok(call.loops.monitor(request).await?)
    }
}

/// Record a target with no verdict. Gives the video, and `warnings` for what looked wrong: garbage
/// text, error toasts, console errors and failed requests.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Capture {
    /// A URL, an HTML, video or image file, "screen:" or "window:TITLE".
    target: String,
    /// Seconds to watch when there is no script. The default is 10.
    duration: Option<Seconds>,
    /// A folder to copy the video, the screenshots and the report into.
    out_dir: Option<PathBuf>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Capture {
    const NAME: &str = "capture";
    const LESSONS: &[&str] = &[SCRIPT];
    type Report = CaptureReport;

    async fn run(self, call: Call) -> Result<CaptureReport, Failure> {
        let request = loop_core::Capture::new(self.scene.target(self.target, self.duration)?)
            .with(self.out_dir, loop_core::Capture::out_dir);
        Ok(call.loops.capture(request).await?)
    }
}

/// Find what is broken, cut off, overlapping, unreadable or dead on a page, at desktop and phone
/// size. Needs no criteria. It clicks the page's controls, so use a development copy. After a fix,
/// call loop_iterate.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Audit {
    /// A URL, an address such as localhost:3000, or an HTML file.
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

/// Review a page once: the audit, any criteria and any tests. Gives a feedback packet: `status`
/// (accepted, revise or blocked), what `works`, and the `changes` to make, in order. Write criteria
/// and scripts as for loop_start. After the changes, call loop_iterate.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct Review {
    /// A URL, an address such as localhost:3000, or an HTML file.
    url: String,
    /// What the page is meant to be, in any words. Unless Loop has a vision model, judge it
    /// yourself from the screenshots.
    goal: Option<Words>,
    /// What must hold, in plain English.
    criteria: Option<Words>,
    /// Shell commands that must succeed, such as "npm test".
    tests: Option<Vec<String>>,
    /// Seconds to watch for the criteria when there is no script.
    duration: Option<Seconds>,
    #[serde(flatten)]
    scene: Scene,
}

impl Tool for Review {
    const NAME: &str = "review";
    type Report = Packet;

    async fn run(self, call: Call) -> Result<Packet, Failure> {
        let request = loop_core::Review::new(self.scene.target(self.url, self.duration)?)
            .with(self.goal.map(Words::input).transpose()?, loop_core::Review::goal)
            .with(self.criteria.map(Words::input).transpose()?, loop_core::Review::criteria);
        let request = self.tests.into_iter().flatten().fold(request, loop_core::Review::test);
        Ok(call.loops.review(request).await?)
    }
}
