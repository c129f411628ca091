//! Comparing the ledger with the one in a commit, where there is no store to vouch for it.

use std::time::Duration;

use loop_capture::process::{Outcome, Task};

use crate::ledger::book::{self, Book, FILE, Sealed};
use crate::ledger::{Ledger, changes};
use crate::report::{Base, Change, ChangeKind};
use crate::{Error, Result};

const GIT_PATIENCE: Duration = Duration::from_secs(60);

impl Ledger {
    pub(super) async fn compare(&self, reference: &str, file: Option<&Book>) -> Result<Base> {
        let commit = self.commit(reference).await?;
        let then = self.book_at(&commit, reference).await?.map(|book| book.reread());
        let now = file.map(Book::reread);
        let (then, now) = (then.as_ref(), now.as_ref());
        let all = changes::between(then, now).into_iter();
        let (changes, unrecorded) = all.partition(|change| is_in_order(change, then, now));
        Ok(Base {
            reference: reference.to_owned(),
            commit,
            has_ledger: then.is_some(),
            unrecorded,
            changes,
        })
    }

    async fn commit(&self, reference: &str) -> Result<String> {
        let hint = "Give a branch, a tag or a commit, such as origin/main. A shallow clone must \
                    fetch it first.";
        let refuse = |why: &str| Error::input("invalid_base", format!("{reference:?} {why}"), hint);
        // Git would take the first for an option, and the second for a commit to leave out.
        if reference.starts_with(['-', '^'])
            || reference.trim().is_empty()
            || reference.contains('\0')
        {
            return Err(refuse("is not the name of a commit"));
        }
        let found =
            self.git(&["rev-parse", "--verify", &format!("{reference}^{{commit}}")]).await?;
        match found.succeeded() {
            true => Ok(found.stdout.trim().to_owned()),
            false => Err(refuse(&format!("is not a commit here: {}", found.tail.trim()))),
        }
    }

    /// Only a listing without the file means that there is none: a read that fails does not.
    async fn book_at(&self, commit: &str, reference: &str) -> Result<Option<Book>> {
        if self.git_output(&["ls-tree", commit, "--", FILE]).await?.trim().is_empty() {
            return Ok(None);
        }
        let text = self.git_output(&["cat-file", "blob", &format!("{commit}:./{FILE}")]).await?;
        book::parse(&text, &format!("{FILE} at {reference}")).map(Some)
    }

    async fn git_output(&self, arguments: &[&str]) -> Result<String> {
        let outcome = self.git(arguments).await?;
        match outcome.succeeded() {
            true => Ok(outcome.stdout),
            false => Err(Error::environment(
                "git_failed",
                outcome.describe("git"),
                "Fetch the base in full.",
            )),
        }
    }

    async fn git(&self, arguments: &[&str]) -> Result<Outcome> {
        let mut command = tokio::process::Command::new("git");
        command.arg("--no-replace-objects").args(arguments);
        let task = Task::new(command).cwd(&self.dir).timeout(GIT_PATIENCE);
        task.run(self.loops.token()).await.map_err(Error::capture)
    }
}

/// Whether a change was approved, or only asks for more.
fn is_in_order(change: &Change, then: Option<&Book>, now: Option<&Book>) -> bool {
    let Some(now) = now else { return false };
    let Some(id) = &change.requirement_id else {
        return match then {
            Some(then) => !change.weakens() || now.preview.descends_from(&then.preview),
            None => now.preview.is_sealed(),
        };
    };
    match (then.and_then(|book| book.entry(id)), now.entry(id)) {
        // A first flow decides what the requirement means, so it can be a way to ask for nothing.
        (Some(old), Some(new)) => {
            new.descends_from(old) || !(change.weakens() || change.kind == ChangeKind::Bind)
        }
        // One that has a history and no seal was edited after its approval.
        (None, Some(new)) => new.is_sealed() || (then.is_some() && new.history.is_empty()),
        (_, None) => !change.weakens(),
    }
}
