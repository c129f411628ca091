//! What is known of one browser context, and the stream of observations that it gives.

use std::collections::HashMap;
use std::sync::Arc;

use loop_eval::{
    Bearing, Fault, NodeId, Observation, Pending, Snapshot, Step, StepEvent, StepPhase, Work,
};
use tokio::sync::{Notify, mpsc};
use tokio_util::sync::CancellationToken;

use super::composer::DocumentId;
use super::dialogs::Dialogs;
use super::gate::Gate;
use super::limits::Limits;
use super::loaded::Loaded;
use super::network::Network;
use super::redirect;
use super::routes::Routes;
use super::seen::Seen;
use super::sheets::Sheets;
use super::timeline::Timeline;
use crate::browser::conditions::PageConditions;
use crate::browser::options::PageOptions;
use crate::browser::playwright::{Clock, DevTools, Driver};
use crate::browser::probe::{Activity, Deed, Input, Look, WireNode};

/// Between a frame's selector and one inside it.
pub(crate) const INTO_FRAME: &str = " >> internal:control=enter-frame >> ";
/// How far behind the newest frame the stream runs, for those of iframes to catch up.
const LAG_SECONDS: f64 = 0.04;
/// How far behind the clock it runs when no frames come.
const SILENT_LAG_SECONDS: f64 = 1.0;
/// A document that has been silent for so long has gone, or is stuck.
const ALIVE_SECONDS: f64 = 1.0;
/// How much of the console the driver may keep, which saves a short recording a call a frame.
pub(super) const KEPT_BYTES: usize = 1 << 20;

/// Where the watcher sends each deed, with the page as it was just before.
pub(crate) type Deeds = mpsc::UnboundedSender<(Deed, Snapshot)>;

/// A tab, and its main frame.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct OpenTab {
    pub(crate) page: String,
    pub(crate) frame: String,
    pub(crate) url: String,
    /// The HTTP status of its last navigation.
    pub(crate) status: Option<u16>,
    /// The document that it shows, once that has reported.
    pub(super) document: Option<DocumentId>,
}

/// What is known of a document's probe.
#[derive(Debug, Default)]
pub(super) struct ProbeState {
    pub(super) id: DocumentId,
    pub(super) page: String,
    pub(super) next_message: u64,
    pub(super) heard: f64,
    pub(super) activity: Activity,
    pub(super) nodes: Vec<WireNode>,
}

/// A step that starts when its input reaches the page.
pub(super) struct Armed {
    pub(super) step: Step,
    pub(super) inputs: &'static [Input],
    pub(super) t: f64,
}

pub(crate) struct Watcher {
    pub(super) driver: Driver,
    seen: Option<mpsc::UnboundedSender<Seen>>,
    pub(crate) clock: Clock,
    pub(crate) network: Network,
    pub(crate) gate: Gate,
    pub(crate) sheets: Sheets,
    pub(crate) routes: Routes,
    pub(crate) dialogs: Dialogs,
    pub(crate) conditions: PageConditions,
    pub(crate) limits: Limits,
    /// The input whose file chooser has just opened.
    pub(crate) chooser: Option<String>,
    /// Where what a person does is sent, if one uses the page.
    pub(crate) deeds: Option<Deeds>,
    /// Whether the page itself has asked for the navigation that begins next.
    pub(super) is_led: bool,
    /// The code that the page has loaded, if that is wanted.
    pub(crate) loaded: Option<Loaded>,
    /// The address that was last opened, until it is known where it led.
    destination: Option<String>,
    /// What the user should know.
    pub(crate) notes: Vec<String>,
    pub(super) timeline: Timeline,
    /// The time of the last observation that was passed on.
    passed: f64,
    pub(super) probes: HashMap<String, ProbeState>,
    /// Open tabs. The last is in front.
    pub(super) tabs: Vec<OpenTab>,
    pub(crate) devtools: Vec<DevTools>,
    pub(super) armed: Option<Armed>,
    pub(super) next_stack: Option<String>,
    /// The addresses of main frames, which the driver announces and navigates before their tabs.
    pub(super) opening: HashMap<String, String>,
    /// What is left of [`KEPT_BYTES`].
    pub(super) spare_bytes: usize,
    /// When the page last asked for a tab that has not opened yet.
    pub(super) tab_requested: Option<f64>,
    /// When a request last ended or a dialog was answered, which the page may be about to act on.
    pub(super) prompted: f64,
    /// When the tab in front last gave a sign of life.
    pub(crate) heard: f64,
    /// When the document in front began to come.
    pub(super) arrived: f64,
    /// Whether it has been asked for a sign of life, and has yet to give one.
    pub(crate) is_stalled: bool,
    /// Why nothing more can be done with the page, once that is so.
    pub(crate) breakdown: Option<String>,
    /// Cancelled then.
    pub(crate) broken: CancellationToken,
    /// Wakes those who wait for a page to report.
    pub(super) news: Arc<Notify>,
}

