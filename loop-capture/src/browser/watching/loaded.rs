//! The digests of the documents, scripts and style sheets that a page loads.

use std::collections::HashSet;
use std::time::Duration;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde_json::json;
use tokio::task::{JoinSet, spawn_blocking};

use super::network::LoadedCode;
use crate::browser::playwright::{Driver, text};

/// How long the browser may take to hand over a body.
const TIMEOUT: Duration = Duration::from_secs(5);

#[derive(Debug, Default)]
pub(crate) struct Loaded {
    known: HashSet<String>,
    digests: JoinSet<(String, Option<String>)>,
}

impl Loaded {
    /// A server's own tag for the bytes saves fetching them from the browser.
    pub(crate) fn add(&mut self, driver: &Driver, LoadedCode { url, response, etag }: LoadedCode) {
        if !self.known.insert(url.clone()) {
            return;
        }
        let driver = driver.clone();
        self.digests.spawn(async move {
            let body = async {
                let asking = driver.call(&response, "body", json!({}));
                let reply = tokio::time::timeout(TIMEOUT, asking).await.ok()?.ok()?;
                let bytes = move || BASE64_STANDARD.decode(text(&reply["binary"])).ok();
                spawn_blocking(move || Some(crate::digest(&bytes()?))).await.ok()?
            };
            (url, if etag.is_some() { etag } else { body.await })
        });
    }

    /// Each address with its digest, if its bytes could be had.
    pub(crate) async fn finish(self) -> Vec<(String, Option<String>)> {
        self.digests.join_all().await
    }
}
