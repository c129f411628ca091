//! Rectangles of whole pixels.

/// The right and the bottom are just outside it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq)]
pub(super) struct Area {
    pub(super) left: i32,
    pub(super) top: i32,
    pub(super) right: i32,
    pub(super) bottom: i32,
}

impl Area {
    pub(super) fn width(self) -> i32 {
        self.right - self.left
    }

    pub(super) fn height(self) -> i32 {
        self.bottom - self.top
    }

    pub(super) fn size(self) -> i32 {
        self.width().max(0) * self.height().max(0)
    }

    /// The point that lies at these hundredths of its width and height.
    pub(super) fn point(self, across: i32, down: i32) -> (i32, i32) {
        (self.left + self.width() * across / 100, self.top + self.height() * down / 100)
    }

    pub(super) fn grown(self, by: i32) -> Self {
        let Self { left, top, right, bottom } = self;
        Self { left: left - by, top: top - by, right: right + by, bottom: bottom + by }
    }

    pub(super) fn union(self, other: Self) -> Self {
        Self {
            left: self.left.min(other.left),
            top: self.top.min(other.top),
            right: self.right.max(other.right),
            bottom: self.bottom.max(other.bottom),
        }
    }

    /// What they share. Where they are apart, its width or height is minus the distance.
    pub(super) fn overlap(self, other: Self) -> Self {
        Self {
            left: self.left.max(other.left),
            top: self.top.max(other.top),
            right: self.right.min(other.right),
            bottom: self.bottom.min(other.bottom),
        }
    }

    /// Whether they share too much to be two lines.
    pub(super) fn rivals(self, other: Self) -> bool {
        self.overlap(other).size() * 3 > self.size().min(other.size())
    }

    pub(super) fn contains(self, other: Self) -> bool {
        self.overlap(other) == other
    }
}
