//! Follows the events of one browser context, and turns them into observations.

use std::collections::HashMap;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use loop_eval::{
    Bearing, Fault, NodeId, Observation, Pending, Snapshot, Step, StepEvent, StepPhase, Work,
};
use serde_json::{Value, json};
use tokio::sync::{Notify, mpsc};
use tokio_util::sync::CancellationToken;

use super::camera::Camera;
use super::clock::Clock;
use super::conditions::PageConditions;
use super::dialogs::Dialogs;
use super::driver::{Driver, Event, guid_of, text};
use super::lens::Look;
use super::loaded::Loaded;
use super::network::{Network, address};
use super::page::Seen;
use super::probe::{self, Activity, Input, Message, Report, WireNode};
use super::routes::Routes;
use super::scribe::{Deed, Deeds};
use super::stage::{DocumentId, node_id};
use super::steps::INTO_FRAME;
use super::survey::{Gate, Sheets};
use super::timeline::{Entry, Timeline};
use super::work::Limits;
use super::{PageOptions, console, redirect};

/// How far behind the newest frame the stream runs, for those of iframes to catch up.
const LAG_SECONDS: f64 = 0.04;
/// How far behind the clock it runs when no frames come.
const SILENT_LAG_SECONDS: f64 = 1.0;
/// A document that has been silent for so long has gone, or is stuck.
const ALIVE_SECONDS: f64 = 1.0;
/// How much of the console the driver may keep, which saves a short recording a call a frame.
const KEPT_BYTES: usize = 1 << 20;
const KEPT_ARGUMENTS: usize = 256;

/// A tab, and its main frame.
#[derive(Debug, Clone, Default, PartialEq)]
pub(super) struct Tab {
    pub(super) page: String,
    pub(super) frame: String,
    pub(super) url: String,
    /// The HTTP status of its last navigation.
    pub(super) status: Option<u16>,
    /// The document that it shows, once that has reported.
    document: Option<DocumentId>,
}

/// What is known of a document's probe.
#[derive(Debug, Default)]
struct Source {
    id: DocumentId,
    page: String,
    next_message: u64,
    heard: f64,
    activity: Activity,
    nodes: Vec<WireNode>,
}

/// A step that starts when its input reaches the page.
struct Armed {
    step: Step,
    inputs: &'static [Input],
    t: f64,
}

pub(super) struct Watcher {
    driver: Driver,
    seen: Option<mpsc::UnboundedSender<Seen>>,
    pub(super) clock: Clock,
    pub(super) network: Network,
    pub(super) gate: Gate,
    pub(super) sheets: Sheets,
    pub(super) routes: Routes,
    pub(super) dialogs: Dialogs,
    pub(super) conditions: PageConditions,
    pub(super) limits: Limits,
    /// The input whose file chooser has just opened.
    pub(super) chooser: Option<String>,
    /// Where what a person does is sent, if one uses the page.
    pub(super) deeds: Option<Deeds>,
    /// Whether the page itself has asked for the navigation that begins next.
    is_led: bool,
    /// The code that the page has loaded, if that is wanted.
    pub(super) loaded: Option<Loaded>,
    /// The address that was last opened, until it is known where it led.
    destination: Option<String>,
    /// What the user should know.
    pub(super) notes: Vec<String>,
    timeline: Timeline,
    /// The time of the last observation that was passed on.
    passed: f64,
    sources: HashMap<String, Source>,
    /// Open tabs. The last is in front.
    tabs: Vec<Tab>,
    pub(super) cameras: Vec<Camera>,
    armed: Option<Armed>,
    next_stack: Option<String>,
    /// The addresses of main frames, which the driver announces and navigates before their tabs.
    opening: HashMap<String, String>,
    /// What is left of [`KEPT_BYTES`].
    spare_bytes: usize,
    /// When the page last asked for a tab that has not opened yet.
    pub(super) tab_requested: Option<f64>,
    /// When a request last ended or a dialog was answered, which the page may be about to act on.
    pub(super) prompted: f64,
    /// When the tab in front last gave a sign of life.
    pub(super) heard: f64,
    /// When the document in front began to come.
    pub(super) arrived: f64,
    /// Whether it has been asked for a sign of life, and has yet to give one.
    pub(super) is_stalled: bool,
    /// Why nothing more can be done with the page, once that is so.
    pub(super) breakdown: Option<String>,
    /// Cancelled then.
    pub(super) broken: CancellationToken,
    /// Wakes those who wait for a page to report.
    pub(super) news: Arc<Notify>,
}

