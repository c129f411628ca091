//! Which ledger a checkout must have. Approval belongs to a version of a table, and so holds on every
//! branch. What keeps an older or a smaller ledger from being put in its place is what the checkout
//! *owes*: each version that its commits have had, and each that was approved in it and has gone
//! nowhere else. The file must have those, or later versions of them, until a person lets them go.

use std::collections::BTreeSet;
use std::path::Path;

use super::book::{self, Book, Sealed, Table};
use super::git::{Checkout, Git, Sighting};
use super::records::{Approved, Records, Transacted};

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

    /// Every version that was approved, on any branch.
    pub(super) fn approved(&self) -> impl Iterator<Item = &Table> {
        self.approvals.iter().map(|it| &it.table)
    }

    /// Records the sealed tables of a book as approved.
    pub(super) fn approve(&mut self, book: &Book) -> Transacted<()> {
        self.record(book, self.dir, self.branch())
    }

    /// The same for what was approved in a folder. What its history had lost by
    /// then, which is all that is not `kept`, a person had let go.
    pub(super) fn take_over(
        &mut self,
        dir: &Path,
        book: &Book,
        kept: &BTreeSet<String>,
    ) -> Transacted<()> {
        self.waive(kept)?;
        self.learn_history()?;
        self.record(book, dir, self.branch().filter(|_| dir == self.dir))
    }

    fn record(&mut self, book: &Book, dir: &Path, branch: Option<&str>) -> Transacted<()> {
        for table in book.tables().filter(Table::is_sealed) {
            self.records.approve((self.project(), dir), branch, &table)?;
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
        self.release(kept)?;
        let waivers = self.records.waivers(self.project())?;
        let mut missed = self.sightings()?;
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
        self.unbind(kept, |_| true, |_| true)
    }

    fn waive(&self, kept: &BTreeSet<String>) -> Transacted<()> {
        let mut lost = self.sightings()?.into_iter().filter(|it| !kept.contains(&it.seal));
        lost.try_for_each(|it| self.records.waive(self.project(), &it))
    }

    /// What was approved before a branch was made for it goes with that branch.
    fn release(&mut self, kept: &BTreeSet<String>) -> Transacted<()> {
        if self.checkout.is_none() || !self.approvals.iter().any(|it| self.is_bound(it, kept)) {
            return Ok(());
        }
        let seals = |revisions: &[String]| {
            let sightings = Git(self.dir).sightings(revisions).unwrap_or_default();
            sightings.into_iter().map(|it| it.seal).collect::<BTreeSet<_>>()
        };
        let committed = seals(&["--all".to_owned(), "--reflog".to_owned()]);
        let elsewhere = self.branch().map(|it| seals(&Git::other_branches(it))).unwrap_or_default();
        self.unbind(kept, |seal| committed.contains(seal), |seal| elsewhere.contains(seal))
    }

    /// Frees this folder and this branch of some approvals that they no longer have.
    fn unbind(
        &mut self,
        kept: &BTreeSet<String>,
        frees_folder: impl Fn(&str) -> bool,
        frees_branch: impl Fn(&str) -> bool,
    ) -> Transacted<()> {
        let (project, dir, branch) = (self.project(), self.dir, self.branch());
        for it in &mut self.approvals {
            let Some(seal) = it.table.seal().filter(|seal| !kept.contains(*seal)) else { continue };
            let left_folder = it.dir.take_if(|own| own == dir && frees_folder(seal));
            let left_branch = it.branch.take_if(|own| Some(&**own) == branch && frees_branch(seal));
            if left_folder.is_some() || left_branch.is_some() {
                self.records.bind(project, it)?;
            }
        }
        Ok(())
    }

    fn is_bound(&self, it: &Approved, kept: &BTreeSet<String>) -> bool {
        let is_on_branch = it.branch.is_some() && it.branch.as_deref() == self.branch();
        (is_on_branch || it.dir.as_deref() == Some(self.dir))
            && it.table.seal().is_some_and(|seal| !kept.contains(seal))
    }

    /// None if the history cannot be read. The folder then owes the last ledger that it had.
    fn sightings(&self) -> Transacted<Vec<Sighting>> {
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
