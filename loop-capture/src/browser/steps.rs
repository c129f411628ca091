//! Takes the steps of a script.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::{Step, StepPhase};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::{Instant, timeout, timeout_at};

use super::driver::{Refusal, lock};
use super::nearest::nearest;
use super::page::{BrowserPage, Context};
use super::probe::Input;
use super::value;
use crate::script::{Action, Place, ScriptStep};

const TARGET: &str = include_str!("scripts/target.js");
const ADDRESS: &str = include_str!("scripts/address.js");
const CANDIDATES: &str = include_str!("scripts/candidates.js");
const CANDIDATES_TIMEOUT: Duration = Duration::from_secs(2);
/// A wait that goes on past its time asks so often whether it still should.
const EXTENSION: Duration = Duration::from_secs(1);
/// On a busy machine, an action gets so many times as long as the look at its element took.
const LOOKS: u32 = 30;
/// The pointer moves in so many parts when it drags, as some pages ignore a jump.
const DRAG_MOVES: u32 = 8;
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

/// The element that a step acts on.
#[derive(Debug, Default, Deserialize)]
#[serde(default, rename_all = "camelCase")]
struct Target {
    label: Option<String>,
    submits_on_click: bool,
    submits_on_enter: bool,
    secret: bool,
    disabled: bool,
}

impl Target {
    fn new(facts: Result<Value, Refusal>) -> Self {
        // An element that cannot be looked at may be a password field.
        let unknown = Self { secret: true, ..Self::default() };
        facts.ok().and_then(|facts| serde_json::from_value(facts).ok()).unwrap_or(unknown)
    }
}

/// One step under way.
struct Attempt<'a> {
    page: &'a Context,
    step: &'a ScriptStep,
    /// When it began, on the recording's clock.
    began: f64,
    deadline: Instant,
}

impl BrowserPage {
    pub(super) async fn take_step(&self, step: &ScriptStep) -> Result<(), StepFailure> {
        let (page, action) = (&self.context, &step.action);
        let began = page.watcher().clock.now();
        let mut attempt = Attempt { page, step, began, deadline: Instant::now() + step.timeout };
        let found = page.unless_broken(attempt.find(action)).await;
        let described = self.describe(step, found.as_ref().ok());
        let result = match found {
            Ok(_) => {
                page.watcher().arm(described.clone(), inputs(action));
                page.unless_broken(attempt.act(action)).await
            }
            Err(refusal) => Err(refusal),
        };
        match result {
            Ok(()) => {
                page.caught_up(|watcher| !watcher.is_armed()).await;
                page.watcher().end_step(described, StepPhase::Finished);
                Ok(())
            }
            Err(refusal) => {
                let reason = self.masked(attempt.reason(&refusal));
                let nearest = self.nearest_to(action.selector()).await;
                let failure = StepFailure { reason: reason.clone(), nearest: nearest.clone() };
                page.watcher().end_step(described, StepPhase::Failed { reason, nearest });
                Err(failure)
            }
        }
    }

