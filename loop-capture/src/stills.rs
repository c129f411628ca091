//! The pictures of single frames, and how to find them when only the video is left.

use std::path::PathBuf;

use async_trait::async_trait;
use image::RgbImage;
use tokio::io::AsyncReadExt;

use crate::Error;
use crate::ffmpeg::Ffmpeg;
use crate::reel::{Reel, lost};

/// More than a time moves when a video rounds it to the millisecond.
const ROUNDING: f64 = 0.0006;

/// Gives the picture of any frame of a recording.
#[async_trait]
pub trait Stills: Send + Sync {
    /// The picture of the frames that were observed from `start` up to `end`.
    async fn still(&self, start: f64, end: f64) -> Result<Still, Error>;

    /// How to find the same pictures in the recording's video, if they are in it.
    fn reel(&self) -> Option<Reel> {
        None
    }
}

/// The picture of one frame.
pub struct Still {
    /// The viewport.
    pub image: RgbImage,
    /// Its pixels for each unit of an observation's rectangles.
    pub scale: f32,
    /// False if that frame's picture was lost, and this is a neighbour's.
    pub exact: bool,
}

impl Reel {
    /// The stills in a video. Without the video, each of them is an error.
    pub fn stills(self, video: Option<PathBuf>) -> Box<dyn Stills> {
        Box::new(VideoStills { reel: self, video })
    }
}

struct VideoStills {
    reel: Reel,
    video: Option<PathBuf>,
}

#[async_trait]
impl Stills for VideoStills {
    async fn still(&self, start: f64, end: f64) -> Result<Still, Error> {
        let Reel { size: (width, height), scale, .. } = &self.reel;
        let video = self.video.as_ref().ok_or_else(|| lost("the recording has no video"))?;
        let (index, exact) = self.reel.choose(start, end)?;
        let seek = self.reel.video_times().nth(index).map_or(0.0, |t| (t - ROUNDING).max(0.0));
        let filters = format!("scale={width}:{height},format=rgb24");
        let mut ffmpeg = (Ffmpeg::new()?.args(["-ss", &format!("{seek:.6}")]).input(video))
            .args(["-map", "0:V:0", "-vf", &filters, "-frames:v", "1", "-f", "rawvideo", "pipe:1"])
            .spawn()?;
        let mut bytes = Vec::new();
        if let Some(stdout) = &mut ffmpeg.stdout {
            stdout.read_to_end(&mut bytes).await.map_err(lost)?;
        }
        ffmpeg.finish().await?;
        let image = RgbImage::from_raw(*width, *height, bytes).filter(|image| !image.is_empty());
        let image = image.ok_or_else(|| lost("the video ends before it"))?;
        Ok(Still { image, scale: *scale, exact })
    }
}
