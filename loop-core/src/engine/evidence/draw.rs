//! Boxes and text on pictures.

use std::io::Cursor;
use std::sync::LazyLock;

use ab_glyph::{Font, FontRef, ScaleFont};
use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, Rgb, RgbImage};

pub(crate) const WHITE: Rgb<u8> = Rgb([255, 255, 255]);
pub(crate) const DARK: Rgb<u8> = Rgb([22, 27, 34]);

static FONT: LazyLock<FontRef<'static>> = LazyLock::new(|| {
    FontRef::try_from_slice(dejavu::sans::bold()).expect("the bundled font is valid")
});

/// A rectangle in a picture's pixels. It may reach outside the picture.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Area {
    pub(crate) x: i32,
    pub(crate) y: i32,
    pub(crate) width: i32,
    pub(crate) height: i32,
}

impl Area {
    pub(crate) fn of(image: &RgbImage) -> Self {
        Self { x: 0, y: 0, width: image.width() as i32, height: image.height() as i32 }
    }

    pub(crate) fn right(self) -> i32 {
        self.x + self.width
    }

    pub(crate) fn bottom(self) -> i32 {
        self.y + self.height
    }

    pub(crate) fn size(self) -> (u32, u32) {
        (self.width.max(1) as u32, self.height.max(1) as u32)
    }

    /// Larger by `margin` on every side.
    pub(crate) fn grown(self, margin: i32) -> Self {
        let (width, height) = (self.width + 2 * margin, self.height + 2 * margin);
        Self { x: self.x - margin, y: self.y - margin, width, height }
    }

    /// The part of it that is inside another, if any is.
    pub(crate) fn within(self, other: Self) -> Option<Self> {
        let (x, y) = (self.x.max(other.x), self.y.max(other.y));
        let width = self.right().min(other.right()) - x;
        let height = self.bottom().min(other.bottom()) - y;
        (width > 0 && height > 0).then_some(Self { x, y, width, height })
    }
}

/// The bytes of one row of an area that lies inside the picture.
fn row(image: &mut RgbImage, area: Area, y: i32) -> &mut [u8] {
    let start = (y as usize * image.width() as usize + area.x as usize) * 3;
    let bytes: &mut [u8] = image;
    &mut bytes[start..start + area.width as usize * 3]
}

pub(crate) fn blank((width, height): (u32, u32), colour: Rgb<u8>) -> RgbImage {
    let pixels = colour.0.repeat(width as usize * height as usize);
    RgbImage::from_raw(width, height, pixels).expect("there are three bytes for each pixel")
}

pub(crate) fn fill(image: &mut RgbImage, area: Area, colour: Rgb<u8>) {
    let Some(area) = area.within(Area::of(image)) else { return };
    let pixels = colour.0.repeat(area.width as usize);
    for y in area.y..area.bottom() {
        row(image, area, y).copy_from_slice(&pixels);
    }
}

/// Draws a border just outside an area.
pub(crate) fn outline(image: &mut RgbImage, area: Area, thickness: i32, colour: Rgb<u8>) {
    let outer = area.grown(thickness);
    fill(image, Area { height: thickness, ..outer }, colour);
    fill(image, Area { y: area.bottom(), height: thickness, ..outer }, colour);
    fill(image, Area { width: thickness, ..outer }, colour);
    fill(image, Area { x: area.right(), width: thickness, ..outer }, colour);
}

/// Copies a picture onto another, with its top left at `x`, `y`.
pub(crate) fn paste(image: &mut RgbImage, picture: &RgbImage, x: i32, y: i32) {
    let Some(area) = Area { x, y, ..Area::of(picture) }.within(Area::of(image)) else { return };
    for line in area.y..area.bottom() {
        let start = ((line - y) as usize * picture.width() as usize + (area.x - x) as usize) * 3;
        let target = row(image, area, line);
        target.copy_from_slice(&picture.as_raw()[start..start + target.len()]);
    }
}

