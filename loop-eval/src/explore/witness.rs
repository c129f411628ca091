//! Follows one tab, and says what each step has led to.

use rustc_hash::FxHashSet;

use super::inventory::{Inventory, Message, PageCondition, route};
use super::values::MADE_UP_HOST;
use crate::issue::Issue;
use crate::judge::{Coverage, Judge, is_thrown};
use crate::observation::{ConsoleLevel, Observation, Request};
use crate::page::aim::Snapshot;
use crate::page::{Page, Surroundings};
use crate::scene::{NodeId, SceneChange};

/// How Chromium and axios report a request that got no answer.
const UNANSWERED: [&str; 2] = ["Failed to fetch", "Network Error"];

/// What one step has led to.
#[derive(Debug, Clone, Default)]
pub struct Effect {
    /// The step, in words. Opening the page has none.
    pub step: String,
    /// What it acted on.
    pub target: Option<NodeId>,
    /// Whether that was disabled, so that it did nothing.
    pub was_disabled: bool,
    /// The page, once it had come to rest.
    pub page: Inventory,
    /// The requests that scripts and forms made.
    pub requests: Vec<Request>,
    /// Whether a request was held back, so that what followed may not be the page's fault.
    pub was_held: bool,
    /// The garbage, errors and failed requests that were first seen.
    pub faults: Vec<Issue>,
    /// The ids of those, and of the ones that were left out as excused or as repeating a cause.
    pub(super) fault_ids: Vec<String>,
    /// The first line of the last exception that the page threw.
    thrown: Option<String>,
    /// Whether the browser's own `confirm` asked a question.
    pub has_asked: bool,
    /// The messages that came.
    pub(super) messages: Vec<Message>,
    /// Whether anything at all was seen to happen.
    pub has_effect: bool,
}

/// Judges every frame of a tab for garbage and errors.
#[derive(Debug)]
pub struct Witness {
    judge: Judge,
    pending: Effect,
    last: Inventory,
    /// What was visible when the page was reached.
    initial: FxHashSet<NodeId>,
    told: FxHashSet<String>,
}

impl Default for Witness {
    fn default() -> Self {
        Self {
            judge: Judge::new(&[], 0, false, Default::default()),
            pending: Effect::default(),
            last: Inventory::default(),
            initial: FxHashSet::default(),
            told: FxHashSet::default(),
        }
    }
}

impl Effect {
    /// The first line of the message that came, if it is no complaint.
    pub fn confirmation(&self) -> Option<&str> {
        let mut told = self.messages.iter().filter(|it| !it.is_complaint);
        told.clone().find(|it| it.is_success).or(told.next())?.text.lines().next()
    }

    /// The first line of the complaint that came.
    pub fn complaint(&self) -> Option<&str> {
        self.messages.iter().find(|it| it.is_complaint)?.text.lines().next()
    }

    /// Whether a fault may be how the page copes: it does without a file, or logs an error in a
    /// step whose request was refused or held back.
    pub fn may_be_meant(&self, fault: &Issue) -> bool {
        let is_logged = fault.kind == "console_error" && !is_thrown(fault);
        self.does_without(fault) || is_logged && (self.was_held || self.refusals().next().is_some())
    }

    /// The statuses with which a server turned requests down, as it may for made-up values.
    fn refusals(&self) -> impl Iterator<Item = u16> {
        let statuses = self.requests.iter().filter_map(|it| it.status);
        statuses.filter(|it| matches!(it, 400..=403 | 406..=499))
    }

    /// Whether a fault is only that a settings file is missing, which the page looked for as it
    /// loaded, and did without.
    fn does_without(&self, fault: &Issue) -> bool {
        let is_it = |it: &Request| {
            it.status == Some(404)
                && it.method == "GET"
                && it.url.ends_with(".json")
                && fault.observed.contains(&it.url)
        };
        let is_usable =
            self.page.forms.len() + self.page.lists.len() > 0 && self.complaint().is_none();
        self.step.is_empty()
            && self.thrown.is_none()
            && is_usable
            && self.requests.iter().any(is_it)
    }

