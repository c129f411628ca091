//! Requirements' ids: `R12`, or `R12-k7f` where another clone may be taking the same number.

use super::Book;
use crate::{Error, Result};

const TAG_LENGTH: usize = 3;

/// The number in an id.
pub(in crate::ledger) fn number(id: &str) -> Option<u32> {
    let (plain, tag) = id.split_once('-').map_or((id, None), |(plain, tag)| (plain, Some(tag)));
    let is_tag = |tag: &str| {
        tag.len() == TAG_LENGTH
            && tag.bytes().all(|it| it.is_ascii_digit() || it.is_ascii_lowercase())
    };
    let number = plain.strip_prefix('R')?.parse().ok()?;
    (plain == format!("R{number}") && tag.is_none_or(is_tag)).then_some(number)
}

/// What ids are sorted by.
pub(in crate::ledger) fn rank(id: &str) -> (Option<u32>, String) {
    (number(id), id.to_owned())
}

pub(in crate::ledger) fn new_id(number: u32, is_tagged: bool) -> String {
    match is_tagged {
        true => format!("R{number}-{}", &crate::store::id::generate()[..TAG_LENGTH]),
        false => format!("R{number}"),
    }
}

impl Book {
    /// The id of the requirement that was typed: in either case, and with no `R` or no tag if need be.
    pub(in crate::ledger) fn resolve(&self, typed: &str) -> Result<String> {
        let bare = typed.trim().to_lowercase();
        let wanted = format!("R{}", bare.strip_prefix('r').unwrap_or(&bare));
        let ids = self.entries.iter().map(|it| it.id.as_str());
        let tagged: Vec<_> = ids.filter(|id| id.starts_with(&format!("{wanted}-"))).collect();
        match tagged[..] {
            _ if self.entry(&wanted).is_some() => Ok(wanted),
            [id] => Ok(id.to_owned()),
            [] => Err(unknown(typed)),
            _ => Err(Error::input(
                "ambiguous_id",
                format!("{} requirements have the number {wanted}", tagged.len()),
                format!("Give the whole id: {}.", tagged.join(", ")),
            )),
        }
    }
}

pub(in crate::ledger) fn unknown(id: &str) -> Error {
    Error::input(
        "unknown_requirement",
        format!("the ledger has no requirement {id:?}"),
        "`loop req list` shows the ids. One that is only in a draft must be approved first.",
    )
}
