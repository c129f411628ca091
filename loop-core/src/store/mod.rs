//! The store: a folder of JSON files and recordings for each loop.
//!
//! ```text
//! loops/<id>/loop.json       what to record and judge; written once
//! loops/<id>/lock            locked by the process that is running the loop
//! loops/<id>/<n>/run.json    the report of iteration n; without it, the folder is a remnant
//! loops/<id>/<n>/…           its video, timeline, screenshots, text index and proof
//! loops/<id>/monitor.json    a monitor's report so far; its n-th event is kept as run n
//! loops/<id>/events.jsonl    a monitor's events
//! ```
//!
//! Readers take no lock: every file is written atomically, and `run.json` last.

pub(crate) mod database;
mod entry;
pub(crate) mod file;
pub(crate) mod id;

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

pub(crate) use entry::{Entry, Lease, Run};

use crate::{Error, Result};

#[derive(Debug, Clone)]
pub(crate) struct Store {
    root: PathBuf,
}

impl Store {
    /// The store in a folder, which is created when something is first stored.
    pub(crate) fn open(dir: &Path) -> Result<Self> {
        let refuse = |why: &str| {
            let hint = "Give --store or LOOP_STORE a folder. It is created if it is missing.";
            Error::input("invalid_store", format!("the store {dir:?} {why}"), hint)
        };
        let root = std::path::absolute(dir).map_err(|_| refuse("is not a path"))?;
        if root.exists() && !root.is_dir() {
            return Err(refuse("is not a folder"));
        }
        if root.to_str().is_none() {
            return Err(refuse("has a name that is not UTF-8, which reports cannot hold"));
        }
        Ok(Self { root })
    }

    /// `LOOP_STORE`, or else a folder in the user's data directory.
    pub(crate) fn default_dir() -> Result<PathBuf> {
        let chosen = std::env::var_os("LOOP_STORE").filter(|dir| !dir.is_empty());
        chosen.map(PathBuf::from).or_else(|| Some(dirs::data_local_dir()?.join("loop"))).ok_or_else(
            || {
                let message = "this user has no data directory to keep the store in";
                Error::environment("invalid_store", message, "Give --store or LOOP_STORE a folder.")
            },
        )
    }

    pub(crate) fn root(&self) -> &Path {
        &self.root
    }

    /// Makes an empty entry with a new id.
    pub(crate) async fn create(&self) -> Result<Lease> {
        let loops = self.loops();
        file::create_private_dir(&loops, true).map_err(Error::io("create", &loops))?;
        loop {
            let entry = self.entry(&id::generate());
            match file::create_private_dir(entry.dir(), false) {
                Ok(()) => return entry.lease().await,
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::io("create", entry.dir())(cause)),
            }
        }
    }

    /// The entry with this id, or the only one whose id starts with it.
    pub(crate) fn find(&self, typed: &str) -> Result<Entry> {
        Ok(self.entry(id::resolve(typed, &self.ids()?)?))
    }

    pub(crate) fn entries(&self) -> Result<Vec<Entry>> {
        Ok(self.ids()?.iter().map(|id| self.entry(id)).collect())
    }

    /// Anything else in the folder is not Loop's, and is never listed or removed.
    fn ids(&self) -> Result<Vec<String>> {
        let loops = self.loops();
        let children = match std::fs::read_dir(&loops) {
            Err(cause) if cause.kind() == ErrorKind::NotFound => return Ok(Vec::new()),
            children => children.map_err(Error::io("read", &loops))?,
        };
        let mut ids: Vec<_> = (children.flatten())
            .filter(|child| child.file_type().is_ok_and(|kind| kind.is_dir()))
            .filter_map(|child| child.file_name().into_string().ok())
            .filter(|name| id::is_valid(name))
            .collect();
        ids.sort();
        Ok(ids)
    }

    /// The id must be one of the store's own, and not one that was typed.
    pub(crate) fn entry(&self, id: &str) -> Entry {
        Entry::new(id, self.loops().join(id))
    }

    fn loops(&self) -> PathBuf {
        self.root.join("loops")
    }
}
