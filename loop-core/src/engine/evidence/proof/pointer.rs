//! The pointer, which a recording does not show.

use image::{Rgb, RgbImage};
use imageproc::drawing::{draw_hollow_circle_mut, draw_polygon_mut};
use imageproc::point::Point;

use crate::engine::evidence::draw::{DARK, WHITE};

pub(super) const RING: Rgb<u8> = Rgb([255, 140, 0]);
/// From its tip, in the pixels of a panel.
const ARROW: [(i32, i32); 7] = [(0, 0), (0, 26), (6, 20), (11, 30), (15, 28), (11, 19), (19, 19)];

/// The pointer on one side.
pub(super) struct Pointer {
    /// How the video is fitted into its panel.
    scale: f32,
    origin: (f32, f32),
    /// In the panel. Nothing until a step has used it.
    place: Option<(f32, f32)>,
    /// Whether it has just reached the place of a step.
    is_ringed: bool,
}

impl Pointer {
    pub(super) fn new(video: (u32, u32), panel: (u32, u32)) -> Self {
        let [video, panel] = [video, panel].map(|(width, height)| (width as f32, height as f32));
        let scale = (panel.0 / video.0).min(panel.1 / video.1);
        let origin = ((panel.0 - video.0 * scale) / 2.0, (panel.1 - video.1 * scale) / 2.0);
        Self { scale, origin, place: None, is_ringed: false }
    }

    /// Makes the first of so many moves to a place in the video.
    pub(super) fn approach(&mut self, goal: Option<(f32, f32)>, moves: u8) {
        let Some((x, y)) = goal else { return };
        let goal = (self.origin.0 + x * self.scale, self.origin.1 + y * self.scale);
        let ((x, y), share) = (self.place.unwrap_or(goal), 1.0 / f32::from(moves));
        self.place = Some((x + (goal.0 - x) * share, y + (goal.1 - y) * share));
        self.is_ringed = moves == 1;
    }

    pub(super) fn lift(&mut self) {
        self.is_ringed = false;
    }

    pub(super) fn draw(&self, panel: &mut RgbImage) {
        let is_inside = |(x, y): &(f32, f32)| {
            (0.0..panel.width() as f32).contains(x) && (0.0..panel.height() as f32).contains(y)
        };
        let Some((x, y)) = self.place.filter(is_inside) else { return };
        let (x, y) = (x as i32, y as i32);
        let around = [(-1, -1), (0, -1), (1, -1), (-1, 0), (1, 0), (-1, 1), (0, 1), (1, 1)];
        for (dx, dy) in around.into_iter().filter(|_| self.is_ringed) {
            draw_hollow_circle_mut(panel, (x + dx, y + dy), 20, RING);
            draw_hollow_circle_mut(panel, (x + dx, y + dy), 21, RING);
        }
        let mut arrow = |(dx, dy): (i32, i32), colour| {
            let corners = ARROW.map(|corner| Point::new(x + dx + corner.0, y + dy + corner.1));
            draw_polygon_mut(panel, &corners, colour);
        };
        // With a white edge, it shows on any page.
        around.into_iter().for_each(|(dx, dy)| arrow((2 * dx, 2 * dy), WHITE));
        arrow((0, 0), DARK);
    }
}
