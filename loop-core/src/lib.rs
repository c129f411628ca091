//! Record a running app, judge every frame against plain-language criteria, and prove the fix.
//!
//! ```no_run
//! use loop_core::{Loop, Start, Target};
//!
//! # async fn example() -> loop_core::Result<()> {
//! let loops = Loop::new()?;
//! let checkout = Target::new("localhost:3000").script("click Pay");
//! let report = loops.start(Start::new(checkout, "the total is never NaN")).await?;
//! for issue in &report.issues {
//!     println!("{}", issue.message);
//! }
//! // Fix the app, then replay the same steps.
//! let report = loops.iterate(&report.loop_id).await?;
//! println!("{}: {} fixed, {:?}", report.verdict, report.diff.fixed.len(), report.proof);
//! # Ok(())
//! # }
//! ```
//!
//! Everything starts from a [`Loop`], whose async methods need a Tokio runtime. Their answers are
//! in [`report`]. This crate never prints, never exits the process and never edits your code.

mod engine;
mod error;
pub mod report;
mod spec;
mod store;
mod workflow;

pub use engine::{Loop, Model, Prices};
pub use error::{Error, ErrorKind, ErrorReason, Result};
pub use report::progress::{Cancel, Progress};
pub use report::usage::Budget;
pub use report::{Report, Verdict};
pub use spec::{Conditions, Input, Target};
pub use workflow::{
    Audit, Capture, Explore, Game, Judge, Look, Match, Monitor, Prune, Record, Resume, Review,
    Start, VideoGen, ledger,
};
