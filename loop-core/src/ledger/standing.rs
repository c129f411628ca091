//! `loop.toml` as it is, beside the store's record of what was approved.

use serde::{Deserialize, Serialize};

use super::Ledger;
use super::book::{self, Book, FILE};
use super::records::{Records, Transacted};
use crate::report::Approval;
use crate::store::file;
use crate::{Error, Result};

/// A ledger, with the text that it was read from.
#[derive(Debug, Clone)]
pub(super) struct Version {
    pub(super) text: String,
    pub(super) book: Book,
    pub(super) digest: String,
}

#[derive(Debug, Clone)]
pub(super) struct Standing {
    pub(super) file: Option<Version>,
    pub(super) approved: Option<Version>,
}

/// The digests of a [`Standing`], which drafts and runs are bound to.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize)]
pub(super) struct Basis {
    pub(super) file: Option<String>,
    approved: Option<String>,
}

impl Version {
    pub(super) fn parse(text: String, name: &str) -> Result<Self> {
        let book = book::parse(&text, name)?;
        Ok(Self { digest: book.digest(), book, text })
    }
}

impl Standing {
    pub(super) fn basis(&self) -> Basis {
        let digest = |version: &Option<Version>| version.as_ref().map(|it| it.digest.clone());
        Basis { file: digest(&self.file), approved: digest(&self.approved) }
    }

    pub(super) fn approval(&self) -> Approval {
        match self.basis() {
            Basis { approved: None, .. } => Approval::NoRecord,
            Basis { file, approved } if file == approved => Approval::Approved,
            _ => Approval::Differs,
        }
    }

    pub(super) fn file_book(&self) -> Option<&Book> {
        self.file.as_ref().map(|file| &file.book)
    }

    pub(super) fn approved_book(&self) -> Option<&Book> {
        self.approved.as_ref().map(|approved| &approved.book)
    }
}

impl Ledger {
    pub(super) fn standing(&self, records: &Records<'_>) -> Transacted<Standing> {
        let path = self.file();
        let text = path.exists().then(|| loop_capture::text::read(&path).map_err(Error::capture));
        let file = text.map(|text| Version::parse(text?, FILE)).transpose()?;
        let approved = match (records.approved(&self.dir)?, &file) {
            (Some(text), Some(file)) if text == file.text => Some(file.clone()),
            (text, _) => {
                text.map(|text| Version::parse(text, "the approved ledger")).transpose()?
            }
        };
        Ok(Standing { file, approved })
    }

    /// The ledger whose flows and command are run. The file's counts only where there is no record.
    pub(super) fn in_force<'a>(&self, standing: &'a Standing) -> Result<&'a Version> {
        standing.approved.as_ref().or(standing.file.as_ref()).ok_or_else(|| {
            Error::input(
                "no_ledger",
                format!("there is no {FILE} in {}", self.dir.display()),
                "Connect the project with `loop req init URL`, in its folder.",
            )
        })
    }

    /// Makes a book the approved ledger, in the file and in the store.
    pub(super) fn publish(
        &self,
        records: &Records<'_>,
        book: &Book,
        earlier: Option<&Version>,
    ) -> Transacted<()> {
        let text = match earlier {
            Some(earlier) if earlier.book == *book => earlier.text.clone(),
            _ => book::render(book, earlier.map(|it| (it.text.as_str(), &it.book))),
        };
        let version = Version::parse(text, "the ledger that would be written")?;
        records.set_approved(&self.dir, &version.text, &version.digest)?;
        // If the process dies before the record is committed, the file is only a draft.
        if earlier.is_none_or(|earlier| earlier.text != version.text) {
            self.write_file(&version.text)?;
        }
        Ok(())
    }

    pub(super) fn write_file(&self, text: &str) -> Result<()> {
        if text.len() as u64 > loop_capture::text::MAX_BYTES {
            let limit = loop_capture::text::MAX_BYTES >> 20;
            let message = format!("{FILE} would be larger than the limit of {limit} MB");
            return Err(Error::input("ledger_too_large", message, "Shorten the largest flows."));
        }
        // A link stays a link.
        let path = dunce::canonicalize(self.file()).unwrap_or_else(|_| self.file());
        file::export(&path, |out| out.write_all(text.as_bytes()))
    }
}
