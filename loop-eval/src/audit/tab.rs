//! What the engine's own checks say of a page that is being surveyed.

use super::finding::{AuditFinding, called};
use super::measure::ReportedElement;
use super::rule;
use crate::issue::{Issue, Severity};
use crate::judge::Judge;
use crate::observation::{Frame, Observation};
use crate::page::{Page, Surroundings};
use crate::scene::{Rect, Scene, SceneChange};

/// How a line that tells the user to wait begins. Others that trail off, such as "Coming soon…",
/// are content.
const WAITING: &str = "loading fetching connecting reconnecting saving processing syncing \
    updating checking searching retrieving initializing initialising preparing calculating please";

/// One browser tab's scene, and its events since they were last forgotten.
#[derive(Debug, Default)]
pub(super) struct Tab {
    scene: Scene,
    around: Surroundings,
    events: Vec<Observation>,
}

impl Tab {
    pub(super) fn observe(&mut self, observation: &Observation) {
        match observation {
            Observation::Frame(frame) => {
                self.scene.apply(&frame.changes);
                self.around.viewport = frame.viewport.unwrap_or(self.around.viewport);
            }
            Observation::Console(_) | Observation::Request(_) => {
                self.events.push(observation.clone())
            }
            _ => {}
        }
    }

    pub(super) fn forget_events(&mut self) {
        self.events.clear();
    }

    /// The signs of loading that are on screen, each as the finding that it is if it stays.
    pub(super) fn loaders(&self) -> Vec<AuditFinding> {
        let (page, screen) = (Page::new(&self.scene, &self.around), self.around.viewport);
        let is_waiting = |text: &str| {
            let text = text.to_lowercase();
            let first = text.split(|c: char| !c.is_alphabetic()).next();
            WAITING.split_whitespace().any(|word| Some(word) == first)
        };
        let finding = |spot: crate::page::Spot| {
            let (rect, name) = (page.rect(&spot), page.value(&spot).trim());
            let trails_off = name.ends_with('…') || name.ends_with("...");
            if !spot.sure || !rect.intersects(&screen) || (trails_off && !is_waiting(name)) {
                return None;
            }
            let selector = page.selector(&spot)?;
            let rect = Rect { x: rect.x - screen.x, y: rect.y - screen.y, ..rect };
            let part = ReportedElement {
                family: selector.clone(),
                selector,
                name: name.to_owned(),
                rect,
                ignored: Vec::new(),
            };
            let message = format!("{} is still showing that the page is loading", called(&part));
            let finding =
                AuditFinding::new(rule::STUCK, &part, message).caused_by("loading".to_owned());
            Some(AuditFinding { severity: Severity::Critical, ..finding }.advised(
                "Find the request or promise that it waits for, and end the loading state when that fails too.",
            ))
        };
        page.spinners(&page.all()).into_iter().filter_map(finding).collect()
    }

    /// The garbage that is showing, and the errors and failed requests among the events. With
    /// `made_up` values in its fields, only what no value excuses.
    pub(super) fn faults(&self, made_up: bool) -> Vec<Issue> {
        let mut judge = Judge::new(&[], 0, false, Default::default());
        let is_excused = |event: &&Observation| {
            made_up
                && matches!(event, Observation::Request(it) if it.status.is_some_and(|it| it < 500))
        };
        self.events
            .iter()
            .filter(|event| !is_excused(event))
            .for_each(|event| judge.observe(event));
        if !made_up {
            let changes =
                self.scene.walk().map(|(node, _)| SceneChange::Put(node.clone())).collect();
            let viewport = Some(self.around.viewport);
            judge.observe(&Observation::Frame(Frame {
                changes,
                viewport,
                ready: true,
                ..Frame::default()
            }));
        }
        let mut faults = judge.finish().warnings;
        faults.retain(|fault| fault.kind != rule::ERROR_MESSAGE.kind);
        faults
    }
}

/// One of the engine's warnings without its time and its count, which in an audit tell only how
/// often the page was loaded.
pub(super) fn told(fault: &Issue) -> String {
    match &fault.kind {
        kind if kind == rule::REQUEST.kind => format!("the request {}", fault.observed),
        kind if kind == rule::CONSOLE.kind => {
            format!("the console had the error \"{}\"", fault.observed)
        }
        _ => format!("the page showed \"{}\"", fault.observed),
    }
}
