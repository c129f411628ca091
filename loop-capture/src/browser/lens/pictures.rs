//! Gives each frame its picture, from the probe or from the screencast.

use std::collections::VecDeque;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use loop_eval::{Frame, Gap, Observation, Picture, Rect, Sense};

use super::placing::Placer;
use super::screencast::{HOLD_SECONDS, Screencast};
use super::{Looked, View};

/// How long a frame waits for a picture that it is known to have.
const LONG_HOLD_SECONDS: f64 = 3.0;
/// Keeps apart the frames of pictures that have the same time.
const MOMENT: f64 = 1e-7;

pub(super) struct Pictures {
    /// Observations behind a frame whose picture may yet come.
    waiting: VecDeque<Looked>,
    screencast: Screencast,
    viewport: Rect,
    /// The probe's last picture, and its data URL.
    drawn: Option<(String, Arc<RgbImage>)>,
    /// The last picture that a frame was given.
    current: Option<Picture>,
    /// The times of frames that were given a picture that came too late for its own.
    misjudged: Vec<f64>,
}

impl Pictures {
    pub(super) fn new(is_virtual: bool) -> Self {
        Self {
            waiting: VecDeque::new(),
            screencast: Screencast::new(is_virtual),
            viewport: Rect::default(),
            drawn: None,
            current: None,
            misjudged: Vec::new(),
        }
    }

    pub(super) fn filmed(&mut self, t: f64, jpeg: &[u8]) {
        self.screencast.add(t, jpeg);
    }

    /// Takes an observation, and gives those that are complete at the real time `now`.
    pub(super) fn pass(
        &mut self,
        looked: Option<Looked>,
        now: f64,
        placer: &Placer,
    ) -> Vec<Looked> {
        self.waiting.extend(looked);
        let mut due = Vec::new();
        while let Some((observation, look)) = self.waiting.front() {
            let view = look.as_ref().and_then(|look| look.view.as_ref());
            let t = observation.time();
            let hold = if placer.awaits(t) { LONG_HOLD_SECONDS } else { HOLD_SECONDS };
            if matches!(view, Some(View::Screencast { .. })) && now < t + hold {
                break;
            }
            match self.waiting.pop_front() {
                Some((Observation::Frame(frame), look)) if frame.picture.is_none() => {
                    self.develop(frame, look, now, placer.is_pictured(t), &mut due)
                }
                other => due.extend(other),
            }
        }
        due
    }

    /// The time of the first observation that is held back.
    pub(super) fn held_since(&self) -> Option<f64> {
        self.waiting.front().map(|(observation, _)| observation.time())
    }

    pub(super) fn misjudged(&self) -> &[f64] {
        &self.misjudged
    }

    pub(super) fn note(&self) -> Option<String> {
        self.screencast.note()
    }

    fn develop(
        &mut self,
        mut frame: Frame,
        mut look: Option<super::Look>,
        now: f64,
        is_pictured: bool,
        due: &mut Vec<Looked>,
    ) {
        self.viewport = frame.viewport.unwrap_or(self.viewport);
        let view = look.as_mut().and_then(|look| look.view.take());
        if !frame.ready || !matches!(view, Some(View::Screencast { .. }) | None) {
            self.screencast.skip_to(frame.t);
        }
        let (t, ready) = (frame.t, frame.ready);
        let pictures = match view {
            // A frame of an iframe or a dialog, or one before the canvas's first draw.
            None => {
                Ok(self.current.take().filter(|_| ready).map(|it| (t, it)).into_iter().collect())
            }
            Some(View::Canvas { area, data }) => {
                self.decode(data).map(|image| vec![(t, Picture { image, area: area.into() })])
            }
            Some(View::Screencast { area, backdrop }) => {
                let next = self
                    .waiting
                    .iter()
                    .find(|(_, look)| look.as_ref().is_some_and(|look| look.view.is_some()));
                let end = next.map_or(now, |(next, _)| next.time());
                let (area, viewport) = (area.into(), self.viewport);
                self.screencast.pictures(&frame, is_pictured, end, backdrop, area, viewport)
            }
            Some(View::Lost { reason }) => Err(format!("a canvas could not be read: {reason}")),
        };
        let pictures = pictures.unwrap_or_else(|reason| {
            let gap = Gap { t, frames: 1, sense: Sense::Pixels, reason };
            due.push((Observation::Gap(gap), None));
            Vec::new()
        });
        self.current = pictures.last().map(|(_, picture)| picture.clone());
        self.misjudged.extend(pictures.first().filter(|(own, _)| *own < t).map(|_| t));
        let mut pictures = pictures.into_iter();
        frame.picture = pictures.next().map(|(_, picture)| picture);
        due.push((Observation::Frame(frame), look));
        // The compositor can paint more frames than the page does, and every picture is judged.
        let mut t = t;
        for (own, picture) in pictures {
            t = own.max(t + MOMENT);
            let frame = Frame { t, ready, picture: Some(picture), ..Frame::default() };
            let place = self.waiting.partition_point(|(other, _)| other.time() <= t);
            self.waiting.insert(place, (Observation::Frame(frame), None));
        }
    }

    fn decode(&mut self, data: Option<String>) -> Result<Arc<RgbImage>, String> {
        if let Some(data) = data.filter(|new| self.drawn.as_ref().is_none_or(|it| it.0 != *new)) {
            let bytes = data.split_once(',').and_then(|it| BASE64_STANDARD.decode(it.1).ok());
            let image = bytes.and_then(|bytes| image::load_from_memory(&bytes).ok());
            self.drawn = image.map(|image| (data, Arc::new(image.into_rgb8())));
        }
        let image = self.drawn.as_ref().map(|(_, image)| Arc::clone(image));
        image.ok_or_else(|| "a canvas's picture could not be decoded".to_owned())
    }
}
