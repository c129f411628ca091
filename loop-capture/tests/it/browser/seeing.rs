//! What the probe reads.

use std::time::Instant;

use loop_capture::browser::{self, Page, Watch};
use loop_eval::SceneChange;
use serde_json::json;

use super::*;

fn until_done() -> Value {
    json!([{ "action": "wait_for", "selector": "text=Done", "timeout_ms": 60000 }])
}

#[tokio::test]
async fn a_nan_painted_for_one_frame_is_seen_every_time_as_one_frame() {
    let seen = record("flashes.html", until_done()).await;
    for (words, line) in [("Total: NaN", 11), ("Score: NaN", 13)] {
        let lengths: Vec<_> = seen.stretches(words).iter().map(Vec::len).collect();
        assert_eq!(lengths, [1; 20], "{words}");
        let node = seen.frames.iter().find_map(|(_, scene)| text_node(scene, words)).unwrap();
        let author = &node.text().unwrap().stack[0];
        assert!(author.url.ends_with("/flashes.html") && author.line == line, "{author:?}");
    }
    assert!(seen.stretches("Never painted").is_empty());
}

#[tokio::test]
async fn only_what_a_person_could_see_is_visible() {
    let seen = record("visibility.html", json!([{ "action": "wait", "seconds": 0.1 }])).await;
    let expected = [
        "plain",
        "after a break",
        "shown again",
        "gradient",
        "escaped",
        "in a scroller",
        "summary",
        "under a veil",
        "over a backdrop",
        "before",
        "after",
        "svg",
        "open",
        "slotted",
        "closed",
        "below the fold",
    ];
    assert_eq!(texts(seen.last()), expected.map(|words| format!("yes {words}")));
    let line_break =
        seen.last().walk().filter_map(|(node, _)| node.element()).find(|it| it.tag == "br");
    assert!(!line_break.unwrap().inline);
}

#[tokio::test]
async fn what_is_turned_away_blurred_masked_or_covered_is_not_visible() {
    let seen = record("drawn.html", json!([{ "action": "wait", "seconds": 0.1 }])).await;
    let all = seen.last().walk().filter_map(|(node, _)| Some((&node.text()?.text, node.visible)));
    let cases: Vec<_> = all.filter(|(text, _)| !text.trim().is_empty()).collect();
    let wrong: Vec<_> =
        cases.iter().filter(|(text, visible)| text.starts_with("yes") != *visible).collect();
    assert!(wrong.is_empty(), "{wrong:?}");
    let source = include_str!("../pages/drawn.html");
    assert_eq!(cases.len(), source.matches(">yes ").count() + source.matches(">no ").count());
}

#[tokio::test]
async fn elements_of_a_large_page_that_a_rule_tells_apart_keep_their_own_styles() {
    let seen = record("alike.html", json!([{ "action": "wait", "seconds": 0.1 }])).await;
    let hidden = [2500, 2501, 2503, 2504, 2505, 2506, 2507, 2599];
    let rows = (0..2700).filter(|row| !hidden.contains(row)).map(|row| row.to_string());
    assert_eq!(texts(seen.last()), rows.chain(["last".to_owned()]).collect::<Vec<_>>());
}

#[tokio::test]
async fn visibility_is_current_in_every_frame_of_a_small_page_and_a_large_one() {
    for rows in [0, 500] {
        let seen = record(&format!("changes.html?rows={rows}"), until_done()).await;
        for words in ["In the shadow", "Panel", "Splash"] {
            let lengths: Vec<_> = seen.stretches(words).iter().map(Vec::len).collect();
            assert_eq!(lengths, [1], "{words} among {rows} rows");
        }
        let (_, covered) = seen.frames.iter().find(|(_, scene)| shows(scene, "Splash")).unwrap();
        assert_eq!(texts(covered), ["Splash"]);
        assert_eq!(seen.stretches("Saved").len(), 2);
        let (_, done) = seen.frames.iter().find(|(_, scene)| shows(scene, "Done")).unwrap();
        assert!(!shows(done, "Fading"));

        let mut ids: Vec<_> =
            seen.frames.iter().filter_map(|(_, it)| Some(text_node(it, "Saved")?.id)).collect();
        ids.dedup();
        assert_eq!(ids.len(), 2, "text that is set again is new");
        let field = element(seen.last(), "field");
        assert_eq!(
            (field.value.as_deref(), field.typed, field.stack[0].line),
            (Some("NaN"), false, 21)
        );
    }
}

#[tokio::test]
async fn one_frame_is_seen_of_what_a_style_rule_or_a_paused_animation_shows() {
    let seen = record("rules.html", until_done()).await;
    for words in ["Edited", "Assigned", "Renamed", "Grouped", "Adopted", "Scrubbed"] {
        let lengths: Vec<_> = seen.stretches(words).iter().map(Vec::len).collect();
        assert_eq!(lengths, [1], "{words}");
    }
}

