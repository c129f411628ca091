//! Colours as a page paints them.

use loop_formula::{Colour, luminance};
use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha, in sRGB.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgba(pub [u8; 4]);

impl Rgba {
    /// The colour without its alpha, unless it is too transparent to matter.
    pub(crate) fn solid(self) -> Option<[u8; 3]> {
        let [r, g, b, a] = self.0;
        (a >= 24).then_some([r, g, b])
    }

    /// This colour painted over another.
    pub(crate) fn over(self, under: [u8; 3]) -> [u8; 3] {
        let alpha = f32::from(self.0[3]) / 255.0;
        std::array::from_fn(|i| {
            (f32::from(self.0[i]) * alpha + f32::from(under[i]) * (1.0 - alpha)).round() as u8
        })
    }
}

/// WCAG's contrast ratio, from 1 to 21.
pub(crate) fn contrast(a: [u8; 3], b: [u8; 3]) -> f32 {
    let (a, b) = (luminance(a) + 0.05, luminance(b) + 0.05);
    a.max(b) / a.min(b)
}

/// A colour for a message: `red (#d8261d)`.
pub(crate) fn describe(rgb: [u8; 3]) -> String {
    format!("{} ({})", Colour::of(rgb), Colour::Exact(rgb))
}
