//! Patches of one colour in a picture.

use image::{GrayImage, Luma, RgbImage};
use imageproc::region_labelling::{Connectivity, connected_components};

use super::distance;
use crate::scene::Rect;
use loop_formula::Colour;

/// The fewest pixels in a patch.
const LEAST_AREA: u32 = 4;
/// How far from the background's colour a shape's is.
const APART: u8 = 40;

/// Which colours count, at five bits a channel.
#[derive(Debug, Clone)]
pub(super) struct Palette(Vec<bool>);

impl Palette {
    fn of(fits: impl Fn([u8; 3]) -> bool) -> Self {
        let rgb = |index: usize| [10, 5, 0].map(|shift| ((index >> shift & 31) << 3 | 4) as u8);
        Self((0..1 << 15).map(|index| fits(rgb(index))).collect())
    }

    /// What has a name and is not a mere tint of it, as the soft edge of some other shape may be.
    pub(super) fn named(colour: Colour) -> Self {
        let is_grey = matches!(
            colour,
            Colour::Black
                | Colour::White
                | Colour::Grey
                | Colour::Dark
                | Colour::Light
                | Colour::Exact(_)
        );
        let is_strong = |rgb: [u8; 3]| {
            rgb.iter().max().zip(rgb.iter().min()).is_some_and(|(max, min)| max - min >= 48)
        };
        Self::of(|rgb| colour.fits(rgb) && (is_grey || is_strong(rgb)))
    }

    pub(super) fn near(colour: [u8; 3]) -> Self {
        Self::of(|rgb| distance(rgb, colour) < APART)
    }

    fn has(&self, [r, g, b]: [u8; 3]) -> bool {
        self.0[usize::from(r >> 3) << 10 | usize::from(g >> 3) << 5 | usize::from(b >> 3)]
    }
}

/// A connected patch, in the picture's pixels.
#[derive(Debug, Clone, Copy)]
pub(super) struct Blob {
    pub(super) rect: Rect,
    pub(super) area: f32,
    /// Its centre of mass, which moves by less than a pixel where its box cannot.
    pub(super) centre: (f32, f32),
    /// The share of its box that lies inside its outline.
    pub(super) fill: f32,
    pub(super) colour: [u8; 3],
}

/// The patches in these colours that stand out from the background.
pub(super) fn find(image: &RgbImage, palette: &Palette, background: [u8; 3]) -> Vec<Blob> {
    let counts = |rgb: [u8; 3]| palette.has(rgb) && distance(rgb, background) >= APART;
    let points: Vec<(u32, u32)> = image
        .enumerate_pixels()
        .filter(|(.., pixel)| counts(pixel.0))
        .map(|(x, y, _)| (x, y))
        .collect();
    let Some([left, top, right, bottom]) = bounds(&points) else { return Vec::new() };
    // Labelling costs by the area, so only the part that has the colour is labelled.
    let mut mask = GrayImage::new(right - left + 2, bottom - top + 2);
    points.iter().for_each(|(x, y)| mask.put_pixel(x - left, y - top, Luma([1])));
    let labels = connected_components(&mask, Connectivity::Eight, Luma([0]));
    let mut patches: Vec<Vec<(u32, u32)>> = Vec::new();
    for (x, y) in points {
        let label = labels.get_pixel(x - left, y - top).0[0] as usize;
        patches.resize_with(patches.len().max(label + 1), Vec::new);
        patches[label].push((x, y));
    }
    patches
        .iter()
        .filter(|patch| patch.len() as u32 >= LEAST_AREA)
        .filter_map(|patch| measure(image, patch))
        .collect()
}

fn bounds(points: &[(u32, u32)]) -> Option<[u32; 4]> {
    let boxes = points.iter().map(|&(x, y)| [x, y, x, y]);
    boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])])
}

/// `patch` is in reading order.
fn measure(image: &RgbImage, patch: &[(u32, u32)]) -> Option<Blob> {
    let [left, top, right, bottom] = bounds(patch)?;
    let rect = Rect {
        x: left as f32,
        y: top as f32,
        width: (right - left + 1) as f32,
        height: (bottom - top + 1) as f32,
    };
    let spanned: u32 =
        patch.chunk_by(|a, b| a.1 == b.1).map(|row| row[row.len() - 1].0 - row[0].0 + 1).sum();
    let area = patch.len() as f32;
    let (x, y) =
        patch.iter().fold((0.0, 0.0), |(x, y), point| (x + point.0 as f32, y + point.1 as f32));
    let middle = patch[patch.len() / 2];
    Some(Blob {
        rect,
        area,
        centre: (x / area + 0.5, y / area + 0.5),
        fill: spanned as f32 / (rect.width * rect.height),
        colour: super::commonest(
            patch
                .iter()
                .step_by(patch.len() / 64 + 1)
                .chain([&middle])
                .map(|(x, y)| image.get_pixel(*x, *y).0),
        )?,
    })
}

/// The colour of the one thing that moved between two pictures. An error if several did.
pub(super) fn mover(
    before: &RgbImage,
    now: &RgbImage,
    samples: &[[u8; 3]],
) -> Result<Option<[u8; 3]>, ()> {
    if before.dimensions() != now.dimensions() {
        return Ok(None);
    }
    let pairs = now.enumerate_pixels().zip(before.pixels());
    let changed: Vec<(u32, u32)> = pairs
        .filter(|((.., a), b)| distance(a.0, b.0) >= APART)
        .map(|((x, y, _), _)| (x, y))
        .collect();
    // What it uncovered has the colour of much else in the picture.
    let is_rare = |rgb: &[u8; 3]| {
        samples.iter().filter(|sample| distance(**sample, *rgb) < APART).count() * 10
            < samples.len()
    };
    let arrived = changed
        .iter()
        .step_by(changed.len() / 256 + 1)
        .map(|(x, y)| now.get_pixel(*x, *y).0)
        .filter(is_rare);
    let Some(colour) = super::commonest(arrived).filter(|_| changed.len() >= 12) else {
        return Ok(None);
    };
    let palette = Palette::near(colour);
    let everywhere =
        [before, now].map(|image| find(image, &palette, colour.map(|channel| channel ^ 128)));
    let holds = |blob: &Blob, &(x, y): &(u32, u32)| {
        blob.rect.intersects(&Rect {
            x: x as f32 - 3.0,
            y: y as f32 - 3.0,
            width: 7.0,
            height: 7.0,
        })
    };
    let busiest = |blobs: &Vec<Blob>| {
        blobs
            .iter()
            .copied()
            .max_by_key(|blob| changed.iter().filter(|point| holds(blob, point)).count())
    };
    let (Some(from), Some(to)) = (busiest(&everywhere[0]), busiest(&everywhere[1])) else {
        return Ok(None);
    };
    let explained = changed.iter().filter(|point| holds(&from, point) || holds(&to, point)).count();
    if explained * 10 >= changed.len() * 7 { Ok(Some(to.colour)) } else { Err(()) }
}
