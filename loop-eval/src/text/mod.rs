//! Text as a person reads it: words, patterns and garbage.

pub(crate) mod figure;
pub(crate) mod garbage;
pub(crate) mod gist;
pub(crate) mod measure;
pub(crate) mod moment;
pub(crate) mod ocr;
pub(crate) mod order;
pub(crate) mod pattern;
pub(crate) mod quoting;
pub(crate) mod token;
pub(crate) mod word;

/// A text on one line, cut to a length that fits in a message.
pub(crate) fn excerpt(text: &str, limit: usize) -> String {
    let mut chars =
        text.split_whitespace().flat_map(|word| std::iter::once(' ').chain(word.chars())).skip(1);
    let mut short: String = chars.by_ref().take(limit).collect();
    if chars.next().is_some() {
        short.push('…');
    }
    short
}

/// `1 frame`, `7 frames`.
pub(crate) fn counted(count: u64, noun: &str) -> String {
    format!("{count} {noun}{}", if count == 1 { "" } else { "s" })
}
