//! The files in a project that are Loop's, and so no part of its source.

use std::path::Path;

pub(crate) const FILE: &str = "loop.toml";
pub(crate) const FOLDER: &str = "loop.d";

/// Whether a path in the project is that of a file of requirements.
pub(crate) fn is_part(path: &str) -> bool {
    let name = path.strip_prefix(FOLDER).and_then(|rest| rest.strip_prefix('/'));
    name.is_some_and(|it| it.ends_with(".toml") && !it.starts_with('.') && !it.contains('/'))
}

/// Whether a file that starts with `head` is one of Loop's reports, which is no part of the source.
pub(crate) fn is_report(path: &Path, head: &[u8]) -> bool {
    let text = loop_capture::text::decode(head);
    let squeezed: String = text.split_whitespace().collect();
    match path.extension().and_then(|extension| extension.to_str()) {
        Some("json") => {
            let has = |field: &&str| squeezed.contains(&format!(",\"{field}\":"));
            squeezed.starts_with("{\"schema_version\":")
                && ["run_id", "loop_id", "look_id", "capture_id"].iter().any(has)
        }
        Some("xml") => text.contains("<testsuites name=\"loop check\""),
        Some("md") => text.starts_with("<!-- loop check -->"),
        _ => false,
    }
}
