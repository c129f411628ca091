//! `loop judge` on a stored recording, against `loop start` with the same criteria.

use std::path::Path;
use std::time::Instant;

use serde_json::Value;

use crate::measure::{Goal, Result, loop_command, print_ratio};
use crate::site::{Site, purchase, receipt};

const ROUNDS: usize = 9;

pub(crate) fn run(site: &Site) -> Result<()> {
    let store = tempfile::tempdir()?;
    let (url, script) = (site.url("/shop"), purchase(2).to_string());
    let start =
        |criteria: &str| answer(store.path(), &["start", &url, criteria, "--script", &script]);
    let (_, first) = start("the page shows \"Desk lamp\"")?;
    let id = first["loop_id"].as_str().ok_or("the first recording failed")?;
    // A fail also has a screenshot to take from the video.
    for (verdict, criteria) in [("pass", receipt(2)), ("fail", receipt(3))] {
        let mut pairs = Vec::new();
        for _ in 0..ROUNDS {
            let (live, again) =
                (start(&criteria)?, answer(store.path(), &["judge", id, &criteria])?);
            if live.1["verdict"] != verdict || again.1["verdict"] != verdict {
                return Err(format!("both should {verdict}: {} and {}", live.1, again.1).into());
            }
            pairs.push((again.0, live.0));
        }
        print_ratio(
            &format!("loop judge / loop start, a {verdict}"),
            pairs,
            "s",
            Goal::AtMost(0.1),
        );
    }
    Ok(())
}

/// The seconds that a command takes, and its report.
fn answer(store: &Path, args: &[&str]) -> Result<(f64, Value)> {
    let began = Instant::now();
    let output = loop_command(store)?.args(args).arg("--json").output()?;
    Ok((began.elapsed().as_secs_f64(), serde_json::from_slice(&output.stdout)?))
}
