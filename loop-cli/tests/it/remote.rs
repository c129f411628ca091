//! `--connect`, against a real Playwright server and a real CDP endpoint.

use std::io::{BufRead, BufReader, Read};
use std::os::unix::process::CommandExt;
use std::process::Child;

use nix::sys::signal::{Signal, killpg};
use nix::unistd::Pid;

use crate::support::{ENVIRONMENT, FAIL, PASS, Project, REFUSED, files, text};

const SHOP: &str = r#"<p>Total: <b id="total">$0</b></p><button id="add">Add</button><script>
    add.onclick = () => requestAnimationFrame(() => {
      total.textContent = '$NaN';
      requestAnimationFrame(() => { total.textContent = '$20' });
    });</script>"#;
const ADD: &str = r##"[{"action": "click", "selector": "#add"}]"##;

/// A program that has printed its `ws://` address. It ends when this is dropped.
struct Remote {
    child: Child,
    address: String,
}

impl Remote {
    fn start(project: &Project, program: &str, args: &[&str], on_stderr: bool) -> Self {
        let mut child = project.program(program, args).process_group(0).spawn().unwrap();
        let stream: Box<dyn Read + Send> = match on_stderr {
            true => Box::new(child.stderr.take().unwrap()),
            false => Box::new(child.stdout.take().unwrap()),
        };
        let mut lines = BufReader::new(stream).lines().map_while(Result::ok);
        let address = lines.find_map(|line| Some(line[line.find("ws://")?..].trim().to_owned()));
        std::thread::spawn(move || lines.count());
        Self { child, address: address.unwrap() }
    }
}

impl Drop for Remote {
    fn drop(&mut self) {
        let _ = killpg(Pid::from_raw(self.child.id() as i32), Signal::SIGKILL);
        let _ = self.child.wait();
    }
}

/// The paths at which `loop doctor` finds programs.
fn paths<const N: usize>(project: &Project, names: [&str; N]) -> [String; N] {
    let doctor = project.json(&["doctor"]).report(PASS);
    names.map(|name| {
        let check = doctor["checks"].as_array().unwrap().iter().find(|it| it["name"] == name);
        text(&check.unwrap()["detail"]).rsplit('(').next().unwrap().trim_end_matches(')').to_owned()
    })
}

#[test]
fn a_playwright_server_catches_one_frame_and_runs_a_check() {
    let project = Project::with_page(SHOP);
    let [node, driver] = paths(&project, ["node", "driver"]);
    let args = [
        &driver,
        "run-server",
        "--host",
        "127.0.0.1",
        "--port",
        "0",
        "--path",
        "/s3cret",
        "--unsafe",
    ];
    let server = Remote::start(&project, &node, &args, false);
    let remotely = |args: &[&str]| project.json(&[args, &["--connect", &server.address]].concat());

    let start = [
        "start",
        project.url(),
        "the total is never NaN",
        "--script",
        ADD,
        "--device",
        "iPhone SE",
    ];
    let issue = &remotely(&start).report(FAIL)["issues"][0];
    assert_eq!(issue["frames"], 1);
    assert!(issue["screenshot"].is_string());

    project.json(&["req", "init", project.url()]).report(PASS);
    let draft = remotely(&[
        "req",
        "add",
        "It costs $20",
        "--script",
        ADD,
        "--criteria",
        "the total is $20",
    ]);
    project.approve(text(&draft.report(PASS)["draft_id"])).report(PASS);
    assert_eq!(remotely(&["check"]).report(PASS)["accepted"], true);
    for file in files(&project.store()) {
        assert!(
            !String::from_utf8_lossy(&std::fs::read(&file).unwrap()).contains("s3cret"),
            "{file:?}"
        );
    }

    let address = server.address.clone();
    drop(server);
    let output = project.json(&["start", project.url(), "no errors", "--connect", &address]);
    assert_eq!(output.error(ENVIRONMENT), "connect_failed");
    assert!(!output.stdout.contains("s3cret"), "{}", output.stdout);
}

#[test]
fn a_cdp_endpoint_is_used_and_left_running() {
    let project = Project::with_page(SHOP);
    let [chromium] = paths(&project, ["chromium"]);
    let profile =
        format!("--user-data-dir={}", project.store().with_file_name("profile").display());
    let mut args = vec![
        "--headless",
        "--remote-debugging-port=0",
        "--disable-background-networking",
        &profile,
    ];
    args.extend(nix::unistd::geteuid().is_root().then_some("--no-sandbox"));
    let browser = Remote::start(&project, &chromium, &[&args[..], &["about:blank"]].concat(), true);
    let http = format!("http://{}", browser.address.split('/').nth(2).unwrap());

    for address in [&browser.address, &http] {
        let mut command =
            project.command(&["start", project.url(), "no NaN", "--script", ADD, "--json"]);
        command.env("LOOP_CONNECT", address).env("LOOP_CHROMIUM", "there-is-none");
        assert_eq!(project.finish(command.spawn().unwrap()).report(FAIL)["issues"][0]["frames"], 1);
    }
    assert_eq!(project.json(&["list", "--connect", "host:9222"]).error(REFUSED), "invalid_option");
}
