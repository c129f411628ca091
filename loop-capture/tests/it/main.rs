//! Tests of `loop-capture`, with real programs.

mod film;
mod process;
mod script;
mod sourcemap;
mod target;
mod tools;