impl Watcher {
    pub(super) fn new(
        driver: Driver,
        seen: mpsc::UnboundedSender<Seen>,
        options: &PageOptions,
    ) -> Self {
        Self {
            driver,
            seen: Some(seen),
            clock: Clock::starting_at(f64::MAX),
            network: Network::default(),
            gate: Gate::default(),
            sheets: Sheets::default(),
            routes: Routes { latency: options.conditions.latency, mocks: Vec::new() },
            dialogs: Dialogs::default(),
            conditions: options.conditions.clone(),
            limits: Limits::new(options),
            chooser: None,
            deeds: None,
            is_led: false,
            loaded: None,
            destination: None,
            notes: Vec::new(),
            timeline: Timeline::default(),
            passed: 0.0,
            sources: HashMap::new(),
            tabs: Vec::new(),
            cameras: Vec::new(),
            armed: None,
            next_stack: None,
            opening: HashMap::new(),
            spare_bytes: KEPT_BYTES,
            tab_requested: None,
            prompted: 0.0,
            heard: 0.0,
            arrived: 0.0,
            is_stalled: false,
            breakdown: None,
            broken: CancellationToken::new(),
            news: Arc::default(),
        }
    }

    /// Begins the recording. What the blank page reported before is of no interest.
    pub(super) fn start(&mut self, clock: Clock) {
        (self.clock, self.heard, self.prompted) = (clock, 0.0, 0.0);
    }

    /// What each frame looks like, from now on.
    pub(super) fn looks(&mut self) -> mpsc::UnboundedReceiver<(f64, Look)> {
        let (sender, looks) = mpsc::unbounded_channel();
        self.timeline.looks = Some(sender);
        looks
    }

    /// What comes after the stream has ended, as the last pictures may.
    pub(super) fn stragglers(&mut self) -> mpsc::UnboundedReceiver<Seen> {
        let (sender, stragglers) = mpsc::unbounded_channel();
        self.seen = Some(sender);
        stragglers
    }

    /// The tab that steps act on.
    pub(super) fn front(&self) -> Tab {
        self.tabs.last().cloned().unwrap_or_default()
    }

    pub(super) fn front_camera(&self) -> Option<&Camera> {
        let front = self.tabs.last()?;
        self.cameras.iter().find(|camera| camera.page == front.page)
    }

    /// What the document in front is doing, once it has reported.
    pub(super) fn top_activity(&self) -> Option<&Activity> {
        let top = self.tabs.last()?.document?;
        self.sources.values().find(|source| source.id == top).map(|source| &source.activity)
    }

    /// What each live document of the tab in front is doing.
    pub(super) fn activities(&self) -> impl Iterator<Item = &Activity> {
        let page = self.tabs.last().map(|tab| &tab.page);
        let alive = move |it: &&Source| {
            Some(&it.page) == page && self.heard - it.heard < ALIVE_SECONDS / 2.0
        };
        self.sources.values().filter(alive).map(|source| &source.activity)
    }

