//! Writes a timeline while it is recorded.

use std::fs::File;
use std::io::{self, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use flate2::Compression;
use flate2::read::GzDecoder;
use flate2::write::GzEncoder;
use loop_capture::{Recording, Reel};
use loop_eval::{Needs, Observation};
use serde::Serialize;

use super::masking::Masker;
use super::reader::{FILE, Timeline, lines};
use super::wire::{self, Header, Holds, Line};
use super::{decode, encode, pictures};
use crate::spec::secrets::Secrets;
use crate::store::file;
use crate::{Error, Result};

/// A timeline that needs more room than this is not kept, so that no page can fill the disk.
const MAX_BYTES: u64 = 512 << 20;
/// How many lines pass between two looks at the size.
const WEIGHED_EVERY: u64 = 64;

/// It keeps nothing in memory but the last picture.
pub(crate) struct TimelineWriter {
    dir: PathBuf,
    holds: Holds,
    /// Secrets are known only once the recording ends, so until then lines go to a file without a
    /// name, which cannot outlive the process.
    spill: io::Result<Spill>,
    /// Nothing if they are not wanted, or have been given up.
    pictures: Option<pictures::PictureWriter>,
}

/// Compressed lines in a file without a name.
struct Spill {
    out: BufWriter<GzEncoder<File>>,
    lines: u64,
}

impl TimelineWriter {
    /// Begins the timeline of a recording that holds what is in `holds`.
    pub(crate) fn new(dir: &Path, holds: &Needs) -> Self {
        let Needs { selectors, geometry, pixels, text, sound, levels, .. } = holds.clone();
        Self {
            dir: dir.to_owned(),
            holds: Holds { selectors, geometry, pixels, text, sound, levels },
            spill: Spill::new(dir),
            pictures: pixels.then(|| pictures::PictureWriter::new(dir).ok()).flatten(),
        }
    }

    pub(crate) fn observe(&mut self, observation: &Observation) {
        let Ok(spill) = &mut self.spill else { return };
        let line = encode::line(observation.clone(), |picture| {
            let kept = self.pictures.as_mut()?.push(picture).ok();
            self.pictures.take_if(|_| kept.is_none());
            kept
        });
        if let Err(cause) = spill.push(&line) {
            self.spill = Err(cause);
        }
    }

    /// Stores it, without the secrets.
    pub(crate) fn finish(self, recorded: &Recording, secrets: &Secrets) -> Result<Timeline> {
        let Self { dir, mut holds, spill, pictures } = self;
        let path = dir.join(FILE);
        let masked = spill.and_then(|spill| spill.masked(&dir, secrets));
        let (spill, masked) = masked.map_err(Error::io("write", &path))?;
        holds.pixels = pictures.is_some_and(|pictures| pictures.finish().is_ok());
        secrets.mask_all(&mut holds.selectors);
        let mut names: Vec<_> = secrets.iter().map(|it| secrets.name(it).to_owned()).collect();
        names.sort();
        names.dedup();
        let header = Header {
            timeline: wire::VERSION,
            lines: spill.lines,
            duration: recorded.duration,
            holds,
            notes: recorded.notes.iter().map(|note| secrets.mask(note)).collect(),
            secrets: names,
            masked,
            reel: recorded.stills.reel().map(reel),
        };
        // Two gzip streams in a row are one, so the lines need not be compressed again.
        file::write_atomically(&path, |out| {
            let mut first = BufWriter::new(GzEncoder::new(&mut *out, Compression::fast()));
            write_line(&mut first, &header)?;
            first.into_inner().map_err(io::IntoInnerError::into_error)?.finish()?;
            io::copy(&mut spill.close()?, out).map(drop)
        })?;
        Ok(Timeline { dir, header, secrets: secrets.clone() })
    }
}

impl Spill {
    fn new(dir: &Path) -> io::Result<Self> {
        let out = GzEncoder::new(tempfile::tempfile_in(dir)?, Compression::fast());
        Ok(Self { out: BufWriter::new(out), lines: 0 })
    }

    fn push(&mut self, line: &Line) -> io::Result<()> {
        self.lines += 1;
        if self.lines.is_multiple_of(WEIGHED_EVERY)
            && self.out.get_ref().get_ref().metadata()?.len() > MAX_BYTES
        {
            return Err(io::Error::other(format!("it is larger than {} MB", MAX_BYTES >> 20)));
        }
        write_line(&mut self.out, line)
    }

    /// The file, at its start.
    fn close(self) -> io::Result<File> {
        let mut file = self.out.into_inner()?.finish()?;
        file.rewind()?;
        Ok(file)
    }

    /// The same lines without the secrets, and the names of those that were in them.
    fn masked(self, dir: &Path, secrets: &Secrets) -> io::Result<(Self, Vec<String>)> {
        if secrets.iter().next().is_none() {
            return Ok((self, Vec::new()));
        }
        let (mut file, mut masker) = (self.close()?, Masker::new(secrets));
        for line in lines(BufReader::new(GzDecoder::new(&file))) {
            if let Observation::Frame(frame) = decode::observation(line?, None, &[]) {
                masker.learn(&frame);
            }
        }
        file.rewind()?;
        let mut masked = Self::new(dir)?;
        for line in lines(BufReader::new(GzDecoder::new(&file))) {
            let mut line = line?;
            line.texts().into_iter().for_each(|text| *text = masker.mask(text));
            masked.push(&line)?;
        }
        Ok((masked, masker.used.into_iter().collect()))
    }
}

fn write_line(out: &mut impl Write, line: &impl Serialize) -> io::Result<()> {
    serde_json::to_writer(&mut *out, line)?;
    out.write_all(b"\n")
}

fn reel(Reel { times, size, scale, unpictured, original }: Reel) -> wire::Reel {
    let exact = |times: Vec<f64>| times.iter().map(|t| (t * 1e6).round() as u64).collect();
    let complete = unpictured.as_ref().is_some_and(Vec::is_empty);
    let (microseconds, unpictured) = (exact(times), unpictured.map(exact));
    let original = original.and_then(|path| Some(path.file_name()?.to_str()?.to_owned()));
    wire::Reel { microseconds, size, scale, complete, unpictured, original }
}
