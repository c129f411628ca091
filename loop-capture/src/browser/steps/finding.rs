//! Waits for the element that a step needs, for as long as it may still come.

use std::time::Duration;

use loop_eval::{Aim, Found, NodeId, Today, Use};
use serde_json::{Value, json};
use tokio::time::{Instant, sleep, timeout, timeout_at};

use super::attempt::{Attempt, StepFailure, StepResult, Stop, failed};
use super::nearest::nearest;
use super::target::{self, Held, TargetElement, Way};
use crate::browser::playwright::value;
use crate::browser::watching::{INTO_FRAME, Patience};
use crate::lock::lock;
use crate::script::{Action, Place};

const CANDIDATES: &str = include_str!("../scripts/candidates.js");
const MAY_CHANGE: &str = include_str!("../scripts/may_change.js");
const TODAY: &str = include_str!("../scripts/today.js");
const CANDIDATES_TIMEOUT: Duration = Duration::from_secs(2);
/// How often a missing element is looked for.
const LOOK_EVERY: Duration = Duration::from_millis(40);
/// A page that has been at rest for so long will not show what it lacks.
const REST: Duration = Duration::from_secs(1);
/// On a busy machine, an action gets so many times as long as the look at its element took.
const LOOKS: u32 = 30;
/// What Playwright says of a selector that can never match.
const MALFORMED: [&str; 5] =
    ["parsing", "Unknown engine", "not a valid", "Malformed", "SyntaxError"];

/// Why there is nothing to act on yet.
enum Lack {
    Hidden,
    Missing,
    Model(Found),
}

fn purpose(action: &Action) -> Use {
    match action {
        Action::Check { .. } | Action::Uncheck { .. } => Use::Toggle,
        Action::Fill { .. } | Action::Press { .. } | Action::Type { .. } => Use::Fill,
        Action::Select { .. } => Use::Choose,
        Action::Upload { .. } => Use::Upload,
        Action::Drag { .. } => Use::Drag,
        Action::Scroll { .. } => Use::Area,
        Action::Hover { .. } | Action::WaitFor { .. } => Use::Point,
        _ => Use::Click,
    }
}

