//! The phrases of a page, each with the kinds of thing that it names.

use std::collections::HashMap;

use loop_formula::inflect::singular;
use loop_formula::{Description, Kind, Named, Pick, Thing};

use super::cues::SMALL_WORDS;
use crate::words::has;

const MAX_PHRASES: usize = 6_000;
const MAX_WORDS: usize = 40;
const MAX_NOTICES: usize = 4;
/// How many letters two forms of a word share.
const STEM: usize = 4;
/// The most words in a title that a formula quotes.
const MAX_TITLE: usize = 14;

/// What stands beside a value and says what it is.
pub(super) const LABELS: &[Kind] = &[Kind::Label, Kind::Field, Kind::Dropdown, Kind::Column];
/// What may have a value in it or beside it.
pub(super) const HOLDERS: &[Kind] = &[
    Kind::Label,
    Kind::Field,
    Kind::Dropdown,
    Kind::Column,
    Kind::Slider,
    Kind::Tab,
    Kind::Section,
];

#[derive(Debug, Clone)]
pub(super) struct GlossaryEntry {
    pub(super) text: String,
    words: Vec<String>,
    pub(super) kinds: Vec<Kind>,
}

#[derive(Debug, Clone, Default)]
pub(crate) struct Glossary {
    entries: Vec<GlossaryEntry>,
    by_words: HashMap<Vec<String>, usize>,
    /// The entries that have each word.
    by_word: HashMap<String, Vec<usize>>,
    has_names: bool,
}

/// A text's words and numbers, in lower case and in the singular.
pub(super) fn words(text: &str) -> Vec<String> {
    let all = text.split(|c: char| !c.is_alphanumeric()).filter(|it| !it.is_empty());
    all.map(str::to_lowercase).map(|it| singular(&it).unwrap_or(it)).collect()
}

/// A label without its value, or a title without its count.
fn bare(text: &str, kind: Kind) -> Option<&str> {
    let has_count = matches!(kind, Kind::Tab | Kind::Button);
    let is_extra = |c: char| c == '*' || c.is_whitespace() || c.is_numeric() && has_count;
    let bare = text.split([':', '(']).next()?.trim_end_matches(is_extra);
    let is_name = bare.len() < text.len() && bare.contains(char::is_alphabetic);
    (is_name && !matches!(kind, Kind::Item | Kind::Cell)).then_some(bare)
}

impl Glossary {
    pub(crate) fn add(&mut self, text: &str, kind: Option<Kind>) {
        for text in kind.and_then(|it| bare(text, it)).into_iter().chain([text]) {
            self.insert(text, kind);
        }
    }

    fn insert(&mut self, text: &str, kind: Option<Kind>) {
        let words = words(text);
        // Texts of no kind must leave room for those that have one.
        let room = if kind.is_some() { 2 * MAX_PHRASES } else { MAX_PHRASES };
        if words.is_empty() || words.len() > MAX_WORDS || self.entries.len() >= room {
            return;
        }
        self.has_names |= kind.is_some();
        let new = self.entries.len();
        let at = *self.by_words.entry(words.clone()).or_insert(new);
        if at == new {
            for word in &words {
                let having = self.by_word.entry(word.clone()).or_default();
                having.extend((having.last() != Some(&new)).then_some(new));
            }
            self.entries.push(GlossaryEntry { text: text.to_owned(), words, kinds: Vec::new() });
        }
        let kinds = &mut self.entries[at].kinds;
        kinds.extend(kind.filter(|it| !kinds.contains(it)));
    }

    pub(super) fn has_names(&self) -> bool {
        self.has_names
    }

    /// What a text names, if it is the whole of a phrase.
    pub(super) fn whole(&self, text: &str) -> Option<&[Kind]> {
        self.by_words.get(&words(text)).map(|at| &self.entries[*at].kinds[..])
    }

    /// Whether a text is the whole name of one of some kinds of thing.
    pub(super) fn names(&self, text: &str, kinds: &[Kind]) -> bool {
        self.whole(text).is_some_and(|own| kinds.iter().any(|it| own.contains(it)))
    }

    /// Whether the name of one of some kinds of thing has all of a text's words.
    pub(super) fn has_part(&self, text: &str, kinds: &[Kind]) -> bool {
        self.having(text).any(|own| kinds.iter().any(|it| own.kinds.contains(it)))
    }

    /// What a text names, or else what it is a part of.
    pub(super) fn kinds_of(&self, text: &str) -> Vec<Kind> {
        let whole = self.whole(text).unwrap_or_default();
        if whole.iter().any(|it| *it != Kind::Message) {
            return whole.to_vec();
        } else if self.has_part(text, &[Kind::Item]) && text.contains(char::is_alphabetic) {
            return vec![Kind::Item];
        }
        let parts = self.containing(text);
        let is_part_of = |kind: &Kind| parts.iter().any(|it| it.kinds.contains(kind));
        [Kind::Toast, Kind::Cell, Kind::Message].into_iter().filter(is_part_of).collect()
    }

