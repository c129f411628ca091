//! The requirements ledger: approve once what must keep working, and check every change against it.
//!
//! ```no_run
//! use loop_core::Loop;
//! use loop_core::ledger::{Check, NewFlow, Preview, Proposal};
//!
//! # async fn example() -> loop_core::Result<()> {
//! let loops = Loop::new()?;
//! let ledger = loops.ledger(".")?;
//! ledger.init(Preview::new("localhost:5173").run("npm run dev"))?;
//! let flow = NewFlow::new("the total is $20").script(r##"[{"action":"click","selector":"#add"}]"##);
//! let draft = ledger.propose([Proposal::add("An item adds its price").flow(flow)]).await?;
//! // Once a person has read the draft and said yes:
//! loops.approver(".")?.approve([&draft.draft_id])?;
//! assert!(ledger.check(Check::new()).await?.accepted);
//! # Ok(())
//! # }
//! ```
//!
//! A [`Ledger`] drafts and checks, and is what an agent or a planner is given. Only an [`Approver`]
//! decides, and there is no way from the first to the second.

mod adoption;
mod approver;
mod book;
mod changes;
mod check;
mod deployment;
mod drafts;
mod edit;
mod git;
mod handle;
mod lineage;
mod listing;
mod named;
mod new_flow;
mod numbering;
mod outline;
mod overview;
mod planner;
mod portable;
mod preview;
mod proposal;
mod records;
mod replay;
mod sample;
mod schedule;
mod state;
mod trial;

pub use self::approver::Approver;
pub use self::check::{Check, RunningCheck};
pub use self::handle::Ledger;
pub use self::new_flow::NewFlow;
pub use self::planner::Plan;
pub use self::preview::Preview;
pub use self::proposal::Proposal;
pub use self::sample::Sample;
pub use crate::report::Preset;
