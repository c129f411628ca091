//! A page that can be acted on, and is observed all the while.

use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::Duration;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::{Needs, Observation};
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::blank::{Blank, Closer};
use super::camera::Camera;
use super::clock::Clock;
use super::driver::{Driver, Events, Refusal, lock, text};
use super::launch::{Browser, Session};
use super::lens::STAMPING;
use super::options::{PageOptions, bad_storage_state};
use super::routes::Mocked;
use super::settle::{POLL, Patience, Settler};
use super::steps::{StepFailure, Trail};
use super::watcher::Watcher;
use super::{GameOptions, probe, value};
use crate::Error;
use crate::script::ScriptStep;

const TAB_TIMEOUT: Duration = Duration::from_secs(60);
const LOOK_TIMEOUT: Duration = Duration::from_secs(30);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);
const RELEASE_EVERY: Duration = Duration::from_millis(15);

/// A page that can be acted on. Everything goes to the newest tab that is open.
#[async_trait]
pub trait Page: Send + Sync {
    /// Goes to an address, and waits until its document has loaded. An HTTP error status is
    /// observed as a fault.
    async fn open(&self, url: &str) -> Result<(), Error>;

    /// Takes one step. Its course is observed, its failure included. An `expect` step is for
    /// whoever judges, and does nothing here.
    async fn perform(&self, step: &ScriptStep) -> Result<(), StepFailure>;

    /// Waits until the page has done what it was going to do, within bounds.
    async fn settle(&self, patience: Patience);

    /// Calls the function that a bundled script consists of, and gives its result.
    async fn evaluate(&self, script: &'static str, argument: &Value) -> Result<Value, Error>;

    /// A picture of the viewport or of the whole page, in CSS pixels.
    async fn screenshot(&self, whole_page: bool) -> Result<image::RgbImage, Error>;

    /// Ends the observations and closes the page.
    async fn close(&self);
}

/// What to observe of a page.
#[derive(Debug, Clone, Default)]
pub struct Watch {
    /// What criteria need.
    pub needs: Needs,
    /// Whether to take a picture of every frame.
    pub film: bool,
}

/// What comes from a page.
#[derive(Debug)]
pub enum Seen {
    /// The next observation in order of time.
    Observation(Observation),
    /// A picture of the viewport. Pictures come in no particular order.
    Picture {
        /// When it was painted.
        t: f64,
        /// The picture.
        jpeg: Vec<u8>,
    },
}

/// A page in a fresh context of a [`Browser`], which closes when this is dropped.
pub struct BrowserPage {
    pub(super) context: Context,
    settler: Settler,
    pub(super) secrets: Mutex<Vec<String>>,
    pub(super) trail: Mutex<Trail>,
    /// What the next page will be opened with, until its tab has been asked for.
    successor: Mutex<Option<(Session, Value)>>,
    _tasks: JoinSet<()>,
    _closer: Closer,
    browser: Browser,
}

/// What a page shares with the tasks that follow it.
#[derive(Clone)]
pub(super) struct Context {
    pub(super) driver: Driver,
    guid: String,
    watcher: Arc<Mutex<Watcher>>,
    /// The viewport's width and height.
    pub(super) size: (f64, f64),
    filmed: bool,
    pub(super) game: Option<GameOptions>,
    /// How many frames a game has been told to run.
    pub(super) frames_allowed: Arc<AtomicU64>,
}

impl Browser {
    /// Opens a blank page in a fresh context. The receiver may be dropped if nothing is to be judged.
    pub async fn page(
        &self,
        options: &PageOptions,
        watch: &Watch,
        cancel: &CancellationToken,
    ) -> Result<(BrowserPage, mpsc::UnboundedReceiver<Seen>), Error> {
        let opening = async {
            let session = self.session(cancel).await?;
            let opened = tokio::time::timeout(TAB_TIMEOUT, self.open_page(session, options, watch));
            opened.await.unwrap_or_else(|_| Err(browser_error(Refusal::new("it opened no tab"))))
        };
        cancel.run_until_cancelled(opening).await.unwrap_or_else(|| Err(Error::interrupted()))
    }

