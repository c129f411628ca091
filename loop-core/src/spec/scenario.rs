//! A target, and how to drive it.

use std::cell::RefCell;
use std::path::PathBuf;
use std::time::Duration;

use loop_capture::browser::{GameOptions, PageOptions};
use loop_capture::script::{Action, Script};
use loop_capture::target::Target;
use loop_eval::Medium;
use serde::{Deserialize, Serialize};

use super::conditions::Conditions;
use super::criteria::CriteriaContext;
use super::secrets::{Secrets, tokens, without_credentials};
use crate::report::Clock;
use crate::{Error, Result};

/// A target, and how to drive it. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scenario {
    #[serde(with = "StoredTarget")]
    pub(crate) target: Target,
    pub(crate) script: Option<Script>,
    pub(crate) duration_s: f64,
    pub(crate) run: Option<String>,
    pub(crate) viewport: Option<(u32, u32)>,
    pub(crate) device: Option<String>,
    pub(crate) storage_state: Option<PathBuf>,
    pub(crate) headed: bool,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) wait_limit_s: Option<f64>,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) repeat: Option<usize>,
    #[serde(default, skip_serializing_if = "Conditions::is_empty")]
    pub(crate) conditions: Conditions,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) save_state: Option<PathBuf>,
    pub(crate) workdir: PathBuf,
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) play: Option<GameSpec>,
    #[serde(skip)]
    pub(crate) batch_options: BatchOptions,
    /// Whether its target is the address at which Loop serves a file.
    #[serde(skip)]
    pub(crate) is_hosted: bool,
}

/// A [`Target`] as `loop.json` has it. A variant or a field that is renamed keeps its stored name.
#[derive(Serialize, Deserialize)]
#[serde(remote = "Target", tag = "kind", rename_all = "snake_case")]
enum StoredTarget {
    Page { url: String },
    File { path: PathBuf },
    Screen,
    Window { title: String },
}

/// What a run of many flows saves time by.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct BatchOptions {
    /// A pass gets a picture of its end, and no video.
    pub(crate) spares_passes: bool,
    /// Another flow waits for this one.
    pub(crate) is_followed: bool,
    /// One server has just been started for them all.
    pub(crate) shares_new_server: bool,
    /// The source has been read for them all.
    pub(crate) knows_source: bool,
}

/// How a game is run.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct GameSpec {
    pub(crate) seed: Option<u64>,
    pub(crate) clock: Clock,
    /// Whether the recording lasts its whole duration even if the script ends earlier.
    pub(crate) outlasts_script: bool,
}

impl Scenario {
    pub(crate) fn subject(&self) -> CriteriaContext {
        let (medium, beside) = match &self.target {
            Target::File { path } => (Medium::Clip, path.parent()),
            Target::Page { .. } if self.play.is_none() => (Medium::Page, None),
            Target::Page { .. } | Target::Screen | Target::Window { .. } => (Medium::Game, None),
        };
        CriteriaContext {
            medium,
            folders: [&*self.workdir].into_iter().chain(beside).map(Into::into).collect(),
        }
    }
}

impl Scenario {
    /// The target for a person to read, without the password and the tokens that a URL can carry.
    pub(crate) fn label(&self) -> String {
        match self.target.url().map(url::Url::parse) {
            Some(Ok(url)) => without_credentials(url.as_str()),
            _ => self.target.to_string(),
        }
    }

    /// What kind of page to open.
    pub(crate) fn page_options(&self) -> PageOptions {
        PageOptions {
            viewport: self.viewport,
            device: self.device.clone(),
            storage_state: self.storage_state.clone(),
            is_hosted: self.is_hosted,
            game: self.play.map(|play| GameOptions {
                seed: play.seed,
                virtual_clock: play.clock == Clock::Virtual,
                outlasts_script: play.outlasts_script,
            }),
            is_followed: self.batch_options.is_followed,
            wait_limit: self.wait_limit_s.and_then(|it| Duration::try_from_secs_f64(it).ok()),
            is_starting: self.run.is_some() || self.batch_options.shares_new_server,
            finds_by_name: self.script.as_ref().is_some_and(Script::has_names),
            is_attended: false,
            conditions: self.conditions.for_page(self.target.url(), self.save_state.as_deref()),
        }
    }

    /// The password in the target's URL.
    pub(crate) fn password(&self) -> Option<String> {
        url::Url::parse(self.target.url()?).ok()?.password().map(str::to_owned)
    }
}

/// This also refuses an unset `${NAME}` before a server or a browser is started.
pub(crate) fn known_secrets(scenario: &Scenario) -> Result<Secrets> {
    let resolved = scenario.script.as_ref().map(Script::resolve).transpose();
    resolved.map_err(Error::capture)?;
    scenario.conditions.resolved_headers()?;
    Ok(present_secrets(scenario))
}

/// The secrets of a scenario, but for variables that are not set. Each has a name, as has whatever
/// a step types, since the field may turn out to be for a password.
pub(crate) fn present_secrets(scenario: &Scenario) -> Secrets {
    const UNSET: &str = "\0";
    let secrets = RefCell::new(Secrets::default());
    let add = |name: String, secret: &String| {
        secrets.borrow_mut().add_name(name, secret);
        secrets.borrow_mut().extend([secret.clone()]);
    };
    let lookup = |name: &str| {
        let value = std::env::var(name).ok().inspect(|value| add(format!("${{{name}}}"), value));
        value.or_else(|| Some(UNSET.to_owned()))
    };
    let resolved = scenario.script.as_ref().and_then(|script| script.resolve_with(lookup).ok());
    scenario.password().inspect(|password| add("the password in the URL".to_owned(), password));
    let mut secrets = secrets.into_inner();
    scenario.conditions.add_secrets(&mut secrets);
    let steps = resolved.unwrap_or_default().steps;
    let visited = steps.iter().filter_map(|step| match &step.action {
        Action::Goto { url } if !url.contains(UNSET) => Some(url.as_str()),
        _ => None,
    });
    let in_addresses =
        scenario.target.url().into_iter().chain(visited).flat_map(tokens::in_address);
    let stored = scenario.storage_state.iter().flat_map(|path| tokens::in_storage_state(path));
    for token in in_addresses.chain(stored) {
        // The name must not stand for another token once the login has been renewed.
        let name = format!("a token ({})", &blake3::hash(token.as_bytes()).to_hex()[..4]);
        secrets.add_name(name, &token);
        secrets.extend([token]);
    }
    for step in steps {
        if let Action::Goto { url } = &step.action
            && let Some(password) = url::Url::parse(url).ok().as_ref().and_then(url::Url::password)
        {
            secrets.add_name(format!("step {}", step.number), password);
            secrets.extend([password.to_owned()]);
        }
        if let Action::Fill { value: text, .. } | Action::Type { text, .. } = &step.action
            && !text.contains(UNSET)
        {
            secrets.add_name(format!("step {}", step.number), text);
        }
    }
    secrets
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn every_kind_of_target_keeps_its_stored_form() {
        for (stored, shown) in [
            (json!({ "kind": "page", "url": "http://localhost/" }), "http://localhost/"),
            (json!({ "kind": "file", "path": "/a.mp4" }), "/a.mp4"),
            (json!({ "kind": "screen" }), "screen:"),
            (json!({ "kind": "window", "title": "Pong" }), "window:Pong"),
        ] {
            let target = StoredTarget::deserialize(&stored).unwrap();
            assert_eq!(target.to_string(), shown);
            let again = StoredTarget::serialize(&target, serde_json::value::Serializer);
            assert_eq!(again.unwrap(), stored);
        }
    }
}
