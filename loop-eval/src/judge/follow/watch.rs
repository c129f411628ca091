//! A predicate's reading for each thing that fits a name.

use rustc_hash::FxHashMap;

use super::counter::CounterWatch;
use super::course::{self, LEAST_MOVE};
use super::matcher::{ThingClass, is_cut};
use super::overprint::{collision, overprint};
use super::place;
use crate::colour::describe;
use crate::judge::condition::Stance;
use crate::judge::picture::{Freeze, frozen};
use crate::judge::placement::{is_at, whereabouts};
use crate::judge::presence::absent;
use crate::judge::reading::{ConditionReading, FrameView, PastFrames, Truth, decisive};
use crate::scene::Rect;
use crate::text::excerpt;
use crate::vision::{Track, gap};
use loop_formula::{Colour, Description, Manner, Pick, Predicate, Relation, State, Thing};

/// For how many seconds after its text changed a thing is still running: a clock ticks once a second.
const TICK: f64 = 1.1;
/// The longest absence after which a thing on its path is the same one.
const LAPSE: f64 = 2.0;
/// For how long a thing that keeps moving must be in a place, to be there and not on its way.
const DWELL: f64 = 0.7;
/// How soon after a thing another must come, and how far from it, to be what it has turned into.
const SUCCESSION: (f64, f32) = (1.5, 0.15);

/// A frame, and what else is asked of it.
pub(super) struct WatchedFrame<'a> {
    pub(super) view: &'a FrameView<'a>,
    pub(super) area: Rect,
    pub(super) thing: &'a Thing,
    /// Whether the name stands for one thing alone, which has no business going.
    pub(super) is_one: bool,
    pub(super) stance: Stance,
    pub(super) has_ticked: bool,
    /// The other thing that the predicate names, its tracks, and whether those are a guess.
    pub(super) other: Option<(&'a Thing, &'a [Track], bool)>,
}

/// What is remembered of one track.
#[derive(Debug, Default)]
struct TrackMemory {
    freeze: Option<Freeze>,
    /// Where it was when it last moved, whether it ever has, and when its text last changed.
    rest: Option<(f32, f32)>,
    has_moved: bool,
    ticked: Option<f64>,
    has_been_whole: bool,
    /// Whether its entrance or its exit has been told.
    is_told: bool,
    /// Since when the predicate has held of it.
    since: Option<f64>,
    counter: CounterWatch,
}

#[derive(Debug, Default)]
pub(super) struct TrackWatch {
    memories: FxHashMap<u64, TrackMemory>,
    /// The things that have fitted the name lately: when each came, and when and where it last did.
    former: FxHashMap<u64, (f64, f64, Rect)>,
    /// When each thing first fitted the other name.
    successors: FxHashMap<u64, f64>,
    /// Those of several that went in plain view, and have not come back.
    lost: FxHashMap<u64, String>,
}

/// A thing as it was named, with what tells it from others of that name.
pub(super) fn name_of(thing: &Thing, track: &Track, is_one: bool) -> String {
    let one = if thing.pick == Pick::Every {
        Thing { pick: Pick::Any, ..thing.clone() }
    } else {
        thing.clone()
    };
    let figure = &track.figure;
    match (figure.text(), &thing.what) {
        (Some(_), Description::Text(_)) => one.to_string(),
        (Some(text), _) => format!("{one} (\"{}\")", excerpt(text, 60)),
        (None, Description::Named(named))
            if !is_one && named.colour.is_none() && !figure.inks.is_empty() =>
        {
            format!(
                "{one} (the {} {})",
                Colour::of(figure.inks[0]),
                figure.form.map_or("one", |it| it.noun())
            )
        }
        (None, _) => one.to_string(),
    }
}

impl TrackWatch {
    pub(super) fn misgiving(&self) -> Option<&str> {
        self.lost.iter().min().map(|(_, why)| why.as_str())
    }

