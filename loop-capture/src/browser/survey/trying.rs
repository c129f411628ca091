//! Clicks each control, from a fresh state and with every change of data held back.

use std::time::Duration;

use loop_eval::audit::{AuditPosition, Trial, TrialCandidate, Viewport, Visit, Withheld};
use loop_eval::{Needs, Rect};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::time::Instant;
use url::{Position, Url};

use super::looking::in_css_pixels;
use super::origin;
use super::run::SurveyRun;
use super::tab::SurveyTab;
use crate::Error;
use crate::browser::page::Page;
use crate::browser::playwright::browser_error;
use crate::browser::watching::{Hold, Patience};
use crate::lock::lock;
use crate::script::{Action, Place, ScriptStep};

const CLICK_TIMEOUT: Duration = Duration::from_secs(10);
/// How long the timers that a click has set are waited for, if it has done nothing else.
const TIMERS: Duration = Duration::from_secs(4);
/// How many of its neighbours are used before a control is given up on.
const NEIGHBOURS: usize = 2;

#[derive(Debug, Default, Deserialize)]
struct Preparation {
    filled: bool,
}

#[derive(Debug, Default, Deserialize)]
struct Aim {
    x: f64,
    y: f64,
    rect: Rect,
    screen: Rect,
    scrolled: bool,
}

#[derive(Debug, Default, Deserialize)]
#[serde(default)]
struct Reaction {
    effects: Vec<String>,
    pending: bool,
    restyled: bool,
    submitted: bool,
    withheld: Vec<Withheld>,
}

/// What a tab's trials have left behind.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Wear {
    None,
    /// What a reload undoes.
    Document,
    /// What only a new context does.
    Profile,
}

/// A click, and what came of it.
struct Click {
    trial: Trial,
    screen: Rect,
}

impl Click {
    fn is_idle(&self) -> bool {
        self.trial.effects.is_empty()
    }

    fn wear(&self) -> Wear {
        match self.trial.effects.iter().any(|effect| effect == "storage" || effect == "left") {
            true => Wear::Profile,
            false if self.is_idle() && !self.trial.filled && !self.trial.restyled => Wear::None,
            false => Wear::Document,
        }
    }
}

impl<'a> SurveyRun<'a> {
    /// Tries the controls that the page has when it loads, at each given size.
    pub(super) async fn try_controls(&self) -> Result<(), Error> {
        let mut tab = self.fresh_tab(self.viewports[0]).await?;
        let mut wear = Wear::None;
        for viewport in &self.viewports {
            if tab.viewport != *viewport {
                tab.resize(*viewport).await?;
                self.renew(&mut tab, wear.max(Wear::Document)).await?;
                wear = Wear::None;
            }
            let all: Vec<TrialCandidate> = tab.ask("listControls", Value::Null).await?;
            let chosen = lock(self.survey.examiner).choose(&all);
            for control in chosen {
                self.renew(&mut tab, wear).await?;
                wear = self.try_control(&mut tab, &control, &all, None).await?;
            }
        }
        tab.page.close().await;
        Ok(())
    }

    /// Tries the controls that the script has brought up. To start afresh would be to run the
    /// script again, and with it whatever it changes, so they are tried one after the other.
    pub(super) async fn try_what_appeared(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        step: usize,
    ) -> Result<(), Error> {
        tab.resize(self.viewports[0]).await?;
        tab.rest(Patience::Brief).await;
        tab.sink = None;
        intercept(tab).await?;
        let all: Vec<TrialCandidate> = tab.ask("listControls", Value::Null).await?;
        let chosen = lock(self.survey.examiner).choose(&all);
        for control in chosen {
            let held = tab.page.context.watcher().gate.held;
            self.try_control(tab, &control, &all, Some(step)).await?;
            // A page that waits for an answer which was held back may ignore every click.
            if tab.page.context.watcher().gate.held > held {
                break;
            }
        }
        Ok(())
    }

    async fn fresh_tab(&self, viewport: Viewport) -> Result<SurveyTab<'a, 'static>, Error> {
        let needs = Needs::default();
        let mut tab =
            SurveyTab::open(self.survey, Visit::Trying, Some(viewport), &needs, None, self.cancel)
                .await?;
        intercept(&mut tab).await?;
        tab.load().await?;
        Ok(tab)
    }

