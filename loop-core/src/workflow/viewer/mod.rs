//! The viewer: one HTML file with every iteration's video, timeline and issues.

mod log;

use std::collections::BTreeMap;
use std::path::{Path, PathBuf};

use base64::prelude::{BASE64_STANDARD, Engine};
use minijinja::value::Serde;
use minijinja::{Environment, context};
use serde::Serialize;

use self::log::ViewerLog;
use super::lookup::finished;
use crate::report::{AnyReport, Event, SCHEMA_VERSION, ViewerReport};
use crate::spec::Mode;
use crate::spec::secrets::Secrets;
use crate::store::timeline::Timeline;
use crate::store::{StoredLoop, file};
use crate::{Error, Loop, Result};

/// Browsers cannot parse a string of much over 500 MB, and base64 adds a third.
const MAX_MEDIA_BYTES: u64 = 256 << 20;

/// What the page's script reads. Paths in the reports are keys of `media`.
#[derive(Serialize)]
struct ViewerData {
    reports: Vec<AnyReport>,
    /// What each report is called.
    titles: Vec<String>,
    /// The console and the requests of each, if its recording kept them.
    logs: Vec<Option<ViewerLog>>,
    /// Whether they are a monitor's events, which keep what was seen as warnings.
    is_monitor: bool,
    media: BTreeMap<PathBuf, String>,
    /// When each picture of a video begins.
    pictures: BTreeMap<PathBuf, Vec<f64>>,
}

impl Loop {
    /// Writes one HTML file that shows a loop or capture and needs no other file: the videos, a
    /// timeline with the steps, the issues, the console and the requests, and the iterations side
    /// by side. Without `out`, it is written in the store.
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
fn gather(entry: &StoredLoop) -> Result<ViewerData> {
    let (mut reports, mut media, mut room) = (Vec::new(), BTreeMap::new(), MAX_MEDIA_BYTES);
    let (mut pictures, mut logs, numbers) = (BTreeMap::new(), Vec::new(), finished(entry)?);
    for &number in numbers.iter().rev() {
        let timeline = Timeline::open(&entry.run_dir(number), Secrets::default());
        logs.insert(0, timeline.ok().flatten().as_ref().and_then(ViewerLog::of));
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
    for log in logs.iter().flatten() {
        reports.iter_mut().for_each(|report| log.mask(report));
    }
    let mode = entry.spec().ok().map(|spec| spec.mode);
    let is_monitor = matches!(mode, Some(Mode::Monitor { .. }));
    let titles = match mode {
        Some(Mode::Monitor { .. }) => event_titles(entry, &numbers),
        Some(Mode::Review(_) | Mode::Match(_)) => numbered("Round", &numbers),
        _ => numbered("Iteration", &numbers),
    };
    Ok(ViewerData { reports, titles, logs, is_monitor, media, pictures })
}

fn numbered(noun: &str, numbers: &[usize]) -> Vec<String> {
    numbers.iter().map(|number| format!("{noun} {number}")).collect()
}

/// A monitor's n-th event is its run n. One check of a folder can have several.
fn event_titles(entry: &StoredLoop, numbers: &[usize]) -> Vec<String> {
    let journal = std::fs::read_to_string(entry.events()).unwrap_or_default();
    let check = |line| serde_json::from_str::<Event>(line).ok().map(|event| event.check);
    let checks: Vec<_> = journal.lines().map(check).collect();
    let title = |number: &usize| match checks.get(number.wrapping_sub(1)) {
        Some(Some(check)) => format!("Event {number}, at check {check}"),
        _ => format!("Event {number}"),
    };
    numbers.iter().map(title).collect()
}

/// Nothing if the file is gone or too large, which the page then says.
fn embed(path: &Path, room: &mut u64) -> Option<String> {
    let metadata = path.symlink_metadata().ok().filter(|metadata| metadata.is_file())?;
    *room = room.checked_sub(metadata.len())?;
    std::fs::read(path).ok().map(|bytes| BASE64_STANDARD.encode(bytes))
}

fn render(id: &str, data: &ViewerData) -> Result<String, minijinja::Error> {
    let style = include_str!("viewer.css");
    let script = concat!(
        include_str!("dom.js"),
        include_str!("data.js"),
        include_str!("player.js"),
        include_str!("track.js"),
        include_str!("viewer.js"),
    );
    let values = context! { id, style, script, data => Serde(data) };
    Environment::new().render_named_str("viewer.html", include_str!("viewer.html"), values)
}
