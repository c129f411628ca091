//! Progress on stderr: a spinner on a terminal, and warnings everywhere.

use std::io::Write;
use std::time::Duration;

use indicatif::{ProgressBar, ProgressStyle};
use loop_core::Progress;
use loop_core::report::State;

use crate::page::{DOUBT, PLAIN, Page, harmless};
use crate::show;

/// The spinner hides itself where stderr is not a terminal.
#[derive(Debug, Clone)]
pub(crate) struct Meter(ProgressBar);

impl Meter {
    pub(crate) fn new() -> Self {
        let style = ProgressStyle::with_template("{spinner:.cyan} {elapsed:>3.dim} {wide_msg}");
        let style = style.unwrap_or_else(|_| ProgressStyle::default_spinner());
        Self(ProgressBar::new_spinner().with_style(style))
    }

    pub(crate) fn show(&self, progress: &Progress) {
        let mut page = Page::default();
        match progress {
            Progress::NotUnderstood(reading) => {
                page.put(DOUBT, "warning: ");
                page.line(PLAIN, "this clause is not understood, so it cannot pass");
                show::reading(&mut page, reading);
                page.gap();
            }
            Progress::Warning(warning) => {
                page.put(DOUBT, "warning: ").block(2, PLAIN, warning);
            }
            Progress::Milestone(news) => drop(page.block(2, PLAIN, news)),
            _ if self.0.is_hidden() => return,
            stage => {
                self.0.set_message(harmless(&stage.to_string()));
                return self.0.enable_steady_tick(Duration::from_millis(100));
            }
        }
        self.print(&page);
    }

    /// Leaves a flow's verdict on the screen.
    pub(crate) fn verdict(&self, id: &str, state: State) {
        let ((style, sign), mut page) = (show::state_style(state), Page::default());
        page.put(style, sign).line(PLAIN, format_args!(" {id} {state}"));
        self.print(&page);
    }

    /// Takes the spinner away while something is printed.
    pub(crate) fn aside(&self, print: impl FnOnce()) {
        self.0.suspend(print);
    }

    fn print(&self, page: &Page) {
        // A closed stderr is no reason to stop the work.
        self.aside(|| drop(anstream::stderr().write_all(page.text().as_bytes())));
    }

    pub(crate) fn clear(&self) {
        self.0.finish_and_clear();
    }
}
