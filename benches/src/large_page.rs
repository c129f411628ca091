//! The processor time of judging a page of 90,000 nodes, against that of drawing it.

use std::process::Command;

use loop_capture::tools;

use crate::measure::{Goal, Result, loop_command, print_ratio, processor_seconds};
use crate::site::Site;

const ROUNDS: usize = 5;
const CRITERIA: &str = "NaN never appears, and \"41999.50\" is visible";
const GLANCE: &str = r#"[{"action": "wait", "seconds": 0.1}]"#;

pub(crate) fn run(site: &Site) -> Result<()> {
    let (dir, url) = (tempfile::tempdir()?, site.url("/large"));
    let mut pairs = Vec::new();
    for _ in 0..ROUNDS {
        let mut bare = Command::new(tools::chromium(false)?);
        bare.args(["--headless", "--no-sandbox", "--disable-gpu", "--window-size=1280,720"]);
        let drawn = processor_seconds(bare.args(["--screenshot", &url]).current_dir(dir.path()))?;
        let args = ["start", &url, CRITERIA, "--script", GLANCE];
        pairs.push((processor_seconds(loop_command(dir.path())?.args(args))?, drawn));
    }
    print_ratio("90,000 nodes: loop start / bare Chromium", pairs, "CPU s", Goal::AtMost(4.0));
    Ok(())
}
