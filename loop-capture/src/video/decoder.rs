//! Streams the frames of a file, each with its time.

use image::RgbImage;
use tokio::io::AsyncReadExt;
use tokio::process::ChildStderr;
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinHandle;

use super::log::{self, Clock, Lines};
use super::source::Source;
use crate::Error;
use crate::process::Process;

/// What to give of each frame.
#[derive(Debug, Clone, Copy)]
pub(super) enum Output {
    /// Next to nothing.
    Times,
    /// Planes of green, blue and red at this size, which ffmpeg makes faster than packed RGB.
    Gbr(u32, u32),
    /// Planar YUV 4:2:0 in the limited range, at this even size.
    Yuv(u32, u32),
}

pub(super) struct Decoder<'a> {
    source: &'a Source,
    process: Process,
    frame_length: usize,
    times: UnboundedReceiver<f64>,
    /// Gives ffmpeg's first complaint.
    log: JoinHandle<Option<String>>,
    last: f64,
}

impl<'a> Decoder<'a> {
    pub(super) async fn start(source: &'a Source, output: Output) -> Result<Self, Error> {
        let (filters, frame_length) = match output {
            Output::Times => ("scale=16:16:flags=neighbor,format=gray".to_owned(), 256),
            Output::Gbr(width, height) => {
                // Scaling costs as much as decoding. Where four rows make one, two of them will do.
                let thins = source.size.1 >= 4 * height && source.pixel_format.starts_with("yuv");
                let thinning = if thins { "field," } else { "" };
                (format!("{thinning}{}", source.rgb((width, height), "gbrp")), width * height * 3)
            }
            Output::Yuv(width, height) => (
                source.scaled((width, height), "flags=area:out_range=tv,format=yuv420p"),
                width * height * 3 / 2,
            ),
        };
        let ffmpeg = (source.open(log::verbose()?))
            .args(["-map", "0:V:0", "-vf", &format!("showinfo=checksum=0,{filters}")])
            .passthrough()
            .await
            .args(["-avioflags", "direct", "-f", "rawvideo", "pipe:1"]);
        let mut process = log::spawn(ffmpeg)?;
        #[cfg(target_os = "linux")]
        if let Some(pipe) = &process.stdout {
            // Only for speed: through the default 64 KB, a frame takes dozens of context switches.
            let _ = rustix::pipe::fcntl_setpipe_size(pipe, 1 << 20);
        }
        let (sender, times) = unbounded_channel();
        let log = tokio::spawn(follow(process.stderr.take(), sender));
        Ok(Self { source, process, frame_length: frame_length as usize, times, log, last: 0.0 })
    }

    /// The next frame, in a buffer that may be a used one. It is `None` once, at the end of a
    /// file that is sound.
    pub(super) async fn next(
        &mut self,
        mut bytes: Vec<u8>,
    ) -> Result<Option<(f64, Vec<u8>)>, Error> {
        if bytes.len() != self.frame_length {
            bytes = vec![0; self.frame_length];
        }
        let is_read = match &mut self.process.stdout {
            Some(stdout) => stdout.read_exact(&mut bytes).await.is_ok(),
            None => false,
        };
        match (is_read, self.times.recv().await) {
            (true, Some(t)) => {
                self.last = self.last.max(t - self.source.origin);
                Ok(Some((self.last, bytes)))
            }
            (is_read, t) => self.finish(!is_read && t.is_none()).await.map(|()| None),
        }
    }

    async fn finish(&mut self, is_in_step: bool) -> Result<(), Error> {
        self.process.stdout = None;
        let succeeded = self.process.wait().await.is_ok_and(|status| status.success());
        match (&mut self.log).await.ok().flatten() {
            Some(complaint) => Err(self.source.damaged(&format!("ffmpeg says \"{complaint}\""))),
            None if succeeded && is_in_step => Ok(()),
            None => Err(Error::environment(
                "ffmpeg_failed",
                format!("ffmpeg stopped at {:.2} s of {}", self.last, self.source.path.display()),
                "Check the free memory. `loop doctor` checks ffmpeg itself.",
            )),
        }
    }
}

/// The picture in a frame of [`Output::Gbr`].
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
    let (mut lines, mut clock, mut first) = (Lines::new(log), Clock::default(), None);
    while let Some(line) = lines.next().await {
        if let Some(t) = clock.read(&line) {
            times.send(t).ok()?;
        } else if first.is_none() {
            first = log::complaint(&line).map(str::to_owned);
        }
    }
    first
}
