use loop_core::{Budget, Cancel, ErrorKind, Loop};
use serde_json::{Value, json};

use super::{ODD, sentence, translator, why_not};
use crate::support::{INCONCLUSIVE, PASS, Project, REFUSED, Reply, text, wait_until};

fn usage(project: &Project) -> Value {
    project.json(&["usage"]).report(PASS)
}

/// What is reserved for translating [`ODD`], found from a reply that states no usage.
fn reservation() -> u64 {
    let message = json!({ "content": r#"{"sentence": null}"# });
    let model = translator([Reply::raw(200, json!({ "choices": [{ "message": message }] }))]);
    let project = Project::new();
    why_not(&project, &model, &[]);
    let usage = usage(&project);
    assert_eq!(usage["unknown_calls"], 1);
    usage["reserved_tokens"].as_u64().unwrap()
}

#[test]
fn usage_adds_up_what_replies_state() {
    let project = Project::new();
    assert_eq!(usage(&project)["calls"], 0);
    assert!(!project.store().exists());
    let model = translator([Reply::error(429, "wait"), sentence(Value::Null)]);
    for _ in 0..2 {
        why_not(&project, &model, &[("LOOP_MODEL_PRICES", "10, 50")]);
    }
    let usage = usage(&project);
    let fields = ["calls", "input_tokens", "output_tokens", "cost", "unknown_calls"];
    assert_eq!(json!(fields.map(|field| &usage[field])), json!([3, 200, 20, 0.003, 0]));
    insta::assert_snapshot!(project.run(&["usage"]).transcript());
}

#[test]
fn a_request_that_was_killed_stays_reserved_and_counts_after_a_restart() {
    let (project, model) = (Project::new(), translator([Reply::Stall, sentence(Value::Null)]));
    let mut child = project.command_with(&model, &["explain", ODD]).spawn().unwrap();
    wait_until("the request is under way", || model.requests().len() == 1);
    child.kill().unwrap();
    child.wait().unwrap();

    let usage = usage(&project);
    assert_eq!((&usage["unknown_calls"], &usage["input_tokens"]), (&json!(1), &json!(0)));
    let reserved = usage["reserved_tokens"].as_u64().unwrap();
    assert!(reserved > 2048);
    let with_budget = |n: u64| why_not(&project, &model, &[("LOOP_BUDGET_TOKENS", &n.to_string())]);
    assert!(with_budget(2 * reserved - 1).contains("budget"));
    assert_eq!(model.requests().len(), 1);
    assert!(with_budget(2 * reserved).contains("no way to express"));
}

#[test]
fn processes_that_race_cannot_overspend() {
    let (project, model) = (Project::new(), translator([Reply::Stall]));
    let budget = (2 * reservation()).to_string();
    let spawn = |_| {
        let mut command = project.command_with(&model, &["explain", ODD]);
        command.env("LOOP_BUDGET_TOKENS", &budget).env("LOOP_MODEL_TIMEOUT", "1").spawn().unwrap()
    };
    let reports = [(); 6].map(spawn).map(|child| project.finish(child).report(INCONCLUSIVE));
    let stopped = reports.iter().filter(|it| text(&it["clauses"][0]["reason"]).contains("budget"));
    assert_eq!((stopped.count(), &usage(&project)["calls"]), (4, &json!(2)));
}

#[test]
fn a_budget_in_money_needs_prices_and_then_holds() {
    let (project, model) = (Project::new(), translator([sentence(Value::Null)]));
    let budget = ("LOOP_BUDGET_COST", "0.01");
    assert!(why_not(&project, &model, &[budget]).contains("has no prices"));
    let child = project.command_with(&model, &["usage"]).envs([budget]).spawn().unwrap();
    assert_eq!(project.finish(child).error(REFUSED), "invalid_model");
    assert!(why_not(&project, &model, &[budget, ("LOOP_MODEL_PRICES", "5,20")]).contains("budget"));
    assert!(model.requests().is_empty());
    why_not(&project, &model, &[budget, ("LOOP_MODEL_PRICES", "0.1,0.4")]);
    assert_eq!(model.requests().len(), 1);
}

#[tokio::test]
async fn each_scope_has_its_own_budget_within_the_overall_one() {
    let (project, server) = (Project::new(), translator([sentence(Value::Null)]));
    let tokens = |spare| Budget::default().tokens(reservation() + spare);
    let model = loop_core::Model::new(server.url(), "words").budget(tokens(110));
    let loops = Loop::open(project.store()).unwrap().with_model(model).unwrap();
    let each = tokens(0);
    let mut sent = Vec::new();
    for visitor in ["ann", "ann", "bob", "cy"] {
        loops.with_budget(visitor, each).explain(ODD).await.unwrap();
        sent.push(server.requests().len());
    }
    assert_eq!(sent, [1, 1, 2, 2]);
    assert_eq!(loops.with_budget("ann", each).usage().unwrap().total.calls, 1);
    assert_eq!(loops.usage().unwrap().total.calls, 2);
}

#[tokio::test]
async fn a_handle_without_the_model_sends_nothing_and_a_cancelled_one_stops_waiting() {
    let (project, server) = (Project::new(), translator([Reply::Stall]));
    let model = loop_core::Model::new(server.url(), "words");
    let loops = Loop::open(project.store()).unwrap().with_model(model).unwrap();
    assert!(!loops.without_model().explain(ODD).await.unwrap().is_understood());
    assert!(server.requests().is_empty());

    let cancel = Cancel::new();
    let loops = loops.with_cancel(&cancel);
    std::thread::spawn(move || {
        wait_until("the request is under way", || server.requests().len() == 1);
        cancel.cancel();
    });
    assert_eq!(loops.explain(ODD).await.unwrap_err().kind(), ErrorKind::Interrupted);
    assert_eq!(loops.usage().unwrap().total.unknown_calls, 1);
}
