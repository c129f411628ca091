//! A summary of a condition's readings that takes the same room however many there are.

use super::reading::{TimedReading, Truth};

const EARLY: usize = 3;

/// A run of frames with the truth that a rule looks for.
#[derive(Debug, Clone)]
pub(super) struct Stretch {
    pub(super) first: TimedReading,
    pub(super) end: f64,
    pub(super) frames: u64,
}

impl Stretch {
    pub(super) fn of(sighting: &TimedReading) -> Self {
        let mut first = sighting.clone();
        let past = sighting.reading.past;
        first.at.t = past.map_or(sighting.at.t, |past| past.start);
        Self {
            first,
            end: past.map_or(sighting.at.t, |past| past.end),
            frames: past.map_or(1, |past| past.frames),
        }
    }

    pub(super) fn seconds(&self) -> f64 {
        self.end - self.first.at.t
    }
}

#[derive(Debug, Clone)]
pub(super) struct Trace {
    /// The truth whose stretches are kept.
    pub(super) sought: Truth,
    pub(super) first: Option<TimedReading>,
    pub(super) last: Option<TimedReading>,
    /// The first and the last reading that was true or false.
    pub(super) first_decided: Option<TimedReading>,
    pub(super) last_decided: Option<TimedReading>,
    /// Of those that were false, the one that best shows what was there instead.
    pub(super) likeliest: Option<TimedReading>,
    /// How many readings were true or false.
    pub(super) decided: u64,
    /// The first reading that was unknown.
    pub(super) doubt: Option<TimedReading>,
    pub(super) stretches: u64,
    /// The most places that it was in at once.
    pub(super) copies: u64,
    /// The first few that are over.
    early: Vec<Stretch>,
    longest: Option<Stretch>,
    /// The stretch that is still going on.
    pub(super) current: Option<Stretch>,
}

impl Trace {
    pub(super) fn new(sought: Truth) -> Self {
        Self {
            sought,
            first: None,
            last: None,
            first_decided: None,
            last_decided: None,
            likeliest: None,
            decided: 0,
            doubt: None,
            stretches: 0,
            copies: 0,
            early: Vec::new(),
            longest: None,
            current: None,
        }
    }

    pub(super) fn feed(&mut self, sighting: &TimedReading) {
        let reading = &sighting.reading;
        self.copies = self.copies.max(reading.copies);
        match &mut self.current {
            // Another fault follows one that is excused.
            Some(stretch)
                if reading.is(self.sought)
                    && reading.past.is_some()
                    && stretch.first.reading.is_excused()
                    && !reading.is_excused() =>
            {
                self.interrupt(sighting.at.t);
                self.begin(Stretch::of(sighting));
            }
            Some(stretch) if reading.is(self.sought) => {
                stretch.end = sighting.at.t;
                stretch.frames =
                    reading.past.map_or(stretch.frames + 1, |past| past.frames.max(stretch.frames));
            }
            None if reading.is(self.sought) => self.begin(Stretch::of(sighting)),
            _ => self.interrupt(sighting.at.t),
        }
        if reading.is(Truth::False)
            && self.likeliest.as_ref().is_none_or(|old| is_likelier(sighting, old))
        {
            self.likeliest = Some(sighting.clone());
        }
        match reading.truth {
            Truth::True | Truth::False => {
                self.decided += 1;
                self.first_decided.get_or_insert_with(|| sighting.clone());
                self.last_decided = Some(sighting.clone());
            }
            Truth::Unknown => _ = self.doubt.get_or_insert_with(|| sighting.clone()),
            Truth::Absent => {}
        }
        self.first.get_or_insert_with(|| sighting.clone());
        self.last = Some(sighting.clone());
    }

    pub(super) fn begin(&mut self, stretch: Stretch) {
        self.stretches += 1;
        self.current = Some(stretch);
    }

    /// Ends the current stretch, which was on screen until `t`.
    pub(super) fn interrupt(&mut self, t: f64) {
        let Some(mut stretch) = self.current.take() else { return };
        // What was told in hindsight, in one go, says itself when it ended.
        if stretch.first.reading.past.is_none_or(|past| past.end < stretch.end) {
            stretch.end = t;
        }
        // Whether one is excused may be known only once the next has begun.
        if self.early.len() == EARLY
            && self.early.iter().take(2).all(|it| it.first.reading.is_excused())
        {
            self.early.remove(1);
        }
        if self.early.len() < EARLY {
            self.early.push(stretch.clone());
        }
        if self.longest.as_ref().is_none_or(|longest| stretch.seconds() > longest.seconds()) {
            self.longest = Some(stretch);
        }
    }

    pub(super) fn earliest(&self) -> Option<&Stretch> {
        self.early.first().or(self.current.as_ref())
    }

    /// The earliest that has no excuse, or else the earliest.
    pub(super) fn most_telling(&self) -> Option<&Stretch> {
        let mut all = self.early.iter().chain(&self.current);
        all.find(|it| !it.first.reading.is_excused()).or(self.earliest())
    }

    pub(super) fn longest(&self) -> Option<&Stretch> {
        [&self.current, &self.longest]
            .into_iter()
            .flatten()
            .max_by(|a, b| a.seconds().total_cmp(&b.seconds()))
    }
}

/// A frame that has something in place of what is awaited shows more than a later one that has not.
fn is_likelier(new: &TimedReading, old: &TimedReading) -> bool {
    new.reading.rect.is_some() || old.reading.rect.is_none()
}