    /// The phrases that have all of a text's words.
    fn having(&self, text: &str) -> impl Iterator<Item = &GlossaryEntry> + use<'_> {
        let wanted = words(text);
        let lists = wanted.iter().map(|it| self.by_word.get(it).map_or(&[][..], Vec::as_slice));
        let rarest = lists.min_by_key(|it| it.len()).unwrap_or_default();
        let all = rarest.iter().map(|at| &self.entries[*at]);
        all.filter(move |it| wanted.iter().all(|word| it.words.contains(word)))
    }

    /// The phrases that have a text's words side by side.
    pub(super) fn containing(&self, text: &str) -> Vec<&GlossaryEntry> {
        let wanted = words(text);
        let has_run =
            |it: &&GlossaryEntry| it.words.windows(wanted.len().max(1)).any(|it| it == wanted);
        self.having(text).filter(has_run).collect()
    }

    /// The phrases of a kind that have all of a text's words, the shortest first.
    pub(super) fn of_kind(&self, text: &str, kind: Kind) -> Vec<&str> {
        let mut all: Vec<_> = self.having(text).filter(|it| it.kinds.contains(&kind)).collect();
        all.sort_by_key(|it| it.words.len());
        all.into_iter().map(|it| it.text.as_str()).collect()
    }

    /// Whether each word of a text is somewhere on the page.
    pub(super) fn knows(&self, text: &str) -> bool {
        words(text).iter().all(|it| self.by_word.contains_key(it))
    }

    /// Whether a word comes right after a number somewhere: "47 min", "3 bedrooms".
    pub(super) fn follows_number(&self, word: &str) -> bool {
        let wanted = words(word);
        let is_pair =
            |it: &[String]| it[0].ends_with(char::is_numeric) && it.last() == wanted.first();
        self.having(word).any(|it| it.words.windows(2).any(is_pair))
    }

    /// Whether a word is in one phrase with two numbers: "2 of 9 done".
    pub(super) fn has_with_number(&self, word: &str) -> bool {
        let is_number = |it: &&String| it.starts_with(char::is_numeric);
        self.having(word).any(|it| it.words.iter().filter(is_number).count() > 1)
    }

    /// The one title of an item that has all of some words.
    pub(super) fn title_with(&self, text: &str) -> Option<&str> {
        let [title] = self.of_kind(text, Kind::Item)[..] else { return None };
        (words(title).len() <= MAX_TITLE).then_some(title)
    }

    /// The one label that has some words in another form: "Total Spent" for "total spend".
    pub(super) fn label_like(&self, text: &str) -> Option<&str> {
        let stems = |text: &str| -> Vec<String> {
            words(text).iter().map(|it| it.chars().take(STEM).collect()).collect()
        };
        let (first, _) = text.split_once(' ')?;
        let mut all = self.of_kind(first, Kind::Label);
        all.retain(|it| stems(it) == stems(text));
        if let [only] = all[..] { Some(only) } else { None }
    }

    /// Whether a button or a link has all of some words, but for the small ones.
    pub(super) fn offers(&self, text: &str) -> bool {
        let telling: Vec<&str> = text.split(' ').filter(|it| !has(SMALL_WORDS, it)).collect();
        self.has_part(&telling.join(" "), &[Kind::Button, Kind::Link, Kind::Tab])
    }

    /// The texts that say that there is nothing to list: "No orders yet".
    pub(super) fn empty_notices(&self) -> Vec<String> {
        let is_notice = |it: &&GlossaryEntry| {
            let is_page_text =
                |it: &Kind| matches!(it, Kind::Message | Kind::Heading | Kind::Section);
            it.words.len() > 1 && it.words[0] == "no" && it.kinds.iter().any(is_page_text)
        };
        self.having("no").filter(is_notice).take(MAX_NOTICES).map(|it| it.text.clone()).collect()
    }

    /// Whether items have these words in them.
    pub(super) fn is_detail(&self, text: &str) -> bool {
        self.has_part(text, &[Kind::Cell, Kind::Column])
    }

    /// Whether these words label a figure of the page, and nothing that it lists.
    pub(super) fn is_figure(&self, text: &str) -> bool {
        self.of_kind(text, Kind::Label).len() == 1
            && !self.has_part(text, &[Kind::Section, Kind::Navigation])
    }

    /// Whether a thing's name is one that the page gives to such a thing.
    pub(crate) fn grounds(&self, thing: &Thing) -> bool {
        let Description::Named(Named { name: Some(name), kind, quoted, saying, .. }) = &thing.what
        else {
            return true;
        };
        let is = |kind| self.has_part(name, &[kind]);
        let is_described = saying.is_some() || thing.such_that.is_some();
        match kind {
            None if *quoted => true,
            None if is_described => self.knows(name) || !name.contains(' '),
            None if thing.pick != Pick::The => self.knows(name),
            None => {
                self.names(name, &[Kind::Label, Kind::Field, Kind::Column])
                    || is(Kind::Label) && !is(Kind::Navigation)
                    || thing.within.is_some() && is(Kind::Column)
            }
            Some(Kind::Section) => is(Kind::Section) || is(Kind::Heading),
            Some(_) => *quoted || self.knows(name),
        }
    }
}
