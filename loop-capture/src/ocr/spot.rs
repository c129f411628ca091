//! Decides which of the readings in a picture are its text, and how far to trust each.

use std::sync::Arc;

use loop_eval::TextSource;

use super::area::Area;
use super::engine::Recognition;
use super::layout::Strip;
use super::lines::TextLine;
use super::memory::KnownCrop;

/// Writing that cannot be read counts only once it has stood this long. Until then it is a moment
/// of a transition, which a person does not read either.
const STANDING: f64 = 0.3;
/// The confidence below which writing that stands could say anything.
const GUESS: f32 = 0.45;
/// The confidence that tiny writing needs, and a scrap of a word on a busy ground.
const CERTAIN: f32 = 0.8;
/// Writing up to this many pixels high is tiny.
const TINY: i32 = 6;
/// Stands for writing of which nothing could be read.
const ILLEGIBLE: &str = "\u{fffd}";

/// What may be a line in one picture.
#[derive(Debug, Clone)]
pub(super) struct Spot {
    pub(super) strip: Strip,
    /// Where its ink is.
    pub(super) area: Area,
    pub(super) sample: Arc<KnownCrop>,
    /// Since when a line of its size has been about here.
    pub(super) since: f64,
}

/// The lines of the picture at `t`. Of several in one place, the one that says the most stays.
pub(super) fn lines(spots: &[Spot], t: f64, bounds: Area) -> Vec<TextLine> {
    let read: Vec<_> = spots.iter().filter_map(|spot| Some((spot.area, spot.says(t)?))).collect();
    let worth = |index: usize| {
        let (text, confidence) = read[index].1;
        (letters(text) as f32 * confidence.powi(3), index)
    };
    let is_best = |index: &usize| {
        let mut rivals = (0..read.len()).filter(|other| read[*other].0.rivals(read[*index].0));
        rivals.all(|other| worth(other) <= worth(*index))
    };
    let (across, down) = (bounds.width() as f32, bounds.height() as f32);
    let line = |(area, (text, confidence)): (Area, (&str, f32))| TextLine {
        text: text.to_owned(),
        confidence,
        place: [
            area.left as f32 / across,
            area.top as f32 / down,
            area.width() as f32 / across,
            area.height() as f32 / down,
        ],
    };
    (0..read.len()).filter(is_best).map(|index| line(read[index])).collect()
}

fn letters(text: &str) -> usize {
    text.chars().filter(|c| c.is_alphanumeric()).count()
}

impl Spot {
    /// Its text and its confidence at `t`, unless it is no writing at all.
    fn says(&self, t: f64) -> Option<(&str, f32)> {
        let Recognition { text, confidence } = self.sample.reading.get()?;
        let (letters, is_plain) = (letters(text), self.strip.ground.is_plain);
        let is_guess = *confidence < if self.area.height() <= TINY { CERTAIN } else { GUESS };
        let stands = is_plain && self.strip.is_wide() && t - self.since >= STANDING;
        if is_guess && stands && self.sample.crop.could_be_writing() {
            return Some((if letters > 0 { text } else { ILLEGIBLE }, 0.0));
        }
        let needed = match letters {
            0 => return None,
            1 if is_plain => TextSource::SURE,
            1 => return None,
            2 if !is_plain => CERTAIN,
            _ => TextSource::LEGIBLE,
        };
        (*confidence >= needed).then_some((text, *confidence))
    }
}
