use std::net::TcpListener;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use loop_capture::ErrorKind;
use loop_capture::process::{End, Process, Task, shell};
use loop_capture::server::DevServer;
use tokio::io::{AsyncBufReadExt, AsyncRead, AsyncReadExt, BufReader};
use tokio::process::Command;
use tokio::time::timeout;
use tokio_util::sync::CancellationToken;

/// A child and a grandchild that ignore SIGTERM. Their output closes only once both have gone.
const STUBBORN: &str = "trap '' TERM; sleep 300 & echo started; wait";
const LONG: Duration = Duration::from_secs(60);

async fn started<R: AsyncRead + Unpin>(output: Option<R>) -> BufReader<R> {
    let mut lines = BufReader::new(output.unwrap()).lines();
    while !lines.next_line().await.unwrap().unwrap().ends_with("started") {}
    lines.into_inner()
}

async fn assert_closes(mut output: impl AsyncRead + Unpin) {
    timeout(LONG, output.read_to_end(&mut Vec::new())).await.expect("a child is left").unwrap();
}

#[tokio::test]
async fn the_whole_group_ends_on_drop() {
    let mut process = Process::spawn(shell(STUBBORN).stdout(Stdio::piped())).unwrap();
    let output = started(process.stdout.take()).await;
    drop(process);
    assert_closes(output).await;
}

#[tokio::test]
async fn on_stop_a_grandchild_has_time_to_clean_up() {
    let line = "(trap 'sleep 0.2; echo clean; exit' TERM; echo started; \
                while :; do sleep 0.1; done) 2>/dev/null & wait";
    let mut process = Process::spawn(shell(line).stdout(Stdio::piped())).unwrap();
    let output = started(process.stdout.take()).await;
    process.stop().await;
    assert_eq!(output.lines().next_line().await.unwrap().unwrap(), "clean");
}

#[tokio::test]
async fn the_whole_group_ends_when_its_owner_is_killed() {
    const IS_OWNER: &str = "LOOP_TEST_OWNER";
    if std::env::var_os(IS_OWNER).is_some() {
        Process::spawn(&mut shell(STUBBORN)).unwrap().wait().await.unwrap();
        return;
    }
    let mut owner = Command::new(std::env::current_exe().unwrap());
    owner.args(["--exact", "process::the_whole_group_ends_when_its_owner_is_killed"]);
    let mut owner = owner.env(IS_OWNER, "1").stdout(Stdio::piped()).spawn().unwrap();
    let output = started(owner.stdout.take()).await;
    // The child can print before its owner has told the watchdog about it.
    tokio::time::sleep(Duration::from_millis(500)).await;
    owner.kill().await.unwrap();
    assert_closes(output).await;
}

#[tokio::test]
async fn a_task_gets_its_input_and_keeps_a_plain_tail() {
    let line = r#"cat; echo "$WORD"; exec >&2; sleep 0.3; seq 5000; printf '1%%\r\033[31mred\033[0m'; exit 3"#;
    let task = Task::shell(line).stdin("in ").env("WORD", "$(word)");
    let outcome = task.run(&CancellationToken::new()).await.unwrap();
    assert_eq!(outcome.stdout, "in $(word)\n");
    assert!(outcome.tail.ends_with("5000\nred") && outcome.tail.len() < 200, "{outcome:?}");
    assert!(outcome.describe("it").starts_with("it exited with status 3"));
}

#[tokio::test]
async fn a_task_ends_on_time_or_on_request_though_it_reads_no_input() {
    let (limit, cancel) = (Duration::from_millis(100), CancellationToken::new());
    let task = || Task::shell("sleep 300").stdin(vec![0; 1 << 20]);
    assert_eq!(task().timeout(limit).run(&cancel).await.unwrap().end, End::TimedOut(limit));
    cancel.cancel();
    assert_eq!(task().run(&cancel).await.unwrap_err().kind, ErrorKind::Interrupted);
}

fn free_port() -> u16 {
    TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port()
}

async fn serve(line: &str, port: u16, wait: Duration, dir: &Path) -> Result<DevServer, String> {
    let url = format!("http://localhost:{port}/");
    let cancel = CancellationToken::new();
    let server = DevServer::start_within(wait, line, dir, Some(&url), &cancel).await;
    server.map_err(|error| format!("{}: {error}", error.code))
}

#[tokio::test]
async fn a_dev_server_is_awaited_and_ended() {
    let (dir, port) = (tempfile::tempdir().unwrap(), free_port());
    let line = format!("echo hello; sleep 0.3; python3 -m http.server -b 127.0.0.1 {port} & wait");
    let server = serve(&line, port, LONG, dir.path()).await.unwrap();
    assert_eq!(server.note(), None);

    let second = serve("exit 1", port, LONG, dir.path()).await.unwrap();
    assert!(second.note().unwrap().contains("was answering before"));
    assert!(server.log_tail().starts_with("hello"));

    let mut log = server.stop().await;
    std::io::Seek::rewind(&mut log).unwrap();
    assert!(std::io::read_to_string(log).unwrap().starts_with("hello"));
    assert!(std::net::TcpStream::connect(("127.0.0.1", port)).is_err());
}

#[tokio::test]
async fn a_dev_server_that_fails_or_stays_silent_is_quoted() {
    let (dir, port) = (tempfile::tempdir().unwrap(), free_port());
    let failed = serve("expr 40 + 2 >&2; exit 7", port, LONG, dir.path()).await.unwrap_err();
    assert!(failed.starts_with("run_failed") && failed.ends_with("42"), "{failed}");

    let silent = serve("sleep 300", port, Duration::from_millis(200), dir.path()).await;
    assert!(silent.unwrap_err().starts_with("target_unreachable"));
}
