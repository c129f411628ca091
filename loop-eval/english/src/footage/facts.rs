//! What a statement says of its things, apart from when.

use loop_formula::number::Quantity;
use loop_formula::{
    Colour, Comparison, Condition, Description, Direction, Manner, Medium, Operand, Order, Pick,
    Predicate, Region, Relation, State, Subject, Thing, TravelExtent, Trend,
};

use super::cues::{Act, FaultCue, Framing, When};
use super::marks::{FootageNoun, named};
use super::statement::FootageStatement;
use crate::words::has;

const NUMBERS: &str = "counter score timer number count total";

/// How a condition stands in time, which decides when it must hold if nothing says so.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum FootageAspect {
    Presence,
    Departure,
    /// A place or a colour.
    State,
    /// What should be so at all times.
    Bound,
    /// What happens at one moment.
    Event,
    /// What is so from when it has happened.
    Feat,
}

#[derive(Debug, Clone)]
pub(super) struct FootageFact {
    pub(super) condition: Condition,
    pub(super) aspect: FootageAspect,
    /// Whether it is the opposite of the condition, whatever the statement denies.
    pub(super) is_opposite: bool,
}

pub(super) fn is(thing: &Thing, predicate: Predicate) -> Condition {
    Condition::Is(Subject::Thing(thing.clone()), predicate)
}

pub(super) fn picked(thing: &Thing, pick: Pick) -> Thing {
    if thing.pick == Pick::The
        || matches!(thing.pick, Pick::At(_))
        || matches!(thing.what, Description::Text(_))
    {
        thing.clone()
    } else {
        Thing { pick, ..thing.clone() }
    }
}

pub(super) fn amount(value: f64) -> Operand {
    Operand::Number(Quantity { value, unit: None })
}

