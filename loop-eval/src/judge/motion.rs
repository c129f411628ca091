//! Claims about where a thing is and how it moves: an element, a text, or a shape in the picture.

use std::collections::VecDeque;

use super::history::History;
use super::picture::{Freeze, frozen};
use super::placement::{bearing, is_at, is_beside, whereabouts};
use super::presence::absent;
use super::reading::{Past, Reading, Truth, View};
use super::scope::Scope;
use crate::colour::describe;
use crate::page::{Page, Purpose};
use crate::scene::Rect;
use crate::text::word::{WordSet, words};
use crate::vision::{Figure, ShapeTracker};
use loop_formula::{Direction, Named, Operand, Predicate, Thing, What};

/// For how many seconds after its text changed a thing is still running: a clock ticks once a second.
const TICK: f64 = 1.1;
/// What games and animations draw, as opposed to what pages label.
static SHAPES: WordSet = WordSet::new(
    "ball circle square rectangle triangle dot disc shape object sprite player character ship \
     spaceship rocket car paddle balloon bird puck block box marker hero enemy coin thing tile",
);
/// Over how long a direction is measured, in seconds.
const SPAN: f64 = 0.25;
/// The least movement, as a share of the picture's longer side.
const LEAST_MOVE: f32 = 0.003;
/// The longest absence that is a flicker, in seconds.
const BLINK: f64 = 0.35;

pub(super) fn is_about_motion(predicate: &Predicate) -> bool {
    matches!(
        predicate,
        Predicate::Moves(_) | Predicate::Frozen | Predicate::Vanishes | Predicate::Flickers(_)
    )
}

/// The description of a thing, if it may be a shape that only the picture shows.
pub(super) fn as_shape(thing: &Thing) -> Option<&Named> {
    let What::Named(named @ Named { quoted: false, tone: None, saying: None, .. }) = &thing.what
    else {
        return None;
    };
    let head = named.name.as_deref().and_then(|name| words(name).pop());
    let is_shape = match named.kind {
        None => named.colour.is_some() || head.is_some_and(|head| SHAPES.has(&head)),
        // "The red box" and "the orange tile" are kinds on a page, and shapes in a picture.
        Some(kind) => {
            named.colour.is_some() && kind.nouns().iter().any(|noun| SHAPES.any(&words(noun)))
        }
    };
    (is_shape && thing.such_that.is_none()).then_some(named)
}

/// Finds a thing in each frame: on the page if it is there, and otherwise in the picture.
#[derive(Debug)]
struct Finder {
    thing: Thing,
    tracker: Option<ShapeTracker>,
    /// Where the page has it, and whether the page ever has.
    on_page: Option<Figure>,
    is_element: bool,
    /// What it last read, and whether that has changed since it was asked: a timer runs in place.
    text: Option<String>,
    has_ticked: bool,
}

impl Finder {
    fn new(thing: &Thing) -> Self {
        let noun = |named: &Named| named.name.clone().unwrap_or_default().to_lowercase();
        let tracker = as_shape(thing).map(|named| ShapeTracker::new(named.colour, &noun(named)));
        Self {
            thing: thing.clone(),
            tracker,
            on_page: None,
            is_element: false,
            text: None,
            has_ticked: false,
        }
    }

    fn look_on(&mut self, page: &Page<'_>) {
        // A title that mentions the ball is not the ball.
        let is_it = |spot: &crate::page::Spot| {
            spot.sure
                && (self.tracker.is_none()
                    || page.value(spot).len() <= 4
                        && page.element(spot.entry).is_some_and(|element| element.tag != "canvas"))
        };
        let history = History::default();
        let found =
            Scope::new(page, &history).find(&self.thing, Purpose::Presence).into_iter().find(is_it);
        self.on_page = found.map(|spot| {
            let text = page.value(&spot);
            self.has_ticked |= self.text.replace(text.to_owned()).is_some_and(|last| last != text);
            let rect = page.rect(&spot);
            Figure {
                rect,
                centre: rect.centre(),
                showing: 1.0,
                colour: page.colours(&spot).first().copied(),
            }
        });
        self.is_element |= self.on_page.is_some();
    }

    fn find(&mut self, view: &View<'_>) -> Option<Figure> {
        if let Some(page) = view.page {
            self.look_on(page);
        }
        match (&mut self.tracker, view.sight) {
            (Some(tracker), Some(sight)) if !self.is_element => tracker.see(sight),
            _ => self.on_page,
        }
    }

