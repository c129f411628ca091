//! A rectangle as the probe sends it.

use loop_eval::Rect;
use serde::Deserialize;

#[derive(Debug, Clone, Copy, Deserialize)]
pub(crate) struct WireRect([f32; 4]);

impl From<WireRect> for Rect {
    fn from(WireRect([x, y, width, height]): WireRect) -> Self {
        Self { x, y, width, height }
    }
}
