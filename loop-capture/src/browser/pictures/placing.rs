//! Gives each picture of the screencast the time of the frame that it shows, by its stamp.
//!
//! The time at which the browser took a picture only puts it in order, and spaces out those that
//! share a stamp, as the pictures of a playing video do.

use std::collections::VecDeque;

use crate::browser::probe::Look;

/// How long a picture waits for those that were taken before it and come after it.
const SORTING_SECONDS: f64 = 0.1;
/// How long one whose stamp cannot be read waits for a later one to show where it belongs.
const UNREAD_SECONDS: f64 = 0.3;
/// How long after its frame a picture is taken: usually, and at most if nothing else is known.
const USUAL_LAG: f64 = 0.05;
const LONG_LAG: f64 = 0.25;
/// A picture that has not come so long after its frame is asked for again.
pub(crate) const OVERDUE_SECONDS: f64 = 0.3;
/// A picture this soon after a frame is that frame's.
const NEAR: f64 = 0.025;
/// Keeps pictures in order that would have the same time.
const MOMENT: f64 = 1e-4;
const MEMORY_SECONDS: f64 = 20.0;
const MAX_WAITING: usize = 600;

/// A picture, and its time.
pub(super) type Placed = (f64, Vec<u8>);

/// Frames in a row that the probe knows no difference between.
struct Stretch {
    /// Nothing if the first of them changed without getting one.
    stamp: Option<u16>,
    start: f64,
    /// When its first picture was taken, and the time that its last was given.
    pictured: Option<(f64, f64)>,
}

struct Taken {
    t: f64,
    stamp: Option<u16>,
    /// When it has waited long enough.
    due: f64,
    jpeg: Vec<u8>,
}

/// All its times are real.
#[derive(Default)]
pub(super) struct Placer {
    /// Whether there is no time between two frames.
    is_virtual: bool,
    /// The recent frames, and the stretches that they make up.
    frames: VecDeque<f64>,
    stretches: VecDeque<Stretch>,
    stamp: Option<u16>,
    /// In the order in which they were taken.
    waiting: Vec<Taken>,
    /// When the latest picture to be placed was taken, and the time that it was given.
    latest: Option<(f64, f64)>,
    unpictured: Vec<f64>,
    /// When a picture was last asked for again.
    asked: f64,
    now: f64,
}

impl Placer {
    pub(super) fn new(is_virtual: bool) -> Self {
        Self { is_virtual, ..Self::default() }
    }

    pub(super) fn frame(&mut self, t: f64, look: &Look) {
        let stamp = look.stamp.filter(|stamp| Some(*stamp) != self.stamp);
        if stamp.is_some() || look.unstamped {
            self.stretches.push_back(Stretch { stamp, start: t, pictured: None });
            self.stamp = stamp.or(self.stamp);
        }
        // The stamp does not vouch for an iframe that another process paints.
        self.unpictured.extend(look.unstamped.then_some(t));
        self.frames.push_back(t);
        let forgotten = t - MEMORY_SECONDS;
        self.frames.drain(..self.frames.partition_point(|t| *t < forgotten));
        let over = self.stretches.partition_point(|it| it.start < forgotten).saturating_sub(1);
        let lost = self.stretches.drain(..over).filter(|it| it.pictured.is_none());
        self.unpictured.extend(lost.map(|it| it.start));
    }

    pub(super) fn filmed(&mut self, t: f64, stamp: Option<u16>, jpeg: Vec<u8>) {
        let due = match stamp {
            Some(_) => t + SORTING_SECONDS,
            None => t.max(self.now) + UNREAD_SECONDS,
        };
        let place = self.waiting.partition_point(|other| other.t <= t);
        self.waiting.insert(place, Taken { t, stamp, due, jpeg });
        self.waiting.drain(..self.waiting.len().saturating_sub(MAX_WAITING));
    }

