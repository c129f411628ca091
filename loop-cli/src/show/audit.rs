use loop_core::report::{AuditScope, Exploration, Omission};

use super::count;
use crate::page::{FAINT, PLAIN, Page};

/// How many skipped controls, and how many ignored findings, a summary has room for.
const SHOWN: usize = 5;

/// What an audit looked at, and what it left alone.
pub(super) fn scope(page: &mut Page, scope: &AuditScope) {
    let widths: Vec<_> = scope.viewports.iter().map(|(width, _)| width.to_string()).collect();
    let tried = count(scope.controls_tried, "control");
    page.gap()
        .line(FAINT, format_args!("measured at {} px wide; {tried} tried", widths.join(", ")));
    omissions(page, "not tried", &scope.controls_skipped);
    omissions(page, "ignored", &scope.ignored);
}

/// What an exploration reached.
pub(super) fn exploration(page: &mut Page, exploration: &Exploration, id: &str) {
    let Exploration { pages, controls_tried, forms_tried, flows, .. } = exploration;
    let [pages, controls, forms] =
        [count(*pages, "page"), count(*controls_tried, "control"), count(*forms_tried, "form")];
    page.gap().line(FAINT, format_args!("reached {pages}; {controls} and {forms} tried"));
    if !flows.is_empty() {
        let flows = count(flows.len(), "flow");
        page.line(
            PLAIN,
            format_args!("{flows} worked; `loop req adopt {id}` drafts them as requirements"),
        );
    }
}

fn omissions(page: &mut Page, label: &str, all: &[Omission]) {
    for Omission { what, selector, reason, .. } in all.iter().take(SHOWN) {
        let what = selector.as_ref().filter(|_| what.is_empty()).unwrap_or(what);
        page.put(FAINT, format_args!("{label}: ")).line(PLAIN, format_args!("{what} ({reason})"));
    }
    if all.len() > SHOWN {
        page.line(FAINT, format_args!("{label}: {} more, which --json lists", all.len() - SHOWN));
    }
}
