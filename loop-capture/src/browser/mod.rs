//! Records a page in Chromium. Each layer uses only those before it.
//!
//! 1. `playwright` starts the browser and speaks to it, and `probe` is the script that reads every
//!    frame of a document just before it is painted.
//! 2. `watching` joins what the two report into one stream, and `pictures` gives its frames pixels.
//! 3. `control` makes calls on a watched context, `steps` takes a step with them, and a [`Page`] is both.
//! 4. `recording`, `survey` and `transcribe` each put a page to one use.

mod conditions;
mod control;
mod options;
mod page;
mod pictures;
mod playwright;
mod probe;
mod recording;
mod steps;
mod survey;
mod transcribe;
mod watching;

pub use self::conditions::PageConditions;
pub use self::options::{GameOptions, PageOptions};
pub use self::page::{BrowserPage, Page, Watch};
pub use self::playwright::{Browser, Endpoint, Launch};
pub use self::recording::BrowserRecorder;
pub use self::steps::StepFailure;
pub use self::survey::{ExplorationTab, Screenshots, Survey};
pub use self::transcribe::Transcript;
pub use self::watching::{Patience, Seen};
