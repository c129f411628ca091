//! Which thing answers the script's keys.

use rustc_hash::FxHashMap;

use super::figure::{FigureKind, gap};
use super::track::{Track, along};
use crate::observation::{StepEvent, StepPhase};
use crate::scene::Rect;
use loop_formula::Direction;

/// How long before and after a key goes down or up speeds are compared.
const SPAN: f64 = 0.2;
/// The least change of speed that is an answer, as a share of the picture's width a second.
const ANSWER: f32 = 0.025;

/// A key went down or up.
#[derive(Debug, Clone, Copy)]
struct KeyEdge {
    t: f64,
    /// The way that it pushes a thing from now on, against before.
    push: Direction,
    is_release: bool,
    /// Whether the key might as well fire or start something.
    is_guess: bool,
}

#[derive(Debug, Default)]
pub(crate) struct PlayerFinder {
    edges: Vec<KeyEdge>,
    /// How well each track has answered.
    scores: FxHashMap<u64, f32>,
    /// The tracks of the thing that does, which may be drawn in parts. The largest is first.
    pub(crate) player: Vec<u64>,
    /// Those that have answered as well. Behind a camera that follows, so does all that is fixed to the screen.
    pub(crate) rivals: Vec<u64>,
    /// When a key was last let go, if no other is down.
    released: Option<f64>,
    /// Whether the world answers, because a camera follows the player, and how far it has moved.
    follows: bool,
    scrolled: (f32, f32),
    speed: (f32, f32),
    last_t: f64,
}

fn direction(key: &str) -> Option<(Direction, bool)> {
    let key = key.to_lowercase();
    Some(match key.trim_start_matches("arrow").trim_start_matches("key") {
        "left" | "a" => (Direction::Left, false),
        "right" | "d" => (Direction::Right, false),
        "up" | "w" => (Direction::Up, false),
        "down" | "s" => (Direction::Down, false),
        "space" | " " | "z" | "x" => (Direction::Up, true),
        _ => return None,
    })
}

fn median(mut all: Vec<f32>) -> f32 {
    all.sort_by(f32::total_cmp);
    all.get(all.len() / 2).copied().unwrap_or_default()
}

impl PlayerFinder {
    pub(crate) fn on_step(&mut self, StepEvent { t, step, phase }: &StepEvent) {
        let is_release = *phase != StepPhase::Started;
        self.released = is_release.then_some(*t);
        let key =
            step.value.as_deref().filter(|_| matches!(step.action.as_str(), "hold" | "press"));
        // A jump goes on after its key is up.
        if let Some((way, is_guess)) = key
            .and_then(direction)
            .filter(|(_, is_guess)| !is_release || !is_guess && step.action == "hold")
        {
            self.edges.push(KeyEdge {
                t: *t,
                push: if is_release { way.opposite() } else { way },
                is_release,
                is_guess,
            });
        }
    }

    pub(crate) fn has(&self, id: u64) -> bool {
        self.player.contains(&id)
    }

    /// Whether the latest step has had time to be answered.
    pub(crate) fn has_waited(&self) -> bool {
        self.edges.is_empty() && self.released.is_some_and(|t| self.last_t - t > SPAN)
    }

    pub(super) fn scroll(&self) -> (f32, f32) {
        self.scrolled
    }

    /// How fast the world moves past a camera that follows.
    pub(crate) fn scrolling(&self) -> (f32, f32) {
        self.speed
    }

