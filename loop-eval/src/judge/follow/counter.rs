//! Claims about the number that a counter in a picture shows.

use crate::judge::reading::{ConditionReading, Truth};
use crate::vision::{FigureKind, Track};
use loop_formula::{Operand, Predicate, Trend, number};

/// The confidence that a number needs. One that rolls is often read in part.
const SURE: f32 = 0.75;

#[derive(Debug, Default)]
pub(super) struct CounterWatch {
    first: Option<f64>,
    latest: Option<f64>,
}

impl CounterWatch {
    pub(super) fn read(
        &mut self,
        name: &str,
        track: &Track,
        predicate: &Predicate,
        is_stepwise: bool,
    ) -> Option<ConditionReading> {
        let FigureKind::Line { text, confidence } = &track.figure.kind else { return None };
        let value = number::find_all(text).first().filter(|_| *confidence >= SURE)?.quantity.value;
        let (first, before) = (*self.first.get_or_insert(value), self.latest.replace(value));
        let base = if is_stepwise { before.unwrap_or(value) } else { first };
        let truth = match predicate {
            Predicate::Compares(how, Operand::Number(wanted)) => {
                how.holds(value, wanted.value).into()
            }
            Predicate::Between(low, high) => (low.value..=high.value).contains(&value).into(),
            Predicate::Changes(Trend::Up, None) => (value > base).into(),
            Predicate::Changes(Trend::Down, None) => (value < base).into(),
            Predicate::Changes(Trend::Any, None) => (value != base).into(),
            _ => Truth::Unknown,
        };
        let said = match predicate {
            Predicate::Changes(..) if value != base => {
                format!("{name} went from {base} to {value}")
            }
            _ => format!("{name} read {value}"),
        };
        Some(ConditionReading::new(truth, "wrong_value", said).valued(value.to_string()))
    }
}
