//! Words reduced to what they mean, so that "Quantities", `qty` and `itemQty` can meet.

use std::cell::RefCell;
use std::collections::HashMap;
use std::sync::LazyLock;

use rust_stemmers::{Algorithm, Stemmer};

/// Words that name the same thing; each stands for the first of its row.
const SYNONYMS: &[&[&str]] = &[
    &["quantity", "qty"],
    &["cart", "basket", "trolley"],
    &["count", "counter", "cnt", "tally"],
    &["number", "num"],
    &["message", "msg"],
    &["button", "btn"],
    &["image", "img", "picture", "photo", "pic"],
    &["price", "cost"],
    &["todo", "task"],
    &["timer", "countdown"],
    &["health", "hp"],
    &["life", "lives"],
    &["navigation", "nav", "navbar"],
    &["description", "desc"],
    &["error", "err"],
    &["remaining", "left"],
    &["password", "pwd", "passwd"],
    &["phone", "tel", "telephone"],
    &["coupon", "promo", "voucher"],
    &["colour", "color"],
    &["favourite", "favorite", "fav"],
    &["login", "signin"],
    &["logout", "signout"],
    &["signup", "register", "registration"],
    &["pay", "payment"],
    &["notification", "notif"],
    &["temperature", "temp"],
    &["average", "avg"],
    &["point", "pts"],
    &["reference", "ref"],
    &["minute", "min", "mins"],
];

/// Pairs of words that are as often written as one.
const COMPOUNDS: &[&str] = &[
    "login",
    "signin",
    "logout",
    "signout",
    "signup",
    "checkout",
    "todo",
    "email",
    "subtotal",
    "username",
    "sidebar",
    "highscore",
    "dropdown",
    "checkbox",
    "wishlist",
    "postcode",
];

const CACHE_LIMIT: usize = 50_000;

/// A word's stem.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub(crate) struct Word([u8; 24]);

fn stem(word: &str) -> Word {
    static STEMMER: LazyLock<Stemmer> = LazyLock::new(|| Stemmer::create(Algorithm::English));
    let mut bytes = [0; 24];
    for (slot, byte) in bytes.iter_mut().zip(STEMMER.stem(word).bytes()) {
        *slot = byte;
    }
    Word(bytes)
}

impl Word {
    pub(crate) fn new(word: &str) -> Self {
        static CANONICAL: LazyLock<HashMap<Word, Word>> = LazyLock::new(|| {
            let pairs = |row: &'static &[&str]| row.iter().map(|word| (stem(word), stem(row[0])));
            SYNONYMS.iter().flat_map(pairs).collect()
        });
        thread_local!(static CACHE: RefCell<HashMap<String, Word>> = RefCell::default());
        CACHE.with_borrow_mut(|cache| {
            if let Some(known) = cache.get(word) {
                return *known;
            }
            if cache.len() >= CACHE_LIMIT {
                cache.clear();
            }
            let stemmed = stem(&word.to_lowercase());
            *cache.entry(word.to_owned()).or_insert(*CANONICAL.get(&stemmed).unwrap_or(&stemmed))
        })
    }
}

/// Splits at punctuation, spaces, digits and `camelCase` humps.
pub(crate) fn pieces(text: &str) -> impl Iterator<Item = &str> {
    let mut rest = text;
    std::iter::from_fn(move || {
        rest = rest.trim_start_matches(|c: char| !c.is_alphanumeric());
        let mut previous = rest.chars().next()?;
        let ends = |(_, c): &(usize, char)| {
            let before = std::mem::replace(&mut previous, *c);
            !c.is_alphanumeric()
                || c.is_numeric() != before.is_numeric()
                || (before.is_lowercase() && c.is_uppercase())
        };
        let (piece, after) =
            rest.split_at(rest.char_indices().find(ends).map_or(rest.len(), |(at, _)| at));
        rest = after;
        Some(piece)
    })
}

/// The words of a phrase or an identifier.
pub(crate) fn words(text: &str) -> Vec<Word> {
    let mut pieces = pieces(text).peekable();
    let mut words = Vec::new();
    while let Some(piece) = pieces.next() {
        let joined = pieces.peek().and_then(|next| compound(piece, next));
        if joined.is_some() {
            pieces.next();
        }
        words.push(Word::new(joined.unwrap_or(piece)));
    }
    words
}

fn compound(first: &str, second: &str) -> Option<&'static str> {
    // "Logging in" and "signed up" are as good as "login" and "signup".
    let verb = ["log", "sign"].into_iter().find(|verb| Word::new(first) == Word::new(verb));
    let first = verb.unwrap_or(first);
    COMPOUNDS.iter().copied().find(|whole| {
        whole.split_at_checked(first.len()).is_some_and(|(head, tail)| {
            head.eq_ignore_ascii_case(first) && tail.eq_ignore_ascii_case(second)
        })
    })
}

/// A table of words, separated by spaces.
pub(crate) struct WordSet {
    source: &'static str,
    words: std::sync::OnceLock<Vec<Word>>,
}

impl WordSet {
    pub(crate) const fn new(source: &'static str) -> Self {
        Self { source, words: std::sync::OnceLock::new() }
    }

    pub(crate) fn has(&self, word: &Word) -> bool {
        self.words
            .get_or_init(|| self.source.split_whitespace().map(Word::new).collect())
            .contains(word)
    }

    pub(crate) fn any(&self, words: &[Word]) -> bool {
        words.iter().any(|word| self.has(word))
    }
}

/// Words that name nothing.
pub(crate) static SMALL_WORDS: WordSet =
    WordSet::new("a an the of to for in on at by with your my our is are was has have you s");

/// The words of a phrase that carry its meaning.
pub(crate) fn content_words(text: &str) -> Vec<Word> {
    let all = words(text);
    let content: Vec<Word> = all.iter().copied().filter(|word| !SMALL_WORDS.has(word)).collect();
    if content.is_empty() { all } else { content }
}