#[tokio::test]
async fn a_canvas_shows_the_text_that_is_still_on_it() {
    let seen = record("canvas.html", until_done()).await;
    assert_eq!(
        texts(seen.last()),
        ["yes outlined", "yes veiled", "yes layer", "yes moved", "Done"]
    );
    let moved = text_node(seen.last(), "yes moved").unwrap();
    assert!((moved.rect.x - 208.0).abs() < 2.0, "{moved:?}");
    let frames = seen.all(|it| if let Observation::Frame(frame) = it { Some(frame) } else { None });
    let puts = frames.iter().flat_map(|frame| &frame.changes);
    let puts =
        puts.filter(|it| matches!(it, SceneChange::Put(node) if node.text() == moved.text()));
    assert_eq!(puts.count(), 1, "redrawing the same text sends nothing");
    let unread = ["flat", "webgl", "handed"].map(|id| element(seen.last(), id).unread.is_some());
    assert_eq!(unread, [false, true, true]);
}

#[tokio::test]
async fn a_webgl_canvas_is_content_once_any_call_has_drawn_on_it() {
    for (draw, is_content) in [("none", false), ("instanced", true), ("ranged", true)] {
        let script = json!([{ "action": "wait", "seconds": 0.1 }]);
        let seen = record(&format!("webgl.html?{draw}"), script).await;
        let ready = seen.all(|it| matches!(it, Observation::Frame(it) if it.ready).then_some(()));
        assert_eq!(!ready.is_empty(), is_content, "{draw}");
    }
}

#[tokio::test]
async fn iframes_of_any_origin_hang_under_their_elements() {
    let script =
        json!([{ "action": "click", "selector": "a" }, { "action": "wait", "seconds": 1 }]);
    let seen = record("frames.html", script).await;
    assert_eq!(
        texts(seen.last()),
        ["Inside same", "Inside other", "Inside late", "Inside far", "Load"]
    );
    for words in ["Flash same", "Flash other", "Flash late"] {
        assert_eq!(seen.stretches(words).len(), 5, "{words}");
    }
    let rect = text_node(seen.last(), "Inside same").unwrap().rect;
    assert!(rect.x == 100.0 && (rect.y - 200.0).abs() < 3.0, "{rect:?}");
    let unread = ["other", "late", "sealed"].map(|id| element(seen.last(), id).unread.is_some());
    assert_eq!(unread, [false, false, true]);
    assert!(!seen.observations.iter().any(|it| matches!(it, Observation::Console(_))));
}

#[tokio::test]
async fn a_strict_policy_and_replaced_built_ins_change_nothing_and_cut_text_is_a_gap() {
    let (rig, mut seen) = (Rig::new().await, Seen::default());
    let needs = Needs { selectors: vec!["div".into(), "body > p".into()], ..Needs::default() };
    seen.take(&rig.recorder("strict.html", Value::Null), &needs).await.unwrap();
    assert!(shows(seen.last(), "After xxx"));
    assert_eq!(element(seen.last(), "words").matches, [1]);
    assert_eq!(seen.gaps(), ["a text is longer than 100000 characters"]);
    rig.browser.close().await;
}

#[tokio::test]
async fn a_first_step_that_changes_nothing_makes_no_picture() {
    let (rig, watch) = (Rig::new().await, Watch { film: true, ..Watch::default() });
    let script = json!([{ "action": "wait_for", "selector": "h1" }]);
    let recorder = rig.recorder("still.html", script);
    let (page, mut seen) =
        rig.browser.page(&recorder.page, &watch, &CancellationToken::new()).await.unwrap();
    let mut pictures_until_quiet = async || {
        let (mut count, mut last) = (0, Instant::now());
        while last.elapsed() < Duration::from_secs(3) {
            if let browser::Seen::Picture { .. } = seen.recv().await.unwrap() {
                (count, last) = (count + 1, Instant::now());
            }
        }
        count
    };
    page.open(&recorder.url).await.unwrap();
    assert!(pictures_until_quiet().await > 0);
    page.perform(&recorder.script.unwrap().resolve().unwrap().steps[0]).await.unwrap();
    assert_eq!(pictures_until_quiet().await, 0);
    rig.browser.close().await;
}

#[tokio::test]
async fn the_validation_bubble_shows_from_a_refused_submit_until_the_field_is_left() {
    let click = |id: &str| json!({ "action": "click", "selector": id });
    let wait = json!({ "action": "wait", "seconds": 0.3 });
    let script = json!([click("#check"), wait, click("#send"), wait, click("#note"), wait]);
    let seen = record("validation.html", script).await;
    let stretches = seen.stretches("Name is taken");
    assert_eq!(stretches.len(), 1);
    assert!(stretches[0][0] >= seen.started(3).t, "checkValidity shows nothing");
    assert!(!shows(seen.last(), "Name is taken"));
    let dead = element(seen.last(), "dead");
    assert_eq!((dead.untouchable, dead.layer), (true, Some(3)));
}

#[tokio::test]
async fn a_document_tells_of_its_error_status() {
    let script = json!([{ "action": "click", "selector": "text=Away" }]);
    let seen = record("validation.html", script).await;
    let status =
        |scene: &Scene| scene.walk().next()?.0.element()?.attributes.get("status").cloned();
    assert_eq!(status(&seen.frames[0].1), None);
    assert_eq!(status(seen.last()).as_deref(), Some("404"));
}
