//! The record of approvals inside `loop.toml`, which is all that a machine with no store can see.
//!
//! A seal is a hash and not a signature. It tells an approved change from an edit by hand, and does
//! not stop someone who sets out to compute one.

use serde::{Deserialize, Serialize};

use crate::report::ChangeKind;

const HASH_LENGTH: usize = 16;

/// One approved change.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(crate) struct Stamp {
    change: ChangeKind,
    on: String,
    /// The wording that it replaced, or the reason for a retirement that it ended.
    #[serde(skip_serializing_if = "Option::is_none")]
    was: Option<String>,
    /// A hash of the whole table as the change left it.
    pub(super) seal: String,
}

/// A table of the file that keeps its own history.
pub(crate) trait Sealed: Serialize + Clone {
    fn history(&self) -> &[Stamp];

    fn history_mut(&mut self) -> &mut Vec<Stamp>;

    /// Records that it was approved as it is now.
    fn stamp(&mut self, change: ChangeKind, was: Option<String>) {
        let on = jiff::Timestamp::now().strftime("%F").to_string();
        self.history_mut().push(Stamp { change, on, was, seal: String::new() });
        let seal = hash(self);
        if let Some(last) = self.history_mut().last_mut() {
            last.seal = seal;
        }
    }

    /// Whether it is as its last approval left it.
    fn is_sealed(&self) -> bool {
        let mut open = self.clone();
        let seal = open.history_mut().last_mut().map(|last| std::mem::take(&mut last.seal));
        seal == Some(hash(&open))
    }

    /// Whether it came from `earlier` by approvals. An older version that was put back did not.
    fn descends_from(&self, earlier: &Self) -> bool {
        self.is_sealed() && self.seal() != earlier.seal() && self.has_passed(earlier)
    }

    /// Whether its history has all of another's.
    fn has_passed(&self, earlier: &Self) -> bool {
        earlier.history().iter().all(|stamp| self.history().contains(stamp))
    }

    /// The seal of its last approval.
    fn seal(&self) -> Option<&str> {
        self.history().last().map(|last| last.seal.as_str())
    }
}

/// The seals that a line of a ledger has.
pub(crate) fn seals_in(line: &str) -> impl Iterator<Item = &str> {
    line.split("seal").skip(1).filter_map(|rest| {
        let seal = rest.trim_start_matches([' ', '\t', '=', '"', '\'']).get(..HASH_LENGTH)?;
        seal.bytes().all(|byte| byte.is_ascii_hexdigit()).then_some(seal)
    })
}

pub(super) fn hash(content: &impl Serialize) -> String {
    let mut json = serde_json::json!(content);
    json.sort_all_objects();
    blake3::hash(json.to_string().as_bytes()).to_hex()[..HASH_LENGTH].to_owned()
}
