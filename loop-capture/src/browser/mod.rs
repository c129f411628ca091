//! Records a page in Chromium.
//!
//! A probe in each document reads every frame just before it is painted. The `watcher` joins what
//! the probes and Playwright report into one stream, a [`Page`] acts, and a [`BrowserRecorder`]
//! runs a script through the two.

mod blank;
mod camera;
mod clock;
mod conditions;
mod console;
mod dialogs;
mod driver;
mod game;
mod launch;
mod lens;
mod linger;
mod loaded;
mod network;
mod options;
mod page;
mod probe;
mod pulse;
mod recorder;
mod redirect;
mod remote;
mod routes;
mod scribe;
mod settle;
mod stage;
mod steps;
mod survey;
mod timeline;
mod transcriber;
mod tunnel;
mod value;
mod watcher;
mod work;

pub use self::conditions::PageConditions;
pub use self::game::GameOptions;
pub use self::launch::{Browser, Launch};
pub use self::options::PageOptions;
pub use self::page::{BrowserPage, Page, Seen, Watch};
pub use self::recorder::BrowserRecorder;
pub use self::remote::Endpoint;
pub use self::routes::Mocked;
pub use self::scribe::Transcript;
pub use self::settle::Patience;
pub use self::steps::StepFailure;
pub use self::survey::{Album, Outing, Survey};
