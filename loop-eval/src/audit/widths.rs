//! The sizes at which a page is audited.

use std::collections::BTreeMap;
use std::ops::RangeInclusive;

use super::measure::Viewport;

/// The most breakpoints that are audited. Those that the page uses most come first.
const MAX_BREAKPOINTS: usize = 10;
/// A width up to this gets a phone's height.
const PHONE: u32 = 600;
/// The width at which WCAG's "Reflow" asks that nothing be lost.
pub(super) const NARROWEST: Viewport = (320, 844);

/// The viewports on both sides of the breakpoints in media queries, as far as those are within
/// `range`, and how many breakpoints were left out.
pub(super) fn around_breakpoints(
    queries: &[String],
    range: &RangeInclusive<u32>,
) -> (Vec<Viewport>, usize) {
    let mut uses = BTreeMap::<u32, usize>::new();
    for edge in queries.iter().flat_map(|query| edges(query)) {
        if range.contains(&edge) && range.contains(&(edge - 1)) {
            *uses.entry(edge).or_default() += 1;
        }
    }
    let mut edges: Vec<_> = uses.into_iter().collect();
    edges.sort_by_key(|(_, uses)| std::cmp::Reverse(*uses));
    let left_out = edges.len().saturating_sub(MAX_BREAKPOINTS);
    let widths = edges.iter().take(MAX_BREAKPOINTS).flat_map(|(edge, _)| [edge - 1, *edge]);
    (widths.map(|width| (width, if width <= PHONE { 844 } else { 720 })).collect(), left_out)
}

/// For each width in a query, the first whole width on the wider side of it.
fn edges(query: &str) -> Vec<u32> {
    let query = query.to_lowercase().replace(char::is_whitespace, "");
    let mut found = Vec::new();
    for feature in query.split(['(', ')']) {
        let Some((before, after)) = feature.split_once("width") else { continue };
        let before = before.trim_end_matches("device-");
        // Whether the width itself is on the wider side.
        let sides = [
            (after.strip_prefix(':').filter(|_| before == "min-"), true),
            (after.strip_prefix(':').filter(|_| before == "max-"), false),
            (after.strip_prefix(">="), true),
            (after.strip_prefix("<="), false),
            (after.strip_prefix('>'), false),
            (after.strip_prefix('<'), true),
            (before.strip_suffix("<="), true),
            (before.strip_suffix(">="), false),
            (before.strip_suffix('<'), false),
            (before.strip_suffix('>'), true),
        ];
        found.extend(sides.into_iter().filter_map(|(length, is_wider)| {
            let width = pixels(length?)?;
            Some(if is_wider { width.ceil() } else { width.floor() + 1.0 } as u32)
        }));
    }
    found.retain(|edge| *edge > 1);
    found
}

fn pixels(length: &str) -> Option<f32> {
    let units = [("px", 1.0), ("rem", 16.0), ("em", 16.0)];
    units
        .iter()
        .find_map(|(unit, size)| Some(length.strip_suffix(unit)?.parse::<f32>().ok()? * size))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_way_to_write_a_breakpoint_gives_its_edge() {
        for query in [
            "(min-width: 768px)",
            "screen and (max-width: 767px)",
            "(max-width:767.98px)",
            "not all and (min-width: 48em)",
            "(width >= 48rem)",
            "(width < 768px)",
            "(width <= 767px)",
            "(767px < width)",
            "(min-device-width: 768px) and (min-height: 400px)",
        ] {
            assert_eq!(edges(query), [768], "{query}");
        }
        assert_eq!(edges("(769px <= width <= 810px)"), [811, 769]);
        assert_eq!(edges("print, (prefers-color-scheme: dark), (min-width: 0px)"), [0; 0]);
    }

    #[test]
    fn the_breakpoints_in_most_use_are_kept() {
        let mut queries: Vec<_> =
            (1..=12).map(|n| format!("(min-width: {}px)", 400 + 50 * n)).collect();
        queries.extend(["(min-width: 1000px)", "(min-width: 4000px)"].map(String::from));
        let (viewports, left_out) = around_breakpoints(&queries, &(320..=1920));
        assert_eq!((&viewports[..3], left_out), (&[(999, 720), (1000, 720), (449, 844)][..], 2));
    }
}
