//! What a loop records and asks, as it is stored. Every iteration starts from this alone.

use std::path::PathBuf;
use std::time::Duration;

use loop_capture::browser::{GameOptions, PageOptions};
use loop_capture::script::Script;
use loop_capture::target::Target;
use loop_eval::Medium;
use serde::{Deserialize, Serialize};

use crate::criteria::{Criteria, Subject};
use crate::engine::without_credentials;
use crate::matching::Pairing;
use crate::report::Clock;
use crate::review::Assignment;
use crate::{Conditions, Error, Result};
use loop_capture::http::is_local;

#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Spec {
    #[serde(flatten)]
    pub(crate) mode: Mode,
    pub(crate) criteria: Criteria,
    pub(crate) max_iterations: usize,
}

/// The command that made a loop, with what that command needs to record again.
#[derive(Debug, Clone, Serialize, Deserialize)]
#[serde(tag = "mode", rename_all = "kebab-case")]
pub(crate) enum Mode {
    Start(Scenario),
    Game(Scenario),
    Review(Box<Assignment>),
    Match(Box<Pairing>),
    Capture(Scenario),
    Look(Scenario),
    Monitor { source: String },
    VideoGen(Render),
    Audit(Inspection),
    Explore { inspection: Inspection, errand: Errand },
}

/// A target, and how to drive it. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Scenario {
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
    pub(crate) play: Option<Play>,
    #[serde(skip)]
    pub(crate) haste: Haste,
    /// Whether its target is the address at which Loop serves a file.
    #[serde(skip)]
    pub(crate) is_hosted: bool,
}

/// What a run of many flows saves time by.
#[derive(Debug, Clone, Copy, Default)]
pub(crate) struct Haste {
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
pub(crate) struct Play {
    pub(crate) seed: Option<u64>,
    pub(crate) clock: Clock,
    /// Whether the recording lasts its whole duration even if the script ends earlier.
    pub(crate) outlasts_script: bool,
}

/// A command that writes a video. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Render {
    /// What the user said that the video should be.
    pub(crate) description: String,
    pub(crate) command: String,
    pub(crate) output: PathBuf,
    pub(crate) workdir: PathBuf,
    pub(crate) timeout_s: f64,
}

/// A page to audit. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct Inspection {
    pub(crate) scenario: Scenario,
    /// Empty for the usual ones.
    pub(crate) viewports: Vec<(u32, u32)>,
    /// The file of findings to ignore, if it is not the usual one.
    pub(crate) config: Option<PathBuf>,
}

/// How an app is explored.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct Errand {
    pub(crate) budget_s: f64,
    pub(crate) seed: u64,
    /// Whether data may be changed on hosts other than this machine.
    pub(crate) allows_remote: bool,
}

impl Default for Errand {
    fn default() -> Self {
        Self { budget_s: 120.0, seed: 0, allows_remote: false }
    }
}

impl Errand {
    /// Refuses a budget out of range, and an app that is not on this machine.
    pub(crate) fn check(&self, scenario: &Scenario) -> Result<()> {
        if !(1.0..=86_400.0).contains(&self.budget_s) {
            let message = format!("a budget of {} s is out of range", self.budget_s);
            return Err(Error::input("invalid_option", message, "Give from 1 to 86400 seconds."));
        }
        let url = scenario.target.url().and_then(|it| url::Url::parse(it).ok());
        if self.allows_remote || url.is_some_and(|it| it.scheme() == "file" || is_local(&it)) {
            return Ok(());
        }
        Err(Error::input(
            "not_loopback",
            format!(
                "exploring changes an app's data, and {} is not a loopback address",
                scenario.label()
            ),
            "Run a copy on localhost. If its data may be changed, give --allow-remote.",
        ))
    }
}

impl Scenario {
    pub(crate) fn subject(&self) -> Subject {
        let (medium, beside) = match &self.target {
            Target::File { path } => (Medium::Clip, path.parent()),
            Target::Page { .. } if self.play.is_none() => (Medium::Page, None),
            Target::Page { .. } | Target::Screen | Target::Window { .. } => (Medium::Game, None),
        };
        Subject {
            medium,
            folders: [&*self.workdir].into_iter().chain(beside).map(Into::into).collect(),
        }
    }
}

impl Render {
    pub(crate) fn subject(&self) -> Subject {
        let folders = [&*self.workdir].into_iter().chain(self.output.parent());
        Subject { medium: Medium::Clip, folders: folders.map(Into::into).collect() }
    }
}

impl Mode {
    pub(crate) fn name(&self) -> &'static str {
        match self {
            Self::Start(_) => "start",
            Self::Game(_) => "game",
            Self::Monitor { .. } => "monitor",
            Self::Review(_) => "review",
            Self::Match(_) => "match",
            Self::Capture(_) => "capture",
            Self::Look(_) => "look",
            Self::Audit(_) => "audit",
            Self::Explore { .. } => "explore",
            Self::VideoGen(_) => "video-gen",
        }
    }

    /// How it is run, if it is a game.
    pub(crate) fn play(&self) -> Option<Play> {
        if let Self::Game(scenario) = self { scenario.play } else { None }
    }

    /// What is reviewed, if it is a review or a match.
    pub(crate) fn assignment(&self) -> Option<&Assignment> {
        match self {
            Self::Review(assignment) => Some(assignment),
            Self::Match(pairing) => Some(&pairing.assignment),
            _ => None,
        }
    }

    /// What it records again at each iteration, unless that is a render.
    pub(crate) fn scenario_mut(&mut self) -> Option<&mut Scenario> {
        match self {
            Self::Start(scenario) | Self::Game(scenario) => Some(scenario),
            Self::Review(assignment) => Some(&mut assignment.scenario),
            Self::Match(pairing) => Some(&mut pairing.assignment.scenario),
            Self::Audit(inspection) | Self::Explore { inspection, .. } => {
                Some(&mut inspection.scenario)
            }
            Self::Capture(_) | Self::Look(_) | Self::Monitor { .. } | Self::VideoGen(_) => None,
        }
    }

    /// What it records, for a person to read.
    pub(crate) fn target(&self) -> String {
        match self {
            Self::Start(scenario) | Self::Capture(scenario) => scenario.label(),
            Self::Game(scenario) | Self::Look(scenario) => scenario.label(),
            Self::Monitor { source } => source.clone(),
            Self::Review(assignment) => assignment.scenario.label(),
            Self::Match(pairing) => pairing.assignment.scenario.label(),
            Self::Audit(inspection) | Self::Explore { inspection, .. } => {
                inspection.scenario.label()
            }
            Self::VideoGen(render) => render.output.display().to_string(),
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
            is_followed: self.haste.is_followed,
            wait_limit: self.wait_limit_s.and_then(|it| Duration::try_from_secs_f64(it).ok()),
            is_starting: self.run.is_some() || self.haste.shares_new_server,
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
