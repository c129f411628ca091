//! A check is accepted only for what it observed, on the source and the ledger as they are now.

use std::fs;
use std::process::Child;

use serde_json::{Value, json};

use super::{BROKEN, WORKING, blockers, each};
use crate::support::{ENVIRONMENT, FAIL, INCONCLUSIVE, PASS, Project, text, wait_until};

/// A page that shows "Open" once the server has a `/gate`.
const GATED: &str = r#"<p id="sign">Closed</p><script>
    setInterval(async () => { if ((await fetch("/gate")).ok) sign.textContent = "Open" }, 100)
    </script>"#;

fn gated() -> Project {
    let project = Project::with_page(GATED);
    project.json(&["req", "init", project.url()]).report(PASS);
    project.server.route("/gate", 200, "", 0);
    let script = r#"[{"action": "wait_for", "selector": "text=Open", "timeout_ms": 600000}]"#;
    project.change(&[
        "add",
        "It opens",
        "--script",
        script,
        "--criteria",
        "the page shows \"Open\"",
    ]);
    project
}

/// Starts a check that goes on until the gate opens, and gives its id.
fn held_check(project: &Project) -> (Child, String) {
    project.server.route("/gate", 404, "", 0);
    let requests = project.server.requests();
    let child = project.command(&["check", "--json"]).spawn().unwrap();

    wait_until("the page is open", || project.server.requests() > requests + 1);
    let history = project.json(&["req", "history"]).report(PASS);
    (child, text(&history["checks"][0]["run_id"]).to_owned())
}

fn release(project: &Project, check: Child) -> Value {
    project.server.route("/gate", 200, "", 0);
    project.finish(check).report(INCONCLUSIVE)
}

#[test]
fn nothing_unobserved_is_accepted() {
    let project = Project::connected();
    let check = || project.json(&["check"]).report(INCONCLUSIVE);
    assert_eq!(blockers(&check()), ["no_requirements"]);
    project.change(&["add", "Gift wrap is offered"]);
    project.require("There is a total", "the page shows \"Total\"");
    let report = check();
    assert_eq!(blockers(&report), ["uncovered"]);
    assert_eq!(each(&report["requirements"], "state"), ["uncovered", "passed"]);

    project.change(&["retire", "R1", "--reason", "We no longer wrap"]);
    project.change(&["retire", "R2", "--reason", "It is obvious"]);
    assert_eq!(blockers(&check()), ["no_requirements"]);
    project.require("It is pleasant", "the page shows \"Total\", and it feels calm");
    // A model's opinion would decide that clause in a loop. A check asks for none.
    let (model, mut command) = (Project::new(), project.command(&["check", "--json"]));
    command.env("LOOP_MODEL_URL", format!("{}v1", model.url()));
    command.envs([("LOOP_MODEL", "any"), ("LOOP_VISION_MODEL", "any")]);
    let report = project.finish(command.spawn().unwrap()).report(INCONCLUSIVE);
    assert_eq!(blockers(&report), ["inconclusive"]);
    assert_eq!((&report["model_calls"], model.server.requests()), (&json!(0), 0));
}

#[test]
fn an_edit_after_a_run_makes_it_stale() {
    let project = Project::covered();
    project.write(".gitignore", "*.tmp\n");
    let mut check = project.command(&[
        "check",
        "--json",
        "--junit",
        "junit.xml",
        "--markdown",
        "ci/summary.md",
    ]);

    let output = project.finish(check.spawn().unwrap());
    let report = output.report(PASS);

    let status = |code| project.json(&["status", text(&report["run_id"])]).report(code);

    for (name, content) in [("a.tmp", "x"), (".env", "KEY=1"), ("report.json", &output.stdout)] {
        project.write(name, content);
    }
    project.edit("loop.toml", "[preview]", "# A note\n[preview]");
    assert_eq!(status(PASS), report);

    project.write("shop.js", BROKEN);
    assert_eq!(status(INCONCLUSIVE)["stale"], true);
    project.write("shop.js", WORKING);
    status(PASS);
    project.write("new.js", "// new");
    assert!(text(&status(INCONCLUSIVE)["blockers"][0]["message"]).contains("new.js"));
    fs::remove_file(project.dir().join("new.js")).unwrap();
    project.change(&["add", "Gift wrap is offered"]);
    assert_eq!(blockers(&status(INCONCLUSIVE)), ["stale"]);
}

#[test]
fn an_edit_during_a_run_makes_it_stale_even_if_it_is_undone() {
    let project = gated();
    let page = project.dir().join("index.html");
    let modified = page.metadata().unwrap().modified().unwrap();
    let (check, id) = held_check(&project);
    project.set_page("Another page");
    project.set_page(GATED);
    fs::File::options().write(true).open(&page).unwrap().set_modified(modified).unwrap();
    let report = release(&project, check);
    assert_eq!((blockers(&report), text(&report["verdict"])), (vec!["stale"], "pass"));
    assert_eq!(project.json(&["status", &id]).report(INCONCLUSIVE)["stale"], true);

    let (check, _) = held_check(&project);
    project.change(&["add", "It closes"]);
    assert_eq!(blockers(&release(&project, check)), ["stale"]);
}

