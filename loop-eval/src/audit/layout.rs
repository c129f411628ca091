//! The rules that the DOM's measurements decide alone.

use super::finding::{AuditFinding, called};
use super::measure::{Image, Layout, MeasuredControl, Overflow, Writing, common};
use super::rule;
use super::widths::NARROWEST;
use crate::issue::Severity;
use crate::text::excerpt;

const LEAST_SIZE: f32 = 12.0;
/// Sizes in ems come out a little short.
const ROUNDING: f32 = 0.05;
/// A page that is wider by no more than this only wobbles.
const WOBBLE: f32 = 4.0;
/// Few phones are narrower. A page that fits this, and has all its content on the narrowest
/// screen, is only warned of.
const COMMON_PHONE: f32 = 360.0;

pub(super) fn findings(layout: &Layout) -> impl Iterator<Item = AuditFinding> {
    (layout.overflow.iter().filter_map(|it| overflow(it, layout)))
        .chain(layout.broken_images.iter().map(broken_image))
        .chain(layout.controls.iter().filter_map(covered))
}

/// For a text that the pixels have shown to be there.
pub(super) fn too_small(text: &Writing) -> Option<AuditFinding> {
    if text.size >= LEAST_SIZE - ROUNDING || text.symbol || text.script || text.logo {
        return None;
    }
    let size = (text.size * 10.0).floor() / 10.0;
    let message = format!("{} is {size} px, and needs {LEAST_SIZE} px", called(&text.part));
    let finding = AuditFinding::new(rule::SMALL, &text.part, message)
        .measured(format!("{size} px, in {}", called(&text.part)))
        .advised("Give it a `font-size` of 12px (0.75rem) or more, and do not scale it down.")
        .set_by(Some("font-size"))
        .short_by(1.0 - size / LEAST_SIZE);
    Some(finding.at(text.place()).caused_by(size.to_string()).minor_if(size >= LEAST_SIZE - 1.0))
}

fn overflow(Overflow { part, excess, loses }: &Overflow, layout: &Layout) -> Option<AuditFinding> {
    let message =
        format!("the page scrolls sideways by {excess:.0} px, because of {}", part.selector);
    let (page, screen) = (layout.screen.width + excess, layout.screen.width);
    let band = crate::scene::Rect {
        x: part.rect.x.clamp(0.0, (screen - 40.0).max(0.0)),
        width: part.rect.width.max(40.0),
        ..part.rect
    };
    let is_narrowest = (screen as u32, layout.screen.height as u32) == NARROWEST;
    let is_harmless = is_narrowest && page <= COMMON_PHONE && !loses;
    let rule = if is_harmless { rule::REFLOW } else { rule::OVERFLOW };
    let finding = AuditFinding::new(rule, part, message)
        .measured(format!("{page:.0} px of page on a {screen:.0} px screen, with {}", called(part)))
        .advised(format!(
            "Let {} shrink or wrap (`max-width: 100%`, `flex-wrap: wrap`, `overflow-wrap: anywhere`), \
             or put it in a box with `overflow-x: auto`.",
            part.selector
        ))
        .at(common(band, layout.screen).or(Some(band)))
        .minor_if(*excess <= WOBBLE || is_harmless);
    // What is too wide differs from width to width, and the defect is the same.
    let subject = "the page".to_owned();
    (*excess > 1.0).then(|| AuditFinding { subject: subject.clone(), ..finding.caused_by(subject) })
}

fn broken_image(Image { part, url }: &Image) -> AuditFinding {
    let url = excerpt(url, 200);
    AuditFinding::new(
        rule::IMAGE,
        part,
        format!("the image {} does not load from {url}", called(part)),
    )
    .measured(format!("{url} gave no image"))
    .advised("Check the path in its `src` against the files that are served.")
}

fn covered(control: &MeasuredControl) -> Option<AuditFinding> {
    let cover =
        control.cover.as_ref().filter(|it| it.reason.is_none() && control.covered >= 0.6)?;
    let (name, by) = (called(&control.part), &cover.by.selector);
    let (what, advice) = match (cover.visible, cover.pinned) {
        (false, _) => (
            "the invisible ",
            format!("Give {by} `pointer-events: none`, or remove it while it is not in use."),
        ),
        (true, true) => {
            ("", format!("Pad the page by the {:.0} px that {by} is high.", cover.by.rect.height))
        }
        (true, false) => {
            ("", format!("Move {by} off the control, or give it `pointer-events: none`."))
        }
    };
    let message = format!("{name} cannot be clicked, because {what}{by} lies over it");
    let finding = AuditFinding::new(rule::COVERED, &control.part, message).advised(advice);
    let severity = if control.covered == 1.0 { Severity::Critical } else { Severity::Major };
    let subject = cover.by.family.clone();
    Some(AuditFinding { severity, subject: subject.clone(), ..finding.caused_by(subject) })
}
