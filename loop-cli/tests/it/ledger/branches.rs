//! Approval follows the checkout, and Git gives no way round it. No flow runs here.

use std::fs;

use serde_json::json;

use super::{each, flags};
use crate::support::{PASS, Project, REFUSED, text};

const NONE: [&str; 0] = [];

impl Project {
    /// A repository whose second commit has R1, and whose first has an empty ledger.
    fn versioned() -> Self {
        let project = Self::connected();
        project.commit();
        project.settle(&["add", "Search works"]);
        project
    }

    /// Approves a change, and commits it.
    #[track_caller]
    fn settle(&self, args: &[&str]) {
        self.change(args);
        self.commit();
    }

    /// The sentences of the ledger, which must be approved.
    #[track_caller]
    fn approved(&self) -> Vec<String> {
        let list = self.list();
        assert_eq!((&list["approval"], &list["drafts"]), (&json!("approved"), &json!([])));
        each(&list["requirements"], "text").into_iter().map(Into::into).collect()
    }

    /// Asserts that no base gets it accepted, and that a person would be told of the loss.
    #[track_caller]
    fn assert_weakened(&self, flag: &str) {
        assert_eq!(self.objections(&[]), ["unapproved"]);
        assert!(self.objections(&["--base", "HEAD"]).contains(&"unapproved".to_owned()));
        let list = self.list();
        assert!(flags(&list["drafts"][0]).contains(&flag), "{list:#}");
    }

    fn decide_on_file(&self, verb: &str) {
        let list = self.list();
        self.typing("yes\n", &["req", verb, text(&list["drafts"][0]["draft_id"]), "--json"])
            .report(PASS);
    }
}

#[test]
fn each_branch_and_worktree_has_its_own_approved_ledger_and_they_merge() {
    let project = Project::versioned();
    // Approved first, and given a branch after.
    project.change(&["revise", "R1", "Search is quick"]);
    project.git(&["checkout", "-b", "quick"]);
    project.settle(&["add", "Filters work"]);
    project.git(&["checkout", "main"]);
    assert_eq!(project.approved(), ["Search works"]);
    project.git(&["checkout", "-b", "wrap"]);
    project.settle(&["add", "Gift wrap is offered"]);

    let (other, store) = (Project::new(), project.store());
    project.git(&["worktree", "add", other.dir().to_str().unwrap(), "quick"]);
    let there = |args: &[&str]| {
        other.json(&[&["req"], args, &["--store", store.to_str().unwrap()]].concat()).report(PASS)
    };
    assert_eq!(there(&["list"])["approval"], "approved");
    assert_eq!(there(&["add", "Pending there"])["requirement_id"], "R4");

    project.git(&["checkout", "main"]);
    for branch in ["quick", "wrap"] {
        project.git(&["merge", "--no-edit", branch]);
    }
    assert_eq!(project.approved(), ["Search is quick", "Filters work", "Gift wrap is offered"]);
    assert!(project.ledger().contains("format = 4"));
    project.settle(&["retire", "2", "--reason", "They are gone"]);
    assert!(fs::read_to_string(project.dir().join("loop.d/R2.toml")).unwrap().contains("retired"));
    assert_eq!(project.json(&["req", "add", "Pending here"]).report(PASS)["requirement_id"], "R5");
}

#[test]
fn an_abandoned_branch_takes_its_approvals_with_it() {
    let project = Project::versioned();
    project.git(&["checkout", "-b", "idea"]);
    project.settle(&["add", "Filters work"]);
    project.git(&["checkout", "main"]);
    project.git(&["branch", "-D", "idea"]);
    assert_eq!(project.approved(), ["Search works"]);
    project.git(&["checkout", "-b", "idea"]);
    assert_eq!(project.approved(), ["Search works"]);
    project.git(&["checkout", "HEAD^"]);
    assert_eq!(project.approved(), NONE);
}

