//! From a topic and its remarks to formulas, which are about how the page is left.

mod items;
mod parts;

use loop_formula::{
    Anchor, Claim, Condition, Description, Formula, Kind, Named, Pattern, Pick, Predicate, Rule,
    StepRef, Subject, TextOp, Thing, Tone, Trend, Window,
};

use self::items::{of_item, of_items};
use self::parts::{at_end, became, claim, count, in_order, is, picked, reads, seen, unless};
use super::cues::{FIELDS, USUAL_PAGES};
use super::things::{ShownValue, any_item, exactly, inside, kind_of, name_of};
use super::topic::{Comment, Remark, Topic, TopicSubject};
use crate::meaning::FIRST_ACTION;
use crate::vocabulary::Vocabulary;
use crate::words::has;

/// A topic's formulas. Nothing if something is said of it that cannot be.
pub(super) fn of(topic: &Topic, after: &[Topic], vocabulary: &Vocabulary) -> Option<Vec<Formula>> {
    let formulas = at_last(topic, after, vocabulary)?;
    Some(if topic.is_past { formulas.into_iter().map(on_the_way).collect() } else { formulas })
}

/// That a text was on screen at some point.
pub(super) fn ever_seen(value: &ShownValue) -> Option<Formula> {
    Some(claim(Rule::Sometime(seen(value, None)?)))
}

/// A formula about the end, as one about a moment before it.
fn on_the_way(mut formula: Formula) -> Formula {
    if let Formula::Claim(claim) = &mut formula
        && let Rule::AtEnd(condition) = &claim.rule
    {
        claim.rule = Rule::Sometime(condition.clone());
    }
    formula
}

fn at_last(topic: &Topic, after: &[Topic], vocabulary: &Vocabulary) -> Option<Vec<Formula>> {
    let Topic { subject, place, is_denied, .. } = topic;
    let placed = |thing: &Thing| {
        let place = place.clone().filter(|it| it.what != thing.what).map(Box::new);
        Thing { within: thing.within.clone().or(place), ..thing.clone() }
    };
    let is_bare = topic.remarks.is_empty();
    let remarks = with_denial(topic);
    match subject {
        TopicSubject::Scene(name) => of_scene(name.as_deref(), topic, &remarks?, vocabulary),
        _ if is_bare && topic.is_setting => Some(Vec::new()),
        TopicSubject::Path(path) => remarks?.iter().map(|it| of_path(path, it)).collect(),
        TopicSubject::Message(message) => of_message(message, &topic.remarks, *is_denied),
        TopicSubject::Item(item) => {
            let is_listed = |it: &&Topic| it.is_listed && it.subject.is_like(subject);
            let listed = after.iter().take_while(is_listed).count();
            of_item(&placed(item), remarks.as_ref().unwrap_or(&topic.remarks), *is_denied, listed)
        }
        TopicSubject::Items(items) => of_items(&placed(items), &topic.remarks, *is_denied),
        TopicSubject::Text(value) => {
            let may_pass = vocabulary.has_steps() && !topic.is_still_so;
            remarks?.iter().map(|it| of_text(value, place.as_ref(), it, may_pass)).collect()
        }
        TopicSubject::Figure(_) if is_bare => None,
        // A part that only holds what follows needs no claim of its own.
        TopicSubject::Place(thing) if is_bare && !is_denied && holds(thing, after.first()) => {
            Some(Vec::new())
        }
        TopicSubject::Place(thing) | TopicSubject::Figure(thing) | TopicSubject::Control(thing) => {
            let has_past = topic.has(|it| matches!(it, Comment::Was(_)));
            let is_said = |it: &&Remark| has_past && matches!(it.comment, Comment::Moves(_, None));
            remarks?
                .iter()
                .filter(|it| !is_said(it))
                .map(|it| of_thing(&placed(thing), it))
                .collect()
        }
    }
}

fn holds(place: &Thing, next: Option<&Topic>) -> bool {
    next.and_then(|it| it.place.as_ref()).is_some_and(|it| it.what == place.what)
}

