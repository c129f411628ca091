//! The connection to a Playwright driver.
//!
//! Calls go through `playwright-rs`. Events are taken off the transport ahead of it, because its
//! handlers each run in a task of their own and so lose their order.

use std::collections::HashMap;
use std::sync::{Arc, Mutex, OnceLock};
use std::time::Duration;

use playwright_rs::server::connection::Connection;
use playwright_rs::server::transport::{TransportReceiver, TransportSender};
use serde::Deserialize;
use serde_json::{Value, json};
use tokio::sync::mpsc;
use tokio_util::sync::CancellationToken;

use crate::Error;
use crate::lock::lock;

/// How long the driver has to answer once its browser has ended.
const LAST_ANSWERS: Duration = Duration::from_secs(3);

/// Something that happened to one of the driver's objects.
#[derive(Debug, Deserialize)]
pub(crate) struct Event {
    pub(crate) guid: String,
    pub(crate) method: String,
    #[serde(default)]
    pub(crate) params: Value,
}

impl Event {
    fn ends_browser(&self) -> bool {
        self.method == "close" && self.guid.starts_with("browser@")
    }
}

/// The events of one browser context, in order.
pub(crate) type Events = mpsc::UnboundedReceiver<Event>;

/// Why a call failed.
#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(crate) struct Refusal {
    name: String,
    pub(crate) message: String,
    /// What Playwright tried, a line each.
    pub(crate) log: Vec<String>,
}

impl Refusal {
    pub(crate) fn new(message: impl Into<String>) -> Self {
        Self { message: message.into(), ..Self::default() }
    }

    pub(crate) fn timed_out(&self) -> bool {
        self.name == "TimeoutError"
    }

    /// Whether a line of the call's log has these words.
    pub(crate) fn logs(&self, words: &str) -> bool {
        self.log.iter().any(|line| line.contains(words))
    }

    /// The first line of the message.
    pub(crate) fn summary(&self) -> &str {
        self.message.lines().next().unwrap_or_default().trim_start_matches("Error: ")
    }
}

/// A connection. Clones share it.
#[derive(Clone)]
pub(crate) struct Driver {
    connection: Arc<Connection>,
    pub(super) router: Arc<Mutex<EventRouter>>,
    closed: CancellationToken,
    /// Why it closed, if that is known.
    pub(super) farewell: Arc<OnceLock<String>>,
}

/// A browser that is running.
#[derive(Clone)]
pub(crate) struct Session {
    pub(crate) driver: Driver,
    pub(crate) browser: String,
}

/// What a driver has to offer.
#[derive(Debug, Clone)]
pub(crate) struct Offer {
    /// The object that launches Chromium.
    pub(super) chromium: String,
    /// The browser that a server has launched for this connection.
    pub(super) launched: Option<String>,
}

/// Which context each object belongs to, and what the driver has said of itself.
#[derive(Default)]
pub(super) struct EventRouter {
    contexts: HashMap<String, Arc<str>>,
    senders: HashMap<Arc<str>, mpsc::UnboundedSender<Event>>,
    unclaimed: HashMap<String, Events>,
    pub(super) devices: Value,
    pub(super) utilities: String,
    offer: Option<Offer>,
    closed_browser: Option<String>,
}

impl Driver {
    /// Speaks the protocol over any transport.
    pub(crate) fn over(
        sender: impl TransportSender + 'static,
        receiver: impl TransportReceiver + 'static,
        mut messages: mpsc::Receiver<Value>,
    ) -> Self {
        let (replies, reply_queue) = mpsc::channel(256);
        let connection = Arc::new(Connection::new(sender, receiver, reply_queue));
        let (router, closed, farewell) = Default::default();
        let driver = Self { connection, router, closed, farewell };
        let connection = driver.connection.clone();
        tokio::spawn(async move { connection.run().await });
        let (router, closing) = (driver.router.clone(), driver.closed.clone().drop_guard());
        let (closed, farewell) = (driver.closed.clone(), driver.farewell.clone());
        tokio::spawn(async move {
            while let Some(message) = messages.recv().await {
                if message.get("id").is_some() {
                    let _ = replies.send(with_call_log(message)).await;
                } else if let Ok(event) = serde_json::from_value::<Event>(message) {
                    if event.ends_browser() {
                        tokio::spawn(give_up(closed.clone(), farewell.clone()));
                    }
                    lock(&router).deliver(event);
                }
            }
            *lock(&router) = EventRouter::default();
            drop(closing);
        });
        driver
    }

