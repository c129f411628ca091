use schemars::JsonSchema;
use serde::Serialize;

/// What has been spent on models.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UsageReport {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// All of it.
    #[serde(flatten)]
    pub total: Spent,
    /// The limits that are set now.
    pub budget: Budget,
    /// The same, for each model and purpose.
    pub lines: Vec<UsageLine>,
}

/// What has been spent on one model for one purpose.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct UsageLine {
    /// The model's name.
    pub model: String,
    /// What it was asked for, such as `translation` or `opinion`.
    pub purpose: String,
    /// The amounts.
    #[serde(flatten)]
    pub spent: Spent,
}

/// Requests, tokens and money.
#[derive(Debug, Clone, PartialEq, Serialize, JsonSchema)]
#[non_exhaustive]
pub struct Spent {
    /// Requests, those that failed or were retries included.
    pub calls: u64,
    /// Input tokens, as the server counted them.
    pub input_tokens: u64,
    /// Output tokens, as the server counted them.
    pub output_tokens: u64,
    /// What they cost, for the requests that had prices.
    pub cost: Option<f64>,
    /// Requests of unknown cost: under way, interrupted, or answered without a count.
    pub unknown_calls: u64,
    /// The most tokens that those can have taken.
    pub reserved_tokens: u64,
    /// The most that those can have cost.
    pub reserved_cost: Option<f64>,
}

impl Spent {
    /// The tokens that count against a budget: the known and the reserved.
    pub fn counted_tokens(&self) -> u64 {
        self.input_tokens + self.output_tokens + self.reserved_tokens
    }

    /// The money that counts against a budget: the known and the reserved.
    pub fn counted_cost(&self) -> f64 {
        self.cost.unwrap_or_default() + self.reserved_cost.unwrap_or_default()
    }
}

/// The most that may be spent. The default has no limit.
#[derive(Debug, Clone, Copy, Default, PartialEq, Serialize, JsonSchema)]
#[must_use]
pub struct Budget {
    pub(crate) tokens: Option<u64>,
    pub(crate) cost: Option<f64>,
}
