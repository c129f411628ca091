//! Cuts a picture into its ground and the pieces that lie on it.
//!
//! A piece is the pixels of one ink: the ground plus more or less of one tint. So an outline, its
//! half-transparent fill and its soft edge are one piece, and two shapes that overlap are two.

use super::figure::{dot, tint};
use super::{PictureMetrics, distance};

/// How far from the ground's colour a piece's is.
const APART: u8 = 22;
/// A piece that differs less from its ground comes and goes with the noise of compression.
pub(super) const FAINT: u8 = 45;
/// The largest step between two neighbours of a gradient.
const SMOOTH: u8 = 4;
/// How far a pixel may be off a piece's tint: so much, and so much of its own strength.
const SLACK: (f32, f32) = (9.0, 0.2);

pub(super) struct Piece {
    /// The indexes of its pixels.
    pub(super) pixels: Vec<u32>,
    pub(super) ground: [u8; 3],
    /// The other pieces that it touches, once for each place where it does.
    pub(super) contacts: Vec<usize>,
}

pub(super) fn find(sight: &PictureMetrics<'_>, is_game: bool) -> Vec<Piece> {
    let (colours, width) = (sight.pixels(), sight.image().width() as usize);
    let grounds = grounds(sight);
    // The outermost pixels take part too, so a neighbour must be checked for being one.
    let around = |at: usize| {
        let (left, right) =
            (at - usize::from(!at.is_multiple_of(width)), at + usize::from(at % width + 1 < width));
        let rows = [left.wrapping_sub(width), left, left + width]
            .into_iter()
            .filter(|it| *it < colours.len());
        rows.flat_map(move |start| start..=start + right - left)
    };
    let strengths: Vec<u8> = colours.iter().zip(&grounds).map(|(a, b)| distance(*a, *b)).collect();
    // The faint marks of a game are the texture of its ground.
    let apart = if is_game { FAINT } else { APART };
    let mut seeds: Vec<usize> = (0..colours.len()).filter(|at| strengths[*at] >= apart).collect();
    // Between two inks lies a blend of them, which must not be the first to claim its neighbours.
    let is_inside = |at: usize| around(at).all(|it| distance(colours[it], colours[at]) < APART);
    seeds.sort_by_cached_key(|at| (!is_inside(*at), u8::MAX - strengths[*at]));

    let (mut owners, mut pieces) = (vec![u32::MAX; colours.len()], Vec::<Piece>::new());
    for seed in seeds {
        if owners[seed] != u32::MAX {
            continue;
        }
        let (own, ground) = (pieces.len() as u32, grounds[seed]);
        let mut piece = Piece { pixels: vec![seed as u32], ground, contacts: Vec::new() };
        let (mut sum, mut done) = (tint(colours[seed], ground), 0);
        owners[seed] = own;
        while let Some(at) = piece.pixels.get(done).copied() {
            done += 1;
            for next in around(at as usize).filter(|it| strengths[*it] >= apart) {
                if owners[next] == u32::MAX {
                    let added = tint(colours[next], grounds[next]);
                    let along = dot(added, sum) / dot(sum, sum).sqrt();
                    let off = (dot(added, added) - along * along).max(0.0).sqrt();
                    if along > 0.0 && off <= SLACK.0 + SLACK.1 * along
                        || distance(colours[next], colours[seed]) < APART / 2
                    {
                        owners[next] = own;
                        piece.pixels.push(next as u32);
                        sum = [0, 1, 2].map(|channel| sum[channel] + added[channel]);
                    }
                } else if owners[next] != own {
                    piece.contacts.push(owners[next] as usize);
                }
            }
        }
        piece.contacts.iter().for_each(|other| pieces[*other].contacts.push(own as usize));
        pieces.push(piece);
    }
    pieces
}

/// The colour of the ground at each pixel. Where something lies on it, that is its colour further left.
fn grounds(sight: &PictureMetrics<'_>) -> Vec<[u8; 3]> {
    let (colours, plain) = (sight.pixels(), sight.commonest());
    let (width, height) = (sight.image().width() as usize, sight.image().height() as usize);
    let shares =
        |limit: u8| sight.samples().iter().filter(|it| distance(**it, plain) < limit).count();
    let is_banded = || {
        let mut rows = sight.samples().chunks(super::SAMPLES.0 as usize);
        rows.any(|row| row.iter().all(|it| distance(*it, plain) >= APART))
    };
    let exact = shares(APART / 3);
    if exact * 2 > sight.samples().len() && exact * 20 > shares(APART) * 19 && !is_banded() {
        return vec![plain; colours.len()];
    }
    let (mut is_seen, mut is_ground) = (vec![false; colours.len()], vec![false; colours.len()]);
    let mut region = Vec::new();
    for start in 0..colours.len() {
        if std::mem::replace(&mut is_seen[start], true) {
            continue;
        }
        region.clear();
        region.push(start);
        let (mut done, mut left, mut right) = (0, width, 0);
        while let Some(at) = region.get(done).copied() {
            let x = at % width;
            (done, left, right) = (done + 1, left.min(x), right.max(x));
            for next in [
                at - usize::from(x > 0),
                at + usize::from(x + 1 < width),
                at.wrapping_sub(width),
                at + width,
            ] {
                if next < colours.len()
                    && !is_seen[next]
                    && distance(colours[at], colours[next]) <= SMOOTH
                {
                    is_seen[next] = true;
                    region.push(next);
                }
            }
        }
        // A sky, a floor or a band across the picture, or a part of one that something cuts off.
        let is_at_side = left == 0 || right + 1 == width;
        let is_wide = (right - left) * 10 >= width * 9 && region.len() >= width * 2;
        if is_wide || region.len() * if is_at_side { 12 } else { 3 } >= width * height {
            region.iter().for_each(|at| is_ground[*at] = true);
        }
    }
    let mut grounds = Vec::with_capacity(colours.len());
    for (row, marks) in colours.chunks(width).zip(is_ground.chunks(width)) {
        let first = marks.iter().position(|it| *it).map(|x| row[x]);
        let mut ground = first.unwrap_or(plain);
        for (x, (colour, is_ground)) in row.iter().zip(marks).enumerate() {
            // The pixel beside a shape is a blend with it.
            if *is_ground && marks.get(x + 1) != Some(&false) {
                ground = *colour;
            }
            grounds.push(if *is_ground { *colour } else { ground });
        }
    }
    grounds
}
