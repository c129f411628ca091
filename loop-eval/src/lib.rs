//! The evaluator that judges every frame.
//!
//! A [`Judge`] folds a stream of [`Observation`]s through the formulas of some [`Clause`]s into a
//! [`Judgement`]. Nothing here does I/O, and nothing here reads English.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

pub mod audit;
mod colour;
pub mod explore;
mod issue;
mod judge;
mod observation;
mod page;
mod scene;
mod text;
mod vision;
mod work;

pub use colour::Rgba;
pub use issue::{Issue, Severity, StepMark, Verdict};
pub use judge::{Candidate, ClauseResult, Coverage, Judge, Judgement};
pub use loop_formula::{Clause, Medium, Misreading};
pub use observation::{
    Clip, ConsoleLevel, ConsoleMessage, Fault, Frame, Gap, Location, Needs, Observation, Picture,
    Request, Sense, SoundLevel, Sprite, Step, StepEvent, StepPhase,
};
pub use page::aim::{Aim, CalendarMove, Found, Snapshot, Today, Use};
pub use scene::{
    CallSite, Element, Node, NodeId, NodeKind, Rect, Scene, SceneChange, Text, TextSource,
};
pub use text::quoting::{Quoting, Term};
pub use work::{Bearing, Pending, Work};
