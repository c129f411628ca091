//! From what the grammar read to claims: a subject and a predicate make facts, and the marks that
//! say when make each fact a claim.

mod change;
mod class;
mod condition;
mod fact;
mod idiom;
mod implied;
mod item;
mod network;
mod noun;
mod nouns;
mod property;
mod readings;
mod said;
mod timing;

use std::ops::Range;

pub(super) use self::change::{FIRST_ACTION, LAST_ACTION};
pub(super) use self::class::NounClass;
pub(super) use self::condition::{combine, condition, negation, stage};
pub(super) use self::fact::{Fact, facts};
pub(super) use self::idiom::with_slack;
pub(super) use self::item::{Details, TITLE, field};
pub(super) use self::noun::{Noun, NounRole};
pub(super) use self::nouns::Nouns;
pub(super) use self::readings::{as_outcome, brought_about, formula, has_moved, moved};
pub(super) use self::timing::claims;
use loop_formula::number::Quantity;
use loop_formula::{
    Anchor, Comparison, Condition, ListMatch, Operand, Operator, Order, Ordinal, Pattern,
    Predicate, RequestFilter, RequestOutcome,
};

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
    /// "Comes back": at the end; negated, it stays away once it has gone.
    Return,
    /// Its own words say when: "stops at 0", "two requests".
    Marked(Mark),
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
    /// "The status is idle": any word, of a noun whose value is one.
    Word(String),
    /// "The order is paid": a word that pages print.
    Standing(String),
    In(Box<Said>, Noun),
    /// The first, which takes the second for granted: "appears at the top".
    Besides(Box<Said>, Box<Said>),
    Both(Box<Said>, Box<Said>),
    /// A text is shown as the text of this: "appears as a comment".
    As(Noun, Aspect),
    FromTo(Box<Said>, Box<Said>),
    Either(Vec<Said>),
    Reaches(Quantity),
    SortedBy(String, Option<Order>),
    Such(Details),
    /// This, if the subject is an item by its kind or stands for several; with `true`, also if it
    /// only has a label.
    OfItem(Box<Said>, bool),
    /// The first, of one that has these details: "appears with a price of $5".
    With(Box<Said>, Details),
    Lists(ListMatch, Vec<Pattern>),
    /// "Lists these in order", which even of the whole page is about place and not time.
    Listed(Vec<Pattern>),
    /// "Is listed twice".
    Occurs(Comparison, usize),
    /// Something said of the verb's object as it is within the subject: `lists "A" twice`.
    Holds(Nouns, Box<Said>),
    /// "Is the only card".
    Sole(Noun),
    /// "Is under 30 minutes": of a film its length, and of any other thing its value.
    Amounts(Comparison, f64, Option<Operand>),
    /// "Is told that …", "warns that …".
    Told(Pattern),
    Added,
    /// "Stops at 0"; with the side that it never goes to, "is capped at 10".
    Limited(Operand, Option<Comparison>),
    /// "Doubles".
    Scales(Operator, Operand),
    /// A request is sent, with what the verb phrase tells of it.
    Sent(RequestFilter),
    Downloaded,
    InNewTab,
    /// "Is saved", "is published", with that word.
    Done(String),
    Arrives(Noun, Aspect),
    Logs(Nouns),
    Logged,
    /// "Goes wrong in the console".
    Errs,
    Ends(RequestOutcome),
    Completes,
    Can(String),
    /// Something said of the verb's object: "cannot click the button".
    Of(Nouns, Box<Said>),
    /// "Changes to", said of a text that gives way to another.
    Turns(Nouns),
    /// "Has only", said of a list and the texts of its items.
    Only(Nouns),
    /// "Is first in the list".
    Ranks(Ordinal),
    /// "Comes ahead of these", in a list.
    Precedes(Vec<Pattern>),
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
    /// "Without scrolling".
    Unscrolled,
    /// These tokens are context, and are not judged.
    Ignored(Range<usize>),
    /// These tokens say when. If no claim has a window after all, they were context.
    Told(Range<usize>),
    /// That context told of a deed, so what appears must be there after the last step.
    Afterwards,
    /// This holds in the same frame: "before the item is deleted".
    Alongside(Condition),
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
                    | Self::Ignored(_)
                    | Self::Told(_)
                    | Self::Afterwards
                    | Self::Alongside(_)
            )
    }
}
