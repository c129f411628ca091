//! The viewer: one HTML file with every iteration's video, timeline and issues.

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use crate::report::{AnyReport, SCHEMA_VERSION, ViewerReport};
use crate::store::{Entry, file};
use crate::timeline::Timeline;
use crate::workflow::finished;
use crate::{Error, Loop, Result};

/// Browsers cannot parse a string of much over 500 MB, and base64 adds a third.
const MAX_MEDIA_BYTES: u64 = 256 << 20;

/// What the page's script reads. Paths in the reports are keys of `media`.
#[derive(Serialize)]
struct Data {
    reports: Vec<AnyReport>,
    media: BTreeMap<PathBuf, String>,
    /// When each picture of a video begins.
    pictures: BTreeMap<PathBuf, Vec<f64>>,
}

impl Loop {
    /// Writes one HTML file that shows a loop or capture and needs no other file: the videos, a
    /// timeline with the steps and issues, and the iterations side by side. Without `out`, it is
    /// written in the store.
    ///
    /// # Errors
    ///
    /// If there is no such id, or the file cannot be written.
    pub fn viewer(&self, id: &str, out: Option<&Path>) -> Result<ViewerReport> {
        let entry = self.store.find(id)?;
        let path = out.map_or_else(|| Ok(entry.dir().join("viewer.html")), destination)?;
        let html = render(entry.id(), &gather(&entry)?);
        file::export(&path, |out| out.write_all(html.map_err(std::io::Error::other)?.as_bytes()))?;
        let bytes = path.metadata().map_err(Error::io("read", &path))?.len();
        Ok(ViewerReport { schema_version: SCHEMA_VERSION, id: entry.id().to_owned(), path, bytes })
    }
}

fn destination(out: &Path) -> Result<PathBuf> {
    let refuse = |why: &str| {
        let message = format!("the viewer cannot be written to {}: {why}", out.display());
        Error::input("invalid_option", message, "Name a file, such as viewer.html.")
    };
    let path = std::path::absolute(out).map_err(|cause| refuse(&cause.to_string()))?;
    if path.exists() && !path.is_file() {
        return Err(refuse("it is not a file"));
    }
    let dir = path.parent().unwrap_or(&path);
    std::fs::create_dir_all(dir).map_err(|cause| refuse(&cause.to_string()))?;
    Ok(path)
}

/// The newest iterations come first to the room that there is for media.
fn gather(entry: &Entry) -> Result<Data> {
    let (mut reports, mut media, mut room) = (Vec::new(), BTreeMap::new(), MAX_MEDIA_BYTES);
    let mut pictures = BTreeMap::new();
    for number in finished(entry)?.into_iter().rev() {
        let mut report = entry.run(number)?.report;
        if let AnyReport::Loop(report) = &mut report {
            // The page puts the two iterations side by side itself.
            report.proof = None;
        }
        for path in report.paths() {
            // The file is made to be shared, so it does not say where the store is.
            let key = path.strip_prefix(entry.dir()).unwrap_or(path).to_owned();
            if !media.contains_key(&key) {
                media.extend(embed(path, &mut room).map(|content| (key.clone(), content)));
            }
            if path.extension().is_some_and(|it| it != "png")
                && let Some(timeline) = Timeline::beside(path)
            {
                pictures.insert(key.clone(), timeline.reel().video_times().collect());
            }
            *path = key;
        }
        reports.insert(0, report);
    }
    Ok(Data { reports, media, pictures })
}

/// Nothing if the file is gone or too large, which the page then says.
fn embed(path: &Path, room: &mut u64) -> Option<String> {
    let metadata = path.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
    *room = room.checked_sub(metadata.len())?;
    std::fs::read(path).ok().map(|bytes| BASE64_STANDARD.encode(bytes))
}

fn render(id: &str, data: &Data) -> Result<String, minijinja::Error> {
    let (style, script) = (include_str!("viewer.css"), include_str!("viewer.js"));
    let values = context! { id, style, script, data => Serde(data) };
    Environment::new().render_named_str("viewer.html", include_str!("viewer.html"), values)
}
