//! A fresh context with an empty tab. Starting the tab's process is slow, so one can be made ahead.

use serde_json::{Value, json};
use tokio_util::task::AbortOnDropHandle;

use super::clock::Clock;
use super::devtools::DevTools;
use super::driver::{Driver, Events, Refusal, Session, guid_of};

const EVENTS: [&str; 6] =
    ["console", "dialog", "request", "response", "requestFinished", "requestFailed"];

pub(crate) struct EmptyTab {
    pub(crate) closer: ContextCloser,
    pub(crate) events: Events,
    pub(crate) devtools: DevTools,
    pub(crate) clock: Clock,
}

/// Closes a context when it is dropped.
pub(crate) struct ContextCloser {
    driver: Driver,
    pub(crate) context: String,
}

/// An empty tab that is being made for a page yet to be asked for.
pub(crate) struct PreparedTab {
    browser: String,
    parameters: Value,
    making: AbortOnDropHandle<Result<EmptyTab, Refusal>>,
}

impl EmptyTab {
    /// `parameters` are those of Playwright's `newContext`.
    pub(crate) async fn open(
        Session { driver, browser }: Session,
        parameters: Value,
    ) -> Result<Self, Refusal> {
        let reply = driver.call(&browser, "newContext", parameters).await?;
        let closer = ContextCloser { driver, context: guid_of(&reply["context"]).to_owned() };
        let ContextCloser { driver, context } = &closer;
        let events = driver.events(context).ok_or_else(|| Refusal::new("it closed"))?;
        let subscriptions = EVENTS.map(|event| {
            driver.call(context, "updateSubscription", json!({ "event": event, "enabled": true }))
        });
        futures_util::future::try_join_all(subscriptions).await?;
        // A person's click may use the clipboard without asking.
        let clipboard = json!({ "permissions": ["clipboard-read", "clipboard-write"] });
        driver.tell(context, "grantPermissions", clipboard);
        let reply = driver.call(context, "newPage", json!({})).await?;
        let devtools = DevTools::attach(driver, context, guid_of(&reply["page"])).await?;
        let clock = devtools.clock().await?;
        Ok(Self { closer, events, devtools, clock })
    }
}

impl PreparedTab {
    pub(crate) fn new(session: &Session, parameters: &Value) -> Self {
        let making = tokio::spawn(EmptyTab::open(session.clone(), parameters.clone()));
        let (browser, parameters) = (session.browser.clone(), parameters.clone());
        Self { browser, parameters, making: AbortOnDropHandle::new(making) }
    }

    /// The tab, if it is what would be opened now.
    pub(crate) async fn take(self, session: &Session, parameters: &Value) -> Option<EmptyTab> {
        let fits = self.browser == session.browser && self.parameters == *parameters;
        self.making.await.ok()?.ok().filter(|_| fits)
    }
}

impl Drop for ContextCloser {
    fn drop(&mut self) {
        self.driver.tell(&self.context, "close", json!({}));
    }
}
