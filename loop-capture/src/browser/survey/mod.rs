//! Surveys a page for an audit: measures it screen by screen at several widths, and tries its
//! controls. An [`Examiner`](loop_eval::audit::Examiner) says what to picture and what to try, and
//! does all the judging.

mod cascade;
mod exploration_tab;
mod looking;
mod origin;
mod recorder;
mod request;
mod run;
mod screenshots;
mod states;
mod tab;
mod trying;

pub use self::exploration_tab::ExplorationTab;
pub use self::request::Survey;
pub use self::screenshots::Screenshots;
