//! One subject with one predicate, and what it remembers from frame to frame.

use std::sync::Arc;

use super::change::ChangeWatch;
use super::condition::Stance;
use super::doubt::{self, unseen};
use super::follow::{self, Follower, as_file, is_about_motion};
use super::history::FrameHistory;
use super::pace::Pace;
use super::picture::{self, PictureWatch};
use super::reading::{ConditionInput, ConditionReading, FrameView, Truth};
use super::scope::Scope;
use super::sound::SoundWatch;
use super::{
    Candidate, amount, arrangement, count, events, legibility, presence, property, sorting,
};
use crate::observation::{Needs, Observation, Step};
use crate::page::{Page, Spot};
use crate::text::excerpt;
use crate::text::pattern::Find;
use crate::text::token::{Passage, tokenise};
use loop_formula::{
    Comparison, Condition, Description, ListMatch, Manner, Medium, Operand, Pattern, Predicate,
    State, Subject, Thing, Trend,
};

/// What looks at each frame, whether or not its page changed.
#[derive(Debug)]
enum FrameWatch {
    None,
    Picture(Box<PictureWatch>),
    Thing(Box<Follower>),
    Sound(Box<SoundWatch>),
    Pace(Pace),
}

impl FrameWatch {
    fn new(subject: &Subject, predicate: &Predicate, stance: Stance) -> Self {
        match (subject, predicate) {
            (Subject::Thing(thing), _) if follow::takes(thing, predicate, stance.medium) => {
                Self::Thing(Box::new(Follower::new(thing, predicate, stance)))
            }
            (_, Predicate::Sounds(_)) => Self::Sound(Box::default()),
            (_, Predicate::FrameRate(..)) if stance.medium == Medium::Game => {
                Self::Pace(Pace::default())
            }
            (
                Subject::Page | Subject::Background | Subject::Clip,
                Predicate::Black
                | Predicate::BlacksOut
                | Predicate::Cuts
                | Predicate::Enters(Manner::Fade)
                | Predicate::Exits(Manner::Fade)
                | Predicate::Blank
                | Predicate::Empty
                | Predicate::Flickers(_)
                | Predicate::Frozen
                | Predicate::Moves(None)
                | Predicate::Coloured(_),
            ) => Self::Picture(Box::new(PictureWatch::new(stance.limit))),
            _ => Self::None,
        }
    }
}

#[derive(Debug)]
pub(super) struct Atom {
    pub(super) subject: Subject,
    pub(super) predicate: Predicate,
    pub(super) stance: Stance,
    /// What must hold with each of the subject as "it". The predicate is then only that they are there.
    each: Option<Condition>,
    history: FrameHistory,
    /// For `Reaches`: which way the number has to go, once it has been seen.
    heading: Option<Comparison>,
    /// Whether the subject has been found in any frame.
    seen: bool,
    /// Whether what the subject is said to be in has been.
    container_seen: bool,
    /// The most things that have fitted its subject at once.
    most_copies: u64,
    change: Option<ChangeWatch>,
    frame_watch: FrameWatch,
    /// Whether the page's styles, or its lack of content, have answered, so that its picture need not.
    is_settled_by_page: bool,
    last: Arc<ConditionReading>,
    /// The latest element that it was about, and the latest that it could not choose between.
    pub(super) about: Option<String>,
    pub(super) candidates: Vec<Candidate>,
}

impl Atom {
    pub(super) fn new(subject: &Subject, predicate: &Predicate, stance: Stance) -> Self {
        let change = match predicate {
            Predicate::Changes(trend, by) => {
                Some(ChangeWatch::new(*trend, by.clone(), stance.stepwise))
            }
            _ => None,
        };
        let last = match predicate {
            measure if measure.is_clip_measure() => ConditionReading::unknown(
                "only a video file has a length, a resolution, a frame rate and sound",
                "Write what is on screen instead.",
            ),
            _ => ConditionReading::unknown(
                "no picture of the target could be had",
                "Write what is on screen as a text or a value.",
            ),
        };
        let (subject, predicate) = match (subject, predicate) {
            (Subject::Page, Predicate::Text(_, pattern)) => {
                (Subject::Thing(presence::text(pattern)), Predicate::Visible)
            }
            _ => (subject.clone(), predicate.clone()),
        };
        Self {
            frame_watch: FrameWatch::new(&subject, &predicate, stance),
            is_settled_by_page: false,
            each: None,
            history: FrameHistory::new(&Condition::Is(subject.clone(), predicate.clone())),
            heading: None,
            subject,
            predicate,
            stance,
            seen: false,
            container_seen: false,
            most_copies: 0,
            change,
            last: Arc::new(last),
            about: None,
            candidates: Vec::new(),
        }
    }

