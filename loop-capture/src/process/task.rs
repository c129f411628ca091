//! Runs a command to its end.

use std::ffi::OsStr;
use std::fmt;
use std::path::{Path, PathBuf};
use std::process::{ExitStatus, Stdio};
use std::time::Duration;

use tokio::io::AsyncWriteExt;
use tokio::process::Command;
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::child::Process;
use super::log::{self, Log};
use super::system::shell;
use crate::{Error, text};

/// How long to read on once a group has ended: a daemon that left it may hold its pipes for ever.
const DRAIN: Duration = Duration::from_secs(2);

/// A command to run to its end. Whatever it leaves running is ended with it.
#[derive(Debug)]
pub struct Task {
    command: Command,
    stdin: Vec<u8>,
    timeout: Duration,
    log_path: Option<PathBuf>,
}

/// How a task ended.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum End {
    /// By itself.
    Exited(ExitStatus),
    /// It was ended after this long.
    TimedOut(Duration),
}

/// A task that has ended, with what it printed.
#[derive(Debug, Clone)]
pub struct FinishedTask {
    /// How it ended.
    pub end: End,
    /// Its standard output as UTF-8, up to [`text::MAX_BYTES`].
    pub stdout: String,
    /// The last lines of both of its streams.
    pub tail: String,
}

impl Task {
    /// A command, with no input and no time limit.
    pub fn new(command: Command) -> Self {
        Self { command, stdin: Vec::new(), timeout: Duration::MAX, log_path: None }
    }

    /// A line for the system's shell.
    pub fn shell(line: &str) -> Self {
        Self::new(shell(line))
    }

    /// The folder to run in.
    pub fn cwd(mut self, dir: &Path) -> Self {
        self.command.current_dir(dir);
        self
    }

    /// Sets an environment variable.
    pub fn env(mut self, name: &str, value: impl AsRef<OsStr>) -> Self {
        self.command.env(name, value);
        self
    }

    /// Keeps an environment variable from it.
    pub fn env_remove(mut self, name: &str) -> Self {
        self.command.env_remove(name);
        self
    }

    /// Its standard input, which it need not read.
    pub fn stdin(mut self, input: impl Into<Vec<u8>>) -> Self {
        self.stdin = input.into();
        self
    }

    /// How long it may take.
    pub fn timeout(mut self, timeout: Duration) -> Self {
        self.timeout = timeout;
        self
    }

    /// A file for all that it prints.
    pub fn log(mut self, path: &Path) -> Self {
        self.log_path = Some(path.to_owned());
        self
    }

    /// Runs it. A failure or a time-out is an [`End`]; an error means that it could not be
    /// started, or was cancelled.
    pub async fn run(mut self, cancel: &CancellationToken) -> Result<FinishedTask, Error> {
        let log = self.log_path.as_deref().map(Log::to_file).transpose()?.unwrap_or_default();
        self.command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process =
            Process::spawn(&mut self.command).map_err(|cause| cannot_run(&self.command, &cause))?;
        let stdout = log.follow(process.stdout.take(), text::MAX_BYTES as usize);
        let stderr = log.follow(process.stderr.take(), 0);
        if let Some(mut stdin) = process.stdin.take() {
            tokio::spawn(async move { stdin.write_all(&self.stdin).await });
        }
        let end = tokio::select! {
            status = process.wait() => {
                status.map(End::Exited).map_err(|cause| cannot_run(&self.command, &cause))
            }
            () = tokio::time::sleep(self.timeout) => Ok(End::TimedOut(self.timeout)),
            () = cancel.cancelled() => Err(Error::interrupted()),
        };
        process.stop().await;
        let end = end?;
        let (stdout, _) = tokio::join!(drain(stdout), drain(stderr));
        Ok(FinishedTask { end, stdout: text::printed(&stdout), tail: log.tail() })
    }
}

impl FinishedTask {
    /// Whether it exited with status 0.
    pub fn succeeded(&self) -> bool {
        matches!(self.end, End::Exited(status) if status.success())
    }

    /// Says how the command with this name ended, with the tail of its log.
    pub fn describe(&self, name: &str) -> String {
        log::quote(&format!("{name} {}", self.end), &self.tail)
    }
}

impl fmt::Display for End {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Exited(status) => match status.code() {
                Some(code) => write!(f, "exited with status {code}"),
                None => write!(f, "was ended by {status}"),
            },
            Self::TimedOut(limit) => write!(f, "timed out after {} s", limit.as_secs_f64()),
        }
    }
}

/// What a task of [`Log::follow`] read, once its child has ended.
pub(crate) async fn drain(mut reader: JoinHandle<Vec<u8>>) -> Vec<u8> {
    let read = tokio::time::timeout(DRAIN, &mut reader).await;
    reader.abort();
    read.ok().and_then(Result::ok).unwrap_or_default()
}

/// The error for a command that could not be started.
pub(crate) fn cannot_run(command: &Command, cause: &std::io::Error) -> Error {
    let command = command.as_std();
    match command.get_current_dir().filter(|dir| !dir.is_dir()) {
        Some(dir) => Error::input(
            "folder_not_found",
            format!("the folder {} does not exist", dir.display()),
            "Name a folder that exists for the command to run in.",
        ),
        None => Error::environment(
            "cannot_run",
            format!("could not run {}: {cause}", command.get_program().display()),
            "Check that it is installed and executable. `loop doctor` checks Loop's own tools.",
        ),
    }
}
