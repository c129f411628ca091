//! Pictures on disk, in the order in which they came.

use std::fs::File;
use std::io::{self, Cursor, Read, Seek, SeekFrom, Write};
use std::path::Path;
use std::sync::{Arc, Mutex};

use image::{ImageFormat, ImageReader};

use crate::lock::lock;

/// Where a picture is in the spool.
#[derive(Debug, Clone, Copy)]
pub(super) struct Entry {
    pub(super) t: f64,
    pub(super) size: (u32, u32),
    offset: u64,
    length: usize,
}

/// A file with no name, which the system deletes with the last clone, or if the program dies.
#[derive(Debug, Clone)]
pub(super) struct Spool(Arc<Mutex<File>>);

impl Spool {
    pub(super) fn new(dir: &Path) -> io::Result<Self> {
        std::fs::create_dir_all(dir)?;
        Ok(Self(Arc::new(Mutex::new(tempfile::tempfile_in(dir)?))))
    }

    pub(super) fn append(&self, t: f64, jpeg: &[u8]) -> io::Result<Entry> {
        let reader = ImageReader::with_format(Cursor::new(jpeg), ImageFormat::Jpeg);
        let size = reader.into_dimensions().map_err(io::Error::other)?;
        let mut file = lock(&self.0);
        let offset = file.seek(SeekFrom::End(0))?;
        file.write_all(jpeg)?;
        Ok(Entry { t, size, offset, length: jpeg.len() })
    }

    pub(super) fn read(&self, entry: &Entry) -> io::Result<Vec<u8>> {
        let mut jpeg = vec![0; entry.length];
        let mut file = lock(&self.0);
        file.seek(SeekFrom::Start(entry.offset))?;
        file.read_exact(&mut jpeg)?;
        Ok(jpeg)
    }
}
