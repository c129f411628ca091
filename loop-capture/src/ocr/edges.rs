//! The edges in the latest picture, worked out again only in the tiles that changed.

use std::ops::Range;

use super::area::Area;
use super::raster::Raster;

const TILE: usize = 32;
/// A tile has changed once a sample is further than this from what it was when last looked at. Less
/// is the noise of compression, and a slow fade adds up to more.
const NOISE: u8 = 10;
/// The steps in brightness that make an edge faint or strong, and the step in colour.
const FAINT: u8 = 18;
const STRONG: u8 = 72;
const HUE: u8 = 40;
/// The brightness from which on ink is white, and up to which it is black.
pub(super) const WHITE: u8 = 196;
pub(super) const BLACK: u8 = 48;

/// A kind of edge. Text that is tangled with its background in one stands free in another.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Layer {
    Faint,
    Strong,
    /// The outline of what is white.
    White,
    /// The outline of what is black.
    Black,
    /// Between colours, however alike in brightness.
    Hue,
}

impl Layer {
    pub(super) const ALL: [Self; 5] =
        [Self::Faint, Self::Strong, Self::White, Self::Black, Self::Hue];
}

/// The stretches of a row that are edges, for each layer.
pub(super) type Runs = [Vec<Range<i32>>; Layer::ALL.len()];

#[derive(Debug, Default)]
pub(super) struct Edges {
    /// Each tile as it was when it last changed.
    seen: Raster,
    /// For each pixel, a bit for each layer.
    flags: Vec<u8>,
    pub(super) rows: Vec<Runs>,
    /// For each tile, whether it changed in the latest picture.
    changed: Vec<bool>,
}

impl Edges {
    /// Catches up with the picture that follows `previous`, and says whether anything changed.
    pub(super) fn update(&mut self, picture: &Raster, previous: &Raster) -> bool {
        let Raster { width, height, .. } = *picture;
        let columns = width.div_ceil(TILE);
        if picture.area() == self.seen.area() {
            self.compare(picture, previous);
        } else {
            *self = Self {
                seen: picture.clone(),
                flags: vec![0; width * height],
                rows: vec![Runs::default(); height],
                changed: vec![true; columns * height.div_ceil(TILE)],
            };
        }
        let changed = std::mem::take(&mut self.changed);
        for (band, tiles) in changed.chunks(columns.max(1)).enumerate() {
            let spans = spans(tiles, width);
            if !spans.is_empty() {
                self.refresh(picture, band * TILE..height.min((band + 1) * TILE), &spans);
            }
        }
        self.changed = changed;
        self.changed.contains(&true)
    }

    /// Whether the latest picture changed anything in an area.
    pub(super) fn has_changed(&self, area: Area) -> bool {
        let area = area.overlap(self.seen.area());
        let tiles = |from: i32, to: i32| from as usize / TILE..(to as usize).div_ceil(TILE);
        let columns = self.seen.width.div_ceil(TILE);
        tiles(area.top, area.bottom).any(|band| {
            self.changed[band * columns..][tiles(area.left, area.right)].contains(&true)
        })
    }

    fn compare(&mut self, picture: &Raster, previous: &Raster) {
        self.changed.fill(false);
        let columns = picture.width.div_ceil(TILE);
        for plane in picture.planes() {
            let side = TILE >> plane.shift;
            for y in (0..picture.height).step_by(1 << plane.shift) {
                let (now, before) = (picture.row(plane, y), previous.row(plane, y));
                if now == before {
                    continue;
                }
                let tiles = now.chunks(side).zip(before.chunks(side));
                let tiles = tiles.zip(self.seen.row(plane, y).chunks(side));
                for (changed, ((now, before), seen)) in
                    self.changed[y / TILE * columns..].iter_mut().zip(tiles)
                {
                    *changed = *changed || (now != before && furthest(now, seen) > NOISE);
                }
            }
        }
    }

