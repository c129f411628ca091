//! The before/after video of a fix.
//!
//! ffmpeg decodes and encodes; every frame is put together here, so no text ever reaches it.

mod canvas;
mod encoder;
mod gif;
mod plan;
mod source;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use loop_capture::Error;
use tokio_util::sync::CancellationToken;

use self::canvas::{Canvas, GREEN, RED};
use self::encoder::Encoder;
use self::plan::{Shot, Times};
use self::source::{Preview, Source};
use crate::draw::DARK;
use crate::evidence;

const FPS: f64 = 20.0;
const CLOSING_SECONDS: f64 = 3.0;
const BEFORE: usize = 0;
const AFTER: usize = 1;

/// One of the two recordings in a proof.
#[derive(Debug, Clone)]
pub(crate) struct Side {
    /// Its heading, such as "Before (iteration 1)".
    pub(crate) label: String,
    /// Its video or still image. It need not exist.
    pub(crate) video: PathBuf,
    pub(crate) duration: f64,
    /// The number and the start time of each step, in order.
    pub(crate) steps: Vec<(usize, f64)>,
    /// Its faults, the most important first.
    pub(crate) moments: Vec<Moment>,
}

/// A frame to hold on.
#[derive(Debug, Clone)]
pub(crate) struct Moment {
    pub(crate) t: f64,
    pub(crate) caption: String,
    pub(crate) screenshot: PathBuf,
    /// A picture of the same place after the fix, where the videos do not run alike.
    pub(crate) mended: Option<PathBuf>,
}

/// Writes `proof.mp4` and `proof.gif` in `out_dir`, and gives their paths in that order. On an
/// error, neither is left half written.
pub(crate) async fn render(
    before: Side,
    after: Side,
    out_dir: &Path,
    cancel: &CancellationToken,
) -> Result<(PathBuf, PathBuf), Error> {
    let scratch = std::fs::create_dir_all(out_dir)
        .and_then(|()| tempfile::tempdir_in(out_dir))
        .map_err(|cause| Error::io("write to", out_dir, &cause))?;
    let (mp4, gif) = (scratch.path().join("proof.mp4"), scratch.path().join("proof.gif"));
    let work = async {
        Studio::open(&before, &after, &mp4).await?.film(&before, &after).await?;
        gif::convert(&mp4, &gif, gif::MAX_BYTES).await
    };
    cancel.run_until_cancelled(Box::pin(work)).await.ok_or_else(Error::interrupted)??;
    let keep = |name: &str| {
        let path = out_dir.join(name);
        std::fs::rename(scratch.path().join(name), &path)
            .map_err(|cause| Error::io("write", &path, &cause))?;
        Ok(path)
    };
    Ok((keep("proof.mp4")?, keep("proof.gif")?))
}

/// Puts frames together and hands them to the encoder.
struct Studio<'a> {
    sources: [Source<'a>; 2],
    canvas: Canvas,
    encoder: Encoder,
}

impl<'a> Studio<'a> {
    async fn open(before: &'a Side, after: &'a Side, mp4: &Path) -> Result<Self, Error> {
        let (left, right) = tokio::join!(Preview::of(before), Preview::of(after));
        let known = left.size().or(right.size()).ok_or_else(|| {
            Error::environment(
                "no_picture",
                "neither recording has a video or a screenshot",
                "`loop doctor` checks what recording needs.",
            )
        })?;
        let sizes = [known, right.size().unwrap_or(known)];
        let canvas = Canvas::new(sizes, [&before.label, &after.label]);
        let [left_size, right_size] = canvas.panels.map(|panel| panel.size());
        let encoder = Encoder::start(canvas.image.dimensions(), mp4).await?;
        let sources = [left.into_source(left_size), right.into_source(right_size)];
        Ok(Self { sources, canvas, encoder })
    }

    async fn film(mut self, before: &Side, after: &Side) -> Result<(), Error> {
        let moves = self.sources.iter().any(Source::has_video);
        for shot in plan::shots(before, after) {
            match shot {
                Shot::Play(times, step) if moves => {
                    self.play_to(times).await?;
                    let caption = step.map(|step| format!("Step {step}")).unwrap_or_default();
                    self.canvas.caption(&caption, DARK);
                    self.encoder.show(&self.canvas.image, 1.0 / FPS).await;
                }
                Shot::Play(..) => {}
                Shot::Fault(times, moment) => self.dwell_on(moment, times).await?,
            }
        }
        self.close(before, after).await?;
        self.encoder.finish().await
    }

    async fn play_to(&mut self, times: Times) -> Result<(), Error> {
        for (side, source) in self.sources.iter_mut().enumerate() {
            self.canvas.show(side, source.play_to(times[side]).await?);
        }
        Ok(())
    }

    /// Holds on a fault for as long as its caption takes to read. A small place is then enlarged
    /// on both sides, since a pull request shows each page at a third of its size.
    async fn dwell_on(&mut self, moment: &Moment, times: Times) -> Result<(), Error> {
        let seconds = (moment.caption.chars().count() as f64 / 25.0).clamp(2.5, 4.0);
        self.play_to(times).await?;
        self.canvas.caption(&format!("✗ {}", moment.caption), RED);
        let Some(screenshot) = source::open(&moment.screenshot) else {
            self.encoder.show(&self.canvas.image, seconds).await;
            return Ok(());
        };
        self.canvas.show_fitted(BEFORE, screenshot.clone());
        let mended = moment.mended.as_deref().and_then(source::open);
        if let Some(mended) = &mended {
            self.canvas.show_fitted(AFTER, mended.clone());
        }
        self.encoder.show(&self.canvas.image, 1.2).await;
        let place = evidence::outlined(&screenshot);
        if let Some(area) = place.and_then(|place| canvas::close_up(&screenshot, place)) {
            let fixed = match mended {
                Some(mended) => Some(mended),
                None => self.sources[AFTER].full_frame(times[AFTER]).await,
            };
            // A video is made even in size, so it may differ from its stills by a pixel.
            let alike = |fixed: &image::RgbImage| {
                fixed.width().abs_diff(screenshot.width()) <= 1
                    && fixed.height().abs_diff(screenshot.height()) <= 1
            };
            if let Some(fixed) = fixed.filter(alike) {
                self.canvas.show_fitted(AFTER, canvas::crop(fixed, area));
            }
            self.canvas.show_fitted(BEFORE, canvas::crop(screenshot, area));
        }
        self.encoder.show(&self.canvas.image, seconds - 1.2).await;
        Ok(())
    }

    /// Ends with the fault beside the state that passed.
    async fn close(&mut self, before: &Side, after: &Side) -> Result<(), Error> {
        self.play_to([before.duration, after.duration]).await?;
        if let Some(fault) = before.moments.iter().find_map(|at| source::open(&at.screenshot)) {
            self.canvas.show_fitted(BEFORE, fault);
        }
        self.canvas.caption("✓ Fixed: the same checks now pass", GREEN);
        self.encoder.show(&self.canvas.image, CLOSING_SECONDS).await;
        Ok(())
    }
}
