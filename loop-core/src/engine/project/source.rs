//! Versions of a project's source.

use std::collections::{BTreeMap, BTreeSet};
use std::fs::{File, Metadata};
use std::io::Read;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use ignore::{DirEntry, WalkBuilder};
use serde::{Deserialize, Serialize};

use super::git::Git;
use super::own_files::{FILE, FOLDER, is_part, is_report};
use crate::{Error, Result};

const MAX_FILES: usize = 100_000;
/// A quick snapshot gives up on a folder with more files and folders than this.
const QUICK_ENTRIES: usize = 10_000;
/// A quick snapshot knows a larger file by when it was written.
const QUICK_BYTES: u64 = 64 * 1024;
const HASH_LENGTH: usize = 16;

/// Folders that are left out wherever they are.
const DEPENDENCIES: &[&str] =
    &["node_modules", "bower_components", "jspm_packages", "site-packages", "__pycache__"];
/// Folders that are left out at the top of a package. Further down, as in `src/build`, they are source.
const OUTPUT: &[&str] =
    &["dist", "build", "out", "target", "coverage", "test-results", "playwright-report"];
const MANIFESTS: &[&str] =
    &["package.json", "Cargo.toml", "pyproject.toml", "pom.xml", "composer.json"];
/// A folder with one of these is a virtual environment, a cache or a package manager's.
const MARKERS: &[&str] = &["pyvenv.cfg", "CACHEDIR.TAG", "composer/installed.json", "modules.txt"];
/// Keys, logs, and what editors and file managers leave.
const LEFT_OUT_STARTS: &[&str] =
    &[".env", ".npmrc", ".netrc", ".pypirc", "id_rsa", "id_ed25519", "id_ecdsa", ".#", ".draft-"];
const LEFT_OUT_ENDS: &[&str] = &[
    ".pem",
    ".key",
    ".p12",
    ".pfx",
    ".jks",
    ".env",
    ".log",
    ".swp",
    ".tsbuildinfo",
    "~",
    ".DS_Store",
    "nohup.out",
];

/// The hash of each source file, by its path in the project.
#[derive(Debug, Clone, Default, Serialize, Deserialize)]
pub(crate) struct SourceHashes(BTreeMap<String, String>);

/// The source at a moment.
#[derive(Debug, Default)]
pub(crate) struct SourceSnapshot {
    pub(crate) source: SourceHashes,
    stamps: BTreeMap<String, FileTimes>,
    /// Where source is, or could be added.
    pub(crate) folders: BTreeSet<PathBuf>,
}

/// A snapshot that costs little, of a folder that may be huge or no project at all.
pub(crate) struct QuickSnapshot {
    project: PathBuf,
    store: PathBuf,
    snapshot: SourceSnapshot,
}

/// A file that may be source, or a folder that may hold some.
struct ListedFile {
    /// Its path in the project.
    name: String,
    path: PathBuf,
    metadata: Metadata,
}

/// What a write changes, even one that puts the old content and the old time back.
type FileTimes = (Option<SystemTime>, (i64, i64));

impl SourceHashes {
    pub(crate) fn version(&self) -> String {
        short(blake3::hash(serde_json::json!(self.0).to_string().as_bytes()))
    }

    /// The files that were added, removed or changed.
    pub(crate) fn changed_since(&self, earlier: &Self) -> Vec<String> {
        differing(&self.0, &earlier.0).into_iter().collect()
    }

    /// The file that an address most likely serves: the one whose path ends most like it.
    pub(crate) fn file_at(&self, address: &str) -> Option<String> {
        let url = url::Url::parse(address).ok()?;
        let path = percent_encoding::percent_decode_str(url.path()).decode_utf8_lossy();
        let path = if path.ends_with('/') { format!("{path}index.html") } else { path.into() };
        let ends_with = |long: &str, short: &str| {
            long.strip_suffix(short).is_some_and(|rest| rest.is_empty() || rest.ends_with('/'))
        };
        let under_prefix =
            self.0.keys().filter(|file| ends_with(&path, file)).max_by_key(|it| it.len());
        let in_folder = self.0.keys().filter(|file| ends_with(file, path.trim_start_matches('/')));
        under_prefix.or_else(|| in_folder.min_by_key(|file| file.len())).cloned()
    }
}

impl SourceSnapshot {
    /// The files that were written in between, even if they are now as they were.
    pub(crate) fn touched_since(&self, earlier: &Self) -> Vec<String> {
        let mut touched = differing(&self.stamps, &earlier.stamps);
        touched.extend(self.source.changed_since(&earlier.source));
        touched.into_iter().collect()
    }

    /// A file that has not been written since the `earlier` one is not read again.
    pub(crate) fn take(project: &Path, store: &Path, earlier: &Self) -> Result<Self> {
        let files = list(project, store, usize::MAX).ok_or_else(|| {
            let message = format!("{} has over {MAX_FILES} source files", project.display());
            Error::input("source_too_large", message, "List what is not source in .gitignore.")
        })?;
        Ok(Self::of(files, |file| earlier.digest_of(file).or_else(|| hash(&file.path))))
    }

