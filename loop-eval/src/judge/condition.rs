//! A condition, compiled to be read frame after frame.

use std::sync::Arc;

use super::atom::Atom;
use super::reading::{Input, Reading, Truth};
use crate::claim::Condition;

/// How the rule around a condition takes it.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Stance {
    /// Whether a change is from one reading to the next, rather than since the window opened.
    pub(super) stepwise: bool,
    /// Whether the condition, as it stands, must hold in every frame.
    pub(super) required: bool,
    pub(super) negated: bool,
    /// The longest that the rule lets the condition last, in seconds.
    pub(super) limit: Option<f64>,
    /// Whether a picture that has shown it once has shown it for good.
    pub(super) lingers: bool,
}

#[derive(Debug)]
pub(super) enum Test {
    Atom(Box<Atom>),
    /// With the last reading of the inner test and its opposite, so that a still page costs nothing.
    Not(Box<Test>, Option<(Arc<Reading>, Arc<Reading>)>),
    Any(Vec<Test>),
    All(Vec<Test>),
}

impl Test {
    pub(super) fn new(condition: &Condition, stance: Stance) -> Self {
        let each = |parts: &[Condition]| parts.iter().map(|part| Self::new(part, stance)).collect();
        match condition {
            Condition::Is(subject, predicate) => {
                Self::Atom(Box::new(Atom::new(subject, predicate, stance)))
            }
            Condition::Not(inner) => Self::Not(
                Box::new(Self::new(inner, Stance { negated: !stance.negated, ..stance })),
                None,
            ),
            Condition::Any(parts) => Self::Any(each(parts)),
            Condition::All(parts) => Self::All(each(parts)),
        }
    }

    pub(super) fn read(&mut self, input: Input<'_>) -> Arc<Reading> {
        let decide = |parts: &mut [Self], order: [Truth; 4]| {
            let readings: Vec<Arc<Reading>> =
                parts.iter_mut().map(|part| part.read(input)).collect();
            let decisive =
                order.iter().find_map(|truth| readings.iter().find(|reading| reading.is(*truth)));
            decisive.cloned().unwrap_or_default()
        };
        match self {
            Self::Atom(atom) => atom.read(input),
            Self::Not(inner, last) => {
                let reading = inner.read(input);
                last.take_if(|(known, _)| !Arc::ptr_eq(known, &reading));
                let opposite =
                    || Arc::new(Reading { truth: !reading.truth, ..Reading::clone(&reading) });
                Arc::clone(&last.get_or_insert_with(|| (Arc::clone(&reading), opposite())).1)
            }
            Self::Any(parts) => {
                decide(parts, [Truth::True, Truth::Unknown, Truth::False, Truth::Absent])
            }
            Self::All(parts) => {
                decide(parts, [Truth::False, Truth::Unknown, Truth::Absent, Truth::True])
            }
        }
    }

    pub(super) fn atoms(&self) -> Vec<&Atom> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(inner, _) => inner.atoms(),
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::atoms).collect(),
        }
    }

    /// Makes the present values those that changes are measured from.
    pub(super) fn rebase(&mut self) {
        match self {
            Self::Atom(atom) => atom.rebase(),
            Self::Not(inner, _) => inner.rebase(),
            Self::Any(parts) | Self::All(parts) => parts.iter_mut().for_each(Self::rebase),
        }
    }
}