#[test]
fn a_run_is_followed_from_another_process_and_a_killed_one_is_interrupted() {
    let project = gated();
    let (mut check, id) = held_check(&project);
    let running = project.json(&["status", &id]).report(INCONCLUSIVE);
    assert_eq!(
        (blockers(&running), each(&running["requirements"], "state")),
        (vec!["running"], vec!["running"])
    );
    check.kill().unwrap();
    check.wait().unwrap();
    let killed = project.json(&["status", &id]).report(130);
    assert_eq!(blockers(&killed), ["interrupted", "inconclusive"]);
    assert_eq!(
        project.json(&["req", "history"]).report(PASS)["checks"][0]["status"],
        "interrupted"
    );
}

#[test]
fn each_failure_has_its_cause() {
    let project = Project::covered();
    project.require("Gift wrap is offered", "the page shows \"Gift wrap\"");
    let causes = |report: &Value| each(&report["requirements"], "cause").join(" ");
    project.write("shop.js", BROKEN);
    project.write("notes.txt", "Not loaded");
    let report = project.json(&["check"]).report(FAIL);
    assert_eq!(causes(&report), "regression new_requirement");
    let first = &report["requirements"][0];
    assert_eq!(first["changed_files"], json!(["notes.txt", "shop.js"]));
    assert_eq!(first["related_files"], json!(["shop.js"]));
    assert_eq!(first["reproduction"], json!([format!("open {}", project.url()), "click `#add`"]));

    project.write("notes.txt", "Another change");
    assert_eq!(causes(&project.json(&["check"]).report(FAIL)), "existing_issue existing_issue");
    project.server.set_down(true);
    assert_eq!(causes(&project.json(&["check"]).report(ENVIRONMENT)), "environment environment");
}

#[test]
fn a_flow_in_words_keeps_its_conditions_and_its_reproduction_runs() {
    let project = Project::with_page(super::SHOP);
    project.write(".gitignore", "price.txt");
    let shop =
        "add.onclick = async () => { total.textContent = await (await fetch('price.txt')).text() }";
    project.write("shop.js", shop);
    let setup = "node -e \"require('fs').writeFileSync('price.txt', 'EUR 20')\"";
    project.json(&["req", "init", project.url(), "--setup", setup]).report(PASS);
    let criteria = "the page shows \"EUR 20\"";
    project.change(&["add", "It adds", "--script", "press the Add button", "--criteria", criteria]);
    assert!(project.ledger().contains("format = 3"), "{}", project.ledger());
    project.write("price.txt", "EUR 99");
    project.json(&["check"]).report(PASS);

    project.write("shop.js", BROKEN);
    let failed = project.json(&["check"]).report(FAIL);
    let lines = failed["requirements"][0]["reproduction"].as_array().unwrap();
    let script = lines.iter().map(text).collect::<Vec<_>>().join("\n");
    project.start("the total is $30", &script).report(PASS);

    project.edit("loop.toml", "EUR 20')", "EUR 30')");
    assert!(blockers(&project.json(&["check"]).report(FAIL)).contains(&"unapproved"));
}

#[test]
fn a_missing_element_is_a_locator_fault() {
    let project = Project::connected();
    let script = r##"[{"action": "click", "selector": "#buy", "timeout_ms": 300}]"##;
    project.change(&[
        "add",
        "It can be bought",
        "--script",
        script,
        "--criteria",
        "the total is $20",
    ]);
    let report = project.json(&["check"]).report(INCONCLUSIVE);
    assert_eq!(each(&report["requirements"], "cause"), ["locator"]);
}

#[test]
fn one_server_serves_the_whole_check_from_any_folder_of_the_project() {
    let project = Project::with_page("<p>Total</p>");
    project.json(&["req", "init", "index.html", "--run", "sh .serve"]).report(PASS);
    project.write(".serve", "echo no such port >&2; exit 1");
    project.require("A", "the page shows \"Total\"");
    project.require("B", "no NaN");
    assert!(project.run(&["check"]).stdout.contains("no such port"));

    fs::create_dir(project.dir().join("dist")).unwrap();
    project.write(".serve", "echo started >> dist/starts; sleep 600");
    let mut check = project.command(&["check", "--json", "--jobs", "1"]);
    project.finish(check.current_dir(project.dir().join("dist")).spawn().unwrap()).report(PASS);
    assert_eq!(fs::read_to_string(project.dir().join("dist/starts")).unwrap(), "started\n");
}
