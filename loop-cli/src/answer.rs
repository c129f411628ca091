//! What a command ends with: one result, on the right stream, and an exit status.

use std::io::{self, Write};

use loop_core::{ErrorKind, Verdict};
use serde::Serialize;

use crate::page::Page;
use crate::show;

/// The exit status.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Exit {
    Done = 0,
    Failed = 1,
    Refused = 2,
    Inconclusive = 3,
    Environment = 4,
    Interrupted = 130,
}

impl From<Verdict> for Exit {
    fn from(verdict: Verdict) -> Self {
        match verdict {
            Verdict::Pass => Self::Done,
            Verdict::Fail => Self::Failed,
            Verdict::Inconclusive => Self::Inconclusive,
        }
    }
}

impl From<ErrorKind> for Exit {
    fn from(kind: ErrorKind) -> Self {
        match kind {
            ErrorKind::Input => Self::Refused,
            ErrorKind::Interrupted => Self::Interrupted,
            _ => Self::Environment,
        }
    }
}

/// A report that a command can end with.
pub(crate) trait Show: Serialize {
    /// Writes it for a person.
    fn show(&self, page: &mut Page);

    fn exit(&self) -> Exit {
        Exit::Done
    }
}

/// Why a command has no report.
#[derive(Debug, Clone, Serialize)]
pub(crate) struct Failure {
    code: String,
    message: String,
    hint: String,
    #[serde(skip)]
    exit: Exit,
}

impl Failure {
    pub(crate) fn usage(message: impl Into<String>, hint: impl Into<String>) -> Self {
        let (message, hint) = (message.into(), hint.into());
        Self { code: "usage".to_owned(), message, hint, exit: Exit::Refused }
    }

    /// A call that is refused for a reason with a code of its own.
    pub(crate) fn refusal(code: &str, message: impl Into<String>, hint: impl Into<String>) -> Self {
        Self { code: code.to_owned(), ..Self::usage(message, hint) }
    }

    /// The operating system refused something. `doing` completes "could not".
    pub(crate) fn system(doing: &str, cause: &dyn std::error::Error) -> Self {
        let hint = "Check this machine's free space and limits.";
        Self::environment("io", format!("could not {doing}: {cause}"), hint)
    }

    /// Something on this machine is in the way.
    pub(crate) fn environment(code: &str, message: String, hint: &str) -> Self {
        Self { exit: Exit::Environment, ..Self::refusal(code, message, hint) }
    }

    pub(crate) fn exit(&self) -> Exit {
        self.exit
    }

    pub(crate) fn interrupted() -> Self {
        let failure = Self::usage("interrupted", "Finished iterations are kept.");
        Self { code: "interrupted".to_owned(), exit: Exit::Interrupted, ..failure }
    }
}

impl From<loop_core::Error> for Failure {
    fn from(error: loop_core::Error) -> Self {
        let failure = Self::usage(error.to_string(), error.hint());
        Self { code: error.code().to_owned(), exit: error.kind().into(), ..failure }
    }
}

impl From<&clap::Error> for Failure {
    /// Clap writes the fault as its first paragraph, and tips and the usage after it.
    fn from(error: &clap::Error) -> Self {
        let text = error.render().to_string();
        let (message, hint) = text.split_once("\n\n").unwrap_or((&text, "Try `loop --help`."));
        let one_line = |text: &str| text.split_whitespace().collect::<Vec<_>>().join(" ");
        let hints: Vec<_> = hint.split("\n\n").map(one_line).collect();
        Self::usage(one_line(message.trim_start_matches("error: ")), hints.join("\n"))
    }
}

/// A result in both of its forms.
pub(crate) struct Answer {
    json: serde_json::Value,
    page: Page,
    /// Whether the text belongs on stderr.
    is_error: bool,
    exit: Exit,
}

impl Answer {
    pub(crate) fn new(report: &impl Show, mut page: Page) -> Self {
        report.show(&mut page);
        match serde_json::to_value(report) {
            Ok(json) => Self { json, page, is_error: false, exit: report.exit() },
            Err(cause) => Failure::system("write the report", &cause).into(),
        }
    }

    /// Prints nothing, for a command that has used stdout itself.
    pub(crate) fn silent() -> Self {
        let json = serde_json::Value::Null;
        Self { json, page: Page::default(), is_error: false, exit: Exit::Done }
    }

    pub(crate) fn interrupted(self) -> Self {
        Self { exit: Exit::Interrupted, ..self }
    }

    /// Prints its JSON on one line, if anyone still reads.
    pub(crate) fn print_line(&self) {
        let _ = emit(io::stdout().lock(), &format!("{}\n", self.json));
    }

    /// Prints it, and gives the exit status. A reader that has gone away changes nothing.
    pub(crate) fn print(&self, json: bool) -> Exit {
        let printed = match (json, self.is_error) {
            (true, _) if self.json.is_null() => Ok(()),
            (true, _) => emit(io::stdout().lock(), &format!("{:#}\n", self.json)),
            (false, false) => emit(anstream::stdout().lock(), self.page.text()),
            (false, true) => emit(anstream::stderr().lock(), self.page.text()),
        };
        match printed {
            Err(cause) if cause.kind() != io::ErrorKind::BrokenPipe && !self.is_error => {
                Self::from(Failure::system("print the result", &cause)).print(false)
            }
            _ => self.exit,
        }
    }
}

impl From<Failure> for Answer {
    fn from(failure: Failure) -> Self {
        let mut page = Page::default();
        show::error(&mut page, &failure.message, &failure.hint);
        let exit = failure.exit;
        Self { json: serde_json::json!({ "error": failure }), page, is_error: true, exit }
    }
}

fn emit(mut stream: impl Write, text: &str) -> io::Result<()> {
    stream.write_all(text.as_bytes())?;
    stream.flush()
}
