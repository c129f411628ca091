//! Makes calls on a browser context that is being watched.

mod context;
mod expecting;
mod following;
mod pulse;
mod time;

pub(crate) use self::context::Context;
pub(crate) use self::time::frames_in;
