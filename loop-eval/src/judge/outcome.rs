//! What a check comes to, and the issue that a failure makes.

use super::reading::TimedReading;
use super::trace::Stretch;
use crate::issue::{Issue, Severity};
use crate::scene::Rect;
use crate::text::counted;

#[derive(Debug, Clone)]
pub(super) enum CheckOutcome {
    /// With the evidence.
    Pass(String),
    Fail(Box<FaultFrames>),
    /// With why, and what to write instead.
    Undecided(String, Option<String>),
}

impl CheckOutcome {
    pub(super) fn undecided(why: impl Into<String>, advice: &str) -> Self {
        Self::Undecided(why.into(), Some(advice.to_owned()))
    }

    /// Undecided for the reason that a reading gives.
    pub(super) fn doubted(sighting: &TimedReading) -> Self {
        Self::Undecided(sighting.reading.said.clone(), sighting.reading.advice.clone())
    }

    /// A failure that one frame shows.
    pub(super) fn fail_at(sighting: &TimedReading, message: String) -> Self {
        Self::Fail(Box::new(FaultFrames {
            stretch: Stretch::of(sighting),
            occurrences: 1,
            message,
        }))
    }
}

/// The frames that show a fault.
#[derive(Debug, Clone)]
pub(super) struct FaultFrames {
    pub(super) stretch: Stretch,
    pub(super) occurrences: u64,
    pub(super) message: String,
}

impl FaultFrames {
    /// `the total read "$NaN" for 7 frames at 1.42 s, after step 2 (click "Pay")`.
    pub(super) fn lasting(stretch: &Stretch, occurrences: u64, is_event: bool) -> Self {
        let length = match stretch.seconds() {
            _ if is_event => String::new(),
            // The frames of what is told in hindsight have not been counted.
            seconds
                if seconds >= 0.5
                    && stretch.frames == 1
                    && stretch.first.reading.past.is_some() =>
            {
                format!(" for {seconds:.1} s")
            }
            seconds if seconds >= 0.5 => {
                format!(" for {seconds:.1} s ({})", counted(stretch.frames, "frame"))
            }
            _ => format!(" for {}", counted(stretch.frames, "frame")),
        };
        let again = match occurrences {
            0 | 1 => String::new(),
            more => format!(", and {} more", counted(more - 1, "time")),
        };
        let TimedReading { reading, .. } = &stretch.first;
        let excuse = reading.excuse.as_ref().and_then(|it| it.get());
        let excuse = excuse.map_or(String::new(), |why| format!(", {why}"));
        let message = format!("{}{length} {}{again}{excuse}", reading.said, stretch.first.when());
        Self { stretch: stretch.clone(), occurrences, message }
    }

    pub(super) fn into_issue(self, check: &str, subject: &str, expected: &str) -> Issue {
        let TimedReading { at, reading } = self.stretch.first;
        let severity = match reading.kind {
            "garbage_text" | "incomplete_flow" | "blank_frame" => Severity::Critical,
            _ => Severity::Major,
        };
        let in_view =
            |rect: Rect| Rect { x: rect.x - at.viewport.x, y: rect.y - at.viewport.y, ..rect };
        Issue {
            message: self.message,
            expected: expected.to_owned(),
            observed: reading
                .value
                .clone()
                .filter(|value| !value.is_empty())
                .unwrap_or_else(|| reading.said.clone()),
            start_s: at.t,
            end_s: self.stretch.end,
            frames: self.stretch.frames,
            occurrences: self.occurrences,
            step: at.step.as_deref().cloned(),
            selector: reading.selector.clone(),
            place: reading.rect.map(in_view),
            last_seen: reading.last_seen.map(|(t, rect)| (t, in_view(rect))),
            stack: reading.stack.clone(),
            suggestion: reading.advice.clone(),
            ..Issue::new(
                if reading.kind.is_empty() { "claim_failed" } else { reading.kind },
                severity,
                check,
                subject,
            )
        }
    }
}
