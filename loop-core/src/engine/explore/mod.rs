//! Uses an app as a tester would, with no criteria and no model.
//!
//! The [`Agenda`] holds tasks, each of which is a path of steps in words and a job to do at its end.
//! A [`Walk`] does one in a fresh page, and brings further tasks and suspected cases. A case is
//! reported only once a walk of its own has shown it again.

mod agenda;
mod case;
mod clicking;
mod explorer;
mod filling;
mod lifecycle;
mod listing;
mod marks;
mod noticing;
mod replay;
mod roaming;
mod spoiling;
mod task;
mod walk;

pub(crate) use self::agenda::ExploreResults;
pub(crate) use self::case::{Case, ConfirmedCase};
pub(crate) use self::explorer::Explorer;
pub(crate) use self::replay::AUDITED;
