//! The user's dev server or app, for as long as a recording needs it.

use std::fs::File;
use std::path::Path;
use std::process::Stdio;
use std::time::Duration;

use tokio::task::JoinHandle;
use tokio::time::Instant;
use tokio_util::sync::CancellationToken;
use url::Url;

use crate::process::{End, Log, Process, cannot_run, drain, shell};
use crate::{Error, ErrorReason, Recorder, http};

/// How long a server has to answer, unless `LOOP_RUN_TIMEOUT` gives other seconds.
const PATIENCE: Duration = Duration::from_secs(120);
/// How long a command with no address is watched, to catch one that fails at once.
const FIRST_MOMENT: Duration = Duration::from_millis(300);
/// How long a server that was there before the command has to answer.
const FIRST_LOOK: Duration = Duration::from_secs(2);
const POLL: Duration = Duration::from_millis(50);

/// A command that serves or shows the target. Its whole process group ends with it.
#[derive(Debug)]
pub struct DevServer {
    process: Process,
    log: Log,
    /// All of the log, in a file that has no name and so cannot be left behind.
    printed: File,
    readers: Vec<JoinHandle<Vec<u8>>>,
    note: Option<String>,
}

impl DevServer {
    /// Runs a shell line in `cwd`, and waits until `url` answers, if it is an HTTP address.
    pub async fn start(
        line: &str,
        cwd: &Path,
        url: Option<&str>,
        cancel: &CancellationToken,
    ) -> Result<Self, Error> {
        Self::start_within(patience(), line, cwd, url, cancel).await
    }

    /// Like [`start`](Self::start), with a time limit of the caller's.
    pub async fn start_within(
        patience: Duration,
        line: &str,
        cwd: &Path,
        url: Option<&str>,
        cancel: &CancellationToken,
    ) -> Result<Self, Error> {
        let address = url.and_then(Address::new);
        let taken = match &address {
            Some(address) => tokio::time::timeout(FIRST_LOOK, address.answers()).await == Ok(true),
            None => false,
        };
        let mut server = Self::spawn(line, cwd)?;
        let ready = async {
            match &address {
                Some(address) if taken => {
                    server.note = Some(format!(
                        "{} was answering before `{line}` started, so another server may have \
                         been recorded.",
                        address.url
                    ));
                    Ok(())
                }
                Some(address) => server.wait_for(address, patience).await,
                None => server.watch_first_moment().await,
            }
        };
        match cancel.run_until_cancelled(ready).await {
            Some(Ok(())) => Ok(server),
            Some(Err(failure)) => Err(server.fail(line, failure).await),
            None => {
                server.stop().await;
                Err(Error::interrupted())
            }
        }
    }

    /// Waits until the command `line` has brought up what `recorder` records, such as a window.
    pub async fn until_shown(
        mut self,
        line: &str,
        recorder: &dyn Recorder,
        cancel: &CancellationToken,
    ) -> Result<Self, Error> {
        let shown = async {
            while recorder.absence().is_some() {
                tokio::time::sleep(POLL).await;
            }
        };
        let (absence, patience) = (|| recorder.absence().unwrap_or_default(), patience());
        let failure = tokio::select! {
            biased;
            () = shown => return Ok(self),
            () = cancel.cancelled() => return Err(Error::interrupted()),
            end = self.gone() => Failure::Exited(format!("{end}, and {}", absence())),
            () = tokio::time::sleep(patience) => {
                Failure::Unseen(format!("ran for {} s, and {}", patience.as_secs_f64(), absence()))
            }
        };
        Err(self.fail(line, failure).await)
    }

    /// A warning for the user, if the address answered before the command ran.
    pub fn note(&self) -> Option<&str> {
        self.note.as_deref()
    }

    /// Whether the command has ended with an error. One that succeeded may have left a daemon.
    pub fn has_failed(&mut self) -> bool {
        self.process.exited().is_some_and(|status| !status.success())
    }

    /// The last lines that the command has printed.
    pub fn log_tail(&self) -> String {
        self.log.tail()
    }

    /// Ends the command and all that it started. Gives the file with all that they printed.
    pub async fn stop(mut self) -> File {
        self.process.stop().await;
        futures_util::future::join_all(self.readers.into_iter().map(drain)).await;
        self.printed
    }

