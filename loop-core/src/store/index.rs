//! The text index: a line of JSON for each stretch of frames in which a line of text was on screen.

use std::collections::HashMap;
use std::fs::File;
use std::io::{self, BufRead, BufReader, BufWriter, Seek, Write};
use std::path::{Path, PathBuf};

use loop_eval::{Frame, Node, Scene, SceneChange, TextSource};
use serde::{Deserialize, Serialize};

use super::file;
use crate::report::{Place, Sighting, seconds};
use crate::spec::secrets::Secrets;
use crate::{Error, Result};

const FILE: &str = "text.jsonl";

/// An index stops growing here, so that a page which redraws all its text cannot fill the disk.
const MAX_BYTES: usize = 256 << 20;

/// A line that is read again within so many seconds has not been away.
const REREAD: f64 = 0.1;

#[derive(Serialize, Deserialize)]
struct TextSpan {
    text: String,
    start_s: f64,
    end_s: f64,
    frames: u64,
    place: Place,
    /// Whether it may have been read from pixels, and so differently in the next frame.
    #[serde(default, skip_serializing_if = "std::ops::Not::not")]
    is_read: bool,
}

/// A line that is on screen now.
struct ShownLine {
    since_s: f64,
    since_frame: u64,
    place: Place,
}

/// Builds an index while frames stream by. It keeps only the current frame's text in memory.
pub(crate) struct Indexer {
    scene: Scene,
    shown: HashMap<String, ShownLine>,
    frames: u64,
    has_read: bool,
    /// Secrets are known only once the recording ends, so until then spans go to a file without
    /// a name, which cannot outlive the process.
    spill: BufWriter<File>,
    bytes: usize,
    failure: Option<io::Error>,
}

impl Indexer {
    pub(crate) fn new(dir: &Path) -> Result<Self> {
        let spill = tempfile::tempfile_in(dir).map_err(Error::io("write in", dir))?;
        Ok(Self {
            scene: Scene::default(),
            shown: HashMap::new(),
            frames: 0,
            has_read: false,
            spill: BufWriter::new(spill),
            bytes: 0,
            failure: None,
        })
    }

    pub(crate) fn observe(&mut self, frame: &Frame) {
        if !frame.changes.is_empty() && self.bytes < MAX_BYTES {
            self.scene.apply(&frame.changes);
            let is_read =
                |it: &Node| it.text().is_some_and(|it| matches!(it.source, TextSource::Ocr { .. }));
            self.has_read |= frame
                .changes
                .iter()
                .any(|it| matches!(it, SceneChange::Put(node) if is_read(node)));
            let mut now = HashMap::with_capacity(self.shown.len());
            for (text, rect) in self.scene.lines() {
                let new = ShownLine {
                    since_s: frame.t,
                    since_frame: self.frames,
                    place: Place::new(rect),
                };
                let shown = self.shown.remove(&text).unwrap_or(new);
                now.entry(text).or_insert(shown);
            }
            self.end_spans(frame.t);
            self.shown = now;
        }
        self.frames += u64::from(self.bytes < MAX_BYTES);
    }

    /// Writes the index of a recording that ended at `end_s`. Gives a note if it is incomplete.
    pub(crate) fn finish(
        mut self,
        end_s: f64,
        secrets: &Secrets,
        dir: &Path,
    ) -> Result<Option<String>> {
        self.end_spans(end_s);
        let note = (self.bytes >= MAX_BYTES).then(|| {
            format!("The text index is full at {} MB: `search` misses later text.", MAX_BYTES >> 20)
        });
        file::write_atomically(&path(dir), |out| {
            self.failure.map_or(Ok(()), Err)?;
            let mut spill = self.spill.into_inner()?;
            spill.rewind()?;
            for span in spans(spill) {
                let span = span?;
                serde_json::to_writer(
                    &mut *out,
                    &TextSpan { text: secrets.mask(&span.text), ..span },
                )?;
                writeln!(out)?;
            }
            Ok(())
        })?;
        Ok(note)
    }

    fn end_spans(&mut self, t: f64) {
        for (text, shown) in self.shown.drain() {
            if self.bytes >= MAX_BYTES || self.failure.is_some() {
                return;
            }
            let span = TextSpan {
                text,
                start_s: seconds(shown.since_s),
                end_s: seconds(t),
                frames: self.frames - shown.since_frame,
                place: shown.place,
                is_read: self.has_read,
            };
            let written = serde_json::to_string(&span).map_err(io::Error::from).and_then(|line| {
                self.bytes += line.len();
                writeln!(self.spill, "{line}")
            });
            self.failure = written.err();
        }
    }
}

/// Where the index of an iteration is.
pub(crate) fn path(dir: &Path) -> PathBuf {
    dir.join(FILE)
}

fn spans(index: File) -> impl Iterator<Item = io::Result<TextSpan>> {
    BufReader::new(index).lines().map(|line| Ok(serde_json::from_str(&line?)?))
}

