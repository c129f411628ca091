//! From the tokens of a sentence to marks: cues, things, times and measures.

use std::ops::Range;

use loop_formula::inflect::singular;
use loop_formula::{
    COLOUR_WORDS, Colour, Comparison, Named, Ordinal, Pattern, Pick, Predicate, StepRef, Thing,
    Verb, What,
};

use super::cues::{Act, Article, CUES, Cue, Fault, NOUNS, PLAIN_NOUNS, Time, When, Whole};
use crate::lexicon::find;
use crate::token::{Class, Token};
use crate::words::{NUMBER_WORDS, TASTE, has, is_plain_word};

const SECONDS: &str = "s/sec/secs/second/seconds mark/point/in/long?";
const KEYS: &str = "the? left/right/up/down arrow? key/arrow?|the? arrowleft/arrowright/arrowup/arrowdown/space/spacebar/enter/escape/w/a/s/d key/bar?";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum Sense {
    Cue(Cue),
    Noun(Noun),
    Colour(Colour),
    Seconds(f64),
    Number(f64),
    /// A size or a rate, which is to be compared as other words say.
    Measure(Predicate),
    Step(StepRef),
    /// Words that are context.
    Unjudged,
    /// A word that is none of these.
    Unknown,
}

#[derive(Debug, Clone, PartialEq)]
pub(super) struct Noun {
    pub(super) thing: Thing,
    pub(super) is_denied: bool,
    pub(super) is_plural: bool,
    pub(super) count: Option<f64>,
    /// What a quoted text is called: "the formula".
    pub(super) alias: Option<String>,
    /// Whether its noun is one of the tables'.
    pub(super) is_known: bool,
}

#[derive(Debug, Clone)]
pub(super) struct Mark {
    pub(super) sense: Sense,
    pub(super) tokens: Range<usize>,
    /// The words in it that are not judged.
    pub(super) ignored: Vec<Range<usize>>,
}

impl Mark {
    pub(super) fn is(&self, cue: Cue) -> bool {
        self.sense == Sense::Cue(cue)
    }
}

impl Noun {
    pub(super) fn of(thing: Thing) -> Self {
        Self { thing, is_denied: false, is_plural: false, count: None, alias: None, is_known: true }
    }

    pub(super) fn name(&self) -> Option<&str> {
        if let What::Named(named) = &self.thing.what { named.name.as_deref() } else { None }
    }

    pub(super) fn is_quoted(&self) -> bool {
        matches!(self.thing.what, What::Text(_))
    }

    pub(super) fn is_text(&self) -> bool {
        self.is_quoted()
            || self.name().is_some_and(|it| has("title caption label text counter", it))
    }
}

pub(super) fn named(pick: Pick, name: &str, colour: Option<Colour>) -> Thing {
    Thing::new(pick, What::Named(Named { name: Some(name.to_owned()), colour, ..Named::default() }))
}

/// The end of the longest of some phrases that starts at a token.
fn eat(phrases: &str, tokens: &[Token], at: usize) -> Option<usize> {
    let mut longest = None;
    if at < tokens.len() {
        find(phrases, tokens, at, &mut |end| longest = longest.max(Some(end)));
    }
    longest
}

pub(super) fn read(tokens: &[Token]) -> Vec<Mark> {
    let (mut marks, mut at) = (Vec::<Mark>::new(), 0);
    while at < tokens.len() {
        let mark = |(sense, end)| Mark { sense, tokens: at..end, ignored: Vec::new() };
        let others = [
            style(tokens, at),
            step(tokens, at),
            seconds(tokens, at),
            measure(tokens, at),
            cue(tokens, at, &marks),
            whole_time(tokens, at),
        ];
        let other = others.into_iter().flatten().rev().max_by_key(|(_, end)| *end).map(mark);
        let is_opening = marks.last().is_none_or(|it| {
            matches!(it.sense, Sense::Cue(Cue::Joint(_) | Cue::Empty)) && it.tokens.len() <= 2
        });
        let noun = noun(tokens, at, is_opening).filter(|it| {
            other.as_ref().is_none_or(|other| {
                it.tokens.end > other.tokens.end
                    || it.tokens.end == other.tokens.end && other.is(Cue::Quality)
            })
        });
        let rest = || {
            let plain = colour(tokens, at).map(|(it, end)| (Sense::Colour(it), end));
            mark(
                plain
                    .or(number(tokens, at).map(|(it, end)| (Sense::Number(it), end)))
                    .unwrap_or((Sense::Unknown, at + 1)),
            )
        };
        marks.push(noun.or(other).unwrap_or_else(rest));
        at = marks[marks.len() - 1].tokens.end;
    }
    marks
}

