//! A page, with what a formula's words stand for on it: the bound item, and the past.

use std::cell::RefCell;
use std::ops::Deref;

use loop_formula::{
    Condition, Description, Kind, Named, Pattern, Pick, Predicate, Subject, TextOp, Thing,
};

use super::atom::read_statically;
use super::doubt::unseen;
use super::history::FrameHistory;
use super::presence::{NAME_IT, absent};
use super::reading::{ConditionReading, Truth, decisive};
use crate::page::{Page, SearchPurpose, Spot, pick};
use crate::text::excerpt;

/// Finds things as [`Page`] does, and also those that a condition narrows or that are "it".
pub(super) struct Scope<'a> {
    page: &'a Page<'a>,
    pub(super) history: &'a FrameHistory,
    it: Option<&'a Spot>,
    /// Why something that was left out may belong to a thing after all.
    doubt: RefCell<Option<ConditionReading>>,
}

impl<'a> Deref for Scope<'a> {
    type Target = Page<'a>;

    fn deref(&self) -> &Page<'a> {
        self.page
    }
}

impl<'a> Scope<'a> {
    pub(super) fn new(page: &'a Page<'a>, history: &'a FrameHistory) -> Self {
        Self { page, history, it: None, doubt: RefCell::default() }
    }

    /// The same page, with a spot as "it".
    pub(super) fn bind<'b>(&'b self, it: &'b Spot) -> Scope<'b> {
        Scope { it: Some(it), ..Scope::new(self.page, self.history) }
    }

    /// Whether a condition is being read of one item of several.
    pub(super) fn is_bound(&self) -> bool {
        self.it.is_some()
    }

    /// The things that a thing is said to be in; the whole page if it names none.
    pub(super) fn containers(&self, thing: &Thing) -> Vec<Spot> {
        match &thing.within {
            Some(container) => self.find(container, SearchPurpose::Container),
            None => vec![self.whole()],
        }
    }

    /// The places that a thing surely picks, in document order.
    pub(super) fn find(&self, thing: &Thing, purpose: SearchPurpose) -> Vec<Spot> {
        let mut spots = self.find_among(thing, &self.containers(thing), purpose);
        spots.retain(|it| it.sure);
        spots
    }

    /// The reading of a property whose subject is not there, with what fits its name in part.
    pub(super) fn absent(&self, thing: &Thing, purpose: SearchPurpose) -> ConditionReading {
        let containers = self.containers(thing);
        let near = self.find_among(thing, &containers, purpose);
        match (near.first(), thing.within.as_deref()) {
            (Some(spot), _) => {
                let said =
                    format!("{thing} was not found ({} may or may not be it)", self.wording(spot));
                ConditionReading { said, ..absent(thing) }.among(self, &near)
            }
            (None, Some(container)) if containers.is_empty() => {
                self.absent(container, SearchPurpose::Container)
            }
            (None, _) => absent(thing),
        }
    }

    /// The places that a thing picks in these containers. If it is sure of none, those that it may be.
    pub(super) fn find_among(
        &self,
        thing: &Thing,
        containers: &[Spot],
        purpose: SearchPurpose,
    ) -> Vec<Spot> {
        if thing.what == Description::It {
            return self.it.cloned().into_iter().collect();
        }
        let fitting = match thing.such_that {
            Some(_) => self.each_in(thing, containers).unwrap_or_else(|| {
                self.doubt.borrow_mut().get_or_insert(unrecognised(thing));
                Vec::new()
            }),
            None => self.fitting(thing, containers, purpose),
        };
        pick(thing.pick, fitting)
    }

