//! What calls share, and one call's progress and cancellation.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::FutureExt;
use loop_core::{Cancel, Loop, Progress};
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use serde_json::Value;
use tokio::sync::{RwLock, mpsc};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::job::{Job, Jobs};
use super::reply::Overflow;
use super::shorten::clip;
use crate::answer::Failure;
use crate::lock;

/// How often a quiet call repeats its progress, for clients that time out on silence.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// What lasts as long as the server.
pub(super) struct Session {
    /// The one handle, and so the one browser. Its calls are silent, and end with the server.
    pub(super) loops: Loop,
    pub(super) overflow: Overflow,
    pub(super) jobs: Jobs,
    /// Cancelled when the client has gone.
    pub(super) closing: CancellationToken,
    cancel: Cancel,
    /// Each task holds it for reading.
    busy: Arc<RwLock<()>>,
}

/// What a tool is given.
pub(super) struct Call {
    /// The handle, with this call's progress and cancellation.
    pub(super) loops: Loop,
    pub(super) session: Arc<Session>,
}

impl Session {
    pub(super) fn new(loops: &Loop) -> Self {
        let cancel = Cancel::new();
        Self {
            loops: loops.with_cancel(&cancel).with_progress(drop),
            overflow: Overflow::default(),
            jobs: Jobs::default(),
            closing: CancellationToken::new(),
            cancel,
            busy: Arc::default(),
        }
    }

    /// Starts a task that the server waits for before it ends.
    pub(super) fn spawn<T: Send + 'static>(
        &self,
        work: impl Future<Output = T> + Send + 'static,
    ) -> JoinHandle<T> {
        let busy = Arc::clone(&self.busy).try_read_owned();
        tokio::spawn(async move {
            let _busy = busy;
            work.await
        })
    }

    /// Runs a tool to its end, or for as long as `patience` lasts, after which it goes on as a job.
    /// A cancelled one is told so, and ends what it started.
    pub(super) async fn run<F>(
        self: &Arc<Self>,
        request: &RequestContext<RoleServer>,
        name: &str,
        patience: Option<Duration>,
        tool: impl FnOnce(Call) -> F,
    ) -> Result<Value, Failure>
    where
        F: Future<Output = Result<Value, Failure>> + Send + 'static,
    {
        let (sender, mut news) = mpsc::unbounded_channel();
        let job = self.start(name, sender, tool);
        let relay = async {
            let (mut count, mut message) = (0.0, "working".to_owned());
            loop {
                tokio::select! {
                    Some(line) = news.recv() => message = line,
                    () = tokio::time::sleep(HEARTBEAT) => {}
                }
                count += 1.0;
                if let Some(token) = request.meta.get_progress_token() {
                    let progress = ProgressNotificationParam::new(token, count);
                    // A client that has gone is noticed by the end of its input.
                    let _ = request.peer.notify_progress(progress.with_message(&message)).await;
                }
            }
        };
        tokio::select! {
            ended = job.ended.clone() => return ended,
            () = tokio::time::sleep(patience.unwrap_or(Duration::MAX)) => return Ok(self.jobs.keep(job)),
            () = request.ct.cancelled() => {}
            () = relay => {}
        }
        job.cancel.cancel();
        job.ended.await
    }

    /// Starts a tool, which is cancelled if the client goes.
    fn start<F>(
        self: &Arc<Self>,
        name: &str,
        news: mpsc::UnboundedSender<String>,
        tool: impl FnOnce(Call) -> F,
    ) -> Job
    where
        F: Future<Output = Result<Value, Failure>> + Send + 'static,
    {
        let (cancel, doing) = (Cancel::new(), Arc::new(Mutex::new("starting".to_owned())));
        let latest = Arc::clone(&doing);
        let listener = move |progress: Progress| {
            let line = clip(&progress.to_string(), 200);
            lock(&latest).clone_from(&line);
            drop(news.send(line));
        };
        let loops = self.loops.with_cancel(&cancel).with_progress(listener);
        let work = tool(Call { loops, session: Arc::clone(self) });
        let (closing, on_close) = (self.closing.clone(), cancel.clone());
        // A task of its own, since the work may hold its thread.
        let mut work = self.spawn(work);
        let task = self.spawn(async move {
            let ended = closing.run_until_cancelled(&mut work).await;
            match ended {
                Some(ended) => ended,
                None => {
                    on_close.cancel();
                    work.await
                }
            }
        });
        let ended = task
            .map(|it| it.flatten().map_err(|cause| Failure::system("finish the call", &cause))?);
        Job { tool: name.to_owned(), cancel, doing, ended: ended.boxed().shared() }
    }

    /// Cancels everything, and waits for it to end.
    pub(super) async fn close(&self, patience: Duration) {
        self.closing.cancel();
        self.cancel.cancel();
        // Child processes end with this one, whether or not their task has.
        drop(tokio::time::timeout(patience, self.busy.write()).await);
        self.overflow.clear();
    }
}
