use loop_capture::caret::MarkedLine;
use loop_core::Verdict;
use loop_core::report::{Explanation, Reading};

use super::{count, mark};
use crate::answer::{Exit, Show};
use crate::page::{DOUBT, PLAIN, Page, harmless};

impl Show for Explanation {
    fn show(&self, page: &mut Page) {
        for clause in &self.clauses {
            reading(page, clause);
        }
        let misread = self.clauses.iter().filter(|clause| !clause.understood).count();
        if misread > 0 {
            let clauses = count(self.clauses.len(), "clause");
            page.gap()
                .line(PLAIN, format_args!("{misread} of {clauses} cannot pass until reworded."));
        }
    }

    fn exit(&self) -> Exit {
        if self.is_understood() { Exit::Done } else { Exit::Inconclusive }
    }
}

/// A clause with how it is read, or with the words that are not understood underlined.
pub(crate) fn reading(page: &mut Page, reading: &Reading) {
    let Reading { text, .. } = reading;
    let (style, sign) =
        mark(if reading.understood { Verdict::Pass } else { Verdict::Inconclusive });
    page.put(style, format_args!("  {sign} "));
    let parts = reading.span.clone().and_then(|span| {
        Some((text.get(..span.start)?, text.get(span.clone())?, text.get(span.end..)?))
    });
    if let Some((before, misread, after)) = parts {
        let line = MarkedLine::new(&harmless(before), &harmless(misread), &harmless(after));
        page.put(PLAIN, &line.before).put(DOUBT, &line.marked).line(PLAIN, &line.after);
        page.put(PLAIN, "    ").line(DOUBT, line.carets());
    } else {
        page.line(PLAIN, text);
    }
    let translated = reading.translated_by.as_ref().map(|model| format!("by the model {model}"));
    let ignored = Some(reading.ignored.join("; ")).filter(|it| !it.is_empty());
    let fields = [
        ("reads as", &reading.reads_as),
        ("ignored", &ignored),
        ("translated", &translated),
        ("why", &reading.reason),
        ("try", &reading.suggestion),
    ];
    for (label, value) in fields {
        if let Some(value) = value {
            page.field(label, value);
        }
    }
}
