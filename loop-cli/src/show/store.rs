use anstyle::Style;
use loop_core::report::{Listing, PruneReport, Summary, ViewerReport};

use super::{mark, shorten};
use crate::answer::Show;
use crate::page::{BAD, DOUBT, FAINT, PLAIN, Page, STRONG};

impl Show for Listing {
    fn show(&self, page: &mut Page) {
        let all = [&self.loops[..], &self.checks, &self.drafts].concat();
        if all.is_empty() {
            page.line(PLAIN, format_args!("There are no loops in {}.", self.store.display()));
            return page.next("See one at work", "demo");
        }
        table(page, &all);
    }
}

impl Show for PruneReport {
    fn show(&self, page: &mut Page) {
        if !self.removed.is_empty() {
            table(page, &self.removed);
        }
        for id in &self.busy {
            page.put(FAINT, "note: ").line(PLAIN, format_args!("{id} is running, so it is kept"));
        }
        let verb = if self.dry_run { "Would remove" } else { "Removed" };
        let (removed, freed) = (self.removed.len(), size(self.freed_bytes));
        page.gap().line(PLAIN, format_args!("{verb} {removed} ({freed}), leaving {}.", self.kept));
    }
}

impl Show for ViewerReport {
    fn show(&self, page: &mut Page) {
        // Alone on its line, so that `open "$(loop viewer ID)"` works.
        page.line(PLAIN, self.path.display());
    }
}

fn table(page: &mut Page, loops: &[Summary]) {
    let row = |it: &Summary| {
        let about = it.problem.clone().unwrap_or_else(|| shorten(&it.criteria.join("; "), 50));
        [
            (STRONG, it.loop_id.clone()),
            state(it),
            (PLAIN, it.iterations.to_string()),
            (PLAIN, it.updated_at.replace('T', " ").chars().take(16).collect()),
            (PLAIN, shorten(it.target.as_deref().unwrap_or_default(), 40)),
            (PLAIN, about),
        ]
    };
    let rows: Vec<_> = loops.iter().map(row).collect();
    page.table(["ID", "RESULT", "RUNS", "LAST RUN (UTC)", "TARGET", "CRITERIA"], &rows);
}

fn state(summary: &Summary) -> (Style, String) {
    if let Some(state) = summary.state {
        return (PLAIN, format!("{state} draft"));
    } else if let (Some(verdict), Some("check")) = (summary.verdict, summary.mode.as_deref()) {
        return (mark(verdict).0, format!("check: {verdict}"));
    } else if let Some(reason) = summary.stop_reason {
        return (summary.verdict.map_or(DOUBT, |it| mark(it).0), reason.to_string());
    }
    match summary.verdict {
        _ if summary.busy => (DOUBT, "running".to_owned()),
        _ if summary.problem.is_some() => (BAD, "unreadable".to_owned()),
        _ if summary.triggered == Some(true) => (BAD, "triggered".to_owned()),
        _ if summary.iterations == 0 && summary.triggered.is_none() => {
            (DOUBT, "interrupted".to_owned())
        }
        Some(verdict) => (mark(verdict).0, verdict.to_string()),
        None => (PLAIN, summary.mode.clone().unwrap_or_default()),
    }
}

fn size(bytes: u64) -> String {
    indicatif::DecimalBytes(bytes).to_string()
}
