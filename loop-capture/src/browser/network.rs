//! The requests of a page, from their start to their end.

use std::collections::HashMap;

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::Request;
use serde_json::Value;

use super::driver::{guid_of, text};

/// How long the body of an answer is waited for. One that takes longer is a stream.
const BODY_SECONDS: f64 = 1.0;
const MAX_URL: usize = 4096;
/// How many bytes are kept of what a request sends.
const MAX_SENT: usize = 4096;

#[derive(Debug, Default)]
pub(super) struct Network {
    open: HashMap<String, Open>,
}

#[derive(Debug)]
struct Open {
    method: String,
    url: String,
    body: Option<String>,
    is_fetch: bool,
    frame: String,
    navigates: bool,
    /// Whether settling waits for it.
    awaited: bool,
    answer: Option<(f64, u16)>,
}

impl Open {
    fn told(&self, t: f64, error: Option<&str>) -> Request {
        let (method, url, body) = (self.method.clone(), self.url.clone(), self.body.clone());
        let (status, error) = (self.answer.map(|(_, status)| status), error.map(str::to_owned));
        Request { t, method, url, body, is_fetch: self.is_fetch, status, error }
    }
}

/// Whether the browser, and not the page, wants this address.
pub(super) fn is_favicon(url: &str) -> bool {
    let path = url.split(['?', '#']).next().unwrap_or(url);
    path.rsplit('/').next().is_some_and(|name| name.starts_with("favicon."))
}

/// An address, of which a `data:` one can be as long as a file.
pub(super) fn address(url: &Value) -> String {
    cut_short(text(url), MAX_URL)
}

/// The mark at the end also lets a secret that was cut in two be masked.
fn cut_short(text: &str, bytes: usize) -> String {
    match text.char_indices().find(|(at, _)| *at >= bytes) {
        Some((at, _)) => format!("{}…", &text[..at]),
        None => text.to_owned(),
    }
}

/// The text that a request sends, from the driver's base64, as far as it is text.
fn sent(encoded: &str) -> Option<String> {
    let start = encoded.get(..2 * MAX_SENT).unwrap_or(encoded);
    let bytes = BASE64_STANDARD.decode(start).ok()?;
    let text = bytes.utf8_chunks().next()?.valid().split('\0').next()?;
    let kept = cut_short(text, MAX_SENT);
    let ends_early = text.len() < bytes.len() && kept == text;
    (!text.is_empty()).then(|| if ends_early { kept + "…" } else { kept })
}

impl Network {
    pub(super) fn began(&mut self, guid: &str, request: &Value) {
        let url = text(&request["url"]);
        if is_favicon(url) || url.starts_with("data:") {
            return;
        }
        let kind = text(&request["resourceType"]);
        let endless = matches!(kind, "eventsource" | "websocket" | "media");
        let open = Open {
            method: text(&request["method"]).to_owned(),
            url: address(&request["url"]),
            body: sent(text(&request["postData"])),
            is_fetch: matches!(kind, "fetch" | "xhr" | "ping"),
            frame: guid_of(&request["frame"]).to_owned(),
            navigates: request["isNavigationRequest"] == true,
            awaited: !endless,
            answer: None,
        };
        self.open.insert(guid.to_owned(), open);
    }

    /// The frame that a request navigates, if it does.
    pub(super) fn navigated_frame(&self, guid: &str) -> Option<&str> {
        self.open.get(guid).filter(|open| open.navigates).map(|open| open.frame.as_str())
    }

    /// A request's method, its address, and whether it navigates.
    pub(super) fn outline(&self, guid: &str) -> Option<(&str, &str, bool)> {
        self.open.get(guid).map(|open| (open.method.as_str(), open.url.as_str(), open.navigates))
    }

    /// Whether any request has yet to be answered, awaited or not.
    pub(super) fn is_unanswered(&self) -> bool {
        self.open.values().any(|open| open.answer.is_none())
    }

    /// A script's request is told once it is answered, and any that fails ends then: its body may
    /// never be read.
    pub(super) fn answered(&mut self, t: f64, guid: &str, status: u16) -> Option<Request> {
        let open = self.open.get_mut(guid)?;
        open.answer = Some((t, status));
        if status >= 400 {
            return self.open.remove(guid).map(|open| open.told(t, None));
        }
        open.is_fetch.then(|| open.told(t, None))
    }

    pub(super) fn ended(&mut self, t: f64, guid: &str, error: Option<&str>) -> Option<Request> {
        let open = self.open.remove(guid)?;
        // Chromium also says that it aborted an answer with no body, and a download.
        let error = error.filter(|error| !error.contains("ERR_ABORTED"));
        let is_news = error.is_some() || open.is_fetch == open.answer.is_none();
        is_news.then(|| open.told(t, error))
    }

    /// The requests of scripts that have had no answer, and were made all the same.
    pub(super) fn unanswered(&self, t: f64) -> Vec<Request> {
        let waiting = self.open.values().filter(|open| open.is_fetch && open.answer.is_none());
        let mut requests: Vec<Request> = waiting.map(|open| open.told(t, None)).collect();
        requests.sort_by(|a, b| a.url.cmp(&b.url));
        requests
    }

    /// Stops waiting for the requests of a frame whose document has gone.
    pub(super) fn left(&mut self, frame: &str) {
        for open in self.open.values_mut().filter(|open| open.frame == frame && !open.navigates) {
            open.awaited = false;
        }
    }

    /// Whether an answer that could change the page is still to come.
    pub(super) fn is_busy(&self, now: f64) -> bool {
        let coming = |open: &Open| open.answer.is_none_or(|(t, _)| now - t < BODY_SECONDS);
        self.open.values().any(|open| open.awaited && coming(open))
    }

    /// Whether the next document of a frame has been asked for and has not come.
    pub(super) fn navigates(&self, frame: &str) -> bool {
        self.open
            .values()
            .any(|open| open.navigates && open.frame == frame && open.answer.is_none())
    }

    /// Stops waiting for what is open now, such as a long poll.
    pub(super) fn give_up(&mut self) {
        self.open.values_mut().for_each(|open| open.awaited = false);
    }
}
