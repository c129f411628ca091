//! Comparing the ledger with the one in a commit, which vouches for what this store has no record of.

use crate::engine::project::{FILE, Git};
use crate::report::{Approval, Base, Change, ChangeKind};
use crate::workflow::ledger::book::{self, Book, Sealed, Table};
use crate::workflow::ledger::changes;
use crate::workflow::ledger::handle::Ledger;
use crate::workflow::ledger::state::LedgerState;
use crate::{Error, Result};

/// A comparison with a commit, and what follows from it.
pub(super) struct BaseComparison {
    pub(super) base: Base,
    /// Whether the file differs from what was approved here only as teammates have changed it.
    pub(super) vouches: bool,
    pub(super) notes: Vec<String>,
}

impl Ledger {
    pub(super) fn compare(
        &self,
        reference: &str,
        standing: &LedgerState,
    ) -> Result<BaseComparison> {
        let git = Git(&self.dir);
        let commit = commit(git, reference)?;
        let (then, folder) = self.book_at((&commit, reference), standing.file_book())?.unzip();
        let then = then.map(|book| book.reread());
        let moved = folder
            .filter(|it| !it.is_empty())
            .map(|it| format!("At {reference}, this ledger is {it}{FILE}."));
        let now = standing.file_book().map(Book::reread);
        let (then, now) = (then.as_ref(), now.as_ref());
        let all = changes::between(then, now).into_iter();
        let (changes, unrecorded): (_, Vec<_>) = all.partition(|it| is_in_order(it, then, now));
        let is_behind = !unrecorded.is_empty() && git.is_ahead(&commit);
        let behind = format!(
            "{reference} has commits that this checkout lacks, and what they approved looks lost. \
             Merge it first."
        );
        Ok(BaseComparison {
            vouches: unrecorded.is_empty()
                && now.is_some_and(|now| is_teamwork(standing, then, now)),
            notes: moved.into_iter().chain(is_behind.then_some(behind)).collect(),
            base: Base {
                reference: reference.to_owned(),
                commit,
                has_ledger: then.is_some(),
                unrecorded,
                changes,
            },
        })
    }

    /// The ledger in a commit, and its folder from this one: that of the same requirements, if it has
    /// moved. Only a listing without the file means that there is none: a read that fails does not.
    fn book_at(
        &self,
        (commit, reference): (&str, &str),
        now: Option<&Book>,
    ) -> Result<Option<(Book, String)>> {
        let unread = |cause| {
            let message = format!("git could not read {FILE} at {reference}: {cause}");
            Error::environment("git_failed", message, "Fetch the base in full.")
        };
        let (git, origin) = (Git(&self.dir), format!(" at {reference}"));
        let texts = git.texts_at(commit, "").map_err(unread)?;
        if texts.contains_key(FILE) {
            return Ok(Some((book::parse(&texts, &origin)?, String::new())));
        }
        let Some(now) = now else { return Ok(None) };
        for folder in git.ledgers_at(commit).map_err(unread)? {
            let Ok(book) = book::parse(&git.texts_at(commit, &folder).map_err(unread)?, &origin)
            else {
                continue;
            };
            // Two apps can have one requirement alike, but then each has kept a preview of its own.
            let is_other = self.dir.join(&folder).join(FILE).exists()
                && !now.preview.has_passed(&book.preview);
            if !is_other && !book.requirement_seals().is_disjoint(&now.requirement_seals()) {
                return Ok(Some((book, folder)));
            }
        }
        Ok(None)
    }
}

fn commit(git: Git<'_>, reference: &str) -> Result<String> {
    let hint = "Give a branch, a tag or a commit, such as origin/main. A shallow clone must fetch it first.";
    let refuse = |why: &str| Error::input("invalid_base", format!("{reference:?} {why}"), hint);
    // Git would take the first for an option, and the second for a commit to leave out.
    if reference.starts_with(['-', '^']) || reference.trim().is_empty() || reference.contains('\0')
    {
        return Err(refuse("is not the name of a commit"));
    }
    git.commit(reference).map_err(|cause| refuse(&format!("is not a commit here: {cause}")))
}

/// Anyone can name any commit as the base. So the file must also be in order against what was
/// approved here, and an edit by hand counts only as the base has it.
fn is_teamwork(standing: &LedgerState, base: Option<&Book>, now: &Book) -> bool {
    let (due, tables) = (standing.due_book(), Vec::from_iter(now.tables()));
    let in_base = Vec::from_iter(base.into_iter().flat_map(Book::tables));
    let is_kept = |owed: &Table| match tables.iter().find(|it| it.id() == owed.id()) {
        Some(table) => table.has_passed(owed),
        // Whether it may go is judged with the other changes.
        None => true,
    };
    standing.approval() == Approval::Differs
        && tables.iter().all(|it| it.is_sealed() || in_base.contains(it))
        && standing.owed.iter().all(is_kept)
        && changes::between(due, Some(now)).iter().all(|it| is_in_order(it, due, Some(now)))
}

/// Whether a change was approved, or only asks for more.
fn is_in_order(change: &Change, then: Option<&Book>, now: Option<&Book>) -> bool {
    let Some(now) = now else { return false };
    let Some(id) = &change.requirement_id else {
        return match then {
            Some(then) if !change.weakens() || now.preview.descends_from(&then.preview) => true,
            // With no requirement, there was nothing to weaken.
            then => now.preview.is_sealed() && then.is_none_or(|then| then.entries.is_empty()),
        };
    };
    match (then.and_then(|book| book.entry(id)), now.entry(id)) {
        // A first flow decides what the requirement means, so it can be a way to ask for nothing.
        (Some(old), Some(new)) => {
            new.descends_from(old) || !(change.weakens() || change.kind == ChangeKind::Bind)
        }
        // One that has a history and no seal was edited after its approval. One that has a name
        // decides where other flows start.
        (None, Some(new)) => {
            new.is_sealed() || (then.is_some() && new.history.is_empty() && new.name.is_none())
        }
        (_, None) => !change.weakens(),
    }
}
