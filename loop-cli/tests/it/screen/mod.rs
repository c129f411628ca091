//! `screen:` and `window:`, on a real X11 server.

mod desktop;
mod record;

use std::path::Path;

use serde_json::{Value, json};

use self::desktop::{BLACK, BLUE, Desktop};
use crate::engines;
use crate::support::{ENVIRONMENT, FAIL, INCONCLUSIVE, Output, PASS, Project, REFUSED, text};

fn run(project: &Project, display: &str, arguments: &[&str]) -> Output {
    let mut command = project.command(arguments);
    project.finish(command.arg("--json").env("DISPLAY", display).spawn().unwrap())
}

fn play(desktop: &Desktop, target: &str, criteria: &str, script: &Value) -> Output {
    let arguments = ["game", target, criteria, "--script", &script.to_string()];
    run(&Project::new(), &desktop.name, &arguments)
}

/// Leaves a loop on a window in a project's store.
pub(crate) fn record_a_window(project: &Project) {
    let desktop = Desktop::new(false);
    desktop.open("Pong", BLUE);
    let arguments = ["start", "window:Pong", "no black frames", "--duration", "0.3"];
    run(project, &desktop.name, &arguments).report(PASS);
}

fn keys_and_clicks_reach_a_covered_window(has_manager: bool) {
    let desktop = Desktop::new(has_manager);
    let (game, cover) = (desktop.open("My Pong 2", BLUE), desktop.open("Cover", BLACK));
    let script = json!([
        {"action": "expect", "criteria": "the background is blue"},
        {"action": "type", "text": "Hé!"},
        {"action": "hold", "key": "ArrowRight", "seconds": 0.1},
        {"action": "click", "x": 30, "y": 40},
        {"action": "drag", "from": {"x": 10, "y": 10}, "to": {"x": 200, "y": 100}},
        {"action": "press", "key": "g"},
        {"action": "expect", "criteria": "the background is green"},
    ]);
    let report = play(&desktop, "window:pong", "no black frames", &script).report(PASS);
    let mut input = game.lock().unwrap().clone();
    // A key that is held on a busy machine repeats.
    input.dedup();
    assert_eq!(input.join(" "), "H é ! right down 30,40 up 30,40 down 10,10 up 200,100 g");
    assert!(cover.lock().unwrap().is_empty());
    assert!(text(&report["notes"][0]).contains("frames a second"), "{report:#}");
}

#[test]
fn a_window_is_played_under_a_window_manager() {
    keys_and_clicks_reach_a_covered_window(true);
}

#[test]
fn a_window_is_played_without_a_window_manager() {
    keys_and_clicks_reach_a_covered_window(false);
}

#[test]
fn a_window_is_followed_through_a_resize_and_its_closing_is_an_issue() {
    let desktop = Desktop::new(false);
    desktop.open("Pong", BLUE);
    let press = |key| json!({"action": "press", "key": key});
    let turns_green = json!({"action": "expect", "criteria": "the background is green"});
    let script =
        json!([press("r"), press("g"), turns_green, press("q"), {"action": "wait", "seconds": 60}]);
    let report = play(&desktop, "window:Pong", "no black frames", &script).report(FAIL);
    let kinds: Vec<_> = report["issues"].as_array().unwrap().iter().map(|it| &it["kind"]).collect();
    assert_eq!(kinds, ["window_closed"], "{report:#}");
    assert_eq!(report["clauses"][1]["verdict"], "pass");
}

#[test]
fn the_screen_takes_points_of_its_own_and_none_outside_it() {
    let desktop = Desktop::new(false);
    let game = desktop.open("Pong", BLUE);
    let script = json!([
        {"action": "press", "key": "x"},
        {"action": "click", "x": 80, "y": 100},
        {"action": "click", "x": 900, "y": 100},
    ]);
    let report = play(&desktop, "screen:", "no black frames", &script).report(INCONCLUSIVE);
    assert_eq!(game.lock().unwrap().join(" "), "x down 30,40 up 30,40");
    assert!(text(&report["recording"]["steps"][2]["failure"]).contains("800x600"));
}

