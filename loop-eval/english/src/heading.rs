//! Headings that say what holds of the lines under them: `The following must never appear:`.

use std::ops::Range;

use super::lexicon::find;
use super::token::{Token, TokenizedSentence};
use super::words::{NEGATIONS, has};

/// What stands for each of the lines.
const EACH_LINE: &str = "any/all/each/none of the following text/texts/strings/words/things/items/messages?|\
    the following text/texts/strings/words/things/items/messages?|any/all/each/none of these|these";

/// Headings under which each line is a whole clause, or a thing, that is ruled out.
const FORBIDDING: &str = "it? must/should/shall/may/can? not/never happen/occur/allowed/acceptable/expected?|\
    the following must/should/shall/may/can not/never happen/occur|\
    none of the following must/should/shall/may/can? happen/happens/occur/occurs|\
    things/what that? must/should not/never happen/occur|it/the? test? fail/fails if/when|forbidden|\
    prohibited|disallowed|unacceptable|failure conditions/criteria|no|avoid|do not";

/// Words that rule out what is under them, without being a negation in a sentence.
const RULING_OUT: &str =
    "forbidden prohibited disallowed unacceptable fail fails failure hidden gone removed";

/// A sentence to read.
pub(super) struct SentenceWordings {
    /// Its wordings, the likeliest first.
    pub(super) wordings: Vec<Vec<Token>>,
    /// For a line under a heading: its own bytes. It is one clause, or is not understood.
    pub(super) under_heading: Option<Range<usize>>,
}

/// The sentences of some lines, with each heading that governs others said of each of those.
pub(super) fn distribute(lines: Vec<TokenizedSentence>) -> Vec<SentenceWordings> {
    let (mut sentences, mut lines) =
        (Vec::new(), lines.into_iter().flat_map(split_list).peekable());
    while let Some(line) = lines.next() {
        let is_bulleted = lines.peek().is_some_and(|next| next.is_bullet && !line.is_bullet);
        let governs = (line.is_heading || is_bulleted && is_open(&line.tokens))
            && lines.peek().is_some_and(|next| !next.is_heading)
            && (denies(&line.tokens) || placeholder(&line.tokens).is_some())
            && !has("after when once if while given before", &line.tokens[0].key);
        if !governs {
            sentences.push(SentenceWordings { wordings: vec![line.tokens], under_heading: None });
            continue;
        }
        let mut is_first = true;
        let mut is_under = |next: &TokenizedSentence| {
            let belongs = if is_bulleted {
                next.is_bullet || !next.starts_line
            } else {
                !next.starts_paragraph
            };
            !next.is_heading && (std::mem::take(&mut is_first) || belongs)
        };
        while let Some(TokenizedSentence { tokens, .. }) = lines.next_if(&mut is_under) {
            let span = tokens[0].span.start..tokens[tokens.len() - 1].span.end;
            sentences.push(SentenceWordings {
                wordings: wordings(&line.tokens, tokens),
                under_heading: Some(span),
            });
        }
    }
    sentences
}

fn denies(heading: &[Token]) -> bool {
    heading.iter().any(|it| has(NEGATIONS, &it.key) || has(RULING_OUT, &it.key))
}

/// Whether a line is a heading even without a colon.
fn is_open(tokens: &[Token]) -> bool {
    placeholder(tokens).is_some() || is_forbidding(tokens)
}

fn is_forbidding(heading: &[Token]) -> bool {
    let mut is_whole = false;
    find(FORBIDDING, heading, 0, &mut |end| is_whole |= end == heading.len());
    is_whole
}

fn placeholder(heading: &[Token]) -> Option<Range<usize>> {
    (0..heading.len()).find_map(|at| {
        let mut longest = None;
        find(EACH_LINE, heading, at, &mut |end| longest = longest.max(Some(end)));
        Some(at..longest?)
    })
}

/// A heading with its list on the same line, as a heading and a line for each item.
fn split_list(line: TokenizedSentence) -> Vec<TokenizedSentence> {
    let colon = line.tokens.iter().position(|it| it.key == ":");
    let Some(colon) =
        colon.filter(|at| *at > 0 && denies(&line.tokens[..*at]) && is_open(&line.tokens[..*at]))
    else {
        return vec![line];
    };
    let items =
        line.tokens[colon + 1..].split(|it| has(", and or", &it.key)).filter(|it| !it.is_empty());
    let items = items.map(|it| TokenizedSentence {
        tokens: it.to_vec(),
        is_bullet: true,
        starts_line: true,
        ..TokenizedSentence::default()
    });
    let heading = TokenizedSentence {
        tokens: line.tokens[..colon].to_vec(),
        is_heading: true,
        ..TokenizedSentence::default()
    };
    [heading].into_iter().chain(items).collect()
}

/// The ways to say a heading of one line.
fn wordings(heading: &[Token], line: Vec<Token>) -> Vec<Vec<Token>> {
    let words =
        |words: &str| words.split(' ').map(|word| line[0].respelt(word)).collect::<Vec<_>>();
    let is_denied = line.iter().any(|it| has(NEGATIONS, &it.key));
    let mut wordings = match placeholder(heading) {
        Some(place) => {
            let none = if heading[place.start].key == "none" { words("no") } else { Vec::new() };
            vec![[&heading[..place.start], &none, &line, &heading[place.end..]].concat()]
        }
        None => vec![[heading, &line].concat(), [&line, heading].concat()],
    };
    if is_forbidding(heading) && !is_denied {
        wordings
            .splice(..0, [[words("fail if"), line.clone()].concat(), [words("no"), line].concat()]);
    } else if !denies(heading) {
        wordings.push(line);
    }
    wordings
}
