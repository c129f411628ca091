use loop_core::report::Issue;

use super::count;
use crate::page::{BAD, DOUBT, FAINT, PLAIN, Page, STRONG};

/// How many issues, and how many warnings, a summary has room for.
const SHOWN: usize = 10;

/// Issues in full. `tag` says more of one, such as that it is new.
pub(super) fn issues(page: &mut Page, issues: &[Issue], tag: impl Fn(&Issue) -> &'static str) {
    for issue in issues.iter().take(SHOWN) {
        page.gap().put(BAD, "issue ").put(FAINT, format_args!("{}{}: ", issue.id, tag(issue)));
        page.block(4, STRONG, &issue.message);
        let fields = [
            ("expected", Some(issue.expected.clone())),
            ("observed", Some(issue.observed.clone())),
            ("element", issue.selector.clone()),
            ("screenshot", issue.screenshot.as_ref().map(|path| path.display().to_string())),
            ("suggestion", issue.suggestion.clone()),
        ];
        for (label, value) in fields {
            if let Some(value) = value.filter(|value| !value.is_empty()) {
                page.field(label, value);
            }
        }
        steps(page, issue);
    }
    the_rest(page, issues, "more issue");
}

/// Warnings, a line each.
pub(super) fn warnings(page: &mut Page, warnings: &[Issue]) {
    page.gap();
    for warning in warnings.iter().take(SHOWN) {
        let id = warning.requirement.as_ref().map(|_| format!(" {}", warning.id));
        page.put(DOUBT, format_args!("warning{}: ", id.unwrap_or_default())).block(
            4,
            PLAIN,
            &warning.message,
        );
        if let Some(requirement) = &warning.requirement {
            steps(page, warning);
            page.field("settled by", &requirement.text);
        }
    }
    the_rest(page, warnings, "more warning");
}

/// The steps by which an exploration has shown it.
fn steps(page: &mut Page, issue: &Issue) {
    for (index, step) in issue.steps.iter().flatten().enumerate() {
        page.field(if index == 0 { "steps" } else { "" }, step);
    }
}

fn the_rest(page: &mut Page, all: &[Issue], noun: &str) {
    if all.len() > SHOWN {
        let rest = count(all.len() - SHOWN, noun);
        page.gap().line(FAINT, format_args!("and {rest}, which --json and the viewer list"));
    }
}
