//! What is said of an item, with that item bound: of each, of some, of none, or of so many.

use std::ops::Range;

use loop_formula::number::Quantity;
use loop_formula::{
    Comparison, Condition, Description, Kind, ListMatch, Named, Operand, Ordinal, Pattern, Pick,
    Predicate as P, Subject, TextOp, Thing,
};

use super::condition::condition;
use super::said::of_noun;
use super::{Aspect, Fact, Mark, Noun, NounClass, NounRole, Nouns, Said};

/// The field that "is titled" tells.
pub(crate) const TITLE: &str = "title";

/// What holds of "it", with the tokens that were left out in saying so.
#[derive(Debug, Clone, Default, PartialEq)]
pub(crate) struct Details {
    pub(crate) conditions: Vec<Condition>,
    pub(crate) ignored: Vec<Range<usize>>,
}

impl From<P> for Details {
    fn from(predicate: P) -> Self {
        Self::about(Thing::it(), predicate)
    }
}

impl Details {
    pub(crate) fn about(thing: Thing, predicate: P) -> Self {
        Self {
            conditions: vec![Condition::Is(Subject::Thing(thing), predicate)],
            ignored: Vec::new(),
        }
    }

    pub(crate) fn showing(text: Pattern) -> Self {
        P::Text(TextOp::Shows, text).into()
    }

    /// A clause about [`Noun::it`], if it says nothing of when.
    pub(crate) fn of_clause(marks: &[Mark], facts: &[Fact]) -> Option<Self> {
        let marks: Vec<Mark> = marks.iter().filter(|it| **it != Mark::AtEnd).cloned().collect();
        let (condition, _) = condition(&marks, facts)?;
        let is_bound = condition.things().iter().any(|thing| thing.what == Description::It);
        let is_lasting = |fact: &Fact| {
            fact.atoms.iter().all(|(it, _)| {
                !matches!(
                    it,
                    Condition::Is(
                        _,
                        P::Changes(..)
                            | P::Gone
                            | P::Moves(_)
                            | P::Vanishes
                            | P::Flickers(_)
                            | P::Frozen
                            | P::AsBefore(_)
                            | P::Reaches(_)
                    )
                )
            })
        };
        let ignored = facts.iter().flat_map(|fact| fact.ignored.clone()).collect();
        (is_bound && facts.iter().all(is_lasting))
            .then(|| Self { conditions: parts(condition), ignored })
    }

    pub(crate) fn and(mut self, other: Self) -> Self {
        self.conditions.extend(other.conditions);
        self.ignored.extend(other.ignored);
        self
    }

    /// These, with what they compare with taken from the same item.
    pub(crate) fn all_of_it(self) -> Self {
        fn own(operand: Operand) -> Operand {
            let of_it = |it: Thing| Thing {
                within: it.within.clone().or(Some(Box::new(Thing::it()))),
                ..it
            };
            match operand {
                Operand::Value(thing) => Operand::Value(of_it(thing)),
                Operand::CountOf(thing) => Operand::CountOf(of_it(thing)),
                Operand::Sum(all) => Operand::Sum(all.into_iter().map(of_it).collect()),
                Operand::Arithmetic(left, how, right) => {
                    Operand::Arithmetic(own(*left).into(), how, own(*right).into())
                }
                other => other,
            }
        }
        let each = |condition| match condition {
            Condition::Is(subject, P::Compares(how, operand)) => {
                Condition::Is(subject, P::Compares(how, own(operand)))
            }
            other => other,
        };
        Self { conditions: self.conditions.into_iter().map(each).collect(), ..self }
    }

    pub(crate) fn negated(self) -> Self {
        Self { conditions: vec![super::negation(self.condition())], ..self }
    }

    pub(crate) fn ignoring(mut self, tokens: Range<usize>) -> Self {
        self.ignored.push(tokens);
        self
    }

    pub(crate) fn condition(&self) -> Condition {
        match &self.conditions[..] {
            [only] => only.clone(),
            all => Condition::All(all.to_vec()),
        }
    }
}

fn parts(condition: Condition) -> Vec<Condition> {
    if let Condition::All(parts) = condition { parts } else { vec![condition] }
}

/// The field of "it" that has a name.
pub(crate) fn field(name: &str) -> Thing {
    let named = Named { name: Some(name.to_owned()), quoted: true, ..Named::default() };
    Thing {
        within: Some(Box::new(Thing::it())),
        ..Thing::new(Pick::The, Description::Named(named))
    }
}

