//! Matches frames with their pictures, and puts a recording on the virtual clock.
//!
//! The watcher's stream is in real time and has no pixels. Beside it, the probe sends a [`Look`]
//! for each frame.

mod pictures;
mod placing;
mod screencast;
mod virtual_time;

use std::collections::VecDeque;

use loop_eval::{Needs, Observation};
use serde::{Deserialize, Serialize};
use tokio::sync::mpsc::UnboundedReceiver;

use self::pictures::Pictures;
pub(super) use self::placing::OVERDUE_SECONDS;
use self::placing::Placer;
pub(super) use self::virtual_time::FRAME_RATE;
use self::virtual_time::VirtualTime;
use super::Seen;
use super::probe::WireRect;
use super::transcriber::Legible;
use crate::film::stamp;

/// What follows the probe in a page that is filmed.
pub(super) const STAMPING: &str = "startStamps();";

/// What the probe says of a frame, apart from its scene.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Look {
    /// How many steps the virtual clock took in it.
    steps: u64,
    view: Option<View>,
    /// The number that its picture shows.
    stamp: Option<u16>,
    /// Whether it changed without getting a number of its own.
    #[serde(default)]
    unstamped: bool,
    /// On the real clock, whether a canvas was drawn on.
    redrawn: Option<bool>,
    #[serde(skip)]
    legible: Option<Legible>,
}

impl Look {
    /// Adds what was painted later, or by another document in the same frame.
    pub(super) fn join(&mut self, other: Self) {
        self.steps += other.steps;
        self.view = other.view.or(self.view.take());
        self.stamp = other.stamp.or(self.stamp);
        self.unstamped |= other.unstamped;
        self.redrawn = other.redrawn.max(self.redrawn);
    }
}

/// Where a frame's picture is.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "source", rename_all = "snake_case")]
enum View {
    /// In a data URL, or without one, in that of an earlier frame.
    Canvas {
        area: WireRect,
        data: Option<String>,
        /// The same at full size, if it may have new text.
        large: Option<String>,
        #[serde(flatten)]
        content: Content,
    },
    /// In the screencast. `backdrop` changes when a large part of the page changes colour.
    Screencast {
        area: WireRect,
        backdrop: String,
        #[serde(flatten)]
        content: Content,
    },
    Lost {
        reason: String,
    },
}

/// Its box, its sheet and its look.
type WireSprite = (f32, f32, f32, f32, u32, u32);

/// What the probe knows of the things in a picture.
#[derive(Debug, Clone, Default, Deserialize)]
struct Content {
    /// Whether it may have text that only its pixels show.
    reads: bool,
    /// The box, the sheet and the look of each.
    sprites: Option<Vec<WireSprite>>,
}

/// What the page must be told of its pictures.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(super) enum Cue {
    /// One has come, with this stamp if that can be read. The virtual clock waits for this.
    Pictured(Option<u16>),
    /// That of the last change has not, and the browser takes none until something is painted.
    Missing,
}

/// An observation, with its look if it is a frame that the probe read.
type Looked = (Observation, Option<Look>);

pub(super) struct Lens {
    incoming: UnboundedReceiver<(f64, Look)>,
    looks: VecDeque<(f64, Look)>,
    placer: Placer,
    pictures: Option<Pictures>,
    time: Option<VirtualTime>,
    /// For each frame that has been given out, what must be read of it.
    pub(super) legible: VecDeque<Option<Legible>>,
    /// The real time up to which nothing is held back.
    pub(super) passed: f64,
    /// What the page has yet to be told.
    pub(super) cue: Option<Cue>,
}

impl Lens {
    /// Each look must come before the frame that has its time.
    pub(super) fn new(
        incoming: UnboundedReceiver<(f64, Look)>,
        needs: &Needs,
        is_virtual: bool,
    ) -> Self {
        Self {
            incoming,
            looks: VecDeque::new(),
            placer: Placer::new(is_virtual),
            pictures: (needs.pixels || needs.ocr).then(|| Pictures::new(is_virtual, needs.pixels)),
            legible: VecDeque::new(),
            time: is_virtual.then(VirtualTime::default),
            passed: 0.0,
            cue: None,
        }
    }

