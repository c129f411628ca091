//! What a proof is made from.

use std::path::PathBuf;

pub(super) const FPS: f64 = 20.0;
pub(super) const CLOSING_SECONDS: f64 = 3.0;
/// One of the two recordings in a proof.
#[derive(Debug, Clone)]
pub(crate) struct Side {
    /// Its heading, such as "Before (iteration 1)".
    pub(crate) label: String,
    /// Its video or still image. It need not exist.
    pub(crate) video: PathBuf,
    pub(crate) duration: f64,
    /// In order.
    pub(crate) steps: Vec<ProofStep>,
    /// Its faults, the most important first.
    pub(crate) moments: Vec<FaultMoment>,
}

/// A step of a recording.
#[derive(Debug, Clone, Default)]
pub(crate) struct ProofStep {
    pub(crate) number: usize,
    pub(crate) start: f64,
    /// What it did: `click "Pay now"`.
    pub(crate) description: String,
    /// Where it put the pointer, in the pixels of the video.
    pub(crate) pointer: Option<(f32, f32)>,
}

/// A frame to hold on.
#[derive(Debug, Clone)]
pub(crate) struct FaultMoment {
    pub(crate) t: f64,
    pub(crate) caption: String,
    pub(crate) screenshot: PathBuf,
    /// Whether the screenshot is of another frame, for want of a picture of this one.
    pub(crate) is_inexact: bool,
    /// A picture of the same place after the fix, where the videos do not run alike.
    pub(crate) mended: Option<PathBuf>,
}
