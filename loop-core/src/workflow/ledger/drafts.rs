//! Making drafts. Nothing here changes the ledger.

use std::path::PathBuf;

use super::book::PreviewTable;
use super::edit::{self, Edit};
use super::handle::{Ledger, now};
use super::proposal::Proposal;
use super::records::{self, Records, StoredDraft, Transacted};
use super::state::LedgerState;
use super::{approver, changes, trial};
use crate::engine::project::FILE;
use crate::report::{
    Approval, Change, Draft, DraftState, Flag, Flow, Requirement, SCHEMA_VERSION, Trial,
};
use crate::store::{RunKind, id};
use crate::{Error, Result};

impl StoredDraft {
    fn new(changes: Vec<Change>, edits: Vec<Edit>, standing: &LedgerState) -> Self {
        let draft = Draft {
            schema_version: SCHEMA_VERSION,
            draft_id: id::generate(),
            requirement_id: changes.iter().find_map(|change| change.requirement_id.clone()),
            state: DraftState::Pending,
            stale: false,
            from_file: edits.is_empty(),
            weakens: changes.iter().any(Change::weakens),
            changes,
            created_at: now(),
            decided_at: None,
            planning: None,
        };
        Self { draft, edits, basis: standing.basis() }
    }

    /// Edits are made from the file, so approving the file as it is does not move them.
    pub(super) fn is_stale(&self, standing: &LedgerState) -> bool {
        let now = standing.basis();
        if self.draft.from_file { self.basis != now } else { self.basis.file != now.file }
    }

    pub(super) fn settle(&mut self, state: DraftState) {
        (self.draft.state, self.draft.decided_at) = (state, Some(now()));
    }

    /// Gives each edit's change its trial.
    fn attach(&mut self, trials: Vec<Option<Trial>>) {
        for (edit, trial) in self.edits.iter().zip(trials) {
            let is_own = |it: &&mut Change| it.requirement_id.as_deref() == Some(edit.subject());
            if let Some(change) = self.draft.changes.iter_mut().find(is_own) {
                trial::attach(change, trial);
            }
        }
        self.draft.weakens = self.draft.changes.iter().any(Change::weakens);
    }

    fn change(&self, edit: &Edit) -> Option<&Change> {
        self.draft.changes.iter().find(|it| it.requirement_id.as_deref() == Some(edit.subject()))
    }
}

impl Ledger {
    /// Makes one draft of some changes. Each new flow is tried on the preview, and again with its
    /// steps left out to see whether it is vacuous. The draft is saved whatever that shows: the
    /// feature may not exist yet.
    ///
    /// # Errors
    ///
    /// If a change is refused, or the ledger moves during the trials. No draft is saved then.
    pub async fn propose(&self, proposals: impl IntoIterator<Item = Proposal>) -> Result<Draft> {
        let edits = proposals.into_iter().map(|proposal| proposal.resolve(&self.dir));
        // Whatever would be refused is refused before the slow trials.
        let (first, preview) = self.rehearse(edits.collect::<Result<_>>()?)?;
        let flows: Vec<_> = first.edits.iter().map(|edit| edit.flow().cloned()).collect();
        let trials = self.try_flows(&preview, flows, &self.draft_dir(first.id())).await?;
        self.save_draft(&first, first.edits.clone(), trials)
    }

    /// The draft that some edits would make now, unsaved, and the preview to try them on.
    pub(super) fn rehearse(&self, mut edits: Vec<Edit>) -> Result<(StoredDraft, PreviewTable)> {
        if edits.is_empty() {
            return Err(Error::input("no_change", "nothing new was proposed", "Give a change."));
        }
        self.write(|records| {
            let standing = self.reconcile(records)?;
            self.number(records, &mut edits, &standing)?;
            let first = self.compose(edits, &standing)?;
            Ok((first, self.in_force(&standing)?.book.preview.clone()))
        })
    }

