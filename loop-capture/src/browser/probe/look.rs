//! What the probe says of a frame's picture.

use image::RgbImage;
use loop_eval::{Observation, Rect};
use serde::Deserialize;

use super::rect::WireRect;

/// Steps of the virtual clock in a second.
pub(crate) const FRAME_RATE: f64 = 60.0;

/// What the probe says of a frame, apart from its scene.
#[derive(Debug, Default, Deserialize)]
pub(crate) struct Look {
    /// How many steps the virtual clock took in it.
    pub(crate) steps: u64,
    pub(crate) view: Option<View>,
    /// The number that its picture shows.
    pub(crate) stamp: Option<u16>,
    /// Whether it changed without getting a number of its own.
    #[serde(default)]
    pub(crate) unstamped: bool,
    /// On the real clock, whether a canvas was drawn on.
    pub(crate) redrawn: Option<bool>,
    #[serde(skip)]
    pub(crate) legible: Option<LegibleArea>,
}

impl Look {
    /// Adds what was painted later, or by another document in the same frame.
    pub(crate) fn join(&mut self, other: Self) {
        self.steps += other.steps;
        self.view = other.view.or(self.view.take());
        self.stamp = other.stamp.or(self.stamp);
        self.unstamped |= other.unstamped;
        self.redrawn = other.redrawn.max(self.redrawn);
    }
}

/// An observation, with its look if it is a frame that the probe read.
pub(crate) type Looked = (Observation, Option<Look>);

/// Where a frame's picture is.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "source", rename_all = "snake_case")]
pub(crate) enum View {
    /// In a data URL, or without one, in that of an earlier frame.
    Canvas {
        area: WireRect,
        data: Option<String>,
        /// The same at full size, if it may have new text.
        large: Option<String>,
        #[serde(flatten)]
        content: Content,
    },
    /// In the screencast. `backdrop` changes when a large part of the page changes colour.
    Screencast {
        area: WireRect,
        backdrop: String,
        #[serde(flatten)]
        content: Content,
    },
    Lost {
        reason: String,
    },
}

/// Its box, its sheet and its look.
type WireSprite = (f32, f32, f32, f32, u32, u32);

/// What the probe knows of the things in a picture.
#[derive(Debug, Clone, Default, Deserialize)]
pub(crate) struct Content {
    /// Whether it may have text that only its pixels show.
    pub(crate) reads: bool,
    /// The box, the sheet and the look of each.
    pub(crate) sprites: Option<Vec<WireSprite>>,
}

/// The part of a frame whose text must be read.
#[derive(Debug)]
pub(crate) struct LegibleArea {
    pub(crate) area: Rect,
    /// At full size. Nothing if it has the text that it had.
    pub(crate) image: Option<RgbImage>,
}
