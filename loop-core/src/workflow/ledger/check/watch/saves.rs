//! Noticing that the source or the ledger was saved.

use std::collections::BTreeSet;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use notify::{Event, RecommendedWatcher, RecursiveMode, Watcher};
use tokio::sync::Notify;

use crate::engine::project::{FOLDER, SourceSnapshot, differing};
use crate::workflow::ledger::book::{self, LedgerTexts};
use crate::workflow::ledger::handle::Ledger;
use crate::{Error, Result};

/// An editor saves in several writes, which are this close together.
const LULL: Duration = Duration::from_millis(20);
/// A network drive or a container's mount gives no events, so the files are also read this often.
const POLL: Duration = Duration::from_secs(3);

pub(super) struct Saves {
    ledger: Ledger,
    watcher: RecommendedWatcher,
    watched: BTreeSet<PathBuf>,
    stirred: Arc<Notify>,
    snapshot: Arc<SourceSnapshot>,
    texts: LedgerTexts,
}

impl Saves {
    pub(super) async fn watch(ledger: &Ledger) -> Result<Self> {
        let stirred = Arc::new(Notify::new());
        let bell = stirred.clone();
        let watcher = notify::recommended_watcher(move |event: notify::Result<Event>| {
            if !event.is_ok_and(|event| event.kind.is_access()) {
                bell.notify_one();
            }
        });
        let mut saves = Self {
            ledger: ledger.clone(),
            watcher: watcher
                .map_err(std::io::Error::other)
                .map_err(Error::io("watch", &ledger.dir))?,
            watched: BTreeSet::new(),
            stirred,
            snapshot: Arc::default(),
            texts: LedgerTexts::new(),
        };
        saves.look().await;
        Ok(saves)
    }

    /// Waits until files have been written since it last gave any, and gives their paths.
    pub(super) async fn next(&mut self) -> Vec<String> {
        loop {
            let _ = tokio::time::timeout(POLL, self.stirred.notified()).await;
            tokio::time::sleep(LULL).await;
            let written = self.look().await;
            if !written.is_empty() {
                return written;
            }
        }
    }

    /// What cannot be read now is left for the check to report.
    async fn look(&mut self) -> Vec<String> {
        let Ok(snapshot) = self.ledger.snapshot_after(self.snapshot.clone()).await else {
            return Vec::new();
        };
        let texts = book::read_texts(&self.ledger.dir).unwrap_or_default();
        let mut written = snapshot.touched_since(&self.snapshot);
        written.extend(differing(&texts, &self.texts));

        // Each folder is watched by itself, since one that holds dependencies has too many below it.
        let mut folders = snapshot.folders.clone();
        folders.extend(Some(self.ledger.dir.join(FOLDER)).filter(|it| it.is_dir()));
        for folder in folders.difference(&self.watched) {
            // Past the system's limit of watches, polling still finds a save.
            let _ = self.watcher.watch(folder, RecursiveMode::NonRecursive);
        }
        (self.watched, self.snapshot, self.texts) = (folders, Arc::new(snapshot), texts);
        written
    }
}
