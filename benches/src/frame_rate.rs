//! The frame rate that a page counts for itself: under the probe, under a whole recording with its
//! video, and in bare Playwright.

use std::time::Duration;

use loop_capture::browser::{Browser, Launch, Page, PageOptions, Watch};
use serde_json::json;

use crate::measure::{Goal, Result, loop_command, print_ratio, timed};
use crate::playwright::Playwright;
use crate::site::Site;

const ROUNDS: usize = 3;
/// The page reports after four seconds.
const SECONDS: f64 = 4.6;

pub(crate) async fn run(site: &Site) -> Result<()> {
    let (playwright, store) = (Playwright::install().await?, tempfile::tempdir()?);
    let steps = json!([{ "action": "wait", "seconds": SECONDS }]);
    let rate = || site.take_rate().ok_or("the page reported no frame rate");
    for (name, path, command) in
        [("5,000 elements", "/table", "start"), ("canvas game", "/game", "game")]
    {
        let (url, mut probed, mut recorded) = (site.url(path), Vec::new(), Vec::new());
        for _ in 0..ROUNDS {
            playwright.run(&["replay.cjs"], &json!({ "url": url, "steps": steps }))?;
            let bare = rate()?;
            probe(&url).await?;
            probed.push((rate()?, bare));
            let args = [command, &url, "the score is never NaN", "--script", &steps.to_string()];
            timed(loop_command(store.path())?.args(args))?;
            recorded.push((rate()?, bare));
        }
        print_ratio(
            &format!("{name}: with the probe / without"),
            probed,
            "fps",
            Goal::AtLeast(0.9),
        );
        print_ratio(&format!("{name}: judged and filmed / without"), recorded, "fps", Goal::None);
    }
    Ok(())
}

async fn probe(url: &str) -> Result<()> {
    let (browser, mut watch) = (Browser::new(Launch::default()), Watch::default());
    watch.needs.text = true;
    let (page, _seen) = browser.page(&PageOptions::default(), &watch, &Default::default()).await?;
    page.open(url).await?;
    tokio::time::sleep(Duration::from_secs_f64(SECONDS)).await;
    browser.close().await;
    Ok(())
}
