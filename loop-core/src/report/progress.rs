//! Watching and cancelling a call.

use tokio_util::sync::CancellationToken;

use super::explanation::Reading;
use super::recording::Step;
use super::replay::State;

/// Something that happens while a call runs. Its `Display` is a line for a person.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Progress {
    /// A clause is not understood, so it will be inconclusive. This comes before recording starts.
    NotUnderstood(Reading),
    /// A stage of the work begins, such as recording or rendering the proof.
    Stage(String),
    /// A step of the script begins.
    #[non_exhaustive]
    Step {
        /// The step, with its action as its description.
        step: Step,
        /// How many steps the script has.
        of: usize,
    },
    /// In a check, a requirement's flow begins or ends.
    #[non_exhaustive]
    Flow {
        /// The check's id.
        run_id: String,
        /// The requirement's id.
        id: String,
        /// [`State::Running`], or how it ended.
        state: State,
        /// How many flows have ended.
        done: usize,
        /// How many the check has.
        of: usize,
    },
    /// Something that the user should know now.
    Warning(String),
    /// Something to leave on the screen, such as the id of a match or the result of a round.
    Milestone(String),
}

impl std::fmt::Display for Progress {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        match self {
            Self::NotUnderstood(reading) => write!(f, "not understood: {}", reading.text),
            Self::Stage(text) | Self::Warning(text) | Self::Milestone(text) => f.write_str(text),
            Self::Flow { id, state, done, of, .. } => {
                write!(f, "{done} of {of} flows: {id} {state}")
            }
            Self::Step { step, of } => {
                write!(f, "step {} of {of}: {}", step.number, step.description)
            }
        }
    }
}

/// Cancels the calls of the handles that were [given it](crate::Loop::with_cancel).
///
/// A cancelled call ends what it started, keeps every finished iteration, and returns an error of
/// the kind [`Interrupted`](crate::ErrorKind::Interrupted). A match returns its report instead.
#[derive(Debug, Clone, Default)]
pub struct Cancel(pub(crate) CancellationToken);

impl Cancel {
    /// One that has not been used.
    pub fn new() -> Self {
        Self::default()
    }

    /// Cancels, from any thread.
    pub fn cancel(&self) {
        self.0.cancel();
    }

    /// Whether [`cancel`](Self::cancel) has been called on this or a clone.
    pub fn is_cancelled(&self) -> bool {
        self.0.is_cancelled()
    }
}