    /// Saves the draft that was [rehearsed](Self::rehearse), unless its requirements have changed.
    pub(super) fn save_draft(
        &self,
        first: &StoredDraft,
        mut edits: Vec<Edit>,
        trials: Vec<Option<Trial>>,
    ) -> Result<Draft> {
        self.write(|records| {
            let standing = self.reconcile(records)?;
            // Another draft may have taken an id meanwhile.
            self.number(records, &mut edits, &standing)?;
            let mut stored = self.compose(edits, &standing)?;
            refuse_conflict(first, &stored)?;
            stored.draft.draft_id = first.id().to_owned();
            stored.draft.planning.clone_from(&first.draft.planning);
            stored.attach(trials);
            // Two drafts of one change could not be approved together.
            let is_twin = |it: &StoredDraft| {
                let Draft { from_file, changes, .. } = &it.draft;
                !from_file && !it.is_stale(&standing) && *changes == stored.draft.changes
            };
            if let Some(twin) = records.pending_drafts(&self.dir)?.into_iter().find(is_twin) {
                return Ok(self.present(twin, &standing));
            }
            records.save_draft(&self.dir, &stored)?;
            Ok(self.present(stored, &standing))
        })
    }

    /// A draft of this project, by its id or the start of it.
    ///
    /// # Errors
    ///
    /// If there is none, or `loop.toml` is malformed.
    pub fn draft(&self, id: &str) -> Result<Draft> {
        self.write(|records| {
            let standing = self.reconcile(records)?;
            Ok(self.present(self.find_draft(records, id)?, &standing))
        })
    }

    /// Makes a stale draft again from the ledger as it is now, with the trials that it had. One
    /// that is not stale is given back as it is.
    ///
    /// # Errors
    ///
    /// If it is not pending, or one of its requirements has changed since it was made.
    pub fn redo(&self, id: &str) -> Result<Draft> {
        self.write(|records| {
            let standing = self.reconcile(records)?;
            let mut old = self.pending_draft(records, id)?;
            if !old.is_stale(&standing) {
                return Ok(self.present(old, &standing));
            }
            old.settle(DraftState::Superseded);
            records.save_draft(&self.dir, &old)?;
            let mut edits = old.edits.clone();
            self.number(records, &mut edits, &standing)?;
            let mut new = self.compose(edits, &standing)?;
            refuse_conflict(&old, &new)?;
            new.draft.planning.clone_from(&old.draft.planning);
            new.attach(old.edits.iter().map(|edit| old.change(edit)?.trial.clone()).collect());
            records.save_draft(&self.dir, &new)?;
            Ok(self.present(new, &standing))
        })
    }

    /// Tries the new flows of a pending draft on the preview as it is now, in place of any earlier
    /// trial. With no id, it is the draft of what was edited by hand in `loop.toml`. The preview is
    /// the approved one, whatever the file says.
    ///
    /// # Errors
    ///
    /// If there is no such draft, it has no new flow, or it is decided or replaced meanwhile.
    pub async fn try_draft(&self, id: Option<&str>) -> Result<Draft> {
        let (stored, preview) = self.write(|records| {
            let standing = self.reconcile(records)?;
            let preview = self.in_force(&standing)?.book.preview.clone();
            let id = id.map(str::to_owned).or(self.file_draft(records)?).ok_or_else(|| {
                let message = format!("{FILE} is as it was approved, so there is nothing to try");
                Error::input("no_change", message, "Edit a flow in it, or name a draft.")
            })?;
            Ok((self.pending_draft(records, &id)?, preview))
        })?;
        let flows: Vec<_> = stored.draft.changes.iter().map(|it| new_flow(it).cloned()).collect();
        if flows.iter().all(Option::is_none) {
            let message = format!("draft {} has no new flow to try", stored.id());
            return Err(Error::input("no_change", message, "`loop req list` shows the drafts."));
        }
        let dir = self.draft_dir(stored.id()).join(id::generate());
        let trials = self.try_flows(&preview, flows, &dir).await?;
        self.write(|records| {
            let standing = self.reconcile(records)?;
            let mut stored = self.pending_draft(records, stored.id())?;
            for (change, trial) in stored.draft.changes.iter_mut().zip(trials) {
                trial::attach(change, trial);
            }
            stored.draft.weakens = stored.draft.changes.iter().any(Change::weakens);
            records.save_draft(&self.dir, &stored)?;
            Ok(self.present(stored, &standing))
        })
    }

    /// Reads the file and the record, and keeps one pending draft for any difference.
    pub(super) fn reconcile(&self, records: &Records<'_>) -> Transacted<LedgerState> {
        let standing = self.standing(records)?;
        let mut is_drafted = false;
        for mut stored in records.pending_drafts(&self.dir)? {
            if stored.draft.from_file && stored.is_stale(&standing) {
                stored.settle(DraftState::Superseded);
                records.save_draft(&self.dir, &stored)?;
            } else {
                is_drafted |= stored.draft.from_file;
            }
        }
        let is_connected = standing.file.is_some() || standing.due_book().is_some();
        if is_connected && !is_drafted && standing.approval() != Approval::Approved {
            records.save_draft(&self.dir, &difference(&standing))?;
        }
        Ok(standing)
    }