    /// Takes the next thing from the page, and gives what is now complete.
    pub(super) fn take(&mut self, seen: Seen) -> Vec<Seen> {
        match seen {
            Seen::Observation(observation) => {
                let now = observation.time();
                let look = self.look_of(&observation);
                let looked = match &mut self.time {
                    Some(time) => time.fold((observation, look)),
                    None => Some((observation, look)),
                };
                self.pass(looked, now)
            }
            Seen::Picture { t, jpeg } => {
                let stamp = stamp::read(&jpeg);
                self.cue = self.time.is_some().then_some(Cue::Pictured(stamp));
                self.placer.filmed(t, stamp, jpeg);
                Vec::new()
            }
        }
    }

    /// Takes the end of the observations, and gives what is now complete.
    pub(super) fn end(&mut self) -> Vec<Seen> {
        let rest = self.time.as_mut().and_then(VirtualTime::rest);
        rest.map(|(rest, look)| (rest.time(), (rest, look)))
            .map_or_else(Vec::new, |(now, looked)| self.pass(Some(looked), now))
    }

    /// Whether the picture of the last frame is likely to be on its way.
    pub(super) fn awaits_picture(&self) -> bool {
        self.placer.awaits_last()
    }

    /// Gives all that was held back.
    pub(super) fn flush(&mut self) -> Vec<Seen> {
        self.pass(None, f64::INFINITY)
    }

    /// Each time from which the picture on show is not known to be its frame's, until the next.
    pub(super) fn unpictured(&self) -> impl Iterator<Item = f64> {
        let misjudged = self.pictures.iter().flat_map(Pictures::misjudged);
        let real = self.placer.unpictured().chain(misjudged.copied());
        real.map(|t| self.time.as_ref().map_or(t, |time| time.at(t)))
    }

    /// The length of a recording that took so many real seconds.
    pub(super) fn duration(&self, real: f64) -> f64 {
        self.time.as_ref().map_or(real, VirtualTime::duration)
    }

    /// What the user should know about the pictures.
    pub(super) fn note(&self) -> Option<String> {
        self.pictures.as_ref()?.note()
    }

    fn look_of(&mut self, observation: &Observation) -> Option<Look> {
        while let Ok(look) = self.incoming.try_recv() {
            self.looks.push_back(look);
        }
        let is_due = self.looks.front().is_some_and(|(t, _)| *t <= observation.time());
        is_due.then(|| self.looks.pop_front())?.map(|(_, look)| look)
    }

    fn pass(&mut self, looked: Option<Looked>, now: f64) -> Vec<Seen> {
        if let Some((Observation::Frame(frame), Some(look))) = &looked {
            self.placer.frame(frame.t, look);
        }
        let placed = self.placer.place(now);
        self.cue = self.placer.misses_last(now).then_some(Cue::Missing);
        let mut due = match &mut self.pictures {
            Some(pictures) => {
                placed.iter().for_each(|(t, jpeg)| pictures.filmed(*t, jpeg));
                pictures.pass(looked, now, &self.placer)
            }
            None => looked.into_iter().collect(),
        };
        for (observation, look) in &mut due {
            if let Observation::Frame(frame) = observation {
                frame.is_redrawn = look.as_ref().and_then(|look| look.redrawn);
                self.legible.push_back(look.as_mut().and_then(|look| look.legible.take()));
            }
        }
        self.passed = self.pictures.as_ref().and_then(Pictures::held_since).unwrap_or(now);
        match &mut self.time {
            Some(time) => time.retime(due, placed, self.passed),
            None => {
                let pictures = placed.into_iter().map(|(t, jpeg)| Seen::Picture { t, jpeg });
                due.into_iter().map(|(it, _)| Seen::Observation(it)).chain(pictures).collect()
            }
        }
    }
}
