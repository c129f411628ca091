//! Frozen changes to whole apps: each fault must be caught, and each harmless change must pass.
//!
//! An app is a row of [`App`] and a test that calls [`App::prove`].

use std::fs;
use std::path::{Path, PathBuf};

use serde_json::{Value, json};

use super::each;
use super::serve::Served;
use crate::support::{FAIL, PASS, Project, files};

struct App {
    /// Puts the app in the project's folder, and gives the arguments of `loop req init`.
    set_up: fn(&Project) -> Vec<String>,
    /// The sentence, the criteria and the script of R1, R2 and so on.
    requirements: Vec<(&'static str, &'static str, Value)>,
    changes: &'static [Change],
}

/// One edit of the working app.
struct Change {
    about: &'static str,
    file: &'static str,
    from: &'static str,
    to: &'static str,
    /// The requirements that it breaks: none, if it is harmless.
    breaks: &'static [&'static str],
}

#[test]
fn a_calculator() {
    App {
        set_up: |project| {
            copy("tests/fixtures/calculator", project);
            vec![project.url().to_owned()]
        },
        requirements: vec![
            ("Numbers add up", "the result is 15", clicks(&["7", "+", "8", "="])),
            (
                "Dividing by zero is explained",
                "the page shows \"Cannot divide by zero\", and never shows Infinity",
                clicks(&["8", "÷", "0", "="]),
            ),
        ],
        changes: &[
            Change {
                about: "digits are joined instead of added",
                file: "calculator.js",
                from: "(a, b) => a + b",
                to: "(a, b) => Number(`${a}${b}`)",
                breaks: &["R1"],
            },
            Change {
                about: "Infinity flashes before the message",
                file: "calculator.js",
                from: "show(\"Cannot divide by zero\")",
                to: "(show(value), requestAnimationFrame(() => setTimeout(show, 60, \"Cannot divide by zero\")))",
                breaks: &["R2"],
            },
            Change {
                about: "a dark theme with the keys in two columns",
                file: "index.html",
                from: "repeat(4, 4em)",
                to: "repeat(2, 6em); background: #222; padding: 1em",
                breaks: &[],
            },
            Change {
                about: "a variable is renamed",
                file: "calculator.js",
                from: "pending",
                to: "operation",
                breaks: &[],
            },
        ],
    }
    .prove();
}

#[test]
fn a_vite_and_react_app() {
    let fill = json!({ "action": "fill", "selector": "role=textbox[name='New task']", "value": "Buy milk" });
    let finish = json!({ "action": "check", "selector": "role=checkbox[name='Water the plants']" });
    App {
        set_up: set_up_vite,
        requirements: vec![
            (
                "A task can be added",
                "the page shows \"Buy milk\", and the New task field is empty",
                json!([fill, clicks(&["Add"])[0]]),
            ),
            (
                "Finishing a task lowers the count",
                "the page shows \"1 left\" at the end",
                json!([finish]),
            ),
        ],
        changes: &[
            Change {
                about: "the field is not cleared",
                file: "src/App.jsx",
                from: "setTitle(\"\");",
                to: "",
                breaks: &["R1"],
            },
            Change {
                about: "finished tasks are counted too",
                file: "src/App.jsx",
                from: "tasks.filter((task) => !task.done).length",
                to: "tasks.length",
                breaks: &["R2"],
            },
            Change {
                about: "new tasks go first",
                file: "src/App.jsx",
                from: "[...tasks, { title, done: false }]",
                to: "[{ title, done: false }, ...tasks]",
                breaks: &[],
            },
            Change {
                about: "the heading is reworded and wrapped",
                file: "src/App.jsx",
                from: "<h1>Tasks</h1>",
                to: "<header><h1>Things to do</h1><p>One at a time.</p></header>",
                breaks: &[],
            },
        ],
    }
    .prove();
}

