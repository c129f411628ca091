//! Paths in the database start from the store.

use std::path::{Component, Path, PathBuf};

use crate::report::Replay;
use crate::store::Store;

/// Makes the paths of a replay start from the store, so that the store can move. A path that is
/// not in the store is dropped.
pub(crate) fn stow(replay: &mut Replay, store: &Store) {
    replay.relocate(|path| path.strip_prefix(store.root()).ok().map(Path::to_owned));
}

/// Undoes [`stow`].
pub(crate) fn unstow(replay: &mut Replay, store: &Store) {
    replay.relocate(|path| locate(path, store));
}

/// The file at a path from the store, unless it has been removed or would be outside.
pub(crate) fn locate(path: &Path, store: &Store) -> Option<PathBuf> {
    let is_inside = path.components().all(|part| matches!(part, Component::Normal(_)));
    Some(store.root().join(path)).filter(|path| is_inside && path.exists())
}
