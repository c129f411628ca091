//! Whether a text says what some other words say, as far as the words themselves show it.

use std::ops::Range;

use super::token::Passage;
use super::word::{SMALL_WORDS, Word, WordSet, pieces, words};

/// Words that a message and a report of it need not share.
static FILLERS: WordSet = WordSet::new(
    "be been being were will would should must need can could do does did had and or that this \
     these it its they them their he his she her we me i there please successfully now just first \
     yet still some any about from enter provide fill choose select give put way",
);
const DENIALS: &[&str] =
    &["no", "not", "cannot", "t", "never", "nothing", "none", "unable", "failed", "without"];
/// Words that say the same, each with the one that stands for it.
const SAME: &[(&str, &str)] = &[
    ("one", "1"),
    ("two", "2"),
    ("three", "3"),
    ("four", "4"),
    ("five", "5"),
    ("six", "6"),
    ("seven", "7"),
    ("eight", "8"),
    ("nine", "9"),
    ("ten", "10"),
    ("eleven", "11"),
    ("twelve", "12"),
    ("fifteen", "15"),
    ("twenty", "20"),
    ("thirty", "30"),
    ("fifty", "50"),
    ("sent", "send"),
    ("paid", "pay"),
    ("kept", "keep"),
    ("made", "make"),
    ("chars", "characters"),
    ("removed", "deleted"),
    ("cancelled", "canceled"),
];
/// Denials that are one word, or a request, spelt out.
const SPELT_OUT: &[(&str, &str)] = &[
    ("invalid", "not valid"),
    ("enter a valid", "not valid"),
    ("unavailable", "not available"),
    ("incorrect", "not correct"),
    ("wrong", "not correct"),
    ("unsaved", "not saved"),
];
/// Verbs whose object is the point of a message: "Add criteria to score options" asks for no options.
static ASKING: WordSet = WordSet::new("add create upload");
/// The lines of a toast that are its buttons.
static BUTTONS: WordSet = WordSet::new("close dismiss undo ok retry view x");
/// The longest line that may be a message.
const LONGEST: usize = 320;

pub(crate) fn denies(text: &str) -> bool {
    pieces(&text.to_lowercase()).any(|word| DENIALS.contains(&word))
}

fn same(word: &str) -> &str {
    SAME.iter().find(|row| row.0 == word).map_or(word, |row| row.1)
}

/// A text's words, each as the one that stands for it.
fn plain_words(text: &str) -> Vec<Word> {
    let lower = text.to_lowercase();
    words(&pieces(&lower).map(same).collect::<Vec<_>>().join(" "))
}

/// The words without which a text would say something else.
fn telling(text: &str) -> Vec<Word> {
    let text = text.to_lowercase().replace("n't", " not").replace("n’t", " not");
    // "One" is as often "a" as it is a count.
    let text = pieces(&text).filter(|it| *it != "one").collect::<Vec<_>>().join(" ");
    let is_denial =
        |word: &Word| DENIALS.iter().chain(&["ca", "wo"]).any(|it| Word::new(it) == *word);
    let mut all = plain_words(&text);
    all.retain(|word| !SMALL_WORDS.has(word) && !FILLERS.has(word) && !is_denial(word));
    all
}

/// Whether a sentence has most of the telling words, so that it may be the same in other words.
pub(crate) fn is_near(gist: &str, text: &str) -> bool {
    let (wanted, said) = (telling(gist), plain_words(text));
    let shared = wanted.iter().filter(|word| said.contains(word)).count();
    said.len() >= 3 && shared * 2 >= wanted.len() && denies(text) == denies(gist)
}

/// Whether a text has another number than the gist before the same word.
fn counts_otherwise(gist: &str, text: &str) -> bool {
    let counts = |text: &str| {
        let text = text.to_lowercase();
        let pieces: Vec<&str> = pieces(&text).map(same).collect();
        let pairs =
            pieces.windows(2).filter_map(|it| Some((it[0].parse::<u64>().ok()?, Word::new(it[1]))));
        pairs.collect::<Vec<_>>()
    };
    let said = counts(text);
    counts(gist)
        .iter()
        .any(|wanted| !said.contains(wanted) && said.iter().any(|it| it.1 == wanted.1))
}

/// Whether a text has the verb that a gist opens with, and another object for it.
fn asks_otherwise(gist: &str, text: &str) -> bool {
    let (wanted, said) = (telling(gist), telling(text));
    let [verb, object] = wanted[..] else { return false };
    let mut after = said.iter().skip_while(|it| **it != verb).skip(1).take(3).peekable();
    ASKING.has(&verb)
        && after.peek().is_some()
        && !after.any(|it| *it == object)
        && !said.iter().take_while(|it| **it != verb).any(|it| *it == object)
}

/// The ways to write a text: as it is, with its hyphens closed up, and with its denials spelt out.
fn spellings(text: &str) -> [String; 3] {
    let lower = text.to_lowercase();
    let spelt = SPELT_OUT.iter().fold(lower.clone(), |text, (from, to)| text.replace(from, to));
    [lower.replace(['-', '‐', '‑'], ""), spelt, lower]
}

/// The lines that say it, or a passage of two lines that does: a toast has a title and a body.
pub(super) fn find(gist: &str, passage: Passage<'_>) -> Vec<Range<usize>> {
    let gists = spellings(gist).map(|gist| (telling(&gist), gist));
    let says = |span: &Range<usize>| {
        let text = &passage.text[span.clone()];
        let fits = |((wanted, gist), text): (&(Vec<Word>, String), String)| {
            let said = plain_words(&text);
            !wanted.is_empty()
                && wanted.iter().all(|it| said.contains(it))
                && denies(&text) == denies(gist)
                && !asks_otherwise(gist, &text)
        };
        text.len() <= LONGEST
            && gists.iter().zip(spellings(text)).any(fits)
            && !counts_otherwise(gist, text)
    };
    let is_furniture = |line: &&Range<usize>| {
        let text = &passage.text[(*line).clone()];
        words(text).iter().all(|it| BUTTONS.has(it)) || super::moment::is_moment(text)
    };
    let lines: Vec<Range<usize>> = passage.lines().map(|line| line.span()).collect();
    let found: Vec<Range<usize>> = lines.iter().filter(|it| says(it)).cloned().collect();
    match lines.iter().filter(|it| !is_furniture(it)).take(3).collect::<Vec<_>>()[..] {
        [title, body] if found.is_empty() => {
            Some(title.start..body.end).into_iter().filter(says).collect()
        }
        _ => found,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::token::tokenise;

    #[test]
    fn the_telling_words_and_the_denial_must_agree() {
        for (gist, text, is_said) in [
            ("my changes have been saved", "Changes saved successfully", true),
            ("my changes have been saved", "Changes could not be saved", false),
            ("this cannot be undone", "This action can't be undone.", true),
            ("this can be undone", "This action cannot be undone.", false),
            ("add at least one role", "Error\nPlease add at least one role", true),
            ("add at least one skill", "Please add at least one role", false),
            ("the rule is invalid", "Rule\nInvalid", true),
            ("the rule is invalid", "Rule\nSaved\nInvalid", false),
            ("1 meal was kept", "Made a 5-day plan and kept 1 meal", true),
            ("5 meals were kept", "Made a 5-day plan and kept 1 meal", false),
            ("add options first", "Add criteria first to start scoring options.", false),
            ("it is", "it is", false),
        ] {
            let found = find(gist, Passage { text, tokens: &tokenise(text) });
            assert_eq!(!found.is_empty(), is_said, "{gist} in {text}");
        }
    }
}
