//! The one engine: a recorder and criteria go in, and a judged recording comes out, with its
//! screenshots, sources and text index. Every workflow is a way to call it.

mod audit;
pub(crate) mod embedded_json;
pub(crate) mod evidence;
mod exploration;
mod explore;
pub(crate) mod flakes;
mod frames;
mod handle;
mod hosting;
mod ignores;
mod judged;
pub(crate) mod model;
mod observe;
mod opinion;
pub(crate) mod project;
mod render;
mod repeat;
mod replay;
mod scenario;
mod server;
mod sink;
mod stored;
mod survey;
mod translation;

pub(crate) use self::audit::revisit;
pub use self::handle::Loop;
pub(crate) use self::judged::{AuditGaps, JudgedRecording};
pub use self::model::{Model, Prices};
pub(crate) use self::server::{AppServer, ServerLaunch};
pub(crate) use self::stored::StoredRecording;
