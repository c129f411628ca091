//! Claims about where a thing is and what it does: an element, a text, or something in the picture.
//!
//! Each thing that fits the name is judged. Then the readings are made one.

mod counter;
mod course;
mod finder;
mod matcher;
mod overprint;
mod place;
mod watch;

use rustc_hash::FxHashMap;

use self::finder::Finder;
use self::matcher::{ThingClass, ThingFit};
pub(super) use self::matcher::{as_file, as_shape};
use self::watch::{TrackWatch, WatchedFrame};
use super::condition::Stance;
use super::presence::absent;
use super::reading::{ConditionReading, FrameView, PastFrames, Truth, decisive};
use crate::vision::{FigureKind, ShapeForm, Track};
use loop_formula::{Medium, Operand, Order, Pick, Predicate, Relation, State, Thing};

const NAME_IT: &str =
    "Name it by its colour and its form, as in \"the red circle\", or quote its text.";

/// Whether only the frames before and after can tell if it holds.
pub(super) fn is_about_motion(predicate: &Predicate) -> bool {
    use Predicate as P;
    matches!(
        predicate,
        P::Moves(_)
            | P::Frozen
            | P::Vanishes
            | P::Flickers(_)
            | P::Enters(_)
            | P::Exits(_)
            | P::Becomes(_)
            | P::Travels(..)
            | P::Grows
            | P::Shrinks
            | P::Rotates
    )
}

/// Whether what is said of a thing is for a [`Follower`] to judge.
pub(super) fn takes(thing: &Thing, predicate: &Predicate, medium: Medium) -> bool {
    use Predicate as P;
    let (class, is_footage) = (ThingClass::of(thing), medium != Medium::Page);
    let is_drawn =
        |it: &Thing| as_shape(it).is_some() || is_footage && ThingClass::of(it) != ThingClass::Text;
    match predicate {
        _ if is_about_motion(predicate) => true,
        P::Visible | P::Gone | P::Count(..) => {
            is_drawn(thing) && (medium != Medium::Game || !class.is_text())
        }
        P::At(_) | P::Coloured(_) => is_drawn(thing) || is_footage,
        P::State(State::InView | State::WhollyInView | State::ShownInFull) => is_footage,
        P::Beside(_, other) => is_drawn(thing) || is_drawn(other) || is_footage,
        P::Lasts(..) => is_footage && thing.pick == Pick::Every,
        P::Sorted(_) => medium == Medium::Clip && !class.is_text(),
        P::Compares(..) | P::Between(..) | P::Changes(..) => {
            medium == Medium::Clip && class == ThingClass::Counter
        }
        _ => false,
    }
}

/// Whether a thing that is followed may be text or an element.
pub(super) fn may_be_text(thing: &Thing) -> bool {
    let class = ThingClass::of(thing);
    class.is_text()
        || class == ThingClass::Anything
        || class == ThingClass::Unknown && as_shape(thing).is_none()
}

/// Follows what a name stands for through the frames.
#[derive(Debug)]
pub(super) struct Follower {
    finder: Finder,
    other: Option<Finder>,
    stance: Stance,
    watch: TrackWatch,
    /// Whether it has been shown in any frame.
    seen: bool,
    /// While it is not known which thing is the player: for each, the first reading that would decide.
    memos: FxHashMap<u64, ConditionReading>,
}

impl Follower {
    pub(super) fn new(thing: &Thing, predicate: &Predicate, stance: Stance) -> Self {
        let other = match predicate {
            Predicate::Beside(_, other) | Predicate::Becomes(other) => Some(Finder::new(other)),
            _ => None,
        };
        let mut finder = Finder::new(thing);
        let is_kept = matches!(predicate, Predicate::Visible | Predicate::State(_))
            && stance.required
            && !stance.negated;
        if stance.medium == Medium::Game && is_kept {
            finder.matcher.presume_player();
        }
        Self {
            finder,
            other,
            stance,
            watch: TrackWatch::default(),
            seen: false,
            memos: FxHashMap::default(),
        }
    }

