//! Judging a 1080p clip, against ffmpeg's bare decode of it. In the clip a caption changes once a
//! second and a shape moves. Text is read by tesseract, or by PP-OCRv6 if `LOOP_OCR_MODELS`
//! names its folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use loop_benches::{Result, median, peak_memory, print_machine, print_ratio, run};
use loop_core::{Loop, Start, Verdict};

const SECONDS: u32 = 20;
const ROUNDS: usize = 3;
const PIXELS: &str = "there are no black frames, nothing flickers, and the video never freezes";
const TEXT: &str = "no frame shows NaN, and \"Chapter 7\" appears";

fn main() -> Result<()> {
    match &std::env::args().collect::<Vec<_>>()[1..] {
        [mode, clip, criteria] if mode == "judge" => judge_here(clip, criteria),
        _ => compare(),
    }
}

fn compare() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let (clip, long) = clips(dir.path())?;
    let both = format!("{PIXELS}; {TEXT}");
    let cases = [
        ("pixel clauses", PIXELS, Some(2.0)),
        ("text clauses", TEXT, Some(4.0)),
        ("pixel and text clauses", &both, Some(4.0)),
    ];
    for (name, criteria, target) in cases {
        let ratio = against_decode(&clip, || Ok(judge(&clip, criteria, true)?.0))?;
        print_ratio(&format!("{name} / bare decode"), ratio, target);
    }
    let again = against_decode(&clip, || Ok(judge(&clip, TEXT, false)?.0))?;
    print_ratio("text clauses, a second time / bare decode", again, None);
    let growth = judge(&long, &both, true)?.1 / judge(&clip, &both, true)?.1;
    print_ratio("memory at ten times the length", growth, Some(1.25));
    print_machine();
    Ok(())
}

fn ffmpeg() -> Command {
    let mut command = Command::new("ffmpeg");
    command.args(["-v", "error", "-nostdin"]);
    command
}

/// The clip, and one that plays it ten times.
fn clips(dir: &Path) -> Result<(PathBuf, PathBuf)> {
    let (clip, long) = (dir.join("clip.mp4"), dir.join("long.mp4"));
    let scene = format!(
        "color=0x1e3a5f:s=1920x1080:r=30:d={SECONDS}[ground];color=red:s=160x160:r=30[shape];\
         [ground][shape]overlay=x='abs(mod(t*400,3200)-1600)':y=300:shortest=1,\
         drawtext=fontsize=72:fontcolor=white:x=(w-tw)/2:y=850:text='Chapter %{{eif\\:t+1\\:d}}'"
    );
    run(ffmpeg().args(["-filter_complex", &scene, "-preset", "veryfast"]).arg(&clip))?;
    run(ffmpeg().args(["-stream_loop", "9", "-i"]).arg(&clip).args(["-c", "copy"]).arg(&long))?;
    Ok((clip, long))
}

/// Takes turns with a bare decode, so that both meet the same load.
fn against_decode(clip: &Path, seconds: impl Fn() -> Result<f64>) -> Result<f64> {
    let round = |_| Ok(seconds()? / run(ffmpeg().arg("-i").arg(clip).args(["-f", "null", "-"]))?.0);
    Ok(median((0..ROUNDS).map(round).collect::<Result<_>>()?))
}

/// Judges in a new process. Gives the seconds and the memory that it took.
fn judge(clip: &Path, criteria: &str, afresh: bool) -> Result<(f64, f64)> {
    let cache = clip.with_file_name("cache");
    if afresh && cache.exists() {
        std::fs::remove_dir_all(&cache)?;
    }
    let mut command = Command::new(std::env::current_exe()?);
    let (seconds, memory) =
        run(command.arg("judge").arg(clip).arg(criteria).env("LOOP_CACHE", cache))?;
    Ok((seconds, memory.trim().parse()?))
}

#[tokio::main]
async fn judge_here(clip: &str, criteria: &str) -> Result<()> {
    let store = tempfile::tempdir()?;
    let report = Loop::open(store.path())?.start(Start::new(clip, criteria)).await?;
    if report.verdict != Verdict::Pass {
        return Err(format!("the clip should pass: {:#?}", report.clauses).into());
    }
    println!("{}", peak_memory()?);
    Ok(())
}
