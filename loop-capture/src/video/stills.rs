//! Single frames of a file, at their full size.

use std::path::PathBuf;

use async_trait::async_trait;
use image::RgbImage;
use tokio::io::AsyncReadExt;

use super::media::Media;
use crate::ffmpeg::Ffmpeg;
use crate::{Error, Reel, Still, Stills};

/// Less than any frame lasts, and more than rounding moves a time.
const HAIR: f64 = 0.0004;

pub(super) struct FileStills {
    pub(super) media: Media,
    /// The time of each frame.
    pub(super) times: Vec<f64>,
    /// The exact copy of the file, if one was kept.
    pub(super) original: Option<PathBuf>,
}

impl FileStills {
    /// Decodes a frame by seeking to its time, or else by counting from the start.
    async fn decode(&self, index: usize, seek: Option<f64>) -> Result<Option<RgbImage>, Error> {
        let Self { media, .. } = self;
        let (ffmpeg, skipped) = match seek {
            Some(t) => (Ffmpeg::new()?.args(["-ss", &format!("{:.6}", media.origin + t)]), 0),
            None => (Ffmpeg::new()?, index),
        };
        let filters = format!("trim=start_frame={skipped},{}", media.rgb(media.size, "rgb24"));
        let ffmpeg = media.open(ffmpeg).args(["-map", "0:V:0", "-vf", &filters, "-frames:v", "1"]);
        let mut running = ffmpeg.passthrough().await.args(["-f", "rawvideo", "pipe:1"]).spawn()?;
        let mut bytes = Vec::new();
        if let Some(stdout) = &mut running.stdout {
            let read = stdout.read_to_end(&mut bytes).await;
            read.map_err(|cause| Error::io("decode", &media.path, &cause))?;
        }
        running.finish().await?;
        Ok(RgbImage::from_raw(media.size.0, media.size.1, bytes))
    }
}

#[async_trait]
impl Stills for FileStills {
    async fn still(&self, start: f64, _end: f64) -> Result<Still, Error> {
        let index = self.times.partition_point(|t| *t <= start + HAIR).saturating_sub(1);
        // Other containers have no index, and seeking in them is a guess.
        let is_indexed = self.media.is_in("mp4") || self.media.is_in("matroska");
        let mut image = None;
        if index > 0 && is_indexed {
            image = self.decode(index, Some(self.times[index] - HAIR)).await?;
        }
        if image.is_none() {
            image = self.decode(index, None).await?;
        }
        let image = image.ok_or_else(|| self.media.damaged("it changed while it was judged"))?;
        Ok(Still { image, scale: 1.0, exact: true })
    }

    fn reel(&self) -> Option<Reel> {
        let (times, original) = (self.times.clone(), self.original.clone());
        Some(Reel {
            times,
            size: self.media.size,
            scale: 1.0,
            unpictured: Some(Vec::new()),
            original,
        })
    }
}
