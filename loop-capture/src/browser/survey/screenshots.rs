//! The pictures that a survey keeps: a still of each screen that was pictured, and a slide show.

use std::path::{Path, PathBuf};
use std::time::Instant;

use async_trait::async_trait;

use crate::film::Film;
use crate::{Error, Still, Stills};

/// The stills and the slide show of one or more tabs.
pub struct Screenshots {
    stills: PngStills,
    pub(super) film: Film,
    /// The recording's time at an instant.
    origin: (f64, Instant),
}

struct PngStills {
    dir: PathBuf,
    times: Vec<f64>,
}

impl Screenshots {
    /// The PNG file of the still with a time, among those in a folder.
    pub fn path(dir: &Path, t: f64) -> PathBuf {
        dir.join(format!("{t:.6}.png"))
    }

    /// Keeps the stills in `scratch` and the video in `dir`, for a recording that is at `now`.
    pub fn new(scratch: &Path, dir: &Path, now: f64) -> Result<Self, Error> {
        let stills = PngStills { dir: scratch.to_owned(), times: Vec::new() };
        Ok(Self { stills, film: Film::new(dir)?, origin: (now, Instant::now()) })
    }

    /// The recording's time, which every tab shares.
    pub fn now(&self) -> f64 {
        self.origin.0 + self.origin.1.elapsed().as_secs_f64()
    }

    pub(super) fn keep(&mut self, t: f64, png: &[u8]) -> Result<(), Error> {
        let path = Self::path(&self.stills.dir, t);
        std::fs::write(&path, png).map_err(|cause| Error::io("write", &path, &cause))?;
        self.stills.times.push(t);
        Ok(())
    }

    /// Gives the video, the stills, and what the user should know of them.
    pub async fn finish(self, duration: f64) -> (Option<PathBuf>, Box<dyn Stills>, Vec<String>) {
        let (video, _, notes) = self.film.finish(duration, 1.0).await;
        (video, Box::new(self.stills), notes)
    }
}

#[async_trait]
impl Stills for PngStills {
    async fn still(&self, start: f64, _end: f64) -> Result<Still, Error> {
        let lost = |cause: String| {
            let message = format!("there is no picture of that screen: {cause}");
            Error::environment("no_picture", message, "Run the audit again.")
        };
        let next = self.times.iter().copied().filter(|t| *t >= start).reduce(f64::min);
        let t = next.or(self.times.last().copied()).ok_or_else(|| lost("none was taken".into()))?;
        let image = image::open(Screenshots::path(&self.dir, t))
            .map_err(|cause| lost(cause.to_string()))?;
        Ok(Still { image: image.into_rgb8(), scale: 1.0, exact: t == start })
    }
}