    /// Calls a method of an object. A `timeout` among the parameters is in milliseconds.
    pub(crate) async fn call(
        &self,
        guid: &str,
        method: &str,
        params: Value,
    ) -> Result<Value, Refusal> {
        let began = std::time::Instant::now();
        let reply = tokio::select! {
            reply = self.connection.send_message(guid.to_owned(), method.to_owned(), params) => reply,
            () = self.closed.cancelled() => {
                let farewell = self.farewell.get().map(String::as_str);
                return Err(Refusal::new(farewell.unwrap_or("the browser's driver has ended")));
            }
        };
        tracing::debug!(method, took = ?began.elapsed(), "the driver answered");
        let mut reply = reply.map_err(|error| Refusal::new(error.to_string()))?;
        match reply.get_mut("refusal") {
            Some(refusal) => Err(serde_json::from_value(refusal.take()).unwrap_or_default()),
            None => Ok(reply),
        }
    }

    /// Makes a call whose answer does not matter.
    pub(crate) fn tell(&self, guid: &str, method: &'static str, params: Value) {
        let (driver, guid) = (self.clone(), guid.to_owned());
        if let Ok(runtime) = tokio::runtime::Handle::try_current() {
            runtime.spawn(async move { driver.call(&guid, method, params).await });
        }
    }

    /// The events of a context or a pipe, from its creation on. They can be claimed once.
    pub(crate) fn events(&self, context: &str) -> Option<Events> {
        lock(&self.router).unclaimed.remove(context)
    }

    /// Playwright's list of devices.
    pub(crate) fn devices(&self) -> Value {
        lock(&self.router).devices.clone()
    }

    /// Greets the driver.
    pub(super) async fn initialize(&self) -> Result<Offer, Refusal> {
        self.call("", "initialize", json!({ "sdkLanguage": "javascript" })).await?;
        lock(&self.router)
            .offer
            .clone()
            .ok_or_else(|| Refusal::new("the driver offers no Chromium"))
    }

    /// Whether the driver has ended, or the browser with this id has.
    pub(crate) fn has_lost(&self, browser: &str) -> bool {
        self.closed.is_cancelled() || lock(&self.router).closed_browser.as_deref() == Some(browser)
    }
}

impl EventRouter {
    fn deliver(&mut self, event: Event) {
        let created = (event.method == "__create__").then(|| text(&event.params["type"]));
        let Some(context) = self.contexts.get(&event.guid).cloned() else {
            return self.note_outside_contexts(&event);
        };
        // Handles are many, and have neither events nor children.
        if created.is_some_and(|kind| kind.ends_with("Handle")) {
            return;
        }
        if created.is_some() {
            self.contexts.insert(guid_of(&event.params).to_owned(), context.clone());
        }
        if event.method == "__dispose__" {
            self.contexts.remove(&event.guid);
            if event.guid == *context {
                self.contexts.retain(|_, owner| *owner != context);
                self.senders.remove(&context);
            }
        } else if let Some(sender) = self.senders.get(&context) {
            let _ = sender.send(event);
        }
    }

    fn note_outside_contexts(&mut self, event @ Event { guid, method, params }: &Event) {
        let initializer = &params["initializer"];
        match (method.as_str(), text(&params["type"])) {
            ("__create__", "LocalUtils") => {
                self.devices = initializer["deviceDescriptors"].clone();
                self.utilities = guid_of(params).to_owned();
            }
            ("__create__", "Playwright") => {
                let launched =
                    initializer["preLaunchedBrowser"]["guid"].as_str().map(str::to_owned);
                let chromium = guid_of(&initializer["chromium"]).to_owned();
                self.offer = Some(Offer { chromium, launched });
            }
            ("__create__", "BrowserContext" | "JsonPipe") => {
                let (sender, events) = mpsc::unbounded_channel();
                let context: Arc<str> = guid_of(params).into();
                self.contexts.insert(context.to_string(), context.clone());
                self.unclaimed.insert(context.to_string(), events);
                self.senders.insert(context, sender);
            }
            _ if event.ends_browser() => self.closed_browser = Some(guid.clone()),
            _ => {}
        }
    }
}

/// Fails the calls that a browser's end has left open. Playwright never answers some of them, such
/// as one for a tab whose process had not yet started.
async fn give_up(closed: CancellationToken, farewell: Arc<OnceLock<String>>) {
    tokio::time::sleep(LAST_ANSWERS).await;
    farewell.get_or_init(|| "it ended".to_owned());
    closed.cancel();
}

/// Turns an error reply into a result, since `playwright-rs` would drop the log that explains it.
fn with_call_log(mut reply: Value) -> Value {
    let Some(error) = reply.get_mut("error") else { return reply };
    let mut refusal = error["error"].take();
    if reply["log"].is_array() {
        refusal["log"] = reply["log"].take();
    }
    json!({ "id": reply["id"], "result": { "refusal": refusal } })
}

pub(crate) fn browser_error(refusal: Refusal) -> Error {
    Error::environment(
        "browser_failed",
        format!("the browser failed: {}", refusal.summary()),
        "Run the command again. If it keeps failing, run `loop doctor`.",
    )
}

/// A string, or the empty one.
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_default()
}

/// The id in a reference to an object.
pub(crate) fn guid_of(reference: &Value) -> &str {
    text(&reference["guid"])
}
