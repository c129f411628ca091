use std::time::Duration;

use super::lookup::summarise;
use crate::report::{PruneReport, SCHEMA_VERSION};
use crate::store::Entry;
use crate::{Loop, Result};

const DEFAULT_AGE: Duration = Duration::from_secs(30 * 24 * 3600);

/// A request for [`Loop::prune`]. The default is for what has not run for 30 days.
#[derive(Debug, Clone)]
#[must_use]
pub struct Prune {
    choice: Choice,
    dry_run: bool,
}

#[derive(Debug, Clone)]
enum Choice {
    OlderThan(Duration),
    Ids(Vec<String>),
    All,
}

impl Default for Prune {
    fn default() -> Self {
        Self::older_than(DEFAULT_AGE)
    }
}

impl Prune {
    /// What has not run for this long. What this version cannot read is left alone.
    pub fn older_than(age: Duration) -> Self {
        Self { choice: Choice::OlderThan(age), dry_run: false }
    }

    /// These loops and captures.
    pub fn ids(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { choice: Choice::Ids(ids.into_iter().map(Into::into).collect()), dry_run: false }
    }

    /// Every loop and capture.
    pub fn all() -> Self {
        Self { choice: Choice::All, dry_run: false }
    }

    /// Whether only to say what would be removed.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }
}

impl Loop {
    /// Removes loops and captures from the store, with their recordings and proofs. One that is
    /// running is never removed.
    ///
    /// # Errors
    ///
    /// If an id is unknown, in which case nothing is removed, or if a file cannot be removed.
    pub async fn prune(&self, request: Prune) -> Result<PruneReport> {
        let entries = self.store.entries()?;
        let (mut removed, mut busy) = (Vec::new(), Vec::new());
        for entry in self.choose(&entries, &request.choice)? {
            let summary = summarise(entry);
            if summary.busy || !(request.dry_run || remove(entry).await?) {
                busy.push(summary.loop_id);
            } else {
                removed.push(summary);
            }
        }
        Ok(PruneReport {
            schema_version: SCHEMA_VERSION,
            dry_run: request.dry_run,
            kept: entries.len() - removed.len(),
            freed_bytes: removed.iter().map(|summary| summary.bytes).sum(),
            removed,
            busy,
        })
    }

    fn choose<'a>(&self, entries: &'a [Entry], choice: &Choice) -> Result<Vec<&'a Entry>> {
        let entries = entries.iter();
        Ok(match choice {
            Choice::All => entries.collect(),
            Choice::OlderThan(age) => {
                let is_old = |entry: &Entry| entry.updated().elapsed().is_ok_and(|it| it >= *age);
                entries.filter(|entry| is_old(entry) && entry.spec().is_ok()).collect()
            }
            Choice::Ids(ids) => {
                let named = ids.iter().map(|id| self.store.find(id)).collect::<Result<Vec<_>>>()?;
                entries.filter(|entry| named.iter().any(|it| it.id() == entry.id())).collect()
            }
        })
    }
}

/// False if a run took the entry first.
async fn remove(entry: &Entry) -> Result<bool> {
    match entry.lease().await {
        Ok(lease) => lease.remove().map(|()| true),
        Err(_) if entry.is_busy() => Ok(false),
        // Another prune was quicker.
        Err(_) if !entry.dir().exists() => Ok(true),
        Err(error) => Err(error),
    }
}