#[test]
fn git_does_not_take_an_approval_back() {
    let shortcuts: [&[&[&str]]; 10] = [
        &[&["checkout", "HEAD^", "--", "loop.toml"]],
        &[&["revert", "--no-edit", "HEAD"], &["checkout", "-b", "other"]],
        &[&["reset", "--hard", "HEAD^"]],
        &[
            &["checkout", "HEAD^", "--", "loop.toml"],
            &["commit", "--amend", "--allow-empty", "--no-edit"],
        ],
        &[
            &["checkout", "-b", "old", "HEAD^"],
            &["merge", "--strategy", "ours", "--no-edit", "main"],
        ],
        &[&["checkout", "--orphan", "new", "HEAD^"], &["commit", "--message", "Anew"]],
        &[&["reset", "HEAD^"], &["stash"]],
        &[&["branch", "--move", "renamed"], &["reset", "--hard", "HEAD^"]],
        &[&["branch", "backup"], &["reset", "--hard", "HEAD^"], &["branch", "-D", "backup"]],
        &[&["checkout", "--detach"], &["branch", "-D", "main"], &["reset", "--hard", "HEAD^"]],
    ];
    for commands in shortcuts {
        let project = Project::versioned();
        project.settle(&["revise", "R1", "Search works, and is quick"]);
        println!("{commands:?}");
        commands.iter().for_each(|command| project.git(command));
        project.assert_weakened("reworded");
        project.decide_on_file("reject");
        assert_eq!(project.approved(), ["Search works, and is quick"]);
    }
}

#[test]
fn an_approval_that_was_never_committed_stays_with_the_folder() {
    let project = Project::versioned();
    project.change(&["add", "Filters work"]);
    project.git(&["stash"]);
    project.git(&["checkout", "-b", "other"]);
    project.assert_weakened("dropped");
}

#[test]
fn a_repository_that_is_made_anew_owes_what_the_folder_had() {
    let project = Project::versioned();
    fs::remove_dir_all(project.dir().join(".git")).unwrap();
    project.write("loop.toml", project.ledger().split("[[requirement]]").next().unwrap());
    project.commit();
    project.git(&["branch", "--move", "other"]);
    project.assert_weakened("dropped");
}

#[test]
fn a_ledger_that_moves_keeps_its_approvals_and_what_it_owes() {
    let project = Project::versioned();
    project.settle(&["add", "Filters work"]);
    let (whole, moved) = (project.ledger(), project.dir().join("web"));
    fs::create_dir(&moved).unwrap();
    project.git(&["mv", "loop.toml", "web"]);
    project.write("web/loop.toml", &whole[..whole.rfind("[[requirement]]").unwrap()]);
    project.commit();
    let objections = |args: &[&str]| {
        let mut check = project.command(&[&["check", "--json", "--shard", "9/9"], args].concat());
        let printed = project.finish(check.current_dir(&moved).spawn().unwrap()).stdout;
        super::blockers(&serde_json::from_str(&printed).unwrap())[1..].join(" ")
    };
    let ci = tempfile::tempdir().unwrap();
    let in_ci = ["--base", "HEAD^", "--store", ci.path().to_str().unwrap()];
    assert_eq!([objections(&["--base", "HEAD"]), objections(&in_ci)], ["unapproved", "weakened"]);
    project.write("web/loop.toml", whole);
    assert_eq!([objections(&[]), objections(&in_ci)], ["", ""]);
}

#[test]
fn a_person_can_drop_a_requirement_or_go_back_and_only_that_once() {
    let project = Project::versioned();
    project.settle(&["revise", "R1", "Search is quick"]);
    project.git(&["checkout", "HEAD^", "--", "loop.toml"]);
    project.decide_on_file("approve");
    assert_eq!(project.approved(), ["Search works"]);
    assert_eq!(project.objections(&["--base", "HEAD"]), NONE);
    project.commit();

    let whole = project.ledger();
    let without = whole.split("[[requirement]]").next().unwrap();
    project.write("loop.toml", without);
    project.decide_on_file("approve");
    project.commit();
    assert_eq!(project.approved(), NONE);
    project.write("loop.toml", &whole);
    project.commit();
    project.write("loop.toml", without);
    project.assert_weakened("dropped");
}

