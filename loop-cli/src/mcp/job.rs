//! A tool at work. One that outlasts its call is kept under an id, for `get_result`.

use std::sync::{Arc, Mutex};
use std::time::Duration;

use futures_util::future::{BoxFuture, Shared};
use loop_core::Cancel;
use loop_core::report::SCHEMA_VERSION;
use serde_json::{Value, json};

use crate::answer::Failure;
use crate::lock;

/// What no id in the store starts with.
const PREFIX: &str = "job-";

#[derive(Clone)]
pub(super) struct Job {
    pub(super) tool: String,
    pub(super) cancel: Cancel,
    /// The last of its progress.
    pub(super) doing: Arc<Mutex<String>>,
    pub(super) ended: Shared<BoxFuture<'static, Result<Value, Failure>>>,
}

/// The jobs that have outlasted their calls, each with its id. They last as long as the server.
#[derive(Default)]
pub(super) struct Jobs(Mutex<Vec<(String, Job)>>);

impl Jobs {
    /// Keeps a job, and gives the reply that stands in for its report.
    pub(super) fn keep(&self, job: Job) -> Value {
        let mut jobs = lock(&self.0);
        // An id from before a restart must not name another job.
        let id = format!("{PREFIX}{}-{}", std::process::id(), jobs.len() + 1);
        let reply = job.unfinished(&id);
        jobs.push((id, job));
        reply
    }

    /// The job with an id. Nothing if that is not the id of a job at all.
    pub(super) fn find(&self, id: &str) -> Result<Option<Job>, Failure> {
        let job = lock(&self.0).iter().find(|it| it.0 == id).map(|it| it.1.clone());
        if job.is_none() && id.starts_with(PREFIX) {
            let hint = "A job ends with the server that began it. Call its tool again.";
            return Err(Failure::refusal("unknown_id", "this server has no such job", hint));
        }
        Ok(job)
    }
}

impl Job {
    /// What its tool would have answered, if it ends in time.
    pub(super) async fn wait(&self, id: &str, patience: Duration) -> Result<Value, Failure> {
        let ended = tokio::time::timeout(patience, self.ended.clone()).await;
        ended.unwrap_or_else(|_| Ok(self.unfinished(id)))
    }

    /// Its status is not `running`, which a loop that has failed so far has.
    fn unfinished(&self, id: &str) -> Value {
        json!({
            "schema_version": SCHEMA_VERSION,
            "run_id": id,
            "status": "working",
            "tool": self.tool,
            "doing": *lock(&self.doing),
            "next": "There is no result yet. Call get_result with this run_id. Edit nothing meanwhile.",
        })
    }
}
