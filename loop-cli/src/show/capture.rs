use loop_core::report::{CaptureReport, SearchReport, Sighting};

use super::{count, issue, notes, shorten};
use crate::answer::Show;
use crate::page::{FAINT, PLAIN, Page, STRONG};

impl Show for CaptureReport {
    fn show(&self, page: &mut Page) {
        let Self { capture_id, target, recording, .. } = self;
        page.line(FAINT, format_args!("capture {capture_id}, {target}"));
        issue::warnings(page, &self.warnings);
        notes(page, &self.notes);
        page.gap().put(STRONG, "captured: ").line(
            PLAIN,
            format_args!(
                "{:.1} s, {}, {}",
                recording.duration_s,
                count(self.coverage.frames_judged, "frame"),
                count(self.warnings.len(), "warning"),
            ),
        );
        if let Some(video) = &recording.video {
            page.field("video", video.display());
        }
        page.next("Watch it", format_args!("viewer {capture_id}"));
    }
}

impl Show for SearchReport {
    fn show(&self, page: &mut Page) {
        if self.matches.is_empty() {
            let Self { query, id, unread, .. } = self;
            let found = if unread.is_empty() {
                "was never on screen in"
            } else {
                "was not found in what could be read of"
            };
            page.line(PLAIN, format_args!("\"{query}\" {found} {id}."));
            for why in unread {
                page.line(FAINT, format_args!("Not read: {why}."));
            }
            return;
        }
        let row = |it: &Sighting| {
            [
                (PLAIN, it.iteration.to_string()),
                (PLAIN, format!("{:.2}–{:.2} s", it.start_s, it.end_s)),
                (PLAIN, it.frames.to_string()),
                (PLAIN, format!("{},{}", it.place.x, it.place.y)),
                (STRONG, shorten(&it.text, 100)),
            ]
        };
        let rows: Vec<_> = self.matches.iter().map(row).collect();
        page.table(["ITERATION", "TIME", "FRAMES", "AT", "TEXT"], &rows);
        if self.total > rows.len() {
            page.line(FAINT, format_args!("and {} more", self.total - rows.len()));
        }
    }
}
