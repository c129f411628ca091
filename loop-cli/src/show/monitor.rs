use loop_core::report::MonitorReport;

use super::{count, notes, reading};
use crate::answer::{Exit, Show};
use crate::page::{BAD, DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

/// How many undecided checks a summary has room for.
const SHOWN: usize = 10;

impl Show for MonitorReport {
    fn show(&self, page: &mut Page) {
        page.line(FAINT, format_args!("monitor {}, {}", self.monitor_id, self.source));
        for clause in &self.clauses {
            if let Some(rule) = &clause.reads_as {
                page.put(PLAIN, "  ").line(PLAIN, &clause.text);
                page.field("reads as", format_args!("trigger when this is broken: {rule}"));
            } else {
                reading(page, clause);
            }
        }
        for event in &self.recent_events {
            page.gap().put(BAD, format_args!("check {}: ", event.check));
            page.line(FAINT, format_args!("{}, {}", event.source, event.at));
            for detection in &event.detections {
                page.put(PLAIN, "    ").block(4, STRONG, &detection.description);
                if let Some(path) = &detection.screenshot {
                    page.field("screenshot", path.display());
                }
            }
        }
        page.gap();
        for it in &self.undecided[self.undecided.len().saturating_sub(SHOWN)..] {
            page.put(DOUBT, format_args!("check {} inconclusive: ", it.check));
            page.block(4, PLAIN, format_args!("{}: {}", it.source, it.reason));
        }
        notes(page, &self.notes);
        summary(page, self);
    }

    fn exit(&self) -> Exit {
        match self.triggered {
            true => Exit::Failed,
            false if self.is_clear() => Exit::Done,
            false => Exit::Inconclusive,
        }
    }
}

fn summary(page: &mut Page, report: &MonitorReport) {
    let (style, result) = match report.exit() {
        Exit::Failed => (BAD, "triggered"),
        Exit::Done => (GOOD, "not seen"),
        _ => (DOUBT, "inconclusive"),
    };
    let (events, checks) = (count(report.event_count, "event"), count(report.checks, "check"));
    let files = report.files_judged.map(|files| format!(" of {}", count(files, "file")));
    let rest = if report.finished { "" } else { " so far" };
    page.gap().put(style, format_args!("{result}: "));
    page.line(PLAIN, format_args!("{events} in {checks}{}{rest}", files.unwrap_or_default()));
    page.field("events", report.events.display());
    if report.triggered {
        page.next("Watch them", format_args!("viewer {}", report.monitor_id));
    }
}
