//! The exact language of Loop's criteria.
//!
//! A [`Formula`] prints as one sentence, and [`Formula::parse`] reads just those sentences back.
//! Neither guesses. Loops and ledgers store the sentence, so what one means can never change.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

// Most of the tree's variants are the very words that they print as.
#![allow(missing_docs)]

mod claim;
mod clause;
mod colour;
pub mod inflect;
mod kind;
mod medium;
pub mod number;
mod parse;
mod predicate;
mod print;
mod thing;
mod walk;

pub use claim::{Anchor, Claim, Condition, Formula, Ordinal, Rule, StepRef, Verb, Window};
pub use clause::{Clause, Misreading};
pub use colour::{COLOUR_WORDS, Colour, luminance};
pub use kind::{KIND_NOUNS, Kind, Tone};
pub use medium::Medium;
pub use predicate::{
    Comparison, ConsoleFilter, Direction, ListMatch, Manner, Operand, Operator, Order, Predicate,
    Region, Relation, RequestFilter, RequestOutcome, Sound, State, TextOp, TravelExtent, Trend,
};
pub use thing::{
    Description, Garbage, Named, Pattern, Pick, Subject, TextForm, Thing, is_bystander,
};