    /// Those that have something to say, each with its track's id.
    pub(super) fn read(
        &mut self,
        predicate: &Predicate,
        tracks: &[Track],
        frame: &WatchedFrame<'_>,
    ) -> Vec<(u64, ConditionReading)> {
        if let Predicate::Becomes(_) = predicate {
            return self.becomes(tracks, frame).into_iter().map(|it| (0, it)).collect();
        }
        self.memories.retain(|id, _| tracks.iter().any(|it| it.id == *id));
        // Others may have gone while it was not known which is the one.
        if frame.is_one
            && frame
                .view
                .tracker
                .is_some_and(|it| tracks.iter().any(|own| it.player_finder.has(own.id)))
        {
            self.lost.clear();
        }
        let read = |track: &Track| {
            let name = name_of(frame.thing, track, frame.is_one);
            let reading = match predicate {
                Predicate::Vanishes => self.vanishes(&name, track, frame),
                _ => self
                    .memories
                    .entry(track.id)
                    .or_default()
                    .read(&name, predicate, track, frame)?,
            };
            let about = (!track.is_element())
                .then(|| format!("{name}, {}", whereabouts(track.figure.rect, frame.area)));
            Some((
                track.id,
                ConditionReading {
                    rect: reading.rect.or(Some(track.figure.rect)),
                    about,
                    ..reading
                },
            ))
        };
        let mut readings: Vec<_> = tracks.iter().filter_map(read).collect();
        if let (Predicate::Beside(Relation::Overlaps, _), Some((other, others, _))) =
            (predicate, frame.other)
        {
            let is_text = |it: &Thing| {
                ThingClass::of(it).is_text() || ThingClass::of(it) == ThingClass::Anything
            };
            let lines =
                tracks.iter().chain(others).filter(|_| is_text(frame.thing) && is_text(other));
            readings.extend(lines.filter_map(|it| Some((it.id, overprint(it, frame)?))));
        }
        readings
    }

    fn vanishes(
        &mut self,
        name: &str,
        track: &Track,
        frame: &WatchedFrame<'_>,
    ) -> ConditionReading {
        let (t, said) = (frame.view.t, format!("{name} vanished, and was missing"));
        let is_player = frame.view.tracker.is_some_and(|it| it.player_finder.has(track.id));
        let going = track.absence.filter(|it| it.back.is_none());
        let missed = going.filter(|it| frame.is_one || is_player && !it.is_on_contact);
        if let Some(absence) = missed.or(course::lapse(track, LAPSE).filter(|_| !frame.is_one)) {
            self.lost.remove(&track.id);
            return course::absent("vanished", said, absence, t);
        }
        // A coin that is taken and a spark that dies are meant to go, and so may any other.
        let is_notable = track.last().t - track.born >= 0.75
            && track.figure.size() >= 0.02 * frame.area.width
            && !track.figure.is_part();
        match going.filter(|it| {
            is_notable
                && !it.is_on_contact
                && !it.is_general
                && (frame.thing.pick == Pick::The || course::has_moved(track, frame.area))
        }) {
            Some(absence) if self.lost.len() < 16 => {
                let why = format!(
                    "{name} went in plain view at {:.2} s and did not come back, which may be meant",
                    absence.start
                );
                self.lost.insert(track.id, why);
            }
            None if track.is_shown => drop(self.lost.remove(&track.id)),
            _ => {}
        }
        ConditionReading::new(
            false,
            "vanished",
            format!(
                "{name} {}",
                if track.is_shown { "was still visible" } else { "had left the picture" }
            ),
        )
    }

