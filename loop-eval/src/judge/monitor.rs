//! A rule about one condition, applied to the frames of its window.

use std::sync::Arc;

use super::outcome::{CheckOutcome, FaultFrames};
use super::reading::{ConditionReading, Rows, TimedReading, Truth};
use super::trace::{Stretch, Trace};
use crate::text::counted;
use loop_formula::Comparison;

/// A frame's worth of slack in a comparison of times.
const SLACK: f64 = 0.02;
/// How long something may take to arrive and still be there "at the start", in seconds.
const ARRIVAL: f64 = 1.0;

/// How long before a window a transition may begin, and still be in it.
const EARLY_START: f64 = 0.5;

/// A rule, without its condition. `never P` is `Always` of `not P`.
#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) enum Mode {
    Always,
    Stays,
    Sometime,
    Newly,
    AtStart,
    AtEnd,
    Within(f64),
    AtMost(f64),
    /// `AtMost`, of something that must have appeared.
    GoneWithin(f64),
    AtLeast(f64),
    Times(Comparison, usize),
}

impl Mode {
    /// Whether every frame must be right, so that one frame can break it.
    pub(super) fn is_universal(self) -> bool {
        matches!(self, Self::Always | Self::Stays)
    }

    /// Whether one frame can fulfil it.
    pub(super) fn is_existential(self) -> bool {
        matches!(self, Self::Sometime | Self::Newly | Self::Within(_))
    }
}

/// How a window ended.
#[derive(Debug, Clone, Copy)]
pub(super) struct WindowEnd {
    /// Whether nothing can follow: the window has closed, or the clip is over.
    pub(super) is_final: bool,
    /// Whether the condition is about events, which have no length.
    pub(super) is_event: bool,
}

#[derive(Debug, Clone)]
pub(super) struct ConditionMonitor {
    pub(super) mode: Mode,
    pub(super) trace: Trace,
    /// What was already so when the window opened, and has been so in every frame since. It
    /// proves nothing about the step that opened the window.
    leftover: Option<(Arc<ConditionReading>, Option<Stretch>)>,
    opened: f64,
    /// When the clock of `Within` started.
    origin: f64,
    /// The first frame past its deadline.
    overdue: Option<TimedReading>,
    /// For `AtStart`: the frame that stands in for the first.
    arrival: Option<TimedReading>,
    has_begun: bool,
    /// For `Always`: the first frame with rows that have yet to be drawn.
    undrawn: Option<TimedReading>,
}

impl ConditionMonitor {
    /// A monitor for a window that opens at `t`, after a frame with the reading `before`.
    pub(super) fn new(mode: Mode, t: f64, before: Option<&Arc<ConditionReading>>) -> Self {
        let trace = Trace::new(if mode.is_universal() { Truth::False } else { Truth::True });
        let leftover = before.filter(|before| {
            before.is(trace.sought) && (mode == Mode::Always || mode.is_existential())
        });
        Self {
            mode,
            leftover: leftover.map(|before| (Arc::clone(before), None)),
            trace,
            opened: t,
            origin: t,
            overdue: None,
            arrival: None,
            has_begun: mode != Mode::Stays,
            undrawn: None,
        }
    }

    /// Starts the clock of `Within` again, unless it has been stopped.
    pub(super) fn restart_clock(&mut self, t: f64) {
        if self.trace.stretches == 0 {
            (self.origin, self.overdue) = (t, None);
        }
    }

