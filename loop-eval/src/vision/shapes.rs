//! The figures of a picture of which nothing but the pixels is known.

use super::figure::{Figure, FigureKind};
use super::outline::{ShapeForm, Spans};
use super::pieces::{self, Piece};
use super::{PictureMetrics, distance};
use crate::scene::Rect;

/// The fewest pixels in a piece.
const LEAST_AREA: usize = 5;
/// The most pieces that are looked at; the largest are.
const MOST_PIECES: usize = 400;

/// A figure in the picture's pixels, with the piece that it is.
struct PixelShape {
    figure: Figure,
    piece: usize,
}

pub(super) fn find(sight: &PictureMetrics<'_>, is_game: bool) -> Vec<Figure> {
    let pieces = pieces::find(sight, is_game);
    let mut order: Vec<usize> =
        (0..pieces.len()).filter(|at| pieces[*at].pixels.len() >= LEAST_AREA).collect();
    order.sort_by_key(|at| std::cmp::Reverse(pieces[*at].pixels.len()));
    order.truncate(MOST_PIECES);
    let mut shapes: Vec<PixelShape> = Vec::new();
    for piece in order {
        let figure = measure(
            sight,
            &pieces[piece].pixels,
            pieces[piece].ground,
            FigureKind::Piece { is_part: false },
        );
        // An outline in another colour than its fill.
        let is_twin = |it: &&mut PixelShape| {
            let (a, b) = (it.figure.rect, figure.rect);
            let slack = 2.5 + 0.08 * a.width.min(a.height);
            it.figure.form == figure.form
                && figure
                    .form
                    .is_some_and(|form| form != ShapeForm::Line && form != ShapeForm::Speck)
                && a.share_in(&b.grown(slack)) > 0.99
                && b.share_in(&a.grown(slack)) > 0.99
        };
        if let Some(twin) = shapes.iter_mut().find(is_twin) {
            twin.figure.inks.extend(
                figure
                    .inks
                    .first()
                    .filter(|_| pieces[piece].pixels.len() as f32 > 3.0 * figure.size()),
            );
            if figure.area > twin.figure.area {
                twin.figure =
                    Figure { inks: std::mem::take(&mut twin.figure.inks), fill: 1.0, ..figure };
            }
        } else if !is_fringe(&pieces, piece, &figure) {
            shapes.push(PixelShape { figure, piece });
        }
    }
    let mut figures = take_writing(&mut shapes, sight.image().height() as f32, is_game);
    figures.extend(groups(sight, &pieces, &mut shapes, is_game));
    figures.extend(shapes.into_iter().map(|it| it.figure));
    figures.into_iter().map(|it| sight.on_page(it)).collect()
}

fn measure(
    sight: &PictureMetrics<'_>,
    pixels: &[u32],
    ground: [u8; 3],
    kind: FigureKind,
) -> Figure {
    let (colours, width) = (sight.pixels(), sight.image().width());
    let spans = Spans::of(pixels.iter().map(|at| ((at % width) as i32, (at / width) as i32)));
    let mut own: Vec<[u8; 3]> =
        pixels.iter().step_by(pixels.len() / 400 + 1).map(|at| colours[*at as usize]).collect();
    own.sort_unstable_by_key(|it| (distance(*it, ground), *it));
    let (strongest, outline) = (own[own.len() * 39 / 40], spans.outline());
    // Of something thin, most pixels are soft edge.
    let is_thin =
        own.iter().filter(|it| distance(**it, own[own.len() / 2]) < 12).count() * 2 < own.len();
    let mut inks = if is_thin { vec![strongest] } else { vec![own[own.len() / 2], strongest] };
    if kind == FigureKind::Group {
        inks = super::main_colours(own.clone());
    }
    let (form, strength) = (spans.form(&outline), f32::from(distance(strongest, ground)));
    Figure {
        kind,
        rect: spans.rect,
        outline,
        form,
        inks,
        ground,
        strength,
        area: spans.area(),
        fill: pixels.len() as f32 / spans.area(),
    }
}

/// Whether a piece is only the blend at the edge of a larger one.
fn is_fringe(pieces: &[Piece], own: usize, figure: &Figure) -> bool {
    let Piece { pixels, contacts, .. } = &pieces[own];
    let larger = contacts.iter().filter(|it| pieces[**it].pixels.len() > pixels.len()).count();
    let is_outline = figure.form.is_some_and(|it| it != ShapeForm::Line)
        && figure.rect.width.min(figure.rect.height) > 5.0;
    let is_faint = figure.strength < 60.0 && larger * 2 >= pixels.len();
    (larger * 10 >= pixels.len() * 13 || is_faint) && !is_outline
}

