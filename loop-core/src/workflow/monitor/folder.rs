//! Which of a folder's files are new, and which of those are complete.

use std::collections::{HashMap, HashSet};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};
use std::{fs, io};

use loop_capture::target::is_media;
use walkdir::{DirEntry, WalkDir};

use crate::spec::Scenario;
use crate::{Result, Target};

pub(super) const DEFAULT_SAMPLE: Duration = Duration::from_secs(5);

/// How long a file must stay as it is to count as complete.
const QUIET: Duration = Duration::from_secs(1);

/// A file as it is at one time.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct FileVersion {
    bytes: u64,
    modified: Option<SystemTime>,
}

impl FileVersion {
    pub(super) fn of(path: &Path) -> Option<Self> {
        let metadata = fs::metadata(path).ok().filter(fs::Metadata::is_file)?;
        Some(Self { bytes: metadata.len(), modified: metadata.modified().ok() })
    }

    /// How much longer it must stay as it is.
    fn unrest(self) -> Duration {
        QUIET.saturating_sub(self.modified.and_then(|it| it.elapsed().ok()).unwrap_or_default())
    }
}

/// A folder of videos and images, or a single one.
pub(super) struct WatchedFolder {
    path: PathBuf,
    /// The options with which each file is recorded.
    template: Target,
    /// Whether its subfolders count.
    is_deep: bool,
    judged: HashMap<PathBuf, FileVersion>,
    /// Files that could not be read to their end, and are left until they change.
    set_aside: HashMap<PathBuf, FileVersion>,
}

/// The files that have not been judged as they are now.
pub(super) struct Scan {
    /// Oldest first.
    pub(super) complete: Vec<(PathBuf, FileVersion)>,
    pub(super) unfinished: Vec<PathBuf>,
}

impl WatchedFolder {
    pub(super) fn new(path: PathBuf, template: Target, is_deep: bool) -> Self {
        Self { path, template, is_deep, judged: HashMap::new(), set_aside: HashMap::new() }
    }

    pub(super) fn path(&self) -> &Path {
        &self.path
    }

    pub(super) fn scenario(&self, file: &Path) -> Result<Scenario> {
        self.template.clone().at(file).resolve(DEFAULT_SAMPLE)
    }

    pub(super) async fn scan(&self) -> io::Result<Scan> {
        let versions =
            self.list(self.is_deep)?.into_iter().filter_map(|it| Some((FileVersion::of(&it)?, it)));
        let mut new: Vec<_> = versions.map(|(version, path)| (path, version)).collect();
        new.retain(|(path, version)| self.judged.get(path) != Some(version));
        new.sort_by(|a, b| (a.1.modified, &a.0).cmp(&(b.1.modified, &b.0)));
        let unrest = new.iter().map(|(_, version)| version.unrest()).max();
        tokio::time::sleep(unrest.unwrap_or_default()).await;

        let open = if new.is_empty() { HashSet::new() } else { open_for_writing() };
        let (complete, unfinished): (Vec<_>, _) = new.into_iter().partition(|(path, version)| {
            let is_open = path.canonicalize().is_ok_and(|path| open.contains(&path));
            !is_open && FileVersion::of(path) == Some(*version)
        });
        let unfinished = unfinished.into_iter().map(|(path, _)| path).filter(|it| it.exists());
        Ok(Scan { complete, unfinished: unfinished.collect() })
    }

    fn list(&self, is_deep: bool) -> io::Result<Vec<PathBuf>> {
        if self.path.is_file() {
            return Ok(vec![self.path.clone()]);
        }
        // Writers that rename a file when it is done often hide it until then.
        let is_shown = |it: &DirEntry| !it.file_name().to_string_lossy().starts_with('.');
        // A subfolder that cannot be read is passed over, but this one must be readable.
        fs::read_dir(&self.path)?;
        let walk =
            WalkDir::new(&self.path).min_depth(1).max_depth(if is_deep { usize::MAX } else { 1 });
        let files =
            walk.into_iter().filter_entry(is_shown).flatten().filter(|it| !it.file_type().is_dir());
        Ok(files.map(DirEntry::into_path).filter(|path| is_media(path)).collect())
    }

    /// Why it has had nothing to judge, if that is so.
    pub(super) fn why_idle(&self) -> Option<String> {
        self.judged.is_empty().then(|| match self.list(true).map_or(0, |files| files.len()) {
            deeper if deeper > 0 && !self.is_deep => {
                format!("it had no video or image of its own, and {deeper} in subfolders: add --recursive")
            }
            _ => "it had no video or image to judge".to_owned(),
        })
    }

    pub(super) fn mark_judged(&mut self, path: &Path, version: FileVersion) {
        self.set_aside.remove(path);
        self.judged.insert(path.to_owned(), version);
    }

    pub(super) fn set_aside(&mut self, path: &Path, version: FileVersion) {
        self.set_aside.insert(path.to_owned(), version);
    }

    pub(super) fn is_set_aside(&self, path: &Path, version: FileVersion) -> bool {
        self.set_aside.get(path) == Some(&version)
    }
}

/// The videos and images that a process is writing, as far as the system tells.
#[cfg(target_os = "linux")]
fn open_for_writing() -> HashSet<PathBuf> {
    use std::os::unix::fs::PermissionsExt;

    let children = |dir: PathBuf| fs::read_dir(dir).into_iter().flatten().flatten();
    let descriptors = children("/proc".into()).flat_map(|it| children(it.path().join("fd")));
    // A descriptor's link has the permissions that it was opened with.
    let writes =
        |it: &fs::DirEntry| it.metadata().is_ok_and(|it| it.permissions().mode() & 0o200 != 0);
    let paths = descriptors.filter(writes).filter_map(|it| fs::read_link(it.path()).ok());
    paths.filter(|path| is_media(path)).collect()
}

#[cfg(not(target_os = "linux"))]
fn open_for_writing() -> HashSet<PathBuf> {
    HashSet::new()
}
