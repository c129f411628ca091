//! Records a target as a stream of observations. It never judges.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

mod error;
mod recorder;

pub use error::{Error, ErrorKind};
pub use recorder::{Recorder, Recording, Sink, Still, Stills};
