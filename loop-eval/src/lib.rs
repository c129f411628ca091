//! Loop's criteria language and the evaluator that judges every frame.
//!
//! [`parse`] reads criteria into [`Clause`]s, and a [`Judge`] folds a stream of [`Observation`]s
//! through them into a [`Judgement`]. Nothing here does I/O.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

mod alarm;
pub mod audit;
mod claim;
mod clause;
mod colour;
mod issue;
mod judge;
mod kind;
mod language;
mod number;
mod observation;
mod page;
mod scene;
mod text;
mod vision;

pub use clause::{Clause, CriteriaError, Misreading};
pub use colour::Rgba;
pub use issue::{Issue, Severity, StepMark, Verdict};
pub use judge::{ClauseResult, Coverage, Judge, Judgement};
pub use language::{parse, rewritten, unsayable};
pub use observation::{
    Clip, ConsoleLevel, ConsoleMessage, Fault, Frame, Gap, Location, Needs, Observation, Picture,
    Request, Sense, Step, StepEvent, StepPhase,
};
pub use scene::{
    CallSite, Element, Node, NodeId, NodeKind, Rect, Scene, SceneChange, Text, TextSource,
};
