//! Frame metrics: what a picture shows, and how it differs from those before it.
//!
//! Pictures are small (at most 480x270), and the loops over them run on raw bytes so that they vectorise.

mod blobs;
mod flicker;
mod shapes;
mod stillness;

use std::cell::OnceCell;

use image::RgbImage;

pub(crate) use self::flicker::{Flash, FlickerWatch};
pub(crate) use self::shapes::{Figure, ShapeTracker};
pub(crate) use self::stillness::Stillness;
use crate::observation::Picture;
use loop_formula::Colour;

/// The brightest that a channel of a black pixel is, compression allowed for.
const BLACK: u8 = 12;
/// The least difference in a channel that is not noise.
const NOISE: u8 = 14;
/// The share of a picture that a speck may take without making it any less black or blank.
const SPECK: f32 = 0.0001;
/// The columns and rows of the grid on which a picture's colours are sampled.
const SAMPLES: (u32, u32) = (48, 27);

/// One frame's picture, with each metric worked out when it is first asked for.
pub(crate) struct Sight<'a> {
    pub(crate) picture: &'a Picture,
    lit: OnceCell<f32>,
    commonest: OnceCell<[u8; 3]>,
    samples: OnceCell<Vec<[u8; 3]>>,
}

impl<'a> Sight<'a> {
    /// Nothing for a picture without pixels.
    pub(crate) fn new(picture: &'a Picture) -> Option<Self> {
        (!picture.image.is_empty()).then(|| Self {
            picture,
            lit: OnceCell::new(),
            commonest: OnceCell::new(),
            samples: OnceCell::new(),
        })
    }

    fn image(&self) -> &'a RgbImage {
        &self.picture.image
    }

    /// The share of its channel values that are brighter than black.
    fn lit(&self) -> f32 {
        *self.lit.get_or_init(|| {
            let count = |chunk: &[u8]| differing(chunk, &[0; 4096], BLACK + 1);
            self.image().chunks(4096).map(count).sum::<usize>() as f32 / self.image().len() as f32
        })
    }

    /// Whether nothing at all is lit. A dark theme is not black, and nor is a title on black.
    pub(crate) fn is_black(&self) -> bool {
        self.samples().iter().filter(|rgb| distance(**rgb, [0; 3]) > BLACK).count() < 3
            && self.lit() <= SPECK
    }

    /// Whether more than a speck of it differs by this much from the colour of the rest.
    fn has_contrast(&self, enough: u8) -> bool {
        let base = self.commonest();
        // Most pictures are settled by their samples, each of which stands for far more than a speck.
        if self.samples().iter().filter(|rgb| distance(**rgb, base) >= enough).count() >= 3 {
            return true;
        }
        let (plain, mut beyond) = (base.repeat(1024), 0);
        let allowed = (self.image().len() as f32 * SPECK) as usize;
        self.image().chunks(plain.len()).any(|chunk| {
            beyond += differing(chunk, &plain, enough);
            beyond > allowed
        })
    }

    /// Whether it is all one colour.
    pub(crate) fn is_blank(&self) -> bool {
        !self.has_contrast(NOISE)
    }

    fn samples(&self) -> &[[u8; 3]] {
        self.samples.get_or_init(|| {
            let (image, (columns, rows)) = (self.image(), SAMPLES);
            let at = |index: u32, count: u32, length: u32| (2 * index + 1) * length / (2 * count);
            let sample = |index: u32| {
                image
                    .get_pixel(
                        at(index % columns, columns, image.width()),
                        at(index / columns, rows, image.height()),
                    )
                    .0
            };
            (0..columns * rows).map(sample).collect()
        })
    }

    /// The colour that covers most of it.
    pub(crate) fn commonest(&self) -> [u8; 3] {
        *self
            .commonest
            .get_or_init(|| commonest(self.samples().iter().copied()).unwrap_or_default())
    }

    /// The colour behind what it shows, inside any black bars. Nothing if no colour prevails.
    pub(crate) fn background(&self) -> Option<[u8; 3]> {
        let is_black = |rgb: &[u8; 3]| rgb.iter().all(|channel| *channel <= BLACK);
        let columns = SAMPLES.0 as usize;
        let all = self.samples();
        let rows_inside = all
            .chunks(columns)
            .filter(|row| !row.iter().all(is_black))
            .flatten()
            .copied()
            .collect::<Vec<_>>();
        let is_bar = |column: usize| all.iter().skip(column).step_by(columns).all(is_black);
        let bars: Vec<bool> = (0..columns).map(is_bar).collect();
        let columns_inside = all
            .iter()
            .enumerate()
            .filter(|(at, _)| !bars[at % columns])
            .map(|(_, rgb)| *rgb)
            .collect::<Vec<_>>();
        let is_picture = |inside: &&Vec<[u8; 3]>| {
            inside.len() * 4 > all.len()
                && inside.iter().filter(|rgb| is_black(rgb)).count() * 20 < inside.len()
        };
        let inside =
            [&rows_inside, &columns_inside].into_iter().find(is_picture).map_or(all, Vec::as_slice);
        // By name, so that a gradient of blues is blue.
        let mut names: Vec<(Colour, usize)> = Vec::new();
        for name in inside.iter().map(|rgb| Colour::of(*rgb)) {
            match names.iter_mut().find(|(known, _)| *known == name) {
                Some((_, count)) => *count += 1,
                None => names.push((name, 1)),
            }
        }
        let (name, count) = names.into_iter().max_by_key(|(_, count)| *count)?;
        commonest(inside.iter().copied().filter(|rgb| Colour::of(*rgb) == name))
            .filter(|_| count * 5 >= inside.len() * 2)
    }
}

/// How many of the values in two chunks of under 64 KB differ by this much.
fn differing(a: &[u8], b: &[u8], enough: u8) -> usize {
    let each = a.iter().zip(b).map(|(a, b)| u16::from(a.abs_diff(*b) >= enough));
    usize::from(each.fold(0, u16::wrapping_add))
}

/// The largest difference in any channel.
fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// A colour from the largest group of nearly equal ones.
fn commonest(colours: impl Iterator<Item = [u8; 3]>) -> Option<[u8; 3]> {
    let bin = |rgb: &[u8; 3]| rgb.map(|channel| channel >> 4);
    let mut colours: Vec<[u8; 3]> = colours.collect();
    colours.sort_unstable_by_key(|rgb| (bin(rgb), *rgb));
    colours
        .chunk_by(|a, b| bin(a) == bin(b))
        .max_by_key(|group| group.len())
        .map(|group| group[group.len() / 2])
}