    /// The pictures whose place is known, once all frames up to `now` have come.
    pub(super) fn place(&mut self, now: f64) -> Vec<Placed> {
        self.now = now;
        let is_due =
            |it: &Taken| it.due <= now && (it.stamp.is_none() || self.stretch_of(it).is_some());
        let count = self.waiting.iter().rposition(is_due).map_or(0, |last| last + 1);
        let mut placed = Vec::new();
        for _ in 0..count {
            let picture = self.waiting.remove(0);
            let t = match (self.stretch_of(&picture), picture.stamp) {
                (Some(index), _) => self.time_in(index, picture.t),
                // Its frame is not in the recording: the virtual clock stood still in it.
                (None, Some(_)) => None,
                (None, None) => self.guess(picture.t).inspect(|t| self.unpictured.push(*t)),
            };
            let Some(t) = t else { continue };
            if self.latest.is_none_or(|(taken, _)| taken <= picture.t) {
                self.latest = Some((picture.t, t));
            }
            placed.push((t, picture.jpeg));
        }
        placed
    }

    /// Whether the picture that is on show at a recent time is that of its frame.
    pub(super) fn is_pictured(&self, t: f64) -> bool {
        self.stretch_at(t).is_some_and(|it| it.pictured.is_some())
    }

    /// Whether the frame at a time changed, and neither its picture nor a later one has been placed.
    pub(super) fn awaits(&self, t: f64) -> bool {
        self.stretch_at(t).is_some_and(|it| self.latest.is_none_or(|(_, last)| last < it.start))
    }

    /// Whether the picture of the last frame is likely to be on its way.
    pub(super) fn awaits_last(&self) -> bool {
        let Some(last) = self.stretches.back().filter(|it| it.stamp.is_some()) else {
            return false;
        };
        let mut later = self.waiting.iter().filter(|it| self.stretch_of(it).is_none());
        let has_come = self.waiting.iter().any(|it| match it.stamp {
            Some(_) => it.stamp == last.stamp,
            None => it.t >= last.start,
        });
        self.awaits(last.start) && !has_come && !later.any(|it| it.t > last.start + LONG_LAG)
    }

    /// Whether it is time to ask for that picture again.
    pub(super) fn misses_last(&mut self, now: f64) -> bool {
        let changed = self.stretches.back().map_or(now, |last| last.start);
        let is_due = now - changed.max(self.asked) > OVERDUE_SECONDS && self.awaits_last();
        if is_due {
            self.asked = now;
        }
        is_due
    }

    /// Each time from which the picture on show is not known to be its frame's, until the next.
    pub(super) fn unpictured(&self) -> impl Iterator<Item = f64> {
        let lost = self.stretches.iter().filter(|it| it.pictured.is_none());
        self.unpictured.iter().copied().chain(lost.map(|it| it.start))
    }

    fn stretch_at(&self, t: f64) -> Option<&Stretch> {
        self.stretches.iter().rfind(|it| it.start <= t)
    }

    fn stretch_of(&self, picture: &Taken) -> Option<usize> {
        self.stretches.iter().rposition(|it| it.stamp.is_some() && it.stamp == picture.stamp)
    }

    /// The time of a picture of a stretch. Nothing if one that was taken later has its place.
    fn time_in(&mut self, index: usize, taken: f64) -> Option<f64> {
        let end = self.stretches.get(index + 1).map_or(f64::INFINITY, |next| next.start);
        let Stretch { start, pictured, .. } = self.stretches[index];
        let t = match pictured {
            None => start,
            Some((first, _)) if taken < first => return None,
            Some(_) if taken <= start => start,
            Some((first, last)) => {
                let t =
                    (taken - (first - start).clamp(0.0, USUAL_LAG)).min(end - MOMENT).max(start);
                let frame = self.frame_at(t).filter(|frame| *frame > last);
                match self.is_virtual {
                    true => frame?,
                    false => frame.filter(|frame| t - frame < NEAR).unwrap_or(t),
                }
            }
        };
        // A picture that was placed by a guess may be in the way.
        let behind = self.latest.filter(|(before, at)| *before <= taken && *at > t);
        if let Some((_, at)) = behind {
            self.unpictured.extend(pictured.is_none().then_some(start));
            self.unpictured.extend((at + MOMENT >= end).then_some(at + MOMENT));
        }
        let t = behind.map_or(t, |(_, at)| at + MOMENT);
        self.stretches[index].pictured = Some((pictured.map_or(taken, |(first, _)| first), t));
        Some(t)
    }

