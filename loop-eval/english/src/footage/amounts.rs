//! The numbers of a spec: counts, times, sizes and rates.

use super::marks::{MarkSense, eat};
use crate::token::{Token, TokenClass};
use crate::words::{NUMBER_WORDS, has};
use loop_formula::{Comparison, Predicate};

const SECONDS: &str = "s/sec/secs/second/seconds mark/point/in/long?";

pub(super) fn number(tokens: &[Token], at: usize) -> Option<(f64, usize)> {
    let token = tokens.get(at)?;
    let spelt =
        NUMBER_WORDS.split_whitespace().take(20).position(|it| it == token.key).map(|it| it as f64);
    match &token.class {
        TokenClass::Number(quantity) => Some((quantity.value, at + 1)),
        _ => spelt
            .or([("twenty", 20.0), ("thirty", 30.0), ("sixty", 60.0)]
                .iter()
                .find(|it| it.0 == token.key)
                .map(|it| it.1))
            .map(|it| (it, at + 1)),
    }
}

pub(super) fn seconds(tokens: &[Token], at: usize) -> Option<(MarkSense, usize)> {
    let at = eat("the|t =", tokens, at).unwrap_or(at);
    let key = tokens.get(at)?.key.as_str();
    let clock = key
        .split_once(':')
        .filter(|(_, it)| it.len() == 2)
        .and_then(|(a, b)| Some(a.parse::<f64>().ok()? * 60.0 + b.parse::<f64>().ok()?));
    let hyphened = key.strip_suffix("-second").and_then(|it| {
        NUMBER_WORDS
            .split_whitespace()
            .position(|word| word == it)
            .map(|it| it as f64)
            .or((it == "half").then_some(0.5))
    });
    if let Some(time) = clock.filter(|_| key.starts_with('0') || key.starts_with("1:")).or(hyphened)
    {
        return Some((
            MarkSense::Seconds(time),
            eat("mark/point", tokens, at + 1).unwrap_or(at + 1),
        ));
    }
    let fractions = [
        ("a? half of? a?", 0.5),
        ("a? quarter of? a?", 0.25),
        ("a third of a", 0.33),
        ("a couple of?", 2.0),
        ("a/one full/whole/single?", 1.0),
    ];
    let fraction = fractions
        .iter()
        .filter_map(|(words, size)| Some((*size, eat(words, tokens, at)?)))
        .max_by_key(|(_, end)| *end);
    let is_bare = at > 0
        && has("first last final opening closing", &tokens[at - 1].key)
        && has("second minute", key);
    let (count, end) = if is_bare { (1.0, at) } else { fraction.or(number(tokens, at))? };
    let (count, end) =
        eat("and a half", tokens, end).map_or((count, end), |end| (count + 0.5, end));
    let end = eat("full/whole", tokens, end).unwrap_or(end);
    let units =
        [(SECONDS, 1.0), ("ms/milliseconds", 0.001), ("min/mins/minute/minutes long?", 60.0)];
    let (size, end) =
        units.iter().find_map(|(words, size)| Some((size, eat(words, tokens, end)?)))?;
    // "2 seconds in the frame" has no "seconds in".
    let end = end
        - usize::from(
            tokens[end - 1].key == "in"
                && tokens
                    .get(end)
                    .is_some_and(|it| it.class == TokenClass::Word && it.key != "and")
                || tokens[end - 1].key == "long",
        );
    let (count, end) =
        eat("and a half", tokens, end).map_or((count, end), |end| (count + 0.5, end));
    let (count, end) =
        eat("or two", tokens, end).filter(|_| count == 1.0).map_or((count, end), |end| (2.0, end));
    Some((MarkSense::Seconds(count * size), end))
}

pub(super) fn measure(tokens: &[Token], at: usize) -> Option<(MarkSense, usize)> {
    let (key, same) = (tokens.get(at)?.key.as_str(), Comparison::Equal);
    if let Some((Ok(width @ 1..=32), Ok(height @ 1..=32))) =
        key.split_once(':').map(|(a, b)| (a.parse(), b.parse()))
    {
        return Some((MarkSense::Measure(Predicate::Proportions(same, width, height)), at + 1));
    }
    let (first, end) = number(tokens, at)?;
    let second = eat("x/by", tokens, end).and_then(|end| number(tokens, end));
    let (measure, end) = match (second, eat("p", tokens, end)) {
        (Some((height, end)), _) => (
            Predicate::Resolution(same, Some(first as u32), height as u32),
            eat("px/pixels", tokens, end).unwrap_or(end),
        ),
        (_, Some(end)) => (Predicate::Resolution(same, None, first as u32), end),
        _ => (Predicate::FrameRate(same, first), eat("fps|frames per/a second", tokens, end)?),
    };
    Some((MarkSense::Measure(measure), end))
}
