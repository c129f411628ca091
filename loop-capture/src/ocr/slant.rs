//! Lines that are not level: letters in a straight row at an angle, which are turned upright to be read.

use super::area::Area;
use super::marks::InkMark;
use super::raster::Raster;

/// The fewest letters in such a line, the least size of one, and the most lines of a layer.
const LETTERS: usize = 4;
const SMALLEST: i32 = 9;
const MOST: usize = 6;
/// The room around a line that has been turned.
const MARGIN: i32 = 4;

#[derive(Debug, Clone, Copy, PartialEq)]
pub(super) struct Slant {
    /// The box around it in the picture.
    pub(super) area: Area,
    centre: (f32, f32),
    /// The direction in which it is read.
    way: (f32, f32),
    length: i32,
    height: i32,
}

fn size(area: Area) -> f32 {
    area.width().max(area.height()) as f32
}

fn middle(area: Area) -> (f32, f32) {
    ((area.left + area.right) as f32 / 2.0, (area.top + area.bottom) as f32 / 2.0)
}

/// The slanted lines among marks that are in order from the left. `is_alone` tells those in no level
/// word, of which an upright line is made.
pub(super) fn find(marks: &[InkMark], is_alone: impl Fn(Area) -> bool) -> Vec<Slant> {
    let mut letters: Vec<Area> =
        marks.iter().map(|it| it.area).filter(|it| size(*it) >= SMALLEST as f32).collect();
    let mut slants: Vec<Slant> =
        chains(&letters, |it| it).iter().filter_map(|it| fit(it, false)).collect();
    letters.retain(|it| is_alone(*it));
    letters.sort_by_key(|it| it.top);
    let turned = |it: Area| Area { left: it.top, top: it.left, right: it.bottom, bottom: it.right };
    // Which way an upright line runs is known only by reading it.
    for down in chains(&letters, turned).iter().filter_map(|it| fit(it, true)) {
        slants.extend([down, Slant { way: (-down.way.0, -down.way.1), ..down }]);
    }
    slants.truncate(MOST);
    slants
}

/// The rows in which each letter is the nearest one after the last, as `seen` turns them.
fn chains(letters: &[Area], seen: impl Fn(Area) -> Area) -> Vec<Vec<Area>> {
    let (mut done, mut open) = (Vec::new(), Vec::<Vec<Area>>::new());
    for letter in letters {
        let own = seen(*letter);
        let last = |chain: &[Area]| seen(chain[chain.len() - 1]);
        done.extend(
            open.extract_if(.., |it| (own.left - last(it).right) as f32 > size(last(it)))
                .filter(|it| it.len() >= LETTERS),
        );
        let step = |chain: &Vec<Area>| {
            let (other, (x, y)) = (last(chain), middle(own));
            let (across, down, larger) =
                (x - middle(other).0, (y - middle(other).1).abs(), size(own).max(size(other)));
            let is_next = across > 0.15 * larger
                && down <= across + 0.25 * larger
                && (own.overlap(other).height() > 0)
                && larger <= 2.2 * size(own).min(size(other));
            is_next.then_some((across + down) as i32)
        };
        match open.iter_mut().filter_map(|it| Some((step(it)?, it))).min_by_key(|(step, _)| *step) {
            Some((_, chain)) => chain.push(*letter),
            None => open.push(vec![*letter]),
        }
    }
    done.extend(open.into_iter().filter(|it| it.len() >= LETTERS));
    done
}

/// The line through some letters, if it is straight and not level.
fn fit(letters: &[Area], is_upright: bool) -> Option<Slant> {
    let mean = |of: &dyn Fn(Area) -> f32| {
        letters.iter().map(|it| of(*it)).sum::<f32>() / letters.len() as f32
    };
    let (x, y) = (mean(&|it| middle(it).0), mean(&|it| middle(it).1));
    let from = |it: Area| (middle(it).0 - x, middle(it).1 - y);
    let spread = mean(&|it| from(it).0.powi(2) - from(it).1.powi(2));
    let (sine, cosine) =
        (f32::atan2(2.0 * mean(&|it| from(it).0 * from(it).1), spread) / 2.0).sin_cos();
    let extent = |(across, down): (f32, f32), share: f32| {
        let ends = letters.iter().map(|it| {
            let (at, reach) = (
                from(*it).0 * across + from(*it).1 * down,
                (it.width() as f32 * across).hypot(it.height() as f32 * down) * share,
            );
            (at - reach, at + reach)
        });
        ends.fold((0.0, 0.0), |(low, high), (a, b)| (a.min(low), b.max(high)))
    };
    let ((first, last), (top, bottom), (low, high)) =
        (extent((cosine, sine), 0.55), extent((-sine, cosine), 0.53), extent((-sine, cosine), 0.0));
    let (length, height) = (last - first, bottom - top);
    let is_slanted = if is_upright {
        sine.abs() > 0.7
    } else {
        (length * sine).abs() > 0.6 * height && sine.abs() > 0.05
    };
    let (along, aside) = (f32::midpoint(first, last), f32::midpoint(top, bottom));
    (is_slanted && high - low < 0.45 * height && length > 2.0 * height).then_some(Slant {
        area: letters.iter().copied().reduce(Area::union)?,
        centre: (x + along * cosine - aside * sine, y + along * sine + aside * cosine),
        way: (cosine, sine),
        length: length as i32,
        height: height as i32,
    })
}

impl Slant {
    /// The line turned level, and where it is in that picture.
    pub(super) fn levelled(&self, picture: &Raster) -> (Raster, Area) {
        let [width, height] = [self.length, self.height].map(|side| (side + 2 * MARGIN + 1) & !1);
        let raster = Raster::from_fn((width as usize, height as usize), |x, y| {
            let (along, aside) = (x as f32 - width as f32 / 2.0, y as f32 - height as f32 / 2.0);
            let (x, y) = (
                self.centre.0 + along * self.way.0 - aside * self.way.1,
                self.centre.1 + along * self.way.1 + aside * self.way.0,
            );
            picture.at((x.round() as i32, y.round() as i32))
        });
        let area = raster.area().grown(-MARGIN);
        (raster, area)
    }
}
