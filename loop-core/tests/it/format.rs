//! A store and a `loop.toml` of format 1, which every later version must open whole. The snapshots
//! of their reports may gain fields, and lose none.

use std::fs;
use std::path::Path;

use loop_core::ledger::Check;
use loop_core::report::{AnyReport, Approval, State};
use loop_core::{Loop, Verdict};
use serde_json::json;
use tempfile::TempDir;

/// The folder in which the fixtures were made.
const HOME: &str = "/tmp/format-1";

pub(crate) fn fixture() -> (TempDir, Loop) {
    copy_of("format-1")
}

/// A copy of a fixture, as if it had been made where the copy is.
fn copy_of(name: &str) -> (TempDir, Loop) {
    let dir = tempfile::tempdir_in(fs::canonicalize(std::env::temp_dir()).unwrap()).unwrap();
    let home = dir.path().to_str().unwrap();
    copy(
        &Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures").join(name),
        dir.path(),
        home,
    );
    let database = rusqlite::Connection::open(dir.path().join("store/ledger.db")).unwrap();
    for place in ["projects.dir", "drafts.project", "runs.project", "runs.body", "results.project"]
    {
        let (table, column) = place.split_once('.').unwrap();
        let update = format!("UPDATE {table} SET {column} = replace({column}, ?1, ?2)");
        database.execute(&update, [HOME, home]).unwrap();
    }
    if database.table_exists(None, "approvals").unwrap() {
        database.execute("UPDATE projects SET project = dir", []).unwrap();
        let update =
            "UPDATE approvals SET project = replace(project, ?1, ?2), dir = replace(dir, ?1, ?2)";
        database.execute(update, [HOME, home]).unwrap();
    }
    let loops = Loop::open(dir.path().join("store")).unwrap().without_model();
    (dir, loops)
}

pub(crate) fn copy(from: &Path, to: &Path, home: &str) {
    if from.is_dir() {
        fs::create_dir_all(to).unwrap();
        for name in from.read_dir().unwrap().map(|entry| entry.unwrap().file_name()) {
            copy(&from.join(&name), &to.join(&name), home);
        }
    } else if from.extension().is_some_and(|it| it == "json") {
        fs::write(to, fs::read_to_string(from).unwrap().replace(HOME, home)).unwrap();
    } else {
        fs::copy(from, to).unwrap();
    }
}

pub(crate) fn id_of(loops: &Loop, mode: &str) -> String {
    let listed =
        loops.list().unwrap().loops.into_iter().find(|it| it.mode.as_deref() == Some(mode));
    listed.unwrap().loop_id
}

#[test]
fn every_report_reads_as_it_did() {
    let (dir, loops) = fixture();
    let ledger = loops.ledger(dir.path().join("app")).unwrap();
    let history = ledger.history(10).unwrap();
    let modes = ["start", "game", "video-gen", "audit", "review", "match", "capture", "monitor"];
    let mut reports =
        Vec::from(modes.map(|mode| (mode, json!(loops.status(&id_of(&loops, mode)).unwrap()))));
    reports.extend([
        ("check", json!(loops.check_status(&history.checks[0].run_id).unwrap())),
        ("history", json!(history)),
        ("ledger", json!(ledger.list().unwrap())),
        ("search", json!(loops.search(&id_of(&loops, "start"), "NaN").unwrap())),
        ("usage", json!(loops.usage().unwrap())),
    ]);
    for (name, report) in reports {
        insta::assert_snapshot!(
            name,
            format!("{report:#}").replace(dir.path().to_str().unwrap(), HOME)
        );
    }
}

#[tokio::test]
async fn its_loops_and_its_ledger_go_on() {
    let (dir, loops) = fixture();
    let app = dir.path().join("app");
    let page = fs::read_to_string(app.join("index.html")).unwrap();
    fs::write(app.join("index.html"), page.replace("$NaN", "$20")).unwrap();

    let AnyReport::Loop(report) = loops.resume(&id_of(&loops, "start")).await.unwrap() else {
        panic!()
    };
    assert_eq!((report.verdict, report.diff.fixed.len()), (Verdict::Pass, 1));
    assert!(report.proof.is_some());

    let ledger = loops.ledger(&app).unwrap();
    let listed = ledger.list().unwrap();
    assert_eq!(listed.approval, Approval::Approved);
    loops.approver(&app).unwrap().approve([&listed.drafts[0].draft_id]).unwrap();
    assert!(ledger.check(Check::new()).await.unwrap().accepted);
    loops.close().await;
}

