use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::verdict::Verdict;

/// What a vision model made of a clause that no rule can decide. It is not an observation.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Opinion {
    /// The model's name.
    pub model: String,
    /// Its answer, which is inconclusive if it was unsure.
    pub verdict: Verdict,
    /// Why, in its own words.
    pub reason: String,
}

/// A frame to look at, for a clause that no rule can decide.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[non_exhaustive]
pub struct Frame {
    /// Its time.
    pub at_s: f64,
    /// Why it was chosen, such as `the end` or `after step 2 (click "Pay")`.
    pub moment: String,
    /// Its picture.
    pub path: PathBuf,
}
