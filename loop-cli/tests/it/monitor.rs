//! `monitor`, over a page and over a folder.

use std::fs::{self, File};
use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::path::Path;
use std::process::Command;
use std::sync::mpsc;

use serde_json::Value;

use crate::support::{FAIL, INCONCLUSIVE, PASS, Project, REFUSED, text, wait_until};

const BRIEFLY: [&str; 4] = ["--interval", "0", "--sample-seconds", "0.3"];

fn events(report: &Value) -> Vec<Value> {
    let lines = fs::read_to_string(text(&report["events"])).unwrap();
    lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn watch<'a>(source: &'a str, condition: &'a str, more: &[&'a str]) -> Vec<&'a str> {
    [&["monitor", source, condition, "--json"], &BRIEFLY[..], more].concat()
}

#[test]
fn each_check_that_sees_the_condition_is_an_event() {
    let project = Project::with_page("<p>Total: $120</p>");
    let run = |condition, more: &[&str]| project.run(&watch(project.url(), condition, more));
    let report = run("the total is over 100", &["--max-checks", "2"]).report(FAIL);
    assert_eq!((&report["checks"], &report["triggered"]), (&2.into(), &true.into()));
    let id = text(&report["monitor_id"]);
    let [first, second] = &events(&report)[..] else { panic!("{report:#}") };
    assert_eq!((text(&first["monitor_id"]), &second["check"]), (id, &2.into()));
    let detection = &first["detections"][0];
    assert!(text(&detection["description"]).contains("120") && detection["timestamp"].is_f64());
    assert!(Path::new(text(&detection["screenshot"])).is_file());

    assert_eq!(project.json(&["status", id]).report(FAIL), report);
    assert_eq!(project.json(&["list"]).report(PASS)["loops"][0]["triggered"], true);
    assert_eq!(project.json(&["search", id, "total"]).report(PASS)["total"], 2);
    let viewer = project.json(&["viewer", id]).report(PASS);
    assert!(fs::read_to_string(text(&viewer["path"])).unwrap().contains("Event 2, at check 2"));
    project.json(&["viewer", id]).report(PASS);
    assert_eq!(project.json(&["iterate", id]).error(REFUSED), "not_a_loop");

    assert_eq!(run("the total is never over 100", &["--until-first"]).report(FAIL)["checks"], 1);
    let quiet = run("the total is never NaN; an error toast appears", &["--max-checks", "1"]);
    assert!(events(&quiet.report(PASS)).is_empty());
}

#[test]
fn what_cannot_be_decided_is_in_the_report_and_is_no_event() {
    let project = Project::with_page("<p>Hello</p>");
    let undecided = |condition| {
        let report = project.run(&watch(project.url(), condition, &["--max-checks", "2"]));
        let report = report.report(INCONCLUSIVE);
        assert!(events(&report).is_empty());
        report["undecided"].as_array().unwrap().len()
    };
    assert_eq!(undecided("the total is over 100"), 2);
    assert_eq!(undecided("it feels sluggish somehow"), 0);
    project.server.set_down(true);
    assert_eq!(undecided("NaN appears"), 2);
    for wrong in [["--max-checks", "0"], ["--webhook", "ftp://127.0.0.1"]] {
        let refused = project.run(&watch(project.url(), "NaN appears", &wrong));
        assert_eq!(refused.error(REFUSED), "invalid_option");
    }
}

/// A loopback server that answers with these statuses in turn, and hands over each head and body.
fn receiver(statuses: &'static [u16]) -> (String, mpsc::Receiver<(String, Vec<u8>)>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("http://{}/hook?token=hush", listener.local_addr().unwrap());
    let (sender, posts) = mpsc::channel();
    std::thread::spawn(move || {
        for (stream, status) in listener.incoming().flatten().zip(statuses.iter().cycle()) {
            let mut reader = BufReader::new(&stream);
            let lines = (&mut reader).lines().map_while(Result::ok);
            let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            let length =
                head.iter().find_map(|it| it.strip_prefix("content-length: ")?.parse().ok());
            let mut body = vec![0; length.unwrap()];
            reader.read_exact(&mut body).unwrap();
            sender.send((head.join("\n"), body)).unwrap();
            write!(&stream, "HTTP/1.1 {status} -\r\nConnection: close\r\n\r\n").unwrap();
        }
    });
    (url, posts)
}

