//! Scripts: the steps that are replayed on a target.

mod action;
mod curly;
mod devtools;
mod json;
mod lines;
mod reply;
mod step;
mod variables;
mod whole;
mod words;

pub use self::action::{Action, Answer, Mock, Place, ScriptStep};
pub use self::lines::Line;
pub(crate) use self::variables::escape;
pub use self::whole::{MAX_BYTES, MAX_STEPS, Resolved, Script, expand};