pub(crate) fn number(count: usize) -> Operand {
    Operand::Number(Quantity { value: count as f64, unit: None })
}

impl Noun {
    /// The item that a condition is about.
    pub(crate) fn it() -> Self {
        Self::thing(Description::It)
    }

    /// Whether it is one of a collection by its kind or its label, or stands for several.
    pub(crate) fn is_item(&self) -> bool {
        let Subject::Thing(thing) = &self.subject else { return false };
        matches!(self.kind(), Some(Kind::Item | Kind::Row | Kind::Card))
            || thing.what == Description::It
            || thing.such_that.is_some()
            || self.kind().is_none()
                && (matches!(self.text, Some(Pattern::Literal(_)))
                    || thing.pick != Pick::The
                    || self.is_labelled())
    }

    /// Whether its name opens with a label: "the Notion application".
    pub(crate) fn is_labelled(&self) -> bool {
        self.as_named().is_some_and(|it| {
            it.quoted
                || it.saying.is_some()
                || it.name.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase))
        })
    }

    /// It as something with parts. A bare text is the item that shows it.
    pub(crate) fn as_item(&self) -> Option<Thing> {
        let Subject::Thing(thing) = &self.subject else { return None };
        let is_plain = matches!(
            self.role,
            NounRole::Plain | NounRole::Counted(..) | NounRole::All(_) | NounRole::NumberOf
        );
        let mut thing = Some(thing.clone()).filter(|_| is_plain)?;
        match (&mut thing.what, &self.text) {
            (Description::Named(named @ Named { quoted: true, kind: None, .. }), Some(_)) => {
                named.kind = Some(Kind::Item)
            }
            (Description::Text(_), _) => return None,
            _ => {}
        }
        Some(thing)
    }

    /// Those of it of which some details hold.
    pub(crate) fn such_that(&self, details: &Details) -> Option<Self> {
        let mut thing = self.as_item().filter(|thing| thing.what != Description::It)?;
        let earlier = thing.such_that.take().map_or(Vec::new(), |it| parts(*it));
        let all =
            Details { conditions: earlier, ignored: self.ignored.clone() }.and(details.clone());
        thing.such_that = Some(Box::new(all.condition()));
        Some(Self {
            subject: Subject::Thing(thing),
            text: None,
            ignored: all.ignored,
            ..self.clone()
        })
    }

    /// All of its kind, and the details that tell it from the others: "Consulting transactions".
    pub(crate) fn split(&self) -> Option<(Thing, Details)> {
        let mut thing = Thing { pick: Pick::Every, ..self.as_item()? };
        let mut details = Details {
            conditions: thing.such_that.take().map_or(Vec::new(), |it| parts(*it)),
            ignored: Vec::new(),
        };
        if let Some(Description::Text(owner)) = thing.within.as_ref().map(|it| it.what.clone()) {
            details = details.and(Details::showing(owner));
            thing.within = thing.within.and_then(|it| it.within);
        }
        if let Description::Named(named) = &mut thing.what {
            let name = named.name.take().unwrap_or_default();
            let common = name
                .split(' ')
                .rev()
                .take_while(|it| !it.contains(char::is_uppercase) && !named.quoted);
            let common = common.map(|word| word.len() + 1).sum::<usize>().min(name.len() + 1);
            let (label, noun) = name.split_at((name.len() + 1 - common).min(name.len()));
            let label = Some(label.trim())
                .filter(|it| !it.is_empty())
                .map(|it| Pattern::Literal(it.to_owned()));
            let shown = label.into_iter().chain(named.saying.take()).map(Details::showing);
            details = shown.fold(details, Details::and);
            (named.name, named.quoted) = (Some(noun.to_owned()).filter(|it| !it.is_empty()), false);
            named.kind = named.kind.or(named.name.is_none().then_some(Kind::Item));
        }
        Some((thing, details))
    }
}

fn is(thing: Thing, predicate: P) -> Condition {
    Condition::Is(Subject::Thing(thing), predicate)
}

fn count(thing: &Thing, how: Comparison, count: usize) -> Fact {
    Fact::of(
        is(Thing { pick: Pick::Any, ..thing.clone() }, P::Count(how, number(count))),
        Aspect::State,
    )
}