impl FootageStatement {
    /// What is said of one subject. Nothing if some word would be lost.
    pub(super) fn facts(&self, noun: &FootageNoun, medium: Medium) -> Option<Vec<FootageFact>> {
        // "The text" and "the caption" are whichever there is.
        let is_mass = noun.thing.pick == Pick::The
            && noun.name().is_some_and(|it| it == "text")
            && !self.does(Act::Becomes);
        let thing = &if is_mass {
            Thing { pick: Pick::Every, ..noun.thing.clone() }
        } else {
            noun.thing.clone()
        };
        let mut facts = Vec::new();
        let mut say = |predicate, aspect, is_opposite: bool| {
            // What is denied of all is denied of each, and what must hold of any must hold of all.
            let pick = match (self.is_denied != is_opposite, aspect) {
                (true, _) | (_, FootageAspect::Presence | FootageAspect::Departure) => Pick::Any,
                _ if matches!(predicate, Predicate::Count(..)) => Pick::Any,
                (false, FootageAspect::Bound) => Pick::Every,
                (false, _) => thing.pick,
            };
            facts.push(FootageFact {
                condition: is(&picked(thing, pick), predicate),
                aspect,
                is_opposite,
            });
        };
        let mut acts = self.acts.clone();
        let mut does = |act: Act| acts.extract_if(.., |it| *it == act).count() > 0;
        let mut way = self.from.or(self.way).or(self.path);
        let mut framing = self.framing;
        let is_sliding = does(Act::Slides);
        // A number that goes down stays where it is.
        let is_number = noun.name().is_some_and(|it| has(NUMBERS, it)) && !is_sliding;
        let is_vertical = matches!(way, Some(Direction::Up | Direction::Down));
        let counted = match is_number {
            true if is_vertical && does(Act::Moves) => way.take(),
            true if does(Act::Falls) => way.take().or(Some(Direction::Down)),
            _ => None,
        };
        // "Goes green" is no movement.
        if self.colour.is_some() && way.is_none() && self.places.is_empty() && !self.is_across {
            does(Act::Moves);
        }
        if does(Act::Settles)
            && self.places.is_empty()
            && !self.is_centred
            && self.relation.is_none()
            && self.numbers.is_empty()
            && !noun.is_quoted()
        {
            return None;
        }
        let is_kept = self.is_on_screen
            && (self.does(Act::Stays) || self.is(When::Always))
            && self.timing.is_none();
        if is_kept && medium == Medium::Game && !noun.is_text() && !self.is_denied {
            say(Predicate::State(State::InView), FootageAspect::Bound, false);
            say(Predicate::Vanishes, FootageAspect::Event, true);
        }
        let slides_in = does(Act::Enters(Manner::Slide(None)))
            || self.from.is_some()
                && (is_sliding
                    || does(Act::Comes)
                    || does(Act::Falls)
                    || does(Act::Jumps)
                    || !self.is_across && self.way.is_none() && does(Act::Moves));
        if slides_in {
            say(Predicate::Enters(Manner::Slide(way.take())), FootageAspect::Event, false);
        }
        if does(Act::Exits(Manner::Slide(None)))
            || !self.is_denied && framing == Some(Framing::Off) && (is_sliding || does(Act::Moves))
        {
            framing = None;
            say(Predicate::Exits(Manner::Slide(way.take())), FootageAspect::Event, false);
        } else if does(Act::Moves) && framing.is_none()
            || is_sliding && !slides_in && framing.is_none()
            || self.is_across
            || self.path.is_some() && !slides_in && !self.does(Act::Grows) && !self.is_rising
        {
            let reach = if self.is_across {
                TravelExtent::Across
            } else if self.path.is_some() {
                TravelExtent::Sides
            } else {
                TravelExtent::Noticeable
            };
            match way.take() {
                None if self.does(Act::Stays) || self.is(When::Always) => {
                    say(Predicate::Frozen, FootageAspect::Bound, true)
                }
                Some(way)
                    if reach == TravelExtent::Noticeable
                        && (medium == Medium::Game || self.is_denied) =>
                {
                    say(Predicate::Moves(Some(way)), FootageAspect::Event, false)
                }
                way => say(Predicate::Travels(reach, way), FootageAspect::Feat, false),
            }
        }
        for (act, way) in [(Act::Jumps, Direction::Up), (Act::Falls, Direction::Down)] {
            if does(act) && framing.is_none() {
                say(Predicate::Moves(Some(way)), FootageAspect::Event, false);
            }
        }
        for manner in [Manner::Fade, Manner::Scale] {
            does(Act::Enters(manner))
                .then(|| say(Predicate::Enters(manner), FootageAspect::Event, false));
            does(Act::Exits(manner))
                .then(|| say(Predicate::Exits(manner), FootageAspect::Event, false));
        }
        for (act, predicate) in [
            (Act::Grows, Predicate::Grows),
            (Act::Shrinks, Predicate::Shrinks),
            (Act::Rotates, Predicate::Rotates),
        ] {
            does(act).then(|| say(predicate, FootageAspect::Feat, false));
        }
        way = way.filter(|_| !self.does(Act::Grows) && !self.is_rising);
        does(Act::Rests).then(|| {
            say(Predicate::Travels(TravelExtent::Noticeable, None), FootageAspect::Bound, true)
        });
        let mut objects = &self.objects[..];
        if does(Act::Becomes) && self.colour.is_none() {
            let ([object], rest) = objects.split_at_checked(1)? else { return None };
            objects = rest;
            say(Predicate::Becomes(picked(&object.thing, Pick::Any)), FootageAspect::Event, false);
        }
        for fault in &self.faults {
            match fault {
                FaultCue::Flicker => say(Predicate::Flickers(None), FootageAspect::Event, false),
                FaultCue::Freeze => say(Predicate::Frozen, FootageAspect::Event, false),
                FaultCue::Vanishing | FaultCue::Dropout if self.is_denied => {
                    say(Predicate::Vanishes, FootageAspect::Event, false)
                }
                FaultCue::Vanishing => say(Predicate::Gone, FootageAspect::Departure, false),
                FaultCue::Clipping if framing.is_none() => framing = Some(Framing::CutOff),
                _ => return None,
            }
        }
        if does(Act::Goes) {
            match self.is_denied && self.timing.is_none() && self.other.is_none() {
                true => say(Predicate::Vanishes, FootageAspect::Event, false),
                false => say(Predicate::Gone, FootageAspect::Departure, false),
            }
        }
        if let Some(framing) = framing {
            let is_all = framing != Framing::Off || medium == Medium::Clip;
            let state = Predicate::State(if is_all { State::WhollyInView } else { State::InView });
            say(state, FootageAspect::Bound, framing != Framing::Inside);
        }
        let is_level = self.is_centred
            && (noun.is_text() || !self.places.is_empty() || self.relation.is_some());
        let centred = self
            .is_centred
            .then_some(Region::Axis)
            .into_iter()
            .chain((self.is_centred && !is_level).then_some(Region::Centre));
        // "Top centre" is at the top, and as far from either side.
        let is_row = |it: &Region| matches!(it, Region::Top | Region::Bottom);
        let places = self.places.iter().map(|it| {
            if *it == Region::Centre && self.places.iter().any(is_row) { Region::Axis } else { *it }
        });
        let aspect = if does(Act::Arrives) { FootageAspect::Event } else { FootageAspect::State };
        centred
            .filter(|_| !matches!(self.relation, Some((Relation::Inside, ..))))
            .chain(places)
            .for_each(|region| say(Predicate::At(region), aspect, false));
        self.colour
            .into_iter()
            .for_each(|colour| say(Predicate::Coloured(colour), FootageAspect::State, false));
        self.is_rising
            .then(|| say(Predicate::Sorted(Order::Ascending), FootageAspect::State, false));
        if let Some(relation) = self.most {
            say(
                Predicate::Beside(relation, named(Pick::Every, noun.name()?, None)),
                FootageAspect::State,
                false,
            );
        }
        for trend in [Direction::Up, Direction::Down]
            .into_iter()
            .filter(|it| does(Act::Counts(*it)) || counted == Some(*it))
        {
            let trend = if trend == Direction::Up { Trend::Up } else { Trend::Down };
            (noun.name()? == "counter" && medium == Medium::Clip)
                .then(|| say(Predicate::Changes(trend, None), FootageAspect::Event, false))?;
        }
        if let Some(count) = noun.count.filter(|_| noun.thing.pick == Pick::Any) {
            let how = self.how.filter(|_| self.timing.is_none()).unwrap_or(Comparison::Equal);
            let aspect = if matches!(how, Comparison::AtMost | Comparison::Less) {
                FootageAspect::Bound
            } else {
                FootageAspect::State
            };
            (noun.is_known && !noun.is_text())
                .then(|| say(Predicate::Count(how, amount(count)), aspect, false))?;
        }
        facts.extend(self.related(thing)?);
        let is_plain = |act: &Act| {
            matches!(
                act,
                Act::Shows | Act::Comes | Act::Stays | Act::Begins | Act::Ends | Act::Becomes
            )
        };
        if !acts.iter().all(is_plain) || !objects.is_empty() || way.is_some() {
            return None;
        }
        // A thing that is said to come, or to be there for a time, is there whatever else it does.
        if facts.is_empty() && self.numbers.is_empty() {
            // Any word could be taken for a noun, so a verb must show that it is one.
            (noun.is_known
                || self.has_copula
                || self.is_on_screen
                || !self.acts.is_empty()
                || self.is_other)
                .then_some(())?;
            facts.push(FootageFact {
                condition: is(&picked(thing, Pick::Any), Predicate::Visible),
                aspect: FootageAspect::Presence,
                is_opposite: false,
            });
        }
        Some(facts)
    }

