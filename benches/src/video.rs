//! Judging a 1080p clip, against ffmpeg's bare decode of it. In the clip a caption changes once a
//! second and a shape moves. Text is read by tesseract, or by PP-OCRv6 if `LOOP_OCR_MODELS`
//! names its folder.

use std::path::{Path, PathBuf};
use std::process::Command;

use crate::measure::{Goal, Result, loop_command, peak_memory, print_ratio, timed};

/// Longer than a batch of OCR, so that tesseract runs beside ffmpeg at both lengths.
const SECONDS: u32 = 30;
const ROUNDS: usize = 3;
const PIXELS: &str = "there are no black frames, nothing flickers, and the video never freezes";
const TEXT: &str = "no frame shows NaN, and \"Chapter 7\" appears";

pub(crate) fn run() -> Result<()> {
    let dir = tempfile::tempdir()?;
    let (clip, long) = clips(dir.path())?;
    let both = format!("{PIXELS}; {TEXT}");
    for (name, criteria, afresh, goal) in [
        ("pixel clauses", PIXELS, true, Goal::AtMost(2.0)),
        ("text clauses", TEXT, true, Goal::AtMost(3.5)),
        ("pixel and text clauses", &both, true, Goal::AtMost(3.5)),
        ("text clauses, a second time", TEXT, false, Goal::None),
    ] {
        let round = |_| {
            let decode = timed(ffmpeg().arg("-i").arg(&clip).args(["-f", "null", "-"]))?.0;
            Ok((timed(&mut judge(&clip, criteria, afresh)?)?.0, decode))
        };
        let pairs = (0..ROUNDS).map(round).collect::<Result<_>>()?;
        print_ratio(&format!("video: {name} / bare decode"), pairs, "s", goal);
    }
    let pair = (
        peak_memory(&mut judge(&long, &both, true)?)?,
        peak_memory(&mut judge(&clip, &both, true)?)?,
    );
    print_ratio("video: memory for 300 s / for 30 s", vec![pair], "MB", Goal::AtMost(1.25));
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
    timed(ffmpeg().args(["-filter_complex", &scene, "-preset", "veryfast"]).arg(&clip))?;
    timed(ffmpeg().args(["-stream_loop", "9", "-i"]).arg(&clip).args(["-c", "copy"]).arg(&long))?;
    Ok((clip, long))
}

/// The command that judges a clip, which must pass.
fn judge(clip: &Path, criteria: &str, afresh: bool) -> Result<Command> {
    let cache = clip.with_file_name("cache");
    if afresh && cache.exists() {
        std::fs::remove_dir_all(&cache)?;
    }
    let mut command = loop_command(&clip.with_file_name("store"))?;
    command.arg("start").arg(clip).arg(criteria).env("LOOP_CACHE", cache);
    Ok(command)
}
