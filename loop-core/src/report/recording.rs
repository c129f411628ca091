use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The most characters of a mock's body that a report shows.
const SHOWN_BODY: usize = 80;

/// What was recorded.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Recording {
    /// A video that browsers play, on the same clock as the report's times.
    pub video: Option<PathBuf>,
    /// Where there is no video, as for a flow that passed in a check, its last frame.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot: Option<PathBuf>,
    /// Its length.
    pub duration_s: f64,
    /// The steps of the script that ran, or tried to.
    pub steps: Vec<Step>,
    /// The mocks that were set. A pass with any proves less.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub mocks: Vec<Mock>,
}

/// Answers that the script gave in a server's place.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Mock {
    /// The number of the step that set it.
    pub step: usize,
    /// What it answers, and how: `POST /api/pay with status 500`.
    pub description: String,
    /// How many requests it took.
    pub requests: usize,
}

/// A step of the script, as it ran.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Step {
    /// Its place in the script, from 1.
    pub number: usize,
    /// What it did: `click "Pay now"`.
    pub description: String,
    /// The step as a line of a script.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub words: Option<String>,
    /// When it began.
    pub start_s: f64,
    /// Why it could not run, if it could not.
    pub failure: Option<String>,
}

/// How much of a recording was judged.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Coverage {
    /// Frames that were judged.
    pub frames_judged: u64,
    /// Frames that were painted and not observed.
    pub frames_missed: u64,
    /// Stretches and regions that could not be observed, each with why.
    pub unobserved: Vec<String>,
}

impl Recording {
    pub(crate) fn files(&mut self) -> [&mut Option<PathBuf>; 2] {
        [&mut self.video, &mut self.screenshot]
    }
}

impl Mock {
    pub(crate) fn new(
        loop_capture::Mocked { step, mut mock, requests }: loop_capture::Mocked,
    ) -> Self {
        if let Some(body) = mock.body.as_mut()
            && let Some((end, _)) = body.char_indices().nth(SHOWN_BODY)
        {
            body.replace_range(end.., "…");
        }
        Self { step, description: mock.to_string(), requests }
    }

    pub(crate) fn note(&self) -> String {
        let Self { step, description, requests } = self;
        match requests {
            0 => format!("Step {step} mocked {description}, and no request fitted it."),
            1 => format!("Step {step} mocked {description}, for 1 request."),
            _ => format!("Step {step} mocked {description}, for {requests} requests."),
        }
    }
}

impl Step {
    /// Every field that can hold the user's or the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        std::iter::once(&mut self.description).chain(&mut self.words).chain(&mut self.failure)
    }
}

impl Coverage {
    pub(crate) fn new(coverage: loop_eval::Coverage) -> Self {
        let loop_eval::Coverage { frames_judged, frames_missed, unobserved } = coverage;
        Self { frames_judged, frames_missed, unobserved }
    }
}
