use std::time::Duration;

use crate::report::{DraftState, Listing, PruneReport, SCHEMA_VERSION, Summary};
use crate::store::{RunKind, id};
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

    /// These loops, captures, checks and drafts.
    pub fn ids(ids: impl IntoIterator<Item = impl Into<String>>) -> Self {
        Self { choice: Choice::Ids(ids.into_iter().map(Into::into).collect()), dry_run: false }
    }

    /// All that is not running or pending.
    pub fn all() -> Self {
        Self { choice: Choice::All, dry_run: false }
    }

    /// Whether only to say what would be removed.
    pub fn dry_run(self, dry_run: bool) -> Self {
        Self { dry_run, ..self }
    }
}

impl Loop {
    /// Removes loops, captures and checks from the store, with their recordings and proofs, and the
    /// recordings of drafts that are no longer pending. One that is running is never removed.
    ///
    /// # Errors
    ///
    /// If an id is unknown, in which case nothing is removed, or if a file cannot be removed.
    pub async fn prune(&self, request: Prune) -> Result<PruneReport> {
        let Listing { loops, checks, drafts, .. } = self.list()?;
        let items: Vec<_> = (loops.into_iter().map(|it| (RunKind::Loop, it)))
            .chain(checks.into_iter().map(|it| (RunKind::Check, it)))
            .chain(drafts.into_iter().map(|it| (RunKind::Draft, it)))
            .collect();
        let ids: Vec<_> = items.iter().map(|(_, it)| it.loop_id.clone()).collect();
        let named = match &request.choice {
            Choice::Ids(typed) => {
                typed.iter().map(|it| id::resolve(it, &ids)).collect::<Result<_>>()?
            }
            _ => Vec::new(),
        };
        let (mut removed, mut busy) = (Vec::new(), Vec::new());
        for (kind, summary) in items {
            let is_chosen = match request.choice {
                Choice::Ids(_) => named.contains(&&*summary.loop_id),
                Choice::OlderThan(age) => is_older(&summary, age) && self.can_read(kind, &summary),
                Choice::All => true,
            };
            if !is_chosen || summary.state == Some(DraftState::Pending) {
                continue;
            } else if summary.busy
                || !(request.dry_run || self.remove_run(kind, &summary.loop_id).await?)
            {
                busy.push(summary.loop_id);
            } else {
                removed.push(summary);
            }
        }
        Ok(PruneReport {
            schema_version: SCHEMA_VERSION,
            dry_run: request.dry_run,
            kept: ids.len() - removed.len(),
            freed_bytes: removed.iter().map(|summary| summary.bytes).sum(),
            removed,
            busy,
        })
    }

    fn can_read(&self, kind: RunKind, summary: &Summary) -> bool {
        kind != RunKind::Loop || self.store.stored_loop(&summary.loop_id).spec().is_ok()
    }
}

fn is_older(summary: &Summary, age: Duration) -> bool {
    let seconds =
        |updated: jiff::Timestamp| jiff::Timestamp::now().as_second() - updated.as_second();
    summary.updated_at.parse().is_ok_and(|updated| seconds(updated) as f64 >= age.as_secs_f64())
}
