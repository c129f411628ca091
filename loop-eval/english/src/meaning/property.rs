//! Fitting a predicate to a noun: what it comes to for a count, an event, the picture or a thing.

use super::change::head_count;
use super::item::{bound, number};
use super::{Aspect, Fact, Mark, Noun, NounClass, NounRole, Said};
use crate::words::{TALLIES, has};
use loop_formula::Colour;
use loop_formula::Kind;
use loop_formula::inflect::{plural, singular};
use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Condition, ConsoleFilter, Description, Named, Operand, Pattern, Pick,
    Predicate as P, RequestFilter, RequestOutcome, State, Subject, TextOp, Thing,
};

const NOTATION: &str = "decimal decimals digit digits place places figure figures";
const COLLECTIONS: &[Kind] = &[Kind::List, Kind::Table, Kind::Dropdown];

/// That a subject shows or has an object.
pub(super) fn shows(noun: &Noun, object: &Noun, aspect: &Aspect) -> Option<Vec<Fact>> {
    let seen = |object: &Noun, aspect| property(object, P::Visible, false, aspect);
    let held = if *aspect == Aspect::Appearance { Aspect::Bound } else { Aspect::State };
    let bare = object.as_seen().is_some_and(|thing| thing.within.is_none())
        && object.role == NounRole::Plain;
    match (&noun.subject, &noun.role) {
        // "The search returns no results" is about its outcome.
        _ if noun.kind().is_none()
            && noun.is_of(NounClass::Process)
            && object.is_item()
            && object.text.is_none() =>
        {
            seen(object, Aspect::State)
        }
        (Subject::Network, NounRole::Request { .. }) => match &object.text {
            Some(Pattern::Literal(text)) => super::network::request(
                noun,
                &RequestFilter {
                    body: Some(text.clone()),
                    ..RequestFilter::ending(RequestOutcome::Any)
                },
            ),
            _ => None,
        },
        (Subject::Page | Subject::Clip, NounRole::Plain | NounRole::Viewer | NounRole::Player)
        | (_, NounRole::NamedPage) => {
            let placed = object.clone().within(noun).filter(|_| noun.role == NounRole::NamedPage);
            let object = placed.as_ref().unwrap_or(object);
            if let Some(Named { colour: Some(colour), kind: None, .. }) = object
                .as_named()
                .filter(|_| object.head().is_some_and(|it| has("background backdrop", &it)))
            {
                return Some(vec![Fact::new(
                    Subject::Background,
                    P::Coloured(*colour),
                    false,
                    Aspect::State,
                )]);
            }
            seen(object, if *aspect == Aspect::State { Aspect::Presence } else { aspect.clone() })
        }
        (Subject::Network, NounRole::Plain) if object.role == NounRole::Errors => {
            let failed = RequestFilter::ending(RequestOutcome::Fails);
            Some(vec![Fact::new(Subject::Network, P::Requests(failed), false, Aspect::Fault)])
        }
        (Subject::Console | Subject::Network, NounRole::Plain) => {
            seen(&object.clone().within(noun)?, Aspect::Event)
        }
        _ if bare && object.text.is_some() => {
            property(noun, P::Text(TextOp::Shows, object.text.clone()?), false, held)
        }
        // "Shows a negative value" is said of the thing itself.
        (Subject::Thing(_), _)
            if object.is_of(NounClass::Content)
                && matches!(object.role, NounRole::Qualified(..)) =>
        {
            let NounRole::Qualified(quality, opposed) = &object.role else { return None };
            property(noun, quality.clone(), *opposed, Aspect::Bound)
        }
        (Subject::Thing(_), _) => {
            let caption = matches!(
                noun.kind(),
                Some(
                    Kind::Badge
                        | Kind::Label
                        | Kind::Heading
                        | Kind::Button
                        | Kind::Toast
                        | Kind::Message
                )
            );
            let lists_places = noun.kind().is_some_and(|kind| COLLECTIONS.contains(&kind))
                && object.as_named().is_some_and(|it| it.name.as_deref() == Some("place"));
            match object.role {
                // These say how a value is written, and are no things to count.
                NounRole::Counted(..)
                    if object.head().is_some_and(|it| has(NOTATION, &it)) && !lists_places =>
                {
                    None
                }
                // "The results show 3 products" counts the results.
                NounRole::Counted(..)
                    if noun.plural
                        && noun.is_of(NounClass::Outcome)
                        && object.as_named().is_some_and(|named| named.tone.is_none()) =>
                {
                    seen(&Noun { role: object.role.clone(), ..noun.clone() }, Aspect::State)
                }
                NounRole::Counted(Comparison::Equal, count) if caption => property(
                    noun,
                    P::Text(
                        TextOp::Shows,
                        Pattern::Number(Quantity { value: count as f64, unit: None }),
                    ),
                    false,
                    held,
                ),
                _ if object.denied && object.is_item() && object.text.is_none() => seen(
                    &object.clone().of(&Noun { denied: false, ..noun.clone() })?,
                    Aspect::State,
                ),
                _ => seen(
                    &if object.is_item() {
                        object.clone().within(&Noun { denied: false, ..noun.clone() })?
                    } else {
                        object.clone().of(&Noun { denied: false, ..noun.clone() })?
                    },
                    if *aspect == Aspect::State && object.role != NounRole::Errors {
                        Aspect::State
                    } else {
                        aspect.clone()
                    },
                ),
            }
        }
        _ => None,
    }
}

