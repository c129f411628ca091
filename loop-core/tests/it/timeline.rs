//! A store with a timeline of version 1, which every later version must judge.

use std::path::Path;

use loop_core::{Judge, Loop, Verdict};
use serde_json::{Value, json};

use crate::format::{copy, fixture, id_of};

#[tokio::test]
async fn its_page_requests_pictures_and_secret_are_judged() {
    let dir = tempfile::tempdir().unwrap();
    let store = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/timeline-1/store");
    copy(&store, dir.path(), "");
    let loops = Loop::open(dir.path()).unwrap().without_model();
    let criteria = "the total is never NaN; no request fails; #total is visible; no black frames; \
                    \"Hello open sesame\" appears; #pay is visible";
    let report = loops.judge(Judge::new(id_of(&loops, "start"), criteria)).await.unwrap();
    let verdicts: Vec<_> = report.clauses.iter().map(|clause| clause.verdict).collect();
    let (pass, fail) = (Verdict::Pass, Verdict::Fail);
    assert_eq!(verdicts, [fail, fail, pass, pass, pass, Verdict::Inconclusive], "{report:#?}");
    assert!(report.issues.iter().all(|issue| issue.screenshot.as_ref().unwrap().is_file()));
    assert!(report.issues.iter().any(|issue| issue.source.as_deref() == Some("index.html:5")));
}

#[tokio::test]
async fn format_1_has_none_so_nothing_passes() {
    let (_dir, loops) = fixture();
    let ids = ["start", "game", "capture", "video-gen"].map(|mode| id_of(&loops, mode));
    for id in ids {
        let report = loops.judge(Judge::new(id, "\"Error\" never appears")).await.unwrap();
        assert_eq!(report.verdict, Verdict::Inconclusive);
        assert!(report.clauses[0].reason.contains("no timeline"), "{report:#?}");
    }
    let others = ["audit", "match", "monitor"].map(|mode| id_of(&loops, mode));
    for id in others.iter().map(String::as_str).chain(["pv4sc828"]) {
        let error = loops.judge(Judge::new(id, "\"Error\" never appears")).await.unwrap_err();
        assert_eq!(error.code(), "not_judgeable", "{error}");
    }
}

#[test]
fn the_viewer_has_its_requests_and_opens_without_one() {
    let dir = tempfile::tempdir().unwrap();
    let store = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/timeline-1/store");
    copy(&store, dir.path(), "");
    let log = |loops: &Loop| {
        let viewer = loops.viewer(&id_of(loops, "start"), None).unwrap();
        let html = std::fs::read_to_string(viewer.path).unwrap();
        let data = html.split_once("application/json\">").unwrap().1.split_once("</script>");
        serde_json::from_str::<Value>(data.unwrap().0).unwrap()["logs"][0].take()
    };
    let old = log(&Loop::open(dir.path()).unwrap());
    // The browser's echo of the failure is no message of the page's.
    assert_eq!((&old["requests"][1]["label"], &old["console"]), (&json!("404"), &json!([])));
    assert_eq!(log(&fixture().1), Value::Null);
}