/// The longest cue. Of several as long, the first that can stand here.
fn cue(tokens: &[Token], at: usize, before: &[Mark]) -> Option<(Sense, usize)> {
    let is_motion = |it: &Mark| {
        matches!(
            it.sense,
            Sense::Cue(Cue::Act(Act::Moves | Act::Slides | Act::Enters(_) | Act::Exits(_)))
        )
    };
    let has_moved = before.iter().rev().take(4).any(is_motion);
    let has_subject = before.iter().any(|it| {
        matches!(
            it.sense,
            Sense::Noun(_) | Sense::Cue(Cue::Whole(Whole::Sound | Whole::Speech) | Cue::It)
        )
    });
    let is_amount = |end: usize| {
        let end = eat(
            "the? first/opening/last/final/closing|about/around/roughly/just|at least/most|the",
            tokens,
            end,
        )
        .unwrap_or(end);
        number(tokens, end).is_some()
            && (seconds(tokens, end).is_some()
                || measure(tokens, end).is_some()
                || noun(tokens, end, false).is_none())
            || seconds(tokens, end).is_some()
            || eat("second/minute", tokens, end).is_some()
    };
    let can_stand = |cue: Cue, end: usize| match cue {
        Cue::Relation(_) | Cue::Unlike(_) | Cue::Act(Act::Falls) => !is_amount(end),
        Cue::Act(Act::Moves | Act::Ends) if eat("run~/last~", tokens, at).is_some() => {
            !is_amount(eat("for/at/between", tokens, end).unwrap_or(end))
        }
        Cue::Act(Act::Shows) | Cue::Empty if has("up right", &tokens[at].key) && end == at + 1 => {
            !has_moved
        }
        Cue::Whole(Whole::Picture) if has("clip clips", &tokens[at].key) => !has_subject,
        Cue::When(When::First) | Cue::Quality
            if has("first opening final closing", &tokens[at].key) =>
        {
            !is_amount(end)
        }
        Cue::Quality => {
            tokens.get(end).is_some_and(|it| it.class == Class::Word)
                && !has("visible long end", &tokens[at].key)
                && (before.is_empty()
                    || matches!(
                        before[before.len() - 1].sense,
                        Sense::Cue(Cue::Article(_) | Cue::Quality | Cue::Joint(_))
                    ))
        }
        Cue::Act(Act::Goes) if tokens[at].key == "left" => {
            at > 0 && has("has have had", &tokens[at - 1].key)
        }
        Cue::Act(Act::Stays) if tokens[at].key == "leave" => !has_subject,
        Cue::How(_) if has("up over above under below beyond around", &tokens[at].key) => {
            is_amount(end)
        }
        Cue::Time(Time::In) => !has("over", &tokens[at].key) || seconds(tokens, end).is_none(),
        Cue::Article(_) if has("that both", &tokens[at].key) => false,
        Cue::Free(Fault::Clipping) => before
            .iter()
            .any(|it| matches!(it.sense, Sense::Cue(Cue::Whole(Whole::Sound | Whole::Speech)))),
        Cue::Returns => {
            before
                .iter()
                .any(|it| matches!(it.sense, Sense::Cue(Cue::Fault(_) | Cue::Act(Act::Goes))))
                && before.iter().any(|it| {
                    it.is(Cue::Not) || matches!(&it.sense, Sense::Noun(noun) if noun.is_denied)
                })
        }
        _ => true,
    };
    // The "on" of "stays on the left" is not the verb's.
    let takes_more = |cue: Cue, end: usize| {
        let is_next = |(next, words): &(Cue, &str)| {
            matches!(next, Cue::Place(_) | Cue::OnScreen | Cue::InFrame(_) | Cue::When(_))
                && eat(words, tokens, end - 1).is_some_and(|it| it > end)
        };
        matches!(
            cue,
            Cue::Act(
                Act::Shows
                    | Act::Stays
                    | Act::Comes
                    | Act::Begins
                    | Act::Ends
                    | Act::Settles
                    | Act::Becomes
            )
        ) && end > at + 1
            && CUES.iter().any(is_next)
    };
    let mut all = Vec::new();
    for (cue, phrases) in CUES.iter().filter(|_| at < tokens.len()) {
        find(phrases, tokens, at, &mut |end| all.push((*cue, end)));
    }
    all.into_iter()
        .filter(|(cue, end)| can_stand(*cue, *end) && !takes_more(*cue, *end))
        .rev()
        .max_by_key(|(_, end)| *end)
        .map(|(cue, end)| (Sense::Cue(cue), end))
}