    /// The reading for a frame in which it is not found, if that does not show that it is not there.
    fn undecided(&self, view: &View<'_>) -> Option<Reading> {
        let advice = "Name it by its colour, as in \"the red ball\".";
        match &self.tracker {
            Some(tracker) if tracker.is_ambiguous => Some(
                Reading::new(
                    Truth::Absent,
                    "",
                    format!("several things move, so there is no telling which is {}", self.thing),
                )
                .advised(advice),
            ),
            Some(tracker)
                if !self.is_element && (!tracker.is_looking() || view.sight.is_none()) =>
            {
                Some(absent(&self.thing).advised(advice))
            }
            _ => None,
        }
    }
}

/// Follows one thing through the frames.
#[derive(Debug)]
pub(super) struct Follower {
    finder: Finder,
    other: Option<Finder>,
    /// Where it has lately been, oldest first.
    path: VecDeque<(f64, Figure)>,
    /// When it vanished, the frames since, and where it was.
    vanished: Option<(f64, u64, Rect)>,
    seen: bool,
    /// Where it was when it last moved, and whether it ever has.
    rest: Option<(f32, f32)>,
    has_moved: bool,
    /// When its text last changed.
    ticked: Option<f64>,
    freeze: Freeze,
}

impl Follower {
    pub(super) fn new(thing: &Thing, predicate: &Predicate, longest_freeze: Option<f64>) -> Self {
        let other = if let Predicate::Beside(_, other) = predicate {
            Some(Finder::new(other))
        } else {
            None
        };
        Self {
            finder: Finder::new(thing),
            other,
            path: VecDeque::new(),
            vanished: None,
            seen: false,
            rest: None,
            has_moved: false,
            ticked: None,
            freeze: Freeze::new(longest_freeze),
        }
    }

    /// Whether the page's own elements have shown the thing, so that they can answer for it.
    pub(super) fn is_element(&self) -> bool {
        self.finder.is_element
    }

    pub(super) fn read(&mut self, predicate: &Predicate, view: &View<'_>) -> Option<Reading> {
        let area = view
            .sight
            .filter(|_| !self.is_element())
            .map_or(view.viewport, |sight| sight.picture.area);
        let other = self.other.as_mut().map(|other| other.find(view));
        let Some(figure) = self.finder.find(view) else {
            return Some(self.read_missing(predicate, view, area));
        };
        let (t, name) = (view.t, self.finder.thing.to_string());
        let blink = self.vanished.take().filter(|(since, ..)| t - since <= BLINK);
        let (has_moved, drift) = self.advance(t, figure, area);
        if std::mem::take(&mut self.finder.has_ticked) {
            (self.ticked, self.has_moved) = (Some(t), true);
        }
        let is_ticking = self.ticked.is_some_and(|then| t - then <= TICK);
        let freeze = self.freeze.see(t, has_moved || is_ticking);
        let there = format!("{name} was {}", whereabouts(figure.rect, area));
        let reading = match predicate {
            Predicate::Visible => Reading::new(true, "unexpected_element", there),
            Predicate::Gone | Predicate::Vanishes => {
                Reading::new(false, "unexpected_element", format!("{name} was still visible"))
            }
            Predicate::Flickers(_) => {
                let past = blink.map(|(start, frames, _)| Past { start, end: t, frames });
                let said = if past.is_some() {
                    format!("{name} flickered: it was missing")
                } else {
                    format!("{name} did not flicker")
                };
                Reading { past, ..Reading::new(past.is_some(), "flicker", said) }
            }
            Predicate::Frozen => frozen(&name, freeze),
            Predicate::Moves(None) if freeze.is_none() && !self.has_moved => {
                Reading::new(Truth::Absent, "frozen", format!("{name} did not move"))
            }
            Predicate::Moves(None) => {
                Reading { truth: freeze.is_none().into(), ..frozen(&name, freeze) }
            }
            Predicate::Moves(Some(direction)) => moves(&name, *direction, drift, area),
            Predicate::At(region) => {
                Reading::new(is_at(*region, figure.rect, area), "wrong_place", there)
            }
            Predicate::Beside(relation, thing) => match other.flatten() {
                Some(other) => Reading::new(
                    is_beside(*relation, figure.rect, other.rect),
                    "wrong_place",
                    format!("{name} was {} {thing}", bearing(figure.rect, other.rect)),
                ),
                None => absent(thing),
            },
            Predicate::Coloured(colour) => Reading::new(
                colour.fits(figure.colour?),
                "wrong_colour",
                format!("{name} was {}", describe(figure.colour?)),
            ),
            Predicate::Count(..) => self.count(predicate)?,
            _ => return None,
        };
        Some(Reading { rect: Some(figure.rect), ..reading })
    }

    fn count(&self, predicate: &Predicate) -> Option<Reading> {
        let (Predicate::Count(comparison, Operand::Number(wanted)), Some(tracker)) =
            (predicate, &self.finder.tracker)
        else {
            return None;
        };
        let said = format!("there were {} of {}", tracker.count(), self.finder.thing);
        Some(
            Reading::new(
                comparison.holds(tracker.count() as f64, wanted.value),
                "wrong_count",
                said,
            )
            .valued(tracker.count().to_string()),
        )
    }

