//! A finding as it is replayed and stored, and a flow that was seen to work.

use loop_eval::explore::{FindingKind, Symptom};
use loop_eval::{Issue, Severity};
use serde::{Deserialize, Serialize};

use crate::report::ExploredFlow;

/// Some steps, and what is wrong after them.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct Case {
    pub(crate) id: String,
    pub(crate) kind: String,
    /// Whether it is certainly a fault. Otherwise it is a warning.
    pub(crate) is_issue: bool,
    /// What is wrong, to which the replay adds what it saw. The audit words its own findings.
    pub(super) summary: String,
    pub(super) expected: String,
    pub(crate) steps: Vec<String>,
    /// How many of the last steps make the symptom mean what it does, and are never left out.
    pub(super) tail: usize,
    #[serde(with = "StoredSymptom")]
    pub(super) symptom: Symptom,
    /// What would settle it, as a sentence and as criteria for its steps.
    pub(super) requirement: Option<(String, String)>,
    /// For a finding of the audit, the screenful that shows it.
    pub(super) screen: usize,
}

/// A [`Symptom`] as `findings.json` has it. A variant or a field that is renamed keeps its stored name.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Symptom", tag = "sign", rename_all = "snake_case")]
enum StoredSymptom {
    Fault { id: String },
    Breakdown,
    Taken { sure: bool, value: Option<String> },
    Unchallenged,
    Unanswered,
    Unannounced,
    Lost { mark: String, looks: usize },
    Forgotten { mark: String, looks: usize },
    Unasked { mark: String },
    Untold,
    Unsorted { choice: String },
    Unfiltered { choice: String, others: Vec<String> },
    Unmoved { choice: String },
    Unsearched,
    Unfound { title: String },
    Dead,
    Drawn { causes: Vec<String>, viewport: (u32, u32) },
}

/// A case that a replay has shown.
#[derive(Debug, Clone)]
pub(crate) struct ConfirmedCase {
    pub(crate) case: Case,
    pub(crate) issue: Issue,
}

impl Case {
    /// An issue whose last step shows it. `subject` tells it from the others of its kind.
    pub(super) fn new(
        (kind, claim): FindingKind,
        subject: &str,
        summary: String,
        steps: Vec<String>,
        symptom: Symptom,
    ) -> Self {
        let id = Issue::new(kind, Severity::Major, kind, subject).id;
        let (kind, expected, tail) = (kind.to_owned(), claim.to_owned(), steps.len().min(1));
        Self {
            id,
            kind,
            is_issue: true,
            summary,
            expected,
            steps,
            tail,
            symptom,
            requirement: None,
            screen: 1,
        }
    }

    /// One for what the engine or the audit has found.
    pub(super) fn of(issue: &Issue, steps: Vec<String>, symptom: Symptom) -> Self {
        let Issue { id, kind, expected, .. } = issue.clone();
        let summary = issue.message.clone();
        // Another host may only be out of this machine's reach.
        let mut addresses = issue.observed.split(' ').filter_map(|it| url::Url::parse(it).ok());
        let is_remote = matches!(&*kind, "failed_request" | "broken_image")
            && addresses
                .any(|it| it.scheme().starts_with("http") && !loop_capture::http::is_local(&it));
        Self {
            id,
            kind,
            is_issue: !is_remote,
            summary,
            expected,
            steps,
            tail: 0,
            symptom,
            requirement: None,
            screen: 1,
        }
    }

    pub(super) fn keeping(self, tail: usize) -> Self {
        Self { tail: tail.min(self.steps.len()), ..self }
    }

    /// Makes it a warning, unless it is certain.
    pub(super) fn settled_by(self, is_certain: bool, text: String, criteria: String) -> Self {
        Self { is_issue: is_certain, requirement: Some((text, criteria)), ..self }
    }

    /// The requirement that would settle it, if it is a warning.
    pub(crate) fn requirement(&self) -> Option<ExploredFlow> {
        let (text, criteria) = self.requirement.clone().filter(|_| !self.is_issue)?;
        Some(ExploredFlow { text, steps: self.steps.clone(), criteria })
    }

    /// Every field that can hold the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        let requirement = self.requirement.iter_mut().flat_map(|it| [&mut it.0, &mut it.1]);
        self.steps
            .iter_mut()
            .chain(requirement)
            .chain([&mut self.summary])
            .chain(self.symptom.texts())
    }

    /// What stands for its cause. Another case that shares one is the same finding.
    pub(super) fn causes(&self) -> Vec<String> {
        let own = match &self.symptom {
            Symptom::Drawn { causes, .. } => causes.clone(),
            _ => Vec::new(),
        };
        own.into_iter().chain([self.id.clone()]).collect()
    }
}

/// A text as criteria quote it.
pub(super) fn quoted(text: &str) -> String {
    loop_eval::Term::quote(text)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_symptom_keeps_its_stored_form() {
        let stored = r#"{"sign":"fault","id":"a"} {"sign":"breakdown"} {"sign":"unchallenged"}
            {"sign":"taken","sure":true,"value":"-1"} {"sign":"unanswered"} {"sign":"unannounced"}
            {"sign":"lost","mark":"a","looks":1} {"sign":"forgotten","mark":"a","looks":1}
            {"sign":"unasked","mark":"a"} {"sign":"untold"} {"sign":"unsorted","choice":"a"}
            {"sign":"unfiltered","choice":"a","others":["b"]} {"sign":"unmoved","choice":"a"}
            {"sign":"unsearched"} {"sign":"unfound","title":"a"} {"sign":"dead"}
            {"sign":"drawn","causes":["a"],"viewport":[320,568]}"#;
        for stored in stored.split_whitespace() {
            let stored: serde_json::Value = serde_json::from_str(stored).unwrap();
            let symptom = StoredSymptom::deserialize(&stored).unwrap();
            let again = StoredSymptom::serialize(&symptom, serde_json::value::Serializer);
            assert_eq!(again.unwrap(), stored);
        }
    }
}