/// "For the entire swim", whatever the run is called.
fn whole_time(tokens: &[Token], at: usize) -> Option<(Sense, usize)> {
    let end = eat("for/during/through/throughout the whole/entire/full", tokens, at)?;
    let is_name = tokens.get(end)?.class == Class::Word
        && seconds(tokens, end).is_none()
        && eat("second/minute", tokens, end).is_none();
    is_name.then_some((Sense::Cue(Cue::When(When::Always)), end + 1))
}

fn number(tokens: &[Token], at: usize) -> Option<(f64, usize)> {
    let token = tokens.get(at)?;
    let spelt =
        NUMBER_WORDS.split_whitespace().take(20).position(|it| it == token.key).map(|it| it as f64);
    match &token.class {
        Class::Number(quantity) => Some((quantity.value, at + 1)),
        _ => spelt
            .or([("twenty", 20.0), ("thirty", 30.0), ("sixty", 60.0)]
                .iter()
                .find(|it| it.0 == token.key)
                .map(|it| it.1))
            .map(|it| (it, at + 1)),
    }
}

fn seconds(tokens: &[Token], at: usize) -> Option<(Sense, usize)> {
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
        return Some((Sense::Seconds(time), eat("mark/point", tokens, at + 1).unwrap_or(at + 1)));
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
                && tokens.get(end).is_some_and(|it| it.class == Class::Word && it.key != "and")
                || tokens[end - 1].key == "long",
        );
    let (count, end) =
        eat("and a half", tokens, end).map_or((count, end), |end| (count + 0.5, end));
    let (count, end) =
        eat("or two", tokens, end).filter(|_| count == 1.0).map_or((count, end), |end| (2.0, end));
    Some((Sense::Seconds(count * size), end))
}