    async fn renew(&self, tab: &mut SurveyTab<'a, 'static>, wear: Wear) -> Result<(), Error> {
        if wear == Wear::Document {
            tab.page.context.watcher().gate.hold = Hold::UntilReloaded;
        }
        if wear == Wear::Profile || (wear == Wear::Document && tab.reload().await.is_err()) {
            tab.page.close().await;
            *tab = self.fresh_tab(tab.viewport).await?;
        }
        Ok(())
    }

    pub(super) async fn try_control(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        control: &TrialCandidate,
        all: &[TrialCandidate],
        step: Option<usize>,
    ) -> Result<Wear, Error> {
        tab.drain();
        lock(self.survey.examiner).begin_trial(tab.visit);
        // A click may take the page away, or break it. The next control then gets a new one.
        let Ok(first) = self.press(tab, control, Some(false)).await else {
            return Ok(Wear::Profile);
        };
        let Some(mut click) = first else { return Ok(Wear::Document) };
        tab.drain();
        click.trial.spot.step = step;
        let has_faults = lock(self.survey.examiner).note_faults(tab.visit, &click.trial);
        let mut wear = click.wear();
        if has_faults || click.is_idle() {
            let size = (click.screen.width as u32, click.screen.height as u32);
            let (png, _) = in_css_pixels(tab.capture("png").await?, size)?;
            lock(self.screenshots).keep(click.trial.t, &png)?;
        }
        if click.is_idle() {
            // Its neighbours may take it off the page.
            click.trial.origin = Some(Box::new(origin::of_element(tab, &control.part).await));
            let Ok((later, worn)) = self.second_chance(tab, control, all).await else {
                return Ok(Wear::Profile);
            };
            if let Some(later) = later {
                click.trial.effects.push("later".to_owned());
                click.trial.withheld.extend(later.withheld);
            }
            wear = wear.max(worn);
        }
        lock(self.survey.examiner).end_trial(&click.trial);
        Ok(wear)
    }

    /// "Reset", "Previous" and "Apply" rightly do nothing on a fresh page. So the fields nearby are
    /// changed and the neighbours used, and the control is clicked again after each. Gives the
    /// click that had an effect.
    async fn second_chance(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        control: &TrialCandidate,
        all: &[TrialCandidate],
    ) -> Result<(Option<Trial>, Wear), Error> {
        let distance = |other: &&TrialCandidate| {
            let ((x, y), (other_x, other_y)) =
                (control.part.rect.centre(), other.part.rect.centre());
            // Controls that belong together are mostly in one row.
            ((x - other_x).abs() + 4.0 * (y - other_y).abs()) as u32
        };
        let is_usable = |other: &&TrialCandidate| {
            other.part != control.part
                && other.link.is_none()
                && lock(self.survey.examiner).is_safe(other)
        };
        let mut neighbours: Vec<_> = all.iter().filter(is_usable).collect();
        neighbours.sort_by_key(distance);
        neighbours.truncate(if control.link.is_some() { 0 } else { NEIGHBOURS });

        let mut wear = Wear::None;
        for neighbour in [None].into_iter().chain(neighbours.into_iter().map(Some)) {
            if let Some(neighbour) = neighbour {
                let Some(click) = self.press(tab, neighbour, Some(false)).await? else { continue };
                wear = wear.max(click.wear());
                if click.is_idle() {
                    continue;
                }
            } else if control.link.is_some()
                || !prepare(tab, control, Some(true)).await?.is_some_and(|it| it.filled)
            {
                continue;
            }
            wear = wear.max(Wear::Document);
            if let Some(click) = self.press(tab, control, None).await?.filter(|it| !it.is_idle()) {
                let wear = wear.max(click.wear());
                return Ok((Some(click.trial), wear));
            }
        }
        Ok((None, wear))
    }

