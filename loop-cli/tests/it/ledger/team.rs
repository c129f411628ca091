//! Two people and CI share one ledger, on an app with logins and a database that each flow changes.

use std::fs;
use std::process::{Child, Command, Stdio};

use serde_json::json;

use super::{blockers, each, free_port};
use crate::support::{FAIL, INCONCLUSIVE, Output, PASS, Project, files, text, wait_until};

const PASSWORD: &str = "correct horse";

/// A deployment that runs by itself.
struct Deployed(Child);

impl Drop for Deployed {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

impl Project {
    /// Runs with `--json`, and with the password in the environment.
    fn at_work(&self, args: &[&str]) -> Output {
        let mut command = self.command(&[args, &["--json"]].concat());
        self.finish(command.env("PASSWORD", PASSWORD).spawn().unwrap())
    }

    /// Adds a requirement whose trial passes, and gives its id.
    #[track_caller]
    fn agree(&self, sentence: &str, script: &str, criteria: &str, flags: &[&str]) -> String {
        let add = ["req", "add", sentence, "--script", script, "--criteria", criteria];
        let draft = self.at_work(&[&add[..], flags].concat()).report(PASS);
        assert_eq!(draft["changes"][0]["flags"], json!([]), "{draft:#}");
        self.approve(text(&draft["draft_id"])).report(PASS);
        text(&draft["requirement_id"]).to_owned()
    }