#[test]
fn a_newer_format_is_refused_by_name() {
    let (dir, loops) = fixture();
    let (app, ledger) = (dir.path().join("app"), dir.path().join("app/loop.toml"));
    let refusal = || loops.ledger(&app).unwrap().list().unwrap_err().to_string();

    fs::write(&ledger, fs::read_to_string(&ledger).unwrap().replace("format = 1", "format = 999"))
        .unwrap();
    assert!(refusal().contains("format 999"), "{}", refusal());
    let database = rusqlite::Connection::open(dir.path().join("store/ledger.db")).unwrap();
    database.pragma_update(None, "user_version", 998).unwrap();
    assert!(refusal().contains("version 998"), "{}", refusal());
}

#[tokio::test]
async fn format_2_keeps_the_formulas_of_expect_steps() {
    let dir = tempfile::tempdir().unwrap();
    let app = dir.path().join("app");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-2"), &app, "");
    let loops = Loop::open(dir.path().join("store")).unwrap().without_model();
    let ledger = loops.ledger(&app).unwrap();

    let expects = || ledger.list().unwrap().requirements[0].flow.clone().unwrap().expects;
    assert_eq!(expects(), [["the total is $20.00 at the end"]]);
    assert_eq!(ledger.check(Check::new()).await.unwrap().verdict, Verdict::Pass);

    // An edit by hand breaks the seal, and the formula is then not trusted.
    let file = fs::read_to_string(app.join("loop.toml")).unwrap();
    fs::write(app.join("loop.toml"), file.replace("$20.00 at the end", "$9.00 at the end"))
        .unwrap();
    assert_eq!(ledger.check(Check::new()).await.unwrap().verdict, Verdict::Pass);
    loops.close().await;
}

#[tokio::test]
async fn format_3_keeps_conditions_and_steps_that_name_things() {
    let dir = tempfile::tempdir().unwrap();
    let app = dir.path().join("app");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-3"), &app, "");
    let loops = Loop::open(dir.path().join("store")).unwrap().without_model();
    let report = loops.ledger(&app).unwrap().check(Check::new()).await.unwrap();
    assert_eq!((report.verdict, report.requirements.len()), (Verdict::Pass, 1));
    loops.close().await;
}

#[tokio::test]
async fn version_2_of_the_ledgers_database_keeps_approvals_and_checks() {
    let (dir, loops) = copy_of("ledger-2");
    let ledger = loops.ledger(dir.path().join("app")).unwrap();
    assert_eq!(ledger.list().unwrap().approval, Approval::Approved);
    assert_eq!(ledger.history(10).unwrap().checks.len(), 1);
    assert!(ledger.check(Check::new()).await.unwrap().accepted);
    loops.close().await;
}

#[tokio::test]
async fn format_4_keeps_files_of_their_own_and_flows_that_go_together() {
    let dir = tempfile::tempdir().unwrap();
    let app = dir.path().join("app");
    copy(&Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/format-4"), &app, "");
    let loops = Loop::open(dir.path().join("store")).unwrap().without_model();
    let report = loops.ledger(&app).unwrap().check(Check::new()).await.unwrap();
    assert_eq!((report.verdict, report.requirements.len()), (Verdict::Pass, 3));
    let seen =
        loops.ledger(&app).unwrap().outline(None, None, Some("one item".into())).await.unwrap();
    assert!(
        seen.outline.contains("Hello, Ada") && seen.outline.contains("$20"),
        "{}",
        seen.outline
    );
    loops.close().await;
}

#[test]
fn version_3_of_the_ledgers_database_keeps_each_approval() {
    let (dir, loops) = copy_of("ledger-3");
    let ledger = loops.ledger(dir.path().join("app")).unwrap();
    let listed = ledger.list().unwrap();
    assert_eq!(
        (listed.approval, listed.requirements[0].last_state),
        (Approval::Approved, Some(State::Passed))
    );
    fs::remove_file(dir.path().join("app/loop.toml")).unwrap();
    assert_eq!(ledger.list().unwrap().requirements, listed.requirements);
}

#[test]
fn what_an_older_store_approved_for_a_folder_holds_in_its_worktrees() {
    let (dir, loops) = copy_of("ledger-2");
    let (app, worktree) = (dir.path().join("app"), dir.path().join("worktree"));
    let user = "-c user.name=test -c user.email=test@example.invalid";
    for line in
        ["init", "add --all", &format!("{user} commit --message Save"), "worktree add ../worktree"]
    {
        let mut git = std::process::Command::new("git");
        git.args(line.split(' ')).current_dir(&app).env("GIT_CONFIG_GLOBAL", "/dev/null");
        assert!(git.output().unwrap().status.success(), "{line}");
    }
    let approval = |dir: &Path| loops.ledger(dir).unwrap().list().unwrap().approval;
    assert_eq!([approval(&worktree), approval(&app)], [Approval::Approved; 2]);
    let ledger = fs::read_to_string(app.join("loop.toml")).unwrap();
    fs::write(worktree.join("loop.toml"), ledger.split("[[requirement]]").next().unwrap()).unwrap();
    assert_eq!(approval(&worktree), Approval::Differs);
}
