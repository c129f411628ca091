//! The convex outline of a figure, and the form that it has.

use std::sync::Arc;

use imageproc::geometry::convex_hull;
use imageproc::point::Point;

use crate::scene::Rect;

type Vector = (f32, f32);

/// Below so many pixels across, a square cannot be told from a circle.
const TINY: f32 = 7.5;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum ShapeForm {
    Circle,
    Ellipse,
    Square,
    Rectangle,
    Triangle,
    Pentagon,
    Hexagon,
    Star,
    Line,
    /// Too small to have a form.
    Speck,
}

impl ShapeForm {
    pub(crate) fn noun(self) -> &'static str {
        match self {
            Self::Circle => "circle",
            Self::Ellipse => "ellipse",
            Self::Square => "square",
            Self::Rectangle => "rectangle",
            Self::Triangle => "triangle",
            Self::Pentagon => "pentagon",
            Self::Hexagon => "hexagon",
            Self::Star => "star",
            Self::Line => "line",
            Self::Speck => "dot",
        }
    }
}

/// The corners of a convex polygon, in order.
#[derive(Debug, Clone)]
pub(crate) struct ConvexOutline(Arc<[Vector]>);

/// The first and the last pixel of each row and each column of a figure.
pub(super) struct Spans {
    pub(super) rect: Rect,
    rows: Vec<(i32, i32)>,
    columns: Vec<(i32, i32)>,
    count: usize,
}

impl Spans {
    /// There must be a point.
    pub(super) fn of(points: impl Iterator<Item = (i32, i32)> + Clone) -> Self {
        let none = (i32::MAX, i32::MIN);
        let widened = |(low, high): (i32, i32), at: i32| (low.min(at), high.max(at));
        let ((left, right), (top, bottom)) =
            points.clone().fold((none, none), |(xs, ys), (x, y)| (widened(xs, x), widened(ys, y)));
        let (width, height) = (right - left + 1, bottom - top + 1);
        let (mut rows, mut columns) = (vec![none; height as usize], vec![none; width as usize]);
        let mut count = 0;
        for (x, y) in points {
            let (row, column) = (&mut rows[(y - top) as usize], &mut columns[(x - left) as usize]);
            (*row, *column, count) = (widened(*row, x), widened(*column, y), count + 1);
        }
        let rect =
            Rect { x: left as f32, y: top as f32, width: width as f32, height: height as f32 };
        Self { rect, rows, columns, count }
    }

    /// Its area with its holes.
    pub(super) fn area(&self) -> f32 {
        let sum = |all: &[(i32, i32)]| {
            all.iter()
                .filter(|(low, high)| low <= high)
                .map(|(low, high)| high - low + 1)
                .sum::<i32>()
        };
        sum(&self.rows).min(sum(&self.columns)) as f32
    }

    pub(super) fn outline(&self) -> ConvexOutline {
        let rows = (self.rect.y as i32..).zip(&self.rows).filter(|(_, (low, high))| low <= high);
        let ends = rows.flat_map(|(y, (low, high))| [Point::new(*low, y), Point::new(*high, y)]);
        let mut ends: Vec<_> = ends.collect();
        ends.dedup();
        ConvexOutline(
            convex_hull(ends).iter().map(|it| (it.x as f32 + 0.5, it.y as f32 + 0.5)).collect(),
        )
    }

    /// Nothing for a letter, a drawing, or a shape of which a part is missing.
    pub(super) fn form(&self, outline: &ConvexOutline) -> Option<ShapeForm> {
        let (count, solid) = (self.count as f32, self.area());
        let (long, short) = outline.least_box();
        if short <= 4.0 && long >= 12.0 && long >= 5.0 * (short + 1.0) {
            return (count >= 0.3 * long * (short + 1.0)).then_some(ShapeForm::Line);
        } else if long + 1.0 < TINY {
            return (count >= 0.6 * self.rect.width * self.rect.height && short * 2.0 >= long)
                .then_some(ShapeForm::Speck);
        }
        // The outline runs through the middle of its pixels.
        let (hull, perimeter) = (area(&outline.0), outline.perimeter());
        let convexity = solid / (hull + perimeter / 2.0);
        let is_hollow = count < 0.55 * solid && count < 6.0 * perimeter && short >= 10.0;
        let is_even = long <= 1.16 * short + 0.5;
        let corners = |n: usize| area(&simplified(&outline.0, n)) / hull;
        match () {
            () if !(is_hollow || count >= 0.75 * solid) => None,
            () if convexity < 0.85 => {
                (is_even && convexity > 0.4 && corners(5) > 0.88 && corners(4) < 0.82)
                    .then_some(ShapeForm::Star)
            }
            () if corners(3) >= 0.84 => Some(ShapeForm::Triangle),
            () if hull >= 0.89 * long * short => {
                Some(if is_even { ShapeForm::Square } else { ShapeForm::Rectangle })
            }
            // A diamond that is no square, or a trapezium.
            () if corners(4) >= 0.86 => None,
            () if corners(5) >= 0.92 && short >= 20.0 => is_even.then_some(ShapeForm::Pentagon),
            () if corners(6) >= 0.93 && short >= 20.0 => is_even.then_some(ShapeForm::Hexagon),
            // A circle with a slice cut off has a long straight side.
            () if short >= 20.0 && outline.longest_side() > 0.5 * long => None,
            () if is_even => Some(ShapeForm::Circle),
            () => (hull < 0.85 * long * short).then_some(ShapeForm::Ellipse),
        }
    }
}

