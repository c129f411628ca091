//! Where a thing is: on the screen, beside another, or in its list.

use loop_formula::{Ordinal, Pick, Predicate, Region, Relation, Thing};

use super::presence::{NAME_IT, absent};
use super::reading::ConditionReading;
use super::scope::Scope;
use crate::page::{SearchPurpose, Spot};
use crate::scene::Rect;

/// Whether a box is in a part of an area.
pub(super) fn is_at(region: Region, rect: Rect, area: Rect) -> bool {
    let (x, y) = rect.centre();
    let (across, down) = ((x - area.x) / area.width, (y - area.y) / area.height);
    let (left, right, top, bottom) = (across < 0.45, across > 0.55, down < 0.4, down > 0.6);
    match region {
        Region::Top => down < 0.34,
        Region::Bottom => down > 0.66,
        Region::Left => left,
        Region::Right => right,
        Region::Centre => {
            (across - 0.5).abs() <= 0.1 && ((down - 0.5).abs() <= 0.2 || rect.height > area.height)
        }
        Region::Axis => (across - 0.5).abs() <= 0.025,
        Region::TopLeft => top && left,
        Region::TopRight => top && right,
        Region::BottomLeft => bottom && left,
        Region::BottomRight => bottom && right,
    }
}

pub(super) fn is_beside(relation: Relation, a: Rect, b: Rect) -> bool {
    let slack = |one: f32, other: f32| one.min(other) * 0.3;
    let (across, down) = (slack(a.width, b.width), slack(a.height, b.height));
    match relation {
        Relation::LeftOf => a.right() <= b.x + across,
        Relation::RightOf => b.right() <= a.x + across,
        Relation::Above => a.bottom() <= b.y + down,
        Relation::Below => b.bottom() <= a.y + down,
        Relation::NextTo => {
            let (gap_across, gap_down) =
                ((a.x - b.right()).max(b.x - a.right()), (a.y - b.bottom()).max(b.y - a.bottom()));
            gap_down < 0.0 || (gap_across < 0.0 && gap_down < 48.0)
        }
        Relation::Inside => a.share_in(&b.grown(2.0)) > 0.97,
        Relation::LargerThan => a.width * a.height > 1.05 * b.width * b.height,
        Relation::TallerThan => a.height > b.height + 1.0,
        Relation::Overlaps => {
            a.right().min(b.right()) - a.x.max(b.x) > 2.0
                && a.bottom().min(b.bottom()) - a.y.max(b.y) > 2.0
        }
    }
}

/// Where a box is in an area, in words.
pub(super) fn whereabouts(rect: Rect, area: Rect) -> String {
    let (x, y) = rect.centre();
    let (across, down) = ((x - area.x) / area.width, (y - area.y) / area.height);
    let third = |share: f32, words: [&'static str; 3]| words[((share * 3.0) as usize).min(2)];
    let (row, column) =
        (third(down, ["top", "middle", "bottom"]), third(across, ["left", "centre", "right"]));
    format!("at the {row} {column} ({:.0}% across, {:.0}% down)", across * 100.0, down * 100.0)
}

/// Where a box is beside another, in words.
pub(super) fn bearing(a: Rect, b: Rect) -> String {
    let ways = [
        (Relation::Above, "above"),
        (Relation::Below, "below"),
        (Relation::LeftOf, "left of"),
        (Relation::RightOf, "right of"),
    ];
    let words: Vec<&str> = ways
        .iter()
        .filter(|(relation, _)| is_beside(*relation, a, b))
        .map(|(_, word)| *word)
        .collect();
    if words.is_empty() { "overlapping".to_owned() } else { words.join(" and ") }
}

/// Nothing if the predicate is not about a place.
pub(super) fn read(
    page: &Scope<'_>,
    thing: &Thing,
    name: &str,
    spot: &Spot,
    predicate: &Predicate,
) -> Option<ConditionReading> {
    let placed = |holds: bool, whereabouts: String| {
        ConditionReading::new(holds, "wrong_place", format!("{name} was {whereabouts}"))
            .valued(whereabouts)
    };
    Some(match predicate {
        Predicate::Ranks(wanted) => match page.rank(spot) {
            Some((place, count)) => {
                let wanted = if let Ordinal::Nth(n) = wanted { *n } else { count };
                placed(place + 1 == wanted, format!("item {} of {count}", place + 1))
            }
            None => ConditionReading::unknown(
                format!("{name} is not one of several that are alike"),
                NAME_IT,
            ),
        },
        Predicate::Beside(relation, other) => {
            let others: Vec<Rect> = page
                .find(other, SearchPurpose::Control)
                .iter()
                .filter(|other| other.value != spot.value || other.entry != spot.entry)
                .map(|other| page.rect(other))
                .collect();
            let (own, Some(first)) = (page.rect(spot), others.first()) else {
                return Some(absent(other));
            };
            let holds = is_beside(*relation, own, *first);
            if others.iter().any(|other| is_beside(*relation, own, *other) != holds)
                && other.pick != Pick::Every
            {
                return Some(ConditionReading::unknown(
                    format!("{other} is in several places"),
                    NAME_IT,
                ));
            }
            let holds = others.iter().all(|other| is_beside(*relation, own, *other));
            placed(holds, format!("{} {other}", bearing(own, *first)))
        }
        Predicate::At(region) => {
            let area = match page
                .containers(thing)
                .iter()
                .find(|container| container.scope.contains(&spot.entry))
            {
                Some(container) if thing.within.is_some() => page.node(container.entry).rect,
                _ => page.stage(spot),
            };
            match (region, page.place_in_list(spot)) {
                (Region::Top, Some((place, _))) => {
                    placed(place == 0, format!("item {} of its list", place + 1))
                }
                (Region::Bottom, Some((place, count))) => {
                    placed(place + 1 == count, format!("item {} of {count}", place + 1))
                }
                (Region::Bottom, None) if page.is_at_foot(spot) => {
                    placed(true, "at the foot of the page".to_owned())
                }
                _ => placed(
                    is_at(*region, page.rect(spot), area),
                    whereabouts(page.rect(spot), area),
                ),
            }
        }
        _ => return None,
    })
}