    fn spawn(line: &str, cwd: &Path) -> Result<Self, Error> {
        let opened = tempfile::tempfile().and_then(|file| Ok((file.try_clone()?, file)));
        let (copy, printed) =
            opened.map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
        let log = Log::copied_to(copy);
        let mut command = shell(line);
        // Its input stays open, since some watchers exit when that closes.
        command.current_dir(cwd).stdin(Stdio::piped());
        command.stdout(Stdio::piped()).stderr(Stdio::piped());
        if std::env::var_os("BROWSER").is_none() {
            // Keeps dev servers from opening a tab of their own.
            command.env("BROWSER", "none");
        }
        let mut process =
            Process::spawn(&mut command).map_err(|cause| cannot_run(&command, &cause))?;
        let readers =
            vec![log.follow(process.stdout.take(), 0), log.follow(process.stderr.take(), 0)];
        Ok(Self { process, log, printed, readers, note: None })
    }

    async fn wait_for(&mut self, address: &Address, patience: Duration) -> Result<(), Failure> {
        let answered = async {
            while !address.answers().await {
                tokio::time::sleep(POLL).await;
            }
        };
        let url = &address.url;
        tokio::select! {
            () = answered => Ok(()),
            end = self.gone() => Err(Failure::Exited(format!("{end} before {url} answered"))),
            () = tokio::time::sleep(patience) => Err(Failure::Silent(format!(
                "is running, but {url} did not answer within {} s",
                patience.as_secs_f64()
            ))),
        }
    }

    /// Waits until the command has failed, or has left nothing behind that could still answer.
    async fn gone(&mut self) -> End {
        /// A command that succeeded may have handed over to a daemon, as `docker run -d` does.
        const HANDOVER: Duration = Duration::from_secs(5);
        let mut last_seen = Instant::now();
        loop {
            if self.process.is_running() {
                last_seen = Instant::now();
            }
            match self.process.exited() {
                Some(status) if !status.success() || last_seen.elapsed() > HANDOVER => {
                    return End::Exited(status);
                }
                _ => tokio::time::sleep(POLL).await,
            }
        }
    }

    async fn watch_first_moment(&mut self) -> Result<(), Failure> {
        match tokio::time::timeout(FIRST_MOMENT, self.process.wait()).await {
            Ok(Ok(status)) if !status.success() => {
                Err(Failure::Exited(End::Exited(status).to_string()))
            }
            _ => Ok(()),
        }
    }

    async fn fail(self, line: &str, failure: Failure) -> Error {
        let log = self.log.clone();
        self.stop().await;
        let reason = (!matches!(failure, Failure::Unseen(_))).then_some(ErrorReason::AppDown);
        let (code, what, hint) = match failure {
            Failure::Exited(what) => (
                "run_failed",
                what,
                "Run the command yourself in the same folder. It must keep running.",
            ),
            Failure::Unseen(what) => (
                "window_not_found",
                what,
                "Check the window's title. For a slow start, set LOOP_RUN_TIMEOUT to more seconds.",
            ),
            Failure::Silent(what) => (
                "target_unreachable",
                what,
                "Check that the target has the port that the command serves. For a slow start, \
                 set LOOP_RUN_TIMEOUT to more seconds.",
            ),
        };
        let message = log.quote_after(&format!("`{line}` {what}"));
        Error { reason, ..Error::environment(code, message, hint) }
    }
}

/// Why a command is of no use, in words that follow its name.
enum Failure {
    Exited(String),
    Silent(String),
    Unseen(String),
}

fn patience() -> Duration {
    let seconds = std::env::var("LOOP_RUN_TIMEOUT").ok().and_then(|text| text.parse().ok());
    seconds.and_then(|seconds| Duration::try_from_secs_f64(seconds).ok()).unwrap_or(PATIENCE)
}

/// An HTTP address to wait for.
struct Address {
    url: Url,
    client: reqwest::Client,
}

impl Address {
    fn new(url: &str) -> Option<Self> {
        let url = Url::parse(url).ok().filter(|url| matches!(url.scheme(), "http" | "https"))?;
        // This only asks whether something is there. Whether to trust it is up to the browser.
        let client = http::builder_for(&url)
            .tls_danger_accept_invalid_certs(true)
            .redirect(reqwest::redirect::Policy::none())
            .connect_timeout(FIRST_LOOK)
            .build();
        Some(Self { url, client: client.ok()? })
    }

    /// An error page is an answer too, and is for the criteria to judge. A gateway's is not: it
    /// stands in for a server that is still starting.
    async fn answers(&self) -> bool {
        let response = self.client.get(self.url.clone()).header("accept", "text/html,*/*").send();
        response.await.is_ok_and(|response| !matches!(response.status().as_u16(), 502..=504))
    }
}
