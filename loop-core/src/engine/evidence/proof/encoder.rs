//! Writes the MP4 of a proof.

use std::path::Path;

use image::RgbImage;
use loop_capture::Error;
use loop_capture::ffmpeg::{Ffmpeg, Running, ivf};
use tokio::io::AsyncWriteExt;

use super::side::FPS;
use crate::engine::evidence::draw;

/// Most of a proof stands still, so a picture is encoded once, however long it shows.
pub(super) struct ProofEncoder {
    ffmpeg: Running,
    /// What has yet to be sent before the first picture.
    header: Vec<u8>,
    last: RgbImage,
    /// How many frames have been shown.
    frames: u64,
}

impl ProofEncoder {
    pub(super) async fn start(size: (u32, u32), mp4: &Path) -> Result<Self, Error> {
        // Reordered frames of very different lengths would give the file a wrong duration.
        let ffmpeg = Ffmpeg::new()?.args(ivf::INPUT).args(["-bf", "0"]).passthrough().await;
        let ffmpeg = ffmpeg.args(["-enc_time_base", &format!("1:{FPS}")]);
        let ffmpeg = ffmpeg.h264("superfast", 20).output(mp4).spawn()?;
        let header = ivf::header(ivf::PNG, size, FPS as u32);
        Ok(Self { ffmpeg, header, last: RgbImage::default(), frames: 0 })
    }

    pub(super) async fn show(&mut self, picture: &RgbImage, seconds: f64) {
        if picture.as_raw() != self.last.as_raw() {
            self.last.clone_from(picture);
            self.send().await;
        }
        self.frames += (seconds * FPS).round() as u64;
    }

    pub(super) async fn finish(mut self) -> Result<(), Error> {
        // A video ends with its last frame, so that is shown again at the end: twice, since newer
        // versions of ffmpeg take the last frame to be as long as the one before.
        self.send().await;
        self.frames += 1;
        self.send().await;
        self.ffmpeg.finish().await.map(drop)
    }

    async fn send(&mut self) {
        let mut bytes = std::mem::take(&mut self.header);
        bytes.extend(ivf::frame(self.frames, &draw::png(self.last.clone())));
        if let Some(stdin) = &mut self.ffmpeg.stdin
            && stdin.write_all(&bytes).await.is_err()
        {
            // ffmpeg has died, and `finish` will say why.
            self.ffmpeg.stdin = None;
        }
    }
}
