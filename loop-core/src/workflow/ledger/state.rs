//! The ledger's files as they are, beside the ledger that is approved for the checkout.

use std::collections::BTreeSet;
use std::path::Path;

use super::book::{self, Book, LedgerTexts, Sealed, Table};
use super::git::{Checkout, Sharing};
use super::handle::Ledger;
use super::lineage::Lineage;
use super::records::{LastApproved, LedgerDigests, Records, Transacted};
use crate::engine::project::{FILE, Git};
use crate::report::Approval;
use crate::{Error, ErrorReason, Result};

/// A ledger, with the files that it was read from: none, if it was put together from approvals.
#[derive(Debug, Clone)]
pub(super) struct LedgerVersion {
    pub(super) texts: LedgerTexts,
    pub(super) book: Book,
    pub(super) digest: String,
}

#[derive(Debug, Clone)]
pub(super) struct LedgerState {
    pub(super) file: Option<LedgerVersion>,
    /// All of it was approved here.
    approved: Option<LedgerVersion>,
    /// The same, with what teammates approved and the file has lost.
    due: Option<LedgerVersion>,
    /// The versions that the file must come from, and does not by approvals alone.
    pub(super) owed: Vec<Table>,
    pub(super) checkout: Option<Checkout>,
}

impl LedgerVersion {
    /// Errors put `origin` after a file's name.
    pub(super) fn parse(texts: LedgerTexts, origin: &str) -> Result<Self> {
        let book = book::parse(&texts, origin)?;
        Ok(Self { digest: book.digest(), book, texts })
    }

    fn of(book: Book) -> Self {
        Self { digest: book.digest(), book, texts: LedgerTexts::new() }
    }

    fn recall(last: &LastApproved) -> Result<Self> {
        Self::parse(last.texts(), " as it was approved")
    }
}

impl LedgerState {
    pub(super) fn basis(&self) -> LedgerDigests {
        let digest = |version: &Option<LedgerVersion>| version.as_ref().map(|it| it.digest.clone());
        LedgerDigests { file: digest(&self.file), approved: digest(&self.due) }
    }

    pub(super) fn approval(&self) -> Approval {
        match self.basis() {
            LedgerDigests { approved: None, .. } => Approval::NoRecord,
            LedgerDigests { file, approved } if file == approved => Approval::Approved,
            _ => Approval::Differs,
        }
    }

    pub(super) fn file_book(&self) -> Option<&Book> {
        self.file.as_ref().map(|file| &file.book)
    }

    /// What the file is compared with.
    pub(super) fn due_book(&self) -> Option<&Book> {
        self.due.as_ref().map(|due| &due.book)
    }

    /// Works out the approved ledger, table by table.
    fn settle(&mut self, lineage: &Lineage<'_>) {
        let known = book::seals_of(lineage.approved());
        let is_approved =
            |it: &Table| it.is_sealed() && it.seal().is_some_and(|seal| known.contains(seal));
        let present: Vec<_> = self.file_book().into_iter().flat_map(Book::tables).collect();
        let mut subjects: Vec<_> = self.owed.iter().map(Table::id).collect();
        subjects.sort_by_key(|id| id.map(book::rank));
        subjects.splice(..0, present.iter().map(Table::id));

        let (mut approved, mut due, mut seen) = (Vec::new(), Vec::new(), BTreeSet::new());
        for id in subjects.into_iter().filter(|id| seen.insert(*id)) {
            let own = present.iter().find(|it| it.id() == id);
            let owed = || self.owed.iter().filter(move |it| it.id() == id);
            let trusted = || owed().filter(|it| is_approved(it));
            let chosen = match own {
                Some(own) if is_approved(own) => newest(trusted()).or(Some(own)),
                _ => {
                    let is_earlier =
                        |it: &&Table| it.id() == id && own.is_some_and(|own| own.has_passed(it));
                    newest(trusted().chain(lineage.approved().filter(is_earlier)))
                }
            };
            let later = owed().filter(|it| chosen.is_none_or(|chosen| !chosen.has_passed(it)));
            due.extend(newest(later).or(chosen).cloned());
            approved.extend(chosen.cloned());
        }
        if due.is_empty() && self.file.is_none() {
            return;
        }
        // A preview that comes from none of the approved ones stands beside the latest of them.
        let spare = lineage.approved().filter(|it| it.id().is_none()).last().cloned();
        let version = |tables: Vec<Table>| {
            Book::of(spare.iter().cloned().chain(tables)).map(LedgerVersion::of)
        };
        (self.approved, self.due) = (version(approved), version(due));
    }
}

fn newest<'a>(versions: impl Iterator<Item = &'a Table>) -> Option<&'a Table> {
    versions.max_by_key(|it| it.history().len())
}

/// The seals of the versions that a book has or comes from. A table edited by hand vouches for none.
fn kept(book: Option<&Book>) -> BTreeSet<String> {
    let sealed: Vec<_> = book.into_iter().flat_map(Book::tables).filter(Table::is_sealed).collect();
    book::seals_of(&sealed)
}

/// Takes a ledger for the one that was approved in a folder. The files now have the seals `present`.
fn take_over(
    records: &Records<'_>,
    (dir, last): (&Path, &LastApproved),
    lineage: &mut Lineage<'_>,
    present: &BTreeSet<String>,
) -> Transacted<()> {
    let last = LedgerVersion::recall(last)?;
    lineage.take_over(dir, &last.book, &(present | &kept(Some(&last.book))))?;
    records.set_last((lineage.project(), dir), &last.texts, &last.digest)
}

