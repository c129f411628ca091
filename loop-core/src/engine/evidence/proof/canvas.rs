//! The picture of a proof: two labelled panels over a caption.

use image::{DynamicImage, Rgb, RgbImage};

use crate::engine::evidence::draw::{self, Area, DARK, Pen, WHITE};
use crate::engine::evidence::screenshot::NOTICE;

pub(super) const RED: Rgb<u8> = Rgb([207, 34, 46]);
pub(super) const GREEN: Rgb<u8> = Rgb([26, 127, 55]);

const MARGIN: i32 = 16;
const BORDER: i32 = 3;
const HEADER: i32 = 48;
const FOOTER: i32 = 92;
const PANEL_WIDTHS: (f64, f64) = (360.0, 768.0);
const PANEL_HEIGHTS: (f64, f64) = (240.0, 720.0);
/// A close-up enlarges the picture by no more than the first, and is not worth less than the second.
const ZOOMS: (f64, f64) = (2.0, 1.4);

pub(super) struct Canvas {
    pub(super) image: RgbImage,
    pub(super) panels: [Area; 2],
    footer: Area,
    caption: String,
}

impl Canvas {
    /// Lays out panels of one height for pictures of these sizes.
    pub(super) fn new(sizes: [(u32, u32); 2], labels: [&str; 2]) -> Self {
        let even = |length: f64| (length / 2.0).round() as i32 * 2;
        let shapes = sizes.map(|(width, height)| f64::from(width) / f64::from(height.max(1)));
        let height = PANEL_WIDTHS.1 / shapes[0].max(shapes[1]);
        let height = even(height.clamp(PANEL_HEIGHTS.0, PANEL_HEIGHTS.1));
        let widths = shapes
            .map(|shape| even((f64::from(height) * shape).clamp(PANEL_WIDTHS.0, PANEL_WIDTHS.1)));
        let left = Area { x: MARGIN, y: MARGIN + HEADER, width: widths[0], height };
        let right = Area { x: left.right() + MARGIN, width: widths[1], ..left };
        let footer = Area {
            y: left.bottom() + MARGIN,
            width: right.right() - left.x,
            height: FOOTER,
            ..left
        };
        let size = ((footer.right() + MARGIN) as u32, (footer.bottom() + MARGIN) as u32);

        let mut image = draw::blank(size, DARK);
        for (panel, label, colour) in [(left, labels[0], RED), (right, labels[1], GREEN)] {
            let header = Area { y: MARGIN, height: HEADER, ..panel };
            draw::fill(&mut image, header.grown(BORDER), colour);
            draw::outline(&mut image, panel, BORDER, colour);
            let pen = Pen { size: if panel.width < 500 { 24.0 } else { 30.0 }, colour: WHITE };
            pen.write(&mut image, header, &pen.wrap(label, header.width - MARGIN, 1));
        }
        Self { image, panels: [left, right], footer, caption: String::new() }
    }

    /// Shows a picture that has the size of its panel.
    pub(super) fn show(&mut self, side: usize, picture: &RgbImage) {
        draw::paste(&mut self.image, picture, self.panels[side].x, self.panels[side].y);
    }

    /// Shows a picture of any size.
    pub(super) fn show_fitted(&mut self, side: usize, picture: RgbImage) {
        self.show(side, &draw::fit(picture, self.panels[side].size()));
    }

    /// Writes across the foot of a panel, until its next picture.
    pub(super) fn warn(&mut self, side: usize, text: &str) {
        let (panel, pen) = (self.panels[side], Pen { size: 26.0, colour: DARK });
        let area = Area { y: panel.bottom() - HEADER, height: HEADER, ..panel };
        draw::fill(&mut self.image, area, NOTICE);
        pen.write(&mut self.image, area, &pen.wrap(text, area.width - MARGIN, 1));
    }

    pub(super) fn caption(&mut self, text: &str, background: Rgb<u8>) {
        if self.caption == text {
            return;
        }
        text.clone_into(&mut self.caption);
        let width = self.footer.width - 2 * MARGIN;
        let large = Pen { size: 30.0, colour: WHITE };
        let fits = large.wrap(text, width, 3).len() <= 2;
        let (pen, lines) = if fits { (large, 2) } else { (Pen { size: 22.0, ..large }, 3) };
        draw::fill(&mut self.image, self.footer.grown(BORDER), background);
        pen.write(&mut self.image, self.footer, &pen.wrap(text, width, lines));
    }
}

/// The part of a picture, of the same shape, that shows a small place with its surroundings.
pub(super) fn close_up(picture: &RgbImage, place: Area) -> Option<Area> {
    let whole = Area::of(picture);
    let room = |whole: i32, part: i32| f64::from(whole) / (f64::from(part) * 1.5);
    let zoom = room(whole.width, place.width).min(room(whole.height, place.height)).min(ZOOMS.0);
    let span = |whole: i32, start: i32, length: i32| {
        let shown = (f64::from(whole) / zoom) as i32;
        ((start + length / 2 - shown / 2).min(whole - shown).max(0), shown)
    };
    let (x, width) = span(whole.width, place.x, place.width);
    let (y, height) = span(whole.height, place.y, place.height);
    Area { x, y, width, height }.within(whole).filter(|_| zoom >= ZOOMS.1)
}

pub(super) fn crop(picture: RgbImage, area: Area) -> RgbImage {
    let (width, height) = area.size();
    DynamicImage::from(picture).crop_imm(area.x as u32, area.y as u32, width, height).into_rgb8()
}