/// A topic's remarks, the first of which takes its denial: "no button is disabled". Nothing if
/// that one cannot.
fn with_denial(topic: &Topic) -> Option<Vec<Remark>> {
    let mut remarks = topic.remarks.clone();
    if remarks.is_empty() {
        remarks.push(Comment::Present.into());
    }
    let first = remarks.first_mut()?;
    first.is_denied ^= topic.is_denied;
    let is_open = matches!(first.comment, Comment::Shows(_) | Comment::Was(_) | Comment::Moves(..));
    let is_item = matches!(topic.subject, TopicSubject::Item(_));
    (!topic.is_denied || !is_open || !is_item && remarks.len() == 1).then_some(remarks)
}

fn of_scene(
    name: Option<&str>,
    topic: &Topic,
    remarks: &[Remark],
    vocabulary: &Vocabulary,
) -> Option<Vec<Formula>> {
    let is_title = |it: &str| vocabulary.glossary.has_part(it, &[Kind::Navigation]);
    let is_mentioned = topic.is_setting && topic.remarks.is_empty();
    let name = name.filter(|it| !is_mentioned || is_title(it));
    // "The listings page" may have any title.
    let is_sure = |it: &str| {
        it.split(' ').any(is_title) || it.contains(char::is_uppercase) || has(USUAL_PAGES, it)
    };
    let mut formulas = Vec::new();
    for Remark { comment, is_denied } in remarks {
        let condition = match (comment, name) {
            (Comment::Present, _) if topic.is_setting && *is_denied => return None,
            (Comment::Present, None) if topic.is_setting => continue,
            (Comment::Present, Some(name)) if is_sure(name) => {
                is(&Thing::new(Pick::The, Description::Page(name.to_owned())), Predicate::Visible)
            }
            (Comment::Empty, name) if name.is_none_or(is_title) => count(&any_item(), &exactly(0)),
            _ => return None,
        };
        formulas.push(at_end(unless(condition, *is_denied)));
    }
    Some(formulas)
}

fn of_path(path: &str, remark: &Remark) -> Option<Formula> {
    let there = Predicate::Text(TextOp::Is, Pattern::Literal(path.to_owned()));
    let there = at_end(unless(Condition::Is(Subject::Url, there), remark.is_denied));
    matches!(remark.comment, Comment::Present).then_some(there)
}

/// What can be said of any one thing.
fn of_thing(thing: &Thing, remark: &Remark) -> Option<Formula> {
    let is_denied = remark.is_denied;
    let any = picked(Pick::Any, thing);
    let (condition, is_denied) = match &remark.comment {
        Comment::Present if is_denied && kind_of(thing) == Some(Kind::Dialog) && any == *thing => {
            return Some(claim(Rule::Never(is(thing, Predicate::Visible))));
        }
        Comment::Was(value) if !is_denied => {
            return Some(claim(Rule::Sometime(reads(thing, value)?)));
        }
        Comment::Became(value) => return became(reads(thing, value)?, value),
        Comment::Present if is_denied || thing.pick == Pick::Every => {
            (is(&any, Predicate::Visible), is_denied)
        }
        Comment::Present => (is(thing, Predicate::Visible), false),
        Comment::Gone if is_denied => (is(thing, Predicate::Visible), false),
        Comment::Gone => (is(thing, Predicate::Gone), false),
        // "The options are A, B and C" is not said of each.
        Comment::Shows(_) if kind_of(thing) == Some(Kind::Option) && thing.pick == Pick::Every => {
            return None;
        }
        Comment::Shows(_) if kind_of(thing) == Some(Kind::Checkbox) => return None,
        Comment::Shows(value) if !is_denied && is_loosely_named(thing) => {
            let strict = at_end(reads(thing, value)?);
            return Some(or_elsewhere(strict, value));
        }
        Comment::Shows(value) => (reads(thing, value)?, is_denied),
        Comment::State(state, holds) => (is(thing, Predicate::State(*state)), *holds == is_denied),
        Comment::Empty => (is(thing, Predicate::Empty), is_denied),
        Comment::Ranks(place) => (is(thing, Predicate::Ranks(*place)), is_denied),
        Comment::Moves(trend, by) => (is(thing, Predicate::Changes(*trend, by.clone())), is_denied),
        Comment::Same => (is(thing, Predicate::Changes(Trend::Any, None)), !is_denied),
        Comment::Kept => {
            let step = StepRef::Described { verb: None, words: None, which: None };
            let filled = unless(is(thing, Predicate::Empty), true);
            let kept = Condition::All(vec![filled, is(thing, Predicate::AsBefore(step))]);
            (kept, is_denied)
        }
        Comment::Count(amount) => (count(thing, amount), is_denied),
        Comment::Holds(things, amount) => {
            (count(&inside(things.clone(), thing), amount), is_denied)
        }
        Comment::Was(_) | Comment::Each(_) | Comment::Some(..) | Comment::Only(_) => return None,
        Comment::Before(later) => {
            return Some(in_order(name_of(thing)?, later, thing.within.as_deref()));
        }
        Comment::Extreme(..) | Comment::Sorted(..) => return None,
    };
    Some(at_end(unless(condition, is_denied)))
}

