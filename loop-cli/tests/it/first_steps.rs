//! `explain`, `doctor` and `demo`.

use std::fs;

use crate::support::{ENVIRONMENT, INCONCLUSIVE, PASS, Project, text};

const HALF_UNDERSTOOD: &str = "the total is never NaN; the checkout feels trustworthy";

#[test]
fn explain_underlines_what_it_does_not_understand() {
    let project = Project::new();
    insta::assert_snapshot!("explain", project.run(&["explain", HALF_UNDERSTOOD]).transcript());
    let explanation = project.json(&["explain", HALF_UNDERSTOOD]).report(INCONCLUSIVE);
    insta::assert_snapshot!("explain_json", format!("{explanation:#}"));
    assert!(!project.store().exists());
}

#[test]
fn criteria_read_the_same_from_an_argument_a_file_or_stdin() {
    let project = Project::new();
    let list = "- the total is never NaN\n- the page shows \"Café\"\n";
    let windows = format!("\u{feff}{}", list.replace('\n', "\r\n"));
    let utf16: Vec<u8> = windows.encode_utf16().flat_map(u16::to_le_bytes).collect();
    project.write("criteria.txt", &utf16);

    let expected = project.json(&["explain", list]).report(PASS);
    assert_eq!(expected["clauses"].as_array().unwrap().len(), 2);
    assert_eq!(project.json(&["explain", "@criteria.txt"]).report(PASS), expected);
    assert_eq!(project.run_with_stdin(&["explain", "-", "--json"], &utf16).report(PASS), expected);
}

#[test]
fn colour_is_for_those_who_want_it() {
    let project = Project::new();
    let is_coloured = |variables: &[&str]| {
        let mut command = project.command(&["explain", HALF_UNDERSTOOD]);
        command.envs(variables.iter().map(|name| (name, "1")));
        project.finish(command.spawn().unwrap()).stdout.contains('\u{1b}')
    };
    assert!(!is_coloured(&[]));
    assert!(is_coloured(&["CLICOLOR_FORCE"]));
    assert!(!is_coloured(&["CLICOLOR_FORCE", "NO_COLOR"]));
}

#[test]
fn a_log_in_a_pipe_has_no_colour() {
    let project = Project::with_page("<p>Ready</p>");
    let mut command = project.command(&["start", project.url(), "no console errors"]);
    command.args(["--duration", "1"]).env("LOOP_LOG", "debug");
    let log = project.finish(command.spawn().unwrap()).stderr;
    assert!(log.contains("DEBUG") && !log.contains('\u{1b}'), "{log}");
}

#[test]
fn doctor_names_what_is_missing_and_the_fix() {
    let project = Project::new();
    assert_eq!(project.json(&["setup"]).report(PASS)["ok"], true);

    let mut command = project.command(&["doctor", "--json"]);
    command.env("LOOP_FFMPEG", project.dir().join("ffmpeg"));
    let report = project.finish(command.spawn().unwrap()).report(ENVIRONMENT);
    let checks = report["checks"].as_array().unwrap().iter();
    let broken: Vec<_> = checks.filter(|it| it["ok"] == false && it["required"] == true).collect();
    assert_eq!(broken.len(), 1, "{report:#}");
    assert_eq!(broken[0]["name"], "ffmpeg");
    assert!(text(&broken[0]["fix"]).contains("LOOP_FFMPEG"));
}

#[test]
fn the_demo_fails_is_repaired_and_leaves_its_proof() {
    let project = Project::new();
    let demo = project.json(&["demo"]).report(PASS);
    let issue = &demo["before"]["issues"][0];
    assert!(text(&issue["observed"]).contains("$NaN"), "{issue:#}");
    assert_eq!(issue["source"], "cart.js:31");
    assert_eq!(demo["diff"]["fixed"], serde_json::json!([issue["id"]]));
    let size = |kind: &str| fs::metadata(text(&demo["proof"][kind])).unwrap().len();
    assert!(size("mp4") > 0 && (1..5_000_000).contains(&size("gif")));
    assert_eq!(fs::read_dir(project.dir()).unwrap().count(), 0);
}
