//! The browser's clock, which need not be this machine's.

use std::time::Instant;

/// A function that gives the page's time.
pub(crate) const SCRIPT: &str = include_str!("../scripts/clock.js");

/// Tells the recording's time, from the times that the page puts on its messages. It never runs
/// ahead of the page, so what happens after a reading is stamped later than it.
#[derive(Debug)]
pub(crate) struct Clock {
    started: Instant,
    /// The page's time when the recording began.
    zero: f64,
    /// How far the page is known to be ahead of `started`.
    lead: f64,
}

impl Clock {
    /// Starts a recording at a time that the page has just told.
    pub(crate) fn starting_at(page_time: f64) -> Self {
        Self { started: Instant::now(), zero: page_time, lead: 0.0 }
    }

    /// The same clock, for a recording that begins now.
    pub(crate) fn restarted(&self) -> Self {
        Self::starting_at(self.zero + self.now())
    }

    /// Learns from a message that has just come.
    pub(crate) fn heard(&mut self, page_time: f64) {
        self.lead = self.lead.max(self.at(page_time) - self.started.elapsed().as_secs_f64());
    }

    /// A time of the page's, in seconds since the recording began.
    pub(crate) fn at(&self, page_time: f64) -> f64 {
        (page_time - self.zero).max(0.0)
    }

    pub(crate) fn now(&self) -> f64 {
        self.started.elapsed().as_secs_f64() + self.lead
    }
}