    fn becomes(&mut self, tracks: &[Track], frame: &WatchedFrame<'_>) -> Option<ConditionReading> {
        let ((other, others, is_guess), t) = (frame.other?, frame.view.t);
        let is_other = |id: u64| others.iter().any(|it| it.id == id && it.is_shown);
        for track in tracks.iter().filter(|it| it.is_shown && !it.is_merged && !is_other(it.id)) {
            self.former.insert(track.id, (track.born, t, track.figure.rect));
        }
        self.successors.retain(|id, _| is_other(*id));
        let is_successor = |next: &&Track| {
            let came = *self.successors.entry(next.id).or_insert(t);
            self.former.iter().any(|(id, (born, last, rect))| {
                let is_near = gap(rect.centre(), next.figure.rect.centre())
                    <= SUCCESSION.1 * frame.area.width + rect.width / 2.0;
                *last < t
                    && (*id == next.id
                        || is_near && came > *born && (came - last).abs() <= SUCCESSION.0)
            })
        };
        let next = others.iter().filter(|it| it.is_shown).find(is_successor);
        let (_, _, place) = *self.former.values().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let thing = frame.thing;
        Some(match next {
            Some(_) if is_guess => ConditionReading::unknown(
                format!("{thing} turned into something that may or may not be {other}"),
                super::NAME_IT,
            ),
            Some(next) => ConditionReading {
                rect: Some(next.figure.rect),
                ..ConditionReading::new(
                    true,
                    "wrong_transition",
                    format!("{thing} turned into {other}"),
                )
            },
            None => ConditionReading {
                rect: Some(place),
                ..ConditionReading::new(
                    false,
                    "wrong_transition",
                    format!("{thing} had not turned into {other}"),
                )
            },
        })
    }
}

