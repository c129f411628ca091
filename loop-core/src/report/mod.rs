//! What Loop answers. Each report serialises to the JSON that `loop --json` prints.
//!
//! Reports only ever gain fields. Paths in them are absolute, and times are in seconds since the
//! recording began.

mod any;
mod audit;
mod capture;
mod change;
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
pub(crate) mod progress;
mod record;
mod recording;
mod replay;
mod requirement;
mod sample;
mod schema;
pub(crate) mod usage;
mod verdict;
mod writing;

pub use self::any::AnyReport;
pub use self::audit::{AuditScope, Omission, Screen, Screenshot};
pub use self::capture::{CaptureReport, Place, SearchReport, Sighting};
pub use self::change::{Change, ChangeKind, Flag, Trial};
pub use self::check::{Base, Blocker, Cause, CheckReport, CheckStatus, CheckSummary, Checked};
pub use self::draft::{Adoption, Decision, Draft, DraftState, Planning};
pub use self::explanation::{Explanation, Reading};
pub use self::explore::{Exploration, ExploredFlow};
pub use self::game::Clock;
pub use self::issue::{Issue, Severity};
pub use self::iteration::{Candidate, Clause, DemoReport, Diff, Proof, Repeats, Report, Status};
pub use self::ledger::{History, LedgerReport};
pub use self::listing::{Listing, PruneReport, Summary, ViewerReport};
pub use self::look::LookReport;
pub use self::machine::{DoctorReport, Tool};
pub use self::matching::{
    FinalVersion, MatchReport, MatchRound, MatchSummary, StopReason, StopReport,
};
pub use self::monitor::{Detection, Event, MonitorReport, Undecided};
pub use self::opinion::{Frame, Opinion};
pub use self::packet::{Layer, Packet, RequestedChange, ReviewCheck, ReviewStatus};
pub use self::record::RecordReport;
pub use self::recording::{Coverage, Mock, Recording, Step};
pub use self::replay::{Replay, State};
pub use self::requirement::{Approval, Flow, Requirement};
pub use self::sample::{Preset, Stage, Walkthrough};
pub use self::schema::SCHEMA_VERSION;
pub(crate) use self::schema::seconds;
pub use self::usage::{Spent, UsageLine, UsageReport};
pub use self::verdict::Verdict;
pub use self::writing::{FlowExplanation, LineReading, Outline};
