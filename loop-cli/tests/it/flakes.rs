//! Repeats, and verdicts that change when nothing has.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use crate::support::{FAIL, GLANCE, PASS, Project, REFUSED, text};

/// Shows what the server answers.
const PAGE: &str = r#"<p id="total">Total</p><script>
    const request = new XMLHttpRequest();
    request.open("GET", "/total", false);
    request.send();
    total.textContent = request.responseText;
    </script>"#;
const CRITERIA: &str = r#"the page never shows "Oops". the page never shows "Sorry""#;

fn answering(total: &str) -> Project {
    let project = Project::with_page(PAGE);
    project.server.route("/total", 200, total, 0);
    project
}

fn start(project: &Project, flags: &[&str]) -> crate::support::Output {
    let start = ["start", project.url(), CRITERIA, "--script", GLANCE, "--viewport", "320x240"];
    project.json(&[&start, flags].concat())
}

fn is_flaky(report: &Value) -> bool {
    assert_eq!(report["notes"].to_string().contains("may be flaky"), report["flaky"] == true);
    report["flaky"] == true
}

#[test]
fn a_pass_with_no_edit_may_be_a_flake() {
    let project = answering("Oops");
    let id = text(&start(&project, &[]).report(FAIL)["loop_id"]).to_owned();

    project.server.route("/total", 200, "Total: $20", 0);
    let shown = project.run(&["iterate", &id]);
    assert!(shown.stdout.contains("the fault may be flaky"), "{shown:?}");
    assert!(!shown.stdout.contains("fixed"), "{shown:?}");
    let passed = project.json(&["status", &id]).report(PASS);
    assert!(is_flaky(&passed));
    assert_eq!(passed["diff"]["fixed"].as_array().unwrap().len(), 1);

    project.server.route("/total", 200, "Oops", 0);
    project.write("server.py", "an edit");
    assert!(!is_flaky(&project.json(&["iterate", &id]).report(FAIL)));
}

#[test]
fn a_repeated_run_passes_only_if_each_recording_does() {
    let project = Project::with_page(PAGE);
    // The server is started for each recording, and takes the next of these answers.
    project.write("answers.log", "Fine\nOops\nSorry\nFine\nFine\n");
    let run = "head -n 1 answers.log > .total; sed -i 1d answers.log; mv .total total; sleep 600";
    let failed = start(&project, &["--repeat", "3", "--run", run]).report(FAIL);
    assert_eq!(
        failed["repeats"],
        json!({ "runs": 3, "passed": 1, "failed": 2, "inconclusive": 0 })
    );
    assert!(is_flaky(&failed));
    let issues = failed["issues"].as_array().unwrap();
    assert_eq!(issues.len(), 2, "{failed:#}");
    assert!(failed["clauses"].as_array().unwrap().iter().all(|it| it["verdict"] == "fail"));
    for file in issues.iter().map(|it| &it["screenshot"]).chain([&failed["recording"]["video"]]) {
        assert!(Path::new(text(file)).is_file(), "{file}");
    }
    let id = text(&failed["loop_id"]);
    assert_eq!(project.json(&["search", id, "Oops"]).report(PASS)["total"], 1);

    let shown = project.run(&["iterate", id, "--repeat", "2"]);
    assert_eq!(shown.code, Some(PASS), "{shown:?}");
    assert!(shown.stdout.contains("; 2 of 2 recordings passed"), "{shown:?}");
    let spec =
        fs::read_to_string(project.store().join("loops").join(id).join("loop.json")).unwrap();
    assert!(spec.replace(' ', "").contains(r#""repeat":2"#), "{spec}");
}

#[test]
fn a_check_says_when_a_regression_may_be_a_flake() {
    let project = answering("Total: $20");
    project.json(&["req", "init", project.url(), "--wait-limit", "20"]).report(PASS);
    let add = ["req", "add", "The total shows", "--script", GLANCE, "--criteria", CRITERIA];
    project.approve(text(&project.json(&add).report(PASS)["draft_id"])).report(PASS);
    let read = |name: &str| fs::read_to_string(project.dir().join(name)).unwrap();
    assert!(read("loop.toml").contains("wait_limit = 20"));

    project.server.route("/total", 200, "Oops", 0);
    let shown = project.run(&["check", "--junit", "out.xml", "--markdown", "out.md"]);
    for said in [shown.stdout, read("out.xml"), read("out.md")] {
        assert!(said.contains("regression, may be flaky"), "{said}");
    }
    let again = project.json(&["check", "--repeat", "2"]).report(FAIL)["requirements"][0].take();
    assert!(is_flaky(&again));
    assert_eq!((&again["cause"], &again["repeats"]["failed"]), (&json!("regression"), &json!(2)));

    project.write("server.py", "an edit");
    assert!(!is_flaky(&project.json(&["check"]).report(FAIL)["requirements"][0]));
}

#[test]
fn a_count_or_a_limit_out_of_range_is_refused() {
    let project = answering("");
    project.json(&["req", "init", project.url()]).report(PASS);
    let url = project.url();
    for command in [&["look", url][..], &["audit", url], &["check"], &["iterate", "abc"]] {
        for flag in ["--repeat=0", "--repeat=101", "--wait-limit=0", "--wait-limit=3601"] {
            let refused = project.json(&[command, &[flag]].concat());
            assert_eq!(refused.error(REFUSED), "invalid_option", "{command:?} {flag}");
        }
    }
}

#[test]
fn a_script_that_came_with_other_bytes_is_a_change() {
    let project = Project::with_page(r#"<p id="total">Total</p><script src="app.js"></script>"#);
    project.server.route("/app.js", 200, "total.textContent = 'Oops'", 0);
    let id = text(&start(&project, &[]).report(FAIL)["loop_id"]).to_owned();
    project.server.route("/app.js", 200, "total.textContent = '$20'", 0);
    assert!(!is_flaky(&project.json(&["iterate", &id]).report(PASS)));
}
