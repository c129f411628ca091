//! The rules, and how each is put to a reader.

/// A kind of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct AuditRule {
    pub(super) kind: &'static str,
    /// What holds of a page that it finds nothing in.
    pub(super) claim: &'static str,
}

const fn rule(kind: &'static str, claim: &'static str) -> AuditRule {
    AuditRule { kind, claim }
}

pub(super) const CONSOLE: AuditRule = rule("console_error", "the console has no errors");
pub(super) const REQUEST: AuditRule = rule("failed_request", "no request fails");
pub(super) const STUCK: AuditRule = rule("stuck_loading", "everything finishes loading");
pub(super) const GARBAGE: AuditRule = rule("garbage_text", "no text is garbage");
pub(super) const IMAGE: AuditRule = rule("broken_image", "every image loads");
pub(super) const DEAD: AuditRule = rule("dead_control", "every control does something");
pub(super) const COVERED: AuditRule = rule("control_covered", "no control is covered");
pub(super) const OVERFLOW: AuditRule =
    rule("horizontal_overflow", "the page does not scroll sideways");
pub(super) const CLIPPED: AuditRule = rule("text_clipped", "no text is cut off");
pub(super) const OVERLAP: AuditRule = rule("text_overlap", "no text overlaps other text");
pub(super) const SPILL: AuditRule = rule("text_spills", "text stays in its box");
pub(super) const PROTRUSION: AuditRule = rule("box_protrudes", "no box hangs out of another");
pub(super) const COLLISION: AuditRule = rule("box_overlap", "no boxes collide");
pub(super) const CROPPED: AuditRule = rule("box_clipped", "no picture or control is cut off");
pub(super) const CONTRAST: AuditRule =
    rule("low_contrast", "text has the contrast that WCAG AA asks");
pub(super) const SMALL: AuditRule = rule("text_too_small", "text is at least 12 px");

pub(super) const TAP: AuditRule = rule("small_tap_target", "controls are at least 24 px, or apart");
pub(super) const ALIGNMENT: AuditRule = rule("near_miss_alignment", "edges that nearly line up do");
pub(super) const SPACING: AuditRule = rule("uneven_spacing", "like things are evenly spaced");
pub(super) const OVERSIZED: AuditRule = rule("oversized_text", "no text fills the screen");
pub(super) const UNNAMED: AuditRule = rule("unnamed_control", "every control has a name");
pub(super) const INVISIBLE: AuditRule =
    rule("invisible_text", "no text has its background's colour");
pub(super) const REFLOW: AuditRule = rule("narrow_overflow", "the page fits the narrowest phones");
pub(super) const ERROR_MESSAGE: AuditRule = rule("error_message", "no error toast");

/// The rules whose findings are issues, in the order in which they are reported.
pub(super) const ISSUES: [AuditRule; 16] = [
    CONSOLE, REQUEST, STUCK, GARBAGE, IMAGE, DEAD, COVERED, OVERFLOW, CLIPPED, OVERLAP, SPILL,
    PROTRUSION, COLLISION, CROPPED, CONTRAST, SMALL,
];

/// The rules whose findings are warnings.
pub(super) const WARNINGS: [AuditRule; 8] =
    [ERROR_MESSAGE, INVISIBLE, UNNAMED, REFLOW, TAP, OVERSIZED, ALIGNMENT, SPACING];

/// Every kind of issue and of warning that an audit has a rule for.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    ISSUES.iter().chain(&WARNINGS).map(|rule| rule.kind)
}
