//! A report or a failure, as a tool's result.

use std::io;
use std::path::PathBuf;
use std::sync::Mutex;

use rmcp::model::{CallToolResult, ContentBlock};
use serde_json::{Value, json};
use tempfile::TempPath;

use super::picture;
use super::shorten::shorten;
use crate::answer::Failure;
use crate::lock;

/// The whole reports of replies that were cut, in files that last as long as the server.
#[derive(Default)]
pub(super) struct Overflow(Mutex<Vec<TempPath>>);

impl Overflow {
    fn keep(&self, report: &Value) -> io::Result<PathBuf> {
        let file = tempfile::Builder::new().prefix("loop-report-").suffix(".json").tempfile()?;
        let file = file.into_temp_path();
        std::fs::write(&file, format!("{report:#}\n"))?;
        let path = file.to_path_buf();
        lock(&self.0).push(file);
        Ok(path)
    }

    pub(super) fn clear(&self) {
        lock(&self.0).clear();
    }
}

/// The report as structure, the same as text for clients that read only that, and its picture.
pub(super) fn report(mut report: Value, overflow: &Overflow) -> CallToolResult {
    if let Some((mut short, mut parts)) = shorten(&report) {
        // The advice is never cut.
        short["next"] = report["next"].clone();
        short["left_out"] = match overflow.keep(&report) {
            Ok(path) => json!({ "parts": parts, "full_report": path.to_string_lossy() }),
            Err(cause) => {
                parts.push(format!("no file has the rest ({cause}); try `loop status ID --json`"));
                json!({ "parts": parts })
            }
        };
        report = short;
    }
    let picture = picture::of(&report);
    if let Some(picture) = &picture {
        // Some clients drop images, and some all but the structured content.
        report["screenshot"] = picture.path.as_str().into();
        let next = report["next"].as_str().unwrap_or_default();
        report["next"] =
            format!("{next} If you see no image, open the file in `screenshot`.").into();
    }
    let mut content = vec![ContentBlock::text(report.to_string())];
    content.extend(picture.into_iter().flat_map(|it| it.blocks));
    let mut result = CallToolResult::success(content);
    result.structured_content = Some(report);
    result
}

/// What `--json` prints for it.
pub(super) fn failure(failure: &Failure) -> CallToolResult {
    let error = json!({ "error": failure });
    let error = shorten(&error).map_or(error, |(short, _)| short);
    let mut result = CallToolResult::error(vec![ContentBlock::text(error.to_string())]);
    result.structured_content = Some(error);
    result
}