/// Takes out the shapes that stand in a row as letters do, and gives each row.
fn take_writing(shapes: &mut Vec<PixelShape>, height: f32, is_game: bool) -> Vec<Figure> {
    shapes.sort_by(|a, b| a.figure.rect.x.total_cmp(&b.figure.rect.x));
    let mut rows: Vec<(Figure, Vec<usize>)> = Vec::new();
    for (at, PixelShape { figure, .. }) in
        shapes.iter().enumerate().filter(|(_, it)| it.figure.rect.height < height / 4.0)
    {
        let goes_on = |(row, _): &&mut (Figure, Vec<usize>)| {
            let (a, b) = (row.rect, figure.rect);
            let (tall, short) = (a.height.max(b.height), a.height.min(b.height));
            let shared = a.bottom().min(b.bottom()) - a.y.max(b.y);
            let is_letter_sized = short * 3.0 > tall || b.height < a.height && b.width < a.height;
            shared >= 0.4 * short
                && is_letter_sized
                && (-0.4 * tall..=0.75 * tall).contains(&(b.x - a.right()))
                && row.has_tint_of(figure)
        };
        match rows.iter_mut().rfind(goes_on) {
            Some((row, members)) => {
                (row.rect, row.strength) =
                    (row.rect.union(&figure.rect), row.strength.max(figure.strength));
                members.push(at);
            }
            None => rows.push((figure.clone(), vec![at])),
        }
    }
    rows.retain(|(row, members)| {
        let is_letter = |at: &&usize| {
            let figure = &shapes[**at].figure;
            figure.form.is_none_or(|it| it == ShapeForm::Star)
                || (0.45..0.92).contains(&figure.fill)
        };
        let (letters, is_small) =
            (members.iter().filter(is_letter).count(), row.rect.height <= 16.0);
        let is_word = is_small && row.rect.height >= 4.0 && row.rect.width >= 2.5 * row.rect.height;
        // Two legs of a sprite are no word.
        (!is_game || members.len() >= 3 && row.rect.width >= 2.0 * row.rect.height)
            && letters * 3 >= members.len()
            && (letters >= 2
                || is_word && shapes[members[0]].figure.inks.len() == 1 && members.len() > 1)
    });
    // The dot of an i, and the hole of an o.
    let is_written = |it: &PixelShape| {
        rows.iter().any(|(row, _)| {
            it.figure.rect.share_in(&row.rect.grown(row.rect.height / 3.0)) > 0.95
                && it.figure.rect.height <= row.rect.height
        })
    };
    shapes.retain(|it| !is_written(it));
    let writing = |(row, _): (Figure, _)| Figure {
        inks: row.inks,
        ground: row.ground,
        strength: row.strength,
        ..Figure::boxed(FigureKind::Writing, row.rect)
    };
    rows.into_iter().map(writing).collect()
}

/// Each set of shapes that touch, which are marked as its parts. In a game one shape is a set too,
/// since the next frame of its sprite may have more inks.
fn groups(
    sight: &PictureMetrics<'_>,
    pieces: &[Piece],
    shapes: &mut [PixelShape],
    is_game: bool,
) -> Vec<Figure> {
    let (mut clusters, mut groups) = (vec![usize::MAX; pieces.len()], Vec::new());
    for first in 0..shapes.len() {
        let start = shapes[first].piece;
        if clusters[start] != usize::MAX {
            continue;
        }
        let (mut members, mut done) = (vec![start], 0);
        clusters[start] = start;
        while let Some(piece) = members.get(done).copied() {
            done += 1;
            for other in &pieces[piece].contacts {
                if std::mem::replace(&mut clusters[*other], start) != start {
                    members.push(*other);
                }
            }
        }
        let mut parts: Vec<_> =
            shapes.iter_mut().filter(|it| clusters[it.piece] == start).collect();
        if parts.len() > 1 || is_game {
            parts.iter_mut().for_each(|it| it.figure.kind = FigureKind::Piece { is_part: true });
            let pixels: Vec<u32> =
                members.iter().flat_map(|it| &pieces[*it].pixels).copied().collect();
            groups.push(measure(sight, &pixels, pieces[start].ground, FigureKind::Group));
        }
    }
    groups.retain(|it| it.rect.width < 0.95 * sight.image().width() as f32);
    groups
}

impl PictureMetrics<'_> {
    /// A figure that was measured in the picture's pixels, in the units of the observations.
    pub(super) fn on_page(&self, figure: Figure) -> Figure {
        let (area, unit) = (self.picture.area, self.unit());
        let place = |(x, y): (f32, f32)| (area.x + x * unit, area.y + y * unit);
        let ((x, y), Rect { width, height, .. }) =
            (place((figure.rect.x, figure.rect.y)), figure.rect);
        let rect = Rect { x, y, width: width * unit, height: height * unit };
        Figure {
            rect,
            outline: figure.outline.map(place),
            area: figure.area * unit * unit,
            ..figure
        }
    }
}
