//! Which ledger a checkout must have. Approval belongs to a version of a table, and so holds on every
//! branch. What keeps an older or a smaller ledger from being put in its place is what the checkout
//! *owes*: each version that its commits have had, and each that was approved here, has been in it,
//! and has gone nowhere else. The file must have those, or later versions of them, until a person
//! lets them go.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use super::book::{self, Book, Sealed, Table};
use super::git::{Checkout, SealCommit};
use super::records::{Approved, Records, Transacted};
use crate::engine::project::Git;

/// What the store and Git know of a folder's ledger.
pub(super) struct Lineage<'a> {
    records: &'a Records<'a>,
    dir: &'a Path,
    checkout: Option<&'a Checkout>,
    approvals: Vec<Approved>,
}

impl<'a> Lineage<'a> {
    pub(super) fn read(
        records: &'a Records<'a>,
        dir: &'a Path,
        checkout: Option<&'a Checkout>,
    ) -> Transacted<Self> {
        let mut lineage = Self { records, dir, checkout, approvals: Vec::new() };
        lineage.approvals = records.approvals(lineage.project())?;
        Ok(lineage)
    }

    /// What the store knows the project by, in whichever worktree.
    pub(super) fn project(&self) -> &'a Path {
        self.checkout.map_or(self.dir, |it| &it.project)
    }

    fn branch(&self) -> Option<&'a str> {
        self.checkout.and_then(|it| it.branch.as_deref())
    }

    /// The project in another folder of the repository that a book's requirements were approved in.
    pub(super) fn origin_of(&self, book: &Book) -> Transacted<Option<PathBuf>> {
        let Some(checkout) = self.checkout else { return Ok(None) };
        for seal in book.requirement_seals() {
            let mut projects = self.records.approvers(&seal)?.into_iter();
            if let Some(project) = projects.find(|it| it.starts_with(&checkout.top)) {
                return Ok(Some(project));
            }
        }
        Ok(None)
    }

    /// Every version that was approved, on any branch.
    pub(super) fn approved(&self) -> impl Iterator<Item = &Table> {
        self.approvals.iter().map(|it| &it.table)
    }

    /// Records the sealed tables of a book as approved.
    pub(super) fn approve(&mut self, book: &Book) -> Transacted<()> {
        self.record(book, self.dir)
    }

    /// The same for what was approved in a folder. Whatever its history has had and is not `kept`
    /// counts as let go.
    pub(super) fn take_over(
        &mut self,
        dir: &Path,
        book: &Book,
        kept: &BTreeSet<String>,
    ) -> Transacted<()> {
        self.waive(kept)?;
        self.learn_history()?;
        self.record(book, dir)
    }

    /// Records a book's sealed tables as approved, and lets go of whatever it does not come from.
    pub(super) fn vouch(&mut self, book: &Book) -> Transacted<()> {
        self.let_go(&book::seals_of(&Vec::from_iter(book.tables())))?;
        self.learn_history()?;
        self.approve(book)
    }

    fn record(&mut self, book: &Book, dir: &Path) -> Transacted<()> {
        for table in book.tables().filter(Table::is_sealed) {
            self.records.approve((self.project(), dir), &table)?;
        }
        self.approvals = self.records.approvals(self.project())?;
        Ok(())
    }

    /// Whether the checkout shares its history with one whose ledger was approved.
    pub(super) fn knows_history(&self) -> Transacted<bool> {
        let roots = self.records.roots(self.project())?;
        Ok(self.sightings()?.iter().any(|it| roots.contains(&it.commit)))
    }

    /// Records that the checkout's history is that of an approved ledger.
    pub(super) fn learn_history(&self) -> Transacted<()> {
        let first = self.sightings()?.pop();
        first.map_or(Ok(()), |first| self.records.add_root(self.project(), &first.commit))
    }

    /// The versions that the checkout owes, but for those whose seals are `kept`.
    pub(super) fn owed(&mut self, kept: &BTreeSet<String>) -> Transacted<Vec<Table>> {
        self.release_committed(kept)?;
        let waivers = self.records.waivers(self.project())?;
        let mut missed = [self.sightings()?, self.undone(kept)].concat();
        missed.retain(|it| {
            !kept.contains(&it.seal) && !waivers.contains(&(it.seal.clone(), it.commit.clone()))
        });
        let is_missed = |table: &Table| missed.iter().any(|it| Some(&*it.seal) == table.seal());
        let own =
            self.approvals.iter().filter(|it| self.is_bound(it, kept) || is_missed(&it.table));
        let mut owed: Vec<_> = own.map(|it| it.table.clone()).collect();

        // What a teammate approved is only in the commits.
        let known = book::seals_of(&owed);
        let blobs = missed.iter().filter(|it| !known.contains(&it.seal)).map(|it| &*it.blob);
        let blobs = Vec::from_iter(blobs.collect::<BTreeSet<_>>());
        if !blobs.is_empty() {
            let texts = Git(self.dir).blobs(&blobs).unwrap_or_default();
            owed.extend(texts.iter().flat_map(|text| book::sealed_in(text)).filter(is_missed));
        }
        Ok(owed)
    }

    /// Lets go of all that the checkout owes, but for the versions whose seals are `kept`.
    pub(super) fn let_go(&mut self, kept: &BTreeSet<String>) -> Transacted<()> {
        self.waive(kept)?;
        self.release(kept, |_| true)
    }

    fn waive(&self, kept: &BTreeSet<String>) -> Transacted<()> {
        let mut lost = self
            .sightings()?
            .into_iter()
            .chain(self.undone(kept))
            .filter(|it| !kept.contains(&it.seal));
        lost.try_for_each(|it| self.records.waive(self.project(), &it))
    }

    /// Approvals that the branch has had and lost, as by a reset or a rebase, and that no other has.
    fn undone(&self, kept: &BTreeSet<String>) -> Vec<SealCommit> {
        let (git, gone) = (Git(self.dir), &book::seals_of(self.approved()) - kept);
        let Some(checkout) = self.checkout.filter(|_| !gone.is_empty()) else { return Vec::new() };
        let mut past = git.past_tips(self.branch());
        past.extend(checkout.heads.iter().map(|head| format!("^{head}")));
        let mut undone = git.sightings(&past).unwrap_or_default();
        undone.retain(|it| gone.contains(&it.seal));
        if !undone.is_empty() {
            let elsewhere = self.seals(&Git::other_branches(self.branch()));
            undone.retain(|it| !elsewhere.contains(&it.seal));
        }
        undone
    }

    fn release_committed(&mut self, kept: &BTreeSet<String>) -> Transacted<()> {
        if self.checkout.is_none() || !self.approvals.iter().any(|it| self.is_bound(it, kept)) {
            return Ok(());
        }
        let committed = self.seals(&Git(self.dir).committed());
        self.release(kept, |seal| committed.contains(seal))
    }

    /// Frees this folder of some approvals that it no longer has.
    fn release(&mut self, kept: &BTreeSet<String>, frees: impl Fn(&str) -> bool) -> Transacted<()> {
        let (project, dir) = (self.project(), self.dir);
        for it in &mut self.approvals {
            if let Some(seal) = it.table.seal().filter(|seal| !kept.contains(*seal) && frees(seal))
                && it.dir.take_if(|own| own == dir).is_some()
            {
                self.records.release(project, seal)?;
            }
        }
        Ok(())
    }

    fn is_bound(&self, it: &Approved, kept: &BTreeSet<String>) -> bool {
        it.dir.as_deref() == Some(self.dir)
            && it.table.seal().is_some_and(|seal| !kept.contains(seal))
    }

    fn seals(&self, revisions: &[String]) -> BTreeSet<String> {
        let sightings = Git(self.dir).sightings(revisions).unwrap_or_default();
        sightings.into_iter().map(|it| it.seal).collect()
    }

    /// None if the history cannot be read. The folder then owes the last ledger that it had.
    fn sightings(&self) -> Transacted<Vec<SealCommit>> {
        let Some(heads) = self.checkout.map(|it| &it.heads).filter(|it| !it.is_empty()) else {
            return Ok(Vec::new());
        };
        let key = heads.join(" ");
        if let Some(known) = self.records.sightings(self.dir, &key)? {
            return Ok(known);
        }
        let Ok(sightings) = Git(self.dir).sightings(heads) else { return Ok(Vec::new()) };
        self.records.save_sightings(self.dir, &key, &sightings)?;
        Ok(sightings)
    }
}
