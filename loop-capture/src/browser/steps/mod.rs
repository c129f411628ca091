//! Takes the steps of a script: [`finding`] waits for a step's element, [`acting`] does the deed,
//! and [`setting`] gives each sort of control its value.

mod acting;
mod finding;
mod nearest;
mod setting;
mod target;

use std::time::Duration;

use loop_eval::{NodeId, Step, StepPhase};
use serde_json::Value;
use tokio::time::Instant;

pub(super) use self::target::INTO_FRAME;
use self::target::{Held, Way};
use super::driver::{Refusal, lock};
use super::page::{BrowserPage, Context};
use super::probe::Input;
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
    node: Option<NodeId>,
    item: Option<NodeId>,
    /// Whether it left a person's attention there.
    stays: bool,
    /// Whether it opened a list by itself, which may not have closed.
    has_opened: bool,
}

/// What stops a step.
enum Stop {
    Refused(Refusal),
    Failed(StepFailure),
}

type Done<T = ()> = Result<T, Stop>;

impl From<Refusal> for Stop {
    fn from(refusal: Refusal) -> Self {
        Self::Refused(refusal)
    }
}

fn failed<T>(reason: String, nearest: Vec<String>) -> Done<T> {
    Err(Stop::Failed(StepFailure { reason, nearest }))
}

/// One step under way.
struct Attempt<'a> {
    tab: &'a BrowserPage,
    page: &'a Context,
    step: &'a ScriptStep,
    /// When it began, on the recording's clock.
    began: f64,
    deadline: Instant,
    /// Since when the page has been at rest.
    resting: Option<Instant>,
    has_opened: bool,
}

impl BrowserPage {
    fn attempt<'a>(&'a self, step: &'a ScriptStep) -> Attempt<'a> {
        let (page, deadline) = (&self.context, Instant::now() + step.timeout);
        let began = page.watcher().clock.now();
        Attempt { tab: self, page, step, began, deadline, resting: None, has_opened: false }
    }

    pub(super) async fn take_step(&self, step: &ScriptStep) -> Result<(), StepFailure> {
        let (page, action) = (&self.context, &step.action);
        if page.watcher().dialogs.begin(step) {
            let described = self.describe(step, None);
            page.watcher().arm(described.clone(), &[]);
            page.watcher().end_step(described, StepPhase::Finished);
            return Ok(());
        }
        let mut attempt = self.attempt(step);
        let found = page.unless_broken(Box::pin(attempt.find())).await;
        let described = self.describe(step, found.as_ref().ok());
        let (node, item) = found.as_ref().map_or((None, None), |it| (it.node, it.item));
        let result = match found {
            Ok(held) => {
                page.watcher().arm(described.clone(), inputs(action, &held));
                page.unless_broken(Box::pin(attempt.act(&held))).await
            }
            Err(stop) => Err(stop),
        };
        if action.acts() {
            let stays = !matches!(action, Action::Click { .. } | Action::Drag { .. });
            let mut trail = lock(&self.trail);
            let (node, item) = match action.place() {
                Some(_) => (node, item),
                None => (trail.node, trail.item),
            };
            *trail = Trail { node, item, stays, has_opened: attempt.has_opened };
        }
        let Err(stop) = result else {
            page.caught_up(|watcher| !watcher.is_armed()).await;
            page.watcher().end_step(described, StepPhase::Finished);
            return Ok(());
        };
        let StepFailure { reason, nearest } = match stop {
            Stop::Failed(failure) => failure,
            Stop::Refused(refusal) => {
                StepFailure { reason: attempt.reason(&refusal), nearest: attempt.nearest().await }
            }
        };
        let reason = self.masked(reason);
        let failure = StepFailure { reason: reason.clone(), nearest: nearest.clone() };
        page.watcher().end_step(described, StepPhase::Failed { reason, nearest });
        Err(failure)
    }

