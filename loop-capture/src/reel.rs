//! Single pictures of a recording of which only the video is left.

use std::path::PathBuf;

use async_trait::async_trait;
use image::RgbImage;
use tokio::io::AsyncReadExt;

use crate::ffmpeg::Ffmpeg;
use crate::{Error, Still, Stills};

/// How long after a frame its picture may be stamped. A later picture is of a later frame.
const LATENCY: f64 = 0.025;
/// A picture this long after a frame tells less about it than the one before does.
const FAR: f64 = 0.25;
/// More than a time moves when a video rounds it to the millisecond.
const ROUNDING: f64 = 0.0006;

/// Where the pictures of a recording are in its video.
#[derive(Debug, Clone, Default)]
pub struct Reel {
    /// The time of each, in order.
    pub times: Vec<f64>,
    /// Their size as they were taken.
    pub size: (u32, u32),
    /// Their pixels for each unit of an observation's rectangles.
    pub scale: f32,
    /// Whether every picture that was taken is there.
    pub complete: bool,
    /// An exact copy of the file that was recorded, if it was a file and one was kept.
    pub original: Option<PathBuf>,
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
        let Reel { times, size: (width, height), scale, complete, .. } = &self.reel;
        let video = self.video.as_ref().ok_or_else(|| lost("the recording has no video"))?;
        let (index, exact) = choose(times, |t| *t, *complete, start - ROUNDING, end)?;
        // The first picture stands in from time 0.
        let seek = if index == 0 { 0.0 } else { (times[index] - ROUNDING).max(0.0) };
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

/// Which of some pictures, in order of time, is best for a stretch, and whether it is of that stretch.
pub(crate) fn choose<T>(
    pictures: &[T],
    time: impl Fn(&T) -> f64,
    complete: bool,
    start: f64,
    end: f64,
) -> Result<(usize, bool), Error> {
    let next = pictures.partition_point(|picture| time(picture) < start);
    let end = end.max(start);
    match (next.checked_sub(1), pictures.get(next).map(time)) {
        (None, None) => Err(lost("none was taken")),
        // A page that does not change sends no picture.
        (Some(before), None) => Ok((before, complete)),
        (Some(before), Some(t)) if t > end + FAR => Ok((before, false)),
        (_, Some(t)) => Ok((next, t <= end + LATENCY)),
    }
}

pub(crate) fn lost(cause: impl std::fmt::Display) -> Error {
    Error::environment(
        "no_picture",
        format!("there is no picture of that frame: {cause}"),
        "Check the free disk space, and record again.",
    )
}