/// That details hold of a noun: of it, of each, of some or of so many, as its determiner says.
pub(super) fn such(noun: &Noun, details: &Details) -> Option<Vec<Fact>> {
    let narrowed = || Some(Thing { pick: Pick::Any, ..noun.such_that(details)?.as_item()? });
    let mut facts = match (&noun.subject, &noun.role) {
        // "Two doctors, A and B" counts them, and is no field.
        (Subject::Page, NounRole::Viewer)
            if matches!(
                &details.conditions[..],
                [
                    Condition::Is(_, P::Field(_, Pattern::Number(Quantity { unit: None, .. }))),
                    Condition::Is(_, P::Text(..)),
                    ..
                ]
            ) =>
        {
            return None;
        }
        (Subject::Page, NounRole::Plain | NounRole::Viewer) | (_, NounRole::NamedPage) => {
            details.conditions.iter().map(on_page).collect::<Option<_>>()?
        }
        (_, NounRole::Counted(how, wanted)) => vec![count(&narrowed()?, *how, *wanted)],
        (Subject::Thing(thing), NounRole::Plain) => {
            let passing = matches!(noun.kind(), Some(Kind::Toast | Kind::Message | Kind::Tooltip));
            let aspect = if passing { Aspect::Appearance } else { Aspect::State };
            // A total after the details of several is that of them all.
            // "The results list A and B with 0 votes" names a result by each.
            let names = details
                .conditions
                .iter()
                .filter(|it| matches!(it, Condition::Is(_, P::Text(_, Pattern::Literal(_)))));
            let is_shared_out = noun.plural && noun.is_of(NounClass::Outcome) && names.count() > 1;
            let is_totalled = matches!(&details.conditions[..], [_, .., Condition::Is(_, P::Field(name, _))] if name.starts_with("total"));
            let condition = match thing.pick {
                Pick::Every if is_totalled || is_shared_out => return None,
                Pick::Every => Condition::Every(noun.as_item()?, Box::new(details.condition())),
                Pick::Any => is(narrowed()?, P::Visible),
                Pick::The | Pick::At(_) => about(details.condition(), &noun.as_item()?),
            };
            vec![Fact::of(condition, aspect)]
        }
        _ => return None,
    };
    facts.first_mut()?.ignored.extend(details.ignored.clone());
    Some(facts)
}

/// A detail as it holds of the whole page.
fn on_page(detail: &Condition) -> Option<Fact> {
    let Condition::Is(Subject::Thing(thing), predicate) = detail else { return None };
    let free = |thing: &Thing| Thing { within: None, ..thing.clone() };
    let condition = match (&thing.what, predicate) {
        (Description::It, P::Text(TextOp::Shows, text)) => {
            Noun::visible(Thing::new(Pick::Any, Description::Text(text.clone())))
        }
        (Description::It, P::Field(name, text)) if name == TITLE => {
            Noun::visible(Noun::of_kind(Kind::Heading, None).saying(text.clone())?.any()?)
        }
        (Description::It, P::Field(name, text)) => {
            is(free(&field(name)), P::Text(TextOp::Shows, text.clone()))
        }
        (Description::It, _) => return None,
        _ => is(free(thing), predicate.clone()),
    };
    Some(Fact::of(condition, Aspect::State))
}

/// A condition with a thing in the place of "it".
fn about(condition: Condition, item: &Thing) -> Condition {
    fn put(thing: Thing, item: &Thing) -> Thing {
        match thing.what {
            Description::It => item.clone(),
            _ => Thing { within: thing.within.map(|place| Box::new(put(*place, item))), ..thing },
        }
    }
    fn within(operand: Operand, item: &Thing) -> Operand {
        let boxed = |it: Box<Operand>| Box::new(within(*it, item));
        match operand {
            Operand::Value(thing) => Operand::Value(put(thing, item)),
            Operand::CountOf(thing) => Operand::CountOf(put(thing, item)),
            Operand::Sum(all) => Operand::Sum(all.into_iter().map(|it| put(it, item)).collect()),
            Operand::Arithmetic(left, how, right) => {
                Operand::Arithmetic(boxed(left), how, boxed(right))
            }
            other => other,
        }
    }
    let each = |parts: Vec<Condition>| parts.into_iter().map(|it| about(it, item)).collect();
    match condition {
        Condition::Is(Subject::Thing(thing), predicate) => is(
            put(thing, item),
            match predicate {
                P::Compares(how, operand) => P::Compares(how, within(operand, item)),
                P::Count(how, operand) => P::Count(how, within(operand, item)),
                other => other,
            },
        ),
        Condition::Not(inner) => Condition::Not(Box::new(about(*inner, item))),
        Condition::Any(all) => Condition::Any(each(all)),
        Condition::All(all) => Condition::All(each(all)),
        Condition::Every(thing, each) => Condition::Every(put(thing, item), each),
        other @ Condition::Is(..) => other,
    }
}

