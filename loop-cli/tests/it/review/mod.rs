//! `review`, `match` and `stop`, with shell lines as generators and analysts.

mod matches;
mod packets;

use serde_json::Value;

use crate::support::{Project, text};

/// One small size and a short look keep each review quick.
const QUICK: [&str; 4] = ["--viewport", "400x300", "--duration", "0.2"];

fn quick<'a>(args: &[&'a str]) -> Vec<&'a str> {
    [args, &QUICK].concat()
}

/// One field of each object in a list.
fn each<'a>(list: &'a Value, field: &str) -> Vec<&'a str> {
    list.as_array().unwrap().iter().map(|item| text(&item[field])).collect()
}

fn check<'a>(checks: &'a Value, name: &str) -> &'a Value {
    checks.as_array().unwrap().iter().find(|check| check["name"] == name).unwrap()
}

fn read(project: &Project, name: &str) -> String {
    std::fs::read_to_string(project.dir().join(name)).unwrap()
}

fn git_init(project: &Project) {
    let mut git = std::process::Command::new("git");
    assert!(git.args(["init", "-q"]).current_dir(project.dir()).status().unwrap().success());
}