/// That a predicate, or its opposite, holds of a noun.
pub(super) fn property(
    noun: &Noun,
    predicate: P,
    opposite: bool,
    aspect: Aspect,
) -> Option<Vec<Fact>> {
    let one =
        |subject, predicate, aspect| Some(vec![Fact::new(subject, predicate, opposite, aspect)]);
    let counted = || noun.as_seen().map(|thing| Subject::Thing(Thing { pick: Pick::Any, ..thing }));
    match (&noun.role, predicate) {
        (NounRole::Event(P::HasSound), P::Visible) => {
            one(Subject::Clip, P::HasSound, Aspect::State)
        }
        (NounRole::Event(moves @ P::Moves(_)), P::Visible) => {
            one(Subject::Page, moves.clone(), Aspect::Event)
        }
        (NounRole::Event(logs @ P::Logs(..)), P::Visible)
            if !noun.except.is_empty() && !opposite =>
        {
            let is = |predicate| Condition::Is(Subject::Console, predicate);
            let other = |text: &String| {
                Condition::Not(Box::new(is(P::Logs(ConsoleFilter::Any, Some(text.clone())))))
            };
            let parts = [is(logs.clone())].into_iter().chain(noun.except.iter().map(other));
            Some(vec![Fact::of(Condition::All(parts.collect()), Aspect::Fault)])
        }
        (NounRole::Event(event), P::Visible) => {
            one(noun.subject.clone(), event.clone(), Aspect::Fault)
        }
        (NounRole::Event(event), P::Lasts(how, time)) => {
            one(noun.subject.clone(), event.clone(), Aspect::Marked(Mark::For(how, time)))
        }
        (NounRole::Qualified(quality, opposed), P::Visible) if !opposite => {
            let mut thing = noun.as_seen()?;
            thing.pick = if *quality == P::Unique { Pick::Every } else { Pick::Any };
            Some(vec![Fact::new(Subject::Thing(thing), quality.clone(), *opposed, Aspect::Fault)])
        }
        (NounRole::Qualified(quality @ P::State(_), opposed), P::Text(TextOp::Is, label))
            if !opposite =>
        {
            let named = Noun { role: NounRole::Plain, ..noun.clone() }.called(label)?;
            property(&named, quality.clone(), *opposed, aspect)
        }
        (NounRole::Counted(how, count), P::Visible) if !opposite => {
            let (number, mut thing) =
                (number(*count), Noun { role: NounRole::Plain, ..noun.clone() });
            if noun.head().is_some_and(|it| has(TALLIES, &it))
                && thing.thing_mut()?.within.is_none()
            {
                thing.thing_mut()?.pick = Pick::The;
                return one(thing.subject, P::Compares(*how, number), Aspect::State);
            }
            // What comes and goes is counted as it comes.
            if noun.kind() == Some(Kind::Toast) && aspect == Aspect::Appearance {
                return one(counted()?, P::Visible, Aspect::Marked(Mark::Times(*how, *count)));
            }
            if let Some(Thing {
                what: Description::Named(Named { name: Some(name), kind: None, quoted: false, .. }),
                ..
            }) = thing.thing_mut()
            {
                *name = singular(name).unwrap_or(name.clone());
            }
            let aspect = if *how == Comparison::Equal { Aspect::State } else { Aspect::Bound };
            one(Subject::Thing(thing.as_seen()?), P::Count(*how, number), aspect)
        }
        // "The results end at 8" counts them.
        (NounRole::Plain, P::Compares(how, number @ Operand::Number(_)))
            if noun.plural
                && noun.is_of(NounClass::Outcome)
                && matches!(&number, Operand::Number(it) if it.unit.is_none()) =>
        {
            one(counted()?, P::Count(how, number), aspect)
        }
        (NounRole::NumberOf, predicate) if tally(noun).is_some() => {
            property(&tally(noun)?, predicate, opposite, aspect)
        }
        (NounRole::NumberOf, change @ P::Changes(..)) => head_count(noun, change, opposite, aspect),
        (NounRole::NumberOf, P::AsBefore(step)) => {
            let earlier = Operand::Before(Box::new(noun.operand()?), step);
            one(counted()?, P::Count(Comparison::Equal, earlier), aspect)
        }
        (NounRole::Trending(trend, by), P::Visible) => {
            let (aspect, by) = (
                if by.is_some() { Aspect::State } else { Aspect::Event },
                by.map(|it| Quantity { value: it as f64, unit: None }),
            );
            head_count(noun, P::Changes(*trend, by), opposite, aspect)
        }
        (NounRole::Plain, predicate @ (P::Compares(..) | P::Between(..) | P::Changes(..)))
            if matches!(noun.subject, Subject::Amount(_)) =>
        {
            one(noun.subject.clone(), predicate, aspect)
        }
        (NounRole::All(count), P::Visible) => property(
            &Noun { role: NounRole::Counted(Comparison::Equal, *count), ..noun.clone() },
            P::Visible,
            opposite,
            aspect,
        ),
        // "Two cards match the search" compares no amounts.
        (NounRole::Counted(..), P::Compares(Comparison::Equal, Operand::Value(_))) => None,
        (NounRole::Counted(..), predicate) => bound(noun, &Said::Is(predicate, opposite, aspect)),
        (NounRole::NumberOf, P::Text(_, Pattern::Number(number))) => {
            one(counted()?, P::Count(Comparison::Equal, Operand::Number(number)), Aspect::State)
        }
        (NounRole::Plain, P::Compares(how, number @ Operand::Number(_)))
            if matches!(noun.kind(), Some(Kind::List | Kind::Table)) =>
        {
            let part = if noun.kind() == Some(Kind::List) { Kind::Item } else { Kind::Row };
            one(
                Subject::Thing(Noun::of_kind(part, None).within(noun)?.any()?),
                P::Count(how, number),
                aspect,
            )
        }
        (NounRole::NumberOf, P::Compares(how, operand)) => {
            one(counted()?, P::Count(how, operand), aspect)
        }
        (NounRole::FrameRate, P::Compares(how, Operand::Number(rate))) => {
            one(Subject::Clip, P::FrameRate(how, rate.value), Aspect::State)
        }
        (NounRole::Plain | NounRole::Measure | NounRole::FrameRate, measure)
            if measure.is_clip_measure()
                && matches!(noun.subject, Subject::Page | Subject::Clip) =>
        {
            one(Subject::Clip, measure, Aspect::State)
        }
        (NounRole::Errors, P::Visible) if aspect == Aspect::Event => {
            let logged =
                property(&noun.clone().logged()?, P::Visible, opposite, Aspect::Fault)?.pop()?;
            Some(vec![
                Fact::new(counted()?, P::Visible, opposite, Aspect::Fault),
                logged.beside(true),
            ])
        }
        (NounRole::Plain, P::Visible) if noun.whole && !opposite && is_text(noun) => {
            let noun = Noun { whole: false, ..noun.clone() };
            let in_full = property(&noun, P::State(State::ShownInFull), false, aspect.clone())?;
            let in_full = in_full.into_iter().map(|fact| fact.beside(false));
            Some(property(&noun, P::Visible, false, aspect)?.into_iter().chain(in_full).collect())
        }
        (NounRole::Plain | NounRole::Errors | NounRole::NamedPage, predicate) => {
            let (subject, predicate, aspect) = fit(noun, predicate, aspect)?;
            one(subject, predicate, aspect)
        }
        _ => None,
    }
}

