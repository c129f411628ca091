//! What the store keeps of ledgers, in `ledger.db`.

mod approvals;
mod paths;
mod rows;
mod runs;
mod transaction;

pub(crate) use self::approvals::{Approved, LastApproved};
pub(crate) use self::paths::{locate, stow, unstow};
pub(crate) use self::rows::{LedgerDigests, StoredCheck, StoredDraft};
pub(crate) use self::transaction::{Records, Transacted, read, write};
