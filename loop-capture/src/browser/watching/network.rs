//! The requests of a page, from their start to their end.

use std::collections::{BTreeSet, HashMap, HashSet};

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::{Bearing, Request, Work};
use serde_json::Value;

use super::limits::Limits;
use super::routes::Asked;
use crate::browser::playwright::{guid_of, text};

/// How long the body of an answer is waited for. One that takes longer is a stream.
const BODY_SECONDS: f64 = 1.0;
const MAX_URL: usize = 4096;
/// How many bytes are kept of what a request sends.
const MAX_SENT: usize = 4096;

/// Words in the address of a request that a server holds open on purpose.
const POLLING: [&str; 9] =
    ["poll", "polling", "longpoll", "comet", "sse", "hmr", "listen", "heartbeat", "signalr"];
/// The same GET that comes so often with no step between is routine.
const ROUTINE: usize = 3;
/// One that is unanswered after so many seconds, when a step is taken all the same, is a long poll.
const HELD_SECONDS: f64 = 2.0;
/// So is one as slow that is sent again so soon after its answer.
const RESENT_SECONDS: f64 = 0.25;
/// A shorter header is no credential, and masking it would spoil other text.
const MIN_TOKEN: usize = 12;
const MAX_TOKENS: usize = 32;

#[derive(Debug, Default)]
pub(crate) struct Network {
    open: HashMap<String, Open>,
    has_acted: bool,
    /// How often each path has been got since the last step.
    gets: HashMap<String, usize>,
    long_polls: HashSet<String>,
    /// The path of the last slow GET that no step sent, and when it was answered.
    last_held: Option<(String, f64)>,
    /// When the last result that was under way came.
    pub(super) last_result: f64,
    /// The credentials in the headers that the page has sent.
    pub(crate) tokens: BTreeSet<String>,
}

#[derive(Debug)]
struct Open {
    sent: f64,
    method: String,
    url: String,
    body: Option<String>,
    /// Playwright's name for what it is for: `script`, `xhr`.
    kind: String,
    frame: String,
    navigates: bool,
    bearing: Bearing,
    /// Whether settling waits for it.
    awaited: bool,
    answer: Option<Response>,
    /// Whether anything is taking in its body.
    is_read: bool,
}

#[derive(Debug)]
struct Response {
    t: f64,
    status: u16,
    response: String,
    etag: Option<String>,
}

/// A document, script or style sheet that has come whole.
pub(crate) struct LoadedCode {
    pub(super) url: String,
    /// The driver's id for the answer.
    pub(super) response: String,
    pub(super) etag: Option<String>,
}

impl Open {
    fn is_fetch(&self) -> bool {
        matches!(self.kind.as_str(), "fetch" | "xhr" | "ping")
    }

    fn told(&self, t: f64, error: Option<&str>) -> Request {
        Request {
            t,
            sent: Some(self.sent),
            is_open: false,
            method: self.method.clone(),
            url: self.url.clone(),
            body: self.body.clone(),
            is_fetch: self.is_fetch(),
            status: self.answer.as_ref().map(|it| it.status),
            error: error.map(str::to_owned),
        }
    }

    /// What is awaited of it: `an answer to POST /api/pay`.
    fn name(&self) -> String {
        let part = if self.answer.is_some() { "the rest of the answer" } else { "an answer" };
        format!("{part} to {} {}", self.method, cut_short(without_query(&self.url), 200))
    }

    fn is_held(&self, t: f64) -> bool {
        self.method == "GET" && t - self.sent > HELD_SECONDS
    }

    fn stop_awaiting(&mut self) {
        (self.awaited, self.bearing) = (false, Bearing::Ambient);
    }
}

fn without_query(url: &str) -> &str {
    url.split(['?', '#']).next().unwrap_or(url)
}

fn header<'a>(message: &'a Value, name: &str) -> Option<&'a str> {
    headers(message).find(|(own, _)| own == name).map(|(_, value)| value)
}

fn headers(message: &Value) -> impl Iterator<Item = (String, &str)> {
    let all = message["headers"].as_array().into_iter().flatten();
    all.map(|it| (text(&it["name"]).to_lowercase(), text(&it["value"])))
}

