//! The evidence that a flow completed.

use std::collections::HashSet;
use std::sync::Arc;

use super::events::path_of;
use super::outcome::Outcome;
use super::reading::{Moment, Reading, Sighting};
use super::steps::words_fit;
use crate::kind::{Kind, Tone};
use crate::observation::Step;
use crate::page::{Page, Spot};
use crate::scene::NodeId;
use crate::text::excerpt;

/// What was on screen in one frame, to tell later what is new.
#[derive(Debug, Clone, Default)]
struct Snapshot {
    lines: HashSet<String>,
    confirmations: HashSet<NodeId>,
    route: String,
}

#[derive(Debug, Clone)]
pub(super) struct Completion {
    flow: String,
    /// Whether a step has been named like the flow, so that later ones do not start it anew.
    is_named: bool,
    before: Option<Snapshot>,
    now: Snapshot,
    confirmation: Option<Sighting>,
    /// In the latest frame: a page that is new since the last step, an error or spinner that is
    /// left, and the first text that is new.
    new_page: Option<Arc<Reading>>,
    obstacle: Option<Arc<Reading>>,
    new_text: Option<String>,
    at: Moment,
}

impl Completion {
    pub(super) fn new(flow: &str) -> Self {
        Self {
            flow: flow.to_owned(),
            is_named: false,
            before: None,
            now: Snapshot::default(),
            confirmation: None,
            new_page: None,
            obstacle: None,
            new_text: None,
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
            self.confirmation = None;
        }
        self.is_named = is_named || (self.is_named && !step.enters());
        (self.new_page, self.new_text) = (None, None);
        self.before = Some(self.now.clone());
    }

    pub(super) fn feed(&mut self, at: &Moment, page: Option<&Page<'_>>) {
        self.at = at.clone();
        let Some(page) = page else { return };
        let lines: Vec<Spot> = page.lines().collect();
        let confirming: Vec<&Spot> = lines
            .iter()
            .filter(|line| page.value(line).len() <= 200 && page.confirms(line))
            .collect();
        self.now = Snapshot {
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
            Arc::new(Reading::new(true, "incomplete_flow", said).valued(text).at(page, spot))
        };
        if let Some(line) = confirming.into_iter().find(|line| is_new(line) || is_shown_anew(line))
        {
            self.confirmation.get_or_insert_with(|| Sighting {
                at: at.clone(),
                reading: quoting("a confirmation came", line),
            });
        }
        let kept = before.lines.intersection(&self.now.lines).count();
        let heading = lines.iter().filter(is_new).find(|line| page.is_heading_line(line));
        self.new_page = match heading {
            _ if self.now.route != before.route
                && self.now.lines != before.lines
                && page.has_content() =>
            {
                Some(Arc::new(Reading::new(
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
        let sure = |spots: Vec<Spot>| spots.into_iter().find(|spot| spot.sure);
        let error = sure(page.messages(Kind::Message, Some(Tone::Error), None, &page.all()))
            .map(|spot| quoting("an error was left on screen", &spot));
        self.obstacle = error.or_else(|| {
            sure(page.spinners(&page.all()))
                .map(|spot| quoting("a spinner was still showing", &spot))
        });
    }

    pub(super) fn conclude(&self) -> Outcome {
        let last = |reading: Arc<Reading>| Sighting { at: self.at.clone(), reading };
        let fail = |sighting: Sighting| {
            Outcome::fail_at(
                &sighting,
                format!("the {} did not complete: {}", self.flow, sighting.told()),
            )
        };
        let evidence = self.confirmation.clone().or(self.new_page.clone().map(last));
        match (&self.obstacle, evidence, &self.new_text) {
            (Some(obstacle), ..) => fail(last(Arc::clone(obstacle))),
            (None, Some(evidence), _) => Outcome::Pass(format!(
                "every step ran, {}, and no error or spinner was left",
                evidence.told()
            )),
            (None, None, None) if self.at.step.is_some() => fail(last(Arc::new(Reading::new(
                false,
                "incomplete_flow",
                "no confirmation and no new page had come",
            )))),
            (None, None, new) => Outcome::undecided(
                match new {
                    Some(text) => format!(
                        "the page changed (\"{text}\"), but nothing on it is plainly a confirmation"
                    ),
                    None => "nothing was done that could complete it".to_owned(),
                },
                "Quote what the page shows once it is done, as in '\"Order placed\" appears', and give the steps with --script.",
            ),
        }
    }
}

/// An address without its query, which a form that merely reloads its page also changes.
fn route(url: &str) -> String {
    let path = path_of(url);
    let fragment =
        path.split_once('#').map(|(_, fragment)| fragment).filter(|fragment| !fragment.is_empty());
    let page = path.split(['?', '#']).next().unwrap_or(path);
    fragment.map_or_else(|| page.to_owned(), |fragment| format!("{page}#{fragment}"))
}
