//! What is said of things that come, go, are kept or are reset.

use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Condition, Kind, Operand, Operator, Pick, Predicate as P, StepRef, Subject, Thing,
    Trend,
};

use super::fact::alternatives;
use super::property::property;
use super::{Aspect, Details, Fact, Mark, Noun, NounRole};

/// The last step that acts, until a clause's own step takes its place.
pub(crate) const LAST_ACTION: StepRef = StepRef::Described { verb: None, words: None, which: None };
pub(crate) const FIRST_ACTION: StepRef =
    StepRef::Described { verb: None, words: None, which: Some(loop_formula::Ordinal::Nth(1)) };

/// That the number of some things changes.
pub(super) fn head_count(
    noun: &Noun,
    change: P,
    opposite: bool,
    aspect: Aspect,
) -> Option<Vec<Fact>> {
    let thing = noun.as_seen()?;
    let subject = match noun.kind() {
        Some(_) => Subject::Thing(Thing { pick: Pick::Every, ..thing }),
        None => Subject::Amount(Operand::CountOf(Thing { pick: Pick::Any, ..thing })),
    };
    Some(vec![Fact::new(subject, change, opposite, aspect)])
}

fn is_indefinite_item(noun: &Noun) -> bool {
    let is_any = matches!(&noun.subject, Subject::Thing(it) if it.pick == Pick::Any);
    is_any
        && !noun.is_labelled()
        && noun.text.is_none()
        && matches!(noun.kind(), None | Some(Kind::Item | Kind::Row | Kind::Card))
}

fn by(count: usize) -> Option<Quantity> {
    Some(Quantity { value: count as f64, unit: None })
}

/// That something is added. With no label to know it by, it must be one that was not there.
pub(super) fn added(noun: &Noun) -> Option<Vec<Fact>> {
    let is_placed = matches!(&noun.subject, Subject::Thing(it) if it.within.is_some());
    let is_unknown = !is_placed
        && !noun.is_labelled()
        && noun.text.is_none()
        && (noun.is_item() || noun.kind().is_none());
    match noun.role {
        NounRole::Counted(Comparison::Equal, count) => {
            head_count(noun, P::Changes(Trend::Up, by(count)), false, Aspect::State)
        }
        NounRole::Plain
            if (is_indefinite_item(noun) || is_unknown)
                && noun.as_item().is_some_and(|it| it.such_that.is_none()) =>
        {
            let new = noun.such_that(&P::New.into())?;
            property(&Noun { plural: true, ..new }, P::Visible, false, Aspect::Appearance)
        }
        _ => property(noun, P::Visible, false, Aspect::Appearance),
    }
}

/// That something is removed. Of any one item, that is told by their number.
pub(super) fn removed(noun: &Noun, aspect: &Aspect) -> Option<Vec<Fact>> {
    match noun.role {
        NounRole::Counted(Comparison::Equal, count) => {
            head_count(noun, P::Changes(Trend::Down, by(count)), false, Aspect::State)
        }
        NounRole::Plain
            if is_indefinite_item(noun)
                && noun.is_item()
                && *aspect == Aspect::Departure
                && noun.as_item()?.such_that.is_none() =>
        {
            head_count(noun, P::Changes(Trend::Down, None), false, Aspect::Event)
        }
        _ => property(noun, P::Gone, false, aspect.clone()),
    }
}

/// A noun whose "new" has become a detail of it, or is not judged because a label or a value is.
pub(super) fn settle_new(noun: &Noun, has_value: bool) -> Noun {
    let Some(word) = noun.fresh.clone() else { return noun.clone() };
    let mut noun = Noun { fresh: None, ..noun.clone() };
    let is_definite = matches!(&noun.subject, Subject::Thing(it) if it.pick == Pick::The);
    let is_known = is_definite && (noun.is_labelled() || has_value && noun.kind().is_none());
    let is_told = is_known || noun.text.is_some() || matches!(noun.role, NounRole::Trending(..));
    match noun.such_that(&Details::from(P::New)).filter(|_| !is_told) {
        Some(new) => new,
        None => {
            noun.ignored.push(word);
            noun
        }
    }
}

