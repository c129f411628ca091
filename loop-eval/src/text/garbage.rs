//! What bugs print in place of values.

use std::ops::Range;

use loop_formula::Garbage;

/// Each kind of garbage as pages print it, with what usually causes it.
const GARBAGE: &[(Garbage, &str, &str)] = &[
    (
        Garbage::NaN,
        "NaN",
        "A calculation used a value that was undefined or not a number. Check each operand, and give one that has not arrived yet a default.",
    ),
    (
        Garbage::Undefined,
        "undefined",
        "A field that does not exist, or has not arrived yet, was put into text. Check its name against the data.",
    ),
    (
        Garbage::Null,
        "null",
        "A null value was put into text. Show a default, or nothing, when it is null.",
    ),
    (
        Garbage::Infinity,
        "Infinity",
        "Something was divided by zero, or a minimum was taken of nothing. Handle the empty case.",
    ),
    (
        Garbage::Object,
        "[object ",
        "An object or a promise was put into text. Print its fields, or await it.",
    ),
    (
        Garbage::InvalidDate,
        "Invalid Date",
        "A date was made from a missing value, or from text that `Date` cannot parse.",
    ),
    (Garbage::Template, "{{", "A template was shown before, or without, being filled in."),
    (Garbage::Template, "${", "A template literal is in plain quotes. Use backticks."),
];

/// Units that a template may put right after a value, as in `NaNpx`.
const UNITS: &[&str] = &[
    "px", "kg", "g", "km", "m", "cm", "mm", "ms", "s", "h", "min", "d", "x", "k", "K", "M", "KB",
    "MB", "GB", "pts",
];

/// The places in a text where there is garbage of one kind or any, in order.
pub(crate) fn find(text: &str, wanted: Option<Garbage>) -> Vec<(Garbage, Range<usize>)> {
    let mut found = Vec::new();
    for (kind, opening, _) in GARBAGE.iter().filter(|row| wanted.is_none_or(|kind| kind == row.0)) {
        for (start, _) in text.match_indices(opening) {
            let (before, after) = (&text[..start], &text[start + opening.len()..]);
            let tail = match *opening {
                "[object " => closed_by(after, "]"),
                "{{" => closed_by(after, "}}"),
                "${" => closed_by(after, "}"),
                _ if wanted.is_none() && is_prose(*kind, before, after) => None,
                word => stands_as_word(word, before, after).then_some(0),
            };
            found.extend(tail.map(|tail| (*kind, start..start + opening.len() + tail)));
        }
    }
    found.sort_by_key(|(_, span)| span.start);
    found
}

/// The length up to and with `closing`, if what comes before it is an expression.
fn closed_by(text: &str, closing: &str) -> Option<usize> {
    let length = text.find(|c: char| !(c.is_alphanumeric() || " ._|()$[-".contains(c)))?;
    (text[length..].starts_with(closing) && text[..length].contains(char::is_alphabetic))
        .then_some(length + closing.len())
}

fn stands_as_word(word: &str, before: &str, after: &str) -> bool {
    let letters = &after[..after.find(|c: char| !c.is_alphabetic()).unwrap_or(after.len())];
    !before.ends_with(char::is_alphabetic)
        && (letters.is_empty()
            || letters.starts_with(word)
            || (word == "NaN" && UNITS.contains(&letters)))
}

/// "Infinity Pool" and "null and void" are English, unless a clause asks for that very word.
fn is_prose(kind: Garbage, before: &str, after: &str) -> bool {
    let next_word = after.strip_prefix(' ').unwrap_or("");
    match kind {
        Garbage::Infinity => {
            !before.ends_with(|c: char| !c.is_whitespace())
                && !before.trim_end_matches(' ').ends_with(':')
                && next_word.starts_with(char::is_uppercase)
        }
        Garbage::Null => next_word.starts_with("and void") || next_word.starts_with("hypothesis"),
        _ => false,
    }
}

/// What usually causes this garbage.
pub(crate) fn advice(kind: Garbage, text: &str) -> &'static str {
    let mut rows = GARBAGE.iter().filter(|row| row.0 == kind);
    rows.clone().find(|row| text.contains(row.1)).or_else(|| rows.next()).map_or("", |row| row.2)
}

const PLACEHOLDER_WORDS: &[&str] = &[
    "TBD",
    "TBA",
    "TBC",
    "TODO",
    "FIXME",
    "N/A",
    "n/a",
    "XXX",
    "???",
    "Lorem ipsum",
    "lorem ipsum",
];

/// The places where a stand-in is shown: a word such as `TBD`, or dashes where a value belongs.
pub(crate) fn placeholders(text: &str) -> Vec<Range<usize>> {
    let mut found: Vec<Range<usize>> = PLACEHOLDER_WORDS
        .iter()
        .flat_map(|word| text.match_indices(word))
        .filter(|(at, word)| stands_as_word(word, &text[..*at], &text[at + word.len()..]))
        .map(|(at, word)| at..at + word.len())
        .collect();
    let mut start = 0;
    for line in text.split('\n') {
        let value = line.rsplit(": ").next().unwrap_or(line).trim();
        let last = value.rsplit(' ').next().unwrap_or(value);
        if is_dashes(value) || (is_dashes(last) && last.contains("--")) {
            let end = start + line.trim_end().len();
            found.push(end - last.len()..end);
        }
        start += line.len() + 1;
    }
    found.sort_by_key(|span| span.start);
    found
}

fn is_dashes(text: &str) -> bool {
    let is_dash = |c: char| matches!(c, '-' | '–' | '—');
    text.contains(is_dash)
        && text
            .chars()
            .all(|c| is_dash(c) || loop_formula::number::is_currency(c) || ".,:% ".contains(c))
}
