//! One thing through time: how it came, how it has moved, and how it went.

use std::collections::VecDeque;

use super::figure::{Figure, FigureKind, gap};
use super::outline::ShapeForm;
use crate::scene::Rect;
use loop_formula::Direction;

/// For how many seconds a track's looks are remembered, which is the longest entrance or exit.
const MEMORY: f64 = 4.0;
/// An entrance is over once nothing has changed for so long.
const SETTLED: f64 = 0.2;
/// How long a form must be kept while a thing changes, to be more than a stage of that.
const KEPT: f64 = 0.2;
/// The least slide, as a share of the picture.
const SLIDE: f32 = 0.03;

/// The least confidence of a line that cannot be two, one written over the other.
const CLEAN: f32 = 0.7;

/// What is remembered of a figure.
#[derive(Debug, Clone, Copy)]
pub(crate) struct PastFigure {
    pub(crate) t: f64,
    pub(crate) rect: Rect,
    /// Where it is, by its movement alone: growing or being written does not change this.
    pub(crate) place: (f32, f32),
    strength: f32,
    area: f32,
}

/// How a thing came or went. It can do so in several ways at once.
#[derive(Debug, Clone, Copy)]
pub(crate) struct EntryOrExit {
    pub(crate) start: f64,
    pub(crate) end: f64,
    pub(crate) fades: bool,
    pub(crate) slides: Option<Direction>,
    pub(crate) scales: bool,
    /// Whether it is written or wiped from one side.
    pub(crate) unfolds: bool,
}

/// A time in which a thing was not drawn, though it had not been seen to leave or to be hidden.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Absence {
    pub(crate) start: f64,
    pub(crate) frames: u64,
    /// Where it should have been in the first of them.
    pub(crate) rect: Rect,
    /// When and where it was last seen.
    pub(crate) last_seen: (f64, Rect),
    /// Whether it went while it touched something, as a coin or a bullet does.
    pub(crate) is_on_contact: bool,
    /// Whether all else went with it.
    pub(crate) is_general: bool,
    /// Once it is back: when, and whether that was on its path.
    pub(crate) back: Option<(f64, bool)>,
}

impl Absence {
    /// That of a track which is missing from the frame at `t`.
    pub(crate) fn of(track: &Track, t: f64) -> Self {
        let (rect, last_seen) = (track.expected(t), (track.last().t, track.figure.rect));
        Self {
            start: t,
            frames: 1,
            rect,
            last_seen,
            is_on_contact: false,
            is_general: false,
            back: None,
        }
    }
}

/// The longest way that a thing has gone in one direction.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Leg {
    pub(crate) length: f32,
    /// Where its centre began and ended that.
    pub(crate) ends: [(f32, f32); 2],
    /// The furthest back that it has been, along that direction and as a centre.
    rear: Option<(f32, (f32, f32))>,
}

#[derive(Debug, Clone)]
pub(crate) struct Track {
    pub(crate) id: u64,
    /// As it was last seen, with the form that it has kept.
    pub(crate) figure: Figure,
    pub(crate) born: f64,
    pub(crate) is_shown: bool,
    /// Whether it cannot be made out, though its colour is still where it should be.
    pub(crate) is_merged: bool,
    /// Oldest first, and never empty.
    glimpses: VecDeque<PastFigure>,
    pub(crate) entrance: Option<EntryOrExit>,
    pub(crate) exit: Option<EntryOrExit>,
    /// The one that is going on, or that has just ended.
    pub(crate) absence: Option<Absence>,
    /// In the order of [`Direction::ALL`].
    legs: [Leg; 4],
    /// Its least and its greatest area, and the most that it has gained and lost, as ratios.
    pub(crate) areas: (f32, f32),
    pub(crate) growth: (f32, f32),
    /// How many degrees it has turned.
    pub(crate) turned: f32,
    /// The form that its latest figures have had, and since when.
    sighted: (Option<ShapeForm>, f64),
    /// How often the number in its text has changed.
    pub(crate) recounts: u32,
    /// When its text was last read for sure.
    sure: f64,
}

/// How far an offset goes in a direction.
pub(crate) fn along(way: Direction, (across, down): (f32, f32)) -> f32 {
    match way {
        Direction::Left => -across,
        Direction::Right => across,
        Direction::Up => -down,
        Direction::Down => down,
    }
}

/// How long a box is in a direction.
pub(crate) fn side(way: Direction, rect: Rect) -> f32 {
    if matches!(way, Direction::Left | Direction::Right) { rect.width } else { rect.height }
}