    pub(super) fn see(&mut self, t: f64, tracks: &[Track], area: Rect) {
        let things = || tracks.iter().filter(|it| !it.figure.is_text());
        if self.follows {
            let steps: Vec<_> = things()
                .filter(|it| !self.rivals.contains(&it.id))
                .filter_map(|it| Some(it.drift(self.last_t, t)?.0))
                .collect();
            let step = (
                median(steps.iter().map(|it| it.0).collect()),
                median(steps.iter().map(|it| it.1).collect()),
            );
            let time = (t - self.last_t).max(1e-3) as f32;
            self.scrolled = (self.scrolled.0 + step.0, self.scrolled.1 + step.1);
            self.speed = (step.0 / time, step.1 / time);
        }
        self.last_t = t;
        let due: Vec<KeyEdge> = self.edges.extract_if(.., |edge| t >= edge.t + SPAN).collect();
        for edge in &due {
            self.weigh(*edge, t, things().collect(), area);
        }
        let score = |it: &Track| self.scores.get(&it.id).copied().unwrap_or_default();
        let best = things().map(score).fold(0.0, f32::max);
        // Moving with a key that was down from the start shows little, until that is let go.
        if !due.is_empty() && best >= if self.released.is_some() { 0.25 } else { 1.0 } {
            let middle = |it: &Track| {
                if self.follows { gap(it.figure.rect.centre(), area.centre()) } else { 0.0 }
            };
            // Of what is known by its pixels alone, one ink stays itself when something touches it.
            let rank = |it: &Track| {
                (score(it) >= if it.figure.is_part() { 0.6 } else { 0.8 } * best).then(|| {
                    (
                        it.figure.kind != FigureKind::Group && it.is_shown,
                        if it.figure.is_part() { it.figure.area.sqrt() } else { it.figure.size() }
                            - middle(it),
                    )
                })
            };
            let lead = things()
                .filter(|it| rank(it).is_some())
                .max_by(|a, b| rank(a).partial_cmp(&rank(b)).unwrap_or(std::cmp::Ordering::Equal));
            let Some(lead) = lead else { return };
            self.rivals =
                things().filter(|it| self.follows && rank(it).is_some()).map(|it| it.id).collect();
            let is_part = |it: &&Track| {
                it.id != lead.id
                    && matches!(it.figure.kind, FigureKind::Sprite { .. })
                    && score(it) >= 0.8 * best
                    && it.figure.rect.share_in(&lead.figure.rect.grown(lead.figure.size() / 2.0))
                        > 0.5
            };
            self.player =
                [lead].into_iter().chain(things().filter(is_part)).map(|it| it.id).collect();
        }
    }

    fn weigh(&mut self, edge: KeyEdge, t: f64, things: Vec<&Track>, area: Rect) {
        let speed = |it: &Track, from: f64, to: f64| {
            let (drift, time) =
                it.drift(from, to).filter(|(_, time)| *time > 0.04 && it.is_steady(from, to))?;
            Some(along(edge.push, drift) / time as f32 / (ANSWER * area.width))
        };
        let speeds: Vec<_> = things
            .iter()
            .map(|it| (speed(it, edge.t - SPAN, edge.t + 0.005), speed(it, edge.t - 0.005, t)))
            .collect();
        let changes: Vec<f32> =
            speeds.iter().filter_map(|(before, after)| Some((*after)? - (*before)?)).collect();
        // The letters of a HUD stand still, and may outnumber the tiles of the world.
        let changed: Vec<f32> = changes.iter().copied().filter(|it| it.abs() >= 1.0).collect();
        let voters = if changed.len() > 3 { changed } else { changes };
        let is_enough = voters.len() > 2 && !edge.is_guess;
        let world = Some(median(voters)).filter(|it| *it <= -1.0 && is_enough);
        self.follows |= world.is_some();
        for (track, pair) in things.iter().zip(speeds) {
            let is_old = track.born <= edge.t + 0.05;
            let worth = match pair {
                (Some(before), Some(after)) => match after - before - world.unwrap_or_default() {
                    change if change >= 1.0 => 1.0 + change.min(12.0) / 4.0,
                    // It went on as it had, though the key that seemed to move it is up.
                    _ if edge.is_release && before <= -1.0 => -1.0,
                    _ => 0.0,
                },
                (None, Some(after)) if is_old && !edge.is_release && after >= 1.0 => {
                    0.25 + after.min(12.0) / 24.0
                }
                _ => 0.0,
            };
            *self.scores.entry(track.id).or_default() +=
                if edge.is_guess { worth / 2.0 } else { worth };
        }
        self.scores.retain(|id, _| things.iter().any(|it| it.id == *id));
    }
}
