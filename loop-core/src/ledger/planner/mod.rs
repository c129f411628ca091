//! Planning with the model, in two stages: requirements from a description, then a flow for each.
//!
//! The planner holds a [`Ledger`](super::Ledger), so all that it can make is a draft.

mod flow;
mod observation;
mod requirements;
mod steps;
mod trace;

pub use self::flow::Plan;
use crate::{Error, Loop, Result};

/// `instead` says how to do without a model.
fn require_model(loops: &Loop, instead: &str) -> Result<()> {
    if loops.has_model() {
        return Ok(());
    }
    let hint = format!("{instead} To plan with a model, set LOOP_MODEL_URL and LOOP_MODEL.");
    Err(Error::input("no_model", "planning needs a model, and none is set", hint))
}
