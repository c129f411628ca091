//! Benchmarks that print ratios, both sides of which are measured in the same run:
//! `cargo bench -p loop-benches -- [NAME]...`.

mod audit;
mod check;
mod detection;
mod frame_rate;
mod judge;
mod large_page;
mod measure;
mod memory;
mod playwright;
mod plot;
mod scale;
mod site;
mod start;
mod video;
mod watch;

use std::process::ExitCode;

use crate::measure::{AS_LOOP, Result};
use crate::site::Site;

const NAMES: [&str; 11] = [
    "start",
    "judge",
    "check",
    "watch",
    "frame-rate",
    "memory",
    "detection",
    "video",
    "audit",
    "scale",
    "large-page",
];

fn main() -> Result<ExitCode> {
    let args: Vec<_> = std::env::args().skip(1).collect();
    if args.first().is_some_and(|first| first == AS_LOOP) {
        return Ok(loop_cli::run(args).into());
    }
    let named: Vec<_> = args.iter().map(String::as_str).filter(|it| !it.starts_with('-')).collect();
    tokio::runtime::Runtime::new()?.block_on(run(if named.is_empty() {
        &NAMES
    } else {
        &named
    }))?;
    Ok(ExitCode::SUCCESS)
}

async fn run(names: &[&str]) -> Result<()> {
    let site = Site::start().await?;
    for name in names {
        match *name {
            "start" => start::run(&site).await?,
            "judge" => judge::run(&site)?,
            "check" => check::run(&site).await?,
            "watch" => watch::run().await?,
            "frame-rate" => frame_rate::run(&site).await?,
            "memory" => memory::run(&site)?,
            "detection" => detection::run(&site).await?,
            "video" => video::run()?,
            "audit" => audit::run(&site).await?,
            "scale" => scale::run()?,
            "large-page" => large_page::run(&site)?,
            _ => return Err(format!("there is no benchmark {name}; there are {NAMES:?}").into()),
        }
    }
    measure::print_machine();
    Ok(())
}
