//! Starts, shares and ends the driver and Chromium.

use std::collections::VecDeque;
use std::process::Stdio;
use std::sync::Arc;
use std::time::Duration;

use playwright_rs::server::transport::PipeTransport;
use serde_json::{Value, json};
use tokio::sync::Mutex;
use tokio_util::sync::CancellationToken;

use super::driver::{Driver, Refusal, Session, browser_error, guid_of};
use super::empty_tab::{EmptyTab, PreparedTab};
use super::remote::Endpoint;
use crate::lock::lock;
use crate::process::{Log, Process, Scratch};
use crate::{Error, tools};

const LAUNCH_TIMEOUT: Duration = Duration::from_secs(90);
const CLOSE_TIMEOUT: Duration = Duration::from_secs(5);

/// How to start the browser.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    /// Whether it shows a window.
    pub headed: bool,
    /// A browser that runs elsewhere, to use instead.
    pub remote: Option<Endpoint>,
}

/// A browser that starts on first use, and again if it has died. Clones share it, and it ends
/// with the last of them.
#[derive(Clone)]
pub struct Browser {
    launch: Launch,
    running: Arc<Mutex<Option<Launched>>>,
    prepared: Arc<std::sync::Mutex<VecDeque<PreparedTab>>>,
}

struct Launched {
    /// The driver. Chromium ends when it does, as the pipe between them closes.
    process: Process,
    /// For their profile and their other files. Fields drop in order, so it outlasts the driver.
    scratch: Scratch,
    session: Session,
    /// Whether `localhost` is this machine for it.
    reaches_loopback: bool,
}

impl std::fmt::Debug for Browser {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.debug_struct("Browser").field("launch", &self.launch).finish_non_exhaustive()
    }
}

impl Browser {
    /// Starts nothing yet.
    pub fn new(launch: Launch) -> Self {
        Self { launch, running: Arc::default(), prepared: Arc::default() }
    }

    /// Ends the browser, if it is running. A later use starts it again.
    pub async fn close(&self) {
        lock(&self.prepared).clear();
        let Some(Launched { mut process, scratch, session, .. }) = self.running.lock().await.take()
        else {
            return;
        };
        // A remote one is only left.
        if self.launch.remote.is_none() {
            let closing = session.driver.call(&session.browser, "close", json!({}));
            let _ = tokio::time::timeout(CLOSE_TIMEOUT, closing).await;
        }
        process.stop().await;
        scratch.remove().await;
    }

    /// Whether `localhost` is this machine for it. A remote one is joined to find out.
    pub async fn reaches_loopback(&self, cancel: &CancellationToken) -> Result<bool, Error> {
        if self.launch.remote.is_none() {
            return Ok(true);
        }
        cancel.run_until_cancelled(self.session(cancel)).await.ok_or_else(Error::interrupted)??;
        Ok(self.running.lock().await.as_ref().is_some_and(|running| running.reaches_loopback))
    }

    /// A fresh context with an empty tab: one that was made ahead, or a new one.
    pub(crate) async fn empty_tab(
        &self,
        session: &Session,
        parameters: &Value,
    ) -> Result<EmptyTab, Refusal> {
        let prepared = lock(&self.prepared).pop_front();
        if let Some(prepared) = prepared
            && let Some(tab) = prepared.take(session, parameters).await
        {
            return Ok(tab);
        }
        EmptyTab::open(session.clone(), parameters.clone()).await
    }

    pub(crate) fn prepare_tab(&self, session: &Session, parameters: &Value) {
        lock(&self.prepared).push_back(PreparedTab::new(session, parameters));
    }

    pub(crate) async fn session(&self, cancel: &CancellationToken) -> Result<Session, Error> {
        let mut running = self.running.lock().await;
        match &*running {
            Some(Launched { session, .. }) if !session.driver.has_lost(&session.browser) => {
                Ok(session.clone())
            }
            _ => Ok(running.insert(start(&self.launch, cancel).await?).session.clone()),
        }
    }
}

async fn start(launch: &Launch, cancel: &CancellationToken) -> Result<Launched, Error> {
    let mut options = json!({ "headless": !launch.headed, "args": arguments(launch) });
    let scratch =
        Scratch::new().map_err(|cause| Error::io("write in", &std::env::temp_dir(), &cause))?;
    if let Some(endpoint) = &launch.remote {
        let (process, driver, _) = start_driver(&scratch, cancel).await?;
        let (session, reaches_loopback) = endpoint.join(&driver, options).await?;
        return Ok(Launched { process, scratch, session, reaches_loopback });
    }
    let chromium = tools::chromium(launch.headed)?;
    let (process, driver, log) = start_driver(&scratch, cancel).await?;
    options["executablePath"] = chromium.to_string_lossy().into();
    options["handleSIGINT"] = false.into();
    options["timeout"] = (LAUNCH_TIMEOUT.as_millis() as u64).into();
    let launched =
        async { driver.call(&driver.initialize().await?.chromium, "launch", options).await };
    let reply = launched.await.map_err(|refusal| {
        Error::environment(
            "browser_failed",
            log.quote_after(&format!("{} did not start: {}", chromium.display(), refusal.message)),
            if std::env::var_os("CODEX_SANDBOX").is_some() {
                "Chromium cannot start in Codex's sandbox. Use Loop's MCP tools, or ask the user to \
                 allow this command outside the sandbox."
            } else if launch.headed {
                "A headed browser needs a display. Run `loop doctor` to see what else is missing."
            } else {
                "Run `loop doctor` to see what is missing."
            },
        )
    })?;
    let browser = guid_of(&reply["browser"]).to_owned();
    Ok(Launched { process, scratch, session: Session { driver, browser }, reaches_loopback: true })
}

/// The driver's process, the connection to it, and what it prints.
async fn start_driver(
    scratch: &Scratch,
    cancel: &CancellationToken,
) -> Result<(Process, Driver, Log), Error> {
    let mut command = tools::driver(cancel).await?.serve();
    command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::piped());
    // As for any client that is not JavaScript, the driver then sends only well-formed text.
    command.env("PW_LANG_NAME", "rust");
    scratch.lend(&mut command);
    let mut process = Process::spawn(&mut command)
        .map_err(|cause| crate::process::cannot_run(&command, &cause))?;
    let log = Log::default();
    log.follow(process.stderr.take(), 0);
    let pipes = process.stdin.take().zip(process.stdout.take());
    let (stdin, stdout) =
        pipes.ok_or_else(|| browser_error(Refusal::new("its pipes are closed")))?;
    let (transport, messages) = PipeTransport::new(stdin, stdout);
    let (sender, receiver) = transport.into_parts();
    Ok((process, Driver::over(sender, receiver, messages), log))
}

fn arguments(launch: &Launch) -> Vec<&'static str> {
    // Each frame is then finished before the next begins, and the screencast gets nearly all.
    let mut arguments = vec!["--run-all-compositor-stages-before-draw"];
    if !launch.headed {
        arguments.push("--disable-gpu");
    }
    arguments
}
