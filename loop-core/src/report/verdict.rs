//! The three answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The answer for a clause, or for all of the criteria.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    /// It was observed to hold.
    Pass,
    /// It was observed not to hold.
    Fail,
    /// It could not be decided.
    Inconclusive,
}

impl Verdict {
    pub(crate) fn into_eval(self) -> loop_eval::Verdict {
        match self {
            Self::Pass => loop_eval::Verdict::Pass,
            Self::Fail => loop_eval::Verdict::Fail,
            Self::Inconclusive => loop_eval::Verdict::Inconclusive,
        }
    }

    pub(crate) fn new(verdict: loop_eval::Verdict) -> Self {
        match verdict {
            loop_eval::Verdict::Pass => Self::Pass,
            loop_eval::Verdict::Fail => Self::Fail,
            loop_eval::Verdict::Inconclusive => Self::Inconclusive,
        }
    }
}

impl std::fmt::Display for Verdict {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.pad(match self {
            Self::Pass => "pass",
            Self::Fail => "fail",
            Self::Inconclusive => "inconclusive",
        })
    }
}