fn measure(tokens: &[Token], at: usize) -> Option<(Sense, usize)> {
    let (key, same) = (tokens.get(at)?.key.as_str(), Comparison::Equal);
    if let Some((Ok(width @ 1..=32), Ok(height @ 1..=32))) =
        key.split_once(':').map(|(a, b)| (a.parse(), b.parse()))
    {
        return Some((Sense::Measure(Predicate::Proportions(same, width, height)), at + 1));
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
    Some((Sense::Measure(measure), end))
}

/// A key of the script, with the words that say it is pressed.
fn step(tokens: &[Token], at: usize) -> Option<(Sense, usize)> {
    let opening =
        eat("when/while/after/as/on/with/upon/if/whenever/once", tokens, at).unwrap_or(at);
    let actor = eat("i/you/we|the player/user", tokens, opening).unwrap_or(opening);
    let key = |from: usize| eat(KEYS, tokens, from).map(|end| (from, end));
    let (from, last, end) = match eat("press~/hold~/hit~/tap~/push~ down?", tokens, actor) {
        Some(from) => key(from).map(|(from, end)| (from, end, end))?,
        None => key(opening).and_then(|(from, last)| {
            let is_means = opening > at
                && has("on with", &tokens[at].key)
                && has("arrow key space spacebar bar", &tokens[last - 1].key);
            Some((
                from,
                last,
                eat("is? being? pressed/held/tapped/hit down?", tokens, last)
                    .or(is_means.then_some(last))?,
            ))
        })?,
    };
    let word = tokens[from..last].iter().find(|it| it.key != "the")?;
    let name = match word.key.trim_start_matches("arrow") {
        way @ ("left" | "right" | "up" | "down") => {
            format!("Arrow{}{}", way[..1].to_uppercase(), &way[1..])
        }
        "spacebar" => "Space".to_owned(),
        _ => word.text.clone(),
    };
    Some((
        Sense::Step(StepRef::Described { verb: Some(Verb::Click), words: Some(name), which: None }),
        eat("make~", tokens, end).unwrap_or(end),
    ))
}

fn colour(tokens: &[Token], at: usize) -> Option<(Colour, usize)> {
    let key = |at: usize| tokens.get(at).map_or("", |it| it.key.as_str());
    let hex = key(at)
        .strip_prefix('#')
        .filter(|it| it.len() == 6)
        .and_then(|it| u32::from_str_radix(it, 16).ok());
    let of = |word: &str| {
        COLOUR_WORDS.iter().find(|(_, words)| words.contains(&word)).map(|(colour, _)| *colour)
    };
    let shaded = has("dark light bright deep pale", key(at)).then(|| of(key(at + 1))).flatten();
    let pale = has("off-white cream ivory beige", key(at)).then_some(Colour::Light);
    let exact = hex.map(|it| Colour::Exact([it >> 16, it >> 8, it].map(|channel| channel as u8)));
    let (colour, end) =
        shaded.map(|it| (it, at + 2)).or(exact.or(pale).or(of(key(at))).map(|it| (it, at + 1)))?;
    Some((colour, end + usize::from(of(key(end)) == Some(colour))))
}

/// How a text is set: "in gold letters". Only its colour is judged.
fn style(tokens: &[Token], at: usize) -> Option<(Sense, usize)> {
    let sizes =
        "a? big/large/small/smaller/larger/bigger/tiny/bold/italic/capital/plain/block bold?|a";
    let start = eat("in", tokens, at)?;
    let sized = eat(sizes, tokens, start).unwrap_or(start);
    let (tint, end) = colour(tokens, sized).map_or((None, sized), |(it, end)| (Some(it), end));
    let is_whole = tint.is_none() && has("bold italic", &tokens[end - 1].key);
    let end = eat("letters/lettering/type/font/text/print/capitals/caps", tokens, end)
        .or(is_whole.then_some(end))?;
    Some((tint.map_or(Sense::Unjudged, Sense::Colour), end))
}

/// The text that a token is: quoted, a picture's file, or a code such as `Q4`.
fn text(token: &Token) -> Option<Thing> {
    let is_code = token.text == "None"
        || token.class == Class::Code
            && !token.text.ends_with("px")
            && token.text.contains(char::is_alphabetic)
            && token.text.contains(['.', '0', '1', '2', '3', '4', '5', '6', '7', '8', '9'])
            && !token.text.starts_with('#');
    let text = if token.text == "None" { Pattern::Verbatim } else { Pattern::Literal };
    (token.is_quoted() || is_code)
        .then(|| Thing::new(Pick::Any, What::Text(text(token.text.clone()))))
}

/// A noun of the tables, with whether it is plural.
fn head(tokens: &[Token], at: usize) -> Option<(String, bool, usize)> {
    let token = tokens.get(at).filter(|it| it.class == Class::Word)?;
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
fn noun(tokens: &[Token], at: usize, is_opening: bool) -> Option<Mark> {
    let articles = CUES.iter().filter_map(|(cue, words)| {
        if let Cue::Article(it) = cue { Some((*it, eat(words, tokens, at)?)) } else { None }
    });
    let (article, mut end) =
        articles.max_by_key(|(_, end)| *end).map_or((None, at), |(it, end)| (Some(it), end));
    let all = [("nothing", Article::No), ("everything", Article::Every), ("anything", Article::A)];
    if let Some((_, article)) = all.iter().find(|(word, _)| *word == tokens[at].key) {
        let noun = Noun {
            is_denied: *article == Article::No,
            ..Noun::of(named(
                if *article == Article::Every { Pick::Every } else { Pick::Any },
                "thing",
                None,
            ))
        };
        return Some(Mark { sense: Sense::Noun(noun), tokens: at..at + 1, ignored: Vec::new() });
    }
    let count = number(tokens, end)
        .filter(|_| seconds(tokens, end).is_none())
        .inspect(|(_, next)| end = *next)
        .map(|(count, _)| count);
    let which = match tokens.get(end).map(|it| &it.class) {
        Some(Class::Ordinal(n)) if article == Some(Article::The) => Some(Ordinal::Nth(*n)),
        _ => None,
    };
    end += usize::from(which.is_some());
    let (mut ignored, mut tint, mut name) =
        (Vec::new(), None, None::<(String, bool, Range<usize>, bool)>);
    while let Some(token) = tokens.get(end) {
        let (start, is_known) = (end, name.as_ref().is_some_and(|it| it.3));
        let cued =
            cue(tokens, end, &[]).map(|(sense, next)| (sense == Sense::Cue(Cue::Quality), next));
        let is_verb = name.is_some()
            && (token.key.ends_with("ed")
                || token.key.ends_with("ing")
                || token.key.ends_with('s'));
        let is_bare_verb = article.is_none()
            && tint.is_none()
            && (token.key.ends_with("ed") || token.key.ends_with("ing"));
        let is_other = token.class == Class::Word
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
            .filter(|_| tint.is_none() && !is_known && !cued.is_some_and(|it| it.1 > end + 1))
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
        } else if (is_other || token.class == Class::Code && head(tokens, end + 1).is_some())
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
            Noun {
                alias: name.map(|it| it.0).or((end > next).then(|| tokens[next].key.clone())),
                ..Noun::of(thing)
            }
        }
        (_, Some((name, _, _, is_known))) => {
            Noun { count, is_plural, is_known, ..Noun::of(named(pick, &name, tint)) }
        }
        (_, None) => return None,
    };
    noun.is_denied = article == Some(Article::No);
    Some(Mark { sense: Sense::Noun(noun), tokens: at..end, ignored })
}