    pub(super) fn feed(&mut self, sighting: &TimedReading) {
        let reading = &sighting.reading;
        if let Some(rows) = reading.rows.filter(|it| it.holds && self.mode == Mode::Always) {
            return self.feed_rows(sighting, rows);
        }
        if let Some((before, stretch)) = &mut self.leftover {
            let is_same = self.mode == Mode::Always
                || reading.instances.iter().all(|id| before.instances.contains(id));
            if reading.is(self.trace.sought) && is_same {
                let stretch =
                    stretch.get_or_insert_with(|| Stretch { frames: 0, ..Stretch::of(sighting) });
                (stretch.end, stretch.frames) = (sighting.at.t, stretch.frames + 1);
                return;
            }
            self.leftover = None;
        }
        // What is told in hindsight may have begun before the window did.
        if self.mode.is_existential()
            && reading.past.is_some_and(|past| {
                past.end < self.opened
                    || past.start < self.opened - EARLY_START && reading.kind == "wrong_transition"
            })
        {
            return self.trace.feed(&TimedReading {
                at: sighting.at.clone(),
                reading: Arc::new(ConditionReading {
                    truth: Truth::False,
                    ..ConditionReading::clone(reading)
                }),
            });
        }
        self.has_begun |= reading.is(Truth::True);
        if !self.has_begun {
            self.trace.last = Some(sighting.clone());
            return;
        }
        if matches!(self.mode, Mode::Within(seconds) if sighting.at.t > self.origin + seconds + SLACK)
        {
            self.overdue.get_or_insert_with(|| sighting.clone());
        }
        if self.mode == Mode::AtStart && self.arrival.is_none() && self.is_arrival(sighting) {
            self.arrival = Some(sighting.clone());
        }
        self.trace.feed(sighting);
    }

    /// Takes a frame whose drawn rows hold. The others are in doubt until each has been drawn too.
    fn feed_rows(&mut self, sighting: &TimedReading, rows: Rows) {
        let outdated = self.undrawn.take_if(|it| it.at.step != sighting.at.step);
        self.trace.doubt = self.trace.doubt.take().or(outdated);
        let first = self.undrawn.take().unwrap_or_else(|| sighting.clone());
        self.undrawn = Some(first).filter(|_| !rows.are_all_seen);
        let held = ConditionReading {
            truth: Truth::True,
            rows: None,
            ..ConditionReading::clone(&sighting.reading)
        };
        self.feed(&TimedReading { at: sighting.at.clone(), reading: Arc::new(held) });
    }

    /// The step that opened the window has had its effect: what is still left over is its result.
    pub(super) fn settle(&mut self) {
        let is_result = |(before, _): &mut (Arc<ConditionReading>, Option<Stretch>)| match self.mode
        {
            Mode::Always => true,
            Mode::Newly => false,
            _ => !before.is_message,
        };
        if let Some((_, Some(stretch))) = self.leftover.take_if(is_result) {
            self.trace.begin(stretch);
        }
    }

    /// The time up to which more frames could decide it.
    pub(super) fn wanted_until(&self) -> Option<f64> {
        match self.mode {
            Mode::Within(seconds) if self.trace.stretches == 0 && self.leftover.is_none() => {
                Some(self.origin + seconds)
            }
            Mode::AtMost(seconds) | Mode::GoneWithin(seconds) | Mode::AtLeast(seconds) => {
                let is_decided =
                    self.trace.longest().is_some_and(|longest| longest.seconds() > seconds + SLACK);
                self.trace
                    .current
                    .as_ref()
                    .filter(|_| !is_decided)
                    .map(|stretch| stretch.first.at.t + seconds)
            }
            _ => None,
        }
        .map(|deadline| deadline + 4.0 * SLACK)
    }

    /// Whether no further frame could mend a failure.
    pub(super) fn is_beyond_repair(&self) -> bool {
        let stretches = self.trace.stretches;
        match self.mode {
            Mode::Always | Mode::Stays => stretches > 0,
            Mode::AtStart | Mode::AtMost(_) | Mode::GoneWithin(_) => true,
            Mode::Within(_) => self.overdue.is_some(),
            Mode::Times(_, times) => stretches.max(self.trace.copies) > times as u64,
            Mode::AtLeast(_) => stretches > 0,
            Mode::Sometime | Mode::Newly | Mode::AtEnd => false,
        }
    }

    pub(super) fn conclude(&self, ending: WindowEnd) -> CheckOutcome {
        let mut settled = self.clone();
        settled.settle();
        settled.trace.doubt = settled.trace.doubt.or(settled.undrawn.take());
        settled.decide(ending)
    }