    /// Whether it sent something to a server that took it.
    pub fn has_written(&self) -> bool {
        self.requests.iter().any(|it| it.method != "GET" && it.status.is_some_and(|it| it < 400))
    }

    /// Of the faults that are new, one for each cause, without those that Loop has brought about.
    fn blamed(&self, mut faults: Vec<Issue>) -> Vec<Issue> {
        let Self { requests, thrown, .. } = self;
        faults.retain(|it| !it.observed.contains(&format!("//{MADE_UP_HOST}/")));
        let says =
            |fault: &Issue, status: u16| fault.observed.ends_with(&format!("status {status}"));
        faults.retain(|it| match &*it.kind {
            "failed_request" if self.refusals().any(|status| says(it, status)) => false,
            "failed_request" => !self.was_held || it.observed.contains(" failed with status "),
            "console_error" => {
                !(self.was_held && UNANSWERED.iter().any(|text| it.observed.contains(text)))
            }
            _ => true,
        });
        // A framework logs an exception again, and a failed request is often logged too.
        let is_cause = |it: &&Issue| {
            it.kind == "console_error"
                && thrown
                    .as_ref()
                    .is_some_and(|text| text.starts_with(it.observed.trim_end_matches('…')))
        };
        let first =
            faults.iter().find(is_cause).or(faults.iter().find(|it| it.kind == "console_error"));
        let has_failed = faults
            .iter()
            .any(|it| it.kind == "failed_request" && !it.observed.contains("favicon"))
            && first.is_none_or(|it| {
                !is_cause(&it) || requests.iter().any(Request::failed) || !it.observed.contains(' ')
            });
        let kept = first.filter(|_| !has_failed).map(|it| it.id.clone());
        faults.retain(|it| it.kind != "console_error" || Some(&it.id) == kept.as_ref());
        faults
    }
}

impl Witness {
    /// Takes the next observation.
    pub fn observe(&mut self, observation: &Observation) {
        self.judge.observe(observation);
        let pending = &mut self.pending;
        match observation {
            Observation::Request(request) if request.is_fetch || request.method != "GET" => {
                pending.requests.push(request.clone());
            }
            Observation::Download { .. } | Observation::Tab { .. } => pending.has_effect = true,
            Observation::Console(message) if message.level == ConsoleLevel::Exception => {
                pending.thrown = Some(message.text.lines().next().unwrap_or_default().to_owned());
            }
            Observation::Frame(frame) => {
                let native = |change: &SceneChange| match change {
                    SceneChange::Put(node) => {
                        node.element()?.attribute("native").map(|it| it == "alert")
                    }
                    SceneChange::Remove(_) | SceneChange::Clear => None,
                };
                // The browser's own dialogs last one frame.
                match frame.changes.iter().find_map(native) {
                    Some(true) => {
                        let (scene, around) = self.judge.scene();
                        let known = &self.last.messages;
                        let all = Page::new(scene, around).inventory().messages;
                        pending.messages.extend(all.into_iter().filter(|it| !known.contains(it)));
                    }
                    Some(false) => pending.has_asked = true,
                    None => {}
                }
            }
            _ => {}
        }
    }

    /// The page as steps find things in it.
    pub fn snapshot(&self) -> Snapshot {
        let (scene, around) = self.judge.scene();
        Snapshot::new(scene.clone(), around.location.clone(), around.viewport)
    }

    /// Whether the page works, as far as it has been seen.
    pub fn is_whole(&self) -> bool {
        let (scene, around) = self.judge.scene();
        Page::new(scene, around).condition() == PageCondition::Whole
    }

    /// The control that a node is, or is a part of.
    pub fn control_at(&self, node: NodeId) -> Option<NodeId> {
        let scene = self.judge.scene().0;
        let mut upwards = std::iter::successors(Some(node), |it| scene.get(*it)?.parent);
        upwards.find(|it| self.last.control(*it).is_some())
    }

    /// How many frames have been judged.
    pub fn coverage(&self) -> &Coverage {
        self.judge.coverage()
    }

