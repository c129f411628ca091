//! A machine with no record: `--base`, shards, and the reports for CI.

use std::fs;

use serde_json::json;

use super::{ADD, BROKEN, blockers, each};
use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, REFUSED, text};

/// Whether the ledger passes the comparison with a commit. An empty shard replays no flow.
#[track_caller]
fn is_in_order(project: &Project, base: &str) -> bool {
    let output = project.elsewhere(&["check", "--base", base, "--shard", "9/9"]);
    let is_in_order = output.code == Some(INCONCLUSIVE);
    let report = output.report(if is_in_order { INCONCLUSIVE } else { FAIL });
    assert_eq!(blockers(&report).contains(&"weakened"), !is_in_order);
    is_in_order
}

#[test]
fn with_no_record_the_flows_run_and_acceptance_needs_a_base() {
    let project = Project::covered();
    project.commit();
    let report = project.elsewhere(&["check"]).report(INCONCLUSIVE);
    assert_eq!((blockers(&report), text(&report["verdict"])), (vec!["no_record"], "pass"));
    project.elsewhere(&["check", "--base", "HEAD"]).report(PASS);

    // Only the reading is edited, so that the typed criteria look untouched.
    project.write("shop.js", BROKEN);
    let ledger = project.ledger();
    let (typed, readings) = ledger.split_once("reads_as").unwrap();
    project.write("loop.toml", format!("{typed}reads_as{}", readings.replace("20", "30")));
    let report = project.elsewhere(&["check", "--base", "HEAD"]).report(FAIL);
    assert_eq!(each(&report["requirements"], "state"), ["failed"]);

    project.edit("loop.toml", "$20", "$30");
    let report = project.elsewhere(&["check", "--base", "HEAD"]).report(FAIL);
    assert_eq!(
        (blockers(&report), each(&report["requirements"], "state")),
        (vec!["weakened"], vec!["passed"])
    );
}

#[test]
fn a_base_catches_what_was_weakened_by_hand() {
    let project = Project::covered();
    project.change(&["add", "Gift wrap is offered"]);
    project.commit();
    let base = project.ledger();
    let edit = |from: &str, to: &str| base.replacen(from, to, 1);
    for shortcut in [
        edit("#add", "#total"),
        edit("its price", "something"),
        edit("its price", "something").replacen("revision = 1", "revision = 2", 1),
        edit("revision = 1", "revision = 1\nretired = 'Flaky'"),
        edit("\"R1\"", "\"R7\""),
        edit("is offered\"", "is offered\"\ncriteria = 'no NaN'"),
        edit(project.url(), "mock.html"),
        base[..base.rfind("[[requirement]]").unwrap()].to_owned(),
    ] {
        project.write("loop.toml", &shortcut);
        assert!(!is_in_order(&project, "HEAD"), "{shortcut}");
    }
    for more in [
        edit("\"the total is $20\"", "\"the total is $20, and no NaN\""),
        format!("{base}\n[[requirement]]\nid = 'R3'\ntext = 'More'\n"),
        base.replace('\n', "\r\n"),
    ] {
        project.write("loop.toml", &more);
        assert!(is_in_order(&project, "HEAD"), "{more}");
    }
}

#[test]
fn a_base_takes_what_was_approved_and_nothing_slipped_in_after() {
    let project = Project::covered();
    project.change(&["add", "Gift wrap is offered"]);
    project.change(&["add", "Search works"]);
    project.commit();
    let first = project.ledger();
    project.change(&["bind", "R1", "--script", ADD, "--criteria", "the total is more than $5"]);
    project.change(&["retire", "R2", "--reason", "We no longer wrap"]);
    project.change(&["revise", "R3", "Search exists"]);
    assert!(is_in_order(&project, "HEAD"));

    project.edit("loop.toml", "than $5", "than $1");
    assert!(!is_in_order(&project, "HEAD"));
    project.approve(text(&project.list()["drafts"][0]["draft_id"])).report(PASS);
    assert!(is_in_order(&project, "HEAD"));

    project.commit();
    project.write("loop.toml", first);
    assert!(!is_in_order(&project, "HEAD"), "an older ledger was put back");
}

#[test]
fn a_base_without_a_ledger_takes_only_approved_requirements() {
    let project = Project::with_page("<p>Total</p>");
    project.commit();
    project.json(&["req", "init", project.url()]).report(PASS);
    project.change(&["add", "Search works"]);
    assert!(is_in_order(&project, "HEAD"));
    project.edit("loop.toml", "Search works", "Search exists");
    assert!(!is_in_order(&project, "HEAD"));
}

#[test]
fn a_base_must_be_a_commit() {
    let project = Project::connected();
    assert_eq!(project.json(&["check", "--base", "HEAD"]).error(REFUSED), "invalid_base");
    project.commit();
    for base in ["--output=leak", "-h", "^HEAD", "", "nowhere", "HEAD:index.html", "HEAD..HEAD"] {
        let refused = project.json(&["check", &format!("--base={base}")]);
        assert_eq!(refused.error(REFUSED), "invalid_base", "{base}");
    }
    assert!(!project.dir().join("leak").exists());
}