    async fn open_page(
        &self,
        session: Session,
        options: &PageOptions,
        watch: &Watch,
    ) -> Result<(BrowserPage, mpsc::UnboundedReceiver<Seen>), Error> {
        let driver = session.driver.clone();
        let parameters = options.context_parameters(|| driver.devices())?;
        let viewport = parameters["viewport"].clone();
        let blank = self.blank(&session, &parameters).await;
        let Blank { closer, events, camera, clock } = blank.map_err(|refusal| {
            match options.storage_state.as_ref().filter(|_| !driver.has_lost(&session.browser)) {
                _ if refusal.message.contains("Invalid timezone") => Error::input(
                    "invalid_option",
                    format!(
                        "there is no time zone {:?}",
                        options.conditions.timezone.as_deref().unwrap_or_default()
                    ),
                    "Give its IANA name, such as Europe/Oslo, or UTC.",
                ),
                Some(path) => bad_storage_state(path, refusal.summary()),
                None => browser_error(refusal),
            }
        })?;
        let guid = closer.context.clone();
        let (sender, seen) = mpsc::unbounded_channel();
        let watcher = Arc::new(Mutex::new(Watcher::new(driver.clone(), sender, options)));
        let size =
            ["width", "height"].map(|side| viewport[side].as_f64().unwrap_or_default()).into();
        let (filmed, game, frames_allowed) = (watch.film, options.game, Arc::default());
        let context = Context { driver, guid, watcher, size, filmed, game, frames_allowed };
        let mut tasks = JoinSet::new();
        tasks.spawn(context.clone().follow(events));
        context.prepare(camera, &clock, &watch.needs, options).await.map_err(browser_error)?;
        if !options.is_attended {
            tasks.spawn(context.clone().take_pulse());
        }
        let page = BrowserPage {
            context,
            settler: Settler::default(),
            secrets: Mutex::default(),
            trail: Mutex::default(),
            successor: Mutex::new(options.is_followed.then_some((session, parameters))),
            _tasks: tasks,
            _closer: closer,
            browser: self.clone(),
        };
        Ok((page, seen))
    }
}

impl BrowserPage {
    /// Sets the conditions that a script begins with, which hold before the page loads.
    pub async fn prime(&self, steps: &[ScriptStep]) -> Result<(), Error> {
        for step in steps.iter().take_while(|it| it.action.is_standing()) {
            self.context.stand_by(step).await.map_err(browser_error)?;
        }
        Ok(())
    }

    /// What was typed as a secret, and the credentials that the page has sent.
    pub(super) fn take_secrets(&self) -> Vec<String> {
        let tokens = std::mem::take(&mut self.context.watcher().network.tokens);
        lock(&self.secrets).drain(..).chain(tokens).collect()
    }

    pub(super) fn take_mocks(&self) -> Vec<Mocked> {
        std::mem::take(&mut self.context.watcher().routes.mocks)
    }

    /// Starts to open the tab of the page that follows, if one does. It is best done while this
    /// page has little to do.
    pub(super) fn prepare_successor(&self) {
        if let Some((session, parameters)) = lock(&self.successor).take() {
            self.browser.prepare_blank(&session, &parameters);
        }
    }
}

impl Context {
    pub(super) fn watcher(&self) -> MutexGuard<'_, Watcher> {
        lock(&self.watcher)
    }

    async fn prepare(
        &self,
        camera: Camera,
        clock: &Clock,
        needs: &Needs,
        options: &PageOptions,
    ) -> Result<(), Refusal> {
        let source = probe::source(needs, options) + if self.filmed { STAMPING } else { "" };
        let probe = self.call("addInitScript", json!({ "source": source }));
        tokio::try_join!(probe, self.film(camera))?;
        if !options.conditions.latency.is_zero() {
            self.intercept().await?;
        }
        self.caught_up(|watcher| !watcher.front().page.is_empty()).await;
        self.watcher().start(clock.restarted());
        Ok(())
    }

    pub(super) async fn call(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        self.driver.call(&self.guid, method, params).await
    }

    /// Calls a method of the tab in front.
    pub(super) async fn on_page(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let page = self.watcher().front().page;
        self.driver.call(&page, method, params).await
    }

    /// Calls a method of its main frame.
    pub(super) async fn on_frame(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let frame = self.watcher().front().frame;
        self.driver.call(&frame, method, params).await
    }

    pub(super) async fn evaluate(&self, script: &str, argument: &Value) -> Result<Value, Refusal> {
        let reply =
            self.on_frame("evaluateExpression", value::invocation(script, argument)).await?;
        Ok(value::plain(&reply["value"]))
    }

    /// Like [`evaluate`](Self::evaluate) but quicker, for a script that gives plain JSON at once.
    pub(super) async fn glance(&self, script: &str, argument: &Value) -> Result<Value, Refusal> {
        let camera = self.watcher().front_camera().cloned();
        match camera {
            Some(camera) => camera.evaluate(script, argument).await,
            None => self.evaluate(script, argument).await,
        }
    }

    /// Has Playwright load its own scripts into the document, which the first step would wait for.
    pub(super) fn warm_up(&self) {
        let frame = self.watcher().front().frame;
        self.driver.tell(&frame, "isVisible", json!({ "selector": "html" }));
    }

    async fn film(&self, camera: Camera) -> Result<(), Refusal> {
        self.watcher().cameras.push(camera.clone());
        let interception = self.watcher().conditions.interception();
        if let Some(patterns) = interception {
            camera.send("Fetch.enable", patterns).await?;
        }
        if self.filmed { camera.film(self.size).await } else { Ok(()) }
    }

