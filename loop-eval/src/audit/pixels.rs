//! Tells ink from what is behind it, by comparing two pictures of one screen.

use std::ops::Range;

use image::RgbImage;

use crate::scene::Rect;

pub(super) type Rgb = [u8; 3];

/// A rectangle of whole pixels that is inside the pictures.
#[derive(Debug, Clone)]
pub(super) struct Patch {
    pub(super) xs: Range<u32>,
    pub(super) ys: Range<u32>,
}

impl Patch {
    pub(super) fn of(rect: Rect, image: &RgbImage) -> Self {
        let span = |from: f32, to: f32, limit: u32| {
            (from.round() as u32).min(limit)..(to.round() as u32).min(limit)
        };
        let (width, height) = image.dimensions();
        Self { xs: span(rect.x, rect.right(), width), ys: span(rect.y, rect.bottom(), height) }
    }

    pub(super) fn points(&self) -> impl Iterator<Item = (u32, u32)> {
        self.ys.clone().flat_map(|y| self.xs.clone().map(move |x| (x, y)))
    }
}

pub(super) fn at(image: &RgbImage, (x, y): (u32, u32)) -> Rgb {
    let start = 3 * (y as usize * image.width() as usize + x as usize);
    match image.as_raw().get(start..start + 3) {
        Some(&[r, g, b]) => [r, g, b],
        _ => [0; 3],
    }
}

/// How far two pictures differ in a pixel, from 0 to 255.
pub(super) fn difference(a: &RgbImage, b: &RgbImage, point: (u32, u32)) -> u8 {
    let (a, b) = (at(a, point), at(b, point));
    a[0].abs_diff(b[0]).max(a[1].abs_diff(b[1])).max(a[2].abs_diff(b[2]))
}

/// Whether any glyph shows in a rectangle.
pub(super) fn has_ink(plain: &RgbImage, bare: &RgbImage, rect: Rect) -> bool {
    Patch::of(rect, plain).points().any(|point| difference(plain, bare, point) >= 3)
}