    fn decide(&self, ending: WindowEnd) -> CheckOutcome {
        let trace = &self.trace;
        if let Some((before, Some(stretch))) = &self.leftover {
            let told = format!(
                "{}, but that was left over from before, and did not appear anew",
                stretch.first.told()
            );
            return match self.mode {
                Mode::Newly | Mode::Within(_) if before.is_message => {
                    CheckOutcome::fail_at(&stretch.first, told)
                }
                _ => CheckOutcome::undecided(
                    told,
                    "If it need only be there, write that it \"is still visible\".",
                ),
            };
        }
        let Some(last) = trace.last.as_ref().or(trace.earliest().map(|stretch| &stretch.first))
        else {
            return CheckOutcome::undecided(
                "no frame was painted in the part of the recording that this is about",
                "Add a wait step there.",
            );
        };
        match (self.mode, trace.earliest()) {
            (Mode::Always | Mode::Stays, Some(earliest)) => {
                let stretch = trace.most_telling().unwrap_or(earliest);
                CheckOutcome::Fail(Box::new(FaultFrames::lasting(
                    stretch,
                    trace.stretches,
                    ending.is_event,
                )))
            }
            (Mode::Stays, None) if !self.has_begun => self.never_came(last),
            (Mode::Always | Mode::Stays, None) => self.unless_doubted(
                last,
                format!("held in each of {}", counted(trace.decided, "frame")),
                ending,
            ),
            (Mode::Sometime | Mode::Newly, Some(stretch)) => {
                CheckOutcome::Pass(stretch.first.told())
            }
            (Mode::Sometime | Mode::Newly, None) => self.never_came(last),
            (Mode::AtStart, _) => at_one_frame(
                [&self.arrival, &trace.first_decided, &trace.first]
                    .into_iter()
                    .flatten()
                    .next()
                    .unwrap_or(last),
                "at the start",
            ),
            (Mode::AtEnd, _) => match &trace.last_decided {
                // What cannot be told from other things may well be there.
                Some(_) if last.reading.kind.is_empty() => at_one_frame(last, "at the end"),
                // A subject that has gone was last seen wrong: that much was observed.
                Some(seen)
                    if last.reading.is(Truth::Absent)
                        && seen.reading.is(Truth::False)
                        && seen.reading.kind != "missing_element" =>
                {
                    at_one_frame(seen, "when it was last seen")
                }
                Some(seen) if last.reading.is(Truth::Absent) => CheckOutcome::undecided(
                    format!("{}, but at the end {}", seen.told(), last.reading.said),
                    "Say when it must hold: \"at some point\", or \"after step N\".",
                ),
                _ => at_one_frame(last, "at the end"),
            },
            (Mode::Within(seconds), hit) => self.within(seconds, hit, last, ending),
            (Mode::GoneWithin(_), None) if trace.doubt.is_none() => CheckOutcome::undecided(
                format!("{} in any frame, so it was not seen to go", last.reading.said),
                "If it need not appear at all, write that it \"is never visible for more than\" that long.",
            ),
            (Mode::AtMost(seconds) | Mode::GoneWithin(seconds), _) => {
                self.at_most(seconds, last, ending)
            }
            (Mode::AtLeast(seconds), _) => match trace.longest() {
                Some(longest) if longest.seconds() >= seconds - 2.0 * SLACK => {
                    CheckOutcome::Pass(lasted(longest))
                }
                Some(_) if trace.doubt.is_some() => {
                    CheckOutcome::doubted(trace.doubt.as_ref().unwrap_or(last))
                }
                Some(_) if trace.current.is_some() && !ending.is_final => ended_early(last),
                Some(longest) => {
                    fail_over(longest, format!("{}, less than {seconds} s", lasted(longest)))
                }
                None => self.never_came(last),
            },
            (Mode::Times(comparison, times), first) => {
                // Two copies side by side are as much "twice" as one after the other.
                let count = trace.stretches.max(trace.copies);
                let told = format!("it happened {}", counted(count, "time"));
                match (comparison.holds(count as f64, times as f64), first) {
                    (true, _) => self.unless_doubted(last, told, ending),
                    (false, Some(first)) => {
                        fail_over(first, format!("{told}; first, {}", first.first.told()))
                    }
                    (false, None) => self.never_came(last),
                }
            }
        }
    }

    /// Whether a frame shows the arrival of what the first one lacked, because it was only loading or fading in.
    fn is_arrival(&self, now: &TimedReading) -> bool {
        self.trace.first_decided.as_ref().is_some_and(|first| {
            let (kind, value) = (first.reading.kind, first.reading.value.as_deref());
            (kind.starts_with("missing") || (kind == "wrong_count" && value == Some("0")))
                && now.reading.is(!first.reading.truth)
                && now.at.step == first.at.step
                && now.at.t - first.at.t <= ARRIVAL
        })
    }

