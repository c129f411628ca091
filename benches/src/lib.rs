//! What the benchmarks share. Each is a program that prints ratios, both sides of which it
//! measures in the same run: `cargo bench -p loop-benches --bench NAME`.

use std::process::Command;
use std::time::Instant;

/// The result of a benchmark's step.
pub type Result<T> = std::result::Result<T, Box<dyn std::error::Error>>;

/// Runs a command, which must succeed. Gives the seconds that it took, and what it printed.
pub fn run(command: &mut Command) -> Result<(f64, String)> {
    let started = Instant::now();
    let output = command.output()?;
    if !output.status.success() {
        return Err(format!("{command:?}: {}", String::from_utf8_lossy(&output.stderr)).into());
    }
    Ok((started.elapsed().as_secs_f64(), String::from_utf8(output.stdout)?))
}

/// The middle one of some measurements.
pub fn median(mut values: Vec<f64>) -> f64 {
    values.sort_by(f64::total_cmp);
    values[values.len() / 2]
}

/// Prints a ratio, with the most that it should be.
pub fn print_ratio(name: &str, ratio: f64, target: Option<f64>) {
    let target = target.map(|target| format!("  (at most {target}x)")).unwrap_or_default();
    println!("{name:<52}{ratio:>6.2}x{target}");
}

/// Prints what a reader needs to know of the machine to weigh the ratios.
pub fn print_machine() {
    let cores = std::thread::available_parallelism().map_or(1, usize::from);
    let load = std::fs::read_to_string("/proc/loadavg").unwrap_or_default();
    println!(
        "{cores} cores, load {}",
        load.split(' ').next().filter(|it| !it.is_empty()).unwrap_or("unknown")
    );
}

/// The most memory that this process has held plus the most that a finished child did, in the
/// system's own unit.
#[cfg(unix)]
pub fn peak_memory() -> Result<f64> {
    let peak = |who| {
        // SAFETY: `rusage` is plain numbers, for which zero is valid, and the call only fills it.
        let (status, usage) = unsafe {
            let mut usage: libc::rusage = std::mem::zeroed();
            (libc::getrusage(who, &raw mut usage), usage)
        };
        if status == 0 { Ok(usage.ru_maxrss as f64) } else { Err(std::io::Error::last_os_error()) }
    };
    Ok(peak(libc::RUSAGE_SELF)? + peak(libc::RUSAGE_CHILDREN)?)
}

/// Not known on this system.
#[cfg(not(unix))]
pub fn peak_memory() -> Result<f64> {
    Ok(f64::NAN)
}
