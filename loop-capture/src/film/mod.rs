//! Turns pictures that come at any time into a video and stills.

mod encoder;
mod spool;
pub(crate) mod stamp;
mod stills;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use self::encoder::Encoder;
use self::spool::{Entry, Spool};
use self::stills::FilmStills;
use crate::{Error, Reel, Stills};

/// How many pictures are kept back from the encoder, for stragglers to be sorted among them, and
/// for how many seconds at most.
const HELD_BACK: usize = 12;
const HELD_FOR: f64 = 0.2;

/// The pictures of a recording. They are kept on disk and encoded as they come, so that little is
/// left to do at the end. It must be used inside a Tokio runtime.
#[derive(Debug)]
pub struct Film {
    dir: PathBuf,
    spool: Spool,
    /// In order of time.
    entries: Vec<Entry>,
    encoder: Option<Encoder>,
    /// How many entries the encoder has been given.
    encoded: usize,
    /// Whether encoding waits for the end, as it must once a picture has come too late for it.
    is_deferred: bool,
    /// Why each picture that was lost could not be kept: the last cause, and how many.
    lost: Option<(String, usize)>,
    /// Whether its pictures have a stamp to paint out.
    is_stamped: bool,
    /// As in [`Reel::unpictured`], in no order.
    unpictured: Vec<f64>,
}

impl Film {
    /// Starts a film whose video will be `video.mp4` in `dir`.
    pub fn new(dir: &Path) -> Result<Self, Error> {
        Ok(Self {
            dir: dir.to_owned(),
            spool: Spool::new(dir).map_err(|cause| Error::io("write to", dir, &cause))?,
            entries: Vec::new(),
            encoder: None,
            encoded: 0,
            is_deferred: false,
            lost: None,
            is_stamped: false,
            unpictured: Vec::new(),
        })
    }

    /// The same for the pictures of a page, whose stamps nobody must see.
    pub(crate) fn stamped(self) -> Self {
        Self { is_stamped: true, ..self }
    }

    /// Notes that from each of these times, until the next picture, the one on show is not its frame's.
    pub fn doubt(&mut self, times: impl IntoIterator<Item = f64>) {
        self.unpictured.extend(times);
    }

    /// Starts the encoder ahead of the first picture, which is likely to have this size.
    pub fn expect(&mut self, size: (u32, u32)) {
        self.encode_up_to(0, size);
    }

    /// Encodes nothing until the end.
    pub fn defer(&mut self) {
        self.is_deferred = true;
        self.restart();
    }

    /// Adds the picture of the frame at `t` seconds, in any order. One that cannot be kept becomes a note.
    pub fn push(&mut self, t: f64, jpeg: &[u8]) {
        let entry = match self.spool.append(t, jpeg) {
            Ok(entry) => entry,
            Err(cause) => {
                let count = self.lost.as_ref().map_or(0, |(_, count)| *count);
                self.lost = Some((cause.to_string(), count + 1));
                self.unpictured.push(t);
                return;
            }
        };
        let index = self.entries.partition_point(|other| other.t <= t);
        self.entries.insert(index, entry);
        if index < self.encoded {
            self.defer();
        }
        if !self.is_deferred {
            let settled = self.entries.partition_point(|other| other.t < t - HELD_FOR);
            // Stamped pictures have been sorted on their way here.
            let held = if self.is_stamped { 0 } else { HELD_BACK };
            let due = settled.max(self.entries.len().saturating_sub(held));
            self.encode_up_to(due.max(self.encoded), entry.size);
        }
    }

    /// Ends the film at `duration` seconds. Gives its video if one could be made, its stills, and
    /// notes for the user. `viewport_width` is the width of a picture in CSS pixels.
    pub async fn finish(
        mut self,
        duration: f64,
        viewport_width: f32,
    ) -> (Option<PathBuf>, Box<dyn Stills>, Vec<String>) {
        let video = self.finish_video(duration).await;
        let (_, stills, mut notes) = self.abandon(viewport_width);
        let video = video.map_err(|cause| notes.push(format!("There is no video: {cause}."))).ok();
        (video, stills, notes)
    }

    /// Like [`finish`](Self::finish), with no video.
    pub fn abandon(self, viewport_width: f32) -> (Option<PathBuf>, Box<dyn Stills>, Vec<String>) {
        let size = self.usual_size().unwrap_or_default();
        let Self { spool, entries, lost, is_stamped, mut unpictured, .. } = self;
        unpictured.sort_by(f64::total_cmp);
        let reel = Reel {
            times: entries.iter().map(|entry| entry.t).collect(),
            size,
            scale: size.0 as f32 / viewport_width.max(1.0),
            unpictured: Some(unpictured),
            original: None,
        };
        let note = lost.map(|(cause, count)| {
            format!("{count} of the recording's pictures could not be kept: {cause}.")
        });
        (
            None,
            Box::new(FilmStills { spool, entries, reel, viewport_width, is_stamped }),
            Vec::from_iter(note),
        )
    }

    async fn finish_video(&mut self, duration: f64) -> Result<PathBuf, String> {
        const EMPTY: &str = "no picture was taken";
        let size = self.usual_size().ok_or(EMPTY)?;
        if self.encoder.as_ref().is_some_and(|encoder| encoder.size != size) {
            self.restart();
        }
        self.encode_up_to(self.entries.len(), size);
        let (encoder, last) = self.encoder.take().zip(self.entries.last()).ok_or(EMPTY)?;
        // A video ends with its last frame, so that is shown again at the end.
        let mut again = *last;
        again.t = duration.max(last.t);
        encoder.push(again);
        let video = self.dir.join("video.mp4");
        encoder.finish(&video).await.map_err(|error| error.message)?;
        Ok(video)
    }

    /// Gives the encoder the entries before `end`. If there is none yet, one starts at `size`.
    fn encode_up_to(&mut self, end: usize, size: (u32, u32)) {
        let encoder = self
            .encoder
            .get_or_insert_with(|| Encoder::start(&self.spool, size, self.is_stamped, &self.dir));
        self.entries[self.encoded..end].iter().for_each(|entry| encoder.push(*entry));
        self.encoded = end;
    }

    fn restart(&mut self) {
        self.encoder = None;
        self.encoded = 0;
    }

    /// The size that most pictures have. The others are fitted into it.
    fn usual_size(&self) -> Option<(u32, u32)> {
        let mut counts = BTreeMap::new();
        for entry in &self.entries {
            *counts.entry(entry.size).or_insert(0_usize) += 1;
        }
        counts.into_iter().max_by_key(|(_, count)| *count).map(|(size, _)| size)
    }
}