impl TrackMemory {
    fn read(
        &mut self,
        name: &str,
        predicate: &Predicate,
        track: &Track,
        frame: &WatchedFrame<'_>,
    ) -> Option<ConditionReading> {
        let (view, area, figure) = (frame.view, frame.area, &track.figure);
        let (t, grown) = (view.t, track.growth);
        let quiet = || {
            Some(ConditionReading::new(
                Truth::Absent,
                "wrong_transition",
                format!("{name} was neither coming nor going"),
            ))
        };
        if matches!(predicate, Predicate::Beside(Relation::Overlaps, _))
            && let Some(reading) = collision(name, track, frame)
        {
            return Some(reading);
        }
        Some(match predicate {
            Predicate::Flickers(_) => course::flickers(name, track, t),
            Predicate::Enters(manner) => {
                match track
                    .entrance
                    .filter(|_| !std::mem::replace(&mut self.is_told, true) || frame.stance.awaits)
                {
                    Some(entrance) => course::passes(name, entrance, *manner, true),
                    None => return quiet(),
                }
            }
            Predicate::Exits(manner) => {
                return self.exits(name, *manner, track, frame).or_else(quiet);
            }
            Predicate::Lasts(how, seconds) => {
                let end = if track.is_shown {
                    view.left.filter(|_| view.is_last).map(|left| t + left)
                } else {
                    Some(t)
                };
                // What was read for a frame or two is a moment of a transition.
                let is_due = |_: &f64| {
                    track.last().t - track.born > 0.1 && !std::mem::replace(&mut self.is_told, true)
                };
                let Some(end) = end.filter(is_due) else { return quiet() };
                let (lasted, past) =
                    (end - track.born, Some(PastFrames { start: track.born, end, frames: 1 }));
                let holds = how.holds(
                    if (lasted - seconds).abs() <= 0.1 { *seconds } else { lasted },
                    *seconds,
                );
                ConditionReading {
                    past,
                    ..ConditionReading::new(
                        holds,
                        "wrong_duration",
                        format!("{name} stayed {lasted:.2} s"),
                    )
                }
            }
            Predicate::Travels(reach, way) => course::travels(name, track, *reach, *way, area),
            Predicate::Grows => ConditionReading::new(
                grown.0 >= 1.3,
                "wrong_size",
                format!("{name} had grown by {:.0}%", (grown.0 - 1.0) * 100.0),
            ),
            Predicate::Shrinks => ConditionReading::new(
                grown.1 >= 1.3,
                "wrong_size",
                format!("{name} had shrunk by {:.0}%", (1.0 - 1.0 / grown.1) * 100.0),
            ),
            Predicate::Rotates if !track.can_be_seen_to_turn() => ConditionReading::unknown(
                format!("{name} has no corners by which to see it turn"),
                "Name a polygon or a line.",
            ),
            Predicate::Rotates => ConditionReading::new(
                track.turned.abs() >= 15.0,
                "wrong_motion",
                format!("{name} had turned by {:.0} degrees", track.turned.abs()),
            ),
            Predicate::State(state) => {
                self.has_been_whole |= !is_cut(figure, area);
                // What slides in is cut off on its way.
                let is_arriving = !self.has_been_whole
                    && !view.is_last
                    && (t - track.born < 0.15
                        || !course::is_resting(track, t, area) && track.entrance.is_none());
                let reading = place::in_frame(name, track, *state != State::InView, area);
                let is_born_so = !self.has_been_whole
                    && !course::has_moved(track, area)
                    && reading.is(Truth::False);
                let past =
                    is_born_so.then_some(PastFrames { start: track.born, end: t, frames: 1 });
                ConditionReading {
                    truth: if is_arriving { Truth::Absent } else { reading.truth },
                    past,
                    ..reading
                }
            }
            _ if !track.is_shown => {
                self.freeze = None;
                let last_seen = track.absence.map(|it| it.last_seen);
                return Some(match predicate {
                    Predicate::Visible => ConditionReading {
                        last_seen,
                        rect: track.absence.map(|it| it.rect),
                        ..ConditionReading::new(
                            false,
                            "missing_element",
                            format!("{name} was missing"),
                        )
                    },
                    Predicate::Gone => {
                        ConditionReading::new(true, "vanished", format!("{name} had disappeared"))
                    }
                    _ => return None,
                });
            }
            Predicate::Visible => ConditionReading::new(
                true,
                "unexpected_element",
                format!("{name} was {}", whereabouts(figure.rect, area)),
            ),
            Predicate::Gone => ConditionReading::new(
                false,
                "unexpected_element",
                format!("{name} was still visible"),
            ),
            Predicate::Frozen | Predicate::Moves(None) => {
                self.motion(name, predicate, track, frame)
            }
            Predicate::Moves(Some(way)) => course::moves(
                name,
                track,
                *way,
                t,
                area,
                view.tracker.map_or((0.0, 0.0), |it| it.player_finder.scrolling()),
            ),
            Predicate::At(region) => {
                let reading = ConditionReading::new(
                    is_at(*region, figure.rect, area),
                    "wrong_place",
                    format!("{name} was {}", whereabouts(figure.rect, area)),
                );
                self.at_rest(reading, track, frame)
            }
            Predicate::Beside(relation, _) => {
                let reading = beside(name, *relation, track, frame)?;
                if *relation == Relation::Overlaps {
                    reading
                } else {
                    self.at_rest(reading, track, frame)
                }
            }
            Predicate::Coloured(colour) => {
                let reading = ConditionReading::new(
                    figure.is(*colour),
                    "wrong_colour",
                    format!("{name} was {}", describe(*figure.inks.first()?)),
                );
                let is_fading =
                    figure.strength < 0.85 * track.strongest() || track.entrance.is_none();
                if is_fading && !figure.is(*colour) {
                    ConditionReading { truth: Truth::Absent, ..reading }
                } else {
                    self.at_rest(reading, track, frame)
                }
            }
            _ => self.counter.read(name, track, predicate, frame.stance.stepwise)?,
        })
    }

    /// A thing is not in a place that it only passes through, nor out of place while it arrives.
    fn at_rest(
        &mut self,
        reading: ConditionReading,
        track: &Track,
        frame: &WatchedFrame<'_>,
    ) -> ConditionReading {
        let (t, stance) = (frame.view.t, frame.stance);
        self.since = self.since.or(Some(t)).filter(|_| reading.is(Truth::True));
        let is_passing = !course::is_resting(track, t, frame.area)
            && self.since.is_some_and(|since| t - since < DWELL);
        let is_arriving = track.entrance.is_none()
            && t - track.born < DWELL + DWELL
            && track.born > frame.view.began;
        match reading.truth {
            Truth::True if stance.awaits && is_passing && !frame.view.is_last => {
                ConditionReading { truth: Truth::Absent, ..reading }
            }
            Truth::False if stance.required && !stance.negated && is_arriving => {
                ConditionReading { truth: Truth::Absent, ..reading }
            }
            _ => reading,
        }
    }

