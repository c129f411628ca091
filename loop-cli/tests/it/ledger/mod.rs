//! The ledger, as a person and an agent use it.

mod acceptance;
mod approval;
mod branches;
mod ci;
mod daily;
mod file;
mod frozen;
mod planning;
mod serve;
mod team;
mod walkthrough;
mod watch;

use std::fs;
use std::io::Read;
use std::process::{Child, Command};
use std::sync::atomic::{AtomicU16, Ordering};

use serde_json::Value;

use crate::support::{GLANCE, Output, PASS, Project, text};

const SHOP: &str = r#"
    <p>Total: <b id="total">$0</b></p><button id="add">Add</button><script src="shop.js"></script>"#;
const WORKING: &str = "add.onclick = () => { total.textContent = '$20' }";
const BROKEN: &str = "add.onclick = () => { total.textContent = '$30' }";
const ADD: &str = r##"[{"action": "click", "selector": "#add"}]"##;

impl Project {
    /// A small shop, connected, with no requirement.
    fn connected() -> Self {
        let project = Self::with_page(SHOP);
        project.write("shop.js", WORKING);
        project.json(&["req", "init", project.url()]).report(PASS);
        project
    }

    /// The same with R1, which passes.
    fn covered() -> Self {
        let project = Self::connected();
        let flow = ["--script", ADD, "--criteria", "the total is $20"];
        project.change(&[&["add", "An item adds its price"], &flow[..]].concat());
        project
    }

    /// Makes a draft with `loop req`, and gives its id.
    #[track_caller]
    fn draft(&self, args: &[&str]) -> String {
        text(&self.json(&[&["req"], args].concat()).report(PASS)["draft_id"]).to_owned()
    }

    /// Makes a draft, and approves it.
    #[track_caller]
    fn change(&self, args: &[&str]) {
        self.approve(&self.draft(args)).report(PASS);
    }

    /// Adds a requirement whose flow only looks.
    #[track_caller]
    fn require(&self, sentence: &str, criteria: &str) {
        self.change(&["add", sentence, "--script", GLANCE, "--criteria", criteria]);
    }

    fn list(&self) -> Value {
        self.json(&["req", "list"]).report(PASS)
    }

    /// What keeps the ledger from being accepted, whatever the flows do.
    #[track_caller]
    fn objections(&self, flags: &[&str]) -> Vec<String> {
        let output = self.json(&[&["check", "--shard", "99/99"], flags].concat());
        let report: Value = serde_json::from_str(&output.stdout).unwrap();
        blockers(&report).into_iter().filter(|it| *it != "shard").map(Into::into).collect()
    }

    fn ledger(&self) -> String {
        fs::read_to_string(self.dir().join("loop.toml")).unwrap()
    }

    /// Replaces a text in a file, by hand.
    #[track_caller]
    fn edit(&self, file: &str, from: &str, to: &str) {
        let content = fs::read_to_string(self.dir().join(file)).unwrap();
        assert!(content.contains(from), "{file} lacks {from:?}:\n{content}");
        self.write(file, content.replace(from, to));
    }

    /// Runs with `--json` as CI would: with a store that has no record of anything.
    fn elsewhere(&self, args: &[&str]) -> Output {
        let store = tempfile::tempdir().unwrap();
        self.json(&[args, &["--store", store.path().to_str().unwrap()]].concat())
    }

    #[track_caller]
    fn git(&self, args: &[&str]) {
        let output = self.try_git(args);
        assert!(output.status.success(), "{output:?}");
    }

    fn try_git(&self, args: &[&str]) -> std::process::Output {
        let mut git = Command::new("git");
        git.current_dir(self.dir()).env("GIT_CONFIG_GLOBAL", "/dev/null");
        git.args(["-c", "user.name=test", "-c", "user.email=test@example.invalid"]).args(args);
        git.output().unwrap()
    }

    /// A teammate's clone, with a store of its own.
    fn cloned(origin: &std::path::Path) -> Self {
        let clone = Self::new();
        clone.git(&["clone", origin.to_str().unwrap(), "."]);
        clone
    }

    fn commit(&self) {
        self.git(&["init", "--initial-branch", "main"]);
        self.git(&["add", "--all"]);
        self.git(&["commit", "--allow-empty", "--message", "Save"]);
    }
}

/// A port for a server that comes and goes. It is below those that the system hands out meanwhile.
fn free_port() -> u16 {
    static TAKEN: AtomicU16 = AtomicU16::new(0);
    let first = 20_000 + u16::try_from(std::process::id() % 100).unwrap() * 100;
    let mut ports = std::iter::repeat_with(|| first + TAKEN.fetch_add(1, Ordering::Relaxed));
    ports.find(|port| std::net::TcpListener::bind(("127.0.0.1", *port)).is_ok()).unwrap()
}

/// Reads a child's stderr up to the end of a text.
fn read_until(child: &mut Child, end: &str) -> String {
    let (stderr, mut seen, mut byte) = (child.stderr.as_mut().unwrap(), Vec::new(), [0]);
    while !seen.ends_with(end.as_bytes()) {
        stderr.read_exact(&mut byte).unwrap();
        seen.extend(byte);
    }
    String::from_utf8(seen).unwrap()
}

/// One field of each element of a list.
#[track_caller]
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|element| text(&element[field])).collect()
}

/// Why a check is not accepted.
#[track_caller]
fn blockers(report: &Value) -> Vec<&str> {
    let codes = each(&report["blockers"], "code");
    assert_eq!(report["accepted"], codes.is_empty(), "{report:#}");
    codes
}

/// The flags of all of a draft's changes.
#[track_caller]
fn flags(draft: &Value) -> Vec<&str> {
    draft["changes"].as_array().unwrap().iter().flat_map(|it| each(&it["flags"], "code")).collect()
}
