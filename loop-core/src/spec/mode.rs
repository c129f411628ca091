//! What a loop records and asks, as it is stored. Every iteration starts from this alone.

use std::path::PathBuf;
use std::time::Duration;

use loop_capture::http::is_local;
use loop_capture::process::Task;
use loop_eval::Medium;
use serde::{Deserialize, Serialize};

use super::criteria::{Criteria, CriteriaContext};
use super::scenario::{GameSpec, Scenario};
use crate::{Error, Result};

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
    Review(Box<ReviewSpec>),
    Match(Box<MatchSpec>),
    Capture(Scenario),
    Look(Scenario),
    Monitor { source: String },
    VideoGen(RenderSpec),
    Audit(AuditSpec),
    Explore { inspection: AuditSpec, errand: ExploreSpec },
}

/// A command that writes a video. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct RenderSpec {
    /// What the user said that the video should be.
    pub(crate) description: String,
    pub(crate) command: String,
    pub(crate) output: PathBuf,
    pub(crate) workdir: PathBuf,
    pub(crate) timeout_s: f64,
}

/// A page to audit. Paths are absolute.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct AuditSpec {
    pub(crate) scenario: Scenario,
    /// Empty for the usual ones.
    pub(crate) viewports: Vec<(u32, u32)>,
    /// The file of findings to ignore, if it is not the usual one.
    pub(crate) config: Option<PathBuf>,
}

/// How an app is explored.
#[derive(Debug, Clone, Copy, Serialize, Deserialize)]
pub(crate) struct ExploreSpec {
    pub(crate) budget_s: f64,
    pub(crate) seed: u64,
    /// Whether data may be changed on hosts other than this machine.
    pub(crate) allows_remote: bool,
}

impl Default for ExploreSpec {
    fn default() -> Self {
        Self { budget_s: 120.0, seed: 0, allows_remote: false }
    }
}

impl ExploreSpec {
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

impl RenderSpec {
    pub(crate) fn subject(&self) -> CriteriaContext {
        let folders = [&*self.workdir].into_iter().chain(self.output.parent());
        CriteriaContext { medium: Medium::Clip, folders: folders.map(Into::into).collect() }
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
    pub(crate) fn play(&self) -> Option<GameSpec> {
        if let Self::Game(scenario) = self { scenario.play } else { None }
    }

    /// What is reviewed, if it is a review or a match.
    pub(crate) fn assignment(&self) -> Option<&ReviewSpec> {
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

/// A review as it is stored.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct ReviewSpec {
    pub(crate) scenario: Scenario,
    pub(crate) goal: Option<String>,
    pub(crate) tests: Vec<String>,
    pub(crate) analyst: Option<String>,
    pub(crate) timeout: Duration,
    /// The commit that changes are counted from, if it is not the one checked out.
    pub(crate) base: Option<String>,
    /// Whether the goal has yet to be sharpened into criteria, which only a match does.
    pub(crate) sharpens: bool,
    /// How the app is explored too, if it is.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub(crate) errand: Option<ExploreSpec>,
}

impl ReviewSpec {
    /// One of the user's shell lines, in the project's folder and within the time limit.
    pub(crate) fn task(&self, command: &str) -> Task {
        Task::shell(command).cwd(&self.scenario.workdir).timeout(self.timeout)
    }
}

/// A match as it is stored.
#[derive(Debug, Clone, Serialize, Deserialize)]
pub(crate) struct MatchSpec {
    pub(crate) generator: String,
    pub(crate) assignment: ReviewSpec,
}

impl MatchSpec {
    pub(crate) fn of(spec: &Spec) -> Result<&Self> {
        match &spec.mode {
            Mode::Match(pairing) => Ok(pairing),
            other => Err(Error::input(
                "not_a_match",
                format!("this is a `loop {}`, and not a match", other.name()),
                "`loop list` shows the ids in this store.",
            )),
        }
    }
}
