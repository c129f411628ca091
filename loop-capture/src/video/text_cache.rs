//! The text of every frame of a file. It is read once and kept in the user's cache, under the
//! hash of the file's content, as a stream of bincode records followed by their checksum.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Take, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use crate::ocr::{Engine, PictureText};
use crate::{Error, tools};

/// Raise it when the records, or what is read from the same pixels, change.
const VERSION: u32 = 2;
/// An entry that has not been used for this long is removed.
const UNUSED: Duration = Duration::from_secs(30 * 86_400);
const CHECKSUM: u64 = blake3::OUT_LEN as u64;

pub(super) struct TextCache {
    records: BufReader<Take<File>>,
}

/// A file's text that is being written. A cache that cannot be written costs only time.
pub(super) struct Draft {
    /// Its file, and where that belongs.
    out: Option<(BufWriter<NamedTempFile>, PathBuf)>,
    checksum: blake3::Hasher,
}

impl TextCache {
    /// That of a file as an engine reads it, or else a draft of it.
    pub(super) async fn of(path: &Path, engine: &dyn Engine) -> Result<Result<Self, Draft>, Error> {
        let entry = entry(path, engine).await?;
        if let Some(records) = entry.as_deref().and_then(|entry| open(entry).ok()) {
            return Ok(Ok(Self { records }));
        }
        let out =
            entry.and_then(|entry| Some((BufWriter::new(scratch_beside(&entry).ok()?), entry)));
        Ok(Err(Draft { out, checksum: blake3::Hasher::new() }))
    }

    pub(super) fn next(&mut self) -> Result<Option<PictureText>, Error> {
        if self.records.fill_buf().map_err(failed)?.is_empty() {
            return Ok(None);
        }
        let page = bincode::decode_from_std_read(&mut self.records, bincode::config::standard());
        page.map(Some).map_err(|cause| failed(io::Error::other(cause)))
    }
}

impl Draft {
    pub(super) fn write(&mut self, page: &PictureText) {
        let record = bincode::encode_to_vec(page, bincode::config::standard()).ok();
        self.checksum.update(record.as_deref().unwrap_or_default());
        self.out.take_if(|(out, _)| record.is_none_or(|it| out.write_all(&it).is_err()));
    }

    pub(super) fn finish(self) {
        let Some((mut out, entry)) = self.out else { return };
        if let (Ok(()), Ok(file)) =
            (out.write_all(self.checksum.finalize().as_bytes()), out.into_inner())
        {
            let _ = file.persist(entry);
        }
    }
}

/// Where the text of a file's present content belongs, if the user has a cache.
async fn entry(path: &Path, engine: &dyn Engine) -> Result<Option<PathBuf>, Error> {
    let Ok(cache) = tools::cache_dir() else { return Ok(None) };
    let reader = format!("{} {VERSION} {}\0", env!("CARGO_PKG_VERSION"), engine.identity());
    let file = File::open(path);
    let hash = tokio::task::spawn_blocking(move || {
        Ok(blake3::Hasher::new().update(reader.as_bytes()).update_reader(file?)?.finalize())
    });
    let hash: io::Result<_> = hash.await.map_err(|_| Error::interrupted())?;
    let hash = hash.map_err(|cause| Error::io("read", path, &cause))?;
    Ok(Some(cache.join("transcripts").join(hash.to_hex().as_str())))
}

/// The records of an entry, if they match their checksum.
fn open(entry: &Path) -> io::Result<BufReader<Take<File>>> {
    let mut file = File::open(entry)?;
    let length = file.metadata()?.len().saturating_sub(CHECKSUM);
    let found = blake3::Hasher::new().update_reader((&file).take(length))?.finalize();
    let mut stored = [0; blake3::OUT_LEN];
    file.read_exact(&mut stored)?;
    if found != stored {
        return Err(io::ErrorKind::InvalidData.into());
    }
    // This marks it as used. If it cannot be marked, it is only read anew sooner.
    let _ = file.set_modified(SystemTime::now());
    file.rewind()?;
    Ok(BufReader::new(file.take(length)))
}

/// Starts a new entry, and clears out old ones.
fn scratch_beside(entry: &Path) -> io::Result<NamedTempFile> {
    let dir = entry.parent().unwrap_or(entry);
    fs::create_dir_all(dir)?;
    for other in fs::read_dir(dir)?.flatten() {
        let used = other.metadata().and_then(|metadata| metadata.modified());
        if used.is_ok_and(|used| used.elapsed().is_ok_and(|age| age > UNUSED)) {
            // Another process may have been first.
            let _ = fs::remove_file(other.path());
        }
    }
    NamedTempFile::new_in(dir)
}

fn failed(cause: io::Error) -> Error {
    let message = format!("could not read the cached text of the frames: {cause}");
    Error::environment("io", message, "Remove `transcripts` from the cache.")
}
