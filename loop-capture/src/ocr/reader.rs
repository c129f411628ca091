//! Follows the lines of a stream of pictures, and has the new ones read in batches.

use std::sync::Arc;

use super::area::Area;
use super::crop::Crop;
use super::edges::Edges;
use super::engine::Engine;
use super::layout::{self, Strip};
use super::lines::{PictureText, TextLine};
use super::memory::Memory;
use super::raster::Raster;
use super::spot::{self, Spot};
use crate::Error;
use crate::size::{even, fit};

/// Larger pictures are reduced to this before they are read.
const LARGEST: (u32, u32) = (1920, 1200);
/// An engine takes long to start, so it is called once this many lines or pictures are waiting.
const BATCH_LINES: usize = 96;
const BATCH_PICTURES: usize = 600;

/// The size at which a picture is read.
pub(crate) fn reading_size(size: (u32, u32)) -> (u32, u32) {
    even(fit(size, LARGEST))
}

pub(crate) struct TextReader {
    engine: Box<dyn Engine>,
    edges: Edges,
    memory: Memory,
    previous: Raster,
    spare: Vec<u8>,
    spots: Arc<[Spot]>,
    /// The time, the bounds and the lines of each picture that has not been given back.
    waiting: Vec<(f64, Area, Arc<[Spot]>)>,
    given: Vec<TextLine>,
}

impl TextReader {
    pub(crate) fn new(engine: Box<dyn Engine>) -> Self {
        Self {
            engine,
            edges: Edges::default(),
            memory: Memory::default(),
            previous: Raster::default(),
            spare: Vec::new(),
            spots: Arc::default(),
            waiting: Vec::new(),
            given: Vec::new(),
        }
    }

    pub(crate) fn note(&self) -> String {
        self.engine.note()
    }

    /// The buffer of a picture that is no longer needed.
    pub(crate) fn spare_buffer(&mut self) -> Vec<u8> {
        std::mem::take(&mut self.spare)
    }

    /// Takes the picture at `t`, and gives the pages of the earliest ones that have been read.
    pub(crate) async fn push(
        &mut self,
        t: f64,
        picture: Raster,
    ) -> Result<Vec<PictureText>, Error> {
        let is_first = picture.area() != self.previous.area();
        if self.edges.update(&picture, &self.previous) {
            let since = if is_first { f64::NEG_INFINITY } else { t };
            let strips = layout::find(&self.edges, &picture).into_iter();
            self.spots = strips.filter_map(|strip| self.spot(strip, &picture, since)).collect();
        }
        self.waiting.push((t, picture.area(), Arc::clone(&self.spots)));
        self.spare = std::mem::replace(&mut self.previous, picture).bytes;
        let unread = self.memory.unread.len();
        if (1..BATCH_LINES).contains(&unread) && self.waiting.len() < BATCH_PICTURES {
            return Ok(Vec::new());
        }
        self.flush().await
    }

    /// Gives the pages of all the pictures that are waiting.
    pub(crate) async fn flush(&mut self) -> Result<Vec<PictureText>, Error> {
        let unread = std::mem::take(&mut self.memory.unread);
        if !unread.is_empty() {
            let images = unread.iter().map(|sample| Arc::clone(&sample.crop.image)).collect();
            for (sample, reading) in unread.iter().zip(self.engine.read(images).await?) {
                tracing::trace!(?reading, area = ?sample.crop.area, "read a line");
                sample.reading.get_or_init(|| reading);
            }
        }
        let pages = self.waiting.drain(..).map(|(t, bounds, spots)| {
            let lines = spot::lines(&spots, t, bounds);
            let is_new = lines != self.given;
            self.given = lines;
            PictureText { t, lines: is_new.then(|| self.given.clone()) }
        });
        Ok(pages.collect())
    }

    fn spot(&mut self, strip: Strip, picture: &Raster, since: f64) -> Option<Spot> {
        let same = self
            .spots
            .iter()
            .find(|old| old.strip.area == strip.area && old.strip.slant == strip.slant);
        if let Some(same) = same.filter(|_| !self.edges.has_changed(strip.area)) {
            return Some(same.clone());
        }
        let crop = match strip.slant.map(|it| it.levelled(picture)) {
            Some((level, area)) => Crop::cut(&Strip { area, ..strip }, &level),
            None => Crop::cut(&strip, picture),
        };
        let crop = crop.filter(|it| strip.ground.is_plain || it.strokes() >= 3)?;
        let area = if strip.slant.is_some() { strip.area } else { crop.area };
        let earlier = self.spots.iter().find(|old| {
            old.area.overlap(area).size() > 0
                && (old.area.width() - area.width()).abs() <= 2
                && (old.area.height() - area.height()).abs() <= 2
        });
        let since = earlier.map_or(since, |old| old.since);
        Some(Spot { strip, area, sample: self.memory.recall(crop), since })
    }
}
