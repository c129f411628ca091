//! Takes the driver's events: tabs, requests, dialogs, the console and the screencast.

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::Observation;
use serde_json::{Value, json};

use super::console;
use super::network::address;
use super::seen::Seen;
use super::timeline::Queued;
use super::watcher::{KEPT_BYTES, OpenTab, Watcher};
use crate::browser::playwright::{Event, guid_of, text};
use crate::browser::probe::{self, Deed};

const KEPT_ARGUMENTS: usize = 256;

impl Watcher {
    /// Takes an event. Gives the id of a further tab that it opened.
    pub(crate) fn handle(&mut self, Event { guid, method, params }: Event) -> Option<String> {
        let now = self.clock.now();
        match method.as_str() {
            "__create__" => return self.created(now, &params),
            "console" => self.logged(now, &params),
            "pageError" => {
                self.timeline.observe(Observation::Console(console::exception(now, &params)))
            }
            "requestFinished" | "requestFailed" => {
                let error = (method == "requestFailed").then(|| text(&params["failureText"]));
                let guid = guid_of(&params["request"]);
                if self.network.outline(guid).is_some() {
                    self.prompted = now;
                }
                self.ended(now, guid, error);
            }
            "navigated" if params.get("error").is_none() => self.navigated(&guid, &params),
            "download" => {
                let name = text(&params["suggestedFilename"]).to_owned();
                let url = address(&params["url"]);
                self.timeline.observe(Observation::Download { t: now, name, url });
            }
            "fileChooser" => self.chooser = Some(guid_of(&params["element"]).to_owned()),
            "frameDetached" => self.network.left(guid_of(&params["frame"])),
            "event" => self.devtools_event(now, &guid, &params),
            "crash" if self.front().page == guid => {
                self.fault(now, "page_crashed", "the tab crashed")
            }
            "close" => self.closed(now, &guid),
            _ => {}
        }
        None
    }

    fn created(&mut self, now: f64, params: &Value) -> Option<String> {
        let (guid, facts) = (guid_of(params), &params["initializer"]);
        match text(&params["type"]) {
            "Frame" if facts.get("parentFrame").is_none() => {
                self.opening.insert(guid.to_owned(), address(&facts["url"]));
            }
            "Page" => {
                let frame = guid_of(&facts["mainFrame"]).to_owned();
                let url = self.opening.remove(&frame).filter(|url| !url.is_empty());
                if !self.tabs.is_empty() {
                    let url = url.unwrap_or_else(|| "about:blank".to_owned());
                    self.timeline.observe(Observation::Tab { t: now, url });
                }
                self.tabs.push(OpenTab { page: guid.to_owned(), frame, ..OpenTab::default() });
                (self.tab_requested, self.heard, self.arrived) = (None, now, now);
                return (self.tabs.len() > 1).then(|| guid.to_owned());
            }
            "Request" => self.network.began(now, guid, facts, &self.front().url),
            "Route" => {
                let request = guid_of(&facts["request"]);
                let usual = || self.gate.pass(self.network.outline(request));
                self.routes.take(&self.driver, guid, &self.network.asked(request), usual);
            }
            "Response" => {
                let (request, status) =
                    (guid_of(&facts["request"]), facts["status"].as_u64()? as u16);
                let frame = self.network.navigated_frame(request);
                if let Some(tab) =
                    self.tabs.iter_mut().find(|tab| Some(tab.frame.as_str()) == frame)
                {
                    tab.status = Some(status);
                }
                let request = self.network.answered(now, guid, facts);
                self.answered(now, request);
            }
            "Dialog" => {
                let message = match text(&facts["type"]) {
                    "beforeunload" => "Leave site? Changes you made may not be saved.",
                    _ => text(&facts["message"]),
                };
                let kind = text(&facts["type"]).to_owned();
                if self.deeds.is_none() {
                    let (method, answer) = self.dialogs.answer(&kind, text(&facts["defaultValue"]));
                    self.driver.tell(guid, method, answer);
                }
                self.timeline.add(now, Queued::Dialog { kind, message: message.to_owned() });
                (self.prompted, self.heard) = (now, now);
            }
            _ => {}
        }
        None
    }

