//! Checks: replaying every approved flow on the project as it is now.

mod acceptance;
mod base;
mod diagnosis;
mod export;
mod merge;
mod request;
mod run;
mod status;
mod unchecked;
mod watch;

pub use self::request::Check;
pub use self::run::RunningCheck;
