//! One step under way: its time, and why it stops.

use std::sync::Mutex;
use std::time::Duration;

use loop_eval::NodeId;
use serde_json::Value;
use tokio::time::Instant;

use crate::browser::control::Context;
use crate::browser::playwright::Refusal;
use crate::script::{Action, Place, ScriptStep};

/// Lines of Playwright's log that say why an element could not be acted on.
const OBSTACLES: [&str; 4] =
    ["element is ", "intercepts pointer events", "did not find", "option being selected"];

/// Why a step could not run.
#[derive(Debug, Clone, PartialEq)]
pub struct StepFailure {
    /// Why, in a line.
    pub reason: String,
    /// The elements most like the one asked for.
    pub nearest: Vec<String>,
}

/// What a step leaves for the next to refer to.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Trail {
    /// What it acted on, if that was found by name.
    pub(super) node: Option<NodeId>,
    pub(super) item: Option<NodeId>,
    /// Whether it left a person's attention there.
    pub(super) stays: bool,
    /// Whether it opened a list by itself, which may not have closed.
    pub(super) has_opened: bool,
}

/// What stops a step.
pub(super) enum Stop {
    Refused(Refusal),
    Failed(StepFailure),
}

pub(super) type StepResult<T = ()> = Result<T, Stop>;

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

pub(super) fn failed<T>(reason: String, nearest: Vec<String>) -> StepResult<T> {
    Err(Stop::Failed(StepFailure { reason, nearest }))
}

/// One step under way.
pub(super) struct Attempt<'a> {
    pub(super) trail: &'a Mutex<Trail>,
    pub(super) page: &'a Context,
    pub(super) step: &'a ScriptStep,
    /// When it began, on the recording's clock.
    pub(super) began: f64,
    pub(super) deadline: Instant,
    /// Since when the page has been at rest.
    pub(super) resting: Option<Instant>,
    pub(super) has_opened: bool,
}

fn reason(action: &Action, seconds: f64, refusal: &Refusal) -> String {
    let Some(thing) = action.place().and_then(Place::words).filter(|_| refusal.timed_out()) else {
        return refusal.summary().to_owned();
    };
    let mut log = refusal.log.iter().map(|line| line.trim_start_matches([' ', '-']));
    match log
        .rfind(|line| OBSTACLES.iter().any(|it| line.contains(it)) && !line.contains(", enabled"))
    {
        Some(obstacle) => format!("{thing} could not be used within {seconds} s: {obstacle}"),
        None if refusal.logs("performing")
            || refusal.logs("attempting") && !refusal.logs("detached") =>
        {
            format!("the page did not take the input on {thing} within {seconds} s")
        }
        None => format!("{thing} went away before it could be used"),
    }
}

impl Attempt<'_> {
    /// The milliseconds that are left. Never 0, which Playwright takes for no limit.
    pub(super) fn time_left(&self) -> u64 {
        (self.deadline.saturating_duration_since(Instant::now()).as_millis() as u64).max(1)
    }

    /// Calls a method on the first element that matches.
    pub(super) async fn on(
        &self,
        selector: &str,
        method: &str,
        mut params: Value,
    ) -> StepResult<Value> {
        params["selector"] = selector.into();
        params["timeout"] = self.time_left().into();
        Ok(self.page.on_frame(method, params).await?)
    }

    /// For how many seconds it has been given time.
    pub(super) fn seconds(&self) -> f64 {
        self.step.timeout.as_secs_f64().max((self.page.watcher().clock.now() - self.began).floor())
    }

    /// A reason, with what the app was still waiting for.
    pub(super) fn held_up(&self, reason: String) -> String {
        match self.page.watcher().pending(self.began, false).held_up_by() {
            Some(work) => format!("{reason}, and {work}"),
            None => reason,
        }
    }

    pub(super) fn reason(&self, refusal: &Refusal) -> String {
        let reason = reason(&self.step.action, self.seconds(), refusal);
        if refusal.timed_out() { self.held_up(reason) } else { reason }
    }

    /// Gives a step with no time-out of its own its time again, or what it `needs` if that is more.
    pub(super) fn renew(&mut self, needs: Duration) {
        self.resting = None;
        if self.step.has_usual_timeout() {
            let most = Duration::from_millis(self.time_to_load());
            self.deadline = Instant::now() + needs.min(most).max(self.step.timeout);
        }
    }

    /// The milliseconds that a document may take, unless the step has a time-out of its own.
    pub(super) fn time_to_load(&self) -> u64 {
        match self.step.has_usual_timeout() {
            true => (1000.0 * self.page.watcher().limits.document) as u64,
            false => self.time_left(),
        }
    }
}