    /// The likely time of a picture that does not tell its frame: between those taken before and
    /// after it, at a change that has no picture.
    fn guess(&self, taken: f64) -> Option<f64> {
        let before = self.latest.filter(|(before, _)| *before <= taken);
        let from = before.map_or(f64::NEG_INFINITY, |(_, t)| t);
        let mut after = self.waiting.iter().filter_map(|it| self.stretch_of(it));
        let after = after.next().map(|index| self.stretches[index].start).filter(|t| *t > from);
        let until = after.map_or(taken, |next| taken.min(next - MOMENT)).max(from).max(0.0);
        let change = self.stretches.iter().find(|it| {
            it.pictured.is_none() && it.start > from.max(until - LONG_LAG) && it.start <= until
        });
        match change {
            Some(change) => Some(change.start),
            None if self.is_virtual => {
                (!self.is_pictured(until)).then(|| self.frame_at(until).unwrap_or(until))
            }
            None => Some(until),
        }
    }

    fn frame_at(&self, t: f64) -> Option<f64> {
        self.frames.iter().copied().rfind(|frame| *frame <= t)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Frames a tenth of a second apart with these stamps, of which 0 is a change without one. Gives
    /// the time in milliseconds of each picture by its place in `pictures`, and the unpictured times.
    fn place(
        is_virtual: bool,
        stamps: &[u16],
        pictures: &[(f64, Option<u16>)],
    ) -> (Vec<(u8, u32)>, Vec<u32>) {
        let mut placer = Placer::new(is_virtual);
        for (name, (taken, stamp)) in (0..).zip(pictures) {
            placer.filmed(*taken, *stamp, vec![name]);
        }
        let mut placed = Vec::new();
        for (number, stamp) in (1..).zip(stamps) {
            let (t, unstamped) = (f64::from(number) / 10.0, *stamp == 0);
            placer.frame(
                t,
                &Look { stamp: (!unstamped).then_some(*stamp), unstamped, ..Look::default() },
            );
            placed.extend(placer.place(t));
        }
        placed.extend(placer.place(f64::INFINITY));
        let millis = |t: f64| (t * 1000.0).round() as u32;
        let mut unpictured: Vec<_> = placer.unpictured().map(millis).collect();
        unpictured.sort_unstable();
        unpictured.dedup();
        (placed.iter().map(|(t, name)| (name[0], millis(*t))).collect(), unpictured)
    }

    #[test]
    fn a_picture_gets_the_time_of_its_frame_however_late_it_was_taken() {
        let pictures = [(0.62, Some(4)), (0.09, Some(1)), (0.55, Some(2))];
        for is_virtual in [false, true] {
            let placed = place(is_virtual, &[1, 2, 3, 4, 4, 0], &pictures);
            assert_eq!(placed, (vec![(1, 100), (2, 200), (0, 400)], vec![300, 600]));
        }
    }

    #[test]
    fn the_picture_of_a_change_that_lasts_is_asked_for_until_it_comes() {
        let mut placer = Placer::new(false);
        placer.frame(1.0, &Look { stamp: Some(1), ..Look::default() });
        assert_eq!(
            [1.2, 1.4, 1.5, 1.8].map(|now| placer.misses_last(now)),
            [false, true, false, true]
        );
        placer.filmed(1.9, Some(1), Vec::new());
        assert!(!placer.misses_last(3.0));
        assert_eq!(placer.place(3.0), [(1.0, Vec::new())]);
    }

    #[test]
    fn pictures_that_share_a_stamp_are_spread_over_its_frames() {
        let pictures = [(0.12, Some(1)), (0.23, Some(1)), (0.28, Some(1)), (0.5, Some(2))];
        let real = vec![(0, 100), (1, 200), (2, 260), (3, 400)];
        assert_eq!(place(false, &[1, 1, 1, 2], &pictures), (real, vec![]));
        assert_eq!(place(true, &[1, 1, 1, 2], &pictures).0, [(0, 100), (1, 200), (3, 400)]);
    }

    #[test]
    fn a_picture_without_a_stamp_keeps_its_turn_and_is_in_doubt() {
        let pictures = [(0.15, Some(1)), (0.35, None), (0.36, Some(9)), (0.37, Some(3))];
        let expected = (vec![(0, 100), (1, 200), (3, 300)], vec![200]);
        assert_eq!(place(false, &[1, 2, 3], &pictures), expected);
    }
}
