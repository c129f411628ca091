//! The pictures of one side.

use std::path::Path;

use image::{ImageFormat, RgbImage};
use loop_capture::Error;
use loop_capture::ffmpeg::{Ffmpeg, Running};
use tokio::io::AsyncReadExt;

use super::side::{FPS, Side};
use crate::engine::evidence::draw::{self, Area, Pen};

/// Further ahead than this, seeking is quicker than decoding on.
const SEEK_BEYOND: f64 = 3.0;

/// Plays a side's video at the size of its panel. Without a video it shows one picture throughout.
pub(super) struct SidePlayer<'a> {
    video: Option<&'a Path>,
    frame: RgbImage,
    /// The decoder, and the time of the next frame that it will give.
    decoder: Option<(Running, f64)>,
}

/// What could be read of a side, before the size of its panel is known.
pub(super) struct SidePictures<'a> {
    video: Option<&'a Path>,
    picture: Option<RgbImage>,
}

impl<'a> SidePictures<'a> {
    pub(super) async fn of(side: &'a Side) -> Self {
        let first = frame_at(&side.video, 0.0).await;
        let video = (first.is_some() && side.duration > 0.0).then_some(side.video.as_path());
        let screenshot = || side.moments.iter().find_map(|moment| open(&moment.screenshot));
        Self { video, picture: first.or_else(screenshot) }
    }

    pub(super) fn size(&self) -> Option<(u32, u32)> {
        self.picture.as_ref().map(RgbImage::dimensions)
    }

    pub(super) fn into_source(self, size: (u32, u32)) -> SidePlayer<'a> {
        let frame = self.picture.map_or_else(|| placeholder(size), |own| draw::fit(own, size));
        SidePlayer { video: self.video, frame, decoder: None }
    }
}

impl SidePlayer<'_> {
    pub(super) fn has_video(&self) -> bool {
        self.video.is_some()
    }

    /// The frame at `t`. Past the end of the video, that is its last one.
    pub(super) async fn play_to(&mut self, t: f64) -> Result<&RgbImage, Error> {
        let Some(video) = self.video else { return Ok(&self.frame) };
        let (mut decoder, mut next) = match self.decoder.take() {
            Some((decoder, next)) if t < next + SEEK_BEYOND => (decoder, next),
            _ => (decode(video, t, self.frame.dimensions())?, t),
        };
        while next < t + 0.5 / FPS
            && let Some(stdout) = &mut decoder.stdout
            && stdout.read_exact(&mut self.frame).await.is_ok()
        {
            next += 1.0 / FPS;
        }
        self.decoder = Some((decoder, next));
        Ok(&self.frame)
    }

    /// The frame at `t`, at its full size.
    pub(super) async fn full_frame(&self, t: f64) -> Option<RgbImage> {
        frame_at(self.video?, t).await
    }
}

pub(super) fn open(screenshot: &Path) -> Option<RgbImage> {
    Some(image::open(screenshot).ok()?.into_rgb8())
}

fn placeholder(size: (u32, u32)) -> RgbImage {
    let mut image = draw::blank(size, image::Rgb([48, 54, 61]));
    let (pen, area) = (Pen { size: 24.0, colour: draw::WHITE }, Area::of(&image));
    pen.write(&mut image, area, &pen.wrap("No picture was recorded", area.width - 24, 2));
    image
}

/// Reads a video from `t` on at the proof's frame rate, through further filters.
fn read_from(video: &Path, t: f64, filters: &str) -> Result<Ffmpeg, Error> {
    let mut ffmpeg = Ffmpeg::new()?;
    if t > 0.0 {
        // An accurate seek would drop the frame that is showing at `t`, which on a still page may
        // have begun long before. `fps` drops the earlier ones instead.
        ffmpeg = ffmpeg.args(["-noaccurate_seek", "-ss", &format!("{t:.3}")]);
    }
    let rate = format!("fps={FPS}:start_time=0:round=down:eof_action=pass");
    Ok(ffmpeg.input(video).args(["-an", "-vf", &format!("{rate},{filters}")]))
}

fn decode(video: &Path, t: f64, (width, height): (u32, u32)) -> Result<Running, Error> {
    let fit = format!(
        "scale={width}:{height}:force_original_aspect_ratio=decrease,format=rgb24,\
         pad={width}:{height}:-1:-1"
    );
    read_from(video, t, &fit)?.args(["-f", "rawvideo", "pipe:1"]).spawn()
}

async fn frame_at(video: &Path, t: f64) -> Option<RgbImage> {
    let ffmpeg = read_from(video, t, "format=rgb24").ok()?.args(["-frames:v", "1", "-c:v", "png"]);
    let ffmpeg = ffmpeg.args(["-compression_level", "0", "-f", "image2pipe", "pipe:1"]);
    let mut running = ffmpeg.spawn().ok()?;
    let mut png = Vec::new();
    running.stdout.as_mut()?.read_to_end(&mut png).await.ok()?;
    running.finish().await.ok()?;
    Some(image::load_from_memory_with_format(&png, ImageFormat::Png).ok()?.into_rgb8())
}