impl Watcher {
    pub(crate) fn new(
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
            probes: HashMap::new(),
            tabs: Vec::new(),
            devtools: Vec::new(),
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
    pub(crate) fn start(&mut self, clock: Clock) {
        (self.clock, self.heard, self.prompted) = (clock, 0.0, 0.0);
    }

    /// What each frame looks like, from now on.
    pub(crate) fn looks(&mut self) -> mpsc::UnboundedReceiver<(f64, Look)> {
        let (sender, looks) = mpsc::unbounded_channel();
        self.timeline.looks = Some(sender);
        looks
    }

    /// What comes after the stream has ended, as the last pictures may.
    pub(crate) fn stragglers(&mut self) -> mpsc::UnboundedReceiver<Seen> {
        let (sender, stragglers) = mpsc::unbounded_channel();
        self.seen = Some(sender);
        stragglers
    }

    /// The tab that steps act on.
    pub(crate) fn front(&self) -> OpenTab {
        self.tabs.last().cloned().unwrap_or_default()
    }

    pub(crate) fn front_devtools(&self) -> Option<&DevTools> {
        let front = self.tabs.last()?;
        self.devtools.iter().find(|devtools| devtools.page == front.page)
    }

    /// What the document in front is doing, once it has reported.
    pub(crate) fn top_activity(&self) -> Option<&Activity> {
        let top = self.tabs.last()?.document?;
        self.probes.values().find(|probe| probe.id == top).map(|probe| &probe.activity)
    }

    /// What each live document of the tab in front is doing.
    pub(super) fn activities(&self) -> impl Iterator<Item = &Activity> {
        let page = self.tabs.last().map(|tab| &tab.page);
        let alive = move |it: &&ProbeState| {
            Some(&it.page) == page && self.heard - it.heard < ALIVE_SECONDS / 2.0
        };
        self.probes.values().filter(alive).map(|probe| &probe.activity)
    }

    /// The page in its last frame.
    pub(crate) fn snapshot(&mut self) -> Snapshot {
        let framed = self.activities().map(|it| self.clock.at(it.framed)).fold(0.0, f64::max);
        self.release_until(framed);
        self.timeline.composer.snapshot()
    }

    /// What finds a node of the scene in Playwright, through the frames that it is in.
    pub(crate) fn selector_of(&self, node: NodeId) -> String {
        let (document, own) = ((node >> 32) as DocumentId, node as u32);
        let name =
            self.probes.iter().find(|(_, it)| it.id == document).map_or("", |(name, _)| name);
        let frame =
            self.timeline.composer.host_of(document).map(|it| self.selector_of(it) + INTO_FRAME);
        format!("{}loop={name}:{own}", frame.unwrap_or_default())
    }

    /// A selector for each frame that can be seen.
    pub(crate) fn frames(&self) -> Vec<String> {
        self.timeline.composer.hosts().into_iter().map(|it| self.selector_of(it)).collect()
    }

    pub(crate) fn step(&mut self, t: f64, step: Step, phase: StepPhase) {
        self.timeline.observe(Observation::Step(StepEvent { t, step, phase }));
    }

    /// Has a step start when one of these inputs reaches the page, or now if it makes none.
    pub(crate) fn arm(&mut self, step: Step, inputs: &'static [Input]) {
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

    pub(crate) fn is_armed(&self) -> bool {
        self.armed.is_some()
    }

    /// Ends a step. One that succeeded with no input seen is taken to have started when it was armed.
    pub(crate) fn end_step(&mut self, step: Step, phase: StepPhase) {
        if let Some(armed) = self.armed.take().filter(|_| phase == StepPhase::Finished) {
            self.step(armed.t, armed.step, StepPhase::Started);
        }
        self.step(self.clock.now(), step, phase);
    }

    /// Reports that the page broke down. Only the first time counts.
    pub(crate) fn fault(&mut self, t: f64, kind: &'static str, message: &str) {
        if !self.broken.is_cancelled() {
            let fault = Fault { t, kind, message: message.to_owned(), detail: None };
            self.timeline.observe(Observation::Fault(fault));
            self.breakdown = Some(message.to_owned());
            self.broken.cancel();
        }
    }

    /// Gives up on a page because of something that it waits for, which is no fault that was seen.
    pub(crate) fn halt(&mut self, what: String) {
        if !self.broken.is_cancelled() {
            self.breakdown = Some(format!("the app was still waiting for {what}"));
            let work = vec![Work { what, bearing: Bearing::Underway, is_overdue: true }];
            self.observe_pending(Pending { t: self.clock.now(), work, is_last: true });
            self.broken.cancel();
        }
    }

    pub(crate) fn observe_pending(&mut self, pending: Pending) {
        if !self.broken.is_cancelled() {
            self.timeline.observe(Observation::Pending(pending));
        }
    }

    /// Takes the address that is opened next, if one is, and notes where the last one led.
    pub(crate) fn head_for(&mut self, url: Option<&str>) {
        let asked = std::mem::replace(&mut self.destination, url.map(str::to_owned));
        let shown = self.tabs.last().map(|tab| tab.url.as_str());
        let note = asked.zip(shown).and_then(|(asked, shown)| redirect::note(&asked, shown));
        self.notes.extend(note.filter(|note| !self.notes.contains(note)));
    }

    pub(super) fn send(&self, seen: Seen) {
        if let Some(sender) = &self.seen {
            let _ = sender.send(seen);
        }
    }

    pub(crate) fn release_until(&mut self, t: f64) {
        for observation in self.timeline.release(t) {
            self.passed = observation.time();
            self.send(Seen::Observation(observation));
        }
    }

    /// Passes on what nothing earlier can still come before.
    pub(crate) fn release(&mut self) {
        self.release_until(
            (self.framed() - LAG_SECONDS).max(self.clock.now() - SILENT_LAG_SECONDS),
        );
    }

    /// Passes on all up to the last frame of a page that is still. Gives the time of the last
    /// observation that has been passed on.
    pub(crate) fn release_read(&mut self) -> f64 {
        self.release_until(self.framed());
        self.passed
    }

    /// When the document in front last read a frame.
    pub(crate) fn framed(&self) -> f64 {
        self.top_activity().map_or(0.0, |top| self.clock.at(top.framed))
    }

    /// Passes on the rest and ends the stream. Gives its length.
    pub(crate) fn finish(&mut self) -> f64 {
        self.head_for(None);
        let requests = self.network.unanswered(self.clock.now()).into_iter();
        requests.for_each(|request| self.timeline.observe(Observation::Request(request)));
        self.release_until(f64::INFINITY);
        self.seen = None;
        self.clock.now()
    }
}
