//! A Next.js app, in which one logs in, creates an item and sees the list.

use std::fs;
use std::net::TcpListener;
use std::path::Path;

use serde_json::json;

use crate::support::{FAIL, PASS, Project, install, run_in, text};

const NEXT: &str = "NEXT_TELEMETRY_DISABLED=1 node_modules/.bin/next";
const CRITERIA: &str = r#"the list shows "Oat milk" at the end, and there are no console errors"#;

/// Has Loop start the server, and takes the flow as a user for whom it works and one for whom it does not.
fn tells_working_from_broken(dir: &Path, command: &str) {
    for (user, status) in [("ada", PASS), ("unlucky", FAIL)] {
        let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
        let run = format!("cd '{}' && {NEXT} {command} -H 127.0.0.1 -p {port}", dir.display());
        let script = json!([
            { "action": "fill", "selector": "#user", "value": user },
            { "action": "fill", "selector": "#password", "value": "open sesame" },
            { "action": "click", "selector": "text=Continue" },
            { "action": "click", "selector": "text=New item" },
            { "action": "fill", "selector": "#name", "value": "Oat milk" },
            { "action": "click", "selector": "text=Create" },
        ]);
        let (url, script) = (format!("http://127.0.0.1:{port}/items"), script.to_string());
        let args = ["start", &url, CRITERIA, "--script", &script, "--run", &run];
        let report = Project::new().json(&args).report(status);
        assert_eq!(report["clauses"][1]["verdict"], "pass", "{report:#}");
        let mut notes = report["notes"].as_array().unwrap().iter().map(text);
        assert!(notes.any(|it| it.contains("/items redirected to") && it.contains("/login")));
    }
}

#[test]
fn as_a_dev_server_and_as_a_production_build() {
    let dir = install("next");
    let _ = fs::remove_dir_all(dir.join(".next"));
    tells_working_from_broken(&dir, "dev");
    run_in(&dir, "sh", &["-c", &format!("{NEXT} build")]);
    tells_working_from_broken(&dir, "start");
}
