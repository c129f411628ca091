//! What every backend does.

use std::path::{Path, PathBuf};

use async_trait::async_trait;
use loop_eval::{Needs, Observation, Pending};
use tokio_util::sync::CancellationToken;

use crate::script::Mock;
use crate::{Error, Stills};

/// Takes observations as they are made, in order of time.
pub trait Sink: Send {
    /// Takes the next one.
    fn observe(&mut self, observation: Observation);

    /// Takes the digest of a document, script or style sheet that a page loaded, if the bytes could
    /// be had. They come in no particular order.
    fn loaded(&mut self, _url: &str, _digest: Option<&str>) {}

    /// Takes a mock that was set, once the recording has ended.
    fn mocked(&mut self, _mock: Mocked) {}

    /// Whether the `expect` step with this number can end. Until it can, or its time is up, the
    /// step goes on.
    fn expectation_settled(&self, _step: usize) -> bool {
        true
    }

    /// Whether what it has been told so far would be a pass.
    fn is_passing(&self) -> bool {
        false
    }

    /// Whether the recording should go on as it is, because some of this work could change an answer.
    fn awaits(&self, _pending: &Pending) -> bool {
        false
    }

    /// The time up to which a recording that is about to end should go on, because a deadline
    /// such as "within 5 seconds" is still open.
    fn wanted_until(&self) -> Option<f64> {
        None
    }
}

/// A mock that has been set, and how often it has been used.
#[derive(Debug, Clone, PartialEq)]
pub struct Mocked {
    /// The number of its step.
    pub step: usize,
    /// What it answers, and how.
    pub mock: Mock,
    /// How many requests it has taken.
    pub requests: usize,
}

/// Records a target. Everything that it starts has ended when it returns, or is dropped.
#[async_trait]
pub trait Recorder: Send + Sync {
    /// Why a target that a command has been started for is not there yet, if it is not.
    fn absence(&self) -> Option<String> {
        None
    }

    /// Records the target once, keeping its video in `dir`.
    ///
    /// A step that cannot run, or a target that breaks down, is an observation. An error means
    /// that there is no recording.
    async fn record(
        &self,
        needs: &Needs,
        dir: &Path,
        sink: &mut dyn Sink,
        cancel: &CancellationToken,
    ) -> Result<Recording, Error>;
}

/// What is left of a recording once its observations have been taken.
pub struct Recording {
    /// Its length in seconds.
    pub duration: f64,
    /// A video of it that browsers play, on the same clock as the observations.
    pub video: Option<PathBuf>,
    /// Its single frames.
    pub stills: Box<dyn Stills>,
    /// What the user should know about how it was made, a sentence each.
    pub notes: Vec<String>,
    /// Text that was typed into password fields or came from `${ENV}`. Observations may hold it,
    /// where the page repeats it; nothing that is stored or shown may.
    pub secrets: Vec<String>,
}
