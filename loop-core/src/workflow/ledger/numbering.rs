//! Choosing ids that no other branch, worktree or clone is taking.

use super::book;
use super::edit::Edit;
use super::git::Sharing;
use super::handle::Ledger;
use super::records::{Records, Transacted};
use super::state::LedgerState;
use crate::engine::project::Git;

impl Ledger {
    /// Gives each new requirement an id that no branch and no pending draft has, and each other
    /// edit the whole of the id that was typed.
    pub(super) fn number(
        &self,
        records: &Records<'_>,
        edits: &mut [Edit],
        standing: &LedgerState,
    ) -> Transacted<()> {
        let Some(file) = standing.file_book() else { return Ok(()) };
        for id in edits.iter_mut().filter_map(Edit::known_id) {
            *id = file.resolve(id)?;
        }
        if !edits.iter().any(|edit| matches!(edit, Edit::Add { .. })) {
            return Ok(());
        }
        let lineage = self.lineage(records, standing)?;
        let mut taken: Vec<_> = file.entries.iter().map(|it| it.id.clone()).collect();
        taken.extend(
            lineage.approved().chain(&standing.owed).filter_map(|it| it.id().map(Into::into)),
        );
        for dir in records.folders(Some(lineage.project()))?.iter().chain([&self.dir]) {
            let pending = records.pending_drafts(dir)?;
            taken.extend(pending.iter().flat_map(|it| &it.edits).map(|it| it.subject().into()));
        }
        let reach = self.reach(standing);
        if reach != Sharing::ThisBranch {
            taken.extend(Git(&self.dir).filed_ids());
        }
        for edit in edits {
            let Edit::Add { id, .. } = edit else { continue };
            if id.is_empty() || taken.contains(id) {
                let last = taken.iter().filter_map(|id| book::number(id)).max().unwrap_or(0);
                *id = book::new_id(last.saturating_add(1), reach == Sharing::OtherClones);
            }
            taken.push(id.clone());
        }
        Ok(())
    }
}
