//! What a page is told and sent besides its steps: its time and place, its headers, its login.

use std::path::{Path, PathBuf};
use std::time::Duration;

use percent_encoding::percent_decode_str;
use serde_json::{Value, json};
use url::Url;

use super::driver::{Refusal, text};
use super::page::{Context, browser_error};
use crate::script::{Action, ScriptStep};
use crate::{Error, http};

/// The conditions under which a page runs.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PageConditions {
    /// The target's address.
    pub url: Option<Url>,
    /// The delay of every fetch and XHR.
    pub latency: Duration,
    /// The time at the start, as JavaScript's `Date.parse` takes it.
    pub now: Option<String>,
    /// An IANA time zone.
    pub timezone: Option<String>,
    /// A language tag.
    pub locale: Option<String>,
    /// `light` or `dark`.
    pub color_scheme: Option<String>,
    /// Names and values, for the target's origin alone.
    pub headers: Vec<(String, String)>,
    /// Where the storage state is written after the last step.
    pub save_state: Option<PathBuf>,
}

impl PageConditions {
    /// Adds to the parameters of Playwright's `newContext`.
    pub(super) fn add_to(&self, parameters: &mut Value) {
        let Self { timezone, locale, color_scheme, .. } = self;
        for (name, value) in
            [("timezoneId", timezone), ("locale", locale), ("colorScheme", color_scheme)]
        {
            value.iter().for_each(|it| parameters[name] = it.as_str().into());
        }
        // No authority vouches for a dev server.
        if self.url.as_ref().is_some_and(|it| it.scheme() == "https" && http::is_local(it)) {
            parameters["ignoreHTTPSErrors"] = true.into();
        }
    }

    /// The parameters of `Fetch.enable`, if there are headers to add. Playwright's own would
    /// follow a redirect to another origin.
    pub(super) fn interception(&self) -> Option<Value> {
        let origin = self.url.as_ref().filter(|_| !self.headers.is_empty())?.origin();
        Some(
            json!({ "patterns": [{ "urlPattern": format!("{}/*", origin.ascii_serialization()) }] }),
        )
    }

    /// The call that lets a request go on which that has paused.
    pub(super) fn continuation(&self, paused: &Value) -> Value {
        let is_replaced =
            |name: &str| self.headers.iter().any(|it| it.0.eq_ignore_ascii_case(name));
        let own = paused["request"]["headers"].as_object().into_iter().flatten();
        let own =
            own.filter(|(name, _)| !is_replaced(name)).map(|(name, value)| (name, text(value)));
        let all = own.chain(self.headers.iter().map(|(name, value)| (name, value.as_str())));
        let headers: Value =
            all.map(|(name, value)| json!({ "name": name, "value": value })).collect();
        let params = json!({ "requestId": paused["requestId"], "headers": headers });
        json!({ "method": "Fetch.continueRequest", "params": params })
    }
}

impl Context {
    /// Has every request of the context pass the watcher.
    pub(super) async fn intercept(&self) -> Result<(), Refusal> {
        let everything = json!({ "patterns": [{ "glob": "**/*" }] });
        self.call("setNetworkInterceptionPatterns", everything).await.map(drop)
    }

    /// Takes a step that sets a condition.
    pub(super) async fn stand_by(&self, step: &ScriptStep) -> Result<(), Refusal> {
        match &step.action {
            Action::Dialog(answer) => self.watcher().dialogs.standing = Some(answer.clone()),
            Action::Mock(mock) => {
                self.watcher().routes.add(step.number, mock);
                self.intercept().await?;
            }
            _ => {}
        }
        Ok(())
    }

    /// Opens an address, within so many milliseconds. A user and a password in it answer its
    /// server's challenge: a document that kept them could fetch nothing by a relative address.
    pub(super) async fn go_to(&self, address: &str, limit: u64) -> Result<(), Refusal> {
        let mut address = address.to_owned();
        if let Some(mut url) = Url::parse(&address)
            .ok()
            .filter(|it| it.password().is_some() || !it.username().is_empty())
        {
            let [username, password] = [url.username(), url.password().unwrap_or_default()]
                .map(|it| percent_decode_str(it).decode_utf8_lossy());
            let origin = url.origin().ascii_serialization();
            let login = json!({ "username": username, "password": password, "origin": origin });
            self.call("setHTTPCredentials", json!({ "httpCredentials": [login] })).await?;
            // An address that has them can lose them.
            let _ = (url.set_username(""), url.set_password(None));
            address = url.into();
        }
        self.watcher().head_for(Some(&address));
        let params = json!({ "url": address, "waitUntil": "commit", "timeout": limit });
        self.on_frame("goto", params).await.map(drop)
    }

    /// Writes the cookies and the storage to a file that only its owner can read.
    pub(super) async fn save_state(&self, path: &Path) -> Result<(), Error> {
        let state =
            self.call("storageState", json!({ "indexedDB": true })).await.map_err(browser_error)?;
        let write = || {
            let folder = path.parent().unwrap_or(Path::new("."));
            std::fs::create_dir_all(folder)?;
            let file = tempfile::NamedTempFile::new_in(folder)?;
            serde_json::to_writer_pretty(&file, &state)?;
            file.persist(path).map(drop).map_err(|it| it.error)
        };
        write().map_err(|cause| Error::io("write", path, &cause))
    }
}
