//! What every report shares: its version, and how it gives a time.

/// The `schema_version` of every report.
pub const SCHEMA_VERSION: u32 = 1;

/// A time to the millisecond, which is finer than a frame and short enough to read.
pub(crate) fn seconds(t: f64) -> f64 {
    (t * 1000.0).round() / 1000.0
}
