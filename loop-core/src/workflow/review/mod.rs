//! One pass of the analyst over a page and its code, and the feedback packet that it gives.
//!
//! A review is stored as an iteration like any other, so the diff, the viewer and the proof work
//! on it. What only a review has is kept beside it, in a [`Record`](record::Record).

mod analyst;
mod changes;
mod code;
mod exploring;
mod findings;
mod goal;
mod page;
mod priority;
mod record;
mod reply;
mod request;
mod reviewer;
mod round;
mod run;
mod template;

pub(crate) use self::changes::head;
pub(crate) use self::record::Reviewed;
pub use self::request::Review;
pub(crate) use self::run::shown;
pub(crate) use self::template::render;
