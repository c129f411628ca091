//! What kind of page to open.

use std::path::{Path, PathBuf};
use std::time::Duration;

use serde_json::{Value, json};

use super::conditions::PageConditions;
use super::playwright::text;
use crate::Error;

const ENGINE: &str = include_str!("scripts/engine.js");
const DEFAULT_VIEWPORT: (u32, u32) = (1280, 720);

/// What kind of page to open.
#[derive(Debug, Clone, Default, PartialEq)]
pub struct PageOptions {
    /// Its width and height in CSS pixels: by default the device's, or 1280x720.
    pub viewport: Option<(u32, u32)>,
    /// The name of a device in Playwright's list, such as `iPhone 15`.
    pub device: Option<String>,
    /// A file of cookies and storage, as Playwright saves it.
    pub storage_state: Option<PathBuf>,
    /// Whether the page is a file that is served on loopback, on another port each time.
    pub is_hosted: bool,
    /// How to run it, if it is a game.
    pub game: Option<GameOptions>,
    /// Whether another like it will be asked for soon, so that its tab is worth opening ahead.
    pub is_followed: bool,
    /// How long to wait for an app that is still at work, instead of the usual time.
    pub wait_limit: Option<Duration>,
    /// Whether Loop has just started its server, which may have yet to compile it.
    pub is_starting: bool,
    /// Whether steps name things in words, for which the scene must say what looks clickable.
    pub finds_by_name: bool,
    /// Whether a person uses it, who answers its dialogs and may take any time.
    pub is_attended: bool,
    /// What it is told and sent.
    pub conditions: PageConditions,
}

/// How to run a page as a game.
#[derive(Debug, Clone, Copy, Default, PartialEq)]
pub struct GameOptions {
    /// Fixes `Math.random` in every document.
    pub seed: Option<u64>,
    /// Whether the page's time moves by 1/60 s a frame, and only as the script lets it.
    pub virtual_clock: bool,
    /// Whether the recording lasts its whole duration even if the script ends earlier.
    pub outlasts_script: bool,
}

impl GameOptions {
    /// What the probe is told.
    pub(super) fn rules(&self) -> Value {
        let halves = self.seed.map(|seed| [(seed >> 32) as u32, seed as u32]);
        json!({ "seed": halves, "virtual": self.virtual_clock })
    }
}

impl PageOptions {
    /// The viewport's size, unless that is the device's.
    pub(super) fn size(&self) -> Option<(u32, u32)> {
        self.viewport.or(self.device.is_none().then_some(DEFAULT_VIEWPORT))
    }

    /// The parameters of Playwright's `newContext`.
    pub(super) fn context_parameters(
        &self,
        devices: impl FnOnce() -> Value,
    ) -> Result<Value, Error> {
        let mut parameters = match &self.device {
            Some(name) => device(name, &devices())?,
            None => json!({}),
        };
        if let Some((width, height)) = self.size() {
            parameters["viewport"] = json!({ "width": width, "height": height });
        }
        if let Some(path) = &self.storage_state {
            let mut state = storage_state(path)?;
            if let Some(url) = self.conditions.url.as_ref().filter(|_| self.is_hosted) {
                let origins = state["origins"].as_array_mut().into_iter().flatten();
                for stored in
                    origins.filter(|it| text(&it["origin"]).starts_with("http://127.0.0.1:"))
                {
                    stored["origin"] = url.origin().ascii_serialization().into();
                }
            }
            parameters["storageState"] = state;
        }
        parameters["selectorEngines"] = json!([{ "name": "loop", "source": ENGINE }]);
        self.conditions.add_to(&mut parameters);
        Ok(parameters)
    }
}

fn device(name: &str, devices: &Value) -> Result<Value, Error> {
    let plain = |name: &str| name.to_lowercase().replace([' ', '-', '_'], "");
    let wanted = plain(name);
    let mut ranked: Vec<_> = (devices.as_array().into_iter().flatten())
        .map(|device| (strsim::jaro_winkler(&wanted, &plain(text(&device["name"]))), device))
        .collect();
    ranked.sort_by(|a, b| b.0.total_cmp(&a.0));
    if let Some((_, device)) = ranked.iter().find(|(_, it)| plain(text(&it["name"])) == wanted) {
        return Ok(device["descriptor"].clone());
    }
    let nearest: Vec<_> = ranked.iter().take(5).map(|(_, device)| text(&device["name"])).collect();
    Err(Error::input(
        "unknown_device",
        format!("there is no device named {name:?}"),
        format!("The nearest names are: {}.", nearest.join(", ")),
    ))
}

fn storage_state(path: &Path) -> Result<Value, Error> {
    let state: Value = serde_json::from_str(&crate::text::read(path)?)
        .map_err(|cause| bad_storage_state(path, &cause.to_string()))?;
    if !state["cookies"].is_array() && !state["origins"].is_array() {
        return Err(bad_storage_state(path, "it has neither `cookies` nor `origins`"));
    }
    Ok(state)
}

pub(super) fn bad_storage_state(path: &Path, cause: &str) -> Error {
    Error::input(
        "bad_storage_state",
        format!("{} is not a storage state: {cause}", path.display()),
        "Save one with `loop record URL --save-state state.json`.",
    )
}
