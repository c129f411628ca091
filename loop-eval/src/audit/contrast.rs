//! Contrast, as the W3C's ACT rule "Text has minimum contrast" defines it: for each character, the
//! highest contrast between its colours and those of the pixels in the box around it.

use image::RgbImage;

use super::finding::{AuditFinding, called};
use super::measure::{Cover, Ink, Screenful, Writing};
use super::pixels::{Patch, Rgb, at, difference};
use super::rule;
use crate::colour::{Rgba, contrast};
use crate::scene::Rect;
use loop_formula::{Colour, luminance};

/// 18 pt, and 14 pt for bold text, less what rounding takes.
const LARGE: f32 = 23.95;
const LARGE_IF_BOLD: f32 = 18.6;
/// Text of this size that is hidden from screen readers is taken for a watermark.
const WATERMARK: f32 = 48.0;
/// The width of a character, in ems.
const CHARACTER: f32 = 0.6;
/// A contrast of this share of what is needed only just misses.
const NEAR: f32 = 0.9;

/// What the pixels say of a text.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum TextContrast {
    /// None of it could be seen.
    Unseen,
    /// It has enough contrast, or needs none.
    Legible,
    Faint(ColourPair),
    /// It takes the bold picture to tell.
    Doubtful,
}

/// A character's colour, and the colour behind it that it stands out from most.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct ColourPair {
    text: Rgb,
    behind: Rgb,
    ratio: f32,
}

/// The pixels of about one character.
struct Character {
    /// Where its ink is strongest.
    core: (u32, u32),
    darkest: Rgb,
    brightest: Rgb,
}

impl Character {
    fn find(plain: &RgbImage, bare: &RgbImage, cell: Rect) -> Option<Self> {
        let patch = Patch::of(cell, plain);
        let inked: Vec<_> = (patch.points().map(|point| (difference(plain, bare, point), point)))
            .filter(|(strength, _)| *strength >= 2)
            .collect();
        let (_, core) = *inked.iter().max()?;
        let around = |along: fn(&(u32, u32)) -> u32, limit: u32| {
            let places = || inked.iter().map(|(_, point)| along(point));
            Some(places().min()?.saturating_sub(1)..(places().max()? + 2).min(limit))
        };
        let (xs, ys) = (around(|it| it.0, bare.width())?, around(|it| it.1, bare.height())?);
        let brightness = |[r, g, b]: Rgb| {
            let square = |channel: u8| u32::from(channel).pow(2);
            21 * square(r) + 72 * square(g) + 7 * square(b)
        };
        let (mut darkest, mut brightest) = (at(bare, core), at(bare, core));
        for colour in (Patch { xs, ys }).points().map(|point| at(bare, point)) {
            if colour != darkest && brightness(colour) < brightness(darkest) {
                darkest = colour;
            } else if colour != brightest && brightness(colour) > brightness(brightest) {
                brightest = colour;
            }
        }
        Some(Self { core, darkest, brightest })
    }

    fn against(&self, text: Rgb) -> ColourPair {
        let pair = |behind| ColourPair { text, behind, ratio: contrast(text, behind) };
        higher(pair(self.darkest), pair(self.brightest))
    }
}

fn higher(a: ColourPair, b: ColourPair) -> ColourPair {
    if b.ratio > a.ratio { b } else { a }
}

pub(super) fn needed(text: &Writing) -> f32 {
    let is_large = text.size >= LARGE || (text.size >= LARGE_IF_BOLD && text.weight >= 700.0);
    if is_large { 3.0 } else { 4.5 }
}

pub(super) fn is_exempt(text: &Writing) -> bool {
    let is_watermark = text.decorative && text.size >= WATERMARK;
    text.symbol || text.disabled || text.drawn || text.logo || text.faded || is_watermark
}

/// A tint that happens to lie over text is a part of how it is rendered. Anything else on top of
/// it, such as a dialog's backdrop or a sticky header, says nothing about the text.
fn veils(cover: &Cover) -> bool {
    cover.reason.is_some() || cover.pinned || cover.opaque || !cover.flat
}

/// The boxes, each about a character wide, of what is on screen of a text and under no veil.
pub(super) fn cells(text: &Writing) -> impl Iterator<Item = Rect> {
    let split = |line: Rect| {
        let count = (line.width / (CHARACTER * text.size).max(4.0)).round().max(1.0);
        let width = line.width / count;
        (0..count as usize).map(move |n| Rect { x: line.x + n as f32 * width, width, ..line })
    };
    let is_clear = |cell: &Rect| {
        !text.covers.iter().any(|cover| veils(cover) && cover.by.rect.intersects(cell))
    };
    let is_whole = |line: &Rect| line.height >= 0.35 * text.size;
    text.visible_lines().filter(is_whole).flat_map(split).filter(is_clear)
}

