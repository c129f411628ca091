//! The handle on one project's ledger.

use std::path::{Path, PathBuf};
use std::sync::Arc;

use super::records::{self, Records, Transacted};
use crate::engine::project::{FILE, SourceSnapshot};
use crate::{Cancel, Error, Loop, Progress, Result};

/// A project's ledger, for one who may draft and check but not approve. Clones are cheap.
#[derive(Debug, Clone)]
pub struct Ledger {
    pub(super) loops: Loop,
    /// Canonical and in UTF-8, since the store knows the project by it.
    pub(super) dir: PathBuf,
}

impl Loop {
    /// The ledger of the project in a folder. It need not have been [connected](Ledger::init) yet.
    ///
    /// # Errors
    ///
    /// If the folder does not exist.
    pub fn ledger(&self, dir: impl AsRef<Path>) -> Result<Ledger> {
        let dir = crate::spec::workdir(Some(dir.as_ref()))?;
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

    /// A clone that counts its calls to the model from zero.
    pub(super) fn counting(&self) -> Self {
        Self { loops: self.loops.counting(), dir: self.dir.clone() }
    }

    pub(super) fn file(&self) -> PathBuf {
        self.dir.join(FILE)
    }

    pub(super) fn write<T>(&self, work: impl FnOnce(&Records<'_>) -> Transacted<T>) -> Result<T> {
        records::write(&self.loops.store, work)
    }
}

/// The time, as reports give it.
pub(super) fn now() -> String {
    format!("{:.0}", jiff::Timestamp::now())
}

impl Ledger {
    pub(super) async fn snapshot(&self) -> Result<SourceSnapshot> {
        self.snapshot_after(Arc::default()).await
    }

    /// Reads only the files that have been written since an earlier one.
    pub(super) async fn snapshot_after(
        &self,
        earlier: Arc<SourceSnapshot>,
    ) -> Result<SourceSnapshot> {
        let ledger = self.clone();
        let take = move || SourceSnapshot::take(&ledger.dir, ledger.loops.store(), &earlier);
        let taken = tokio::task::spawn_blocking(take).await;
        taken.map_err(|cause| Error::io("read", &self.dir)(cause.into()))?
    }

    pub(super) fn snapshot_blocking(&self) -> Result<SourceSnapshot> {
        SourceSnapshot::take(&self.dir, self.loops.store(), &SourceSnapshot::default())
    }
}
