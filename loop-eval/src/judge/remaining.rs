//! A condition that holds before the last step, and goes on holding.

use super::outcome::CheckOutcome;
use super::reading::{TimedReading, Truth};

#[derive(Debug, Clone, Default)]
pub(super) struct RemainsMonitor {
    last: Option<TimedReading>,
    /// Whether it has held in any frame.
    has_held: bool,
    /// The first frame in which it was false after it had held.
    lapse: Option<TimedReading>,
    /// The first frame since just before the last step in which it was false, or could not be told.
    fault: Option<TimedReading>,
    doubt: Option<TimedReading>,
}

/// What is on another page, or has yet to load, has not changed.
fn is_wrong(sighting: &TimedReading) -> bool {
    sighting.reading.is(Truth::False) && !sighting.reading.kind.starts_with("missing")
}

impl RemainsMonitor {
    /// Takes a step that is about to act.
    pub(super) fn on_step(&mut self) {
        self.fault = self.last.clone().filter(is_wrong);
        self.doubt = self.last.clone().filter(|last| last.reading.is(Truth::Unknown));
    }

    pub(super) fn feed(&mut self, sighting: &TimedReading) {
        let slot = match sighting.reading.truth {
            Truth::False if is_wrong(sighting) && self.has_held => Some(&mut self.lapse),
            Truth::False if is_wrong(sighting) => Some(&mut self.fault),
            Truth::Unknown => Some(&mut self.doubt),
            Truth::True | Truth::False | Truth::Absent => None,
        };
        if let Some(slot) = slot {
            slot.get_or_insert_with(|| sighting.clone());
        }
        self.has_held |= sighting.reading.is(Truth::True);
        self.last = Some(sighting.clone());
    }

    pub(super) fn has_lapsed(&self) -> bool {
        self.lapse.is_some()
    }

    pub(super) fn conclude(&self) -> CheckOutcome {
        let Some(last) = &self.last else {
            return CheckOutcome::undecided("no frame was painted", "Add a wait step.");
        };
        let ended_false = Some(last).filter(|last| last.reading.is(Truth::False));
        match (self.lapse.as_ref().or(self.fault.as_ref()).or(ended_false), &self.doubt) {
            (Some(fault), _) => CheckOutcome::fail_at(fault, fault.told()),
            (None, Some(doubt)) => CheckOutcome::doubted(doubt),
            (None, None) if last.reading.is(Truth::True) => {
                CheckOutcome::Pass(format!("it held up to the end: {}", last.told()))
            }
            (None, None) => CheckOutcome::Undecided(
                format!("at the end {}", last.reading.said),
                Some("If it need only hold while it is there, write \"always\".".to_owned()),
            ),
        }
    }
}