    /// That a condition holds of each of some things.
    pub(super) fn every(thing: &Thing, each: &Condition, stance: Stance) -> Self {
        Self {
            each: Some(each.clone()),
            history: FrameHistory::new(&Condition::Every(thing.clone(), Box::new(each.clone()))),
            frame_watch: FrameWatch::None,
            ..Self::new(&Subject::Thing(thing.clone()), &Predicate::Visible, stance)
        }
    }

    /// Whether it is about what happens between frames.
    pub(super) fn is_event(&self) -> bool {
        matches!(
            self.predicate,
            Predicate::Logs(..)
                | Predicate::Requests(_)
                | Predicate::Downloads(_)
                | Predicate::OpensTab(_)
                | Predicate::Crashes
        ) || self.is_about_clip()
    }

    pub(super) fn is_about_clip(&self) -> bool {
        self.predicate.is_clip_measure() && matches!(self.frame_watch, FrameWatch::None)
    }

    /// Why its readings do not make a pass, and what to write instead.
    pub(super) fn misgiving(&self) -> Option<(&str, &'static str)> {
        if let FrameWatch::Thing(follower) = &self.frame_watch {
            follower.misgiving()
        } else {
            None
        }
    }

    /// The text that it looks for, if that is what it does.
    pub(super) fn pattern(&self) -> Option<&Pattern> {
        match (&self.subject, &self.predicate) {
            (_, Predicate::Text(_, pattern))
            | (
                Subject::Thing(Thing { what: Description::Text(pattern), .. }),
                Predicate::Visible,
            ) => Some(pattern),
            _ => None,
        }
    }

    /// The texts that it quotes.
    pub(super) fn quoted(&self) -> impl Iterator<Item = &String> {
        let named = match &self.subject {
            Subject::Thing(Thing { what: Description::Text(pattern), .. }) => Some(pattern),
            Subject::Thing(Thing { what: Description::Named(named), .. }) => named.saying.as_ref(),
            _ => None,
        };
        named.into_iter().chain(self.pattern()).filter_map(|pattern| match pattern {
            Pattern::Literal(text) => Some(text),
            _ => None,
        })
    }

    pub(super) fn is_about_garbage(&self) -> bool {
        matches!(self.pattern(), Some(Pattern::Garbage(_)))
    }

    pub(super) fn last(&self) -> &Arc<ConditionReading> {
        &self.last
    }

    /// Its reading, if its subject has never been found.
    pub(super) fn never_found(&self) -> Option<&Arc<ConditionReading>> {
        (!self.seen && self.last.is(Truth::Absent)).then_some(&self.last)
    }

    /// Whether it is about the looks of something that no rule has found, and none could be sure
    /// to: "a weather forecast". Texts and numbers are never a matter of looks.
    pub(super) fn is_unrecognised(&self) -> bool {
        let is_value = matches!(
            self.predicate,
            Predicate::Text(..)
                | Predicate::Compares(..)
                | Predicate::Between(..)
                | Predicate::Changes(..)
        );
        let is_unfound = !self.seen && matches!(self.last.truth, Truth::Absent | Truth::Unknown);
        matches!(&self.subject, Subject::Thing(thing) if !presence::is_recognisable(thing))
            && is_unfound
            && !is_value
    }

    /// Makes the present the past that changes are measured from.
    pub(super) fn rebase(&mut self) {
        self.history.rebase();
        if let Some(change) = &mut self.change {
            change.rebase();
        }
    }

    /// Takes a step that is about to be made.
    pub(super) fn on_step(&mut self, step: &Step) {
        self.history.on_step(step);
    }

