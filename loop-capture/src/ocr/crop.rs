//! Cuts a line out of a picture, as dark ink on white whatever its colours and its contrast.

use std::ops::Range;
use std::sync::Arc;

use image::imageops::FilterType;
use image::{DynamicImage, GrayImage};

use super::area::Area;
use super::edges::{BLACK, Layer, WHITE};
use super::layout::Strip;
use super::raster::{Raster, distance};

/// The height of the ink in a crop, and the margin around it.
const INK: u32 = 34;
const MARGIN: u32 = 7;
/// Ink with less contrast than this is a trace that compression left.
const FAINTEST: u8 = 18;

/// A line, ready for an engine.
#[derive(Debug, Clone)]
pub(super) struct Crop {
    pub(super) image: Arc<GrayImage>,
    /// Where its ink is in the picture.
    pub(super) area: Area,
    /// How far its ink was from its ground.
    pub(super) contrast: u8,
}

impl Crop {
    /// Nothing, if there is no ink to speak of.
    pub(super) fn cut(strip: &Strip, picture: &Raster) -> Option<Self> {
        let area = strip.area.overlap(picture.area());
        let mut ink = ink(strip, area, picture);
        let contrast = ink.iter().copied().max().filter(|most| *most >= FAINTEST)?;
        let (width, height) = (area.width() as usize, area.height() as usize);
        even_out(&mut ink, width, height, contrast);
        let tight = bounds(&ink, width)?;
        let whole = DynamicImage::from(GrayImage::from_raw(width as u32, height as u32, ink)?);
        let (width, height) = (tight.width() as u32, tight.height() as u32);
        let scaled = whole.crop_imm(tight.left as u32, tight.top as u32, width, height);
        let width = (width * INK / height).clamp(1, 4000);
        let scaled = scaled.resize_exact(width, INK, FilterType::CatmullRom).into_luma8();
        let (left, top) = (area.left + tight.left, area.top + tight.top);
        let area = Area { left, top, right: left + tight.width(), bottom: top + tight.height() };
        Some(Self { image: Arc::new(on_white(&scaled)?), area, contrast })
    }

    /// How many strokes cross its middle.
    pub(super) fn strokes(&self) -> usize {
        let width = self.image.width() as usize;
        let middle = &self.image.as_raw()[width * (MARGIN + INK / 2) as usize..][..width];
        middle.windows(2).filter(|pair| pair[0] >= 128 && pair[1] < 128).count()
    }

    /// Whether it could be words that are too small, too blurred or too odd to read. A few large,
    /// sharp figures that cannot be read are a drawing.
    pub(super) fn could_be_writing(&self) -> bool {
        let strokes = self.strokes();
        let count = |greys: Range<u8>| self.image.iter().filter(|it| greys.contains(it)).count();
        match strokes {
            0 | 1 => false,
            _ if strokes * 60 < self.image.width() as usize => false,
            3.. if self.area.height() <= 14 => true,
            12.. => true,
            _ => count(48..208) > count(0..48),
        }
    }
}

/// How much ink each pixel of an area has.
fn ink(strip: &Strip, area: Area, picture: &Raster) -> Vec<u8> {
    let ground = strip.ground.colour;
    let (mut colours, planes) = (Vec::with_capacity(area.size() as usize), picture.planes());
    for y in area.top as usize..area.bottom as usize {
        let [luma, blue, red] = planes.map(|plane| picture.row(plane, y));
        let columns = area.left as usize..area.right as usize;
        colours.extend(columns.map(|x| [luma[x], blue[x / 2], red[x / 2]]));
    }
    let lumas = colours.iter().map(|colour| colour[0]);
    let lighter = lumas.clone().max().unwrap_or_default().saturating_sub(ground[0]);
    let darker = ground[0].saturating_sub(lumas.clone().min().unwrap_or_default());
    match strip.layer {
        // The thresholds are those of the layers, eased so that thin strokes stay whole.
        Layer::White if !strip.ground.is_plain => {
            lumas.map(|luma| luma.saturating_sub(WHITE - 30)).collect()
        }
        Layer::Black if !strip.ground.is_plain => {
            lumas.map(|luma| (BLACK + 30).saturating_sub(luma)).collect()
        }
        Layer::Hue if !strip.ground.is_plain => colours
            .iter()
            .map(|[_, blue, red]| distance([ground[0], *blue, *red], ground))
            .collect(),
        _ if is_outlined(&colours, area.width() as usize, ground[0], lighter, darker) => {
            lumas.map(|luma| luma.saturating_sub(ground[0])).collect()
        }
        // Chroma is blurred, so it is left out where brightness will do.
        _ if lighter.max(darker) >= 48 && strip.layer != Layer::Hue => {
            lumas.map(|luma| luma.abs_diff(ground[0])).collect()
        }
        _ => colours.iter().map(|colour| distance(*colour, ground)).collect(),
    }
}

/// Whether most columns with ink have both light and dark, as light letters with an outline or a
/// shadow do. A light word beside a dark one does not.
fn is_outlined(colours: &[[u8; 3]], width: usize, ground: u8, lighter: u8, darker: u8) -> bool {
    if darker < lighter / 5 || lighter < (darker / 2).max(60) {
        return false;
    }
    let (mut light, mut both) = (0, 0);
    for x in 0..width {
        let column = || colours[x..].iter().step_by(width).map(|colour| colour[0]);
        if column().any(|luma| luma > ground + lighter / 2) {
            light += 1;
            both += usize::from(column().any(|luma| luma < ground - darker / 2));
        }
    }
    both * 2 > light
}

/// Brings each stretch to full strength, so that a dim word beside a bright one is read too.
fn even_out(ink: &mut [u8], width: usize, height: usize, contrast: u8) {
    let mut peaks = vec![(contrast / 4).max(FAINTEST); width];
    for row in ink.chunks(width) {
        peaks.iter_mut().zip(row).for_each(|(peak, ink)| *peak = (*peak).max(*ink));
    }
    let reach = height / 3 + 1;
    let gains: Vec<u32> = (0..width)
        .filter_map(|x| peaks[x.saturating_sub(reach)..width.min(x + reach)].iter().max())
        .map(|peak| (340 << 8) / u32::from(*peak))
        .collect();
    for row in ink.chunks_mut(width) {
        for (ink, gain) in row.iter_mut().zip(&gains) {
            // The weakest sixth is noise, and the strongest tenth is ink like any other.
            *ink = ((u32::from(*ink) * gain) >> 8).saturating_sub(55).min(255) as u8;
        }
    }
}

/// The part that has ink.
fn bounds(ink: &[u8], width: usize) -> Option<Area> {
    let rows = (0..).zip(ink.chunks(width)).filter_map(|(top, row)| {
        let left = row.iter().position(|ink| *ink > 80)? as i32;
        let right = row.iter().rposition(|ink| *ink > 80)? as i32 + 1;
        Some(Area { left, top, right, bottom: top + 1 })
    });
    rows.reduce(Area::union).filter(|area| area.height() >= 4)
}

fn on_white(ink: &GrayImage) -> Option<GrayImage> {
    let (width, height) = (ink.width() + 4 * MARGIN, ink.height() + 2 * MARGIN);
    let mut page = vec![255; (width * height) as usize];
    let rows = page.chunks_mut(width as usize).skip(MARGIN as usize);
    for (row, ink) in rows.zip(ink.chunks(ink.width() as usize)) {
        row[2 * MARGIN as usize..].iter_mut().zip(ink).for_each(|(out, ink)| *out = 255 - ink);
    }
    GrayImage::from_raw(width, height, page)
}
