//! Reads a stored timeline.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use flate2::read::MultiGzDecoder;
use loop_capture::Reel;
use loop_eval::{Needs, Observation};

use super::wire::{self, Header, Line, Version};
use super::{decode, masking, pictures};
use crate::spec::secrets::{MASK, Secrets};
use crate::store::file;
use crate::{Error, Result};

pub(super) const FILE: &str = "timeline.jsonl.gz";

/// A stored timeline.
pub(crate) struct Timeline {
    pub(super) dir: PathBuf,
    pub(super) header: Header,
    /// What is known now of the secrets that were taken out of it.
    pub(super) secrets: Secrets,
}

impl Timeline {
    /// The one in an iteration's folder, if there is one.
    pub(crate) fn open(dir: &Path, secrets: Secrets) -> Result<Option<Self>> {
        let path = dir.join(FILE);
        if !path.try_exists().map_err(Error::io("read", &path))? {
            return Ok(None);
        }
        let (first, _) = begin(&path)?;
        let damaged = |cause| file::damaged(&path, cause);
        let Version { timeline } = serde_json::from_str(&first).map_err(damaged)?;
        if timeline > wire::VERSION {
            let (path, known) = (path.display(), wire::VERSION);
            return Err(Error::input(
                "store_too_new",
                format!("{path} has version {timeline}, and this Loop reads up to {known}"),
                "Update Loop, or record again with `loop start`.",
            ));
        }
        let header = serde_json::from_str(&first).map_err(damaged)?;
        Ok(Some(Self { dir: dir.to_owned(), header, secrets }))
    }

    /// Its observations in order, read one at a time, as a recorder with these `needs` would give
    /// them. Secrets that are known are back in them. Ask [`lack`](Self::lack) what they can answer.
    pub(crate) fn observations(
        &self,
        needs: &Needs,
    ) -> Result<impl Iterator<Item = Result<Observation>> + Send> {
        self.supposing(needs, MASK)
    }

    /// The same, if each [unknown secret](Self::unknown_secrets) were `guess`.
    pub(crate) fn supposing(
        &self,
        needs: &Needs,
        guess: &str,
    ) -> Result<impl Iterator<Item = Result<Observation>> + Send> {
        let (path, album) = (self.dir.join(FILE), self.dir.join(pictures::FILE));
        let holds = &self.header.holds;
        let pictures =
            (needs.pixels && holds.pixels).then(|| pictures::PictureReader::open(&album));
        let mut pictures = pictures.transpose().map_err(|cause| file::damaged(&album, cause))?;
        let place = |selector| needs.selectors.iter().position(|wanted| wanted == selector);
        let selectors: Vec<_> = holds.selectors.iter().map(place).collect();
        let mut lines = lines(begin(&path)?.1);

        let mut left = self.header.lines;
        let mut next = move || {
            let mut line = match (lines.next(), left) {
                (None, 0) => return Ok(None),
                (None, _) => return Err(file::damaged(&path, "it ends early")),
                (Some(line), _) => line.map_err(|cause| file::damaged(&path, cause))?,
            };
            left = left.saturating_sub(1);
            if !self.header.masked.is_empty() {
                let texts = line.texts().into_iter();
                texts.for_each(|text| masking::restore(text, &self.secrets, guess));
            }
            let picture = match (&line, &mut pictures) {
                (Line::Frame(wire::Frame { picture: Some(picture), .. }), Some(pictures)) => {
                    Some(pictures.next(picture).map_err(|cause| file::damaged(&album, cause))?)
                }
                _ => None,
            };
            Ok(Some(decode::observation(line, picture, &selectors)))
        };
        Ok(std::iter::from_fn(move || next().transpose()))
    }

