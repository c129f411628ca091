//! The check that a reading lost nothing: no negation, no number and no quoted text.

use std::ops::Range;

use super::grammar::literal;
use super::meaning::Mark;
use super::token::{Token, TokenClass, sentences};
use super::words::{NEGATIONS, NUMBER_WORDS, STATES, has, is_plain_word};
use loop_formula::number;
use loop_formula::{Claim, Pattern};

/// Words of formulas that can carry a negation.
const NEGATIVE: &str = "not never no neither gone hidden enabled disabled unchecked checked \
    collapsed only most least less always stays completes viewport within refused error";

/// Words in the description of a step that tell it from no other.
const OF_ANY_STEP: &str = "user button link key page step time refresh";

/// The seconds in each unit of time.
const SECONDS: &[(f64, &str)] = &[
    (1.0, "s sec secs second seconds"),
    (0.001, "ms msec millis millisecond milliseconds"),
    (60.0, "min mins minute minutes"),
];

/// Whether the claims keep each negation, number and quoted text of their tokens.
pub(super) fn keeps_everything(
    tokens: &[Token],
    judged: impl Iterator<Item = usize>,
    marks: &[Mark],
    claims: &[Claim],
) -> bool {
    let in_step =
        |at: &usize| marks.iter().any(|mark| matches!(mark, Mark::Step(step) if step.contains(at)));
    let matters = |at: &usize| {
        let token = &tokens[*at];
        token.is_quoted()
            || is_share(token)
            || value(token).is_some()
            || (has(NEGATIONS, &token.key) && !token.is_capitalised())
    };
    let places: Vec<usize> = judged.filter(|at| matters(at) && !in_step(at)).collect();
    if places.is_empty() {
        return true;
    }
    let kept = FormulaContents::of(claims);
    places.into_iter().all(|at| match value(&tokens[at]) {
        Some(value) => kept.has_number(value, tokens, at),
        None if tokens[at].is_quoted() || is_share(&tokens[at]) => kept.has_text(&tokens[at].text),
        None => {
            kept.text.split([' ', '"']).any(|it| it == tokens[at].key)
                || kept.has_word(NEGATIVE)
                || (tokens[at].key == "no" && kept.numbers.contains(&0.0))
                || marks.iter().any(Mark::negates) && kept.has_word("end")
        }
    })
}

/// The stretch of a step's description that holds the names, numbers and texts which the claims lack.
pub(super) fn left_out(
    tokens: &[Token],
    step: Range<usize>,
    claims: &[Claim],
) -> Option<Range<usize>> {
    let kept = FormulaContents::of(claims);
    let is_lost = |at: &usize| {
        let token = &tokens[*at];
        let stem: String = token.key.chars().take(3).collect();
        let is_verb = *at == step.start || has("i we you they user and then", &tokens[at - 1].key);
        match value(token) {
            Some(value) => !kept.has_number(value, tokens, *at),
            None if token.is_quoted() => !kept.has_text(&token.text),
            None => {
                (is_plain_word(&token.key) || has(STATES, &token.key))
                    && !is_verb
                    && !has(OF_ANY_STEP, &token.key)
                    && !kept.text.contains(&stem)
            }
        }
    };
    let mut lost = step.clone().filter(is_lost);
    let first = lost.next()?;
    Some(first..lost.next_back().unwrap_or(first) + 1)
}

/// Whether a token is like `2/3`.
fn is_share(token: &Token) -> bool {
    token.class == TokenClass::Code
        && token.text.split_once('/').is_some_and(|(part, _)| part.trim().parse::<u32>().is_ok())
}

/// The number that a token is. "One" is more often a pronoun, and zero a "no".
fn value(token: &Token) -> Option<f64> {
    match &token.class {
        TokenClass::Number(quantity) => Some(quantity.value).filter(|value| *value != 0.0),
        TokenClass::Word if has(NUMBER_WORDS, &token.key) => NUMBER_WORDS
            .split_whitespace()
            .position(|word| word == token.key)
            .filter(|n| *n > 1)
            .map(|n| n as f64),
        _ => None,
    }
}

/// What the formulas of some claims hold.
struct FormulaContents {
    text: String,
    tokens: Vec<Token>,
    numbers: Vec<f64>,
}

impl FormulaContents {
    fn of(claims: &[Claim]) -> Self {
        let text =
            claims.iter().map(Claim::to_string).collect::<Vec<_>>().join("; ").to_lowercase();
        let tokens = sentences(&text).concat();
        let mut numbers = Vec::new();
        for token in &tokens {
            match &token.class {
                TokenClass::Number(quantity) => numbers.push(quantity.value.abs()),
                TokenClass::Ordinal(n) => numbers.push(*n as f64),
                TokenClass::Word if token.key == "once" => numbers.push(1.0),
                TokenClass::Word | TokenClass::Punctuation => numbers.extend(value(token)),
                _ => numbers.extend(
                    sentences(&token.text).iter().flatten().filter_map(value).map(f64::abs),
                ),
            }
        }
        Self { text, tokens, numbers }
    }

    fn has_word(&self, words: &'static str) -> bool {
        self.tokens.iter().any(|token| has(words, &token.key))
    }

    fn has_text(&self, text: &str) -> bool {
        let is_example = matches!(literal(text.to_owned()), Pattern::Garbage(_))
            || has("-- — - tbd todo n/a ... …", &text.to_lowercase());
        self.text.contains(&text.to_lowercase())
            || (is_example && self.has_word("garbage placeholder template"))
            || number::parse(text).is_some_and(|n| self.numbers.contains(&n.value.abs()))
    }

    /// Whether a number is there, perhaps in another unit or, for a time, with its slack.
    fn has_number(&self, value: f64, tokens: &[Token], at: usize) -> bool {
        let key = |at: usize| tokens.get(at).map_or("", |token| token.key.as_str());
        let any = |fits: &dyn Fn(f64) -> bool| self.numbers.iter().any(|kept| fits(*kept));
        let unit = SECONDS.iter().find(|(_, words)| has(words, key(at + 1)));
        let before = at.checked_sub(1).map_or("", key);
        match unit {
            _ if any(&|kept| kept == value.abs()) => true,
            // A tolerance, or a part of a longer number in words.
            _ if before == "take"
                || before.ends_with("ty")
                || has("hundred thousand k xx", key(at + 1)) =>
            {
                any(&|kept| kept > value)
            }
            Some((seconds, _)) => {
                any(&|kept| (kept - value * seconds).abs() <= (value * seconds * 0.25).max(1.0))
            }
            None => {
                (value == 1.0 && has("frame frames", key(at + 1)))
                    || (value == 100.0 && key(at + 3) == "time")
            }
        }
    }
}
