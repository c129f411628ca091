//! One game on Phaser, PixiJS and three.js, with three faults and without.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, install, text};

pub(crate) const CRITERIA: &str =
    "the score is never NaN, no black flicker frames, no sprite vanishes mid-motion";
const RUN: &str = r#"[{"action": "hold", "key": "ArrowRight", "seconds": 1.2}]"#;
const PLAY: [&str; 6] = ["--script", RUN, "--viewport", "480x270", "--clock", "virtual"];

static GAMES: LazyLock<PathBuf> = LazyLock::new(|| install("engines"));

/// A project that serves the broken game. Only an engine that is no module has a `script`.
fn game(engine: &str, libraries: &[&str], script: Option<&str>) -> Project {
    let script = script.map_or(String::new(), |it| format!("<script src={it}></script>"));
    let project = Project::with_page(&format!(
        "<body style='margin: 0'>{script}<script type=module src={engine}.js></script>"
    ));
    let own = [GAMES.join("world.js"), GAMES.join(format!("{engine}.js"))];
    for file in libraries.iter().map(|it| GAMES.join("node_modules").join(it)).chain(own) {
        fs::copy(&file, project.dir().join(file.file_name().unwrap())).unwrap();
    }
    project.write("faults.js", "export const BROKEN = true;");
    project
}

fn phaser() -> Project {
    game("phaser", &["phaser/dist/phaser.min.js"], Some("phaser.min.js"))
}

/// Checks that each fault is caught at its own time, and that the second report proves their fix.
pub(crate) fn assert_caught_and_proved(before: &Value, after: &Value) {
    let start = |words: &str| {
        let mut issues = before["issues"].as_array().unwrap().iter();
        let issue = issues.find(|it| text(&it["clause"]).contains(words));
        issue.and_then(|it| it["start_s"].as_f64()).unwrap_or_else(|| panic!("{words}: {before:#}"))
    };
    assert!(start("vanishes") < start("NaN") && start("NaN") < start("black"), "{before:#}");
    assert_eq!(after["diff"]["fixed"].as_array().unwrap().len(), 3, "{after:#}");
    assert!(Path::new(text(&after["proof"]["gif"])).is_file());
}

fn catches_and_proves(project: &Project) {
    let before = project.json(&[&["game", project.url(), CRITERIA], &PLAY[..]].concat());
    let before = before.report(FAIL);
    project.write("faults.js", "export const BROKEN = false;");
    let after = project.json(&["iterate", text(&before["loop_id"])]).report(PASS);
    assert_caught_and_proved(&before, &after);
}

#[test]
fn three_faults_are_caught_on_phaser() {
    catches_and_proves(&phaser());
}

#[test]
fn three_faults_are_caught_on_pixi_with_a_bitmap_font() {
    catches_and_proves(&game("pixi", &["pixi.js/dist/pixi.min.js"], Some("pixi.min.js")));
}

#[test]
fn three_faults_are_caught_on_three() {
    let modules = ["three/build/three.module.js", "three/build/three.core.js"];
    catches_and_proves(&game("three", &modules, None));
}

#[test]
fn the_player_is_what_answers_the_keys_and_not_the_drone_that_vanishes() {
    let project = phaser();
    let criteria = "the player moves right; the player moves left; the green drone never vanishes";
    let report = project.json(&[&["game", project.url(), criteria], &PLAY[..]].concat());
    let report = report.report(FAIL);
    let verdicts: Vec<_> =
        report["clauses"].as_array().unwrap().iter().map(|it| text(&it["verdict"])).collect();
    assert_eq!(verdicts, ["pass", "fail", "fail"], "{report:#}");
}

#[test]
fn a_player_that_the_camera_follows_is_told_from_a_hud_and_from_tiles() {
    let project = Project::with_page(include_str!("follow.html"));
    let game = ["game", project.url(), "the player never vanishes"];
    let report = project.json(&[&game[..], &PLAY[..]].concat()).report(FAIL);
    assert_eq!(report["issues"][0]["frames"], 6, "{report:#}");
}

#[test]
fn a_capture_warns_of_the_faults() {
    let project = phaser();
    // On the real clock, a busy machine takes longer to come to the faults.
    let run = RUN.replace("1.2", "6");
    let capture =
        project.json(&["capture", project.url(), "--script", &run, "--viewport", "480x270"]);
    let capture = capture.report(PASS);
    let kinds: Vec<_> =
        capture["warnings"].as_array().unwrap().iter().map(|it| text(&it["kind"])).collect();
    assert!(kinds.contains(&"garbage_text") && kinds.contains(&"black_frame"), "{capture:#}");
}

#[test]
fn text_that_was_not_read_is_a_gap_and_not_absent() {
    let project = game("pixi", &["pixi.js/dist/pixi.min.js"], Some("pixi.min.js"));
    let report = project.json(&[&["game", project.url(), "no black frames"], &PLAY[..]].concat());
    let report = report.report(FAIL);
    let id = text(&report["loop_id"]);
    project.json(&["judge", id, "undefined never appears"]).report(INCONCLUSIVE);
    let found: Value =
        serde_json::from_str(&project.json(&["search", id, "undefined"]).stdout).unwrap();
    assert!(found["total"] == 0 && !found["unread"].as_array().unwrap().is_empty(), "{found:#}");
}
