//! An audit of a page with 30 controls, against launching a browser, loading the page and taking
//! a screenshot. Every control changes the page, so each is followed by a reload.

use std::time::Instant;

use loop_capture::browser::{Browser, Launch, Page, PageOptions, Watch};
use loop_core::{Audit, Loop, Verdict};

use crate::measure::{Goal, Result, print_ratio};
use crate::site::Site;

const ROUNDS: usize = 5;
const CONTROLS: usize = 30;

pub(crate) async fn run(site: &Site) -> Result<()> {
    let (dir, url) = (tempfile::tempdir()?, site.url("/audit"));
    let mut pairs = Vec::new();
    for _ in 0..ROUNDS {
        let bare = screenshot(&url).await?;
        let started = Instant::now();
        let loops = Loop::open(dir.path().join("store"))?;
        let report = loops.audit(Audit::new(url.as_str())).await?;
        loops.close().await;
        pairs.push((started.elapsed().as_secs_f64(), bare));
        let tried = report.audit.map(|scope| scope.controls_tried);
        if report.verdict != Verdict::Pass || tried != Some(CONTROLS) {
            return Err(
                format!("{tried:?} controls were tried, and found {:?}", report.issues).into()
            );
        }
    }
    print_ratio("audit of 30 controls / launch, load, screenshot", pairs, "s", Goal::AtMost(10.0));
    Ok(())
}

async fn screenshot(url: &str) -> Result<f64> {
    let started = Instant::now();
    let browser = Browser::new(Launch::default());
    let (page, _) =
        browser.page(&PageOptions::default(), &Watch::default(), &Default::default()).await?;
    page.open(url).await?;
    page.screenshot(false).await?;
    browser.close().await;
    Ok(started.elapsed().as_secs_f64())
}
