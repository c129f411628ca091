use std::path::PathBuf;
use std::time::Duration;

use loop_capture::target::is_media;
use loop_eval::Medium;

use super::start::{DEFAULT_MAX_ITERATIONS, check_max_iterations};
use crate::spec::{Criteria, Mode, RenderSpec, Spec, criteria, target};
use crate::{Error, Input, Loop, Report, Result};

const DEFAULT_TIMEOUT: Duration = Duration::from_secs(600);

/// A request for [`Loop::video_gen`].
#[derive(Debug, Clone)]
#[must_use]
pub struct VideoGen {
    spec: Input,
    command: String,
    output: PathBuf,
    criteria: Option<Input>,
    workdir: Option<PathBuf>,
    timeout: Duration,
    max_iterations: usize,
    strict: bool,
}

impl VideoGen {
    /// Asks whether the video or image that the shell line `command` writes to `output` is what
    /// `spec` says, in plain language.
    pub fn new(
        spec: impl Into<Input>,
        command: impl Into<String>,
        output: impl Into<PathBuf>,
    ) -> Self {
        Self {
            spec: spec.into(),
            command: command.into(),
            output: output.into(),
            criteria: None,
            workdir: None,
            timeout: DEFAULT_TIMEOUT,
            max_iterations: DEFAULT_MAX_ITERATIONS,
            strict: false,
        }
    }

    /// What to judge instead of the spec, which is then only a description.
    pub fn criteria(self, criteria: impl Into<Input>) -> Self {
        Self { criteria: Some(criteria.into()), ..self }
    }

    /// The folder that the command runs in and that relative paths start from, instead of the
    /// current one.
    pub fn workdir(self, dir: impl Into<PathBuf>) -> Self {
        Self { workdir: Some(dir.into()), ..self }
    }

    /// How long a render may take, instead of 600 seconds.
    pub fn timeout(self, timeout: Duration) -> Self {
        Self { timeout, ..self }
    }

    /// After how many iterations the status advises to stop, instead of 5.
    pub fn max_iterations(self, max_iterations: usize) -> Self {
        Self { max_iterations, ..self }
    }

    /// Whether what would be a warning is an issue, and fails.
    pub fn strict(self, strict: bool) -> Self {
        Self { strict, ..self }
    }

    fn into_spec(self) -> Result<Spec> {
        let refuse = |message: &str, hint| Err(Error::input("invalid_option", message, hint));
        let workdir = target::workdir(self.workdir.as_deref())?;
        let output = workdir.join(&self.output);
        if self.command.trim().is_empty() {
            return refuse("the command is empty", "Give the command that renders the video.");
        }
        if !is_media(&output) || output.is_dir() {
            let message = format!("the output {} is not a video or an image", output.display());
            return refuse(&message, "Name the file that the command writes, such as out.mp4.");
        }
        if self.timeout.is_zero() {
            return refuse("a render cannot take at most 0 s", "Give a time-out above 0.");
        }
        let description = self.spec.load(&workdir)?;
        let criteria = self.criteria.map(|criteria| criteria.load(&workdir)).transpose()?;
        let clauses =
            criteria::read_about(criteria.as_ref().unwrap_or(&description), Medium::Clip)?;
        let timeout_s = self.timeout.as_secs_f64();
        let render = RenderSpec { description, command: self.command, output, workdir, timeout_s };
        Ok(Spec {
            mode: Mode::VideoGen(render),
            criteria: Criteria::new(clauses, None, self.strict)?,
            max_iterations: check_max_iterations(self.max_iterations)?,
        })
    }
}

impl Loop {
    /// Starts a loop on a generated video: runs the command, and judges every frame of what it
    /// wrote. Each [iteration](Self::iterate) renders anew. A command that fails, times out or
    /// leaves no whole, newly written file is an issue. The file is only ever read.
    ///
    /// # Errors
    ///
    /// If the request is refused, or this machine lacks a tool. Nothing is stored then.
    pub async fn video_gen(&self, request: VideoGen) -> Result<Report> {
        self.first_iteration(request.into_spec()?).await
    }
}
