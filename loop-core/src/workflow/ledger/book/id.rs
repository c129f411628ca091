//! Requirements' ids: `R12`, or `R12-k7f` where another clone may be taking the same number.

use crate::Error;

const TAG_LENGTH: usize = 3;

/// The number in an id.
pub(crate) fn number(id: &str) -> Option<u32> {
    let (plain, tag) = id.split_once('-').map_or((id, None), |(plain, tag)| (plain, Some(tag)));
    let is_tag = |tag: &str| {
        tag.len() == TAG_LENGTH
            && tag.bytes().all(|it| it.is_ascii_digit() || it.is_ascii_lowercase())
    };
    let number = plain.strip_prefix('R')?.parse().ok()?;
    (plain == format!("R{number}") && tag.is_none_or(is_tag)).then_some(number)
}

/// What ids are sorted by.
pub(crate) fn rank(id: &str) -> (Option<u32>, String) {
    (number(id), id.to_owned())
}

pub(crate) fn new_id(number: u32, is_tagged: bool) -> String {
    match is_tagged {
        true => format!("R{number}-{}", &crate::store::id::generate()[..TAG_LENGTH]),
        false => format!("R{number}"),
    }
}

pub(crate) fn unknown(id: &str) -> Error {
    Error::input(
        "unknown_requirement",
        format!("the ledger has no requirement {id:?}"),
        "`loop req list` shows the ids. One that is only in a draft must be approved first.",
    )
}
