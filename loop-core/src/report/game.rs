use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

/// The clock that a game in a page runs on.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Clock {
    /// The machine's.
    #[default]
    Real,
    /// One that moves by exactly 1/60 s a frame, however long the frame takes. The script's waits
    /// and the report's times are on it too.
    Virtual,
}
