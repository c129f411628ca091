//! Pictures from the browser's screencast, for a page whose pixels the probe cannot read.
//!
//! The screencast sends a picture only when something was repainted, and drops some under load.
//! A frame without one keeps the picture before it and is counted, unless there is reason to think
//! that it looked very different: then it is lost.

use std::collections::VecDeque;
use std::sync::Arc;

use image::{DynamicImage, ImageFormat, RgbImage};
use loop_eval::{Frame, Picture, Rect, SceneChange};

use crate::film::stamp;

/// How long a frame waits for its picture.
pub(super) const HOLD_SECONDS: f64 = 0.5;
/// For how long a page may change with no picture, before that is more than sampling.
const STARVED_SECONDS: f64 = 0.4;
const PICTURE_SIZE: (f32, f32) = (480.0, 270.0);

/// A picture, with its time.
pub(super) struct Sample {
    pub(super) t: f64,
    pub(super) picture: Picture,
    /// The same at full size, unless it has been given before.
    pub(super) large: Option<RgbImage>,
}

#[derive(Default)]
pub(super) struct Screencast {
    /// Whether a frame takes only the last picture of its time, since time stands still in it.
    is_virtual: bool,
    /// Pictures that no frame has had, in order of time.
    fresh: VecDeque<(f64, Vec<u8>)>,
    /// The last picture that was used or passed over.
    last: Option<(f64, Vec<u8>)>,
    /// That picture as a frame was given it. Nothing if the last frame's came from elsewhere.
    shown: Option<Picture>,
    /// The backdrop when it was taken, and whether there has been another since.
    backdrop: (String, bool),
    /// When the page first changed after it.
    changed: Option<f64>,
    frames: u64,
    dropped: u64,
}

impl Screencast {
    pub(super) fn new(is_virtual: bool) -> Self {
        Self { is_virtual, ..Self::default() }
    }

    pub(super) fn add(&mut self, t: f64, jpeg: &[u8]) {
        // Out of its order, a picture would look like a flicker.
        if self.last.as_ref().is_none_or(|(last, _)| *last <= t) {
            let place = self.fresh.partition_point(|(other, _)| *other <= t);
            self.fresh.insert(place, (t, jpeg.to_vec()));
        }
    }

    /// Passes over the pictures before a time.
    pub(super) fn skip_to(&mut self, t: f64) {
        self.last = self.take_before(t).pop().or(self.last.take());
        self.shown = None;
    }

    /// The pictures of `area` for a frame that lasts until `end`, with their times: at least one, or
    /// why not. `is_pictured` tells whether the picture on show at its time is known to be its own.
    pub(super) fn pictures(
        &mut self,
        frame: &Frame,
        is_pictured: bool,
        mut end: f64,
        backdrop: String,
        area: Rect,
        viewport: Rect,
    ) -> Result<Vec<Sample>, String> {
        self.frames += 1;
        if self.shown.is_none() {
            // What came before may show the page before it had content.
            self.skip_to(frame.t);
            let first = self.fresh.front().filter(|_| !is_pictured).map(|(t, _)| t.next_up());
            end = end.max(first.filter(|t| *t < frame.t + HOLD_SECONDS).unwrap_or(end));
        }
        let mut own = self.take_before(end);
        if self.is_virtual {
            own.drain(..own.len().saturating_sub(1));
        }
        let missed = self.account(frame, own.len(), backdrop);
        let mut pictures = Vec::new();
        let are_later = is_pictured && !self.is_virtual && self.last.is_some();
        if own.first().is_none_or(|(t, _)| are_later && *t > frame.t) {
            pictures.push(self.sample(frame.t, area, viewport)?);
        }
        for taken in own {
            let t = taken.0;
            if self.last.as_ref().is_none_or(|last| last.1 != taken.1) {
                self.shown = None;
            }
            self.last = Some(taken);
            pictures.push(self.sample(t, area, viewport)?);
        }
        missed.map_or(Ok(pictures), |why| Err(why.to_owned()))
    }

    pub(super) fn note(&self) -> Option<String> {
        let Self { frames, dropped, .. } = self;
        let source = "This page is not a canvas that Loop can read, so its pictures were sampled \
                      from the browser's screencast";
        match (frames, dropped) {
            (0, _) => None,
            (_, 0) => Some(format!("{source}. No frame is known to have been dropped.")),
            _ => Some(format!(
                "{source}. {dropped} of {frames} frames changed without a picture of their own, so \
                 a small fault that lasts one frame can be missed."
            )),
        }
    }

    fn take_before(&mut self, end: f64) -> Vec<(f64, Vec<u8>)> {
        self.fresh.drain(..self.fresh.partition_point(|(t, _)| *t < end)).collect()
    }

    /// Counts a frame that got so many pictures, and tells if something that matters went unseen.
    fn account(
        &mut self,
        frame: &Frame,
        pictures: usize,
        backdrop: String,
    ) -> Option<&'static str> {
        let is_back = backdrop == self.backdrop.0;
        // A second picture is the late one of the frame before.
        let missed_flash = is_back && self.backdrop.1 && pictures < 2;
        if pictures > 0 || self.shown.is_none() {
            (self.backdrop, self.changed) = ((backdrop, false), None);
        } else {
            self.backdrop.1 = !is_back;
            if frame.changes.iter().any(|it| matches!(it, SceneChange::Put(node) if node.visible)) {
                self.dropped += 1;
                if frame.t - *self.changed.get_or_insert(frame.t) > STARVED_SECONDS {
                    return Some("the page kept changing, and the browser sent no picture of it");
                }
            }
        }
        missed_flash.then_some("the page changed colour briefly, and the browser sent no picture")
    }

    /// The last picture, cut to the part of `area` that is in view.
    fn sample(&mut self, t: f64, area: Rect, viewport: Rect) -> Result<Sample, String> {
        if let Some(shown) = &self.shown {
            return Ok(Sample { t, picture: shown.clone(), large: None });
        }
        let (_, jpeg) = self.last.as_ref().ok_or("the browser sent no picture")?;
        let mut whole = image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg)
            .map_err(|cause| format!("a picture could not be decoded: {cause}"))?
            .into_rgb8();
        stamp::blot(&mut whole);
        let whole = DynamicImage::from(whole);
        let (x, y) = (area.x.max(viewport.x), area.y.max(viewport.y));
        let width = (area.x + area.width).min(viewport.x + viewport.width) - x;
        let height = (area.y + area.height).min(viewport.y + viewport.height) - y;
        let area = if width.min(height) < 8.0 { viewport } else { Rect { x, y, width, height } };

        let scale = whole.width() as f32 / viewport.width.max(1.0);
        let [left, top, width, height] =
            [area.x - viewport.x, area.y - viewport.y, area.width, area.height].map(|n| n * scale);
        let part = match area == viewport {
            true => whole,
            false => whole.crop_imm(left as u32, top as u32, width as u32, height as u32),
        };
        let shrink = (PICTURE_SIZE.0 / width).min(PICTURE_SIZE.1 / height).min(1.0);
        let [width, height] = [width, height].map(|side| ((side * shrink) as u32).max(1));
        let image = Arc::new(part.thumbnail_exact(width, height).into_rgb8());
        let picture = self.shown.insert(Picture { image, area, sprites: None }).clone();
        Ok(Sample { t, picture, large: Some(part.into_rgb8()) })
    }
}
