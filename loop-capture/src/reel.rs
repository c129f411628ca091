//! Which picture of a recording is which frame's, and where it is in the video.

use std::path::PathBuf;

use crate::Error;

pub(crate) const TICKS_PER_SECOND: u32 = 1000;
/// A picture this long after a frame tells less about it than the one before does.
const FAR: f64 = 0.25;

/// Where the pictures of a recording are in its video.
#[derive(Debug, Clone, Default)]
pub struct Reel {
    /// The time of the frame that each shows, in order.
    pub times: Vec<f64>,
    /// Their size as they were taken.
    pub size: (u32, u32),
    /// Their pixels for each unit of an observation's rectangles.
    pub scale: f32,
    /// Each time from which the picture on show is not known to be its frame's, until the next
    /// picture, in order. Nothing if that is so throughout, as `times` only tell when they were taken.
    pub unpictured: Option<Vec<f64>>,
    /// An exact copy of the file that was recorded, if it was a file and one was kept.
    pub original: Option<PathBuf>,
}

impl Reel {
    /// When the video begins to show each picture.
    pub fn video_times(&self) -> impl Iterator<Item = f64> {
        self.times.iter().scan(None, |previous, t| {
            *previous = Some(tick(*t, *previous));
            previous.map(|tick| tick as f64 / f64::from(TICKS_PER_SECOND))
        })
    }

    /// The picture of the frame at `start`, or else the best for the stretch up to `end`, and
    /// whether it is that frame's.
    pub(crate) fn choose(&self, start: f64, end: f64) -> Result<(usize, bool), Error> {
        // Times are stored to the microsecond.
        let micros = |t: f64| (t * 1e6).round();
        let next = self.times.partition_point(|t| micros(*t) <= micros(start));
        let is_own = |shown: usize| {
            let since = micros(self.times[shown]);
            self.unpictured.as_ref().map_or(since == micros(start), |unpictured| {
                !unpictured.iter().any(|t| (since..=micros(start)).contains(&micros(*t)))
            })
        };
        match (next.checked_sub(1), self.times.get(next)) {
            (None, None) => Err(lost("none was taken")),
            (Some(shown), _) if is_own(shown) => Ok((shown, true)),
            (Some(shown), _) if micros(self.times[shown]) == micros(start) => Ok((shown, false)),
            (Some(shown), next) if next.is_none_or(|t| *t > end.max(start) + FAR) => {
                Ok((shown, false))
            }
            _ => Ok((next, false)),
        }
    }
}

/// Where a picture is in a video. The first stands in from time 0, and no two share a tick.
pub(crate) fn tick(t: f64, previous: Option<u64>) -> u64 {
    let own = (t * f64::from(TICKS_PER_SECOND)).round() as u64;
    previous.map_or(0, |previous| own.max(previous + 1))
}

pub(crate) fn lost(cause: impl std::fmt::Display) -> Error {
    Error::environment(
        "no_picture",
        format!("there is no picture of that frame: {cause}"),
        "Check the free disk space, and record again.",
    )
}