/// How much room there is between a box and an edge of an area.
pub(crate) fn room(way: Direction, rect: Rect, area: Rect) -> f32 {
    match way {
        Direction::Left => rect.x - area.x,
        Direction::Right => area.right() - rect.right(),
        Direction::Up => rect.y - area.y,
        Direction::Down => area.bottom() - rect.bottom(),
    }
}

impl Track {
    pub(crate) fn new(id: u64, t: f64, figure: Figure) -> Self {
        let Figure { rect, strength, area, .. } = figure;
        Self {
            id,
            born: t,
            is_shown: true,
            is_merged: false,
            glimpses: [PastFigure { t, rect, place: rect.centre(), strength, area }].into(),
            entrance: None,
            exit: None,
            absence: None,
            legs: Default::default(),
            areas: (extent(&figure), extent(&figure)),
            growth: (1.0, 1.0),
            turned: 0.0,
            sighted: (figure.form, t),
            recounts: 0,
            sure: t,
            figure,
        }
    }

    pub(crate) fn last(&self) -> PastFigure {
        self.glimpses[self.glimpses.len() - 1]
    }

    /// Whether it has neither grown nor shrunk for a moment.
    pub(crate) fn has_kept_size(&self, t: f64) -> bool {
        let (now, mut lately) = (
            self.last().area,
            self.glimpses.iter().rev().take_while(|it| t - it.t <= 1.5 * SETTLED),
        );
        lately.all(|it| (it.area - now).abs() <= 0.04 * now)
    }

    /// Whether it is a line that has not been read for sure in this frame or just before.
    pub(crate) fn is_unread(&self) -> bool {
        !self.is_merged && self.last().t - self.sure > 0.4
    }

    pub(crate) fn is_element(&self) -> bool {
        self.figure.kind == FigureKind::Element
    }

    /// The greatest strength that it has lately had.
    pub(crate) fn strongest(&self) -> f32 {
        self.glimpses.iter().map(|it| it.strength).fold(0.0, f32::max)
    }

    pub(crate) fn can_be_seen_to_turn(&self) -> bool {
        matches!(self.figure.kind, FigureKind::Piece { .. }) && symmetry(self.figure.form).is_some()
    }

    pub(crate) fn leg(&self, way: Direction) -> Leg {
        self.legs[way as usize]
    }

    /// How far it came between two times, and in how long, if it was seen twice in them.
    pub(crate) fn drift(&self, from: f64, to: f64) -> Option<((f32, f32), f64)> {
        let mut seen =
            self.glimpses.iter().rev().skip_while(|it| it.t > to).take_while(|it| it.t >= from);
        let (last, first) = (seen.next()?, seen.last()?);
        Some(((last.place.0 - first.place.0, last.place.1 - first.place.1), last.t - first.t))
    }

    /// Whether it is surely one thing between two times: pixels can be taken for those of another.
    pub(super) fn is_steady(&self, from: f64, to: f64) -> bool {
        let seen = || self.glimpses.iter().filter(|it| (from..=to).contains(&it.t));
        matches!(self.figure.kind, FigureKind::Sprite { .. })
            || seen().zip(seen().skip(1)).all(|(a, b)| {
                a.area.max(b.area) < 2.0 * a.area.min(b.area)
                    && gap(a.place, b.place) < 1.5 * a.rect.width.max(a.rect.height)
            })
    }

    /// Its speed when it was last seen.
    pub(super) fn velocity(&self) -> (f32, f32) {
        let (last, before) = (self.last(), self.glimpses[self.glimpses.len().saturating_sub(4)]);
        let time = (last.t - before.t).max(1e-3) as f32;
        ((last.place.0 - before.place.0) / time, (last.place.1 - before.place.1) / time)
    }

    /// Where it will be if it goes on so.
    pub(super) fn expected(&self, t: f64) -> Rect {
        let ((across, down), time) = (self.velocity(), (t - self.last().t) as f32);
        self.figure.rect.moved((across * time, down * time))
    }

