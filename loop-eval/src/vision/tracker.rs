//! The things of a recording, each followed from frame to frame.

use std::sync::Arc;

use rustc_hash::FxHashMap;

use super::figure::{Figure, FigureKind, gap};
use super::likeness::Likeness;
use super::outline::ShapeForm;
use super::pieces::FAINT;
use super::player::PlayerFinder;
use super::track::{Absence, Track};
use super::{PictureMetrics, distance, shapes};
use crate::observation::Picture;
use crate::scene::Rect;

/// For how many seconds a thing that has gone may come back as itself.
const RETURN: f64 = 2.5;
/// For how long one is taken to be there though it cannot be made out.
const MERGED: f64 = 1.5;
/// The share of the picture from which a sprite is its backdrop.
const BACKDROP: f32 = 0.45;

/// The most things that are remembered after they have gone.
const MOST_GONE: usize = 300;

#[derive(Debug, Default)]
pub(crate) struct Tracker {
    /// Those that are shown, and those that have lately gone.
    pub(crate) tracks: Vec<Track>,
    pub(crate) player_finder: PlayerFinder,
    pub(crate) likenesses: Vec<Likeness>,
    pub(crate) area: Rect,
    is_game: bool,

    /// Whether anything but text has been looked for.
    pub(crate) has_looked: bool,
    /// The latest picture and its figures, and the latest lines.
    picture: Option<Picture>,
    figures: Vec<Figure>,
    lines: Vec<Figure>,
    /// The picture in which each track was last made out.
    portraits: FxHashMap<u64, Picture>,
    forms: FxHashMap<u32, Option<ShapeForm>>,
    last_id: u64,
}

impl Tracker {
    pub(crate) fn new(is_game: bool) -> Self {
        Self { is_game, ..Self::default() }
    }

    /// Takes a frame: its picture, its lines of text if they changed, and whether it is a clip's last.
    pub(crate) fn see(
        &mut self,
        t: f64,
        area: Rect,
        sight: Option<&PictureMetrics<'_>>,
        lines: Option<Vec<Figure>>,
        is_last: bool,
    ) {
        self.area = sight.map_or(area, |it| it.picture.area);
        self.lines = lines.unwrap_or(std::mem::take(&mut self.lines));
        // A drawing is sometimes read as a few letters.
        self.lines.retain(|it| !matches!(&it.kind, FigureKind::Line { text, confidence } if *confidence < 0.8 && text.chars().count() <= 3 && it.rect.height > 0.15 * self.area.height));
        let is_same = |old: &Picture, new: &Picture| {
            old.sprites == new.sprites
                && (Arc::ptr_eq(&old.image, &new.image) || old.image == new.image)
        };
        if let Some(sight) =
            sight.filter(|it| !self.picture.as_ref().is_some_and(|old| is_same(old, it.picture)))
        {
            (self.figures, self.picture, self.has_looked) =
                (self.find(sight), Some(sight.picture.clone()), true);
        }
        let lines =
            self.lines.iter().map(|it| sight.map_or(it.clone(), |sight| sight.as_text(it.clone())));
        let figures =
            self.figures.iter().filter(|it| !self.is_letter(it)).cloned().chain(lines).collect();
        self.follow(t, figures, sight);
        self.player_finder.see(t, &self.tracks, self.area);
        self.tracks.iter_mut().filter(|_| is_last).for_each(|it| it.settle(self.area));
    }

    pub(crate) fn shown(&self) -> impl Iterator<Item = &Track> {
        self.tracks.iter().filter(|it| it.is_shown)
    }

    /// Whether a figure is a part of a line that was read.
    fn is_letter(&self, figure: &Figure) -> bool {
        let is_words = |it: &&Figure| matches!(&it.kind, FigureKind::Line { text, confidence } if *confidence >= 0.4 && text.chars().count() > 1);
        let is_in = |own: &Figure, line: &Figure| {
            own.rect.share_in(&line.rect.grown(line.rect.height / 6.0)) > 0.95
        };
        // One sprite that looks like a word is still a sprite.
        let is_one_of_several = |line: &Figure| {
            !matches!(figure.kind, FigureKind::Sprite { .. })
                || self.figures.iter().filter(|it| is_in(it, line)).count() > 1
        };
        let holds = |line: &Figure| is_in(figure, line) && is_one_of_several(line);
        matches!(figure.kind, FigureKind::Piece { .. } | FigureKind::Sprite { .. })
            && self.lines.iter().filter(is_words).any(holds)
    }

