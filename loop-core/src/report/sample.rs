//! The walk through the bundled sample.

use std::path::PathBuf;

use serde::{Deserialize, Serialize};

use super::check::CheckReport;

/// An edit of the cart sample that was written beforehand, in place of a coding agent's.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
#[non_exhaustive]
pub enum Preset {
    /// The cart works, and three requirements are drafted with their flows.
    Baseline,
    /// A requirement is drafted for a coupon that does not exist yet.
    CouponRequirement,
    /// The coupon arrives with a fault in the price, and a flow is drafted for it.
    Coupon,
    /// The price is repaired.
    Repair,
}

/// The steps of the cart walkthrough, in order.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Walkthrough {
    /// See [`SCHEMA_VERSION`](super::schema::SCHEMA_VERSION).
    pub schema_version: u32,
    /// The folder with the sample and its ledger, to edit and check.
    pub app: PathBuf,
    /// Each preset edit, and the check after it.
    pub stages: Vec<Stage>,
}

/// A preset edit of the cart sample, and the check after it.
#[derive(Debug, Clone, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Stage {
    /// The edit.
    pub preset: Preset,
    /// What it does, in a sentence.
    pub about: String,
    /// The check.
    pub check: CheckReport,
}
