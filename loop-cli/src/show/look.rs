use loop_core::report::LookReport;

use super::{issue, notes};
use crate::answer::{Exit, Show};
use crate::page::{DOUBT, FAINT, PLAIN, Page};

impl Show for LookReport {
    fn show(&self, page: &mut Page) {
        let Self { look_id, url, outline, .. } = self;
        page.line(FAINT, format_args!("look {look_id}, {url}")).gap();
        match outline.trim_end() {
            "" => page.line(FAINT, "The page shows nothing that can be read."),
            outline => page.block(0, PLAIN, outline),
        };
        issue::issues(page, &self.issues, |_| "");
        issue::warnings(page, &self.warnings);
        let unobserved = self.coverage.unobserved.iter().map(|it| format!("not observed: {it}"));
        notes(page, self.notes.iter().cloned().chain(unobserved));
        if !self.complete {
            page.gap().put(DOUBT, "incomplete: ");
            page.line(PLAIN, "this is the page as it was when the run stopped");
        }
        if let Some(screenshot) = &self.screenshot {
            page.gap().put(FAINT, "screenshot: ").line(PLAIN, screenshot.display());
        }
        if self.complete {
            page.next("Ask something of it", format_args!("judge {look_id} CRITERIA"));
        }
    }

    fn exit(&self) -> Exit {
        if self.complete { Exit::Done } else { Exit::Inconclusive }
    }
}
