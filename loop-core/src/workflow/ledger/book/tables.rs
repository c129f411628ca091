//! A ledger and its tables, as `loop.toml` has them.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::flow;
use super::id::unknown;
use super::seal::{self, Sealed, Stamp};
use crate::report::{Flow, Requirement};
use crate::{Conditions, Error, Result};

/// The newest version of the file that this build reads. Version 2 adds `expects`; 3 adds conditions
/// and the steps that came with them; and 4 adds `loop.d`, tags in ids, and how flows go together.
/// A file is written as the oldest that holds it.
pub(super) const FORMAT: u32 = 4;

/// The most requirements that are not retired.
pub(crate) const MAX_REQUIREMENTS: usize = 200;
pub(crate) const MAX_STEPS: usize = 200;
/// The most characters in a requirement, or in the reason for retiring one.
pub(crate) const MAX_TEXT: usize = 2000;

/// A ledger. Digests and seals are taken of its JSON, so a new field must be left out when unset.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Book {
    /// Never more than 1, since digests were taken with it and must not tell versions apart.
    pub(super) format: u32,
    pub(crate) preview: PreviewTable,
    #[serde(default, rename = "requirement")]
    pub(crate) entries: Vec<RequirementTable>,
}

/// How to reach the app. Paths start from the project's folder.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct PreviewTable {
    pub(crate) url: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) run: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) viewport: Option<(u32, u32)>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) storage_state: Option<String>,
    /// In seconds.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) wait_limit: Option<f64>,
    #[serde(default, skip_serializing_if = "Conditions::is_empty")]
    pub(crate) conditions: Conditions,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) history: Vec<Stamp>,
}

/// A requirement, with its flow.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct RequirementTable {
    pub(crate) id: String,
    #[serde(default = "first")]
    pub(crate) revision: u32,
    pub(crate) text: String,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) retired: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) name: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) login: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) after: Option<String>,
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    pub(crate) alone: bool,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) criteria: Option<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) reads_as: Vec<String>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) expects: Vec<Vec<String>>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) steps: Vec<Value>,
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub(crate) history: Vec<Stamp>,
}

/// A part of a ledger that is approved by itself.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(untagged)]
pub(crate) enum Table {
    Preview(PreviewTable),
    Requirement(RequirementTable),
}

impl Table {
    /// Nothing for the preview.
    pub(crate) fn id(&self) -> Option<&str> {
        match self {
            Self::Preview(_) => None,
            Self::Requirement(entry) => Some(&entry.id),
        }
    }
}

fn first() -> u32 {
    1
}

impl Book {
    pub(crate) fn new(preview: PreviewTable) -> Self {
        Self { format: 1, preview, entries: Vec::new() }
    }

    /// Nothing without a preview. Of several, the last counts.
    pub(crate) fn of(tables: impl IntoIterator<Item = Table>) -> Option<Self> {
        let (mut preview, mut entries) = (None, Vec::new());
        for table in tables {
            match table {
                Table::Preview(settings) => preview = Some(settings),
                Table::Requirement(entry) => entries.push(entry),
            }
        }
        Some(Self { entries, ..Self::new(preview?) })
    }

    pub(crate) fn tables(&self) -> impl Iterator<Item = Table> {
        let entries = self.entries.iter().cloned().map(Table::Requirement);
        [Table::Preview(self.preview.clone())].into_iter().chain(entries)
    }

    /// Every seal that its requirements have had, by which it is known in another folder.
    pub(crate) fn requirement_seals(&self) -> BTreeSet<String> {
        seals_of(&Vec::from_iter(self.tables().skip(1)))
    }

    /// A hash of what it says, whatever its layout, its comments and the order of its parts.
    pub(crate) fn digest(&self) -> String {
        let mut sorted = self.clone();
        sorted.entries.sort_by(|a, b| a.id.cmp(&b.id));
        seal::hash(&sorted)
    }

    /// The oldest version of the file that can hold it.
    pub(super) fn least_format(&self) -> u32 {
        let is_new = |step: &Value| {
            ["back", "forward", "rightclick", "mock", "dialog"]
                .iter()
                .any(|it| step["action"] == *it)
                || [step, &step["from"], &step["to"]].iter().any(|it| it.get("target").is_some())
                || step.get("submit").is_some()
                || step["action"] == "wait_for" && step.get("selector").is_none()
        };
        match () {
            () if self.entries.iter().any(|it| it.id.contains('-') || it.goes_with_others()) => 4,
            () if !self.preview.conditions.is_empty() => 3,
            () if self.entries.iter().flat_map(|it| &it.steps).any(is_new) => 3,
            () => 1 + u32::from(self.entries.iter().any(|it| !it.expects.is_empty())),
        }
    }