/// Whether a noun may be one piece of text, and no list, form or picture.
fn is_text(noun: &Noun) -> bool {
    let texts = [Kind::Heading, Kind::Label, Kind::Message, Kind::Toast, Kind::Tooltip, Kind::Cell];
    noun.as_thing().is_some() && !noun.plural && noun.kind().is_none_or(|it| texts.contains(&it))
}

/// "The number of lives" as the one value that it is.
fn tally(noun: &Noun) -> Option<Noun> {
    let named = noun.as_named().filter(|named| named.kind.is_none() && !named.quoted)?;
    let name = plural(named.name.as_ref()?);
    let mut tally = Noun::named(Named { name: Some(name.clone()), ..named.clone() });
    tally.thing_mut()?.within = noun.as_seen()?.within;
    has(TALLIES, &name).then_some(tally)
}

/// The subject, predicate and aspect that a plain noun and a predicate come to.
fn fit(noun: &Noun, predicate: P, aspect: Aspect) -> Option<(Subject, P, Aspect)> {
    let garbage = |text: &Pattern| matches!(text, Pattern::Garbage(_) | Pattern::Placeholder);
    let aspect = match &predicate {
        // A placeholder may stand in until the value has come.
        P::Text(TextOp::Is, Pattern::Placeholder) if aspect == Aspect::State => aspect,
        P::Text(_, text) if garbage(text) => Aspect::Fault,
        P::Visible if noun.text.as_ref().is_some_and(garbage) && aspect != Aspect::Final => {
            Aspect::Fault
        }
        // That there are no items is how things end up.
        P::Visible
            if noun.denied
                && noun.is_item()
                && noun.text.is_none()
                && (noun.kind().is_some() || noun.is_of(NounClass::Outcome))
                && matches!(aspect, Aspect::Event | Aspect::Presence) =>
        {
            Aspect::State
        }
        P::Visible if aspect == Aspect::Event => Aspect::Presence,
        _ => aspect,
    };
    let image = noun.kind() == Some(Kind::Image)
        && matches!(predicate, P::Frozen | P::Coloured(Colour::Black));
    let picture = (noun.kind() == Some(Kind::Canvas) || image)
        && matches!(predicate, P::Empty | P::Coloured(Colour::Black) | P::Flickers(_) | P::Frozen);
    let all_text = predicate == P::Readable
        && noun.as_seen().is_some_and(|thing| thing.within.is_none())
        && noun.as_named().is_some_and(|named| named.name.as_deref() == Some("text"));
    if picture || all_text {
        return fit(
            &Noun::page(),
            predicate,
            if all_text && aspect == Aspect::Presence { Aspect::State } else { aspect },
        );
    }
    let subject = noun.subject.clone();
    match (&noun.subject, predicate) {
        (Subject::Thing(_), predicate) => fit_thing(noun, predicate, aspect),
        (Subject::Page, P::Coloured(Colour::Black) | P::Black) => {
            Some((subject, P::Black, Aspect::Fault))
        }
        (Subject::Page, P::Empty | P::Blank) => Some((subject, P::Blank, Aspect::Fault)),
        (Subject::Page, P::Text(TextOp::Is, text)) if garbage(&text) => {
            let aspect = if text == Pattern::Placeholder { Aspect::State } else { aspect };
            Some((Subject::Thing(Noun::text(text).as_seen()?), P::Visible, aspect))
        }
        (Subject::Page, P::Visible) if noun.denied => None,
        (
            Subject::Page,
            predicate @ (P::Visible
            | P::Coloured(_)
            | P::Moves(_)
            | P::Flickers(_)
            | P::Frozen
            | P::Crashes
            | P::Lists(loop_formula::ListMatch::InOrder, _)
            | P::Readable),
        ) => Some((subject, predicate, aspect)),
        (Subject::Page, P::Changes(loop_formula::Trend::Any, None)) => {
            Some((subject, P::Moves(None), aspect))
        }
        (Subject::Background, predicate @ (P::Coloured(_) | P::Flickers(_)))
        | (Subject::Url | Subject::Title, predicate @ (P::Text(..) | P::Changes(..) | P::Empty)) => {
            Some((subject, predicate, aspect))
        }
        _ => None,
    }
}