/// The earliest `limit` sightings of a text in the index of an iteration, and how many there are.
pub(crate) fn search(
    dir: &Path,
    iteration: usize,
    query: &str,
    limit: usize,
) -> Result<(Vec<Sighting>, usize)> {
    let path = path(dir);
    let index = File::open(&path).map_err(Error::io("read", &path))?;
    let query = fold(query);
    let (mut found, mut total) = (Vec::<Sighting>::new(), 0);
    for span in spans(index) {
        let TextSpan { text, start_s, end_s, frames, place, is_read } =
            span.map_err(|cause| file::damaged(&path, cause))?;
        if starts_a_word(&fold(&text), &query) {
            let is_same = |it: &&mut Sighting| {
                (start_s - it.end_s).abs() <= REREAD && is_one_line(&it.text, &text)
            };
            if let Some(earlier) = found.iter_mut().rfind(is_same).filter(|_| is_read) {
                // The reading that stood longest is the likeliest.
                if frames * 2 > earlier.frames {
                    (earlier.text, earlier.place) = (text, place);
                }
                (earlier.end_s, earlier.frames) =
                    (end_s.max(earlier.end_s), earlier.frames + frames);
                continue;
            }
            total += 1;
            let key = (start_s, place.y, place.x, &text);
            let at =
                found.partition_point(|it| (it.start_s, it.place.y, it.place.x, &it.text) < key);
            found.insert(at, Sighting { iteration, text, start_s, end_s, frames, place });
            found.truncate(limit);
        }
    }
    Ok((found, total))
}

/// Whether two readings are of one line: misread, or while it is written or erased.
fn is_one_line(a: &str, b: &str) -> bool {
    let (a, b) = (fold(a), fold(b));
    let digits = |text: &str| text.replace(|c: char| !c.is_numeric(), "");
    let shared = a.chars().zip(b.chars()).take_while(|(a, b)| a == b).count();
    digits(&a) == digits(&b)
        && (shared + 3 >= a.chars().count().min(b.chars().count())
            || strsim::normalized_levenshtein(&a, &b) >= 0.8)
}

/// Drops the differences that a person would not type: case, spacing and curly quotes.
fn fold(text: &str) -> String {
    let spaced = text.split_whitespace().collect::<Vec<_>>().join(" ");
    spaced.to_lowercase().replace(['‘', '’'], "'").replace(['“', '”'], "\"")
}

/// Whether the query occurs other than in the middle of a word, so "nan" is not in "banana".
fn starts_a_word(line: &str, query: &str) -> bool {
    // Scripts without case are written without spaces too, so there a word can start anywhere.
    let joins = query.starts_with(char::is_lowercase);
    line.match_indices(query).any(|(at, _)| !(joins && line[..at].ends_with(char::is_lowercase)))
}

#[cfg(test)]
mod tests {
    use loop_eval::{NodeKind, Rect, Text};

    use super::*;

    /// Indexes a line that changes ten times a second, and searches it.
    fn sightings(
        texts: &[&str],
        query: &str,
        limit: usize,
    ) -> (Vec<(String, f64, f64, u64)>, usize) {
        let dir = tempfile::tempdir().unwrap();
        let mut indexer = Indexer::new(dir.path()).unwrap();
        for (n, text) in texts.iter().enumerate() {
            let kind = NodeKind::Text(Text { text: text.to_string(), ..Text::default() });
            let node = Node { id: 1, parent: None, rect: Rect::default(), visible: true, kind };
            let changes = vec![SceneChange::Put(node)];
            indexer.observe(&Frame { t: n as f64 / 10.0, changes, ..Frame::default() });
        }
        let secrets = Secrets::new(["hunter2".to_owned()]);
        indexer.finish(texts.len() as f64 / 10.0, &secrets, dir.path()).unwrap();
        let (found, total) = search(dir.path(), 1, query, limit).unwrap();
        (found.into_iter().map(|it| (it.text, it.start_s, it.end_s, it.frames)).collect(), total)
    }

    #[test]
    fn adjacent_frames_are_one_sighting() {
        let (found, _) = sightings(&["Banana", "$NaN", "$NaN", "$5", "$NaN"], "nan", 9);
        assert_eq!(found, [("$NaN".to_owned(), 0.1, 0.3, 2), ("$NaN".to_owned(), 0.4, 0.5, 1)]);
    }

    #[test]
    fn the_earliest_are_kept_and_all_are_counted() {
        let (found, total) = sightings(&["Score 1", "Score 2", "Score 3"], "score", 1);
        assert_eq!((found, total), (vec![("Score 1".to_owned(), 0.0, 0.1, 1)], 3));
    }

    #[test]
    fn text_is_found_as_a_person_would_type_it() {
        assert_eq!(sightings(&["You’re\u{a0}in"], "you're  IN", 9).1, 1);
        assert_eq!(sightings(&["ご注文完了"], "完了", 9).1, 1);
    }

    #[test]
    fn secrets_are_not_indexed() {
        assert_eq!(sightings(&["Hello hunter2"], "hello", 9).0[0].0, "Hello •••");
    }
}
