//! Flicker in a part of the picture: something that stood still is missing for a moment.

use super::flicker::Flash;
use super::{FINE_SAMPLES, PictureMetrics, commonest, distance};
use crate::scene::Rect;

/// The longest that it is missing, in seconds or, where frames are slow, in frames.
const LONGEST: (f64, u64) = (0.26, 1);
/// How long it has stood before. An animation changes sooner.
const STOOD: f64 = 0.3;
/// The least change of a sample.
const CHANGE: u8 = 30;
/// The fewest samples in such a part, and how far apart two of one may be.
const LEAST: usize = 12;
const REACH: i32 = 3;

/// A part that has changed at a stroke: each of its samples, with what that was.
#[derive(Debug)]
struct ChangedPart {
    samples: Vec<(usize, [u8; 3])>,
    flash: Flash,
}

#[derive(Debug, Default)]
pub(super) struct DropoutWatch {
    last: Vec<[u8; 3]>,
    /// When each sample last changed.
    changed: Vec<f64>,
    parts: Vec<ChangedPart>,
}

fn cell(at: usize) -> (i32, i32) {
    ((at % FINE_SAMPLES.0 as usize) as i32, (at / FINE_SAMPLES.0 as usize) as i32)
}

impl DropoutWatch {
    /// Takes the next picture, and gives the flash that it ends.
    pub(super) fn see(&mut self, t: f64, sight: &PictureMetrics<'_>) -> Option<Flash> {
        let now = sight.fine_samples();
        if self.last.is_empty() {
            (self.last, self.changed) = (now.to_vec(), vec![t - STOOD / 2.0; now.len()]);
        }
        let is_changed = |at: usize| distance(now[at], self.last[at]) >= CHANGE;
        self.parts.retain(|it| t - it.flash.start <= LONGEST.0 || it.flash.frames <= LONGEST.1);
        let is_back = |part: &&ChangedPart| {
            let back = part
                .samples
                .iter()
                .filter(|(at, was)| is_changed(*at) && distance(now[*at], *was) < CHANGE + 10);
            back.count() * 10 >= part.samples.len() * 7
        };
        let ended = self.parts.iter().find(is_back).map(|it| Flash { end: t, ..it.flash });
        self.parts.iter_mut().for_each(|it| it.flash.frames += 1);
        let changed: Vec<usize> =
            (0..now.len()).filter(|at| now[*at] != self.last[*at] && is_changed(*at)).collect();
        let mut stood: Vec<usize> =
            changed.iter().copied().filter(|at| t - self.changed[*at] >= STOOD).collect();
        // More than that is a flash of the whole picture, or a cut.
        while stood.len() >= LEAST && stood.len() * 2 < now.len() && self.parts.len() < 64 {
            let mut part: Vec<usize> = stood.pop().into_iter().collect();
            let mut done = 0;
            while let Some((x, y)) = part.get(done).copied().map(cell) {
                done += 1;
                let first = stood.partition_point(|it| cell(*it).1 < y - REACH);
                let last = stood.partition_point(|it| cell(*it).1 <= y + REACH);
                part.extend(stood.extract_if(first..last, |it| (cell(*it).0 - x).abs() <= REACH));
            }
            self.parts.extend(self.emptied(&part, t, sight));
        }
        changed.into_iter().for_each(|at| self.changed[at] = t);
        self.last.copy_from_slice(now);
        ended
    }

    /// A part, if something has gone from it. What passes by or flares up leaves it as it was too.
    fn emptied(&self, part: &[usize], t: f64, sight: &PictureMetrics<'_>) -> Option<ChangedPart> {
        let (now, (columns, rows)) =
            (sight.fine_samples(), (FINE_SAMPLES.0 as i32, FINE_SAMPLES.1 as i32));
        let cells = || part.iter().copied().map(cell);
        let (left, right) = (cells().map(|it| it.0).min()?, cells().map(|it| it.0).max()?);
        let (top, bottom) = (cells().map(|it| it.1).min()?, cells().map(|it| it.1).max()?);
        if part.len() < LEAST || right - left < 2 {
            return None;
        }
        let ring = (left - 1..=right + 1).flat_map(|x| [(x, top - 1), (x, bottom + 1)]);
        let ring = ring.chain((top..=bottom).flat_map(|y| [(left - 1, y), (right + 1, y)]));
        let ring: Vec<_> = ring
            .filter(|(x, y)| (0..columns).contains(x) && (0..rows).contains(y))
            .map(|(x, y)| now[(y * columns + x) as usize])
            .collect();
        let mostly = |test: &dyn Fn(usize) -> bool| {
            part.iter().filter(|at| test(**at)).count() * 10 >= part.len() * 7
        };
        let is_around = |colour: [u8; 3]| {
            ring.iter().filter(|it| distance(**it, colour) < CHANGE).count() * 12 > ring.len()
        };
        let colour = commonest(part.iter().map(|at| now[*at]))?;
        let is_empty =
            mostly(&|at| is_around(now[at])) || mostly(&|at| distance(now[at], colour) < 12);
        let (area, across, down) = (
            sight.picture.area,
            sight.picture.area.width / columns as f32,
            sight.picture.area.height / rows as f32,
        );
        let (x, y) = (area.x + left as f32 * across, area.y + top as f32 * down);
        let rect = Rect {
            x,
            y,
            width: (right - left + 1) as f32 * across,
            height: (bottom - top + 1) as f32 * down,
        };
        (is_empty && mostly(&|at| !is_around(self.last[at]))).then(|| ChangedPart {
            samples: part.iter().map(|at| (*at, self.last[*at])).collect(),
            flash: Flash { start: t, end: t, frames: 1, colour, is_black: false, part: Some(rect) },
        })
    }
}