    /// The things that a plural stands for, in one container. Nothing if there is no telling.
    pub(super) fn members(&self, thing: &Thing, container: &Spot) -> Option<Vec<Spot>> {
        // What must show a text is best found by that text.
        let is_text = |it: &&Condition| match it {
            Condition::Is(
                Subject::Thing(it),
                Predicate::Text(TextOp::Shows, text) | Predicate::Field(_, text),
            ) => it.what == Description::It && matches!(text, Pattern::Literal(_)),
            _ => false,
        };
        let text = match thing.such_that.as_deref() {
            Some(Condition::All(parts)) => parts.iter().find(is_text),
            other => other.filter(is_text),
        };
        let showing = match (&thing.what, text) {
            (
                Description::Named(Named {
                    kind: kind @ (None | Some(Kind::Item | Kind::Card | Kind::Row)),
                    quoted: false,
                    saying: None,
                    name,
                    ..
                }),
                Some(Condition::Is(_, Predicate::Text(_, text) | Predicate::Field(_, text))),
            ) if !name.as_ref().is_some_and(|it| it.starts_with(char::is_uppercase)) => {
                self.items_showing(text, *kind, &container.scope)
            }
            _ => Vec::new(),
        };
        let is_noun = is_noun(thing);
        let is_bare = |named: &Named| named.saying.is_none() && !named.quoted;
        let members = match &thing.what {
            Description::Named(named) if !is_bare(named) && thing.such_that.is_some() => None,
            _ => self.page.members(thing, container),
        };
        let members = match members {
            Some(all)
                if showing.is_empty()
                    || showing
                        .iter()
                        .any(|it| all.iter().any(|one| one.scope.contains(&it.entry))) =>
            {
                Some(all)
            }
            // A count is of the collection, and what is elsewhere does not add to it.
            Some(all) if thing.pick == Pick::Every && !all.is_empty() => Some(all),
            None if thing.pick == Pick::Every && is_noun => None,
            _ if !showing.is_empty() => Some(showing),
            members => members,
        };
        let Some(condition) = &thing.such_that else { return members };
        let named = || {
            let is_told = matches!(&thing.what, Description::Named(named) if !is_bare(named));
            let fitting =
                self.fitting(thing, std::slice::from_ref(container), SearchPurpose::Container);
            let found = pick(
                if is_told && thing.pick != Pick::The { Pick::Any } else { Pick::The },
                fitting,
            );
            Some(found).filter(|it| {
                it.first().map_or(is_told, |it| it.sure && (is_told || thing.pick != Pick::Every))
            })
        };
        let mut members = members.or_else(named)?;
        members.retain(|member| {
            let reading = self.bind(member).read(condition);
            let truth = reading.truth;
            if matches!(truth, Truth::Unknown | Truth::Absent) {
                self.doubt.borrow_mut().get_or_insert(self.undecided(member, reading));
            }
            truth == Truth::True
        });
        Some(members)
    }

    fn each_in(&self, thing: &Thing, containers: &[Spot]) -> Option<Vec<Spot>> {
        let each = containers.iter().map(|container| self.members(thing, container));
        let mut all = each.collect::<Option<Vec<_>>>()?.concat();
        all.sort_by_key(|spot| (spot.entry, spot.value.start));
        all.dedup_by_key(|spot| (spot.entry, spot.value.start));
        Some(all)
    }

    /// All that a plural stands for, or the reading that says why there are none.
    pub(super) fn each(&self, thing: &Thing) -> Result<Vec<Spot>, Box<ConditionReading>> {
        match self.each_in(thing, &self.containers(thing)) {
            Some(all) if !all.is_empty() => Ok(all),
            Some(_) => Err(Box::new(absent(thing))),
            None => Err(Box::new(ConditionReading { truth: Truth::Absent, ..unrecognised(thing) })),
        }
    }

    /// The items of the collection that a thing names, or the things themselves if it is a plural.
    pub(super) fn collection(&self, thing: &Thing) -> Result<Vec<Spot>, Box<ConditionReading>> {
        if thing.pick == Pick::Every {
            return self.each(thing);
        }
        match &self.find(thing, SearchPurpose::Container)[..] {
            [] => Err(Box::new(self.absent(thing, SearchPurpose::Container))),
            [list] => Ok(self.item_spots(list)),
            several => Err(Box::new(self.ambiguous(thing, several))),
        }
    }

