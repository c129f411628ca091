//! A step in words that are read back as that step.

use std::fmt::{self, Display, Formatter};

use loop_eval::Term;

use super::keys::key;
use crate::script::action::{Action, Answer, Mock, Place, ScriptStep};

impl Display for Place {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self {
            Self::Selector(selector) => f.write_str(&Term::code(selector)),
            Self::Named(phrase) => f.write_str(phrase),
            Self::Point { x, y } => write!(f, "({x}, {y})"),
        }
    }
}

impl Display for ScriptStep {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        self.action.fmt(f)?;
        match self.has_usual_timeout() {
            true => Ok(()),
            false => write!(f, " (timeout {} s)", self.timeout.as_secs_f64()),
        }
    }
}

/// A text without quotes, if it is read as itself so.
fn bare(text: &str, read: impl Fn(&[Term]) -> Option<String>) -> Option<&str> {
    (read(&Term::split(text).ok()?)? == text).then_some(text)
}

fn named_key(name: &str) -> String {
    let plain = bare(name, key).map(str::to_owned);
    plain.unwrap_or_else(|| format!("the key {}", Term::quote(name)))
}

fn address(url: &str) -> Option<&str> {
    let read = |terms: &[Term]| {
        let own = super::slots::Words { line: url, terms }.fill("url").filter(|_| terms.len() == 1);
        Some(own?.get("url")?.as_str()?.to_owned())
    };
    bare(url, read)
}

impl Display for Action {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let quote = Term::quote;
        match self {
            Self::Goto { url } => match address(url) {
                Some(url) => write!(f, "go to {url}"),
                None => write!(f, "go to the address {}", quote(url)),
            },
            Self::Reload => write!(f, "reload"),
            Self::Back => write!(f, "go back"),
            Self::Forward => write!(f, "go forward"),
            Self::Click { place } => write!(f, "click {place}"),
            Self::DoubleClick { place } => write!(f, "double-click {place}"),
            Self::RightClick { place } => write!(f, "right-click {place}"),
            Self::Hover { place } => write!(f, "hover over {place}"),
            Self::Check { place } => write!(f, "check {place}"),
            Self::Uncheck { place } => write!(f, "uncheck {place}"),
            Self::Fill { place, value, submit } => {
                write!(
                    f,
                    "{} {} in {place}",
                    if *submit { "submit" } else { "enter" },
                    quote(value)
                )
            }
            Self::Select { place, value } => write!(f, "pick {} from {place}", quote(value)),
            Self::Press { key, place: None } => write!(f, "press {}", named_key(key)),
            Self::Press { key, place: Some(place) } => {
                write!(f, "press {} in {place}", named_key(key))
            }
            Self::Type { text, place: None } => write!(f, "type {}", quote(text)),
            Self::Type { text, place: Some(place) } if text.is_empty() => {
                write!(f, "focus {place}")
            }
            Self::Type { text, place: Some(place) } => {
                write!(f, "type {} key by key in {place}", quote(text))
            }
            Self::Hold { key, duration } => {
                write!(f, "hold {} for {} s", named_key(key), duration.as_secs_f64())
            }
            Self::Drag { from, to } => write!(f, "drag {from} onto {to}"),
            Self::Upload { place, paths } => {
                let paths: Vec<_> = paths.iter().map(|it| quote(&it.to_string_lossy())).collect();
                let paths = if paths.is_empty() { "no files".to_owned() } else { paths.join(", ") };
                write!(f, "upload {paths} to {place}")
            }
            Self::Scroll { dx, dy, place } => {
                let place = place.as_ref().map(|it| format!(" {it}")).unwrap_or_default();
                match (*dx == 0.0, *dy) {
                    (true, 0.0) if !place.is_empty() => write!(f, "scroll to{place}"),
                    (true, dy) if dy > 0.0 => write!(f, "scroll{place} down by {dy} pixels"),
                    _ => write!(f, "scroll{place} by ({dx}, {dy})"),
                }
            }
            Self::Wait { duration } => write!(f, "wait {} s", duration.as_secs_f64()),
            Self::WaitFor { place: Some(place) } => write!(f, "wait for {place} to appear"),
            Self::WaitFor { place: None } => write!(f, "wait for the page to settle"),
            Self::Expect { criteria } => {
                write!(
                    f,
                    "expect {}",
                    criteria.lines().map(str::trim).collect::<Vec<_>>().join("; ")
                )
            }
            Self::Mock(mock) => write!(f, "mock {mock}"),
            Self::Dialog(Answer { accept: false, .. }) => write!(f, "dismiss browser dialogs"),
            Self::Dialog(Answer { text: None, .. }) => write!(f, "accept browser dialogs"),
            Self::Dialog(Answer { text: Some(text), .. }) => {
                write!(f, "answer browser prompts with {}", quote(text))
            }
        }
    }
}

impl Display for Mock {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let Self { url, method, status, body, delay, abort } = self;
        let parts = [
            method.clone(),
            Some(address(url).map_or_else(|| Term::quote(url), str::to_owned)),
            status.map(|it| format!("with status {it}")),
            body.as_ref().map(|it| format!("with body {}", Term::code(it))),
            abort.then(|| "as aborted".to_owned()),
            (!delay.is_zero()).then(|| format!("after {} ms", delay.as_millis())),
        ];
        f.write_str(&parts.into_iter().flatten().collect::<Vec<_>>().join(" "))
    }
}