    /// The step as criteria and reports see it. What it types into a password field becomes a secret.
    fn describe(&self, step: &ScriptStep, target: Option<&Target>) -> Step {
        let action = &step.action;
        let (value, typed) = match action {
            Action::Fill { value: text, .. } | Action::Type { text, .. } => (Some(text), true),
            Action::Press { key, .. } | Action::Hold { key, .. } => {
                (Some(key), key.chars().count() == 1)
            }
            Action::Select { value, .. } | Action::Goto { url: value } => (Some(value), false),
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
        Step {
            number: step.number,
            action: action.name().to_owned(),
            selector: action.selector().map(|selector| self.masked(selector.to_owned())),
            label: target.and_then(|target| target.label.clone()),
            value,
            submits: target.is_some_and(|target| submits(action, target)),
            pointer: None,
        }
    }

    fn masked(&self, text: String) -> String {
        lock(&self.secrets).iter().fold(text, |text, secret| text.replace(secret, "•••"))
    }

    async fn nearest_to(&self, selector: Option<&str>) -> Vec<String> {
        let Some(selector) = selector else { return Vec::new() };
        let listing = self.context.unless_broken(self.context.evaluate(CANDIDATES, &Value::Null));
        let Ok(Ok(candidates)) = timeout(CANDIDATES_TIMEOUT, listing).await else {
            return Vec::new();
        };
        nearest(selector, serde_json::from_value(candidates).unwrap_or_default())
    }
}

fn submits(action: &Action, target: &Target) -> bool {
    match action {
        Action::Click { .. } | Action::DoubleClick { .. } => target.submits_on_click,
        Action::Press { key, .. } => key.ends_with("Enter") && target.submits_on_enter,
        Action::Type { text, .. } => text.contains('\n') && target.submits_on_enter,
        _ => false,
    }
}

/// The kinds of input, the first of which to reach the page starts an action.
fn inputs(action: &Action) -> &'static [Input] {
    match action {
        Action::Click { .. }
        | Action::DoubleClick { .. }
        | Action::Hover { .. }
        | Action::Check { .. }
        | Action::Uncheck { .. }
        | Action::Drag { .. } => &[Input::Pointer],
        Action::Fill { .. } | Action::Press { .. } | Action::Type { .. } | Action::Hold { .. } => {
            &[Input::Focus, Input::Key, Input::Edit]
        }
        Action::Select { .. } | Action::Upload { .. } => &[Input::Edit],
        Action::Scroll { .. } => &[Input::Pointer, Input::Wheel],
        Action::Goto { .. }
        | Action::Reload
        | Action::Wait { .. }
        | Action::WaitFor { .. }
        | Action::Expect { .. } => &[],
    }
}

fn reason(action: &Action, seconds: f64, refusal: &Refusal) -> String {
    let Some(selector) = action.selector().filter(|_| refusal.timed_out()) else {
        return refusal.summary().to_owned();
    };
    let says = |words| refusal.log.iter().any(|line| line.contains(words));
    let mut log = refusal.log.iter().map(|line| line.trim_start_matches([' ', '-']));
    match log
        .rfind(|line| OBSTACLES.iter().any(|it| line.contains(it)) && !line.contains(", enabled"))
    {
        Some(obstacle) => format!("{selector} could not be used within {seconds} s: {obstacle}"),
        None if says("resolved to hidden") => {
            format!("{selector} was still hidden after {seconds} s")
        }
        None if says("performing") || says("attempting") && !says("detached") => {
            format!("the page did not take the input on {selector} within {seconds} s")
        }
        None => match action {
            Action::Drag { to: Place::Selector(to), .. } => {
                format!("{selector} and {to} were not both found within {seconds} s")
            }
            _ => format!("nothing matched {selector} within {seconds} s"),
        },
    }
}

