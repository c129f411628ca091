//! Records a target as a stream of observations. It never judges.
//!
//! This crate is a part of `loop-core`, which is the one to depend on: its API is internal.

pub mod browser;
pub mod caret;
mod digest;
mod error;
pub mod ffmpeg;
pub mod film;
pub mod http;
mod lock;
pub mod machine;
mod ocr;
pub mod pixels;
mod playback;
pub mod process;
mod recorder;
mod reel;
pub mod screen;
pub mod script;
pub mod server;
mod size;
pub mod sourcemap;
mod stills;
pub mod target;
pub mod text;
pub mod tools;
pub mod video;

pub use browser::{Browser, BrowserRecorder, Launch, PageOptions};
pub use digest::digest;
pub use error::{Error, ErrorKind, ErrorReason};
pub use recorder::{Mocked, Recorder, Recording, Sink};
pub use reel::Reel;
pub use stills::{Still, Stills};
