//! What has left its place: it hangs out of its box, lies over a neighbour, or is cut by an edge.

use serde::Deserialize;

use super::clipping::frame_name;
use super::finding::{AuditFinding, called};
use super::measure::{Layout, ReportedElement, Side, common};
use super::overlap::between;
use super::rule;
use crate::scene::Rect;

/// How far a box may be out of place, in pixels, before it shows, and before it is more than slight.
const SLACK: f32 = 4.5;
const SLIGHT: f32 = 8.0;
/// How far text may cross an edge, in ems.
const TEXT_SLACK: f32 = 0.25;
/// The share of a picture or a control that an edge may take.
const CROP_SLACK: f32 = 0.12;

#[derive(Debug, Clone, Default, Deserialize)]
#[serde(default)]
pub(super) struct Strays {
    spills: Vec<Spill>,
    clashes: Vec<Clash>,
    crops: Vec<Crop>,
    prompts: Vec<Prompt>,
}

/// A box or a line of text that the flow has put across the visible edge of a box around it.
#[derive(Debug, Clone, Deserialize)]
struct Spill {
    part: ReportedElement,
    frame: ReportedElement,
    place: Rect,
    side: Side,
    excess: f32,
    /// The font size, if it is text.
    size: Option<f32>,
}

/// A box or a line of text that shares an area with a box beside it.
#[derive(Debug, Clone, Deserialize)]
struct Clash {
    part: ReportedElement,
    other: ReportedElement,
    area: Rect,
    text: bool,
}

/// A picture or a control that an edge cuts, with no sign that it is meant to.
#[derive(Debug, Clone, Deserialize)]
struct Crop {
    part: ReportedElement,
    by: ReportedElement,
    side: Side,
    lost: f32,
    shown: Rect,
}

/// Words in a field that are wider than it, and cannot be scrolled to.
#[derive(Debug, Clone, Deserialize)]
struct Prompt {
    part: ReportedElement,
    kind: PromptKind,
    needs: f32,
    room: f32,
    /// Whether a label that can be seen says what the field is for.
    labelled: bool,
    ellipsis: bool,
}

#[derive(Debug, Clone, Copy, Deserialize)]
#[serde(rename_all = "snake_case")]
enum PromptKind {
    Placeholder,
    /// The chosen option of a `<select>`.
    Choice,
    /// The value of an `<input>` that is a button.
    Caption,
}

/// The findings, but for those of a defect that is `told` by another rule.
pub(super) fn findings(layout: &Layout, told: &[AuditFinding]) -> Vec<AuditFinding> {
    let Strays { spills, clashes, crops, prompts } = &layout.strays;
    let is_overflow = |spill: &Spill| {
        let is_beyond = spill.side.is_across() && spill.place.right() >= layout.screen.width - 1.0;
        is_beyond && told.iter().any(|it| it.rule == rule::OVERFLOW)
    };
    let is_hiding = |clash: &Clash| {
        let mut hidden = told.iter().filter(|it| [rule::COVERED, rule::OVERLAP].contains(&it.rule));
        hidden.any(|it| it.place.and_then(|place| common(place, clash.area)).is_some())
    };
    (spills.iter().filter(|it| !is_overflow(it)).filter_map(spill))
        .chain(clashes.iter().filter(|it| !is_hiding(it)).filter_map(clash))
        .chain(crops.iter().filter_map(crop))
        .chain(prompts.iter().filter_map(prompt))
        .collect()
}

fn spill(Spill { part, frame, place, side, excess, size }: &Spill) -> Option<AuditFinding> {
    let (rule, verb, slack) = match size {
        Some(size) => (rule::SPILL, "runs", (TEXT_SLACK * size).max(3.0)),
        None => (rule::PROTRUSION, "hangs", SLACK),
    };
    let (name, edge, around) = (called(part), side.name(), &frame.selector);
    let advice = match (side.is_across(), size) {
        (true, Some(_)) => format!("Let it wrap (`overflow-wrap: anywhere`), or widen {around}."),
        (true, None) => format!("Let it shrink (`max-width: 100%`) or wrap, or widen {around}."),
        (false, _) => format!("Let {around} grow: `min-height` in place of a fixed height."),
    };
    let message = format!("{name} {verb} {excess:.0} px out over the {edge} edge of {around}");
    let finding = AuditFinding::new(rule, part, message)
        .measured(format!("{} is {excess:.0} px outside {around}", part.selector))
        .advised(advice)
        .at(Some(*place))
        .minor_if(*excess < SLIGHT)
        .caused_by(frame.family.clone());
    (*excess > slack).then(|| AuditFinding { subject: frame.family.clone(), ..finding })
}

fn clash(Clash { part, other, area, text }: &Clash) -> Option<AuditFinding> {
    let (name, other_name, depth) = (called(part), called(other), area.width.min(area.height));
    let (rule, message) = match text {
        true => (rule::SPILL, format!("{name} runs out of its place and into {other_name}")),
        false => (rule::COLLISION, format!("{other_name} and {name} lie over each other")),
    };
    let (first, second) = (&other.selector, &part.selector);
    let finding = AuditFinding::new(rule, part, message)
        .measured(format!("{first} and {second} share {:.0}x{:.0} px", area.width, area.height))
        .advised(format!(
            "Let them shrink or wrap, or move {first} and {second} {:.0} px apart.",
            depth.ceil()
        ))
        .at(Some(*area))
        .minor_if(depth < SLIGHT);
    (depth > SLACK).then(|| between(finding, &part.family, &other.family))
}

fn crop(Crop { part, by, side, lost, shown }: &Crop) -> Option<AuditFinding> {
    let extent = if side.is_across() { part.rect.width } else { part.rect.height };
    let (lost, frame) = (lost.min(extent), frame_name(by));
    let message =
        format!("{} is cut off by {lost:.0} px at the {} of {frame}", called(part), side.name());
    let finding = AuditFinding::new(rule::CROPPED, part, message)
        .measured(format!("{lost:.0} of the {extent:.0} px of {} are lost", part.selector))
        .advised(format!("Let it wrap or shrink (`max-width: 100%`), or make room in {frame}."))
        .at(Some(*shown));
    (lost > SLACK.max(CROP_SLACK * extent)).then_some(finding)
}

fn prompt(Prompt { part, kind, needs, room, labelled, ellipsis }: &Prompt) -> Option<AuditFinding> {
    // The share of the words that must show. The end of a long hint is seldom missed.
    let (noun, least) = match kind {
        PromptKind::Placeholder if *labelled => return None,
        PromptKind::Placeholder => ("the placeholder", 0.75),
        PromptKind::Choice => ("the option", 0.75),
        PromptKind::Caption => ("the button", 0.9),
    };
    // So many pixels hold a few words, which is enough to tell what the rest would be.
    let enough = if *ellipsis { 48.0 } else { (needs / 2.0).clamp(140.0, 200.0) };
    let message = format!("{noun} {} is cut off by {:.0} px", called(part), needs - room);
    let finding = AuditFinding::new(rule::CLIPPED, part, message)
        .measured(format!("{needs:.0} px of text in {room:.0} px of {}", part.selector))
        .advised(format!("Widen {}, or shorten its text.", part.selector));
    (*room < (least * needs).min(enough) && needs - room > SLIGHT).then_some(finding)
}
