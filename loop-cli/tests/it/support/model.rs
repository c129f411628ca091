//! A scripted model on the loopback interface, which speaks the OpenAI chat protocol.
//!
//! ```ignore
//! let model = Model::start();
//! model.answer("opinion", [Reply::json(json!({"verdict": "pass", "reason": "a cat"}))]);
//! let report = project.json_with(&model, &["start", project.url(), "a cat jumps"]).report(PASS);
//! assert_eq!(model.asked("opinion").len(), 1);
//! ```

use std::collections::{HashMap, VecDeque};
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::process::Command;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use serde_json::{Value, json};

use super::{Output, Project};

/// What the server does with one request.
#[derive(Debug, Clone)]
pub(crate) enum Reply {
    Http {
        status: u16,
        headers: String,
        body: String,
    },
    /// Says nothing until the client gives up.
    Stall,
    HangUp,
}

impl Reply {
    /// A completion that is this JSON, at a cost of 100 tokens in and 10 out.
    pub(crate) fn json(answer: Value) -> Self {
        Self::text(&answer.to_string())
    }

    pub(crate) fn text(content: &str) -> Self {
        Self::choice(json!({ "finish_reason": "stop", "message": { "content": content } }))
    }

    pub(crate) fn choice(choice: Value) -> Self {
        let usage = json!({ "prompt_tokens": 100, "completion_tokens": 10, "total_tokens": 110 });
        Self::raw(200, json!({ "choices": [choice], "usage": usage }))
    }

    pub(crate) fn error(status: u16, message: &str) -> Self {
        Self::raw(status, json!({ "error": { "message": message } }))
    }

    /// An error with a code, as OpenAI and those that follow it send.
    pub(crate) fn coded(status: u16, code: &str, message: &str) -> Self {
        Self::raw(status, json!({ "error": { "code": code, "message": message } }))
    }

    pub(crate) fn raw(status: u16, body: impl ToString) -> Self {
        Self::Http { status, headers: String::new(), body: body.to_string() }
    }

    pub(crate) fn header(mut self, name: &str, value: &str) -> Self {
        if let Self::Http { headers, .. } = &mut self {
            *headers += &format!("{name}: {value}\r\n");
        }
        self
    }
}

/// A request, as it came.
#[derive(Debug, Clone)]
pub(crate) struct Request {
    /// The name of its schema. One without a schema has that of the request before it.
    pub(crate) purpose: String,
    /// The request line and the headers.
    pub(crate) head: String,
    pub(crate) body: Value,
    pub(crate) at: Instant,
}

impl Request {
    pub(crate) fn images(&self) -> usize {
        self.body.to_string().matches("data:image/jpeg;base64,").count()
    }
}

type Imitation = Box<dyn Fn(&Request) -> Reply + Send>;

#[derive(Default)]
struct State {
    imitation: Option<Imitation>,
    scripts: HashMap<String, VecDeque<Reply>>,
    requests: Vec<Request>,
}

/// It serves until the tests end, so that no other test is given its port.
pub(crate) struct Model {
    url: String,
    state: Arc<Mutex<State>>,
}

impl Model {
    pub(crate) const KEY: &str = "sk-test-4f9a1c77e2";

    pub(crate) fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/v1", listener.local_addr().unwrap());
        let state = Arc::new(Mutex::default());
        let shared = state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                std::thread::spawn(move || serve(&state, stream));
            }
        });
        Self { url, state }
    }

    /// A server whose reply follows from the request, instead of from a script.
    pub(crate) fn imitating(reply: impl Fn(&Request) -> Reply + Send + 'static) -> Self {
        let model = Self::start();
        model.state.lock().unwrap().imitation = Some(Box::new(reply));
        model
    }

    pub(crate) fn url(&self) -> &str {
        &self.url
    }

    /// Sets the replies to the questions with a purpose, in order. The last one is repeated.
    pub(crate) fn answer(&self, purpose: &str, replies: impl IntoIterator<Item = Reply>) {
        let replies = replies.into_iter().collect();
        self.state.lock().unwrap().scripts.insert(purpose.to_owned(), replies);
    }

    pub(crate) fn requests(&self) -> Vec<Request> {
        self.state.lock().unwrap().requests.clone()
    }

    pub(crate) fn asked(&self, purpose: &str) -> Vec<Request> {
        self.requests().into_iter().filter(|request| request.purpose == purpose).collect()
    }
}

impl Project {
    /// `loop --json`, with a model called `words` and a vision model called `eyes`.
    pub(crate) fn command_with(&self, model: &Model, args: &[&str]) -> Command {
        let mut command = self.command(&[args, &["--json"]].concat());
        command.env("LOOP_MODEL_URL", model.url()).env("LOOP_MODEL_KEY", Model::KEY);
        command.env("LOOP_MODEL", "words").env("LOOP_VISION_MODEL", "eyes");
        command
    }

    pub(crate) fn json_with(&self, model: &Model, args: &[&str]) -> Output {
        self.finish(self.command_with(model, args).spawn().unwrap())
    }
}

impl State {
    fn reply_to(&mut self, head: String, body: Value) -> Reply {
        let named = body["response_format"]["json_schema"]["name"].as_str();
        let purpose = named.or(self.requests.last().map(|last| last.purpose.as_str()));
        let purpose = purpose.unwrap_or_default().to_owned();
        let script = self.scripts.entry(purpose.clone()).or_default();
        let reply = if script.len() > 1 { script.pop_front() } else { script.front().cloned() };
        let request = Request { purpose, head, body, at: Instant::now() };
        let reply = self.imitation.as_ref().map(|imitate| imitate(&request)).or(reply);
        self.requests.push(request);
        reply.unwrap_or_else(|| Reply::error(418, "the test scripted no reply"))
    }
}

fn serve(state: &Mutex<State>, mut stream: TcpStream) -> io::Result<()> {
    let (head, body) = read_request(&stream)?;
    let reply = state.lock().unwrap().reply_to(head, body);
    match reply {
        Reply::Http { status, headers, body } => {
            let length = body.len();
            let head = format!("{headers}Content-Length: {length}\r\nConnection: close\r\n");
            stream.write_all(format!("HTTP/1.1 {status} -\r\n{head}\r\n{body}").as_bytes())
        }
        Reply::Stall => io::copy(&mut stream, &mut io::sink()).map(drop),
        Reply::HangUp => Ok(()),
    }
}

fn read_request(stream: &TcpStream) -> io::Result<(String, Value)> {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    Ok((head.join("\n"), serde_json::from_reader(reader.take(length.unwrap_or(0)))?))
}
