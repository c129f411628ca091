//! Collects what a script types and a recording shows, which marks the names in criteria.

use loop_english::Vocabulary;
use loop_eval::{Location, Observation, Scene, StepPhase};
use serde_json::Value;

/// The actions that do nothing which a sentence could tell of.
const IDLE: &[&str] = &["wait", "wait_for", "expect", "mock", "dialog"];
/// How many changes of a scene are followed. A game changes its texts without end.
const MAX_CHANGES: usize = 5_000;
const MAX_VIEWS: usize = 40;

/// The phrases of a script alone. What its elements are called is not known.
pub(crate) fn of_script(steps: &[Value]) -> Vocabulary {
    let mut vocabulary = Vocabulary::default();
    for step in steps.iter().filter(|step| !IDLE.iter().any(|it| step["action"] == *it)) {
        vocabulary.add_step(None);
        ["value", "text"]
            .iter()
            .filter_map(|it| step[it].as_str())
            .for_each(|it| vocabulary.add(it));
    }
    vocabulary
}

/// Follows a recording.
#[derive(Default)]
pub(crate) struct PhraseCollector {
    scene: Scene,
    location: Location,
    changes: usize,
    /// How many views have been taken in.
    views: usize,
    vocabulary: Vocabulary,
}

impl PhraseCollector {
    /// Notes what the phrases on the page name. A page is whole before a step and at the end.
    fn take_view(&mut self) {
        self.views += 1;
        if self.views <= MAX_VIEWS {
            self.scene
                .glossary(&self.location)
                .iter()
                .for_each(|(text, kind)| self.vocabulary.add_name(text, *kind));
        }
    }

    pub(crate) fn finish(mut self) -> Vocabulary {
        self.views = 0;
        self.take_view();
        self.vocabulary
    }

    pub(crate) fn observe(&mut self, observation: &Observation) {
        if let Observation::Frame(loop_eval::Frame { location: Some(location), .. }) = observation {
            self.location.clone_from(location);
        }
        match observation {
            Observation::Frame(frame)
                if !frame.changes.is_empty() && self.changes < MAX_CHANGES =>
            {
                self.changes += 1;
                self.scene.apply(&frame.changes);
                self.scene.phrases(&frame.changes).for_each(|phrase| self.vocabulary.add(&phrase));
            }
            Observation::Step(event) if event.phase == StepPhase::Started => {
                let step = &event.step;
                self.take_view();
                let said = || [&step.selector, &step.label, &step.value].into_iter().flatten();
                said()
                    .skip(usize::from(step.selector.is_some()))
                    .for_each(|it| self.vocabulary.add(it));
                if !IDLE.contains(&step.action.as_str()) {
                    let words = said().fold(step.description(), |words, it| words + " " + it);
                    self.vocabulary.add_step(Some(&words));
                }
            }
            _ => {}
        }
    }
}
