//! The small formulas that claims are made of.

use loop_formula::{
    Claim, Comparison, Condition, Description, Formula, ListMatch, Operand, Pattern, Pick,
    Predicate, Rule, Subject, TextOp, Thing, Window,
};

use crate::meaning::has_moved;
use crate::ticket::things::{Amount, ShownValue, inside, named};

pub(super) fn is(thing: &Thing, predicate: Predicate) -> Condition {
    Condition::Is(Subject::Thing(thing.clone()), predicate)
}

pub(super) fn unless(condition: Condition, is_denied: bool) -> Condition {
    if is_denied { Condition::Not(Box::new(condition)) } else { condition }
}

pub(super) fn claim(rule: Rule) -> Formula {
    Claim { window: Window::default(), rule }.into()
}

pub(super) fn at_end(condition: Condition) -> Formula {
    claim(Rule::AtEnd(condition))
}

pub(super) fn joined<T>(mut parts: Vec<T>, join: fn(Vec<T>) -> T) -> Option<T> {
    if parts.len() > 1 { Some(join(parts)) } else { parts.pop() }
}

pub(super) fn picked(pick: Pick, thing: &Thing) -> Thing {
    Thing { pick, ..thing.clone() }
}

pub(super) fn narrowed(thing: &Thing, by: Vec<Condition>) -> Thing {
    Thing { such_that: joined(by, Condition::All).map(Box::new), ..thing.clone() }
}

pub(super) fn count(thing: &Thing, (how, number): &Amount) -> Condition {
    is(&picked(Pick::Any, thing), Predicate::Count(*how, Operand::Number(number.clone())))
}

pub(super) fn field(name: &str, item: &Thing) -> Thing {
    inside(named(Pick::The, Some(name), false, None), item)
}

/// That one of the ways to write a value fits.
fn in_some_way(value: &ShownValue, fits: impl Fn(Pattern) -> Condition) -> Option<Condition> {
    joined(value.ways.iter().cloned().map(fits).collect(), Condition::Any)
}

/// That an item shows a value.
pub(super) fn shows(item: &Thing, value: &ShownValue) -> Option<Condition> {
    match (&value.field, value.number()) {
        (name, Some(number)) if value.how != Comparison::Equal => {
            let is_money = number.unit.is_some_and(|it| it != '%');
            reads(&field(name.as_deref().or(is_money.then_some("price"))?, item), value)
        }
        (Some(name), _) => in_some_way(value, |it| is(item, Predicate::Field(name.clone(), it))),
        _ => in_some_way(value, |it| is(item, Predicate::Text(TextOp::Shows, it))),
    }
}

/// That a value or a control reads so.
pub(super) fn reads(thing: &Thing, value: &ShownValue) -> Option<Condition> {
    in_some_way(value, |pattern| match pattern {
        Pattern::Number(it) => is(thing, Predicate::Compares(value.how, Operand::Number(it))),
        pattern => is(thing, Predicate::Text(TextOp::Shows, pattern)),
    })
}

/// That a value can be seen in a place, or anywhere.
pub(super) fn seen(value: &ShownValue, place: Option<&Thing>) -> Option<Condition> {
    let within = || place.cloned().map(Box::new);
    let text = |it| Thing { within: within(), ..Thing::new(Pick::Any, Description::Text(it)) };
    let seen = in_some_way(value, |it| is(&text(it), Predicate::Visible));
    seen.filter(|_| value.how == Comparison::Equal)
}

/// That what holds at the end did not hold all along.
pub(super) fn became(end: Condition, value: &ShownValue) -> Option<Formula> {
    Some(has_moved(&end, value.ways.first()?.clone(), unless(end.clone(), true)))
}

/// That one title is listed before another. Where both orders are to be found, there is no telling.
pub(super) fn in_order(first: &str, second: &str, place: Option<&Thing>) -> Formula {
    let lists = |titles: [&str; 2]| {
        let titles = titles.map(|it| Pattern::Literal(it.to_owned())).to_vec();
        let holder = place.cloned().map_or(Subject::Page, Subject::Thing);
        Condition::Is(holder, Predicate::Lists(ListMatch::InOrder, titles))
    };
    let one_way = vec![lists([first, second]), unless(lists([second, first]), true)];
    Formula::Readings(vec![at_end(lists([first, second])), at_end(Condition::All(one_way))])
}