#[test]
fn the_web_ui() {
    App {
        set_up: set_up_ui,
        requirements: vec![
            (
                "The ledger shows its coverage",
                "the page shows \"1 of 2 requirements covered\"",
                json!([{ "action": "wait_for", "selector": "progress" }]),
            ),
            (
                "Approving a draft that weakens asks again",
                "the page shows \"This weakens what is checked\"",
                clicks(&["Approve"]),
            ),
        ],
        changes: &[
            Change {
                about: "uncovered requirements count as covered",
                file: "requirements.js",
                from: "active.filter((it) => it.flow).length",
                to: "active.length",
                breaks: &["R1"],
            },
            Change {
                about: "one loss is not worth asking about",
                file: "drafts.js",
                from: "losses.length === 0",
                to: "losses.length <= 1",
                breaks: &["R2"],
            },
            Change {
                about: "a narrow column",
                file: "style.css",
                from: "max-width: 1080px",
                to: "max-width: 640px",
                breaks: &[],
            },
            Change {
                about: "the requirements go above the drafts",
                file: "ledger.js",
                from: "bar, pending, latest, list].map",
                to: "list, bar, pending, latest].map",
                breaks: &[],
            },
        ],
    }
    .prove();
}

impl App {
    fn prove(&self) {
        let project = Project::new();
        let preview = (self.set_up)(&project);
        let init: Vec<_> =
            ["req", "init"].into_iter().chain(preview.iter().map(String::as_str)).collect();
        project.json(&init).report(PASS);
        for (sentence, criteria, script) in &self.requirements {
            // On a busy machine, an app can take longer to come up than a step waits by default.
            let mut script = script.clone();
            script[0]["timeout_ms"] = json!(120_000);
            project.change(&[
                "add",
                sentence,
                "--criteria",
                criteria,
                "--script",
                &script.to_string(),
            ]);
        }
        for Change { about, file, from, to, breaks } in self.changes {
            let working = fs::read(project.dir().join(file)).unwrap();
            project.edit(file, from, to);
            println!("{about}");
            let report =
                project.json(&["check"]).report(if breaks.is_empty() { PASS } else { FAIL });
            let mut broken = report["requirements"].as_array().unwrap().clone();
            broken.retain(|requirement| requirement["state"] != "passed");
            assert_eq!(each(&json!(broken), "id"), *breaks, "{report:#}");
            for it in broken {
                assert_eq!(it["cause"], "regression");
                // The change before this one was there at its last pass, and has been undone since.
                let related = it["related_files"].as_array().unwrap();
                assert!(related.contains(&json!(file)) && related.len() <= 2, "{related:?}");
            }
            project.write(file, working);
        }
    }
}

/// A script that clicks buttons by their names.
fn clicks(names: &[&str]) -> Value {
    let click =
        |name| json!({ "action": "click", "selector": format!("role=button[name='{name}']") });
    names.iter().map(click).collect()
}

/// The page's own source, on what a real server said of another project.
fn set_up_ui(project: &Project) -> Vec<String> {
    copy("src/serve/ui", project);
    let other = Project::covered();
    other.change(&["add", "A coupon takes 10% off"]);
    other.draft(&["retire", "R1", "--reason", "Lamps are free"]);
    let served = Served::at_terminal(&other);
    for route in ["/api/server", "/api/project"] {
        project.server.route(route, 200, &served.get(route).to_string(), 0);
    }
    vec![project.url().to_owned()]
}

fn copy(folder: &str, project: &Project) {
    let fixture = Path::new(env!("CARGO_MANIFEST_DIR")).join(folder);
    for file in files(&fixture) {
        let copy = project.dir().join(file.strip_prefix(&fixture).unwrap());
        fs::create_dir_all(copy.parent().unwrap()).unwrap();
        fs::copy(file, copy).unwrap();
    }
}

fn set_up_vite(project: &Project) -> Vec<String> {
    copy("tests/fixtures/tasks", project);
    let packages =
        PathBuf::from_iter([env!("CARGO_MANIFEST_DIR"), "../target/fixtures/tasks/node_modules"]);
    assert!(packages.is_dir(), "run scripts/setup.sh --dev, which installs Vite and React");
    std::os::unix::fs::symlink(packages, project.dir().join("node_modules")).unwrap();
    let port = super::free_port();
    let run = format!("node_modules/.bin/vite --host 127.0.0.1 --port {port} --strictPort");
    vec![format!("127.0.0.1:{port}"), "--run".to_owned(), run]
}