impl Attempt<'_> {
    /// Whether the step could act at once, or never will.
    pub(super) async fn is_ready(&self) -> bool {
        let step = self.step;
        let Some(place) = step.action.place().filter(|it| it.words().is_some()) else {
            return true;
        };
        match self.look(place, purpose(&step.action)).await {
            Ok(Ok(held)) => !(held.target.disabled && matches!(step.action, Action::Click { .. })),
            Ok(Err(lack)) => matches!(lack, Lack::Model(Found::Several(_) | Found::Unrevealed(..))),
            Err(_) => true,
        }
    }

    /// Waits for the element that the step needs, and describes it.
    pub(super) async fn find(&mut self) -> StepResult<Held> {
        let action = &self.step.action;
        let query = match (action, action.place()) {
            (Action::WaitFor { .. }, _) => return Ok(Held::default()),
            (Action::Click { .. } | Action::DoubleClick { .. }, Some(Place::Point { x, y })) => {
                json!({ "point": [x, y] })
            }
            (Action::Press { .. } | Action::Type { .. } | Action::Hold { .. }, None) => {
                json!({ "focused": true })
            }
            (_, None | Some(Place::Point { .. })) => return Ok(Held::default()),
            (_, Some(place)) => {
                let held = self.locate(place, purpose(action)).await?;
                if !(held.target.disabled && matches!(action, Action::Click { .. })) {
                    return Ok(held);
                }
                // A button often has another label until it is enabled.
                self.on(&held.selector, "click", json!({ "trial": true })).await?;
                return Ok(self.hold(&held.selector).await?.map_or(held.clone(), |it| Held {
                    node: held.node,
                    item: held.item,
                    ..it
                }));
            }
        };
        Ok(Held { target: self.ask(&query).await, ..Held::default() })
    }

    /// The element at a point, or with the focus.
    pub(super) async fn ask(&self, query: &Value) -> TargetElement {
        let facts = self.page.evaluate(target::SCRIPT, query).await;
        facts.ok().and_then(TargetElement::read).unwrap_or_else(TargetElement::unknown)
    }

    pub(super) async fn locate(&mut self, place: &Place, purpose: Use) -> StepResult<Held> {
        let mut revealed = None;
        let mut may_close = lock(self.trail).has_opened;
        loop {
            let asked = Instant::now();
            let lack = match self.look(place, purpose).await? {
                Ok(held) => {
                    self.renew(LOOKS * asked.elapsed());
                    return Ok(held);
                }
                Err(lack) => lack,
            };
            match lack {
                Lack::Model(Found::Unrevealed(node, _)) if revealed.replace(node) != Some(node) => {
                    let selector = self.selector_of(node);
                    let _ = self.on(&selector, "hover", json!({ "force": true })).await;
                    self.pause().await;
                }
                // A person who has chosen from a list that stays open closes it to go on.
                Lack::Model(Found::Covered) if std::mem::take(&mut may_close) => {
                    self.page.press("Escape").await?;
                    self.pause().await;
                }
                lack if !self.waits_on(asked.elapsed()).await => {
                    return self.give_up(place, lack).await;
                }
                _ => {}
            }
        }
    }

    /// Waits a little, unless what is missing cannot come any more. The last look took `spent`.
    pub(super) async fn waits_on(&mut self, spent: Duration) -> bool {
        let is_patient =
            matches!(self.step.action, Action::WaitFor { .. }) || !self.step.has_usual_timeout();
        let is_busy = {
            let watcher = self.page.watcher();
            watcher.is_stalled
                || watcher.network.is_listening()
                || watcher.pending(self.began, false).work.iter().any(|it| !it.is_overdue)
        };
        if is_patient || is_busy {
            self.resting = None;
        } else if self.resting.get_or_insert_with(Instant::now).elapsed() >= REST {
            if self.page.glance(MAY_CHANGE, &Value::Null).await.is_ok_and(|it| it == false) {
                return false;
            }
            self.resting = None;
        }
        if Instant::now() >= self.deadline && !self.page.extends(self.step, self.began) {
            self.resting = None;
            return false;
        }
        sleep(LOOK_EVERY.max(spent.min(REST))).await;
        true
    }

    /// Lets the page answer a part of the step.
    pub(super) async fn pause(&self) {
        match self.page.game {
            Some(_) => self.page.pass(LOOK_EVERY).await,
            None => self.page.settle(Patience::Brief).await,
        }
    }

    async fn give_up(&self, place: &Place, lack: Lack) -> StepResult<Held> {
        let thing = place.words().unwrap_or_default();
        let (within, after) = match self.resting {
            Some(_) => {
                (", and the page is at rest".to_owned(), ", and the page is at rest".to_owned())
            }
            None => {
                (format!(" within {} s", self.seconds()), format!(" after {} s", self.seconds()))
            }
        };
        let (reason, nearest) = match lack {
            Lack::Model(Found::Several(all)) => {
                return failed(
                    format!("{thing} fits several things: {}. Say which", all.join("; ")),
                    Vec::new(),
                );
            }
            Lack::Model(Found::Covered) => {
                (format!("{thing} is behind a dialog or a menu"), Vec::new())
            }
            Lack::Model(Found::Missing(nearest) | Found::Unrevealed(_, nearest))
                if !nearest.is_empty() =>
            {
                (format!("nothing matched {thing}{within}"), nearest)
            }
            Lack::Hidden | Lack::Model(Found::Unrevealed(..)) => {
                (format!("{thing} was still hidden{after}"), self.nearest().await)
            }
            Lack::Missing | Lack::Model(_) => {
                (format!("nothing matched {thing}{within}"), self.nearest().await)
            }
        };
        Err(Stop::Failed(StepFailure { reason: self.held_up(reason), nearest }))
    }

    /// The elements most like the one that the step's selector asks for.
    pub(super) async fn nearest(&self) -> Vec<String> {
        let Some(Place::Selector(selector)) = self.step.action.place() else { return Vec::new() };
        let listing = self.page.unless_broken(self.page.evaluate(CANDIDATES, &Value::Null));
        let Ok(Ok(candidates)) = timeout(CANDIDATES_TIMEOUT, listing).await else {
            return Vec::new();
        };
        nearest(selector, serde_json::from_value(candidates).unwrap_or_default())
    }

    async fn look(&self, place: &Place, purpose: Use) -> StepResult<Result<Held, Lack>> {
        let serves = |held: &Held| held.target.serves(&self.step.action);
        let phrase = match place {
            Place::Point { .. } => return Ok(Ok(Held::default())),
            Place::Named(phrase) => phrase,
            Place::Selector(selector) => {
                let mut lack = Lack::Missing;
                let mut frames = vec![String::new()];
                while let Some(frame) = frames.pop() {
                    match self.hold(&format!("{frame}{selector}")).await? {
                        Some(held) if serves(&held) => return Ok(Ok(held)),
                        Some(_) => lack = Lack::Hidden,
                        None => {}
                    }
                    if frame.is_empty() {
                        frames = self
                            .page
                            .watcher()
                            .frames()
                            .into_iter()
                            .rev()
                            .map(|it| it + INTO_FRAME)
                            .collect();
                    }
                }
                return Ok(Err(lack));
            }
        };
        let aim = self.aim(phrase, purpose).await;
        let snapshot = self.page.watcher().snapshot();
        let (node, way) = match snapshot.find(&aim) {
            Found::It(node) => (node, Way::Own),
            Found::Choice(node) => (node, Way::Click),
            Found::Option(node, label) => (node, Way::Option(label)),
            Found::Unnamed(nodes) => (nodes[0], Way::Among(nodes)),
            lack => return Ok(Err(Lack::Model(lack))),
        };
        Ok(match self.hold(&self.selector_of(node)).await? {
            Some(held) if serves(&held) || held.target.offers_list => {
                Ok(Held { node: Some(node), item: snapshot.item(node), way, ..held })
            }
            Some(_) => Err(Lack::Hidden),
            None => Err(Lack::Missing),
        })
    }

    pub(super) async fn aim<'p>(&'p self, phrase: &'p str, purpose: Use) -> Aim<'p> {
        let value = match &self.step.action {
            Action::Fill { value, .. } | Action::Select { value, .. } => Some(value.as_str()),
            _ => None,
        };
        let trail = *lock(self.trail);
        Aim {
            phrase,
            purpose,
            value,
            last: trail.node,
            last_item: trail.item,
            stays: trail.stays,
            today: self.today().await,
        }
    }

    pub(super) async fn today(&self) -> Today {
        let today = self.page.glance(TODAY, &Value::Null).await.ok();
        today.and_then(|it| serde_json::from_value(it).ok()).unwrap_or(Today::ANY)
    }

    pub(super) fn selector_of(&self, node: NodeId) -> String {
        self.page.watcher().selector_of(node)
    }

    /// The best of the elements that match now, if any does.
    pub(super) async fn hold(&self, selector: &str) -> StepResult<Option<Held>> {
        // Playwright's way is slower, as it first loads its selector engine among the page's scripts.
        let glance = async {
            let is_css = !selector.starts_with("loop=");
            let query = Some(json!({ "css": selector })).filter(|_| is_css)?;
            TargetElement::read(
                timeout_at(self.deadline, self.page.glance(target::SCRIPT, &query))
                    .await
                    .ok()?
                    .ok()?,
            )
        };
        let target = match glance.await {
            Some(target) => Some(target),
            None => {
                let mut call = value::invocation(target::SCRIPT, &Value::Null);
                call["selector"] = selector.into();
                match self.page.on_frame("evalOnSelectorAll", call).await {
                    Ok(reply) => TargetElement::read(value::plain(&reply["value"])),
                    Err(refusal) if MALFORMED.iter().any(|it| refusal.message.contains(it)) => {
                        return Err(refusal.into());
                    }
                    // Its document is being replaced.
                    Err(_) => None,
                }
            }
        };
        Ok(target.map(|target| {
            let selector = match target.nth {
                0 => selector.to_owned(),
                nth => format!("{selector} >> nth={nth}"),
            };
            Held { selector, target, ..Held::default() }
        }))
    }
}