    fn exits(
        &mut self,
        name: &str,
        manner: Manner,
        track: &Track,
        frame: &WatchedFrame<'_>,
    ) -> Option<ConditionReading> {
        let leaving = frame.view.is_last.then(|| track.departure(frame.area));
        self.is_told &= !track.is_shown;
        let exit =
            track.exit.or(leaving).filter(|_| !std::mem::replace(&mut self.is_told, true))?;
        let reading = course::passes(name, exit, manner, false);
        let is_unfinished = track.is_shown
            && (!reading.is(Truth::True)
                || manner != Manner::Fade && !is_cut(&track.figure, frame.area));
        let stays = ConditionReading {
            past: Some(PastFrames { start: frame.view.t, end: frame.view.t, frames: 1 }),
            ..ConditionReading::new(false, "wrong_transition", format!("{name} was still there"))
        };
        Some(if is_unfinished { stays } else { reading })
    }

    fn motion(
        &mut self,
        name: &str,
        predicate: &Predicate,
        track: &Track,
        frame: &WatchedFrame<'_>,
    ) -> ConditionReading {
        let (t, place) = (frame.view.t, track.last().place);
        let has_moved = self.rest.is_some_and(|rest| {
            gap(rest, place) >= LEAST_MOVE * frame.area.width.max(frame.area.height)
        });
        if has_moved || self.rest.is_none() {
            self.rest = Some(place);
        }
        self.ticked = frame.has_ticked.then_some(t).or(self.ticked);
        self.has_moved |= has_moved || frame.has_ticked;
        let is_running = has_moved || self.ticked.is_some_and(|then| t - then <= TICK);
        let freeze =
            self.freeze.get_or_insert_with(|| Freeze::new(frame.stance.limit)).see(t, is_running);
        match predicate {
            Predicate::Frozen => frozen(name, freeze),
            _ if freeze.is_none() && !self.has_moved => {
                ConditionReading::new(Truth::Absent, "frozen", format!("{name} did not move"))
            }
            _ => ConditionReading { truth: freeze.is_none().into(), ..frozen(name, freeze) },
        }
    }
}

fn beside(
    name: &str,
    relation: Relation,
    track: &Track,
    frame: &WatchedFrame<'_>,
) -> Option<ConditionReading> {
    let (other, others, is_guess) = frame.other?;
    let unit = frame.view.sight.map_or(1.0, |it| it.unit());
    let shown = || others.iter().filter(|it| it.is_shown && !it.is_merged);
    let read = |it: &Track| {
        place::beside([name, &name_of(other, it, shown().count() == 1)], track, relation, it, unit)
    };
    let readings: Vec<ConditionReading> = shown().filter_map(read).collect();
    let enough = match other.pick {
        _ if readings.iter().all(|it| it.truth == readings[0].truth) => Truth::True,
        Pick::Every if relation != Relation::Overlaps => Truth::False,
        _ if !is_guess && (other.pick == Pick::Any || relation == Relation::Overlaps) => {
            Truth::True
        }
        _ => {
            return Some(ConditionReading::unknown(
                format!("several things could be {other}"),
                super::NAME_IT,
            ));
        }
    };
    let is_alone = relation == Relation::Overlaps
        && (other.pick == Pick::Any || others.iter().any(|it| it.id == track.id));
    let nothing = || match () {
        () if is_alone => {
            ConditionReading::new(false, "overlap", format!("{name} overlapped nothing"))
        }
        () if frame.stance.awaits
            && !is_guess
            && !matches!(other.what, Description::Named(ref it) if it.colour.is_none()) =>
        {
            ConditionReading { truth: Truth::False, ..absent(other) }
        }
        () => absent(other),
    };
    Some(decisive(&readings, enough).cloned().unwrap_or_else(nothing))
}
