use loop_capture::script::Script;

use super::lookup::existing;
use super::start::DEFAULT_MAX_ITERATIONS;
use crate::engine::StoredRecording;
use crate::spec::secrets::Secrets;
use crate::spec::{CriteriaContext, Mode, Spec, present_secrets, target};
use crate::store::timeline::Timeline;
use crate::store::{Circumstances, StoredLoop, StoredRun};
use crate::{Error, Input, Loop, Report, Result};

/// A request for [`Loop::judge`].
#[derive(Debug, Clone)]
#[must_use]
pub struct Judge {
    id: String,
    criteria: Input,
    iteration: Option<usize>,
}

impl Judge {
    /// Asks whether `criteria` hold in the last recording of a loop or a capture. A unique prefix
    /// of the id is enough.
    pub fn new(id: impl Into<String>, criteria: impl Into<Input>) -> Self {
        Self { id: id.into(), criteria: criteria.into(), iteration: None }
    }

    /// Which iteration's recording, counted from 1, instead of the last.
    pub fn iteration(self, number: usize) -> Self {
        Self { iteration: Some(number), ..self }
    }
}

impl Loop {
    /// Asks something else of a stored recording, with no browser. A clause that needs what was
    /// not recorded is inconclusive.
    ///
    /// The answer is the first iteration of a new loop, with the same target, script and options,
    /// which [`iterate`](Self::iterate) goes on with. The old loop is not changed or needed again.
    ///
    /// # Errors
    ///
    /// If there is no such id or iteration, it is not of `start`, `game`, `capture`, `look` or
    /// `video-gen`, or its timeline cannot be read. Nothing is stored then.
    pub async fn judge(&self, request: Judge) -> Result<Report> {
        let entry = self.store.find(&request.id).map_err(|unknown| {
            self.check_status(&request.id).map_or(unknown, |_| refusal(&request.id, "check"))
        })?;
        let Spec { mode, criteria, max_iterations } = entry.spec()?;
        let (mode, max_iterations) = match mode {
            Mode::Start(_) | Mode::Game(_) | Mode::VideoGen(_) => (mode, max_iterations),
            Mode::Capture(scenario) | Mode::Look(scenario) => {
                (Mode::Start(scenario), DEFAULT_MAX_ITERATIONS)
            }
            Mode::Audit(_)
            | Mode::Explore { .. }
            | Mode::Review(_)
            | Mode::Match(_)
            | Mode::Monitor { .. } => {
                return Err(refusal(entry.id(), mode.name()));
            }
        };
        let subject = match &mode {
            Mode::Start(scenario) | Mode::Game(scenario) => scenario.subject(),
            Mode::VideoGen(render) => render.subject(),
            _ => CriteriaContext::default(),
        };
        let criteria =
            criteria.about(subject).reworded(&request.criteria.load(&target::workdir(None)?)?)?;
        let (stored, conditions) = stored(&entry, existing(&entry, request.iteration)?, &mode)?;
        let spec = Spec { mode, criteria, max_iterations };
        self.begin_loop(spec, Some((&stored, conditions))).await
    }
}

fn refusal(id: &str, command: &str) -> Error {
    Error::input(
        "not_judgeable",
        format!("{id} was made by `loop {command}`, whose recordings cannot be judged again"),
        "Give the id of a `start`, `game`, `capture`, `look` or `video-gen`. `loop list` shows them.",
    )
}

fn stored(
    entry: &StoredLoop,
    number: usize,
    mode: &Mode,
) -> Result<(StoredRecording, Circumstances)> {
    let (id, dir) = (entry.id(), entry.run_dir(number));
    let StoredRun { report, conditions, mirror, .. } = entry.run(number)?;
    let recording = report.recording().cloned().ok_or_else(|| {
        Error::input(
            "no_recording",
            format!("iteration {number} of {id} recorded nothing"),
            format!("Choose another with --iteration, or record anew with `loop iterate {id}`."),
        )
    })?;
    let (steps, secrets) = match mode {
        Mode::Start(scenario) | Mode::Game(scenario) => {
            (scenario.script.as_ref().map_or(0, Script::len), present_secrets(scenario))
        }
        _ => (0, Secrets::default()),
    };
    let secrets = secrets.with_mirror(mirror);
    let timeline = Timeline::open(&dir, secrets.clone())?;
    let note = format!("This is the recording of iteration {number} of {id}, judged again.");
    Ok((StoredRecording { dir, recording, timeline, steps, secrets, note }, conditions))
}
