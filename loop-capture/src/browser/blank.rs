//! A fresh context with an empty tab. Starting the tab's process is slow, so one can be made ahead.

use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

use super::camera::Camera;
use super::clock::Clock;
use super::driver::{Driver, Events, Refusal, guid_of};
use super::launch::Session;

const EVENTS: [&str; 6] =
    ["console", "dialog", "request", "response", "requestFinished", "requestFailed"];

pub(super) struct Blank {
    pub(super) closer: Closer,
    pub(super) events: Events,
    pub(super) camera: Camera,
    pub(super) clock: Clock,
}

/// Closes a context when it is dropped.
pub(super) struct Closer {
    driver: Driver,
    pub(super) context: String,
}

/// A blank that is being made for a page yet to be asked for.
pub(super) struct Spare {
    browser: String,
    parameters: Value,
    making: AbortOnDropHandle<Result<Blank, Refusal>>,
}

impl Blank {
    /// `parameters` are those of Playwright's `newContext`.
    pub(super) async fn open(
        Session { driver, browser }: Session,
        parameters: Value,
    ) -> Result<Self, Refusal> {
        let reply = driver.call(&browser, "newContext", parameters).await?;
        let closer = Closer { driver, context: guid_of(&reply["context"]).to_owned() };
        let Closer { driver, context } = &closer;
        let events = driver.events(context).ok_or_else(|| Refusal::new("it closed"))?;
        let subscriptions = EVENTS.map(|event| {
            driver.call(context, "updateSubscription", json!({ "event": event, "enabled": true }))
        });
        futures_util::future::try_join_all(subscriptions).await?;
        // A person's click may use the clipboard without asking.
        let clipboard = json!({ "permissions": ["clipboard-read", "clipboard-write"] });
        driver.tell(context, "grantPermissions", clipboard);
        let reply = driver.call(context, "newPage", json!({})).await?;
        let camera = Camera::attach(driver, context, guid_of(&reply["page"])).await?;
        let clock = camera.clock().await?;
        Ok(Self { closer, events, camera, clock })
    }
}

impl Spare {
    pub(super) fn new(session: &Session, parameters: &Value) -> Self {
        let making = tokio::spawn(Blank::open(session.clone(), parameters.clone()));
        let (browser, parameters) = (session.browser.clone(), parameters.clone());
        Self { browser, parameters, making: AbortOnDropHandle::new(making) }
    }

    /// The blank, if it is what would be opened now.
    pub(super) async fn take(self, session: &Session, parameters: &Value) -> Option<Blank> {
        let fits = self.browser == session.browser && self.parameters == *parameters;
        self.making.await.ok()?.ok().filter(|_| fits)
    }
}

impl Drop for Closer {
    fn drop(&mut self) {
        self.driver.tell(&self.context, "close", json!({}));
    }
}
