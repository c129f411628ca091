//! The evidence that a flow completed, or was refused.

use std::collections::HashSet;
use std::sync::Arc;

use super::events::route;
use super::outcome::CheckOutcome;
use super::reading::{ConditionReading, Moment, TimedReading};
use super::steps::words_fit;
use crate::observation::Step;
use crate::page::{Page, Spot};
use crate::scene::NodeId;
use crate::text::excerpt;
use crate::text::word::{WordSet, words};
use loop_formula::{Kind, Tone};

/// Flows whose end is a file.
static SAVES_FILE: WordSet = WordSet::new("export download backup print generate save report");
/// Flows that only lead somewhere.
static GOES_ON: WordSet = WordSet::new("navigation search load open redirect logout signout");
/// What a page says that holds the user up.
static HOLD_UPS: WordSet = WordSet::new(
    "wait queue maintenance later unavailable pending processing verify verification retry \
     expired cancelled canceled suspended blocked captcha soon shortly",
);
/// The pages that an app goes on to when it is done.
static DESTINATIONS: WordSet =
    WordSet::new("dashboard home account profile overview inbox order hello hi");
/// Flows whose end is the sign-in page.
static SIGNS_OUT: WordSet = WordSet::new("logout signout");
/// Flows that may lead to the sign-in page, whether or not they worked.
static MAY_SIGN_OUT: WordSet =
    WordSet::new("signup account password reset verification activation");

/// What was on screen in one frame, to tell later what is new.
#[derive(Debug, Clone, Default)]
struct ScreenSummary {
    lines: HashSet<String>,
    confirmations: HashSet<NodeId>,
    route: String,
    /// The nodes of its error messages.
    errors: HashSet<NodeId>,
    items: usize,
    is_sign_in: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Completion {
    flow: String,
    /// Whether it is to be refused, and not to complete.
    is_to_fail: bool,
    /// The first error since the step that was to complete it.
    refusal: Option<TimedReading>,
    /// Whether a step has been named like the flow, so that later ones do not start it anew.
    is_named: bool,
    before: Option<ScreenSummary>,
    now: ScreenSummary,
    confirmation: Option<TimedReading>,
    /// In the latest frame: a page that is new since the last step, an error or spinner that is
    /// left, and the first text that is new.
    new_page: Option<Arc<ConditionReading>>,
    obstacle: Option<Arc<ConditionReading>>,
    new_text: Option<String>,
    /// In the latest frame, what keeps a new page from being evidence.
    doubt: Option<String>,
    /// The file that was downloaded since the last step.
    download: Option<String>,
    at: Moment,
}

impl Completion {
    pub(super) fn new(flow: &str, is_to_fail: bool) -> Self {
        Self {
            is_to_fail,
            refusal: None,
            flow: flow.to_owned(),
            is_named: false,
            before: None,
            now: ScreenSummary::default(),
            confirmation: None,
            new_page: None,
            obstacle: None,
            new_text: None,
            doubt: None,
            download: None,
            at: Moment::default(),
        }
    }

    /// Evidence counts only if it came after the step that was to complete the flow.
    pub(super) fn on_step(&mut self, step: &Step) {
        if matches!(step.action.as_str(), "scroll" | "hover") {
            return;
        }
        let is_named = words_fit(&self.flow, step, false) > 0.0 && !step.enters();
        if is_named || step.submits || step.enters() || !self.is_named {
            (self.confirmation, self.refusal) = (None, None);
        }
        self.is_named = is_named || (self.is_named && !step.enters());
        (self.new_page, self.new_text, self.download) = (None, None, None);
        self.before = Some(self.now.clone());
    }

    pub(super) fn on_download(&mut self, at: &Moment, name: &str) {
        let name = excerpt(name, 80);
        if SAVES_FILE.any(&words(&self.flow)) {
            let reading =
                Arc::new(ConditionReading::new(true, "", format!("\"{name}\" was downloaded")));
            self.confirmation.get_or_insert_with(|| TimedReading { at: at.clone(), reading });
        }
        self.download = Some(name);
    }

