//! Deciding on drafts: the only way in which requirements change.

use std::path::Path;

use super::book::{self, Book, Sealed, Table};
use super::edit;
use super::handle::Ledger;
use super::records::{Records, StoredDraft, Transacted};
use super::state::LedgerState;
use crate::engine::project::FILE;
use crate::report::{Approval, Change, ChangeKind, Decision, Draft, DraftState, SCHEMA_VERSION};
use crate::store::file;
use crate::{Error, Loop, Result, Verdict};

/// The right to approve and reject a project's drafts. Whoever holds it must act for a person who
/// has seen the draft: never give it to a model, or put it behind a tool that one can call.
#[derive(Debug, Clone)]
pub struct Approver(Ledger);

impl Loop {
    /// The approver of the project in a folder.
    ///
    /// # Errors
    ///
    /// If the folder does not exist.
    pub fn approver(&self, dir: impl AsRef<Path>) -> Result<Approver> {
        self.ledger(dir).map(Approver)
    }
}

impl Approver {
    /// The drafts to show to a person, if [`approve`](Self::approve) would take them now. What
    /// teammates have approved, and this store has yet to, comes first as a draft of its own.
    ///
    /// # Errors
    ///
    /// As for `approve`.
    pub fn review(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Vec<Draft>> {
        self.0.write(|records| {
            let standing = self.0.reconcile(records)?;
            let mut drafts = self.pending(records, ids)?;
            let is_all_sealed = |book: &Book| book.tables().all(|it| it.is_sealed());
            if standing.owed.is_empty()
                && standing.file_book().is_some_and(is_all_sealed)
                && drafts.iter().all(|it| !it.draft.from_file)
                && let Some(id) = self.0.file_draft(records)?
            {
                drafts.insert(0, records.draft(&id)?);
            }
            self.outcome(records, &drafts, &standing)?;
            Ok(drafts.into_iter().map(|draft| self.0.present(draft, &standing)).collect())
        })
    }

    /// Makes drafts a part of the ledger, all or none, and writes `loop.toml`. Several that were
    /// made from the same ledger go together, since approving one makes the others stale.
    ///
    /// # Errors
    ///
    /// If one is not pending or is stale, two change the same requirement, or `loop.toml` has a
    /// difference that is not among them.
    pub fn approve(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Decision> {
        self.0.write(|records| {
            let standing = self.0.reconcile(records)?;
            let drafts = self.pending(records, ids)?;
            let book = self.outcome(records, &drafts, &standing)?;
            for stored in &drafts {
                for change in &stored.draft.changes {
                    self.remember_trial(records, stored.id(), change)?;
                }
            }
            let mut decision = self.settle(records, drafts, DraftState::Approved, &standing)?;
            match book {
                Some(book) => {
                    let created = self.0.publish(records, &book, &standing)?;
                    let note = |name| format!("{name} is a new file of the ledger: add it to Git.");
                    decision.notes.extend(created.iter().map(note));
                }
                None => self.0.disconnect(records, &standing)?,
            }
            Ok(decision)
        })
    }

    /// Turns drafts down. For the difference of `loop.toml`, it puts the approved file back, and
    /// keeps the other in the store.
    ///
    /// # Errors
    ///
    /// If one is not pending.
    pub fn reject(&self, ids: impl IntoIterator<Item = impl AsRef<str>>) -> Result<Decision> {
        self.0.write(|records| {
            let standing = self.0.reconcile(records)?;
            let drafts = self.pending(records, ids)?;
            let mut decision = self.settle(records, drafts, DraftState::Rejected, &standing)?;
            if let Some(draft) = decision.drafts.iter().find(|draft| draft.from_file) {
                decision.notes = self.put_back(records, &draft.draft_id, &standing)?;
            }
            Ok(decision)
        })
    }

    fn pending(
        &self,
        records: &Records<'_>,
        ids: impl IntoIterator<Item = impl AsRef<str>>,
    ) -> Transacted<Vec<StoredDraft>> {
        let mut drafts: Vec<StoredDraft> = Vec::new();
        for id in ids {
            let draft = self.0.pending_draft(records, id.as_ref())?;
            if drafts.iter().all(|known| known.id() != draft.id()) {
                drafts.push(draft);
            }
        }
        if drafts.is_empty() {
            let hint = "`loop req list` shows the drafts.";
            return Err(Error::input("unknown_draft", "no draft was named", hint).into());
        }
        Ok(drafts)
    }

    /// The ledger that approving would leave: none, if the file's deletion is approved.
    fn outcome(
        &self,
        records: &Records<'_>,
        drafts: &[StoredDraft],
        standing: &LedgerState,
    ) -> Transacted<Option<Book>> {
        let has_file = drafts.iter().any(|stored| stored.draft.from_file);
        if standing.approval() != Approval::Approved && !has_file {
            let id = self.0.file_draft(records)?.unwrap_or_default();
            let message = format!("{FILE} has changes that are not approved");
            let hint = format!("Decide on them first: `loop req approve {id}`, or reject it.");
            return Err(Error::input("ledger_unapproved", message, hint).into());
        }
        if let Some(stale) = drafts.iter().find(|draft| draft.is_stale(standing)) {
            let ids = drafts.iter().map(StoredDraft::id).collect::<Vec<_>>().join(" ");
            let message = format!("the ledger has changed since draft {} was made", stale.id());
            let hint = format!(
                "`loop req approve --redo {ids}` makes it again from the present ledger, and asks."
            );
            return Err(Error::input("stale_draft", message, hint).into());
        }
        let edits: Vec<_> = drafts.iter().flat_map(|draft| draft.edits.clone()).collect();
        Ok(adopt(standing).map(|book| edit::apply(&book, &edits)).transpose()?)
    }

    /// A trial that passed is a requirement's first pass, so a later failure is a regression.
    fn remember_trial(
        &self,
        records: &Records<'_>,
        draft: &str,
        change: &Change,
    ) -> Transacted<()> {
        let passed = change.trial.as_ref().filter(|trial| trial.replay.verdict == Verdict::Pass);
        match (&change.after, passed.and_then(|trial| trial.source_version.as_ref())) {
            (Some(it), Some(source)) => records.save_passed_trial(&self.0.dir, draft, it, source),
            _ => Ok(()),
        }
    }

    fn settle(
        &self,
        records: &Records<'_>,
        drafts: Vec<StoredDraft>,
        state: DraftState,
        standing: &LedgerState,
    ) -> Transacted<Decision> {
        let mut settled = Vec::new();
        for mut draft in drafts {
            draft.settle(state);
            records.save_draft(&self.0.dir, &draft)?;
            settled.push(self.0.present(draft, standing));
        }
        Ok(Decision { schema_version: SCHEMA_VERSION, drafts: settled, notes: Vec::new() })
    }

    fn put_back(
        &self,
        records: &Records<'_>,
        draft: &str,
        standing: &LedgerState,
    ) -> Transacted<Vec<String>> {
        if standing.due_book().is_none() {
            return Ok(vec![format!("{FILE} is left as it is, since no other was approved here.")]);
        }
        let mut notes = vec![format!("{FILE} is the approved one again.")];
        let (rejected, dir) = (book::read_texts(&self.0.dir)?, self.0.draft_dir(draft));
        if !rejected.is_empty() {
            file::create_private_dir(&dir, true).map_err(Error::io("create", &dir))?;
            book::write_texts(&dir, &rejected)?;
            let kept = if rejected.len() == 1 && rejected.contains_key(FILE) {
                dir.join(FILE)
            } else {
                dir
            };
            notes.push(format!("The rejected one is kept as {}.", kept.display()));
        }
        self.0.put_back(records, standing)?;
        Ok(notes)
    }
}

/// The file's book as it is once approved. Whatever was edited by hand, put back from an earlier
/// time or taken from one side of a conflict is recorded as an edit, and its words are read afresh.
pub(super) fn adopt(standing: &LedgerState) -> Option<Book> {
    let (file, due) = (standing.file_book()?, standing.due_book());
    let tables = file.tables().zip(file.reread().tables().collect::<Vec<_>>());
    Book::of(tables.map(|(typed, mut table)| {
        let owed = || standing.owed.iter().filter(|it| it.id() == typed.id());
        if typed.is_sealed() && owed().next().is_none() {
            return typed;
        }
        let mut was = None;
        if let Table::Requirement(entry) = &mut table
            && let Some(old) = due.and_then(|book| book.entry(&entry.id))
        {
            was = (old.text != entry.text).then(|| old.text.clone());
            entry.revision = entry.revision.max(old.revision.saturating_add(was.is_some().into()));
        }
        // Its history gets all that it replaces, so that a base which has one of those takes it.
        let mut history = Vec::new();
        for stamp in owed().flat_map(Table::history).chain(typed.history()) {
            if !history.contains(stamp) {
                history.push(stamp.clone());
            }
        }
        *table.history_mut() = history;
        table.stamp(ChangeKind::Edit, was);
        table
    }))
}
