//! What a review is asked to do, as a caller says it and as it is stored.

use std::time::Duration;

use crate::spec::{Criteria, ExploreSpec, ReviewSpec, criteria, known_secrets};
use crate::{Error, Input, Result, Target};

const DEFAULT_DURATION: Duration = Duration::from_secs(8);
const DEFAULT_TIMEOUT: Duration = Duration::from_secs(1800);
const MAX_TIMEOUT: Duration = Duration::from_secs(7 * 24 * 3600);

/// A request for [`Loop::review`](crate::Loop::review).
///
/// ```no_run
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// let request = loop_core::Review::new("localhost:3000").criteria("the total is never NaN");
/// for change in loops.review(request.test("npm test")).await?.changes {
///     println!("{}. {}", change.priority, change.change);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Review {
    target: Target,
    goal: Option<Input>,
    criteria: Option<Input>,
    tests: Vec<String>,
    analyst: Option<String>,
    timeout: Duration,
    explores: bool,
    errand: ExploreSpec,
}

impl Review {
    /// Reviews a page. With nothing added, that is its audit.
    pub fn new(target: impl Into<Target>) -> Self {
        Self {
            target: target.into(),
            goal: None,
            criteria: None,
            tests: Vec::new(),
            analyst: None,
            timeout: DEFAULT_TIMEOUT,
            explores: false,
            errand: ExploreSpec::default(),
        }
    }

    /// What the page is meant to be, in any words. An analyst or a vision model judges it.
    pub fn goal(self, goal: impl Into<Input>) -> Self {
        Self { goal: Some(goal.into()), ..self }
    }

    /// What must hold, in plain language.
    pub fn criteria(self, criteria: impl Into<Input>) -> Self {
        Self { criteria: Some(criteria.into()), ..self }
    }

    /// Adds a shell line that must succeed.
    pub fn test(mut self, command: impl Into<String>) -> Self {
        self.tests.push(command.into());
        self
    }

    /// A shell line that reads the packet so far as JSON, and prints further `issues`.
    pub fn analyst(self, command: impl Into<String>) -> Self {
        Self { analyst: Some(command.into()), ..self }
    }

    /// How long each test, the analyst and a match's generator may take, instead of 30 minutes.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// Has the app [explored](crate::Loop::explore) too, which changes its data.
    pub fn explore(self, explores: bool) -> Self {
        Self { explores, ..self }
    }

    /// How long each exploration may take, instead of 120 s.
    pub fn budget(mut self, budget: Duration) -> Self {
        self.errand.budget_s = budget.as_secs_f64();
        self
    }

    /// Lets the exploration change data on hosts other than this machine.
    pub fn allow_remote(mut self, allows: bool) -> Self {
        self.errand.allows_remote = allows;
        self
    }

    /// Checks it. With `is_ahead`, the page may be a file that has yet to be written.
    pub(crate) fn resolve(self, is_ahead: bool) -> Result<(ReviewSpec, Criteria)> {
        let Self { target, goal, criteria, tests, analyst, timeout, explores, errand } = self;
        let refuse = |message: &str, hint| Err(Error::input("invalid_option", message, hint));
        let scenario = match is_ahead {
            true => target.resolve_ahead(DEFAULT_DURATION)?,
            false => target.resolve(DEFAULT_DURATION)?,
        };
        if scenario.target.url().is_none() {
            let message = format!("{} is not a page, so it cannot be reviewed", scenario.target);
            return Err(Error::input("unsupported_target", message, "Give a URL or an HTML file."));
        }
        if tests.iter().chain(&analyst).any(|command| command.trim().is_empty()) {
            return refuse(
                "a test or analyst command is empty",
                "Give a command, or leave it out.",
            );
        }
        if timeout.is_zero() || timeout > MAX_TIMEOUT {
            return refuse("the time-out is out of range", "Give one above 0 and up to 7 days.");
        }
        let load = |input: Option<Input>| input.map(|it| it.load(&scenario.workdir)).transpose();
        let goal = load(goal)?.map(|goal| goal.trim().to_owned());
        if goal.as_ref().is_some_and(String::is_empty) {
            return refuse("the goal is empty", "Say what the page is meant to be.");
        }
        let clauses = load(criteria)?.as_deref().map(criteria::read).transpose()?;
        let criteria = Criteria::new(clauses.unwrap_or_default(), scenario.script.as_ref(), false)?;
        known_secrets(&scenario)?;
        let (base, sharpens, errand) = (None, false, explores.then_some(errand));
        errand.map(|it| it.check(&scenario)).transpose()?;
        Ok((
            ReviewSpec { scenario, goal, tests, analyst, timeout, base, sharpens, errand },
            criteria,
        ))
    }
}
