//! A page that can be acted on, and is observed all the while.

use std::sync::Mutex;
use std::time::Duration;

use async_trait::async_trait;
use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::Needs;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio::task::JoinSet;
use tokio_util::sync::CancellationToken;

use super::control::Context;
use super::options::{PageOptions, bad_storage_state};
use super::playwright::{Browser, ContextCloser, EmptyTab, Refusal, Session, browser_error, text};
use super::steps::{Performer, StepFailure};
use super::watching::{Patience, Seen, Watcher};
use crate::Error;
use crate::lock::lock;
use crate::recorder::Mocked;
use crate::script::ScriptStep;

const TAB_TIMEOUT: Duration = Duration::from_secs(60);
const LOOK_TIMEOUT: Duration = Duration::from_secs(30);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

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

/// A page in a fresh context of a [`Browser`], which closes when this is dropped.
pub struct BrowserPage {
    pub(super) context: Context,
    pub(super) performer: Performer,
    /// What the next page will be opened with, until its tab has been asked for.
    successor: Mutex<Option<(Session, Value)>>,
    _tasks: JoinSet<()>,
    _closer: ContextCloser,
    browser: Browser,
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
        let empty_tab = self.empty_tab(&session, &parameters).await;
        let EmptyTab { closer, events, devtools, clock } = empty_tab.map_err(|refusal| {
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
        let watcher = Watcher::new(driver.clone(), sender, options);
        let size =
            ["width", "height"].map(|side| viewport[side].as_f64().unwrap_or_default()).into();
        let context = Context::new(driver, guid, watcher, size, watch.film, options.game);
        let mut tasks = JoinSet::new();
        tasks.spawn(context.clone().follow(events));
        context.prepare(devtools, &clock, &watch.needs, options).await.map_err(browser_error)?;
        if !options.is_attended {
            tasks.spawn(context.clone().take_pulse());
        }
        let page = BrowserPage {
            performer: Performer::new(context.clone()),
            context,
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
        self.performer.take_secrets().into_iter().chain(tokens).collect()
    }

    pub(super) fn take_mocks(&self) -> Vec<Mocked> {
        std::mem::take(&mut self.context.watcher().routes.mocks)
    }

    /// Starts to open the tab of the page that follows, if one does. It is best done while this
    /// page has little to do.
    pub(super) fn prepare_successor(&self) {
        if let Some((session, parameters)) = lock(&self.successor).take() {
            self.browser.prepare_tab(&session, &parameters);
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
        self.performer.take_step(step).await
    }

    async fn settle(&self, patience: Patience) {
        self.context.settle(patience).await;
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
    Error::app_down(
        "target_unreachable",
        format!("could not open {url}: {cause}"),
        "Check the address, and start the app first or give --run the command that starts it.",
    )
}

fn silent(url: &str, seconds: f64) -> Error {
    Error::app_down(
        "target_unreachable",
        format!("could not open {url}: it gave no answer within {seconds} s"),
        "If its server is that slow, as on a first compile, raise --wait-limit.",
    )
}
