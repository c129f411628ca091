//! A ledger's requirements and its history, as reports.

use super::book;
use super::handle::Ledger;
use crate::Result;
use crate::report::{History, LedgerReport, SCHEMA_VERSION};
use crate::spec::secrets::without_tokens;

impl Ledger {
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
            let mut requirements: Vec<_> =
                book.entries.iter().map(book::RequirementTable::report).collect();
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
}
