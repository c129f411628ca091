//! The claims about one item, and about several.

use loop_formula::{
    Comparison, Condition, Description, Formula, Named, Operand, Pick, Predicate, Rule, TextOp,
    Thing,
};

use super::of_thing;
use super::parts::{
    at_end, became, claim, count, field, is, joined, narrowed, picked, seen, shows, unless,
};
use crate::ticket::things::{ShownValue, any_item, exactly};
use crate::ticket::topic::{Comment, Remark};

fn showing<'a>(values: impl Iterator<Item = &'a ShownValue>) -> Option<Vec<Condition>> {
    values.map(|it| shows(&Thing::it(), it)).collect()
}

/// That an item is there with its details. One that is adrift may only have to be on the page.
fn presence(item: &Thing, details: &[&ShownValue], is_denied: bool) -> Option<Formula> {
    let with = |details: Vec<Condition>| {
        let found = is(&narrowed(&picked(Pick::Any, item), details), Predicate::Visible);
        at_end(unless(found, is_denied))
    };
    let strict = with(showing(details.iter().copied())?);
    let (adrift, own): (Vec<&ShownValue>, Vec<&ShownValue>) =
        details.iter().partition(|it| it.is_adrift);
    if adrift.is_empty() || is_denied {
        return Some(strict);
    }
    let mut apart = vec![with(showing(own.into_iter())?)];
    apart.extend(adrift.into_iter().filter_map(|it| seen(it, None)).map(at_end));
    Some(Formula::Readings(vec![strict, joined(apart, Formula::All)?]))
}

/// `listed` is how many items follow it on a list.
pub(super) fn of_item(
    item: &Thing,
    remarks: &[Remark],
    is_denied: bool,
    listed: usize,
) -> Option<Vec<Formula>> {
    let details: Vec<&ShownValue> = remarks.iter().filter_map(Remark::detail).collect();
    let described = narrowed(item, showing(details.iter().copied().filter(|it| !it.is_adrift))?);
    let all = Thing { within: item.within.clone(), ..any_item() };
    let leaves = |it: &Remark| match it.comment {
        Comment::Gone => !it.is_denied,
        Comment::Present => it.is_denied,
        _ => false,
    };
    let mut formulas = Vec::new();
    if !remarks.iter().any(leaves) {
        formulas.push(presence(item, &details, is_denied)?);
    }
    for remark in remarks {
        formulas.push(match (&remark.comment, remark.is_denied) {
            (Comment::Shows(_) | Comment::Present, false) => continue,
            (Comment::Shows(value), true) => at_end(unless(shows(item, value)?, true)),
            (Comment::Was(value), false) => claim(Rule::Sometime(shows(item, value)?)),
            (Comment::Became(value), false) => became(shows(item, value)?, value)?,
            // "Only A and B" are two, and "the only one that is pending" is one of those.
            (Comment::Only(sort), false) => {
                at_end(count(&narrowed(&all, showing(sort.iter())?), &exactly(1 + listed)))
            }
            (Comment::Extreme(name, how), false) => {
                let own = Operand::Value(field(name, item));
                let each = is(&field(name, &Thing::it()), Predicate::Compares(*how, own));
                at_end(Condition::Every(picked(Pick::Every, &all), Box::new(each)))
            }
            (Comment::Present | Comment::Gone | Comment::Ranks(_) | Comment::Count(_), _) => {
                of_thing(&described, remark)?
            }
            _ => of_thing(item, remark)?,
        });
    }
    Some(formulas)
}

pub(super) fn of_items(items: &Thing, remarks: &[Remark], is_denied: bool) -> Option<Vec<Formula>> {
    let detail = |item: &Thing, it: &Remark| match &it.comment {
        Comment::Shows(value) => Some(shows(item, value).map(|own| unless(own, it.is_denied))),
        _ => None,
    };
    let details_of = |item: &Thing| -> Option<Vec<Condition>> {
        remarks.iter().filter_map(|it| detail(item, it)).collect()
    };
    let (found, every) = (narrowed(items, details_of(&Thing::it())?), picked(Pick::Every, items));
    let any = |is_denied: bool| {
        count(&found, &if is_denied { exactly(0) } else { (Comparison::AtLeast, exactly(1).1) })
    };
    let write = |remark: &Remark| {
        let own = |value: &ShownValue| Some(unless(shows(&Thing::it(), value)?, remark.is_denied));
        Some(at_end(match (&remark.comment, remark.is_denied) {
            (Comment::Count(amount), own) => unless(count(&found, amount), own ^ is_denied),
            _ if is_denied => return None,
            (Comment::Each(value), _) => Condition::Every(every.clone(), Box::new(own(value)?)),
            (Comment::Some(value, amount), _) => count(&narrowed(items, vec![own(value)?]), amount),
            (Comment::Present, own) => any(own),
            (Comment::Gone, false) => any(true),
            (Comment::Ranks(place), false) => {
                joined(details_of(&picked(Pick::At(*place), items))?, Condition::All)?
            }
            (Comment::Only(_), false) => only(&every, details_of(&Thing::it())?)?,
            (Comment::Sorted(key, order), own) => {
                unless(is(&every, Predicate::SortedBy(key.clone()?, *order)), own)
            }
            (Comment::State(..) | Comment::Empty, _) => return of_thing(&every, remark),
            _ => return None,
        }))
    };
    let told = remarks.iter().filter(|it| !matches!(it.comment, Comment::Shows(_)));
    let formulas: Vec<Formula> = told.map(write).collect::<Option<_>>()?;
    Some(if formulas.is_empty() { vec![at_end(any(is_denied))] } else { formulas })
}

/// "Only Travel posts": every post is one.
fn only(every: &Thing, details: Vec<Condition>) -> Option<Condition> {
    let Description::Named(own) = &every.what else { return None };
    let text = own.saying.clone().map(|it| is(&Thing::it(), Predicate::Text(TextOp::Shows, it)));
    let all =
        Thing { what: Description::Named(Named { saying: None, ..own.clone() }), ..every.clone() };
    let each = joined(text.into_iter().chain(details).collect(), Condition::All)?;
    Some(Condition::Every(all, Box::new(each)))
}
