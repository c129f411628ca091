//! What lies around a line of text.

use super::area::Area;
use super::raster::{Raster, distance};

/// What lies around a line.
#[derive(Debug, Clone, Copy)]
pub(super) struct Ground {
    pub(super) colour: [u8; 3],
    /// Whether nearly all of it is that colour.
    pub(super) is_plain: bool,
    /// How far from that colour the line gets.
    pub(super) contrast: u8,
}

impl Ground {
    pub(super) fn of(area: Area, picture: &Raster) -> Self {
        let along = |down, area: Area| (0..=24).map(move |n| area.point(n * 100 / 24, down));
        let around = Area { left: area.left - 1, top: area.top - 1, ..area };
        let ring = along(0, around).chain(along(100, around));
        let mut ring: Vec<_> = ring.map(|point| picture.at(point)).collect();
        ring.sort_unstable();
        let colour = ring[ring.len() / 2];
        let inside = [20, 35, 50, 65, 80].into_iter().flat_map(|down| along(down, area));
        let contrast = inside.map(|point| distance(picture.at(point), colour)).max();
        let contrast = contrast.unwrap_or_default();
        let allowed = (contrast / 5).max(5);
        let strays = ring.iter().filter(|other| distance(**other, colour) > allowed).count();
        Self { colour, contrast, is_plain: strays * 7 <= ring.len() }
    }
}
