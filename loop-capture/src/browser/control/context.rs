//! The calls that can be made on a browser context, and on its tab in front.

use std::path::Path;
use std::sync::atomic::AtomicU64;
use std::sync::{Arc, Mutex, MutexGuard};

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use crate::Error;
use crate::browser::options::GameOptions;
use crate::browser::playwright::{Driver, Refusal, browser_error, value};
use crate::browser::watching::{POLL, Patience, Settler, Watcher};
use crate::lock::lock;
use crate::script::{Action, ScriptStep};

/// What a page shares with the tasks that follow it.
#[derive(Clone)]
pub(crate) struct Context {
    pub(crate) driver: Driver,
    pub(crate) guid: String,
    watcher: Arc<Mutex<Watcher>>,
    settler: Arc<Settler>,
    /// The viewport's width and height.
    pub(crate) size: (f64, f64),
    pub(super) filmed: bool,
    pub(crate) game: Option<GameOptions>,
    /// How many frames a game has been told to run.
    pub(crate) frames_allowed: Arc<AtomicU64>,
}

impl Context {
    pub(crate) fn new(
        driver: Driver,
        guid: String,
        watcher: Watcher,
        size: (f64, f64),
        filmed: bool,
        game: Option<GameOptions>,
    ) -> Self {
        let (watcher, settler) = (Arc::new(Mutex::new(watcher)), Arc::default());
        Self { driver, guid, watcher, settler, size, filmed, game, frames_allowed: Arc::default() }
    }

    pub(crate) fn watcher(&self) -> MutexGuard<'_, Watcher> {
        lock(&self.watcher)
    }

    pub(crate) async fn call(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        self.driver.call(&self.guid, method, params).await
    }

    /// Calls a method of the tab in front.
    pub(crate) async fn on_page(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let page = self.watcher().front().page;
        self.driver.call(&page, method, params).await
    }

    /// Calls a method of its main frame.
    pub(crate) async fn on_frame(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let frame = self.watcher().front().frame;
        self.driver.call(&frame, method, params).await
    }

    pub(crate) async fn evaluate(&self, script: &str, argument: &Value) -> Result<Value, Refusal> {
        let reply =
            self.on_frame("evaluateExpression", value::invocation(script, argument)).await?;
        Ok(value::plain(&reply["value"]))
    }

    /// Like [`evaluate`](Self::evaluate) but quicker, for a script that gives plain JSON at once.
    pub(crate) async fn glance(&self, script: &str, argument: &Value) -> Result<Value, Refusal> {
        let devtools = self.watcher().front_devtools().cloned();
        match devtools {
            Some(devtools) => devtools.evaluate(script, argument).await,
            None => self.evaluate(script, argument).await,
        }
    }

    /// Has Playwright load its own scripts into the document, which the first step would wait for.
    pub(crate) fn warm_up(&self) {
        let frame = self.watcher().front().frame;
        self.driver.tell(&frame, "isVisible", json!({ "selector": "html" }));
    }

    /// Whether a step that began at `began` waits on past its time, because a result is on its
    /// way. One with a time-out of its own does not.
    pub(crate) fn extends(&self, step: &ScriptStep, began: f64) -> bool {
        let watcher = self.watcher();
        let has_time = watcher.clock.now() < watcher.deadline(began);
        step.has_usual_timeout()
            && (watcher.is_underway(began)
                || has_time && watcher.pending(began, false).is_at_work())
    }

    /// Runs a future, unless or until the page breaks down.
    pub(crate) async fn unless_broken<T, E: From<Refusal>>(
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
    pub(crate) async fn caught_up(&self, done: impl Fn(&Watcher) -> bool) {
        for _ in 0..25 {
            if done(&self.watcher()) {
                return;
            }
            tokio::time::sleep(POLL).await;
        }
    }

    /// Waits until the page has done what it was going to do, within bounds.
    pub(crate) async fn settle(&self, patience: Patience) {
        self.settler.settle(&self.watcher, patience).await;
    }

    /// Has every request of the context pass the watcher.
    pub(crate) async fn intercept(&self) -> Result<(), Refusal> {
        let everything = json!({ "patterns": [{ "glob": "**/*" }] });
        self.call("setNetworkInterceptionPatterns", everything).await.map(drop)
    }

    /// Takes a step that sets a condition.
    pub(crate) async fn stand_by(&self, step: &ScriptStep) -> Result<(), Refusal> {
        match &step.action {
            Action::Dialog(answer) => self.watcher().dialogs.standing = Some(answer.clone()),
            Action::Mock(mock) => {
                self.watcher().routes.add(step.number, mock);
                self.intercept().await?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens an address, within so many milliseconds. A user and a password in it answer its
    /// server's challenge: a document that kept them could fetch nothing by a relative address.
    pub(crate) async fn go_to(&self, address: &str, limit: u64) -> Result<(), Refusal> {
        let mut address = address.to_owned();
        if let Some(mut url) = Url::parse(&address)
            .ok()
            .filter(|it| it.password().is_some() || !it.username().is_empty())
        {
            let [username, password] = [url.username(), url.password().unwrap_or_default()]
                .map(|it| percent_decode_str(it).decode_utf8_lossy());
            let origin = url.origin().ascii_serialization();
            let login = json!({ "username": username, "password": password, "origin": origin });
            self.call("setHTTPCredentials", json!({ "httpCredentials": [login] })).await?;
            // An address that has them can lose them.
            let _ = (url.set_username(""), url.set_password(None));
            address = url.into();
        }
        self.watcher().head_for(Some(&address));
        let params = json!({ "url": address, "waitUntil": "commit", "timeout": limit });
        self.on_frame("goto", params).await.map(drop)
    }

    /// Writes the cookies and the storage to a file that only its owner can read.
    pub(crate) async fn save_state(&self, path: &Path) -> Result<(), Error> {
        let state =
            self.call("storageState", json!({ "indexedDB": true })).await.map_err(browser_error)?;
        let write = || {
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::create_dir_all(folder)?;
            let file = tempfile::NamedTempFile::new_in(folder)?;
            serde_json::to_writer_pretty(&file, &state)?;
            file.persist(path).map(drop).map_err(|it| it.error)
        };
        write().map_err(|cause| Error::io("write", path, &cause))
    }
}
