//! `loop.toml`: what it looks like, and what becomes of an edit by hand.

use std::fs;

use serde_json::json;

use super::{ADD, BROKEN, blockers, each, flags};
use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, REFUSED, text};

#[test]
fn it_is_readable_and_keeps_its_comments() {
    let project = Project::connected();
    let criteria = "- the total is $20\n- I can't see \"NaN\"";
    project.change(&["add", "An item adds its price", "--script", ADD, "--criteria", criteria]);
    project.change(&["add", "Gift wrap is offered"]);
    project.edit(
        "loop.toml",
        "[[requirement]]\nid = \"R2\"",
        "# For December.\n[[requirement]]\nid = \"R2\"",
    );
    project.change(&["revise", "R2", "Gift wrap is free"]);
    project.change(&["retire", "R2", "--reason", "We no longer wrap"]);
    let filters = vec![(r#"on = "[\d-]+""#, "on = [date]"), (r#"seal = "\w+""#, "seal = [seal]")];
    insta::with_settings!({ filters => filters }, {
        insta::assert_snapshot!("loop_toml", project.ledger().replace(project.url(), "[url]"));
    });
    project.change(&["restore", "R2"]);
    assert_eq!(project.list()["requirements"][1]["retired"], json!(null));
}

#[test]
fn layout_is_no_difference_and_anything_else_is_a_draft() {
    let project = Project::covered();
    let approved = project.ledger();
    let marked =
        format!("\u{feff}# A note\n{}", approved.replace(" = ", "  =  ")).replace('\n', "\r\n");
    let utf16: Vec<u8> = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
    for same in [marked.as_bytes(), &utf16] {
        project.write("loop.toml", same);
        let list = project.list();
        assert_eq!((&list["approval"], &list["drafts"]), (&json!("approved"), &json!([])));
    }
    let without_requirements = &approved[..approved.find("[[requirement]]").unwrap()];
    for (edited, expected) in [
        (approved.replace("$20", "$30"), &["clause_dropped", "not_tried"][..]),
        (
            approved.replace("\"the total is $20\"\n", "\"no NaN\"\n"),
            &["clause_dropped", "not_tried"],
        ),
        (approved.replace("#add", "#total"), &["steps_changed", "not_tried"]),
        (approved.replace("its price", "something"), &["reworded"]),
        (approved.replace("revision = 1", "revision = 1\nretired = 'Flaky'"), &["retired"]),
        (approved.replace(project.url(), "mock.html"), &["preview_changed"]),
        (approved.replace("[preview]", "[preview]\nrun = 'true'"), &["preview_changed"]),
        (without_requirements.to_owned(), &["dropped"]),
    ] {
        project.write("loop.toml", &edited);
        let list = project.list();
        assert_eq!(
            (&list["approval"], each(&list["drafts"], "state").len()),
            (&json!("differs"), 1)
        );
        assert_eq!(flags(&list["drafts"][0]), expected, "{edited}");
        assert_eq!(project.ledger(), edited);
    }
    project.write("loop.toml", approved);
    assert_eq!(project.list()["drafts"], json!([]));
}

#[test]
fn an_edit_by_hand_is_not_run_until_it_is_approved() {
    let project = Project::covered();
    project.write("shop.js", BROKEN);
    project.edit("loop.toml", "criteria = \"the total is $20\"", "criteria = \"the total is $30\"");
    project.edit("loop.toml", "[preview]", "[preview]\nrun = 'touch .ran; sleep 600'");
    project.commit();
    let report = project.json(&["check", "--base", "HEAD"]).report(FAIL);
    assert_eq!(blockers(&report), ["failed", "unapproved"]);
    assert!(!project.dir().join(".ran").exists());

    project.approve(text(&report["draft_id"])).report(PASS);
    assert!(!project.ledger().contains("$20"), "{}", project.ledger());
    project.json(&["check"]).report(PASS);
    assert!(project.dir().join(".ran").exists());
}

#[test]
fn rejecting_an_edit_or_a_deletion_puts_the_approved_file_back() {
    let project = Project::covered();
    let approved = project.ledger();
    let reject = |draft| project.typing("yes\n", &["req", "reject", draft, "--json"]).report(PASS);
    fs::remove_file(project.dir().join("loop.toml")).unwrap();
    let report = project.json(&["check"]).report(INCONCLUSIVE);
    assert_eq!((blockers(&report), text(&report["verdict"])), (vec!["unapproved"], "pass"));
    reject(text(&report["draft_id"]));
    assert_eq!(project.ledger(), approved);

    project.edit("loop.toml", "its price", "my words");
    let list = project.list();
    let draft = text(&list["drafts"][0]["draft_id"]);
    reject(draft);
    assert_eq!(project.ledger(), approved);
    let kept = project.store().join("drafts").join(draft).join("loop.toml");
    assert!(fs::read_to_string(kept).unwrap().contains("my words"));
}

#[test]
fn a_malformed_file_gets_its_line_and_column_and_is_left_alone() {
    let project = Project::connected();
    let draft = project.draft(&["add", "Search works"]);
    let head = "format = 1\n[preview]\nurl = 'index.html'\n";
    let one = "[[requirement]]\nid = 'R1'\ntext = 'A'\n";
    let many: String = (1..=201).map(|n| one.replace("R1", &format!("R{n}"))).collect();
    for (rest, place) in [
        ("<<<<<<< HEAD\n".to_owned(), "line 4, column "),
        ("run = 7\n".to_owned(), "line 4, column 7"),
        (format!("{one}critera = 'x'\n"), "line 7, column 1"),
        (format!("{one}{one}"), "line 8, column 6"),
        (one.replace("R1", "../R1"), "line 5, column 6"),
        (
            format!("{one}criteria = 'no NaN'\nsteps = [\n  {{ action = 'clik' }},\n]\n"),
            "line 9, column 3",
        ),
        (many, "line 605, column 6"),
    ] {
        let malformed = format!("{head}{rest}");
        project.write("loop.toml", &malformed);
        for output in [
            project.json(&["check"]),
            project.json(&["req", "init", project.url()]),
            project.json(&["req", "add", "More"]),
            project.approve(&draft),
        ] {
            assert_eq!(output.error(REFUSED), "malformed_ledger");
            assert!(output.stdout.contains(&format!("loop.toml, {place}")), "{}", output.stdout);
        }
        assert_eq!(project.ledger(), malformed);
    }
    project.write("loop.toml", "format = 999\nnew = true");
    assert_eq!(project.json(&["check"]).error(REFUSED), "ledger_too_new");
}

#[test]
fn it_holds_no_secret_and_no_path_of_this_machine() {
    let project =
        Project::with_page(r#"<input id="pin" type="password"><input id="photo" type="file">"#);
    let refused = |args: &[&str]| project.json(&[&["req"], args].concat()).error(REFUSED);
    assert_eq!(
        refused(&["init", &project.url().replace("://", "://me:wombat@")]),
        "secret_in_ledger"
    );
    project.json(&["req", "init", project.dir().join("index.html").to_str().unwrap()]).report(PASS);

    project.write("cat.png", "a cat");
    let script = |pin: &str, photo: &std::path::Path| {
        let fill =
            json!({ "action": "fill", "selector": "#pin", "value": pin, "timeout_ms": null });
        json!([fill, { "action": "upload", "selector": "#photo", "path": photo }]).to_string()
    };
    let add = ["add", "A photo can be sent", "--criteria", "no console errors", "--script"];
    let (inside, outside) = (project.dir().join("cat.png"), project.dir().join("../dog.png"));
    assert_eq!(refused(&[&add[..], &[&script("wombat", &inside)]].concat()), "secret_in_ledger");
    assert_eq!(refused(&[&add[..], &[&script("${PIN}", &outside)]].concat()), "outside_project");

    let mut command =
        project.command(&[&["req"], &add[..], &[&script("${PIN}", &inside), "--json"]].concat());
    let draft = project.finish(command.env("PIN", "wombat").spawn().unwrap()).report(PASS);
    assert_eq!(draft["changes"][0]["trial"]["verdict"], "pass");
    project.approve(text(&draft["draft_id"])).report(PASS);
    let ledger = project.ledger();
    assert!(
        ledger.contains("path = \"cat.png\"") && ledger.contains("url = \"index.html\""),
        "{ledger}"
    );
    for file in
        crate::support::files(&project.store()).into_iter().chain([project.dir().join("loop.toml")])
    {
        assert!(!String::from_utf8_lossy(&fs::read(&file).unwrap()).contains("wombat"), "{file:?}");
    }
}
