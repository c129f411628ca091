//! Tests of `loop-capture`, with real programs.

mod browser;
mod film;
mod process;
mod script;
mod sourcemap;
mod target;
mod tools;
mod video;
mod words;