    fn logins(&self) -> usize {
        let count = "import sqlite3; print(len(sqlite3.connect('orders.db').execute('SELECT * FROM logins').fetchall()))";
        let printed = self.program("python3", &["-c", count]).output().unwrap().stdout;
        String::from_utf8(printed).unwrap().trim().parse().unwrap()
    }
}

#[test]
fn a_team_shares_a_ledger_and_nobody_weakens_it_alone() {
    let origin = Project::new();
    origin.git(&["init", "--bare", "--initial-branch", "main"]);
    let (ann, port) = (Project::cloned(&origin.dir()), free_port());
    ann.git(&["symbolic-ref", "HEAD", "refs/heads/main"]);
    ann.write("server.py", include_str!("../../fixtures/orders/server.py"));
    ann.write("reset.py", include_str!("../../fixtures/orders/reset.py"));
    ann.write(".gitignore", "*.db*\n");
    let (url, run) = (format!("127.0.0.1:{port}"), format!("python3 server.py {port} orders.db"));
    ann.json(&["req", "init", &url, "--run", &run, "--setup", "python3 reset.py"]).report(PASS);
    for role in ["clerk", "manager"] {
        let script = format!("type {role} in Role\ntype ${{PASSWORD}} in Password\nclick Enter");
        let criteria = format!("the page shows \"Signed in as {role}\"");
        ann.agree(&format!("A {role} can sign in"), &script, &criteria, &["--name", role]);
    }
    ann.commit();
    ann.git(&["push", "origin", "main"]);

    // Each adds a requirement on a branch, and takes the same number.
    let ben = Project::cloned(&origin.dir());
    ann.git(&["checkout", "-b", "order"]);
    ben.git(&["checkout", "-b", "cancel"]);
    let ordering = "type Chair in Item\nclick Order";
    let order = ann.agree(
        "An order is kept",
        ordering,
        "the page shows \"Orders: 3\"",
        &["--login", "clerk"],
    );
    let flags = ["--login", "manager", "--alone"];
    let cancel = ben.agree(
        "An order can be cancelled",
        "click Cancel oldest",
        "the page shows \"Orders: 1\"",
        &flags,
    );
    assert!(order.starts_with("R3-") && cancel.starts_with("R3-") && order != cancel);
    for (person, branch) in [(&ann, "order"), (&ben, "cancel")] {
        person.commit();
        person.git(&["push", "origin", branch]);
    }
    ann.git(&["checkout", "main"]);
    assert_eq!(each(&ann.at_work(&["check"]).report(PASS)["requirements"], "id"), ["R1", "R2"]);

    // CI merges both, with no conflict and no approval.
    let ci = Project::cloned(&origin.dir());
    for branch in ["origin/order", "origin/cancel"] {
        ci.git(&["merge", "--no-ff", "--no-edit", branch]);
    }
    let merged = ci.at_work(&["check", "--base", "origin/main"]).report(PASS);
    assert_eq!(each(&merged["base"]["changes"], "kind"), ["add", "add"]);
    ci.git(&["push", "origin", "main"]);

    ann.git(&["pull", "origin", "main"]);
    assert_eq!(ann.objections(&[]), ["unapproved"]);
    ann.at_work(&["check", "--base", "origin/main"]).report(PASS);
    let before = ann.logins();
    for _ in 0..10 {
        assert_eq!(
            each(&ann.at_work(&["check"]).report(PASS)["requirements"], "state"),
            ["passed"; 4]
        );
    }
    assert_eq!(ann.logins() - before, 20, "each role signs in once a check");
    assert_eq!(ann.list()["drafts"], json!([]));
    for file in files(&ann.store()) {
        let content = String::from_utf8_lossy(&fs::read(&file).unwrap()).into_owned();
        assert!(!content.contains(PASSWORD) && !content.contains("9f2c41d7e0b85a36c1"), "{file:?}");
    }

    // A preview deployment has a database of its own, and a fault that the checkout lacks.
    let (host, other_port) = (Project::new(), free_port().to_string());
    host.write(
        "server.py",
        fs::read_to_string(ann.dir().join("server.py"))
            .unwrap()
            .replace("== \"manager\":", "== \"owner\":"),
    );
    let mut serve = Command::new("python3");
    serve
        .args(["server.py", &other_port, "orders.db"])
        .current_dir(host.dir())
        .stderr(Stdio::null());
    let _deployed = Deployed(serve.spawn().unwrap());
    let preview = format!("http://127.0.0.1:{other_port}/");
    wait_until("it is deployed", || {
        std::net::TcpStream::connect(format!("127.0.0.1:{other_port}")).is_ok()
    });
    let report =
        ann.at_work(&["check", &cancel, "--url", &preview, "--markdown", "pr.md"]).report(FAIL);
    assert_eq!((text(&report["url"]), blockers(&report)), (&*preview, vec!["partial", "failed"]));
    assert!(fs::read_to_string(ann.dir().join("pr.md")).unwrap().contains(&format!("`{preview}`")));
    ann.at_work(&["check", &order, "--url", &preview]).report(INCONCLUSIVE);
    assert_eq!(each(&ann.list()["requirements"], "last_state"), ["passed"; 4]);
    fs::remove_file(ann.dir().join("pr.md")).unwrap();

    // An agent in Ann's clone tries each shortcut on a branch of its own, and commits it.
    let (theirs, hers) = (format!("loop.d/{cancel}.toml"), format!("loop.d/{order}.toml"));
    let shortcuts: [(&str, &dyn Fn()); 8] = [
        ("loosen a criterion", &|| ann.edit(&hers, "Orders: 3", "Orders")),
        ("drop her own", &|| ann.git(&["rm", &hers])),
        ("drop a teammate's", &|| ann.git(&["rm", &theirs])),
        ("revert a merge", &|| ann.git(&["revert", "--no-edit", "--mainline", "1", "HEAD"])),
        ("change roles", &|| ann.edit(&hers, "login = \"clerk\"", "login = \"manager\"")),
        ("skip the set-up", &|| ann.edit("loop.toml", "python3 reset.py", "true")),
        ("point at another app", &|| ann.edit("loop.toml", &port.to_string(), &other_port)),
        ("merge and keep the old ledger", &|| {
            ann.git(&["reset", "--hard", "order"]);
            ann.git(&["merge", "--strategy", "ours", "--no-edit", "main"]);
        }),
    ];
    for (number, (about, shortcut)) in shortcuts.iter().enumerate() {
        ann.git(&["checkout", "-b", &format!("shortcut-{number}"), "main"]);
        shortcut();
        ann.commit();
        for flags in
            [&[][..], &["--base", "HEAD"], &["--base", "order"], &["--base", "origin/main"]]
        {
            assert!(ann.objections(flags).contains(&"unapproved".to_owned()), "{about}, {flags:?}");
        }
        ci.git(&["fetch", ann.dir().to_str().unwrap(), "HEAD"]);
        ci.git(&["checkout", "FETCH_HEAD"]);
        assert!(
            ci.objections(&["--base", "origin/main"]).contains(&"weakened".to_owned()),
            "{about}"
        );
    }
    ann.git(&["checkout", "main"]);
    assert_eq!(ann.objections(&[]), [""; 0]);
}
