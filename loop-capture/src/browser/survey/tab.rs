//! A page with the survey's scripts in it.

use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::audit::{Viewport, Visit};
use loop_eval::{Needs, Observation};
use serde::de::DeserializeOwned;
use serde_json::{Value, json};
use tokio::sync::mpsc::UnboundedReceiver;
use tokio::time::{Instant, sleep, timeout};
use tokio_util::sync::CancellationToken;

use super::request::Survey;
use crate::browser::options::PageOptions;
use crate::browser::page::{BrowserPage, Page, Watch};
use crate::browser::playwright::{Refusal, browser_error, text};
use crate::browser::probe::READ_ALL;
use crate::browser::watching::{Patience, Seen};
use crate::lock::lock;
use crate::{Error, Sink, playback};

const SOURCE: &str = concat!(
    include_str!("../probe/base.js"),
    include_str!("../probe/geometry.js"),
    include_str!("page/tree.js"),
    include_str!("page/setting.js"),
    include_str!("page/placing.js"),
    include_str!("page/intent.js"),
    include_str!("page/texts.js"),
    include_str!("page/boxes.js"),
    include_str!("page/prompts.js"),
    include_str!("page/strays.js"),
    include_str!("page/overflow.js"),
    include_str!("page/doors.js"),
    include_str!("page/pictures.js"),
    include_str!("page/effects.js"),
    include_str!("page/controls.js"),
    include_str!("page/origin.js"),
    include_str!("page/main.js"),
);
const COMMAND: &str = include_str!("../scripts/survey.js");
/// A selector that matches nothing.
const NO_SELECTOR: &str = ":not(*)";
const CAPTURE_TIMEOUT: Duration = Duration::from_secs(30);
/// How long a sign of loading is waited for, and how long while a request has yet to be answered.
const LOADING: Duration = Duration::from_secs(8);
const LOADING_WITH_REQUEST: Duration = Duration::from_secs(20);
const LOADING_POLL: Duration = Duration::from_millis(150);

pub(super) struct SurveyTab<'a, 's> {
    survey: &'a Survey<'a>,
    pub(super) visit: Visit,
    pub(super) page: BrowserPage,
    pub(super) viewport: Viewport,
    seen: UnboundedReceiver<Seen>,
    pub(super) sink: Option<&'s mut dyn Sink>,
    /// What has been observed, if it is kept until it is asked for.
    pub(super) kept: Option<Vec<Observation>>,
    /// How long a sign of loading is waited for, instead of the usual time.
    pub(super) loading_limit: Option<Duration>,
    /// The step that the sink was last told of.
    last_step: usize,
    /// The address at which the page came to rest when it was opened.
    landing: String,
}

impl<'a, 's> SurveyTab<'a, 's> {
    /// Opens a blank page in a fresh context.
    pub(super) async fn open(
        survey: &'a Survey<'a>,
        visit: Visit,
        viewport: Option<Viewport>,
        needs: &Needs,
        sink: Option<&'s mut dyn Sink>,
        cancel: &CancellationToken,
    ) -> Result<Self, Error> {
        let options =
            PageOptions { viewport: viewport.or(survey.page.viewport), ..survey.page.clone() };
        let watch = Watch { needs: needs.clone(), film: false };
        let (page, seen) = survey.browser.page(&options, &watch, cancel).await?;
        let script = playback::resolve(survey.script.as_ref())?;
        page.prime(&script.steps).await?;
        let selectors = survey.selectors.iter().map(|it| it.as_deref().unwrap_or(NO_SELECTOR));
        let source = format!("{SOURCE}startSurvey({});", selectors.collect::<Value>());
        page.context
            .call("addInitScript", json!({ "source": source }))
            .await
            .map_err(browser_error)?;
        let viewport = (page.context.size.0 as u32, page.context.size.1 as u32);
        let (kept, loading_limit, landing) = (None, survey.page.wait_limit, String::new());
        Ok(Self {
            survey,
            visit,
            page,
            viewport,
            seen,
            sink,
            kept,
            loading_limit,
            last_step: 0,
            landing,
        })
    }

    pub(super) fn now(&self) -> f64 {
        self.page.context.watcher().clock.now()
    }

    /// Passes on all that has been observed up to now.
    pub(super) fn drain(&mut self) {
        let now = self.now();
        self.page.context.watcher().release_until(now);
        while let Ok(seen) = self.seen.try_recv() {
            let Seen::Observation(observation) = seen else { continue };
            lock(self.survey.examiner).observe(self.visit, &observation);
            if let Observation::Step(event) = &observation {
                self.last_step = event.step.number;
            }
            if let Some(sink) = &mut self.sink {
                sink.observe(observation);
            } else if let Some(kept) = &mut self.kept {
                kept.push(observation);
            }
        }
    }