/// That a thing is kept: a text or an item is still there, and anything else is as it was.
pub(super) fn kept(noun: &Noun) -> Option<Vec<Fact>> {
    let holds_value = matches!(
        noun.kind(),
        None | Some(
            Kind::Field
                | Kind::Dropdown
                | Kind::Checkbox
                | Kind::Radio
                | Kind::Slider
                | Kind::List
                | Kind::Table
                | Kind::Badge
        )
    );
    let is_owned = noun
        .as_thing()
        .and_then(|it| it.within)
        .is_some_and(|it| matches!(it.what, loop_formula::Description::Text(_)));
    if noun.text.is_some()
        || noun.kind().is_none()
            && (is_owned || noun.as_named().is_some_and(|it| it.saying.is_some()))
        || !holds_value
        || noun.role != NounRole::Plain
    {
        return property(noun, P::Visible, false, Aspect::Final);
    }
    property(noun, P::AsBefore(LAST_ACTION), false, Aspect::State)
}

impl Noun {
    /// That it has not been removed, and the tokens that this leaves out.
    pub(crate) fn is_kept(&self) -> Option<(Condition, Option<std::ops::Range<usize>>)> {
        if self.is_labelled() {
            return Some((Noun::visible(self.as_landmark()?), None));
        }
        let is_known = matches!(self.kind(), Some(Kind::Item | Kind::Row | Kind::Card));
        let items = if is_known { self.clone() } else { Noun::of_kind(Kind::Item, None) };
        let fewer = head_count(&items, P::Changes(Trend::Down, None), false, Aspect::State)?
            .pop()?
            .atoms
            .pop()?
            .0;
        Some((super::negation(fewer), (!is_known).then(|| self.span.clone())))
    }
}

/// That a thing is reset: a number to 0, and anything else to nothing. Denied, it never falls.
pub(super) fn resets(noun: &Noun, to_zero: bool) -> Option<Vec<Fact>> {
    let is = |predicate, aspect| property(noun, predicate, false, aspect);
    if !to_zero && noun.kind().is_some() {
        return is(P::Empty, Aspect::State);
    }
    let zero = is(P::Compares(Comparison::Equal, Operand::Number(by(0)?)), Aspect::State)?;
    let ends = if to_zero { zero } else { alternatives(vec![zero, is(P::Empty, Aspect::State)?])? };
    let falls = is(P::Changes(Trend::Down, None), Aspect::Event)?.pop()?;
    Some(ends.into_iter().map(|it| it.beside(false)).chain([falls.beside(true)]).collect())
}

/// That a number comes to a limit and stays there, or never goes beyond it.
pub(super) fn limited(
    noun: &Noun,
    limit: &Operand,
    beyond: Option<Comparison>,
) -> Option<Vec<Fact>> {
    let compares =
        |how, opposite, aspect| property(noun, P::Compares(how, limit.clone()), opposite, aspect);
    let facts = match beyond {
        None => compares(Comparison::Equal, false, Aspect::Marked(Mark::Onwards))?,
        Some(how) => [
            compares(Comparison::Equal, false, Aspect::State)?,
            compares(how, true, Aspect::Fault)?,
        ]
        .concat(),
    };
    Some(facts.into_iter().map(|fact| fact.beside(false)).collect())
}

/// That a number ends as its earlier value with something done to it: "doubles".
pub(super) fn scales(noun: &Noun, operator: Operator, by: &Operand) -> Option<Vec<Fact>> {
    let earlier = Operand::Before(Box::new(noun.operand()?), LAST_ACTION);
    let now = Operand::Arithmetic(Box::new(earlier), operator, Box::new(by.clone()));
    property(noun, P::Compares(Comparison::Equal, now), false, Aspect::State)
}

/// A condition about "before", with a clause's own step for the last action.
pub(super) fn since(condition: &mut Condition, step: &StepRef) {
    let own = match condition {
        Condition::Is(_, P::AsBefore(own)) => own,
        Condition::Is(_, P::Compares(_, Operand::Arithmetic(left, ..))) => match &mut **left {
            Operand::Before(_, own) => own,
            _ => return,
        },
        _ => return,
    };
    if *own == LAST_ACTION {
        own.clone_from(step);
    }
}
