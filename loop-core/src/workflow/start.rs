use std::time::Duration;

use crate::spec::{Criteria, Mode, Spec};
use crate::{Error, Input, Loop, Report, Result, Target};

const DEFAULT_DURATION: Duration = Duration::from_secs(8);
pub(super) const DEFAULT_MAX_ITERATIONS: usize = 5;

/// A request for [`Loop::start`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Start {
    target: Target,
    criteria: Input,
    max_iterations: usize,
    strict: bool,
}

impl Start {
    /// Asks whether `criteria`, in plain language, hold for `target`. Without a script, a page is
    /// watched for 8 seconds.
    pub fn new(target: impl Into<Target>, criteria: impl Into<Input>) -> Self {
        let (target, criteria) = (target.into(), criteria.into());
        Self { target, criteria, max_iterations: DEFAULT_MAX_ITERATIONS, strict: false }
    }

    /// After how many iterations the status advises to stop, instead of 5.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Whether what would be a warning is an issue, and fails.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    pub(crate) fn into_spec(self) -> Result<Spec> {
        let max_iterations = check_max_iterations(self.max_iterations)?;
        let scenario = self.target.resolve(DEFAULT_DURATION)?;
        let text = self.criteria.load(&scenario.workdir)?;
        let criteria =
            Criteria::open(&text, scenario.script.as_ref(), self.strict, scenario.subject())?;
        Ok(Spec { mode: Mode::Start(scenario), criteria, max_iterations })
    }
}

pub(super) fn check_max_iterations(max_iterations: usize) -> Result<usize> {
    if max_iterations == 0 {
        let message = "a loop cannot have at most 0 iterations";
        return Err(Error::input("invalid_option", message, "Allow 1 or more."));
    }
    Ok(max_iterations)
}

impl Loop {
    /// Starts a loop: records the target, and judges every frame.
    ///
    /// # Errors
    ///
    /// If the request is refused or the target cannot be recorded. Nothing is stored then.
    pub async fn start(&self, request: Start) -> Result<Report> {
        self.first_iteration(request.into_spec()?).await
    }
}