    /// Whether it asks what a step did, which the page's own loading must not answer.
    pub(super) fn is_about_difference(&self) -> bool {
        self.history.asks_for_new()
            || matches!(
                self.predicate,
                Predicate::Changes(Trend::Any, _) | Predicate::Changes(_, Some(_))
            )
    }

    pub(super) fn asks_for_new(&self) -> bool {
        self.history.asks_for_new()
    }

    /// Whether it compares with how things were when its window opened.
    pub(super) fn is_measured_from_opening(&self) -> bool {
        self.asks_for_new() || matches!(self.predicate, Predicate::Changes(..))
    }

    pub(super) fn add_needs(&self, needs: &mut Needs) {
        let each = self.each.iter().flat_map(Condition::things);
        let things = [self.subject.things(), self.predicate.things(), each.collect()].concat();
        let narrowing = things.iter().filter_map(|thing| thing.such_that.as_deref());
        needs.geometry |= narrowing.chain(&self.each).any(is_about_place);
        needs.text |= matches!(self.predicate, Predicate::Lists(..));
        for thing in things {
            let is_followed = matches!(self.frame_watch, FrameWatch::Thing(_));
            let is_text = !is_followed
                || follow::may_be_text(thing)
                || self.stance.medium == Medium::Page && follow::as_shape(thing).is_none();
            // On a page, an element is followed by its box alone.
            let is_fade = matches!(self.predicate, Predicate::Enters(_) | Predicate::Exits(_));
            let is_pictured =
                is_followed && (!is_text || is_fade || self.stance.medium != Medium::Page);
            needs.text |= is_text;
            needs.things |= is_followed;
            needs.pixels |= is_pictured;
            let file = as_file(thing).filter(|_| is_pictured).map(str::to_owned);
            needs.files.extend(file.filter(|it| !needs.files.contains(it)));
            match &thing.what {
                Description::Selector(selector) if !needs.selectors.contains(selector) => {
                    needs.selectors.push(selector.clone())
                }
                _ => {}
            }
        }
        needs.pixels |= matches!(self.frame_watch, FrameWatch::Picture(_));
        needs.sound |= self.predicate == Predicate::HasSound;
        needs.levels |= matches!(self.frame_watch, FrameWatch::Sound(_));
        needs.geometry |=
            matches!(self.frame_watch, FrameWatch::Thing(_)) || compares_places(&self.predicate);
    }

    pub(super) fn read(&mut self, input: ConditionInput<'_>) -> Arc<ConditionReading> {
        let reading = match input {
            ConditionInput::Event(Observation::Clip(clip)) if self.is_about_clip() => {
                picture::of_clip(&self.predicate, clip)
            }
            _ if self.is_about_clip() => None,
            _ if self.is_event() => Some(events::read(&self.predicate, self.stance, input)),
            ConditionInput::Frame(view) => self.read_frame(view),
            ConditionInput::Event(_) | ConditionInput::Lull => None,
        };
        let Some(reading) = reading.or_else(|| self.change.as_mut().and_then(ChangeWatch::rest))
        else {
            return Arc::clone(&self.last);
        };
        self.seen |= match self.predicate {
            Predicate::Visible if self.each.is_none() => reading.is(Truth::True),
            Predicate::Gone => reading.is(Truth::False),
            _ => !reading.is(Truth::Absent),
        };
        if reading.about.is_some() && reading.is((!self.stance.negated).into()) {
            self.about.clone_from(&reading.about);
        }
        if !reading.candidates.is_empty() {
            self.candidates.clone_from(&reading.candidates);
        }
        self.last = Arc::new(reading);
        Arc::clone(&self.last)
    }

