//! Something in one picture: a shape, a sprite or a line of text.

use std::sync::Arc;

use super::outline::{ConvexOutline, ShapeForm};
use crate::scene::Rect;
use loop_formula::Colour;

/// How a figure was found.
#[derive(Debug, Clone, PartialEq)]
pub(crate) enum FigureKind {
    /// Pixels of one ink, and whether they touch those of another.
    Piece { is_part: bool },
    /// Several pieces that touch, as those of a sprite or a logo do.
    Group,
    /// Pieces in a row that look like letters, whether or not they were read.
    Writing,
    /// What a game drew.
    Sprite { sheet: u32, look: u32 },
    /// Text that was read, and how surely.
    Line { text: Arc<str>, confidence: f32 },
    /// The picture that was given under this name.
    Picture(Arc<str>),
    /// An element of a page.
    Element,
}

/// Its places are in the units of the observations.
#[derive(Debug, Clone)]
pub(crate) struct Figure {
    pub(crate) kind: FigureKind,
    pub(crate) rect: Rect,
    pub(crate) outline: ConvexOutline,
    pub(crate) form: Option<ShapeForm>,
    /// Its colours, the commonest first, and the one behind it.
    pub(crate) inks: Vec<[u8; 3]>,
    pub(crate) ground: [u8; 3],
    /// How far its colour is from that, which a fade lessens.
    pub(crate) strength: f32,
    /// The area that shows of it.
    pub(crate) area: f32,
    /// The share of that which is its own: little for an outline, and all for a plain shape.
    pub(crate) fill: f32,
}

impl Figure {
    /// One of which only the box is known.
    pub(crate) fn boxed(kind: FigureKind, rect: Rect) -> Self {
        let (outline, area) = (ConvexOutline::of_box(rect), rect.width * rect.height);
        Self {
            kind,
            rect,
            outline,
            form: None,
            inks: Vec::new(),
            ground: [0; 3],
            strength: 0.0,
            area,
            fill: 1.0,
        }
    }

    pub(crate) fn text(&self) -> Option<&str> {
        if let FigureKind::Line { text, .. } = &self.kind { Some(text) } else { None }
    }

    pub(crate) fn is_text(&self) -> bool {
        matches!(self.kind, FigureKind::Line { .. } | FigureKind::Writing)
    }

    pub(crate) fn is_part(&self) -> bool {
        self.kind == FigureKind::Piece { is_part: true }
    }

    pub(crate) fn size(&self) -> f32 {
        self.rect.width.max(self.rect.height)
    }

    pub(crate) fn is(&self, colour: Colour) -> bool {
        self.inks.iter().any(|ink| colour.fits(*ink))
    }

    /// Whether their colours could be one ink at two strengths.
    pub(super) fn has_tint_of(&self, other: &Self) -> bool {
        let tints = |it: &Self| it.inks.iter().map(|ink| tint(*ink, it.ground)).collect::<Vec<_>>();
        let is_same = |ink: &[u8; 3]| other.inks.iter().any(|it| super::distance(*it, *ink) < 40);
        self.inks.iter().any(is_same)
            || tints(self).iter().any(|a| tints(other).iter().any(|b| cosine(*a, *b) > 0.93))
    }
}

/// What an ink adds to its ground. A soft edge, a thin fill and a fade all add a part of the same.
pub(super) fn tint(ink: [u8; 3], ground: [u8; 3]) -> [f32; 3] {
    let part = |channel: usize| f32::from(ink[channel]) - f32::from(ground[channel]);
    [part(0), part(1), part(2)]
}

pub(super) fn dot(a: [f32; 3], b: [f32; 3]) -> f32 {
    a[0] * b[0] + a[1] * b[1] + a[2] * b[2]
}

fn cosine(a: [f32; 3], b: [f32; 3]) -> f32 {
    dot(a, b) / (dot(a, a) * dot(b, b)).sqrt().max(1.0)
}

pub(crate) fn gap(a: (f32, f32), b: (f32, f32)) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

impl Rect {
    pub(crate) fn grown(&self, by: f32) -> Self {
        Self {
            x: self.x - by,
            y: self.y - by,
            width: self.width + 2.0 * by,
            height: self.height + 2.0 * by,
        }
    }

    pub(crate) fn moved(&self, (across, down): (f32, f32)) -> Self {
        Self { x: self.x + across, y: self.y + down, ..*self }
    }

    /// The share of it that lies in another.
    pub(crate) fn share_in(&self, other: &Self) -> f32 {
        let width = self.right().min(other.right()) - self.x.max(other.x);
        let height = self.bottom().min(other.bottom()) - self.y.max(other.y);
        width.max(0.0) * height.max(0.0) / (self.width * self.height).max(f32::EPSILON)
    }
}
