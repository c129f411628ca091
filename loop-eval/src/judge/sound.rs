//! Claims about a clip's sound, moment by moment.

use super::reading::{ConditionReading, FrameView, PastFrames, Truth};
use crate::observation::SoundLevel;
use crate::vision::Ramp;
use loop_formula::Sound;

/// Below so many decibels it is silent; and below the second, if it has been louder by the third.
const SILENCE: (i8, i8, i8) = (-52, -42, 32);
/// A fade is seen in the peaks of stretches of so many moments, which hides a beat.
const STRETCH: usize = 12;
/// Sound that is back within so many seconds has not ended.
const PAUSE: f64 = 0.3;

#[derive(Debug, Default)]
pub(super) struct SoundWatch {
    loudest: Option<i8>,
    /// Since when it has been silent.
    silent: Option<f64>,
    /// The amplitudes of the stretch so far, and the peaks of those before since it was last silent.
    stretch: Vec<f32>,
    ramp: Ramp,
    /// When the sound last began after a silence, until it is known whether that was a fade.
    began: Option<f64>,
    is_sounding: bool,
}

impl SoundWatch {
    pub(super) fn read(&mut self, wanted: Sound, view: &FrameView<'_>) -> Option<ConditionReading> {
        let Some(levels) = view.sound else {
            return Some(ConditionReading::unknown(
                "only a video file's sound is recorded",
                "Write what is on screen instead.",
            ));
        };
        let (mut is_heard, mut fade) = (false, None);
        for (n, level) in levels.iter().enumerate() {
            let t = view.t + n as f64 * SoundLevel::SECONDS;
            let loudest = self.loudest.insert(self.loudest.unwrap_or(i8::MIN).max(level.decibels));
            let is_silent = level.decibels < SILENCE.0
                || level.decibels < SILENCE.1.min(loudest.saturating_sub(SILENCE.2));
            self.silent = self.silent.or(Some(t)).filter(|_| is_silent);
            is_heard |= !is_silent;
            let found = self.follow(wanted, t, *level, view.is_last && n + 1 == levels.len());
            fade = fade.filter(|it: &ConditionReading| it.is(Truth::True)).or(found);
        }
        let last = levels.last()?;
        Some(match wanted {
            Sound::Silent => match self.silent.filter(|_| !is_heard) {
                Some(start) => ConditionReading {
                    past: Some(PastFrames { start, end: view.t, frames: 1 }),
                    ..ConditionReading::new(true, "silence", "the sound was silent, a gap")
                },
                None => ConditionReading::new(
                    false,
                    "silence",
                    format!(
                        "there was sound ({} dB)",
                        levels.iter().map(|it| it.decibels).max().unwrap_or(last.decibels)
                    ),
                ),
            },
            Sound::Clipped => match levels.iter().any(|it| it.is_saturated) {
                true => {
                    ConditionReading::new(true, "sound_clipped", "the sound clipped at full scale")
                }
                false if self.loudest < Some(SILENCE.0) => {
                    ConditionReading::new(Truth::Absent, "sound_clipped", "the clip was silent")
                }
                false => ConditionReading::new(false, "sound_clipped", "the sound did not clip"),
            },
            Sound::FadesIn | Sound::FadesOut => fade.unwrap_or_else(|| {
                let truth =
                    if self.loudest < Some(SILENCE.0) { Truth::False } else { Truth::Absent };
                ConditionReading::new(truth, "wrong_sound", "the sound neither began nor ended")
            }),
        })
    }

    /// Takes a moment, and tells how the sound began or ended once that is known.
    fn follow(
        &mut self,
        wanted: Sound,
        t: f64,
        level: SoundLevel,
        is_last: bool,
    ) -> Option<ConditionReading> {
        let told = |start: Option<f64>, otherwise: f64, words: [&str; 2]| {
            let past = Some(PastFrames { start: start.unwrap_or(otherwise), end: t, frames: 1 });
            ConditionReading {
                past,
                ..ConditionReading::new(
                    start.is_some(),
                    "wrong_sound",
                    words[usize::from(start.is_none())],
                )
            }
        };
        if self.silent.is_none() && !std::mem::replace(&mut self.is_sounding, true) {
            (self.began, self.ramp) = (Some(t), Ramp::default());
            self.stretch.clear();
        }
        if self.is_sounding && self.silent.is_none() {
            self.stretch.push(10f32.powf(f32::from(level.decibels) / 20.0));
        }
        let is_over =
            self.is_sounding && (is_last || self.silent.is_some_and(|since| t - since >= PAUSE));
        if self.stretch.len() == STRETCH || is_over && self.stretch.len() > STRETCH / 3 {
            self.ramp.push(t, self.stretch.drain(..).fold(0.0, f32::max));
        }
        self.is_sounding &= !is_over;
        match (wanted, self.began) {
            (Sound::FadesOut, _) if is_over => Some(told(
                self.ramp.sunk(0.45),
                self.silent.unwrap_or(t),
                ["the sound faded out", "the sound stopped with no fade"],
            )),
            (Sound::FadesIn, Some(began)) => {
                let risen =
                    self.ramp.risen(0.45).filter(|start| start - began < 0.6).map(|_| began);
                self.began.take_if(|_| risen.is_some() || is_over || t - began > 3.5)?;
                Some(told(risen, began, ["the sound faded in", "the sound began with no fade"]))
            }
            _ => None,
        }
    }
}
