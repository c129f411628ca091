//! Finds a program by its variable or on `PATH`, and the cache.

use std::path::PathBuf;

use super::install::Package;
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
        Error::lacking(
            "ffmpeg_missing",
            "ffmpeg is not installed",
            format!("Run `{}`, or set LOOP_FFMPEG to its path.", Package::Ffmpeg.install_line()),
        )
    })
}

/// Finds tesseract: `LOOP_TESSERACT`, or the one on `PATH`.
pub fn tesseract() -> Result<PathBuf, Error> {
    chosen("LOOP_TESSERACT", "ocr_missing")?.or_else(|| on_path("tesseract")).ok_or_else(|| {
        Error::lacking(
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
pub(super) fn chosen(name: &str, code: &'static str) -> Result<Option<PathBuf>, Error> {
    let find = |value: PathBuf| {
        which::which(&value).map_err(|_| {
            Error::lacking(
                code,
                format!("{name} is set to {}, which is not a program", value.display()),
                format!("Set {name} to the path of the executable, or unset it."),
            )
        })
    };
    variable(name).map(find).transpose()
}

pub(crate) fn variable(name: &str) -> Option<PathBuf> {
    std::env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from)
}
