//! Telling which step of a script a clause means.

use crate::observation::Step;
use crate::text::excerpt;
use crate::text::word::{Word, WordSet, content_words, words};
use loop_formula::{Ordinal, StepRef, Verb};

/// Words for a step's object that are no part of its name.
static NOUNS: WordSet = WordSet::new(
    "button link tab key field input box form checkbox page icon option menu dropdown item it bar new again",
);
/// What can be done by filling in a field.
static ENTERING: WordSet = WordSet::new(
    "add create enter type fill search filter set change edit choose pick apply write",
);
/// Words that buttons use for one another.
const KIN: &[&str] = &[
    "pay checkout order purchase buy",
    "login authenticate",
    "signup join subscribe",
    "delete remove trash",
    "close dismiss cancel",
    "search find query",
    "save update",
    "add create",
    "send submit",
    "reload refresh",
    "enter return",
    "escape esc",
    "space spacebar",
    "book reserve",
    "expand more",
    "collapse less",
];

impl Step {
    /// Whether it does something, as opposed to waiting or looking.
    pub fn acts(&self) -> bool {
        !matches!(self.action.as_str(), "wait" | "wait_for" | "expect" | "mock" | "dialog")
    }

    /// Whether it only enters something, which a later step may have to submit.
    pub(super) fn enters(&self) -> bool {
        matches!(self.action.as_str(), "fill" | "type" | "select" | "check" | "uncheck" | "upload")
    }

    /// What it does, in a few words: `click "Pay now"`.
    pub fn description(&self) -> String {
        let label = self.label.as_deref().filter(|label| !label.trim().is_empty());
        let object = label
            .map(|label| format!("\"{}\"", excerpt(label, 40)))
            .or_else(|| self.selector.clone());
        let object = if self.action == "press" {
            self.value.clone()
        } else {
            object.or_else(|| self.value.clone())
        };
        object.map_or_else(
            || self.action.clone(),
            |object| format!("{} {}", self.action, excerpt(&object, 60)),
        )
    }

    fn is_enter(&self) -> bool {
        self.action == "press" && self.value.as_deref() == Some("Enter")
    }

    /// Whether it hands in what earlier steps entered.
    pub(super) fn hands_in(&self) -> bool {
        self.submits || self.is_enter() || self.action == "click"
    }
}

/// How well a step does what a verb says, from 0 to 1.
fn verb_fit(verb: Verb, step: &Step) -> f32 {
    let (own, near): (&[&str], &[&str]) = match verb {
        Verb::Click => {
            (&["click", "press", "hold"], &["dblclick", "rightclick", "check", "uncheck"])
        }
        Verb::DoubleClick => (&["dblclick"], &[]),
        Verb::Hover => (&["hover"], &[]),
        Verb::Check => (&["check"], &["click", "uncheck"]),
        Verb::Uncheck => (&["uncheck"], &["click"]),
        Verb::Type => (&["fill", "type"], &[]),
        Verb::Select => (&["select"], &["click", "check"]),
        Verb::Submit if step.submits => return 1.0,
        Verb::Submit => return if step.hands_in() { 0.5 } else { 0.0 },
        Verb::Drag => (&["drag"], &[]),
        Verb::Upload => (&["upload"], &[]),
        Verb::Scroll => (&["scroll"], &[]),
        Verb::Reload => (&["reload"], &[]),
        Verb::Visit => (&["goto"], &["click", "back", "forward"]),
    };
    let action = step.action.as_str();
    if own.contains(&action) {
        1.0
    } else if near.contains(&action) {
        0.7
    } else {
        0.0
    }
}

/// Whether a step clicks a control that has a verb alone for its label: "Check" is checking the answer.
fn is_labelled(step: &Step, verb: Verb) -> bool {
    let labels = match verb {
        Verb::Check => "check",
        Verb::Select => "select choose pick",
        _ => return false,
    };
    let is_label =
        |label: &str| matches!(words(label)[..], [only] if words(labels).contains(&only));
    step.action == "click" && step.label.as_deref().is_some_and(is_label)
}