    fn find(&mut self, sight: &PictureMetrics<'_>) -> Vec<Figure> {
        let area = sight.picture.area;
        let sprites = sight.picture.sprites.iter().flat_map(|all| all.iter());
        let sprites = sprites
            .filter(|it| area.share_in(&it.rect) < BACKDROP && it.rect.width < 0.95 * area.width);
        let sprites = sprites.filter(|it| it.rect.width.max(it.rect.height) >= 3.0 * sight.unit());
        let mut figures: Vec<Figure> = sprites
            .map(|it| {
                let figure = sight.as_sprite(Figure::boxed(
                    FigureKind::Sprite { sheet: it.sheet, look: it.look },
                    it.rect,
                ));
                let is_plain = it.rect.share_in(&area) > 0.99
                    && figure.area > 0.3 * it.rect.width * it.rect.height;
                if is_plain && self.forms.len() < 4096 {
                    self.forms.entry(it.look).or_insert_with(|| sight.form_of(&figure));
                }
                Figure { form: self.forms.get(&it.look).copied().flatten(), ..figure }
            })
            .collect();
        // A game that paints its frames by itself, or through a filter, draws nothing but a backdrop.
        let has_sprites =
            self.tracks.iter().any(|it| matches!(it.figure.kind, FigureKind::Sprite { .. }));
        if figures.is_empty() && !(has_sprites && sight.picture.sprites.is_some()) {
            figures = shapes::find(sight, self.is_game);
        }
        figures.extend(self.likenesses.iter_mut().filter_map(|it| it.find(sight)));
        figures
    }

    fn follow(&mut self, t: f64, figures: Vec<Figure>, sight: Option<&PictureMetrics<'_>>) {
        self.tracks
            .iter_mut()
            .for_each(|it| it.absence = it.absence.filter(|it| it.back.is_none()));
        let gone = self.tracks.iter().filter(|it| !it.is_shown).count();
        let patience = if gone > MOST_GONE { 0.3 } else { RETURN };
        self.tracks.retain(|it| {
            it.is_shown || t - it.last().t <= patience || self.player_finder.has(it.id)
        });
        let owners = self.pair(t, &figures);
        let (known, scroll) = (self.tracks.len(), self.player_finder.scroll());
        let mut is_seen = vec![false; known];
        let mut portraits = FxHashMap::default();
        for (figure, owner) in figures.into_iter().zip(owners) {
            let id = match owner {
                Some(at) if self.is_undrawn(&self.tracks[at], &figure, sight) => continue,
                Some(at) => {
                    let track = &mut self.tracks[at];
                    let is_on_path = is_on_path(track, &figure, t);
                    track.absence.iter_mut().for_each(|it| it.back = Some((t, is_on_path)));
                    track.see(t, figure, self.area, scroll);
                    is_seen[at] = true;
                    track.id
                }
                None if figure.area == 0.0 => continue,
                None => {
                    self.last_id += 1;
                    self.tracks.push(Track::new(self.last_id, t, figure));
                    self.last_id
                }
            };
            portraits.extend(sight.map(|it| (id, it.picture.clone())));
        }
        let lost: Vec<usize> = (0..known).filter(|at| !is_seen[*at]).collect();
        let were_shown = self.tracks[..known]
            .iter()
            .filter(|it| it.is_shown && it.figure.text().is_none())
            .count();
        let newly = lost
            .iter()
            .filter(|at| self.tracks[**at].is_shown && self.tracks[**at].figure.text().is_none())
            .count();
        let is_general = were_shown >= 3 && newly * 10 >= were_shown * 8
            || sight.is_some_and(PictureMetrics::is_black) && were_shown > 1;
        for at in lost {
            let track = &self.tracks[at];
            let portrait = self.portraits.remove(&track.id);
            if !track.is_shown {
                self.tracks[at].absence.iter_mut().for_each(|it| it.frames += 1);
            } else if self.is_written_over(track, t) {
                self.tracks[at].lose(self.area, None);
            } else if sight
                .zip(portrait.as_ref())
                .is_some_and(|(now, then)| self.lingers(track, t, now, then))
            {
                portraits.extend(portrait.map(|it| (track.id, it)));
                self.tracks[at].is_merged = true;
            } else {
                let is_faint =
                    matches!(track.figure.kind, FigureKind::Piece { .. } | FigureKind::Group)
                        && track.strongest() < f32::from(FAINT);
                let is_excused = is_faint
                    || track.is_leaving(t, self.area)
                    || track.is_merged && t - track.last().t > MERGED;
                let near = track.expected(t).grown(0.012 * self.area.width);
                let is_met = |other: &Track| {
                    let is_closing =
                        gap(other.velocity(), track.velocity()) > 0.02 * self.area.width;
                    other.id != track.id
                        && other.last().t >= track.last().t
                        && other.figure.rect.intersects(&near)
                        && is_closing
                };
                let is_on_contact = self.tracks.iter().any(is_met);
                let absence = Absence { is_on_contact, is_general, ..Absence::of(track, t) };
                self.tracks[at].lose(self.area, Some(absence).filter(|_| !is_excused));
            }
        }
        self.portraits = portraits;
    }

