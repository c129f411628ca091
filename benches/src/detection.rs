//! How often a fault is caught, by how long it lasts. The total is NaN once, at some moment within
//! half a second of one of three clicks.

use std::path::Path;

use loop_core::{Loop, Start, Target, Verdict};
use serde_json::{Value, json};

use crate::measure::Result;
use crate::playwright::Playwright;
use crate::plot;
use crate::site::Site;

/// About how long a click and its pause take.
const CLICK_PERIOD_MS: usize = 640;

const TRIALS: usize = 20;
const LENGTHS: [(&str, u32); 4] = [("1 frame", 0), ("50 ms", 50), ("200 ms", 200), ("1 s", 1000)];
const METHODS: [&str; 3] = ["Loop", "an assertion after each step", "a screenshot every second"];

pub(crate) async fn run(site: &Site) -> Result<()> {
    let (playwright, store) = (Playwright::install().await?, tempfile::tempdir()?);
    let loops = Loop::open(store.path())?;
    // The pause is the app's time to answer, which the other methods need to see anything late.
    let click = [
        json!({ "action": "click", "selector": "#add" }),
        json!({ "action": "wait", "seconds": 0.6 }),
    ];
    let steps: Value = click.iter().cycle().take(6).cloned().collect();
    let mut table = Vec::new();
    for (name, lasts) in LENGTHS {
        // Spread evenly are the delay after the click, and the time from then to the next screenshot.
        let trials = (0..TRIALS).map(|n| {
            let (click, delay) = (1 + n % 3, n * 500 / TRIALS);
            let url = site.url(&format!("/fault?click={click}&delay={delay}&lasts={lasts}"));
            let phase = (click - 1) * CLICK_PERIOD_MS + delay + n * 7 % TRIALS * 1000 / TRIALS;
            json!({ "url": url, "phase": phase % 1000 })
        });
        let trials: Vec<_> = trials.collect();
        let mut caught = [0; 3];
        for trial in &trials {
            let target =
                Target::new(trial["url"].as_str().unwrap_or_default()).script(steps.to_string());
            let report = loops.start(Start::new(target, "the total is never NaN")).await?;
            let is_seen = report.issues.iter().any(|issue| issue.observed.contains("NaN"));
            caught[0] += usize::from(report.verdict == Verdict::Fail && is_seen);
        }
        let others =
            playwright.run(&["detect.cjs"], &json!({ "trials": trials, "steps": steps }))?.1;
        for (assertion, screenshot) in serde_json::from_str::<Vec<(bool, bool)>>(&others)? {
            caught[1] += usize::from(assertion);
            caught[2] += usize::from(screenshot);
        }
        let counts = METHODS.iter().zip(caught).map(|(method, count)| format!("{method} {count}"));
        println!(
            "a fault of {name}, caught in {TRIALS} trials: {}",
            counts.collect::<Vec<_>>().join(", ")
        );
        table.push(caught);
    }
    loops.close().await;
    let path = Path::new(env!("CARGO_TARGET_TMPDIR")).join("detection.svg");
    std::fs::write(&path, plot::bars(&table, TRIALS, &LENGTHS.map(|(name, _)| name), METHODS))?;
    println!("the plot is {}", path.display());
    Ok(())
}
