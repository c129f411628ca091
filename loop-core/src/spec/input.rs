//! Criteria and scripts, from wherever the user keeps them.

use std::path::{Path, PathBuf};

use loop_capture::text;

use crate::{Error, Result};

/// Criteria or a script: a string is the text itself, and a path is a file that holds it.
///
/// Files may be in UTF-8, Windows-1252, or UTF-16 with a byte-order mark, and have any line ends.
#[derive(Debug, Clone)]
pub struct Input(InputOrigin);

#[derive(Debug, Clone)]
enum InputOrigin {
    Text(String),
    File(PathBuf),
}

impl Input {
    /// Reads a stream to its end, such as standard input. Errors call it `name`.
    pub fn read(stream: impl std::io::Read, name: &str) -> Result<Self> {
        text::read_from(stream, name).map(Self::from).map_err(Error::capture)
    }

    /// A script as a command line gives it: its text, or the path of its file. It is a path if
    /// there is such a file, or if it is one line that looks like a path and not like a step.
    pub fn script_or_path(given: &str) -> Self {
        let text = given.trim_start_matches('\u{feff}').trim();
        let is_step = || loop_capture::script::Script::parse(text, Path::new("")).is_ok();
        let is_named = !text.contains(char::is_whitespace)
            || Path::new(text).extension().is_some_and(|it| it.len() <= 5);
        let is_text = text.is_empty()
            || text.contains(['\n', '{'])
            || text.starts_with('[')
            || !is_named
            || is_step();
        if is_text && !Path::new(given).is_file() { given.into() } else { Path::new(given).into() }
    }

    /// The text. A relative path starts from `workdir`.
    pub(crate) fn load(&self, workdir: &Path) -> Result<String> {
        match &self.0 {
            InputOrigin::Text(text) => Ok(text::normalize(text)),
            InputOrigin::File(path) => text::read(&workdir.join(path)).map_err(Error::capture),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.0 {
            InputOrigin::Text(_) => None,
            InputOrigin::File(path) => Some(path),
        }
    }
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        Self(InputOrigin::Text(text))
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        Self(InputOrigin::File(path))
    }
}

impl From<&Path> for Input {
    fn from(path: &Path) -> Self {
        path.to_owned().into()
    }
}