    /// Adds a place to its path. Gives whether it moved, and how far it has come over the last moment.
    fn advance(&mut self, t: f64, figure: Figure, area: Rect) -> (bool, Option<(f32, f32)>) {
        let size = area.width.max(area.height);
        let from = |(x, y): (f32, f32)| (figure.centre.0 - x, figure.centre.1 - y);
        let length = |(across, down): (f32, f32)| across.hypot(down);
        // Coming back in at the other edge is no movement backwards.
        if self
            .path
            .back()
            .is_some_and(|(_, last)| length(from(last.centre)) > 0.3 * area.width.min(area.height))
        {
            self.path.clear();
        }
        while self.path.get(1).is_some_and(|(then, _)| t - then >= SPAN) {
            self.path.pop_front();
        }
        self.path.push_back((t, figure));
        self.seen = true;
        let has_moved = self.rest.is_some_and(|rest| length(from(rest)) >= LEAST_MOVE * size);
        if has_moved || self.rest.is_none() {
            self.rest = Some(figure.centre);
        }
        self.has_moved |= has_moved;
        (
            has_moved,
            self.path
                .front()
                .filter(|(then, _)| t - then >= SPAN * 0.75)
                .map(|(_, first)| from(first.centre)),
        )
    }

    fn read_missing(&mut self, predicate: &Predicate, view: &View<'_>, area: Rect) -> Reading {
        if let Some((_, last)) = self.path.back().filter(|_| !self.has_left(view.t, area)) {
            self.vanished = Some((view.t, 0, last.rect));
        }
        self.path.clear();
        self.freeze.reset();
        self.rest = None;
        let thing = &self.finder.thing;
        if let Some((_, frames, _)) = &mut self.vanished {
            *frames += 1;
        }
        let place = self.vanished.map(|(.., rect)| rect);
        let reading = match (predicate, self.finder.undecided(view).filter(|_| !self.seen)) {
            (_, Some(undecided)) => undecided,
            (Predicate::Visible, _) => {
                Reading::new(false, "missing_element", format!("{thing} was missing"))
            }
            (Predicate::Count(..), _) => self.count(predicate).unwrap_or_else(|| absent(thing)),
            (Predicate::Gone, _) if self.seen => {
                Reading::new(true, "vanished", format!("{thing} had disappeared"))
            }
            (Predicate::Vanishes, _) if place.is_some() => {
                Reading::new(true, "vanished", format!("{thing} vanished, and was missing"))
            }
            (Predicate::Vanishes | Predicate::Flickers(_), _) if self.seen => {
                Reading::new(false, "vanished", format!("{thing} had left the picture"))
            }
            _ => absent(thing),
        };
        Reading { rect: place, ..reading }
    }

    /// Whether it went by an edge, or slid behind something, as opposed to ceasing to be drawn.
    fn has_left(&self, t: f64, area: Rect) -> bool {
        let (Some((began, first)), Some((then, last))) = (self.path.front(), self.path.back())
        else {
            return false;
        };
        let ahead = (1.5 * (t - then) / (then - began).max(1e-3)) as f32;
        let margin = 0.005 * area.width;
        let (across, down) =
            ((last.centre.0 - first.centre.0) * ahead, (last.centre.1 - first.centre.1) * ahead);
        let next = Rect { x: last.rect.x + across, y: last.rect.y + down, ..last.rect };
        let is_going_out = (across < 0.0 && next.x <= area.x + margin)
            || (across > 0.0 && next.right() >= area.right() - margin)
            || (down < 0.0 && next.y <= area.y + margin)
            || (down > 0.0 && next.bottom() >= area.bottom() - margin);
        is_going_out || last.showing < 0.45
    }
}

fn moves(name: &str, wanted: Direction, drift: Option<(f32, f32)>, area: Rect) -> Reading {
    let Some((across, down)) = drift else {
        return Reading::new(Truth::Absent, "wrong_motion", format!("{name} was seen too briefly"));
    };
    let ways = [
        (Direction::Left, "left", -across),
        (Direction::Right, "right", across),
        (Direction::Up, "up", -down),
        (Direction::Down, "down", down),
    ];
    let least = (LEAST_MOVE * area.width.max(area.height)).max(0.3 * across.abs().max(down.abs()));
    let going: Vec<_> = ways.iter().filter(|(.., distance)| *distance >= least).collect();
    let said = match going.iter().map(|(_, word, _)| *word).collect::<Vec<_>>().join(" and ") {
        words if words.is_empty() => format!("{name} stood still"),
        words => format!("{name} moved {words}"),
    };
    Reading::new(going.iter().any(|(direction, ..)| *direction == wanted), "wrong_motion", said)
}