    /// Nothing if the last reading still stands.
    fn read_frame(&mut self, view: &FrameView<'_>) -> Option<ConditionReading> {
        match &mut self.frame_watch {
            FrameWatch::None => view.page.map(|page| self.read_page(page)),
            FrameWatch::Thing(follower) => {
                let reading = follower.read(&self.predicate, view);
                match view.page {
                    _ if is_about_motion(&self.predicate)
                        || matches!(self.predicate, Predicate::Beside(..)) =>
                    {
                        reading
                    }
                    // With no picture to look in, the page has the last word.
                    page if follower.is_on_page(&self.predicate)
                        || (view.sight.is_none()
                            && !self.seen
                            && self.stance.medium != Medium::Clip) =>
                    {
                        page.map(|page| self.read_page(page))
                    }
                    _ => reading,
                }
            }
            FrameWatch::Sound(watch) => match self.predicate {
                Predicate::Sounds(sound) => watch.read(sound, view),
                _ => None,
            },
            FrameWatch::Pace(pace) => match self.predicate {
                Predicate::FrameRate(how, rate) => pace.read(how, rate, self.stance.required, view),
                _ => None,
            },
            FrameWatch::Picture(watch) => {
                let seen = watch.read(&self.predicate, view);
                let Some(page) = view.page else {
                    return seen.filter(|_| !self.is_settled_by_page);
                };
                let styled = Some(self.read_page(page))
                    .filter(|reading| page.is_document() && !reading.is(Truth::Unknown));
                // A page with content may still paint nothing, but one without is blank for sure.
                self.is_settled_by_page = styled.as_ref().is_some_and(|reading| {
                    reading.kind != "blank_frame" || reading.is(Truth::True)
                });
                if self.is_settled_by_page { styled } else { seen.or(styled) }
            }
        }
    }

    fn read_page(&mut self, page: &Page<'_>) -> ConditionReading {
        let mut history = std::mem::take(&mut self.history);
        history.see(page);
        let reading = self.read_scope(&Scope::new(page, &history));
        self.history = history;
        reading
    }

    fn read_scope(&mut self, page: &Scope<'_>) -> ConditionReading {
        let location = &page.around.location;
        if let (Subject::Thing(thing), Some(each)) = (&self.subject, &self.each) {
            return page.every(thing, each);
        }
        match (&self.subject, &self.predicate) {
            (_, Predicate::Reaches(goal)) => {
                let read = |how| {
                    let compared = Predicate::Compares(how, Operand::Number(goal.clone()));
                    page.read(&Condition::Is(self.subject.clone(), compared))
                };
                let has_come = |how: &Comparison| read(*how).is(Truth::True);
                let sides = [
                    (Comparison::AtMost, Comparison::AtLeast),
                    (Comparison::More, Comparison::AtMost),
                ];
                let heading =
                    || sides.into_iter().find(|(side, _)| has_come(side)).map(|(_, way)| way);
                let heading = self.heading.or_else(heading);
                let reading = read(heading.unwrap_or(Comparison::Equal));
                self.heading = heading;
                reading
            }
            (Subject::Amount(operand), predicate) => match &mut self.change {
                Some(change) => page.qualify(change.read_amount(page, operand), false),
                None => amount::read(page, operand, predicate),
            },
            (Subject::Page, Predicate::Lists(ListMatch::InOrder, texts)) => {
                arrangement::in_order_at(page, &self.subject, &page.whole(), texts)
            }
            (Subject::Thing(thing), _) => {
                let thing = thing.clone();
                self.read_thing(page, &thing)
            }
            (Subject::Url, _) => self.read_text("the URL", &location.url),
            (Subject::Title, _) => {
                let reading = self.read_text("the page title", &location.title);
                super::saying::doubt_title(page, &self.predicate, reading)
            }
            (Subject::Page, Predicate::Visible | Predicate::Blank | Predicate::Empty) => {
                let has_content = page.has_content() || !page.is_document();
                let said =
                    if has_content { "the page showed content" } else { "the page was blank" };
                ConditionReading::new(
                    has_content == (self.predicate == Predicate::Visible),
                    "blank_frame",
                    said,
                )
            }
            (Subject::Page, Predicate::Readable) if page.has_content() => {
                legibility::readable(page, "the page", &page.element_spot(0))
            }
            (Subject::Page | Subject::Background, Predicate::Coloured(colour)) => {
                match page.background() {
                    Some(rgb) => picture::background(*colour, rgb),
                    None => ConditionReading::unknown(
                        "the background is an image or a gradient",
                        "Name an element of one colour.",
                    ),
                }
            }
            _ => unobservable(&self.subject),
        }
    }

