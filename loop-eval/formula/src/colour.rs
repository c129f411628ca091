//! The names that people give colours, and which colours each covers.

/// A colour that criteria can ask for.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Colour {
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
pub const COLOUR_WORDS: &[(Colour, &[&str])] = &[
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

/// WCAG's relative luminance.
pub fn luminance(rgb: [u8; 3]) -> f32 {
    let [r, g, b] = rgb.map(|channel| match f32::from(channel) / 255.0 {
        c if c <= 0.04045 => c / 12.92,
        c => ((c + 0.055) / 1.055).powf(2.4),
    });
    0.2126 * r + 0.7152 * g + 0.0722 * b
}

/// Hue in degrees, saturation and value.
fn hsv(rgb: [u8; 3]) -> (f32, f32, f32) {
    let [r, g, b] = rgb.map(|channel| f32::from(channel) / 255.0);
    let max = r.max(g).max(b);
    let chroma = max - r.min(g).min(b);
    if chroma == 0.0 {
        return (0.0, 0.0, max);
    }
    let sixths = match max {
        _ if max == r => (g - b) / chroma,
        _ if max == g => (b - r) / chroma + 2.0,
        _ => (r - g) / chroma + 4.0,
    };
    ((sixths * 60.0).rem_euclid(360.0), chroma / max, max)
}

impl Colour {
    /// What most people would call a colour.
    pub fn of(rgb: [u8; 3]) -> Self {
        let (hue, saturation, value) = hsv(rgb);
        Self::of_hsv(hue, saturation, value)
    }

    fn of_hsv(hue: f32, saturation: f32, value: f32) -> Self {
        let is_tint = value > 0.9 && saturation >= 0.07;
        if value < 0.13 || (saturation < 0.3 && value < 0.22) {
            return Self::Black;
        }
        if !is_tint
            && (saturation < 0.2
                || (saturation < 0.36 && value < 0.6 && hue > 200.0 && hue < 230.0))
        {
            return if value > 0.88 { Self::White } else { Self::Grey };
        }
        match hue {
            h if !(14.0..345.0).contains(&h) => Self::Red,
            h if h < 42.0 && value < 0.65 => Self::Brown,
            h if h < 42.0 => Self::Orange,
            h if h < 70.0 => Self::Yellow,
            h if h < 168.0 => Self::Green,
            h if h < 196.0 => Self::Cyan,
            h if h < 252.0 => Self::Blue,
            h if h < 298.0 => Self::Purple,
            _ => Self::Pink,
        }
    }

    /// Whether someone could fairly give a colour this name: near a border, both names do.
    pub fn fits(self, rgb: [u8; 3]) -> bool {
        let (hue, saturation, value) = hsv(rgb);
        match self {
            Self::Dark => luminance(rgb) < 0.12,
            Self::Light => luminance(rgb) > 0.45,
            Self::Exact(exact) => (0..3).all(|i| exact[i].abs_diff(rgb[i]) <= 10),
            Self::Pink if Self::of(rgb) == Self::Red => saturation < 0.45 && value > 0.8,
            Self::White => saturation < 0.1 && value > 0.88,
            Self::Black => value < 0.13 || (value < 0.2 && saturation < 0.6),
            _ => [-7.0, 0.0, 7.0].iter().any(|shift| {
                Self::of_hsv((hue + shift).rem_euclid(360.0), saturation, value) == self
            }),
        }
    }
}