#[test]
fn a_webhook_gets_each_event_signed_in_up_to_three_attempts() {
    let project = Project::with_page("<p>Total: $NaN</p>");
    let (url, posts) = receiver(&[500, 200, 500, 302, 503]);
    let arguments = watch(project.url(), "NaN appears", &["--max-checks", "2", "--webhook", &url]);
    let child = project.command(&arguments).env("LOOP_WEBHOOK_SECRET", "key").spawn().unwrap();
    let output = project.finish(child);
    let (report, posts) = (output.report(FAIL), posts.try_iter().collect::<Vec<_>>());

    let sent: Vec<Value> = posts.iter().map(|it| serde_json::from_slice(&it.1).unwrap()).collect();
    let events = events(&report);
    assert_eq!(sent, [0, 0, 1, 1, 1].map(|n| events[n].clone()));
    let key = ring::hmac::Key::new(ring::hmac::HMAC_SHA256, b"key");
    for (head, body) in &posts {
        let tag = ring::hmac::sign(&key, body);
        let hex: String = tag.as_ref().iter().map(|byte| format!("{byte:02x}")).collect();
        assert!(head.contains(&format!("x-loop-signature: sha256={hex}")), "{head}");
    }
    assert!(text(&report["notes"][0]).starts_with("Event 2 did not reach"), "{report:#}");
    assert!(!output.stdout.contains("hush"));
}

/// Half a second of one colour, as a WebM file.
fn clip(colour: &str) -> Vec<u8> {
    let dir = tempfile::tempdir().unwrap();
    let (source, path) = (format!("color={colour}:160x90:d=0.5"), dir.path().join("clip.webm"));
    let mut ffmpeg = Command::new("ffmpeg");
    ffmpeg.args(["-v", "error", "-f", "lavfi", "-i", &source]).arg(&path);
    assert!(ffmpeg.status().unwrap().success());
    fs::read(path).unwrap()
}

#[test]
fn each_file_is_judged_once_when_it_is_complete_and_again_if_it_changes() {
    let project = Project::new();
    let (black, blue) = (clip("black"), clip("blue"));
    project.write("old.webm", &black);
    project.write("fine.webm", &blue);
    project.write("notes.txt", "not a video");
    let (early, late) = black.split_at(black.len() - 60);
    let mut growing = File::create(project.dir().join("growing.webm")).unwrap();
    growing.write_all(early).unwrap();

    let arguments =
        ["monitor", ".", "the screen is black", "--interval", "0.2", "--max-checks", "900"];
    let mut child = project.command(&arguments).spawn().unwrap();
    let status = || {
        let listed = project.json(&["list"]).report(PASS);
        let status = project.json(&["status", listed["loops"][0]["loop_id"].as_str()?]);
        serde_json::from_str::<Value>(&status.stdout).ok()
    };
    let wait_for_files = |count: usize| {
        wait_until("files are judged", || status().is_some_and(|it| it["files_judged"] == count));
    };
    wait_for_files(2);
    growing.write_all(late).unwrap();
    drop(growing);
    wait_for_files(3);
    project.write("fine.webm", &black);
    wait_for_files(4);
    child.kill().unwrap();
    child.wait().unwrap();

    let report = status().unwrap();
    let sources: Vec<_> = events(&report).iter().map(|it| text(&it["source"]).to_owned()).collect();
    let path = |name| project.dir().join(name).display().to_string();
    assert_eq!(sources, ["old.webm", "growing.webm", "fine.webm"].map(path));
    assert_eq!((&report["finished"], &report["undecided"][0]), (&false.into(), &Value::Null));
}

#[test]
fn a_file_that_never_becomes_whole_is_undecided() {
    let project = Project::new();
    project.write("empty.mp4", "");
    let report = project.run(&watch(".", "no black frames", &["--max-checks", "2"]));
    let report = report.report(INCONCLUSIVE);
    let [undecided] = &report["undecided"].as_array().unwrap()[..] else { panic!("{report:#}") };
    assert!(text(&undecided["source"]).ends_with("empty.mp4"));
}

#[test]
fn subfolders_are_watched_when_asked_and_a_monitor_that_judged_nothing_is_no_pass() {
    let project = Project::new();
    fs::create_dir_all(project.dir().join("renders/monday")).unwrap();
    project.write("renders/monday/short.webm", clip("blue"));
    let condition = "a render is shorter than 5 seconds";
    project.run(&watch("renders", condition, &["--max-checks", "2"])).report(INCONCLUSIVE);
    let report = project.run(&watch("renders", condition, &["--max-checks", "2", "--recursive"]));
    assert!(text(&events(&report.report(FAIL))[0]["source"]).ends_with("short.webm"));
}
