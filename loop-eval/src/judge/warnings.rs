//! Faults that are plain whatever the criteria say: garbage, error toasts, console errors and
//! failed requests.

use std::collections::HashSet;
use std::sync::Arc;

use super::events;
use super::outcome::FaultFrames;
use super::presence::with_garbage_advice;
use super::reading::{ConditionReading, Moment, TimedReading, Truth};
use super::trace::Trace;
use crate::issue::Issue;
use crate::observation::{ConsoleLevel, Observation};
use crate::page::Page;
use crate::scene::NodeId;
use crate::text::excerpt;
use loop_formula::Pattern;
use loop_formula::{Kind, Tone};

/// The built-in checks, each with what it expects.
pub(super) const CHECKS: [(&str, &str); 4] = [
    ("garbage_text", "no garbage text"),
    ("error_message", "no error toast"),
    ("console_error", "no console errors"),
    ("failed_request", "no failed requests"),
];

/// The most warnings of one kind that are kept.
const LIMIT: usize = 20;

/// The nodes that clauses have spoken for in this frame.
#[derive(Debug, Default)]
pub(super) struct Claimed {
    pub(super) as_garbage: HashSet<NodeId>,
    pub(super) at_all: HashSet<NodeId>,
}

#[derive(Debug)]
struct Warning {
    kind: &'static str,
    subject: String,
    trace: Trace,
    /// Its reading while it is on screen.
    showing: Option<Arc<ConditionReading>>,
    is_event: bool,
}

#[derive(Debug, Default)]
pub(super) struct Warnings(Vec<Warning>);

impl Warnings {
    fn entry(
        &mut self,
        kind: &'static str,
        subject: String,
        is_event: bool,
    ) -> Option<&mut Warning> {
        let known =
            self.0.iter().position(|warning| warning.kind == kind && warning.subject == subject);
        if known.is_none() && self.0.iter().filter(|warning| warning.kind == kind).count() < LIMIT {
            self.0.push(Warning {
                kind,
                subject,
                trace: Trace::new(Truth::True),
                showing: None,
                is_event,
            });
            return self.0.last_mut();
        }
        self.0.get_mut(known?)
    }

    pub(super) fn on_frame(&mut self, at: &Moment, page: Option<(&Page<'_>, &Claimed)>) {
        if let Some((page, claimed)) = page {
            self.0.iter_mut().for_each(|warning| warning.showing = None);
            let garbage = page
                .find_text(&Pattern::Garbage(None), &page.all())
                .into_iter()
                .chain(page.find_stand_ins(&Pattern::Garbage(None), &page.all()))
                .take(4 * LIMIT)
                .map(|spot| {
                    let line = excerpt(page.drawn_at(&spot), 120);
                    let reading = ConditionReading::new(
                        true,
                        "garbage_text",
                        format!("the page showed \"{line}\""),
                    )
                    .valued(line);
                    (
                        with_garbage_advice(
                            reading,
                            page.stand_in(spot.entry).unwrap_or(page.value(&spot)),
                        )
                        .at(page, &spot),
                        &claimed.as_garbage,
                    )
                });
            let errors = page
                .messages(Kind::Toast, Some(Tone::Error), None, &page.all())
                .into_iter()
                .filter(|spot| spot.sure)
                .map(|spot| {
                    let text = excerpt(page.value(&spot), 120);
                    (
                        ConditionReading::new(
                            true,
                            "error_message",
                            format!("an error was shown (\"{text}\")"),
                        )
                        .valued(text)
                        .at(page, &spot),
                        &claimed.at_all,
                    )
                });
            for (reading, claimed) in garbage.chain(errors) {
                if !reading.instances.iter().any(|id| claimed.contains(id))
                    && let Some(warning) = self.entry(
                        reading.kind,
                        reading.selector.clone().unwrap_or_default(),
                        false,
                    )
                {
                    warning.showing.get_or_insert(Arc::new(reading));
                }
            }
        }
        for warning in &mut self.0 {
            match &warning.showing {
                Some(reading) => warning
                    .trace
                    .feed(&TimedReading { at: at.clone(), reading: Arc::clone(reading) }),
                None => warning.trace.interrupt(at.t),
            }
        }
    }

    /// Takes an event that no clause spoke for.
    pub(super) fn on_event(&mut self, at: &Moment, event: &Observation) {
        let without_numbers =
            |text: &str| text.chars().filter(|c| !c.is_ascii_digit()).take(120).collect::<String>();
        let (reading, subject) = match event {
            Observation::Console(message)
                if matches!(message.level, ConsoleLevel::Error | ConsoleLevel::Exception)
                    && !message.echoes_request =>
            {
                (
                    events::logged(message),
                    without_numbers(message.text.lines().next().unwrap_or("")),
                )
            }
            Observation::Request(request) if request.failed() => {
                let path = events::without_origin(&request.url).split('?').next().unwrap_or("");
                (
                    events::requested(request),
                    format!("{} {}", request.method, without_numbers(path)),
                )
            }
            _ => return,
        };
        if let Some(warning) = self.entry(reading.kind, subject, true) {
            warning.trace.feed(&TimedReading { at: at.clone(), reading: Arc::new(reading) });
            warning.trace.interrupt(at.t);
        }
    }

    pub(super) fn issues(&self) -> Vec<Issue> {
        let issue = |warning: &Warning| {
            let expected = CHECKS.iter().find(|(kind, _)| *kind == warning.kind)?.1;
            let finding = FaultFrames::lasting(
                warning.trace.earliest()?,
                warning.trace.stretches,
                warning.is_event,
            );
            Some(finding.into_issue(warning.kind, &warning.subject, expected))
        };
        self.0.iter().filter_map(issue).collect()
    }
}
