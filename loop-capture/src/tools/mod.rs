//! Finds the programs that Loop runs, and fetches those that belong in the user's cache.
//!
//! Finding a program starts no process, since every run begins with it.

mod chromium;
mod doctor;
mod driver;
mod install;
mod locate;

pub use self::chromium::chromium;
pub use self::doctor::{Check, doctor, setup};
pub use self::driver::{DRIVER_VERSION, InstalledDriver, driver, has_driver};
pub use self::install::Package;
pub use self::locate::{cache_dir, ffmpeg, on_path, tesseract};
