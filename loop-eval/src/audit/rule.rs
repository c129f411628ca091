//! The rules, and how each is put to a reader.

/// A kind of finding.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Rule {
    pub(super) kind: &'static str,
    /// What holds of a page that it finds nothing in.
    pub(super) claim: &'static str,
}

const fn rule(kind: &'static str, claim: &'static str) -> Rule {
    Rule { kind, claim }
}

pub(super) const CONSOLE: Rule = rule("console_error", "the console has no errors");
pub(super) const REQUEST: Rule = rule("failed_request", "no request fails");
pub(super) const STUCK: Rule = rule("stuck_loading", "everything finishes loading");
pub(super) const GARBAGE: Rule = rule("garbage_text", "no text is garbage");
pub(super) const IMAGE: Rule = rule("broken_image", "every image loads");
pub(super) const DEAD: Rule = rule("dead_control", "every control does something");
pub(super) const COVERED: Rule = rule("control_covered", "no control is covered");
pub(super) const OVERFLOW: Rule = rule("horizontal_overflow", "the page does not scroll sideways");
pub(super) const CLIPPED: Rule = rule("text_clipped", "no text is cut off");
pub(super) const OVERLAP: Rule = rule("text_overlap", "no text overlaps other text");
pub(super) const SPILL: Rule = rule("text_spills", "text stays in its box");
pub(super) const PROTRUSION: Rule = rule("box_protrudes", "no box hangs out of another");
pub(super) const COLLISION: Rule = rule("box_overlap", "no boxes collide");
pub(super) const CROPPED: Rule = rule("box_clipped", "no picture or control is cut off");
pub(super) const CONTRAST: Rule = rule("low_contrast", "text has the contrast that WCAG AA asks");
pub(super) const SMALL: Rule = rule("text_too_small", "text is at least 12 px");

pub(super) const TAP: Rule = rule("small_tap_target", "controls are at least 24 px, or apart");
pub(super) const ALIGNMENT: Rule = rule("near_miss_alignment", "edges that nearly line up do");
pub(super) const SPACING: Rule = rule("uneven_spacing", "like things are evenly spaced");
pub(super) const OVERSIZED: Rule = rule("oversized_text", "no text fills the screen");
pub(super) const UNNAMED: Rule = rule("unnamed_control", "every control has a name");
pub(super) const INVISIBLE: Rule = rule("invisible_text", "no text has its background's colour");
pub(super) const REFLOW: Rule = rule("narrow_overflow", "the page fits the narrowest phones");
pub(super) const ERROR_MESSAGE: Rule = rule("error_message", "no error toast");

/// The rules whose findings are issues, in the order in which they are reported.
pub(super) const ISSUES: [Rule; 16] = [
    CONSOLE, REQUEST, STUCK, GARBAGE, IMAGE, DEAD, COVERED, OVERFLOW, CLIPPED, OVERLAP, SPILL,
    PROTRUSION, COLLISION, CROPPED, CONTRAST, SMALL,
];

/// The rules whose findings are warnings.
pub(super) const WARNINGS: [Rule; 8] =
    [ERROR_MESSAGE, INVISIBLE, UNNAMED, REFLOW, TAP, OVERSIZED, ALIGNMENT, SPACING];

/// Every kind of issue and of warning that an audit has a rule for.
pub fn kinds() -> impl Iterator<Item = &'static str> {
    ISSUES.iter().chain(&WARNINGS).map(|rule| rule.kind)
}
