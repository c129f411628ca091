//! The requirements ledger: approve once what must keep working, and check every change against it.
//!
//! ```no_run
//! use loop_core::Loop;
//! use loop_core::ledger::{Check, NewFlow, Preview, Proposal};
//!
//! # async fn example() -> loop_core::Result<()> {
//! let loops = Loop::new()?;
//! let ledger = loops.ledger(".")?;
//! ledger.init(Preview::new("localhost:5173").run("npm run dev"))?;
//! let flow = NewFlow::new("the total is $20").script(r##"[{"action":"click","selector":"#add"}]"##);
//! let draft = ledger.propose([Proposal::add("An item adds its price").flow(flow)]).await?;
//! // Once a person has read the draft and said yes:
//! loops.approver(".")?.approve([&draft.draft_id])?;
//! assert!(ledger.check(Check::new()).await?.accepted);
//! # Ok(())
//! # }
//! ```
//!
//! A [`Ledger`] drafts and checks, and is what an agent or a planner is given. Only an [`Approver`]
//! decides, and there is no way from the first to the second.

mod adoption;
mod approver;
mod book;
mod changes;
mod check;
mod deployment;
mod drafts;
mod edit;
mod flow;
mod git;
mod lineage;
mod lineup;
mod listing;
mod named;
mod numbering;
mod outline;
mod planner;
mod preview;
mod proposal;
mod records;
mod replay;
mod sample;
mod source;
mod standing;
mod trial;

use std::path::{Path, PathBuf};

pub use self::approver::Approver;
use self::book::FILE;
pub use self::check::{Check, RunningCheck};
pub use self::flow::NewFlow;
pub use self::planner::Plan;
pub use self::preview::Preview;
pub use self::proposal::Proposal;
use self::records::{Records, Transacted};
pub use self::sample::{Preset, Sample};
pub(crate) use self::source::Glance;
use crate::engine::without_tokens;
use crate::report::{History, LedgerReport, SCHEMA_VERSION};
use crate::{Cancel, Error, Loop, Progress, Result};

/// A project's ledger, for one who may draft and check but not approve. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Ledger {
    loops: Loop,
    /// Canonical and in UTF-8, since the store knows the project by it.
    dir: PathBuf,
}

impl Loop {
    /// The ledger of the project in a folder. It need not have been [connected](Ledger::init) yet.
    ///
    /// # Errors
    ///
    /// If the folder does not exist.
    pub fn ledger(&self, dir: impl AsRef<Path>) -> Result<Ledger> {
        let dir = crate::target::workdir(Some(dir.as_ref()))?;
        let dir = dunce::canonicalize(&dir).map_err(Error::io("open", &dir))?;
        if dir.to_str().is_none() {
            let message =
                format!("{dir:?} has a name that is not UTF-8, which reports cannot hold");
            return Err(Error::input("invalid_option", message, "Rename the folder."));
        }
        Ok(Ledger { loops: self.clone(), dir })
    }

    /// The ledger of the nearest connected project at or above a folder, or else the folder's own.
    ///
    /// # Errors
    ///
    /// If the folder does not exist, or the store cannot be read.
    pub fn nearest_ledger(&self, dir: impl AsRef<Path>) -> Result<Ledger> {
        let own = self.ledger(dir)?;
        let known = records::read(&self.store, |records| records.folders(None))?;
        let is_project = |dir: &&Path| dir.join(FILE).exists() || known.iter().any(|it| it == dir);
        let dir = own.dir.ancestors().find(is_project).unwrap_or(&own.dir).to_owned();
        Ok(Ledger { dir, ..own })
    }
}

impl Ledger {
    /// The project's folder.
    pub fn dir(&self) -> &Path {
        &self.dir
    }

    /// A clone whose calls tell `listener` what they are doing. It should return quickly.
    #[must_use]
    pub fn with_progress(&self, listener: impl Fn(Progress) + Send + Sync + 'static) -> Self {
        Self { loops: self.loops.with_progress(listener), dir: self.dir.clone() }
    }

    /// A clone whose calls end when `cancel` is used.
    #[must_use]
    pub fn with_cancel(&self, cancel: &Cancel) -> Self {
        Self { loops: self.loops.with_cancel(cancel), dir: self.dir.clone() }
    }

    /// The requirements and the pending drafts. A `loop.toml` that is not what was approved becomes
    /// a draft now.
    ///
    /// # Errors
    ///
    /// If the project is not connected, or `loop.toml` is malformed.
    pub fn list(&self) -> Result<LedgerReport> {
        self.write(|records| {
            let standing = self.reconcile(records)?;
            let book = &self.in_force(&standing)?.book;
            let mut requirements: Vec<_> = book.entries.iter().map(book::Entry::report).collect();
            for it in &mut requirements {
                it.last_state = records.last_state(&self.dir, it)?;
                it.put_in_words();
            }
            let pending = records.pending_drafts(&self.dir)?.into_iter();
            Ok(LedgerReport {
                schema_version: SCHEMA_VERSION,
                file: self.file(),
                url: without_tokens(&book.preview.url),
                run: book.preview.run.clone(),
                approval: standing.approval(),
                requirements,
                drafts: pending.map(|draft| self.present(draft, &standing)).collect(),
            })
        })
    }

    /// The last `limit` decisions, and the last `limit` checks.
    ///
    /// # Errors
    ///
    /// If the project is not connected, or `loop.toml` is malformed.
    pub fn history(&self, limit: usize) -> Result<History> {
        let (decisions, runs) = self.write(|records| {
            let standing = self.standing(records)?;
            self.in_force(&standing)?;
            let decided = records.decided_drafts(&self.dir, limit)?.into_iter();
            let decisions = decided.map(|draft| self.present(draft, &standing)).collect();
            Ok((decisions, records.run_ids(Some(&self.dir))?))
        })?;
        let checks = runs.iter().take(limit).map(|id| self.loops.summarise_check(id));
        let checks = checks.collect::<Result<_>>()?;
        Ok(History { schema_version: SCHEMA_VERSION, decisions, checks })
    }

    /// A clone that counts its calls to the model from zero.
    fn counting(&self) -> Self {
        Self { loops: self.loops.counting(), dir: self.dir.clone() }
    }

    fn file(&self) -> PathBuf {
        self.dir.join(FILE)
    }

    fn write<T>(&self, work: impl FnOnce(&Records<'_>) -> Transacted<T>) -> Result<T> {
        records::write(&self.loops.store, work)
    }
}

/// The time, as reports give it.
fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}