    fn related(&self, thing: &Thing) -> Option<Option<FootageFact>> {
        let Some((relation, is_unlike, others)) = &self.relation else { return Some(None) };
        let is_overlap = *relation == Relation::Overlaps;
        let other = match (&others[..], &self.subjects[..]) {
            ([other], _) => other.thing.clone(),
            ([], [first, second]) if first.thing == *thing => second.thing.clone(),
            ([], [first, _]) => first.thing.clone(),
            ([], _)
                if thing.pick != Pick::The
                    && matches!(relation, Relation::Overlaps | Relation::NextTo) =>
            {
                picked(thing, Pick::Any)
            }
            _ => return None,
        };
        // "Labels are inside their shapes" pairs them, and does not say which with which.
        if !is_overlap
            && thing.pick == Pick::Every
            && other.pick == Pick::Every
            && *relation == Relation::Inside
        {
            return None;
        }
        let is_denied = self.is_denied != (*is_unlike && is_overlap);
        let [own, other] = [thing, &other].map(|it| {
            let is_mass =
                matches!(&it.what, Description::Named(named) if named.name.as_deref() == Some("text"));
            let it = if is_mass && it.pick == Pick::The {
                Thing { pick: Pick::Every, ..it.clone() }
            } else {
                it.clone()
            };
            if is_denied { picked(&it, Pick::Any) } else { it }
        });
        let (own, other) = if *is_unlike && !is_overlap { (other, own) } else { (own, other) };
        let aspect = if is_denied { FootageAspect::Bound } else { FootageAspect::State };
        Some(Some(FootageFact {
            condition: is(&own, Predicate::Beside(*relation, other)),
            aspect,
            is_opposite: *is_unlike && is_overlap,
        }))
    }

