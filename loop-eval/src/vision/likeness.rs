//! Finds a given picture in a frame, at any size.

use std::sync::Arc;

use image::RgbaImage;
use image::imageops::{FilterType, resize};

use super::figure::{Figure, Nature};
use super::{Sight, distance};
use crate::scene::Rect;

/// The shortest side, in the frame's pixels, at which it is looked for, and the step between sizes.
const SMALLEST: f32 = 10.0;
const STEP: f32 = 1.12;
/// The most points a side at which a place is compared: roughly, and then closely.
const GRIDS: [u32; 2] = [6, 28];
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
        let grids = GRIDS.map(|most| {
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
        Self { name: name.into(), shape, grids, margin, last: None }
    }

    pub(super) fn find(&mut self, sight: &Sight<'_>) -> Option<Figure> {
        let best = |places: Vec<Rect>| {
            let refined = places.into_iter().map(|it| self.refine(sight, it));
            refined.filter(|(fit, _)| *fit >= TRUE).max_by(|a, b| a.0.total_cmp(&b.0))
        };
        let found = best(self.last.into_iter().collect()).or_else(|| best(self.search(sight)));
        self.last = found.map(|(_, rect)| rect).or(self.last);
        let figure =
            sight.on_page(Figure::boxed(Nature::Picture(Arc::clone(&self.name)), found?.1));
        Some(Figure { area: figure.area, ..sight.as_text(figure) })
    }

    /// The likeliest places, roughly.
    fn search(&self, sight: &Sight<'_>) -> Vec<Rect> {
        let (width, height) = (sight.image().width() as f32, sight.image().height() as f32);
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
                        .map(|it| sight.at(rect, it));
                if others.iter().any(|it| distance(*it, first) > 12) {
                    places.extend(
                        Some((self.fit(sight, rect, 0), rect)).filter(|(fit, _)| *fit >= ROUGH),
                    );
                }
            }
        }
        places.sort_by(|a, b| b.0.total_cmp(&a.0));
        places.into_iter().take(12).map(|(_, rect)| rect).collect()
    }

    /// The best place near one, by hill climbing, with its fit.
    fn refine(&self, sight: &Sight<'_>, rect: Rect) -> (f32, Rect) {
        let (mut best, mut step) =
            ((self.fit(sight, rect, 1), rect), rect.width.min(rect.height) / 10.0);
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
            match tries.map(|it| (self.fit(sight, it, 1), it)).max_by(|a, b| a.0.total_cmp(&b.0)) {
                Some(better) if better.0 > best.0 + 1e-4 => best = better,
                _ => step /= 2.0,
            }
        }
        best
    }

    /// How alike a place is, up to 1. A picture that is half transparent or fading is alike too.
    fn fit(&self, sight: &Sight<'_>, rect: Rect, grid: usize) -> f32 {
        let ground =
            super::commonest(self.margin.iter().take(4 + 8 * grid).map(|it| sight.at(rect, *it)))
                .unwrap_or_default();
        let inside = self.grids[grid].iter().map(|(place, own)| (*own, sight.at(rect, *place)));
        let outside = self.margin.iter().map(|place| (ground, sight.at(rect, *place)));
        let (mut plain, mut spread) = (Correlation::default(), Correlation::default());
        let mut mean = [[0.0; 3]; 2];
        let (count, mut furthest) = (self.grids[grid].len().max(1) as f32, 0);
        for (own, seen) in inside.clone() {
            plain.add(super::figure::tint(own, ground), super::figure::tint(seen, ground));
            furthest = furthest.max(distance(own, self.grids[grid][0].1));
            for (sum, colour) in mean.iter_mut().zip([own, seen]) {
                *sum = [0, 1, 2].map(|it| sum[it] + f32::from(colour[it]) / count);
            }
        }
        let mean = mean.map(|it| it.map(|channel| channel as u8));
        inside.for_each(|(own, seen)| {
            spread.add(super::figure::tint(own, mean[0]), super::figure::tint(seen, mean[1]))
        });
        if furthest >= 40 {
            // It has a pattern of its own, which is found over any ground.
            return spread.value().min(plain.value() + 0.08);
        }
        outside.for_each(|(own, seen)| {
            (0..1 + 5 * grid).for_each(|_| {
                plain.add(super::figure::tint(own, ground), super::figure::tint(seen, ground))
            })
        });
        plain.value().powi(4)
    }
}

#[derive(Default)]
struct Correlation([f32; 3]);

impl Correlation {
    fn add(&mut self, a: [f32; 3], b: [f32; 3]) {
        let dot = super::figure::dot;
        self.0 = [self.0[0] + dot(a, b), self.0[1] + dot(a, a), self.0[2] + dot(b, b)];
    }

    /// Nothing, if the second has but a trace of the first's contrast.
    fn value(&self) -> f32 {
        let [both, first, second] = self.0;
        if second < 0.015 * first { 0.0 } else { both.max(0.0) / (first * second).sqrt().max(1.0) }
    }
}

impl Sight<'_> {
    /// The colour at a place in a box of the picture's pixels, or the nearest in the picture.
    fn at(&self, rect: Rect, (across, down): (f32, f32)) -> [u8; 3] {
        let (width, height) = self.image().dimensions();
        let x = ((rect.x + across * rect.width) as u32).min(width - 1);
        let y = ((rect.y + down * rect.height) as u32).min(height - 1);
        self.pixels()[(y * width + x) as usize]
    }
}
