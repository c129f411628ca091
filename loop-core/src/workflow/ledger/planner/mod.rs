//! Planning with the model, in two stages: requirements from a description, then a flow for each.
//!
//! The planner holds a [`Ledger`](super::Ledger), so all that it can make is a draft.

mod flow;
mod observation;
mod requirements;
mod steps;
mod trace;

pub use self::flow::Plan;