impl Ledger {
    pub(super) fn standing(&self, records: &Records<'_>) -> Transacted<LedgerState> {
        let texts = book::read_texts(&self.dir)?;
        let file = texts.contains_key(FILE).then(|| LedgerVersion::parse(texts, "")).transpose()?;
        let checkout = Git(&self.dir).checkout();
        let mut lineage = Lineage::read(records, &self.dir, checkout.as_ref())?;
        let (project, kept) = (lineage.project(), kept(file.as_ref().map(|it| &it.book)));
        let mut standing = LedgerState {
            file,
            approved: None,
            due: None,
            owed: Vec::new(),
            checkout: checkout.clone(),
        };

        // An older store knows only each folder's ledger, and so does one whose repository has moved.
        for dir in [project, &self.dir] {
            if let Some(last) =
                records.last(dir)?.filter(|it| it.project.as_deref() != Some(project))
            {
                take_over(records, (dir, &last), &mut lineage, &kept)?;
            }
        }
        // A ledger that has moved in its repository takes its approvals along, and what it owes.
        if let Some(book) = standing.file_book().filter(|_| lineage.approved().next().is_none())
            && let Some(origin) = lineage.origin_of(book)?
            && let Some(last) = records.latest(&origin)?
        {
            take_over(records, (&self.dir, &last), &mut lineage, &kept)?;
        }
        let last = records.last(&self.dir)?;
        if lineage.approved().next().is_none() {
            return Ok(standing);
        }

        standing.owed = lineage.owed(&kept)?;
        // With no history to go by, it owes the ledger that the project had last.
        let knows_history = lineage.knows_history()?;
        if (standing.file.is_some() || checkout.is_none()) && !knows_history {
            let latest = records.latest(project)?;
            if let Some(last) = last.as_ref().or(latest.as_ref()) {
                let tables: Vec<_> = LedgerVersion::recall(last)?.book.tables().collect();
                let is_lost = |it: &Table| it.seal().is_some_and(|seal| !kept.contains(seal));
                standing.owed.extend(tables.into_iter().filter(is_lost));
            }
        }
        standing.settle(&lineage);

        if let Some(file) =
            standing.file.as_ref().filter(|_| standing.approval() == Approval::Approved)
        {
            if !knows_history {
                lineage.learn_history()?;
            }
            if last.is_none_or(|last| last.digest != file.digest) {
                lineage.approve(&file.book)?;
                records.set_last((project, &self.dir), &file.texts, &file.digest)?;
            }
        }
        Ok(standing)
    }

    pub(super) fn lineage<'a>(
        &'a self,
        records: &'a Records<'a>,
        standing: &'a LedgerState,
    ) -> Transacted<Lineage<'a>> {
        Lineage::read(records, &self.dir, standing.checkout.as_ref())
    }

    pub(super) fn reach(&self, standing: &LedgerState) -> Sharing {
        standing.checkout.as_ref().map_or(Sharing::ThisBranch, |it| Git(&self.dir).reach(it))
    }

    /// The ledger whose flows and command are run. The file's counts only where there is no record.
    pub(super) fn in_force<'a>(&self, standing: &'a LedgerState) -> Result<&'a LedgerVersion> {
        standing.approved.as_ref().or(standing.file.as_ref()).ok_or_else(|| {
            Error::input(
                "no_ledger",
                format!("there is no {FILE} in {}", self.dir.display()),
                "Connect the project with `loop req init URL`, in its folder.",
            )
            .because(ErrorReason::NoLedger)
        })
    }

    /// The files for a book, made from the present ones.
    pub(super) fn draw_up(&self, book: &Book, standing: &LedgerState) -> Result<LedgerVersion> {
        let texts = match &standing.file {
            Some(file) if file.book == *book => file.texts.clone(),
            file => {
                let earlier = file.as_ref().map(|it| (&it.texts, &it.book));
                book::render(book, earlier, self.reach(standing) != Sharing::ThisBranch)
            }
        };
        LedgerVersion::parse(texts, " as it would be written")
    }

    /// Makes a book the approved ledger, in the files and in the store. Gives the new files' names.
    pub(super) fn publish(
        &self,
        records: &Records<'_>,
        book: &Book,
        standing: &LedgerState,
    ) -> Transacted<Vec<String>> {
        let version = self.draw_up(book, standing)?;
        let mut lineage = self.lineage(records, standing)?;
        lineage.vouch(&version.book)?;
        records.set_last((lineage.project(), &self.dir), &version.texts, &version.digest)?;
        // If the process dies before the record is committed, the files are only a draft.
        Ok(book::write_texts(&self.dir, &version.texts)?)
    }

    /// Records that the checkout has no ledger any more. Other branches may still have theirs.
    pub(super) fn disconnect(
        &self,
        records: &Records<'_>,
        standing: &LedgerState,
    ) -> Transacted<()> {
        self.lineage(records, standing)?.let_go(&BTreeSet::new())?;
        if standing.checkout.is_none() {
            records.forget_approvals(&self.dir)?;
        }
        records.forget_last(&self.dir)
    }

    /// Writes the ledger that is due in place of the files, and lets go of what only they had.
    pub(super) fn put_back(&self, records: &Records<'_>, standing: &LedgerState) -> Transacted<()> {
        let Some(due) = &standing.due else { return Ok(()) };
        let texts = match records.last(&self.dir)?.filter(|last| last.digest == due.digest) {
            Some(last) => last.texts(),
            None => self.draw_up(&due.book, standing)?.texts,
        };
        self.lineage(records, standing)?.let_go(&kept(Some(&due.book)))?;
        book::write_texts(&self.dir, &texts)?;
        Ok(book::remove_others(&self.dir, &texts)?)
    }
}
