//! Playwright by itself, on the browser and the driver version that Loop uses.

use std::path::{Path, PathBuf};
use std::process::Command;

use loop_capture::tools;
use serde_json::Value;

use crate::measure::{Result, timed};

pub(crate) struct Playwright {
    node: PathBuf,
    /// Has the packages, and a copy of the scripts.
    dir: PathBuf,
}

impl Playwright {
    pub(crate) async fn install() -> Result<Self> {
        let node = tools::driver(&Default::default()).await?.node;
        let dir = Path::new(env!("CARGO_TARGET_TMPDIR"))
            .join(format!("playwright-{}", tools::DRIVER_VERSION));
        if !dir.join("node_modules/@playwright/test").exists() {
            std::fs::create_dir_all(&dir)?;
            let package = format!("@playwright/test@{}", tools::DRIVER_VERSION);
            timed(
                Command::new("npm").args(["install", "--no-save", &package, "--prefix"]).arg(&dir),
            )?;
        }
        for script in Path::new(env!("CARGO_MANIFEST_DIR")).join("playwright").read_dir()? {
            let script = script?;
            if script.path().extension().is_some_and(|it| it == "cjs") {
                std::fs::copy(script.path(), dir.join(script.file_name()))?;
            }
        }
        Ok(Self { node, dir })
    }

    /// Runs Node, and gives the seconds that it took and what it printed. Scripts read `job`.
    pub(crate) fn run(&self, args: &[&str], job: &Value) -> Result<(f64, String)> {
        let mut node = Command::new(&self.node);
        node.args(args).current_dir(&self.dir).env("JOB", job.to_string());
        timed(node.env("CHROMIUM", tools::chromium(false)?))
    }
}