    /// Runs one of the commands in `page/main.js`. One that gives nothing gives the default.
    pub(super) async fn ask<T: DeserializeOwned + Default>(
        &mut self,
        command: &str,
        argument: Value,
    ) -> Result<T, Error> {
        let answer = self.page.evaluate(COMMAND, &json!([command, argument])).await?;
        match text(&answer) {
            "\"\"" => Ok(T::default()),
            json => serde_json::from_str(json).map_err(|cause| {
                browser_error(Refusal::new(format!(
                    "the page's answer to {command} is unreadable: {cause}"
                )))
            }),
        }
    }

    pub(super) async fn tell(&mut self, command: &str, argument: Value) -> Result<(), Error> {
        self.ask::<Value>(command, argument).await.map(drop)
    }

    pub(super) async fn check_selectors(&mut self) -> Result<(), Error> {
        let given = self.survey.selectors.iter().flatten().map(String::as_str).collect();
        match self.ask::<Vec<String>>("invalidSelectors", given).await?.first() {
            Some(selector) => Err(Error::input(
                "invalid_config",
                format!("{selector:?} is to be ignored, and is not a CSS selector"),
                "Give one such as \".legal\" or \"#footer a\".",
            )),
            None => Ok(()),
        }
    }

    /// Opens the survey's address, and waits for the page to come to rest.
    pub(super) async fn load(&mut self) -> Result<(), Error> {
        self.page.open(&self.survey.url).await?;
        self.rest(Patience::Load).await;
        self.landing = self.ask("address", Value::Null).await.unwrap_or_default();
        Ok(())
    }

    /// Loads the page again, as it first was.
    pub(super) async fn reload(&mut self) -> Result<(), Error> {
        self.tell("rewind", self.landing.clone().into()).await?;
        let params =
            json!({ "waitUntil": "commit", "timeout": CAPTURE_TIMEOUT.as_millis() as u64 });
        let context = &self.page.context;
        context.unless_broken(context.on_page("reload", params)).await.map_err(browser_error)?;
        self.rest(Patience::Load).await;
        Ok(())
    }

    pub(super) async fn resize(&mut self, (width, height): Viewport) -> Result<(), Error> {
        if std::mem::replace(&mut self.viewport, (width, height)) == (width, height) {
            return Ok(());
        }
        let (context, size) = (&self.page.context, json!({ "width": width, "height": height }));
        let resizing = context.on_page("setViewportSize", json!({ "viewportSize": size }));
        context.unless_broken(resizing).await.map(drop).map_err(browser_error)
    }

    /// Waits for the page to settle, and then for as long as it shows that it is loading.
    pub(super) async fn rest(&mut self, patience: Patience) {
        self.page.settle(patience).await;
        let began = Instant::now();
        self.drain();
        let mut has_waited = false;
        while lock(self.survey.examiner).is_loading(self.visit) {
            let is_asking = self.page.context.watcher().network.is_unanswered();
            let usual = if is_asking { LOADING_WITH_REQUEST } else { LOADING };
            let limit = self.loading_limit.unwrap_or(usual);
            if began.elapsed() > limit {
                lock(self.survey.examiner).stop_waiting(self.visit, limit.as_secs_f64());
                return;
            }
            sleep(LOADING_POLL).await;
            // A loader that new content has pushed off the screen is seen to move only by this.
            if self.page.evaluate(READ_ALL, &Value::Null).await.is_err() {
                break;
            }
            self.page.settle(Patience::Frame).await;
            self.drain();
            has_waited = true;
        }
        if has_waited {
            self.page.settle(Patience::Brief).await;
            self.drain();
        }
    }

    /// Whether an `expect` step has its answer.
    pub(super) fn is_satisfied(&mut self, step: usize) -> bool {
        self.drain();
        self.last_step == step
            && self.sink.as_ref().is_none_or(|sink| sink.expectation_settled(step))
    }

    /// Calls a method of the DevTools protocol on the tab in front.
    pub(super) async fn devtools(&mut self, method: &str, params: Value) -> Result<Value, Error> {
        let silent = || browser_error(Refusal::new("the page does not answer"));
        let devtools = self.page.context.watcher().front_devtools().cloned().ok_or_else(silent)?;
        let reply = timeout(CAPTURE_TIMEOUT, devtools.send(method, params)).await;
        reply.map_err(|_| silent())?.map_err(browser_error)
    }

    /// A picture of the viewport. Playwright's own screenshots take twice as long, and edit the page.
    pub(super) async fn capture(&mut self, format: &str) -> Result<Vec<u8>, Error> {
        let params = json!({ "format": format, "optimizeForSpeed": true });
        let reply = self.devtools("Page.captureScreenshot", params).await?;
        let bytes = BASE64_STANDARD.decode(text(&reply["data"]));
        bytes.map_err(|cause| browser_error(Refusal::new(cause.to_string())))
    }
}
