//! A limit on how often something happens.

use std::collections::VecDeque;
use std::time::{Duration, Instant};

/// At most so many in any stretch of this length.
#[derive(Clone, Copy)]
pub(super) struct Rate(pub(super) usize, pub(super) Duration);

/// When it has happened lately.
#[derive(Default)]
pub(super) struct Tally(VecDeque<Instant>);

impl Tally {
    /// Counts one more, unless that would pass the rate.
    pub(super) fn admit(&mut self, Rate(limit, stretch): Rate, now: Instant) -> bool {
        while self.0.front().is_some_and(|then| now - *then >= stretch) {
            self.0.pop_front();
        }
        let has_room = self.0.len() < limit;
        self.0.extend(has_room.then_some(now));
        has_room
    }

    pub(super) fn is_older_than(&self, age: Duration, now: Instant) -> bool {
        self.0.back().is_none_or(|last| now - *last >= age)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn room_comes_back_as_time_passes() {
        let (mut tally, start) = (Tally::default(), Instant::now());
        let rate = Rate(2, Duration::from_secs(60));
        let admitted =
            [0, 30, 59, 60, 61].map(|at| tally.admit(rate, start + Duration::from_secs(at)));
        assert_eq!(admitted, [true, true, false, true, false]);
    }
}
