//! What an auditor has found in one state of an app, for an exploration to join with the others.

use super::measure::AuditPosition;
use super::{Auditor, conclusion, harm, rule, tab};
use crate::issue::Issue;

pub(crate) const DEAD_CONTROL: (&str, &str) = (rule::DEAD.kind, rule::DEAD.claim);

/// A defect of one state.
#[derive(Debug, Clone)]
pub struct Flagged {
    /// It, with the time of its still.
    pub issue: Issue,
    /// Stands for its element and its cause. Another that shares one is the same defect.
    pub causes: Vec<String>,
    /// Where it is best seen.
    pub spot: AuditPosition,
    /// Whether the audit takes it for an issue, and not for a warning.
    pub is_issue: bool,
}

impl Auditor {
    /// What the measures and the trials have found so far.
    pub fn flagged(&self) -> Vec<Flagged> {
        let flagged = |defect: &super::finding::Defect| {
            let issue = defect.issue();
            let digest = |key: &String| {
                blake3::hash(format!("{} {key}", issue.kind).as_bytes()).to_hex()[..12].to_owned()
            };
            let is_issue = rule::ISSUES.iter().any(|it| it.kind == issue.kind);
            Flagged {
                causes: defect.keys.iter().map(digest).collect(),
                spot: defect.best.spot,
                is_issue,
                issue,
            }
        };
        self.defects.0.iter().map(flagged).collect()
    }

    /// How many controls have been tried to the end.
    pub fn trials(&self) -> usize {
        self.tried.len()
    }

    /// The time of the still that is most like the screen at a spot.
    pub fn still_near(&self, screen: usize) -> Option<f64> {
        let stills = self.views.iter().filter_map(|(spot, t)| Some((spot, (*t)?)));
        stills.min_by_key(|(spot, _)| spot.screen.abs_diff(screen)).map(|it| it.1)
    }
}

/// The kinds of the audit's issues, each with what holds of a page that has none.
pub fn claims() -> impl Iterator<Item = (&'static str, &'static str)> {
    rule::ISSUES.iter().map(|it| (it.kind, it.claim))
}

/// Garbage, an error or a failed request as an audit tells of it. `when` completes its message.
pub fn worded(fault: Issue, when: &str) -> Issue {
    let fault = harm::graded(fault);
    let message = match claims().any(|it| it.0 == fault.kind) {
        true => format!("{} {when}", tab::told(&fault)),
        false => format!("{} {when}", fault.observed),
    };
    conclusion::with_remedy(Issue { message, occurrences: 1, step: None, ..fault })
}
