//! Turns the pictures and steps of a screen recording into one stream of observations.

use std::collections::VecDeque;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;
use std::time::SystemTime;

use image::{ImageFormat, RgbImage};
use loop_eval::{Frame, Gap, Observation, Picture, Sense, StepPhase};
use tokio::sync::mpsc::{Receiver, Sender, channel};

use crate::film::Film;
use crate::pixels::Observer;
use crate::{Error, Recording, Sink};

/// How many pictures may wait to be judged. Beyond it the grab waits, and its rate falls.
const BACKLOG: usize = 900;
/// An unchanged picture is looked at again this often, since OCR goes by how long text has stood.
const REREAD_SECONDS: f64 = 0.25;
/// A longer time between two pictures is more than sampling.
const GAP_SECONDS: f64 = 1.0;
/// Keeps times distinct.
const MOMENT: f64 = 1e-6;

pub(super) enum Item {
    Picture { t: f64, jpeg: Vec<u8> },
    Other(Observation),
}

/// Where pictures and steps go in.
pub(super) struct Feed {
    began: SystemTime,
    sender: Sender<Item>,
}

impl Feed {
    pub(super) fn new(began: SystemTime) -> (Self, Receiver<Item>) {
        let (sender, receiver) = channel(BACKLOG);
        (Self { began, sender }, receiver)
    }

    fn time(&self, of: SystemTime) -> f64 {
        of.duration_since(self.began).unwrap_or_default().as_secs_f64()
    }

    pub(super) async fn picture(&self, taken: SystemTime, jpeg: Vec<u8>) {
        let _ = self.sender.send(Item::Picture { t: self.time(taken), jpeg }).await;
    }

    /// Tells of something that happens now.
    pub(super) async fn observe(&self, at: impl FnOnce(f64) -> Observation) {
        let _ = self.sender.send(Item::Other(at(self.time(SystemTime::now())))).await;
    }
}

/// A place in the stream.
enum Slot {
    /// A frame that the observer has yet to give.
    Awaited,
    /// A frame that is the same as the one before.
    Repeat(f64),
    Other(Observation),
}

pub(super) struct Stream<'a> {
    observer: Observer,
    film: Film,
    sink: &'a mut dyn Sink,
    /// Steps wait here for the pictures that were taken before them, which take longer to come.
    events: VecDeque<Observation>,
    slots: VecDeque<Slot>,
    /// The last picture that the observer was given: its time, its bytes and its pixels.
    read: Option<(f64, Vec<u8>, RgbImage)>,
    shown: Option<Picture>,
    /// The `expect` step that the sink is in.
    expecting: Option<usize>,
    frames: u64,
    /// The time of the last picture.
    now: f64,
}

impl<'a> Stream<'a> {
    pub(super) fn new(observer: Observer, film: Film, sink: &'a mut dyn Sink) -> Self {
        let (events, slots) = Default::default();
        let (read, shown, expecting) = Default::default();
        Self { observer, film, sink, events, slots, read, shown, expecting, frames: 0, now: 0.0 }
    }

    /// Takes all that comes. The number of an `expect` step that can end is put in `settled`.
    pub(super) async fn follow(
        &mut self,
        mut incoming: Receiver<Item>,
        settled: &AtomicUsize,
    ) -> Result<(), Error> {
        while let Some(item) = incoming.recv().await {
            match item {
                Item::Picture { t, jpeg } => self.take_picture(t, jpeg).await?,
                Item::Other(observation) => self.events.push_back(observation),
            }
            let is_step = |slot: &Slot| matches!(slot, Slot::Other(_));
            if incoming.is_empty() && (self.expecting.is_some() || self.slots.iter().any(is_step)) {
                self.flush().await?;
            }
            if let Some(step) = self.expecting.filter(|it| self.sink.expectation_settled(*it)) {
                settled.store(step, Relaxed);
            }
        }
        self.slots.extend(self.events.drain(..).map(Slot::Other));
        self.flush().await
    }

    pub(super) async fn finish(self) -> Recording {
        let width = self.read.map_or(1, |(.., image)| image.width());
        let (video, stills, mut notes) = self.film.finish(self.now, width as f32).await;
        let rate = self.frames.saturating_sub(1) as f64 / self.now.max(MOMENT);
        notes.push(format!(
            "The screen was sampled at {rate:.1} frames a second. What was shown for less than the \
             time between two of them can be missed."
        ));
        notes.extend(self.observer.note());
        Recording { duration: self.now, video, stills, notes, secrets: Vec::new() }
    }

    async fn take_picture(&mut self, t: f64, jpeg: Vec<u8>) -> Result<(), Error> {
        let t = if self.frames == 0 { t } else { t.max(self.now + MOMENT) };
        if t - self.now > GAP_SECONDS {
            self.note_gap(t);
        }
        let due = self.events.iter().take_while(|event| event.time() <= t).count();
        self.slots.extend(self.events.drain(..due).map(Slot::Other));
        (self.now, self.frames) = (t, self.frames + 1);

        let image = match self.read.take() {
            Some((read, same, image)) if same == jpeg && t - read < REREAD_SECONDS => {
                self.read = Some((read, same, image));
                self.slots.push_back(Slot::Repeat(t));
                self.deliver(Vec::new());
                return Ok(());
            }
            Some((_, same, image)) if same == jpeg => image,
            _ => decode(&jpeg)?,
        };
        self.film.push(t, &jpeg);
        self.slots.push_back(Slot::Awaited);
        let frames = self.observer.push(t, image.clone()).await?;
        self.read = Some((t, jpeg, image));
        self.deliver(frames);
        Ok(())
    }

    fn note_gap(&mut self, until: f64) {
        let rate = self.frames as f64 / self.now.max(1.0);
        let reason = format!("no picture was taken from {:.1} s to {until:.1} s", self.now);
        for (sense, frames) in
            [(Sense::Pixels, ((until - self.now) * rate) as u64), (Sense::Scene, 0)]
        {
            let gap = Gap { t: self.now, frames, sense, reason: reason.clone() };
            self.slots.push_back(Slot::Other(Observation::Gap(gap)));
        }
    }

    async fn flush(&mut self) -> Result<(), Error> {
        let frames = self.observer.flush().await?;
        self.deliver(frames);
        Ok(())
    }

    /// Puts the observer's frames in their slots, and tells the sink all that is then in order.
    fn deliver(&mut self, frames: Vec<Observation>) {
        let mut frames = frames.into_iter();
        while let Some(slot) = self.slots.pop_front() {
            let observation = match slot {
                Slot::Other(observation) => observation,
                Slot::Repeat(t) => {
                    let picture = self.shown.clone();
                    Observation::Frame(Frame { t, ready: true, picture, ..Frame::default() })
                }
                Slot::Awaited => match frames.next() {
                    Some(frame) => frame,
                    None => return self.slots.push_front(Slot::Awaited),
                },
            };
            match &observation {
                Observation::Frame(frame) => self.shown.clone_from(&frame.picture),
                Observation::Step(event) => {
                    let expects =
                        event.step.action == "expect" && event.phase == StepPhase::Started;
                    self.expecting = expects.then_some(event.step.number);
                }
                _ => {}
            }
            self.sink.observe(observation);
        }
    }
}

fn decode(jpeg: &[u8]) -> Result<RgbImage, Error> {
    let image = image::load_from_memory_with_format(jpeg, ImageFormat::Jpeg).map_err(|cause| {
        let message = format!("a picture of the screen could not be decoded: {cause}");
        Error::environment("capture_failed", message, "`loop doctor` checks ffmpeg.")
    })?;
    Ok(image.into_rgb8())
}
