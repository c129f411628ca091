//! The before/after video of a fix.
//!
//! ffmpeg decodes and encodes; every frame is put together here, so no text ever reaches it.

mod canvas;
mod encoder;
mod gif;
mod plan;
mod player;
mod pointer;
mod side;
#[cfg(test)]
mod tests;

use std::path::{Path, PathBuf};

use loop_capture::Error;
use tokio_util::sync::CancellationToken;

use self::canvas::{Canvas, GREEN, RED};
use self::encoder::ProofEncoder;
use self::plan::{Shot, Times};
use self::player::{SidePictures, SidePlayer};
use self::pointer::Pointer;
use self::side::{CLOSING_SECONDS, FPS};
pub(crate) use self::side::{FaultMoment, ProofStep, Side};
use super::draw::DARK;
use super::screenshot;

/// How long all steps together are announced for, and the bounds for each.
const STEPS_SECONDS: f64 = 6.0;
const STEP_SECONDS: (f64, f64) = (0.3, 0.9);
/// The frames in which the pointer moves to its next place.
const GLIDE: u8 = 4;
const BEFORE: usize = 0;
const AFTER: usize = 1;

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
    sources: [SidePlayer<'a>; 2],
    pointers: [Pointer; 2],
    canvas: Canvas,
    encoder: ProofEncoder,
}

impl<'a> Studio<'a> {
    async fn open(before: &'a Side, after: &'a Side, mp4: &Path) -> Result<Self, Error> {
        let (left, right) = tokio::join!(SidePictures::of(before), SidePictures::of(after));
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
        let encoder = ProofEncoder::start(canvas.image.dimensions(), mp4).await?;
        let sources = [left.into_source(left_size), right.into_source(right_size)];
        let pointers =
            [Pointer::new(sizes[BEFORE], left_size), Pointer::new(sizes[AFTER], right_size)];
        Ok(Self { sources, pointers, canvas, encoder })
    }

    async fn film(mut self, before: &Side, after: &Side) -> Result<(), Error> {
        let moves = self.sources.iter().any(SidePlayer::has_video);
        let shots = plan::shots(before, after);
        let steps = shots.iter().filter(|shot| matches!(shot, Shot::Step(..))).count();
        let seconds = (STEPS_SECONDS / steps as f64).clamp(STEP_SECONDS.0, STEP_SECONDS.1);
        for shot in shots {
            match shot {
                Shot::Play(times, step) if moves => {
                    self.name(step);
                    self.point_at(times, 1.0 / FPS).await?;
                }
                Shot::Step(times, steps) if moves => self.announce(steps, times, seconds).await?,
                Shot::Play(..) | Shot::Step(..) => {}
                Shot::Fault(times, moment) => self.dwell_on(moment, times).await?,
            }
        }
        self.close(before, after).await?;
        self.encoder.finish().await
    }

    fn name(&mut self, step: Option<&ProofStep>) {
        let caption = step.map(|it| format!("Step {}: {}", it.number, it.description));
        self.canvas.caption(&caption.unwrap_or_default(), DARK);
    }

    /// Holds just before a step, which is over too soon to be followed, while the pointer goes to it.
    async fn announce(
        &mut self,
        steps: [&ProofStep; 2],
        times: Times,
        seconds: f64,
    ) -> Result<(), Error> {
        self.name(Some(steps[BEFORE]));
        for left in (1..=GLIDE).rev() {
            for (pointer, step) in self.pointers.iter_mut().zip(steps) {
                pointer.approach(step.pointer, left);
            }
            let rest = if left == 1 { seconds - f64::from(GLIDE) / FPS } else { 0.0 };
            self.point_at(times, 1.0 / FPS + rest).await?;
        }
        self.pointers.iter_mut().for_each(Pointer::lift);
        Ok(())
    }

    /// Shows both sides with their pointers.
    async fn point_at(&mut self, times: Times, seconds: f64) -> Result<(), Error> {
        for (side, source) in self.sources.iter_mut().enumerate() {
            let mut picture = source.play_to(times[side]).await?.clone();
            self.pointers[side].draw(&mut picture);
            self.canvas.show(side, &picture);
        }
        self.encoder.show(&self.canvas.image, seconds).await;
        Ok(())
    }

    async fn play_to(&mut self, times: Times) -> Result<(), Error> {
        for (side, source) in self.sources.iter_mut().enumerate() {
            self.canvas.show(side, source.play_to(times[side]).await?);
        }
        Ok(())
    }

    /// Holds on a fault for as long as its caption takes to read. A small place is then enlarged
    /// on both sides, since a pull request shows each page at a third of its size.
    async fn dwell_on(&mut self, moment: &FaultMoment, times: Times) -> Result<(), Error> {
        let seconds = (moment.caption.chars().count() as f64 / 25.0).clamp(2.5, 4.0);
        self.play_to(times).await?;
        self.canvas.caption(&format!("✗ {}", moment.caption), RED);
        let Some(screenshot) = player::open(&moment.screenshot) else {
            self.encoder.show(&self.canvas.image, seconds).await;
            return Ok(());
        };
        self.show_fault(moment, screenshot.clone());
        let mended = moment.mended.as_deref().and_then(player::open);
        if let Some(mended) = &mended {
            self.canvas.show_fitted(AFTER, mended.clone());
        }
        self.encoder.show(&self.canvas.image, 1.2).await;
        let place = screenshot::outlined(&screenshot);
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
            self.show_fault(moment, canvas::crop(screenshot, area));
        }
        self.encoder.show(&self.canvas.image, seconds - 1.2).await;
        Ok(())
    }

    fn show_fault(&mut self, moment: &FaultMoment, picture: image::RgbImage) {
        self.canvas.show_fitted(BEFORE, picture);
        if moment.is_inexact {
            self.canvas.warn(BEFORE, "Not the exact frame");
        }
    }

    /// Ends with the fault beside the state that passed.
    async fn close(&mut self, before: &Side, after: &Side) -> Result<(), Error> {
        self.play_to([before.duration, after.duration]).await?;
        let mut faults = before.moments.iter();
        if let Some((moment, fault)) =
            faults.find_map(|at| Some((at, player::open(&at.screenshot)?)))
        {
            self.show_fault(moment, fault);
        }
        self.canvas.caption("✓ Fixed: the same checks now pass", GREEN);
        self.encoder.show(&self.canvas.image, CLOSING_SECONDS).await;
        Ok(())
    }
}