/// Whether a value's name is the writer's own, and so may be taken for another element.
fn is_loosely_named(thing: &Thing) -> bool {
    let is_usual = name_of(thing).is_some_and(|it| has(FIELDS, it));
    matches!(&thing.what, Description::Named(Named { kind: None, quoted: false, .. }))
        && !is_usual
        && thing.within.as_deref().and_then(kind_of) != Some(Kind::Item)
}

/// A claim that only fails if its value is nowhere on the page. A small number is on most.
fn or_elsewhere(strict: Formula, value: &ShownValue) -> Formula {
    let Some(anywhere) = seen(value, None).filter(|_| !value.is_common()) else { return strict };
    Formula::Readings(vec![strict.clone(), Formula::Any(vec![strict, at_end(anywhere)])])
}

/// A message comes and goes, so it counts at any point.
fn of_message(message: &Named, remarks: &[Remark], mut is_denied: bool) -> Option<Vec<Formula>> {
    let mut texts: Vec<Pattern> = message.saying.iter().cloned().collect();
    for remark in remarks {
        match remark.comment {
            Comment::Present => is_denied ^= remark.is_denied,
            _ => texts.push(remark.detail()?.ways.first()?.clone()),
        }
    }
    // A quoted text is the message, however the page marks it up.
    let is_any_text = message.kind == Some(Kind::Message) && message.tone != Some(Tone::Error);
    let seen = |saying: Option<Pattern>| {
        let what = match saying {
            Some(text @ Pattern::Literal(_)) if is_any_text => Description::Text(text),
            saying => Description::Named(Named { saying, ..message.clone() }),
        };
        let seen = is(&Thing::new(Pick::Any, what), Predicate::Visible);
        claim(if is_denied { Rule::Never(seen) } else { Rule::Sometime(seen) })
    };
    match texts.len() {
        0 => Some(vec![seen(None)]),
        2.. if is_denied => None,
        _ => Some(texts.into_iter().map(Some).map(seen).collect()),
    }
}

fn of_text(
    value: &ShownValue,
    place: Option<&Thing>,
    remark: &Remark,
    may_pass: bool,
) -> Option<Formula> {
    let seen = seen(value, place)?;
    let within = place.cloned().map(Box::new);
    let may_be_brief = value.name.as_ref().is_some_and(|it| {
        place.is_none() && (it.is(Kind::Toast) || it.is_quoted && it.kinds.is_empty())
    });
    match &remark.comment {
        Comment::Present if may_be_brief && !remark.is_denied && may_pass => {
            let window = Window { after: Some(Anchor::Step(FIRST_ACTION)), ..Window::default() };
            let newly = Claim { window, rule: Rule::Newly(seen.clone()) };
            Some(Formula::Any(vec![at_end(seen), newly.into()]))
        }
        Comment::Present => Some(at_end(unless(seen, remark.is_denied))),
        Comment::Was(_) => Some(claim(Rule::Sometime(seen))),
        Comment::Before(later) => Some(in_order(&value.name.as_ref()?.text, later, place)),
        Comment::Shows(_)
        | Comment::Became(_)
        | Comment::Moves(..)
        | Comment::Same
        | Comment::Empty => None,
        _ => {
            let text = Thing::new(Pick::The, Description::Text(value.ways.first()?.clone()));
            of_thing(&Thing { within, ..text }, remark)
        }
    }
}
