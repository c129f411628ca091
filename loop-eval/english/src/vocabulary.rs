//! The phrases that an app shows and a script types, which mark names that have no quotes.

use std::collections::HashSet;

use loop_formula::inflect::singular;
use loop_formula::{KIND_NOUNS, Kind, Medium};

use super::meaning::NounClass;
use super::ticket::Glossary;
use super::token::{Token, TokenClass, sentences};
use super::words::{COPULAS, NEGATIONS, has, is_plain_word};

/// The most words in a phrase that could be a name or a value.
const MAX_WORDS: usize = 12;
/// The most phrases that are kept, so that a long recording takes no more room than a short one.
const MAX_PHRASES: usize = 50_000;

/// What a recording calls things.
#[derive(Debug, Clone, Default)]
pub struct Vocabulary {
    /// Each text, in lower case, with its words one space apart.
    whole: HashSet<String>,
    /// Each run of words in those that opens with a capital, as it was written.
    named: HashSet<String>,
    seen: HashSet<String>,
    /// Each word of them all, in lower case and in the singular.
    words: HashSet<String>,
    /// What each step that acts does, in lower case.
    steps: Vec<Option<String>>,
    pub(crate) glossary: Glossary,
    /// What the recording is of.
    pub medium: Medium,
}

impl Vocabulary {
    /// That of a recording of which nothing else is known.
    pub fn of(medium: Medium) -> Self {
        Self { medium, ..Self::default() }
    }

    /// Takes a text that was on screen, or that a step typed or named.
    pub fn add(&mut self, text: &str) {
        let text = text.trim();
        if self.words.len() < MAX_PHRASES {
            self.words.extend(words_of(text));
        }
        let is_short = text.len() <= 12 * MAX_WORDS && text.contains(char::is_alphabetic);
        if !is_short || self.seen.len() >= MAX_PHRASES || !self.seen.insert(text.to_owned()) {
            return;
        }
        self.glossary.add(text, None);
        let tokens = sentences(text).concat();
        self.whole.insert(spelling(&tokens).to_lowercase());
        for start in
            (0..tokens.len()).filter(|at| tokens.len() <= MAX_WORDS && is_marked(&tokens[*at]))
        {
            self.named.extend((start + 1..=tokens.len()).map(|end| spelling(&tokens[start..end])));
        }
    }

    /// Takes a phrase of the page with the kind of thing that it names, as `Scene::glossary` gives it.
    pub fn add_name(&mut self, text: &str, kind: Kind) {
        self.glossary.add(text, Some(kind));
    }

    /// Takes a step that acts, with its action, selector, label and value if all are known.
    pub fn add_step(&mut self, words: Option<&str>) {
        self.steps.push(words.map(str::to_lowercase));
    }

    /// Whether the script does something, so that a sentence may tell of that.
    pub(crate) fn has_steps(&self) -> bool {
        !self.steps.is_empty()
    }

    /// Whether a step may be called by a word. With no script to go by, any may.
    pub(crate) fn may_have(&self, word: &str) -> bool {
        !self.has_steps() || self.steps.contains(&None) || self.is_in_step(word)
    }

    /// Whether it has the texts of a recording, so that a word's being unknown tells something.
    pub(crate) fn is_of_recording(&self) -> bool {
        !self.words.is_empty() && !self.steps.contains(&None)
    }

    /// Whether its texts have all of some words.
    pub(crate) fn knows(&self, word: &str) -> bool {
        words_of(word).all(|it| self.words.contains(&it))
    }

    /// Whether a step is known to have a word.
    pub(crate) fn is_in_step(&self, word: &str) -> bool {
        let stem: String = word.chars().take(4).collect();
        self.steps.iter().flatten().any(|it| it.contains(&stem))
    }

    /// Whether the last step that acts has some words.
    pub(crate) fn is_in_last_step(&self, words: &str) -> bool {
        self.steps.last().into_iter().flatten().any(|it| it.contains(&words.to_lowercase()))
    }

    /// Whether these words are all of a text, or a part of one that opens with a capital.
    pub(crate) fn has_run(&self, words: &[Token]) -> bool {
        self.shows(words) || self.named.contains(&spelling(words))
    }

