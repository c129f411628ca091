use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// What an audit looked at, and what it left alone.
#[derive(Debug, Clone, Default, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct AuditScope {
    /// Each size at which the page was measured, from the narrowest.
    pub viewports: Vec<(u32, u32)>,
    /// The top of the page at each given viewport: as it loads, and after the script.
    pub screenshots: Vec<Screenshot>,
    /// How many controls were clicked.
    pub controls_tried: usize,
    /// The controls that were not.
    pub controls_skipped: Vec<Omission>,
    /// The findings that the configuration ignores.
    pub ignored: Vec<Omission>,
}

/// A picture of one screenful of a page.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Screenshot {
    /// Which screenful.
    #[serde(flatten)]
    pub screen: Screen,
    /// The PNG file.
    pub path: PathBuf,
}

/// One screenful of a page.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Screen {
    /// The size of the page.
    pub viewport: (u32, u32),
    /// The last step of the script that had been taken.
    pub step: Option<usize>,
    /// Which screenful from the top, from 1.
    pub number: usize,
}

/// A control or a finding that an audit left out.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Omission {
    /// The control's name, or the finding's message.
    pub what: String,
    /// A selector for its element.
    pub selector: Option<String>,
    /// Why it was left out.
    pub reason: String,
}

impl Omission {
    /// Every field that can hold the user's or the page's words.
    pub(crate) fn texts(&mut self) -> impl Iterator<Item = &mut String> {
        [&mut self.what, &mut self.reason].into_iter().chain(&mut self.selector)
    }
}
