//! The page, built into the binary.

use axum::http::{Uri, header};
use axum::response::IntoResponse;

use super::refusal::Refusal;

macro_rules! files {
    ($($name:literal),* $(,)?) => { &[$(($name, include_str!(concat!("ui/", $name)))),*] };
}

const FILES: &[(&str, &str)] = files![
    "index.html",
    "icon.svg",
    "style.css",
    "api.js",
    "check.js",
    "dialog.js",
    "dom.js",
    "drafts.js",
    "editor.js",
    "entries.js",
    "evidence.js",
    "flows.js",
    "history.js",
    "ledger.js",
    "loops.js",
    "main.js",
    "messages.js",
    "preview.js",
    "readings.js",
    "requirements.js",
    "walkthrough.js",
];

pub(super) async fn get(uri: Uri) -> Result<impl IntoResponse, Refusal> {
    let name = Some(uri.path().trim_start_matches('/')).filter(|it| !it.is_empty());
    let file = FILES.iter().find(|(known, _)| *known == name.unwrap_or("index.html"));
    let (name, content) = file.ok_or_else(Refusal::not_found)?;
    let kind = match name.rsplit('.').next() {
        Some("html") => "text/html; charset=utf-8",
        Some("css") => "text/css; charset=utf-8",
        Some("svg") => "image/svg+xml",
        _ => "text/javascript; charset=utf-8",
    };
    Ok(([(header::CONTENT_TYPE, kind)], *content))
}
