//! From a topic and its comments to formulas, which are about how the page is left.

use loop_formula::number::Quantity;
use loop_formula::{
    Anchor, Claim, Comparison, Condition, Formula, Kind, Listing, Named, Operand, Pattern, Pick,
    Predicate, Rule, Subject as About, TextOp, Thing, Trend, What, Window,
};

use super::things::{Value, named};
use super::topics::{Comment, Subject, Topic};
use crate::meaning::FIRST_ACTION;
use crate::vocabulary::Vocabulary;

fn is(thing: &Thing, predicate: Predicate) -> Condition {
    Condition::Is(About::Thing(thing.clone()), predicate)
}

fn unless(condition: Condition, is_denied: bool) -> Condition {
    if is_denied { Condition::Not(Box::new(condition)) } else { condition }
}

fn claim(rule: Rule) -> Formula {
    Claim { window: Window::default(), rule }.into()
}

fn at_end(condition: Condition) -> Formula {
    claim(Rule::AtEnd(condition))
}

fn joined(mut parts: Vec<Condition>, join: fn(Vec<Condition>) -> Condition) -> Option<Condition> {
    if parts.len() > 1 { Some(join(parts)) } else { parts.pop() }
}

fn any(thing: &Thing) -> Thing {
    Thing { pick: Pick::Any, ..thing.clone() }
}

fn narrowed(thing: &Thing, by: Vec<Condition>) -> Thing {
    Thing { such_that: joined(by, Condition::All).map(Box::new), ..thing.clone() }
}

fn count(thing: &Thing, how: Comparison, value: f64) -> Condition {
    is(&any(thing), Predicate::Count(how, Operand::Number(Quantity { value, unit: None })))
}

/// The ways to write a value that the page uses, or else the first.
fn ways(value: &Value, vocabulary: &Vocabulary) -> Vec<Pattern> {
    let is_written = |it: &&Pattern| !matches!(it, Pattern::Literal(text) if text.contains(" out of ") && !vocabulary.glossary.knows("out of"));
    value.ways.iter().filter(is_written).cloned().collect()
}

/// That an item shows a value.
fn shows(item: &Thing, value: &Value, vocabulary: &Vocabulary) -> Option<Condition> {
    let one = |pattern: Pattern| match (&value.field, value.number()) {
        (field, Some(number)) if value.how != Comparison::Equal => {
            let name = field.as_deref().or(number.unit.filter(|it| *it != '%').map(|_| "price"))?;
            let field = Thing {
                within: Some(Box::new(item.clone())),
                ..named(Pick::The, Some(name), false, None)
            };
            Some(is(&field, Predicate::Compares(value.how, Operand::Number(number.clone()))))
        }
        (Some(field), _) if !field.is_empty() => {
            Some(is(item, Predicate::Field(field.clone(), pattern)))
        }
        _ => Some(is(item, Predicate::Text(TextOp::Shows, pattern))),
    };
    joined(ways(value, vocabulary).into_iter().map(one).collect::<Option<_>>()?, Condition::Any)
}

/// That a value or a control reads so.
fn reads(thing: &Thing, value: &Value, vocabulary: &Vocabulary) -> Option<Condition> {
    let one = |pattern| match pattern {
        Pattern::Number(it) => is(thing, Predicate::Compares(value.how, Operand::Number(it))),
        pattern => is(thing, Predicate::Text(TextOp::Shows, pattern)),
    };
    joined(ways(value, vocabulary).into_iter().map(one).collect(), Condition::Any)
}

fn title(thing: &Thing) -> Option<Pattern> {
    let What::Named(Named { name: Some(name), .. }) = &thing.what else { return None };
    Some(Pattern::Literal(name.clone()))
}

