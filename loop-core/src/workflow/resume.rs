use std::time::Duration;

use crate::report::AnyReport;
use crate::spec::{Scenario, check_repeat, check_wait_limit};
use crate::{Error, Loop, Result};

/// A request for [`Loop::resume_with`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Resume {
    id: String,
    repeat: Option<usize>,
    wait_limit: Option<Duration>,
}

impl Resume {
    /// Asks to go on with a loop, a review or a match. A unique prefix of the id is enough.
    pub fn new(id: impl Into<String>) -> Self {
        Self { id: id.into(), repeat: None, wait_limit: None }
    }

    /// See [`Target::repeat`](crate::Target::repeat).
    pub fn repeat(self, count: usize) -> Self {
        Self { repeat: Some(count), ..self }
    }

    /// See [`Target::wait_limit`](crate::Target::wait_limit).
    pub fn wait_limit(self, limit: Duration) -> Self {
        Self { wait_limit: Some(limit), ..self }
    }
}

impl Loop {
    /// [Resumes](Self::resume) with other options, which the loop keeps from then on.
    ///
    /// # Errors
    ///
    /// As for [`resume`](Self::resume), and if an option is refused.
    pub async fn resume_with(&self, request: Resume) -> Result<AnyReport> {
        let repeat = request.repeat.map(check_repeat).transpose()?;
        let wait_limit_s = request.wait_limit.map(check_wait_limit).transpose()?;
        if repeat.is_some() || wait_limit_s.is_some() {
            let lease = self.store.find(&request.id)?.lease().await?;
            let mut spec = lease.spec()?;
            let is_fit = |it: &&mut Scenario| wait_limit_s.is_none() || it.target.url().is_some();
            let scenario = spec.mode.scenario_mut().filter(is_fit).ok_or_else(|| {
                let message = format!("{} has no page to record again", lease.id());
                Error::input("invalid_option", message, "Leave out --repeat and --wait-limit.")
            })?;
            scenario.repeat = repeat.or(scenario.repeat);
            scenario.wait_limit_s = wait_limit_s.or(scenario.wait_limit_s);
            lease.save_spec(&spec)?;
        }
        self.resume(&request.id).await
    }
}
