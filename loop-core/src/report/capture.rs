use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::issue::Issue;
use super::recording::{Coverage, Recording};

/// A recording that was indexed, and not judged.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct CaptureReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// Its id, for [`Loop::search`](crate::Loop::search) and [`Loop::viewer`](crate::Loop::viewer).
    pub capture_id: String,
    /// What was recorded.
    pub target: String,
    /// What looked wrong, in order of time.
    pub warnings: Vec<Issue>,
    /// How much was observed.
    pub coverage: Coverage,
    /// The recording.
    pub recording: Recording,
    /// What the user should know about how it was made, a sentence each.
    pub notes: Vec<String>,
}

/// When and where a text was on screen.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct SearchReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The loop or capture that was searched.
    pub id: String,
    /// The text that was looked for.
    pub query: String,
    /// The newest iteration first, then in order of time. There are at most 200.
    pub matches: Vec<Sighting>,
    /// How many there are in all.
    pub total: usize,
    /// What could not be read, where the text may have been all the same.
    #[serde(default)]
    pub unread: Vec<String>,
}

/// A stretch of frames in which a line of text was on screen.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Sighting {
    /// The iteration. A capture has only the first.
    pub iteration: usize,
    /// The whole line.
    pub text: String,
    /// The time of its first frame.
    pub start_s: f64,
    /// When it was gone, or the recording ended.
    pub end_s: f64,
    /// How many frames showed it.
    pub frames: u64,
    /// Where it first was.
    pub place: Place,
}

/// A rectangle in CSS pixels, from the top left of the page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Place {
    /// Its left edge.
    pub x: i32,
    /// Its top edge.
    pub y: i32,
    /// Its width.
    pub width: u32,
    /// Its height.
    pub height: u32,
}

impl CaptureReport {
    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        let screenshots = self.warnings.iter_mut().filter_map(|issue| issue.screenshot.as_mut());
        screenshots.chain(self.recording.files().into_iter().flatten()).collect()
    }
}

impl Place {
    pub(crate) fn new(rect: loop_eval::Rect) -> Self {
        Self {
            x: rect.x.round() as i32,
            y: rect.y.round() as i32,
            width: rect.width.round() as u32,
            height: rect.height.round() as u32,
        }
    }
}
