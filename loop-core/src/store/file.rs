//! Files that are whole or absent, whenever the process dies.

use std::fs::{self, File};
use std::io::{self, BufWriter, Write};
use std::path::Path;

use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use walkdir::WalkDir;

use crate::{Error, Result};

/// The version of the store's files that this build writes, and the newest that it reads.
const FORMAT: u32 = 1;

#[derive(Serialize)]
struct Versioned<'a, T> {
    format: u32,
    #[serde(flatten)]
    content: &'a T,
}

#[derive(Deserialize)]
struct FormatOnly {
    format: u32,
}

/// Replaces a file in one step, with one that only its owner can read.
pub(crate) fn write_atomically(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    replace(path, tempfile::Builder::new(), fill).map_err(Error::io("write", path))
}

/// Like [`write_atomically`], with the usual permissions: for a file that the user asked for.
pub(crate) fn export(
    path: &Path,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> Result<()> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
    replace(path, builder, fill).map_err(Error::io("write", path))
}

fn replace(
    path: &Path,
    mut builder: tempfile::Builder<'_, '_>,
    fill: impl FnOnce(&mut dyn Write) -> io::Result<()>,
) -> io::Result<()> {
    let dir = path.parent().unwrap_or(path);
    let mut draft = builder.prefix(".draft-").tempfile_in(dir)?;
    let mut writer = BufWriter::new(draft.as_file_mut());
    fill(&mut writer)?;
    writer.into_inner()?.sync_all()?;
    draft.persist(path)?;
    sync(dir);
    Ok(())
}

/// Gives a file that never changes a second name, or a copy where the file system cannot.
pub(crate) fn share(from: &Path, to: &Path) -> Result<()> {
    let shared = fs::hard_link(from, to).or_else(|_| fs::copy(from, to).map(drop));
    shared.map_err(Error::io("copy", from))
}

/// Makes a file, or the names in a folder, survive a power cut, where the platform can.
pub(super) fn sync(path: &Path) {
    let _ = File::open(path).and_then(|file| file.sync_all());
}

/// Stores an object, with the format's version.
pub(crate) fn write_json(path: &Path, content: &impl Serialize) -> Result<()> {
    write_atomically(path, |out| {
        serde_json::to_writer_pretty(&mut *out, &Versioned { format: FORMAT, content })?;
        writeln!(out)
    })
}

/// Reads what [`write_json`] stored.
pub(crate) fn read_json<T: DeserializeOwned>(path: &Path) -> Result<T> {
    let bytes = fs::read(path).map_err(Error::io("read", path))?;
    let FormatOnly { format } = serde_json::from_slice(&bytes).map_err(|e| damaged(path, e))?;
    if format > FORMAT {
        return Err(Error::input(
            "store_too_new",
            format!("{} has format {format}, and this Loop reads up to {FORMAT}", path.display()),
            "Update Loop, or use another store with --store.",
        ));
    }
    serde_json::from_slice(&bytes).map_err(|e| damaged(path, e))
}

pub(crate) fn damaged(path: &Path, cause: impl std::fmt::Display) -> Error {
    Error::environment(
        "store_damaged",
        format!("{} is damaged: {cause}", path.display()),
        "Start a new loop. `loop prune ID` removes this one; the others are not affected.",
    )
}

/// Creates a folder that only its owner can enter. With `parents`, it may already be there.
pub(crate) fn create_private_dir(path: &Path, parents: bool) -> io::Result<()> {
    let mut builder = fs::DirBuilder::new();
    #[cfg(unix)]
    std::os::unix::fs::DirBuilderExt::mode(&mut builder, 0o700);
    builder.recursive(parents).create(path)
}

/// The size of the files under a folder. Links are not followed.
pub(crate) fn size(dir: &Path) -> u64 {
    let entries = WalkDir::new(dir).into_iter().flatten();
    entries.filter_map(|it| it.metadata().ok()).filter(|it| !it.is_dir()).map(|it| it.len()).sum()
}