    async fn follow(self, mut events: Events) {
        let mut release = tokio::time::interval(RELEASE_EVERY);
        release.set_missed_tick_behavior(tokio::time::MissedTickBehavior::Delay);
        let mut cameras = JoinSet::new();
        loop {
            tokio::select! {
                event = events.recv() => {
                    let Some(event) = event else { break };
                    let opened = self.watcher().handle(event);
                    if let Some(tab) = opened {
                        let context = self.clone();
                        cameras.spawn(async move {
                            let camera = Camera::attach(&context.driver, &context.guid, &tab);
                            context.film(camera.await?).await
                        });
                    }
                }
                _ = release.tick() => self.watcher().release(),
            }
        }
        let mut watcher = self.watcher();
        let now = watcher.clock.now();
        watcher.fault(now, "page_crashed", "the browser ended");
    }

    /// Whether a step that began at `began` waits on past its time, because a result is on its
    /// way. One with a time-out of its own does not.
    pub(super) fn extends(&self, step: &ScriptStep, began: f64) -> bool {
        let watcher = self.watcher();
        let has_time = watcher.clock.now() < watcher.deadline(began);
        step.has_usual_timeout()
            && (watcher.is_underway(began)
                || has_time && watcher.pending(began, false).is_at_work())
    }

    /// Runs a future, unless or until the page breaks down.
    pub(super) async fn unless_broken<T, E: From<Refusal>>(
        &self,
        work: impl Future<Output = Result<T, E>>,
    ) -> Result<T, E> {
        let broken = self.watcher().broken.clone();
        let result = broken.run_until_cancelled(work).await;
        result.unwrap_or_else(|| {
            Err(Refusal::new(self.watcher().breakdown.clone().unwrap_or_default()).into())
        })
    }

    /// Waits a little for the watcher to catch up with a reply, which can overtake events.
    pub(super) async fn caught_up(&self, done: impl Fn(&Watcher) -> bool) {
        for _ in 0..25 {
            if done(&self.watcher()) {
                return;
            }
            tokio::time::sleep(POLL).await;
        }
    }
}

#[async_trait]
impl Page for BrowserPage {
    async fn open(&self, url: &str) -> Result<(), Error> {
        let limit = self.context.watcher().limits.document;
        let result =
            self.context.unless_broken(self.context.go_to(url, (1000.0 * limit) as u64)).await;
        if let Err(refusal) = &result {
            self.context.caught_up(|watcher| watcher.front().status.is_some()).await;
            let watcher = self.context.watcher();
            match watcher.front().status {
                None if watcher.clock.now() >= limit => return Err(silent(url, limit)),
                Some(400..) => {}
                // Its document has begun to come, and what went wrong then is observed.
                Some(_) if watcher.broken.is_cancelled() => {}
                _ => return Err(unreachable(url, refusal)),
            }
        }
        self.context.caught_up(|watcher| !watcher.front().url.is_empty()).await;
        self.settle(Patience::Frame).await;
        let mut watcher = self.context.watcher();
        if let Some(status) = watcher.front().status.filter(|status| *status >= 400) {
            let now = watcher.clock.now();
            watcher.fault(now, "page_error", &format!("{url} answered with HTTP status {status}"));
        }
        Ok(())
    }

    async fn perform(&self, step: &ScriptStep) -> Result<(), StepFailure> {
        self.take_step(step).await
    }

    async fn settle(&self, patience: Patience) {
        self.settler.settle(&self.context.watcher, patience).await;
    }

    async fn evaluate(&self, script: &'static str, argument: &Value) -> Result<Value, Error> {
        self.context
            .unless_broken(self.context.evaluate(script, argument))
            .await
            .map_err(browser_error)
    }

    async fn screenshot(&self, whole_page: bool) -> Result<image::RgbImage, Error> {
        let timeout = LOOK_TIMEOUT.as_millis() as u64;
        let params =
            json!({ "type": "png", "fullPage": whole_page, "scale": "css", "timeout": timeout });
        let taking = self.context.unless_broken(self.context.on_page("screenshot", params));
        let png = BASE64_STANDARD.decode(text(&taking.await.map_err(browser_error)?["binary"]));
        let image = image::load_from_memory(&png.unwrap_or_default());
        Ok(image.map_err(|cause| browser_error(Refusal::new(cause.to_string())))?.into_rgb8())
    }

    async fn close(&self) {
        self.context.watcher().finish();
        let _ = tokio::time::timeout(CLOSE_TIMEOUT, self.context.call("close", json!({}))).await;
    }
}

fn unreachable(url: &str, refusal: &Refusal) -> Error {
    let cause = refusal.summary().split(" at ").next().unwrap_or_default();
    Error::environment(
        "target_unreachable",
        format!("could not open {url}: {cause}"),
        "Check the address, and start the app first or give --run the command that starts it.",
    )
}

fn silent(url: &str, seconds: f64) -> Error {
    Error::environment(
        "target_unreachable",
        format!("could not open {url}: it gave no answer within {seconds} s"),
        "If its server is that slow, as on a first compile, raise --wait-limit.",
    )
}

pub(super) fn browser_error(refusal: Refusal) -> Error {
    Error::environment(
        "browser_failed",
        format!("the browser failed: {}", refusal.summary()),
        "Run the command again. If it keeps failing, run `loop doctor`.",
    )
}