    /// What is said of the picture as a whole.
    pub(super) fn picture_facts(&self) -> Option<Vec<FootageFact>> {
        let fact = |predicate, aspect| FootageFact {
            condition: Condition::Is(Subject::Page, predicate),
            aspect,
            is_opposite: false,
        };
        let is_flash = self.faults.contains(&FaultCue::Flicker);
        let black = if self.excuses_fades { Predicate::BlacksOut } else { Predicate::Black };
        let mut facts = Vec::new();
        for fault in &self.faults {
            facts.push(match fault {
                FaultCue::Black => fact(black.clone(), FootageAspect::State),
                FaultCue::Blank => fact(Predicate::Blank, FootageAspect::State),
                FaultCue::Flicker => fact(Predicate::Flickers(self.colour), FootageAspect::Event),
                FaultCue::Freeze => fact(Predicate::Frozen, FootageAspect::Event),
                FaultCue::Cut => fact(Predicate::Cuts, FootageAspect::Event),
                _ => return None,
            });
        }
        match self.colour {
            Some(Colour::Black) if !is_flash => facts.push(fact(black, FootageAspect::State)),
            colour => (colour.is_none() || is_flash).then_some(())?,
        }
        for act in &self.acts {
            match act {
                Act::Enters(Manner::Fade) | Act::FadesFromBlack => {
                    facts.push(fact(Predicate::Enters(Manner::Fade), FootageAspect::Event))
                }
                Act::Exits(Manner::Fade) | Act::FadesToBlack => {
                    facts.push(fact(Predicate::Exits(Manner::Fade), FootageAspect::Event))
                }
                Act::Rests => facts.push(fact(Predicate::Frozen, FootageAspect::Event)),
                Act::Shows | Act::Comes | Act::Begins | Act::Ends | Act::Stays | Act::Becomes => {}
                _ => return None,
            }
        }
        let is_placed = !self.places.is_empty() && !self.is_denied
            || self.relation.is_some()
            || self.framing.is_some()
            || self.way.is_some()
            || self.path.is_some()
            || !self.objects.is_empty();
        Some(facts).filter(|it| !it.is_empty() && !is_placed && self.numbers.is_empty())
    }
}
