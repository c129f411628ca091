//! What a run of `loop` printed.

use std::path::Path;

use serde_json::Value;

#[derive(Debug)]
pub(crate) struct Output {
    pub(crate) code: Option<i32>,
    pub(crate) stdout: String,
    pub(crate) stderr: String,
    root: String,
    url: String,
}

impl Output {
    pub(super) fn new(output: std::process::Output, root: &Path, url: &str) -> Self {
        Self {
            code: output.status.code(),
            stdout: String::from_utf8(output.stdout).unwrap(),
            stderr: String::from_utf8(output.stderr).unwrap(),
            root: root.display().to_string(),
            url: url.to_owned(),
        }
    }

    /// The one JSON object on stdout, from a run that must have ended with this status.
    #[track_caller]
    pub(crate) fn report(&self, code: i32) -> Value {
        assert_eq!(self.code, Some(code), "{}\n{}", self.stdout, self.stderr);
        serde_json::from_str(&self.stdout).unwrap()
    }

    /// The code of the error that it must have ended with.
    #[track_caller]
    pub(crate) fn error(&self, code: i32) -> String {
        let error = &self.report(code)["error"];
        assert!(!text(&error["message"]).is_empty() && !text(&error["hint"]).is_empty(), "{error}");
        text(&error["code"]).to_owned()
    }

    /// The status and both streams for a snapshot, without this run's folder and port.
    pub(crate) fn transcript(&self) -> String {
        let all =
            format!("exit {:?}\n--- stdout\n{}--- stderr\n{}", self.code, self.stdout, self.stderr);
        all.replace(&self.root, "[root]").replace(&self.url, "[url]")
    }
}

/// A JSON value that must be a string.
#[track_caller]
pub(crate) fn text(value: &Value) -> &str {
    value.as_str().unwrap_or_else(|| panic!("{value} is not a string"))
}
