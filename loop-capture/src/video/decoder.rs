//! Streams the frames of a file, each with its time.

use std::io::{PipeReader, Read};
use std::process::Stdio;

use image::RgbImage;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::mpsc::{Receiver, UnboundedReceiver, UnboundedSender, channel, unbounded_channel};
use tokio::task::JoinHandle;

use super::log::{self, FrameTimes, Lines};
use super::media::Media;
use crate::Error;
use crate::ffmpeg::Ffmpeg;
use crate::process::Process;

/// How far the pictures may be ahead of the rasters.
const PICTURES_AHEAD: usize = 16;

/// What to give of each frame, and at which size.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Outputs {
    /// Planes of green, blue and red, which ffmpeg makes faster than packed RGB.
    pub(super) picture: Option<(u32, u32)>,
    /// Planar YUV 4:2:0 in the limited range. The size must be even.
    pub(super) raster: Option<(u32, u32)>,
}

/// A frame. What was not asked for has no meaning.
pub(super) struct Decoded {
    pub(super) t: f64,
    pub(super) picture: Vec<u8>,
    pub(super) raster: Vec<u8>,
}

pub(super) struct Decoder<'a> {
    media: &'a Media,
    process: Process,
    /// The length of a frame on the standard output: its raster, if that is wanted.
    frame_length: usize,
    has_rasters: bool,
    /// The pictures, if the rasters have the standard output.
    pictures: Option<Receiver<Vec<u8>>>,
    times: UnboundedReceiver<f64>,
    /// Gives ffmpeg's first complaint.
    log: JoinHandle<Option<String>>,
    last: f64,
}

impl<'a> Decoder<'a> {
    pub(super) async fn start(media: &'a Media, outputs: Outputs) -> Result<Self, Error> {
        let raster = outputs.raster.map(|(width, height)| {
            let filters = media.scaled((width, height), "flags=area:out_range=tv,format=yuv420p");
            (filters, (width * height * 3 / 2) as usize)
        });
        let picture = outputs.picture.map(|(width, height)| {
            // Scaling costs as much as decoding. Where four rows make one, two of them will do.
            let thins = media.size.1 >= 4 * height && media.pixel_format.starts_with("yuv");
            let thinning = if thins { "field," } else { "" };
            (
                format!("{thinning}{}", media.rgb((width, height), "gbrp")),
                (width * height * 3) as usize,
            )
        });
        let mut wanted = raster.into_iter().chain(picture);
        let nothing = || ("scale=16:16:flags=neighbor,format=gray".to_owned(), 256);
        let ((filters, frame_length), second) =
            (wanted.next().unwrap_or_else(nothing), wanted.next());
        let output = async |ffmpeg: Ffmpeg, filters: &str, pipe| {
            let ffmpeg = ffmpeg.args(["-map", "0:V:0", "-vf", filters]).passthrough().await;
            ffmpeg.args(["-threads", "1", "-avioflags", "direct", "-f", "rawvideo", pipe])
        };
        let ffmpeg = media.open(log::verbose()?);
        let mut ffmpeg = output(ffmpeg, &format!("showinfo=checksum=0,{filters}"), "pipe:1").await;
        let (mut input, mut pictures) = (Stdio::null(), None);
        if let Some((filters, length)) = second {
            // Its input is the one further pipe that a child can be given on every system.
            ffmpeg = output(ffmpeg, &filters, "pipe:0").await;
            let (reader, writer) =
                std::io::pipe().map_err(|it| Error::io("decode", &media.path, &it))?;
            (input, pictures) = (writer.into(), Some(drain(reader, length)));
        }
        let mut process = log::spawn_with(ffmpeg, input)?;
        #[cfg(target_os = "linux")]
        process.stdout.iter().for_each(widen);
        let (sender, times) = unbounded_channel();
        let log = tokio::spawn(follow(process.stderr.take(), sender));
        let has_rasters = outputs.raster.is_some();
        Ok(Self { media, process, frame_length, has_rasters, pictures, times, log, last: 0.0 })
    }

    /// The next frame, with a buffer that may be a used one. It is `None` once, at the end of a
    /// file that is sound.
    pub(super) async fn next(&mut self, mut bytes: Vec<u8>) -> Result<Option<Decoded>, Error> {
        if bytes.len() != self.frame_length {
            bytes = vec![0; self.frame_length];
        }
        let is_read = match &mut self.process.stdout {
            Some(stdout) => stdout.read_exact(&mut bytes).await.is_ok(),
            None => false,
        };
        let other = match &mut self.pictures {
            Some(pictures) => pictures.recv().await,
            None => is_read.then(Vec::new),
        };
        match (is_read, other, self.times.recv().await) {
            (true, Some(other), Some(t)) => {
                self.last = self.last.max(t - self.media.origin);
                let (raster, picture) =
                    if self.has_rasters { (bytes, other) } else { (other, bytes) };
                Ok(Some(Decoded { t: self.last, picture, raster }))
            }
            (is_read, _, t) => self.finish(!is_read && t.is_none()).await.map(|()| None),
        }
    }

    async fn finish(&mut self, is_in_step: bool) -> Result<(), Error> {
        (self.process.stdout, self.pictures) = (None, None);
        let succeeded = self.process.wait().await.is_ok_and(|status| status.success());
        match (&mut self.log).await.ok().flatten() {
            Some(complaint) => Err(self.media.damaged(&format!("ffmpeg says \"{complaint}\""))),
            None if succeeded && is_in_step => Ok(()),
            None => Err(Error::environment(
                "ffmpeg_failed",
                format!("ffmpeg stopped at {:.2} s of {}", self.last, self.media.path.display()),
                "Check the free memory. `loop doctor` checks ffmpeg itself.",
            )),
        }
    }
}

/// Only for speed: through the default 64 KB, a frame takes dozens of context switches.
#[cfg(target_os = "linux")]
fn widen(pipe: impl std::os::fd::AsFd) {
    let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
}

/// Reads frames of one length from a pipe, until it or the receiver closes.
fn drain(mut pipe: PipeReader, length: usize) -> Receiver<Vec<u8>> {
    #[cfg(target_os = "linux")]
    widen(&pipe);
    let (sender, frames) = channel(PICTURES_AHEAD);
    std::thread::spawn(move || -> Option<()> {
        loop {
            let mut frame = vec![0; length];
            pipe.read_exact(&mut frame).ok()?;
            sender.blocking_send(frame).ok()?;
        }
    });
    frames
}

/// The picture in the planes of [`Outputs::picture`].
pub(super) fn picture((width, height): (u32, u32), planes: &[u8]) -> Option<RgbImage> {
    let (green, rest) = planes.split_at(planes.len() / 3);
    let (blue, red) = rest.split_at(green.len());
    let mut bytes = vec![0; planes.len()];
    for (at, pixel) in bytes.as_chunks_mut::<3>().0.iter_mut().enumerate() {
        *pixel = [red[at], green[at], blue[at]];
    }
    RgbImage::from_raw(width, height, bytes)
}

async fn follow(log: Option<ChildStderr>, times: UnboundedSender<f64>) -> Option<String> {
    let (mut lines, mut clock, mut first) = (Lines::new(log), FrameTimes::default(), None);
    while let Some(line) = lines.next().await {
        if let Some(t) = clock.read(&line) {
            times.send(t).ok()?;
        } else if first.is_none() {
            first = log::complaint(&line).map(str::to_owned);
        }
    }
    first
}
