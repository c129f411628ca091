//! Lines of text that lie on each other, which OCR reads as one line or as none.

use super::watch::{WatchedFrame, name_of};
use crate::judge::reading::ConditionReading;
use crate::vision::{Absence, FigureKind, Track, distance};

/// For how many seconds a line must have been there, and then something else, to be two things.
const APART: f64 = 0.3;

/// Two lines that have run into each other are read as one, so the other is lost where they met.
pub(super) fn collision(
    name: &str,
    track: &Track,
    frame: &WatchedFrame<'_>,
) -> Option<ConditionReading> {
    let (other, others, _) = frame.other?;
    let has_run_into = |lost: &Track, kept: &Track| {
        let is_met = |it: Absence| {
            it.back.is_none()
                && it.is_on_contact
                && kept.born < it.start - 0.1
                && lost.born < it.start - 0.1
                && it.rect.grown(it.rect.height / 3.0).intersects(&kept.figure.rect)
        };
        kept.is_shown
            && lost.figure.text().and(kept.figure.text()).is_some()
            && lost.absence.is_some_and(is_met)
    };
    let met = others.iter().find(|it| has_run_into(track, it) || has_run_into(it, track))?;
    let said = format!("{name} was overlapping {}", name_of(other, met, true));
    Some(ConditionReading {
        rect: Some(track.figure.rect.union(&met.figure.rect)),
        ..ConditionReading::new(true, "overlap", said)
    })
}

/// A line that was there has had writing put over it, or can no longer be read.
pub(super) fn overprint(line: &Track, frame: &WatchedFrame<'_>) -> Option<ConditionReading> {
    let (own, t) = (&line.figure, frame.view.t);
    let (text, ink) = (own.text().filter(|_| line.is_shown)?, *own.inks.first()?);
    let is_over = |it: &&Track| {
        let figure = &it.figure;
        figure.kind == FigureKind::Writing
            && !it.is_merged
            && it.born > line.born + APART
            && t - it.born > APART / 2.0
            && figure.rect.share_in(&own.rect) > 0.4
            && figure.rect.width > 0.15 * own.rect.width
            && figure.strength > 80.0
            && figure.inks.first().is_some_and(|other| distance(*other, ink) > 70)
    };
    let reading = match frame.view.tracker?.shown().find(is_over) {
        Some(_) => ConditionReading::new(
            true,
            "overlap",
            format!("other writing was overlapping \"{text}\""),
        ),
        None if own.strength > 0.9 * line.strongest()
            && (line.is_unread() || t - line.last().t > 2.0 * APART) =>
        {
            ConditionReading::unknown(
                format!("\"{text}\" is hard to read, and may have other text on top of it"),
                "Look at the screenshot.",
            )
        }
        None => return None,
    };
    Some(ConditionReading { rect: Some(own.rect), ..reading })
}
