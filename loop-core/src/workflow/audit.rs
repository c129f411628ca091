use std::path::PathBuf;
use std::time::Duration;

use crate::spec::{AuditSpec, Criteria, Mode, Spec, check_viewport};
use crate::{Error, Loop, Report, Result, Target};

const DEFAULT_MAX_ITERATIONS: usize = 5;
const MAX_VIEWPORTS: usize = 32;

/// A request for [`Loop::audit`].
///
/// ```no_run
/// # async fn example(loops: loop_core::Loop) -> loop_core::Result<()> {
/// let report = loops.audit(loop_core::Audit::new("localhost:3000")).await?;
/// for issue in &report.issues {
///     println!("{}: {}", issue.kind, issue.message);
/// }
/// # Ok(())
/// # }
/// ```
#[derive(Debug, Clone)]
#[must_use]
pub struct Audit {
    target: Target,
    viewports: Vec<(u32, u32)>,
    config: Option<PathBuf>,
    max_iterations: usize,
}

impl Audit {
    /// Audits a page at 1280x720, at 390x844 and on both sides of its own breakpoints, and in the
    /// states that the target's script reaches. A viewport or a device in the target replaces those sizes.
    pub fn new(target: impl Into<Target>) -> Self {
        let (target, viewports) = (target.into(), Vec::new());
        Self { target, viewports, config: None, max_iterations: DEFAULT_MAX_ITERATIONS }
    }

    /// Adds a size to audit at, in place of the usual two. Only the breakpoints between the
    /// narrowest and the widest are then audited.
    pub fn viewport(mut self, width: u32, height: u32) -> Self {
        self.viewports.push((width, height));
        self
    }

    /// The file of findings to ignore, instead of `loop-audit.toml` in the project's folder. It is
    /// read again at each iteration.
    pub fn config(self, path: impl Into<PathBuf>) -> Self {
        Self { config: Some(path.into()), ..self }
    }

    /// After how many iterations the status advises to stop, instead of 5.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Checks it. Gives the page, its criteria and the most iterations.
    pub(super) fn resolve(self) -> Result<(AuditSpec, Criteria, usize)> {
        let Self { target, viewports, config, max_iterations } = self;
        if max_iterations == 0 {
            let message = "a loop cannot have at most 0 iterations";
            return Err(Error::input("invalid_option", message, "Allow 1 or more."));
        }
        if viewports.len() > MAX_VIEWPORTS {
            let message = format!("an audit cannot have {} viewports", viewports.len());
            return Err(Error::input(
                "invalid_option",
                message,
                format!("Give up to {MAX_VIEWPORTS}."),
            ));
        }
        // An audit lasts as long as it takes.
        let scenario = target.resolve(Duration::from_secs(1))?;
        if scenario.target.url().is_none() {
            let message = format!(
                "{} is not a page, and only pages can be audited or explored",
                scenario.target
            );
            return Err(Error::input("unsupported_target", message, "Give a URL or an HTML file."));
        }
        let mut sizes = Vec::new();
        for viewport in scenario.viewport.into_iter().chain(viewports) {
            if !sizes.contains(&viewport) {
                sizes.push(check_viewport(viewport)?);
            }
        }
        let criteria = Criteria::new(Vec::new(), scenario.script.as_ref(), false)?;
        let config = config.map(|path| scenario.workdir.join(path));
        Ok((AuditSpec { scenario, viewports: sizes, config }, criteria, max_iterations))
    }
}

impl Loop {
    /// Starts a loop that needs no criteria: finds what is broken, cut off, unreadable or dead on a
    /// page. Each of its rules is a clause of the report, and any issue fails it.
    ///
    /// While controls are tried, requests that could change data are held back. The target's own
    /// script runs for real, once.
    ///
    /// # Errors
    ///
    /// If the request is refused or the page cannot be opened. Nothing is stored then.
    pub async fn audit(&self, request: Audit) -> Result<Report> {
        let (inspection, criteria, max_iterations) = request.resolve()?;
        self.first_iteration(Spec { mode: Mode::Audit(inspection), criteria, max_iterations }).await
    }
}
