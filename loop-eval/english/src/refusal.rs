//! Why a clause is not understood, and what to write instead.

use loop_formula::Misreading;

use super::lexicon::find;
use super::token::{Token, TokenClass, sentences};
use super::words::{TASTE, UNSEEN, has, is_plain_word};

const EXAMPLES: &str = "Say what can be seen, and put exact text in quotes: `\"Thank you\" appears`, \
    `the total is never NaN`, `after clicking \"Save\", the dialog closes`.";

/// Words that show which construction was meant, with its name and an example. The first row that
/// has a word of the clause is the nearest.
pub(super) const CONSTRUCTIONS: &[(&str, &str, &str)] = &[
    (
        "except|other than|apart from|otherwise",
        "an exception",
        "no console errors except \"favicon\"",
    ),
    (
        "sort~|ordered|ascending|descending|alphabetically",
        "an order",
        "the table is sorted by price, ascending",
    ),
    (
        "request/requests/api/endpoint/posted/payload",
        "a request",
        "a POST request is sent to /api/orders exactly once",
    ),
    ("download~", "a download", "a file named \"report.csv\" is downloaded"),
    ("audio/sound/narration/music", "sound", "the clip has sound"),
    (
        "fade~/slide~ in/out|animate~|quickly|slowly",
        "a time",
        "\"Welcome\" appears within 2 seconds",
    ),
    ("spelled/spelt/spelling", "a text", "the heading reads \"Welcome\""),
    ("reload~/refresh~/persist~/survive~", "what is kept", "the total survives a reload"),
    (
        "sum/plus/minus/times/multiplied/average",
        "arithmetic",
        "the total equals the price times the quantity",
    ),
    (
        "increase~/decrease~/drop~/rise~/grow~/change~|go~ up/down",
        "a change",
        "the total goes up by $5",
    ),
    (
        "told/warned/asked/informed/prompted",
        "a message",
        "the user is told that the name already exists",
    ),
    ("every/each/all/only", "what holds of each item", "every row has the status \"Paid\""),
    ("redirect~/navigate~/url|taken to", "an address", "the user is redirected to /account"),
    ("first/last/top/bottom", "an item's place", "\"Milk\" is first in the list"),
    (
        "row/rows/card/cards/item/items/entry/entries/with",
        "an item with details",
        "the table has a row \"Venue\" with priority 4",
    ),
    (
        "if/when/whenever/while/unless/after/before/until",
        "a condition",
        "while the cart is empty, the \"Pay\" button is disabled",
    ),
];

/// Adverbs that only stress a claim, so that it is the same without them.
const STRESSING: &str = "frankly honestly absolutely surely naturally evidently literally positively genuinely \
    seriously crucially notably decidedly utterly";

/// Why a text is not understood. `reads_as` gives the reading of another.
pub(super) fn misreading(text: &str, reads_as: impl Fn(&str) -> Option<String>) -> Misreading {
    let tokens = sentences(text).concat();
    let refusal = |span, reason: String, suggestion: &str| Misreading {
        span,
        reason,
        suggestion: suggestion.to_owned(),
    };
    let word =
        |list: &str| tokens.iter().find(|token| has(list, &token.key) && !token.is_capitalised());
    let judges = word(TASTE).or_else(|| word("feels feel looks look seems delight correctly"));
    if let Some(token) = judges {
        let reason = format!("\"{}\" is a judgement, which cannot be observed", token.text);
        return refusal(token.span.clone(), reason, EXAMPLES);
    }
    if let Some(token) = tokens.iter().find(|token| has(UNSEEN, &token.key)) {
        let reason = format!("what is in {} is not recorded", token.text);
        return refusal(
            token.span.clone(),
            reason,
            "Say what it makes the page show: `the theme survives a reload`.",
        );
    }
    if let Some(span) = capability(&tokens) {
        let reason = "this says what someone can do, and not what would be seen".to_owned();
        let ask = "What would be on the screen once it is done? Give the steps, and say that: `\"Rule saved\" appears`.";
        return refusal(span, reason, ask);
    }
    if let Some(token) = word(STRESSING)
        && let Some(same) =
            reads_as(&format!("{} {}", &text[..token.span.start], &text[token.span.end..]))
    {
        return refusal(
            token.span.clone(),
            format!("\"{}\" is not understood here", token.text),
            &same,
        );
    }
    let cue = |(cues, name, example): &(&str, &str, &str)| {
        (0..tokens.len()).find(|at| starts(cues, &tokens, *at).is_some())?;
        Some((
            format!("this seems to be about {name}, in words that are not understood"),
            format!("To say {name}, write for example: `{example}`."),
        ))
    };
    let (reason, advice) = CONSTRUCTIONS.iter().find_map(cue).unwrap_or_else(|| {
        let reason = "this does not say what is on the screen, or how it changes, in words that are understood";
        (reason.to_owned(), EXAMPLES.to_owned())
    });
    refusal(0..text.len(), reason, &advice)
}

fn starts(phrases: &str, tokens: &[Token], at: usize) -> Option<usize> {
    let mut longest = None;
    find(phrases, tokens, at, &mut |end| longest = longest.max(Some(end)));
    longest
}

/// The bytes of "can manage".
fn capability(tokens: &[Token]) -> Option<std::ops::Range<usize>> {
    (1..tokens.len()).find_map(|at| {
        let end = starts(
            "can|able to|possible to|allow~/let~/enable~ me/us/users/people to?|support~",
            tokens,
            at,
        )?;
        let verb = tokens.get(end).filter(|it| {
            it.class == TokenClass::Word && (is_plain_word(&it.key) || it.key == "be")
        })?;
        Some(tokens[at].span.start..verb.span.end)
    })
}
