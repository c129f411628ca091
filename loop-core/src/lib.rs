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

mod conditions;
mod criteria;
mod demo;
mod draw;
mod engine;
mod error;
mod evidence;
mod explore;
mod flakes;
mod handle;
mod hosting;
mod index;
mod input;
pub mod ledger;
mod legible;
mod matching;
mod model;
mod progress;
mod proof;
pub mod report;
mod review;
mod spec;
mod store;
mod target;
mod timeline;
mod viewer;
mod vocabulary;
mod workflow;

pub use conditions::Conditions;
pub use error::{Error, ErrorKind, Result};
pub use handle::Loop;
pub use input::Input;
pub use matching::Match;
pub use model::{Budget, Model, Prices};
pub use progress::{Cancel, Progress};
pub use report::{Report, Verdict};
pub use review::Review;
pub use target::Target;
pub use workflow::{
    Audit, Capture, Explore, Game, Judge, Look, Monitor, Prune, Record, Resume, Start, VideoGen,
};