    /// Whether these words, in any case, are all of a text.
    pub(crate) fn shows(&self, words: &[Token]) -> bool {
        self.whole.contains(&spelling(words).to_lowercase())
    }

    /// Where a name can end that opens with the first of these tokens, the longest first.
    pub(crate) fn name_ends(&self, tokens: &[Token]) -> Vec<usize> {
        let is_name = |end: &usize| {
            let (words, last) = (&tokens[..*end], &tokens[end - 1]);
            let is_whole = self.shows(words);
            // Only a whole text can hold a word that would carry the sentence's own logic.
            let is_logic = |it: &Token| has(NEGATIONS, &it.key) || has(COPULAS, &it.key);
            let is_part =
                !words.iter().any(is_logic) && (is_marked(last) || is_plain_word(&last.key));
            (is_whole || is_part)
                && last.class != TokenClass::Punctuation
                && words[0].class != TokenClass::Punctuation
                && (self.named.contains(&spelling(words)) || is_whole && is_marked(&words[0]))
        };
        let plain = tokens.iter().take(MAX_WORDS).take_while(|it| !it.is_quoted()).count();
        (1..=plain).rev().filter(is_name).collect()
    }

    /// The tokens, with each title that could be taken for prose as one text: "Loft in Old Town",
    /// "Fix footer links", "ada_l".
    pub(crate) fn quote_titles(&self, tokens: &[Token]) -> Vec<Token> {
        let (mut quoted, mut at) = (Vec::new(), 0);
        while let Some(first) = tokens.get(at) {
            let is_title = |end: &usize| {
                let words = &tokens[at..at + end];
                let is_small = |it: &Token| it.class == TokenClass::Word && !is_plain_word(&it.key);
                let last = &words[end - 1];
                let has_capitals = last.is_capitalised() && words.iter().any(is_small);
                // "Search results" are things, whether or not a heading says so.
                let head = singular(&last.key).unwrap_or_else(|| last.key.clone());
                let is_noun = *end == 2
                    && KIND_NOUNS.iter().any(|(_, nouns)| nouns.contains(&head.as_str()))
                    || NounClass::of(&head).is_some()
                    || tokens
                        .get(at + end)
                        .is_some_and(|it| has("are were have show contain", &it.key));
                let is_sentence_case = !last.is_capitalised()
                    && is_plain_word(&last.key)
                    && !last.key.ends_with("ed")
                    && !is_noun
                    && words.iter().all(|it| it.class == TokenClass::Word);
                *end > 1
                    && first.is_capitalised()
                    && (has_capitals || is_sentence_case && !has("the a an my your", &first.key))
                    && !words.iter().any(|it| has(NEGATIONS, &it.key) || has(COPULAS, &it.key))
                    && self.shows(words)
            };
            let is_handle = first.class == TokenClass::Word
                && first.text.contains('_')
                && self.shows(&tokens[at..=at]);
            let length =
                self.name_ends(&tokens[at..]).into_iter().find(is_title).or(is_handle.then_some(1));
            quoted.push(
                length.map_or_else(|| first.clone(), |it| Token::quoting(&tokens[at..at + it])),
            );
            at += length.unwrap_or(1);
        }
        quoted
    }
}

/// Whether a token is written as a name or a code is, and not as prose.
pub(crate) fn is_marked(token: &Token) -> bool {
    match token.class {
        TokenClass::Word | TokenClass::Ordinal(_) => token.text.contains(char::is_uppercase),
        TokenClass::Code | TokenClass::Number(_) => true,
        TokenClass::Quoted | TokenClass::Backticked | TokenClass::Punctuation => false,
    }
}

fn spelling(tokens: &[Token]) -> String {
    let words = tokens.iter().filter(|it| it.class != TokenClass::Punctuation);
    words.map(|it| it.text.replace('’', "'")).collect::<Vec<_>>().join(" ")
}

/// The words of a text, in lower case and in the singular.
fn words_of(text: &str) -> impl Iterator<Item = String> {
    let words = text.split(|c: char| !c.is_alphabetic()).filter(|it| !it.is_empty());
    words.map(str::to_lowercase).map(|it| singular(&it).unwrap_or(it))
}
