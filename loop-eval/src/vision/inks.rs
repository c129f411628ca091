//! The colours of what is known by its box: a sprite, a line of text, an element.

use super::figure::Figure;
use super::outline::{ShapeForm, Spans};
use super::{PictureMetrics, commonest, distance, main_colours};
use crate::scene::Rect;

/// How near two colours are that count as one.
const ALIKE: u8 = 30;

impl PictureMetrics<'_> {
    /// A box in the picture's pixels, as far as it is in the picture: left, top, right and bottom.
    fn bounds(&self, rect: Rect) -> [u32; 4] {
        let (area, unit, (width, height)) =
            (self.picture.area, self.unit(), self.image().dimensions());
        let [left, right] =
            [rect.x, rect.right()].map(|x| (((x - area.x) / unit).round() as u32).min(width));
        let [top, bottom] =
            [rect.y, rect.bottom()].map(|y| (((y - area.y) / unit).round() as u32).min(height));
        [left, top, right, bottom]
    }

    /// The colours at no more than so many points a side of a box.
    pub(super) fn colours_in(&self, rect: Rect, most: u32) -> Vec<[u8; 3]> {
        let ([left, top, right, bottom], width) = (self.bounds(rect), self.image().width());
        let along = |from: u32, to: u32| {
            let count = (to.saturating_sub(from)).min(most);
            (0..count).map(move |n| from + (2 * n + 1) * (to - from) / (2 * count))
        };
        let points =
            along(top, bottom).flat_map(|y| along(left, right).map(move |x| y * width + x));
        points.map(|at| self.pixels()[at as usize]).collect()
    }

    /// The colours just outside a box.
    fn colours_around(&self, rect: Rect) -> Vec<[u8; 3]> {
        let (unit, outer) = (self.unit(), rect.grown(2.5 * self.unit()));
        let rows = [outer.y, outer.bottom() - unit].map(|y| Rect { y, height: unit, ..outer });
        let columns = [outer.x, outer.right() - unit].map(|x| Rect { x, width: unit, ..outer });
        rows.into_iter().chain(columns).flat_map(|side| self.colours_in(side, 5)).collect()
    }

    /// A sprite with the colours that it has and its surroundings lack. Its area is theirs.
    pub(super) fn as_sprite(&self, figure: Figure) -> Figure {
        let (around, all) = (self.colours_around(figure.rect), self.colours_in(figure.rect, 9));
        let is_own = |colour: &[u8; 3]| around.iter().all(|it| distance(*it, *colour) >= ALIKE);
        let own: Vec<[u8; 3]> = all.iter().copied().filter(is_own).collect();
        let area = figure.area * own.len() as f32 / all.len().max(1) as f32;
        let inks = main_colours(if own.len() * 8 < all.len() { all } else { own });
        let ground = commonest(around.iter().copied()).unwrap_or_default();
        let strength = inks.iter().map(|ink| distance(*ink, ground)).max().map_or(0.0, f32::from);
        Figure { inks, ground, strength, area, ..figure }
    }

    /// The form of what has a sprite's colours.
    pub(super) fn form_of(&self, figure: &Figure) -> Option<ShapeForm> {
        let ([left, top, right, bottom], width) = (self.bounds(figure.rect), self.image().width());
        let is_own = |&(x, y): &(u32, u32)| {
            let colour = self.pixels()[(y * width + x) as usize];
            figure.inks.iter().any(|ink| distance(*ink, colour) < distance(figure.ground, colour))
        };
        let all = (top..bottom).flat_map(|y| (left..right).map(move |x| (x, y)));
        let points: Vec<_> = all.filter(is_own).map(|(x, y)| (x as i32, y as i32)).collect();
        let spans = (!points.is_empty()).then(|| Spans::of(points.iter().copied()))?;
        spans.form(&spans.outline())
    }

    /// Text with the colour that stands out most in its box.
    pub(crate) fn as_text(&self, figure: Figure) -> Figure {
        let ground = commonest(self.colours_around(figure.rect).into_iter()).unwrap_or_default();
        let mut all = self.colours_in(figure.rect, 40);
        all.sort_unstable_by_key(|it| (distance(*it, ground), *it));
        let Some(ink) = all.get(all.len() * 24 / 25).copied() else { return figure };
        // Thin strokes are blurred, and so paler than their ink.
        let strength = distance(ink, ground);
        let vivid = all
            .iter()
            .rev()
            .take(all.len() / 8 + 1)
            .max_by_key(|it| it.iter().max().zip(it.iter().min()).map(|(a, b)| a - b));
        let inks = [all[all.len() - 1]].into_iter().chain(vivid.copied()).collect();
        Figure { inks, ground, strength: f32::from(strength), ..figure }
    }

    /// How much of an area has a colour, beyond what its surroundings have of that.
    pub(super) fn excess(&self, rect: Rect, ink: [u8; 3], ground: [u8; 3]) -> f32 {
        let limit = (distance(ink, ground) / 2).min(ALIKE + 15);
        let share = |all: Vec<[u8; 3]>| {
            all.iter().filter(|it| distance(**it, ink) <= limit).count() as f32
                / all.len().max(1) as f32
        };
        let around = (share(self.colours_around(rect)) - 0.3).max(0.0);
        (share(self.colours_in(rect, 24)) - around) * rect.width * rect.height
    }
}
