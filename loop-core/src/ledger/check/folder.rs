//! A check's folder in the store: its evidence, and how other processes see and stop it.

use std::convert::Infallible;
use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use crate::store::{file, id};
use crate::{Cancel, Error, Result};

const LOCK: &str = "lock";
const STOP: &str = "stop";
/// How often one process looks for what another has done.
pub(super) const POLL: Duration = Duration::from_millis(200);
/// How many of a project's checks keep their videos and screenshots.
const KEPT: usize = 30;

/// The folder of a check that this process is running. The operating system drops its lock if the
/// process dies.
pub(super) struct Folder {
    id: String,
    dir: PathBuf,
    _lock: File,
}

impl Folder {
    pub(super) fn new(store: &Path) -> Result<Self> {
        let id = id::generate();
        let dir = dir(store, &id);
        let create = || {
            file::create_private_dir(&dir, true)?;
            let lock = File::create_new(dir.join(LOCK))?;
            lock.lock().map(|()| lock)
        };
        Ok(Self { _lock: create().map_err(Error::io("create", &dir))?, id, dir })
    }

    pub(super) fn id(&self) -> &str {
        &self.id
    }

    pub(super) fn dir(&self) -> &Path {
        &self.dir
    }
}

pub(in crate::ledger) fn dir(store: &Path, id: &str) -> PathBuf {
    store.join("checks").join(id)
}

pub(in crate::ledger) fn is_running(store: &Path, id: &str) -> bool {
    File::open(dir(store, id).join(LOCK))
        .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
}

pub(super) fn ask_to_stop(store: &Path, id: &str) -> Result<()> {
    let path = dir(store, id).join(STOP);
    File::create(&path).map(drop).map_err(Error::io("write", &path))
}

/// Cancels when a process asks the check in `dir` to stop.
pub(super) async fn relay_stop(dir: &Path, cancel: &Cancel) -> Infallible {
    while !dir.join(STOP).exists() {
        tokio::time::sleep(POLL).await;
    }
    cancel.cancel();
    std::future::pending().await
}

/// Removes the evidence of all but the newest of `runs`. Their reports stay.
pub(super) fn clear_old(store: &Path, runs: &[String]) {
    for id in runs.iter().skip(KEPT).filter(|id| id::is_valid(id) && !is_running(store, id)) {
        // Most have gone already, and the next check tries the others again.
        let _ = fs::remove_dir_all(dir(store, id));
    }
}
