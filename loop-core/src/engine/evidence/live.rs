//! The evidence that only a live run can get, kept for when its recording is judged again: lines of
//! code, which come from the page's server, and screenshots that have not been through the video.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use loop_capture::sourcemap::CodeLocation;
use loop_eval::Issue;
use serde::{Deserialize, Serialize};

use crate::Result;
use crate::spec::secrets::Secrets;
use crate::store::file;

const FILE: &str = "evidence.json";

/// No key holds a secret, nor does any value.
#[derive(Debug, Default, Serialize, Deserialize)]
pub(crate) struct LiveEvidence {
    /// By the calls or the selector that led there.
    lines: BTreeMap<String, CodeLine>,
    /// The names of files, by what they show.
    screenshots: BTreeMap<String, String>,
    /// Whether each is of the very frame.
    #[serde(default)]
    exact: BTreeMap<String, bool>,
    /// The screenshots of the iteration that is judged again.
    #[serde(skip)]
    earlier: BTreeMap<String, (PathBuf, Option<bool>)>,
}

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(super) struct CodeLine {
    /// As in `cart.js:31`.
    pub(super) place: String,
    pub(super) code: Option<String>,
}

impl LiveEvidence {
    /// Those of an earlier iteration. If they cannot be read, issues get less evidence.
    pub(crate) fn of_earlier(dir: &Path) -> Self {
        let Self { lines, screenshots, exact, .. } =
            file::read_json(&dir.join(FILE)).unwrap_or_default();
        let inside = |(key, name): (_, String)| {
            let found = (dir.join(Path::new(&name).file_name()?), exact.get(&key).copied());
            Some((key, found))
        };
        let earlier = screenshots.into_iter().filter_map(inside).collect();
        Self { lines, earlier, ..Self::default() }
    }

    pub(crate) fn save(&self, dir: &Path) -> Result<()> {
        if self.lines.is_empty() && self.screenshots.is_empty() {
            return Ok(());
        }
        file::write_json(&dir.join(FILE), self)
    }

    /// The line that a clue has led to: just now, if it was `found`, or earlier.
    pub(super) fn line(
        &mut self,
        clue: &str,
        found: Option<CodeLocation>,
        secrets: &Secrets,
    ) -> Option<CodeLine> {
        let key = secrets.mask(clue);
        if let Some(source) = found {
            let place = secrets.mask(&source.to_string());
            let code = source.code.map(|code| secrets.mask(&code));
            self.lines.insert(key.clone(), CodeLine { place, code });
        }
        self.lines.get(&key).cloned()
    }

    /// An earlier screenshot of the same place in the same frames. The issue must be masked.
    pub(super) fn screenshot(&self, issue: &Issue) -> Option<&(PathBuf, Option<bool>)> {
        self.earlier.get(&shown(issue))
    }

    pub(super) fn add_screenshot(&mut self, issue: &Issue, name: String, exact: Option<bool>) {
        self.exact.extend(exact.map(|exact| (shown(issue), exact)));
        self.screenshots.insert(shown(issue), name);
    }
}

/// All that the screenshot of an issue depends on.
fn shown(Issue { start_s, end_s, place, observed, .. }: &Issue) -> String {
    let place = place.map(|it| format!("{},{} {}x{}", it.x, it.y, it.width, it.height));
    format!("{start_s:.4} to {end_s:.4} at {}: {observed}", place.unwrap_or_default())
}
