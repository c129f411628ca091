//! The store: a folder of JSON files and recordings for each loop, and SQLite databases for the rest.
//!
//! ```text
//! <kind>/<id>/lock           locked by the process that is running the loop or the check
//! <kind>/<id>/stop           asks that process to stop
//! loops/<id>/loop.json       what to record and judge; written once
//! loops/<id>/<n>/run.json    the report of iteration n; without it, the folder is a remnant
//! loops/<id>/<n>/…           its video, timeline, screenshots, text index and proof
//! loops/<id>/monitor.json    a monitor's report so far; its n-th event is kept as run n
//! loops/<id>/events.jsonl    a monitor's events
//! checks/<id>/<R1>/          a flow's video and screenshots
//! drafts/<id>/               a draft's trial recordings, and the trace of its planning
//! ledger.db                  approvals, drafts, checks and versions of the source
//! usage.db                   the requests that were sent to a model
//! ```
//!
//! Readers take no lock: every file is written atomically, and `run.json` last.

mod circumstances;
mod database;
pub(crate) mod file;
mod folder;
pub(crate) mod id;
pub(crate) mod index;
mod loops;
mod root;
mod round;
pub(crate) mod timeline;

pub(crate) use self::circumstances::{Circumstances, Loads};
pub(crate) use self::database::{Database, Schema};
pub(crate) use self::folder::{RunFolder, RunKind, RunLock};
pub(crate) use self::index::Indexer;
pub(crate) use self::loops::{Lease, StoredLoop, StoredRun};
pub(crate) use self::root::Store;
