//! The text of every frame of a file. It is read once and kept in the user's cache, under the
//! hash of the file's content, as a stream of bincode records followed by their checksum.

use std::fs::{self, File};
use std::io::{self, BufRead, BufReader, BufWriter, Read, Seek, Take, Write};
use std::path::{Path, PathBuf};
use std::time::{Duration, SystemTime};

use tempfile::NamedTempFile;

use super::decoder::{Decoder, Output};
use super::source::Source;
use crate::ocr::{self, Engine, Page, Raster, Reader};
use crate::{Error, tools};

/// Raise it when the records, or what is read from the same pixels, change.
const VERSION: u32 = 1;
/// An entry that has not been used for this long is removed.
const UNUSED: Duration = Duration::from_secs(30 * 86_400);
const CHECKSUM: u64 = blake3::OUT_LEN as u64;

pub(super) struct Transcript {
    records: BufReader<Take<File>>,
    note: String,
}

impl Transcript {
    pub(super) async fn of(source: &Source) -> Result<Self, Error> {
        let engine = ocr::engine().await?;
        let note = engine.note();
        let entry = entry(&source.path, engine.as_ref()).await?;
        if let Some(records) = entry.as_deref().and_then(|entry| open(entry).ok()) {
            return Ok(Self { records, note });
        }
        // A cache that cannot be written costs only time.
        let in_cache = entry.as_deref().and_then(|entry| scratch_beside(entry).ok());
        let scratch = in_cache.map_or_else(NamedTempFile::new, Ok).map_err(failed)?;
        let size = ocr::reading_size(source.size);
        let decoder = Decoder::start(source, Output::Yuv(size.0, size.1)).await?;
        transcribe(decoder, Reader::new(engine), size, scratch.as_file()).await?;
        let records = open(scratch.path()).map_err(failed)?;
        if let Some(entry) = entry {
            let _ = scratch.persist(entry);
        }
        Ok(Self { records, note })
    }

    /// Says which engine read it.
    pub(super) fn note(&self) -> String {
        self.note.clone()
    }

    pub(super) fn next(&mut self) -> Result<Option<Page>, Error> {
        if self.records.fill_buf().map_err(failed)?.is_empty() {
            return Ok(None);
        }
        let page = bincode::decode_from_std_read(&mut self.records, bincode::config::standard());
        page.map(Some).map_err(|cause| failed(io::Error::other(cause)))
    }
}

async fn transcribe(
    mut decoder: Decoder<'_>,
    mut reader: Reader,
    size: (u32, u32),
    file: &File,
) -> Result<(), Error> {
    let (mut out, mut checksum) = (BufWriter::new(file), blake3::Hasher::new());
    let mut write = |pages: Vec<Page>| {
        pages.iter().try_for_each(|page| {
            let record = bincode::encode_to_vec(page, bincode::config::standard());
            let record = record.map_err(io::Error::other)?;
            checksum.update(&record);
            out.write_all(&record)
        })
    };
    while let Some((t, bytes)) = decoder.next(reader.spare_buffer()).await? {
        write(reader.push(t, Raster::from_yuv(size, bytes)).await?).map_err(failed)?;
    }
    write(reader.flush().await?).map_err(failed)?;
    out.write_all(checksum.finalize().as_bytes()).and_then(|()| out.flush()).map_err(failed)
}

/// Where the transcript of a file's present content belongs, if the user has a cache.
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
    let message = format!("could not keep the text that was read from the frames: {cause}");
    Error::environment("io", message, "Check the free disk space.")
}
