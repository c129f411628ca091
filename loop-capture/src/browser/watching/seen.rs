//! What comes from a page.

use loop_eval::Observation;

/// What comes from a page.
#[derive(Debug)]
pub enum Seen {
    /// The next observation in order of time.
    Observation(Observation),
    /// A picture of the viewport. Pictures come in no particular order.
    Picture {
        /// When it was painted.
        t: f64,
        /// The picture.
        jpeg: Vec<u8>,
    },
}
