//! Where a store is, and the folders in it.

use std::io::ErrorKind;
use std::path::{Path, PathBuf};

use super::folder::{RunFolder, RunKind, RunLock};
use super::loops::{Lease, StoredLoop};
use super::{file, id};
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

    /// Makes an empty folder with a new id, and takes its lock.
    pub(crate) async fn create(&self, kind: RunKind) -> Result<(RunFolder, RunLock)> {
        let parent = kind.parent(&self.root);
        file::create_private_dir(&parent, true).map_err(Error::io("create", &parent))?;
        loop {
            let folder = self.folder(kind, &id::generate());
            match file::create_private_dir(folder.dir(), false) {
                Ok(()) => return folder.lock().await.map(|lock| (folder, lock)),
                Err(cause) if cause.kind() == ErrorKind::AlreadyExists => {}
                Err(cause) => return Err(Error::io("create", folder.dir())(cause)),
            }
        }
    }

    /// The id must be one of the store's own, and not one that was typed.
    pub(crate) fn folder(&self, kind: RunKind, id: &str) -> RunFolder {
        RunFolder::new(&self.root, kind, id)
    }

    pub(crate) async fn create_loop(&self) -> Result<Lease> {
        let (folder, lock) = self.create(RunKind::Loop).await?;
        Ok(Lease::new(StoredLoop(folder), lock))
    }

    /// The loop with this id, or the only one whose id starts with it.
    pub(crate) fn find(&self, typed: &str) -> Result<StoredLoop> {
        Ok(self.stored_loop(id::resolve(typed, &self.loop_ids()?)?))
    }

    /// The id must be one of the store's own.
    pub(crate) fn stored_loop(&self, id: &str) -> StoredLoop {
        StoredLoop(self.folder(RunKind::Loop, id))
    }

    /// Anything else in the folder is not Loop's, and is never listed or removed.
    pub(crate) fn loop_ids(&self) -> Result<Vec<String>> {
        let loops = RunKind::Loop.parent(&self.root);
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
}
