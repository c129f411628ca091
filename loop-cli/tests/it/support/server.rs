//! A loopback server for a folder, with canned replies.

use std::collections::HashMap;
use std::io::{self, BufRead, BufReader, Read, Write};
use std::net::{TcpListener, TcpStream};
use std::path::PathBuf;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering::SeqCst};
use std::sync::{Arc, Mutex};
use std::time::Duration;

#[derive(Clone)]
struct Reply {
    status: u16,
    body: Vec<u8>,
    delay: Duration,
}

#[derive(Default)]
struct State {
    dir: PathBuf,
    routes: Mutex<HashMap<String, Reply>>,
    down: AtomicBool,
    requests: AtomicUsize,
}

/// It serves until the tests end, so that no other test is given its port.
pub(crate) struct Server {
    url: String,
    state: Arc<State>,
}

impl Server {
    pub(super) fn start(dir: PathBuf) -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let url = format!("http://{}/", listener.local_addr().unwrap());
        let state = Arc::new(State { dir, ..State::default() });
        let shared = state.clone();
        std::thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let state = shared.clone();
                std::thread::spawn(move || state.serve(stream));
            }
        });
        Self { url, state }
    }

    pub(super) fn url(&self) -> &str {
        &self.url
    }

    /// Answers any request for `path` with this, after a delay.
    pub(crate) fn route(&self, path: &str, status: u16, body: &str, delay_ms: u64) {
        let reply = Reply { status, body: body.into(), delay: Duration::from_millis(delay_ms) };
        self.state.routes.lock().unwrap().insert(path.to_owned(), reply);
    }

    /// While it is down, it hangs up on every request.
    pub(crate) fn set_down(&self, down: bool) {
        self.state.down.store(down, SeqCst);
    }

    /// How many requests have come.
    pub(crate) fn requests(&self) -> usize {
        self.state.requests.load(SeqCst)
    }
}

impl State {
    fn serve(&self, mut stream: TcpStream) -> io::Result<()> {
        let path = read_request(&stream)?;
        self.requests.fetch_add(1, SeqCst);
        if self.down.load(SeqCst) {
            return Ok(());
        }
        let path = if path == "/" { "/index.html" } else { &path };
        let canned = self.routes.lock().unwrap().get(path).cloned();
        let Reply { status, body, delay } = canned.unwrap_or_else(|| {
            let file = std::fs::read(self.dir.join(path.trim_start_matches('/')));
            let status = if file.is_ok() { 200 } else { 404 };
            Reply { status, body: file.unwrap_or_default(), delay: Duration::ZERO }
        });
        std::thread::sleep(delay);
        let kind = match path.rsplit('.').next() {
            Some("html") => "text/html",
            Some("js") => "text/javascript",
            Some("css") => "text/css",
            Some("svg") => "image/svg+xml",
            _ => "application/json",
        };
        let head = format!(
            "HTTP/1.1 {status} -\r\nContent-Type: {kind}\r\nContent-Length: {}\r\n\
             Cache-Control: no-store\r\nConnection: close\r\n\r\n",
            body.len()
        );
        stream.write_all(&[head.as_bytes(), &body].concat())
    }
}

/// Reads a whole request, and gives its path.
fn read_request(stream: &TcpStream) -> io::Result<String> {
    let mut reader = BufReader::new(stream);
    let lines = (&mut reader).lines().map_while(Result::ok);
    let head: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
    let length = head
        .iter()
        .find_map(|line| line.to_lowercase().strip_prefix("content-length:")?.trim().parse().ok());
    io::copy(&mut reader.take(length.unwrap_or(0)), &mut io::sink())?;
    let path = head.first().and_then(|line| line.split([' ', '?']).nth(1));
    path.map(str::to_owned).ok_or_else(|| io::ErrorKind::UnexpectedEof.into())
}
