//! Running a command, measuring it, and printing a ratio.

use std::collections::HashMap;
use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};

pub(crate) type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// With this first argument, the benchmark's program is the `loop` command.
pub(crate) const AS_LOOP: &str = "loop";

pub(crate) enum Goal {
    AtMost(f64),
    AtLeast(f64),
    None,
}

/// The `loop` command, built as the benchmark is, with a store of its own.
pub(crate) fn loop_command(store: &Path) -> Result<Command> {
    let mut command = Command::new(std::env::current_exe()?);
    command.arg(AS_LOOP).env("LOOP_STORE", store);
    Ok(command)
}

/// Runs a command, which must succeed. Gives the seconds that it took, and what it printed.
pub(crate) fn timed(command: &mut Command) -> Result<(f64, String)> {
    let started = Instant::now();
    let output = command.output()?;
    let (seconds, printed) = (started.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?);
    if !output.status.success() {
        return Err(
            format!("{command:?}: {printed}{}", String::from_utf8_lossy(&output.stderr)).into()
        );
    }
    Ok((seconds, printed))
}

/// The milliseconds for which this thread has had a processor. Other work on the machine adds none.
pub(crate) fn cpu_ms() -> Result<f64> {
    #[cfg(unix)]
    return Ok(
        Duration::from(nix::time::ClockId::CLOCK_THREAD_CPUTIME_ID.now()?).as_secs_f64() * 1e3
    );
    #[cfg(not(unix))]
    return Err("a thread's CPU time is measured only on Unix".into());
}

/// Runs a command, which must succeed. Gives the most memory that it and its descendants held at
/// once, in MB, as Linux counts each one's share of pages.
pub(crate) fn peak_memory(command: &mut Command) -> Result<f64> {
    let (mut child, mut peak) = (command.stdout(Stdio::null()).spawn()?, 0.0_f64);
    loop {
        peak = peak.max(kilobytes(&child.id().to_string()) / 1024.0);
        match child.try_wait()? {
            None => std::thread::sleep(Duration::from_millis(100)),
            Some(status) if status.success() => return Ok(peak),
            Some(status) => return Err(format!("{command:?}: {status}").into()),
        }
    }
}

fn kilobytes(pid: &str) -> f64 {
    let pages = fs::read_to_string(format!("/proc/{pid}/smaps_rollup")).unwrap_or_default();
    let own = pages
        .lines()
        .find_map(|line| line.strip_prefix("Pss:")?.trim_end_matches("kB").trim().parse().ok());
    own.unwrap_or(0.0) + children(pid).split_whitespace().map(kilobytes).sum::<f64>()
}

/// The ids of a process's children, with spaces between them.
fn children(pid: &str) -> String {
    let threads = fs::read_dir(format!("/proc/{pid}/task")).into_iter().flatten().flatten();
    threads.filter_map(|it| fs::read_to_string(it.path().join("children")).ok()).collect()
}

/// Runs a command, which must succeed. Gives the processor time of it and its descendants, as Linux
/// last showed each: a browser does not wait for all of its own, so their times reach no parent.
pub(crate) fn processor_seconds(command: &mut Command) -> Result<f64> {
    /// Linux counts a process's time in these.
    const TICKS_A_SECOND: f64 = 100.0;
    let mut child = command.stdout(Stdio::null()).stderr(Stdio::null()).spawn()?;
    let mut ticks: HashMap<String, u32> = HashMap::new();
    loop {
        let mut pending = vec![child.id().to_string()];
        while let Some(pid) = pending.pop() {
            pending.extend(children(&pid).split_whitespace().map(str::to_owned));
            let status = fs::read_to_string(format!("/proc/{pid}/stat")).unwrap_or_default();
            let Some((_, fields)) = status.rsplit_once(") ") else { continue };
            let in_program_and_kernel = fields.split(' ').skip(11).take(2);
            ticks.insert(pid, in_program_and_kernel.filter_map(|it| it.parse::<u32>().ok()).sum());
        }
        match child.try_wait()? {
            None => std::thread::sleep(Duration::from_millis(20)),
            Some(status) if status.success() => {
                return Ok(f64::from(ticks.values().sum::<u32>()) / TICKS_A_SECOND);
            }
            Some(status) => return Err(format!("{command:?}: {status}").into()),
        }
    }
}

/// Prints the median ratio of pairs that were measured in turn, with that pair and the range.
pub(crate) fn print_ratio(name: &str, mut pairs: Vec<(f64, f64)>, unit: &str, goal: Goal) {
    let ratio = |(a, b): &(f64, f64)| a / b;
    pairs.sort_by(|a, b| ratio(a).total_cmp(&ratio(b)));
    let [least, middle, most] = [0, pairs.len() / 2, pairs.len() - 1].map(|index| pairs[index]);
    let goal = match goal {
        Goal::AtMost(limit) => format!(", goal at most {limit}x"),
        Goal::AtLeast(limit) => format!(", goal at least {limit}x"),
        Goal::None => String::new(),
    };
    let ((a, b), least, most) = (middle, ratio(&least), ratio(&most));
    println!("{name:<56}{:>6.2}x  ({a:.2} / {b:.2} {unit}; {least:.2} to {most:.2}{goal})", a / b);
}

/// Prints what a reader needs to know of the machine to weigh the ratios.
pub(crate) fn print_machine() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let load = fs::read_to_string("/proc/loadavg").unwrap_or_else(|_| "unknown".to_owned());
    println!("{cores} cores, load {}", load.split(' ').next().unwrap_or_default());
}
