use std::path::Path;
use std::process::Command;

use serde_json::{Value, json};

use super::{each, quick, read};
use crate::support::{FAIL, INCONCLUSIVE, Model, Output, PASS, Project, REFUSED, Reply};
use crate::support::{text, wait_until};

const GOAL: &str = "A shop with a total";
const FINE: &str = "<h1>Shop</h1><p>Total: 45</p>";
const GARBAGE: &str = "<h1>Shop</h1><p>Total: NaN</p>";
const FAINT: &str = r#"<h1 style="color:#ddd">Shop</h1><p>Total: 45</p>"#;
/// Puts the round's page in place, and keeps what it was given.
const GENERATOR: &str = "cat > prompt-$LOOP_ROUND; cp \"$LOOP_PACKET\" packet-$LOOP_ROUND; \
                         cp page-$LOOP_ROUND index.html && echo wrote page $LOOP_ROUND";
const CRITERIA: [&str; 2] = ["--criteria", r#"the page shows "Shop""#];

/// A project with no page yet, and the one that [`GENERATOR`] writes in each round.
fn project(pages: &[&str]) -> Project {
    let project = Project::new();
    for (round, page) in (1..).zip(pages) {
        project.write(&format!("page-{round}"), format!("<!doctype html>{page}"));
    }
    project
}

fn args<'a>(generator: &'a str, flags: &[&'a str]) -> Vec<&'a str> {
    quick(&[&["match", GOAL, "--url", "index.html", "--generator", generator], flags].concat())
}

/// A match whose analyst finds nothing, so that each round is a single recording.
fn audited(project: &Project, flags: &[&str]) -> Output {
    project.json(&args(GENERATOR, &[&["--analyst", "echo '[]'"], flags].concat()))
}

fn end(report: &Value) -> (&str, &str, u64) {
    (text(&report["stop_reason"]), text(&report["status"]), report["rounds"].as_u64().unwrap())
}

#[test]
fn accepted_after_the_generator_is_told_what_to_fix_and_what_to_keep() {
    let project = project(&[GARBAGE, FINE]);
    let output = project.json(&args(GENERATOR, &CRITERIA));
    let report = output.report(PASS);
    assert_eq!(end(&report), ("accepted", "accepted", 2));
    let (id, summary) = (text(&report["loop_id"]), &report["summary"]);
    assert!(output.stderr.contains(&format!("loop stop {id}")));
    assert_eq!(each(&summary["rounds"], "account"), ["wrote page 1", "wrote page 2"]);
    assert_eq!(each(&summary["biggest_fixes"], "kind"), ["garbage_text"]);
    assert!(Path::new(text(&summary["proof"]["gif"])).is_file());

    let (first, second) = (read(&project, "prompt-1"), read(&project, "prompt-2"));
    assert!(first.contains(GOAL) && first.contains(CRITERIA[1]), "{first}");
    assert!(second.contains(&format!("must be kept\n\n> - {}", CRITERIA[1])), "{second}");
    let from_page: Vec<_> = second.lines().filter(|line| line.contains("Total: NaN")).collect();
    assert!(!from_page.is_empty() && from_page.iter().all(|line| line.starts_with("> ")));
    assert!(!project.dir().join("packet-1").exists());
    let packet: Value = serde_json::from_str(&read(&project, "packet-2")).unwrap();
    assert_eq!(project.json(&["status", id, "--iteration", "1"]).report(FAIL), packet);

    assert_eq!(project.json(&["status", id]).report(PASS), report);
    assert_eq!(project.json(&["iterate", id]).report(PASS), report);
    assert!(project.run(&["status", id]).stdout.contains("accepted after 2 rounds"));
    assert_eq!(project.json(&["list"]).report(PASS)["loops"][0]["stop_reason"], "accepted");
    let viewer = project.json(&["viewer", id]).report(PASS);
    assert!(read(&project, text(&viewer["path"])).contains("Total: NaN"));
}

#[test]
fn stalled_when_three_rounds_improve_nothing() {
    let report = audited(&project(&[GARBAGE; 4]), &[]).report(FAIL);
    assert_eq!(end(&report), ("stalled", "revise", 4));
}

#[test]
fn thrashing_when_a_fixed_issue_comes_back() {
    let report = audited(&project(&[GARBAGE, FAINT, GARBAGE]), &[]).report(FAIL);
    assert_eq!(end(&report), ("thrashing", "revise", 3));
    assert!(text(&report["summary"]["why"]).contains("NaN"));
}

#[test]
fn blocked_when_the_generator_fails_or_times_out() {
    let project = Project::new();
    for (generator, why) in [("echo no credit; exit 9", "no credit"), ("sleep 600", "timed out")] {
        let flags = [CRITERIA, ["--timeout", "3"]];
        let report = project.json(&args(generator, flags.as_flattened())).report(INCONCLUSIVE);
        assert_eq!(end(&report), ("blocked", "blocked", 0));
        assert!(text(&report["summary"]["why"]).contains(why), "{report}");
    }
}

#[test]
fn blocked_only_once_the_app_stays_broken() {
    let project = project(&[FINE; 2]);
    project.server.set_down(true);
    let target = ["--url", project.url(), "--run", "cat page-1 >&2; exit 1"];
    let args = [&["match", GOAL, "--generator", GENERATOR], &target[..], &CRITERIA].concat();
    let report = project.json(&args).report(INCONCLUSIVE);
    assert_eq!(end(&report), ("blocked", "blocked", 2));
    assert_eq!(each(&report["summary"]["rounds"], "status"), ["revise", "blocked"]);
    assert!(read(&project, "prompt-2").contains(FINE), "the server's log is feedback");
}

#[test]
fn stopped_from_another_process_or_by_a_signal_and_then_resumed() {
    let project = project(&[GARBAGE, FINE]);
    let generator = format!("test -e go || {{ touch busy; sleep 600; }}; {GENERATOR}");
    let run = |args: &[&str]| {
        let child = project.command(&[args, &["--json"]].concat()).spawn().unwrap();
        let busy = project.dir().join("busy");
        wait_until("the generator runs", || std::fs::remove_file(&busy).is_ok());
        child
    };
    let child = run(&args(&generator, &["--analyst", "echo '[]'", "--max-rounds", "1"]));
    let listed = &project.json(&["list"]).report(PASS)["loops"][0];
    assert_eq!((&listed["busy"], &listed["mode"]), (&json!(true), &json!("match")));
    let id = text(&listed["loop_id"]);
    assert_eq!(project.json(&["stop", id]).report(PASS)["stopped"], true);
    assert_eq!(end(&project.finish(child).report(INCONCLUSIVE)), ("stopped", "blocked", 0));
    assert_eq!(project.json(&["stop", id]).report(PASS)["stopped"], false);

    let child = run(&["iterate", id]);
    let signal = Command::new("sh").arg("-c").arg(format!("kill -INT {}", child.id())).status();
    assert!(signal.unwrap().success());
    assert_eq!(project.finish(child).report(130)["stop_reason"], "stopped");

    project.write("go", "");
    assert_eq!(end(&project.json(&["iterate", id]).report(FAIL)), ("max_rounds", "revise", 1));
    assert_eq!(end(&project.json(&["iterate", id]).report(PASS)), ("accepted", "accepted", 2));
}

#[test]
fn stop_ends_a_monitor_too() {
    let project = Project::with_page(FINE);
    let args = ["monitor", project.url(), r#"the page shows "Oops""#, "--interval", "600"];
    let child = project.command(&args).spawn().unwrap();
    let listed = || project.json(&["list"]).report(PASS)["loops"][0].clone();
    wait_until("it is listed", || listed()["mode"] == "monitor");
    assert_eq!(project.json(&["stop", text(&listed()["loop_id"])]).report(PASS)["stopped"], true);
    assert_ne!(project.finish(child).code, Some(FAIL));
}

#[test]
fn max_rounds_with_the_criteria_that_the_analyst_made_of_the_goal() {
    let project = project(&[FINE; 2]);
    let proposal = |criteria| json!({ "issues": [], "criteria": criteria }).to_string();
    project.write("reply-1", proposal(json!([r#"the page shows "Cart""#, "the colours sing"])));
    project.write("reply-2", proposal(json!([r#"the page shows "Other""#])));
    let flags = ["--analyst", "cat reply-$LOOP_ROUND", "--max-rounds", "2"];
    let output = project.json(&args(GENERATOR, &flags));
    let report = output.report(FAIL);
    assert_eq!(end(&report), ("max_rounds", "revise", 2));
    assert_eq!(report["summary"]["criteria"], json!([r#"the page shows "Cart""#]));
    assert!(output.stderr.contains(r#"- the page shows "Cart""#), "{}", output.stderr);
    assert_eq!(each(&report["summary"]["issues"], "id").len(), 1);
}

#[test]
fn a_model_that_cannot_judge_the_goal_gives_no_acceptance() {
    let (project, model) = (project(&[FINE; 2]), Model::start());
    let report = project.json_with(&model, &args(GENERATOR, &[])).report(INCONCLUSIVE);
    assert_eq!(end(&report), ("blocked", "blocked", 1));

    model.answer("criteria", [Reply::json(json!({ "criteria": [CRITERIA[1]] }))]);
    let report = project.json_with(&model, &["iterate", text(&report["loop_id"])]).report(PASS);
    assert_eq!(report["summary"]["criteria"], json!([CRITERIA[1]]));
}

#[test]
fn a_match_that_nothing_could_judge_does_not_start() {
    let project = Project::new();
    assert_eq!(project.json(&args("touch ran", &[])).error(REFUSED), "goal_not_judgeable");
    assert_eq!(project.json(&args(" ", &CRITERIA)).error(REFUSED), "invalid_option");
    assert!(!project.dir().join("ran").exists() && !project.store().exists());
}