    pub(super) fn feed(&mut self, at: &Moment, page: Option<&Page<'_>>) {
        self.at = at.clone();
        let Some(page) = page else { return };
        let lines: Vec<Spot> = page.lines().collect();
        let is_sign_in = page.is_sign_in();
        // A sign-in page says "Welcome back" to anyone.
        let confirming: Vec<&Spot> = lines
            .iter()
            .filter(|line| !is_sign_in || page.is_in_message(line))
            .filter(|line| page.value(line).len() <= 200 && page.confirms(line))
            .collect();
        let errors = page.messages(Kind::Message, Some(Tone::Error), None, &page.all());
        let (errors, complaints): (Vec<Spot>, Vec<Spot>) =
            errors.into_iter().partition(|it| it.sure);
        self.now = ScreenSummary {
            is_sign_in,
            errors: errors.iter().flat_map(|error| page.ids(error)).collect(),
            items: if self.is_to_fail { page.items(&page.all()).len() } else { 0 },
            lines: lines.iter().map(|line| page.value(line).to_owned()).collect(),
            confirmations: confirming.iter().flat_map(|line| page.ids(line)).collect(),
            route: route(&page.around.location.url),
        };
        let before = self.before.get_or_insert_with(|| self.now.clone());
        let is_new = |line: &&Spot| !before.lines.contains(page.value(line));
        let is_shown_anew = |line: &&Spot| {
            page.is_in_message(line)
                && page.ids(line).iter().any(|id| !before.confirmations.contains(id))
        };
        let quoting = |what: &str, spot: &Spot| {
            let text = excerpt(page.value(spot), 100);
            let said =
                if text.is_empty() { what.to_owned() } else { format!("{what} (\"{text}\")") };
            Arc::new(
                ConditionReading::new(true, "incomplete_flow", said).valued(text).at(page, spot),
            )
        };
        if let Some(line) = confirming.into_iter().find(|line| is_new(line) || is_shown_anew(line))
        {
            self.confirmation.get_or_insert_with(|| TimedReading {
                at: at.clone(),
                reading: quoting("a confirmation came", line),
            });
        }
        let is_fresh = |error: &&Spot| page.ids(error).iter().any(|id| !before.errors.contains(id));
        let invalid = || page.all().find(|it| page.element(*it).is_some_and(|field| field.invalid));
        let refusal = errors.iter().find(is_fresh).map(|error| quoting("an error came", error));
        let refusal = refusal.or_else(|| {
            Some(quoting("a field was marked invalid", &page.element_spot(invalid()?)))
        });
        if let Some(reading) = refusal {
            self.refusal.get_or_insert_with(|| TimedReading { at: at.clone(), reading });
        }
        let kept = before.lines.intersection(&self.now.lines).count();
        let heading = lines.iter().filter(is_new).find(|line| page.is_heading_line(line));
        self.new_page = match heading {
            _ if self.now.route != before.route
                && self.now.lines != before.lines
                && page.has_content() =>
            {
                Some(Arc::new(ConditionReading::new(
                    true,
                    "",
                    format!("a new page came ({})", self.now.route),
                )))
            }
            Some(heading) if kept * 2 < before.lines.len() => {
                Some(quoting("a new view came", heading))
            }
            _ => None,
        };
        self.new_text = lines.iter().find(is_new).map(|line| excerpt(page.value(line), 80));
        let complaint = complaints.iter().find(is_new);
        self.doubt =
            complaint.map(|it| format!("\"{}\" may be an error", excerpt(page.value(it), 80)));
        let flow = words(&self.flow);
        if self.new_page.is_some() && !is_sign_in && !GOES_ON.any(&flow) {
            self.doubt = self.doubt.take().or_else(|| stopover(page, &lines));
        }
        let mut sign_in = None;
        if is_sign_in && !SIGNS_OUT.any(&flow) && self.new_page.take().is_some() {
            let said = "a sign-in page came";
            self.doubt = Some(said.to_owned());
            let is_wrong =
                !before.is_sign_in && self.confirmation.is_none() && !MAY_SIGN_OUT.any(&flow);
            sign_in =
                is_wrong.then(|| Arc::new(ConditionReading::new(false, "incomplete_flow", said)));
        }
        let sure = |spots: Vec<Spot>| spots.into_iter().find(|spot| spot.sure);
        let error = errors.first().map(|spot| quoting("an error was left on screen", spot));
        self.obstacle = error.or(sign_in).or_else(|| {
            sure(page.spinners(&page.all()))
                .map(|spot| quoting("a spinner was still showing", &spot))
        });
    }

