use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::schema::seconds;

/// Something that is wrong, with the evidence for it.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Issue {
    /// The same in every iteration that finds this fault, whatever its time or value.
    pub id: String,
    /// What sort of fault it is, such as `garbage_text`.
    pub kind: String,
    /// How much it matters.
    pub severity: Severity,
    /// What is wrong, in one sentence.
    pub message: String,
    /// The clause that found it, as it was typed.
    pub clause: Option<String>,
    /// What should have been seen.
    pub expected: String,
    /// What was seen.
    pub observed: String,
    /// The time of the first bad frame.
    pub start_s: f64,
    /// When the first stretch of bad frames ended.
    pub end_s: f64,
    /// How many frames that stretch has.
    pub frames: u64,
    /// How many separate stretches there were.
    pub occurrences: u64,
    /// The number of the last step that acted before it.
    pub step: Option<usize>,
    /// A selector for the element.
    pub selector: Option<String>,
    /// A picture of the first bad frame, with the place outlined.
    pub screenshot: Option<PathBuf>,
    /// False if there is no picture of that frame, and the screenshot shows the nearest one.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screenshot_exact: Option<bool>,
    /// The file and line that drew or logged it: `cart.js:31`.
    pub source: Option<String>,
    /// The code on that line.
    pub source_code: Option<String>,
    /// What to look at or change.
    pub suggestion: Option<String>,
    /// In an audit, each viewport at which it was found.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub viewports: Vec<(u32, u32)>,
    /// In an audit, the screenful that the screenshot shows.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub screen: Option<super::audit::Screen>,
    /// In an exploration, the fewest steps that show it from a fresh page, in words.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub steps: Option<Vec<String>>,
    /// For an exploration's warning, the requirement that would make it a fault.
    #[serde(default, skip_serializing_if = "Option::is_none")]
    pub requirement: Option<super::explore::ExploredFlow>,
}

/// How much an issue matters.
#[derive(
    Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, JsonSchema,
)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Severity {
    /// The target is unusable, or shows something plainly wrong.
    Critical,
    /// Something that was asked for does not hold.
    Major,
    /// A blemish.
    Minor,
}

impl Issue {
    /// An issue as the judge found it, without its screenshot and source.
    pub(crate) fn new(found: &loop_eval::Issue) -> Self {
        Self {
            id: found.id.clone(),
            kind: found.kind.clone(),
            severity: match found.severity {
                loop_eval::Severity::Critical => Severity::Critical,
                loop_eval::Severity::Major => Severity::Major,
                loop_eval::Severity::Minor => Severity::Minor,
            },
            message: found.message.clone(),
            clause: found.clause.clone(),
            expected: found.expected.clone(),
            observed: found.observed.clone(),
            start_s: seconds(found.start_s),
            end_s: seconds(found.end_s),
            frames: found.frames,
            occurrences: found.occurrences,
            step: found.step.as_ref().map(|step| step.number),
            selector: found.selector.clone(),
            screenshot: None,
            screenshot_exact: None,
            source: None,
            source_code: None,
            suggestion: found.suggestion.clone(),
            viewports: Vec::new(),
            screen: None,
            steps: None,
            requirement: None,
        }
    }

    /// Every field that can hold the user's or the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.message, &mut self.expected, &mut self.observed]
            .into_iter()
            .chain(&mut self.clause)
            .chain(&mut self.selector)
            .chain(&mut self.source)
            .chain(&mut self.source_code)
            .chain(&mut self.suggestion)
            .chain(self.steps.iter_mut().flatten())
            .chain(self.requirement.iter_mut().flat_map(super::explore::ExploredFlow::texts))
    }
}
