//! Typos, the check that a reading lost nothing, and help for what is not understood.

use super::token::{Class, Token, sentences};
use super::words::{NEGATIONS, TASTE, has, is_plain_word};

use crate::clause::Misreading;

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

/// The spellings of a sentence to try, in order.
pub(super) fn corrections(tokens: &[Token]) -> Vec<Vec<Token>> {
    let corrected = |lists: &[&'static str]| {
        let correct = |token: &Token| match nearest(token, lists) {
            Some(word) => token.respelt(word),
            None => token.clone(),
        };
        tokens.iter().map(correct).collect::<Vec<_>>()
    };
    let mut spellings = vec![corrected(&[DISTINCTIVE]), corrected(&[DISTINCTIVE, COMMON])];
    spellings.dedup();
    spellings
}

/// The one word of the lists that a token is a typo of.
fn nearest(token: &Token, lists: &[&'static str]) -> Option<&'static str> {
    let word = token.key.as_str();
    let known = !is_plain_word(word) && !word.ends_with("ly");
    if token.class != Class::Word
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

const EXAMPLES: &str = "Say what can be seen, and put exact text in quotes: `\"Thank you\" appears`, \
    `the total is never NaN`, `after clicking \"Save\", the dialog closes`.";

/// Why a text is not understood, and the nearest wording that is.
pub(super) fn misreading(text: &str, understood: impl Fn(&str) -> Option<String>) -> Misreading {
    let tokens = sentences(text).concat();
    let whole = |reason: &str| Misreading {
        span: 0..text.len(),
        reason: reason.to_owned(),
        suggestion: EXAMPLES.to_owned(),
    };
    let judges = |token: &&Token| {
        has(TASTE, &token.key) || has("feels feel looks look seems delight correctly", &token.key)
    };
    if let Some(token) = tokens.iter().find(judges) {
        let reason = format!("\"{}\" is a judgement, which cannot be observed", token.text);
        return Misreading { span: token.span.clone(), ..whole(&reason) };
    }
    if let Some(token) = tokens.iter().find(|token| has("except otherwise", &token.key)) {
        return Misreading {
            span: token.span.start..text.len(),
            reason: "exceptions are not understood".to_owned(),
            suggestion:
                "Say when it holds: `while the cart is empty, the \"Pay\" button is disabled`."
                    .to_owned(),
        };
    }
    let spare = |token: &Token| {
        token.class == Class::Word
            && !has(NEGATIONS, &token.key)
            && !has("only zero fail fails stop stops", &token.key)
    };
    for length in 1..=tokens.len().saturating_sub(2).min(4) {
        for run in tokens.windows(length).rev().filter(|run| run.iter().all(spare)).take(24) {
            let span = run[0].span.start..run[length - 1].span.end;
            let shared =
                tokens.iter().any(|token| !spare(token) && span.contains(&token.span.start));
            let rest = format!("{} {}", &text[..span.start], &text[span.end..]);
            if let Some(suggestion) = understood(&rest).filter(|_| !shared) {
                return Misreading {
                    reason: format!("\"{}\" is not understood here", &text[span.clone()]),
                    span,
                    suggestion,
                };
            }
        }
    }
    whole(
        "this does not say what is on the screen, or how it changes, in words that are understood",
    )
}
