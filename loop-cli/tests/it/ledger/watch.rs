//! `check --watch`.

use std::fs;
use std::io::{BufRead, BufReader};

use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use serde_json::Value;

use super::{BROKEN, SHOP, WORKING, blockers, each, free_port, read_until};
use crate::support::{GLANCE, PASS, Project};

#[test]
fn each_save_is_checked_with_the_server_kept_and_the_touched_flow_first() {
    let (project, port) = (Project::with_page("<p>Welcome</p>"), free_port());
    project.write("shop.html", SHOP);
    project.write("shop.js", WORKING);
    let run =
        format!("echo started >> starts.log; exec python3 -m http.server --bind 127.0.0.1 {port}");
    project.json(&["req", "init", &format!("127.0.0.1:{port}"), "--run", &run]).report(PASS);
    project.change(&[
        "add",
        "It greets",
        "--script",
        GLANCE,
        "--criteria",
        "the page shows \"Welcome\"",
    ]);
    project.change(&[
        "add",
        "It adds",
        "--script",
        "go to /shop.html\nclick Add",
        "--criteria",
        "the total is $20",
    ]);
    fs::remove_file(project.dir().join("starts.log")).unwrap();
    let starts = || fs::read_to_string(project.dir().join("starts.log")).unwrap().lines().count();

    let mut watch =
        project.command(&["check", "--watch", "--jobs", "1", "--json"]).spawn().unwrap();
    let mut lines = BufReader::new(watch.stdout.take().unwrap()).lines();
    let mut next = || serde_json::from_str::<Value>(&lines.next().unwrap().unwrap()).unwrap();
    assert_eq!(next()["accepted"], true);
    read_until(&mut watch, "R2 passed\n");

    // In one step, so that it is one save however slow the machine is.
    project.write("shop.js~", BROKEN);
    fs::rename(project.dir().join("shop.js~"), project.dir().join("shop.js")).unwrap();
    assert_eq!(read_until(&mut watch, "R1 passed\n"), "saved: shop.js\n✗ R2 failed\n✓ R1 passed\n");
    assert_eq!(each(&next()["requirements"], "state"), ["passed", "failed"]);
    assert_eq!(starts(), 1);

    // A ledger that cannot be read is told of, and the watch goes on.
    let ledger = project.ledger();
    project.write("loop.toml", "<<<<<<<");
    assert_eq!(next()["error"]["code"], "malformed_ledger");

    // No page loads this file, so it may be the server's own code.
    project.write("loop.toml", ledger);
    project.write("shop.js", WORKING);
    project.write("routes.py", "# new");
    let mended =
        std::iter::repeat_with(next).find(|it| it["accepted"] == true && starts() > 1).unwrap();
    assert_eq!(blockers(&mended), [""; 0]);

    kill(Pid::from_raw(watch.id().try_into().unwrap()), Signal::SIGINT).unwrap();
    assert_eq!(watch.wait().unwrap().code(), Some(130));
    assert!(std::net::TcpStream::connect(("127.0.0.1", port)).is_err());
}