    /// What has happened since this was last asked. With `is_mocked`, requests are made to fail.
    pub fn effect(&mut self, was_held: bool, is_mocked: bool) -> Effect {
        let (scene, around) = self.judge.scene();
        let visible = || scene.walk().filter(|it| it.0.visible).map(|it| it.0.id);
        let has_moved = route(&around.location.url) != route(&self.last.address);
        if has_moved || !visible().any(|it| self.initial.contains(&it)) {
            self.initial = visible().collect();
        }
        let around = Surroundings { initial: Some(self.initial.clone()), ..around.clone() };
        let page = Page::new(scene, &around).inventory();
        let mut effect = std::mem::take(&mut self.pending);
        effect
            .messages
            .extend(page.messages.iter().filter(|it| !self.last.messages.contains(it)).cloned());
        effect.has_effect |= page.fingerprint != self.last.fingerprint
            || was_held
            || effect.has_asked
            || !effect.requests.is_empty()
            || !effect.messages.is_empty();
        self.last = page.clone();
        let mut new = self.judge.faults();
        new.retain(|it| self.told.insert(it.id.clone()) && it.kind != "error_message");
        effect.fault_ids = new.iter().map(|it| it.id.clone()).collect();
        effect.was_held = was_held;
        let provoked = ["failed_request", "console_error", "garbage_text"];
        new.retain(|it| !(is_mocked && provoked.contains(&&*it.kind)));
        Effect { page, faults: effect.blamed(new), ..effect }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::explore::Symptom;
    use crate::observation::ConsoleMessage;

    fn request(path: &str, status: Option<u16>) -> Observation {
        let (method, url) = ("GET".to_owned(), format!("http://localhost/{path}"));
        let error = status.is_none().then(|| "net::ERR_BLOCKED_BY_CLIENT".to_owned());
        Observation::Request(Request {
            method,
            url,
            status,
            error,
            is_fetch: true,
            ..Request::default()
        })
    }

    fn console(level: ConsoleLevel, text: &str) -> Observation {
        let (text, stack) = (text.to_owned(), Vec::new());
        Observation::Console(ConsoleMessage { t: 0.0, level, text, stack, echoes_request: false })
    }

    fn effect(observed: &[Observation], was_held: bool) -> Effect {
        let mut witness = Witness::default();
        observed.iter().for_each(|it| witness.observe(it));
        witness.effect(was_held, false)
    }

    /// What each fault says, and whether it may be meant.
    fn faults(observed: &[Observation], was_held: bool) -> Vec<(String, bool)> {
        let effect = effect(observed, was_held);
        effect.faults.iter().map(|it| (it.observed.clone(), effect.may_be_meant(it))).collect()
    }

    #[test]
    fn a_refused_or_held_request_excuses_only_itself() {
        let (thrown, logged) = ("TypeError: cart is null", "Could not sign in");
        for (status, was_held) in [(Some(401), false), (None, true)] {
            let beside = |other| faults(&[request("me", status), other], was_held);
            let failed = "GET http://localhost/orders failed with status 500";
            assert_eq!(faults(&[request("me", status)], was_held), []);
            assert_eq!(beside(request("orders", Some(500))), [(failed.into(), false)]);
            assert_eq!(beside(console(ConsoleLevel::Exception, thrown)), [(thrown.into(), false)]);
            assert_eq!(beside(console(ConsoleLevel::Error, logged)), [(logged.into(), true)]);
        }
        let unanswered = console(ConsoleLevel::Exception, "TypeError: Failed to fetch");
        assert_eq!(faults(&[request("me", None), unanswered], true), []);
        assert_eq!(
            faults(&[console(ConsoleLevel::Error, logged)], false),
            [(logged.into(), false)]
        );
    }

    #[test]
    fn a_fault_that_is_seen_and_not_reported_is_not_fixed() {
        let error = |text| console(ConsoleLevel::Error, text);
        let symptom = Symptom::Fault { id: effect(&[error("No cart")], false).faults.remove(0).id };
        let hidden = [effect(&[error("No user"), error("No cart")], false)];
        assert!(symptom.shown_by(&hidden).is_none() && !symptom.is_refuted_by(&hidden));
        assert!(symptom.is_refuted_by(&[effect(&[error("No user")], false)]));
    }
}
