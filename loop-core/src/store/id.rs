//! Ids. One that a user typed is only ever compared with those in the store, never joined to a path.

use crate::{Error, Result};

/// Digits and consonants, without those that look alike, so an id is easy to copy and spells no word.
const ALPHABET: &[u8] = b"23456789bcdfghjkmnpqrstvwxz";
const LENGTH: usize = 8;
const MAX_TYPOS: usize = 3;

pub(crate) fn generate() -> String {
    (0..LENGTH).map(|_| char::from(ALPHABET[fastrand::usize(..ALPHABET.len())])).collect()
}

pub(crate) fn is_valid(id: &str) -> bool {
    id.len() == LENGTH && id.bytes().all(|byte| ALPHABET.contains(&byte))
}

/// Whether what was typed could start an id.
pub(crate) fn is_prefix(typed: &str) -> bool {
    !typed.trim().is_empty() && typed.trim().bytes().all(|byte| byte.is_ascii_alphanumeric())
}

/// The one of `known` that starts with what was typed, which there must be.
pub(crate) fn resolve<'a>(typed: &str, known: &'a [String]) -> Result<&'a str> {
    find(typed, known)?.ok_or_else(|| unknown(typed, known))
}

/// The one of `known` that starts with what was typed, if any does.
pub(crate) fn find<'a>(typed: &str, known: &'a [String]) -> Result<Option<&'a str>> {
    let prefix = typed.trim().to_ascii_lowercase();
    if !is_prefix(typed) {
        return Err(Error::input(
            "invalid_id",
            format!("{typed:?} is not an id"),
            "An id is eight letters and digits. `loop list` shows them.",
        ));
    }
    let matches: Vec<_> =
        known.iter().map(String::as_str).filter(|id| id.starts_with(&prefix)).collect();
    match matches[..] {
        [] | [_] => Ok(matches.first().copied()),
        _ => Err(Error::input(
            "ambiguous_id",
            format!("{} ids start with {prefix:?}", matches.len()),
            format!("Type more of it: {}.", matches[..matches.len().min(5)].join(", ")),
        )),
    }
}

pub(crate) fn unknown(typed: &str, known: &[String]) -> Error {
    let typed = &typed.trim().to_ascii_lowercase();
    let distances = known.iter().map(|id| (strsim::damerau_levenshtein(typed, id), id));
    let hint = match distances.min() {
        Some((distance, id)) if distance <= MAX_TYPOS => format!("Did you mean {id}?"),
        Some(_) => "`loop list` shows the ids in this store.".to_owned(),
        None => "This store is empty. Was the loop started with another --store?".to_owned(),
    };
    Error::input("unknown_id", format!("there is no loop or capture {typed:?}"), hint)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn resolved(typed: &str) -> Result<String> {
        resolve(typed, &["k7m2x9qd".to_owned(), "k7zz3b4c".to_owned()]).map(str::to_owned)
    }

    #[test]
    fn a_unique_prefix_is_enough() {
        assert_eq!(resolved(" K7M\n").unwrap(), "k7m2x9qd");
        assert_eq!(resolved("k7").unwrap_err().code(), "ambiguous_id");
    }

    #[test]
    fn a_typo_gets_the_nearest_id() {
        assert_eq!(resolved("k7m2x9dq").unwrap_err().hint(), "Did you mean k7m2x9qd?");
    }

    #[test]
    fn a_path_is_not_an_id() {
        for typed in ["", ".", "../k7m2x9qd", "/k7m2x9qd", "k7m2x9qd/1", "k7\0"] {
            assert_eq!(resolved(typed).unwrap_err().code(), "invalid_id", "{typed:?}");
        }
    }

    #[test]
    fn generated_ids_are_valid() {
        assert!((0..100).all(|_| is_valid(&generate())));
    }
}
