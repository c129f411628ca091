//! What bugs print in place of values.

use std::ops::Range;

use loop_formula::Garbage;
use loop_formula::number::is_currency;

use super::word::{SMALL_WORDS, Word, WordSet, words};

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

/// How other languages print a number that is none. These are also words and names.
const NUMBER_WORDS: &[(Garbage, &str)] =
    &[(Garbage::NaN, "nan"), (Garbage::NaN, "NAN"), (Garbage::Infinity, "inf")];

/// Labels after which a number stands, with or without a colon.
static AMOUNTS: WordSet =
    WordSet::new("total subtotal price score average mean sum balance amount count rating tax");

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
                word => (stands_as_word(word, before, after) || is_glued(word, before, after))
                    .then_some(0),
            };
            found.extend(tail.map(|tail| (*kind, start..start + opening.len() + tail)));
        }
    }
    for (kind, word) in NUMBER_WORDS.iter().filter(|row| wanted.is_none_or(|kind| kind == row.0)) {
        let spans = text.match_indices(word).map(|(at, _)| at..at + word.len());
        let spans = spans.filter(|it| {
            let (before, after) = (&text[..it.start], &text[it.end..]);
            stands_for_number(before, after) || wanted.is_some() && ends_a_label(before, after)
        });
        found.extend(spans.map(|span| (*kind, span)));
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

/// Whether a letter could be of one word with Latin ones, which one of a script without case cannot.
fn is_cased(c: char) -> bool {
    c.is_lowercase() || c.is_uppercase()
}

fn letters_before(text: &str) -> &str {
    &text[text.trim_end_matches(is_cased).len()..]
}

fn letters_after(text: &str) -> &str {
    &text[..text.find(|c| !is_cased(c)).unwrap_or(text.len())]
}

fn stands_as_word(word: &str, before: &str, after: &str) -> bool {
    let letters = letters_after(after);
    !before.ends_with(is_cased)
        && (letters.is_empty()
            || letters.starts_with(word)
            || UNITS.contains(&letters) && (word == "NaN" || letters.len() > 1))
}

/// Whether garbage was joined to a word, as in "Adaundefined". "Annulled", "NaNoWriMo" and `isNaN` were not.
fn is_glued(word: &str, before: &str, after: &str) -> bool {
    let (head, tail) = (letters_before(before), letters_after(after));
    let is_word = |it: &str| it.len() > 1 && it.chars().skip(1).all(char::is_lowercase);
    let is_name = |it: &str| is_word(it) && it.starts_with(char::is_uppercase);
    match word {
        "undefined" => true,
        "NaN" => {
            (tail.is_empty() && is_word(head) && head != "is") || (head.is_empty() && is_word(tail))
        }
        "null" => {
            (tail.is_empty() && is_name(head) && head != "Non")
                || (head.is_empty() && is_name(tail))
        }
        _ => false,
    }
}

/// Whether a word is where a number belongs: beside a currency or a unit, or all of a value.
fn stands_for_number(before: &str, after: &str) -> bool {
    if before.ends_with(|c: char| is_cased(c) || c.is_numeric()) || after.starts_with(is_cased) {
        return false;
    }
    let before = before.trim_end_matches('-').trim_end_matches(' ');
    let after = after.trim_start_matches(' ');
    let noun = letters_after(after);
    let ends = |text: &str| text.is_empty() || text.starts_with('\n');
    let is_labelled =
        before.ends_with([':', '=']) || AMOUNTS.has(&Word::new(letters_before(before)));
    before.ends_with(is_currency)
        || after.starts_with(|c| c == '%' || is_currency(c))
        || UNITS.contains(&noun)
        || (is_labelled && ends(&after[noun.len()..]))
        || ((before.is_empty() || before.ends_with('\n')) && ends(after))
}

/// Whether a word ends a line after a short label, as in "Revenue nan", and not a sentence.
fn ends_a_label(before: &str, after: &str) -> bool {
    let label = words(before.rsplit('\n').next().unwrap_or_default());
    let is_last = after.is_empty() || after.starts_with('\n');
    is_last && before.ends_with(' ') && (1..=3).contains(&label.len()) && !SMALL_WORDS.any(&label)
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
        && text.chars().all(|c| is_dash(c) || is_currency(c) || ".,:% ".contains(c))
}
