//! Criteria and scripts, from wherever the user keeps them.

use std::path::{Path, PathBuf};

use loop_capture::text;

use crate::{Error, Result};

/// Criteria or a script: a string is the text itself, and a path is a file that holds it.
///
/// Files may be in UTF-8 or UTF-16, with a byte-order mark or Windows line ends.
#[derive(Debug, Clone)]
pub struct Input(Source);

#[derive(Debug, Clone)]
enum Source {
    Text(String),
    File(PathBuf),
}

impl Input {
    /// Reads a stream to its end, such as standard input. Errors call it `name`.
    pub fn read(stream: impl std::io::Read, name: &str) -> Result<Self> {
        text::read_from(stream, name).map(Self::from).map_err(Error::capture)
    }

    /// The text. A relative path starts from `workdir`.
    pub(crate) fn load(&self, workdir: &Path) -> Result<String> {
        match &self.0 {
            Source::Text(text) => Ok(text::decode(text.as_bytes())),
            Source::File(path) => text::read(&workdir.join(path)).map_err(Error::capture),
        }
    }

    pub(crate) fn path(&self) -> Option<&Path> {
        match &self.0 {
            Source::Text(_) => None,
            Source::File(path) => Some(path),
        }
    }
}

impl From<String> for Input {
    fn from(text: String) -> Self {
        Self(Source::Text(text))
    }
}

impl From<&str> for Input {
    fn from(text: &str) -> Self {
        text.to_owned().into()
    }
}

impl From<PathBuf> for Input {
    fn from(path: PathBuf) -> Self {
        Self(Source::File(path))
    }
}

impl From<&Path> for Input {
    fn from(path: &Path) -> Self {
        path.to_owned().into()
    }
}
