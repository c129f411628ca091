//! Colours, and the names that people give them.

use serde::{Deserialize, Serialize};

/// Red, green, blue and alpha, in sRGB.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Rgba(pub [u8; 4]);

/// A colour that criteria can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Colour {
    Red,
    Orange,
    Yellow,
    Green,
    Cyan,
    Blue,
    Purple,
    Pink,
    Brown,
    Black,
    Grey,
    White,
    /// Any dark colour.
    Dark,
    /// Any light colour.
    Light,
    /// `#rrggbb`, give or take what compression does to it.
    Exact([u8; 3]),
}

/// Each colour's words; the first is the canonical one.
pub(crate) const COLOUR_WORDS: &[(Colour, &[&str])] = &[
    (Colour::Red, &["red", "crimson", "scarlet", "maroon"]),
    (Colour::Orange, &["orange", "amber"]),
    (Colour::Yellow, &["yellow", "golden", "gold"]),
    (Colour::Green, &["green", "lime"]),
    (Colour::Cyan, &["cyan", "teal", "turquoise", "aqua"]),
    (Colour::Blue, &["blue", "navy"]),
    (Colour::Purple, &["purple", "violet", "indigo"]),
    (Colour::Pink, &["pink", "magenta"]),
    (Colour::Brown, &["brown"]),
    (Colour::Black, &["black"]),
    (Colour::Grey, &["grey", "gray", "silver"]),
    (Colour::White, &["white"]),
    (Colour::Dark, &["dark"]),
    (Colour::Light, &["light", "bright"]),
];

impl std::fmt::Display for Colour {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        if let Self::Exact([r, g, b]) = self {
            return write!(f, "#{r:02x}{g:02x}{b:02x}");
        }
        let row = COLOUR_WORDS.iter().find(|(colour, _)| colour == self);
        f.write_str(row.map_or("", |(_, words)| words[0]))
    }
}
