//! Claims about the picture as a whole, and about a clip.

use super::reading::{ConditionReading, FrameView, PastFrames, Truth};
use super::transition::Transitions;
use crate::colour::describe;
use crate::observation::Clip;
use crate::vision::{Flash, FlickerWatch, Stillness};
use loop_formula::Colour;
use loop_formula::{Comparison, Manner, Predicate};

/// How long a picture stands still before it is frozen, in seconds. Less is a hiccup of the machine.
const FREEZE: f64 = 0.45;

/// Tells a freeze from the times at which something moved.
#[derive(Debug)]
pub(super) struct Freeze {
    patience: f64,
    /// When it last moved, and the frames since.
    still: Option<(f64, u64)>,
    last_t: f64,
    /// The shortest time between two frames. A slow clip is not frozen between its frames.
    pace: f64,
}

impl Freeze {
    /// `limit` is the longest freeze that the claim allows, if it names one.
    pub(super) fn new(limit: Option<f64>) -> Self {
        Self {
            patience: limit.map_or(FREEZE, |limit| limit.min(FREEZE)),
            still: None,
            last_t: 0.0,
            pace: f64::INFINITY,
        }
    }

    /// The freeze that is going on at this frame, or that it ends after a time without frames.
    pub(super) fn see(&mut self, t: f64, has_moved: bool) -> Option<PastFrames> {
        let is_first = self.still.is_none();
        let (since, frames) = *self.still.get_or_insert((t, 0));
        let interval = t - std::mem::replace(&mut self.last_t, t);
        if !is_first && interval > 0.0 {
            self.pace = self.pace.min(interval);
        }
        self.still = Some(if has_moved { (t, 1) } else { (since, frames + 1) });
        let limit = self.patience.max(2.5 * self.pace);
        let is_frozen = t - since > limit && (!has_moved || interval > limit);
        is_frozen.then_some(PastFrames {
            start: since,
            end: t,
            frames: frames + u64::from(!has_moved),
        })
    }
}

/// The reading for a freeze, or for none.
pub(super) fn frozen(name: &str, freeze: Option<PastFrames>) -> ConditionReading {
    let said = if freeze.is_some() {
        format!("{name} froze, and stood still")
    } else {
        format!("{name} kept moving")
    };
    ConditionReading { past: freeze, ..ConditionReading::new(freeze.is_some(), "frozen", said) }
}

/// What a claim about the whole picture remembers.
#[derive(Debug)]
pub(super) struct PictureWatch {
    flicker: FlickerWatch,
    stillness: Stillness,
    freeze: Freeze,
    transitions: Transitions,
    has_moved: bool,
    was_black: bool,
}

impl PictureWatch {
    pub(super) fn new(longest_freeze: Option<f64>) -> Self {
        Self {
            flicker: FlickerWatch::default(),
            stillness: Stillness::default(),
            freeze: Freeze::new(longest_freeze),
            transitions: Transitions::default(),
            has_moved: false,
            was_black: false,
        }
    }

