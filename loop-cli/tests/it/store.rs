//! The store: its lock, its format, and what survives a killed run.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::Child;

use serde_json::{Value, json};

use crate::support::{ENVIRONMENT, FAIL, GLANCE, PASS, Project, REFUSED, text, wait_until};

/// A project with one failed loop, and that loop's id.
fn failed_loop() -> (Project, String) {
    let project = Project::with_page("<p>Total: $NaN</p>");
    let report = project.start("the page never shows NaN", GLANCE).report(FAIL);
    (project, text(&report["loop_id"]).to_owned())
}

fn loop_dir(project: &Project, id: &str) -> PathBuf {
    project.store().join("loops").join(id)
}

/// An iteration that is waiting for its page, which does not come.
fn stuck_iteration(project: &Project, id: &str) -> Child {
    project.server.route("/index.html", 200, "", 120_000);
    let before = project.server.requests();
    let child = project.command(&["iterate", id, "--json"]).spawn().unwrap();
    wait_until("the page is requested", || project.server.requests() > before);
    child
}

fn removed(report: &Value) -> Vec<&str> {
    report["removed"].as_array().unwrap().iter().map(|it| text(&it["loop_id"])).collect()
}

#[test]
fn a_running_loop_is_locked_and_a_killed_one_is_not() {
    let (project, id) = failed_loop();
    let mut running = stuck_iteration(&project, &id);
    assert_eq!(project.json(&["iterate", &id]).error(REFUSED), "loop_busy");
    assert_eq!(project.json(&["prune", "--all"]).report(PASS)["busy"], json!([id]));
    assert_eq!(project.json(&["list"]).report(PASS)["loops"][0]["busy"], true);
    assert_eq!(project.json(&["status", &id]).report(FAIL)["iteration"], 1);

    running.kill().unwrap();
    running.wait().unwrap();
    project.server.route("/index.html", 200, "<p>Total: $NaN</p>", 0);
    assert_eq!(project.json(&["iterate", &id]).report(FAIL)["iteration"], 2);
}

#[test]
#[cfg(unix)]
fn a_signal_cancels_cleanly() {
    let (project, id) = failed_loop();
    for signal in ["-INT", "-TERM"] {
        let running = stuck_iteration(&project, &id);
        let mut kill = std::process::Command::new("sh");
        kill.args(["-c", r#"kill "$0" "$1""#, signal, &running.id().to_string()]);
        assert!(kill.status().unwrap().success());
        assert_eq!(project.finish(running).error(130), "interrupted");
        assert!(!loop_dir(&project, &id).join("2").exists());
    }
    assert_eq!(project.json(&["status", &id]).report(FAIL)["iteration"], 1);
}

#[test]
fn a_store_is_private_can_be_moved_and_is_pruned_with_care() {
    let (project, id) = failed_loop();
    #[cfg(unix)]
    for path in
        [project.store(), loop_dir(&project, &id), loop_dir(&project, &id).join("loop.json")]
    {
        use std::os::unix::fs::PermissionsExt;
        assert_eq!(path.metadata().unwrap().permissions().mode() & 0o077, 0, "{path:?}");
    }

    let moved = project.dir().join("moved store");
    fs::rename(project.store(), &moved).unwrap();
    let report = project.json(&["status", &id, "--store", "moved store"]).report(FAIL);
    let screenshot = Path::new(text(&report["issues"][0]["screenshot"]));
    assert!(screenshot.is_absolute() && screenshot.is_file());
    fs::rename(&moved, project.store()).unwrap();

    let foreign = project.store().join("loops/my notes");
    fs::create_dir(&foreign).unwrap();
    let prune = |args: &[&str]| project.json(&[&["prune"], args].concat()).report(PASS);
    assert_eq!(prune(&[])["kept"], 1);
    assert_eq!(removed(&prune(&["--all", "--dry-run"])), [&id]);
    assert_eq!(project.json(&["prune", &id, "zzzzzzzzz"]).error(REFUSED), "unknown_id");

    let long_ago = std::time::SystemTime::now() - std::time::Duration::from_secs(40 * 86_400);
    let run = fs::File::options().write(true).open(loop_dir(&project, &id).join("1/run.json"));
    run.unwrap().set_modified(long_ago).unwrap();
    assert_eq!(prune(&["--older-than", "50d"])["kept"], 1);
    assert_eq!(removed(&prune(&[])), [&id]);
    assert!(!loop_dir(&project, &id).exists() && foreign.exists());
}

#[test]
fn a_newer_or_damaged_loop_is_named_and_left_alone() {
    let project = Project::new();
    for (id, content) in [("22222222", r#"{"format": 2}"#), ("33333333", r#"{"form"#)] {
        fs::create_dir_all(loop_dir(&project, id)).unwrap();
        fs::write(loop_dir(&project, id).join("loop.json"), content).unwrap();
    }
    let newer = project.json(&["iterate", "2"]);
    assert_eq!(newer.error(REFUSED), "store_too_new");
    assert!(newer.stdout.contains("format 2"));
    assert_eq!(project.json(&["iterate", "3"]).error(ENVIRONMENT), "store_damaged");
    assert_eq!(project.run(&["list"]).stdout.matches("unreadable").count(), 2);
    assert_eq!(project.json(&["prune", "--older-than", "0"]).report(PASS)["kept"], 2);
    assert_eq!(removed(&project.json(&["prune", "3"]).report(PASS)), ["33333333"]);
}
