//! Matches frames with their pictures, and puts a recording on the virtual clock.

use std::collections::VecDeque;

use loop_eval::{Needs, Observation};
use serde::Serialize;
use tokio::sync::mpsc::UnboundedReceiver;

use super::placing::Placer;
use super::queue::PictureQueue;
use super::virtual_time::VirtualTime;
use crate::browser::probe::{LegibleArea, Look, Looked};
use crate::browser::watching::Seen;
use crate::film::stamp;

/// What the page must be told of its pictures.
#[derive(Debug, Clone, Copy, Serialize)]
#[serde(rename_all = "snake_case")]
pub(crate) enum Cue {
    /// One has come, with this stamp if that can be read. The virtual clock waits for this.
    Pictured(Option<u16>),
    /// That of the last change has not, and the browser takes none until something is painted.
    Missing,
}

pub(crate) struct PictureMatcher {
    incoming: UnboundedReceiver<(f64, Look)>,
    looks: VecDeque<(f64, Look)>,
    placer: Placer,
    pictures: Option<PictureQueue>,
    time: Option<VirtualTime>,
    /// For each frame that has been given out, what must be read of it.
    pub(crate) legible: VecDeque<Option<LegibleArea>>,
    /// The real time up to which nothing is held back.
    pub(crate) passed: f64,
    /// What the page has yet to be told.
    pub(crate) cue: Option<Cue>,
}

impl PictureMatcher {
    /// Each look must come before the frame that has its time.
    pub(crate) fn new(
        incoming: UnboundedReceiver<(f64, Look)>,
        needs: &Needs,
        is_virtual: bool,
    ) -> Self {
        Self {
            incoming,
            looks: VecDeque::new(),
            placer: Placer::new(is_virtual),
            pictures: (needs.pixels || needs.ocr)
                .then(|| PictureQueue::new(is_virtual, needs.pixels)),
            legible: VecDeque::new(),
            time: is_virtual.then(VirtualTime::default),
            passed: 0.0,
            cue: None,
        }
    }

    /// Takes the next thing from the page, and gives what is now complete.
    pub(crate) fn take(&mut self, seen: Seen) -> Vec<Seen> {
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
    pub(crate) fn end(&mut self) -> Vec<Seen> {
        let rest = self.time.as_mut().and_then(VirtualTime::rest);
        rest.map(|(rest, look)| (rest.time(), (rest, look)))
            .map_or_else(Vec::new, |(now, looked)| self.pass(Some(looked), now))
    }

    /// Whether the picture of the last frame is likely to be on its way.
    pub(crate) fn awaits_picture(&self) -> bool {
        self.placer.awaits_last()
    }

    /// Gives all that was held back.
    pub(crate) fn flush(&mut self) -> Vec<Seen> {
        self.pass(None, f64::INFINITY)
    }

    /// Each time from which the picture on show is not known to be its frame's, until the next.
    pub(crate) fn unpictured(&self) -> impl Iterator<Item = f64> {
        let misjudged = self.pictures.iter().flat_map(PictureQueue::misjudged);
        let real = self.placer.unpictured().chain(misjudged.copied());
        real.map(|t| self.time.as_ref().map_or(t, |time| time.at(t)))
    }

    /// The length of a recording that took so many real seconds.
    pub(crate) fn duration(&self, real: f64) -> f64 {
        self.time.as_ref().map_or(real, VirtualTime::duration)
    }

    /// What the user should know about the pictures.
    pub(crate) fn note(&self) -> Option<String> {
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
        self.passed = self.pictures.as_ref().and_then(PictureQueue::held_since).unwrap_or(now);
        match &mut self.time {
            Some(time) => time.retime(due, placed, self.passed),
            None => {
                let pictures = placed.into_iter().map(|(t, jpeg)| Seen::Picture { t, jpeg });
                due.into_iter().map(|(it, _)| Seen::Observation(it)).chain(pictures).collect()
            }
        }
    }
}