/// A predicate said of a noun by saying it of "it", which is what makes it hold of one and the same.
pub(super) fn bound(noun: &Noun, said: &Said) -> Option<Vec<Fact>> {
    let is_several =
        matches!(&noun.subject, Subject::Thing(it) if matches!(it.pick, Pick::Every | Pick::Any));
    let facts = of_noun(&Noun::it(), said).filter(|_| is_several && noun.text.is_none())?;
    such(noun, &Details::of_clause(&[], &facts)?)
}

/// "All four images load", "three rows are sorted by price": their number, and what all are.
pub(super) fn all_of(
    noun: &Noun,
    how: Comparison,
    wanted: usize,
    said: &Said,
) -> Option<Vec<Fact>> {
    let thing = Thing { pick: Pick::Every, ..noun.as_item()? };
    let counted = count(&thing, how, wanted).beside(false);
    let each = Noun { subject: Subject::Thing(thing), role: NounRole::Plain, ..noun.clone() };
    Some([vec![counted], of_noun(&each, said)?].concat())
}

/// That a place, or the page, has these items and no others.
pub(super) fn only(place: Option<&Noun>, list: &Nouns) -> Option<Vec<Fact>> {
    let placed = |noun: &Noun| place.map_or(Some(noun.clone()), |place| noun.clone().within(place));
    if list.is_denied() {
        return None;
    }
    let part = if place.and_then(Noun::kind) == Some(Kind::Table) { Kind::Row } else { Kind::Item };
    let every = |noun: &Noun| Some(Thing { pick: Pick::Every, ..noun.as_item()? });
    let facts = match (&list.nouns[..], list.texts()) {
        ([_, _, ..], Some(texts)) if !list.either => {
            let within = list.nouns.last()?.as_item()?.within;
            let items = every(&placed(&Noun::of_kind(part, None))?)?;
            let items = Thing { within: items.within.clone().or(within), ..items };
            vec![Fact::of(is(items, P::Lists(ListMatch::Only, texts)), Aspect::State)]
        }
        ([noun], _) => {
            let (mut all, details) =
                placed(noun)?.split().filter(|(_, it)| !it.conditions.is_empty())?;
            if let (Description::Named(named), Some(_)) = (&mut all.what, &noun.text) {
                named.kind = Some(part);
            }
            let counted = if let NounRole::Counted(how, n) = noun.role {
                Some(count(&all, how, n))
            } else {
                None
            };
            let each = Fact::of(
                Condition::Every(all.clone(), Box::new(details.condition())),
                Aspect::State,
            );
            // With none at all, "each" would be undecided.
            let some = counted.unwrap_or_else(|| count(&all, Comparison::AtLeast, 1));
            vec![some, Fact { ignored: noun.ignored.clone(), ..each }]
        }
        _ => return None,
    };
    Some(facts.into_iter().map(|fact| fact.beside(false)).collect())
}

/// That a noun is the only one of some things.
pub(super) fn sole(noun: &Noun, among: &Noun) -> Option<Vec<Fact>> {
    let (_, details) = noun.split().filter(|(_, it)| !it.conditions.is_empty())?;
    let all = Thing { pick: Pick::Every, ..among.as_item()? };
    let each =
        Fact::of(Condition::Every(all.clone(), Box::new(details.condition())), Aspect::State);
    Some(vec![
        count(&all, Comparison::Equal, 1).beside(false),
        Fact { ignored: among.ignored.clone(), ..each.beside(false) },
    ])
}

/// That a noun has a place among the items of its collection.
pub(super) fn ranks(noun: &Noun, place: Ordinal) -> Option<Vec<Fact>> {
    let thing = noun.as_item().filter(|_| noun.role == NounRole::Plain && !noun.plural)?;
    Some(vec![Fact::of(is(thing, P::Ranks(place)), Aspect::State)])
}

/// That a noun is there so many times.
pub(super) fn occurs(noun: &Noun, how: Comparison, times: usize) -> Option<Vec<Fact>> {
    Some(vec![count(&noun.as_item().filter(|_| noun.is_labelled())?, how, times)])
}