    /// Whether what was to be refused has been confirmed.
    pub(super) fn is_beyond_repair(&self) -> bool {
        self.is_to_fail && self.confirmation.is_some()
    }

    pub(super) fn conclude(&self) -> CheckOutcome {
        if self.is_to_fail { self.conclude_refused() } else { self.conclude_completed() }
    }

    fn conclude_refused(&self) -> CheckOutcome {
        let has_grown = self.before.as_ref().is_some_and(|before| self.now.items > before.items);
        let grown =
            has_grown.then(|| Arc::new(ConditionReading::new(true, "", "an item was added")));
        let change = self.new_page.clone().or(grown).filter(|_| self.refusal.is_none());
        let change = change.map(|reading| TimedReading { at: self.at.clone(), reading });
        let advice = "Quote the error that it is refused with, or say what must not appear.";
        match (&self.refusal, self.confirmation.as_ref().or(change.as_ref())) {
            (Some(error), None) => {
                CheckOutcome::Pass(format!("{}, and no confirmation did", error.told()))
            }
            (None, Some(seen)) => {
                let reading = Arc::new(ConditionReading {
                    kind: "not_refused",
                    ..ConditionReading::clone(&seen.reading)
                });
                let message =
                    format!("the {} was accepted with no error: {}", self.flow, seen.told());
                CheckOutcome::fail_at(&TimedReading { reading, at: seen.at.clone() }, message)
            }
            (Some(error), Some(seen)) => CheckOutcome::undecided(
                format!("{}, but also {}", error.told(), seen.told()),
                advice,
            ),
            (None, None) => {
                CheckOutcome::undecided("neither an error nor a confirmation came", advice)
            }
        }
    }

    fn conclude_completed(&self) -> CheckOutcome {
        let last = |reading: Arc<ConditionReading>| TimedReading { at: self.at.clone(), reading };
        let fail = |sighting: TimedReading| {
            CheckOutcome::fail_at(
                &sighting,
                format!("the {} did not complete: {}", self.flow, sighting.told()),
            )
        };
        let new_page = self.new_page.clone().filter(|_| self.doubt.is_none());
        let evidence = self.confirmation.clone().or(new_page.map(last));
        let changed = self.new_text.as_ref().map(|text| format!("the page changed (\"{text}\")"));
        let saved = self.download.as_ref().map(|name| format!("\"{name}\" was downloaded"));
        match (&self.obstacle, evidence, self.doubt.clone().or(saved).or(changed)) {
            (Some(obstacle), ..) => fail(last(Arc::clone(obstacle))),
            (None, Some(evidence), _) => CheckOutcome::Pass(format!(
                "every step ran, {}, and no error or spinner was left",
                evidence.told()
            )),
            (None, None, None) if self.at.step.is_some() => {
                fail(last(Arc::new(ConditionReading::new(
                    false,
                    "incomplete_flow",
                    "no confirmation and no new page had come",
                ))))
            }
            (None, None, new) => CheckOutcome::undecided(
                match new {
                    Some(change) => format!("{change}, and nothing is plainly a confirmation"),
                    None => "nothing was done that could complete it".to_owned(),
                },
                "Quote what the page shows once it is done, as in '\"Order placed\" appears', and give the steps with --script.",
            ),
        }
    }
}

/// Why a new page may not be the end of a flow: it holds the user up, or has nothing on it to go on with.
fn stopover(page: &Page<'_>, lines: &[Spot]) -> Option<String> {
    let first = lines.iter().find(|it| page.is_heading_line(it)).or(lines.first())?;
    let is_small = lines.len() <= 6;
    let holds_up = |it: &Spot| HOLD_UPS.any(&words(page.value(it)));
    let is_bare = lines.len() <= 3
        && !DESTINATIONS.any(&words(page.value(first)))
        && !page.has_list(&page.all());
    (holds_up(first) || is_small && lines.iter().any(holds_up) || is_bare)
        .then(|| format!("a new page came (\"{}\")", excerpt(page.value(first), 80)))
}
