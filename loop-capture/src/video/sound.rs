//! Whether a file can be heard.

use super::log::{self, Lines, field};
use super::source::Source;
use crate::Error;

/// A track that never peaks above this many decibels is silent.
const SILENCE: f64 = -60.0;

pub(super) async fn is_audible(source: &Source) -> Result<bool, Error> {
    if !source.has_sound_track {
        return Ok(false);
    }
    let measure = ["-map", "0:a", "-af", "volumedetect", "-f", "null", "-"];
    let mut process = log::spawn(source.open(log::verbose()?).args(measure))?;
    let (mut lines, mut is_audible) = (Lines::new(process.stderr.take()), false);
    while let Some(line) = lines.next().await {
        let peak = field(&line, "[info] max_volume:").and_then(|peak| peak.parse::<f64>().ok());
        is_audible |= peak.is_some_and(|peak| peak > SILENCE);
    }
    if !process.wait().await.is_ok_and(|status| status.success()) {
        return Err(source.damaged("its sound cannot be decoded"));
    }
    Ok(is_audible)
}
