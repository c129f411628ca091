//! Does what a step says, once its element has been found.

use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::Use;
use serde_json::{Value, json};

use super::attempt::{Attempt, StepResult, Stop, failed};
use super::target::{Held, Way};
use crate::browser::playwright::{Refusal, text};
use crate::browser::watching::Patience;
use crate::script::{Action, Place};

const ADDRESS: &str = include_str!("../scripts/address.js");
/// The pointer moves in so many parts when it drags, as some pages ignore a jump.
const DRAG_MOVES: u32 = 8;
/// An element that still moves after so many milliseconds is taken as it goes.
const RESTLESS_MS: u64 = 700;
/// The least time that taking it so is given.
const FORCED_MS: u64 = 5000;

impl Attempt<'_> {
    pub(super) async fn act(&mut self, held: &Held) -> StepResult {
        match self.do_action(held).await {
            // A button may close its own tab before Playwright has heard back from it.
            Err(Stop::Refused(refusal))
                if refusal.message.contains("has been closed")
                    && !self.page.watcher().is_armed() =>
            {
                Ok(())
            }
            // The click was made. The page that it leads to is waited for like any other.
            Err(Stop::Refused(refusal)) if refusal.timed_out() && refusal.logs("action done") => {
                Ok(())
            }
            done => done,
        }
    }

    async fn do_action(&mut self, held: &Held) -> StepResult {
        let page = self.page;
        match &self.step.action {
            Action::Goto { url } => self.go_to(url).await?,
            Action::Reload => self.travel("reload").await?,
            Action::Back => self.travel("goBack").await?,
            Action::Forward => self.travel("goForward").await?,
            Action::Click { .. } if matches!(held.way, Way::Option(_)) => {
                self.set(held, "", true).await?
            }
            // Its list is the browser's own, and would take the next step's click.
            Action::Click { place: Place::Named(_) } if held.target.sort == "select" => {
                self.focus(held).await?
            }
            Action::Click { place } => self.click_at(place, held, json!({})).await?,
            Action::DoubleClick { place } => {
                self.click_at(place, held, json!({ "clickCount": 2 })).await?
            }
            Action::RightClick { place } => {
                self.click_at(place, held, json!({ "button": "right" })).await?
            }
            Action::Hover { place } => self.move_to(place, held, 1).await?,
            Action::Check { .. } => self.switch(held, true).await?,
            Action::Uncheck { .. } => self.switch(held, false).await?,
            Action::Fill { value, submit, .. } => {
                self.set(held, value, false).await?;
                // Where a list follows what is typed, Enter would take its first entry.
                if *submit && !held.target.offers_list {
                    page.press("Enter").await?;
                }
            }
            Action::Select { value, .. } => self.set(held, value, true).await?,
            Action::Press { key, .. } => {
                self.focus(held).await?;
                page.press(key).await?;
            }
            Action::Type { text, .. } => {
                self.focus(held).await?;
                page.on_page("keyboardType", json!({ "text": text })).await?;
            }
            Action::Hold { key, duration } => {
                page.on_page("keyboardDown", json!({ "key": key })).await?;
                page.pass(*duration).await;
                page.on_page("keyboardUp", json!({ "key": key })).await?;
            }
            Action::Drag { from, to } => self.drag(from, held, to).await?,
            Action::Upload { paths, .. } => self.upload(held, paths).await?,
            Action::Scroll { dx, dy, place } => {
                let middle = Place::Point { x: page.size.0 / 2.0, y: page.size.1 / 2.0 };
                self.move_to(place.as_ref().unwrap_or(&middle), held, 1).await?;
                page.on_page("mouseWheel", json!({ "deltaX": dx, "deltaY": dy })).await?;
            }
            Action::Wait { duration } => page.pass(*duration).await,
            Action::WaitFor { place: Some(place) } => drop(self.locate(place, Use::Point).await?),
            Action::WaitFor { place: None } if page.game.is_some() => self.pause().await,
            Action::WaitFor { place: None } => page.settle(Patience::Full).await,
            Action::Mock(_) | Action::Dialog(_) => page.stand_by(self.step).await?,
            Action::Expect { .. } => {}
        }
        Ok(())
    }

    async fn address(&self) -> String {
        text(&self.page.evaluate(ADDRESS, &Value::Null).await.unwrap_or_default()).to_owned()
    }

    async fn go_to(&self, address: &str) -> StepResult {
        let joined = url::Url::parse(&self.address().await).and_then(|here| here.join(address));
        let url = joined.map_or_else(|_| address.to_owned(), String::from);
        Ok(self.page.go_to(&url, self.time_to_load()).await?)
    }

    async fn travel(&self, method: &str) -> StepResult {
        if let Some(devtools) = { self.page.watcher().front_devtools().cloned() } {
            let history = devtools.send("Page.getNavigationHistory", json!({})).await?;
            let step = i64::from(method == "goForward") - i64::from(method == "goBack");
            let place =
                usize::try_from(history["currentIndex"].as_i64().unwrap_or_default() + step);
            let entry = place.ok().and_then(|it| history["entries"].get(it));
            if entry.is_none_or(|it| it["url"] == "about:blank") && step != 0 {
                return failed("the tab's history has no page there".to_owned(), Vec::new());
            }
        }
        let params = json!({ "waitUntil": "commit", "timeout": self.time_to_load() });
        Ok(self.page.on_page(method, params).await.map(drop)?)
    }

    async fn click_at(&self, place: &Place, held: &Held, mut params: Value) -> StepResult {
        let Place::Point { x, y } = place else { return self.point(held, "click", params).await };
        (params["x"], params["y"]) = (json!(x), json!(y));
        Ok(self.page.on_page("mouseClick", params).await.map(drop)?)
    }

    async fn move_to(&self, place: &Place, held: &Held, moves: u32) -> StepResult {
        let Place::Point { x, y } = place else {
            return self.point(held, "hover", json!({})).await;
        };
        Ok(self
            .page
            .on_page("mouseMove", json!({ "x": x, "y": y, "steps": moves }))
            .await
            .map(drop)?)
    }

    /// Uses the pointer on an element, or on what is drawn for it.
    pub(super) async fn point(&self, held: &Held, method: &str, mut params: Value) -> StepResult {
        if let Some(stand_in) = &held.target.stand_in {
            params["position"] = stand_in.position.clone();
            return self.on(&held.beside(&stand_in.selector), method, params).await.map(drop);
        }
        if !self.is_soon_seen_restless(held).await? {
            match self.on(&held.selector, method, params.clone()).await {
                Err(Stop::Refused(refusal)) if self.only_moves(held, &refusal).await? => {}
                done => return done.map(drop),
            }
        }
        params["selector"] = held.selector.clone().into();
        params["force"] = true.into();
        params["timeout"] = self.time_left().max(FORCED_MS).into();
        Ok(self.page.on_frame(method, params).await.map(drop)?)
    }

    /// Spares an element that moves on and on the wait for the step's time-out. It can miss one.
    async fn is_soon_seen_restless(&self, held: &Held) -> StepResult<bool> {
        let is_lively = self.page.watcher().is_lively() && !self.page.is_virtual();
        if !held.target.is_animated && !is_lively {
            return Ok(false);
        }
        let trial = json!({ "selector": held.selector, "trial": true, "timeout": RESTLESS_MS });
        match self.page.on_frame("hover", trial).await {
            Ok(_) => Ok(false),
            Err(refusal) => self.only_moves(held, &refusal).await,
        }
    }

    /// Whether an element was left untouched for its moving alone, which Playwright waits out.
    async fn only_moves(&self, held: &Held, refusal: &Refusal) -> StepResult<bool> {
        if !refusal.logs("not stable") || refusal.logs("performing") {
            return Ok(false);
        }
        let target = self.hold(&held.selector).await?.map(|it| it.target);
        Ok(target.is_some_and(|it| it.is_shown && !it.is_covered && !it.disabled))
    }

    pub(super) async fn focus(&self, held: &Held) -> StepResult {
        let slider = held.target.slider.as_ref().filter(|_| held.target.sort == "slider");
        match slider.map_or(held.selector.clone(), |it| held.beside(&it.selector)) {
            selector if selector.is_empty() => Ok(()),
            selector => self.on(&selector, "focus", json!({})).await.map(drop),
        }
    }

    async fn drag(&mut self, from: &Place, held: &Held, to: &Place) -> StepResult {
        let end = self.locate(to, Use::Area).await?;
        if from.words().is_some() && to.words().is_some() {
            let (source, target) = (&held.selector, &end.selector);
            let params = json!({ "source": source, "target": target, "steps": DRAG_MOVES, "timeout": self.time_left() });
            return Ok(self.page.on_frame("dragAndDrop", params).await.map(drop)?);
        }
        self.move_to(from, held, 1).await?;
        self.page.on_page("mouseDown", json!({})).await?;
        self.move_to(to, &end, DRAG_MOVES).await?;
        Ok(self.page.on_page("mouseUp", json!({})).await.map(drop)?)
    }

    async fn upload(&mut self, held: &Held, paths: &[PathBuf]) -> StepResult {
        let payloads = paths.iter().map(|path| payload(path)).collect::<Result<Value, _>>()?;
        if held.target.sort == "file" {
            return self
                .on(&held.selector, "setInputFiles", json!({ "payloads": payloads }))
                .await
                .map(drop);
        }
        self.page.watcher().chooser = None;
        self.page
            .on_page("updateSubscription", json!({ "event": "fileChooser", "enabled": true }))
            .await?;
        self.point(held, "click", json!({})).await?;
        loop {
            if let Some(input) = { self.page.watcher().chooser.take() } {
                let params = json!({ "payloads": payloads, "timeout": self.time_left() });
                return Ok(self
                    .page
                    .driver
                    .call(&input, "setInputFiles", params)
                    .await
                    .map(drop)?);
            } else if !self.waits_on(Default::default()).await {
                return failed(
                    format!("a click on {} opened no file chooser", self.thing()),
                    Vec::new(),
                );
            }
        }
    }

    /// The step's element, as the script names it.
    pub(super) fn thing(&self) -> &str {
        self.step.action.place().and_then(Place::words).unwrap_or_default()
    }
}

/// A file by its content, since the browser may be on another machine.
fn payload(path: &Path) -> Result<Value, Refusal> {
    let bytes = std::fs::read(path)
        .map_err(|cause| Refusal::new(format!("could not read {}: {cause}", path.display())))?;
    let name = path.file_name().unwrap_or_default().to_string_lossy();
    Ok(json!({ "name": name, "buffer": BASE64_STANDARD.encode(bytes) }))
}