    /// Takes an event. Gives the id of a further tab that it opened.
    pub(super) fn handle(&mut self, Event { guid, method, params }: Event) -> Option<String> {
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
            "event" => self.filmed(now, &guid, &params),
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
                self.tabs.push(Tab { page: guid.to_owned(), frame, ..Tab::default() });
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
                self.timeline.add(now, Entry::Dialog { kind, message: message.to_owned() });
                (self.prompted, self.heard) = (now, now);
            }
            _ => {}
        }
        None
    }

    fn ended(&mut self, now: f64, guid: &str, error: Option<&str>) {
        if let (Some(loaded), Some(source), None) =
            (&mut self.loaded, self.network.source(guid), error)
        {
            loaded.add(&self.driver, source);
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
        self.timeline.add(now, Entry::TabClosed(guid.to_owned()));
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

    fn source(&mut self, document: &str) -> &mut Source {
        let id = self.sources.len() as DocumentId + 1;
        self.sources
            .entry(document.to_owned())
            .or_insert_with(|| Source { id, ..Source::default() })
    }

    fn probed(&mut self, page: &str, message: Message) {
        self.clock.heard(message.sent);
        let (now, sent) = (self.clock.now(), self.clock.at(message.sent));
        let source = self.source(&message.document);
        let (id, lost) = (source.id, message.number.saturating_sub(source.next_message));
        (source.next_message, source.heard) = (message.number + 1, now);
        (source.page, source.activity) = (page.to_owned(), message.activity);
        if lost > 0 {
            self.timeline.gap(sent, lost, "messages from the page were lost".to_owned());
        }
        if message.top {
            if let Some(tab) = self.tabs.iter_mut().find(|tab| tab.page == page) {
                tab.document = tab.document.max(Some(id));
            }
            if self.tabs.last().is_some_and(|tab| tab.page == page) {
                self.heard = now;
            }
        }
        for report in message.events {
            self.reported(&message.document, message.top.then_some(page), report);
        }
        self.news.notify_waiters();
    }

    fn reported(&mut self, name: &str, tab: Option<&str>, report: Report) {
        let document = self.source(name).id;
        match report {
            Report::Nodes { put } => self.source(name).nodes.extend(put),
            Report::Frame(mut reading) => {
                let t = self.clock.at(reading.t);
                reading.put = std::mem::take(&mut self.source(name).nodes);
                let cuts = std::mem::take(&mut reading.cut);
                self.timeline
                    .add(t, Entry::Reading { document, tab: tab.map(str::to_owned), reading });
                cuts.into_iter().for_each(|reason| self.timeline.gap(t, 1, reason));
            }
            Report::Input { kind, t, at } => {
                let t = self.clock.at(t);
                if let Some(armed) = self.armed.take_if(|it| it.inputs.contains(&kind) && it.t <= t)
                {
                    self.step(t, Step { pointer: at, ..armed.step }, StepPhase::Started);
                }
            }
            Report::Link { child, window } => {
                let child = self.source(&child).id;
                self.timeline.stage.link(document, window, child);
            }
            Report::Deed(deed) => {
                let (t, node) = (self.clock.at(deed.t), deed.node.map(|it| node_id(document, it)));
                self.witness(Deed { t, node, ..deed });
            }
            Report::Read { url } => self.network.read(&url),
            Report::Stack { stack } => self.next_stack = Some(stack),
        }
    }

    fn filmed(&mut self, now: f64, session: &str, event: &Value) {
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
                if self.front_camera().is_some_and(|camera| camera.session == session)
                    && let Ok(jpeg) = BASE64_STANDARD.decode(text(&params["data"]))
                {
                    let taken = params["metadata"]["timestamp"].as_f64();
                    self.send(Seen::Picture { t: taken.map_or(now, |t| self.clock.at(t)), jpeg });
                }
            }
            _ => {}
        }
    }

    fn witness(&mut self, deed: Deed) {
        self.release_until(deed.t);
        if let Some(deeds) = &self.deeds {
            let _ = deeds.send((deed, self.timeline.stage.snapshot()));
        }
    }

    /// The page in its last frame.
    pub(super) fn snapshot(&mut self) -> Snapshot {
        let framed = self.activities().map(|it| self.clock.at(it.framed)).fold(0.0, f64::max);
        self.release_until(framed);
        self.timeline.stage.snapshot()
    }

    /// What finds a node of the scene in Playwright, through the frames that it is in.
    pub(super) fn selector_of(&self, node: NodeId) -> String {
        let (document, own) = ((node >> 32) as DocumentId, node as u32);
        let name =
            self.sources.iter().find(|(_, it)| it.id == document).map_or("", |(name, _)| name);
        let frame =
            self.timeline.stage.host_of(document).map(|it| self.selector_of(it) + INTO_FRAME);
        format!("{}loop={name}:{own}", frame.unwrap_or_default())
    }

    /// A selector for each frame that can be seen.
    pub(super) fn frames(&self) -> Vec<String> {
        self.timeline.stage.hosts().into_iter().map(|it| self.selector_of(it)).collect()
    }

    pub(super) fn step(&mut self, t: f64, step: Step, phase: StepPhase) {
        self.timeline.observe(Observation::Step(StepEvent { t, step, phase }));
    }

    /// Has a step start when one of these inputs reaches the page, or now if it makes none.
    pub(super) fn arm(&mut self, step: Step, inputs: &'static [Input]) {
        let t = self.clock.now();
        if step.acts() {
            self.network.stepped(t);
            self.head_for(None);
        }
        if inputs.is_empty() {
            self.step(t, step, StepPhase::Started);
        } else {
            self.armed = Some(Armed { step, inputs, t });
        }
    }

    pub(super) fn is_armed(&self) -> bool {
        self.armed.is_some()
    }

    /// Ends a step. One that succeeded with no input seen is taken to have started when it was armed.
    pub(super) fn end_step(&mut self, step: Step, phase: StepPhase) {
        if let Some(armed) = self.armed.take().filter(|_| phase == StepPhase::Finished) {
            self.step(armed.t, armed.step, StepPhase::Started);
        }
        self.step(self.clock.now(), step, phase);
    }

    /// Reports that the page broke down. Only the first time counts.
    pub(super) fn fault(&mut self, t: f64, kind: &'static str, message: &str) {
        if !self.broken.is_cancelled() {
            let fault = Fault { t, kind, message: message.to_owned(), detail: None };
            self.timeline.observe(Observation::Fault(fault));
            self.breakdown = Some(message.to_owned());
            self.broken.cancel();
        }
    }

    /// Gives up on a page because of something that it waits for, which is no fault that was seen.
    pub(super) fn halt(&mut self, what: String) {
        if !self.broken.is_cancelled() {
            self.breakdown = Some(format!("the app was still waiting for {what}"));
            let work = vec![Work { what, bearing: Bearing::Underway, is_overdue: true }];
            self.observe_pending(Pending { t: self.clock.now(), work, is_last: true });
            self.broken.cancel();
        }
    }

    pub(super) fn observe_pending(&mut self, pending: Pending) {
        if !self.broken.is_cancelled() {
            self.timeline.observe(Observation::Pending(pending));
        }
    }

    /// Takes the address that is opened next, if one is, and notes where the last one led.
    pub(super) fn head_for(&mut self, url: Option<&str>) {
        let asked = std::mem::replace(&mut self.destination, url.map(str::to_owned));
        let shown = self.tabs.last().map(|tab| tab.url.as_str());
        let note = asked.zip(shown).and_then(|(asked, shown)| redirect::note(&asked, shown));
        self.notes.extend(note.filter(|note| !self.notes.contains(note)));
    }

    fn send(&self, seen: Seen) {
        if let Some(sender) = &self.seen {
            let _ = sender.send(seen);
        }
    }

    pub(super) fn release_until(&mut self, t: f64) {
        for observation in self.timeline.release(t) {
            self.passed = observation.time();
            self.send(Seen::Observation(observation));
        }
    }

    /// Passes on what nothing earlier can still come before.
    pub(super) fn release(&mut self) {
        self.release_until(
            (self.framed() - LAG_SECONDS).max(self.clock.now() - SILENT_LAG_SECONDS),
        );
    }

    /// Passes on all up to the last frame of a page that is still. Gives the time of the last
    /// observation that has been passed on.
    pub(super) fn release_read(&mut self) -> f64 {
        self.release_until(self.framed());
        self.passed
    }

    /// When the document in front last read a frame.
    pub(super) fn framed(&self) -> f64 {
        self.top_activity().map_or(0.0, |top| self.clock.at(top.framed))
    }

    /// Passes on the rest and ends the stream. Gives its length.
    pub(super) fn finish(&mut self) -> f64 {
        self.head_for(None);
        let requests = self.network.unanswered(self.clock.now()).into_iter();
        requests.for_each(|request| self.timeline.observe(Observation::Request(request)));
        self.release_until(f64::INFINITY);
        self.seen = None;
        self.clock.now()
    }
}
