//! One tab of an exploration: it starts fresh, takes the steps that it is given, and audits the
//! state that they lead to.

use std::sync::Mutex;
use std::time::Duration;

use loop_eval::audit::{TrialCandidate, Viewport, Visit};
use loop_eval::{Needs, Observation, Rect};
use serde_json::{Value, json};
use tokio_util::sync::CancellationToken;

use super::looking::in_css_pixels;
use super::request::Survey;
use super::run::SurveyRun;
use super::screenshots::Screenshots;
use super::tab::SurveyTab;
use crate::Error;
use crate::browser::page::Page;
use crate::browser::playwright::browser_error;
use crate::browser::steps::StepFailure;
use crate::browser::watching::{Bounds, Patience};
use crate::lock::lock;
use crate::script::{Answer, ScriptStep};

/// How much faster than usual transitions run. Nothing is judged by how long it takes.
const PLAYBACK_RATE: u32 = 10;
/// How long a sign of loading is waited for after a step, unless the state is to be audited.
const LOADING: Duration = Duration::from_secs(3);

/// A page in a fresh context, which is kept within its origin.
pub struct ExplorationTab<'a> {
    run: SurveyRun<'a>,
    tab: SurveyTab<'a, 'static>,
    /// How many requests had been held back when that was last asked.
    held: usize,
}

impl<'a> Survey<'a> {
    /// Opens the page. Only with `reaches_out` may it send data to a host that is not this machine.
    /// With `is_audited`, it waits as long for the page to load as an audit does.
    pub async fn exploration_tab(
        &'a self,
        screenshots: &'a Mutex<Screenshots>,
        reaches_out: bool,
        is_audited: bool,
        cancel: &'a CancellationToken,
    ) -> Result<ExplorationTab<'a>, Error> {
        let first = self.viewports.first().copied();
        let mut tab =
            SurveyTab::open(self, Visit::Looking, first, &Needs::default(), None, cancel).await?;
        tab.kept = Some(Vec::new());
        tab.loading_limit = tab.loading_limit.or((!is_audited).then_some(LOADING));
        {
            let mut watcher = tab.page.context.watcher();
            watcher.gate.bounds = Some(Bounds::new(&self.url, reaches_out));
            watcher.dialogs.standing = Some(Answer { accept: false, text: None });
        }
        tab.page.context.intercept().await.map_err(browser_error)?;
        tab.devtools("Animation.setPlaybackRate", json!({ "playbackRate": PLAYBACK_RATE })).await?;
        tab.load().await?;
        let viewports = if first.is_some() { self.viewports.clone() } else { vec![tab.viewport] };
        Ok(ExplorationTab {
            run: SurveyRun { survey: self, viewports, screenshots, cancel },
            tab,
            held: 0,
        })
    }
}

impl ExplorationTab<'_> {
    /// Takes a step.
    pub async fn perform(&mut self, step: &ScriptStep) -> Result<(), StepFailure> {
        self.tab.page.perform(step).await
    }

    /// Waits for the page to come to rest after a step.
    pub async fn rest(&mut self, step: &ScriptStep) {
        self.tab.rest(if step.action.navigates() { Patience::Load } else { Patience::Brief }).await;
    }

    /// Waits as after the last step of a script, for what comes late.
    pub async fn linger(&mut self) {
        self.tab.rest(Patience::Full).await;
    }

    /// What has been observed since this was last asked, and whether a request was held back.
    pub fn observations(&mut self) -> (Vec<Observation>, bool) {
        self.tab.drain();
        let held = self.tab.page.context.watcher().gate.held;
        (
            self.tab.kept.replace(Vec::new()).unwrap_or_default(),
            std::mem::replace(&mut self.held, held) < held,
        )
    }

    /// Lets requests that delete something through, from now on.
    pub fn allow_deleting(&mut self) {
        self.tab.page.context.watcher().gate.bounds.iter_mut().for_each(|it| it.may_delete = true);
    }

    /// Shows the examiner the state at one size: by default, the first.
    pub async fn look(&mut self, viewport: Option<Viewport>) -> Result<(), Error> {
        if let Some(viewport) = viewport.filter(|it| *it != self.tab.viewport) {
            self.tab.resize(viewport).await?;
            self.tab.rest(Patience::Brief).await;
        }
        self.run.look_at_page(&mut self.tab, None, Patience::Slight).await
    }

    /// Shows the examiner what is on screen, for a state that scrolling would end.
    pub async fn glance(&mut self) -> Result<(), Error> {
        self.run.look_at_screen(&mut self.tab, None, 1).await
    }

    /// The other sizes at which an audit would measure the page, from the widest.
    pub async fn other_sizes(&mut self) -> Result<Vec<Viewport>, Error> {
        Ok(self.run.other_sizes(&mut self.tab).await?.into_iter().rev().collect())
    }

    /// Tries the control at a place as an audit does. Nothing can be sent from then on.
    pub async fn try_control(&mut self, place: Rect) -> Result<(), Error> {
        let all: Vec<TrialCandidate> = self.tab.ask("listControls", Value::Null).await?;
        let distance = |it: &&TrialCandidate| {
            let own = it.part.rect;
            [own.x - place.x, own.y - place.y, own.width - place.width]
                .map(f32::abs)
                .iter()
                .sum::<f32>() as u32
        };
        match all.iter().min_by_key(distance).filter(|it| it.part.rect.intersects(&place)) {
            Some(control) => {
                self.run.try_control(&mut self.tab, control, &all, None).await.map(drop)
            }
            None => Ok(()),
        }
    }

    /// Keeps a picture of the screen, with a place brought into view. Gives its time, and where
    /// the place is then.
    pub async fn still(&mut self, place: Option<Rect>) -> Result<(f64, Option<Rect>), Error> {
        let [width, height, moved]: [f32; 3] = self.tab.ask("reveal", json!(place)).await?;
        let t = lock(self.run.screenshots).now();
        let (png, _) =
            in_css_pixels(self.tab.capture("png").await?, (width as u32, height as u32))?;
        let jpeg = self.tab.capture("jpeg").await?;
        let mut screenshots = lock(self.run.screenshots);
        screenshots.film.push(t, &jpeg);
        screenshots.keep(t, &png)?;
        Ok((t, place.map(|it| Rect { y: it.y - moved, ..it })))
    }

    /// Closes the page. Gives the credentials that it has sent.
    pub fn close(self) -> Vec<String> {
        let mut watcher = self.tab.page.context.watcher();
        watcher.finish();
        std::mem::take(&mut watcher.network.tokens).into_iter().collect()
    }
}
