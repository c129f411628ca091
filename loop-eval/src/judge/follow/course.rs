//! What one thing does over time: how it comes, moves, changes and goes.

use crate::judge::reading::{ConditionReading, PastFrames, Truth};
use crate::scene::Rect;
use crate::vision::{Absence, EntryOrExit, Track, along, side};
use loop_formula::{Direction, Manner, TravelExtent};

/// Over how long a direction is measured, in seconds.
const SPAN: f64 = 0.25;
/// The least movement, as a share of the picture's longer side.
pub(super) const LEAST_MOVE: f32 = 0.003;
/// The longest absence that is a flicker, in seconds.
const BLINK: f64 = 0.35;

pub(super) fn has_moved(track: &Track, area: Rect) -> bool {
    Direction::ALL.into_iter().any(|way| track.leg(way).length >= 3.0 * LEAST_MOVE * area.width)
}

/// Whether it has kept its place for a moment.
pub(super) fn is_resting(track: &Track, t: f64, area: Rect) -> bool {
    track.entrance.is_some()
        && track
            .drift(t - SPAN, t)
            .is_none_or(|((across, down), _)| across.hypot(down) < 2.0 * LEAST_MOVE * area.width)
}

/// `scroll` is how fast a camera that follows moves the world.
pub(super) fn moves(
    name: &str,
    track: &Track,
    wanted: Direction,
    t: f64,
    area: Rect,
    scroll: (f32, f32),
) -> ConditionReading {
    let Some(((across, down), time)) =
        track.drift(t - SPAN - 0.01, t).filter(|(_, time)| *time >= SPAN * 0.7)
    else {
        return ConditionReading::new(
            Truth::Absent,
            "wrong_motion",
            format!("{name} was seen too briefly"),
        );
    };
    let drift = (across - scroll.0 * time as f32, down - scroll.1 * time as f32);
    let least =
        (LEAST_MOVE * area.width.max(area.height)).max(0.3 * drift.0.abs().max(drift.1.abs()));
    let going: Vec<_> =
        Direction::ALL.into_iter().filter(|way| along(*way, drift) >= least).collect();
    let said = match going.iter().map(ToString::to_string).collect::<Vec<_>>().join(" and ") {
        words if words.is_empty() => format!("{name} stood still"),
        words => format!("{name} moved {words}"),
    };
    ConditionReading::new(going.contains(&wanted), "wrong_motion", said)
}

pub(super) fn travels(
    name: &str,
    track: &Track,
    reach: TravelExtent,
    wanted: Option<Direction>,
    area: Rect,
) -> ConditionReading {
    let share = |way: Direction| track.leg(way).length / side(way, area);
    let is_enough = |way: Direction| {
        let [from, to] = track
            .leg(way)
            .ends
            .map(|it| (along(way, it) - along(way, area.centre())) / side(way, area));
        // What is as wide as the picture cannot go far.
        let free = (1.0 - side(way, track.figure.rect) / side(way, area)).max(0.4);
        share(way) * 2.0 >= share(way.opposite())
            && match reach {
                TravelExtent::Noticeable => share(way) >= 0.025,
                TravelExtent::Sides => share(way) >= 0.3 * free || from < -0.05 && to > 0.05,
                TravelExtent::Across => share(way) >= 0.5 * free && from < 0.0 && to > 0.2 * free,
            }
    };
    let ways = match (wanted, reach) {
        (Some(way), _) => vec![way],
        (None, TravelExtent::Sides) => vec![Direction::Left, Direction::Right],
        (None, _) => Direction::ALL.to_vec(),
    };
    let went = Direction::ALL.into_iter().filter(|way| share(*way) >= 0.02);
    let went: Vec<_> =
        went.map(|way| format!("{way} by {:.0}% of the picture", share(way) * 100.0)).collect();
    let said = if went.is_empty() {
        format!("{name} had not moved")
    } else {
        format!("{name} had moved {}", went.join(", and "))
    };
    ConditionReading::new(ways.into_iter().any(is_enough), "wrong_motion", said)
}

/// The reading of an entrance or an exit.
pub(super) fn passes(
    name: &str,
    passage: EntryOrExit,
    wanted: Manner,
    is_entrance: bool,
) -> ConditionReading {
    let holds = match wanted {
        Manner::Fade => passage.fades,
        Manner::Slide(way) => passage.slides.is_some_and(|own| way.is_none_or(|way| way == own)),
        Manner::Scale => passage.scales,
    };
    let words = |coming: &str, going: &str| if is_entrance { coming } else { going }.to_owned();
    let ways = [
        passage.fades.then(|| words("faded in", "faded out")),
        passage.slides.map(|way| {
            words(
                &format!("slid in from the {}", way.opposite().edge()),
                &format!("slid out to the {}", way.edge()),
            )
        }),
        passage.scales.then(|| match passage.unfolds {
            true => words("was drawn from one side", "was wiped away"),
            false => words("grew into view", "shrank away"),
        }),
    ];
    let how = ways.into_iter().flatten().reduce(|a, b| format!("{a} and {b}"));
    let how = how.unwrap_or_else(|| {
        words(
            "appeared at once, with no fade or slide,",
            "disappeared at once, with no fade or slide,",
        )
    });
    let past = Some(PastFrames { start: passage.start, end: passage.end, frames: 1 });
    ConditionReading {
        past,
        ..ConditionReading::new(holds, "wrong_transition", format!("{name} {how}"))
    }
}

/// The reading of an absence, which is going on or has just ended.
pub(super) fn absent(
    kind: &'static str,
    said: String,
    absence: Absence,
    t: f64,
) -> ConditionReading {
    let past = Some(PastFrames { start: absence.start, end: t, frames: absence.frames });
    let reading = ConditionReading {
        past,
        rect: Some(absence.rect),
        last_seen: Some(absence.last_seen),
        ..ConditionReading::new(true, kind, said)
    };
    if absence.is_general { reading.excused("and so was all else") } else { reading }
}

/// An absence that has just ended with the thing on its path.
pub(super) fn lapse(track: &Track, longest: f64) -> Option<Absence> {
    let is_lapse = |it: &Absence| {
        let (lived, is_still) = (
            it.last_seen.0 - track.born,
            track.leg(Direction::Left).length
                + track.leg(Direction::Right).length
                + track.leg(Direction::Up).length
                + track.leg(Direction::Down).length
                < 2.0,
        );
        // What flares up again and again in one place, as a muzzle does, has not vanished between.
        let lasted = |(t, _)| t - it.start;
        it.back.is_some_and(|back| {
            back.1
                && lasted(back) <= longest
                && lived >= if is_still { lasted(back).max(0.2) } else { 0.1 }
        })
    };
    track.absence.filter(is_lapse)
}

pub(super) fn flickers(name: &str, track: &Track, t: f64) -> ConditionReading {
    match lapse(track, BLINK) {
        Some(absence) => absent("flicker", format!("{name} flickered: it was missing"), absence, t),
        None => ConditionReading::new(false, "flicker", format!("{name} did not flicker")),
    }
}
