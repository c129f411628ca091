//! Frame metrics: what a picture shows, and how it differs from those before it.
//!
//! Pictures are small (at most 480x270), and the loops over them run on raw bytes so that they vectorise.

mod dropout;
mod figure;
mod flicker;
mod inks;
mod likeness;
mod outline;
mod pieces;
mod player;
mod ramp;
mod shapes;
mod stillness;
mod track;
mod tracker;

use std::cell::OnceCell;

use image::RgbImage;

pub(crate) use self::figure::{Figure, FigureKind, gap};
pub(crate) use self::flicker::{Flash, FlickerWatch};
pub(crate) use self::likeness::Likeness;
pub(crate) use self::outline::ShapeForm;
pub(crate) use self::ramp::Ramp;
pub(crate) use self::stillness::Stillness;
pub(crate) use self::track::{Absence, EntryOrExit, Track, along, room, side};
pub(crate) use self::tracker::{Tracker, is_same_line};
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
/// A finer one, which a caption does not slip through.
const FINE_SAMPLES: (u32, u32) = (96, 54);

/// One frame's picture, with each metric worked out when it is first asked for.
pub(crate) struct PictureMetrics<'a> {
    pub(crate) picture: &'a Picture,
    lit: OnceCell<f32>,
    commonest: OnceCell<[u8; 3]>,
    samples: OnceCell<Vec<[u8; 3]>>,
    fine_samples: OnceCell<Vec<[u8; 3]>>,
}

impl<'a> PictureMetrics<'a> {
    /// Nothing for a picture without pixels.
    pub(crate) fn new(picture: &'a Picture) -> Option<Self> {
        (!picture.image.is_empty()).then(|| Self {
            picture,
            lit: OnceCell::new(),
            commonest: OnceCell::new(),
            samples: OnceCell::new(),
            fine_samples: OnceCell::new(),
        })
    }

    fn image(&self) -> &'a RgbImage {
        &self.picture.image
    }

    fn pixels(&self) -> &'a [[u8; 3]] {
        self.image().as_chunks().0
    }

    /// The size of a pixel, in the units of the observations.
    pub(crate) fn unit(&self) -> f32 {
        self.picture.area.width / self.image().width() as f32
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
        self.samples.get_or_init(|| self.grid(SAMPLES))
    }

    fn fine_samples(&self) -> &[[u8; 3]] {
        self.fine_samples.get_or_init(|| self.grid(FINE_SAMPLES))
    }

    fn grid(&self, (columns, rows): (u32, u32)) -> Vec<[u8; 3]> {
        let ((width, height), pixels) = (self.image().dimensions(), self.pixels());
        let along = |count: u32, length: u32| {
            (0..count).map(move |index| ((2 * index + 1) * length / (2 * count)) as usize)
        };
        let columns: Vec<usize> = along(columns, width).collect();
        let mut samples = Vec::with_capacity(columns.len() * rows as usize);
        for row in along(rows, height).map(|y| &pixels[y * width as usize..]) {
            samples.extend(columns.iter().map(|x| row[*x]));
        }
        samples
    }

    /// How far it is from black, on the whole.
    pub(crate) fn brightness(&self) -> f32 {
        self.mean_distance([0; 3], BLACK / 2)
    }

    /// How far it is from being blank, on the whole.
    pub(crate) fn contrast(&self) -> f32 {
        self.mean_distance(self.commonest(), BLACK / 2)
    }

    fn mean_distance(&self, from: [u8; 3], noise: u8) -> f32 {
        let each = self
            .fine_samples()
            .iter()
            .map(|it| u32::from(distance(*it, from).saturating_sub(noise)));
        each.sum::<u32>() as f32 / self.fine_samples().len() as f32
    }

    /// The share of all that it or another picture shows which differs between them.
    pub(crate) fn change_from(&self, other: &PictureMetrics<'_>) -> f32 {
        let (own, theirs) = (self.commonest(), other.commonest());
        let pairs = || self.fine_samples().iter().zip(other.fine_samples());
        // A step of a fade takes each only a part of the way.
        let is_changed =
            |a, b| distance(a, b) >= 50.max(distance(a, own).max(distance(b, theirs)) / 4 * 3);
        let changed = pairs().filter(|(a, b)| is_changed(**a, **b)).count();
        let shown =
            pairs().filter(|(a, b)| distance(**a, own).max(distance(**b, theirs)) >= 50).count();
        changed as f32 / shown.max(changed).max(self.fine_samples().len() / 100) as f32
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
pub(crate) fn distance(a: [u8; 3], b: [u8; 3]) -> u8 {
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

/// The colours that each make up a good part of some, the commonest first.
fn main_colours(colours: Vec<[u8; 3]>) -> Vec<[u8; 3]> {
    let (count, mut main) = (colours.len(), Vec::new());
    // By name, so that the lit and the shaded side of a ball are one.
    let mut names: Vec<(Colour, Vec<[u8; 3]>)> = Vec::new();
    for colour in colours {
        let name = Colour::of(colour);
        match names.iter_mut().find(|(known, _)| *known == name) {
            Some((_, all)) => all.push(colour),
            None => names.push((name, vec![colour])),
        }
    }
    names.sort_by_key(|(_, all)| std::cmp::Reverse(all.len()));
    for (_, all) in names {
        if main.is_empty() || all.len() * 5 >= count {
            main.extend(commonest(all.into_iter()));
        }
    }
    main
}