#[test]
fn only_all_shards_of_one_source_are_accepted() {
    let project = Project::covered();
    project.require("There is a total", "the page shows \"Total\"");
    project.commit();
    for (shard, file, id) in [("1/2", "1.json", "R1"), ("2/2", "2.json", "R2")] {
        let output = project.elsewhere(&["check", "--base", "HEAD", "--shard", shard]);
        let report = output.report(INCONCLUSIVE);
        assert_eq!(
            (blockers(&report), each(&report["requirements"], "id")),
            (vec!["shard"], vec![id])
        );
        project.write(file, output.stdout);
    }
    let merge = |files: &[&str]| {
        project.elsewhere(&[&["check", "--base", "HEAD", "--merge"], files].concat())
    };
    assert_eq!(
        each(&merge(&["2.json", "1.json"]).report(PASS)["requirements"], "id"),
        ["R1", "R2"]
    );
    let without_base = project.elsewhere(&["check", "--merge", "1.json", "2.json"]);
    assert_eq!(blockers(&without_base.report(INCONCLUSIVE)), ["no_record"]);

    assert_eq!(merge(&["1.json"]).error(REFUSED), "shards_incomplete");
    assert_eq!(merge(&["1.json", "1.json"]).error(REFUSED), "shards_incomplete");
    assert_eq!(merge(&["1.json", "shop.js"]).error(REFUSED), "invalid_shard");
    project.edit("2.json", "\"stale\": false", "\"stale\": true");
    assert_eq!(blockers(&merge(&["1.json", "2.json"]).report(INCONCLUSIVE)), ["stale"]);
    project.write("shop.js", BROKEN);
    assert_eq!(merge(&["1.json", "2.json"]).error(REFUSED), "shards_differ");
    for shard in ["0/2", "3/2", "1/0"] {
        assert_eq!(project.json(&["check", "--shard", shard]).error(REFUSED), "invalid_option");
    }
}

#[test]
fn junit_and_markdown_keep_text_as_text() {
    let project = Project::covered();
    let odd = "<b>A</b> & \"B\" | `c` ]]> [d](e) @team\n# f\u{1b}\u{202e}";
    project.change(&["add", odd]);
    project.write("shop.js", BROKEN);
    let files = ["--junit", "out/junit.xml", "--markdown", "out/summary.md"];
    let report = project.elsewhere(&[&["check"], &files[..]].concat()).report(FAIL);
    let read = |name| fs::read_to_string(project.dir().join("out").join(name)).unwrap();

    let junit = read("junit.xml");
    let junit = roxmltree::Document::parse(&junit).unwrap();
    let totals =
        ["tests", "failures", "errors"].map(|it| junit.root_element().attribute(it).unwrap());
    assert_eq!(totals, ["3", "2", "1"]);
    let cases: Vec<_> = junit.descendants().filter(|node| node.has_tag_name("testcase")).collect();
    let outcomes = cases.iter().map(|case| case.first_element_child().unwrap().tag_name().name());
    assert_eq!(json!(outcomes.collect::<Vec<_>>()), json!(["failure", "error", "failure"]));
    let name = format!("R2: {odd}").replace('\n', " ").replace('\u{1b}', "\u{fffd}");
    let name = name.replace('\u{202e}', r"\u{202e}");
    assert_eq!(cases[1].attribute("name"), Some(&*name));
    assert!(cases[0].first_element_child().unwrap().text().unwrap().contains("$30"));

    let attached =
        junit.descendants().find_map(|it| it.text()?.split("[[ATTACHMENT|").nth(1)).unwrap();
    let attached = attached.split("]]").next().unwrap();
    assert!(attached.starts_with("out/") && project.dir().join(attached).is_file(), "{attached}");

    let summary = read("summary.md");
    let rendered =
        pulldown_cmark::Parser::new_ext(&summary, pulldown_cmark::Options::ENABLE_TABLES);
    let shown: String = (rendered.into_iter())
        .filter_map(|event| match event {
            pulldown_cmark::Event::Text(text) => Some(text.replace('\u{2060}', "")),
            _ => None,
        })
        .collect();
    assert!(shown.contains(&name["R2: ".len()..]) && !summary.contains("@team"), "{summary}");
    assert!(shown.contains("Loop: not accepted") && shown.contains("Observed: "), "{summary}");
    assert!(summary.contains(text(&report["run_id"])));
}

#[test]
fn the_documented_job_runs() {
    let docs = include_str!("../../../../docs/ci.md");
    let step = docs.lines().find_map(|line| line.trim().strip_prefix("run: loop ")).unwrap();
    let (project, runner) = (Project::covered(), tempfile::tempdir().unwrap());
    project.commit();
    project.commit();
    let summary = runner.path().join("summary");
    let mut shell = std::process::Command::new("sh");
    shell
        .args(["-c", &format!("\"$0\" {step}"), env!("CARGO_BIN_EXE_loop")])
        .current_dir(project.dir());
    let output = shell
        .env("RUNNER_TEMP", runner.path())
        .env("GITHUB_STEP_SUMMARY", &summary)
        .output()
        .unwrap();
    assert!(output.status.success(), "{output:?}");
    assert!(fs::read_to_string(summary).unwrap().contains("## Loop: accepted"));
}
