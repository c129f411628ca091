//! Takes the steps of a script: [`finding`] waits for a step's element, [`acting`] acts on it,
//! and [`setting`] gives each sort of control its value.

mod acting;
mod attempt;
mod finding;
mod nearest;
mod performer;
mod setting;
mod target;

pub use self::attempt::StepFailure;
pub(crate) use self::performer::Performer;
