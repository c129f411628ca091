//! `loop start` against a bare Playwright script, and `iterate` on a handle that has its browser.

use std::time::Instant;

use loop_core::{Loop, Start, Target, Verdict};
use serde_json::json;

use crate::measure::{Goal, Result, loop_command, print_ratio, timed};
use crate::playwright::Playwright;
use crate::site::{Site, purchase, receipt};

const ROUNDS: usize = 9;

pub(crate) async fn run(site: &Site) -> Result<()> {
    let (playwright, store) = (Playwright::install().await?, tempfile::tempdir()?);
    let (url, script, criteria) = (site.url("/shop"), purchase(2).to_string(), receipt(2));
    let loops = Loop::open(store.path())?;
    let first = loops.start(Start::new(Target::new(&url).script(&*script), &*criteria)).await?;
    let (mut cold, mut warm) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let (bare, steps) =
            playwright.run(&["replay.cjs"], &json!({ "url": url, "steps": purchase(2) }))?;
        let start = timed(
            loop_command(store.path())?.args(["start", &url, &criteria, "--script", &script]),
        )?
        .0;
        cold.push((start, bare));

        let began = Instant::now();
        if loops.iterate(&first.loop_id).await?.verdict != Verdict::Pass {
            return Err("the purchase should pass".into());
        }
        warm.push((began.elapsed().as_secs_f64(), steps.trim().parse::<f64>()? + start / 2.0));
    }
    loops.close().await;
    print_ratio("loop start / bare Playwright", cold, "s", Goal::AtMost(1.2));
    print_ratio("iterate / (the steps + half a cold start)", warm, "s", Goal::AtMost(1.0));
    Ok(())
}
