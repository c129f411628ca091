//! Wrong calls get their exit status and a message with the place and the fix, and store nothing.

use crate::support::{ENVIRONMENT, GLANCE, PASS, Project, REFUSED, files};

const CRITERIA: &str = "the total is never NaN";

#[test]
fn each_refusal_has_a_code_and_stores_nothing() {
    let project = Project::new();
    let url = project.url();
    let cases: &[(&[&str], &str)] = &[
        (&[], "usage"),
        (&["strat"], "usage"),
        (&["start", url], "usage"),
        (&["start", url, "--stritc"], "usage"),
        (&["start", url, CRITERIA, "--duration", "-1"], "usage"),
        (&["start", url, CRITERIA, "--viewport", "wide"], "usage"),
        (&["start", url, "-", "--script", "-"], "usage"),
        (&["prune", "--all", "--older-than", "1d"], "usage"),
        (&["start", url, CRITERIA, "--duration", "0"], "invalid_option"),
        (&["start", url, CRITERIA, "--viewport", "0x600"], "invalid_option"),
        (&["start", url, CRITERIA, "--max-iterations", "0"], "invalid_option"),
        (&["start", url, CRITERIA, "--run", " "], "invalid_option"),
        (&["start", url, " \n"], "empty_criteria"),
        (&["explain", ""], "empty_criteria"),
        (&["start", url, "@missing.txt"], "file_unreadable"),
        (&["start", url, CRITERIA, "--script", "missing.json"], "file_unreadable"),
        (&["iterate", "k7m2x9qd"], "unknown_id"),
        (&["status", "../app"], "invalid_id"),
        (&["viewer", ""], "invalid_id"),
        (&["search", "k7m2x9qd", " "], "empty_query"),
    ];
    for (args, code) in cases {
        assert_eq!(project.json(args).error(REFUSED), *code, "{args:?}");
    }
    assert!(!project.store().exists());
}

#[test]
fn a_person_is_shown_the_place_and_the_fix() {
    let project = Project::new();
    project.write("steps.json", "[\n  {\"action\": \"clik\", \"selector\": \"#pay\"}\n]");
    let start = |script| project.run(&["start", project.url(), CRITERIA, "--script", script]);
    insta::assert_snapshot!("unknown_action", start("steps.json").transcript());
    insta::assert_snapshot!("broken_json", start(r#"[{"action" "reload"}]"#).transcript());
    insta::assert_snapshot!("empty_criteria", project.run(&["explain", ""]).transcript());
    insta::assert_snapshot!("usage_as_json", project.json(&["iterate"]).transcript());
}

#[test]
fn an_unreachable_page_leaves_no_loop() {
    let project = Project::new();
    project.server.set_down(true);
    assert_eq!(project.start(CRITERIA, GLANCE).error(ENVIRONMENT), "target_unreachable");
    assert_eq!(project.json(&["list"]).report(PASS)["loops"], serde_json::json!([]));
    assert_eq!(files(&project.store()), [] as [std::path::PathBuf; 0]);
}

#[test]
fn a_store_that_is_a_file_is_refused() {
    let project = Project::new();
    project.write("notes.txt", "mine");
    assert_eq!(project.json(&["list", "--store", "notes.txt"]).error(REFUSED), "invalid_store");
}

#[test]
fn a_closed_pipe_is_quiet() {
    let project = Project::new();
    let (reader, writer) = std::io::pipe().unwrap();
    drop(reader);
    let output = project.finish(project.command(&["list"]).stdout(writer).spawn().unwrap());
    assert_eq!((output.code, output.stderr.as_str()), (Some(PASS), ""));
}
