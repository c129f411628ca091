//! The console and the requests of a recording, fit to be shared.

use std::collections::HashMap;

use loop_eval::{ConsoleLevel, ConsoleMessage, Observation, Request};
use serde::Serialize;

use crate::Report;
use crate::report::{AnyReport, Clause, Issue, seconds};
use crate::spec::legible;
use crate::spec::secrets::{Secrets, tokens_in_text};
use crate::store::timeline::Timeline;

/// How many are kept of each [`LogKind`], so that a chatty page crowds out no fault.
const MAX_OF_A_CLASS: usize = 300;
const MAX_CHARACTERS: usize = 1000;
/// How many tokens are looked for outside the entry that gave them away.
const MAX_TOKENS: usize = 200;

#[derive(Default, Serialize)]
pub(super) struct ViewerLog {
    console: Vec<LogEntry>,
    requests: Vec<LogEntry>,
    /// How many entries there was no room for.
    left_out: usize,
    /// The tokens that were found in it.
    #[serde(skip)]
    tokens: Secrets,
}

#[derive(Serialize)]
struct LogEntry {
    start_s: f64,
    end_s: f64,
    /// A message's level, or how a request ended.
    label: String,
    /// The message, or the method and the address.
    text: String,
    /// The file and line that logged it, or the network's error.
    detail: String,
    class: LogKind,
}

#[derive(Clone, Copy, PartialEq, Eq, Hash, Serialize)]
#[serde(rename_all = "snake_case")]
enum LogKind {
    /// An error, or a request that failed.
    Fault,
    /// A warning, or a request that had no answer.
    Doubt,
    /// Any other message, or request of a script.
    Plain,
    /// A document, or something that one refers to.
    File,
}

impl ViewerLog {
    /// Nothing if the timeline is damaged.
    ///
    /// The timeline has lost the secrets that were known when it was made. What else is called or
    /// looks like a token is masked here, and no header or body is shown.
    pub(super) fn of(timeline: &Timeline) -> Option<Self> {
        let (mut log, mut known, mut counts) =
            (Self::default(), Secrets::default(), HashMap::new());
        for observation in timeline.without_frames().ok()? {
            let (mut entry, body, is_request) = match observation.ok()? {
                Observation::Console(it) if !it.echoes_request => {
                    (LogEntry::message(it), None, false)
                }
                Observation::Request(it) => (LogEntry::request(&it), it.body, true),
                _ => continue,
            };
            let count = counts.entry((is_request, entry.class)).or_insert(0);
            *count += 1;
            let texts = [&entry.text, &entry.detail].into_iter().chain(&body);
            let own = Secrets::new(texts.flat_map(|text| tokens_in_text(text)));
            if known.iter().count() < MAX_TOKENS {
                known.absorb(&own);
            }
            if *count > MAX_OF_A_CLASS {
                log.left_out += 1;
                continue;
            }
            for text in [&mut entry.text, &mut entry.detail] {
                *text = shortened(&own.mask(text));
            }
            if is_request { &mut log.requests } else { &mut log.console }.push(entry);
        }
        for entry in log.console.iter_mut().chain(&mut log.requests) {
            for text in [&mut entry.text, &mut entry.detail] {
                *text = legible(&known.mask(text));
            }
        }
        log.requests.sort_by(|a, b| a.start_s.total_cmp(&b.start_s));
        Some(Self { tokens: known, ..log })
    }

    /// Masks its tokens in a report, which quotes the requests and the messages that are faults.
    pub(super) fn mask(&self, report: &mut AnyReport) {
        let (issues, clauses, notes): (Vec<_>, &mut [Clause], _) = match report {
            AnyReport::Loop(it) => {
                let Report { issues, warnings, earlier_issues, clauses, notes, .. } = &mut **it;
                (vec![issues, warnings, earlier_issues], clauses, notes)
            }
            AnyReport::Capture(it) => (vec![&mut it.warnings], &mut [], &mut it.notes),
            AnyReport::Look(it) => (vec![&mut it.issues, &mut it.warnings], &mut [], &mut it.notes),
            // These are made from runs, and are none themselves.
            AnyReport::Review(_)
            | AnyReport::Match(_)
            | AnyReport::Check(_)
            | AnyReport::Monitor(_) => return,
        };
        let found = issues.into_iter().flatten().flat_map(Issue::texts);
        self.tokens.mask_all(found.chain(clauses.iter_mut().flat_map(Clause::texts)).chain(notes));
    }
}

impl LogEntry {
    fn message(ConsoleMessage { t, level, text, stack, .. }: ConsoleMessage) -> Self {
        let (label, class) = match level {
            ConsoleLevel::Log => ("log", LogKind::Plain),
            ConsoleLevel::Warning => ("warning", LogKind::Doubt),
            ConsoleLevel::Error => ("error", LogKind::Fault),
            ConsoleLevel::Exception => ("uncaught", LogKind::Fault),
        };
        let place = stack.first().map(|call| {
            let path = call.url.split(['?', '#']).next().unwrap_or_default();
            let name = path.rsplit('/').next().filter(|name| !name.is_empty());
            format!("{}:{}", name.unwrap_or("the page"), call.line)
        });
        let (label, detail) = (label.to_owned(), place.unwrap_or_default());
        Self { start_s: seconds(t), end_s: seconds(t), label, text, detail, class }
    }

    fn request(request: &Request) -> Self {
        let (label, class) = match request.status {
            Some(status) if request.failed() => (status.to_string(), LogKind::Fault),
            None if request.failed() => ("failed".to_owned(), LogKind::Fault),
            None => ("no answer".to_owned(), LogKind::Doubt),
            Some(status) if request.is_fetch => (status.to_string(), LogKind::Plain),
            Some(status) => (status.to_string(), LogKind::File),
        };
        Self {
            start_s: seconds(request.sent.unwrap_or(request.t)),
            end_s: seconds(request.t),
            label,
            text: format!("{} {}", request.method, request.url),
            detail: request.error.clone().unwrap_or_default(),
            class,
        }
    }
}

fn shortened(text: &str) -> String {
    let end = text.char_indices().nth(MAX_CHARACTERS).map(|(end, _)| end);
    end.map_or_else(|| text.to_owned(), |end| format!("{}…", &text[..end]))
}
