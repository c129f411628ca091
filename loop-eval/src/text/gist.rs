//! Whether a text says what some other words say, as far as the words themselves show it.

use std::ops::Range;

use super::token::Passage;
use super::word::{SMALL_WORDS, Word, WordSet, pieces, words};

/// Words that a message and a report of it need not share.
static FILLERS: WordSet = WordSet::new(
    "be been being were will would should must need can could do does did had and or that this \
     these it its they them their he his she her we me i there please successfully now just first \
     yet still some any about from enter provide fill choose select give put one way",
);
const DENIALS: &[&str] =
    &["no", "not", "cannot", "t", "never", "nothing", "none", "unable", "failed", "without"];
/// The longest line that may be a message.
const LONGEST: usize = 320;

pub(crate) fn denies(text: &str) -> bool {
    pieces(&text.to_lowercase()).any(|word| DENIALS.contains(&word))
}

/// The words without which a text would say something else.
fn telling(text: &str) -> Vec<Word> {
    let text = text.to_lowercase().replace("n't", " not").replace("n’t", " not");
    let is_denial =
        |word: &Word| DENIALS.iter().chain(&["ca", "wo"]).any(|it| Word::new(it) == *word);
    let mut all = words(&text);
    all.retain(|word| !SMALL_WORDS.has(word) && !FILLERS.has(word) && !is_denial(word));
    all
}

/// Whether a sentence has most of the telling words, so that it may be the same in other words.
pub(crate) fn is_near(gist: &str, text: &str) -> bool {
    let (wanted, said) = (telling(gist), words(text));
    let shared = wanted.iter().filter(|word| said.contains(word)).count();
    said.len() >= 3 && shared * 2 >= wanted.len() && denies(text) == denies(gist)
}

/// Whether a text has another number than the gist before the same word.
fn counts_otherwise(gist: &str, text: &str) -> bool {
    let counts = |text: &str| {
        let pieces: Vec<&str> = pieces(text).collect();
        let pairs =
            pieces.windows(2).filter_map(|it| Some((it[0].parse::<u64>().ok()?, Word::new(it[1]))));
        pairs.collect::<Vec<_>>()
    };
    let said = counts(text);
    counts(gist)
        .iter()
        .any(|wanted| !said.contains(wanted) && said.iter().any(|it| it.1 == wanted.1))
}

/// The lines that say it, or a passage of two lines that does: a toast has a title and a body.
pub(super) fn find(gist: &str, passage: Passage<'_>) -> Vec<Range<usize>> {
    let wanted = telling(gist);
    let says = |span: &Range<usize>| {
        let text = &passage.text[span.clone()];
        let said = if text.len() <= LONGEST { words(text) } else { Vec::new() };
        !wanted.is_empty()
            && wanted.iter().all(|it| said.contains(it))
            && denies(text) == denies(gist)
            && !counts_otherwise(gist, text)
    };
    let lines: Vec<Range<usize>> = passage.lines().map(|line| line.span()).collect();
    let found: Vec<Range<usize>> = lines.iter().filter(|it| says(it)).cloned().collect();
    match lines[..] {
        [ref title, ref body] if found.is_empty() => {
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
            ("it is", "it is", false),
        ] {
            let found = find(gist, Passage { text, tokens: &tokenise(text) });
            assert_eq!(!found.is_empty(), is_said, "{gist} in {text}");
        }
    }
}
