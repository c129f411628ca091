use std::path::PathBuf;
use std::time::Duration;

use super::audit::Audit;
use crate::spec::{ExploreSpec, Mode, Spec};
use crate::{Error, Loop, Report, Result, Target};

/// A request for [`Loop::explore`].
///
/// ```no_run
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// let report = loops.explore(loop_core::Explore::new("localhost:3000")).await?;
/// for issue in &report.issues {
///     println!("{}: {} {:?}", issue.kind, issue.message, issue.steps);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Explore {
    audit: Audit,
    errand: ExploreSpec,
}

impl Explore {
    /// Explores the app at an address for up to two minutes. The target has no script.
    pub fn new(target: impl Into<Target>) -> Self {
        Self { audit: Audit::new(target), errand: ExploreSpec::default() }
    }

    /// How long it may take, instead of 120 s.
    pub fn budget(mut self, budget: Duration) -> Self {
        self.errand.budget_s = budget.as_secs_f64();
        self
    }

    /// What chooses its marks and the items that it tries, instead of 0.
    pub fn seed(mut self, seed: u64) -> Self {
        self.errand.seed = seed;
        self
    }

    /// Lets it change data on hosts other than this machine.
    pub fn allow_remote(mut self, allows: bool) -> Self {
        self.errand.allows_remote = allows;
        self
    }

    /// The file of findings to ignore, instead of `loop-audit.toml` in the project's folder.
    pub fn config(self, path: impl Into<PathBuf>) -> Self {
        Self { audit: self.audit.config(path), ..self }
    }
}

impl Loop {
    /// Starts a loop that needs no criteria and no model: uses an app as a tester would, and
    /// reports what is wrong with the fewest steps that show it. [`iterate`](Self::iterate)
    /// replays those.
    ///
    /// It changes the app's data. It never pays or signs out, and deletes only what it has created.
    ///
    /// # Errors
    ///
    /// If the request is refused, as for an address that is not on this machine, or the page
    /// cannot be opened. Nothing is stored then.
    pub async fn explore(&self, request: Explore) -> Result<Report> {
        let Explore { audit, errand } = request;
        let (inspection, criteria, max_iterations) = audit.resolve()?;
        if inspection.scenario.script.is_some() || inspection.scenario.save_state.is_some() {
            let message = "an exploration takes no script, and saves no state";
            return Err(Error::input(
                "invalid_option",
                message,
                "To start signed in, give a storage state.",
            ));
        }
        errand.check(&inspection.scenario)?;
        self.first_iteration(Spec {
            mode: Mode::Explore { inspection, errand },
            criteria,
            max_iterations,
        })
        .await
    }
}
