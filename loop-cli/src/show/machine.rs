use loop_core::Verdict;
use loop_core::report::DoctorReport;

use super::mark;
use crate::answer::{Exit, Show};
use crate::page::{PLAIN, Page, STRONG};

impl Show for DoctorReport {
    fn show(&self, page: &mut Page) {
        for check in &self.checks {
            let (style, sign) = mark(match (check.ok, check.required) {
                (true, _) => Verdict::Pass,
                (false, true) => Verdict::Fail,
                (false, false) => Verdict::Inconclusive,
            });
            page.put(style, format_args!("  {sign} "))
                .put(STRONG, format_args!("{:<12}", check.name));
            page.block(16, PLAIN, &check.detail);
            if let Some(fix) = &check.fix {
                page.field("fix", fix);
            }
        }
        match self.ok {
            true => page.next("Loop is ready. See it at work", "demo"),
            false => page.next("Put that right, then", "doctor"),
        }
    }

    fn exit(&self) -> Exit {
        if self.ok { Exit::Done } else { Exit::Environment }
    }
}
