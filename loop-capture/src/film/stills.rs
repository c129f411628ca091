//! Single pictures of a film.

use async_trait::async_trait;
use image::ImageFormat;

use super::spool::{Entry, Spool};
use super::stamp;
use crate::reel::lost;
use crate::{Error, Reel, Still, Stills};

pub(super) struct FilmStills {
    pub(super) spool: Spool,
    /// In order of time.
    pub(super) entries: Vec<Entry>,
    pub(super) reel: Reel,
    pub(super) viewport_width: f32,
    pub(super) is_stamped: bool,
}

#[async_trait]
impl Stills for FilmStills {
    async fn still(&self, start: f64, end: f64) -> Result<Still, Error> {
        let (index, exact) = self.reel.choose(start, end)?;
        let jpeg = self.spool.read(&self.entries[index]).map_err(lost)?;
        let image = image::load_from_memory_with_format(&jpeg, ImageFormat::Jpeg).map_err(lost)?;
        let scale = image.width() as f32 / self.viewport_width.max(1.0);
        let mut image = image.into_rgb8();
        if self.is_stamped {
            stamp::erase(&mut image);
        }
        Ok(Still { image, scale, exact })
    }

    fn reel(&self) -> Option<Reel> {
        (!self.entries.is_empty()).then(|| self.reel.clone())
    }
}
