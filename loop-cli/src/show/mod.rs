//! Each report as a person reads it, and the exit status that goes with it.

mod audit;
mod capture;
mod check;
mod draft;
mod explanation;
mod issue;
mod iteration;
mod ledger;
mod look;
mod machine;
mod monitor;
mod record;
mod review;
mod skills;
mod store;
mod usage;

use anstyle::Style;
use loop_core::Verdict;

pub(crate) use self::check::state_style;
pub(crate) use self::draft::question;
pub(crate) use self::explanation::reading;
use crate::page::{BAD, DOUBT, FAINT, GOOD, PLAIN, Page, STRONG};

pub(crate) fn error(page: &mut Page, message: &str, hint: &str) {
    page.put(BAD, "error: ").block(2, PLAIN, message);
    if !hint.is_empty() {
        page.put(STRONG, "hint: ").block(6, PLAIN, hint);
    }
}

fn notes(page: &mut Page, notes: impl IntoIterator<Item = impl std::fmt::Display>) {
    page.gap();
    for note in notes {
        page.put(FAINT, "note: ").block(6, PLAIN, note);
    }
}

/// The colour and the sign of a verdict.
fn mark(verdict: Verdict) -> (Style, char) {
    match verdict {
        Verdict::Pass => (GOOD, '✓'),
        Verdict::Fail => (BAD, '✗'),
        Verdict::Inconclusive => (DOUBT, '?'),
    }
}

/// "1 frame", "7 frames".
fn count<N: std::fmt::Display + PartialEq + From<u8>>(number: N, noun: &str) -> String {
    let plural = if number == N::from(1) { "" } else { "s" };
    format!("{number} {noun}{plural}")
}

/// Cuts a text down to one cell of a table.
fn shorten(text: &str, limit: usize) -> String {
    match text.char_indices().nth(limit) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.to_owned(),
    }
}
