//! The folder of a loop, a check or a draft: its lock, and how another process sees and stops it.

use std::fs::{self, File, TryLockError};
use std::path::{Path, PathBuf};
use std::time::Duration;

use super::{file, id};
use crate::{Error, Result};

const LOCK: &str = "lock";
const STOP: &str = "stop";

/// How often one process looks for what another has done.
const POLL: Duration = Duration::from_millis(100);
/// [`RunFolder::is_busy`] holds the lock for an instant, which must not turn a run away.
const LOCK_ATTEMPTS: usize = 10;
const LOCK_PAUSE: Duration = Duration::from_millis(25);

/// What a folder with an id holds.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum RunKind {
    /// Also a capture, a look, a review, a match or a monitor.
    Loop,
    Check,
    Draft,
}

impl RunKind {
    /// Where those of this kind are in a store.
    pub(super) fn parent(self, store: &Path) -> PathBuf {
        store.join(match self {
            Self::Loop => "loops",
            Self::Check => "checks",
            Self::Draft => "drafts",
        })
    }
}

/// It need not exist: a check's report outlasts its evidence.
#[derive(Debug, Clone)]
pub(crate) struct RunFolder {
    kind: RunKind,
    id: String,
    dir: PathBuf,
}

/// The right to write in a folder. The operating system takes it back if the process dies.
#[derive(Debug)]
pub(crate) struct RunLock {
    _file: File,
}

impl RunFolder {
    pub(super) fn new(store: &Path, kind: RunKind, id: &str) -> Self {
        Self { kind, id: id.to_owned(), dir: kind.parent(store).join(id) }
    }

    pub(crate) fn kind(&self) -> RunKind {
        self.kind
    }

    pub(crate) fn id(&self) -> &str {
        &self.id
    }

    pub(crate) fn dir(&self) -> &Path {
        &self.dir
    }

    pub(crate) fn size(&self) -> u64 {
        file::size(&self.dir)
    }

    /// Whether a process holds its lock.
    pub(crate) fn is_busy(&self) -> bool {
        File::open(self.dir.join(LOCK))
            .is_ok_and(|lock| matches!(lock.try_lock_shared(), Err(TryLockError::WouldBlock)))
    }

    /// Waits until no process does.
    pub(crate) async fn until_idle(&self) {
        while self.is_busy() {
            tokio::time::sleep(POLL).await;
        }
    }

    /// Takes its lock, and forgets that an earlier run was asked to stop.
    pub(crate) async fn lock(&self) -> Result<RunLock> {
        let (path, stop) = (self.dir.join(LOCK), self.dir.join(STOP));
        let opened = File::options().create(true).truncate(false).write(true).open(&path);
        let file = opened.map_err(Error::io("open", &path))?;
        for _ in 0..LOCK_ATTEMPTS {
            match file.try_lock() {
                Ok(()) => {
                    if stop.exists() {
                        fs::remove_file(&stop).map_err(Error::io("remove", &stop))?;
                    }
                    return Ok(RunLock { _file: file });
                }
                Err(TryLockError::WouldBlock) => tokio::time::sleep(LOCK_PAUSE).await,
                Err(TryLockError::Error(cause)) => return Err(Error::io("lock", &path)(cause)),
            }
        }
        Err(Error::input(
            "loop_busy",
            format!("loop {} is already running", self.id),
            format!("Wait for that run to end; `loop status {}` then shows its report.", self.id),
        ))
    }

    /// Asks the process that holds its lock to stop, and says whether there is one.
    pub(crate) fn ask_to_stop(&self) -> Result<bool> {
        let (request, is_busy) = (self.dir.join(STOP), self.is_busy());
        if is_busy {
            fs::write(&request, "").map_err(Error::io("write", &request))?;
        }
        Ok(is_busy)
    }

    /// Asks until no process holds its lock, since a run that is just starting clears the request.
    pub(crate) async fn stop(&self) -> Result<()> {
        while self.ask_to_stop()? {
            tokio::time::sleep(POLL).await;
        }
        Ok(())
    }

    /// Waits until a process asks for a stop.
    pub(crate) async fn until_asked_to_stop(&self) {
        while !self.dir.join(STOP).exists() {
            tokio::time::sleep(POLL).await;
        }
    }

    /// Removes it, unless a process holds its lock. Says whether it is gone.
    pub(crate) async fn remove(&self) -> Result<bool> {
        // The ids of checks and drafts come from a database, which may be someone else's.
        if !id::is_valid(&self.id) {
            return Ok(true);
        }
        match self.lock().await {
            Ok(_lock) => {
                fs::remove_dir_all(&self.dir).map(|()| true).map_err(Error::io("remove", &self.dir))
            }
            Err(_) if self.is_busy() => Ok(false),
            Err(_) if !self.dir.exists() => Ok(true),
            Err(error) => Err(error),
        }
    }
}
