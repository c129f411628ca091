//! What to record and how, as a caller says it.

use std::path::{Path, PathBuf};
use std::time::Duration;

use loop_capture::script::Script;

use super::conditions::Conditions;
use super::input::Input;
use super::scenario::{BatchOptions, Scenario};
use crate::{Error, ErrorReason, Result};

const MAX_DURATION: Duration = Duration::from_secs(4 * 3600);
const MAX_VIEWPORT: u32 = 8192;
const MAX_REPEAT: usize = 100;
const MAX_WAIT_LIMIT: Duration = Duration::from_secs(3600);

/// What to record, and how to drive it. A string converts into one with no options.
///
/// ```
/// # use std::path::Path;
/// let checkout = loop_core::Target::new("localhost:5173")
///     .run("npm run dev")
///     .script(Path::new("checkout.steps"))
///     .device("iPhone 15");
/// ```
#[derive(Debug, Clone, Default)]
#[must_use]
pub struct Target {
    address: String,
    script: Option<Input>,
    duration: Option<Duration>,
    run: Option<String>,
    viewport: Option<(u32, u32)>,
    device: Option<String>,
    storage_state: Option<PathBuf>,
    headed: bool,
    wait_limit: Option<Duration>,
    repeat: Option<usize>,
    conditions: Conditions,
    save_state: Option<PathBuf>,
    workdir: Option<PathBuf>,
}

impl Target {
    /// A URL, an address such as `localhost:3000`, an HTML, video or image file, `screen:`, or
    /// `window:` with a part of a title.
    pub fn new(address: impl Into<String>) -> Self {
        Self { address: address.into(), ..Self::default() }
    }

    /// The steps to replay, in words, one a line, or as JSON. Recording ends once the last has settled.
    pub fn script(self, script: impl Into<Input>) -> Self {
        Self { script: Some(script.into()), ..self }
    }

    /// How long to watch and scroll a page that has no script.
    pub fn duration(self, duration: Duration) -> Self {
        Self { duration: Some(duration), ..self }
    }

    /// A shell line that serves the target. It is started for each recording, and ended after it.
    pub fn run(self, command: impl Into<String>) -> Self {
        Self { run: Some(command.into()), ..self }
    }

    /// The size of the page in CSS pixels, instead of 1280 by 720.
    pub fn viewport(self, width: u32, height: u32) -> Self {
        Self { viewport: Some((width, height)), ..self }
    }

    /// One of Playwright's devices to emulate, such as `iPhone 15`.
    pub fn device(self, name: impl Into<String>) -> Self {
        Self { device: Some(name.into()), ..self }
    }

    /// A Playwright storage-state file with a login to restore. It is read for each recording, and
    /// never copied into the store.
    pub fn storage_state(self, path: impl Into<PathBuf>) -> Self {
        Self { storage_state: Some(path.into()), ..self }
    }

    /// A file to write the storage state to after the last step, for [`storage_state`](Self::storage_state).
    pub fn save_state(self, path: impl Into<PathBuf>) -> Self {
        Self { save_state: Some(path.into()), ..self }
    }

    /// What the app is given besides its steps.
    pub fn conditions(self, conditions: Conditions) -> Self {
        Self { conditions, ..self }
    }

    /// Whether to show the browser's window.
    pub fn headed(self, headed: bool) -> Self {
        Self { headed, ..self }
    }

    /// How long to wait for an app that is still at work, instead of 10 seconds, or 30 for a request.
    /// What depends on that work is then inconclusive. A document has 30 seconds to load, or 120 with
    /// a [`run`](Self::run) command, or this limit if it is longer.
    pub fn wait_limit(self, limit: Duration) -> Self {
        Self { wait_limit: Some(limit), ..self }
    }

    /// How many times to record it, instead of once. It passes only if all of them do.
    pub fn repeat(self, count: usize) -> Self {
        Self { repeat: Some(count), ..self }
    }

    /// The project's folder, instead of the current one. Relative paths start from it, the `run`
    /// command runs in it, and source files are looked for in it.
    pub fn workdir(self, dir: impl Into<PathBuf>) -> Self {
        Self { workdir: Some(dir.into()), ..self }
    }

    /// Its address taken as a path, and the project's folder.
    pub(crate) fn as_path(&self) -> Result<(Option<PathBuf>, PathBuf)> {
        let workdir = workdir(self.workdir.as_deref())?;
        let path = (!self.address.trim().is_empty()).then(|| workdir.join(&self.address));
        Ok((path.map(|path| path.components().collect()), workdir))
    }

    /// The same options, for a file.
    pub(crate) fn at(self, file: &Path) -> Self {
        Self { address: file.to_string_lossy().into_owned(), ..self }
    }

    pub(crate) fn has_duration(&self) -> bool {
        self.duration.is_some()
    }

