//! From what the grammar read to claims: a subject and a predicate make facts, and the marks that
//! say when make each fact a claim.

mod condition;
mod fact;
mod idiom;
mod implied;
mod noun;
mod property;
mod said;
mod timing;

use std::ops::Range;

pub(super) use self::condition::{combine, condition, negation, stage};
pub(super) use self::fact::{Fact, facts};
pub(super) use self::idiom::with_slack;
pub(super) use self::noun::{Noun, Nouns, Role};
pub(super) use self::timing::claims;
use crate::claim::{Anchor, Comparison, Order, Ordinal, Outcome, Pattern, Predicate};
use crate::number::Quantity;

/// What kind of statement a fact is, which decides when it must hold if no word says.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Aspect {
    /// "Appears": at some point, and newly after a step; negated, never.
    Appearance,
    /// "Is visible": at some point.
    Presence,
    /// "Moves", "occurs": at some point; negated, never.
    Event,
    /// "Is NaN", "flickers": like an event, and a "never" before it is taken to cover it.
    Fault,
    /// "Is empty": at the end, negated or not.
    State,
    /// "Is below 0": at the end; negated, never.
    Bound,
    /// "Is stuck": at the end, even with "never".
    Final,
    /// "Closes".
    Departure,
    /// "Disappears", whose negation is about single frames.
    Vanishing,
    /// The first value of "goes from 1 to 2".
    Earlier,
    Lasting(Comparison, f64),
    Completion(String),
}

/// A predicate as it was said, before it is known what it is said of.
#[derive(Debug, Clone)]
pub(super) enum Said {
    /// With whether the word means the predicate's opposite, as "enabled" does.
    Is(Predicate, bool, Aspect),
    Shows(Nouns, Aspect),
    /// "There is ...".
    Exists(Nouns),
    /// "The status is paid".
    Word(String),
    In(Box<Said>, Noun),
    /// The first, which takes the second for granted: "appears at the top".
    Besides(Box<Said>, Box<Said>),
    Both(Box<Said>, Box<Said>),
    FromTo(Box<Said>, Box<Said>),
    Either(Vec<Said>),
    Reaches(Quantity),
    SortedBy(String, Order),
    Arrives(Noun, Aspect),
    Logs(Nouns),
    Logged,
    /// "Goes wrong in the console".
    Errs,
    Ends(Outcome),
    Completes,
    Can(String),
    /// Something said of the verb's object: "cannot click the button".
    Of(Nouns, Box<Said>),
    /// "Changes to", said of a text that gives way to another.
    Turns(Nouns),
    /// "Has only", said of a list and the texts of its items.
    Only(Nouns),
    /// "Is first in the list".
    Ranks(Ordinal, Noun),
    /// "Has a real value".
    Genuine,
    /// "Loads", of a picture.
    Loads,
    /// "Is retained".
    Kept,
    Resets,
    /// "Resets to 0". Denied, it allows a start at 0.
    Zeroes,
    Stops,
    Smooth,
    Stuck,
    Settles,
    Clean,
}

impl Said {
    pub(super) fn text(text: Pattern, aspect: Aspect) -> Self {
        Self::Shows(Noun::text(text).into(), aspect)
    }
}

/// A word or phrase that says when, or whether.
#[derive(Debug, Clone, PartialEq)]
pub(super) enum Mark {
    Not,
    /// The "not" of "not every".
    NotAll,
    Never,
    NoLonger,
    AnyMore,
    Ever,
    Always,
    Throughout,
    /// "At a time", which makes a count a limit.
    AtOnce,
    Sometime,
    Newly,
    AtStart,
    AtEnd,
    Onwards,
    Still,
    Again,
    Stay,
    Become,
    Only,
    First,
    InOrder,
    OnLoad,
    /// "While loading", a stretch that no step marks, with the word that a page shows during it.
    Meanwhile(&'static str),
    /// "While driving", a stretch that cannot be recognised. A claim about every frame of it is
    /// taken to be about every frame of the recording.
    Unobservable,
    /// The "last" of `"A" first, "B" last`.
    Later,
    /// "During the game".
    WholeRun,
    Within(f64),
    For(Comparison, f64),
    Times(Comparison, usize),
    After(Anchor),
    Before(Anchor),
    Until(Anchor),
    During(Anchor),
    /// "After" for an event and "while" for a state.
    When(Anchor),
    /// The anchor is a step by a word that scripts may well not have.
    Unlisted,
    /// The anchor is a state.
    Lasting,
    /// The anchor is a bare noun: `before "B"`.
    Sequence,
    /// These tokens describe a step, and need not all be in the claim.
    Step(Range<usize>),
    /// "Properly", which asks more of what is only said to be there.
    Properly,
    Filler,
}

impl Mark {
    pub(super) fn negates(&self) -> bool {
        matches!(self, Self::Not | Self::NotAll | Self::Never | Self::NoLonger)
    }

    /// Whether it says where the window opens or closes.
    pub(super) fn is_anchor(&self) -> bool {
        matches!(
            self,
            Self::After(_) | Self::Before(_) | Self::Until(_) | Self::During(_) | Self::When(_)
        )
    }

    /// Whether it says how a fact holds within the window.
    pub(super) fn is_adverb(&self) -> bool {
        !self.is_anchor()
            && !matches!(
                self,
                Self::Lasting
                    | Self::Sequence
                    | Self::Step(_)
                    | Self::Filler
                    | Self::Properly
                    | Self::Become
                    | Self::First
                    | Self::Later
                    | Self::Again
                    | Self::Unlisted
                    | Self::Unobservable
            )
    }
}
