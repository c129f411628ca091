//! The notation of the word tables.
//!
//! `"show~ up|come~ into view|be/get displayed again?"` has three phrases. In a phrase, `/` parts
//! the words that can fill a place, `?` makes a place optional and `~` allows any form of a verb.

use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::language::inflect::verb_forms;
use crate::language::token::Token;

/// Phrases with their shared beginnings merged.
#[derive(Default)]
struct Trie {
    next: BTreeMap<String, Trie>,
    complete: bool,
}

impl Trie {
    fn new(phrases: &str) -> Self {
        let mut trie = Self::default();
        for phrase in phrases.split('|') {
            trie.insert(&phrase.split_whitespace().collect::<Vec<_>>());
        }
        trie
    }

    fn insert(&mut self, places: &[&str]) {
        let Some((place, rest)) = places.split_first() else {
            self.complete = true;
            return;
        };
        if place.ends_with('?') {
            self.insert(rest);
        }
        for word in place.trim_end_matches('?').split('/') {
            for form in word.strip_suffix('~').map_or_else(|| vec![word.to_owned()], verb_forms) {
                self.next.entry(form).or_default().insert(rest);
            }
        }
    }
}

/// The lengths of the phrases that the tokens begin with, the longest first.
pub(super) fn lengths(phrases: &'static str, tokens: &[Token]) -> Vec<usize> {
    thread_local! {
        static TRIES: RefCell<BTreeMap<(usize, usize), Trie>> = RefCell::default();
    }
    TRIES.with_borrow_mut(|tries| {
        let entry = tries.entry((phrases.as_ptr().addr(), phrases.len()));
        let mut node = &*entry.or_insert_with(|| Trie::new(phrases));
        let mut lengths = Vec::new();
        for (index, token) in tokens.iter().enumerate() {
            let Some(next) = node.next.get(&token.key) else { break };
            node = next;
            if node.complete {
                lengths.insert(0, index + 1);
            }
        }
        lengths
    })
}
