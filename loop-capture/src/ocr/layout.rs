//! Finds the lines of text in a picture.

use std::cmp::Reverse;

use super::area::Area;
use super::edges::{Edges, Layer};
use super::ground::Ground;
use super::marks::{self, InkMark};
use super::raster::Raster;
use super::slant::{self, Slant};

/// The least height of a line, with the pixel of edge above and below it.
const SMALLEST: i32 = 6;
/// The contrast that words need to stand out from a texture.
const BOLD: u8 = 60;
/// The most lines of one picture. A dense page of code has about 150.
const MOST: usize = 400;

/// What may be a line of text.
#[derive(Debug, Clone, Copy)]
pub(super) struct Strip {
    pub(super) area: Area,
    pub(super) layer: Layer,
    pub(super) ground: Ground,
    pub(super) slant: Option<Slant>,
}

/// Marks that stand side by side.
#[derive(Debug, Clone, Copy)]
struct Row {
    area: Area,
    /// The height of its tallest mark.
    tallest: i32,
    /// Whether any of its marks is more than a bar or a dot.
    has_letter: bool,
}

/// The lines, in reading order. On a busy ground, where only reading them tells which layer has the
/// text, several may be in one place.
pub(super) fn find(edges: &Edges, picture: &Raster) -> Vec<Strip> {
    let (mut strips, mut slanted) = (Vec::new(), Vec::<Strip>::new());
    for layer in Layer::ALL {
        let marks = marks::find(edges, layer, picture);
        let rows = rows(&marks);
        let is_alone = |area| {
            !rows.iter().any(|it| it.area.width() > 2 * it.area.height() && it.area.contains(area))
        };
        let is_first = matches!(layer, Layer::Faint | Layer::Strong) && slanted.is_empty();
        for slant in if is_first { slant::find(&marks, is_alone) } else { Vec::new() } {
            let (level, area) = slant.levelled(picture);
            let ground = Ground::of(area, &level);
            slanted.extend(ground.is_plain.then_some(Strip {
                area: slant.area,
                layer,
                ground,
                slant: Some(slant),
            }));
        }
        let rows = rows.into_iter().filter(|row| row.has_letter && row.area.height() >= SMALLEST);
        let all = rows.map(|Row { area, .. }| Strip {
            area,
            layer,
            ground: Ground::of(area, picture),
            slant: None,
        });
        strips.extend(all.filter(Strip::is_plausible));
    }
    strips.sort_by_key(|strip| Reverse(strip.rank()));
    let mut chosen: Vec<Strip> = Vec::new();
    for strip in &strips {
        let is_taken = chosen.iter().any(|other| {
            (other.ground.is_plain || other.layer == strip.layer) && other.area.rivals(strip.area)
        });
        if chosen.len() < MOST && !is_taken && !strips.iter().any(|other| strip.swallows(other)) {
            chosen.push(*strip);
        }
    }
    in_reading_order([chosen, slanted].concat())
}

impl Strip {
    /// Whether it has the proportions of a word, and not of a single letter or a shape.
    pub(super) fn is_wide(&self) -> bool {
        self.slant.is_some() || self.area.width() * 2 >= self.area.height() * 3
    }

    /// Every texture is full of faint edges and specks, so on one only bold words count.
    fn is_plausible(&self) -> bool {
        let (width, height) = (self.area.width(), self.area.height());
        let is_bold = self.layer != Layer::Faint && self.ground.contrast >= BOLD;
        match self.ground.is_plain {
            true => width * 5 >= height && (self.is_wide() || height >= 10),
            false => is_bold && self.is_wide() && height >= 11,
        }
    }

    /// Of the strips that layers find in one place, the widest has the most of the text. Faint
    /// edges outline it best, and those between colours are blurred.
    fn rank(&self) -> i32 {
        let (width, height) = (self.area.width(), self.area.height());
        match self.layer {
            Layer::Faint => width + height / 2,
            Layer::White | Layer::Black => width + height / 4,
            Layer::Strong => width,
            Layer::Hue => width - height,
        }
    }

    /// Whether it is a drawing or several lines, with a line of its own inside.
    fn swallows(&self, other: &Self) -> bool {
        other.ground.is_plain
            && other.area.width() >= 2 * other.area.height()
            && other.area.height() >= 10
            && other.area.height() * 100 < self.area.height() * 48
            && self.area.grown(2).contains(other.area)
    }
}

fn rows(marks: &[InkMark]) -> Vec<Row> {
    let row = |mark: &InkMark| {
        let InkMark { area, is_bar } = *mark;
        Row { area, tallest: area.height(), has_letter: !is_bar && area.height() >= SMALLEST }
    };
    let mut rows: Vec<Row> = marks.iter().map(row).collect();
    // A dash or a quote joins its line only once the line has been found.
    for _ in 0..4 {
        let count = rows.len();
        rows = sweep(rows);
        if rows.len() == count {
            break;
        }
    }
    rows
}

/// Goes from left to right, and adds each row to the nearest one that it continues.
fn sweep(mut rows: Vec<Row>) -> Vec<Row> {
    rows.sort_by_key(|row| row.area.left);
    let (mut done, mut open) = (Vec::new(), Vec::<Row>::new());
    for row in rows {
        done.extend(open.extract_if(.., |old| old.area.right + 4 * old.tallest < row.area.left));
        let joinable = open.iter_mut().filter(|old| old.joins(&row));
        match joinable.max_by_key(|old| (old.area.overlap(row.area).height(), old.area.right)) {
            Some(old) => {
                old.area = old.area.union(row.area);
                old.tallest = old.tallest.max(row.tallest);
                old.has_letter |= row.has_letter;
            }
            None => open.push(row),
        }
    }
    done.extend(open);
    done
}

impl Row {
    fn joins(&self, other: &Self) -> bool {
        let (big, small) =
            if self.tallest >= other.tallest { (self, other) } else { (other, self) };
        let shared = big.area.overlap(small.area);
        let (gap, size) = (-shared.width(), big.tallest);
        if big.area.union(small.area).height() * 10 > size * 17 {
            return false;
        }
        if small.tallest * 2 > size {
            return shared.height() * 5 >= small.tallest * 3 && gap * 10 <= size * 13;
        }
        // Punctuation, or the dot of an i.
        let is_level = shared.height() * 4 >= -size && small.area.top < big.area.bottom;
        is_level && small.area.width() * 2 <= size * 3 && gap * 10 <= size * 7
    }
}

fn in_reading_order(mut strips: Vec<Strip>) -> Vec<Strip> {
    let middle = |strip: &Strip| strip.area.point(50, 50).1;
    strips.sort_by_key(middle);
    let is_level =
        |a: &Strip, b: &Strip| (middle(b) - middle(a)) * 2 < a.area.height().min(b.area.height());
    strips.chunk_by_mut(is_level).for_each(|row| row.sort_by_key(|strip| strip.area.left));
    strips
}
