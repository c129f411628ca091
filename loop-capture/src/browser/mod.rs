//! Records a page in Chromium.

use std::path::{Path, PathBuf};

use loop_eval::Needs;
use tokio_util::sync::CancellationToken;

use crate::script::Script;
use crate::{Error, Recorder, Recording, Sink};

/// How to start the browser.
#[derive(Debug, Clone, Default)]
pub struct Launch {
    /// Whether it shows a window.
    pub headed: bool,
}

/// A browser that starts on first use. Clones share it.
#[derive(Debug, Clone)]
pub struct Browser;

impl Browser {
    /// Starts nothing.
    pub fn new(_launch: Launch) -> Self {
        Self
    }

    /// Ends the browser.
    pub async fn close(&self) {}
}

/// What kind of page to open.
#[derive(Debug, Clone, Default)]
pub struct PageOptions {
    /// Its width and height.
    pub viewport: Option<(u32, u32)>,
    /// A device to imitate.
    pub device: Option<String>,
    /// A Playwright storage state.
    pub storage_state: Option<PathBuf>,
}

/// Records a page.
#[derive(Debug, Clone)]
pub struct BrowserRecorder {
    /// The browser to use.
    pub browser: Browser,
    /// The address to open.
    pub url: String,
    /// The steps to take.
    pub script: Option<Script>,
    /// How long to watch when there is no script.
    pub duration: f64,
    /// What kind of page to open.
    pub page: PageOptions,
}

#[async_trait::async_trait]
impl Recorder for BrowserRecorder {
    async fn record(
        &self,
        _: &Needs,
        _: &Path,
        _: &mut dyn Sink,
        _: &CancellationToken,
    ) -> Result<Recording, Error> {
        Err(Error::environment("unsupported", "this build cannot record pages", "Update Loop."))
    }
}