    /// What happened between its frames, with every secret masked. The frames are not parsed.
    pub(crate) fn without_frames(&self) -> Result<impl Iterator<Item = Result<Observation>>> {
        let path = self.dir.join(FILE);
        let is_frame = |line: &String| line.starts_with(r#"{"frame""#);
        let others = begin(&path)?.1.lines().filter(move |it| !it.as_ref().is_ok_and(is_frame));
        Ok(others.map(move |text| {
            let line = text.and_then(|text| Ok(serde_json::from_str::<Line>(&text)?));
            let mut line = line.map_err(|cause| file::damaged(&path, cause))?;
            for text in line.texts() {
                masking::restore(text, &Secrets::default(), MASK);
            }
            Ok(decode::observation(line, None, &[]))
        }))
    }

    /// Why it cannot answer a clause with these needs, if it cannot.
    pub(crate) fn lack(&self, needs: &Needs) -> Option<String> {
        let holds = &self.header.holds;
        let unasked = needs.selectors.iter().find(|it| !holds.selectors.contains(it));
        let lacks = [
            (needs.text && !holds.text, "the text in its pictures was not read"),
            (needs.pixels && !holds.pixels, "the pixels of each frame were not kept"),
            (needs.geometry && !holds.geometry, "places were not followed from frame to frame"),
            (
                needs.sound && !holds.sound || needs.levels && !holds.levels,
                "its sound was not listened to",
            ),
        ];
        let why = unasked.map(|selector| format!("the selector {selector} was not asked for"));
        let why = why.or_else(|| Some(lacks.iter().find(|(is_so, _)| *is_so)?.1.to_owned()))?;
        Some(format!("the recording cannot answer this: {why} when it was made"))
    }

    /// The names of the secrets that were taken out of it.
    pub(crate) fn masked(&self) -> impl Iterator<Item = &str> {
        self.header.masked.iter().map(String::as_str)
    }

    /// Those of them that cannot be put back.
    pub(crate) fn unknown_secrets(&self) -> Vec<&str> {
        self.masked().filter(|name| self.secrets.named(name).is_none()).collect()
    }

    /// The one beside a recording's video, for what holds no secret. Nothing if it cannot be read.
    pub(crate) fn beside(video: &Path) -> Option<Self> {
        Self::open(video.parent()?, Secrets::default()).ok()?
    }

    /// Where its pictures are in its video.
    pub(crate) fn reel(&self) -> Reel {
        let seconds = |times: &Vec<u64>| times.iter().map(|t| *t as f64 / 1e6).collect();
        self.header.reel.as_ref().map_or_else(Reel::default, |reel| Reel {
            times: seconds(&reel.microseconds),
            size: reel.size,
            scale: reel.scale,
            unpictured: reel.unpictured.as_ref().map(seconds),
            original: None,
        })
    }

    /// What its recorder left beside the observations, with this as the video.
    pub(crate) fn recording(&self, video: Option<PathBuf>) -> loop_capture::Recording {
        let Header { duration, notes, secrets, .. } = &self.header;
        let secrets = secrets.iter().filter_map(|name| self.secrets.named(name));
        loop_capture::Recording {
            duration: *duration,
            stills: self.reel().stills(video.clone()),
            video,
            notes: notes.clone(),
            secrets: secrets.map(str::to_owned).collect(),
        }
    }

    /// An exact copy of the file that was recorded, if it was a file and one was kept.
    pub(crate) fn original(&self) -> Option<PathBuf> {
        // A store from elsewhere must not point at other files.
        let name = Path::new(self.header.reel.as_ref()?.original.as_ref()?).file_name()?;
        Some(self.dir.join(name)).filter(|path| path.is_file())
    }

    /// The files that it consists of.
    pub(crate) fn files(&self) -> impl Iterator<Item = PathBuf> {
        let own = [FILE, pictures::FILE].map(|name| self.dir.join(name));
        own.into_iter().filter(|path| path.exists()).chain(self.original())
    }
}

/// The first line of a timeline, and the rest.
pub(super) fn begin(path: &Path) -> Result<(String, impl BufRead + use<>)> {
    let file = File::open(path).map_err(Error::io("read", path))?;
    let (mut first, mut rest) = (String::new(), BufReader::new(MultiGzDecoder::new(file)));
    rest.read_line(&mut first).map_err(|cause| file::damaged(path, cause))?;
    Ok((first, rest))
}

pub(super) fn lines(text: impl BufRead) -> impl Iterator<Item = io::Result<Line>> {
    text.lines().map(|line| Ok(serde_json::from_str(&line?)?))
}
