//! `video-gen`.

use std::fs;
use std::path::Path;

use serde_json::Value;

use super::render;
use crate::support::{FAIL, PASS, Project, REFUSED, text, wait_until};

const SPEC: &str = "there are no black frames";
const GOOD: &str = "color=teal:s=160x90:r=10:d=0.5";

fn generate(project: &Project, command: &str, flags: &[&str], status: i32) -> Value {
    let args = [&["video-gen", SPEC, command, "--output", "out.mp4"], flags].concat();
    project.json(&args).report(status)
}

fn exists(path: &Value) -> bool {
    Path::new(text(path)).is_file()
}

#[test]
fn each_iteration_renders_anew_and_keeps_its_render() {
    let project = Project::new();
    project.write(
        "render.sh",
        render(&format!("{GOOD},drawbox=c=black:t=fill:enable='eq(n,2)'"), "out.mp4"),
    );
    let before = generate(&project, "sh render.sh", &[], FAIL);
    let first_render = fs::read(project.dir().join("out.mp4")).unwrap();

    project.write("render.sh", render(GOOD, "out.mp4"));
    let after = project.json(&["iterate", text(&before["loop_id"])]).report(PASS);
    assert_eq!(after["diff"]["fixed"][0], before["issues"][0]["id"]);
    assert!(exists(&after["proof"]["mp4"]) && exists(&after["proof"]["gif"]));
    assert_eq!(fs::read(text(&before["recording"]["video"])).unwrap(), first_render);
}

#[test]
fn a_failed_render_is_an_issue_with_its_log_and_its_fix_is_proved() {
    let project = Project::new();
    project.write("render.sh", "echo 'NameError: Circel' >&2; exit 3");
    let before = generate(&project, "sh render.sh", &[], FAIL);
    let issue = &before["issues"][0];
    assert_eq!(
        (text(&issue["kind"]), text(&issue["observed"])),
        ("render_failed", "NameError: Circel")
    );
    assert!(text(&issue["message"]).contains("status 3") && exists(&issue["screenshot"]));
    assert_eq!(before["clauses"][0]["verdict"], "inconclusive");

    project.write("render.sh", render(GOOD, "out.mp4"));
    let after = project.json(&["iterate", text(&before["loop_id"])]).report(PASS);
    assert_eq!(after["diff"]["fixed"][0], issue["id"]);
    assert!(exists(&after["proof"]["mp4"]), "{}", after["notes"]);
}

#[test]
fn an_old_file_is_neither_judged_nor_touched_but_the_same_bytes_anew_are_a_render() {
    let project = Project::new();
    let kind = |command| generate(&project, command, &[], FAIL)["issues"][0]["kind"].clone();
    assert_eq!(kind("true"), "output_missing");

    project.film("out.mp4", GOOD);
    let output = project.dir().join("out.mp4");
    let state = || (fs::read(&output).unwrap(), output.metadata().unwrap().modified().unwrap());
    let old = state();
    let report = generate(&project, "cp -p out.mp4 same.mp4", &[], FAIL);
    assert_eq!(report["issues"][0]["kind"], "output_not_rewritten");
    assert_eq!(report["coverage"]["frames_judged"], 0);
    assert!(state() == old);

    generate(&project, "cp -p same.mp4 out.mp4", &[], PASS);
    assert_eq!(kind("head -c 600 same.mp4 > out.mp4"), "output_broken");
}

#[test]
fn a_time_out_ends_all_that_the_command_started() {
    let project = Project::new();
    let command = "sleep 600 & echo $! > pid; echo halfway; wait";
    let report = generate(&project, command, &["--timeout", "2"], FAIL);
    let issue = &report["issues"][0];
    assert_eq!((text(&issue["kind"]), text(&issue["observed"])), ("render_timed_out", "halfway"));
    let pid = fs::read_to_string(project.dir().join("pid")).unwrap();
    wait_until("the child has ended", || {
        let status = fs::read_to_string(format!("/proc/{}/status", pid.trim()));
        status.is_err() || status.is_ok_and(|status| status.contains("zombie"))
    });
}

#[test]
fn criteria_replace_the_spec_and_paths_start_from_the_workdir() {
    let project = Project::new();
    fs::create_dir(project.dir().join("scenes")).unwrap();
    let flags = ["--criteria", "the clip is 3 seconds long", "--workdir", "scenes"];
    let report = generate(&project, &render(GOOD, "out.mp4"), &flags, FAIL);
    assert_eq!(report["clauses"][0]["text"], flags[1]);
    assert!(text(&report["target"]).ends_with("scenes/out.mp4"));

    for (command, output) in [(" ", "out.mp4"), ("true", "notes.txt")] {
        let refused = project.json(&["video-gen", SPEC, command, "--output", output]);
        assert_eq!(refused.error(REFUSED), "invalid_option");
    }
}
