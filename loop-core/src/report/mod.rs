//! What Loop answers. Each report serialises to the JSON that `loop --json` prints.
//!
//! Reports only ever gain fields. Paths in them are absolute, and times are in seconds since the
//! recording began.

mod audit;
mod capture;
mod check;
mod draft;
mod explanation;
mod explore;
mod game;
mod issue;
mod iteration;
mod ledger;
mod listing;
mod look;
mod machine;
mod matching;
mod monitor;
mod opinion;
mod packet;
mod record;
mod recording;
mod usage;
mod writing;

use std::path::PathBuf;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

pub use audit::{AuditScope, Omission, Screen, Screenshot};
pub use capture::{CaptureReport, Place, SearchReport, Sighting};
pub use check::{
    Base, Blocker, Cause, CheckReport, CheckStatus, CheckSummary, Checked, Replay, Stage, State,
    Walkthrough,
};
pub use draft::{Adoption, Change, ChangeKind, Decision, Draft, DraftState, Flag, Planning, Trial};
pub use explanation::{Explanation, Reading};
pub use explore::{Exploration, ExploredFlow};
pub use game::Clock;
pub use issue::{Issue, Severity};
pub use iteration::{Candidate, Clause, DemoReport, Diff, Proof, Repeats, Report, Status, Verdict};
pub use ledger::{Approval, Flow, History, LedgerReport, Requirement};
pub use listing::{Listing, PruneReport, Summary, ViewerReport};
pub use look::LookReport;
pub use machine::{DoctorReport, Tool};
pub use matching::{FinalVersion, MatchReport, MatchRound, MatchSummary, StopReason, StopReport};
pub use monitor::{Detection, Event, MonitorReport, Undecided};
pub use opinion::{Frame, Opinion};
pub use packet::{Layer, Packet, RequestedChange, ReviewCheck, ReviewStatus};
pub use record::RecordReport;
pub use recording::{Coverage, Mock, Recording, Step};
pub use usage::{Spent, UsageLine, UsageReport};
pub use writing::{FlowExplanation, LineReading, Outline};

/// The `schema_version` of every report.
pub const SCHEMA_VERSION: u32 = 1;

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

/// A time to the millisecond, which is finer than a frame and short enough to read.
pub(crate) fn seconds(t: f64) -> f64 {
    (t * 1000.0).round() / 1000.0
}
