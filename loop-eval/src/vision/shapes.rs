//! Following a shape from picture to picture: by its colour, or as the one thing that moves.

use std::sync::Arc;

use image::RgbImage;

use super::Sight;
use super::blobs::{self, Blob, Palette};
use crate::scene::Rect;
use loop_formula::Colour;

/// The most patches that are followed; the largest are.
const MOST_TRACKS: usize = 48;
/// How far a patch has come, in pixels, when it counts as moving.
const TRAVEL: f32 = 3.0;
/// Nouns that say a shape's form, with the share of its box that it then fills.
const FORMS: &[(&[&str], std::ops::Range<f32>)] = &[
    (&["circle", "disc", "disk"], 0.68..0.89),
    (&["square", "rectangle"], 0.89..1.01),
    (&["triangle"], 0.3..0.68),
];

/// A shape in one frame, in the units of the observations.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Figure {
    pub(crate) rect: Rect,
    pub(crate) centre: (f32, f32),
    /// The share of it that shows, against the most that has.
    pub(crate) showing: f32,
    pub(crate) colour: Option<[u8; 3]>,
}

#[derive(Debug, Clone)]
struct Track {
    blob: Blob,
    origin: (f32, f32),
    largest: f32,
    has_moved: bool,
    /// Whether it has ever had the form that the noun asks for. It may turn, or be partly hidden.
    has_form: bool,
    is_subject: bool,
}

fn gap(a: (f32, f32), b: (f32, f32)) -> f32 {
    (a.0 - b.0).hypot(a.1 - b.1)
}

#[derive(Debug)]
pub(crate) struct ShapeTracker {
    /// Nothing until the one thing that moves has been found.
    palette: Option<Palette>,
    first: Option<Arc<RgbImage>>,
    form: Option<std::ops::Range<f32>>,
    tracks: Vec<Track>,
    /// The subject as it was last seen, while it is not.
    lost: Option<Track>,
    /// Whether the search for the one thing that moves found several.
    pub(crate) is_ambiguous: bool,
}

impl ShapeTracker {
    pub(crate) fn new(colour: Option<Colour>, noun: &str) -> Self {
        let form = FORMS.iter().find(|(nouns, _)| nouns.iter().any(|known| noun.ends_with(known)));
        Self {
            palette: colour.map(Palette::named),
            first: None,
            form: form.map(|(_, fill)| fill.clone()),
            tracks: Vec::new(),
            lost: None,
            is_ambiguous: false,
        }
    }

    /// Whether it knows what to look for, so that finding nothing means something.
    pub(crate) fn is_looking(&self) -> bool {
        self.palette.is_some()
    }

    /// How many shapes of about the subject's size there are.
    pub(crate) fn count(&self) -> usize {
        let fitting = || self.tracks.iter().filter(|track| track.has_form);
        let largest = fitting().map(|track| track.blob.area).fold(0.0, f32::max);
        fitting().filter(|track| track.blob.area * 6.0 >= largest).count()
    }

    /// Takes the next picture, and gives the subject if it is there.
    pub(crate) fn see(&mut self, sight: &Sight<'_>) -> Option<Figure> {
        let image = sight.image();
        if self.palette.is_none() {
            let first = self.first.get_or_insert_with(|| Arc::clone(&sight.picture.image));
            let mover = blobs::mover(first, image, sight.samples());
            self.is_ambiguous = mover.is_err();
            if self.is_ambiguous {
                self.first = Some(Arc::clone(&sight.picture.image));
            }
            self.palette = mover.ok()?.map(Palette::near);
        }
        let mut found = blobs::find(image, self.palette.as_ref()?, sight.commonest());
        found.retain(|blob| blob.area < 0.4 * (image.width() * image.height()) as f32);
        found.sort_by(|a, b| b.area.total_cmp(&a.area));
        found.truncate(MOST_TRACKS);
        self.follow(found);
        let (area, track) = (sight.picture.area, self.choose()?);
        let (across, down) =
            (area.width / image.width() as f32, area.height / image.height() as f32);
        let Blob { rect, centre, .. } = track.blob;
        Some(Figure {
            rect: Rect {
                x: area.x + rect.x * across,
                y: area.y + rect.y * down,
                width: rect.width * across,
                height: rect.height * down,
            },
            centre: (area.x + centre.0 * across, area.y + centre.1 * down),
            showing: track.blob.area / track.largest,
            colour: Some(track.blob.colour),
        })
    }

