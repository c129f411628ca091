//! Both stages of planning, in a real browser against a scripted model.

use std::fs;
use std::path::Path;

use serde_json::{Value, json};

use super::{each, flags};
use crate::support::{ENVIRONMENT, Model, Output, PASS, Project, REFUSED, Reply, text};

/// The field is in a dialog, so no outline shows it until a button has been clicked.
const COUPONS: &str = r#"
    <p>Total: <b id="total">$20</b></p><button onclick="box.showModal()">Use a coupon</button>
    <dialog id="box"><label>Coupon code <input id="code"></label>
    <button onclick="box.close(); if (code.value == 'TEN') total.textContent = '$10'">Apply</button></dialog>"#;

fn coupons() -> Project {
    let project = Project::with_page(COUPONS);
    project.json(&["req", "init", project.url()]).report(PASS);
    project.change(&["add", "The coupon TEN takes $10 off"]);
    project
}

const OPEN: &str = r#"click the "Use a coupon" button"#;

fn observe(steps: &[&str]) -> Reply {
    Reply::json(json!({ "tool": "observe", "steps": steps }))
}

fn propose(code: &str, last_button: &str, criteria: &str) -> Reply {
    let fill = format!(r#"enter {code} in the "Coupon code" field"#);
    let steps = [OPEN, &fill, &format!(r#"click the "{last_button}" button"#)];
    Reply::json(json!({ "tool": "propose", "steps": steps, "criteria": [criteria] }))
}

fn bind(project: &Project, replies: impl IntoIterator<Item = Reply>) -> (Output, Model) {
    let model = Model::start();
    model.answer("flow", replies);
    (project.json_with(&model, &["req", "bind", "R1"]), model)
}

fn turns(trace: &str) -> Value {
    serde_json::from_slice::<Value>(&fs::read(trace).unwrap()).unwrap()["turns"].take()
}

#[test]
fn a_description_becomes_a_draft_and_nothing_more() {
    let (project, model) = (coupons(), Model::start());
    let change = |action, id: Option<&str>, text| json!({ "action": action, "requirement_id": id, "text": text });
    let wishes = [
        change("add", None, "Shipping is free over $50"),
        change("add", None, "The coupon TEN takes $10 off"),
        change("retire", Some("R1"), "Coupons are gone"),
    ];
    let unknown = json!({ "changes": [change("revise", Some("R9"), "Anything")] });
    model.answer("requirements", [unknown, json!({ "changes": wishes })].map(Reply::json));
    let before = project.ledger();

    let draft = project.json_with(&model, &["req", "propose", "Add free shipping"]).report(PASS);

    assert_eq!(each(&draft["changes"], "kind"), ["retire", "add"]);
    assert_eq!((&draft["weakens"], &draft["planning"]["model_calls"]), (&json!(true), &json!(2)));
    assert_eq!(each(&turns(text(&draft["planning"]["trace"])), "outcome"), ["refused", "done"]);
    let asked = model.asked("requirements")[0].body.to_string();
    assert!(asked.contains("Add free shipping") && asked.contains("The coupon TEN"));
    assert_eq!(project.ledger(), before);
}

#[test]
fn the_model_opens_a_dialog_and_its_flow_is_checked_without_it() {
    let project = coupons();
    let replies = [observe(&[OPEN]), propose("TEN", "Apply", "the total is $10")];
    let (output, model) = bind(&project, replies);
    let draft = output.report(PASS);

    let asked: Vec<_> = model.requests().iter().map(|it| it.body["messages"].to_string()).collect();
    assert_eq!(asked.len(), 2, "it stops once the draft is saved");
    assert!(asked[0].contains("Use a coupon") && !asked[0].contains("Coupon code"));
    let look = project.json(&["look", project.url(), "--script", OPEN]).report(PASS);
    let told = model.requests()[1].body["messages"][3]["content"].take();
    assert!(text(&told).ends_with(text(&look["outline"])), "{told}");
    assert!(text(&told).contains(r#"the "Coupon code" field"#), "{told}");
    let change = &draft["changes"][0];
    assert_eq!(change["after"]["flow"]["steps"][1]["target"], r#"the "Coupon code" field"#);
    assert_eq!((&change["trial"]["verdict"], flags(&draft)), (&json!("pass"), vec![]));

    project.approve(text(&draft["draft_id"])).report(PASS);
    assert_eq!(project.json_with(&model, &["check"]).report(PASS)["model_calls"], 0);
    assert_eq!(model.requests().len(), 2);
}

#[test]
fn a_retry_may_change_locators_and_nothing_else() {
    let project = coupons();
    let (output, _) = bind(
        &project,
        [
            propose("TEN", "Redeem", "the total is $10"),
            propose("TEN", "Apply", "the total is visible"),
            propose("OTHER", "Apply", "the total is $10"),
            propose("TEN", "Apply", "the total should be $10"),
        ],
    );
    let draft = output.report(PASS);

    assert_eq!(
        draft["changes"][0]["after"]["flow"]["reads_as"],
        json!(["the total is $10.00 at the end"])
    );
    let trace = text(&draft["planning"]["trace"]);
    let turns = turns(trace);
    assert_eq!(each(&turns, "outcome"), ["done", "failed", "refused", "refused", "done"]);
    assert!(text(&turns[1]["result"]).contains("Apply"), "it is told the nearest element: {turns}");
    assert!(text(&turns[2]["result"]).contains("cannot change the criteria"));
    assert!(Path::new(trace).with_file_name("attempt-1").is_dir());
}

#[test]
fn a_flow_that_fails_on_the_app_is_drafted_and_not_retried() {
    let project = coupons();
    project.edit("index.html", "'$10'", "'$15'");
    let replies = ["the total is $10", "the total is $15"].map(|it| propose("TEN", "Apply", it));
    let (output, model) = bind(&project, replies);

    assert_eq!((flags(&output.report(PASS)), model.requests().len()), (vec!["trial_failed"], 1));
}

#[test]
fn exploring_is_bounded_and_a_failure_keeps_its_trace() {
    let project = coupons();
    let (output, _) =
        bind(&project, [observe(&[OPEN; 7]), observe(&["go to /admin"]), observe(&[])]);

    assert_eq!(output.error(ENVIRONMENT), "planning_failed");
    let hint = output.report(ENVIRONMENT)["error"]["hint"].take();
    let turns = turns(text(&hint).rsplit(' ').next().unwrap().trim_end_matches('.'));
    let outcomes = ["done", "refused", "refused", "done", "done", "refused", "refused", "failed"];
    assert!(text(&turns[2]["result"]).contains("uses an address"), "{turns}");
    assert_eq!(each(&turns, "outcome"), outcomes);
    assert_eq!(project.list()["drafts"], json!([]));
}

#[test]
fn without_a_model_it_says_what_to_give() {
    let project = coupons();
    for (args, instead) in
        [(["req", "bind", "R1"], "--criteria"), (["req", "propose", "More"], "req add")]
    {
        let output = project.json(&args);
        assert_eq!(output.error(REFUSED), "no_model");
        assert!(output.stdout.contains(instead));
    }
}
