//! Conditions that must come in order.

use std::sync::Arc;

use super::outcome::CheckOutcome;
use super::reading::{ConditionReading, TimedReading, Truth};
use super::trace::Trace;
use loop_formula::Condition;

#[derive(Debug, Clone)]
pub(super) struct OrderMonitor {
    /// For each condition, whether an earlier one is the same, so that it may come early too.
    repeats: Vec<bool>,
    traces: Vec<Trace>,
    /// When each began in its turn, as far as they have.
    begun: Vec<TimedReading>,
    /// The first that began out of turn.
    early: Option<(usize, TimedReading)>,
}

impl OrderMonitor {
    pub(super) fn new(conditions: &[Condition]) -> Self {
        Self {
            repeats: (0..conditions.len())
                .map(|at| conditions[..at].contains(&conditions[at]))
                .collect(),
            traces: vec![Trace::new(Truth::True); conditions.len()],
            begun: Vec::new(),
            early: None,
        }
    }

    pub(super) fn feed(&mut self, sightings: &[TimedReading]) {
        let turn = self.begun.len();
        for (at, (trace, sighting)) in self.traces.iter_mut().zip(sightings).enumerate() {
            let begins = trace.current.is_none() && sighting.reading.is(Truth::True);
            trace.feed(sighting);
            if begins && at == turn {
                self.begun.push(sighting.clone());
            } else if begins && at > turn && !self.repeats[at] {
                self.early.get_or_insert_with(|| (at, sighting.clone()));
            }
        }
    }

    pub(super) fn is_out_of_turn(&self) -> bool {
        self.early.is_some()
    }

    pub(super) fn conclude(&self) -> CheckOutcome {
        if let Some(outcome) = self.by_place() {
            return outcome;
        }
        if let Some((at, early)) = &self.early {
            let awaited = self.traces[at - 1].earliest().map(|stretch| &stretch.first);
            return match (awaited, self.traces[..*at].iter().find_map(|trace| trace.doubt.as_ref()))
            {
                (_, Some(doubt)) => CheckOutcome::doubted(doubt),
                (Some(awaited), None) => out_of_turn(
                    early,
                    format!(
                        "{}, and {} only at {:.2} s",
                        early.told(),
                        awaited.reading.said,
                        awaited.at.t
                    ),
                ),
                (None, None) => self.missing(at - 1),
            };
        }
        match self.begun.len() {
            all if all == self.traces.len() => match self.traces.iter().skip(1).find_map(|trace| {
                trace.doubt.as_ref().filter(|doubt| doubt.at.t <= self.begun[0].at.t)
            }) {
                Some(doubt) => CheckOutcome::doubted(doubt),
                None => CheckOutcome::Pass(
                    self.begun
                        .iter()
                        .map(|begun| format!("{} at {:.2} s", begun.reading.said, begun.at.t))
                        .collect::<Vec<_>>()
                        .join(", then "),
                ),
            },
            turn => self.missing(turn),
        }
    }

    fn missing(&self, at: usize) -> CheckOutcome {
        let trace = &self.traces[at];
        match (&trace.doubt, &trace.last_decided, &trace.last) {
            (None, Some(last), _) => CheckOutcome::fail_at(
                last,
                format!("part {} never came in its turn: {}", at + 1, last.told()),
            ),
            (Some(undecided), ..) | (_, _, Some(undecided)) => CheckOutcome::doubted(undecided),
            _ => CheckOutcome::Undecided("no frame was painted".to_owned(), None),
        }
    }

    /// Things that came at once and are all still there can only be in order on the page.
    fn by_place(&self) -> Option<CheckOutcome> {
        let began = self
            .traces
            .iter()
            .map(|trace| Some(trace.earliest()?.first.at.t))
            .collect::<Option<Vec<f64>>>()?;
        let shown = |trace: &Trace| {
            trace
                .last
                .clone()
                .filter(|last| last.reading.is(Truth::True) && last.reading.rect.is_some())
        };
        let last: Vec<TimedReading> = self.traces.iter().map(shown).collect::<Option<_>>()?;
        if began.iter().any(|t| *t != began[0]) {
            return None;
        }
        let is_reversed = |pair: &&[TimedReading]| {
            pair[0].reading.rect.zip(pair[1].reading.rect).is_some_and(|(a, b)| {
                b.bottom() <= a.centre().1 || (b.y < a.centre().1 && b.x < a.x)
            })
        };
        Some(match last.windows(2).find(is_reversed) {
            Some(pair) => out_of_turn(
                &pair[1],
                format!(
                    "{} ahead of where {}, {}",
                    pair[1].reading.said,
                    pair[0].reading.said,
                    pair[1].when()
                ),
            ),
            None => CheckOutcome::Pass(
                "they came at once, and stand in this order on the page".to_owned(),
            ),
        })
    }
}

fn out_of_turn(sighting: &TimedReading, message: String) -> CheckOutcome {
    let reading = Arc::new(ConditionReading {
        kind: "wrong_order",
        ..ConditionReading::clone(&sighting.reading)
    });
    CheckOutcome::fail_at(&TimedReading { reading, at: sighting.at.clone() }, message)
}
