//! Records a page or a game while its script is played.

mod app;
mod game;
mod linger;
mod recorder;
mod tracked_sink;

pub use self::recorder::BrowserRecorder;