    /// Fills a control's fields, clicks it and waits. Gives nothing if a click cannot reach it.
    async fn press(
        &self,
        tab: &mut SurveyTab<'_, '_>,
        control: &TrialCandidate,
        freely: Option<bool>,
    ) -> Result<Option<Click>, Error> {
        let held_at_first = tab.page.context.watcher().gate.held;
        tab.page.context.watcher().gate.unsent.clear();
        let Some(Preparation { filled }) = prepare(tab, control, freely).await? else {
            return Ok(None);
        };
        let Some(Aim { x, y, rect, screen, scrolled }) =
            tab.ask("aimAtControl", Value::Null).await?
        else {
            return Ok(None);
        };
        if scrolled {
            // What scrolling sets off is not the click's doing.
            tab.page.settle(Patience::Frame).await;
        }
        let act = |action| ScriptStep::new(1, action, CLICK_TIMEOUT);
        tab.tell("beforeHover", Value::Null).await?;
        let _ = tab.page.perform(&act(Action::Hover { place: Place::Point { x, y } })).await;
        tab.tell("beginTrial", Value::Null).await?;
        let held_before = tab.page.context.watcher().gate.held;
        if tab.page.perform(&act(Action::Click { place: Place::Point { x, y } })).await.is_err() {
            return Ok(None);
        }
        let mut reaction = react(tab).await?;
        let held = tab.page.context.watcher().gate.held;
        reaction.effects.extend((held > held_before).then(|| "held".to_owned()));
        let was_held = reaction.effects.iter().any(|effect| effect == "held");
        reaction.withheld.append(&mut tab.page.context.watcher().gate.unsent);
        let withheld =
            reaction.withheld.into_iter().filter_map(|it| shortened(it, &self.survey.url));
        let mut control = control.clone();
        control.part.rect = rect;
        let trial = Trial {
            t: lock(self.screenshots).now(),
            spot: AuditPosition { viewport: tab.viewport, step: None, screen: 1 },
            control,
            effects: reaction.effects,
            restyled: reaction.restyled,
            held: was_held || held > held_at_first,
            withheld: withheld.collect(),
            origin: None,
            filled,
        };
        Ok(Some(Click { trial, screen }))
    }
}

/// A request as it is reported. Nothing if it is for no server, as one for a `data:` address is.
fn shortened(what: Withheld, page: &str) -> Option<Withheld> {
    let Withheld::Request { method, url } = what else { return Some(what) };
    let url = Url::parse(&url).ok().filter(|it| matches!(it.scheme(), "http" | "https"))?;
    let is_own = Url::parse(page).is_ok_and(|page| page.origin() == url.origin());
    let origin = if is_own { String::new() } else { url.origin().ascii_serialization() };
    let url = origin + &url[Position::BeforePath..Position::AfterPath];
    Some(Withheld::Request { method, url })
}

/// Has every request of a tab's context pass its gate.
async fn intercept(tab: &mut SurveyTab<'_, '_>) -> Result<(), Error> {
    tab.page.context.intercept().await.map_err(browser_error)?;
    // A service worker's own requests would not be seen to come from the page.
    tab.devtools("Network.enable", json!({})).await?;
    tab.devtools("Network.setBypassServiceWorker", json!({ "bypass": true })).await.map(drop)
}

/// Starts holding back, finds a control, and fills its fields unless `freely` is nothing.
async fn prepare(
    tab: &mut SurveyTab<'_, '_>,
    control: &TrialCandidate,
    freely: Option<bool>,
) -> Result<Option<Preparation>, Error> {
    tab.page.context.watcher().gate.hold = Hold::Everything;
    let part = &control.part;
    let wanted = json!({ "selector": part.selector, "family": part.family, "name": part.name, "freely": freely });
    let preparation: Option<Preparation> = tab.ask("prepareControl", wanted).await?;
    if preparation.as_ref().is_some_and(|it| it.filled) {
        tab.page.settle(Patience::Brief).await;
    }
    Ok(preparation)
}

/// Waits for what a click does. Its first effect is enough, unless it has asked for something,
/// or has submitted a form that may yet.
async fn react(tab: &mut SurveyTab<'_, '_>) -> Result<Reaction, Error> {
    let began = Instant::now();
    let (mut patience, mut has_asked) = (Patience::Frame, false);
    loop {
        tab.page.settle(patience).await;
        let reaction: Reaction = tab.ask("readTrial", Value::Null).await?;
        let asks = reaction.effects.iter().any(|effect| effect == "request");
        let is_idle = reaction.effects.is_empty();
        let may_yet_act = reaction.pending && began.elapsed() < TIMERS;
        let goes_on = (asks && !has_asked)
            || (is_idle && matches!(patience, Patience::Frame))
            || (may_yet_act && (is_idle || (reaction.submitted && !asks)));
        if !goes_on {
            return Ok(reaction);
        }
        (patience, has_asked) = (Patience::Brief, asks);
    }
}