/// Whether the browser, and not the page, wants this address.
pub(super) fn is_favicon(url: &str) -> bool {
    without_query(url).rsplit('/').next().is_some_and(|name| name.starts_with("favicon."))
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
    /// Takes a request from a tab that shows the address `page`.
    pub(crate) fn began(&mut self, t: f64, guid: &str, request: &Value, page: &str) {
        let url = text(&request["url"]);
        if is_favicon(url) || url.starts_with("data:") {
            return;
        }
        self.note_tokens(request);
        let kind = text(&request["resourceType"]);
        let mut open = Open {
            sent: t,
            method: text(&request["method"]).to_owned(),
            url: address(&request["url"]),
            body: sent(text(&request["postData"])),
            kind: kind.to_owned(),
            frame: guid_of(&request["frame"]).to_owned(),
            navigates: request["isNavigationRequest"] == true,
            bearing: Bearing::Possible,
            awaited: !matches!(kind, "eventsource" | "websocket" | "media"),
            answer: None,
            is_read: kind != "fetch",
        };
        open.bearing = self.bearing(&open, page);
        self.open.insert(guid.to_owned(), open);
    }

    fn bearing(&mut self, open: &Open, page: &str) -> Bearing {
        let path = without_query(&open.url);
        let origin = |address: &str| url::Url::parse(address).ok().map(|it| it.origin());
        match open.kind.as_str() {
            _ if !open.awaited => Bearing::Ambient,
            "document" => Bearing::Underway,
            "script" | "stylesheet" if origin(path) == origin(page) => Bearing::Underway,
            "fetch" | "xhr" => {
                let gets = self.gets.entry(path.to_owned()).or_default();
                *gets += usize::from(open.method == "GET");
                if self
                    .last_held
                    .take_if(|(own, t)| own == path && open.sent - *t < RESENT_SECONDS)
                    .is_some()
                {
                    self.long_polls.insert(path.to_owned());
                }
                let lower = open.url.to_lowercase().replace("long-poll", "longpoll");
                let last =
                    without_query(&lower).rsplit('/').find(|it| !it.is_empty()).unwrap_or_default();
                let is_held = lower.contains("transport=polling")
                    || lower.contains("/listen/channel")
                    || open.method == "GET"
                        && last.split(['-', '_', '.']).any(|it| POLLING.contains(&it));
                match () {
                    () if is_held => Bearing::Ambient,
                    () if *gets >= ROUTINE || self.long_polls.contains(path) => Bearing::Possible,
                    () if self.has_acted => Bearing::Underway,
                    () => Bearing::Early,
                }
            }
            "ping" => Bearing::Ambient,
            _ => Bearing::Possible,
        }
    }

    fn note_tokens(&mut self, request: &Value) {
        for (name, value) in headers(request) {
            let is_credential =
                ["authorization", "token", "key", "secret"].iter().any(|it| name.ends_with(it))
                    && !name.starts_with("sec-")
                    && !name.contains("idempotency");
            // What stands before the last space is a scheme: `Bearer`.
            let token = value.rsplit(' ').next().unwrap_or(value);
            if is_credential && token.len() >= MIN_TOKEN && self.tokens.len() < MAX_TOKENS {
                self.tokens.insert(token.to_owned());
            }
        }
    }

    /// A step is about to act, and what follows is its doing.
    pub(super) fn stepped(&mut self, t: f64) {
        let held = self.open.values().filter(|it| it.answer.is_none() && it.is_held(t));
        self.long_polls.extend(held.map(|it| without_query(&it.url).to_owned()));
        self.has_acted = true;
        self.gets.clear();
    }

    /// The frame that a request navigates, if it does.
    pub(super) fn navigated_frame(&self, guid: &str) -> Option<&str> {
        self.open.get(guid).filter(|open| open.navigates).map(|open| open.frame.as_str())
    }

    /// A request's method, its address, and whether it navigates.
    pub(super) fn outline(&self, guid: &str) -> Option<(&str, &str, bool)> {
        self.open.get(guid).map(|open| (open.method.as_str(), open.url.as_str(), open.navigates))
    }

    /// What a route for a request is asked about.
    pub(crate) fn asked(&self, guid: &str) -> Asked {
        let asked = |it: &Open| Asked {
            method: it.method.clone(),
            url: it.url.clone(),
            is_fetch: it.is_fetch(),
        };
        self.open.get(guid).map(asked).unwrap_or_default()
    }

    /// Whether any request has yet to be answered, awaited or not.
    pub(crate) fn is_unanswered(&self) -> bool {
        self.open.values().any(|open| open.answer.is_none())
    }

    /// Whether a poll or a stream is open, other than one by which a dev server reloads the page.
    pub(crate) fn is_listening(&self) -> bool {
        let is_held = |it: &Open| it.bearing == Bearing::Ambient && it.awaited && it.kind != "ping";
        self.open.values().any(|it| is_held(it) && !it.url.contains("hmr"))
    }

    /// A script's request is told once it is answered, and any that fails ends then: its body may
    /// never be read.
    pub(super) fn answered(&mut self, t: f64, response: &str, facts: &Value) -> Option<Request> {
        let (guid, status) = (guid_of(&facts["request"]), facts["status"].as_u64()? as u16);
        let frame = self.navigated_frame(guid).map(str::to_owned);
        let is_replaced = |it: &&mut Open| {
            it.navigates && it.answer.is_some() && Some(&it.frame) == frame.as_ref()
        };
        self.open.values_mut().filter(is_replaced).for_each(Open::stop_awaiting);
        let open = self.open.get_mut(guid)?;
        let etag = header(facts, "etag").map(str::to_owned);
        open.answer = Some(Response { t, status, response: response.to_owned(), etag });
        if open.bearing == Bearing::Underway {
            self.last_result = t;
        } else if open.bearing == Bearing::Early && open.is_held(t) {
            self.last_held = Some((without_query(&open.url).to_owned(), t));
        }
        if header(facts, "content-type").is_some_and(|it| it.contains("event-stream")) {
            open.bearing =
                if open.bearing == Bearing::Underway { Bearing::Ongoing } else { Bearing::Ambient };
        }
        if status >= 400 {
            return self.open.remove(guid).map(|open| open.told(t, None));
        }
        open.is_fetch().then(|| open.told(t, None))
    }

    /// A script has asked for the body of an answer.
    pub(crate) fn read(&mut self, url: &str) {
        let url = cut_short(url, MAX_URL);
        self.open.values_mut().filter(|open| open.url == url).for_each(|open| open.is_read = true);
    }

    /// The code that a request has brought, if it is for any.
    pub(super) fn code(&self, guid: &str) -> Option<LoadedCode> {
        let open = self.open.get(guid)?;
        let Response { response, etag, .. } = open.answer.as_ref().filter(|it| it.status < 300)?;
        // That of a document changes with its nonce.
        let etag = etag.clone().filter(|_| !open.navigates);
        let is_code = matches!(open.kind.as_str(), "document" | "script" | "stylesheet");
        is_code.then(|| LoadedCode { url: open.url.clone(), response: response.clone(), etag })
    }

    pub(super) fn ended(&mut self, t: f64, guid: &str, error: Option<&str>) -> Option<Request> {
        let open = self.open.remove(guid)?;
        if open.bearing == Bearing::Underway {
            self.last_result = t;
        }
        // Chromium also says that it aborted an answer with no body, and a download.
        let error = error.filter(|error| !error.contains("ERR_ABORTED"));
        let is_news = error.is_some() || open.is_fetch() == open.answer.is_none();
        is_news.then(|| open.told(t, error))
    }

    /// The requests that have had no answer, and were made all the same.
    pub(crate) fn unanswered(&self, t: f64) -> Vec<Request> {
        let told =
            |open: &Open| Request { is_open: open.bearing <= Bearing::Early, ..open.told(t, None) };
        let waiting = self.open.values().filter(|open| open.answer.is_none());
        let mut requests: Vec<Request> =
            waiting.map(told).filter(|it| it.is_fetch || it.is_open).collect();
        requests.sort_by(|a, b| a.url.cmp(&b.url));
        requests
    }

    /// Stops waiting for the requests of a frame whose document has gone.
    pub(super) fn left(&mut self, frame: &str) {
        let own = self.open.values_mut().filter(|open| open.frame == frame && !open.navigates);
        own.for_each(Open::stop_awaiting);
    }

    /// Whether an answer that could change the page is still to come.
    pub(super) fn is_busy(&self, now: f64) -> bool {
        let coming = |open: &Open| open.answer.as_ref().is_none_or(|it| now - it.t < BODY_SECONDS);
        self.open.values().any(|open| open.awaited && coming(open))
    }

    /// The answers that are still to come, while the main frame of the tab in front is `frame`.
    pub(crate) fn work(&self, now: f64, limits: &Limits, frame: &str) -> Vec<Work> {
        let work = |open: &Open| {
            let is_embedded = open.navigates && open.frame != frame;
            let bearing =
                if is_embedded { open.bearing.max(Bearing::Possible) } else { open.bearing };
            let limit = match bearing {
                Bearing::Underway if open.navigates => limits.document,
                Bearing::Underway => limits.answer,
                Bearing::Early => limits.early_answer,
                _ => limits.work,
            };
            Work { what: open.name(), bearing, is_overdue: now - open.sent > limit }
        };
        let is_coming = |open: &&Open| {
            open.bearing != Bearing::Ambient && (open.answer.is_none() || open.is_read)
        };
        let mut all: Vec<Work> = self.open.values().filter(is_coming).map(work).collect();
        all.sort_by(|a, b| (a.bearing, &a.what).cmp(&(b.bearing, &b.what)));
        all
    }

    /// When the next document of a frame was asked for, and what is awaited, if it has not come.
    pub(crate) fn navigation(&self, frame: &str) -> Option<(f64, String)> {
        let is_awaited =
            |open: &&Open| open.navigates && open.frame == frame && open.answer.is_none();
        self.open.values().find(is_awaited).map(|open| (open.sent, open.name()))
    }

    /// Stops settling from waiting for what is open now, such as a long poll.
    pub(crate) fn give_up(&mut self) {
        self.open.values_mut().for_each(|open| open.awaited = false);
    }
}
