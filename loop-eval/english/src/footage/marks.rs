//! From the tokens of a sentence to marks: cues, things, times and measures.

use std::ops::Range;

use loop_formula::{
    COLOUR_WORDS, Colour, Description, Named, Pick, Predicate, StepRef, Thing, Verb,
};

use super::amounts::{measure, number, seconds};
use super::cues::{Act, CUES, ClipElement, FaultCue, FootageCue, Time, When};
use super::nouns::noun;
use crate::lexicon::find;
use crate::token::{Token, TokenClass};
use crate::words::has;

const KEYS: &str = "the? left/right/up/down arrow? key/arrow?|the? arrowleft/arrowright/arrowup/arrowdown/space/spacebar/enter/escape/w/a/s/d key/bar?";

#[derive(Debug, Clone, PartialEq)]
pub(super) enum MarkSense {
    Cue(FootageCue),
    Noun(FootageNoun),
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
pub(super) struct FootageNoun {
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
pub(super) struct FootageMark {
    pub(super) sense: MarkSense,
    pub(super) tokens: Range<usize>,
    /// The words in it that are not judged.
    pub(super) ignored: Vec<Range<usize>>,
}

impl FootageMark {
    pub(super) fn is(&self, cue: FootageCue) -> bool {
        self.sense == MarkSense::Cue(cue)
    }
}

impl FootageNoun {
    pub(super) fn of(thing: Thing) -> Self {
        Self { thing, is_denied: false, is_plural: false, count: None, alias: None, is_known: true }
    }

    pub(super) fn name(&self) -> Option<&str> {
        if let Description::Named(named) = &self.thing.what { named.name.as_deref() } else { None }
    }

    pub(super) fn is_quoted(&self) -> bool {
        matches!(self.thing.what, Description::Text(_))
    }

    pub(super) fn is_text(&self) -> bool {
        self.is_quoted()
            || self.name().is_some_and(|it| has("title caption label text counter", it))
    }
}

pub(super) fn named(pick: Pick, name: &str, colour: Option<Colour>) -> Thing {
    Thing::new(
        pick,
        Description::Named(Named { name: Some(name.to_owned()), colour, ..Named::default() }),
    )
}

/// The end of the longest of some phrases that starts at a token.
pub(super) fn eat(phrases: &str, tokens: &[Token], at: usize) -> Option<usize> {
    let mut longest = None;
    if at < tokens.len() {
        find(phrases, tokens, at, &mut |end| longest = longest.max(Some(end)));
    }
    longest
}

pub(super) fn read(tokens: &[Token]) -> Vec<FootageMark> {
    let (mut marks, mut at) = (Vec::<FootageMark>::new(), 0);
    while at < tokens.len() {
        let mark = |(sense, end)| FootageMark { sense, tokens: at..end, ignored: Vec::new() };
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
            matches!(it.sense, MarkSense::Cue(FootageCue::Joint(_) | FootageCue::Empty))
                && it.tokens.len() <= 2
        });
        let noun = noun(tokens, at, is_opening).filter(|it| {
            other.as_ref().is_none_or(|other| {
                it.tokens.end > other.tokens.end
                    || it.tokens.end == other.tokens.end && other.is(FootageCue::Quality)
            })
        });
        let rest = || {
            let plain = colour(tokens, at).map(|(it, end)| (MarkSense::Colour(it), end));
            mark(
                plain
                    .or(number(tokens, at).map(|(it, end)| (MarkSense::Number(it), end)))
                    .unwrap_or((MarkSense::Unknown, at + 1)),
            )
        };
        marks.push(noun.or(other).unwrap_or_else(rest));
        at = marks[marks.len() - 1].tokens.end;
    }
    marks
}

