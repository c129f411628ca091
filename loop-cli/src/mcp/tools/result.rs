//! The tool that waits for what goes on after its call: a check, or a job.

use std::time::Duration;

use loop_core::report::CheckReport;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use serde_json::Value;

use super::advice::Advise;
use super::{Call, Tool};
use crate::answer::Failure;
use crate::mcp::arguments::Seconds;

/// Within the minute after which many clients give up on a call.
const WAIT: Duration = Duration::from_secs(30);
const MAX_WAIT: Duration = Duration::from_secs(300);

/// Wait for a check, or for a call whose status was "working", and give its report. A change is
/// done only if its check is `accepted`.
#[derive(Debug, Deserialize, JsonSchema)]
pub(super) struct GetResult {
    run_id: String,
    /// 30, and at most 300.
    wait_seconds: Option<Seconds>,
    /// End a "working" call instead.
    stop: Option<bool>,
}

#[derive(Serialize, JsonSchema)]
#[serde(untagged)]
pub(super) enum Awaited {
    Check(Box<CheckReport>),
    /// The reply of the job's own tool.
    Job(Value),
}

impl Tool for GetResult {
    const NAME: &str = "get_result";
    const READ_ONLY: bool = true;
    type Report = Awaited;

    async fn run(self, call: Call) -> Result<Awaited, Failure> {
        let patience = self.wait_seconds.map_or(WAIT, Duration::from).min(MAX_WAIT);
        let (id, stops) = (self.run_id.trim(), self.stop.unwrap_or_default());
        if let Some(job) = call.session.jobs.find(id)? {
            if stops {
                job.cancel.cancel();
            }
            return job.wait(id, patience).await.map(Awaited::Job);
        }
        if stops {
            let hint = "A check is ended with `loop stop ID`.";
            return Err(Failure::usage("`stop` is for a call whose status was \"working\"", hint));
        }
        Ok(Awaited::Check(Box::new(call.loops.wait_for_check(id, patience).await?)))
    }
}

impl Advise for Awaited {
    fn advice(&self) -> String {
        match self {
            Self::Check(report) => report.advice(),
            Self::Job(reply) => reply["next"].as_str().unwrap_or_default().to_owned(),
        }
    }
}
