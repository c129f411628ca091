//! What a page is told and sent besides its steps: its time and place, its headers, its login.

use std::path::PathBuf;
use std::time::Duration;

use serde_json::{Value, json};
use url::Url;

use super::playwright::text;
use crate::http;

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
