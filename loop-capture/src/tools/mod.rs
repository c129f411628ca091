//! Finds the programs that Loop runs, and fetches those that belong in the user's cache.
//!
//! Finding a program starts no process, since every run begins with it.

mod chromium;
mod driver;
mod install;
mod locate;

pub use self::chromium::chromium;
pub use self::driver::{DRIVER_VERSION, InstalledDriver, driver, has_driver};
pub(crate) use self::driver::{MIN_NODE, cached_driver, node, version};
pub use self::install::Package;
pub(crate) use self::locate::variable;
pub use self::locate::{cache_dir, ffmpeg, on_path, tesseract};
