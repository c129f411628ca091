//! The optional model: one client for any OpenAI-compatible chat endpoint, and what it spends.
//!
//! Everything that uses a model builds a [`Question`] and calls [`Asker::ask`].

mod access;
mod asker;
mod client;
mod complaint;
mod delivery;
mod dialect;
mod outage;
mod question;
mod reply;
mod settings;
mod spending;

pub(crate) use self::access::ModelAccess;
pub(crate) use self::asker::Asker;
pub(crate) use self::complaint::excerpt;
pub(crate) use self::outage::{Outage, cause};
pub(crate) use self::question::Question;
pub use self::settings::{Model, Prices};
