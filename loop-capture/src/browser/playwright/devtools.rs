//! A DevTools session on a tab. It films, and hears when the tab asks for a new tab or document.

use std::time::Duration;

use serde_json::{Value, json};

use super::clock::{self, Clock};
use super::driver::{Driver, Refusal, guid_of};

/// A tab refuses to be filmed for the moment in which it changes its document.
const RETRIES: usize = 25;
const RETRY_AFTER: Duration = Duration::from_millis(4);

#[derive(Clone)]
pub(crate) struct DevTools {
    driver: Driver,
    pub(crate) session: String,
    pub(crate) page: String,
}

impl DevTools {
    pub(crate) async fn attach(
        driver: &Driver,
        context: &str,
        page: &str,
    ) -> Result<Self, Refusal> {
        let reply =
            driver.call(context, "newCDPSession", json!({ "page": { "guid": page } })).await?;
        let session = guid_of(&reply["session"]).to_owned();
        let devtools = Self { driver: driver.clone(), session, page: page.to_owned() };
        // A page that hangs can no longer be asked to count its processor time.
        let enable = |domain| devtools.send(domain, json!({}));
        let (page, performance, ()) = tokio::join!(
            enable("Page.enable"),
            enable("Performance.enable"),
            devtools.leave_corner()
        );
        page.and(performance)?;
        Ok(devtools)
    }

    /// The headless shell puts each window in the screen's corner, where its own pointer rests. At
    /// some moment of a load, that would hover over the page and count as a step's input.
    async fn leave_corner(&self) {
        let Ok(window) = self.send("Browser.getWindowForTarget", json!({})).await else { return };
        if window["bounds"]["left"] == 0 && window["bounds"]["top"] == 0 {
            let moved =
                json!({ "windowId": window["windowId"], "bounds": { "left": 1, "top": 1 } });
            // A window that fills a real screen cannot be moved, and need not be.
            let _ = self.send("Browser.setWindowBounds", moved).await;
        }
    }

    /// Calls a method of the DevTools protocol.
    pub(crate) async fn send(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let call = json!({ "method": method, "params": params });
        Ok(self.driver.call(&self.session, "send", call).await?["result"].take())
    }

    /// Calls a bundled script in the main frame, and gives null if it throws. Playwright's own way
    /// first loads a script of its own into each document.
    pub(crate) async fn evaluate(&self, script: &str, argument: &Value) -> Result<Value, Refusal> {
        let call =
            json!({ "expression": format!("({script})({argument})"), "returnByValue": true });
        let mut reply = self.send("Runtime.evaluate", call).await?;
        let has_thrown = reply.get("exceptionDetails").is_some();
        Ok(if has_thrown { Value::Null } else { reply["result"]["value"].take() })
    }

    /// Calls a bundled script in the main frame, and does not wait for it.
    pub(crate) fn tell(&self, script: &str, argument: &Value) {
        let params = json!({ "expression": format!("({script})({argument})") });
        let call = json!({ "method": "Runtime.evaluate", "params": params });
        self.driver.tell(&self.session, "send", call);
    }

    /// A clock that starts now, by the tab's time.
    pub(crate) async fn clock(&self) -> Result<Clock, Refusal> {
        let time = self.evaluate(clock::SCRIPT, &Value::Null).await?.as_f64();
        time.map(Clock::starting_at).ok_or_else(|| Refusal::new("its tab did not tell the time"))
    }

    /// Starts the screencast, with pictures of at most this width and height.
    pub(crate) async fn film(&self, (width, height): (f64, f64)) -> Result<(), Refusal> {
        let params = json!({
            "format": "jpeg",
            "quality": 80,
            "maxWidth": width as u32,
            "maxHeight": height as u32,
            "maxFramesInFlight": 1000,
        });
        let start = || self.send("Page.startScreencast", params.clone());
        for _ in 0..RETRIES {
            if start().await.is_ok() {
                return Ok(());
            }
            tokio::time::sleep(RETRY_AFTER).await;
        }
        start().await.map(drop)
    }
}
