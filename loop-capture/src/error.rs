//! Why something could not be recorded.

/// Whose move it is.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorKind {
    /// The input was refused.
    Input,
    /// Something is missing, unreachable or broken on this machine.
    Environment,
    /// The caller cancelled.
    Interrupted,
}

/// The failures that callers treat unlike others of their kind.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum ErrorReason {
    /// The target is a file that does not exist.
    TargetNotFound,
    /// The user's app does not start or answer.
    AppDown,
    /// The machine lacks a program or a display.
    MachineLacks,
}

/// A failure, with its cause and its fix.
#[derive(Debug, Clone, thiserror::Error)]
#[error("{message}")]
pub struct Error {
    /// Whose move it is.
    pub kind: ErrorKind,
    /// What to branch on, where the kind does not say enough.
    pub reason: Option<ErrorReason>,
    /// A stable name, such as `target_unreachable`.
    pub code: &'static str,
    /// What went wrong, and where.
    pub message: String,
    /// What to do about it.
    pub hint: String,
}

impl Error {
    /// Input that is refused.
    pub fn input(code: &'static str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self {
            kind: ErrorKind::Input,
            reason: None,
            code,
            message: message.into(),
            hint: hint.into(),
        }
    }

    /// A fault of the machine or the network.
    pub fn environment(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { kind: ErrorKind::Environment, ..Self::input(code, message, hint) }
    }

    /// The machine lacks a program or a display.
    pub fn lacking(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { reason: Some(ErrorReason::MachineLacks), ..Self::environment(code, message, hint) }
    }

    /// The user's app does not start or answer.
    pub fn app_down(
        code: &'static str,
        message: impl Into<String>,
        hint: impl Into<String>,
    ) -> Self {
        Self { reason: Some(ErrorReason::AppDown), ..Self::environment(code, message, hint) }
    }

    /// The caller cancelled.
    pub fn interrupted() -> Self {
        Self {
            kind: ErrorKind::Interrupted,
            ..Self::input("interrupted", "interrupted", "Run the command again to start over.")
        }
    }

    /// A file or folder could not be read or written. `doing` completes "could not".
    pub fn io(doing: &str, path: &std::path::Path, cause: &std::io::Error) -> Self {
        Self::environment(
            "io",
            format!("could not {doing} {}: {cause}", path.display()),
            "Check the path, its permissions and the free space on its disk.",
        )
    }
}
