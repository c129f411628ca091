//! A loop from its first failure to its proof.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{ENVIRONMENT, FAIL, GLANCE, INCONCLUSIVE, Output, PASS, Project, text};

const CRITERIA: &str = "the total is never NaN";
pub(crate) const PAY: &str = r##"[{"action": "click", "selector": "#pay"}]"##;

/// A checkout whose total becomes `$NaN`, until its quote has a price for shipping.
pub(crate) fn checkout() -> Project {
    let project = Project::with_page(
        r#"<p>Total: <b id="total">$20</b></p><button id="pay">Pay</button><script src="cart.js"></script>"#,
    );
    project.write("cart.js", include_str!("cart.js"));
    project.server.route("/quote", 200, "{}", 0);
    project
}

fn repair(project: &Project) {
    project.server.route("/quote", 200, r#"{"shipping": 5}"#, 0);
}

/// Snapshots an output without what differs between runs: the loop's id, times and frame counts.
fn snapshot(name: &str, output: &Output, id: &str) {
    let filters = vec![
        (r#""(\w+_s|frames|frames_judged|frames_missed)": [\d.]+"#, r#""$1": "[n]""#),
        (r"\d+(\.\d+)? m?s\b", "[t] s"),
        (r"\d+ frames?", "[n] frames"),
        (r", \d+ missed", ""),
    ];
    insta::with_settings!({ filters => filters }, {
        insta::assert_snapshot!(name, output.transcript().replace(id, "[id]"));
    });
}

fn diff(fixed: &[&Value], unchanged: &[&Value], unverified: &[&Value]) -> Value {
    json!({ "fixed": fixed, "unchanged": unchanged, "new": [], "unverified": unverified })
}

#[test]
fn a_fault_is_caught_fixed_and_proven() {
    let project = checkout();
    project.write("steps.json", PAY);
    let failed = project.start(CRITERIA, "steps.json");
    let report = failed.report(FAIL);
    let (id, issue) = (text(&report["loop_id"]), &report["issues"][0]);
    assert!(Path::new(text(&issue["screenshot"])).is_file());
    assert!(text(&issue["message"]).ends_with("drawn at cart.js:6"), "{issue:#}");
    snapshot("fail_json", &failed, id);
    snapshot("fail", &project.run(&["status", id]), id);

    // The loop has its own copy of the script.
    project.write("steps.json", "[]");
    repair(&project);
    snapshot("pass", &project.run(&["iterate", &id[..4]]), id);
    let passed = project.json(&["status", id]).report(PASS);
    assert_eq!(passed["diff"], diff(&[&issue["id"]], &[], &[]));
    assert_eq!(passed["status"], "passed");
    for kind in ["mp4", "gif"] {
        assert!(Path::new(text(&passed["proof"][kind])).is_file());
    }
    assert_eq!(project.json(&["status", id, "--iteration", "1"]).report(FAIL), report);

    let found = project.json(&["search", id, "$nan"]).report(PASS);
    assert_eq!((&found["total"], &found["matches"][0]["iteration"]), (&json!(1), &json!(1)));
    assert_eq!(found["matches"][0]["start_s"], issue["start_s"]);
}

#[test]
#[cfg(unix)]
fn an_unreachable_page_fixes_nothing_and_the_limit_is_only_advice() {
    let project = checkout();
    let start = ["start", project.url(), CRITERIA, "--script", PAY, "--max-iterations", "3"];
    let first = project.json(&start).report(FAIL);
    let (id, issue) = (text(&first["loop_id"]), &first["issues"][0]["id"]);

    project.server.set_down(true);
    let second = project.json(&["iterate", id]).report(ENVIRONMENT);
    assert_eq!((&second["verdict"], &second["iteration"]), (&json!("inconclusive"), &json!(2)));
    assert_eq!(second["error"]["code"], "target_unreachable");
    assert_eq!(second["diff"], diff(&[], &[], &[issue]));

    project.server.set_down(false);
    let third = project.json(&["iterate", id]).report(FAIL);
    assert_eq!(third["diff"], diff(&[], &[issue], &[]));
    assert_eq!(third["status"], "max_iterations");

    // A proof that cannot be rendered is a note, and the iteration stands.
    repair(&project);
    let mut iterate = project.command(&["iterate", id, "--json"]);
    iterate.env(
        "LOOP_FFMPEG",
        concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/ffmpeg-without-proof.sh"),
    );
    let fourth = project.finish(iterate.spawn().unwrap()).report(PASS);
    assert_eq!((&fourth["diff"], &fourth["proof"]), (&diff(&[issue], &[], &[]), &Value::Null));
    assert!(fourth["notes"].to_string().contains("proof"), "{fourth:#}");
    assert_eq!(project.json(&["status", id]).report(PASS), fourth);
}

#[test]
fn a_clause_that_is_not_understood_is_announced_and_never_passes() {
    let project = checkout();
    let output = project.start("the total is never NaN; the checkout feels trustworthy", GLANCE);
    assert_eq!(output.report(INCONCLUSIVE)["clauses"][0]["verdict"], "pass");
    assert!(output.stderr.contains("feels trustworthy") && output.stderr.contains("^^^"));
}

#[test]
fn strict_makes_warnings_fail() {
    let project = checkout();
    let start = ["start", project.url(), "the page shows \"Pay\"", "--script", PAY];
    let lenient = project.json(&start).report(PASS);
    assert!(Path::new(text(&lenient["warnings"][0]["screenshot"])).is_file());
    let strict = project.json(&[&start[..], &["--strict"]].concat()).report(FAIL);
    assert_eq!(strict["issues"][0]["id"], lenient["warnings"][0]["id"]);
}

#[test]
fn an_expect_step_is_judged() {
    let project = checkout();
    let script = json!([
        { "action": "expect", "criteria": "the total is $20" },
        { "action": "expect", "criteria": "the page shows \"Receipt\"", "timeout_ms": 200 },
    ]);
    let report = project.start(CRITERIA, &script.to_string()).report(FAIL);
    let clauses = report["clauses"].as_array().unwrap().iter().skip(1);
    let answers: Vec<_> =
        clauses.map(|clause| json!([clause["step"], clause["verdict"]])).collect();
    assert_eq!(answers, [json!([1, "pass"]), json!([2, "fail"])]);
}

#[test]
#[cfg(unix)]
fn the_run_command_is_started_for_each_iteration_in_the_loops_folder() {
    let project = Project::with_page("<p>Total: $20</p>");
    let run = "echo started >> runs.txt; echo ready; sleep 600";
    let start = ["start", "index.html", CRITERIA, "--script", GLANCE, "--run", run];
    let report = project.json(&start).report(PASS);
    let log = Path::new(text(&report["recording"]["video"])).with_file_name("run.log");
    assert_eq!(std::fs::read_to_string(log).unwrap(), "ready\n");

    let mut iterate = project.command(&["iterate", text(&report["loop_id"]), "--json"]);
    let again = project.finish(iterate.current_dir(project.store()).spawn().unwrap()).report(PASS);
    assert_eq!(again["proof"], Value::Null);
    let runs = std::fs::read_to_string(project.dir().join("runs.txt")).unwrap();
    assert_eq!(runs, "started\nstarted\n");
}
