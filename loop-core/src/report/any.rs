//! The report of anything that has an id.

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use super::capture::CaptureReport;
use super::check::CheckReport;
use super::iteration::Report;
use super::look::LookReport;
use super::matching::MatchReport;
use super::monitor::MonitorReport;
use super::packet::Packet;
use super::recording::Recording;

/// The report of anything that has an id.
#[derive(Debug, Clone, PartialEq, Serialize, Deserialize, JsonSchema)]
#[serde(untagged)]
#[non_exhaustive]
pub enum AnyReport {
    /// An iteration of a loop.
    Loop(Box<Report>),
    /// A review, or a round of a match. It is made from a stored iteration.
    #[serde(skip_deserializing)]
    Review(Box<Packet>),
    /// A match. It is made from its stored rounds.
    #[serde(skip_deserializing)]
    Match(Box<MatchReport>),
    /// A capture.
    Capture(Box<CaptureReport>),
    /// A check of a ledger.
    Check(Box<CheckReport>),
    /// A monitor.
    Monitor(Box<MonitorReport>),
    /// A look at a page.
    Look(Box<LookReport>),
}

impl AnyReport {
    pub(crate) fn recording(&self) -> Option<&Recording> {
        match self {
            Self::Loop(report) => report.recording.as_ref(),
            Self::Review(_) | Self::Match(_) => None,
            Self::Capture(report) => Some(&report.recording),
            Self::Look(report) => Some(&report.recording),
            Self::Check(_) => None,
            Self::Monitor(_) => None,
        }
    }

    /// What its recording left out.
    pub(crate) fn unobserved(&self) -> &[String] {
        match self {
            Self::Loop(report) => &report.coverage.unobserved,
            Self::Capture(report) => &report.coverage.unobserved,
            Self::Look(_)
            | Self::Review(_)
            | Self::Match(_)
            | Self::Check(_)
            | Self::Monitor(_) => &[],
        }
    }

    /// Every file that it refers to, if it is of a kind that is stored.
    pub(crate) fn paths(&mut self) -> Vec<&mut PathBuf> {
        match self {
            Self::Loop(report) => report.paths(),
            Self::Review(_) | Self::Match(_) => Vec::new(),
            Self::Capture(report) => report.paths(),
            Self::Look(report) => report.paths(),
            Self::Check(report) => report.paths(),
            Self::Monitor(report) => report.paths(),
        }
    }
}