    /// A file's digest, unless it has been written since.
    fn digest_of(&self, file: &ListedFile) -> Option<String> {
        let is_same = self.stamps.get(&file.name) == Some(&stamp(&file.metadata));
        self.source.0.get(&file.name).filter(|_| is_same).cloned()
    }

    /// Leaves out a file that has no `digest`.
    fn of(files: Vec<ListedFile>, digest: impl Fn(&ListedFile) -> Option<String>) -> Self {
        let mut snapshot = Self::default();
        for file in files {
            let folder =
                if file.metadata.is_dir() { Some(&*file.path) } else { file.path.parent() };
            snapshot.folders.extend(folder.map(Path::to_owned));
            if file.metadata.is_dir() {
                continue;
            }
            let Some(digest) = digest(&file) else { continue };
            snapshot.stamps.insert(file.name.clone(), stamp(&file.metadata));
            snapshot.source.0.insert(file.name, digest);
        }
        snapshot
    }
}

impl QuickSnapshot {
    /// Nothing if the folder is too large to be one project.
    pub(crate) async fn take(project: &Path, store: &Path) -> Option<Self> {
        let project = dunce::canonicalize(project).ok()?;
        Self { project, store: store.to_owned(), snapshot: SourceSnapshot::default() }.again().await
    }

    /// The version of the source then, and the one now.
    pub(crate) async fn versions(self) -> Vec<String> {
        let then = self.snapshot.source.version();
        let now = self.again().await.map(|now| now.snapshot.source.version());
        [then].into_iter().chain(now).collect()
    }

    /// Reads only the files that have been written since.
    async fn again(self) -> Option<Self> {
        let look = move || {
            let read = |ListedFile { path, metadata, .. }: &ListedFile| match metadata.len()
                > QUICK_BYTES
            {
                true => head(path).ok().flatten().map(|_| format!("{:?}", stamp(metadata))),
                false => hash(path),
            };
            let digest = |file: &ListedFile| self.snapshot.digest_of(file).or_else(|| read(file));
            let files = list(&self.project, &self.store, QUICK_ENTRIES)?;
            Some(Self { snapshot: SourceSnapshot::of(files, digest), ..self })
        };
        tokio::task::spawn_blocking(look).await.ok()?
    }
}

/// A project's source files and their folders. Nothing if there are too many files, or more than
/// `max_entries` of both.
fn list(project: &Path, store: &Path, max_entries: usize) -> Option<Vec<ListedFile>> {
    let in_repository = Git(project).is_in_repository();
    let mut found = walk(project, store, in_repository, max_entries)?;
    if !in_repository {
        return Some(found);
    }
    // The repository around it may ignore the whole project.
    if found.iter().all(|it| it.metadata.is_dir() || it.metadata.len() == 0) {
        found = walk(project, store, false, max_entries)?;
    }
    // What is tracked is source, whatever .gitignore says.
    let tracked = Git(project).tracked_but_ignored().into_iter();
    found.extend(tracked.filter(|name| name != FILE && !is_part(name)).filter_map(|name| {
        let path = project.join(&name);
        Some(ListedFile { metadata: path.metadata().ok().filter(Metadata::is_file)?, name, path })
    }));
    Some(found)
}

fn walk(
    project: &Path,
    store: &Path,
    in_repository: bool,
    max_entries: usize,
) -> Option<Vec<ListedFile>> {
    let store = dunce::canonicalize(store).unwrap_or_else(|_| store.to_owned());
    let mut walk = WalkBuilder::new(project);
    // Only .gitignore counts, since the other lists differ between machines.
    walk.standard_filters(false).git_ignore(true).follow_links(true);
    walk.parents(in_repository).require_git(in_repository);
    walk.filter_entry(move |entry| entry.path() != store && is_source(entry));
    let (mut files, mut folders) = (Vec::new(), 0);
    for (seen, entry) in walk.build().enumerate() {
        if seen > max_entries || files.len() - folders > MAX_FILES {
            return None;
        }
        // A broken link, or a file that has just gone, is no part of the source.
        let Ok(entry) = entry else { continue };
        let Some(metadata) = entry.metadata().ok().filter(|it| it.is_file() || it.is_dir()) else {
            continue;
        };
        folders += usize::from(metadata.is_dir());
        let parts = entry.path().strip_prefix(project).into_iter().flatten();
        let name = parts.map(|part| part.to_string_lossy()).collect::<Vec<_>>().join("/");
        files.push(ListedFile { name, path: entry.into_path(), metadata });
    }
    Some(files)
}