/// The longest cue. Of several as long, the first that can stand here.
pub(super) fn cue(
    tokens: &[Token],
    at: usize,
    before: &[FootageMark],
) -> Option<(MarkSense, usize)> {
    let is_motion = |it: &FootageMark| {
        matches!(
            it.sense,
            MarkSense::Cue(FootageCue::Act(
                Act::Moves | Act::Slides | Act::Enters(_) | Act::Exits(_)
            ))
        )
    };
    let has_moved = before.iter().rev().take(4).any(is_motion);
    let has_subject = before.iter().any(|it| {
        matches!(
            it.sense,
            MarkSense::Noun(_)
                | MarkSense::Cue(
                    FootageCue::Whole(ClipElement::Sound | ClipElement::Speech) | FootageCue::It
                )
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
    let can_stand = |cue: FootageCue, end: usize| match cue {
        FootageCue::Relation(_) | FootageCue::Unlike(_) | FootageCue::Act(Act::Falls) => {
            !is_amount(end)
        }
        FootageCue::Act(Act::Moves | Act::Ends) if eat("run~/last~", tokens, at).is_some() => {
            !is_amount(eat("for/at/between", tokens, end).unwrap_or(end))
        }
        FootageCue::Act(Act::Shows) | FootageCue::Empty
            if has("up right", &tokens[at].key) && end == at + 1 =>
        {
            !has_moved
        }
        FootageCue::Whole(ClipElement::Picture) if has("clip clips", &tokens[at].key) => {
            !has_subject
        }
        FootageCue::When(When::First) | FootageCue::Quality
            if has("first opening final closing", &tokens[at].key) =>
        {
            !is_amount(end)
        }
        FootageCue::Quality => {
            tokens.get(end).is_some_and(|it| it.class == TokenClass::Word)
                && !has("visible long end", &tokens[at].key)
                && (before.is_empty()
                    || matches!(
                        before[before.len() - 1].sense,
                        MarkSense::Cue(
                            FootageCue::Article(_) | FootageCue::Quality | FootageCue::Joint(_)
                        )
                    ))
        }
        FootageCue::Act(Act::Goes) if tokens[at].key == "left" => {
            at > 0 && has("has have had", &tokens[at - 1].key)
        }
        FootageCue::Act(Act::Stays) if tokens[at].key == "leave" => !has_subject,
        FootageCue::How(_) if has("up over above under below beyond around", &tokens[at].key) => {
            is_amount(end)
        }
        FootageCue::Time(Time::In) => {
            !has("over", &tokens[at].key) || seconds(tokens, end).is_none()
        }
        FootageCue::Act(Act::Shows) if has("go goes", &tokens[at].key) => {
            eat("in/at/on the|above/below/under", tokens, end).is_some()
        }
        FootageCue::Article(_) if has("that both", &tokens[at].key) => false,
        FootageCue::Free(FaultCue::Clipping) => before.iter().any(|it| {
            matches!(
                it.sense,
                MarkSense::Cue(FootageCue::Whole(ClipElement::Sound | ClipElement::Speech))
            )
        }),
        FootageCue::Returns => {
            before.iter().any(|it| {
                matches!(
                    it.sense,
                    MarkSense::Cue(FootageCue::Fault(_) | FootageCue::Act(Act::Goes))
                )
            }) && before.iter().any(|it| {
                it.is(FootageCue::Not)
                    || matches!(&it.sense, MarkSense::Noun(noun) if noun.is_denied)
            })
        }
        _ => true,
    };
    // The "on" of "stays on the left" is not the verb's.
    let takes_more = |cue: FootageCue, end: usize| {
        let is_next = |(next, words): &(FootageCue, &str)| {
            matches!(
                next,
                FootageCue::Place(_)
                    | FootageCue::OnScreen
                    | FootageCue::InFrame(_)
                    | FootageCue::When(_)
            ) && eat(words, tokens, end - 1).is_some_and(|it| it > end)
        };
        matches!(
            cue,
            FootageCue::Act(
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
        .map(|(cue, end)| (MarkSense::Cue(cue), end))
}

/// "For the entire swim", whatever the run is called.
fn whole_time(tokens: &[Token], at: usize) -> Option<(MarkSense, usize)> {
    let end = eat("for/during/through/throughout the whole/entire/full", tokens, at)?;
    let is_name = tokens.get(end)?.class == TokenClass::Word
        && seconds(tokens, end).is_none()
        && eat("second/minute", tokens, end).is_none();
    is_name.then_some((MarkSense::Cue(FootageCue::When(When::Always)), end + 1))
}

/// A key of the script, with the words that say it is pressed.
fn step(tokens: &[Token], at: usize) -> Option<(MarkSense, usize)> {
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
        MarkSense::Step(StepRef::Described {
            verb: Some(Verb::Click),
            words: Some(name),
            which: None,
        }),
        eat("make~", tokens, end).unwrap_or(end),
    ))
}

pub(super) fn colour(tokens: &[Token], at: usize) -> Option<(Colour, usize)> {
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
pub(super) fn style(tokens: &[Token], at: usize) -> Option<(MarkSense, usize)> {
    let sizes =
        "a? big/large/small/smaller/larger/bigger/tiny/bold/italic/capital/plain/block bold?|a";
    let start = eat("in", tokens, at)?;
    let sized = eat(sizes, tokens, start).unwrap_or(start);
    let (tint, end) = colour(tokens, sized).map_or((None, sized), |(it, end)| (Some(it), end));
    let is_whole = tint.is_none() && has("bold italic", &tokens[end - 1].key);
    let end = eat("letters/lettering/type/font/text/print/capitals/caps", tokens, end)
        .or(is_whole.then_some(end))?;
    Some((tint.map_or(MarkSense::Unjudged, MarkSense::Colour), end))
}
