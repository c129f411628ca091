//! How well a phrase fits a name.

use loop_formula::inflect::singular;

use crate::text::word::{SMALL_WORDS, Word, WordSet, content_words, pieces};

/// Words that say what sort of value a thing is, and that markup and people add or leave out.
pub(super) static GENERIC: WordSet = WordSet::new(
    "count number value amount text label display indicator figure field input box badge output \
     readout line row cell wrapper container section panel area view info list button link \
     message js el data id stat tile spec bar pane level",
);
/// Words that say whose a thing is, and that the page may have no need to: "the order total".
pub(super) static OPTIONAL: WordSet = WordSet::new(
    "order cart grand final current overall main player user page game running displayed shown new \
     updated checkout booking bill invoice search todo product item price account due form app top \
     result confirmation confirm loading status validation inline site all",
);
/// Words that turn a plural into its count: "Total Books" for "books".
static COUNTING: WordSet = WordSet::new("total found available");

static STATING: WordSet = WordSet::new("in on");

/// From the worst to the best.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Fit {
    /// One has a telling word that the other lacks: "Total savings" for "the total". It decides nothing.
    Partial,
    /// Only its form or its markup suggests it.
    Implied,
    /// They differ in words that add nothing, or that its surroundings supply.
    Near,
    Full,
}

/// A name that is being looked for.
pub(super) struct Query {
    pub(super) words: Vec<Word>,
    pub(super) quoted: bool,
    is_plural: bool,
    spelling: Vec<String>,
}

fn spelling(text: &str) -> impl Iterator<Item = String> {
    pieces(text).map(str::to_lowercase).map(|it| singular(&it).unwrap_or(it))
}

fn is_loose(word: &Word) -> bool {
    GENERIC.has(word) || OPTIONAL.has(word)
}

impl Query {
    pub(super) fn new(name: &str, quoted: bool) -> Self {
        let is_plural =
            pieces(name).last().is_some_and(|it| singular(&it.to_lowercase()).is_some());
        Self { words: content_words(name), quoted, is_plural, spelling: spelling(name).collect() }
    }

    /// Whether the name adds nothing to a kind's noun, as in "the confirmation dialog".
    pub(super) fn is_descriptive(&self) -> bool {
        !self.quoted && self.words.iter().all(is_loose)
    }

    /// Whether a text has its words in their own form: "Active" has the stem of "Activity".
    pub(super) fn is_spelt(&self, text: &str) -> bool {
        let said: Vec<String> = spelling(text).collect();
        let is_another = |own: &String| {
            !said.contains(own)
                && said.iter().any(|it| {
                    Word::new(it) == Word::new(own) && it.chars().take(3).eq(own.chars().take(3))
                })
        };
        !self.spelling.iter().any(is_another)
    }

    /// Whether a text has its noun in the plural, if it has: "New listing" is not "the listings".
    pub(super) fn agrees_with(&self, text: &str) -> bool {
        let is_one = |it: &str| {
            self.words.last() == Some(&Word::new(it)) && singular(&it.to_lowercase()).is_none()
        };
        !self.is_plural || !pieces(text).any(is_one)
    }

    /// Its last telling word.
    pub(super) fn head(&self) -> Option<&Word> {
        self.words.iter().rev().find(|it| !GENERIC.has(it)).or(self.words.last())
    }

    /// Whether a phrase has any of its words.
    pub(super) fn touches(&self, phrase: &[Word]) -> bool {
        self.words.iter().any(|it| phrase.contains(it))
    }

    /// Whether a phrase has all of its telling words.
    pub(super) fn is_in(&self, phrase: &[Word]) -> bool {
        let is_there = |it: &Word| phrase.contains(it) || !self.quoted && GENERIC.has(it);
        self.touches(phrase) && self.words.iter().all(is_there)
    }

    /// Whether a phrase is this name with words before it: "Recent orders" for "the orders".
    pub(super) fn heads(&self, phrase: &[Word]) -> bool {
        let last = phrase.iter().rev().find(|it| !GENERIC.has(it)).or(phrase.last());
        self.is_in(phrase) && last == self.head()
    }

    /// How well a phrase names it, given the words around that phrase.
    pub(super) fn fit(&self, phrase: &[Word], setting: impl FnOnce() -> Vec<Word>) -> Option<Fit> {
        if !self.touches(phrase) {
            return None;
        }
        // "In progress" is a state, and not the progress.
        if phrase.len() == 2
            && STATING.has(&phrase[0])
            && self.spelling.len() == 1
            && self.words == phrase[1..]
        {
            return Some(Fit::Partial);
        }
        let is_own = |it: &&Word| !SMALL_WORDS.has(it) || self.words.contains(it);
        let own: Vec<Word> = phrase.iter().filter(is_own).copied().collect();
        // The words of a quoted name stand together: "Workout logged" is not "Log a workout".
        if self.quoted && !own.windows(self.words.len()).any(|it| it == self.words) {
            return None;
        }
        let extra: Vec<&Word> = own.iter().filter(|it| !self.words.contains(it)).collect();
        let mut missing: Vec<&Word> = self.words.iter().filter(|it| !own.contains(it)).collect();
        if extra.is_empty() && missing.is_empty() {
            return Some(Fit::Full);
        }
        // "The lamp price" is a price near "lamp", and not the word "lamp" near a price.
        if self.head().is_some_and(|head| missing.contains(&head)) {
            return None;
        }
        let is_counted = missing.iter().any(|it| GENERIC.has(it));
        missing.retain(|it| !GENERIC.has(it));
        if !missing.is_empty() {
            let setting = setting();
            missing.retain(|it| !setting.contains(it));
        }
        let adds_nothing = |it: &&Word| {
            is_loose(it) && !self.quoted || COUNTING.has(it) && (is_counted || !self.quoted)
        };
        // "The order total" can be the "Total", but not the "Cart total".
        let is_another = !missing.is_empty() && extra.iter().any(|it| !GENERIC.has(it));
        let is_near = !is_another
            && extra.iter().all(adds_nothing)
            && missing.iter().all(|it| OPTIONAL.has(it) || COUNTING.has(it));
        Some(if is_near { Fit::Near } else { Fit::Partial })
    }
}