    fn read_text(&mut self, name: &str, text: &str) -> ConditionReading {
        let said = |holds: bool| {
            ConditionReading::new(
                holds,
                "wrong_value",
                format!("{name} was \"{}\"", excerpt(text, 160)),
            )
            .valued(text)
        };
        match (&self.predicate, &mut self.change) {
            (_, Some(change)) => change.read(said(false), name, text, None),
            (Predicate::Text(op, Pattern::Literal(wanted)), _) if self.subject == Subject::Url => {
                said(events::address_fits(*op, wanted, text))
            }
            (Predicate::Text(op, pattern), _) => {
                said(pattern.holds(*op, Passage { text, tokens: &tokenise(text) }))
            }
            (Predicate::Empty, _) => said(text.is_empty()),
            _ => unobservable(&self.subject),
        }
    }

    fn read_thing(&mut self, page: &Scope<'_>, thing: &Thing) -> ConditionReading {
        let containers = page.containers(thing);
        self.container_seen |= !containers.is_empty();
        let memory = presence::PresenceMemory {
            seen: self.seen,
            container_seen: self.container_seen,
            is_unwanted: self.stance.negated,
            is_awaited: !self.stance.negated && !self.stance.required,
        };
        if self.stance.lingers && !page.is_document() && self.last.is(Truth::True) {
            return ConditionReading::clone(&self.last);
        }
        match &mut self.change {
            Some(change) => doubt::of_value(page, thing)
                .unwrap_or_else(|| page.qualify(change.read_thing(page, thing), false)),
            None => {
                let reading = read_with(page, thing, &containers, &self.predicate, memory);
                self.most_copies = self.most_copies.max(reading.copies);
                presence::of_namesakes(thing, reading, self.most_copies)
            }
        }
    }
}

/// What is said of a thing, with no memory of it from earlier frames.
pub(super) fn read_statically(
    page: &Scope<'_>,
    thing: &Thing,
    predicate: &Predicate,
) -> ConditionReading {
    let containers = page.containers(thing);
    let memory = presence::PresenceMemory {
        container_seen: !containers.is_empty(),
        is_unwanted: true,
        ..Default::default()
    };
    ConditionReading { rows: None, ..read_with(page, thing, &containers, predicate, memory) }
}

fn read_with(
    page: &Scope<'_>,
    thing: &Thing,
    containers: &[Spot],
    predicate: &Predicate,
    memory: presence::PresenceMemory,
) -> ConditionReading {
    if let Some(reading) = super::wording::read(page, thing, predicate, memory) {
        return reading;
    }
    if !matches!(predicate, Predicate::Visible | Predicate::Gone)
        && let Some(reading) = doubt::of_value(page, thing)
    {
        return reading;
    }
    let missing = legibility::missing(page, thing, containers, predicate, memory);
    let reading = missing.unwrap_or_else(|| match predicate {
        Predicate::Visible => presence::visible(page, thing, containers, memory),
        Predicate::Gone => presence::gone(page, thing, containers, memory),
        Predicate::Count(how, operand) => {
            count::read(page, thing, containers, *how, operand, memory)
        }
        Predicate::Sorted(_) | Predicate::Unique => arrangement::read(page, thing, predicate),
        Predicate::SortedBy(key, order) => sorting::sorted_by(page, thing, key, *order),
        Predicate::Lists(listing, texts) => arrangement::lists(page, thing, *listing, texts),
        Predicate::AsBefore(step) => page.history.is_as_before(page, thing, step),
        _ => property::read(page, thing, predicate, memory).unwrap_or_else(|| unobservable(thing)),
    });
    let reading = page.qualify(reading, *predicate == Predicate::Visible);
    unseen::unless_undrawn(page, thing, predicate, reading)
}

fn unobservable(subject: &impl std::fmt::Display) -> ConditionReading {
    ConditionReading::unknown(
        format!("this cannot be observed of {subject} in this recording"),
        "Write what would be on screen: a text in quotes, or a value.",
    )
}

fn compares_places(predicate: &Predicate) -> bool {
    matches!(
        predicate,
        Predicate::Beside(..)
            | Predicate::At(_)
            | Predicate::State(State::InView | State::WhollyInView)
    )
}

fn is_about_place(condition: &Condition) -> bool {
    match condition {
        Condition::Is(_, predicate) => compares_places(predicate),
        Condition::Not(inner) | Condition::Every(_, inner) => is_about_place(inner),
        Condition::Any(parts) | Condition::All(parts) => parts.iter().any(is_about_place),
    }
}
