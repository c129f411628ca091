//! The things that a part of a formula mentions, however deep.

use crate::{Anchor, Claim, Condition, Operand, Predicate, Subject, Thing};

impl Claim {
    /// Every thing in its rule and its window.
    pub fn things(&self) -> Vec<&Thing> {
        let anchors = [&self.window.after, &self.window.before, &self.window.during];
        let anchored = anchors.into_iter().flatten().filter_map(|anchor| match anchor {
            Anchor::Condition(condition) => Some(condition),
            Anchor::Step(_) | Anchor::EachStep(_) | Anchor::Time(_) | Anchor::FromEnd(_) => None,
        });
        anchored.chain(self.rule.conditions()).flat_map(Condition::things).collect()
    }
}

impl Condition {
    /// Every thing in it.
    pub fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Is(subject, predicate) => [subject.things(), predicate.things()].concat(),
            Self::Not(inner) => inner.things(),
            Self::Any(parts) | Self::All(parts) => parts.iter().flat_map(Self::things).collect(),
            Self::Every(thing, each) => [thing.things(), each.things()].concat(),
        }
    }
}

impl Subject {
    /// Every thing in it.
    pub fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Thing(thing) => thing.things(),
            Self::Amount(operand) => operand.things(),
            _ => Vec::new(),
        }
    }
}

impl Predicate {
    /// Every thing in it.
    pub fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Compares(_, operand) | Self::Count(_, operand) => operand.things(),
            Self::Beside(_, other) | Self::Becomes(other) => other.things(),
            _ => Vec::new(),
        }
    }
}

impl Operand {
    /// Every thing in it.
    pub fn things(&self) -> Vec<&Thing> {
        match self {
            Self::Number(_) | Self::Measure(..) => Vec::new(),
            Self::Value(thing) | Self::CountOf(thing) => thing.things(),
            Self::Sum(things) => things.iter().flat_map(Thing::things).collect(),
            Self::Arithmetic(left, _, right) => [left.things(), right.things()].concat(),
            Self::Total(thing, each) => [thing.things(), each.things()].concat(),
            Self::Before(operand, _) | Self::LastSeen(operand) => operand.things(),
        }
    }
}

impl Thing {
    /// Itself, what it is in, and every thing that is asked about it.
    pub fn things(&self) -> Vec<&Thing> {
        let asked = self.such_that.iter().flat_map(|condition| condition.things());
        let outer = self.within.iter().flat_map(|place| place.things());
        [self].into_iter().chain(asked).chain(outer).collect()
    }
}