    /// Whether the page has shown the thing, so that it can answer for it.
    pub(super) fn is_on_page(&self, predicate: &Predicate) -> bool {
        let is_plain =
            matches!(predicate, Predicate::Visible | Predicate::Gone | Predicate::Count(..));
        self.finder.is_element() || is_plain && self.finder.matcher.class == ThingClass::Text
    }

    /// Why its readings, though none was unknown, do not make a pass.
    pub(super) fn misgiving(&self) -> Option<(&str, &'static str)> {
        let doubt = self.watch.misgiving().or(self.finder.matcher.misgiving.as_deref());
        let unclaimed =
            self.memos.values().next().filter(|_| self.stance.required).map(|it| it.said.as_str());
        doubt.or(unclaimed).map(|why| (why, NAME_IT))
    }

    /// Nothing if the last reading still stands.
    pub(super) fn read(
        &mut self,
        predicate: &Predicate,
        view: &FrameView<'_>,
    ) -> Option<ConditionReading> {
        let (class, thing) = (self.finder.matcher.class, self.finder.matcher.thing.clone());
        let other_thing = self.other.as_ref().map(|it| it.matcher.thing.clone());
        let others: Vec<Track> =
            self.other.iter_mut().flat_map(|it| it.find(view)).cloned().collect();
        let tracks: Vec<Track> = self.finder.find(view).into_iter().cloned().collect();
        let (matcher, is_element) = (&self.finder.matcher, self.finder.is_element());
        let is_guess = !is_element && matcher.fit == Some(ThingFit::Possible);
        let frame = WatchedFrame {
            view,
            area: view.tracker.filter(|_| !is_element).map_or(view.viewport, |it| it.area),
            thing: &thing,
            is_one: thing.pick == Pick::The
                && (is_element || matcher.is_player() && !is_guess || matcher.most <= 1),
            stance: self.stance,
            has_ticked: std::mem::take(&mut self.finder.has_ticked),
            other: other_thing.as_ref().map(|it| {
                (
                    it,
                    &others[..],
                    self.other.as_ref().is_some_and(|it| {
                        it.matcher.fit == Some(ThingFit::Possible)
                            || it.is_doubted && others.is_empty()
                    }),
                )
            }),
        };
        self.seen |= tracks.iter().any(|it| it.is_shown);
        let reading = match predicate {
            _ if class == ThingClass::File
                && !is_element
                && !view.tracker.is_some_and(|it| {
                    it.likenesses.iter().any(|it| Some(&*it.name) == as_file(&thing))
                }) =>
            {
                ConditionReading::unknown(
                    format!("there is no picture {thing} that Loop can open"),
                    "Give its path from the working folder, as a PNG, JPEG, WebP or GIF.",
                )
            }
            Predicate::Count(..) | Predicate::Sorted(_) if !is_guess || !self.seen => {
                together(&tracks, predicate, &frame)
            }
            _ => {
                let readings = self.watch.read(predicate, &tracks, &frame);
                let readings = self.of_player(readings, view, is_guess);
                self.combine(predicate, readings, &tracks, &frame, is_guess)?
            }
        };
        Some(reading)
    }

    /// Holds back what may be said of the player or the counter until that is known, and then gives it in hindsight.
    fn of_player(
        &mut self,
        mut readings: Vec<(u64, ConditionReading)>,
        view: &FrameView<'_>,
        is_guess: bool,
    ) -> Vec<(u64, ConditionReading)> {
        let class = self.finder.matcher.class;
        let Some(tracker) = view
            .tracker
            .filter(|_| self.finder.matcher.is_player() || class == ThingClass::Counter)
        else {
            return readings;
        };
        let deciding = Truth::from(self.stance.required == self.stance.negated);
        let may_be_told = if class == ThingClass::Counter {
            !view.is_last
        } else {
            view.has_steps && !tracker.player_finder.has_waited()
        };
        if is_guess && may_be_told {
            for (id, reading) in readings.extract_if(.., |(_, it)| it.is(deciding)) {
                let past =
                    reading.past.or(Some(PastFrames { start: view.t, end: view.t, frames: 1 }));
                let memo = self
                    .memos
                    .entry(id)
                    .or_insert_with(|| ConditionReading { past, ..reading.clone() });
                if memo.is_excused() && !reading.is_excused()
                    || memo.past.map(|it| it.start) == reading.past.map(|it| it.start)
                {
                    *memo = reading;
                }
            }
            readings.iter_mut().for_each(|(_, it)| it.truth = Truth::Absent);
        } else if !self.memos.is_empty() {
            let memos = std::mem::take(&mut self.memos);
            let is_gap = |it: &&ConditionReading| it.last_seen.is_some() && !it.is_excused();
            let rivals =
                tracker.player_finder.rivals.iter().filter(|id| !tracker.player_finder.has(**id));
            readings
                .extend(rivals.filter_map(|id| Some((*id, memos.get(id).filter(is_gap)?.clone()))));
            for (id, reading) in &mut readings {
                memos
                    .get(id)
                    .filter(|_| !reading.is(deciding))
                    .inspect(|memo| reading.clone_from(memo));
            }
        }
        readings
    }

