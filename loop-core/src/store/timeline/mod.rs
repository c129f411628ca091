//! The timeline: every observation of a recording, kept so that it can be judged again.
//!
//! It is gzipped JSON lines, a header and then one for each observation. [`wire`] has their types.

mod decode;
mod encode;
mod masking;
mod pictures;
mod reader;
#[cfg(test)]
mod tests;
mod wire;
mod writer;

pub(crate) use self::reader::Timeline;
pub(crate) use self::writer::TimelineWriter;
