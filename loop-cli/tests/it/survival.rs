//! Kills, a full disk, a browser that dies, and a crowd: nothing finished is lost, the next command
//! works, and no process is left.

use std::fs;
use std::io::Write;
use std::path::Path;
use std::time::Instant;

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::json;

use crate::support::{ENVIRONMENT, FAIL, GLANCE, PASS, Project, files, text, wait_until};

const BROKEN: &str = "<p>Total: $NaN</p>";

impl Project {
    /// The processes that run in the project's folder, with their command lines.
    fn processes(&self) -> Vec<(Pid, String)> {
        let ours = |process: fs::DirEntry| {
            let pid = Pid::from_raw(process.file_name().to_str()?.parse().ok()?);
            let line = fs::read_to_string(process.path().join("cmdline")).ok()?;
            fs::read_link(process.path().join("cwd"))
                .ok()?
                .starts_with(self.dir())
                .then_some((pid, line))
        };
        fs::read_dir("/proc").unwrap().flatten().filter_map(ours).collect()
    }

    fn await_quiet(&self) {
        wait_until("no process is left", || self.processes().is_empty());
    }

    /// A loop that has failed once, with a server of its own.
    fn failing_loop(&self) -> String {
        let args =
            ["start", self.url(), "no NaN", "--script", GLANCE, "--run", "sleep 600 & sleep 601"];
        let report = self.json(&[&args[..], &["--viewport", "320x240"]].concat()).report(FAIL);
        text(&report["loop_id"]).to_owned()
    }

    /// How many iterations a loop has, each of which must be whole.
    fn iterations(&self, id: &str) -> u64 {
        let count = self.json(&["list"]).report(PASS)["loops"][0]["iterations"].as_u64().unwrap();
        for number in 1..=count {
            let output = self.json(&["status", id, "--iteration", &number.to_string()]);
            let report = output.report(output.code.filter(|code| *code <= FAIL).unwrap_or(PASS));
            let shots = report["issues"].as_array().unwrap().iter().map(|it| &it["screenshot"]);
            for file in shots.chain([&report["recording"]["video"], &report["proof"]["mp4"]]) {
                assert!(file.as_str().is_none_or(|it| Path::new(it).is_file()), "{file}");
            }
        }
        count
    }

    fn draft_id(&self, sentence: &str) -> String {
        text(&self.json(&["req", "add", sentence]).report(PASS)["draft_id"]).to_owned()
    }
}

#[test]
fn an_iteration_can_be_killed_at_any_moment() {
    let project = Project::with_page(BROKEN);
    let began = Instant::now();
    let (id, length) = (project.failing_loop(), began.elapsed());
    // Later kills then come while the proof is rendered.
    project.set_page("<p>Total: $20</p>");
    let mut finished = 1;
    for share in [0.05, 0.3, 0.55, 0.75, 0.9, 1.1, 1.5] {
        let mut running = project.command(&["iterate", &id]).spawn().unwrap();
        std::thread::sleep(length.mul_f64(share));
        running.kill().unwrap();
        running.wait().unwrap();
        project.await_quiet();
        let now = project.iterations(&id);
        assert!(now >= finished);
        finished = now;
    }
    assert_eq!(project.json(&["iterate", &id]).report(PASS)["iteration"], finished + 1);
}

#[test]
fn a_signal_leaves_no_temporary_files() {
    let project = Project::with_page(BROKEN);
    for (signal, is_launching) in
        [(Signal::SIGINT, true), (Signal::SIGKILL, true), (Signal::SIGKILL, false)]
    {
        let (temporary, requests) = (tempfile::tempdir().unwrap(), project.server.requests());
        let args = ["start", project.url(), "no NaN", "--duration", "600", "--run", "sleep 600"];
        let mut running = project.command(&args).env("TMPDIR", temporary.path()).spawn().unwrap();
        wait_until("the browser has got that far", || match is_launching {
            true => {
                project.processes().iter().any(|(_, line)| line.contains("--remote-debugging-pipe"))
            }
            // The first request asks whether the server is up.
            false => project.server.requests() >= requests + 2,
        });
        kill(Pid::from_raw(running.id() as i32), signal).unwrap();
        running.wait().unwrap();
        project.await_quiet();
        wait_until("nothing is left", || fs::read_dir(&temporary).unwrap().next().is_none());
    }
}

#[test]
fn an_approval_can_be_killed_at_any_moment() {
    let project = Project::with_page(BROKEN);
    project.json(&["req", "init", project.url()]).report(PASS);
    let began = Instant::now();
    project.approve(&project.draft_id("The first")).report(PASS);
    let length = began.elapsed();
    for round in 1..=20 {
        let draft = project.draft_id(&format!("Number {round}"));
        let mut asking = project.on_terminal(&["req", "approve", &draft]);
        asking.terminal.write_all(b"yes\n").unwrap();
        std::thread::sleep(length * round / 30);
        asking.child.kill().unwrap();
        let said_so = asking.child.wait().unwrap().success();

        // It has happened, or it is still there to approve: as itself, or as the file's difference.
        let drafts = project.json(&["req", "list"]).report(PASS)["drafts"].take();
        let pending = drafts.as_array().unwrap().iter().find(|it| it["stale"] == false);
        assert!(!(said_so && pending.is_some()));
        if let Some(pending) = pending {
            project.approve(text(&pending["draft_id"])).report(PASS);
        }
        let ledger = project.json(&["req", "list"]).report(PASS);
        assert_eq!(ledger["approval"], "approved");
        assert_eq!(ledger["requirements"].as_array().unwrap().len(), round as usize + 1);
    }
}

