//! The one frame that a reply shows.

use std::io::Cursor;
use std::path::Path;

use base64::Engine;
use image::imageops::FilterType;
use image::{DynamicImage, ImageFormat, ImageResult};
use rmcp::model::ContentBlock;
use serde_json::Value;

use super::shorten::urgency;

/// The longer side. A 1280x720 frame then costs a model about 700 tokens.
const SIDE: u32 = 960;

/// The lists that have pictures, by how much those say.
const LISTS: [&str; 5] = ["issues", "detections", "frames", "warnings", "screenshots"];

pub(super) struct Picture {
    /// The file, at full size.
    pub(super) path: String,
    /// A caption and the image.
    pub(super) blocks: [ContentBlock; 2],
}

/// The report's own screenshot, as a look has, or else its worst thing.
pub(super) fn of(report: &Value) -> Option<Picture> {
    match report["screenshot"].as_str() {
        Some(path) => captioned("The page at the end", path),
        None => offending(report),
    }
}

/// A pass has none.
fn offending(report: &Value) -> Option<Picture> {
    if report["verdict"] == "pass" {
        return None;
    }
    LISTS.into_iter().find_map(|list| {
        let mut entries = Vec::new();
        collect(report, list, &mut entries);
        entries.sort_by_key(|entry| urgency(entry));
        entries.into_iter().find_map(|entry| {
            let path = entry["screenshot"].as_str().or(entry["path"].as_str())?;
            let subject = entry["id"].as_str().map(|id| format!(" ({id})")).unwrap_or_default();
            captioned(&format!("From `{list}`{subject}"), path)
        })
    })
}

fn captioned(subject: &str, path: &str) -> Option<Picture> {
    // The evidence of an old check may have been removed.
    let jpeg = downscale(Path::new(path)).ok()?;
    let data = base64::engine::general_purpose::STANDARD.encode(jpeg);
    let caption = format!("{subject}. At full size: {path}");
    let blocks = [ContentBlock::text(caption), ContentBlock::image(data, "image/jpeg")];
    Some(Picture { path: path.to_owned(), blocks })
}

/// The entries of every list with this name, at any depth.
fn collect<'a>(value: &'a Value, list: &str, found: &mut Vec<&'a Value>) {
    match value {
        Value::Array(entries) => entries.iter().for_each(|it| collect(it, list, found)),
        Value::Object(fields) => {
            found.extend(value[list].as_array().into_iter().flatten());
            fields.values().for_each(|it| collect(it, list, found));
        }
        _ => {}
    }
}

fn downscale(path: &Path) -> ImageResult<Vec<u8>> {
    let mut picture = DynamicImage::from(image::open(path)?.into_rgb8());
    if picture.width().max(picture.height()) > SIDE {
        picture = picture.resize(SIDE, SIDE, FilterType::Triangle);
    }
    let mut jpeg = Cursor::new(Vec::new());
    picture.write_to(&mut jpeg, ImageFormat::Jpeg)?;
    Ok(jpeg.into_inner())
}