    fn refresh(&mut self, picture: &Raster, band: Range<usize>, spans: &[Range<usize>]) {
        let Raster { width, height, .. } = *picture;
        for plane in picture.planes() {
            for y in band.clone().step_by(1 << plane.shift) {
                let row = plane.start + (y >> plane.shift) * (width >> plane.shift);
                for span in spans {
                    let at = row + (span.start >> plane.shift)..row + (span.end >> plane.shift);
                    self.seen.bytes[at.clone()].copy_from_slice(&picture.bytes[at]);
                }
            }
        }
        // An edge depends on the pixels beside it, and the outermost pixels have none.
        let inside = |range: &Range<usize>, side: usize| {
            range.start.max(2) - 1..(range.end + 1).min(side - 1)
        };
        for y in inside(&band, height) {
            let flags = &mut self.flags[y * width..][..width];
            for span in spans.iter().map(|span| inside(span, width)) {
                flag(picture, y, span.start, &mut flags[span]);
            }
            find_runs(flags, &mut self.rows[y]);
        }
    }
}

/// The greatest difference between two stretches of samples.
pub(super) fn furthest(a: &[u8], b: &[u8]) -> u8 {
    a.iter().zip(b).fold(0, |most, (a, b)| most.max(a.abs_diff(*b)))
}

/// The columns of pixels that the changed tiles of a band cover.
fn spans(tiles: &[bool], width: usize) -> Vec<Range<usize>> {
    let mut start = 0;
    let groups = tiles.chunk_by(|a, b| a == b).filter_map(|group| {
        let span = start..width.min(start + group.len() * TILE);
        start = span.end;
        group[0].then_some(span)
    });
    groups.collect()
}

/// Sets the flags of row `y` from column `x` on.
fn flag(picture: &Raster, y: usize, x: usize, flags: &mut [u8]) {
    let [luma, blue, red] = picture.planes();
    let near = |y, x| &picture.row(luma, y)[x..][..flags.len()];
    let (left, right, up, down) = (near(y, x - 1), near(y, x + 1), near(y - 1, x), near(y + 1, x));
    for i in 0..flags.len() {
        let step = left[i].abs_diff(right[i]).max(up[i].abs_diff(down[i]));
        let lightest = left[i].max(right[i]).max(up[i].max(down[i]));
        let darkest = left[i].min(right[i]).min(up[i].min(down[i]));
        let is_clear = step >= 2 * FAINT;
        flags[i] = u8::from(step >= FAINT) << Layer::Faint as u8
            | u8::from(step >= STRONG) << Layer::Strong as u8
            | u8::from(is_clear & (lightest >= WHITE) & (darkest < WHITE)) << Layer::White as u8
            | u8::from(is_clear & (darkest <= BLACK) & (lightest > BLACK)) << Layer::Black as u8;
    }
    for plane in [blue, red] {
        let (row, up, down) =
            (picture.row(plane, y), picture.row(plane, y - 1), picture.row(plane, y + 1));
        let half = (x - 1) / 2..(x + flags.len()) / 2 + 1;
        let (here, above, below) = (&row[half.clone()], &up[half.clone()], &down[half]);
        if furthest(here, &here[1..]).max(furthest(above, below)) < HUE {
            continue;
        }
        for (x, flags) in (x..).zip(flags.iter_mut()) {
            let across = row[(x - 1) / 2].abs_diff(row[x.div_ceil(2)]);
            let step = across.max(up[x / 2].abs_diff(down[x / 2]));
            *flags |= u8::from(step >= HUE) << Layer::Hue as u8;
        }
    }
}

/// The last pixel of a row has no flags, so every run ends.
fn find_runs(flags: &[u8], runs: &mut Runs) {
    const BLANK: [u8; 64] = [0; 64];
    runs.iter_mut().for_each(Vec::clear);
    let (mut open, mut starts) = (0, [0; Layer::ALL.len()]);
    for (start, chunk) in (0..).step_by(BLANK.len()).zip(flags.chunks(BLANK.len())) {
        if open == 0 && chunk == BLANK {
            continue;
        }
        for (x, &now) in (start..).zip(chunk) {
            let mut toggled = open ^ now;
            while toggled != 0 {
                let layer = toggled.trailing_zeros() as usize;
                if now >> layer & 1 == 1 {
                    starts[layer] = x;
                } else {
                    runs[layer].push(starts[layer]..x);
                }
                toggled &= toggled - 1;
            }
            open = now;
        }
    }
}
