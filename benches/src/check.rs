//! `loop check` against Playwright Test, on the same flows and workers.

use loop_core::Loop;
use loop_core::ledger::{NewFlow, Preview, Proposal};
use serde_json::{Value, json};

use crate::measure::{Goal, Result, loop_command, print_ratio, timed};
use crate::playwright::Playwright;
use crate::site::{Site, purchase, receipt};

const FLOWS: usize = 20;
const WORKERS: &str = "2";
const ROUNDS: usize = 7;

pub(crate) async fn run(site: &Site) -> Result<()> {
    let playwright = Playwright::install().await?;
    let (store, project, url) = (tempfile::tempdir()?, tempfile::tempdir()?, site.url("/shop"));
    let loops = Loop::open(store.path())?;
    let ledger = loops.ledger(&project)?;
    ledger.init(Preview::new(&url))?;
    let proposals = (1..=FLOWS).map(|lamps| {
        let flow = NewFlow::new(receipt(lamps)).script(purchase(lamps).to_string());
        Proposal::add(format!("{lamps} lamps can be bought")).flow(flow)
    });
    loops.approver(&project)?.approve([ledger.propose(proposals).await?.draft_id])?;
    loops.close().await;

    let flows =
        (1..=FLOWS).map(|it| json!({ "steps": purchase(it), "total": format!("${}.00", it * 20) }));
    let job = json!({ "url": url, "flows": flows.collect::<Value>() });
    let test =
        ["node_modules/@playwright/test/cli.js", "test", "--reporter=dot", "--workers", WORKERS];
    // Like a check, this keeps the pictures of a flow that fails.
    let traced = [&test[..], &["--trace", "retain-on-failure"]].concat();
    let (mut against_bare, mut against_traced) = (Vec::new(), Vec::new());
    for _ in 0..ROUNDS {
        let mut check = loop_command(store.path())?;
        let (seconds, _) = timed(check.args(["check", "--jobs", WORKERS]).current_dir(&project))?;
        against_bare.push((seconds, playwright.run(&test, &job)?.0));
        against_traced.push((seconds, playwright.run(&traced, &job)?.0));
    }
    print_ratio("loop check, 20 flows / Playwright Test", against_bare, "s", Goal::AtMost(1.2));
    print_ratio("the same / Playwright Test that keeps traces", against_traced, "s", Goal::None);
    Ok(())
}