fn sides(corners: &[Vector]) -> impl Iterator<Item = (Vector, Vector)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

fn area(corners: &[Vector]) -> f32 {
    sides(corners).map(|(a, b)| a.0 * b.1 - b.0 * a.1).sum::<f32>().abs() / 2.0
}

/// A polygon without the corners that add least to it.
fn simplified(corners: &[Vector], count: usize) -> Vec<Vector> {
    let mut left = corners.to_vec();
    while left.len() > count {
        let worth =
            |at: &usize| area(&[left.len() - 1, 0, 1].map(|by| left[(at + by) % left.len()]));
        left.remove(
            (0..left.len()).min_by(|a, b| worth(a).total_cmp(&worth(b))).unwrap_or_default(),
        );
    }
    left
}

impl ConvexOutline {
    pub(super) fn of_box(it: Rect) -> Self {
        Self(
            [(it.x, it.y), (it.right(), it.y), (it.right(), it.bottom()), (it.x, it.bottom())]
                .into(),
        )
    }

    pub(super) fn map(&self, change: impl Fn(Vector) -> Vector) -> Self {
        Self(self.0.iter().copied().map(change).collect())
    }

    fn perimeter(&self) -> f32 {
        sides(&self.0).map(|(a, b)| super::gap(a, b)).sum()
    }

    fn longest_side(&self) -> f32 {
        sides(&self.0).map(|(a, b)| super::gap(a, b)).fold(0.0, f32::max)
    }

    /// The direction of each side.
    fn axes(&self) -> impl Iterator<Item = Vector> {
        let sides = sides(&self.0).filter(|(a, b)| a != b);
        sides.map(|(a, b)| ((b.0 - a.0) / super::gap(a, b), (b.1 - a.1) / super::gap(a, b)))
    }

    /// Where it begins and ends along a direction.
    fn shadow(&self, (x, y): Vector) -> Vector {
        let along = self.0.iter().map(|it| it.0 * x + it.1 * y);
        along.fold((f32::MAX, f32::MIN), |(low, high), at| (low.min(at), high.max(at)))
    }

    /// The sides of the smallest box around it, at any angle, the longer first.
    fn least_box(&self) -> (f32, f32) {
        let length = |axis| Some(self.shadow(axis)).map_or(0.0, |(low, high)| high - low);
        let boxes = self.axes().map(|(x, y)| (length((x, y)), length((-y, x))));
        let (a, b) = boxes.min_by(|a, b| (a.0 * a.1).total_cmp(&(b.0 * b.1))).unwrap_or_default();
        (a.max(b), a.min(b))
    }

    /// Which way a regular polygon with so many sides is turned, in degrees.
    pub(super) fn angle(&self, symmetry: f32) -> f32 {
        let (x, y) = sides(&self.0).fold((0.0, 0.0), |(x, y), (a, b)| {
            let (turned, weight) =
                ((b.1 - a.1).atan2(b.0 - a.0) * symmetry, super::gap(a, b).powi(2));
            (x + weight * turned.cos(), y + weight * turned.sin())
        });
        f32::atan2(y, x).to_degrees() / symmetry
    }

    /// How far apart they are, which is less than nothing if they overlap.
    pub(crate) fn clearance(&self, other: &Self) -> f32 {
        let apart = |(x, y): Vector| {
            let (own, theirs) = (self.shadow((-y, x)), other.shadow((-y, x)));
            (own.0 - theirs.1).max(theirs.0 - own.1)
        };
        self.axes().chain(other.axes()).map(apart).reduce(f32::max).unwrap_or(f32::MAX)
    }
}
