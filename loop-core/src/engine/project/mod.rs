//! What Loop reads of the user's project: its source, and what Git says of it.

mod git;
mod own_files;
mod source;

pub(crate) use self::git::Git;
pub(crate) use self::own_files::{FILE, FOLDER, is_part};
pub(crate) use self::source::{QuickSnapshot, SourceHashes, SourceSnapshot, differing};
