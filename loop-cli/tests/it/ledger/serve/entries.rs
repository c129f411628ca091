//! Every kind of entry that a store can hold, opened in both browsers.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{Served, add_to_cart, link, open, see};
use crate::support::{Browser, PASS, Project, files, text};

/// Puts the entries that format 1 wrote in the project's store: all kinds but a look and an exploration.
fn add_old_entries(project: &Project) {
    let old =
        Path::new(env!("CARGO_MANIFEST_DIR")).join("../loop-core/tests/fixtures/format-1/store");
    for file in files(&old) {
        let copy = project.store().join(file.strip_prefix(&old).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

/// What the page of an entry must show, besides its id.
fn marks(mode: &Value) -> &'static [&'static str] {
    match mode.as_str() {
        Some("start" | "game" | "video-gen") => &["Iteration 1", "observed in", "Recording"],
        Some("audit") => &["Sizes", "The page at"],
        Some("explore") => &["Reached", "1 page"],
        Some("review") => &["What to change", "Checks"],
        Some("match") => &["Goal", "Round 1", "Issues that are left"],
        Some("monitor") => &["Watches for", "Check 1"],
        Some("capture") => &["What looked wrong", "Recording"],
        Some("look") => &["Outline", "<i>Lamp</i>"],
        Some("check") => &["passed"],
        Some("draft") => &[],
        Some(other) => panic!("say what the page of a {other} shows"),
        None => &["Error:", "loop.json"],
    }
}

#[test]
fn every_kind_of_entry_opens() {
    let project = Project::with_page("<h1>&lt;i&gt;Lamp&lt;/i&gt;</h1>");
    add_old_entries(&project);
    project.json(&["look", project.url()]).report(PASS);
    project.json(&["explore", project.url(), "--viewport", "800x600"]).report(PASS);
    #[cfg(target_os = "linux")]
    crate::screen::record_a_window(&project);
    let damaged = project.store().join("loops/zzzzzzzz");
    fs::create_dir(&damaged).unwrap();
    fs::write(damaged.join("loop.json"), "{").unwrap();
    project.json(&["req", "init", project.url()]).report(PASS);
    let draft = project.draft(&["add", "A lamp is <b>bright</b>"]);
    let served = Served::at_terminal(&project);

    let all = served.get("/api/loops");
    let listed = ["loops", "checks"].iter().flat_map(|kind| all[kind].as_array().unwrap());
    let mut steps = vec![link("Loops"), see("unreadable"), see("A lamp is <b>bright</b>")];
    for entry in listed {
        let id = text(&entry["loop_id"]);
        let heading = json!({ "action": "wait_for", "selector": format!("h1:has-text('{id}')") });
        steps.extend([open(&format!("loops/{id}/last")), heading]);
        steps.extend(marks(&entry["mode"]).iter().map(|it| see(it)));
        match entry["mode"].as_str() {
            Some("match") => steps.extend([open(&format!("loops/{id}/1")), see("What to change")]),
            Some("monitor") => steps.extend([open(&format!("loops/{id}/1")), see("looked wrong")]),
            _ => {}
        }
    }
    steps.extend([open("loops/pv4sc828/last"), see("0 of 2 passed")]);
    steps.extend([open(&format!("loops/{draft}/last")), see("A lamp is <b>bright</b>")]);
    steps.push(open("sample"));
    steps.extend(add_to_cart());

    for browser in [Browser::Full, Browser::Shell] {
        let criteria = "\"does not answer\" never appears";
        served.drive(browser, &project, &steps, criteria);
    }
}
