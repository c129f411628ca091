//! Steps in one fresh page, each with its effect. Every step is taken from its words, so what is
//! reported is what was done, and none gets past the guard against paying and deleting.

use std::path::Path;
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use loop_capture::browser::ExplorationTab;
use loop_capture::script::{Action, Place, Script, ScriptStep};
use loop_eval::audit::Auditor;
use loop_eval::explore::{Control, ControlKind, Effect, Inventory, Purpose, Witness};
use loop_eval::{Aim, Found, NodeId, Observation, Use};
use tokio::time::timeout;

use super::marks::Markers;

/// How long a step may take before the page is waited for.
const STEP_LIMIT: Duration = Duration::from_secs(6);

/// Why a walk cannot go on as it was meant to.
#[derive(Debug)]
pub(super) struct Halt(pub(super) String);

pub(super) type StepResult<T = ()> = Result<T, Halt>;

impl From<loop_capture::Error> for Halt {
    fn from(error: loop_capture::Error) -> Self {
        Self(error.message)
    }
}

pub(super) struct Walk<'a> {
    pub(super) tab: ExplorationTab<'a>,
    auditor: &'a Mutex<Auditor>,
    pub(super) witness: Witness,
    pub(super) marks: Markers,
    /// The steps that would lead here from a fresh page, without the detours that were taken.
    pub(super) steps: Vec<String>,
    /// That of opening the page, then that of every step.
    pub(super) effects: Vec<Effect>,
    /// What `steps` was after each of those.
    pub(super) trails: Vec<Vec<String>>,
    /// Whether what is open was opened from something that the exploration created.
    is_on_own: bool,
    is_mocked: bool,
}

fn read(line: &str) -> StepResult<ScriptStep> {
    let script = Script::parse(line, Path::new("."))?;
    script.steps().next().ok_or_else(|| Halt(format!("`{line}` is no step")))
}

impl<'a> Walk<'a> {
    /// Takes over a page that has just been opened. Gives what was observed of that, too.
    pub(super) async fn begin(
        tab: ExplorationTab<'a>,
        auditor: &'a Mutex<Auditor>,
        marks: Markers,
    ) -> (Self, Vec<Observation>) {
        let (witness, steps, effects, trails) = Default::default();
        let mut walk = Self {
            tab,
            auditor,
            witness,
            marks,
            steps,
            effects,
            trails,
            is_on_own: false,
            is_mocked: false,
        };
        let mut observed = Vec::new();
        let effect = walk.watch(false, Some(&mut observed)).await;
        walk.effects.push(effect);
        walk.trails.push(Vec::new());
        (walk, observed)
    }

    pub(super) fn last(&self) -> &Effect {
        &self.effects[self.effects.len() - 1]
    }

    pub(super) fn page(&self) -> &Inventory {
        &self.last().page
    }

    /// The page before the last step.
    pub(super) fn before(&self) -> &Inventory {
        &self.effects[self.effects.len().saturating_sub(2)].page
    }

    pub(super) fn auditor<T>(&self, ask: impl FnOnce(&Auditor) -> T) -> T {
        ask(&self.auditor.lock().unwrap_or_else(PoisonError::into_inner))
    }

    /// What has happened since the last step. A page that is blank may only be slow.
    async fn watch(&mut self, lingers: bool, mut copy: Option<&mut Vec<Observation>>) -> Effect {
        let mut was_held = false;
        for is_last in [false, true] {
            let (observed, held) = self.tab.observations();
            was_held |= held;
            for mut observation in observed {
                copy.iter_mut().for_each(|it| it.push(observation.clone()));
                self.marks.standardise(&mut observation);
                self.witness.observe(&observation);
            }
            if is_last || !lingers && self.witness.is_whole() {
                break;
            }
            self.tab.linger().await;
        }
        self.witness.effect(was_held, self.is_mocked)
    }

    /// The control that a step would act on now.
    pub(super) fn aim(&self, line: &str) -> Option<&Control> {
        let step = read(line).ok()?;
        let (purpose, value) = match &step.action {
            Action::Fill { value, .. } => (Use::Fill, Some(value.as_str())),
            Action::Select { value, .. } => (Use::Choose, Some(value.as_str())),
            Action::Press { .. } => (Use::Fill, None),
            Action::Check { .. } => (Use::Toggle, None),
            _ => (Use::Click, None),
        };
        let (phrase, snapshot) = (step.action.place()?.words()?, self.witness.snapshot());
        let found = match snapshot.find(&Aim { value, ..Aim::at(phrase, purpose) }) {
            // The step itself would look into each for its value.
            Found::Unnamed(_) => snapshot.find(&Aim::at(phrase, Use::Click)),
            found => found,
        };
        match found {
            Found::It(node)
            | Found::Choice(node)
            | Found::Option(node, _)
            | Found::Unrevealed(node, _) => self.page().control(self.witness.control_at(node)?),
            _ => None,
        }
    }

    /// Whether a control that deletes would delete something that the exploration created.
    pub(super) fn owns(&self, control: &Control) -> bool {
        let (page, mark) = (self.page(), &self.marks.created);
        control.is_of(mark)
            || control.item.is_none()
                && if page.popup.is_some() {
                    self.is_on_own
                } else {
                    !control.is_chrome && page.heading.starts_with(mark)
                }
    }

