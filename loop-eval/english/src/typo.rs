//! Typos in the words that carry a sentence.

use super::token::{Token, TokenClass};
use super::words::{has, is_plain_word};

/// Words so much more common than their neighbours that a near miss is taken for a typo even where
/// it could be a name. As a name, "nevr" would take the negation with it.
const DISTINCTIVE: &str = "the never should always eventually without error errors button message \
    spinner dialog console toast appears undefined visible disabled warning success total \
    flickering background disappear disappears";

/// Real words that are one edit from those.
const REAL_WORDS: &str = "thee newer nerve massage spanner toasty shoulder buttons messages \
    spinners dialogs consoles toasts warnings warming warring appeals appear disables disable \
    errored shout totals tonal flicker flickers flickered backgrounds disappeared";

/// The other words that a typo is corrected to.
const COMMON: &str = "the and after before until while within shows shown displays displayed \
    contains disappears equals empty enabled checked clicking click pressing seconds second \
    least than exactly increases decreases becomes stays remains completes succeeds number \
    negative requests request hidden closes opens flickers freezes background black blank \
    frames screen page throughout anywhere there says below above goes appear disappear show \
    ever away successful successfully receive receives length duration resolution redirected \
    redirects beginning video score title number checkbox loading confirmation finished changes \
    updates";

/// A sentence with its certain typos corrected, and with its likely ones too.
pub(super) fn corrections(tokens: &[Token]) -> [Vec<Token>; 2] {
    let corrected = |lists: &[&'static str]| {
        // Within a sentence, a capital marks a name.
        let is_name = |token: &Token| {
            token.is_capitalised()
                && token.span != tokens[0].span
                && token.text.contains(char::is_lowercase)
        };
        let correct = |token: &Token| match nearest(token, lists).filter(|_| !is_name(token)) {
            Some(word) => token.respelt(word),
            None => token.clone(),
        };
        tokens.iter().map(correct).collect::<Vec<_>>()
    };
    [corrected(&[DISTINCTIVE]), corrected(&[DISTINCTIVE, COMMON])]
}

/// The one word of the lists that a token is a typo of.
fn nearest(token: &Token, lists: &[&'static str]) -> Option<&'static str> {
    let word = token.key.as_str();
    let known = !is_plain_word(word) && !word.ends_with("ly");
    if token.class != TokenClass::Word
        || known
        || has(REAL_WORDS, word)
        || lists.iter().any(|list| has(list, word))
    {
        return None;
    }
    let letters = |word: &str| word.chars().collect::<std::collections::BTreeSet<_>>();
    let mut near =
        lists.iter().flat_map(|list| list.split_ascii_whitespace()).filter(|candidate| {
            let limit = if candidate.len() > 8 { 2 } else { 1 };
            // The same first letter keeps "unchecked" from becoming "checked".
            word.as_bytes().first() == candidate.as_bytes().first()
                && word.len().abs_diff(candidate.len()) <= limit
                && (candidate.len() > 4 || letters(word) == letters(candidate))
                && strsim::osa_distance(word, candidate) <= limit
        });
    let first = near.next()?;
    near.all(|other| other.trim_end_matches('s') == first.trim_end_matches('s')).then_some(first)
}