/// A topic's formulas. Nothing if something is said of it that cannot be.
pub(super) fn of(topic: &Topic, after: &[Topic], vocabulary: &Vocabulary) -> Option<Vec<Formula>> {
    let Topic { subject, place, comments, is_setting, is_denied, .. } = topic;
    let placed = |thing: &Thing| {
        let place = place.clone().filter(|it| it.what != thing.what).map(Box::new);
        Thing { within: thing.within.clone().or(place), ..thing.clone() }
    };
    if comments.is_empty() && *is_setting && !matches!(subject, Subject::Scene(Some(_))) {
        return Some(Vec::new());
    }
    let mut comments = comments.clone();
    match comments.first_mut() {
        None => comments.push((Comment::Present, *is_denied)),
        Some((
            Comment::Present
            | Comment::Gone
            | Comment::State(..)
            | Comment::Empty
            | Comment::Ranks(_),
            own,
        )) if !matches!(subject, Subject::Items(_)) => *own ^= is_denied,
        Some(_) => {}
    }
    let each = |write: &dyn Fn(&Comment, bool) -> Option<Formula>| {
        comments.iter().map(|(it, is_denied)| write(it, *is_denied)).collect::<Option<Vec<_>>>()
    };
    match subject {
        Subject::Scene(name) => {
            let is_named = |it: &&String| {
                !*is_setting
                    || !topic.comments.is_empty()
                    || !vocabulary.glossary.of_kind(it, Kind::Navigation).is_empty()
            };
            let page = name
                .as_ref()
                .filter(is_named)
                .map(|it| Thing::new(Pick::The, What::Page(it.clone())));
            let items = named(Pick::Any, None, false, Some(Kind::Item));
            let write = |(comment, is_denied): &(Comment, bool)| match (comment, &page) {
                (Comment::Present, Some(page)) if !(*is_denied && *is_setting) => {
                    Some(vec![at_end(unless(is(page, Predicate::Visible), *is_denied))])
                }
                (Comment::Present, None) => (*is_setting && !is_denied).then(Vec::new),
                (Comment::Empty, _) => {
                    Some(vec![at_end(unless(count(&items, Comparison::Equal, 0.0), *is_denied))])
                }
                _ => None,
            };
            Some(comments.iter().map(write).collect::<Option<Vec<_>>>()?.concat())
        }
        Subject::Path(path) => each(&|comment, is_denied| {
            let there = Condition::Is(
                About::Url,
                Predicate::Text(TextOp::Is, Pattern::Literal(path.clone())),
            );
            matches!(comment, Comment::Present).then(|| at_end(unless(there, is_denied)))
        }),
        Subject::Message(message) => of_message(message, &comments, *is_denied),
        Subject::Item(item) => of_item(&placed(item), &comments, *is_denied, after, vocabulary),
        Subject::Items(items) => of_items(&placed(items), &topic.comments, *is_denied, vocabulary),
        Subject::Text(value) => each(&|comment, is_denied| {
            of_text(value, place.as_ref(), comment, is_denied, vocabulary)
        }),
        Subject::Place(thing) | Subject::Figure(thing) | Subject::Control(thing) => {
            // A part that only holds what follows needs no claim of its own.
            let holds_next = matches!(subject, Subject::Place(_))
                && after
                    .first()
                    .is_some_and(|it| it.place.as_ref().is_some_and(|it| it.what == thing.what));
            if topic.comments.is_empty() && holds_next && !is_denied {
                return Some(Vec::new());
            }
            if topic.comments.is_empty() && matches!(subject, Subject::Figure(_)) {
                return None;
            }
            let thing = placed(thing);
            let has_past = comments.iter().any(|it| matches!(it.0, Comment::Was(_)));
            comments
                .iter()
                .filter(|it| !has_past || !matches!(it.0, Comment::Moves(_, None)))
                .map(|(it, is_denied)| of_thing(&thing, it, *is_denied, vocabulary))
                .collect()
        }
    }
}

/// What can be said of any one thing.
fn of_thing(
    thing: &Thing,
    comment: &Comment,
    is_denied: bool,
    vocabulary: &Vocabulary,
) -> Option<Formula> {
    let is_passing = matches!(&thing.what, What::Named(Named { kind: Some(Kind::Dialog), .. }));
    let condition = match comment {
        Comment::Present if is_denied && is_passing && thing.pick != Pick::The => {
            return Some(claim(Rule::Never(is(thing, Predicate::Visible))));
        }
        Comment::Present => is(
            &if is_denied || thing.pick == Pick::Every { any(thing) } else { thing.clone() },
            Predicate::Visible,
        ),
        Comment::Gone if is_denied => return Some(at_end(is(thing, Predicate::Visible))),
        Comment::Gone => is(thing, Predicate::Gone),
        Comment::Shows(value) => reads(thing, value, vocabulary)?,
        Comment::Was(value) if !is_denied => {
            return Some(claim(Rule::Sometime(reads(thing, value, vocabulary)?)));
        }
        Comment::State(state, holds) => {
            return Some(at_end(unless(is(thing, Predicate::State(*state)), *holds == is_denied)));
        }
        Comment::Empty => is(thing, Predicate::Empty),
        Comment::Ranks(place) => is(thing, Predicate::Ranks(*place)),
        Comment::Moves(trend, by) => is(thing, Predicate::Changes(*trend, by.clone())),
        Comment::Same => {
            return Some(at_end(unless(
                is(thing, Predicate::Changes(Trend::Any, None)),
                !is_denied,
            )));
        }
        Comment::Count(how, number) => count(thing, *how, number.value),
        Comment::Holds(things, how, number) => count(
            &Thing { within: Some(Box::new(thing.clone())), ..things.clone() },
            *how,
            number.value,
        ),
        Comment::Was(_)
        | Comment::Each(_)
        | Comment::Some(..)
        | Comment::Only(_)
        | Comment::Before(_)
        | Comment::Sorted(..) => return None,
    };
    Some(at_end(unless(condition, is_denied)))
}