    /// Takes a step, and notes its effect even if it fails.
    pub(super) async fn take(&mut self, line: &str) -> StepResult {
        let step = read(&self.marks.live(line))?;
        let is_click = matches!(step.action, Action::Click { .. });
        let target = self.aim(line).cloned();
        if let Some(control) = target.as_ref().filter(|_| is_click) {
            let is_own = self.owns(control);
            match control.purpose() {
                Purpose::Delete if is_own => self.tab.allow_deleting(),
                Purpose::Delete | Purpose::Wipe | Purpose::Pay | Purpose::Leave => {
                    return Err(Halt(format!("`{line}` may delete, pay or sign out")));
                }
                _ => {}
            }
            self.is_on_own = is_own;
        }
        self.is_mocked |= matches!(step.action, Action::Mock(_));
        let was_disabled = target.as_ref().is_some_and(|it| it.is_disabled);
        let mut went = Ok(());
        if !was_disabled {
            went = match timeout(STEP_LIMIT, self.tab.perform(&step)).await {
                Ok(done) => done.map_err(|it| Halt(it.reason)),
                Err(_) => Err(Halt(format!("`{line}` could not be done"))),
            };
            self.tab.rest(&step).await;
        }
        let sends = target.as_ref().is_some_and(|it| {
            let is_submit = |form: usize| {
                self.page().forms[form]
                    .submit
                    .is_some_and(|at| self.page().controls[at].node == it.node)
            };
            it.form.is_some_and(is_submit) || it.purpose() == Purpose::Search
        });
        let lingers = !was_disabled
            && (sends
                || self.is_mocked
                || matches!(step.action, Action::Press { place: Some(_), .. }));
        let mut effect = self.watch(lingers, None).await;
        (effect.step, effect.target) = (line.to_owned(), target.map(|it| it.node));
        effect.was_disabled = was_disabled;
        self.steps.push(line.to_owned());
        self.effects.push(effect);
        self.trails.push(self.steps.clone());
        let origin = |page: &Inventory| {
            url::Url::parse(&page.address).ok().map(|it| it.origin().ascii_serialization())
        };
        if origin(self.page()) != origin(&self.effects[0].page) {
            self.forget_effect();
            return Err(Halt(format!("`{line}` leads to another origin")));
        }
        went
    }

    /// Leaves what the last step showed out of all that is noticed.
    pub(super) fn forget_effect(&mut self) {
        self.effects.pop();
        self.trails.pop();
    }

    /// Takes steps one after the other.
    pub(super) async fn follow(&mut self, lines: &[String]) -> StepResult {
        for line in lines {
            self.take(line).await?;
        }
        Ok(())
    }

    /// Takes a step that only undoes another, and is no part of the way here.
    pub(super) async fn undo(&mut self, action: Action) -> StepResult {
        let went = self.take(&action.to_string()).await;
        self.steps.pop();
        went
    }

    /// The words for a control.
    pub(super) fn phrase(&self, node: NodeId, purpose: Use) -> StepResult<String> {
        let phrase = self.witness.snapshot().phrase(node, purpose);
        phrase.ok_or_else(|| Halt("no words tell it from the others".to_owned()))
    }

    /// The step that clicks a control.
    pub(super) fn click_on(&self, node: NodeId) -> StepResult<String> {
        Ok(click(&self.phrase(node, Use::Click)?))
    }

    /// What a dropdown offers. One that is not the browser's own is opened, and closed again.
    pub(super) async fn options(&mut self, dropdown: &Control) -> StepResult<Vec<String>> {
        if !dropdown.options.is_empty() {
            return Ok(dropdown.options.clone());
        }
        self.take(&self.click_on(dropdown.node)?).await?;
        self.steps.pop();
        let offered = self
            .page()
            .controls
            .iter()
            .filter(|it| it.sort == ControlKind::Choice && !it.is_disabled);
        let offered: Vec<String> = offered.map(|it| it.name.clone()).collect();
        if self.page().popup != self.before().popup {
            self.undo(escape()).await?;
        }
        Ok(offered)
    }
}

fn named(phrase: &str) -> Place {
    Place::Named(phrase.to_owned())
}

pub(super) fn click(phrase: &str) -> String {
    Action::Click { place: named(phrase) }.to_string()
}

pub(super) fn check(phrase: &str) -> String {
    Action::Check { place: named(phrase) }.to_string()
}

pub(super) fn enter(value: &str, phrase: &str) -> String {
    Action::Fill { place: named(phrase), value: value.to_owned(), submit: false }.to_string()
}

pub(super) fn pick(value: &str, phrase: &str) -> String {
    Action::Select { place: named(phrase), value: value.to_owned() }.to_string()
}

pub(super) fn press_enter(phrase: &str) -> String {
    Action::Press { key: "Enter".to_owned(), place: Some(named(phrase)) }.to_string()
}

pub(super) fn escape() -> Action {
    Action::Press { key: "Escape".to_owned(), place: None }
}
