//! What a designer would frown at, and no user is stopped by. These are warnings.

use super::finding::{AuditFinding, called};
use super::measure::{Group, Layout, MeasuredControl, Writing};
use super::rule;
use crate::scene::Rect;

/// WCAG's "Target Size (Minimum)".
const LEAST_TARGET: f32 = 24.0;
/// Screens up to this width are taken to be touched.
const PHONE: f32 = 600.0;
/// Edges that are apart by this much look like a mistake, and not like an indent.
const NEAR_MISS: std::ops::RangeInclusive<f32> = 1.5..=4.0;

pub(super) fn findings(layout: &Layout) -> impl Iterator<Item = AuditFinding> {
    let controls = layout.controls.iter().filter(|it| it.cover.is_none());
    (controls.clone().filter_map(unnamed))
        .chain(controls.filter_map(|control| small_target(control, layout)))
        .chain(layout.texts.iter().filter_map(|text| oversized(text, layout)))
        .chain(layout.groups.iter().filter_map(|it| misaligned(it).or_else(|| uneven(it))))
        .map(|finding| finding.minor_if(true))
}

fn unnamed(MeasuredControl { part, .. }: &MeasuredControl) -> Option<AuditFinding> {
    part.name.is_empty().then(|| {
        AuditFinding::new(rule::UNNAMED, part, format!("the control {} has no name", part.selector))
            .advised("Give it text, a `<label>` or an `aria-label`.")
    })
}

/// A small control is fine if a finger on its middle touches no other.
fn small_target(control: &MeasuredControl, layout: &Layout) -> Option<AuditFinding> {
    let rect = control.part.rect;
    let is_small = rect.width.min(rect.height) < LEAST_TARGET - 0.5;
    if layout.screen.width > PHONE || !is_small || control.inline || control.labelled {
        return None;
    }
    let (x, y) = rect.centre();
    let is_close = |other: &MeasuredControl| {
        let near = other.part.rect;
        let gap = (x - x.clamp(near.x, near.right())).hypot(y - y.clamp(near.y, near.bottom()));
        let (other_x, other_y) = near.centre();
        gap > 0.0
            && (gap < LEAST_TARGET / 2.0 || (x - other_x).hypot(y - other_y) < LEAST_TARGET - 0.5)
    };
    layout.controls.iter().any(is_close).then(|| {
        let (name, width, height) = (called(&control.part), rect.width, rect.height);
        let message = format!("{name} is {width:.0}x{height:.0} px, and close to another control");
        AuditFinding::new(rule::TAP, &control.part, message).advised("Pad it to 24x24 px or more.")
    })
}

fn oversized(text: &Writing, layout: &Layout) -> Option<AuditFinding> {
    let whole = text.lines.iter().copied().reduce(|a, b| a.union(&b))?;
    let is_huge = text.size >= 40.0 && text.size >= layout.screen.width / 10.0;
    let fills = text.lines.len() > 1 && whole.height > layout.screen.height / 2.0;
    (is_huge && fills && text.is_measurable() && !text.decorative).then(|| {
        let message = format!(
            "{} is {:.0} px, and fills over half of the screen",
            called(&text.part),
            text.size
        );
        AuditFinding::new(rule::OVERSIZED, &text.part, message)
            .advised("Let its size follow the screen's, as `clamp(2rem, 6vw, 4rem)` does.")
            .at(text.place())
    })
}

/// The items of a row or a column, each as its start and length along it and then across it.
fn lined_up(items: &[Rect]) -> Option<Vec<[f32; 4]>> {
    let down: Vec<_> = items.iter().map(|it| [it.y, it.height, it.x, it.width]).collect();
    let along: Vec<_> = items.iter().map(|it| [it.x, it.width, it.y, it.height]).collect();
    let follows = |pair: &[[f32; 4]]| {
        let ([start, length, side, breadth], [next, _, next_side, next_breadth]) =
            (pair[0], pair[1]);
        next >= start + length - 0.5
            && next_side < side + breadth
            && side < next_side + next_breadth
    };
    [down, along].into_iter().find(|line| line.windows(2).all(follows))
}

/// The one value that differs from all the rest, by its index, and what the rest are.
fn odd_one_out(values: &[f32]) -> Option<(usize, f32)> {
    let mut sorted = values.to_vec();
    sorted.sort_by(f32::total_cmp);
    let usual = *sorted.get(sorted.len() / 2).filter(|_| values.len() >= 3)?;
    let mut odd = (0..values.len()).filter(|index| (values[*index] - usual).abs() > 1.0);
    odd.next().filter(|_| odd.next().is_none()).map(|index| (index, usual))
}

fn misaligned(Group { part, items, .. }: &Group) -> Option<AuditFinding> {
    let line = lined_up(items)?;
    let (index, usual) = odd_one_out(&line.iter().map(|it| it[2]).collect::<Vec<_>>())?;
    let [_, _, side, breadth] = line[index];
    let other = line[usize::from(index == 0)];
    // An item of another size may be lined up by its middle or its far edge.
    let is_lined_up = [0.5, 1.0]
        .iter()
        .any(|share| (side + share * breadth - other[2] - share * other[3]).abs() <= 1.0);
    let off = (side - usual).abs();
    (NEAR_MISS.contains(&off) && !is_lined_up).then(|| {
        let message = format!("item {} of {} is {off:.0} px out of line", index + 1, part.selector);
        AuditFinding::new(rule::ALIGNMENT, part, message)
            .advised("Give it the same margin as its neighbours.")
            .at(Some(items[index]))
    })
}

fn uneven(Group { part, items, alike }: &Group) -> Option<AuditFinding> {
    let line = lined_up(items).filter(|_| *alike)?;
    let gaps: Vec<_> = line.windows(2).map(|pair| pair[1][0] - pair[0][0] - pair[0][1]).collect();
    let (index, usual) = odd_one_out(&gaps)?;
    // A much larger gap sets a group apart.
    (3.0..=usual.max(12.0)).contains(&(gaps[index] - usual).abs()).then(|| {
        let message = format!(
            "the gap after item {} of {} is {:.0} px, and the others are {usual:.0} px",
            index + 1,
            part.selector,
            gaps[index]
        );
        AuditFinding::new(rule::SPACING, part, message)
            .advised("Space the items with one `gap` on their container.")
            .at(Some(items[index].union(&items[index + 1])))
    })
}
