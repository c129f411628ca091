//! Records a video or an image file: every frame at its true time, as a player shows it.

mod copy;
mod decoder;
mod ending;
mod log;
mod probe;
mod sound;
mod source;
mod stamp;
mod stills;
mod transcript;

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use loop_eval::{Clip, Needs, Observation};
use tokio_util::sync::CancellationToken;

use self::decoder::{Decoder, Output};
use self::source::Source;
pub use self::stamp::Stamp;
use self::stills::FileStills;
use self::transcript::Transcript;
use crate::pixels::{self, Framer};
use crate::{Error, Recorder, Recording, Sink, ffmpeg, ocr, tools};

/// Sound that outlasts the pictures by less than this is an encoder's padding.
const PADDING: f64 = 0.25;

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
    let source = tokio::join!(probe::probe(path), ffmpeg::sync_option()).0?;
    let mut notes = Vec::new();
    let (times, has_sound, video, original) = tokio::try_join!(
        observe(&source, needs, sink, &mut notes),
        async { Ok(needs.sound && sound::is_audible(&source).await?) },
        async { Ok(copy::keep(&source, dir).await) },
        async { Ok(copy::keep_original(&source, dir).await) },
    )?;
    let video = video.map_err(|cause| notes.push(format!("There is no video: {cause}."))).ok();

    let pictured = length(&source, &times);
    let frame_rate = if pictured > 0.0 { times.len() as f64 / pictured } else { 0.0 };
    let mut duration = pictured;
    if source.sound_end > pictured + PADDING {
        duration = source.sound_end;
        notes.push(format!("The pictures end at {pictured:.2} s, the sound at {duration:.2} s."));
    }
    let (width, height) = source.size;
    sink.observe(Observation::Clip(Clip { duration, width, height, frame_rate, has_sound }));
    let original = original.or_else(|| video.clone().filter(|_| copy::is_verbatim(&source)));
    let stills = Box::new(FileStills { source, times, original });
    Ok(Recording { duration, video, stills, notes, secrets: Vec::new() })
}

/// Hands every frame to the sink, and gives their times.
async fn observe(
    source: &Source,
    needs: &Needs,
    sink: &mut dyn Sink,
    notes: &mut Vec<String>,
) -> Result<Vec<f64>, Error> {
    let mut transcript = if needs.text { Some(Transcript::of(source).await?) } else { None };
    notes.extend(transcript.as_ref().map(Transcript::note));
    let (width, height) = pixels::picture_size(source.size);
    let mut decoder = match (needs.pixels, &transcript) {
        (true, _) => Some(Decoder::start(source, Output::Gbr(width, height)).await?),
        (false, None) => Some(Decoder::start(source, Output::Times).await?),
        (false, Some(_)) => None,
    };
    let (mut framer, mut times) = (Framer::default(), Vec::new());
    loop {
        let read = transcript.as_mut().map(Transcript::next).transpose()?.flatten();
        let (t, bytes) = match &mut decoder {
            Some(decoder) => decoder.next(Vec::new()).await?.unzip(),
            None => (read.as_ref().map(|read| read.t), None),
        };
        let Some(t) = t else { return Ok(times) };
        let picture = bytes.filter(|_| needs.pixels);
        let picture = picture.and_then(|bytes| decoder::picture((width, height), &bytes));
        let lines = read.and_then(|read| read.lines);
        sink.observe(Observation::Frame(framer.frame(t, source.size, picture, lines)));
        times.push(t);
        // Replaying a transcript never waits, and would leave no chance to cancel.
        tokio::task::consume_budget().await;
    }
}

/// When the last frame ends. Some containers do not say, and then it lasts as long as the others.
fn length(source: &Source, times: &[f64]) -> f64 {
    let last = times.last().copied().unwrap_or_default();
    match times.len() {
        0 | 1 if source.is_image() => 0.0,
        _ if source.pictures_end > last + 1e-4 => source.pictures_end,
        count => last + last / (count.max(2) - 1) as f64,
    }
}