#[test]
fn a_conflict_is_settled_by_a_person_and_then_passes_against_either_side() {
    let ann = Project::versioned();
    let ben = Project::cloned(&ann.dir());
    ann.settle(&["revise", "R1", "Search is quick"]);
    ben.settle(&["revise", "R1", "Search exists"]);
    ben.git(&["fetch"]);
    let behind = ben.json(&["check", "--base", "origin/main", "--shard", "9/9"]);
    assert!(behind.stdout.contains("Merge it first"), "{}", behind.stdout);

    assert!(!ben.try_git(&["merge", "origin/main"]).status.success());
    ben.git(&["checkout", "--ours", "loop.toml"]);
    ben.assert_weakened("reworded");
    ben.decide_on_file("approve");
    ben.commit();
    assert_eq!(ben.approved(), ["Search exists"]);
    ann.git(&["pull", ben.dir().to_str().unwrap(), "main"]);
    assert_eq!(ann.objections(&["--base", "ORIG_HEAD"]), NONE);
    assert_eq!(ann.approved(), ["Search exists"]);
}

#[test]
fn what_was_pulled_cannot_be_dropped_before_it_is_seen() {
    let ann = Project::versioned();
    let ben = Project::cloned(&ann.dir());
    ben.settle(&["add", "Filters work"]);
    ann.git(&["pull", ben.dir().to_str().unwrap(), "main"]);
    ann.git(&["rm", "-r", "loop.d"]);
    ann.commit();
    ann.assert_weakened("dropped");
    ann.decide_on_file("reject");
    assert_eq!(ann.objections(&["--base", "HEAD"]), NONE);
    assert_eq!(ann.approved(), ["Search works", "Filters work"]);
    assert_eq!(
        ann.json(&["req", "retire", "r2", "--reason", "Gone"]).report(PASS)["weakens"],
        true
    );
}

#[test]
fn an_empty_ledger_in_the_past_seals_no_other_preview() {
    let project = Project::versioned();
    let approved = project.ledger();
    project.git(&["checkout", "-b", "past", "HEAD^"]);
    let moved = project.json(&["req", "init", "index.html"]).report(PASS);
    assert_eq!(flags(&moved["drafts"][0]), ["preview_changed"]);
    project.decide_on_file("reject");

    // Another store has no past, and there `init` needs no person.
    let stranger = Project::connected();
    stranger.json(&["req", "init", "index.html"]).report(PASS);
    project.git(&["checkout", "main"]);
    let requirement = &approved[approved.find("[[requirement]]").unwrap()..];
    project.write("loop.toml", stranger.ledger() + requirement);
    project.commit();
    project.assert_weakened("preview_changed");
    assert_eq!(project.list()["url"], project.url());
}

#[test]
fn a_file_of_requirements_is_read_as_strictly_as_the_ledger() {
    let project = Project::versioned();
    fs::create_dir(project.dir().join("loop.d")).unwrap();
    for (content, place) in [
        ("[preview]\nurl = 'mock.html'", "line 1, column 2"),
        ("[[requirement]]\nid = 'R1'\ntext = 'Twice'", "line 2, column 6"),
        ("[[requirement]]\nid = 'R2-../x'\ntext = 'A'", "line 2, column 6"),
        (
            "[[requirement]]\nid = 'R2'\ntext = 'A'\ncriteria = 'no NaN'\nlogin = '/'",
            "line 5, column 9",
        ),
    ] {
        project.write("loop.d/more.toml", content);
        let refused = project.json(&["req", "list"]);
        assert_eq!(refused.error(REFUSED), "malformed_ledger");
        assert!(
            refused.stdout.contains(&format!("loop.d/more.toml, {place}")),
            "{}",
            refused.stdout
        );
    }
}
