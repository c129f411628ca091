//! The drafts and checks in the database, as their rows hold them.

use serde::{Deserialize, Serialize};

use crate::report::{CheckReport, Draft};
use crate::workflow::ledger::edit::Edit;

/// A check as it is stored. Its verdict and acceptance are worked out when it is read.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredCheck {
    pub(crate) report: CheckReport,
    pub(crate) basis: LedgerDigests,
    /// What changed while it ran, a sentence each.
    pub(crate) disturbances: Vec<String>,
    /// Whether the base vouched for a file that is not all approved here.
    #[serde(default)]
    pub(crate) is_vouched: bool,
}

/// A draft, with what it does and the ledger that it was made from.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct StoredDraft {
    pub(crate) draft: Draft,
    /// None for a draft of the file's difference.
    pub(crate) edits: Vec<Edit>,
    pub(crate) basis: LedgerDigests,
}

impl StoredDraft {
    pub(crate) fn id(&self) -> &str {
        &self.draft.draft_id
    }
}

/// The digests of a [`LedgerState`], which drafts and runs are bound to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(crate) struct LedgerDigests {
    pub(crate) file: Option<String>,
    pub(crate) approved: Option<String>,
}