    /// The id of the pending draft that stands for the file.
    pub(super) fn file_draft(&self, records: &Records<'_>) -> Transacted<Option<String>> {
        let mut pending = records.pending_drafts(&self.dir)?.into_iter().map(|it| it.draft);
        Ok(pending.find(|draft| draft.from_file).map(|draft| draft.draft_id))
    }

    /// A draft of edits to the file.
    pub(super) fn compose(&self, edits: Vec<Edit>, standing: &LedgerState) -> Result<StoredDraft> {
        self.in_force(standing)?;
        let before = approver::adopt(standing).ok_or_else(|| {
            Error::input(
                "ledger_unapproved",
                format!("{FILE} has been deleted, and that has not been approved"),
                "Get it back from git, or reject the draft that `loop req list` shows.",
            )
        })?;

        let changes = changes::between(Some(&before), Some(&edit::apply(&before, &edits)?));
        Ok(StoredDraft::new(changes, edits, standing))
    }

    fn find_draft(&self, records: &Records<'_>, typed: &str) -> Transacted<StoredDraft> {
        let known = records.draft_ids(&self.dir)?;
        let found = if id::is_prefix(typed) { id::find(typed, &known)? } else { None };
        let id = found.ok_or_else(|| {
            Error::input(
                "unknown_draft",
                format!("{} has no draft {typed:?} in this store", self.dir.display()),
                "`loop req list` shows the drafts.",
            )
        })?;
        records.draft(id)
    }

    pub(super) fn pending_draft(
        &self,
        records: &Records<'_>,
        typed: &str,
    ) -> Transacted<StoredDraft> {
        let stored = self.find_draft(records, typed)?;
        let (id, hint) = (stored.id(), "`loop req list` shows the drafts that are pending.");
        let refusal = match stored.draft.state {
            DraftState::Pending => return Ok(stored),
            DraftState::Superseded if stored.draft.from_file => {
                Error::input("stale_draft", format!("{FILE} has changed since draft {id}"), hint)
            }
            state => Error::input("draft_decided", format!("draft {id} is already {state}"), hint),
        };
        Err(refusal.into())
    }

    /// A stored draft as a caller gets it.
    pub(super) fn present(&self, stored: StoredDraft, standing: &LedgerState) -> Draft {
        let stale = stored.draft.state == DraftState::Pending && stored.is_stale(standing);
        let mut draft = Draft { stale, ..stored.draft };
        for trial in draft.changes.iter_mut().filter_map(|change| change.trial.as_mut()) {
            records::unstow(&mut trial.replay, &self.loops.store);
        }
        let sides = draft.changes.iter_mut().flat_map(|it| [&mut it.before, &mut it.after]);
        sides.flatten().for_each(Requirement::put_in_words);
        if let Some(planning) = &mut draft.planning {
            planning.trace =
                planning.trace.as_deref().and_then(|it| records::locate(it, &self.loops.store));
        }
        draft
    }

    pub(super) fn draft_dir(&self, id: &str) -> PathBuf {
        self.loops.store.folder(RunKind::Draft, id).dir().to_owned()
    }
}

fn difference(standing: &LedgerState) -> StoredDraft {
    let mut changes = changes::between(standing.due_book(), approver::adopt(standing).as_ref());
    for change in &mut changes {
        if new_flow(change).is_some() {
            let message = format!(
                "This flow comes from {FILE}, and has had no trial here. `loop req try` runs one."
            );
            change.flags.push(Flag::note("not_tried", message));
        }
    }
    StoredDraft::new(changes, Vec::new(), standing)
}

fn new_flow(change: &Change) -> Option<&Flow> {
    let [before, after] = [&change.before, &change.after].map(|it| it.as_ref()?.flow.as_ref());
    after.filter(|_| after != before)
}

/// A change that was made for one wording or flow is not carried over to another.
fn refuse_conflict(old: &StoredDraft, new: &StoredDraft) -> Result<()> {
    for (was, is) in old.edits.iter().zip(&new.edits) {
        if old.change(was).map(|it| &it.before) != new.change(is).map(|it| &it.before) {
            let message = format!("{} has changed since the draft was made", was.subject());
            let hint = "Look at it with `loop req list`, and make a new draft.";
            return Err(Error::input("draft_conflict", message, hint));
        }
    }
    Ok(())
}