    /// Takes its figure in the next frame. `scroll` is how far a camera that follows has moved the world.
    pub(crate) fn see(&mut self, t: f64, mut figure: Figure, area: Rect, scroll: (f32, f32)) {
        let (last, rect) = (self.last(), figure.rect);
        let is_cut =
            |it: Rect| Direction::ALL.map(|way| room(way, it, area).abs() < 0.003 * area.width);
        let ([was_left, was_right, was_up, was_down], [left, right, up, down]) =
            (is_cut(last.rect), is_cut(rect));
        let step = (
            shift(
                (rect.x - last.rect.x, left || was_left),
                (rect.right() - last.rect.right(), right || was_right),
            ),
            shift(
                (rect.y - last.rect.y, up || was_up),
                (rect.bottom() - last.rect.bottom(), down || was_down),
            ),
        );
        // Coming back in at the other edge is no movement backwards.
        let is_leap = gap(step, (0.0, 0.0))
            > 0.3 * area.width.min(area.height)
                + gap(self.velocity(), (0.0, 0.0)) * (t - last.t) as f32;
        let place =
            if is_leap { last.place } else { (last.place.0 + step.0, last.place.1 + step.1) };
        for (way, leg) in Direction::ALL.into_iter().zip(&mut self.legs) {
            let now = along(way, (place.0 - scroll.0, place.1 - scroll.1));
            let rear = leg.rear.unwrap_or((
                along(way, (last.place.0 - scroll.0, last.place.1 - scroll.1)),
                last.rect.centre(),
            ));
            let (from, start) =
                *leg.rear.insert(if now < rear.0 { (now, rect.centre()) } else { rear });
            if now - from > leg.length {
                (leg.length, leg.ends) = (now - from, [start, rect.centre()]);
            }
        }
        let is_whole = !(left || right || up || down);
        self.note_form(t, &mut figure, is_whole, rect == last.rect);
        let size = extent(&figure);
        if is_whole {
            self.areas = (self.areas.0.min(size), self.areas.1.max(size));
            self.growth =
                (self.growth.0.max(size / self.areas.0), self.growth.1.max(self.areas.1 / size));
        }
        let digits =
            |it: &Figure| it.text().map(|text| text.replace(|c: char| !c.is_numeric(), ""));
        self.recounts +=
            u32::from(digits(&figure) != digits(&self.figure) && t - self.born > SETTLED);
        if matches!(figure.kind, FigureKind::Line { confidence, .. } if confidence >= CLEAN)
            || rect != last.rect
        {
            self.sure = t;
        }
        self.glimpses.push_back(PastFigure {
            t,
            rect,
            place,
            strength: figure.strength,
            area: figure.area,
        });
        (self.figure, self.is_shown, self.is_merged, self.exit) = (figure, true, false, None);
        if self.entrance.is_none() && (t - self.born >= MEMORY - SETTLED || self.is_settled(t)) {
            self.settle(area);
        }
        while self.glimpses[0].t < t - MEMORY {
            self.glimpses.pop_front();
        }
    }

    fn note_form(&mut self, t: f64, figure: &mut Figure, is_whole: bool, is_still: bool) {
        if figure.form != self.sighted.0 {
            self.sighted = (figure.form, t);
        }
        if let Some(symmetry) = symmetry(figure.form.filter(|_| figure.form == self.figure.form)) {
            let (change, period) = (
                figure.outline.angle(symmetry) - self.figure.outline.angle(symmetry),
                360.0 / symmetry,
            );
            self.turned += change - (change / period).round() * period;
        }
        let is_hidden_in_part = !is_whole
            || figure.is_part() && (figure.form.is_none() || figure.area < 0.9 * self.areas.1);
        let is_kept = t - self.sighted.1 >= KEPT || is_still && figure.form.is_some();
        if !is_kept || is_hidden_in_part && self.figure.form.is_some() {
            figure.form = self.figure.form;
        }
    }

    fn is_settled(&self, t: f64) -> bool {
        let now = self.last();
        let is_alike = |it: &PastFigure| {
            gap(it.place, now.place) < 1.0
                && it.strength >= 0.97 * now.strength
                && it.rect.width * it.rect.height >= 0.97 * now.rect.width * now.rect.height
        };
        let before = self.glimpses.iter().rposition(|it| it.t <= t - SETTLED);
        before.is_some_and(|at| self.glimpses.range(at..).all(is_alike))
    }

    /// Ends its entrance, if that is still going on.
    pub(crate) fn settle(&mut self, area: Rect) {
        let seen: Vec<PastFigure> = self.glimpses.iter().copied().collect();
        self.entrance.get_or_insert_with(|| passage(&seen, area));
    }

    /// How it would have gone, if this were its last frame.
    pub(crate) fn departure(&self, area: Rect) -> EntryOrExit {
        let mut seen: Vec<PastFigure> = self.glimpses.iter().rev().copied().collect();
        let is_rest = |from: usize| {
            let (now, mut earlier) = (
                seen[from],
                seen[from..].iter().take_while(|it| seen[from].t - it.t <= SETTLED + 0.07),
            );
            earlier.all(|it| {
                gap(it.place, now.place) < 1.0
                    && it.strength <= 1.03 * now.strength
                    && it.area <= 1.03 * now.area
            })
        };
        seen.truncate((0..seen.len()).position(is_rest).map_or(seen.len(), |at| at + 1));
        let way = passage(&seen, area);
        EntryOrExit {
            start: way.end,
            end: way.start,
            slides: way.slides.map(Direction::opposite),
            ..way
        }
    }

