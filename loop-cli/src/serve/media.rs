//! Files of the store, at signed addresses. An image or a video cannot carry the token, and a
//! signature gives away only the one file that an answer has named.

use std::path::{Component, Path, PathBuf};

use axum::extract::Request;
use axum::http::{HeaderValue, header};
use axum::response::{IntoResponse, Response};
use base64::prelude::{BASE64_URL_SAFE_NO_PAD as BASE64, Engine};
use ring::hmac;
use serde_json::Value;
use tower_http::services::ServeFile;

use super::gate;
use super::refusal::Refusal;
use crate::answer::Failure;

/// The fields of reports that name evidence.
const FIELDS: [&str; 6] = ["screenshot", "video", "mp4", "gif", "path", "trace"];
/// The failures of this machine that a visitor is told more of than that they happened.
const TOLD: [&str; 2] = ["planning_failed", "budget_spent"];
/// A sample can be edited on disk, so it never shares an origin with the page that has the token.
const SANDBOX: &str = "sandbox allow-scripts allow-forms";

pub(super) struct Media {
    store: PathBuf,
    key: hmac::Key,
    is_public: bool,
}

impl Media {
    pub(super) fn new(store: &Path, is_public: bool) -> Result<Self, Failure> {
        let key = hmac::Key::new(hmac::HMAC_SHA256, &gate::random()?);
        Ok(Self { store: store.to_owned(), key, is_public })
    }

    /// The address of a file in the store, or of a folder with a final slash.
    pub(super) fn address(&self, path: &Path) -> Option<String> {
        let real = std::fs::canonicalize(path).ok()?;
        let inside = real.strip_prefix(std::fs::canonicalize(&self.store).ok()?).ok()?.to_str()?;
        let signature = BASE64.encode(hmac::sign(&self.key, inside.as_bytes()));
        let name = if real.is_dir() { "" } else { real.file_name()?.to_str()? };
        Some(format!("/files/{}.{signature}/{name}", BASE64.encode(inside)))
    }

    /// Serves the signed file, or the one with this name in the signed folder.
    pub(super) async fn serve(
        &self,
        grant: &str,
        name: &str,
        request: Request,
    ) -> Result<Response, Refusal> {
        let file = self.granted(grant, name).ok_or_else(Refusal::not_found)?;
        let served = ServeFile::new(file).try_call(request).await;
        let mut response = served.map_err(|_| Refusal::not_found())?.into_response();
        if name.ends_with(".html") || name.ends_with(".svg") {
            response
                .headers_mut()
                .append(header::CONTENT_SECURITY_POLICY, HeaderValue::from_static(SANDBOX));
        }
        Ok(response)
    }

    fn granted(&self, grant: &str, name: &str) -> Option<PathBuf> {
        let (inside, signature) = grant.split_once('.')?;
        let inside = BASE64.decode(inside).ok()?;
        hmac::verify(&self.key, &inside, &BASE64.decode(signature).ok()?).ok()?;
        let path = self.store.join(String::from_utf8(inside).ok()?);
        let is_plain =
            matches!(Path::new(name).components().collect::<Vec<_>>()[..], [Component::Normal(_)]);
        let file = if path.is_dir() { path.join(name) } else { path };
        let is_file = file.symlink_metadata().is_ok_and(|it| it.is_file());
        (is_plain && is_file && file.ends_with(name)).then_some(file)
    }

    /// Makes a report fit for the page: evidence gets addresses, and visitors learn no path.
    pub(super) fn present(&self, report: &mut Value) {
        self.link(report);
        if self.is_public {
            let real = std::fs::canonicalize(&self.store).unwrap_or_else(|_| self.store.clone());
            hide(report, &[&real.to_string_lossy(), &self.store.to_string_lossy()]);
        }
    }

    pub(super) fn present_refusal(&self, mut refusal: Refusal) -> Refusal {
        if self.is_public && refusal.status.is_server_error() {
            tracing::warn!(error = %refusal.body, "a visitor's request failed");
            refusal.body["error"]["kind"] = "environment".into();
        }
        self.present(&mut refusal.body);
        refusal
    }

    fn link(&self, value: &mut Value) {
        match value {
            Value::Array(entries) => entries.iter_mut().for_each(|it| self.link(it)),
            // A script's steps are the user's own words.
            Value::Object(fields) if !fields.contains_key("action") => {
                for (name, value) in fields {
                    match value.as_str().filter(|_| FIELDS.contains(&name.as_str())) {
                        Some(path) => *value = self.address(Path::new(path)).into(),
                        None => self.link(value),
                    }
                }
            }
            _ => {}
        }
    }
}

fn hide(value: &mut Value, stores: &[&str]) {
    if value["kind"] == "environment" && !TOLD.iter().any(|code| value["code"] == *code) {
        value["message"] = "the server could not do this".into();
        value["hint"] = "Try again later.".into();
    }
    match value {
        Value::String(text) => stores.iter().for_each(|store| *text = text.replace(store, "…")),
        Value::Array(entries) => entries.iter_mut().for_each(|it| hide(it, stores)),
        Value::Object(fields) => fields.values_mut().for_each(|it| hide(it, stores)),
        _ => {}
    }
}
