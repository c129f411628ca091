//! The one error type.

use std::path::Path;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The result of anything that Loop does.
pub type Result<T, E = Error> = std::result::Result<T, E>;

/// Why Loop could not give an answer. A target that fails its criteria is not an error.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, thiserror::Error, JsonSchema)]
#[error("{message}")]
pub struct Error {
    code: String,
    message: String,
    hint: String,
    kind: ErrorKind,
    #[serde(skip)]
    reason: Option<ErrorReason>,
}

/// Whose move it is after an [`Error`].
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum ErrorKind {
    /// The call was wrong, or its input was refused.
    Input,
    /// Something is missing, unreachable or broken on this machine.
    Environment,
    /// The caller cancelled.
    Interrupted,
}

/// The failures that callers treat unlike others of their [`ErrorKind`].
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ErrorReason {
    /// The target is a file that does not exist.
    TargetNotFound,
    /// The app does not start or answer.
    AppDown,
    /// This machine lacks a program or a display, so trying again will not help.
    MachineLacks,
    /// The project has no ledger.
    NoLedger,
    /// The model made no draft that could be used.
    PlanningFailed,
    /// The model's server refuses the request.
    ModelRejected,
    /// The model's reply cannot be used, which says nothing of the next.
    BadModelReply,
}

impl Error {
    /// What to branch on, where the kind does not say enough. An error from a stored report has none.
    pub fn reason(&self) -> Option<ErrorReason> {
        self.reason
    }

    /// Whose move it is.
    pub fn kind(&self) -> ErrorKind {
        self.kind
    }

    /// A name that never changes, such as `target_unreachable`.
    pub fn code(&self) -> &str {
        &self.code
    }

    /// What to do about it.
    pub fn hint(&self) -> &str {
        &self.hint
    }

    pub(crate) fn input(code: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (code, message, hint) = (code.to_owned(), message.into(), hint.into());
        Self { code, message, hint, kind: ErrorKind::Input, reason: None }
    }

    pub(crate) fn environment(
        code: &str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { kind: ErrorKind::Environment, ..Self::input(code, message, hint) }
    }

    pub(crate) fn interrupted() -> Self {
        Self::capture(loop_capture::Error::interrupted())
    }

    /// For `map_err`: a file or folder could not be used. `doing` completes "could not".
    pub(crate) fn io(doing: &str, path: &Path) -> impl FnOnce(std::io::Error) -> Self {
        move |cause| Self::capture(loop_capture::Error::io(doing, path, &cause))
    }

    /// Not a `From`, which would make the inner crate's type a part of the public API.
    pub(crate) fn capture(error: loop_capture::Error) -> Self {
        let kind = match error.kind {
            loop_capture::ErrorKind::Input => ErrorKind::Input,
            loop_capture::ErrorKind::Environment => ErrorKind::Environment,
            loop_capture::ErrorKind::Interrupted => ErrorKind::Interrupted,
        };
        let reason = error.reason.map(|reason| match reason {
            loop_capture::ErrorReason::TargetNotFound => ErrorReason::TargetNotFound,
            loop_capture::ErrorReason::AppDown => ErrorReason::AppDown,
            loop_capture::ErrorReason::MachineLacks => ErrorReason::MachineLacks,
        });
        Self { kind, reason, ..Self::input(error.code, error.message, error.hint) }
    }

    pub(crate) fn because(self, reason: ErrorReason) -> Self {
        Self { reason: Some(reason), ..self }
    }

    /// Says which part of the input the error is in.
    pub(crate) fn within(self, place: impl std::fmt::Display) -> Self {
        Self { message: format!("{place}: {}", self.message), ..self }
    }

    pub(crate) fn texts(&mut self) -> [&mut String; 2] {
        [&mut self.message, &mut self.hint]
    }
}