    /// Whether it was on its way out of the picture, behind something, or to nothing.
    pub(crate) fn is_leaving(&self, t: f64, area: Rect) -> bool {
        let (last, velocity) = (self.last(), self.velocity());
        // Pictures that are sampled come unevenly.
        let least = if self.figure.kind == FigureKind::Group { 0.1 } else { 0.0 };
        let next = self.expected(t + ((t - last.t) / 2.0).max(least));
        let is_going_out = |way: Direction| {
            along(way, velocity) > 0.01 * area.width && room(way, next, area) <= 0.005 * area.width
        };
        // A sprite's box is known past the edge, so there most of it must be out.
        let is_out = Direction::ALL.into_iter().any(is_going_out)
            && (!matches!(self.figure.kind, FigureKind::Sprite { .. })
                || next.share_in(&area) < 0.75);
        let most = |of: fn(&PastFigure) -> f32| {
            self.glimpses.iter().filter(|it| it.t > t - 2.0).map(of).fold(0.0, f32::max)
        };
        is_out
            || last.rect.share_in(&area) < 0.3
            || last.area < 0.45 * most(|it| it.area)
            || last.strength < 0.45 * most(|it| it.strength) && self.departure(area).fades
    }

    pub(crate) fn lose(&mut self, area: Rect, absence: Option<Absence>) {
        self.settle(area);
        (self.is_shown, self.is_merged, self.exit, self.absence) =
            (false, false, Some(self.departure(area)), absence);
    }
}

/// How large a figure is, in a way that writing it or hiding a sprite does not change.
fn extent(figure: &Figure) -> f32 {
    match figure.kind {
        FigureKind::Piece { .. } | FigureKind::Group => figure.area,
        FigureKind::Line { .. } | FigureKind::Writing => figure.rect.height * figure.rect.height,
        FigureKind::Sprite { .. } | FigureKind::Picture(_) | FigureKind::Element => {
            figure.rect.width * figure.rect.height
        }
    }
}

/// How far two opposite sides have moved together. One at the picture's edge says nothing.
fn shift((low, is_low_cut): (f32, bool), (high, is_high_cut): (f32, bool)) -> f32 {
    match (is_low_cut, is_high_cut) {
        (true, false) => high,
        (false, true) => low,
        _ if low * high > 0.0 || (low - high).abs() <= 2.5 => f32::midpoint(low, high)
            .clamp(-2.5 - low.abs().min(high.abs()), 2.5 + low.abs().min(high.abs())),
        _ => 0.0,
    }
}

/// How a thing came, from its first glimpse to its last.
fn passage(seen: &[PastFigure], area: Rect) -> EntryOrExit {
    let (first, last) = (seen[0], seen[seen.len() - 1]);
    let rises = |of: &dyn Fn(&PastFigure) -> f32, from: f32| {
        let most = seen.iter().map(of).fold(0.0, f32::max);
        of(&first) <= from * most && seen.iter().take_while(|it| of(it) < 0.92 * most).count() >= 2
    };
    let drift = (last.place.0 - first.place.0, last.place.1 - first.place.1);
    let way =
        Direction::ALL.into_iter().max_by(|a, b| along(*a, drift).total_cmp(&along(*b, drift)));

    let slides = way.filter(|way| along(*way, drift) >= SLIDE * side(*way, area) && seen.len() > 2);
    let is_at_edge =
        Direction::ALL.into_iter().any(|way| room(way, first.rect, area) < 0.02 * area.width)
            && slides.is_some();
    let (widens, heightens) = (rises(&|it| it.rect.width, 0.55), rises(&|it| it.rect.height, 0.55));
    let unfolds = widens && !heightens && !is_at_edge;
    let is_done = |it: &&PastFigure| {
        gap(it.place, last.place) < 1.0
            && it.strength >= 0.92 * last.strength
            && it.area >= 0.92 * last.area
    };
    EntryOrExit {
        start: first.t,
        end: seen.iter().find(is_done).map_or(last.t, |it| it.t),
        fades: rises(&|it| it.strength, 0.7) && !unfolds,
        slides: slides.filter(|_| !unfolds),
        scales: (heightens || widens) && !is_at_edge,
        unfolds,
    }
}

/// How often a form looks the same in one turn.
fn symmetry(form: Option<ShapeForm>) -> Option<f32> {
    match form? {
        ShapeForm::Line => Some(2.0),
        ShapeForm::Triangle => Some(3.0),
        ShapeForm::Square | ShapeForm::Rectangle => Some(4.0),
        ShapeForm::Pentagon | ShapeForm::Star => Some(5.0),
        ShapeForm::Hexagon => Some(6.0),
        ShapeForm::Circle | ShapeForm::Ellipse | ShapeForm::Speck => None,
    }
}