    fn combine(
        &self,
        predicate: &Predicate,
        readings: Vec<(u64, ConditionReading)>,
        tracks: &[Track],
        frame: &WatchedFrame<'_>,
        is_guess: bool,
    ) -> Option<ConditionReading> {
        let (matcher, thing) = (&self.finder.matcher, frame.thing);
        let track = |id: u64| tracks.iter().find(|it| it.id == id);
        let is_presence = matches!(
            predicate,
            Predicate::Visible | Predicate::Gone | Predicate::Count(..) | Predicate::Sorted(_)
        );
        if is_guess && is_presence && !readings.is_empty() && !self.is_all_there_is(tracks) {
            let why = format!("something was there that may or may not be {thing}");
            return Some(
                ConditionReading::new(
                    if matcher.is_player() { Truth::Absent } else { Truth::Unknown },
                    "",
                    why,
                )
                .advised(NAME_IT),
            );
        }
        let is_mover = |id: &u64| track(*id).is_some_and(|it| course::has_moved(it, frame.area));
        // Of several that fit, a claim about moving is about those that move.
        let is_of_movers = thing.pick == Pick::The
            && matches!(
                predicate,
                Predicate::Moves(_) | Predicate::Travels(..) | Predicate::Frozen
            )
            && readings.iter().any(|(id, _)| is_mover(id));
        let readings: Vec<ConditionReading> = readings
            .into_iter()
            .filter(|(id, _)| !is_of_movers || is_mover(id))
            .map(|(_, it)| it)
            .collect();
        let decided: Vec<&ConditionReading> =
            readings.iter().filter(|it| !it.is(Truth::Absent)).collect();
        if decided.is_empty() {
            return readings.into_iter().next().or_else(|| self.missing(predicate, frame));
        }
        // One that is at fault is enough, whichever was meant.
        let enough = match (predicate, thing.pick) {
            (Predicate::Vanishes | Predicate::Flickers(_), _) => Some(Truth::True),
            (Predicate::Gone, _) | (_, Pick::Every) => Some(Truth::False),
            (Predicate::Visible, _) => Some(Truth::True),
            _ if is_guess => None,
            (_, Pick::Any)
            | (Predicate::Beside(Relation::Overlaps, _) | Predicate::Becomes(_), _) => {
                Some(Truth::True)
            }
            (Predicate::State(_), _) => Some(Truth::False),
            _ if matcher.is_player() => Some(decided[0].truth),
            _ => None,
        };
        let mut decided = decided;
        decided.sort_by_key(|it| it.is_excused());
        match enough {
            Some(enough) => decisive(&decided, enough).map(|it| (*it).clone()),
            None if decided.iter().all(|it| it.truth == decided[0].truth) => {
                Some(decided[0].clone())
            }
            None => {
                let [holds, fails] = [Truth::True, Truth::False]
                    .map(|truth| decisive(&decided, truth).map_or("", |it| &it.said));
                Some(ConditionReading::unknown(
                    format!("several things could be {thing}: {holds}, but {fails}"),
                    NAME_IT,
                ))
            }
        }
    }