    /// The step as criteria and reports see it. What it types into a password field becomes a secret.
    fn describe(&self, step: &ScriptStep, held: Option<&Held>) -> Step {
        let (action, target) = (&step.action, held.map(|it| &it.target));
        let (value, typed) = match action {
            Action::Fill { value: text, .. } | Action::Type { text, .. } => (Some(text), true),
            Action::Press { key, .. } | Action::Hold { key, .. } => {
                (Some(key), key.chars().count() == 1)
            }
            Action::Select { value, .. } | Action::Goto { url: value } => {
                (Some(value), target.is_some_and(|it| it.secret))
            }
            Action::Mock(mock) => (Some(&mock.url), false),
            _ => (None, false),
        };
        let hidden = typed && target.is_none_or(|target| target.secret);
        let mut secrets = lock(&self.secrets);
        if hidden && target.is_some() {
            secrets.extend(value.filter(|text| text.chars().count() > 1).cloned());
        }
        let tells_secret = |text: &&String| secrets.iter().any(|secret| text.contains(secret));
        let value = value.filter(|text| !hidden && !tells_secret(text)).cloned();
        drop(secrets);
        let is_choice =
            matches!(action, Action::Fill { .. }) && held.is_some_and(Held::is_chosen_from);
        Step {
            number: step.number,
            action: if is_choice { "select" } else { action.name() }.to_owned(),
            selector: action.place().and_then(Place::words).map(|it| self.masked(it.to_owned())),
            label: target.and_then(|target| target.label.clone()),
            value,
            submits: target.is_some_and(|target| target.is_submitted_by(action)),
            pointer: None,
        }
    }

    fn masked(&self, text: String) -> String {
        lock(&self.secrets).iter().fold(text, |text, secret| text.replace(secret, "•••"))
    }
}

/// The kinds of input, the first of which to reach the page starts an action.
fn inputs(action: &Action, held: &Held) -> &'static [Input] {
    const ANY: &[Input] = &[Input::Pointer, Input::Focus, Input::Key, Input::Edit];
    match action {
        Action::Click { .. }
            if held.target.sort == "select" || matches!(held.way, Way::Option(_)) =>
        {
            ANY
        }
        Action::Click { .. }
        | Action::DoubleClick { .. }
        | Action::RightClick { .. }
        | Action::Hover { .. }
        | Action::Check { .. }
        | Action::Uncheck { .. }
        | Action::Drag { .. } => &[Input::Pointer],
        Action::Press { .. } | Action::Type { .. } | Action::Hold { .. } => &ANY[1..],
        Action::Fill { .. } | Action::Select { .. } | Action::Upload { .. } => ANY,
        Action::Scroll { .. } => &[Input::Pointer, Input::Wheel],
        Action::Goto { .. }
        | Action::Reload
        | Action::Back
        | Action::Forward
        | Action::Wait { .. }
        | Action::WaitFor { .. }
        | Action::Expect { .. }
        | Action::Mock(_)
        | Action::Dialog(_) => &[],
    }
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
    fn time_left(&self) -> u64 {
        (self.deadline.saturating_duration_since(Instant::now()).as_millis() as u64).max(1)
    }

    /// Calls a method on the first element that matches.
    async fn on(&self, selector: &str, method: &str, mut params: Value) -> Done<Value> {
        params["selector"] = selector.into();
        params["timeout"] = self.time_left().into();
        Ok(self.page.on_frame(method, params).await?)
    }

    /// For how many seconds it has been given time.
    fn seconds(&self) -> f64 {
        self.step.timeout.as_secs_f64().max((self.page.watcher().clock.now() - self.began).floor())
    }

    /// A reason, with what the app was still waiting for.
    fn held_up(&self, reason: String) -> String {
        match self.page.watcher().pending(self.began, false).held_up_by() {
            Some(work) => format!("{reason}, and {work}"),
            None => reason,
        }
    }

    fn reason(&self, refusal: &Refusal) -> String {
        let reason = reason(&self.step.action, self.seconds(), refusal);
        if refusal.timed_out() { self.held_up(reason) } else { reason }
    }

    /// Gives a step with no time-out of its own its time again, or what it `needs` if that is more.
    fn renew(&mut self, needs: Duration) {
        self.resting = None;
        if self.step.has_usual_timeout() {
            let most = Duration::from_millis(self.time_to_load());
            self.deadline = Instant::now() + needs.min(most).max(self.step.timeout);
        }
    }

    /// The milliseconds that a document may take, unless the step has a time-out of its own.
    fn time_to_load(&self) -> u64 {
        match self.step.has_usual_timeout() {
            true => (1000.0 * self.page.watcher().limits.document) as u64,
            false => self.time_left(),
        }
    }
}
