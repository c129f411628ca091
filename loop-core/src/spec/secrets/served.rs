//! The address at which a folder was served, which is masked like a secret since its port changes.

use serde::{Deserialize, Serialize};
use url::Url;

/// Where a folder was served. Both are addresses that end in a slash.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ServedFolder {
    pub(crate) served: String,
    pub(crate) folder: String,
}

impl ServedFolder {
    /// Names the file in place of each address that was served, whose port changes.
    pub(crate) fn undo(&self, text: &str) -> String {
        let host = self.served.trim_start_matches("http://").trim_end_matches('/');
        text.replace(&self.served, &self.folder).replace(host, "localhost")
    }

    pub(crate) fn address(&self, file: &Url) -> Option<String> {
        Some(format!("{}{}", self.served, file.as_str().strip_prefix(&self.folder)?))
    }
}
