//! The first verdict of `loop check --watch` after a save, against Playwright Test from cold.

use std::fs;
use std::io::{BufRead, BufReader, Lines};
use std::net::TcpListener;
use std::process::{ChildStderr, Stdio};
use std::time::Instant;

use loop_core::Loop;
use loop_core::ledger::{NewFlow, Preview, Proposal};
use serde_json::json;

use crate::measure::{Goal, Result, loop_command, print_ratio};
use crate::playwright::Playwright;
use crate::site::{SHOP, purchase, receipt};

const FLOWS: usize = 20;
/// The pages that are saved, one a round.
const SAVED: [usize; 7] = [17, 4, 20, 11, 8, 14, 2];

pub(crate) async fn run() -> Result<()> {
    let playwright = Playwright::install().await?;
    let (store, project) = (tempfile::tempdir()?, tempfile::tempdir()?);
    let port = TcpListener::bind("127.0.0.1:0")?.local_addr()?.port();
    let (url, shop) = (format!("http://127.0.0.1:{port}/"), SHOP.replace("POST", "GET"));
    let save = |number: usize, note: &str| {
        fs::write(project.path().join(format!("{number}.html")), format!("{shop}<!-- {note} -->"))
    };
    (1..=FLOWS).try_for_each(|number| save(number, "first"))?;
    fs::write(project.path().join("index.html"), "<h1>Shops</h1>")?;
    fs::write(project.path().join("order"), "4711")?;

    let loops = Loop::open(store.path())?;
    let ledger = loops.ledger(&project)?;
    ledger
        .init(Preview::new(&url).run(format!("python3 -m http.server --bind 127.0.0.1 {port}")))?;
    let proposals = (1..=FLOWS).map(|number| {
        let mut steps = vec![json!({ "action": "goto", "url": format!("/{number}.html") })];
        steps.extend(purchase(number).as_array().into_iter().flatten().cloned());
        let flow = NewFlow::new(receipt(number)).script(json!(steps).to_string());
        Proposal::add(format!("Shop {number} sells lamps")).flow(flow)
    });
    loops.approver(&project)?.approve([ledger.propose(proposals).await?.draft_id])?;
    loops.close().await;

    let mut watch = loop_command(store.path())?;
    watch.args(["check", "--watch", "--json"]).current_dir(&project);
    let mut watch = watch.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn()?;
    let mut reports = BufReader::new(watch.stdout.take().ok_or("no stdout")?).lines();
    let mut news = BufReader::new(watch.stderr.take().ok_or("no stderr")?).lines();
    let mut measure = || {
        reports.next().ok_or("the watch ended")??;
        let mut pairs = Vec::new();
        for number in SAVED {
            let saved = Instant::now();
            save(number, "second")?;
            first_verdict(&mut news, number)?;
            let seconds = saved.elapsed().as_secs_f64();
            reports.next().ok_or("the watch ended")??;
            // Its server is running already, which favours it.
            let flow =
                json!({ "steps": purchase(number), "total": format!("${}.00", number * 20) });
            let job = json!({ "url": format!("{url}{number}.html"), "flows": [flow] });
            let test = ["node_modules/@playwright/test/cli.js", "test", "--reporter=dot"];
            pairs.push((seconds, playwright.run(&test, &job)?.0));
        }
        Result::Ok(pairs)
    };
    let pairs = measure();
    // It ends its server too, unless it is killed outright.
    #[cfg(unix)]
    nix::sys::signal::kill(
        nix::unistd::Pid::from_raw(watch.id().try_into()?),
        nix::sys::signal::SIGINT,
    )?;
    #[cfg(not(unix))]
    watch.kill()?;
    watch.wait()?;
    print_ratio(
        "first verdict after a save / Playwright Test, cold",
        pairs?,
        "s",
        Goal::AtMost(0.5),
    );
    Ok(())
}

/// Reads up to the first verdict after a save, which must be a pass of the saved page's flow.
fn first_verdict(news: &mut Lines<BufReader<ChildStderr>>, number: usize) -> Result<()> {
    let mut lines = news.map_while(std::io::Result::ok).skip_while(|it| !it.starts_with("saved:"));
    match lines.nth(1) {
        Some(line) if line.ends_with(&format!(" R{number} passed")) => Ok(()),
        other => Err(format!("after saving page {number}, the watch said {other:?}").into()),
    }
}