    /// Gives each patch to the nearest track of a like size, nearest pairs first.
    fn follow(&mut self, found: Vec<Blob>) {
        let cost = |track: &Track, blob: &Blob| {
            let ratio = (track.blob.area / blob.area).max(blob.area / track.blob.area);
            (ratio < 2.0 || track.blob.rect.intersects(&blob.rect))
                .then(|| gap(track.blob.centre, blob.centre) + 4.0 * ratio.ln())
        };
        let mut pairs: Vec<(f32, usize, usize)> = Vec::new();
        for (t, track) in self.tracks.iter().enumerate() {
            pairs.extend(
                found.iter().enumerate().filter_map(|(b, blob)| Some((cost(track, blob)?, t, b))),
            );
        }
        pairs.sort_by(|a, b| a.0.total_cmp(&b.0));
        let mut old: Vec<Option<Track>> = self.tracks.drain(..).map(Some).collect();
        let mut owners: Vec<Option<Track>> = vec![None; found.len()];
        for (_, t, b) in pairs {
            if owners[b].is_none() {
                owners[b] = old[t].take();
            }
        }
        for (blob, owner) in found.into_iter().zip(owners) {
            let fresh = Track {
                blob,
                origin: blob.centre,
                largest: blob.area,
                has_moved: false,
                has_form: false,
                is_subject: false,
            };
            let mut track = Track { blob, ..owner.unwrap_or(fresh) };
            track.largest = track.largest.max(blob.area);
            track.has_moved |= gap(track.origin, blob.centre) >= TRAVEL;
            track.has_form |= blob.rect.width.min(blob.rect.height) < 10.0
                && self.form.is_some()
                && blob.fill > 0.6
                || self.form.as_ref().is_none_or(|form| form.contains(&blob.fill));
            self.tracks.push(track);
        }
        if let Some(subject) = old.into_iter().flatten().find(|track| track.is_subject) {
            // Against another patch of its colour it cannot be told apart, and is still there.
            match self
                .tracks
                .iter_mut()
                .find(|track| track.blob.rect.intersects(&subject.blob.rect))
            {
                Some(merged) => merged.is_subject = true,
                None => self.lost = Some(subject),
            }
        }
    }

    /// The subject is the largest patch that moves, or else the largest. Once it has been lost,
    /// only something like it takes its place, and not whatever else has its colour.
    fn choose(&mut self) -> Option<&Track> {
        let lost = self.lost.as_ref();
        let could_be = |track: &Track| {
            track.has_form
                && lost.is_none_or(|lost| {
                    let is_new =
                        track.largest == track.blob.area && track.origin == track.blob.centre;
                    (is_new || track.has_moved)
                        && track.blob.area * 3.0 > lost.largest
                        && track.blob.area < lost.largest * 3.0
                })
        };
        let rank = |track: &Track| {
            let weight =
                if track.has_moved { 50.0 } else { 1.0 } * if track.is_subject { 2.0 } else { 1.0 };
            track.largest * weight
        };
        let candidates = self.tracks.iter().enumerate().filter(|(_, track)| could_be(track));
        let (best, _) = candidates.max_by(|a, b| rank(a.1).total_cmp(&rank(b.1)))?;
        self.lost = None;
        self.tracks.iter_mut().enumerate().for_each(|(at, track)| track.is_subject = at == best);
        self.tracks.get(best)
    }
}
