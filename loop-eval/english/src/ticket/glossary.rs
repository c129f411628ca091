//! The phrases of a page, each with the kinds of thing that it names.

use std::collections::HashMap;

use loop_formula::inflect::singular;
use loop_formula::{Kind, Named, Pick, Thing, What};

use crate::words::has;

const MAX_PHRASES: usize = 6_000;
const MAX_WORDS: usize = 40;

#[derive(Debug, Clone)]
struct Phrase {
    text: String,
    words: Vec<String>,
    kinds: Vec<Kind>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Glossary {
    phrases: Vec<Phrase>,
    by_words: HashMap<Vec<String>, usize>,
    /// The phrases that have each word.
    by_word: HashMap<String, Vec<usize>>,
    has_names: bool,
}

/// A text's words and numbers, in lower case and in the singular.
pub(super) fn words(text: &str) -> Vec<String> {
    let all = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    all.map(str::to_lowercase).map(|it| singular(&it).unwrap_or(it)).collect()
}

impl Glossary {
    pub(crate) fn add(&mut self, text: &str, kind: Option<Kind>) {
        // A label is known without its value, and a title without its count.
        let bare = text.split([':', '(']).next().unwrap_or(text);
        let bare = bare.trim_end_matches(|c: char| {
            c == '*'
                || c.is_whitespace()
                || c.is_numeric() && matches!(kind, Some(Kind::Tab | Kind::Button))
        });
        if bare.len() < text.len()
            && bare.contains(char::is_alphabetic)
            && kind.is_some_and(|it| !matches!(it, Kind::Item | Kind::Cell))
        {
            self.add(bare, kind);
        }
        let words = words(text);
        if words.is_empty()
            || words.len() > MAX_WORDS
            || self.phrases.len() >= MAX_PHRASES && kind.is_none()
            || self.phrases.len() >= 2 * MAX_PHRASES
        {
            return;
        }
        self.has_names |= kind.is_some();
        let at = *self.by_words.entry(words.clone()).or_insert_with(|| {
            for word in &words {
                self.by_word.entry(word.clone()).or_default().push(self.phrases.len());
            }
            self.phrases.push(Phrase { text: text.to_owned(), words, kinds: Vec::new() });
            self.phrases.len() - 1
        });
        let phrase = &mut self.phrases[at];
        phrase.kinds.extend(kind.filter(|it| !phrase.kinds.contains(it)));
    }

    pub(super) fn has_names(&self) -> bool {
        self.has_names
    }

    /// What a text names, if it is the whole of a phrase.
    pub(super) fn whole(&self, text: &str) -> Option<&[Kind]> {
        self.by_words.get(&words(text)).map(|at| &self.phrases[*at].kinds[..])
    }

    /// The phrases that have all of a text's words.
    fn having<'a>(&'a self, wanted: &'a [String]) -> impl Iterator<Item = &'a Phrase> {
        let mut all =
            wanted.first().and_then(|it| self.by_word.get(it)).cloned().unwrap_or_default();
        all.dedup();
        all.into_iter()
            .map(|at| &self.phrases[at])
            .filter(|it| wanted.iter().all(|word| it.words.contains(word)))
    }

    /// Each phrase that has a text's words side by side, with what it names.
    pub(super) fn containing(&self, text: &str) -> Vec<(String, Vec<Kind>)> {
        let wanted = words(text);
        let all =
            self.having(&wanted).filter(|it| it.words.windows(wanted.len()).any(|it| it == wanted));
        all.map(|it| (it.text.clone(), it.kinds.clone())).collect()
    }

    /// The phrases of a kind that have all of a text's words, the shortest first.
    pub(super) fn of_kind(&self, text: &str, kind: Kind) -> Vec<String> {
        let wanted = words(text);
        let mut all: Vec<&Phrase> =
            self.having(&wanted).filter(|it| it.kinds.contains(&kind)).collect();
        all.sort_by_key(|it| it.words.len());
        all.into_iter().map(|it| it.text.clone()).collect()
    }

    /// Whether each word of a text is somewhere on the page.
    pub(super) fn knows(&self, text: &str) -> bool {
        words(text).iter().all(|it| self.by_word.contains_key(it))
    }

    /// Whether a word comes right after a number somewhere: "47 min", "3 bedrooms".
    pub(super) fn follows_number(&self, word: &str) -> bool {
        let wanted = words(word);
        let is_pair =
            |it: &[String]| it[0].ends_with(char::is_numeric) && Some(&it[1]) == wanted.first();
        self.having(&wanted).any(|it| it.words.windows(2).any(is_pair))
    }

    /// The one title of an item that has all of some words.
    pub(super) fn title_with(&self, text: &str) -> Option<String> {
        let mut all = self.of_kind(text, Kind::Item);
        all.pop().filter(|it| all.is_empty() && words(it).len() <= 14)
    }

    /// Whether a button or a link has all of some words, but for the small ones.
    pub(super) fn offers(&self, text: &str) -> bool {
        let telling: Vec<&str> = text
            .split(' ')
            .filter(|it| !has("the a an my their your to it them again", it))
            .collect();
        [Kind::Button, Kind::Link, Kind::Tab]
            .into_iter()
            .any(|it| !self.of_kind(&telling.join(" "), it).is_empty())
    }

    /// Whether items have these words in them.
    pub(super) fn is_detail(&self, text: &str) -> bool {
        !self.of_kind(text, Kind::Cell).is_empty() || !self.of_kind(text, Kind::Column).is_empty()
    }

    /// Whether these words label a figure of the page, and nothing that it lists.
    pub(super) fn is_figure(&self, text: &str) -> bool {
        self.of_kind(text, Kind::Label).len() == 1
            && self.of_kind(text, Kind::Section).is_empty()
            && self.of_kind(text, Kind::Navigation).is_empty()
    }

    /// Whether a thing's name is one that the page gives to such a thing.
    pub(crate) fn grounds(&self, thing: &Thing) -> bool {
        let What::Named(Named { name: Some(name), kind, quoted, saying, .. }) = &thing.what else {
            return true;
        };
        let kinds = self.whole(name).unwrap_or_default();
        let is = |kind| !self.of_kind(name, kind).is_empty();
        match kind {
            None if *quoted
                || saying.is_some()
                || thing.such_that.is_some()
                || thing.pick != Pick::The =>
            {
                *quoted
                    || self.knows(name)
                    || !name.contains(' ') && (saying.is_some() || thing.such_that.is_some())
            }
            None => {
                kinds.contains(&Kind::Label)
                    || kinds.contains(&Kind::Field)
                    || kinds.contains(&Kind::Column)
                    || is(Kind::Label) && !is(Kind::Navigation)
                    || thing.within.is_some() && is(Kind::Column)
            }
            Some(Kind::Section) => is(Kind::Section) || is(Kind::Heading),
            Some(_) => *quoted || self.knows(name),
        }
    }
}
