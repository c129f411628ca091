//! The order of a packet's issues, and the change that each asks for.

use loop_eval::audit::precedence;
use loop_eval::explore::kind;

use crate::Verdict;
use crate::report::{Clause, Issue, RequestedChange, Severity};

/// The kinds of issue that leave no page to use.
const FATAL: [&str; 5] =
    ["app_unreachable", "page_error", "page_crashed", "page_hung", "blank_page"];
/// The kinds that were said, and not measured.
const OPINIONS: [&str; 3] = ["analyst", "model_review", "model_opinion"];

/// What comes first among the issues of one severity.
#[derive(Debug, PartialEq, Eq, PartialOrd, Ord)]
enum IssueClass {
    Fatal,
    /// A criterion, a step or a test.
    Asked,
    /// What only an exploration finds, which has put them in order.
    Explored,
    Audited(usize),
    Opinion,
}

fn class(issue: &Issue, criteria: &[Clause]) -> IssueClass {
    let kind = issue.kind.as_str();
    match precedence(kind, issue.severity == Severity::Critical) {
        _ if FATAL.contains(&kind) => IssueClass::Fatal,
        None if kind::ALL.iter().any(|it| it.0 == kind) => IssueClass::Explored,
        _ if OPINIONS.contains(&kind) => IssueClass::Opinion,
        Some(place) if criterion(issue, criteria).is_none() => IssueClass::Audited(place),
        _ => IssueClass::Asked,
    }
}

fn criterion<'a>(issue: &'a Issue, criteria: &[Clause]) -> Option<&'a String> {
    issue.clause.as_ref().filter(|text| criteria.iter().any(|it| it.text == **text))
}

/// By severity, and then by kind. The audit has put those of one kind in the order of their extent.
pub(super) fn ordered(issues: &[Issue], criteria: &[Clause]) -> Vec<Issue> {
    let mut issues = issues.to_vec();
    issues.sort_by_key(|issue| (issue.severity, class(issue, criteria)));
    issues
}

/// A change for each of the ordered issues, and for each criterion that is undecided.
pub(super) fn changes(issues: &[Issue], criteria: &[Clause]) -> Vec<RequestedChange> {
    let mend = |issue: &Issue| RequestedChange {
        priority: 0,
        change: remedy(issue, criteria),
        why: match issue.steps.as_ref().filter(|it| !it.is_empty()) {
            Some(steps) => format!("{}. The steps: {}", issue.message, steps.join("; ")),
            None => issue.message.clone(),
        },
        issue: Some(issue.id.clone()),
        required: is_blocking(issue),
    };
    let settle = |clause: &Clause| RequestedChange {
        priority: 0,
        change: match clause.reads_as {
            Some(_) => format!("Make this plain to see on the page: {}", clause.text),
            None => format!("Have this criterion reworded: {}", clause.text),
        },
        why: clause.reason.clone(),
        issue: None,
        required: true,
    };
    let undecided = criteria.iter().filter(|clause| clause.verdict == Verdict::Inconclusive);
    let mut changes: Vec<_> = issues.iter().map(mend).chain(undecided.map(settle)).collect();
    changes.sort_by_key(|change| !change.required);
    (1..).zip(changes).map(|(priority, change)| RequestedChange { priority, ..change }).collect()
}

/// What to do, in words that can be read without the issue. Advice that does not name its subject
/// is put after it.
fn remedy(issue: &Issue, criteria: &[Clause]) -> String {
    let aim = match (class(issue, criteria), &issue.suggestion) {
        (IssueClass::Audited(_) | IssueClass::Fatal, Some(suggestion)) => {
            return suggestion.clone();
        }
        (_, Some(suggestion)) if issue.kind == "test_failed" => return suggestion.clone(),
        (IssueClass::Asked, _) if !issue.expected.is_empty() => {
            format!("Make this hold: {}", criterion(issue, criteria).unwrap_or(&issue.expected))
        }
        _ => format!("Fix this: {}", issue.message),
    };
    match &issue.suggestion {
        Some(suggestion) => format!("{}. {suggestion}", aim.trim_end_matches('.')),
        None => aim,
    }
}

/// Whether an issue stands in the way of acceptance.
pub(super) fn is_blocking(issue: &Issue) -> bool {
    issue.severity != Severity::Minor
}