fn is_source(entry: &DirEntry) -> bool {
    let (name, path) = (entry.file_name().to_string_lossy(), entry.path());
    if entry.file_type().is_some_and(|kind| kind.is_dir()) {
        let has = |dir: &Path, names: &[&str]| names.iter().any(|name| dir.join(name).exists());
        let tops_package =
            || entry.depth() == 1 || path.parent().is_some_and(|it| has(it, MANIFESTS));
        let is_output = OUTPUT.contains(&&*name) && tops_package();
        return !(name.starts_with('.')
            || (entry.depth() == 1 && name == FOLDER)
            || DEPENDENCIES.contains(&&*name)
            || is_output
            || has(path, MARKERS));
    }
    // The ledger has a version of its own, which a comment does not change. In a worktree, `.git`
    // is a file with a path of this machine.
    let is_apart = (entry.depth() == 1 && name == FILE) || name == ".git";
    !(is_apart
        || LEFT_OUT_STARTS.iter().any(|start| name.starts_with(start))
        || LEFT_OUT_ENDS.iter().any(|end| name.ends_with(end)))
}

fn hash(path: &Path) -> Option<String> {
    let read = || {
        let Some((head, rest)) = head(path)? else { return Ok(None) };
        std::io::Result::Ok(Some(short(
            blake3::Hasher::new().update(&head).update_reader(rest)?.finalize(),
        )))
    };
    read().unwrap_or_else(|cause| Some(cause.kind().to_string()))
}

/// The start of a file, and the rest. Nothing for one of Loop's own reports, nor for an empty file,
/// which is what a shell makes for one.
fn head(path: &Path) -> std::io::Result<Option<(Vec<u8>, File)>> {
    let (mut file, mut head) = (File::open(path)?, Vec::new());
    file.by_ref().take(256).read_to_end(&mut head)?;
    Ok((!head.is_empty() && !is_report(path, &head)).then_some((head, file)))
}

fn short(hash: blake3::Hash) -> String {
    hash.to_hex()[..HASH_LENGTH].to_owned()
}

fn stamp(metadata: &Metadata) -> FileTimes {
    #[cfg(unix)]
    let changed = {
        use std::os::unix::fs::MetadataExt;
        (metadata.ctime(), metadata.ctime_nsec())
    };
    #[cfg(not(unix))]
    let changed = (0, 0);
    (metadata.modified().ok(), changed)
}

pub(crate) fn differing<T: PartialEq>(
    a: &BTreeMap<String, T>,
    b: &BTreeMap<String, T>,
) -> BTreeSet<String> {
    a.keys().chain(b.keys()).filter(|name| a.get(*name) != b.get(*name)).cloned().collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_source_is_hashed() {
        let source =
            [".babelrc", ".gitignore", "index.html", "src/build/plan.js", "web/package.json"];
        let others = [
            ".env.local",
            ".idea/a.xml",
            "certs/dev.pem",
            "dist/app.js",
            "env/pyvenv.cfg",
            "loop.toml",
            "notes.tmp",
            "server.log",
            "store/ledger.db",
            "web/build/app.js",
            "web/node_modules/a/b.js",
        ];
        let dir = tempfile::tempdir().unwrap();
        let project = dunce::canonicalize(dir.path()).unwrap();
        for name in source.iter().chain(&others) {
            std::fs::create_dir_all(project.join(name).parent().unwrap()).unwrap();
            std::fs::write(project.join(name), "*.tmp").unwrap();
        }
        let snapshot =
            SourceSnapshot::take(&project, &project.join("store"), &SourceSnapshot::default())
                .unwrap();
        assert_eq!(snapshot.source.0.keys().collect::<Vec<_>>(), source);
    }

    #[tokio::test]
    async fn a_glance_sees_edits_and_neither_rewrites_nor_reports() {
        let dir = tempfile::tempdir().unwrap();
        let is_changed_by = async |name: &str, content: &str| {
            let glance = QuickSnapshot::take(dir.path(), Path::new("store")).await.unwrap();
            std::fs::write(dir.path().join(name), content).unwrap();
            let versions = glance.versions().await;
            versions[0] != versions[1]
        };
        assert!(is_changed_by("app.js", "one").await);
        assert!(!is_changed_by("app.js", "one").await);
        assert!(is_changed_by("large.js", &"x".repeat(2 * QUICK_BYTES as usize)).await);
        assert!(!is_changed_by("out.json", r#"{"schema_version": 1, "loop_id": "a"}"#).await);
        assert!(list(dir.path(), Path::new("store"), 2).is_none());
    }

    #[test]
    fn an_address_finds_its_file() {
        let files = ["index.html", "docs/index.html", "public/logo one.svg", "src/cart.js"];
        let source = SourceHashes(files.map(|name| (name.to_owned(), String::new())).into());
        for (address, file) in [
            ("http://localhost:3000/", Some("index.html")),
            ("http://localhost:3000/docs/?page=2", Some("docs/index.html")),
            ("http://localhost:3000/logo%20one.svg", Some("public/logo one.svg")),
            ("http://localhost:3000/shop/src/cart.js?t=1", Some("src/cart.js")),
            ("file:///shop/src/cart.js", Some("src/cart.js")),
            ("http://localhost:3000/art.js", None),
        ] {
            assert_eq!(source.file_at(address).as_deref(), file, "{address}");
        }
    }
}
