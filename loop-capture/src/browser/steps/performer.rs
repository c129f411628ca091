//! Takes one step from its start to its end, and has its course observed.

use std::sync::Mutex;

use loop_eval::{Step, StepPhase};
use tokio::time::Instant;

use super::attempt::{Attempt, StepFailure, Stop, Trail};
use super::target::{Held, Way};
use crate::browser::control::Context;
use crate::browser::probe::Input;
use crate::lock::lock;
use crate::script::{Action, Place, ScriptStep};

/// Takes the steps on one page, and remembers what each leaves for the next.
pub(crate) struct Performer {
    context: Context,
    /// Text that must not be shown.
    secrets: Mutex<Vec<String>>,
    trail: Mutex<Trail>,
}

impl Performer {
    pub(crate) fn new(context: Context) -> Self {
        Self { context, secrets: Mutex::default(), trail: Mutex::default() }
    }

    /// Takes the values that a script has from its environment.
    pub(crate) fn add_secrets(&self, secrets: Vec<String>) {
        lock(&self.secrets).extend(secrets.into_iter().filter(|secret| !secret.is_empty()));
    }

    /// Those, and what was typed into password fields.
    pub(crate) fn take_secrets(&self) -> Vec<String> {
        std::mem::take(&mut lock(&self.secrets))
    }

    /// Whether a step could act at once. What is wrong for good is for the step itself to report.
    pub(crate) async fn is_ready_for(&self, step: &ScriptStep) -> bool {
        self.attempt(step).is_ready().await
    }

    fn attempt<'a>(&'a self, step: &'a ScriptStep) -> Attempt<'a> {
        let (page, deadline) = (&self.context, Instant::now() + step.timeout);
        let began = page.watcher().clock.now();
        Attempt {
            trail: &self.trail,
            page,
            step,
            began,
            deadline,
            resting: None,
            has_opened: false,
        }
    }

    pub(crate) async fn take_step(&self, step: &ScriptStep) -> Result<(), StepFailure> {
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
