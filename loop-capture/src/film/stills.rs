//! Single pictures of a film.

use async_trait::async_trait;
use image::ImageFormat;

use super::spool::{Entry, Spool};
use crate::{Error, Still, Stills};

/// How long after a frame its picture may be stamped. A later picture is of a later frame.
const LATENCY: f64 = 0.025;
/// A picture this long after a frame tells less about it than the one before does.
const FAR: f64 = 0.25;

pub(super) struct FilmStills {
    pub(super) spool: Spool,
    /// In order of time.
    pub(super) entries: Vec<Entry>,
    pub(super) viewport_width: f32,
    /// Whether every picture that was taken is here.
    pub(super) complete: bool,
}

impl FilmStills {
    /// The best picture for a stretch, and whether it is of that stretch.
    fn choose(&self, start: f64, end: f64) -> Option<(&Entry, bool)> {
        let (before, after) = self.entries.split_at(self.entries.partition_point(|e| e.t < start));
        let end = end.max(start);
        match (before.last(), after.first()) {
            // A page that does not change sends no picture.
            (before, None) => Some((before?, self.complete)),
            (Some(before), Some(next)) if next.t > end + FAR => Some((before, false)),
            (_, Some(next)) => Some((next, next.t <= end + LATENCY)),
        }
    }
}

#[async_trait]
impl Stills for FilmStills {
    async fn still(&self, start: f64, end: f64) -> Result<Still, Error> {
        let (entry, exact) = self.choose(start, end).ok_or_else(|| lost("none was taken"))?;
        let jpeg = self.spool.read(entry).map_err(lost)?;
        let image = image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg).map_err(lost)?;
        let scale = image.width() as f32 / self.viewport_width.max(1.0);
        Ok(Still { image: image.into_rgb8(), scale, exact })
    }
}

fn lost(cause: impl std::fmt::Display) -> Error {
    Error::environment(
        "no_picture",
        format!("there is no picture of that frame: {cause}"),
        "Check the free disk space, and record again.",
    )
}