/// How well some words name a step, from 0 to a little over 1.
pub(super) fn words_fit(phrase: &str, step: &Step, in_full: bool) -> f32 {
    let all = content_words(phrase);
    let own: Vec<Word> = all.iter().copied().filter(|word| !NOUNS.has(word)).collect();
    let wanted = if own.is_empty() { all } else { own };
    let spoken: Vec<&str> =
        [&step.label, &step.value].into_iter().flatten().map(String::as_str).collect();
    if spoken.iter().any(|text| {
        text.trim().eq_ignore_ascii_case(phrase.trim())
            || (!wanted.is_empty() && content_words(text) == wanted)
    }) || step.selector.as_deref() == Some(phrase)
    {
        return 1.2;
    }
    let known: Vec<Word> = spoken
        .into_iter()
        .chain(step.selector.as_deref())
        .chain([step.action.as_str()])
        .flat_map(words)
        .collect();
    let is_kin = |word: &Word| {
        KIN.iter()
            .map(|row| words(row))
            .any(|row| row.contains(word) && row.iter().any(|kin| known.contains(kin)))
    };
    let fits: Vec<f32> = wanted
        .iter()
        .map(|word| {
            if known.contains(word) {
                1.0
            } else if is_kin(word) {
                0.7
            } else {
                0.0
            }
        })
        .collect();
    let fit = fits.iter().sum::<f32>() / fits.len().max(1) as f32;
    // Typing "Milk" is a part of adding it, and no part of deleting it.
    let is_other_deed =
        step.enters() && fits.len() > 1 && fits[0] == 0.0 && !ENTERING.has(&wanted[0]);
    if (in_full && fits.contains(&0.0)) || fit < 0.33 || is_other_deed { 0.0 } else { fit }
}

/// What a step is to a reference.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum StepMatch {
    No,
    /// The step that is meant, whatever was taken for it before.
    Instead,
    /// One more step that fits as well as an earlier one.
    Also,
}

/// Follows a script's steps for the ones that a reference means.
#[derive(Debug, Clone)]
pub(super) struct StepMatcher {
    pub(super) reference: StepRef,
    best: f32,
    count: usize,
}

impl StepMatcher {
    pub(super) fn new(reference: &StepRef) -> Self {
        Self { reference: reference.clone(), best: 0.0, count: 0 }
    }

    /// Whether the reference names what was achieved ("logging in"), which may take several steps.
    pub(super) fn is_loose(&self) -> bool {
        matches!(self.reference, StepRef::Described { verb: None, words: Some(_), which: None })
    }

    pub(super) fn take(&mut self, step: &Step) -> StepMatch {
        let (verb, phrase, which) = match &self.reference {
            StepRef::Number(number) => {
                return if *number == step.number { StepMatch::Instead } else { StepMatch::No };
            }
            StepRef::Described { verb, words, which } => (*verb, words.as_deref(), *which),
        };
        let by_words = phrase.map_or(1.0, |phrase| {
            words_fit(
                phrase,
                step,
                matches!(verb, Some(Verb::Click | Verb::Hover | Verb::DoubleClick | Verb::Select)),
            )
        });
        let fit = match verb {
            _ if !step.acts() => 0.0,
            // What is submitted, dragged or scrolled need not be in the step's own name.
            Some(
                verb @ (Verb::Submit | Verb::Drag | Verb::Upload | Verb::Scroll | Verb::Reload),
            ) => {
                verb_fit(verb, step)
                    * by_words.max(if verb_fit(verb, step) == 1.0 || verb == Verb::Submit {
                        0.2
                    } else {
                        0.0
                    })
            }
            Some(verb) if is_labelled(step, verb) => by_words.max(0.5),
            Some(verb) => verb_fit(verb, step) * by_words,
            None if step.enters() && phrase.is_some() => by_words * 0.8,
            None => by_words,
        };
        if fit == 0.0 || fit < self.best - 0.01 {
            return StepMatch::No;
        }
        if fit > self.best + 0.01 {
            (self.best, self.count) = (fit, 0);
        }
        self.count += 1;
        match which {
            Some(Ordinal::Nth(n)) if n != self.count => StepMatch::No,
            None if self.count > 1 => StepMatch::Also,
            _ => StepMatch::Instead,
        }
    }
}
