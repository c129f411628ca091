//! Checks this machine, and fetches what it lacks.

use std::path::Path;
use std::time::Duration;

use serde::Serialize;
use tokio_util::sync::CancellationToken;

use crate::ffmpeg::Ffmpeg;
use crate::process::Task;
use crate::tools::{
    self, DRIVER_VERSION, InstalledDriver, MIN_NODE, Package, cache_dir, cached_driver, chromium,
    ffmpeg, variable, version,
};
use crate::{Error, ocr};

const DOWNLOAD_TIMEOUT: Duration = Duration::from_secs(1200);

/// Whether one thing that Loop uses is there and works.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
pub struct Check {
    /// What was checked.
    pub name: &'static str,
    /// Whether it works.
    pub ok: bool,
    /// Whether recording a page needs it.
    pub required: bool,
    /// Its version and path, or what is wrong.
    pub detail: String,
    /// What to do, if it does not work.
    pub fix: Option<String>,
}

impl Check {
    /// The check for something required, from its description or what is wrong with it.
    pub fn new(name: &'static str, result: Result<String, Error>) -> Self {
        let (detail, fix) = match result {
            Ok(detail) => (detail, None),
            Err(error) => (error.message, Some(error.hint)),
        };
        Self { name, ok: fix.is_none(), required: true, detail, fix }
    }

    fn optional(name: &'static str, result: Result<String, Error>) -> Self {
        Self { required: false, ..Self::new(name, result) }
    }
}

/// Runs each program to see that it works. Fetches nothing.
pub async fn doctor() -> Vec<Check> {
    let (browser, ffmpeg, node) = tokio::join!(check_browser(), check_ffmpeg(), check_node());
    let [tesseract, paddle] =
        ocr::try_engines().await.map(|(name, tried)| Check::optional(name, tried));
    vec![
        Check::new("chromium", browser),
        Check::new("ffmpeg", ffmpeg),
        Check::new("node", node),
        Check::new("driver", check_driver().await),
        tesseract,
        paddle,
        Check::optional("display", crate::screen::check_display().await),
    ]
}

/// Fetches the OCR model, the driver and, if the system has no browser, Playwright's Chromium. `progress` is
/// told of each download before it starts.
pub async fn setup(
    progress: &(dyn Fn(&str) + Send + Sync),
    cancel: &CancellationToken,
) -> Result<(), Error> {
    let model = cancel.run_until_cancelled(ocr::fetch_models(progress)).await;
    if let Err(error) = model.ok_or_else(Error::interrupted)? {
        progress(&format!("Going on without the OCR model: {error}"));
    }
    if cached_driver().await?.is_none() {
        progress(&format!("Fetching the Playwright driver {DRIVER_VERSION}"));
    }
    let driver = tools::driver(cancel).await?;
    let Err(missing) = chromium(false) else { return Ok(()) };
    if variable("LOOP_CHROMIUM").is_some() {
        return Err(missing);
    }
    progress("Fetching Chromium");
    let mut command = driver.command();
    command.args(["install", "chromium"]);
    let outcome = Task::new(command).timeout(DOWNLOAD_TIMEOUT).run(cancel).await?;
    if !outcome.succeeded() {
        return Err(Error::lacking(
            "browser_missing",
            outcome.describe("the download of Chromium"),
            "Check the network, or install Chrome or Chromium yourself.",
        ));
    }
    chromium(false).map(drop)
}

async fn describe(program: &Path, flag: &str, package: Package) -> Result<String, Error> {
    let version = version(program, flag).await.map_err(|cause| broken(cause, package))?;
    let version = version.split(" Copyright").next().unwrap_or_default();
    Ok(format!("{version} ({})", program.display()))
}

fn broken(message: String, package: Package) -> Error {
    Error::environment("tool_broken", message, format!("Run `{}`.", package.install_line()))
}

async fn check_browser() -> Result<String, Error> {
    let browser = chromium(false)?;
    if cfg!(windows) {
        // There, `--version` opens a window.
        return Ok(browser.display().to_string());
    }
    let described = describe(&browser, "--version", Package::Chromium).await;
    match (described, cached_driver().await) {
        (Err(error), Ok(Some(InstalledDriver { node, cli })))
            if error.message.contains("shared librar") =>
        {
            let line = format!("sudo {node:?} {cli:?} install-deps chromium");
            Err(Error { hint: format!("Run `{line}`."), ..error })
        }
        (described, _) => described,
    }
}

async fn check_ffmpeg() -> Result<String, Error> {
    let ffmpeg = ffmpeg()?;
    let described = describe(&ffmpeg, "-version", Package::Ffmpeg).await?;
    if !Ffmpeg::lists("-encoders", "libx264").await? {
        return Err(Error::environment(
            "tool_broken",
            format!("{described} cannot write H.264"),
            "Install an ffmpeg that was built with libx264, or set LOOP_FFMPEG to one.",
        ));
    }
    Ok(described)
}

async fn check_node() -> Result<String, Error> {
    let node = match cached_driver().await? {
        Some(driver) => Some(driver.node),
        None => tools::node(&cache_dir()?).await?,
    };
    let Some(node) = node else {
        let line = Package::Node.install_line();
        return Err(Error::lacking(
            "node_missing",
            format!("Node {MIN_NODE} or later is not installed"),
            format!("Run `loop setup`, which fetches one with pip. Without pip, first `{line}`."),
        ));
    };
    describe(&node, "--version", Package::Node).await
}

async fn check_driver() -> Result<String, Error> {
    let driver = cached_driver().await?.ok_or_else(|| {
        Error::lacking(
            "driver_missing",
            "the Playwright driver has not been fetched yet",
            "Run `loop setup`. The first recording also fetches it.",
        )
    })?;
    Ok(format!("Playwright {DRIVER_VERSION} ({})", driver.cli.display()))
}
