//! What a ledger holds.

mod files;
pub(crate) mod flow;
mod id;
mod read;
mod seal;
mod tables;
mod write;

pub(crate) use self::files::{LedgerTexts, read_texts, remove_others, write_texts};
pub(crate) use self::flow::{NOT_UNDERSTOOD, read};
pub(crate) use self::id::{new_id, number, rank, unknown};
pub(crate) use self::read::{parse, sealed_in};
pub(crate) use self::seal::{Sealed, seals_in};
pub(crate) use self::tables::{
    Book, MAX_REQUIREMENTS, MAX_STEPS, MAX_TEXT, PreviewTable, RequirementTable, Table, seals_of,
};
pub(crate) use self::write::render;
