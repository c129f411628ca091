//! A project to run `loop` in: a temporary folder, a server for it, and a store of its own.
//!
//! ```ignore
//! let project = Project::with_page("<p>Total: $NaN</p>");
//! let report = project.start("the total is never NaN", "[]").report(FAIL);
//! ```

mod browsers;
mod model;
mod output;
mod packages;
mod server;
#[cfg(unix)]
mod terminal;

use std::fs;
use std::io::Write;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::time::{Duration, Instant};

use tempfile::TempDir;

pub(crate) use self::browsers::Browser;
pub(crate) use self::model::{Model, Reply};
pub(crate) use self::output::{Output, text};
pub(crate) use self::packages::{install, run_in};
pub(crate) use self::server::Server;

pub(crate) const PASS: i32 = 0;
pub(crate) const FAIL: i32 = 1;
pub(crate) const REFUSED: i32 = 2;
pub(crate) const INCONCLUSIVE: i32 = 3;
pub(crate) const ENVIRONMENT: i32 = 4;

/// A script that only looks, briefly.
pub(crate) const GLANCE: &str = r#"[{"action": "wait", "seconds": 0.1}]"#;

pub(crate) struct Project {
    pub(crate) server: Server,
    root: TempDir,
}

impl Project {
    pub(crate) fn new() -> Self {
        let root = tempfile::tempdir().unwrap();
        fs::create_dir(root.path().join("app")).unwrap();
        Self { server: Server::start(root.path().join("app")), root }
    }

    /// A project whose `index.html` has this body.
    pub(crate) fn with_page(body: &str) -> Self {
        let project = Self::new();
        project.set_page(body);
        project
    }

    pub(crate) fn set_page(&self, body: &str) {
        self.write("index.html", [include_str!("head.html"), body].concat());
    }

    pub(crate) fn write(&self, name: &str, content: impl AsRef<[u8]>) {
        fs::write(self.dir().join(name), content).unwrap();
    }

    /// The folder that is served, and that commands run in.
    pub(crate) fn dir(&self) -> PathBuf {
        self.root.path().join("app")
    }

    pub(crate) fn store(&self) -> PathBuf {
        self.root.path().join("store")
    }

    pub(crate) fn url(&self) -> &str {
        self.server.url()
    }

    /// `loop` with these arguments, ready to run.
    pub(crate) fn command(&self, args: &[&str]) -> Command {
        self.program(env!("CARGO_BIN_EXE_loop"), args)
    }

    /// Any program, in the surroundings that `loop` gets.
    pub(crate) fn program(&self, program: &str, args: &[&str]) -> Command {
        let mut command = Command::new(program);
        command.args(args).current_dir(self.dir()).env("LOOP_STORE", self.store());
        // No test reaches a model hub.
        command.env("MODELSCOPE_ENDPOINT", self.url());
        command.env_remove("CLICOLOR_FORCE").env_remove("NO_COLOR").env_remove("LOOP_LOG");
        // Tests must never reach the developer's own model, or be stopped by its budget.
        let prefixes = ["LOOP_MODEL", "LOOP_VISION", "LOOP_BUDGET", "LOOP_CONNECT"];
        for (name, _) in std::env::vars_os() {
            if prefixes.iter().any(|prefix| name.to_string_lossy().starts_with(prefix)) {
                command.env_remove(name);
            }
        }
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        command
    }

    pub(crate) fn run(&self, args: &[&str]) -> Output {
        self.finish(self.command(args).spawn().unwrap())
    }

    /// Runs with `--json`.
    pub(crate) fn json(&self, args: &[&str]) -> Output {
        self.run(&[args, &["--json"]].concat())
    }

    pub(crate) fn run_with_stdin(&self, args: &[&str], stdin: &[u8]) -> Output {
        let mut child = self.command(args).stdin(Stdio::piped()).spawn().unwrap();
        child.stdin.take().unwrap().write_all(stdin).unwrap();
        self.finish(child)
    }

    /// `loop start --json` on the project's page.
    pub(crate) fn start(&self, criteria: &str, script: &str) -> Output {
        self.json(&["start", self.url(), criteria, "--script", script])
    }

    pub(crate) fn finish(&self, child: Child) -> Output {
        Output::new(child.wait_with_output().unwrap(), self.root.path(), self.url())
    }
}

/// Every file under a folder.
pub(crate) fn files(dir: &Path) -> Vec<PathBuf> {
    let children = fs::read_dir(dir).into_iter().flatten().map(|child| child.unwrap().path());
    children.flat_map(|path| if path.is_dir() { files(&path) } else { vec![path] }).collect()
}

/// Waits for something that another process does.
pub(crate) fn wait_until(what: &str, mut happened: impl FnMut() -> bool) {
    let deadline = Instant::now() + Duration::from_secs(120);
    while !happened() {
        assert!(Instant::now() < deadline, "gave up waiting until {what}");
        std::thread::sleep(Duration::from_millis(50));
    }
}
