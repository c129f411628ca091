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
    let round = |_| {
        let mut check = loop_command(store.path())?;
        check.args(["check", "--jobs", WORKERS]).current_dir(&project);
        Ok((timed(&mut check)?.0, playwright.run(&test, &job)?.0))
    };
    let pairs = (0..ROUNDS).map(round).collect::<Result<_>>()?;
    print_ratio("loop check, 20 flows / Playwright Test", pairs, "s", Goal::AtMost(1.2));
    Ok(())
}
