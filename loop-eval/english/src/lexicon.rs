//! The notation of phrase tables.
//!
//! `"show~ up|come~ into view|be/get displayed again?"` has three phrases. In a phrase, `/` parts
//! the words that can fill a place, `?` makes a place optional and `~` allows any form of a verb.

use super::token::Token;

/// Reports the end of each of some phrases that starts at a token.
pub(super) fn find(phrases: &str, tokens: &[Token], at: usize, report: &mut impl FnMut(usize)) {
    let token = &tokens[at];
    // Nearly every look-up misses, and a search for the word says so at once.
    let is_mentioned =
        phrases.contains(token.stem()) || token.bases.last().is_some_and(|it| phrases.contains(it));
    if token.key.is_empty() || !is_mentioned {
        return;
    }
    for phrase in phrases.split('|') {
        fill(phrase.as_bytes(), tokens, at, &mut |end| {
            if end > at {
                report(end);
            }
        });
    }
}

/// Reports the end of each way in which tokens fill the places of a phrase.
fn fill(phrase: &[u8], tokens: &[Token], at: usize, report: &mut impl FnMut(usize)) {
    let phrase = phrase.trim_ascii_start();
    if phrase.is_empty() {
        return report(at);
    }
    let (place, rest) =
        phrase.split_at(phrase.iter().position(|it| *it == b' ').unwrap_or(phrase.len()));
    let required = place.strip_suffix(b"?").inspect(|_| fill(rest, tokens, at, report));
    let Some(token) = tokens.get(at) else { return };
    let fits = |word: &[u8]| match word.strip_suffix(b"~") {
        Some(verb) => {
            verb == token.key.as_bytes() || token.bases.iter().any(|it| it.as_bytes() == verb)
        }
        None => word == token.key.as_bytes(),
    };
    if required.unwrap_or(place).split(|it| *it == b'/').any(fits) {
        fill(rest, tokens, at + 1, report);
    }
}
