//! Text that was read from pictures.

use super::Timeline;
use crate::{Clip, Frame, Node, NodeKind, Observation, Rect, SceneChange, Text, TextSource};

/// A clip of one frame with these lines, each with its confidence.
fn clip(lines: &[(&str, f32)]) -> Timeline {
    let put = |(id, (text, confidence)): (u64, &(&str, f32))| {
        let source = TextSource::Ocr { confidence: *confidence };
        let kind = NodeKind::Text(Text { text: (*text).into(), source, ..Text::default() });
        let rect = Rect { x: 10.0, y: 100.0 * id as f32, width: 200.0, height: 20.0 };
        SceneChange::Put(Node { id, parent: None, rect, visible: true, kind })
    };
    let changes = (1..).zip(lines).map(put).collect();
    let facts = Clip { duration: 1.0, width: 640, height: 360, frame_rate: 1.0, has_sound: false };
    let viewport = Some(Rect { x: 0.0, y: 0.0, width: 640.0, height: 360.0 });
    Timeline { medium: loop_formula::Medium::Clip, ..Timeline::default() }
        .event(|t| {
            Observation::Frame(Frame { t, changes, viewport, ready: true, ..Frame::default() })
        })
        .event(|_| Observation::Clip(facts))
}

#[test]
fn look_alikes_are_forgiven_only_in_pictures() {
    clip(&[("0ceanCurrents", 0.9)]).passes(r#"it shows "Ocean Currents""#);
    clip(&[("Ocean Curents", 0.9)]).fails(r#"it shows "Ocean Currents""#);
    clip(&[("Total: SNaN", 0.9)]).fails("the total is never NaN");
    super::page("<p>0ceanCurrents</p>").fails(r#"the page shows "Ocean Currents""#);
}

#[test]
fn an_unsure_line_leaves_open_only_what_it_could_be() {
    clip(&[("Ocean Cnrrenls", 0.4), ("Score: 18", 0.4)])
        .cannot_decide(r#"it shows "Ocean Currents""#)
        .cannot_decide("the score is 18")
        .passes("NaN never appears")
        .fails(r#"it shows "Summer Sale""#);
    clip(&[("Sum: NeN", 0.4)]).cannot_decide("NaN never appears");
}

#[test]
fn an_illegible_line_could_be_anything_that_was_not_seen() {
    clip(&[("Welcome", 0.9), ("\u{fffd}", 0.0)])
        .passes(r#"it shows "Welcome""#)
        .cannot_decide(r#"it shows "Goodbye""#)
        .cannot_decide("NaN never appears");
}

#[test]
fn a_title_or_a_caption_is_any_text_of_a_picture() {
    let clear = |t| {
        Observation::Frame(Frame {
            t,
            changes: vec![SceneChange::Clear],
            ready: true,
            ..Frame::default()
        })
    };
    clip(&[("Ocean Currents", 0.9), ("Sum undefined", 0.9)])
        .event(clear)
        .passes(
            r#"the title reads "Ocean Currents"; the caption says "Ocean"; a caption is visible"#,
        )
        .passes("the title is never NaN")
        .fails(r#"the title reads "Ocean""#)
        .fails(r#"the heading is "Ocean Curents""#)
        .fails(r#"the title reads "Ocean Currents" at the end"#)
        .fails("the subtitle never says undefined");
    clip(&[]).fails("a caption is visible");
    super::page("<h1>One</h1>").show("<h1>Two</h1>").fails(r#"the heading reads "One""#);
}

#[test]
fn a_clip_without_text_has_no_garbage() {
    clip(&[]).passes("NaN never appears").fails(r#"it shows "Welcome""#);
}
