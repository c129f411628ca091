//! `capture` and `search`.

use std::path::Path;

use crate::support::{GLANCE, PASS, Project, REFUSED, text};

#[test]
fn a_capture_is_indexed_and_not_judged() {
    let project =
        Project::with_page("<h1>Banana stand</h1><p>Total: $NaN</p><p>Bell \u{7}\u{1b}[2J</p>");
    let capture = ["capture", project.url(), "--script", GLANCE, "--out-dir", "my clips"];
    let report = project.json(&capture).report(PASS);
    let id = text(&report["capture_id"]);
    assert!(report.get("verdict").is_none());
    assert!(text(&report["warnings"][0]["observed"]).contains("NaN"));
    for path in [&report["recording"]["video"], &report["warnings"][0]["screenshot"]] {
        let path = Path::new(text(path));
        assert!(path.is_file() && path.parent().unwrap().ends_with("my clips"), "{path:?}");
    }

    let found = project.json(&["search", id, "nan"]).report(PASS);
    assert_eq!(found["total"], 1);
    assert_eq!(found["matches"][0]["text"], "Total: $NaN");
    assert!(found["matches"][0]["place"]["y"].as_i64().unwrap() > 20);
    assert_eq!(project.json(&["search", id, "receipt"]).report(PASS)["total"], 0);
    let shown = project.run(&["search", id, "bell"]).stdout;
    assert!(shown.contains("Bell") && !shown.contains(['\u{7}', '\u{1b}']), "{shown:?}");

    assert_eq!(project.json(&["iterate", id]).error(REFUSED), "not_a_loop");
    assert_eq!(project.json(&["status", id]).report(PASS)["capture_id"], id);
}