    /// The track of each figure. The likeliest pairs are made first, and those that are shown before any.
    fn pair(&self, t: f64, figures: &[Figure]) -> Vec<Option<usize>> {
        let mut order: Vec<usize> = (0..figures.len()).collect();
        order.sort_by(|a, b| figures[*a].rect.centre().0.total_cmp(&figures[*b].rect.centre().0));
        let mut pairs: Vec<(bool, f32, usize, usize)> = Vec::new();
        for (at, track) in self.tracks.iter().enumerate() {
            let (expected, was) = (track.expected(t), track.figure.rect.centre().0);
            let reach = match self.player_finder.has(track.id) {
                true => self.area.width,
                false => (2.0 * track.figure.size()).max(0.12 * self.area.width),
            };
            let (low, high) =
                (expected.centre().0.min(was) - reach, expected.centre().0.max(was) + reach);
            let near =
                order[order.partition_point(|it| figures[*it].rect.centre().0 < low)..].iter();
            for own in near.take_while(|it| figures[**it].rect.centre().0 <= high) {
                let cost = cost(track, expected, &figures[*own], reach);
                let is_back = || {
                    self.player_finder.has(track.id)
                        || is_on_path(track, &figures[*own], t)
                        || self.is_unique(track)
                };
                pairs.extend(
                    cost.filter(|_| track.is_shown || is_back())
                        .map(|cost| (!track.is_shown, cost, at, *own)),
                );
            }
        }
        pairs.sort_by(|a, b| a.0.cmp(&b.0).then(a.1.total_cmp(&b.1)));
        let (mut owners, mut is_taken) =
            (vec![None; figures.len()], vec![false; self.tracks.len()]);
        for (.., track, figure) in pairs {
            if owners[figure].is_none() && !std::mem::replace(&mut is_taken[track], true) {
                owners[figure] = Some(track);
            }
        }
        owners
    }

    fn is_unique(&self, track: &Track) -> bool {
        let is_alike = |it: &&Track| match (&it.figure.kind, &track.figure.kind) {
            (FigureKind::Sprite { look, .. }, FigureKind::Sprite { look: own, .. }) => look == own,
            _ => it.figure.has_tint_of(&track.figure),
        };
        !track.figure.is_text() && self.tracks.iter().filter(is_alike).count() == 1
    }

    /// Whether a sprite is drawn, and nothing of it shows: it is transparent, or under the backdrop.
    fn is_undrawn(
        &self,
        track: &Track,
        figure: &Figure,
        sight: Option<&PictureMetrics<'_>>,
    ) -> bool {
        let (FigureKind::Sprite { .. }, Some(sight)) = (&figure.kind, sight) else {
            return false;
        };
        let (old, whole) = (&track.figure, figure.rect.width * figure.rect.height);
        let is_left = |ink: &[u8; 3]| {
            sight.colours_in(figure.rect, 9).iter().filter(|it| distance(**it, *ink) < 30).count()
                > 4
        };
        let has_shown = old.area > 0.3 * old.rect.width * old.rect.height;
        let all = sight.picture.sprites.iter().flat_map(|it| it.iter());
        let mut later = all.skip_while(|it| it.rect != figure.rect).skip(1);
        let is_behind = later.any(|it| {
            figure.rect.share_in(&it.rect) > 0.6 && self.area.share_in(&it.rect) < BACKDROP
        });
        (has_shown || !track.is_shown)
            && !is_behind
            && figure.area < 0.04 * whole
            && !old.inks.iter().take(1).any(is_left)
    }

    /// Whether a piece has turned out to be a letter.
    fn is_written_over(&self, track: &Track, t: f64) -> bool {
        let holds = |it: &Track| {
            it.figure.kind == FigureKind::Writing
                && it.last().t == t
                && track.figure.rect.share_in(&it.figure.rect.grown(it.figure.rect.height / 3.0))
                    > 0.8
        };
        self.is_letter(&track.figure)
            || matches!(track.figure.kind, FigureKind::Piece { .. }) && self.shown().any(holds)
    }

