//! A DevTools session on a tab. It films, and hears when the tab asks for a new tab or document.

use serde_json::{Value, json};

use super::clock::{self, Clock};
use super::driver::{Driver, Refusal, guid_of};

#[derive(Clone)]
pub(super) struct Camera {
    driver: Driver,
    pub(super) session: String,
    pub(super) page: String,
}

impl Camera {
    pub(super) async fn attach(
        driver: &Driver,
        context: &str,
        page: &str,
    ) -> Result<Self, Refusal> {
        let reply =
            driver.call(context, "newCDPSession", json!({ "page": { "guid": page } })).await?;
        let session = guid_of(&reply["session"]).to_owned();
        let camera = Self { driver: driver.clone(), session, page: page.to_owned() };
        camera.send("Page.enable", json!({})).await?;
        Ok(camera)
    }

    /// Calls a method of the DevTools protocol.
    pub(super) async fn send(&self, method: &str, params: Value) -> Result<Value, Refusal> {
        let call = json!({ "method": method, "params": params });
        Ok(self.driver.call(&self.session, "send", call).await?["result"].take())
    }

    /// A clock that starts now, by the tab's time.
    pub(super) async fn clock(&self) -> Result<Clock, Refusal> {
        let expression = format!("({})()", clock::SCRIPT);
        let reply = self.send("Runtime.evaluate", json!({ "expression": expression })).await?;
        let time = reply["result"]["value"].as_f64();
        time.map(Clock::starting_at).ok_or_else(|| Refusal::new("its tab did not tell the time"))
    }

    /// Starts the screencast, with pictures of at most this width and height.
    pub(super) async fn film(&self, (width, height): (f64, f64)) -> Result<(), Refusal> {
        let params = json!({
            "format": "jpeg",
            "quality": 80,
            "maxWidth": width as u32,
            "maxHeight": height as u32,
            "maxFramesInFlight": 1000,
        });
        self.send("Page.startScreencast", params).await.map(drop)
    }
}
