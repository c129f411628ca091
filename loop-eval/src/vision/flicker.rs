//! Flicker: the picture jumps to something else, and within a moment jumps away again.
//!
//! A cut is one jump, and a fade is none. So a flash must begin and end abruptly, and either the
//! picture comes back as it was, or the flash itself is empty.

use super::dropout::DropoutWatch;
use super::{PictureMetrics, distance};
use crate::scene::Rect;

/// The longest that a flash lasts, in seconds or, where frames are slow, in frames.
const LONGEST: (f64, u64) = (0.26, 1);
/// The least change of the mean colour that is a jump.
const JUMP: f32 = 6.0;
/// The least share of the picture that a jump changes.
const SHARE: f32 = 0.12;
/// How many times faster than the change before it a jump is.
const ABRUPT: f32 = 3.0;
/// The contrast that a picture has lost at a stroke if the next one is blank.
const VIVID: u8 = 60;

/// A flash that is over.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Flash {
    pub(crate) start: f64,
    pub(crate) end: f64,
    pub(crate) frames: u64,
    /// What the changed part turned to.
    pub(crate) colour: [u8; 3],
    /// Whether all but a trace, such as a score, was black.
    pub(crate) is_black: bool,
    /// Where it was, unless that is everywhere.
    pub(crate) part: Option<Rect>,
}

/// What is kept of a picture.
#[derive(Debug, Clone)]
struct PictureSummary {
    t: f64,
    samples: Vec<[u8; 3]>,
    mean: [f32; 3],
    is_blank: bool,
    is_vivid: bool,
    /// How fast the mean colour changed on the way to it, a second.
    rate: f32,
}

impl PictureSummary {
    fn shift(&self, other: &Self) -> f32 {
        (0..3).map(|channel| (self.mean[channel] - other.mean[channel]).abs()).fold(0.0, f32::max)
    }

    /// The samples that differ from another's.
    fn changed<'a>(&'a self, other: &'a Self) -> impl Iterator<Item = [u8; 3]> + 'a {
        self.samples
            .iter()
            .zip(&other.samples)
            .filter(|(a, b)| distance(**a, **b) >= 8)
            .map(|(own, _)| *own)
    }

    fn is_jump_from(&self, before: &Self) -> bool {
        self.shift(before) >= JUMP
            && self.changed(before).count() as f32 >= SHARE * self.samples.len() as f32
    }
}

#[derive(Debug, Default)]
pub(crate) struct FlickerWatch {
    last: Option<PictureSummary>,
    /// The picture before a jump that may be a flash, the one that it jumped to, and the flash so far.
    pending: Option<(PictureSummary, PictureSummary, Flash)>,
    dropouts: DropoutWatch,
}

impl FlickerWatch {
    /// The same as [`see`](Self::see), where a flash may also be in a small part of the picture.
    pub(crate) fn see_closely(&mut self, t: f64, sight: &PictureMetrics<'_>) -> Option<Flash> {
        let dropout = self.dropouts.see(t, sight);
        self.see(t, sight).or(dropout)
    }

    /// Takes the next picture, and gives the flash that it ends.
    pub(crate) fn see(&mut self, t: f64, sight: &PictureMetrics<'_>) -> Option<Flash> {
        let samples = sight.samples().to_vec();
        let mean = std::array::from_fn(|channel| {
            samples.iter().map(|rgb| f32::from(rgb[channel])).sum::<f32>() / samples.len() as f32
        });
        let is_vivid = sight.has_contrast(VIVID);
        let mut now = PictureSummary {
            t,
            samples,
            mean,
            is_blank: !is_vivid && sight.is_blank(),
            is_vivid,
            rate: 0.0,
        };
        let Some(last) = self.last.take() else {
            self.last = Some(now);
            return None;
        };
        now.rate = now.shift(&last) / (t - last.t).max(1e-3) as f32;
        let jumps = now.is_jump_from(&last);
        self.pending.take_if(|(.., flash)| t - flash.start > LONGEST.0 && flash.frames > LONGEST.1);
        let ended = self.pending.take_if(|(before, first, _)| {
            let is_back = now.shift(before) < 0.4 * first.shift(before)
                && jumps
                && now.shift(&last) > 0.5 * first.shift(before);
            is_back
                || (first.is_blank && last.is_blank && (now.is_vivid || (jumps && !now.is_blank)))
        });
        let has_ended_black = ended.is_none()
            && jumps
            && self.pending.as_ref().is_some_and(|(before, first, flash)| {
                flash.is_black && now.shift(&last) > 0.5 * first.shift(before)
            });
        let ended = ended.or_else(|| self.pending.take_if(|_| has_ended_black));
        if let Some((.., flash)) = &mut self.pending {
            flash.frames += 1;
        } else if ended.is_none()
            && ((jumps && now.rate > ABRUPT * last.rate) || (now.is_blank && last.is_vivid))
        {
            let colour = super::commonest(now.changed(&last).filter(|_| jumps))
                .unwrap_or_else(|| sight.commonest());
            let flash = Flash {
                start: t,
                end: t,
                frames: 1,
                colour,
                is_black: sight.lit() < 0.03
                    && now.mean.iter().sum::<f32>() < last.mean.iter().sum(),
                part: None,
            };
            self.pending = Some((last, now.clone(), flash));
        }
        // In a strobe, the jump that ends one flash is no reason to doubt the next.
        if ended.is_some() {
            now.rate = 0.0;
        }
        self.last = Some(now);
        ended.map(|(.., flash)| Flash { end: t, ..flash })
    }
}
