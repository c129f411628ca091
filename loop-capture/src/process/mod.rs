//! Child processes that never outlive their owner.

mod child;
mod log;
mod scratch;
#[cfg_attr(windows, path = "system_windows.rs")]
mod system;
mod task;

pub use self::child::{MODEL_KEY, Process};
pub use self::log::Log;
pub(crate) use self::scratch::Scratch;
pub use self::system::shell;
pub use self::task::{End, FinishedTask, Task};
pub(crate) use self::task::{cannot_run, drain};
