//! Compares the iterations of a loop: what is fixed, unchanged, new or unverified, and whether the
//! loop is getting anywhere.
//!
//! Give each [`Round`] to a [`History`], in order. Nothing here does I/O.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

mod history;
mod round;

pub use history::{Diff, History, Status};
pub use round::Round;
