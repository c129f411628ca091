//! Finds the programs that Loop runs, and fetches those that belong in the user's cache.
//!
//! Finding a program starts no process, since every run begins with it.

mod chromium;
mod doctor;
mod driver;
mod install;

use std::path::PathBuf;

pub use self::chromium::chromium;
pub use self::doctor::{Check, doctor, setup};
pub use self::driver::{DRIVER_VERSION, Driver, driver, has_driver};
pub use self::install::Package;
use crate::Error;

/// The folder for what can be fetched or worked out again: `LOOP_CACHE`, or the user's cache.
pub fn cache_dir() -> Result<PathBuf, Error> {
    let chosen = variable("LOOP_CACHE").and_then(|dir| std::path::absolute(dir).ok());
    chosen.or_else(|| Some(dirs::cache_dir()?.join("loop"))).ok_or_else(|| {
        Error::environment(
            "no_cache_folder",
            "this user has no cache folder",
            "Set LOOP_CACHE to a folder that Loop may write to.",
        )
    })
}

/// Finds ffmpeg: `LOOP_FFMPEG`, or the one on `PATH`.
pub fn ffmpeg() -> Result<PathBuf, Error> {
    chosen("LOOP_FFMPEG", "ffmpeg_missing")?.or_else(|| on_path("ffmpeg")).ok_or_else(|| {
        Error::environment(
            "ffmpeg_missing",
            "ffmpeg is not installed",
            format!("Run `{}`, or set LOOP_FFMPEG to its path.", Package::Ffmpeg.install_line()),
        )
    })
}

/// Finds tesseract: `LOOP_TESSERACT`, or the one on `PATH`.
pub fn tesseract() -> Result<PathBuf, Error> {
    chosen("LOOP_TESSERACT", "ocr_missing")?.or_else(|| on_path("tesseract")).ok_or_else(|| {
        Error::environment(
            "ocr_missing",
            "tesseract is not installed, so it cannot read the text in pictures",
            format!("Run `{}`, or `loop setup` for PP-OCRv6.", Package::Tesseract.install_line()),
        )
    })
}

/// Finds a program on `PATH`, or where Homebrew puts it: apps that start Loop as an MCP server
/// often give it a bare `PATH`.
pub fn on_path(name: &str) -> Option<PathBuf> {
    let homebrew = || which::which_in(name, Some("/opt/homebrew/bin:/usr/local/bin"), "/").ok();
    which::which(name).ok().or_else(|| cfg!(target_os = "macos").then(homebrew)?)
}

/// The program that a variable names. A wrong one is an error, so that no other runs in its place.
fn chosen(name: &str, code: &'static str) -> Result<Option<PathBuf>, Error> {
    let find = |value: PathBuf| {
        which::which(&value).map_err(|_| {
            Error::environment(
                code,
                format!("{name} is set to {}, which is not a program", value.display()),
                format!("Set {name} to the path of the executable, or unset it."),
            )
        })
    };
    variable(name).map(find).transpose()
}

fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