    /// The reading of a name that fits several things.
    pub(super) fn ambiguous(&self, thing: &Thing, spots: &[Spot]) -> ConditionReading {
        let reading = ConditionReading::unknown("", "").among(self, spots);
        let names: Vec<&str> =
            reading.candidates.iter().take(3).map(|it| it.wording.as_str()).collect();
        let said =
            format!("{thing} could be several things, which disagree ({})", names.join("; "));
        ConditionReading { said, ..reading }
            .advised("Say which, in the words of one of the candidates.")
    }

    /// A reading, unless it rests on what is not there and something was left out in doubt.
    pub(super) fn qualify(&self, reading: ConditionReading, is_sighting: bool) -> ConditionReading {
        let doubt = self.doubt.take();
        doubt.filter(|_| !(is_sighting && reading.is(Truth::True))).unwrap_or(reading)
    }

    /// A condition in this frame alone.
    pub(super) fn read(&self, condition: &Condition) -> ConditionReading {
        let parts = |parts: &[Condition], wanted| {
            let readings: Vec<ConditionReading> =
                parts.iter().map(|part| self.read(part)).collect();
            decisive(&readings, wanted).cloned().unwrap_or_default()
        };
        match condition {
            Condition::Is(Subject::Thing(thing), predicate) => {
                read_statically(self, thing, predicate)
            }
            Condition::Is(Subject::Amount(amount), predicate) => {
                super::amount::read(self, amount, predicate)
            }
            Condition::Is(subject, _) => ConditionReading::unknown(
                format!("{subject} is no part of an item"),
                "Say this in a clause of its own.",
            ),
            Condition::Not(inner) => {
                let reading = self.read(inner);
                ConditionReading { truth: !reading.truth, ..reading }
            }
            Condition::Any(all) => parts(all, Truth::True),
            Condition::All(all) => parts(all, Truth::False),
            Condition::Every(thing, each) => self.every(thing, each),
        }
    }

    /// Whether a condition holds of each of some things.
    pub(super) fn every(&self, thing: &Thing, condition: &Condition) -> ConditionReading {
        let all = match self.each(thing) {
            Ok(all) => all,
            Err(none) => return self.qualify(*none, false),
        };
        let mut doubt = None;
        for spot in &all {
            let reading = self.bind(spot).read(condition);
            match reading.truth {
                Truth::True => {}
                Truth::False => {
                    let item = excerpt(self.value(spot), 80);
                    let said = format!("in \"{item}\", {}", reading.said);
                    return ConditionReading { said, ..reading.at(self, spot) };
                }
                Truth::Absent | Truth::Unknown => {
                    doubt.get_or_insert_with(|| self.undecided(spot, reading));
                }
            }
        }
        let containers = self.containers(thing);
        let partial = all.iter().find_map(|it| unseen::list_around(self, it, &containers));
        let doubt = doubt.or_else(|| partial.map(|list| unseen::undrawn(self, list)));
        let said = format!("it held for each of the {} found as {thing}", all.len());
        let held = ConditionReading::new(true, "wrong_value", said).at(self, &all[0]);
        doubt.unwrap_or_else(|| self.qualify(held, false))
    }

    fn undecided(&self, item: &Spot, reading: ConditionReading) -> ConditionReading {
        let said = format!("in \"{}\", {}", excerpt(self.value(item), 60), reading.said);
        ConditionReading { truth: Truth::Unknown, said, ..reading }
    }
}

/// Whether a thing is called by a noun of its own: "bookings", "history items".
pub(super) fn is_noun(thing: &Thing) -> bool {
    matches!(
        thing.what,
        Description::Named(
            Named { kind: None, .. }
                | Named { kind: Some(Kind::Item), name: Some(_), quoted: false, .. }
        )
    )
}

fn unrecognised(thing: &Thing) -> ConditionReading {
    let bare = Thing { such_that: None, ..thing.clone() };
    ConditionReading::unknown(format!("there is no telling which elements are {bare}"), NAME_IT)
}
