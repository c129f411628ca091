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
    Comparison, Direction, Level, Listing, Manner, Operand, Operator, Order, Outcome, Predicate,
    Reach, Region, Relation, RequestFilter, Sound, State, TextOp, Trend,
};
pub use thing::{Form, Garbage, Named, Pattern, Pick, Subject, Thing, What, is_bystander};
