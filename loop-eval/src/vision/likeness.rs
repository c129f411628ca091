//! Finds a given picture in a frame, at any size.

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::figure::{Figure, FigureKind, dot, tint};
use super::{PictureMetrics, distance};
use crate::scene::Rect;

/// The shortest side, in the frame's pixels, at which it is looked for, and the step between sizes.
const SMALLEST: f32 = 10.0;
const STEP: f32 = 1.12;
/// The most points a side at which a place is compared: roughly, and then closely.
const GRIDS: [u32; 2] = [6, 20];
/// The least correlation of a rough match, and of a true one.
const ROUGH: f32 = 0.55;
const TRUE: f32 = 0.9;

/// The opaque points of a picture at some coarseness, as shares of its sides, with their colours.
type Grid = Vec<((f32, f32), [u8; 3])>;

#[derive(Debug)]
pub(crate) struct Likeness {
    pub(crate) name: Arc<str>,
    /// Its height over its width.
    shape: f32,
    grids: [Grid; 2],
    /// Whether it has more to it than one colour and an outline.
    is_patterned: bool,
    /// Points of it that are transparent or just outside it, where the frame must be unlike it.
    margin: Vec<(f32, f32)>,
    /// Where it was last found, in the frame's pixels.
    last: Option<Rect>,
}

impl Likeness {
    pub(crate) fn new(name: &str, image: &RgbaImage) -> Self {
        let shape = image.height() as f32 / image.width().max(1) as f32;
        let mut margin: Vec<_> = [0.25, 0.5, 0.75]
            .into_iter()
            .flat_map(|at| [(at, -0.08), (at, 1.08), (-0.08, at), (1.08, at)])
            .collect();
        let grids: [Grid; 2] = GRIDS.map(|most| {
            let side =
                |stretch: f32| ((most as f32 * stretch.sqrt()).round() as u32).clamp(2, 3 * most);
            let small = resize(image, side(1.0 / shape), side(shape), FilterType::Triangle);
            let place = |x: u32, y: u32| {
                ((x as f32 + 0.5) / small.width() as f32, (y as f32 + 0.5) / small.height() as f32)
            };
            let (solid, clear): (Vec<_>, Vec<_>) =
                small.enumerate_pixels().partition(|(.., it)| it[3] >= 200);
            margin.extend(
                clear
                    .iter()
                    .filter(|(.., it)| it[3] < 8 && most == GRIDS[0])
                    .map(|(x, y, _)| place(*x, *y)),
            );
            solid.into_iter().map(|(x, y, it)| (place(x, y), [it[0], it[1], it[2]])).collect()
        });
        let usual = mean(grids[1].iter().map(|it| it.1));
        let is_patterned =
            grids[1].iter().filter(|it| distance(it.1, usual) >= 30).count() * 20 > grids[1].len();
        Self { name: name.into(), shape, grids, is_patterned, margin, last: None }
    }