#[test]
fn an_iteration_that_cannot_open_its_page_is_stored_however_late_its_encoder_ends() {
    let project = Project::with_page(BROKEN);
    let first = project.start("no NaN", GLANCE).report(FAIL);
    let id = text(&first["loop_id"]);
    project.server.set_down(true);
    let mut command = project.command(&["iterate", id, "--json"]);
    command.env("LOOP_FFMPEG", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/stubborn-ffmpeg.sh"));
    let report = project.finish(command.spawn().unwrap()).report(ENVIRONMENT);
    assert_eq!(report["iteration"], 2, "{report:#}");
    assert_eq!(files(&project.store().join("loops").join(id).join("2")).len(), 1);
}

#[test]
fn a_full_disk_loses_nothing() {
    let project = Project::with_page(BROKEN);
    let (shim, root) =
        (project.store().with_file_name("full-disk.so"), project.store().with_file_name(""));
    let source = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/full-disk.c");
    let compile = ["-shared", "-fPIC", source, "-o", shim.to_str().unwrap()];
    assert!(project.program("cc", &compile).status().unwrap().success());
    let cramped = |room: usize, args: &[&str]| {
        let mut command = project.command(args);
        command.env("LD_PRELOAD", &shim).env("FULL_DIR", &root).env("ROOM", room.to_string());
        project.finish(command.spawn().unwrap())
    };
    let id = project.failing_loop();
    project.json(&["req", "init", project.url()]).report(PASS);
    project.approve(&project.draft_id("The first")).report(PASS);

    let mut finished = 1;
    for room in [0, 1500, 4000] {
        let output = cramped(room, &["iterate", &id, "--json"]);
        assert!(output.stdout.contains("No space left"), "{output:?}");
        assert!(matches!(output.code, Some(ENVIRONMENT | FAIL)), "{output:?}");
        finished += u64::from(output.report(output.code.unwrap())["iteration"].is_u64());
        assert_eq!(project.iterations(&id), finished);
    }
    cramped(0, &["req", "add", "The second", "--json"]).error(ENVIRONMENT);

    project.await_quiet();
    assert_eq!(project.json(&["iterate", &id]).report(FAIL)["iteration"], finished + 1);
    let ledger = project.json(&["req", "list"]).report(PASS);
    assert_eq!(
        (text(&ledger["requirements"][0]["text"]), &ledger["drafts"]),
        ("The first", &json!([]))
    );
}

#[test]
fn a_browser_that_dies_is_an_issue_and_the_next_run_has_another() {
    let project = Project::with_page("<p>Fine</p><script>setTimeout(fetch, 300, '/seen')</script>");
    project.server.route("/seen", 200, "", 0);
    let running =
        project.command(&["start", project.url(), "no NaN", "--duration", "600", "--json"]).spawn();
    wait_until("the page has been shown", || project.server.requests() >= 2);
    for (pid, _) in
        project.processes().into_iter().filter(|(_, line)| line.contains("--remote-debugging-pipe"))
    {
        let _ = kill(pid, Signal::SIGKILL);
    }

    let report = project.finish(running.unwrap()).report(FAIL);
    assert_eq!(report["issues"][0]["kind"], "page_crashed");
    project.await_quiet();
    project.start("no NaN", GLANCE).report(PASS);
}

#[test]
fn a_browser_that_dies_while_it_opens_a_tab_is_an_error() {
    let project = Project::with_page("<p>Fine</p>");
    let mut start = project.command(&["start", project.url(), "no NaN", "--json"]);
    start.env("REAL_CHROMIUM", loop_capture::tools::chromium(false).unwrap());
    start.env("LOOP_CHROMIUM", concat!(env!("CARGO_MANIFEST_DIR"), "/tests/it/dying-chromium.sh"));

    let output = project.finish(start.spawn().unwrap());
    assert!(output.stdout.contains("the browser failed: it ended"), "{output:?}");
    output.error(ENVIRONMENT);
    project.await_quiet();
}

#[test]
fn eight_commands_share_one_store() {
    let project = Project::with_page(BROKEN);
    let id = project.failing_loop();
    project.json(&["req", "init", project.url()]).report(PASS);
    let start = ["start", project.url(), "no NaN", "--script", GLANCE, "--viewport", "320x240"];
    let commands: [(&[&str], i32); 8] = [
        (&start, FAIL),
        (&start, FAIL),
        (&["iterate", &id], FAIL),
        (&["req", "add", "One", "--script", GLANCE, "--criteria", "no NaN"], PASS),
        (&["req", "add", "Two"], PASS),
        (&["req", "add", "Three"], PASS),
        (&["prune"], PASS),
        (&["viewer", &id], PASS),
    ];
    let running =
        commands.map(|(args, code)| (project.command(args).arg("--json").spawn().unwrap(), code));
    for (child, code) in running {
        project.finish(child).report(code);
    }

    project.await_quiet();
    assert_eq!(project.json(&["list"]).report(PASS)["loops"].as_array().unwrap().len(), 3);
    assert_eq!(project.json(&["status", &id]).report(FAIL)["iteration"], 2);
    let drafts = project.json(&["req", "list"]).report(PASS)["drafts"].take();
    let mut ids: Vec<_> =
        drafts.as_array().unwrap().iter().map(|it| text(&it["requirement_id"])).collect();
    ids.sort_unstable();
    assert_eq!(ids, ["R1", "R2", "R3"]);
}
