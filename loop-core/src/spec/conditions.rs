//! The conditions under which an app is recorded.

use std::path::Path;
use std::time::Duration;

use loop_capture::browser::PageConditions;
use loop_capture::script;
use serde::{Deserialize, Serialize};

use super::secrets::{Secrets, TELLING_LENGTH};
use crate::{Error, Result};

const MAX_LATENCY_MS: u64 = 600_000;
/// The headers that a browser lets nothing else set.
const OWN_HEADERS: [&str; 4] = ["host", "content-length", "connection", "transfer-encoding"];

/// What an app is given besides its steps. A loop keeps them for every iteration.
///
/// ```
/// # use loop_core::{Conditions, Target};
/// let new_year = Conditions::new().setup("npm run db:reset").now("2027-12-31T23:59").locale("de-DE");
/// let target = Target::new("localhost:5173").conditions(new_year);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
#[must_use]
pub struct Conditions {
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) setup: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    latency_ms: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    now: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    timezone: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    locale: Option<String>,
    #[serde(skip_serializing_if = "Option::is_none")]
    color_scheme: Option<String>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    pub(crate) headers: Vec<String>,
}

fn refuse<T>(message: impl Into<String>, hint: &str) -> Result<T> {
    Err(Error::input("invalid_option", message.into(), hint))
}

impl Conditions {
    /// None: the app is recorded as it is.
    pub fn new() -> Self {
        Self::default()
    }

    /// A shell line that resets the app's data. It runs in the project's folder before each
    /// recording, once the server is up.
    pub fn setup(self, command: impl Into<String>) -> Self {
        Self { setup: Some(command.into()), ..self }
    }

    /// Delays every fetch and XHR.
    pub fn latency(self, delay: Duration) -> Self {
        Self { latency_ms: Some(delay.as_millis().try_into().unwrap_or(u64::MAX)), ..self }
    }

    /// The time from which the page's clock runs, in ISO 8601: `2027-03-01`, `2027-03-01T09:30`.
    /// One without an offset is in the page's time zone.
    pub fn now(self, time: impl Into<String>) -> Self {
        Self { now: Some(time.into()), ..self }
    }

    /// The page's time zone, such as `Europe/Oslo`.
    pub fn timezone(self, name: impl Into<String>) -> Self {
        Self { timezone: Some(name.into()), ..self }
    }

    /// The page's language and region, such as `de-DE`.
    pub fn locale(self, tag: impl Into<String>) -> Self {
        Self { locale: Some(tag.into()), ..self }
    }

    /// The scheme that the page is told to prefer: `light` or `dark`.
    pub fn color_scheme(self, scheme: impl Into<String>) -> Self {
        Self { color_scheme: Some(scheme.into()), ..self }
    }

    /// Adds a header, as `Name: value`, to the requests for the target's origin alone. Its value
    /// is a secret, and may hold `${NAME}`.
    pub fn header(mut self, line: impl Into<String>) -> Self {
        self.headers.push(line.into());
        self
    }

    pub(crate) fn is_empty(&self) -> bool {
        *self == Self::default()
    }

    /// Whether there is any that only a page can be given.
    pub(crate) fn need_page(&self) -> bool {
        !Self { setup: None, ..self.clone() }.is_empty()
    }