    pub(crate) fn entry(&self, id: &str) -> Option<&RequirementTable> {
        self.entries.iter().find(|entry| entry.id == id)
    }

    /// The requirements that are not retired.
    pub(crate) fn active(&self) -> impl Iterator<Item = &RequirementTable> {
        self.entries.iter().filter(|entry| entry.retired.is_none())
    }

    /// The same, with the criteria of whatever was edited by hand read afresh: readings are
    /// trusted only as they were approved.
    pub(crate) fn reread(&self) -> Self {
        let mut book = self.clone();
        for entry in book.entries.iter_mut().filter(|entry| !entry.is_sealed()) {
            let read =
                entry.criteria.clone().and_then(|it| flow::read(it, entry.steps.clone()).ok());
            (entry.reads_as, entry.expects) =
                read.map(|it| (it.reads_as, it.expects)).unwrap_or_default();
        }
        book
    }
}

impl RequirementTable {
    pub(crate) fn flow(&self) -> Option<Flow> {
        let Self { criteria, reads_as, expects, steps, name, login, after, alone, .. } =
            self.clone();
        Some(Flow { criteria: criteria?, reads_as, expects, steps, name, login, after, alone })
    }

    pub(crate) fn set_flow(&mut self, flow: Option<Flow>) {
        self.criteria = flow.as_ref().map(|it| it.criteria.clone());
        let Flow { reads_as, expects, steps, name, login, after, alone, .. } =
            flow.unwrap_or_default();
        (self.reads_as, self.expects, self.steps) = (reads_as, expects, steps);
        (self.name, self.login, self.after, self.alone) = (name, login, after, alone);
    }

    pub(crate) fn require_active(&self) -> Result<()> {
        let Self { id, retired: Some(_), .. } = self else { return Ok(()) };
        let hint = format!("`loop req restore {id}` brings it back.");
        Err(Error::input("requirement_retired", format!("{id} is retired"), hint))
    }

    pub(super) fn goes_with_others(&self) -> bool {
        self.name.is_some() || self.login.is_some() || self.after.is_some() || self.alone
    }

    pub(crate) fn report(&self) -> Requirement {
        Requirement {
            id: self.id.clone(),
            revision: self.revision,
            text: self.text.clone(),
            retired: self.retired.clone(),
            flow: self.flow(),
            last_state: None,
            steps_in_words: Vec::new(),
        }
    }
}

impl Sealed for RequirementTable {
    fn history(&self) -> &[Stamp] {
        &self.history
    }

    fn history_mut(&mut self) -> &mut Vec<Stamp> {
        &mut self.history
    }
}

impl Sealed for PreviewTable {
    fn history(&self) -> &[Stamp] {
        &self.history
    }

    fn history_mut(&mut self) -> &mut Vec<Stamp> {
        &mut self.history
    }
}

impl Sealed for Table {
    fn history(&self) -> &[Stamp] {
        match self {
            Self::Preview(settings) => &settings.history,
            Self::Requirement(entry) => &entry.history,
        }
    }

    fn history_mut(&mut self) -> &mut Vec<Stamp> {
        match self {
            Self::Preview(settings) => &mut settings.history,
            Self::Requirement(entry) => &mut entry.history,
        }
    }
}

/// Every seal in the histories of some tables.
pub(crate) fn seals_of<'a>(tables: impl IntoIterator<Item = &'a Table>) -> BTreeSet<String> {
    tables.into_iter().flat_map(Table::history).map(|stamp| stamp.seal.clone()).collect()
}

impl Book {
    /// The id of the requirement that was typed: in either case, and with no `R` or no tag if need be.
    pub(crate) fn resolve(&self, typed: &str) -> Result<String> {
        let bare = typed.trim().to_lowercase();
        let wanted = format!("R{}", bare.strip_prefix('r').unwrap_or(&bare));
        let ids = self.entries.iter().map(|it| it.id.as_str());
        let tagged: Vec<_> = ids.filter(|id| id.starts_with(&format!("{wanted}-"))).collect();
        match tagged[..] {
            _ if self.entry(&wanted).is_some() => Ok(wanted),
            [id] => Ok(id.to_owned()),
            [] => Err(unknown(typed)),
            _ => Err(Error::input(
                "ambiguous_id",
                format!("{} requirements have the number {wanted}", tagged.len()),
                format!("Give the whole id: {}.", tagged.join(", ")),
            )),
        }
    }
}
