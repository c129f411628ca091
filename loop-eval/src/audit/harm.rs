//! How much a finding harms a user, and so what is to be mended first.

use super::rule::{self, AuditRule};
use crate::issue::{Issue, Severity};

/// What stops a user, and then what hides text.
const FIRST: [AuditRule; 8] = [
    rule::CONSOLE,
    rule::REQUEST,
    rule::STUCK,
    rule::GARBAGE,
    rule::DEAD,
    rule::COVERED,
    rule::CLIPPED,
    rule::OVERLAP,
];
/// What only makes text hard to read.
const LAST: [AuditRule; 2] = [rule::CONTRAST, rule::SMALL];
/// A page goes on working without a file of these types.
const ORNAMENTS: [&str; 12] =
    ["woff", "woff2", "ttf", "otf", "png", "jpg", "jpeg", "gif", "webp", "avif", "svg", "ico"];

/// The place of a kind of finding among those of one severity, from 0. Nothing if no rule finds it.
pub fn precedence(kind: &str, is_critical: bool) -> Option<usize> {
    let usual = FIRST.len() + super::kinds().position(|it| it == kind)?;
    let among = |rules: &[AuditRule]| rules.iter().position(|rule| rule.kind == kind);
    // An error that was only logged may do no harm at all.
    let first = among(&FIRST).filter(|_| is_critical || kind != rule::CONSOLE.kind);
    let last = among(&LAST).map(|place| FIRST.len() + super::kinds().count() + place);
    Some(first.or(last).unwrap_or(usual))
}

/// One of the judge's warnings, as grave as it is in an audit.
pub(super) fn graded(fault: Issue) -> Issue {
    let is_critical = if fault.kind == rule::REQUEST.kind {
        let path = fault.observed.split([' ', '?']).nth(1).unwrap_or_default();
        !path.rsplit_once('.').is_some_and(|(_, extension)| ORNAMENTS.contains(&extension))
    } else {
        crate::judge::is_thrown(&fault)
    };
    Issue { severity: if is_critical { Severity::Critical } else { fault.severity }, ..fault }
}
