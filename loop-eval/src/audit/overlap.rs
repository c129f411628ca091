//! Text that is printed over other text, or that a box hides a part of.

use super::finding::{AuditFinding, called};
use super::measure::{Cover, Ink, Screenful, Writing, common};
use super::pixels::{Patch, difference, has_ink};
use super::rule;
use crate::scene::Rect;

/// Each group of texts that do not touch takes a picture.
const MAX_LAYERS: usize = 4;
/// Ink fainter than this, such as a watermark's, does not get in the way.
const STRONG_INK: u8 = 48;
/// Lines that are closer than so many ems run into each other.
const LEAST_PITCH: f32 = 0.72;

/// Two texts whose lines share these areas.
pub(super) struct Collision<'a> {
    texts: [&'a Writing; 2],
    areas: Vec<Rect>,
}

pub(super) fn collisions(view: &Screenful) -> Vec<Collision<'_>> {
    let placed = |text| Some((text, Writing::place(text)?));
    let texts: Vec<_> =
        view.layout.texts.iter().filter(|text| text.is_measurable()).filter_map(placed).collect();
    let mut found = Vec::new();
    for (index, (a, place)) in texts.iter().enumerate() {
        for (b, _) in texts[index + 1..].iter().filter(|(_, other)| other.intersects(place)) {
            // The same words twice over are a shadow or an outline.
            if a.layer != b.layer || a.part.name == b.part.name {
                continue;
            }
            let size = a.size.min(b.size);
            let areas: Vec<_> = (a.visible_lines())
                .flat_map(|line| b.visible_lines().filter_map(move |other| common(line, other)))
                .filter(|area| area.width >= 0.3 * size && area.height >= 0.2 * size)
                .collect();
            found.extend((!areas.is_empty()).then_some(Collision { texts: [a, b], areas }));
        }
    }
    found
}

/// The pictures that show each of two colliding texts without the other.
pub(super) fn layers(collisions: &[Collision<'_>]) -> Vec<Ink> {
    let pairs: Vec<_> = collisions.iter().map(|it| it.texts.map(|text| text.id)).collect();
    let collide = |a: usize, b: usize| pairs.contains(&[a, b]) || pairs.contains(&[b, a]);
    let mut layers = vec![Vec::new(); MAX_LAYERS];
    for id in pairs.iter().flatten().copied() {
        if !layers.iter().any(|layer| layer.contains(&id))
            && let Some(free) =
                layers.iter_mut().find(|it| !it.iter().any(|other| collide(id, *other)))
        {
            free.push(id);
        }
    }
    layers.into_iter().filter(|layer| !layer.is_empty()).map(Ink::Only).collect()
}

impl Collision<'_> {
    /// The finding, if the ink of both texts is in the same pixels.
    pub(super) fn confirm(&self, view: &Screenful) -> Option<AuditFinding> {
        let [a, b] = self.texts;
        let alone = |text: &Writing| {
            let shows = |ink: &Ink| matches!(ink, Ink::Only(ids) if ids.contains(&text.id));
            view.pictures.iter().find(|(ink, _)| shows(ink)).map(|(_, image)| image)
        };
        let (first, second, bare) = (alone(a)?, alone(b)?, view.picture(&Ink::Bare)?);
        let is_shared = |point: &(u32, u32)| {
            difference(first, bare, *point).min(difference(second, bare, *point)) >= STRONG_INK
        };
        let count = |area: &Rect| Patch::of(*area, bare).points().filter(is_shared).count();
        let shared = self.areas.iter().map(count).sum::<usize>() as f32;
        let em_square = a.size.min(b.size).powi(2);
        if shared < (0.02 * em_square).max(4.0) {
            return None;
        }
        let area = self.areas.iter().copied().reduce(|a, b| a.union(&b))?;
        let message =
            format!("{} and {} are printed over each other", called(&a.part), called(&b.part));
        let finding = AuditFinding::new(rule::OVERLAP, &a.part, message)
            .measured(format!(
                "{} and {} share {:.0}x{:.0} px",
                called(&a.part),
                called(&b.part),
                area.width,
                area.height
            ))
            .advised(format!(
                "Keep {} and {} in the normal flow, or move them {:.0} px apart.",
                a.part.selector,
                b.part.selector,
                area.width.min(area.height).ceil()
            ))
            .at(a.place().zip(b.place()).map(|(a, b)| a.union(&b)))
            .minor_if(shared < 0.06 * em_square);
        Some(between(finding, &a.part.family, &b.part.family))
    }
}

