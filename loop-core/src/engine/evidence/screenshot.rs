//! The screenshot of an issue.

use std::path::{Path, PathBuf};

use image::imageops::{FilterType, crop_imm, resize};
use image::{Rgb, RgbImage};
use loop_capture::{Error, Still, Stills};
use loop_eval::{Issue, Rect};

use super::draw::{self, Area, DARK, Pen, WHITE};

/// A red that no design system uses, so that [`outlined`] can find it again.
const OUTLINE: Rgb<u8> = Rgb([251, 13, 59]);
pub(crate) const NOTICE: Rgb<u8> = Rgb([255, 211, 92]);

/// Saves the offending frame as a PNG, with the issue's place outlined. Where the picture cannot
/// show what was observed, it says so, and what that was. Tells whether it is that very frame.
pub(crate) async fn screenshot(
    stills: &dyn Stills,
    issue: &Issue,
    out: &Path,
) -> Result<bool, Error> {
    let still = stills.still(issue.start_s, issue.end_s).await?;
    let (exact, mut image) = (still.exact, annotate(still, issue));
    if let Some((t, place)) = issue.last_seen {
        inset(&mut image, stills.still(t, t).await?, place, t);
    }
    std::fs::create_dir_all(out.parent().unwrap_or(out))
        .and_then(|()| std::fs::write(out, draw::png(image)))
        .map_err(|cause| Error::io("write", out, &cause))?;
    Ok(exact)
}

/// Saves the last frame of a recording, if it has one.
pub(crate) async fn last_frame(stills: &dyn Stills, duration: f64, dir: &Path) -> Option<PathBuf> {
    let (still, path) = (stills.still(duration, duration).await.ok()?, dir.join("end.png"));
    std::fs::write(&path, draw::png(still.image)).ok().map(|()| path)
}

/// The area that is outlined in a screenshot.
pub(crate) fn outlined(screenshot: &RgbImage) -> Option<Area> {
    let width = screenshot.width() as usize;
    let pixels = screenshot.as_raw().as_chunks::<3>().0.iter().enumerate();
    let mut marked = pixels.filter(|(_, pixel)| **pixel == OUTLINE.0).map(|(index, _)| index);
    let corner = |index: usize| ((index % width) as i32, (index / width) as i32);
    let ((x, y), (right, bottom)) = (corner(marked.next()?), corner(marked.next_back()?));
    Area { x, y, width: right - x + 1, height: bottom - y + 1 }.within(Area::of(screenshot))
}

fn annotate(Still { mut image, scale, exact }: Still, issue: &Issue) -> RgbImage {
    let whole = Area::of(&image);
    let place = issue.place.map(|place| in_pixels(place, scale));
    let in_view = place.and_then(|place| place.within(whole));
    // Marks keep their look on a picture of any size.
    let unit = (whole.width.max(whole.height) as f32 / 1280.0).max(0.6);
    if let Some(place) = in_view {
        mark(&mut image, place, (4.0 * unit).round() as i32);
    }
    let mut notices = Vec::new();
    if !exact {
        notices.push("The exact frame was not pictured; this is the nearest one.".to_owned());
    }
    if let (Some(place), None) = (place, in_view) {
        notices.push(format!("The place is out of view, {}.", direction(place, whole)));
    }
    if !notices.is_empty() {
        let at_top = in_view.is_some_and(|place| place.y + place.height / 2 > whole.height / 2);
        banner(&mut image, &notices.join(" "), &issue.observed, 20.0 * unit, at_top);
    }
    image
}

/// Shows a crop of what is missing, from the last frame that had it, in the corner furthest from it.
fn inset(image: &mut RgbImage, last: Still, place: Rect, t: f64) {
    let (whole, place) = (Area::of(image), in_pixels(place, last.scale));
    let Some(part) = place.grown(4 + place.height / 4).within(Area::of(&last.image)) else {
        return;
    };
    let (width, height) = part.size();
    let crop = crop_imm(&last.image, part.x as u32, part.y as u32, width, height).to_image();
    let zoom =
        (whole.width as f32 / 3.0 / width as f32).min(whole.height as f32 / 4.0 / height as f32);
    let [width, height] = [width, height].map(|side| ((side as f32 * zoom) as u32).max(1));
    let pen = Pen { size: (whole.width as f32 / 64.0).max(11.0), colour: DARK };
    let margin = (pen.size / 3.0) as i32;
    let size = (
        (width as i32).max(10 * pen.size as i32) + 2 * margin,
        height as i32 + pen.line_height() + 2 * margin,
    );
    let x = if place.x + place.width / 2 < whole.width / 2 { whole.width - size.0 } else { 0 };
    let y = if place.y + place.height / 2 < whole.height / 2 { whole.height - size.1 } else { 0 };
    draw::fill(image, Area { x, y, width: size.0, height: size.1 }, NOTICE);
    let crop = resize(&crop, width, height, FilterType::Nearest);
    draw::paste(image, &crop, x + (size.0 - width as i32) / 2, y + margin);
    let caption = Area {
        x,
        y: y + margin + height as i32,
        width: size.0,
        height: pen.line_height() + margin,
    };
    pen.write(image, caption, &[format!("Last seen at {t:.2} s")]);
}

