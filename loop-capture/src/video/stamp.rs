//! Tells whether a file was written, without touching it, and even if its bytes are the same.

use std::path::Path;
use std::time::{Duration, SystemTime, UNIX_EPOCH};

/// How far apart two writes may be and still get the same time: where a file system keeps
/// fractions of a second, and where it does not.
const FINE: Duration = Duration::from_millis(30);
const COARSE: Duration = Duration::from_millis(2100);

/// What any write to a file changes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Stamp {
    length: u64,
    modified: Option<SystemTime>,
    /// Unlike `modified`, this is never copied from another file, as by `cp -p` or `mv`.
    changed: Option<SystemTime>,
}

impl Stamp {
    /// Nothing, if there is no such file.
    pub fn of(path: &Path) -> Option<Self> {
        let metadata = path.metadata().ok()?;
        #[cfg(unix)]
        let changed = {
            use std::os::unix::fs::MetadataExt;
            let since = Duration::new(metadata.ctime().max(0) as u64, metadata.ctime_nsec() as u32);
            UNIX_EPOCH.checked_add(since)
        };
        #[cfg(not(unix))]
        let changed = metadata.created().ok();
        Some(Self { length: metadata.len(), modified: metadata.modified().ok(), changed })
    }

    /// The same, once enough time has passed for the next write to get another.
    pub async fn settled(path: &Path) -> Option<Self> {
        let stamp = Self::of(path)?;
        if let Some(last) = stamp.modified.max(stamp.changed) {
            let is_fine = last.duration_since(UNIX_EPOCH).is_ok_and(|it| it.subsec_nanos() > 0);
            let tick = if is_fine { FINE } else { COARSE };
            tokio::time::sleep(tick.saturating_sub(last.elapsed().unwrap_or_default())).await;
        }
        Some(stamp)
    }
}
