//! Expected results on apps made with MUI, Ant Design, shadcn's Radix parts, Bootstrap and web components.

use std::fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

use serde_json::Value;

use crate::support::{PASS, Project, install, run_in};

const SOURCES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/frameworks");

/// The folder of the built apps.
static SITES: LazyLock<PathBuf> = LazyLock::new(|| {
    let dir = install("frameworks");
    run_in(&dir, "node", &["build.mjs", "sites"]);
    dir.join("sites")
});

/// A project that serves one of the apps.
pub(crate) fn app(name: &str) -> Project {
    let project = Project::new();
    for file in fs::read_dir(SITES.join(name)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), project.dir().join(file.file_name())).unwrap();
    }
    project
}

/// Records each flow of an app once, and judges a true and a false sentence about it. One that is
/// undecided may be `reworded` once, in the phrases of `look`.
fn judges_rightly(app: &str) {
    let project = self::app(app);
    let flows = fs::read_to_string(Path::new(SOURCES).join("flows.jsonl")).unwrap();
    let flows = flows.lines().map(|it| serde_json::from_str::<Value>(it).unwrap());
    let flows: Vec<Value> = flows.filter(|it| it["app"] == app).collect();
    assert!(!flows.is_empty());
    let look = project.json(&["look", project.url()]).report(PASS);
    assert!(look["outline"].as_str().unwrap().len() <= 5_100, "{}", look["outline"]);
    let run = |args: &[&str]| -> Value {
        let output = project.command(&[args, &["--json"]].concat()).output().unwrap();
        serde_json::from_slice(&output.stdout).unwrap()
    };
    let mut wrong = Vec::new();
    for flow in flows {
        let (script, holds) = (flow["script"].to_string(), flow["holds"].as_str().unwrap());
        let live = run(&["start", project.url(), holds, "--script", &script]);
        let id = live["loop_id"].as_str().unwrap_or_else(|| panic!("{}: {live}", flow["id"]));
        let judge = |text: &str| run(&["judge", id, text]);
        let fails = judge(flow["fails"].as_str().unwrap());
        for (side, wanted, mut report) in
            [("holds", "pass", live.clone()), ("fails", "fail", fails)]
        {
            if let Some(text) = flow["reworded"][side].as_str()
                && report["verdict"] == "inconclusive"
            {
                report = judge(text);
            }
            if report["verdict"] != wanted {
                wrong.push(format!("{} should {wanted}: {report}", flow["id"]));
            }
        }
    }
    assert!(wrong.is_empty(), "{}", wrong.join("\n"));
}

#[test]
fn mui() {
    judges_rightly("mui");
}

#[test]
fn ant_design() {
    judges_rightly("antd");
}

#[test]
fn bootstrap() {
    judges_rightly("bootstrap");
}

#[test]
fn web_components() {
    judges_rightly("elements");
}

/// Takes steps in words on an app, which must then show some texts and not others.
fn operates(name: &str, script: &str, shown: &[&str], gone: &[&str]) {
    let project = app(name);
    let look = project.json(&["look", project.url(), "--script", script]).report(PASS);
    let text = look["text"].as_str().unwrap();
    assert!(
        shown.iter().all(|it| text.contains(it)) && !gone.iter().any(|it| text.contains(it)),
        "{text}"
    );
}

#[test]
fn steps_in_words_operate_shadcn() {
    let script = "click \"New invoice\"
        enter Hooli in the Customer field
        pick Net 30 from the Terms dropdown
        set the due date to March 2, 2027
        set Discount to 23%
        tick Add tax
        click Save
        expect the status of \"Hooli\" is \"Open\"
        click the trash icon on the Globex row
        hover over Hooli
        open its three-dot menu
        choose Mark as paid
        turn on Reminders
        filter by Paid";
    operates(
        "shadcn",
        script,
        &["Net 30, Tue Mar 02 2027, 23% off, taxed", "Late payers"],
        &["Globex", "Initech"],
    );
}

#[test]
fn steps_in_words_operate_mui() {
    let script = "go to the Settings tab
        set the Low stock threshold to 15
        turn off Email alerts
        switch to Inventory
        click Edit on Desk lamp
        change the category to Stationery
        Price: $1,200
        save
        pick Stationery from Category
        tick the checkbox of Notebook";
    operates("mui", script, &["$1,200.00", "Low", "1 row selected"], &["Oak shelf"]);
}
