//! A place in the user's code.

use serde::Serialize;

const MAX_CODE_CHARS: usize = 200;

/// A place in the user's code.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct CodeLocation {
    /// The file, from the project's folder or else from the root of the site.
    pub file: String,
    /// The line, from 1.
    pub line: u32,
    /// The column, from 1.
    pub column: u32,
    /// What the line says.
    pub code: Option<String>,
}

impl std::fmt::Display for CodeLocation {
    /// Writes `cart.js:31`.
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{}:{}", self.file, self.line)
    }
}

/// A line of code as a report quotes it.
pub(super) fn excerpt(line: &str) -> String {
    line.trim().chars().take(MAX_CODE_CHARS).collect()
}