/// Scales a picture to fit a size, in the middle of black bars if its shape is another.
pub(crate) fn fit(picture: RgbImage, (width, height): (u32, u32)) -> RgbImage {
    let scaled = DynamicImage::from(picture).resize(width, height, FilterType::CatmullRom);
    let (x, y) = (width.abs_diff(scaled.width()) / 2, height.abs_diff(scaled.height()) / 2);
    let mut fitted = blank((width, height), Rgb([0; 3]));
    paste(&mut fitted, &scaled.into_rgb8(), x as i32, y as i32);
    fitted
}

pub(crate) fn png(picture: RgbImage) -> Vec<u8> {
    let mut png = Cursor::new(Vec::new());
    let written = DynamicImage::from(picture).write_to(&mut png, ImageFormat::Png);
    written.expect("a picture with pixels can be encoded in memory");
    png.into_inner()
}

/// A way to write.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Pen {
    /// The height of the letters in pixels.
    pub(crate) size: f32,
    pub(crate) colour: Rgb<u8>,
}

impl Pen {
    pub(crate) fn line_height(self) -> i32 {
        (self.size * 1.3).ceil() as i32
    }

    /// Writes lines in the middle of an area.
    pub(crate) fn write(self, image: &mut RgbImage, area: Area, lines: &[String]) {
        let height = self.line_height() * lines.len() as i32;
        let mut y = area.y + (area.height - height + self.line_height() - self.size as i32) / 2;
        for line in lines {
            let x = area.x + (area.width - self.width(line)) / 2;
            imageproc::drawing::draw_text_mut(image, self.colour, x, y, self.size, &*FONT, line);
            y += self.line_height();
        }
    }

    /// Breaks text into at most `max_lines` that fit a width. What is left over becomes "…".
    pub(crate) fn wrap(self, text: &str, width: i32, max_lines: usize) -> Vec<String> {
        let words = text.split(|c: char| c.is_whitespace() || c.is_control());
        let text = words.filter(|word| !word.is_empty()).collect::<Vec<_>>().join(" ");
        let mut rest = text.as_str();
        let mut lines = Vec::new();
        while !rest.is_empty() && lines.len() < max_lines {
            let mut end = self.fitting(rest, width);
            let mut mark = "";
            if end < rest.len() && lines.len() + 1 == max_lines {
                (end, mark) = (self.fitting(rest, width - self.width("…")), "…");
            } else if end < rest.len() && !rest[end..].starts_with(' ') {
                end = rest[..end].rfind(' ').unwrap_or(end);
            }
            lines.push(format!("{}{mark}", &rest[..end]));
            rest = rest[end..].trim_start();
        }
        lines
    }

    fn advance(self, c: char) -> f32 {
        FONT.as_scaled(self.size).h_advance(FONT.glyph_id(c))
    }

    fn width(self, line: &str) -> i32 {
        line.chars().map(|c| self.advance(c)).sum::<f32>().ceil() as i32
    }

    /// The length of the longest start of `text` that fits a width; one character at least.
    fn fitting(self, text: &str, width: i32) -> usize {
        let mut used = 0.0;
        let overflow = text.char_indices().find(|(at, c)| {
            used += self.advance(*c);
            *at > 0 && used > width as f32
        });
        overflow.map_or(text.len(), |(at, _)| at)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const PEN: Pen = Pen { size: 20.0, colour: WHITE };

    #[test]
    fn text_breaks_between_words_and_is_cut_with_a_mark() {
        let width = PEN.width("the total read");
        assert_eq!(PEN.wrap("the total\nread  $NaN", width, 2), ["the total read", "$NaN"]);
        let lines = PEN.wrap(&"é".repeat(500), width, 2);
        assert!(lines.len() == 2 && lines[1].ends_with('…'), "{lines:?}");
        assert!(lines.iter().all(|line| PEN.width(line) <= width));
    }

    #[test]
    fn drawing_over_the_edge_is_clipped() {
        let mut image = blank((4, 4), DARK);
        paste(&mut image, &blank((3, 3), WHITE), -2, 3);
        fill(&mut image, Area { x: 3, y: -9, width: 50, height: 10 }, WHITE);
        let white = image.enumerate_pixels().filter(|(.., pixel)| **pixel == WHITE);
        assert_eq!(white.map(|(x, y, _)| (x, y)).collect::<Vec<_>>(), [(3, 0), (0, 3)]);
    }
}
