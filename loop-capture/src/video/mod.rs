//! Records a video or an image file: every frame at its true time, as a player shows it.

mod backlog;
mod copy;
mod decoder;
mod ending;
mod frames;
mod log;
mod media;
mod probe;
mod sound;
mod stamp;
mod stills;
mod text_cache;

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use loop_eval::{Clip, Frame, Needs, Observation};
use tokio_util::sync::CancellationToken;

use self::frames::Frames;
use self::media::Media;
use self::sound::LevelMeter;
pub use self::stamp::Stamp;
use self::stills::FileStills;
use crate::ocr::PictureText;
use crate::pixels::Framer;
use crate::{Error, Recorder, Recording, Sink, ffmpeg, ocr, tools};

/// Sound that outlasts the pictures by less than this is an encoder's padding.
const PADDING: f64 = 0.25;
/// A picture that is held is told again after so many seconds, and at most so often.
const HOLD: f64 = 0.1;
const MAX_HOLDS: f64 = 10_000.0;

/// Records a file. One that is empty, has no pictures or is damaged is refused as input, which
/// may come to light only after some of its frames have been observed.
#[derive(Debug, Clone)]
pub struct FileRecorder {
    /// The file. It is only read.
    pub path: PathBuf,
}

impl FileRecorder {
    /// Fails if this machine lacks what a file would be judged with.
    pub async fn check_tools(needs: &Needs) -> Result<(), Error> {
        tools::ffmpeg()?;
        if needs.text {
            ocr::engine().await?;
        }
        Ok(())
    }
}

#[async_trait]
impl Recorder for FileRecorder {
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error> {
        let recording = Box::pin(record(&self.path, needs, dir, sink));
        cancel.run_until_cancelled(recording).await.ok_or_else(Error::interrupted)?
    }
}

async fn record(
    path: &Path,
    needs: &Needs,
    dir: &Path,
    sink: &mut dyn Sink,
) -> Result<Recording, Error> {
    let media = tokio::join!(probe::probe(path), ffmpeg::sync_option()).0?;
    let mut notes = Vec::new();
    let (Observed { times, pictured, duration, has_sound }, video, original) = tokio::try_join!(
        observe(&media, needs, sink, &mut notes),
        async { Ok(copy::keep(&media, dir).await) },
        async { Ok(copy::keep_original(&media, dir).await) },
    )?;
    let video = video.map_err(|cause| notes.push(format!("There is no video: {cause}."))).ok();

    let frame_rate = if pictured > 0.0 { times.len() as f64 / pictured } else { 0.0 };
    if duration > pictured {
        notes.push(format!("The pictures end at {pictured:.2} s, the sound at {duration:.2} s."));
    }
    let (width, height) = media.size;
    sink.observe(Observation::Clip(Clip { duration, width, height, frame_rate, has_sound }));
    let original = original.or_else(|| video.clone().filter(|_| copy::is_verbatim(&media)));
    let stills = Box::new(FileStills { media, times, original });
    Ok(Recording { duration, video, stills, notes, secrets: Vec::new() })
}

struct Observed {
    times: Vec<f64>,
    /// When the pictures end, and when the clip does.
    pictured: f64,
    duration: f64,
    has_sound: bool,
}

/// Hands every frame to the sink.
async fn observe(
    media: &Media,
    needs: &Needs,
    sink: &mut dyn Sink,
    notes: &mut Vec<String>,
) -> Result<Observed, Error> {
    let mut frames = Frames::start(media, needs, notes).await?;
    let mut meter = None;
    if needs.sound || needs.levels {
        meter = Some(LevelMeter::start(media).await?);
    }
    let with_sound = |pictured: f64| match media.sound_end {
        end if end > pictured + PADDING => end,
        _ => pictured,
    };
    // A frame is told once it is known until when it is on show.
    let mut tell = async |mut frame: Frame, until: f64| -> Result<(), Error> {
        loop {
            // A silence is told apart even within a slide that stays for long.
            let is_split = needs.levels && until - frame.t > 2.0 * HOLD;
            let next = if is_split { frame.t + HOLD } else { until };
            if let Some(meter) = &mut meter {
                frame.sound = Some(meter.until(next).await?).filter(|_| needs.levels);
            }
            let end = if frame.is_last { until } else { with_sound(media.pictures_end) };
            frame.left = Some((end - frame.t).max(0.0));
            let is_last = std::mem::take(&mut frame.is_last);
            let rest = Frame { t: next, ready: true, is_held: true, is_last, ..Frame::default() };
            sink.observe(Observation::Frame(Frame { is_last: is_last && !is_split, ..frame }));
            if !is_split {
                return Ok(());
            }
            frame = rest;
        }
    };
    let (mut framer, mut times, mut last) = (Framer::default(), Vec::new(), None);
    while let Some((PictureText { t, lines }, picture)) = frames.next().await? {
        if let Some(earlier) = last.replace(framer.frame(t, media.size, picture, lines)) {
            tell(earlier, t).await?;
        }
        times.push(t);
        // Replaying cached text never waits, and would leave no chance to cancel.
        tokio::task::consume_budget().await;
    }
    let pictured = length(media, &times);
    let duration = with_sound(pictured);
    if let Some(mut frame) = last {
        // A player holds the last picture while the sound goes on.
        let (picture, mut t) = (frame.picture.clone(), pictured);
        while t < duration {
            let held = Frame {
                t,
                ready: true,
                picture: picture.clone(),
                is_held: true,
                ..Frame::default()
            };
            tell(std::mem::replace(&mut frame, held), t).await?;
            t += HOLD.max((duration - pictured) / MAX_HOLDS);
        }
        tell(Frame { is_last: true, ..frame }, duration).await?;
    }
    Ok(Observed { times, pictured, duration, has_sound: meter.is_some_and(|it| it.is_audible) })
}

/// When the last frame ends. Some containers do not say, and then it lasts as long as the others.
fn length(media: &Media, times: &[f64]) -> f64 {
    let last = times.last().copied().unwrap_or_default();
    match times.len() {
        0 | 1 if media.is_image() => 0.0,
        _ if media.pictures_end > last + 1e-4 => media.pictures_end,
        count => last + last / (count.max(2) - 1) as f64,
    }
}
