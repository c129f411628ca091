//! Connected edges that could be letters, words or punctuation.

use std::ops::Range;

use super::area::Area;
use super::edges::{Edges, Layer};
use super::raster::{Raster, distance};

/// Below this height, a mark's inside is all edge, and says nothing about its shape.
const HAS_INSIDE: i32 = 12;

#[derive(Debug, Clone, Copy)]
pub(super) struct InkMark {
    pub(super) area: Area,
    /// Whether it is a plain bar, as an `I` is, but a rule or a bar of a chart too.
    pub(super) is_bar: bool,
}

/// The marks of a layer from left to right, without filled shapes, the holes in letters, and the
/// boxes that words stand in.
pub(super) fn find(edges: &Edges, layer: Layer, picture: &Raster) -> Vec<InkMark> {
    let mut marks = Vec::new();
    for area in components(edges, layer) {
        let is_bar = area.height() >= HAS_INSIDE && is_filled(area, picture);
        let is_dot = area.width().max(area.height()) < 2 * HAS_INSIDE;
        let is_shape = is_bar && !is_dot && area.width() * 2 > area.height();
        if !is_shape && area.size() > 6 && area.height() * 10 < picture.area().height() * 9 {
            marks.push(InkMark { area, is_bar });
        }
    }
    marks.sort_by_key(|mark| mark.area.left);
    let mut kept = vec![true; marks.len()];
    for (index, outer) in marks.iter().map(|mark| mark.area).enumerate() {
        let inner: Vec<usize> = (index + 1..marks.len())
            .take_while(|other| marks[*other].area.left < outer.right)
            .filter(|other| outer.grown(-1).contains(marks[*other].area))
            .collect();
        if is_box(outer, inner.iter().map(|other| marks[*other].area), picture) {
            kept[index] = false;
        } else {
            inner.into_iter().for_each(|other| kept[other] = false);
        }
    }
    marks.into_iter().zip(kept).filter_map(|(mark, is_kept)| is_kept.then_some(mark)).collect()
}

/// The bounds of each set of runs that touch, by union-find from row to row.
fn components(edges: &Edges, layer: Layer) -> Vec<Area> {
    let (mut parents, mut areas) = (Vec::<usize>::new(), Vec::<Area>::new());
    let (mut above, mut here) = (Vec::<(Range<i32>, usize)>::new(), Vec::new());
    for (y, row) in (0..).zip(&edges.rows) {
        let mut first = 0;
        for run in &row[layer as usize] {
            let area = Area { left: run.start, top: y, right: run.end, bottom: y + 1 };
            first += above[first..].iter().take_while(|(other, _)| other.end < run.start).count();
            let mut own = None;
            for (_, label) in above[first..].iter().take_while(|(other, _)| other.start <= run.end)
            {
                let other = root(&mut parents, *label);
                let own = *own.get_or_insert(other);
                parents[other] = own;
                areas[own] = areas[own].union(areas[other]).union(area);
            }
            let label = own.unwrap_or_else(|| {
                parents.push(areas.len());
                areas.push(area);
                areas.len() - 1
            });
            here.push((run.clone(), label));
        }
        std::mem::swap(&mut above, &mut here);
        here.clear();
    }
    let roots = areas.into_iter().enumerate().filter(|(label, _)| parents[*label] == *label);
    roots.map(|(_, area)| area).collect()
}

fn root(parents: &mut [usize], mut label: usize) -> usize {
    while parents[label] != label {
        parents[label] = parents[parents[label]];
        label = parents[label];
    }
    label
}

fn outside(area: Area, picture: &Raster) -> [u8; 3] {
    picture.at((area.left - 1, area.top - 1))
}

/// Whether all of its middle is one colour, other than the one around it. No letter but a bar is.
fn is_filled(area: Area, picture: &Raster) -> bool {
    const GRID: [i32; 7] = [26, 34, 42, 50, 58, 66, 74];
    let centre = picture.at(area.point(50, 50));
    let contrast = distance(centre, outside(area, picture));
    let mut points = GRID.iter().flat_map(|x| GRID.iter().map(|y| area.point(*x, *y)));
    contrast >= 12 && points.all(|point| distance(picture.at(point), centre) < contrast / 3)
}

/// Whether what lies inside a mark is text, and not just the holes of its letters.
fn is_box(outer: Area, inner: impl Iterator<Item = Area>, picture: &Raster) -> bool {
    let ground = outside(outer, picture);
    let is_hole = |area: &Area| {
        let cross = [(50, 50), (38, 50), (62, 50), (50, 38), (50, 62)];
        area.width() < 3 * area.height()
            && cross.iter().all(|(x, y)| distance(picture.at(area.point(*x, *y)), ground) < 24)
    };
    let others = inner.filter(|area| area.height() >= 8 && !is_hole(area));
    let (width, height) =
        others.fold((0, 0), |(sum, most), area| (sum + area.width(), area.height().max(most)));
    height > 0 && (width * 10 >= height * 13 || outer.size() > 16 * width * height)
}
