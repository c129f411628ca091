//! The row of cells in the top left corner of a page's picture, which tells the frame that it shows.
//! `browser/probe/stamp.js` draws it.

use image::{GrayImage, ImageFormat, RgbImage};

const CELLS: u32 = 24;
const CELL_WIDTH: u32 = 3;
const WIDTH: u32 = CELLS * CELL_WIDTH;
const HEIGHT: u32 = 2;
/// The side of a JPEG's blocks, and how far a sharp edge in one puts its other pixels off.
const BLOCK: u32 = 8;
const RIPPLE: u8 = 28;
/// The least difference between black and white, which a veil over the page lessens.
const CONTRAST: f32 = 24.0;
/// More than the first blocks of a picture can take up.
const CORNER_BYTES: usize = 8192;

/// The number in a picture's stamp, if it has one that can be read.
pub(crate) fn read(jpeg: &[u8]) -> Option<u16> {
    let corner = corner(jpeg)?;
    let level = |cell: u32| f32::from(corner[(cell * CELL_WIDTH + CELL_WIDTH / 2, 0)][0]);
    // A filter may have swapped the two.
    let (black, range) = (level(0), level(1) - level(0));
    let bits = (2..CELLS).try_fold(0_u32, |bits, cell| {
        let share = (level(cell) - black) / range;
        ((share - 0.5).abs() > 0.15).then_some(bits << 1 | u32::from(share > 0.5))
    })?;
    let (number, check) = (bits >> 6, bits & 63);
    (range.abs() >= CONTRAST && (number + 21) % 61 == check).then_some(number as u16)
}

/// Decodes only the first blocks of a JPEG, by saying in its header that it has no others.
fn corner(jpeg: &[u8]) -> Option<GrayImage> {
    const BASELINE_FRAME: u8 = 0xc0;
    let mut at = 2;
    while *jpeg.get(at + 1)? != BASELINE_FRAME {
        at += 2 + usize::from(u16::from_be_bytes([*jpeg.get(at + 2)?, *jpeg.get(at + 3)?]));
    }
    let mut start = [&jpeg[..jpeg.len().min(at + CORNER_BYTES)], &[0xff, 0xd9]].concat();
    start.get_mut(at + 5..at + 9)?.copy_from_slice(&[0, BLOCK as u8, 0, WIDTH as u8]);
    let corner = image::load_from_memory_with_format(&start, ImageFormat::Jpeg).ok()?;
    Some(corner.into_luma8()).filter(|corner| corner.width() == WIDTH)
}

/// Covers the stamp with the rows below it, and smooths the ripples that JPEG leaves around it.
pub(crate) fn erase(picture: &mut RgbImage) {
    smooth(picture, RIPPLE);
    for (x, y) in pixels(picture, HEIGHT) {
        picture[(x, y)] = picture[(x, y + HEIGHT)];
    }
}

/// Covers all that the stamp can touch, so that pictures which differ only in it are the same.
pub(crate) fn blot(picture: &mut RgbImage) {
    smooth(picture, u8::MAX);
}

/// Gives each pixel in the stamp's blocks the colour below them, if it is this close to it.
fn smooth(picture: &mut RgbImage, tolerance: u8) {
    for (x, y) in pixels(picture, BLOCK) {
        let (own, below) = (picture[(x, y)], picture[(x, BLOCK)]);
        if (0..3).all(|channel| own[channel].abs_diff(below[channel]) <= tolerance) {
            picture[(x, y)] = below;
        }
    }
}

/// Those of the stamp's columns in the top rows.
fn pixels(picture: &RgbImage, rows: u32) -> impl Iterator<Item = (u32, u32)> + use<> {
    let width = if picture.height() > BLOCK { WIDTH.min(picture.width()) } else { 0 };
    (0..rows).flat_map(move |y| (0..width).map(move |x| (x, y)))
}

/// ffmpeg's filters that cover the stamp with the rows below it.
pub(super) fn erasing_filters() -> String {
    format!(
        "split[whole][copy];[copy]crop='min({WIDTH},iw)':{HEIGHT}:0:{HEIGHT}[rows];[whole][rows]overlay"
    )
}

#[cfg(test)]
mod tests {
    use image::Rgb;
    use image::codecs::jpeg::JpegEncoder;

    use super::*;

    /// A grey picture with a stamp in these levels of black and white.
    fn stamped(number: u16, [black, white]: [u8; 2]) -> Vec<u8> {
        let bits = 1 << 22 | u32::from(number) << 6 | ((u32::from(number) + 21) % 61);
        let picture = RgbImage::from_fn(160, 90, |x, y| match x < WIDTH && y < HEIGHT {
            true if bits >> (CELLS - 1 - x / CELL_WIDTH) & 1 == 1 => Rgb([white; 3]),
            true => Rgb([black; 3]),
            false => Rgb([90; 3]),
        });
        let mut jpeg = Vec::new();
        JpegEncoder::new_with_quality(&mut jpeg, 80).encode_image(&picture).unwrap();
        jpeg
    }

    #[test]
    fn nothing_is_left_of_a_stamp_that_was_painted_out() {
        for paint_out in [erase, blot] {
            let mut picture =
                image::load_from_memory(&stamped(21_845, [0, 255])).unwrap().into_rgb8();
            paint_out(&mut picture);
            assert!(picture.pixels().all(|pixel| *pixel == picture[(100, 50)]));
        }
    }

    #[test]
    fn a_stamp_is_read_through_a_veil_or_a_filter_and_never_made_up() {
        for number in [0, 1, 21_845, 40_000, u16::MAX] {
            for levels in [[0, 255], [255, 0], [10, 110]] {
                assert_eq!(read(&stamped(number, levels)), Some(number), "{levels:?}");
            }
            assert_eq!(read(&stamped(number, [90, 90])), None);
        }
        let jpeg = stamped(7, [0, 255]);
        assert!((0..jpeg.len()).all(|end| read(&jpeg[..end]).is_none_or(|number| number == 7)));
    }
}
