//! Where one thing is: in the frame, and beside another.

use super::matcher::is_cut;
use crate::judge::placement::{bearing, is_beside};
use crate::judge::reading::{ConditionReading, Truth};
use crate::scene::Rect;
use crate::vision::{FigureKind, ShapeForm, Track, room};
use loop_formula::{Direction, Relation};

/// Whether it is in the frame: all of it, or else most.
pub(super) fn in_frame(name: &str, track: &Track, is_all: bool, area: Rect) -> ConditionReading {
    let figure = &track.figure;
    let edge = Direction::ALL
        .into_iter()
        .min_by(|a, b| room(*a, figure.rect, area).total_cmp(&room(*b, figure.rect, area)));
    let edge = edge.map_or("", Direction::edge);
    let is_mostly_out = figure.rect.share_in(&area) < 0.5
        || figure.area < 0.5 * track.areas.1 && !matches!(figure.kind, FigureKind::Sprite { .. });
    let (truth, said) = match (is_cut(figure, area), track.is_shown) {
        (true, false) => {
            (Truth::False, format!("had left by the {edge} edge, and was outside the frame"))
        }
        (false, false) => (Truth::Absent, "was missing".to_owned()),
        (true, true) if is_all || is_mostly_out => {
            (Truth::False, format!("was cut off by the {edge} edge of the frame"))
        }
        (_, true) => (Truth::True, "was inside the frame".to_owned()),
    };
    ConditionReading::new(truth, "out_of_frame", format!("{name} {said}"))
}

/// Nothing if the two are one thing, or one is a part of the other.
pub(super) fn beside(
    names: [&str; 2],
    own: &Track,
    relation: Relation,
    other: &Track,
    unit: f32,
) -> Option<ConditionReading> {
    let ([name, other_name], a, b) = (names, &own.figure, &other.figure);
    let is_whole_of = |whole: &Track, part: &Track| {
        whole.figure.kind == FigureKind::Group
            && part.figure.is_part()
            && part.figure.rect.share_in(&whole.figure.rect) > 0.95
    };
    if is_whole_of(own, other) || is_whole_of(other, own) {
        return None;
    }
    let is_garbled = a.text().is_some() && a.rect.width > 3.0 * a.rect.height && own.is_unread();
    if own.id == other.id {
        let why = format!("{name} is hard to read, and may be two lines on top of each other");
        return (relation == Relation::Overlaps && is_garbled)
            .then(|| ConditionReading::unknown(why, "Quote each of the texts."));
    }
    let size = |more: bool, words: [&str; 2]| (more, format!("{} than", words[usize::from(!more)]));
    let (holds, how) = match relation {
        Relation::Overlaps => {
            let clearance = a.outline.clearance(&b.outline) / unit;
            // What lies on top hides the part that they share, so the other has lost that.
            let is_diminished = |it: &Track| {
                it.figure.is_part()
                    && (it.figure.area < 0.93 * it.areas.1 || it.figure.form.is_none())
            };
            let is_frame = |it: &Track, inner: &Track| {
                it.figure.fill < 0.5
                    && inner.figure.rect.grown(unit).share_in(&it.figure.rect) > 0.99
            };
            let is_open = |it: &Track| {
                matches!(it.figure.kind, FigureKind::Piece { .. } | FigureKind::Group)
                    && matches!(it.figure.form, None | Some(ShapeForm::Star))
                    && it.figure.area < 0.5 * it.figure.rect.width * it.figure.rect.height
            };
            let holds = (clearance < -2.0
                || clearance < 2.0
                    && a.is_part()
                    && b.is_part()
                    && (is_diminished(own) || is_diminished(other)))
                && !is_frame(own, other)
                && !is_frame(other, own);
            if holds && (is_open(own) || is_open(other)) && !(a.is_part() && b.is_part()) {
                return Some(ConditionReading::unknown(
                    format!(
                        "{name} was within the outline of {other_name}, and may or may not touch it"
                    ),
                    "Name a plain shape.",
                ));
            }
            (holds, if holds { "overlapping" } else { "clear of" }.to_owned())
        }
        Relation::LargerThan if a.is_text() && b.is_text() => {
            size(a.rect.height > 1.1 * b.rect.height, ["larger", "no larger"])
        }
        Relation::LargerThan => size(a.area > 1.05 * b.area, ["larger", "no larger"]),
        Relation::TallerThan => {
            size(a.rect.height > b.rect.height + 1.5 * unit, ["taller", "no taller"])
        }
        _ => (is_beside(relation, a.rect, b.rect), bearing(a.rect, b.rect)),
    };
    Some(ConditionReading::new(
        holds,
        if relation == Relation::Overlaps { "overlap" } else { "wrong_place" },
        format!("{name} was {how} {other_name}"),
    ))
}
