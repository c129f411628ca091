//! The things that a spec names, with their articles, colours and texts.

use super::amounts::{number, seconds};
use super::cues::{Article, CUES, FootageCue, NOUNS, PLAIN_NOUNS};
use super::marks::{FootageMark, FootageNoun, MarkSense, colour, cue, eat, named, style};
use crate::token::{Token, TokenClass};
use crate::words::{TASTE, has, is_plain_word};
use loop_formula::inflect::singular;
use loop_formula::{Description, Ordinal, Pattern, Pick, Thing};
use std::ops::Range;

/// The text that a token is: quoted, a picture's file, or a code such as `Q4`.
fn text(token: &Token) -> Option<Thing> {
    let is_code = token.text == "None"
        || token.class == TokenClass::Code
            && !token.text.ends_with("px")
            && token.text.contains(char::is_alphabetic)
            && token.text.contains(['.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
            && !token.text.starts_with('#');
    let text = if token.text == "None" { Pattern::Verbatim } else { Pattern::Literal };
    (token.is_quoted() || is_code)
        .then(|| Thing::new(Pick::Any, Description::Text(text(token.text.clone()))))
}

/// A noun of the tables, with whether it is plural.
fn head(tokens: &[Token], at: usize) -> Option<(String, bool, usize)> {
    let token = tokens.get(at).filter(|it| it.class == TokenClass::Word)?;
    let one = singular(&token.key).filter(|it| *it != token.key);
    let mut rest = tokens[at..tokens.len().min(at + 4)].to_vec();
    rest[0] = token.respelt(one.as_deref().unwrap_or(&token.key));
    let listed = NOUNS.iter().filter_map(|(noun, words)| Some((*noun, at + eat(words, &rest, 0)?)));
    let listed = listed
        .filter(|(noun, end)| *noun != "text" || !has("line copy", &rest[0].key) || *end > at + 2)
        .max_by_key(|(_, end)| *end);
    let listed =
        listed.map(|(noun, end)| (noun.to_owned(), end - usize::from(tokens[end - 1].key == "of")));
    let (noun, end) =
        listed.or_else(|| has(PLAIN_NOUNS, &rest[0].key).then(|| (rest[0].key.clone(), at + 1)))?;
    Some((noun, one.is_some(), end))
}

/// A thing with its article, its colour, and any text that it is said to be.
pub(super) fn noun(tokens: &[Token], at: usize, is_opening: bool) -> Option<FootageMark> {
    let articles = CUES.iter().filter_map(|(cue, words)| {
        if let FootageCue::Article(it) = cue { Some((*it, eat(words, tokens, at)?)) } else { None }
    });
    let (article, mut end) =
        articles.max_by_key(|(_, end)| *end).map_or((None, at), |(it, end)| (Some(it), end));
    let all = [("nothing", Article::No), ("everything", Article::Every), ("anything", Article::A)];
    if let Some((_, article)) = all.iter().find(|(word, _)| *word == tokens[at].key) {
        let noun = FootageNoun {
            is_denied: *article == Article::No,
            ..FootageNoun::of(named(
                if *article == Article::Every { Pick::Every } else { Pick::Any },
                "thing",
                None,
            ))
        };
        return Some(FootageMark {
            sense: MarkSense::Noun(noun),
            tokens: at..at + 1,
            ignored: Vec::new(),
        });
    }
    let count = number(tokens, end)
        .filter(|_| seconds(tokens, end).is_none())
        .inspect(|(_, next)| end = *next)
        .map(|(count, _)| count);
    let which = match tokens.get(end).map(|it| &it.class) {
        Some(TokenClass::Ordinal(n)) if article == Some(Article::The) => Some(Ordinal::Nth(*n)),
        _ => None,
    };
    end += usize::from(which.is_some());
    let (mut ignored, mut tint, mut name) =
        (Vec::new(), None, None::<(String, bool, Range<usize>, bool)>);
    while let Some(token) = tokens.get(end) {
        let (start, is_known) = (end, name.as_ref().is_some_and(|it| it.3));
        let cued = cue(tokens, end, &[])
            .map(|(sense, next)| (sense == MarkSense::Cue(FootageCue::Quality), next));
        let is_verb = name.is_some()
            && (token.key.ends_with("ed")
                || token.key.ends_with("ing")
                || token.key.ends_with('s'));
        let is_bare_verb = article.is_none()
            && tint.is_none()
            && (token.key.ends_with("ed") || token.key.ends_with("ing"));
        let is_other = token.class == TokenClass::Word
            && !is_bare_verb
            && seconds(tokens, end).is_none()
            && style(tokens, end).is_none()
            && is_plain_word(&token.key)
            && !has(TASTE, &token.key)
            && cued.is_none()
            && !token.key.ends_with("est");
        let next = if let Some((noun, is_plural, next)) = head(tokens, end).filter(|(.., next)| {
            cued.is_none_or(|it| it.1 < *next || it.1 == *next && !has("frame frames", &token.key))
                && !(is_verb && is_known && cued.is_some())
        }) {
            end = next;
            Some((noun, is_plural, start..end, true))
        } else if let Some((found, next)) = colour(tokens, end)
            .filter(|_| tint.is_none() && !is_known && cued.is_none_or(|it| it.1 <= end + 1))
        {
            (tint, end) = (Some(found), next);
            None
        } else if name.is_none()
            && (cued.is_some_and(|it| it.0)
                || has("end final", &token.key)
                    && tokens.get(end + 1).is_some_and(|it| has("card screen slide", &it.key)))
        {
            ignored.push(end..end + 1);
            end += 1;
            None
        } else if name.is_none() && tint.is_some() && has("one ones", &token.key) {
            end += 1;
            Some(("one".to_owned(), false, start..end, true))
        } else if (is_other || token.class == TokenClass::Code && head(tokens, end + 1).is_some())
            && !is_known
            && !is_verb
            && ignored.len() < 3
            && (article.is_some()
                || tint.is_some()
                || is_opening && count.is_none()
                || head(tokens, end + 1).is_some())
        {
            end += 1;
            let one = singular(&token.key).filter(|it| *it != token.key);
            Some((one.clone().unwrap_or(token.key.clone()), one.is_some(), start..end, false))
        } else {
            break;
        };
        // What stands before the last noun narrows it in a way that is not judged, but for whose side it is on.
        if let Some(mut next) = next {
            match name.take() {
                Some((own, ..)) if own == "enemy" => next.0 = format!("enemy {}", next.0),
                Some(own)
                    if next.0 == "sprite"
                        || own.0 == "title"
                        || own.0 == "player" && next.0 != "text" =>
                {
                    next = (own.0, next.1, own.2.start..end, true)
                }
                own => ignored.extend(own.map(|it| it.2)),
            }
            name = Some(next);
        }
    }
    let quote = eat(",|:|of|such as|like|that/which says/reads|saying/reading", tokens, end)
        .filter(|_| name.is_some())
        .into_iter()
        .chain([end])
        .find_map(|at| Some((text(tokens.get(at)?)?, at + 1)));
    let (pick, is_plural) = (which.map(Pick::At), name.as_ref().is_some_and(|it| it.1));
    let pick = pick.unwrap_or(match article {
        Some(Article::A | Article::No) => Pick::Any,
        _ if count.is_some() && article.is_none() => Pick::Any,
        Some(Article::Every) => Pick::Every,
        _ if is_plural => Pick::Every,
        _ => Pick::The,
    });
    let mut noun = match (quote, name) {
        // `A red circle, "Stop"` is two things.
        (Some((thing, next)), name)
            if name.as_ref().is_none_or(|it| {
                !has(PLAIN_NOUNS, &it.0) || has("logo watermark icon avatar card line", &it.0)
            }) && tint.is_none()
                && count.is_none() =>
        {
            let after = head(tokens, next)
                .filter(|it| !has(PLAIN_NOUNS, &it.0) || has("card logo", &it.0))
                .map(|it| it.2);
            let is_named = name.is_none()
                && article.is_some()
                && tokens.get(next).is_some_and(|it| {
                    is_plain_word(&it.key)
                        && cue(tokens, next, &[]).is_none()
                        && !it.key.ends_with('s')
                });
            end = after.unwrap_or(next + usize::from(is_named));
            FootageNoun {
                alias: name.map(|it| it.0).or((end > next).then(|| tokens[next].key.clone())),
                ..FootageNoun::of(thing)
            }
        }
        (_, Some((name, _, _, is_known))) => {
            FootageNoun { count, is_plural, is_known, ..FootageNoun::of(named(pick, &name, tint)) }
        }
        (_, None) => return None,
    };
    noun.is_denied = article == Some(Article::No);
    Some(FootageMark { sense: MarkSense::Noun(noun), tokens: at..end, ignored })
}