    pub(super) fn read(
        &mut self,
        predicate: &Predicate,
        view: &FrameView<'_>,
    ) -> Option<ConditionReading> {
        let (t, sight) = (view.t, view.sight?);
        let in_hindsight = |reading: ConditionReading, flash: Flash| ConditionReading {
            past: Some(PastFrames { start: flash.start, end: flash.end, frames: flash.frames }),
            rect: flash.part,
            ..reading
        };
        let reading = match predicate {
            Predicate::Black | Predicate::BlacksOut => {
                let is_black = sight.is_black();
                let (fault, excuse) = self.transitions.darkness(view, sight, is_black);
                // A frame on which only the score was drawn is black too, if it is gone in a flash.
                let flash =
                    self.flicker.see(t, sight).filter(|flash| flash.is_black && !self.was_black);
                self.was_black = is_black;
                let is_plain = *predicate == Predicate::Black;
                let holds = flash.is_some() || if is_plain { is_black } else { fault.is_some() };
                let reading = ConditionReading::new(
                    holds,
                    "black_frame",
                    if holds { "the picture was black" } else { "the picture was not black" },
                );
                let (past, excuse) =
                    if is_plain { (None, excuse.filter(|_| is_black)) } else { (fault, None) };
                flash.into_iter().fold(ConditionReading { past, excuse, ..reading }, in_hindsight)
            }
            Predicate::Blank | Predicate::Empty | Predicate::Visible => {
                let is_blank = sight.is_blank();
                let said = if is_blank {
                    format!("the picture was blank, all {}", describe(sight.commonest()))
                } else {
                    "the picture showed something".to_owned()
                };
                ConditionReading::new(
                    is_blank != (*predicate == Predicate::Visible),
                    "blank_frame",
                    said,
                )
            }
            Predicate::Flickers(colour) => {
                let is_meant = |flash: &Flash| {
                    colour.is_none_or(|colour| {
                        colour.fits(flash.colour) || (colour == Colour::Black && flash.is_black)
                    })
                };
                let flash = match colour {
                    Some(_) => self.flicker.see(t, sight),
                    None => self.flicker.see_closely(t, sight),
                };
                match flash.filter(is_meant) {
                    Some(flash) if flash.part.is_some() => in_hindsight(
                        ConditionReading::new(
                            true,
                            "flicker",
                            "a part of the picture flickered: it was missing",
                        ),
                        flash,
                    ),
                    Some(flash) => in_hindsight(
                        ConditionReading::new(
                            true,
                            "flicker",
                            format!("the picture flickered, flashing {}", describe(flash.colour)),
                        ),
                        flash,
                    ),
                    None => ConditionReading::new(false, "flicker", "the picture did not flicker"),
                }
            }
            Predicate::Frozen | Predicate::Moves(None) => {
                let has_moved = self.stillness.has_moved(sight) == Some(true);
                self.has_moved |= has_moved;
                let freeze = self.freeze.see(t, has_moved);
                match (predicate, freeze) {
                    (Predicate::Frozen, _) => frozen("the picture", freeze),
                    (_, None) if !self.has_moved => ConditionReading::new(
                        Truth::Absent,
                        "frozen",
                        "nothing in the picture moved",
                    ),
                    _ => ConditionReading {
                        truth: freeze.is_none().into(),
                        ..frozen("the picture", freeze)
                    },
                }
            }
            Predicate::Enters(Manner::Fade) | Predicate::Exits(Manner::Fade) | Predicate::Cuts => {
                self.transitions.read(predicate, view, sight)
            }
            Predicate::Coloured(colour) => match sight.background() {
                Some(rgb) => background(*colour, rgb),
                None => ConditionReading::unknown(
                    "no one colour prevails in the picture",
                    "Name a shape by its colour instead.",
                ),
            },
            _ => return None,
        };
        Some(ConditionReading { rect: reading.rect.or(Some(sight.picture.area)), ..reading })
    }
}

pub(super) fn background(wanted: Colour, rgb: [u8; 3]) -> ConditionReading {
    ConditionReading::new(
        wanted.fits(rgb),
        "wrong_colour",
        format!("the background was {}", describe(rgb)),
    )
    .valued(describe(rgb))
}

/// A number, without decimals that are zero.
fn plain(value: f64) -> String {
    ((value * 100.0).round() / 100.0).to_string()
}

pub(super) fn of_clip(predicate: &Predicate, clip: &Clip) -> Option<ConditionReading> {
    // No file is exactly 5 s long, or has exactly 30 frames a second.
    let roughly = |comparison: &Comparison, seen: f64, wanted: f64, slack: f64| {
        comparison.holds(if (seen - wanted).abs() <= slack { wanted } else { seen }, wanted)
    };
    let (holds, kind, value) = match predicate {
        Predicate::Lasts(comparison, seconds) => {
            let slack = if *comparison == Comparison::Equal {
                (1.01 / clip.frame_rate).clamp(0.1, 0.5)
            } else {
                0.045
            };
            let slack = if matches!(comparison, Comparison::Less | Comparison::More) {
                0.001
            } else {
                slack
            };
            (
                roughly(comparison, clip.duration, *seconds, slack),
                "wrong_duration",
                format!("{} s long", plain(clip.duration)),
            )
        }
        Predicate::FrameRate(comparison, rate) => (
            roughly(comparison, clip.frame_rate, *rate, rate * 0.015),
            "wrong_frame_rate",
            format!("{} fps", plain(clip.frame_rate)),
        ),
        Predicate::Resolution(comparison, width, height) => {
            let fits =
                |seen: u32, wanted: u32| comparison.holds(f64::from(seen), f64::from(wanted));
            // "720p" is the shorter side, upright or not.
            let holds = width.map_or(fits(clip.width.min(clip.height), *height), |width| {
                fits(clip.width, width) && fits(clip.height, *height)
            });
            (holds, "wrong_resolution", format!("{}x{}", clip.width, clip.height))
        }
        Predicate::Proportions(comparison, width, height) => {
            let ratio = |width: u32, height: u32| f64::from(width) / f64::from(height);
            let wanted = ratio(*width, *height);
            // Encoders want even sides, so 854x480 is 16:9.
            let holds = roughly(comparison, ratio(clip.width, clip.height), wanted, wanted * 0.01);
            (holds, "wrong_resolution", format!("{}x{}", clip.width, clip.height))
        }
        Predicate::HasSound => (
            clip.has_sound,
            "wrong_sound",
            if clip.has_sound { "not silent" } else { "silent, with no sound" }.to_owned(),
        ),
        _ => return None,
    };
    Some(ConditionReading::new(holds, kind, format!("the clip was {value}")).valued(value))
}
