//! `game`, in a page.

use std::path::Path;

use serde_json::Value;

use crate::support::{FAIL, GLANCE, PASS, Project, REFUSED, text};

fn ball(broken: bool) -> String {
    include_str!("ball.html").replace("BROKEN", &broken.to_string())
}

#[test]
fn faults_of_a_few_frames_are_caught_and_their_fix_is_proved() {
    let project = Project::with_page(&ball(true));
    let criteria = "no black frames; the score is never NaN; the red square never vanishes";
    let game = ["game", project.url(), criteria, "--clock", "virtual", "--duration", "1"];
    let before = project.json(&game).report(FAIL);
    let issues = before["issues"].as_array().unwrap();
    let start = |issue: &Value| (issue["start_s"].as_f64().unwrap() * 60.0).round();
    let of = |words| issues.iter().find(|it| text(&it["clause"]).contains(words)).map(start);
    assert_eq!((of("black"), of("NaN")), (Some(20.0), Some(30.0)), "{before:#}");
    assert!(of("vanishes").is_some(), "{before:#}");
    assert!(issues.iter().all(|issue| Path::new(text(&issue["screenshot"])).is_file()));
    assert_eq!(before["coverage"]["frames_judged"], 60);

    project.set_page(&ball(false));
    let id = text(&before["loop_id"]);
    let after = project.json(&["iterate", id]).report(PASS);
    assert_eq!(after["diff"]["fixed"].as_array().unwrap().len(), 3);
    assert!(Path::new(text(&after["proof"]["mp4"])).is_file());
    assert!(before["seed"].is_u64() && after["seed"] == before["seed"]);
    assert_eq!(project.json(&["search", id, "Score: NaN"]).report(PASS)["total"], 1);
    assert_eq!(project.json(&["list"]).report(PASS)["loops"][0]["mode"], "game");
}

#[test]
fn a_game_outlasts_its_script_and_is_never_scrolled() {
    let page = "<p style='height: 3000px'>Ready</p>\
        <script>onscroll = () => document.body.append('Scrolled')</script>";
    let project = Project::with_page(page);
    let criteria = "\"Scrolled\" never appears; no black frames";
    for script in [&["--script", GLANCE][..], &[]] {
        let game = [&["game", project.url(), criteria, "--duration", "1.5"], script].concat();
        let report = project.json(&game).report(PASS);
        assert!(report["recording"]["duration_s"].as_f64().unwrap() >= 1.5);
    }
}

#[test]
fn a_window_has_no_seed() {
    let refused = Project::new().json(&["game", "window:Pong", "no black frames", "--seed", "1"]);
    assert_eq!(refused.error(REFUSED), "invalid_option");
}
