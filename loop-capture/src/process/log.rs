//! What a child printed.

use std::collections::VecDeque;
use std::fs::File;
use std::io::Write;
use std::path::Path;
use std::sync::{Arc, Mutex};

use anstream::adapter::strip_str;
use tokio::io::{AsyncRead, AsyncReadExt};
use tokio::task::JoinHandle;

use crate::Error;
use crate::lock::lock;

const KEPT_BYTES: usize = 16 * 1024;
const TAIL_LINES: usize = 20;
const TAIL_LINE_CHARS: usize = 400;

/// Keeps the end of what children print, and may copy all of it to a file. Clones share one log.
#[derive(Debug, Clone, Default)]
pub struct Log(Arc<Mutex<Inner>>);

#[derive(Debug, Default)]
struct Inner {
    end: VecDeque<u8>,
    file: Option<File>,
}

impl Log {
    /// A log that is also written to a file.
    pub fn to_file(path: &Path) -> Result<Self, Error> {
        let file = std::fs::create_dir_all(path.parent().unwrap_or(path))
            .and_then(|()| File::create(path))
            .map_err(|cause| Error::io("create", path, &cause))?;
        Ok(Self::copied_to(file))
    }

    /// The same, for a file that is open.
    pub(crate) fn copied_to(file: File) -> Self {
        Self(Arc::new(Mutex::new(Inner { end: VecDeque::new(), file: Some(file) })))
    }

    /// Reads a stream into the log, in the background. The task gives its first `keep` bytes.
    pub fn follow<R>(&self, stream: Option<R>, keep: usize) -> JoinHandle<Vec<u8>>
    where
        R: AsyncRead + Unpin + Send + 'static,
    {
        let log = self.clone();
        tokio::spawn(async move {
            let mut kept = Vec::new();
            let Some(mut stream) = stream else { return kept };
            let mut buffer = vec![0; 8192];
            while let Ok(count @ 1..) = stream.read(&mut buffer).await {
                log.append(&buffer[..count]);
                kept.extend(&buffer[..count.min(keep - kept.len())]);
            }
            kept
        })
    }

    /// Its last lines, without colours or other control codes.
    pub fn tail(&self) -> String {
        let text =
            strip_str(&String::from_utf8_lossy(lock(&self.0).end.make_contiguous())).to_string();
        // The stripper leaves form feeds, and the control characters above ASCII.
        let is_shown = |c: &char| *c == '\t' || !c.is_control();
        // Of a progress bar, which redraws its line, only the last state is wanted.
        let lines = text.lines().filter_map(|line| line.trim_end().rsplit('\r').next());
        let lines: Vec<String> = lines
            .filter(|line| !line.is_empty())
            .map(|line| line.chars().filter(is_shown).take(TAIL_LINE_CHARS).collect())
            .collect();
        lines[lines.len().saturating_sub(TAIL_LINES)..].join("\n")
    }

    /// A message, followed by the [`tail`](Self::tail) if there is one.
    pub fn quote_after(&self, message: &str) -> String {
        quote(message, &self.tail())
    }

    fn append(&self, bytes: &[u8]) {
        let mut inner = lock(&self.0);
        // On a full disk the child must still be read from, or it would block.
        inner.file.take_if(|file| file.write_all(bytes).is_err());
        inner.end.extend(bytes);
        let excess = inner.end.len().saturating_sub(KEPT_BYTES);
        inner.end.drain(..excess);
    }
}

pub(super) fn quote(message: &str, tail: &str) -> String {
    if tail.is_empty() {
        return message.to_owned();
    }
    format!("{message}. Its log ends:\n  {}", tail.replace('\n', "\n  "))
}