    /// Whether a thing that cannot be made out is still there, by its pixels.
    fn lingers(&self, track: &Track, t: f64, now: &PictureMetrics<'_>, then: &Picture) -> bool {
        let (figure, Some(then)) = (&track.figure, PictureMetrics::new(then)) else { return false };
        match figure.kind {
            FigureKind::Sprite { .. } | FigureKind::Element => false,
            FigureKind::Line { .. } | FigureKind::Picture(_) => {
                let is_replaced = self.shown().any(|it| {
                    it.last().t == t
                        && it.figure.text().is_some()
                        && figure.rect.share_in(&it.figure.rect) > 0.3
                });
                let pairs = then
                    .colours_in(figure.rect, 40)
                    .into_iter()
                    .zip(now.colours_in(figure.rect, 40));
                let inked = pairs.filter(|(old, _)| {
                    f32::from(distance(*old, figure.ground)) > figure.strength / 2.0
                });
                let (all, kept) = inked.fold((0, 0), |(all, kept), (old, new)| {
                    (
                        all + 1,
                        kept + usize::from(f32::from(distance(old, new)) < figure.strength / 3.0),
                    )
                });
                !(is_replaced && figure.text().is_some()) && kept * 10 > all * 7
            }
            FigureKind::Piece { .. } | FigureKind::Group | FigureKind::Writing => {
                let around = track.expected(t).grown(0.2 * figure.size() + 2.0 * now.unit());
                let is_left = |ink: &[u8; 3]| {
                    now.excess(around, *ink, figure.ground)
                        > 0.4 * then.excess(figure.rect, *ink, figure.ground).max(1.0)
                };
                t - track.last().t <= MERGED && figure.inks.iter().take(2).any(is_left)
            }
        }
    }
}

/// How unlikely it is that a figure is a track's. Nothing if it cannot be.
fn cost(track: &Track, expected: Rect, new: &Figure, reach: f32) -> Option<f32> {
    let old = &track.figure;
    let far = gap(expected.centre(), new.rect.centre())
        .min(gap(old.rect.centre(), new.rect.centre()) + 1.0);
    let [a, b] = [old.rect, new.rect].map(|it| it.width * it.height);
    let (ratio, touches) =
        ((a / b).max(b / a), expected.intersects(&new.rect) || old.rect.intersects(&new.rect));
    let is_in_place = expected.share_in(&new.rect).min(new.rect.share_in(&expected)) > 0.5;
    let unlike = match (&old.kind, &new.kind) {
        _ if far > reach || !track.is_shown && ratio > 2.5 && !old.is_text() => return None,
        (FigureKind::Sprite { look, .. }, FigureKind::Sprite { look: other, .. })
            if look == other && (touches || ratio < 2.0) =>
        {
            0.0
        }
        (FigureKind::Sprite { sheet, .. }, FigureKind::Sprite { sheet: other, .. })
            if sheet == other && ratio < 2.0 && (touches || old.has_tint_of(new)) =>
        {
            6.0
        }
        (FigureKind::Sprite { .. }, FigureKind::Sprite { .. })
            if is_in_place || ratio < 1.5 && !track.is_shown && old.has_tint_of(new) =>
        {
            12.0
        }
        (FigureKind::Piece { .. }, FigureKind::Piece { .. })
        | (FigureKind::Group, FigureKind::Group)
        | (FigureKind::Writing, FigureKind::Writing)
            if (touches || ratio < 2.0) && old.has_tint_of(new) =>
        {
            0.0
        }

        (FigureKind::Picture(name), FigureKind::Picture(other)) if name == other => 0.0,
        (FigureKind::Line { text, .. }, FigureKind::Line { text: other, .. }) if text == other => {
            0.0
        }
        (
            FigureKind::Line { text, confidence },
            FigureKind::Line { text: other, confidence: sure },
        ) if touches && track.is_shown => {
            let is_forming = track.entrance.is_none() && track.last().t - track.born < 0.3
                || confidence.min(*sure) < 0.6;
            (is_forming || is_same_line(text, other)).then_some(10.0)?
        }
        _ => return None,
    };
    Some(far + unlike + 4.0 * ratio.ln())
}

/// Whether one text is the other with another number, misread, or written or erased further.
pub(crate) fn is_same_line(a: &str, b: &str) -> bool {
    let letters = |text: &str| {
        text.chars().filter(|c| c.is_alphabetic()).flat_map(char::to_lowercase).collect::<String>()
    };
    let (a, b) = (letters(a), letters(b));
    let (short, long) = if a.len() < b.len() { (&a, &b) } else { (&b, &a) };
    let stem: String =
        short.chars().skip(1).take(short.chars().count().saturating_sub(3).max(2)).collect();
    a == b
        || !stem.is_empty() && long.contains(&stem)
        || strsim::normalized_levenshtein(&a, &b) >= 0.75
}

/// Whether a figure is about where a track that has gone would be by now.
fn is_on_path(track: &Track, figure: &Figure, t: f64) -> bool {
    let (expected, was) = (track.expected(t).centre(), track.figure.rect.centre());
    let (now, slack) = (figure.rect.centre(), 0.6 * track.figure.size() + 2.0);
    gap(expected, now) <= slack + 0.45 * gap(expected, was)
}
