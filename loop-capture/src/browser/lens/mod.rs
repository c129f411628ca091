//! Gives frames their pictures, and puts a recording on the virtual clock.
//!
//! The watcher's stream is in real time and has no pixels. Beside it, the probe sends a [`Look`]
//! for each frame.

mod pictures;
mod screencast;
mod virtual_time;

use std::collections::VecDeque;

use loop_eval::{Needs, Observation};
use serde::Deserialize;
use tokio::sync::mpsc::UnboundedReceiver;

use self::pictures::Pictures;
pub(super) use self::virtual_time::FRAME_RATE;
use self::virtual_time::VirtualTime;
use super::Seen;
use super::probe::WireRect;

/// What the probe says of a frame, apart from its scene.
#[derive(Debug, Default, Deserialize)]
pub(super) struct Look {
    /// How many steps the virtual clock took in it.
    steps: u64,
    view: Option<View>,
}

/// Where a frame's picture is.
#[derive(Debug, Clone, Deserialize)]
#[serde(tag = "source", rename_all = "snake_case")]
enum View {
    /// In a data URL, or without one, in that of an earlier frame.
    Canvas {
        area: WireRect,
        data: Option<String>,
    },
    /// In the screencast. `backdrop` changes when a large part of the page changes colour.
    Screencast {
        area: WireRect,
        backdrop: String,
    },
    Lost {
        reason: String,
    },
}

/// An observation, with its look if it is a frame that the probe read.
type Looked = (Observation, Option<Look>);

pub(super) struct Lens {
    incoming: UnboundedReceiver<(f64, Look)>,
    looks: VecDeque<(f64, Look)>,
    pictures: Option<Pictures>,
    time: Option<VirtualTime>,
    /// The real time up to which nothing is held back.
    pub(super) passed: f64,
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
            pictures: needs.pixels.then(|| Pictures::new(is_virtual)),
            time: is_virtual.then(VirtualTime::default),
            passed: 0.0,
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
                if let Some(pictures) = &mut self.pictures {
                    pictures.filmed(t, &jpeg);
                }
                match &mut self.time {
                    Some(time) => time.filmed(t, jpeg),
                    None => return vec![Seen::Picture { t, jpeg }],
                }
                Vec::new()
            }
        }
    }

    /// Gives all that was held back.
    pub(super) fn flush(&mut self) -> Vec<Seen> {
        let rest = self.time.as_mut().and_then(VirtualTime::rest);
        self.pass(rest, f64::INFINITY)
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
        let due = match &mut self.pictures {
            Some(pictures) => pictures.pass(looked, now),
            None => looked.into_iter().collect(),
        };
        self.passed = self.pictures.as_ref().and_then(Pictures::held_since).unwrap_or(now);
        match &mut self.time {
            Some(time) => time.retime(due, now),
            None => due.into_iter().map(|(it, _)| Seen::Observation(it)).collect(),
        }
    }
}