    fn ended(&mut self, now: f64, guid: &str, error: Option<&str>) {
        if let (Some(loaded), Some(code), None) = (&mut self.loaded, self.network.code(guid), error)
        {
            loaded.add(&self.driver, code);
        }
        let is_document = self.network.navigated_frame(guid) == Some(&self.front().frame);
        let request = self.network.ended(now, guid, error);
        // The browser goes on waiting for the rest of it.
        let cut_short = request.as_ref().filter(|it| is_document && it.status.is_some());
        let cut_short = cut_short.and_then(|it| {
            Some(format!("the document {} broke off: {}", it.url, it.error.as_ref()?))
        });
        self.answered(now, request);
        cut_short.inspect(|message| self.fault(now, "page_error", message));
    }

    fn answered(&mut self, now: f64, request: Option<loop_eval::Request>) {
        if let Some(request) = request {
            self.prompted = now;
            self.timeline.observe(Observation::Request(request));
        }
    }

    fn navigated(&mut self, frame: &str, params: &Value) {
        if let Some(url) = self.opening.get_mut(frame) {
            *url = address(&params["url"]);
        }
        let anew = params.get("newDocument").is_some();
        if anew {
            self.network.left(frame);
            self.prompted = self.clock.now();
        }
        if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.frame == frame) {
            tab.url = text(&params["url"]).to_owned();
            tab.document = tab.document.filter(|_| !anew);
            if anew {
                self.arrived = self.clock.now();
                self.gate.reloaded();
            }
        }
    }

    fn closed(&mut self, now: f64, guid: &str) {
        let Some(place) = self.tabs.iter().position(|tab| tab.page == guid) else { return };
        self.tabs.remove(place);
        self.heard = now;
        self.timeline.add(now, Queued::TabClosed(guid.to_owned()));
        if self.tabs.is_empty() {
            self.fault(now, "page_crashed", "the page closed");
        }
    }

    fn logged(&mut self, now: f64, event: &Value) {
        // The driver keeps each argument until it is told to let go, or the context closes.
        for argument in event["args"].as_array().into_iter().flatten() {
            let weight = text(&event["text"]).len().max(KEPT_BYTES / KEPT_ARGUMENTS);
            match self.spare_bytes.checked_sub(weight) {
                Some(rest) => self.spare_bytes = rest,
                None => self.driver.tell(guid_of(argument), "dispose", json!({})),
            }
        }
        let Some(json) = text(&event["text"]).strip_prefix(probe::MARK) else {
            if let Some(name) = console::refused_file(event)
                && self.front().url.starts_with("file:")
            {
                return self.halt(format!("{name}, which a page opened as `file:` cannot load"));
            }
            let stack = self.next_stack.take();
            let message = console::message(now, event, stack.as_deref());
            return message
                .into_iter()
                .for_each(|it| self.timeline.observe(Observation::Console(it)));
        };
        match serde_json::from_str(json) {
            Ok(message) => self.probed(guid_of(&event["page"]), message),
            Err(cause) => self.timeline.gap(now, 1, format!("a frame could not be read: {cause}")),
        }
    }

    fn devtools_event(&mut self, now: f64, session: &str, event: &Value) {
        let params = &event["params"];
        match text(&event["method"]) {
            "Page.windowOpen" => self.tab_requested = Some(now),
            "Page.frameRequestedNavigation" => (self.prompted, self.is_led) = (now, true),
            "Page.frameStartedNavigating" | "Page.javascriptDialogClosed"
                if self.deeds.is_some() =>
            {
                let is_led = std::mem::take(&mut self.is_led);
                let deed = Deed::of_browser(event).filter(|it| !is_led || it.deed == "answer");
                deed.into_iter().for_each(|deed| self.witness(Deed { t: now, ..deed }));
            }
            "CSS.styleSheetAdded" => self.sheets.add(&params["header"]),
            "Fetch.requestPaused" => {
                self.driver.tell(session, "send", self.conditions.continuation(params))
            }
            "Page.screencastFrame" => {
                let ack = json!({ "method": "Page.screencastFrameAck", "params": { "sessionId": params["sessionId"] } });
                self.driver.tell(session, "send", ack);
                if self.front_devtools().is_some_and(|devtools| devtools.session == session)
                    && let Ok(jpeg) = BASE64_STANDARD.decode(text(&params["data"]))
                {
                    let taken = params["metadata"]["timestamp"].as_f64();
                    self.send(Seen::Picture { t: taken.map_or(now, |t| self.clock.at(t)), jpeg });
                }
            }
            _ => {}
        }
    }
}
