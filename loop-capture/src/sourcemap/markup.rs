//! Finds where an element is written in a project's components.

use std::path::{Path, PathBuf};

use walkdir::{DirEntry, WalkDir};

use super::location::{CodeLocation, excerpt};
use crate::text;

const EXTENSIONS: [&str; 6] = ["jsx", "tsx", "js", "ts", "vue", "svelte"];
const SKIPPED: [&str; 6] = ["node_modules", "dist", "build", "target", "coverage", "vendor"];
/// A folder with more entries than this is not one project's source.
const MAX_ENTRIES: usize = 10_000;

/// The attribute that sets an element apart.
pub(super) struct Mark {
    attribute: String,
    pub(super) name: String,
}

impl Mark {
    /// From the last part of a selector: `#total`, `span.total` or `[data-testid="total"]`.
    pub(super) fn of(selector: &str) -> Option<Self> {
        let last = selector.rsplit([' ', '>']).next()?;
        let (attribute, name) = match last.split_at(last.find(['#', '.', '['])?).1.split_at(1) {
            ("#", name) => ("id", name),
            (".", name) => ("class", name),
            (_, test) => test.split_once('=')?,
        };
        let name = name.trim_start_matches(['"', '\'']).split(|c| !is_name_char(c)).next()?;
        (!name.is_empty()).then(|| Self { attribute: attribute.to_owned(), name: name.to_owned() })
    }

    /// The line that sets it, if exactly one does.
    pub(super) fn find_once(&self, project_dir: &Path) -> Option<CodeLocation> {
        let mut found = Vec::new();
        for path in source_files(project_dir)? {
            let file = path.strip_prefix(project_dir).ok()?.to_string_lossy().replace('\\', "/");
            for (line, code) in (1..).zip(text::read(&path).unwrap_or_default().lines()) {
                found.extend(self.column_in(code).map(|column| CodeLocation {
                    file: file.clone(),
                    line,
                    column,
                    code: Some(excerpt(code)),
                }));
            }
        }
        found.pop().filter(|_| found.is_empty())
    }

    fn column_in(&self, code: &str) -> Option<u32> {
        let sets_name = |(at, _): &(usize, &str)| {
            let rest = &code[at + self.attribute.len()..];
            // JSX writes `class` as `className`.
            let value = rest.strip_prefix("Name").unwrap_or(rest).strip_prefix('=');
            let value = value.and_then(|value| value.strip_prefix(['"', '\'']));
            let value = value.and_then(|value| value.split(['"', '\'']).next());
            code[..*at].chars().next_back().is_none_or(char::is_whitespace)
                && value.is_some_and(|value| value.split(' ').any(|name| name == self.name))
        };
        let (at, _) = code.match_indices(&self.attribute).find(sets_name)?;
        Some(code[..at].chars().count() as u32 + 1)
    }
}

fn is_name_char(c: char) -> bool {
    c.is_alphanumeric() || c == '-' || c == '_'
}

/// Nothing if the folder has too many entries.
fn source_files(project_dir: &Path) -> Option<Vec<PathBuf>> {
    let walk = WalkDir::new(project_dir).min_depth(1).into_iter().filter_entry(is_own);
    let mut entries = walk.flatten();
    let files = entries.by_ref().take(MAX_ENTRIES).filter(is_source);
    let files = files.map(DirEntry::into_path).collect();
    entries.next().is_none().then_some(files)
}

fn is_own(entry: &DirEntry) -> bool {
    let name = entry.file_name().to_string_lossy();
    let is_test = name.contains(".test.") || name.contains(".spec.");
    !(name.starts_with('.') || SKIPPED.contains(&&*name) || is_test)
}

fn is_source(entry: &DirEntry) -> bool {
    let extension = entry.path().extension().and_then(|it| it.to_str());
    entry.file_type().is_file() && extension.is_some_and(|it| EXTENSIONS.contains(&it))
}