    pub(crate) fn check(&self) -> Result<()> {
        if self.setup.as_ref().is_some_and(|it| it.trim().is_empty()) {
            return refuse("the set-up command is empty", "Give one such as \"npm run db:reset\".");
        } else if self.latency_ms.is_some_and(|it| it > MAX_LATENCY_MS) {
            return refuse(
                "the latency is over 10 minutes",
                "Give it in milliseconds, such as 800.",
            );
        } else if let Some(time) = self.now.as_ref().filter(|_| self.time().is_none()) {
            let hint = "Write it like 2027-03-01, 2027-03-01T09:30 or 2027-03-01T09:30:00+01:00.";
            return refuse(format!("{time:?} is not a time"), hint);
        } else if let Some(tag) = self.locale.as_ref().filter(|it| !is_language_tag(it)) {
            return refuse(
                format!("{tag:?} is not a locale"),
                "Give a language tag, such as de-DE.",
            );
        }
        if let Some(scheme) = &self.color_scheme
            && !["light", "dark", "no-preference"].contains(&scheme.as_str())
        {
            return refuse(format!("there is no colour scheme {scheme:?}"), "Give light or dark.");
        }
        let hint = "Write it like 'Authorization: Bearer ${TOKEN}'.";
        for (number, line) in (1..).zip(&self.headers) {
            let is_part = |c: char| c.is_ascii_alphanumeric() || "-_.".contains(c);
            let parts = line.split_once(':').map(|(name, value)| (name.trim(), value));
            let parts = parts.filter(|(name, value)| {
                !name.is_empty() && name.chars().all(is_part) && !value.contains(char::is_control)
            });
            match parts {
                None => return refuse(format!("header {number} is not a name and a value"), hint),
                Some((name, _)) if OWN_HEADERS.contains(&&*name.to_lowercase()) => {
                    return refuse(format!("only the browser can set {name}"), "Leave it out.");
                }
                Some(_) => {}
            }
        }
        Ok(())
    }

    /// The time in the form that JavaScript reads.
    fn time(&self) -> Option<String> {
        let time = self.now.as_deref()?.trim();
        let exact = time.parse::<jiff::Timestamp>().map(|it| it.to_string());
        exact.or_else(|_| time.parse::<jiff::civil::DateTime>().map(|it| it.to_string())).ok()
    }

    /// Each header's name, and its value with the environment filled in.
    pub(crate) fn resolved_headers(&self) -> Result<Vec<(String, String)>> {
        let resolve = |(name, value): (&str, &str)| {
            let (name, user) = (name.trim(), format!("the header {}", name.trim()));
            let value = script::expand(value, &user).map_err(Error::capture)?.trim().to_owned();
            match value.contains(char::is_control) {
                true => refuse(format!("{user} has a line break in it"), "Correct its variable."),
                false => Ok((name.to_owned(), value)),
            }
        };
        self.headers.iter().filter_map(|it| it.split_once(':')).map(resolve).collect()
    }

    pub(crate) fn add_secrets(&self, secrets: &mut Secrets) {
        for (name, value) in self.resolved_headers().unwrap_or_default() {
            // What stands before the last space is a scheme, and a flag's `1` would be masked everywhere.
            let token = value.rsplit(' ').next().filter(|it| it.len() >= TELLING_LENGTH);
            token.inspect(|it| secrets.add_name(format!("the header {name}"), it));
            secrets.extend(token.map(str::to_owned));
        }
    }

    pub(crate) fn for_page(&self, url: Option<&str>, save_state: Option<&Path>) -> PageConditions {
        PageConditions {
            url: url.and_then(|it| it.parse().ok()),
            latency: Duration::from_millis(self.latency_ms.unwrap_or_default()),
            now: self.time(),
            timezone: self.timezone.clone(),
            locale: self.locale.as_ref().map(|it| it.replace('_', "-")),
            color_scheme: self.color_scheme.clone(),
            headers: self.resolved_headers().unwrap_or_default(),
            save_state: save_state.map(Path::to_owned),
        }
    }

    /// Each with its name, for a person who approves them.
    pub(crate) fn listed(&self) -> [(&'static str, Option<String>); 7] {
        [
            ("set-up command", self.setup.clone()),
            ("latency", self.latency_ms.map(|it| format!("{it} ms"))),
            ("time", self.now.clone()),
            ("time zone", self.timezone.clone()),
            ("locale", self.locale.clone()),
            ("colour scheme", self.color_scheme.clone()),
            ("headers", Some(self.headers.join(", ")).filter(|it| !it.is_empty())),
        ]
    }
}

fn is_language_tag(tag: &str) -> bool {
    let mut parts = tag.split(['-', '_']);
    let is_language =
        |it: &str| (2..=3).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphabetic());
    parts.next().is_some_and(is_language)
        && parts.all(|it| {
            (1..=8).contains(&it.len()) && it.bytes().all(|it| it.is_ascii_alphanumeric())
        })
}