    /// Like [`resolve`](Self::resolve), but it may be an HTML file that has yet to be written.
    pub(crate) fn resolve_ahead(self, default_duration: Duration) -> Result<Scenario> {
        let error = match self.clone().resolve(default_duration) {
            Err(error) if error.reason() == Some(ErrorReason::TargetNotFound) => error,
            resolved => return resolved,
        };
        let path = workdir(self.workdir.as_deref())?.join(self.address.trim());
        let url = url::Url::parse(&self.address).or_else(|_| url::Url::from_file_path(path));
        let is_page =
            |url: &url::Url| url.path().ends_with(".html") || url.path().ends_with(".htm");
        let target = loop_capture::target::Target::Page {
            url: url.ok().filter(is_page).ok_or(error)?.into(),
        };
        let stand_in = Self { address: "http://localhost".to_owned(), ..self };
        Ok(Scenario { target, ..stand_in.resolve(default_duration)? })
    }

    /// Checks it, and makes it independent of the current folder and of the script's file.
    pub(crate) fn resolve(self, default_duration: Duration) -> Result<Scenario> {
        let workdir = workdir(self.workdir.as_deref())?;
        let target = loop_capture::target::Target::parse(&self.address, &workdir);
        if self.run.as_ref().is_some_and(|command| command.trim().is_empty()) {
            let hint = "Give the command that serves the app, such as \"npm run dev\".";
            return Err(Error::input("invalid_option", "the command to run is empty", hint));
        }
        self.conditions.check()?;
        Ok(Scenario {
            target: target.map_err(Error::capture)?,
            script: self.script.map(|script| read_script(&script, &workdir)).transpose()?,
            duration_s: check_duration(self.duration.unwrap_or(default_duration))?.as_secs_f64(),
            run: self.run,
            viewport: self.viewport.map(check_viewport).transpose()?,
            device: self.device,
            storage_state: self.storage_state.map(|path| workdir.join(path)),
            headed: self.headed,
            wait_limit_s: self.wait_limit.map(check_wait_limit).transpose()?,
            repeat: self.repeat.map(check_repeat).transpose()?,
            conditions: self.conditions,
            save_state: self.save_state.map(|path| workdir.join(path)),
            workdir,
            play: None,
            batch_options: BatchOptions::default(),
            is_hosted: false,
        })
    }
}

impl From<&str> for Target {
    fn from(address: &str) -> Self {
        Self::new(address)
    }
}

impl From<String> for Target {
    fn from(address: String) -> Self {
        Self::new(address)
    }
}

/// The absolute path of a project's folder: the given one, or the current one.
pub(crate) fn workdir(dir: Option<&Path>) -> Result<PathBuf> {
    let dir = dir.unwrap_or(Path::new("."));
    std::path::absolute(dir).ok().filter(|dir| dir.is_dir()).ok_or_else(|| {
        let message = format!("the working folder {} does not exist", dir.display());
        Error::input("invalid_option", message, "Use the folder of the project.")
    })
}

pub(crate) fn read_script(script: &Input, workdir: &Path) -> Result<Script> {
    let parsed = Script::parse(&script.load(workdir)?, workdir).map_err(Error::capture);
    match script.path() {
        Some(path) => parsed.map_err(|error| error.within(path.display())),
        None => parsed,
    }
}

fn check_duration(duration: Duration) -> Result<Duration> {
    if duration.is_zero() || duration > MAX_DURATION {
        return Err(Error::input(
            "invalid_option",
            format!("a recording cannot last {} s", duration.as_secs_f64()),
            format!("Give a duration above 0 and up to {} seconds.", MAX_DURATION.as_secs()),
        ));
    }
    Ok(duration)
}

pub(crate) fn check_repeat(count: usize) -> Result<usize> {
    if !(1..=MAX_REPEAT).contains(&count) {
        let message = format!("a target cannot be recorded {count} times");
        return Err(Error::input(
            "invalid_option",
            message,
            format!("Repeat it 1 to {MAX_REPEAT} times."),
        ));
    }
    Ok(count)
}

/// Gives it in seconds.
pub(crate) fn check_wait_limit(limit: Duration) -> Result<f64> {
    if limit.is_zero() || limit > MAX_WAIT_LIMIT {
        return Err(Error::input(
            "invalid_option",
            format!("the wait limit cannot be {} s", limit.as_secs_f64()),
            format!("Give a limit above 0 and up to {} seconds.", MAX_WAIT_LIMIT.as_secs()),
        ));
    }
    Ok(limit.as_secs_f64())
}

pub(crate) fn check_viewport((width, height): (u32, u32)) -> Result<(u32, u32)> {
    if [width, height].iter().any(|side| !(1..=MAX_VIEWPORT).contains(side)) {
        return Err(Error::input(
            "invalid_option",
            format!("a viewport cannot be {width}x{height}"),
            format!("Give each side from 1 to {MAX_VIEWPORT} pixels, such as 390x844."),
        ));
    }
    Ok((width, height))
}