/// Gives a finding the same id whichever of two elements is on top.
pub(super) fn between(finding: AuditFinding, a: &str, b: &str) -> AuditFinding {
    let subject = format!("{} and {}", a.min(b), a.max(b));
    AuditFinding { subject: subject.clone(), ..finding.caused_by(subject) }
}

/// The texts that a box lies over for no reason that the page shows.
pub(super) fn covered(view: &Screenful) -> impl Iterator<Item = (&Writing, &Cover)> {
    let texts = view.layout.texts.iter().filter(|text| text.is_measurable() && !text.decorative);
    texts.filter_map(|text| {
        let hides = |cover: &&Cover| {
            let is_bar = cover.by.rect.width >= view.layout.screen.width / 2.0;
            let is_large =
                cover.area.width >= 0.6 * text.size && cover.area.height >= 0.3 * text.size;
            cover.reason.is_none() && is_large && (is_bar || !cover.pinned)
        };
        Some((text, text.covers.iter().find(hides)?))
    })
}

/// The finding, if the cover hides the text's ink and the rest of the text can be seen.
pub(super) fn confirm_covered(
    text: &Writing,
    cover: &Cover,
    view: &Screenful,
) -> Option<AuditFinding> {
    let (plain, bare) = view.picture(&Ink::Plain).zip(view.picture(&Ink::Bare))?;
    // What is wholly under something that scrolls with it is the back of a card, or the like.
    let is_clear = |cell: &Rect| !cell.intersects(&cover.by.rect);
    let peeks_out = text.visible_lines().any(|line| {
        let end = Rect { width: text.size.min(line.width), ..line };
        let top = Rect { height: 2.0, ..line };
        let edges = [
            end,
            Rect { x: line.right() - end.width, ..end },
            top,
            Rect { y: line.bottom() - 2.0, ..top },
        ];
        edges.iter().any(|edge| is_clear(edge) && has_ink(plain, bare, *edge))
    });
    let hides = cover.opaque || !has_ink(plain, bare, cover.area);
    if !hides || !(peeks_out || cover.pinned || cover.flows) {
        return None;
    }
    let (name, by) = (called(&text.part), called(&cover.by));
    let advice = if cover.pinned {
        format!(
            "Pad the page by the {:.0} px that {} is high.",
            cover.by.rect.height, cover.by.selector
        )
    } else if cover.flows {
        format!("Let the box around {} grow with it, or let the text wrap.", text.part.selector)
    } else {
        format!(
            "Keep {} in the normal flow, or leave room for it beside the text.",
            cover.by.selector
        )
    };
    let how = if peeks_out || cover.pinned { "hidden in part" } else { "hidden" };
    let finding =
        AuditFinding::new(rule::OVERLAP, &text.part, format!("{name} is {how} under {by}"))
            .measured(format!(
                "{by} covers {:.0}x{:.0} px of {name}",
                cover.area.width, cover.area.height
            ))
            .advised(advice)
            .at(text.place());
    Some(between(finding, &text.part.family, &cover.by.family).caused_by(cover.by.family.clone()))
}

/// The texts whose own lines run into each other, each with how far apart those are.
pub(super) fn cramped(view: &Screenful) -> impl Iterator<Item = (&Writing, f32)> {
    view.layout.texts.iter().filter(|text| text.is_measurable()).filter_map(|text| {
        let pitch = text.lines.windows(2).find_map(|pair| {
            let shared = common(pair[0], pair[1]).filter(|it| it.intersects(&text.shown))?;
            // A line that ends in an ellipsis is told twice, in one place.
            let pitch = pair[1].y - pair[0].y;
            (shared.width > 2.0 * text.size && (1.0..LEAST_PITCH * text.size).contains(&pitch))
                .then_some(pitch)
        });
        Some((text, pitch?))
    })
}

pub(super) fn confirm_cramped(
    text: &Writing,
    pitch: f32,
    view: &Screenful,
) -> Option<AuditFinding> {
    let (plain, bare) = view.picture(&Ink::Plain).zip(view.picture(&Ink::Bare))?;
    let message = format!("the lines of {} are printed over each other", called(&text.part));
    let finding = AuditFinding::new(rule::OVERLAP, &text.part, message)
        .measured(format!("{:.0} px text on lines {pitch:.0} px apart", text.size))
        .advised("Give it a `line-height` of 1.2 or more, with no unit.")
        .at(text.place());
    has_ink(plain, bare, text.place()?).then_some(finding)
}