    pub(super) fn find(&mut self, sight: &PictureMetrics<'_>) -> Option<Figure> {
        let sums = &Sums::of(sight);
        let best = |places: Vec<Rect>| {
            let refined =
                places.into_iter().map(|it| self.refine(sums, self.refine(sums, it, 0).1, 1));
            refined.filter(|(fit, _)| *fit >= TRUE).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let found = best(self.last.into_iter().collect()).or_else(|| best(self.search(sums)));
        self.last = found.map(|(_, rect)| rect).or(self.last);
        let figure =
            sight.on_page(Figure::boxed(FigureKind::Picture(Arc::clone(&self.name)), found?.1));
        Some(sight.as_text(figure))
    }

    /// The likeliest places, roughly.
    fn search(&self, sums: &Sums) -> Vec<Rect> {
        let (width, height) = (sums.size.0 as f32, sums.size.1 as f32);
        let widest = width.min(height / self.shape);
        let sizes = std::iter::successors(Some(widest), |it| Some(it / STEP));
        let mut places: Vec<(f32, Rect)> = Vec::new();
        for size in sizes.take_while(|it| it.min(it * self.shape) >= SMALLEST) {
            let (tall, stride) = (size * self.shape, (size.min(size * self.shape) / 7.0).max(2.0));
            let along = |room: f32| {
                (0..=(room / stride).ceil() as u32).map(move |n| (n as f32 * stride).min(room))
            };
            for (x, y) in
                along(height - tall).flat_map(|y| along(width - size).map(move |x| (x, y)))
            {
                let rect = Rect { x, y, width: size, height: tall };
                let [first, others @ ..] =
                    [(0.5, 0.5), (0.2, 0.3), (0.8, 0.7), (0.3, 0.8), (0.7, 0.2), (-0.08, 0.5)]
                        .map(|it| sums.at(rect, it, stride / 2.0));
                if others.iter().any(|it| distance(*it, first) > 12) {
                    places.extend(
                        Some((self.fit(sums, rect, 0), rect)).filter(|(fit, _)| *fit >= ROUGH),
                    );
                }
            }
        }
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        places.into_iter().take(12).map(|(_, rect)| rect).collect()
    }

    /// The best place near one, by hill climbing, with its fit.
    fn refine(&self, sums: &Sums, rect: Rect, grid: usize) -> (f32, Rect) {
        let (mut best, mut step) =
            ((self.fit(sums, rect, grid), rect), rect.width.min(rect.height) / 10.0);
        while step >= 0.25 {
            let at = best.1;
            let resized = |by: f32| Rect {
                x: at.x - by,
                y: at.y - by * self.shape,
                width: at.width + 2.0 * by,
                height: at.height + 2.0 * by * self.shape,
            };
            let moves =
                [(step, 0.0), (-step, 0.0), (0.0, step), (0.0, -step)].map(|it| at.moved(it));
            let tries = moves
                .into_iter()
                .chain([resized(step), resized(-step)])
                .filter(|it| it.width.min(it.height) >= SMALLEST * 0.8);
            match tries.map(|it| (self.fit(sums, it, grid), it)).max_by(|a, b| a.0.total_cmp(&b.0))
            {
                Some(better) if better.0 > best.0 + 1e-4 => best = better,
                _ => step /= 2.0,
            }
        }
        best
    }

    /// How alike a place is, up to 1. A picture that is half transparent or fading is alike too.
    fn fit(&self, sums: &Sums, rect: Rect, grid: usize) -> f32 {
        let reach = 0.6 * (rect.width * rect.height).sqrt() / GRIDS[grid] as f32;
        let points = &self.grids[grid];
        let seen: Vec<[u8; 3]> =
            points.iter().map(|(place, _)| sums.at(rect, *place, reach)).collect();
        let pairs = || points.iter().map(|(_, own)| *own).zip(seen.iter().copied());
        let mut fit = Correlation::default();
        if self.is_patterned {
            // A pattern is found over any ground.
            let (own, theirs) = (mean(pairs().map(|it| it.0)), mean(seen.iter().copied()));
            pairs().for_each(|(a, b)| fit.add(tint(a, own), tint(b, theirs), 1.0));
            return fit.value();
        }
        let outside: Vec<[u8; 3]> = self.margin.iter().map(|it| sums.at(rect, *it, 0.5)).collect();
        let ground = mean(outside.iter().copied());
        pairs().for_each(|(a, b)| fit.add(tint(a, ground), tint(b, ground), 1.0));
        let weight = seen.len() as f32 / outside.len() as f32;
        outside.iter().for_each(|it| fit.add([0.0; 3], tint(*it, ground), weight));
        fit.value().powi(4)
    }
}

fn mean(colours: impl Iterator<Item = [u8; 3]>) -> [u8; 3] {
    let add = |(sum, count): ([u32; 3], u32), it: [u8; 3]| {
        ([0, 1, 2].map(|at| sum[at] + u32::from(it[at])), count + 1)
    };
    let (sum, count) = colours.fold(([0; 3], 0), add);
    sum.map(|it| (it / count.max(1)) as u8)
}

#[derive(Default)]
struct Correlation([f32; 3]);

impl Correlation {
    fn add(&mut self, a: [f32; 3], b: [f32; 3], weight: f32) {
        let [both, first, second] = self.0;
        self.0 =
            [both + weight * dot(a, b), first + weight * dot(a, a), second + weight * dot(b, b)];
    }

    /// Nothing, if the second has but a trace of the first's contrast.
    fn value(&self) -> f32 {
        let [both, first, second] = self.0;
        if second < 0.015 * first { 0.0 } else { both.max(0.0) / (first * second).sqrt().max(1.0) }
    }
}

/// The sum of the colours above and left of each point of a frame, from which any box's mean follows.
struct Sums {
    sums: Vec<[u32; 3]>,
    size: (usize, usize),
}

impl Sums {
    fn of(sight: &PictureMetrics<'_>) -> Self {
        let (width, height) = (sight.image().width() as usize, sight.image().height() as usize);
        let mut sums = vec![[0; 3]; width + 1];
        for row in sight.pixels().chunks(width) {
            let mut along = [0; 3];
            sums.push(along);
            for pixel in row {
                let above = sums[sums.len() - width - 1];
                along = [0, 1, 2].map(|it| along[it] + u32::from(pixel[it]));
                sums.push([0, 1, 2].map(|it| along[it] + above[it]));
            }
        }
        Self { sums, size: (width, height) }
    }

    /// The mean colour about a place in a box of the frame, as far as some pixels from it.
    fn at(&self, rect: Rect, (across, down): (f32, f32), reach: f32) -> [u8; 3] {
        let span = |middle: f32, side: usize| {
            let low = ((middle - reach + 0.5) as usize).min(side - 1);
            (low, ((middle + reach + 0.5) as usize).clamp(low + 1, side))
        };
        let (left, right) = span(rect.x + across * rect.width, self.size.0);
        let (top, bottom) = span(rect.y + down * rect.height, self.size.1);
        let [a, b, c, d] = [(right, bottom), (left, top), (left, bottom), (right, top)]
            .map(|(x, y)| self.sums[y * (self.size.0 + 1) + x]);
        let share = 1.0 / ((right - left) * (bottom - top)) as f32;
        let mean = |it: usize| ((a[it] + b[it] - c[it] - d[it]) as f32 * share) as u8;
        [mean(0), mean(1), mean(2)]
    }
}