pub(super) fn read(text: &Writing, view: &Screenful) -> TextContrast {
    let Some((plain, bare)) = view.picture(&Ink::Plain).zip(view.picture(&Ink::Bare)) else {
        return TextContrast::Unseen;
    };
    let characters: Vec<_> =
        cells(text).filter_map(|cell| Character::find(plain, bare, cell)).collect();
    let needed = needed(text);
    let as_painted = |it: &Character| it.against(at(plain, it.core));
    if characters.is_empty() {
        return TextContrast::Unseen;
    }
    if is_exempt(text) || characters.iter().all(|it| as_painted(it).ratio >= needed) {
        return TextContrast::Legible;
    }
    let pairs: Vec<_> = match (text.colour, view.picture(&Ink::Bold)) {
        (Some(_), Some(bold)) => (characters.iter())
            .filter(|it| difference(bold, bare, it.core) >= 2)
            .map(|it| higher(as_painted(it), it.against(at(bold, it.core))))
            .collect(),
        (Some(colour), None) => {
            let as_declared = |it: &Character| it.against(colour.over(at(bare, it.core)));
            let is_undimmed = characters.iter().any(|it| as_painted(it).ratio >= needed);
            let passes = is_undimmed && characters.iter().all(|it| as_declared(it).ratio >= needed);
            return if passes { TextContrast::Legible } else { TextContrast::Doubtful };
        }
        (None, _) => characters.iter().map(as_painted).collect(),
    };
    let total = pairs.len();
    let mut faint: Vec<_> = pairs.into_iter().filter(|pair| pair.ratio < needed).collect();
    faint.sort_by(|a, b| a.ratio.total_cmp(&b.ratio));
    // One cell may hold a neighbour's ink, and an emoji or a gradient has no bold picture.
    let least = if text.emoji || text.colour.is_none() { total / 2 + 1 } else { total.clamp(1, 2) };
    if faint.len() >= least {
        TextContrast::Faint(faint[faint.len() / 2])
    } else {
        TextContrast::Legible
    }
}

pub(super) fn finding(text: &Writing, pair: ColourPair) -> AuditFinding {
    let needed = needed(text);
    // Rounding up could print a contrast that passes.
    let ratio = if needed - pair.ratio < 0.1 {
        format!("{:.2}", (pair.ratio * 100.0).floor() / 100.0)
    } else {
        format!("{:.1}", pair.ratio)
    };
    let (colour, behind) = (Colour::Exact(pair.text), Colour::Exact(pair.behind));
    let message =
        format!("{} has a contrast of {ratio}:1, and needs {needed}:1", called(&text.part));
    let is_as_declared = |declared: Rgba| (0..3).all(|i| declared.0[i].abs_diff(pair.text[i]) <= 2);
    let (mut advice, property) = remedy(pair, needed);
    if !text.colour.is_some_and(is_as_declared) {
        advice += " The text is translucent or under an effect, so take that off it too.";
    } else if text.backdrop.is_none() {
        advice += " Where the background varies, put a solid layer behind the text.";
    }
    // One text colour on several shades of another, as on a gradient, is mended by one change.
    let cause = format!("{:?} on {}", text.colour, Colour::of(pair.behind));
    let is_by_colour = text.colour.is_some_and(|it| it.0[3] < 255 || is_as_declared(it));
    let cause = if is_by_colour { cause } else { format!("{colour} on {behind}") };
    AuditFinding::new(rule::CONTRAST, &text.part, message)
        .measured(format!("{ratio}:1, {colour} on {behind}, in {}", called(&text.part)))
        .advised(advice)
        .at(text.place())
        .caused_by(cause)
        .set_by(is_by_colour.then_some(property))
        .short_by(1.0 - pair.ratio / needed)
        .minor_if(pair.ratio >= NEAR * needed)
}

/// What to change, and the property that sets it. Light text on a colour stays light.
fn remedy(ColourPair { text, behind, .. }: ColourPair, needed: f32) -> (String, &'static str) {
    let better = sufficient(text, behind, needed);
    let is_pale =
        Colour::Light.fits(behind) && matches!(Colour::of(behind), Colour::White | Colour::Grey);
    let turns_dark = luminance(better) < luminance(behind) && luminance(behind) < luminance(text);
    let (ground, ink) = (Colour::Exact(behind), Colour::Exact(text));
    if turns_dark && Colour::Light.fits(text) && !is_pale {
        let darker = Colour::Exact(sufficient(behind, text, needed));
        let advice =
            format!("Darken the background from {ground} to {darker}, and keep the text {ink}.");
        (advice, "background-color")
    } else {
        (format!("On {ground}, the colour {} would do.", Colour::Exact(better)), "color")
    }
}

/// The nearest shade of a colour that has enough contrast on another.
fn sufficient(text: Rgb, behind: Rgb, needed: f32) -> Rgb {
    let shade = |towards: u8, alpha: u8| Rgba([towards, towards, towards, alpha]).over(text);
    let shades = (0..=255).flat_map(|alpha| [shade(0, alpha), shade(255, alpha)]);
    shades.into_iter().find(|shade| contrast(*shade, behind) >= needed + 0.05).unwrap_or([0; 3])
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::{Config, RngSeed};

    use super::*;

    #[test]
    fn light_text_on_a_colour_gets_a_darker_ground() {
        let property = |text, behind| remedy(ColourPair { text, behind, ratio: 1.0 }, 4.5).1;
        assert_eq!(property([255; 3], [249, 115, 22]), "background-color");
        assert_eq!(property([254, 243, 199], [59, 130, 246]), "background-color");
        assert_eq!(property([255; 3], [238; 3]), "color");
        assert_eq!(property([191, 219, 254], [37, 99, 235]), "color");
        assert_eq!(property([249, 115, 22], [255; 3]), "color");
    }

    proptest! {
        #![proptest_config(Config { rng_seed: RngSeed::Fixed(5), ..Config::default() })]

        #[test]
        fn the_suggested_colour_always_does(text: Rgb, behind: Rgb, large: bool) {
            let needed = if large { 3.0 } else { 4.5 };
            prop_assert!(contrast(sufficient(text, behind, needed), behind) >= needed);
        }
    }
}
