//! A transport to a Playwright server that goes through the local driver, which keeps the
//! WebSocket and serves the remote browser's requests for this machine's localhost.

use std::pin::Pin;

use playwright_rs::server::transport::{TransportReceiver, TransportSender};
use serde_json::{Value, json};

use super::driver::Driver;

type Pending<'a> = Pin<Box<dyn Future<Output = playwright_rs::Result<()>> + Send + 'a>>;

/// Sends into a pipe of the local driver.
pub(super) struct Outbound {
    pub(super) local: Driver,
    pub(super) pipe: String,
}

/// Has nothing to read: what comes back is among the local driver's events.
pub(super) struct Inbound;

impl TransportSender for Outbound {
    fn send(&mut self, message: Value) -> Pending<'_> {
        Box::pin(async move {
            // A pipe that has closed says so itself, with the reason, and that ends every call.
            let _ = self.local.call(&self.pipe, "send", json!({ "message": message })).await;
            Ok(())
        })
    }
}

impl TransportReceiver for Inbound {
    fn run(&mut self) -> Pending<'_> {
        Box::pin(std::future::ready(Ok(())))
    }
}
