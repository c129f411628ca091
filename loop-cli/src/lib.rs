//! The `loop` command, as a library: arguments in, terminal output and an exit status out.
//!
//! It only translates. What a command does is in `loop-core`.

mod answer;
mod commands;
mod confirm;
mod context;
mod mcp;
mod page;
mod progress;
mod serve;
mod show;
mod signals;
mod skills;
mod values;

use std::ffi::OsString;
use std::path::PathBuf;
use std::sync::{Mutex, MutexGuard, PoisonError};

use clap::Parser;
use tracing_subscriber::EnvFilter;

use crate::answer::{Answer, Exit, Failure};
use crate::commands::Command;
use crate::context::Context;

const AFTER_HELP: &str = "\
Example:
  loop start localhost:3000 \"the total is never NaN\" --script \"click Pay\"
  loop iterate ID

Exit status: 0 pass or done, 1 fail, 2 wrong call, 3 inconclusive, 4 environment, 130 interrupted.";

/// Record a running app, judge every frame against plain-language criteria, and prove the fix.
#[derive(Debug, Parser)]
#[command(name = "loop", bin_name = "loop", version, after_help = AFTER_HELP)]
struct Cli {
    #[command(subcommand)]
    command: Command,

    /// Print the result as one JSON object
    #[arg(long, global = true, help_heading = "Every command")]
    json: bool,

    /// Where loops are kept [default: LOOP_STORE, or the user's data directory]
    #[arg(long, global = true, value_name = "DIR", help_heading = "Every command")]
    store: Option<PathBuf>,

    /// Use the browser of a Playwright server or a CDP endpoint, instead of starting one
    #[arg(long, global = true, value_name = "URL", help_heading = "Every command")]
    #[arg(env = "LOOP_CONNECT", hide_env_values = true)]
    connect: Option<String>,
}

/// Runs the command line `args`, whose first is the program's name, and gives the exit status.
///
/// It starts its own Tokio runtime, and takes over Ctrl-C and SIGTERM.
pub fn run(args: impl IntoIterator<Item = impl Into<OsString>>) -> u8 {
    let args: Vec<OsString> = args.into_iter().map(Into::into).collect();
    let exit = match Cli::try_parse_from(&args) {
        Ok(cli) => execute(cli),
        Err(error) => {
            let json = args.iter().take_while(|arg| *arg != "--").any(|arg| arg == "--json");
            refuse(&error, json)
        }
    };
    exit as u8
}

fn execute(Cli { command, json, store, connect }: Cli) -> Exit {
    start_log();
    let runtime = match tokio::runtime::Runtime::new() {
        Ok(runtime) => runtime,
        Err(cause) => return Answer::from(Failure::system("start", &cause)).print(json),
    };
    let exit = runtime.block_on(async {
        let context = match Context::new(store, connect.as_deref(), json) {
            Ok(context) => context,
            Err(failure) => return Answer::from(failure).print(json),
        };
        let answer = command.run(&context).await.unwrap_or_else(|failure| context.blame(failure));
        context.progress.clear();
        let exit = answer.print(json);
        context.loops.close().await;
        exit
    });
    // A read of standard input that was interrupted would block an orderly shutdown for ever.
    runtime.shutdown_background();
    exit
}

/// Answers a command line that does not parse, or that asks for help or the version.
fn refuse(error: &clap::Error, json: bool) -> Exit {
    if json && error.use_stderr() {
        return Answer::from(Failure::from(error)).print(true);
    }
    // There is nowhere left to report a failure to print.
    let _ = error.print();
    if error.use_stderr() { Exit::Refused } else { Exit::Done }
}

/// Logs to stderr what `LOOP_LOG` asks for, such as `debug`.
fn start_log() {
    if let Ok(filter) = EnvFilter::try_from_env("LOOP_LOG") {
        let log = tracing_subscriber::fmt().with_env_filter(filter).with_writer(anstream::stderr);
        // This fails if the host program has a subscriber of its own, which then gets the events.
        let _ = log.try_init();
    }
}

/// Locks a mutex whose data stays usable after a panic elsewhere.
fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
