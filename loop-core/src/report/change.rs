//! One change to a ledger, and the trial of its flow.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::replay::Replay;
use super::requirement::Requirement;

/// A difference in one requirement, or in the preview.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Change {
    /// What sort of difference it is.
    pub kind: ChangeKind,
    /// The requirement, unless the change is to the preview or the whole file.
    pub requirement_id: Option<String>,
    /// The requirement as it was.
    pub before: Option<Requirement>,
    /// The requirement as it becomes.
    pub after: Option<Requirement>,
    /// What a person should know before approving.
    pub flags: Vec<Flag>,
    /// The trial run of a new flow.
    pub trial: Option<Trial>,
}

/// What sort of difference a [`Change`] is.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ChangeKind {
    /// A new requirement.
    Add,
    /// A new wording.
    Revise,
    /// A flow for a requirement that had none.
    Bind,
    /// Another flow, or none, for a requirement that had one.
    Rebuild,
    /// It is no longer required.
    Retire,
    /// It is required again.
    Restore,
    /// It is gone from `loop.toml`, or the file itself is.
    Remove,
    /// The preview's address, command or options.
    Connect,
    /// Something else, such as its history.
    Edit,
}

/// Something that a person should know before approving a change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Flag {
    /// A name that never changes, such as `clause_dropped`.
    pub code: String,
    /// What it is, in a sentence.
    pub message: String,
    /// Whether less may be checked than before, or than it seems.
    pub weakens: bool,
}

/// A flow's run against the preview before it is approved.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Trial {
    /// What was seen.
    #[serde(flatten)]
    pub replay: Replay,
    /// Whether the criteria also hold with the steps left out.
    pub vacuous: bool,
    /// The version of the source that it ran on, unless that changed meanwhile.
    pub source_version: Option<String>,
}

impl Change {
    /// Whether one of its flags says that less may be checked.
    pub fn weakens(&self) -> bool {
        self.flags.iter().any(|flag| flag.weakens)
    }
}

impl Flag {
    pub(crate) fn note(code: &str, message: impl Into<String>) -> Self {
        Self { code: code.to_owned(), message: message.into(), weakens: false }
    }

    pub(crate) fn weakening(code: &str, message: impl Into<String>) -> Self {
        Self { weakens: true, ..Self::note(code, message) }
    }
}

impl std::fmt::Display for ChangeKind {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Add => "add",
            Self::Revise => "revise",
            Self::Bind => "bind",
            Self::Rebuild => "rebuild",
            Self::Retire => "retire",
            Self::Restore => "restore",
            Self::Remove => "remove",
            Self::Connect => "connect",
            Self::Edit => "edit",
        })
    }
}
