//! Compares the iterations of a loop: what is fixed, unchanged, new or unverified, and whether the
//! loop is getting anywhere.
//!
//! Give each [`Round`] to a [`History`], in order. [`ending`] says when a match is over. Nothing
//! here does I/O.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

mod ending;
mod history;
mod round;

pub use ending::{MatchEnding, Standing, Turn, ending};
pub use history::{Diff, History, Status};
pub use round::{Finding, Round};