    /// A pass, unless a frame could not be decided or the subject was in none.
    fn unless_doubted(
        &self,
        last: &TimedReading,
        evidence: String,
        ending: WindowEnd,
    ) -> CheckOutcome {
        match &self.trace.doubt {
            Some(doubt) => CheckOutcome::doubted(doubt),
            None if self.trace.decided == 0 => CheckOutcome::doubted(last),
            None if ending.is_event && self.mode == Mode::Always => {
                CheckOutcome::Pass("held for the whole recording".to_owned())
            }
            None => CheckOutcome::Pass(evidence),
        }
    }

    fn never_came(&self, last: &TimedReading) -> CheckOutcome {
        let decided = self
            .trace
            .last_decided
            .as_ref()
            .or(Some(last).filter(|last| last.reading.is(Truth::False)));
        match (&self.trace.doubt, decided) {
            (None, Some(seen)) => {
                let shown = self.trace.likeliest.as_ref().filter(|it| it.reading.rect.is_some());
                let shown = Stretch::of(shown.unwrap_or(seen)).first;
                let is_last = shown.at.t == last.at.t && shown.reading.past.is_none();
                let until = if is_last { " up to the end," } else { "" };
                CheckOutcome::fail_at(
                    &shown,
                    format!("{}{until} {}", shown.reading.said, shown.when()),
                )
            }
            (doubt, _) => CheckOutcome::doubted(doubt.as_ref().unwrap_or(last)),
        }
    }

    fn within(
        &self,
        seconds: f64,
        hit: Option<&Stretch>,
        last: &TimedReading,
        ending: WindowEnd,
    ) -> CheckOutcome {
        let took = hit.map(|hit| (hit.first.at.t - self.origin).max(0.0));
        match (hit, took, &self.overdue) {
            (Some(hit), Some(took), _) if took <= seconds + SLACK => {
                CheckOutcome::Pass(format!("{}: it took {took:.2} s", hit.first.told()))
            }
            _ if self.trace.doubt.is_some() || self.trace.decided == 0 => self.never_came(last),
            (_, Some(took), Some(overdue)) => CheckOutcome::fail_at(
                overdue,
                format!("it took {took:.2} s, more than {seconds} s: {}", overdue.told()),
            ),
            (_, _, Some(overdue)) if overdue.reading.is(Truth::False) => CheckOutcome::fail_at(
                overdue,
                format!("{seconds} s had passed, and {}", overdue.told()),
            ),
            (_, _, None) if !ending.is_final => ended_early(last),
            _ => self.never_came(last),
        }
    }

    fn at_most(&self, seconds: f64, last: &TimedReading, ending: WindowEnd) -> CheckOutcome {
        match self.trace.longest() {
            Some(longest) if longest.seconds() > seconds + SLACK => {
                fail_over(longest, format!("{}, more than {seconds} s", lasted(longest)))
            }
            Some(_) if self.trace.current.is_some() && !ending.is_final => ended_early(last),
            Some(longest) => {
                self.unless_doubted(last, format!("at the longest, {}", lasted(longest)), ending)
            }
            None => self.unless_doubted(
                last,
                format!("it happened in none of {}", counted(self.trace.decided, "frame")),
                ending,
            ),
        }
    }
}

fn at_one_frame(sighting: &TimedReading, when: &str) -> CheckOutcome {
    let told = format!("{} {when}, {}", sighting.reading.said, sighting.when());
    match sighting.reading.truth {
        Truth::True => CheckOutcome::Pass(told),
        Truth::False => CheckOutcome::fail_at(sighting, told),
        Truth::Absent | Truth::Unknown => CheckOutcome::doubted(sighting),
    }
}

fn lasted(stretch: &Stretch) -> String {
    format!(
        "{} for {:.2} s {}",
        stretch.first.reading.said,
        stretch.seconds(),
        stretch.first.when()
    )
}

fn fail_over(stretch: &Stretch, message: String) -> CheckOutcome {
    CheckOutcome::Fail(Box::new(FaultFrames { stretch: stretch.clone(), occurrences: 1, message }))
}

fn ended_early(last: &TimedReading) -> CheckOutcome {
    CheckOutcome::undecided(
        format!("the recording ended before the time was up: {}", last.told()),
        "Record for longer: add a wait step, or raise --duration.",
    )
}