    /// Whether a name that says nothing of looks can only mean one thing, which is no plain shape.
    fn is_all_there_is(&self, tracks: &[Track]) -> bool {
        let matcher = &self.finder.matcher;
        let is_drawing = |it: &Track| {
            it.figure.kind == FigureKind::Group
                || it.figure.form.is_none_or(|form| form == ShapeForm::Star)
        };
        matcher.most <= 1
            && matches!(
                matcher.class,
                ThingClass::Unknown | ThingClass::Player | ThingClass::Like(_)
            )
            && (as_shape(&matcher.thing).is_some() || tracks.iter().all(is_drawing))
    }

    /// The reading for a frame in which nothing fits.
    fn missing(&self, predicate: &Predicate, frame: &WatchedFrame<'_>) -> Option<ConditionReading> {
        let (thing, class) = (frame.thing, self.finder.matcher.class);
        let has_looked = frame.view.tracker.is_some_and(|it| class.is_text() || it.has_looked);
        let is_recognisable = !matches!(class, ThingClass::Unknown | ThingClass::Player)
            || as_shape(thing).is_some_and(|it| it.colour.is_some());
        let is_known = self.seen || has_looked && is_recognisable;
        let is_awaited = !self.stance.required && !self.stance.negated;
        let instead = frame
            .view
            .tracker
            .map_or(String::new(), |tracker| self.finder.matcher.instead(tracker));
        let missing = ConditionReading::new(
            false,
            "missing_element",
            format!("{thing} was missing{instead}"),
        );
        Some(match predicate {
            Predicate::Visible if is_known => missing,
            Predicate::Gone if self.seen => {
                ConditionReading::new(true, "vanished", format!("{thing} had disappeared"))
            }
            Predicate::Vanishes | Predicate::Flickers(_) if self.seen => {
                ConditionReading::new(false, "vanished", format!("{thing} had left the picture"))
            }
            Predicate::Travels(..) | Predicate::Grows | Predicate::Shrinks | Predicate::Rotates
                if self.seen =>
            {
                return None;
            }
            Predicate::Gone | Predicate::Frozen | Predicate::Vanishes | Predicate::Flickers(_) => {
                absent(thing).advised(NAME_IT)
            }
            // What never comes does not do what it was to do, unless it may be text that was not read.
            _ if !self.seen && is_known && is_awaited && !self.finder.is_doubted => missing,
            _ => absent(thing).advised(NAME_IT),
        })
    }
}

/// What is said of all that fit at once.
fn together(tracks: &[Track], predicate: &Predicate, frame: &WatchedFrame<'_>) -> ConditionReading {
    let (thing, view) = (frame.thing, frame.view);
    let mut shown: Vec<&Track> = tracks.iter().filter(|it| it.is_shown && !it.is_merged).collect();
    let largest = shown.iter().map(|it| it.figure.area).fold(0.0, f32::max);
    shown.retain(|it| it.figure.is_text() || it.figure.area * 25.0 >= largest);
    shown.sort_by(|a, b| a.figure.rect.x.total_cmp(&b.figure.rect.x));
    let rect = shown.iter().map(|it| it.figure.rect).reduce(|a, b| a.union(&b));
    let reading = match predicate {
        Predicate::Count(how, Operand::Number(wanted)) => {
            let said = format!("there were {} of {thing}", shown.len());
            ConditionReading::new(how.holds(shown.len() as f64, wanted.value), "wrong_count", said)
                .valued(shown.len().to_string())
        }
        Predicate::Sorted(order) if shown.len() > 1 => {
            let heights: Vec<f32> = shown.iter().map(|it| it.figure.rect.height.round()).collect();
            let is_in_order = heights.windows(2).all(|pair| {
                (pair[0] < pair[1]) == (*order == Order::Ascending) && pair[0] != pair[1]
            });
            ConditionReading::new(
                is_in_order,
                "wrong_order",
                format!("from the left, their heights were {heights:?}"),
            )
        }
        _ => absent(thing),
    };
    // They come one by one, and grow at their own pace.
    let is_changing =
        shown.iter().any(|it| it.entrance.is_none() || !it.has_kept_size(view.t)) && !view.is_last;
    ConditionReading {
        rect,
        truth: if is_changing { Truth::Absent } else { reading.truth },
        ..reading
    }
}
