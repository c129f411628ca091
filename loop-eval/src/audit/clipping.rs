//! Text that the edge of a box cuts off.

use super::finding::{AuditFinding, called};
use super::measure::{CuttingEdge, Ink, ReportedElement, Screenful, Side, Writing, common};
use super::pixels::has_ink;
use super::rule;
use crate::scene::Rect;

/// How much of a line may be lost, in ems, before a letter is: a space at its end, or the tip of
/// a descender.
const SLACK_ACROSS: f32 = 0.3;
const SLACK_DOWN: f32 = 0.18;
/// A cut of less than so many ems leaves the line legible.
const SLIGHT: f32 = 0.3;

/// A text that the DOM says is cut.
pub(super) struct ClippedText<'a> {
    text: &'a Writing,
    cut: &'a CuttingEdge,
    /// How many pixels of it are beyond the edge.
    lost: f32,
    /// Whether all of it is.
    is_gone: bool,
}

fn beyond(line: &Rect, cut: &CuttingEdge) -> f32 {
    match cut.side {
        Side::Left => cut.at - line.x,
        Side::Right => line.right() - cut.at,
        Side::Top => cut.at - line.y,
        Side::Bottom => line.bottom() - cut.at,
    }
}

pub(super) fn suspects(view: &Screenful) -> impl Iterator<Item = ClippedText<'_>> {
    let texts = view.layout.texts.iter().filter(|text| text.is_measurable() && !text.decorative);
    texts.filter_map(|text| text.cuts.iter().find_map(|cut| suspect(text, cut, view)))
}

fn suspect<'a>(
    text: &'a Writing,
    cut: &'a CuttingEdge,
    view: &Screenful,
) -> Option<ClippedText<'a>> {
    let is_across = cut.side.is_across();
    let slack = (text.size * if is_across { SLACK_ACROSS } else { SLACK_DOWN }).max(2.0);
    let lost = text.lines.iter().map(|line| beyond(line, cut)).fold(0.0, f32::max);
    let extent = |line: &Rect| if is_across { line.width } else { line.height };
    let is_gone = text.lines.iter().all(|line| beyond(line, cut) >= extent(line) - 1.0);
    let is_on_screen = if is_gone {
        // Text that is wholly out of sight was mostly put there, unless it flowed out at the foot,
        // or is a control's.
        let is_open = cut.by.rect.height >= 1.5 * text.size;
        let is_in_sight = (0.0..view.layout.screen.height).contains(&cut.at);
        cut.stranded || (cut.side == Side::Bottom && cut.flows && is_open && is_in_sight)
    } else {
        text.place().is_some()
    };
    let is_meant = text
        .cuts
        .iter()
        .any(|cut| cut.reason.is_some() && (is_gone || cut.side == Side::Right && is_across));
    (cut.reason.is_none() && !is_meant && lost > slack && is_on_screen).then_some(ClippedText {
        text,
        cut,
        lost,
        is_gone,
    })
}

fn is_page(frame: &ReportedElement) -> bool {
    frame.family.starts_with("html")
}

/// How a box that cuts something is called in a message.
pub(super) fn frame_name(frame: &ReportedElement) -> &str {
    if is_page(frame) { "the screen" } else { &frame.selector }
}

fn advice(side: Side) -> &'static str {
    match side {
        Side::Left => "Move it right",
        Side::Top => "Move it down",
        Side::Right => "Let it wrap, or end it with `text-overflow: ellipsis`, or make room",
        Side::Bottom => {
            "Use `min-height` in place of a fixed height, or let it scroll, or make room"
        }
    }
}

impl ClippedText<'_> {
    /// The finding, if the pixels show text in the box that cuts it.
    pub(super) fn confirm(&self, view: &Screenful) -> Option<AuditFinding> {
        let Self { text, cut, lost, is_gone } = *self;
        let (plain, bare) = view.picture(&Ink::Plain).zip(view.picture(&Ink::Bare))?;
        let place = if is_gone { common(cut.by.rect, text.shown) } else { text.place() }?;
        if !(is_gone && cut.stranded || has_ink(plain, bare, place))
            || text.covers.iter().any(|it| it.reason.as_deref() == Some("popup"))
        {
            return None;
        }
        let (is_page, frame) = (is_page(&cut.by), frame_name(&cut.by));
        let (name, edge, advice) = (called(&text.part), cut.side.name(), advice(cut.side));
        let message = if is_gone {
            format!("{name} is out of sight, beyond the {edge} of {frame}")
        } else {
            format!("{name} is cut off by {lost:.0} px at the {edge} of {frame}")
        };
        let family = if is_page { &text.part.family } else { &cut.by.family };
        let finding = AuditFinding::new(rule::CLIPPED, &text.part, message)
            .advised(format!("{advice}: it needs {:.0} px more in {frame}.", lost.ceil()))
            .at(Some(place))
            .minor_if(lost < SLIGHT * text.size);
        Some(AuditFinding { subject: family.clone(), ..finding.caused_by(family.clone()) })
    }
}
