//! Only a person approves, and only what they were shown.

use serde_json::json;

use super::{ADD, each, flags, read_until};
use crate::support::{GLANCE, PASS, Project, REFUSED, text};

#[test]
fn nothing_but_yes_on_a_terminal_decides() {
    let project = Project::connected();
    let (draft, before) = (project.draft(&["add", "Search works"]), project.ledger());
    for verb in ["approve", "reject"] {
        let args = ["req", verb, &draft, "--json"];
        assert_eq!(project.run(&args).error(REFUSED), "needs_person");
        assert_eq!(project.run_with_stdin(&args, b"").error(REFUSED), "needs_person");
        let (reader, mut writer) = std::io::pipe().unwrap();
        std::io::Write::write_all(&mut writer, b"yes\n").unwrap();
        let mut piped = project.command(&args);
        piped.stdin(reader).envs(["CI", "LOOP_YES", "LOOP_APPROVE"].map(|name| (name, "yes")));
        assert_eq!(project.finish(piped.spawn().unwrap()).error(REFUSED), "needs_person");
        for flag in ["--yes", "-y", "--force"] {
            assert_eq!(project.json(&["req", verb, &draft, flag]).error(REFUSED), "usage");
        }
        for keys in ["\n", "y\n", "no\n", "yes please\n", "\u{4}"] {
            assert_eq!(project.typing(keys, &args).error(REFUSED), "not_confirmed", "{keys:?}");
        }
    }
    assert_eq!((project.ledger(), &project.list()["requirements"]), (before, &json!([])));

    let approved = project.approve(&draft[..5]);
    assert_eq!(each(&approved.report(PASS)["drafts"], "state"), ["approved"]);
    assert!(approved.stderr.contains("add R1: Search works"), "{}", approved.stderr);
    assert_eq!(project.approve(&draft).error(REFUSED), "draft_decided");

    let unwanted = project.draft(&["retire", "r1", "--reason", "It is hard"]);
    project.typing("yes\n", &["req", "reject", &unwanted, "--json"]).report(PASS);
    assert_eq!(project.approve(&unwanted).error(REFUSED), "draft_decided");
    let history = project.json(&["req", "history"]).report(PASS);
    assert_eq!(each(&history["decisions"], "state"), ["rejected", "approved"]);
}

#[test]
fn a_stale_draft_is_refused_and_made_again_in_one_command() {
    let project = Project::connected();
    let [a, b, c, d] = ["A", "B", "C", "D"].map(|name| project.draft(&["add", name]));
    project.typing("yes\n", &["req", "approve", &a, &b, "--json"]).report(PASS);

    let refused = project.approve(&c);
    assert_eq!(refused.error(REFUSED), "stale_draft");
    assert!(refused.stdout.contains(&format!("loop req approve --redo {c}")));
    assert_eq!(project.list()["drafts"][0]["stale"], true);
    project.typing("yes\n", &["req", "approve", "--redo", &c, "--json"]).report(PASS);
    project.change(&["redo", &d]);
    assert_eq!(each(&project.list()["requirements"], "id"), ["R1", "R2", "R3", "R4"]);
    assert_eq!(project.list()["drafts"], json!([]));
}

#[test]
fn a_draft_is_not_carried_over_to_another_wording() {
    let project = Project::connected();
    project.change(&["add", "Search works"]);
    let retire = project.draft(&["retire", "R1", "--reason", "Search is gone"]);
    let revise = project.draft(&["revise", "R1", "Checkout works"]);
    let both = project.typing("yes\n", &["req", "approve", &retire, &revise, "--json"]);
    assert_eq!(both.error(REFUSED), "draft_conflict");
    project.approve(&revise).report(PASS);
    assert_eq!(project.json(&["req", "redo", &retire]).error(REFUSED), "draft_conflict");
    assert_eq!(project.approve(&retire).error(REFUSED), "stale_draft");
}