impl Attempt<'_> {
    /// The milliseconds that are left. Never 0, which Playwright takes for no limit.
    fn time_left(&self) -> u64 {
        (self.deadline.saturating_duration_since(Instant::now()).as_millis() as u64).max(1)
    }

    /// Calls a method on the first element that matches.
    async fn on(&self, selector: &str, method: &str, mut params: Value) -> Result<Value, Refusal> {
        params["selector"] = selector.into();
        params["timeout"] = self.time_left().into();
        self.page.on_frame(method, params).await
    }

    /// Why the step could not run, with what the app was still waiting for.
    fn reason(&self, refusal: &Refusal) -> String {
        let watcher = self.page.watcher();
        let seconds =
            self.step.timeout.as_secs_f64().max((watcher.clock.now() - self.began).floor());
        let reason = reason(&self.step.action, seconds, refusal);
        match watcher.pending(self.began, false).held_up_by().filter(|_| refusal.timed_out()) {
            Some(work) => format!("{reason}, and {work}"),
            None => reason,
        }
    }

    async fn wait_for(&mut self, selector: &str, state: &str) -> Result<Value, Refusal> {
        let params = json!({ "state": state, "omitReturnValue": true });
        while let Err(refusal) = self.on(selector, "waitForSelector", params.clone()).await {
            if !refusal.timed_out() || !self.step.has_usual_timeout() {
                return Err(refusal);
            }
            // On a busy machine the time can run out before the browser has looked at all.
            let seen = self.page.on_frame("isVisible", json!({ "selector": selector })).await;
            if seen.is_ok_and(|it| it["value"] == true) {
                break;
            } else if !self.page.extends(self.step, self.began) {
                return Err(refusal);
            }
            self.deadline = Instant::now() + EXTENSION;
        }
        self.renew(Duration::ZERO);
        Ok(Value::Null)
    }

    /// Gives a step with no time-out of its own its time again, or what it `needs` if that is more.
    fn renew(&mut self, needs: Duration) {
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

    /// The element, if plain CSS finds it and it shows. The general way is slower, as it first loads
    /// Playwright's selector engine among the page's own scripts.
    async fn glance_at(&self, selector: &str) -> Option<Target> {
        let query = json!({ "css": selector });
        let facts = timeout_at(self.deadline, self.page.glance(TARGET, &query)).await.ok()?;
        facts.ok().filter(Value::is_object).map(|facts| Target::new(Ok(facts)))
    }

    async fn look_at(&self, selector: &str) -> Target {
        if let Some(target) = self.glance_at(selector).await {
            return target;
        }
        let call = value::invocation(TARGET, &Value::Null);
        Target::new(
            self.on(selector, "evalOnSelector", call).await.map(|it| value::plain(&it["value"])),
        )
    }

    /// Waits for the element that an action needs, and describes it.
    async fn find(&mut self, action: &Action) -> Result<Target, Refusal> {
        let Some(selector) = action.selector() else {
            return Ok(match action {
                Action::Click { place: Place::Point { x, y } }
                | Action::DoubleClick { place: Place::Point { x, y } } => {
                    Target::new(self.page.evaluate(TARGET, &json!({ "point": [x, y] })).await)
                }
                Action::Press { .. } | Action::Type { .. } | Action::Hold { .. } => {
                    Target::new(self.page.evaluate(TARGET, &json!({ "focused": true })).await)
                }
                _ => Target::default(),
            });
        };
        let state = match action {
            Action::WaitFor { .. } => return Ok(Target::default()),
            Action::Upload { .. } => "attached",
            _ => "visible",
        };
        let mut asked = Instant::now();
        let target = match self.glance_at(selector).await {
            Some(target) => target,
            None => {
                self.wait_for(selector, state).await?;
                asked = Instant::now();
                self.look_at(selector).await
            }
        };
        self.renew(LOOKS * asked.elapsed());
        if target.disabled && matches!(action, Action::Click { .. }) {
            // A button often has another label until it is enabled.
            self.on(selector, "click", json!({ "trial": true })).await?;
            return Ok(self.look_at(selector).await);
        }
        Ok(target)
    }

    async fn act(&mut self, action: &Action) -> Result<(), Refusal> {
        let page = self.page;
        let done = match action {
            Action::Goto { url } => self.go_to(url).await,
            Action::Reload => {
                page.on_page(
                    "reload",
                    json!({ "waitUntil": "commit", "timeout": self.time_to_load() }),
                )
                .await
            }
            Action::Click { place } => self.click(place, 1).await,
            Action::DoubleClick { place } => self.click(place, 2).await,
            Action::Hover { place } => self.move_to(place, 1).await,
            Action::Check { selector } => self.on(selector, "check", json!({})).await,
            Action::Uncheck { selector } => self.on(selector, "uncheck", json!({})).await,
            Action::Fill { selector, value } => {
                self.on(selector, "fill", json!({ "value": value })).await
            }
            Action::Select { selector, value } => {
                self.on(selector, "selectOption", json!({ "options": [{ "valueOrLabel": value }] }))
                    .await
            }
            Action::Press { key, selector } => {
                self.focus(selector.as_deref()).await?;
                page.press(key).await
            }
            Action::Type { text, selector } => {
                self.focus(selector.as_deref()).await?;
                page.on_page("keyboardType", json!({ "text": text })).await
            }
            Action::Hold { key, duration } => {
                page.on_page("keyboardDown", json!({ "key": key })).await?;
                page.pass(*duration).await;
                page.on_page("keyboardUp", json!({ "key": key })).await
            }
            Action::Drag { from, to } => self.drag(from, to).await,
            Action::Upload { selector, paths } => {
                let payloads =
                    paths.iter().map(|path| payload(path)).collect::<Result<Value, _>>()?;
                self.on(selector, "setInputFiles", json!({ "payloads": payloads })).await
            }
            Action::Scroll { dx, dy, selector } => self.scroll(*dx, *dy, selector.as_deref()).await,
            Action::Wait { duration } => {
                page.pass(*duration).await;
                return Ok(());
            }
            Action::WaitFor { selector } => self.wait_for(selector, "visible").await,
            Action::Expect { .. } => return Ok(()),
        };
        match done {
            // A button may close its own tab before Playwright has heard back from it.
            Err(refusal)
                if refusal.message.contains("has been closed") && !page.watcher().is_armed() =>
            {
                Ok(())
            }
            // The click was made. The page that it leads to is waited for like any other.
            Err(refusal)
                if refusal.timed_out()
                    && refusal.log.iter().any(|it| it.contains("action done")) =>
            {
                Ok(())
            }
            done => done.map(drop),
        }
    }

    async fn go_to(&self, address: &str) -> Result<Value, Refusal> {
        let here = self.page.evaluate(ADDRESS, &Value::Null).await.unwrap_or_default();
        let joined =
            url::Url::parse(super::driver::text(&here)).and_then(|here| here.join(address));
        let url = joined.map_or_else(|_| address.to_owned(), String::from);
        self.page.watcher().head_for(Some(&url));
        let params = json!({ "url": url, "waitUntil": "commit", "timeout": self.time_to_load() });
        self.page.on_frame("goto", params).await
    }

    async fn click(&self, place: &Place, count: u32) -> Result<Value, Refusal> {
        match place {
            Place::Selector(selector) => {
                self.on(selector, "click", json!({ "clickCount": count })).await
            }
            Place::Point { x, y } => {
                self.page
                    .on_page("mouseClick", json!({ "x": x, "y": y, "clickCount": count }))
                    .await
            }
        }
    }

    async fn move_to(&self, place: &Place, moves: u32) -> Result<Value, Refusal> {
        match place {
            Place::Selector(selector) => self.on(selector, "hover", json!({})).await,
            Place::Point { x, y } => {
                self.page.on_page("mouseMove", json!({ "x": x, "y": y, "steps": moves })).await
            }
        }
    }

    async fn focus(&self, selector: Option<&str>) -> Result<(), Refusal> {
        let Some(selector) = selector else { return Ok(()) };
        self.on(selector, "focus", json!({})).await.map(drop)
    }

    async fn drag(&self, from: &Place, to: &Place) -> Result<Value, Refusal> {
        if let (Place::Selector(source), Place::Selector(target)) = (from, to) {
            let params = json!({ "source": source, "target": target, "steps": DRAG_MOVES, "timeout": self.time_left() });
            return self.page.on_frame("dragAndDrop", params).await;
        }
        self.move_to(from, 1).await?;
        self.page.on_page("mouseDown", json!({})).await?;
        self.move_to(to, DRAG_MOVES).await?;
        self.page.on_page("mouseUp", json!({})).await
    }

    async fn scroll(&self, dx: f64, dy: f64, selector: Option<&str>) -> Result<Value, Refusal> {
        if let Some(selector) = selector {
            self.on(selector, "hover", json!({})).await?;
        } else {
            let (x, y) = (self.page.size.0 / 2.0, self.page.size.1 / 2.0);
            self.page.on_page("mouseMove", json!({ "x": x, "y": y })).await?;
        }
        self.page.on_page("mouseWheel", json!({ "deltaX": dx, "deltaY": dy })).await
    }
}

/// A file by its content, since the browser may be on another machine.
fn payload(path: &std::path::Path) -> Result<Value, Refusal> {
    let bytes = std::fs::read(path)
        .map_err(|cause| Refusal::new(format!("could not read {}: {cause}", path.display())))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(json!({ "name": name, "buffer": BASE64_STANDARD.encode(bytes) }))
}
