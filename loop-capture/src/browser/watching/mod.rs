//! Follows the events of one browser context, and turns them into observations.

mod composer;
mod console;
mod dialogs;
mod events;
mod gate;
mod limits;
mod loaded;
mod network;
mod redirect;
mod reports;
mod routes;
mod seen;
mod settle;
mod sheets;
mod timeline;
mod watcher;
mod work;

pub(crate) use self::console::call_sites;
pub(crate) use self::gate::{Bounds, Hold};
pub(crate) use self::loaded::Loaded;
pub use self::seen::Seen;
pub use self::settle::Patience;
pub(crate) use self::settle::{POLL, Settler};
pub(crate) use self::timeline::retimed;
pub(crate) use self::watcher::{INTO_FRAME, Watcher};
