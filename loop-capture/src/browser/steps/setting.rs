//! Gives a control a value, in the way that its sort takes one.

use std::time::Duration;

use loop_eval::{Aim, CalendarMove, Found, NodeId, Snapshot, Term, Use};
use serde_json::json;

use super::attempt::{Attempt, StepResult, failed};
use super::target::{Held, Slider, Way};
use crate::script::Place;

/// The most months that a calendar is turned by.
const MAX_TURNS: u32 = 240;
/// The most keys that a slider is moved by.
const MAX_NUDGES: usize = 1000;
/// The most options that a failure lists.
const LISTED: usize = 12;

/// The number in `$1,200` or `50%`.
fn figure(text: &str) -> Option<f64> {
    let start = text.find(|c: char| c.is_ascii_digit() || c == '-' || c == '.')?;
    let digits = text[start..].split(|c: char| !c.is_ascii_digit() && !"-.,".contains(c)).next()?;
    let is_grouped =
        digits.split(',').skip(1).all(|it| it.split('.').next().is_some_and(|it| it.len() == 3));
    digits.replace(',', "").parse().ok().filter(|_| is_grouped)
}

impl Attempt<'_> {
    /// `is_choice` is whether the value is to be chosen, where it could be typed as well.
    pub(super) async fn set(&mut self, held: &Held, value: &str, is_choice: bool) -> StepResult {
        let target = &held.target;
        let value = if let Way::Option(own) = &held.way { own } else { value };
        match (&held.way, target.sort.as_str(), &target.slider) {
            (Way::Click, "toggle", _) => self.switch(held, true).await,
            (Way::Click, ..) => self.point(held, "click", json!({})).await,
            (Way::Among(lists), ..) if lists.len() > 1 => self.choose_among(lists, value).await,
            (_, "select", _) => self.choose_natively(held, value).await,
            (_, "toggle", _) => {
                let is_off = ["off", "no", "false"].contains(&&*value.to_lowercase());
                self.switch(held, !is_off).await
            }
            (_, "range" | "slider", Some(slider)) => self.slide(held, slider, value).await,
            (_, "other", _) => self.choose(held, value).await,
            _ if target.read_only && (is_choice || held.node.is_some()) => {
                self.choose(held, value).await
            }
            (_, "text" | "search", _) if is_choice => self.choose(held, value).await,
            (_, sort, _) => {
                let value = match sort {
                    "number" if value.parse::<f64>().is_err() => {
                        figure(value).map(|it| it.to_string())
                    }
                    "date" | "month" | "time" | "datetime-local" => {
                        self.today().await.for_input(value, sort)
                    }
                    _ => None,
                }
                .unwrap_or_else(|| value.to_owned());
                self.on(&held.selector, "fill", json!({ "value": value })).await.map(drop)
            }
        }
    }

    pub(super) async fn switch(&mut self, held: &Held, on: bool) -> StepResult {
        let is_named = matches!(self.step.action.place(), Some(Place::Named(_)));
        match held.target.checked {
            Some(checked) if checked == on => return Ok(()),
            None if !is_named => {
                return failed(
                    format!("{} is no checkbox, switch or radio button", self.thing()),
                    Vec::new(),
                );
            }
            _ => self.point(held, "click", json!({})).await?,
        }
        // One that has gone, or that the selector no longer fits, has been dealt with.
        let own = held.target.label.clone();
        let is_as_before = |it: Held| it.target.checked == Some(!on) && it.target.label == own;
        while self.hold(&held.selector).await?.is_some_and(&is_as_before) {
            if !self.waits_on(Duration::ZERO).await {
                return failed(
                    format!("a click on {} did not change it", self.thing()),
                    Vec::new(),
                );
            }
        }
        Ok(())
    }

    async fn choose_natively(&mut self, held: &Held, value: &str) -> StepResult {
        let mut options = held.target.options.clone();
        loop {
            if let Some(index) = option_of(&options, value) {
                let params = json!({ "options": [{ "index": index }] });
                return self.on(&held.selector, "selectOption", params).await.map(drop);
            } else if !self.waits_on(Duration::ZERO).await {
                let labels = options.iter().take(LISTED).map(|it| Term::quote(&it.1));
                return self.lacks(value, labels.collect());
            }
            options =
                self.hold(&held.selector).await?.map(|it| it.target.options).unwrap_or_default();
        }
    }

    fn lacks(&self, value: &str, offered: Vec<String>) -> StepResult {
        failed(self.held_up(format!("{} offers no {}", self.thing(), Term::quote(value))), offered)
    }

    fn snapshot(&self) -> Snapshot {
        self.page.watcher().snapshot()
    }

    async fn click_on(&self, node: NodeId) -> StepResult {
        let selector = self.selector_of(node);
        let held = self.hold(&selector).await?.unwrap_or(Held { selector, ..Held::default() });
        self.point(&held, "click", json!({})).await
    }

    /// Opens a list or a calendar, unless it is open. Gives the page as it was without it.
    async fn open(&mut self, held: &Held) -> StepResult<Option<Snapshot>> {
        if held.target.is_expanded {
            return Ok(None);
        }
        let before = self.snapshot();
        // The input of a restyled select lies under what shows its choice.
        let is_under = held.target.offers_list && (held.target.is_covered || !held.target.is_shown);
        let is_free = is_under && held.target.sort != "other" && !held.target.disabled;
        self.point(held, "click", json!({ "force": is_free })).await?;
        self.has_opened = true;
        self.pause().await;
        Ok(Some(before))
    }

    async fn option(&self, value: &str, before: Option<&Snapshot>) -> Found {
        let aim = Aim { value: Some(value), ..self.aim("", Use::Choose).await };
        self.snapshot().option(&aim, before)
    }

    async fn choose(&mut self, held: &Held, value: &str) -> StepResult {
        let before = self.open(held).await?;
        let (today, mut has_typed) = (self.today().await, false);
        loop {
            if self.snapshot().calendar(value, today).is_some() {
                return self.pick_date(value).await;
            }
            let offered = match self.option(value, before.as_ref()).await {
                Found::Choice(node) => return self.click_on(node).await,
                Found::Several(all) => {
                    return failed(
                        format!("{value:?} fits several options: {}", all.join("; ")),
                        Vec::new(),
                    );
                }
                Found::Missing(offered) => offered,
                _ => Vec::new(),
            };
            // A long list shows what is typed into it.
            let focused = self.ask(&json!({ "focused": true })).await;
            if !has_typed && !focused.read_only && matches!(&*focused.sort, "text" | "search") {
                has_typed = true;
                self.page.press("ControlOrMeta+a").await?;
                self.page.on_page("keyboardInsertText", json!({ "text": value })).await?;
                self.pause().await;
            } else if has_typed && held.target.sort != "other" && !held.target.offers_list {
                return Ok(());
            } else if !self.waits_on(Duration::ZERO).await {
                return self.lacks(value, offered);
            }
        }
    }

    /// Looks into each dropdown, as a person would, and uses the only one that offers the value.
    async fn choose_among(&mut self, lists: &[NodeId], value: &str) -> StepResult {
        let mut offering = Vec::new();
        for node in lists {
            let Some(held) = self.hold(&self.selector_of(*node)).await? else { continue };
            let offers = if held.target.sort == "select" {
                option_of(&held.target.options, value).is_some()
            } else {
                let before = self.open(&held).await?;
                let found = self.option(value, before.as_ref()).await;
                self.page.press("Escape").await?;
                self.pause().await;
                matches!(found, Found::Choice(_))
            };
            offering.extend(offers.then_some((*node, held)));
        }
        self.renew(Duration::ZERO);
        match &offering[..] {
            [] => self.lacks(value, Vec::new()),
            [(_, held)] if held.target.sort == "select" => self.choose_natively(held, value).await,
            [(_, held)] => self.choose(held, value).await,
            all => {
                let page = self.snapshot();
                let all: Vec<_> =
                    all.iter().filter_map(|it| page.phrase(it.0, Use::Choose)).collect();
                failed(
                    format!("{value:?} is in several dropdowns: {}. Say which", all.join("; ")),
                    Vec::new(),
                )
            }
        }
    }

    async fn pick_date(&mut self, date: &str) -> StepResult {
        let (today, mut left) = (self.today().await, MAX_TURNS + 1);
        loop {
            match self.snapshot().calendar(date, today) {
                Some(CalendarMove::Day(day)) => break self.click_on(day).await?,
                Some(CalendarMove::Month(_, turns)) if turns > MAX_TURNS => {
                    let reason = format!("{date} is over {MAX_TURNS} months from the calendar's");
                    return failed(reason, Vec::new());
                }
                Some(CalendarMove::Month(turner, turns)) if turns < left => {
                    left = turns;
                    self.renew(Duration::ZERO);
                    self.click_on(turner).await?;
                    self.pause().await;
                }
                _ if self.waits_on(Duration::ZERO).await => {}
                _ => return failed(format!("the calendar does not turn to {date}"), Vec::new()),
            }
        }
        self.pause().await;
        if std::mem::take(&mut self.has_opened) && self.snapshot().calendar(date, today).is_some() {
            self.page.press("Escape").await?;
        }
        Ok(())
    }

    async fn slide(&mut self, held: &Held, slider: &Slider, value: &str) -> StepResult {
        let lower = value.to_lowercase();
        let wanted = match figure(value) {
            Some(wanted) => wanted,
            None if lower.contains("max") => slider.max,
            None if lower.contains("min") => slider.min,
            None => {
                return failed(format!("a slider takes a number, and not {value:?}"), Vec::new());
            }
        };
        let selector = held.beside(&slider.selector);
        if held.target.sort == "range" {
            let params = json!({ "value": wanted.to_string(), "force": !held.target.disabled });
            return self.on(&selector, "fill", params).await.map(drop);
        }
        self.on(&selector, "focus", json!({})).await?;
        let (mut now, mut keys) =
            (slider.now, [["PageDown", "PageUp"], ["ArrowLeft", "ArrowRight"]].iter().peekable());
        for _ in 0..MAX_NUDGES {
            let Some(pair) = keys.peek().filter(|_| (now - wanted).abs() > 1e-9) else { break };
            self.page.press(pair[usize::from(wanted > now)]).await?;
            let mut after = self.slider_value(&selector).await?.unwrap_or(now);
            if after == now {
                self.pause().await;
                after = self.slider_value(&selector).await?.unwrap_or(now);
            }
            // A key that does not bring it nearer, or takes it past, gives way to a finer one.
            if (after - wanted).abs() >= (now - wanted).abs() || (after > wanted) != (now > wanted)
            {
                keys.next();
            }
            now = after;
        }
        match (now - wanted).abs() <= 1e-9 {
            true => Ok(()),
            false => {
                failed(format!("{} stops at {now}, and not at {wanted}", self.thing()), Vec::new())
            }
        }
    }

    async fn slider_value(&self, selector: &str) -> StepResult<Option<f64>> {
        Ok(self.hold(selector).await?.and_then(|it| Some(it.target.slider?.now)))
    }
}

/// The option with a value or a label, or else the only one whose label has its words.
fn option_of(options: &[(String, String)], wanted: &str) -> Option<usize> {
    let words = |text: &str| {
        let words = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
        format!(" {} ", words.collect::<Vec<_>>().join(" ").to_lowercase())
    };
    let only = |fits: &dyn Fn(&str) -> bool| {
        let mut all = (0..options.len()).filter(|it| fits(&words(&options[*it].1)));
        all.next().filter(|_| all.next().is_none())
    };
    let own = words(wanted);
    (options.iter().position(|(value, label)| value == wanted || label == wanted))
        .or_else(|| only(&|it| it == own))
        .or_else(|| only(&|it| it.contains(&own)))
}