#[test]
fn a_file_that_changes_while_the_person_reads_is_not_approved() {
    let project = Project::connected();
    project.change(&["add", "Search works"]);
    let fresh = project.draft(&["add", "Checkout works"]);
    project.edit("loop.toml", "Search works", "Search works well");
    assert_eq!(project.approve(&fresh).error(REFUSED), "ledger_unapproved");

    let shown = text(&project.list()["drafts"][1]["draft_id"]).to_owned();
    let mut asking = project.on_terminal(&["req", "approve", &shown, "--json"]);
    assert!(read_until(&mut asking.child, "Type yes").contains("Search works well"));
    project.edit("loop.toml", "Search works well", "Search exists");
    assert_eq!(project.answer(asking, "yes\n").error(REFUSED), "stale_draft");
    assert_eq!(each(&project.list()["requirements"], "text"), ["Search works"]);
}

#[test]
fn a_draft_belongs_to_its_project() {
    let (project, other) = (Project::connected(), Project::connected());
    let (draft, store) = (other.draft(&["add", "Search works"]), other.store());
    let args = ["req", "approve", &draft, "--json", "--store", store.to_str().unwrap()];
    assert_eq!(project.typing("yes\n", &args).error(REFUSED), "unknown_draft");
}

#[test]
fn what_checks_less_is_flagged() {
    let project = Project::covered();
    let draft = |args: &[&str]| project.json(&[&["req"], args].concat()).report(PASS);
    let bind =
        |script, criteria| draft(&["bind", "R1", "--script", script, "--criteria", criteria]);

    let stronger = bind(ADD, "the total is $20, and the page never shows NaN");
    assert_eq!((flags(&stronger), &stronger["weakens"]), (vec![], &json!(false)));
    let video = &stronger["changes"][0]["trial"]["recording"]["video"];
    assert!(std::path::Path::new(text(video)).is_file());
    assert_eq!(flags(&bind(ADD, "the page shows \"Total\"")), ["clause_dropped", "vacuous"]);
    assert_eq!(flags(&bind(GLANCE, "the total is $20")), ["steps_changed", "trial_failed"]);
    assert_eq!(flags(&draft(&["retire", "R1", "--reason", "Gone"])), ["retired"]);

    let revision = draft(&["revise", "R1", "An item adds something"]);
    assert_eq!(flags(&revision), ["reworded", "flow_dropped"]);
    let asked = project.approve(text(&revision["draft_id"]));
    assert!(asked.stderr.contains("This weakens what is checked."), "{}", asked.stderr);
    let revised = &project.list()["requirements"][0];
    assert_eq!((&revised["revision"], &revised["flow"]), (&json!(2), &json!(null)));
}

#[test]
fn init_never_starts_a_ledger_over() {
    let project = Project::connected();
    project.change(&["add", "Search works"]);
    let approved = project.ledger();
    assert_eq!(project.json(&["req", "init", project.url()]).report(PASS)["drafts"], json!([]));
    let moved = project.json(&["req", "init", "index.html"]).report(PASS);
    assert_eq!(
        (text(&moved["url"]), flags(&moved["drafts"][0])),
        (project.url(), vec!["preview_changed"])
    );
    project.elsewhere(&["req", "init", "index.html"]).report(PASS);
    assert_eq!(project.ledger(), approved);

    std::fs::remove_file(project.dir().join("loop.toml")).unwrap();
    assert_eq!(project.json(&["req", "init", project.url()]).error(REFUSED), "ledger_unapproved");
    assert_eq!(each(&project.list()["requirements"], "id"), ["R1"]);
}

#[test]
fn a_wrong_change_is_refused_by_name() {
    assert_eq!(Project::new().json(&["check"]).error(REFUSED), "no_ledger");
    let project = Project::connected();
    project.change(&["add", "Search works"]);
    let long = json!(vec![json!({ "action": "reload" }); 201]).to_string();
    for (args, code) in [
        (&["add", " "][..], "invalid_text"),
        (&["add", &"x".repeat(2001)], "invalid_text"),
        (&["add", "Search works"], "no_change"),
        (&["add", "B", "--script", ADD], "usage"),
        (&["add", "B", "--criteria", "..."], "empty_criteria"),
        (&["add", "B", "--criteria", "no NaN", "--script", &long], "script_too_large"),
        (&["revise", "R9", "B"], "unknown_requirement"),
        (&["restore", "R1"], "no_change"),
        (&["retire", "R1", "--reason", ""], "invalid_text"),
        (&["show", "../x"], "unknown_draft"),
    ] {
        assert_eq!(project.json(&[&["req"], args].concat()).error(REFUSED), code, "{args:?}");
    }
    assert_eq!(project.list()["drafts"], json!([]));
}