fn in_pixels(place: Rect, scale: f32) -> Area {
    // Pages park things millions of pixels away.
    let pixels = |length: f32| (length * scale).clamp(-1e8, 1e8).round() as i32;
    let (width, height) = (pixels(place.width).max(1), pixels(place.height).max(1));
    Area { x: pixels(place.x), y: pixels(place.y), width, height }
}

/// Outlines a place with a gap, so as not to cover it, and with a halo, so as to show on red.
fn mark(image: &mut RgbImage, place: Area, thickness: i32) {
    let inside = Area::of(image).grown(-thickness);
    let Some(area) = place.grown(thickness + 2).within(inside) else { return };
    draw::outline(image, area.grown(-1), thickness + 3, WHITE);
    draw::outline(image, area, thickness, OUTLINE);
}

fn direction(place: Area, whole: Area) -> &'static str {
    if place.y >= whole.bottom() {
        "further down"
    } else if place.bottom() <= 0 {
        "further up"
    } else if place.x >= whole.right() {
        "to the right"
    } else {
        "to the left"
    }
}

fn banner(image: &mut RgbImage, notice: &str, observed: &str, size: f32, at_top: bool) {
    let whole = Area::of(image);
    let (pen, margin) = (Pen { size, colour: DARK }, (size / 2.0) as i32);
    let width = whole.width - 2 * margin;
    let mut lines = pen.wrap(notice, width, 3);
    if !observed.trim().is_empty() {
        lines.extend(pen.wrap(&format!("Observed: {observed}"), width, 2));
    }
    let height = pen.line_height() * lines.len() as i32 + 2 * margin;
    let area = Area { y: if at_top { 0 } else { whole.height - height }, height, ..whole };
    draw::fill(image, area, NOTICE);
    pen.write(image, area, &lines);
}

#[cfg(test)]
mod tests {
    use loop_eval::Severity;

    use super::*;

    const PAGE: Rgb<u8> = Rgb([200, 210, 220]);

    fn shot(x: f32, y: f32, exact: bool) -> RgbImage {
        let mut issue = Issue::new("garbage_text", Severity::Critical, "check", "subject");
        issue.observed = "$NaN".to_owned();
        issue.place = Some(Rect { x, y, width: 40.0, height: 10.0 });
        annotate(Still { image: draw::blank((640, 360), PAGE), scale: 2.0, exact }, &issue)
    }

    fn has_notice(image: &RgbImage, y: u32) -> bool {
        image[(0, y)] == NOTICE && image.pixels().any(|pixel| *pixel == DARK)
    }

    #[test]
    fn the_outline_surrounds_the_place_and_covers_none_of_it() {
        let image = shot(100.0, 50.0, true);
        let place = Area { x: 200, y: 100, width: 80, height: 20 };
        assert_eq!(outlined(&image), Some(place.grown(6)));
        assert!((200..280).all(|x| (100..120).all(|y| image[(x, y)] == PAGE)));
        assert!(!has_notice(&image, 0) && !has_notice(&image, 359));
    }

    #[test]
    fn an_inexact_picture_says_so_away_from_the_place() {
        assert!(has_notice(&shot(100.0, 10.0, false), 359));
        assert!(has_notice(&shot(100.0, 160.0, false), 0));
    }

    #[test]
    fn a_place_out_of_view_is_told_and_not_outlined() {
        for (x, y) in [(10.0, 900.0), (-1e30, 5.0), (f32::INFINITY, f32::NAN)] {
            let image = shot(x, y, true);
            assert!(has_notice(&image, 359) && outlined(&image).is_none(), "at {x}, {y}");
        }
    }
}
