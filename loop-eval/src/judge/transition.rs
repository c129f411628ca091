//! Claims about how the whole picture changes: fades, cuts, and the black between them.

use std::sync::Arc;

use super::reading::{ConditionReading, Excuse, FrameView, PastFrames, Truth};
use crate::observation::Picture;
use crate::vision::{PictureMetrics, Ramp};
use loop_formula::Predicate;

/// The most black that belongs to a fade, in seconds.
const LONGEST_BLACK: f64 = 2.0;
/// How long after black the picture has to show that it is fading in.
const RISE: f64 = 0.7;
const OF_A_FADE: &str = "as part of a fade; to allow that, add \"except during fades\"";

/// Black frames, until it is known whether they are those of a fade.
#[derive(Debug)]
struct Darkness {
    past: PastFrames,
    /// The brightness just before them, and whether a fade led from there.
    before: f32,
    has_faded: bool,
    /// The brightness just after them.
    after: Option<f32>,
    excuse: Excuse,
}

#[derive(Debug, Default)]
pub(super) struct Transitions {
    brightness: Ramp,
    contrast: Ramp,
    /// The last picture, and how much of it was new.
    last: Option<(Picture, f32)>,
    darkness: Option<Darkness>,
    /// When a fade was last seen.
    told: Option<f64>,
}

impl Transitions {
    /// Takes a frame that is black or not. Gives the black frames that have just turned out to be
    /// no fade's, and what will say of the present ones whether they are.
    pub(super) fn darkness(
        &mut self,
        view: &FrameView<'_>,
        sight: &PictureMetrics<'_>,
        is_black: bool,
    ) -> (Option<PastFrames>, Option<Excuse>) {
        let (t, level) = (view.t, if is_black { 0.0 } else { sight.brightness() });
        let before = self.brightness.last();
        self.brightness.push(t, level);
        let interrupted =
            self.darkness.take_if(|it| is_black && it.after.is_some()).filter(|it| !it.has_faded);
        if is_black && self.darkness.is_none() {
            let (past, has_faded) =
                (PastFrames { start: t, end: t, frames: 0 }, self.brightness.sunk(0.1).is_some());
            self.darkness =
                Some(Darkness { past, before, has_faded, after: None, excuse: Arc::default() });
        }
        let Some(own) = &mut self.darkness else { return (None, None) };
        if own.after.is_none() {
            (own.past.end, own.past.frames) = (t, own.past.frames + u64::from(is_black));
            own.after = (!is_black).then_some(level);
        }
        let is_long = own.past.end - own.past.start > LONGEST_BLACK;
        // A black frame in the middle of a fade is no part of it.
        let is_rising = own.after.is_some_and(|after| {
            level >= 1.8 * after && !(0.4 * after..2.0 * after).contains(&own.before)
        });
        let is_of_fade = !is_long && (own.has_faded && (!is_black || view.is_last) || is_rising);
        // A game's recording may end at any frame, so there a cut to black is told at once.
        let is_abrupt = !own.has_faded
            && (view.is_last || view.left.is_none() && own.before > 0.0 || t - own.past.end > RISE);
        let (past, excuse) = (own.past, Arc::clone(&own.excuse));
        if is_of_fade {
            excuse.get_or_init(|| OF_A_FADE);
        }
        self.darkness.take_if(|it| is_of_fade || it.after.is_some() && (is_long || is_abrupt));
        let fault = Some(past).filter(|_| !is_of_fade && (is_long || is_abrupt));
        (interrupted.map(|it| it.past).or(fault), Some(excuse))
    }

    /// Reads a fade of the whole picture, or a cut.
    pub(super) fn read(
        &mut self,
        predicate: &Predicate,
        view: &FrameView<'_>,
        sight: &PictureMetrics<'_>,
    ) -> ConditionReading {
        let t = view.t;
        if *predicate == Predicate::Cuts {
            let before = self.last.as_ref().and_then(|(picture, ..)| PictureMetrics::new(picture));
            let change = before.map_or(0.0, |before| sight.change_from(&before));
            let earlier = self.last.replace((sight.picture.clone(), change)).map_or(0.0, |it| it.1);
            let is_cut = change >= 0.6 && earlier < 0.25 * change;
            return ConditionReading::new(
                is_cut,
                "hard_cut",
                if is_cut {
                    "the picture changed in a hard cut"
                } else {
                    "the picture had no hard cut"
                },
            );
        }
        self.brightness.push(t, sight.brightness());
        self.contrast.push(t, sight.contrast());
        let is_entrance = matches!(predicate, Predicate::Enters(_));
        let floor = if view.is_last { 0.3 } else { 0.08 };
        let start = |ramp: &Ramp| if is_entrance { ramp.risen(0.12) } else { ramp.sunk(floor) };
        let start = start(&self.brightness)
            .or(start(&self.contrast))
            .filter(|start| self.told.replace(t).is_none_or(|told| *start > told));
        let way = if is_entrance { "in" } else { "out" };
        let past = start.map(|start| PastFrames { start, end: t, frames: 1 });
        // The end shows no fade in that is missing, and so the first frame speaks for that.
        let is_first = self.last.replace((sight.picture.clone(), 0.0)).is_none();
        let truth = if past.is_none() && is_entrance && !is_first {
            Truth::Absent
        } else {
            past.is_some().into()
        };
        let said = if past.is_some() {
            format!("the picture faded {way}")
        } else {
            format!("the picture did not fade {way}")
        };
        ConditionReading { past, ..ConditionReading::new(truth, "wrong_transition", said) }
    }
}