fn fit_thing(noun: &Noun, predicate: P, aspect: Aspect) -> Option<(Subject, P, Aspect)> {
    let (predicate, aspect) = match predicate {
        P::Lasts(how, time) => (P::Visible, Aspect::Marked(Mark::For(how, time))),
        measure if measure.is_clip_measure() => return None,
        P::Crashes | P::Black => return None,
        P::Flickers(_) if noun.text.is_some() && aspect == Aspect::Fault => {
            (P::Visible, Aspect::Fault)
        }

        predicate => (predicate, aspect),
    };
    let seen = matches!(predicate, P::Visible | P::Gone | P::Vanishes);
    let placed = matches!(
        predicate,
        P::Readable
            | P::Beside(..)
            | P::At(_)
            | P::Moves(_)
            | P::Coloured(_)
            | P::State(State::InView | State::ShownInFull)
    );
    let every = matches!(&noun.subject, Subject::Thing(thing) if thing.pick == Pick::Every);
    let thing = if (seen && !(every && predicate == P::Gone)) || (placed && noun.text.is_some()) {
        noun.as_seen()?
    } else {
        Noun { denied: false, ..noun.clone() }.as_thing()?
    };
    // Two values on two pages are never in sight at once.
    if let (P::Compares(how, Operand::Value(other)), true) = (&predicate, is_on_page(&thing))
        && is_on_page(other)
    {
        let seen = |thing: &Thing| Operand::LastSeen(Box::new(Operand::Value(thing.clone())));
        return Some((Subject::Amount(seen(&thing)), P::Compares(*how, seen(other)), aspect));
    }
    // What comes and goes by its nature has nothing to be at the end.
    let passing =
        matches!(noun.kind(), Some(Kind::Toast | Kind::Message | Kind::Tooltip | Kind::Dialog));
    let aspect = match (&predicate, aspect) {
        (P::Text(..) | P::Coloured(_) | P::At(_), Aspect::State | Aspect::Bound) if passing => {
            Aspect::Appearance
        }
        (_, aspect) => aspect,
    };
    Some((Subject::Thing(thing), predicate, aspect))
}

fn is_on_page(thing: &Thing) -> bool {
    thing.things().iter().any(|it| matches!(it.what, Description::Page(_)))
}
