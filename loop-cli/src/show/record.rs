use loop_core::report::RecordReport;

use super::notes;
use crate::answer::{Exit, Show};
use crate::page::{DOUBT, FAINT, PLAIN, Page};

impl Show for RecordReport {
    fn show(&self, page: &mut Page) {
        for step in &self.steps {
            page.line(PLAIN, step);
        }
        notes(page, self.notes.iter().cloned());
        match self.replayed {
            true => page.gap().line(PLAIN, "These steps work: they have been replayed once."),
            false => page.gap().line(DOUBT, "These steps are not known to work."),
        };
        if let Some(path) = &self.out {
            page.put(FAINT, "written to: ").line(PLAIN, path.display());
        }
        if !self.variables.is_empty() {
            page.put(FAINT, "set before they run: ").line(PLAIN, self.variables.join(", "));
        }
        if !self.criteria.is_empty() {
            page.gap().line(FAINT, "Criteria that held, to keep or reword:");
            page.block(2, PLAIN, self.criteria.join("\n"));
        }
        if let Some(id) = self.look_id.as_ref().filter(|_| self.replayed) {
            page.next("Start a loop with them", format_args!("judge {id} CRITERIA"));
        }
    }

    fn exit(&self) -> Exit {
        if self.replayed { Exit::Done } else { Exit::Inconclusive }
    }
}