#[test]
fn a_native_game_is_started_read_and_proved() {
    let (desktop, project) = (Desktop::new(false), Project::new());
    let source = "color=navy:480x270,drawtext=font=DejaVu Sans:textfile=score.txt:fontsize=40:fontcolor=white:x=40:y=40";
    let command = format!(
        "sleep 0.5; SDL_RENDER_DRIVER=software SDL_FRAMEBUFFER_ACCELERATION=0 ffplay -v error -an -window_title Pong -f lavfi '{source}'"
    );
    project.write("score.txt", "Score: NaN");
    let game =
        ["game", "window:Pong", "the score is never NaN", "--run", &command, "--duration", "1"];
    let before = run(&project, &desktop.name, &game).report(FAIL);
    assert!(Path::new(text(&before["issues"][0]["screenshot"])).is_file());

    project.write("score.txt", "Score: 120");
    let id = text(&before["loop_id"]);
    let after = run(&project, &desktop.name, &["iterate", id]).report(PASS);
    assert_eq!(after["diff"]["fixed"][0], before["issues"][0]["id"]);
    assert!(Path::new(text(&after["proof"]["gif"])).is_file());
    assert_eq!(project.json(&["search", id, "120"]).report(PASS)["total"], 1);
}

#[test]
fn a_black_screen_triggers_a_monitor() {
    let desktop = Desktop::new(false);
    let monitor =
        ["monitor", "screen:", "the screen is black", "--sample-seconds", "0.3", "--until-first"];
    assert_eq!(run(&Project::new(), &desktop.name, &monitor).report(FAIL)["checks"], 1);
}

#[test]
fn what_cannot_be_recorded_is_named() {
    let (desktop, project) = (Desktop::new(false), Project::new());
    desktop.open("Pong one", BLUE);
    desktop.open("Pong two", BLUE);
    let start = |target, more: &[&str]| {
        run(&project, &desktop.name, &[&["start", target, "no black frames"], more].concat())
    };
    for (target, status, code) in [
        ("window:Tetris", ENVIRONMENT, "window_not_found"),
        ("window:Pong", REFUSED, "window_ambiguous"),
    ] {
        let output = start(target, &[]);
        assert_eq!(output.error(status), code);
        assert!(output.stdout.contains("Pong one") && output.stdout.contains("Pong two"));
    }
    for step in
        [r##"{"action": "click", "selector": "#go"}"##, r#"{"action": "press", "key": "Jump"}"#]
    {
        assert_eq!(
            start("screen:", &["--script", &format!("[{step}]")]).error(REFUSED),
            "invalid_script"
        );
    }
    assert_eq!(
        start("window:Pong", &["--run", "sleep 0.5; exit 1"]).error(ENVIRONMENT),
        "run_failed"
    );
    for command in ["game", "monitor"] {
        let output = run(&project, "", &[command, "screen:", "no black frames"]);
        assert_eq!(output.error(ENVIRONMENT), "no_display");
    }
}

#[test]
fn three_faults_are_caught_in_a_pygame_window() {
    let python = concat!(env!("CARGO_TARGET_TMPDIR"), "/../fixtures/pygame/bin/python");
    assert!(Path::new(python).exists(), "run scripts/setup.sh --dev first");
    let (desktop, project) = (Desktop::new(false), Project::new());
    project.write("runner.py", include_str!("../../engines/runner.py"));
    project.write("mode", "broken");
    let command = format!(
        "SDL_AUDIODRIVER=dummy SDL_FRAMEBUFFER_ACCELERATION=0 '{python}' runner.py $(cat mode)"
    );
    let script = json!([{"action": "hold", "key": "ArrowRight", "seconds": 2.5}]).to_string();
    let game = ["game", "window:Runner", engines::CRITERIA, "--run", &command, "--script", &script];
    let before = run(&project, &desktop.name, &game).report(FAIL);
    project.write("mode", "working");
    let after = run(&project, &desktop.name, &["iterate", text(&before["loop_id"])]).report(PASS);
    engines::assert_caught_and_proved(&before, &after);
}

#[test]
fn doctor_tells_of_an_ffmpeg_that_cannot_record_a_screen() {
    let (project, desktop) = (Project::new(), Desktop::new(false));
    let ffmpeg = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/screen/ffmpeg-without-x11grab.sh");
    let mut command = project.command(&["doctor", "--json"]);
    command.env("LOOP_FFMPEG", ffmpeg).env("DISPLAY", &desktop.name);
    let report = project.finish(command.spawn().unwrap()).report(PASS);
    assert!(report["checks"].to_string().contains("no x11grab device"), "{report:#}");
}