/// A message comes and goes, so it counts at any point.
fn of_message(
    message: &Named,
    comments: &[(Comment, bool)],
    is_denied: bool,
) -> Option<Vec<Formula>> {
    let mut texts: Vec<Pattern> = message.saying.iter().cloned().collect();
    let mut is_denied = is_denied;
    for (comment, own) in comments {
        match comment {
            Comment::Shows(value) if !own => texts.push(value.ways.first()?.clone()),
            Comment::Present => is_denied = *own,
            _ => return None,
        }
    }
    let seen = |saying: Option<Pattern>| {
        // A quoted text is the message, however the page marks it up.
        let what = match saying {
            Some(text @ Pattern::Literal(_))
                if message.kind == Some(Kind::Message)
                    && message.tone != Some(loop_formula::Tone::Error) =>
            {
                What::Text(text)
            }
            saying => What::Named(Named { saying, ..message.clone() }),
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
    value: &Value,
    place: Option<&Thing>,
    comment: &Comment,
    is_denied: bool,
    vocabulary: &Vocabulary,
) -> Option<Formula> {
    let text = |it: Pattern| Thing {
        within: place.cloned().map(Box::new),
        ..Thing::new(Pick::Any, What::Text(it))
    };
    let texts: Vec<Thing> = ways(value, vocabulary).into_iter().map(text).collect();
    let seen = joined(texts.iter().map(|it| is(it, Predicate::Visible)).collect(), Condition::Any)?;
    let may_pass = value.name.as_ref().is_some_and(|it| {
        it.is_quoted && place.is_none() && (it.is(Kind::Toast) || it.kinds.is_empty())
    });
    match comment {
        _ if value.how != Comparison::Equal => None,
        Comment::Present if may_pass && !is_denied && vocabulary.has_steps() => {
            let after = Window { after: Some(Anchor::Step(FIRST_ACTION)), ..Window::default() };
            Some(Formula::Any(vec![
                at_end(seen.clone()),
                Claim { window: after, rule: Rule::Newly(seen) }.into(),
            ]))
        }
        Comment::Present => Some(at_end(unless(seen, is_denied))),
        Comment::Was(_) => Some(claim(Rule::Sometime(seen))),
        Comment::Shows(_) | Comment::Moves(..) | Comment::Same | Comment::Empty => None,
        _ => of_thing(
            &Thing { pick: Pick::The, ..texts.first()?.clone() },
            comment,
            is_denied,
            vocabulary,
        ),
    }
}

fn of_item(
    item: &Thing,
    comments: &[(Comment, bool)],
    is_denied: bool,
    after: &[Topic],
    vocabulary: &Vocabulary,
) -> Option<Vec<Formula>> {
    let details = comments
        .iter()
        .filter_map(|it| if let (Comment::Shows(value), false) = it { Some(value) } else { None });
    let details: Vec<Condition> =
        details.map(|it| shows(&Thing::it(), it, vocabulary)).collect::<Option<_>>()?;
    let found = narrowed(&any(item), details.clone());
    let leaves =
        comments.iter().any(|it| matches!(it, (Comment::Gone, false) | (Comment::Present, true)));
    let mut formulas = Vec::new();
    if !leaves {
        formulas.push(at_end(unless(is(&found, Predicate::Visible), is_denied)));
    }
    for (comment, is_denied) in comments {
        formulas.push(match comment {
            Comment::Shows(value) if *is_denied => {
                at_end(unless(shows(item, value, vocabulary)?, true))
            }
            Comment::Was(value) => claim(Rule::Sometime(shows(item, value, vocabulary)?)),
            Comment::Shows(_) => continue,
            Comment::Present if !is_denied => continue,
            Comment::Present | Comment::Gone => of_thing(
                &if details.is_empty() { item.clone() } else { found.clone() },
                comment,
                *is_denied,
                vocabulary,
            )?,
            Comment::Before(later) => {
                let holder = item.within.as_deref().cloned().map_or(About::Page, About::Thing);
                at_end(Condition::Is(
                    holder,
                    Predicate::Lists(Listing::InOrder, vec![title(item)?, title(later)?]),
                ))
            }
            // "Only A and B" are two, and "the only one that is pending" is one of those.
            Comment::Only(sort) if !is_denied => {
                let listed = after
                    .iter()
                    .take_while(|it| matches!(it.subject, Subject::Item(_)) && it.is_listed)
                    .count();
                let sort: Vec<Condition> = sort
                    .iter()
                    .map(|it| shows(&Thing::it(), it, vocabulary))
                    .collect::<Option<_>>()?;
                let all = Thing {
                    within: item.within.clone(),
                    ..named(Pick::Any, None, false, Some(Kind::Item))
                };
                at_end(count(&narrowed(&all, sort), Comparison::Equal, 1.0 + listed as f64))
            }
            Comment::Ranks(_) | Comment::Count(..) if !details.is_empty() => {
                of_thing(&narrowed(item, details.clone()), comment, *is_denied, vocabulary)?
            }
            _ => of_thing(item, comment, *is_denied, vocabulary)?,
        });
    }
    Some(formulas)
}

fn of_items(
    items: &Thing,
    comments: &[(Comment, bool)],
    is_denied: bool,
    vocabulary: &Vocabulary,
) -> Option<Vec<Formula>> {
    let detail = |(comment, is_denied): &(Comment, bool)| match comment {
        Comment::Shows(value) => {
            Some(shows(&Thing::it(), value, vocabulary).map(|it| unless(it, *is_denied)))
        }
        _ => None,
    };
    let details: Vec<Condition> = comments.iter().filter_map(detail).collect::<Option<_>>()?;
    let (found, every) =
        (narrowed(items, details.clone()), Thing { pick: Pick::Every, ..items.clone() });
    let is_told = comments.iter().any(|it| !matches!(it.0, Comment::Shows(_)));
    if !is_told {
        return Some(vec![at_end(if is_denied {
            count(&found, Comparison::Equal, 0.0)
        } else {
            count(&found, Comparison::AtLeast, 1.0)
        })]);
    }
    let each = |condition: Condition| Condition::Every(every.clone(), Box::new(condition));
    let write = |(comment, own): &(Comment, bool)| {
        let condition = match comment {
            Comment::Count(how, number) => {
                unless(count(&found, *how, number.value), *own ^ is_denied)
            }
            _ if is_denied => return None,
            Comment::Each(value) => each(unless(shows(&Thing::it(), value, vocabulary)?, *own)),
            Comment::Some(value, number) => count(
                &narrowed(items, vec![unless(shows(&Thing::it(), value, vocabulary)?, *own)]),
                Comparison::Equal,
                number.value,
            ),
            Comment::Present => {
                count(&found, if *own { Comparison::Equal } else { Comparison::More }, 0.0)
            }
            Comment::Gone if !own => count(&found, Comparison::Equal, 0.0),
            Comment::Ranks(place) if !own => {
                let one = Thing { pick: Pick::At(*place), ..items.clone() };
                let said = comments.iter().filter_map(|it| {
                    if let (Comment::Shows(value), false) = it {
                        shows(&one, value, vocabulary)
                    } else {
                        None
                    }
                });
                joined(said.collect(), Condition::All)?
            }
            Comment::Only(_) if !own => {
                let What::Named(own) = &items.what else { return None };
                let text = own
                    .saying
                    .clone()
                    .map(|it| is(&Thing::it(), Predicate::Text(TextOp::Shows, it)));
                let all = Thing {
                    what: What::Named(Named { saying: None, ..own.clone() }),
                    ..every.clone()
                };
                Condition::Every(
                    all,
                    Box::new(joined(
                        text.into_iter().chain(details.clone()).collect(),
                        Condition::All,
                    )?),
                )
            }
            Comment::Sorted(key, order) => {
                unless(is(&every, Predicate::SortedBy(key.clone()?, *order)), *own)
            }
            Comment::State(..) | Comment::Empty => {
                return of_thing(&every, comment, *own, vocabulary);
            }
            _ => return None,
        };
        Some(at_end(condition))
    };
    comments.iter().filter(|it| !matches!(it.0, Comment::Shows(_))).map(write).collect()
}
