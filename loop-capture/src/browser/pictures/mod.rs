//! Gives frames their pictures, and the text that only those show.
//!
//! The watcher's stream is in real time and has no pixels. Beside it, the probe sends a
//! [`Look`](super::probe::Look) for each frame.

mod canvas_text;
mod matcher;
mod placing;
mod queue;
mod screencast;
mod virtual_time;

pub(crate) use self::canvas_text::CanvasText;
pub(crate) use self::matcher::{Cue, PictureMatcher};
pub(crate) use self::placing::OVERDUE_SECONDS;
