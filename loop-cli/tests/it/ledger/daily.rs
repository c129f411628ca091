//! Parts of a check, shared steps, trials of an edit by hand, and what is kept of them.

use serde_json::json;

use super::{ADD, SHOP, blockers, each, flags};
use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, REFUSED, text};

#[test]
fn a_flow_comes_after_named_steps_and_runs_by_itself() {
    let project = Project::with_page(SHOP);
    project.write(
        "shop.js",
        "let sum = 0; add.onclick = () => { total.textContent = `$${sum += 20}` }",
    );
    project.json(&["req", "init", project.url()]).report(PASS);
    project.change(&[
        "add",
        "One",
        "--script",
        "click Add",
        "--criteria",
        "the total is $20",
        "--name",
        "one lamp",
    ]);
    let two =
        ["req", "add", "Two", "--script", "click Add", "--criteria", "the total is $40", "--after"];
    assert_eq!(project.json(&[&two[..], &["a lamp"]].concat()).error(REFUSED), "invalid_name");
    let draft = project.json(&[&two[..], &["one lamp"]].concat()).report(PASS);
    assert_eq!(
        (flags(&draft), &draft["changes"][0]["after"]["steps_in_words"]),
        (vec![], &json!(["click Add"]))
    );
    project.approve(text(&draft["draft_id"])).report(PASS);
    assert_eq!(
        project.json(&["req", "retire", "R1", "--reason", "Gone"]).error(REFUSED),
        "invalid_name"
    );

    let report = project.json(&["check", "r2"]).report(INCONCLUSIVE);
    assert_eq!((blockers(&report), text(&report["verdict"])), (vec!["partial"], "pass"));
    assert_eq!(each(&report["requirements"], "id"), ["R2"]);
    assert_eq!(report["requirements"][0]["reproduction"].as_array().unwrap().len(), 3);
    assert_eq!(
        blockers(&project.json(&["status", text(&report["run_id"])]).report(INCONCLUSIVE)),
        ["partial"]
    );
    let signed_out = project
        .json(&["req", "add", "Three", "--criteria", "no NaN", "--login", "one lamp"])
        .report(PASS);
    assert_eq!(signed_out["changes"][0]["trial"]["error"]["code"], "login_failed");
    assert_eq!(project.json(&["check", "R9"]).error(REFUSED), "unknown_requirement");
    assert_eq!(project.json(&["check", "--url", "index.html"]).error(REFUSED), "invalid_option");
}

#[test]
fn an_edit_by_hand_is_tried_and_its_requirement_forgets_the_old_flows_pass() {
    let project = Project::covered();
    assert_eq!(project.json(&["req", "try"]).error(REFUSED), "no_change");
    project.json(&["check"]).report(PASS);
    assert_eq!(project.list()["requirements"][0]["last_state"], "passed");
    project.edit("loop.toml", "criteria = \"the total is $20\"", "criteria = \"the total is $25\"");
    project.edit("loop.toml", "[preview]", "[preview]\nrun = 'touch .ran'");

    let tried = project.json(&["req", "try"]).report(PASS);
    assert_eq!(flags(&tried), ["preview_changed", "clause_dropped", "trial_failed"]);
    assert!(!project.dir().join(".ran").exists());
    project.approve(text(&tried["draft_id"])).report(PASS);
    assert_eq!(project.list()["requirements"][0]["last_state"], json!(null));
    assert_eq!(
        each(&project.json(&["check"]).report(FAIL)["requirements"], "cause"),
        ["new_requirement"]
    );
}

#[test]
fn a_step_that_goes_to_the_preview_goes_to_the_deployment_instead() {
    let (project, deployment) = (Project::connected(), Project::with_page(SHOP));
    deployment.write("shop.js", super::BROKEN);
    let script = format!("go to {}index.html\nclick Add", project.url());
    project.change(&["add", "It adds", "--script", &script, "--criteria", "the total is $20"]);
    project.json(&["check", "--url", deployment.url()]).report(FAIL);
    deployment.write("shop.js", super::WORKING);
    let report = project.json(&["check", "--url", deployment.url()]).report(PASS);
    assert_eq!((text(&report["url"]), &report["url_given"]), (deployment.url(), &json!(true)));
    assert_eq!(
        project.json(&["req", "history"]).report(PASS)["checks"][0]["url"],
        deployment.url()
    );
}

#[test]
fn a_tracked_file_is_source_whatever_gitignore_says() {
    let project = Project::covered();
    project.commit();
    project.write(".gitignore", "*.js\n");
    let report = project.json(&["check"]).report(PASS);
    project.write("untracked.js", "// no source");
    project.json(&["status", text(&report["run_id"])]).report(PASS);
    project.write("shop.js", super::BROKEN);
    assert_eq!(
        blockers(&project.json(&["status", text(&report["run_id"])]).report(INCONCLUSIVE)),
        ["stale"]
    );
}

#[test]
fn checks_and_drafts_are_listed_and_pruned() {
    let project = Project::covered();
    let pending =
        project.draft(&["add", "Again", "--script", ADD, "--criteria", "the total is $20"]);
    let check = project.json(&["check"]).report(PASS);
    let listed = project.json(&["list"]).report(PASS);
    assert_eq!(each(&listed["checks"], "loop_id"), [text(&check["run_id"])]);
    assert_eq!(
        (each(&listed["checks"], "verdict"), each(&listed["drafts"], "state")),
        (vec!["pass"], vec!["pending", "approved"])
    );
    assert_eq!(project.json(&["prune"]).report(PASS)["removed"], json!([]));

    let pruned = project.json(&["prune", "--all"]).report(PASS);
    assert_eq!(each(&pruned["removed"], "mode"), ["check", "draft"]);
    assert!(crate::support::files(&project.store().join("checks")).is_empty());
    assert_eq!(project.json(&["status", text(&check["run_id"])]).error(REFUSED), "unknown_id");
    assert_eq!(each(&project.json(&["list"]).report(PASS)["drafts"], "loop_id"), [pending]);
    assert_eq!(
        each(&project.json(&["req", "history"]).report(PASS)["decisions"], "state"),
        ["approved"]
    );
    project.write("shop.js", super::BROKEN);
    assert_eq!(
        each(&project.json(&["check"]).report(FAIL)["requirements"], "cause"),
        ["regression"]
    );
}
