//! Surveys a page for an audit: measures it screen by screen at several widths, and tries its
//! controls. An [`Examiner`](loop_eval::audit::Examiner) says what to picture and what to try, and
//! does all the judging.

mod album;
mod cascade;
mod looking;
mod origin;
mod outing;
mod recorder;
mod request;
mod run;
mod states;
mod tab;
mod trying;

pub use self::album::Album;
pub use self::outing::Outing;
pub use self::request::Survey;
