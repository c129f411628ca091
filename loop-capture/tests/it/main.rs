//! Tests of `loop-capture`, with real programs.

mod film;
mod tools;
