//! Gives each frame its picture, from the probe or from the screencast.

use std::collections::VecDeque;
use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use image::RgbImage;
use loop_eval::{Frame, Gap, Observation, Picture, Rect, Sense, Sprite};

use super::placing::Placer;
use super::screencast::{HOLD_SECONDS, Sample, Screencast};
use crate::browser::probe::{Content, LegibleArea, Look, Looked, View};

/// How long a frame waits for a picture that it is known to have.
const LONG_HOLD_SECONDS: f64 = 3.0;
/// Keeps apart the frames of pictures that have the same time.
const MOMENT: f64 = 1e-7;
const UNDECODED: &str = "a canvas's picture could not be decoded";

pub(super) struct PictureQueue {
    /// Observations behind a frame whose picture may yet come.
    waiting: VecDeque<Looked>,
    screencast: Screencast,
    /// Whether frames keep their pictures, which are otherwise only read.
    are_wanted: bool,
    viewport: Rect,
    /// The probe's last picture, and its data URL.
    drawn: Option<(String, Arc<RgbImage>)>,
    /// The last picture that a frame was given.
    current: Option<Picture>,
    /// The times of frames that were given a picture that came too late for its own.
    misjudged: Vec<f64>,
}

impl PictureQueue {
    pub(super) fn new(is_virtual: bool, are_wanted: bool) -> Self {
        Self {
            are_wanted,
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
                Some((Observation::Frame(frame), look)) if !is_developed(&frame, look.as_ref()) => {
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
        mut look: Option<Look>,
        now: f64,
        is_pictured: bool,
        due: &mut Vec<Looked>,
    ) {
        self.viewport = frame.viewport.unwrap_or(self.viewport);
        let view = look.as_mut().and_then(|look| look.view.take());
        let is_filmed = matches!(view, Some(View::Screencast { .. }));
        if !frame.ready
            || !(is_filmed || view.is_none() && (self.are_wanted || self.current.is_some()))
        {
            self.screencast.skip_to(frame.t);
        }
        let (t, ready) = (frame.t, frame.ready);
        let (samples, Content { reads, sprites }) = match view {
            // A frame of an iframe or a dialog, or one before the canvas's first draw.
            None => {
                self.current.take_if(|_| !ready);
                frame.picture = self.current.clone().filter(|_| self.are_wanted);
                return due.push((Observation::Frame(frame), look));
            }
            Some(View::Canvas { area, data, large, content }) => {
                (self.painted(t, area.into(), data, large.as_deref()).map(|it| vec![it]), content)
            }
            Some(View::Screencast { area, backdrop, content }) => {
                let next = self
                    .waiting
                    .iter()
                    .find(|(_, look)| look.as_ref().is_some_and(|look| look.view.is_some()));
                let end = next.map_or(now, |(next, _)| next.time());
                let (area, viewport) = (area.into(), self.viewport);
                (
                    self.screencast.pictures(&frame, is_pictured, end, backdrop, area, viewport),
                    content,
                )
            }
            Some(View::Lost { reason }) => {
                (Err(format!("a canvas could not be read: {reason}")), Content::default())
            }
        };
        let samples = samples.unwrap_or_else(|reason| {
            let senses = [self.are_wanted.then_some(Sense::Pixels), reads.then_some(Sense::Scene)];
            for (sense, frames) in senses.into_iter().flatten().zip([1, 0]) {
                due.push((
                    Observation::Gap(Gap { t, frames, sense, reason: reason.clone() }),
                    None,
                ));
            }
            Vec::new()
        });
        self.misjudged.extend(samples.first().filter(|it| it.t < t).map(|_| t));
        let sprite = |(x, y, width, height, sheet, look)| Sprite {
            rect: Rect { x, y, width, height },
            sheet,
            look,
        };
        let sprites: Option<Arc<[Sprite]>> =
            sprites.map(|all| all.into_iter().map(sprite).collect());
        self.current = None;
        let mut parts = samples.into_iter().map(|Sample { t, picture, large }| {
            let legible = reads.then_some(LegibleArea { area: picture.area, image: large });
            let picture = self.current.insert(Picture { sprites: sprites.clone(), ..picture });
            (t, self.are_wanted.then(|| picture.clone()), legible)
        });
        if let (Some((_, picture, legible)), Some(look)) = (parts.next(), &mut look) {
            (frame.picture, look.legible) = (picture, legible);
        }
        due.push((Observation::Frame(frame), look));
        // The compositor can paint more frames than the page does, and every picture is judged.
        let mut t = t;
        for (own, picture, legible) in parts {
            t = own.max(t + MOMENT);
            let frame = Frame { t, ready, picture, ..Frame::default() };
            let place = self.waiting.partition_point(|(other, _)| other.time() <= t);
            let look = Look { legible, ..Look::default() };
            self.waiting.insert(place, (Observation::Frame(frame), Some(look)));
        }
    }

    /// What the probe painted.
    fn painted(
        &mut self,
        t: f64,
        area: Rect,
        data: Option<String>,
        large: Option<&str>,
    ) -> Result<Sample, String> {
        if let Some(data) = data.filter(|new| self.drawn.as_ref().is_none_or(|it| it.0 != *new)) {
            self.drawn = decode(&data).map(|image| (data, Arc::new(image)));
        }
        let image = self.drawn.as_ref().map(|(_, image)| Arc::clone(image));
        let image = image.or_else(|| (!self.are_wanted).then(Arc::default));
        let image = image.ok_or(UNDECODED)?;
        let large = large.map(|it| decode(it).ok_or(UNDECODED)).transpose()?;
        Ok(Sample { t, picture: Picture { image, area, sprites: None }, large })
    }
}

fn is_developed(frame: &Frame, look: Option<&Look>) -> bool {
    frame.picture.is_some() || look.is_some_and(|look| look.legible.is_some())
}

/// The picture in a data URL.
fn decode(data: &str) -> Option<RgbImage> {
    let bytes = BASE64_STANDARD.decode(data.split_once(',')?.1).ok()?;
    Some(image::load_from_memory(&bytes).ok()?.into_rgb8())
}
