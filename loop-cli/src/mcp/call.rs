//! What calls share, and one call's progress and cancellation.

use std::sync::Arc;
use std::time::Duration;

use loop_core::{Cancel, Loop, Progress};
use rmcp::RoleServer;
use rmcp::model::ProgressNotificationParam;
use rmcp::service::RequestContext;
use tokio::sync::{RwLock, mpsc};
use tokio::task::JoinHandle;
use tokio_util::sync::CancellationToken;

use super::reply::Overflow;
use super::shorten::clip;
use crate::answer::Failure;

/// How often a quiet call repeats its progress, for clients that time out on silence.
const HEARTBEAT: Duration = Duration::from_secs(5);

/// What lasts as long as the server.
pub(super) struct Session {
    /// The one handle, and so the one browser. Its calls are silent, and end with the server.
    pub(super) loops: Loop,
    pub(super) overflow: Overflow,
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

    /// Runs a tool to its end. A cancelled one is told so, and ends what it started.
    pub(super) async fn run<T, F>(
        self: &Arc<Self>,
        request: &RequestContext<RoleServer>,
        tool: impl FnOnce(Call) -> F,
    ) -> Result<T, Failure>
    where
        T: Send + 'static,
        F: Future<Output = Result<T, Failure>> + Send + 'static,
    {
        let (cancel, (sender, mut news)) = (Cancel::new(), mpsc::unbounded_channel());
        let listener = move |progress: Progress| drop(sender.send(progress.to_string()));
        let loops = self.loops.with_cancel(&cancel).with_progress(listener);
        let mut task = self.spawn(tool(Call { loops, session: Arc::clone(self) }));
        let relay = async {
            let (mut count, mut message) = (0.0, "working".to_owned());
            loop {
                tokio::select! {
                    Some(line) = news.recv() => message = clip(&line, 200),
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
        let ended = tokio::select! {
            ended = &mut task => Some(ended),
            () = request.ct.cancelled() => None,
            () = self.closing.cancelled() => None,
            () = relay => None,
        };
        let ended = match ended {
            Some(ended) => ended,
            None => {
                cancel.cancel();
                task.await
            }
        };
        ended.map_err(|cause| Failure::system("finish the call", &cause))?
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
