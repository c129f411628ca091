//! `loop serve`: over HTTP, and in a browser that Loop itself drives.

mod entries;
mod owner;
mod public;

use std::fs::File;
use std::io::{BufReader, Read, Write};
use std::net::TcpStream;
use std::process::{Child, Command};

use serde::Deserialize;
use serde_json::{Value, json};

use crate::support::{Browser, PASS, Project, text};

/// A running server, which ends when this is dropped.
pub(super) struct Served {
    child: Child,
    _terminal: Option<File>,
    link: String,
    host: String,
    token: String,
}

struct Answer {
    status: u16,
    head: String,
    body: String,
}

impl Served {
    /// As a person starts it.
    pub(super) fn at_terminal(project: &Project) -> Self {
        let asking = project.on_terminal(&["serve", "--port", "0", "--json"]);
        Self::new(asking.child, Some(asking.terminal))
    }

    fn by(mut command: Command) -> Self {
        Self::new(command.spawn().unwrap(), None)
    }

    fn new(mut child: Child, terminal: Option<File>) -> Self {
        let stdout = BufReader::new(child.stdout.take().unwrap());
        let said = Value::deserialize(&mut serde_json::Deserializer::from_reader(stdout)).unwrap();
        let link = text(&said["url"]).to_owned();
        let host = link.split('/').nth(2).unwrap().to_owned();
        let token = link.split_once("#token=").unwrap_or_default().1.to_owned();
        Self { child, _terminal: terminal, link, host, token }
    }

    /// A request with these headers alone.
    fn raw(&self, line: &str, headers: &[(&str, &str)], body: &str) -> Answer {
        let mut stream = TcpStream::connect(&self.host).unwrap();
        let headers: String =
            headers.iter().map(|(name, value)| format!("{name}: {value}\r\n")).collect();
        let kind = format!("Content-Type: application/json\r\nContent-Length: {}", body.len());
        let request = format!("{line} HTTP/1.0\r\n{headers}{kind}\r\n\r\n{body}");
        stream.write_all(request.as_bytes()).unwrap();
        let mut answer = Vec::new();
        stream.read_to_end(&mut answer).unwrap();
        let answer = String::from_utf8_lossy(&answer);
        let (head, body) = answer.split_once("\r\n\r\n").unwrap();
        Answer {
            status: head[9..12].parse().unwrap(),
            head: head.to_owned(),
            body: body.to_owned(),
        }
    }

    /// A request as the page makes it.
    fn call(&self, token: &str, route: &str, body: Option<Value>) -> Answer {
        let (origin, bearer) = (format!("http://{}", self.host), format!("Bearer {token}"));
        let headers = [("Host", &*self.host), ("Origin", &origin), ("Authorization", &bearer)];
        let line = format!("{} {route}", if body.is_some() { "POST" } else { "GET" });
        self.raw(&line, &headers, &body.map(|it| it.to_string()).unwrap_or_default())
    }

    pub(super) fn get(&self, route: &str) -> Value {
        self.call(&self.token, route, None).json(200)
    }

    /// Does what the page would, in a workspace.
    #[track_caller]
    fn act(&self, space: &str, action: Value) -> Value {
        self.call(&self.token, &format!("/api/{space}"), Some(action)).json(200)
    }

    /// Takes steps in the page. No script may fail on the way, and nothing may breach the CSP.
    #[track_caller]
    fn drive(&self, browser: Browser, project: &Project, steps: &[Value], criteria: &str) {
        let script = json!(steps).to_string();
        let criteria = format!("{criteria}\n{NO_FAULT}");
        let args = ["start", &self.link, &criteria, "--script", &script, "--viewport", "800x600"];
        project.in_browser(browser, &args).report(PASS);
    }
}

impl Drop for Served {
    fn drop(&mut self) {
        let _ = self.child.kill();
        let _ = self.child.wait();
    }
}

impl Answer {
    #[track_caller]
    fn json(&self, status: u16) -> Value {
        assert_eq!(self.status, status, "{}", self.body);
        serde_json::from_str(&self.body).unwrap()
    }

    #[track_caller]
    fn error(&self, status: u16) -> String {
        text(&self.json(status)["error"]["code"]).to_owned()
    }
}

/// The browser also logs an error for each refusal, which some tests ask for.
const NO_FAULT: &str = r#"the console never logs an exception
    the console never logs an error containing "Content Security Policy"
    "this page has a fault" is never visible"#;

const PATIENCE_MS: u32 = 180_000;

fn press(name: &str) -> Value {
    json!({ "action": "click", "selector": format!("role=button[name='{name}']"), "timeout_ms": PATIENCE_MS })
}

fn see(words: &str) -> Value {
    json!({ "action": "wait_for", "selector": format!("text={words}"), "timeout_ms": PATIENCE_MS })
}

fn fill(label: &str, value: &str) -> Value {
    json!({ "action": "fill", "selector": format!("role=textbox[name='{label}']"), "value": value })
}

fn link(name: &str) -> Value {
    json!({ "action": "click", "selector": format!("role=link[name=/{name}/]") })
}

fn open(page: &str) -> Value {
    json!({ "action": "goto", "url": format!("/#/{page}") })
}

fn key(name: &str) -> Value {
    json!({ "action": "press", "key": name })
}

fn in_shop(selector: &str) -> String {
    format!("iframe >> internal:control=enter-frame >> {selector}")
}

/// Shows that the sample's script runs in its sandbox.
fn add_to_cart() -> [Value; 2] {
    [
        json!({ "action": "click", "selector": in_shop("#add") }),
        json!({ "action": "wait_for", "selector": in_shop("#total:text('$100.00')") }),
    ]
}
