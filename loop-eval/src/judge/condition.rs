//! A condition, compiled to be read frame after frame.

use std::sync::Arc;

use super::atom::Atom;
use super::reading::{ConditionInput, ConditionReading, Rows, Truth, decisive};
use loop_formula::{Condition, Medium};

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
    /// Whether any one frame can fulfil the rule.
    pub(super) awaits: bool,
    pub(super) medium: Medium,
}

#[derive(Debug)]
pub(super) enum Test {
    Atom(Box<Atom>),
    /// With the last reading of the inner test and its opposite, so that a still page costs nothing.
    Not(Box<Test>, Option<(Arc<ConditionReading>, Arc<ConditionReading>)>),
    /// "Or" with the truth `True` and "and" with `False`: the one that is enough by itself. And
    /// whether a part is skipped while its subject is absent, as it would be in a rule of its own.
    Joined {
        parts: Vec<Test>,
        enough: Truth,
        skips: bool,
    },
}

impl Test {
    pub(super) fn new(condition: &Condition, stance: Stance) -> Self {
        let joined = |parts: &[Condition], enough| Self::Joined {
            parts: parts.iter().map(|part| Self::new(part, stance)).collect(),
            enough,
            skips: stance.required && stance.negated == (enough == Truth::True),
        };
        match condition {
            Condition::Is(subject, predicate) => {
                Self::Atom(Box::new(Atom::new(subject, predicate, stance)))
            }
            Condition::Every(thing, each) => Self::Atom(Box::new(Atom::every(thing, each, stance))),
            Condition::Not(inner) => Self::Not(
                Box::new(Self::new(inner, Stance { negated: !stance.negated, ..stance })),
                None,
            ),
            Condition::Any(parts) => joined(parts, Truth::True),
            Condition::All(parts) => joined(parts, Truth::False),
        }
    }

    pub(super) fn read(&mut self, input: ConditionInput<'_>) -> Arc<ConditionReading> {
        match self {
            Self::Atom(atom) => atom.read(input),
            Self::Not(inner, last) => {
                let reading = inner.read(input);
                last.take_if(|(known, _)| !Arc::ptr_eq(known, &reading));
                let opposite = || {
                    let rows = reading.rows.map(|it| Rows { holds: !it.holds, ..it });
                    Arc::new(ConditionReading {
                        truth: !reading.truth,
                        rows,
                        ..ConditionReading::clone(&reading)
                    })
                };
                Arc::clone(&last.get_or_insert_with(|| (Arc::clone(&reading), opposite())).1)
            }
            Self::Joined { parts, enough, skips } => {
                let mut readings: Vec<Arc<ConditionReading>> =
                    parts.iter_mut().map(|part| part.read(input)).collect();
                if *skips && readings.iter().any(|it| !it.is(Truth::Absent)) {
                    readings.retain(|it| !it.is(Truth::Absent));
                }
                match decisive(&readings, *enough).cloned().unwrap_or_default() {
                    // The rows say nothing of the other parts.
                    it if it.rows.is_some() => {
                        Arc::new(ConditionReading { rows: None, ..ConditionReading::clone(&it) })
                    }
                    it => it,
                }
            }
        }
    }

    pub(super) fn atoms(&self) -> Vec<&Atom> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(inner, _) => inner.atoms(),
            Self::Joined { parts, .. } => parts.iter().flat_map(Self::atoms).collect(),
        }
    }

    pub(super) fn atoms_mut(&mut self) -> Vec<&mut Atom> {
        match self {
            Self::Atom(atom) => vec![atom],
            Self::Not(inner, _) => inner.atoms_mut(),
            Self::Joined { parts, .. } => parts.iter_mut().flat_map(Self::atoms_mut).collect(),
        }
    }
}
