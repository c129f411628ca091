//! Word lists and phrase tables, compiled on first use.
//!
//! `"show~ up|come~ into view|be/get displayed again?"` has three phrases. In a phrase, `/` parts
//! the words that can fill a place, `?` makes a place optional and `~` allows any form of a verb.
//!
//! Reading a clause takes thousands of look-ups, nearly all of which miss, so words are compared by
//! their fingerprints and a miss costs one test of a bit.

use std::sync::OnceLock;

use super::inflect::verb_forms;
use super::token::Token;

/// A word's 64-bit FNV-1a hash.
pub(super) fn fingerprint(word: &str) -> u64 {
    let (mut hash, mut bytes) = (0xcbf2_9ce4_8422_2325_u64, word.as_bytes());
    while let [byte, rest @ ..] = bytes {
        (hash, bytes) = ((hash ^ *byte as u64).wrapping_mul(0x0100_0000_01b3), rest);
    }
    hash
}

struct Place {
    words: Vec<u64>,
    optional: bool,
}

impl Place {
    fn new(notation: &str) -> Self {
        let mut words = Vec::new();
        for word in notation.trim_end_matches('?').split('/') {
            match word.strip_suffix('~') {
                Some(verb) => words.extend(verb_forms(verb).iter().map(|form| fingerprint(form))),
                None => words.push(fingerprint(word)),
            }
        }
        Self { words, optional: notation.ends_with('?') }
    }
}

/// A compiled list or table.
pub(super) struct Index {
    /// A bit for each word that begins an entry.
    sieve: [u64; 64],
    /// Those words in order, each with its phrase.
    openers: Vec<(u64, usize)>,
    /// Each phrase's row and places.
    phrases: Vec<(usize, Vec<Place>)>,
}

impl Index {
    fn new(mut openers: Vec<(u64, usize)>, phrases: Vec<(usize, Vec<Place>)>) -> Self {
        openers.sort_unstable();
        openers.dedup();
        let mut sieve = [0; 64];
        for (word, _) in &openers {
            sieve[(word >> 32) as usize % 64] |= 1 << (word % 64);
        }
        Self { sieve, openers, phrases }
    }

    /// Words with spaces between them.
    pub(super) fn of_words(list: &str) -> Self {
        let words = list.split_ascii_whitespace().map(|word| (fingerprint(word), 0));
        Self::new(words.collect(), Vec::new())
    }

    /// Rows of phrases.
    pub(super) fn of_phrases<'a>(rows: impl IntoIterator<Item = &'a str>) -> Self {
        let (mut openers, mut phrases) = (Vec::new(), Vec::new());
        for (row, notation) in rows.into_iter().enumerate() {
            for phrase in notation.split('|') {
                let places: Vec<Place> = phrase.split_ascii_whitespace().map(Place::new).collect();
                let optional = places.iter().take_while(|place| place.optional).count();
                let first = places.iter().take(optional + 1).flat_map(|place| &place.words);
                openers.extend(first.map(|word| (*word, phrases.len())));
                phrases.push((row, places));
            }
        }
        Self::new(openers, phrases)
    }

    /// Whether an entry may begin with a word.
    pub(super) fn may_have(&self, word: u64) -> bool {
        self.sieve[(word >> 32) as usize % 64] & (1 << (word % 64)) != 0
    }

    pub(super) fn has(&self, word: u64) -> bool {
        self.may_have(word) && self.openers.binary_search(&(word, 0)).is_ok()
    }

    /// The row and end of each phrase at a position, the longest first.
    pub(super) fn matches(&self, tokens: &[Token], at: usize) -> Vec<(usize, usize)> {
        let (word, mut found) = (tokens[at].print, Vec::new());
        let from = self.openers.partition_point(|(opener, _)| *opener < word);
        for (_, phrase) in self.openers[from..].iter().take_while(|(opener, _)| *opener == word) {
            let (row, places) = &self.phrases[*phrase];
            fill(places, tokens, at, &mut |end| found.extend((end > at).then_some((*row, end))));
        }
        found.sort_by_key(|&(row, end)| (std::cmp::Reverse(end), row));
        found.dedup();
        found
    }
}

/// Reports the end of each way in which tokens fill places.
fn fill(places: &[Place], tokens: &[Token], at: usize, report: &mut impl FnMut(usize)) {
    let [place, rest @ ..] = places else { return report(at) };
    if place.optional {
        fill(rest, tokens, at, report);
    }
    if at < tokens.len() && place.words.contains(&tokens[at].print) {
        fill(rest, tokens, at + 1, report);
    }
}

/// A link in a chain of indexes, each under the address and size of its source.
struct Entry {
    address: usize,
    size: usize,
    index: Index,
    next: OnceLock<Box<Entry>>,
}

const CHAINS: usize = 2039;

/// Compiled lists or tables, by where their source lies.
pub(super) struct Shelf([OnceLock<Box<Entry>>; CHAINS]);

impl Shelf {
    pub(super) const fn new() -> Self {
        Self([const { OnceLock::new() }; CHAINS])
    }

    /// The index of a list or table, which `compile` makes the first time.
    pub(super) fn index<T: ?Sized>(
        &self,
        source: &'static T,
        compile: impl Fn() -> Index,
    ) -> &Index {
        let (address, size) = (source as *const T as *const u8 as usize, size_of_val(source));
        let mut link = &self.0[address % CHAINS];
        loop {
            let entry = link.get_or_init(|| {
                Box::new(Entry { address, size, index: compile(), next: OnceLock::new() })
            });
            if entry.address == address && entry.size == size {
                return &entry.index;
            }
            link = &entry.next;
        }
    }
}
