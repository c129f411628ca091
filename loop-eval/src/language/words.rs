//! Word tables.

/// Whether a word can be a name without quotes.
pub(super) fn is_plain_word(word: &str) -> bool {
    word.chars().all(char::is_alphabetic)
}
