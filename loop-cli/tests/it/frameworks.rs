//! Expected results on apps made with MUI, Ant Design, Bootstrap and web components.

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

/// Records each flow of an app once, and judges a true and a false sentence about it. One that is
/// undecided may be `reworded` once, in the phrases of `look`.
fn judges_rightly(app: &str) {
    let project = Project::new();
    for file in fs::read_dir(SITES.join(app)).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), project.dir().join(file.file_name())).unwrap();
    }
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
