//! Starts or joins a browser, and speaks to it through a Playwright driver.

pub(crate) mod clock;
mod devtools;
mod driver;
mod empty_tab;
mod launch;
mod remote;
mod tunnel;
pub(crate) mod value;

pub(crate) use self::clock::Clock;
pub(crate) use self::devtools::DevTools;
pub(crate) use self::driver::{
    Driver, Event, Events, Refusal, Session, browser_error, guid_of, text,
};
pub(crate) use self::empty_tab::{ContextCloser, EmptyTab};
pub use self::launch::{Browser, Launch};
pub use self::remote::Endpoint;
