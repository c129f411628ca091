//! `explore`, and what takes its findings and its flows.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{FAIL, PASS, Project, text};

const LIBRARY: &str = include_str!("library.html");
const TASKS: &str = include_str!("tasks.html");
/// One size spares the audit its other widths, and the budget is not to end a test on a busy machine.
const THOROUGH: [&str; 4] = ["--viewport", "900x700", "--budget", "600"];

fn explore(project: &Project, more: &[&str]) -> crate::support::Output {
    project.json(&[&["explore", project.url()], &THOROUGH[..], more].concat())
}

fn all(list: &Value) -> &[Value] {
    list.as_array().unwrap()
}

/// Each finding's kind and steps.
fn findings(list: &Value) -> Vec<String> {
    let line = |it: &Value| {
        let steps: Vec<_> = all(&it["steps"]).iter().map(text).collect();
        format!("{}: {}", text(&it["kind"]), steps.join("; "))
    };
    let mut lines: Vec<_> = all(list).iter().map(line).collect();
    lines.sort();
    lines
}

#[test]
fn an_apps_bugs_come_with_their_fewest_steps_and_are_replayed_after_the_fix() {
    let (project, elsewhere) = (Project::new(), Project::with_page("Elsewhere"));
    let page = LIBRARY.replace("ELSEWHERE", elsewhere.url());
    project.set_page(&page);
    project.server.route("/api/notes", 200, "{}", 0);

    let first = explore(&project, &[]).report(FAIL);
    let found = [findings(&first["issues"]), findings(&first["warnings"])];
    insta::assert_snapshot!(found.map(|it| it.join("\n")).join("\n\nwarnings\n"));
    for finding in all(&first["issues"]).iter().chain(all(&first["warnings"])) {
        assert!(Path::new(text(&finding["screenshot"])).is_file(), "{finding}");
    }
    assert_eq!(elsewhere.server.requests(), 0, "it paid, signed out, left or deleted");
    let spared = first["explore"]["not_reached"].to_string();
    for name in ["Pay fine", "Sign out", "Partner", "Delete"] {
        assert!(spared.contains(name), "{spared}");
    }

    project.set_page(&page.replace("isMended = false", "isMended = true"));
    let second = project.json(&["iterate", text(&first["loop_id"])]).report(PASS);
    assert_eq!(all(&second["diff"]["fixed"]).len(), all(&first["issues"]).len());
    assert_eq!(findings(&second["warnings"]), findings(&first["warnings"]));
    assert!(Path::new(text(&second["proof"]["gif"])).is_file());

    let negative =
        all(&first["warnings"]).iter().find(|it| it["kind"] == "invalid_accepted").unwrap();
    let adopted = project
        .json(&["req", "adopt", text(&first["loop_id"]), text(&negative["id"])])
        .report(PASS);
    let change = &adopted["drafts"][0]["changes"][0];
    assert_eq!(change["after"]["text"], "The form \"Add book\" refuses -5 as \"Price\"");
    assert_eq!(change["trial"]["verdict"], "fail");
}

#[test]
fn a_sound_app_has_no_finding_and_its_flows_become_a_ledger() {
    let project = Project::with_page(TASKS);
    let output = explore(&project, &["--setup", "echo >> resets"]);
    assert!(output.stderr.contains("changes its data"), "{}", output.stderr);
    let report = output.report(PASS);
    assert_eq!((&report["issues"], &report["warnings"]), (&json!([]), &json!([])));
    assert!(std::fs::read_to_string(project.dir().join("resets")).unwrap().len() > 5);

    let adopted = project.json(&["req", "adopt", text(&report["loop_id"])]).report(PASS);
    let tried = all(&adopted["drafts"]).iter().map(|it| {
        let change = &it["changes"][0];
        format!(
            "{}: {} {}",
            text(&change["after"]["text"]),
            change["trial"]["verdict"],
            change["flags"]
        )
    });
    insta::assert_snapshot!(tried.collect::<Vec<_>>().join("\n"));
}

#[test]
fn a_review_that_explores_does_not_accept_a_form_whose_request_fails() {
    let form = "<h1>News</h1><form id=f><label>Email <input type=email required></label> \
        <button>Join</button></form><p id=s></p><script>f.onsubmit = async (e) => { e.preventDefault(); \
        const reply = await fetch('/api/join', { method: 'POST' }); \
        s.textContent = reply.status === 500 ? 'Error: try again later' : 'Thank you' }</script>";
    let project = Project::with_page(form);
    let packet = project
        .json(&[&["review", project.url(), "--explore"], &THOROUGH[..]].concat())
        .report(FAIL);
    assert_eq!(findings(&packet["issues"]).len(), 1, "{}", packet["issues"]);
    assert!(text(&packet["changes"][0]["why"]).contains("click the \"Join\" button"));
    assert!(!packet["works"].to_string().contains("request"), "{}", packet["works"]);

    project.server.route("/api/join", 200, "{}", 0);
    let packet = project.json(&["iterate", text(&packet["loop_id"])]).report(PASS);
    assert!(packet["works"].to_string().contains("no request fails, in what was reached"));
    assert!(packet["proof"].is_object());
}

#[test]
fn it_ends_at_its_budget_and_says_what_it_did_not_reach() {
    let next = "<h1>Maze</h1><button onclick=\"this.after(Object.assign(this.cloneNode(), \
        { textContent: this.textContent + 'o' }))\">Go</button>";
    let project = Project::with_page(next);
    let output = project.json(&["explore", project.url(), "--budget", "1"]);
    let report: Value = serde_json::from_str(&output.stdout).unwrap();
    assert!(
        report["explore"]["not_reached"].to_string().contains("the budget ran out"),
        "{report}"
    );
}

#[test]
fn another_machine_and_a_bad_budget_are_refused() {
    let project = Project::new();
    assert_eq!(project.json(&["explore", "https://app.invalid"]).error(2), "not_loopback");
    assert_eq!(
        project.json(&["review", "https://app.invalid", "--explore"]).error(2),
        "not_loopback"
    );
    assert_eq!(
        project.json(&["explore", project.url(), "--budget", "0.1"]).error(2),
        "invalid_option"
    );
}
