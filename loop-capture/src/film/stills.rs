//! Single pictures of a film.

use async_trait::async_trait;
use image::ImageFormat;

use super::spool::{Entry, Spool};
use crate::reel::{choose, lost};
use crate::{Error, Reel, Still, Stills};

pub(super) struct FilmStills {
    pub(super) spool: Spool,
    /// In order of time.
    pub(super) entries: Vec<Entry>,
    /// The size of the pictures in the video.
    pub(super) size: Option<(u32, u32)>,
    pub(super) viewport_width: f32,
    /// Whether every picture that was taken is here.
    pub(super) complete: bool,
}

#[async_trait]
impl Stills for FilmStills {
    async fn still(&self, start: f64, end: f64) -> Result<Still, Error> {
        let (index, exact) = choose(&self.entries, |entry| entry.t, self.complete, start, end)?;
        let jpeg = self.spool.read(&self.entries[index]).map_err(lost)?;
        let image = image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg).map_err(lost)?;
        let scale = image.width() as f32 / self.viewport_width.max(1.0);
        Ok(Still { image: image.into_rgb8(), scale, exact })
    }

    fn reel(&self) -> Option<Reel> {
        let size = self.size?;
        Some(Reel {
            times: self.entries.iter().map(|entry| entry.t).collect(),
            size,
            scale: size.0 as f32 / self.viewport_width.max(1.0),
            complete: self.complete,
            original: None,
        })
    }
}
