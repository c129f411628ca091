//! A transport to a Playwright server that goes through the local driver, which keeps the
//! WebSocket and serves the remote browser's requests for this machine's localhost.

use std::pin::Pin;

use playwright_rs::server::transport::{TransportReceiver, TransportSender};
use serde_json::{Value, json};
use tokio::sync::mpsc;

use super::driver::{Driver, Event, Refusal, guid_of, text};
use crate::lock::lock;

type Transfer<'a> = Pin<Box<dyn Future<Output = playwright_rs::Result<()>> + Send + 'a>>;

/// Sends into a pipe of the local driver.
struct Outbound {
    local: Driver,
    pipe: String,
}

/// Has nothing to read: what comes back is among the local driver's events.
struct Inbound;

impl Driver {
    /// Connects to a Playwright server through this driver.
    pub(super) async fn tunnel(&self, params: Value) -> Result<Self, Refusal> {
        let utilities = lock(&self.router).utilities.clone();
        let pipe = guid_of(&self.call(&utilities, "connect", params).await?["pipe"]).to_owned();
        let mut events = self.events(&pipe).ok_or_else(|| Refusal::new("the server hung up"))?;
        let (sender, messages) = mpsc::channel(256);
        let remote = Self::over(Outbound { local: self.clone(), pipe }, Inbound, messages);
        lock(&remote.router).devices = self.devices();
        let farewell = remote.farewell.clone();
        tokio::spawn(async move {
            while let Some(Event { method, mut params, .. }) = events.recv().await {
                if method == "closed" {
                    let reason = Some(text(&params["reason"])).filter(|it| !it.is_empty());
                    farewell.get_or_init(|| reason.unwrap_or("the server hung up").to_owned());
                } else if sender.send(params["message"].take()).await.is_ok() {
                    continue;
                }
                break;
            }
        });
        Ok(remote)
    }
}

impl TransportSender for Outbound {
    fn send(&mut self, message: Value) -> Transfer<'_> {
        Box::pin(async move {
            // A pipe that has closed says so itself, with the reason, and that ends every call.
            let _ = self.local.call(&self.pipe, "send", json!({ "message": message })).await;
            Ok(())
        })
    }
}

impl TransportReceiver for Inbound {
    fn run(&mut self) -> Transfer<'_> {
        Box::pin(std::future::ready(Ok(())))
    }
}
