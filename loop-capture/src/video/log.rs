//! Runs ffmpeg with its log read line by line, and makes sense of the lines.

use std::process::Stdio;

use tokio::io::{AsyncBufReadExt, AsyncRead, BufReader, Split};

use crate::Error;
use crate::ffmpeg::Ffmpeg;
use crate::process::{Process, cannot_run};

/// Errors that sound files cause too, such as those that were cut without being encoded again.
const HARMLESS: [&str; 7] = [
    "monoton",
    "mmco: unref short failure",
    "co located POCs unavailable",
    "reference frames exceeds max",
    "unable to decode APP fields",
    "SEI type",
    "Referenced QT chapter track not found",
];
/// Warnings that mean lost data.
const OMINOUS: [&str; 3] = ["corrupt", "Truncating packet", "ended prematurely"];

/// A call whose log has each line marked with its level.
pub(super) fn verbose() -> Result<Ffmpeg, Error> {
    Ok(Ffmpeg::new()?.args(["-loglevel", "repeat+level+info"]))
}

/// Starts a call with its output and its log piped.
pub(super) fn spawn(ffmpeg: Ffmpeg) -> Result<Process, Error> {
    spawn_with(ffmpeg, Stdio::null())
}

pub(super) fn spawn_with(ffmpeg: Ffmpeg, input: Stdio) -> Result<Process, Error> {
    let mut command = ffmpeg.into_command();
    command.env("AV_LOG_FORCE_NOCOLOR", "1");
    command.stdin(input).stdout(Stdio::piped()).stderr(Stdio::piped());
    Process::spawn(&mut command).map_err(|cause| cannot_run(&command, &cause))
}

/// The lines of a stream, which may hold a file's metadata in any encoding.
pub(super) struct Lines<R>(Option<Split<BufReader<R>>>);

impl<R: AsyncRead + Unpin> Lines<R> {
    pub(super) fn new(stream: Option<R>) -> Self {
        Self(stream.map(|stream| BufReader::new(stream).split(b'\n')))
    }

    pub(super) async fn next(&mut self) -> Option<String> {
        let line = self.0.as_mut()?.next_segment().await.ok()??;
        Some(String::from_utf8_lossy(&line).trim_end().to_owned())
    }
}

/// What a line says is wrong with the file, if it does.
pub(super) fn complaint(line: &str) -> Option<&str> {
    let mut rest = line;
    let (level, text) = loop {
        let (tag, after) = rest.strip_prefix('[')?.split_once("] ")?;
        if !tag.contains(" @ ") {
            break (tag, after.trim().trim_end_matches('.'));
        }
        rest = after;
    };
    let mentions = |phrases: &[&str]| phrases.iter().any(|phrase| text.contains(phrase));
    match level {
        "error" | "fatal" | "panic" if !mentions(&HARMLESS) => Some(text),
        "warning" if mentions(&OMINOUS) => Some(text),
        _ => None,
    }
}

/// The word that follows a label.
pub(super) fn field<'a>(line: &'a str, label: &str) -> Option<&'a str> {
    Some(line.split_once(label)?.1.split_whitespace().next()?.trim_end_matches(','))
}

/// The value of `1/30`.
pub(super) fn ratio(text: &str) -> Option<f64> {
    let (above, below) = text.trim().split_once('/')?;
    Some(above.parse::<f64>().ok()? / below.parse::<f64>().ok()?).filter(|it| it.is_normal())
}

/// Reads the times of frames from what the `showinfo` filter logs. It also logs them in seconds,
/// but to six digits only.
#[derive(Debug, Default)]
pub(super) struct FrameTimes {
    tick: f64,
    last: f64,
}

impl FrameTimes {
    /// The time of the frame that a line describes, if it describes one.
    pub(super) fn read(&mut self, line: &str) -> Option<f64> {
        if let Some(tick) = field(line, "config in time_base:").and_then(ratio) {
            self.tick = tick;
        }
        let ticks = field(line, " pts:").filter(|_| line.contains(" pts_time:"))?;
        self.last = ticks.parse().map_or(self.last, |ticks: f64| ticks * self.tick);
        Some(self.last)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn only_lost_data_is_a_complaint() {
        let cut = "[matroska,webm @ 0x1] [error] File ended prematurely";
        assert_eq!(complaint(cut), Some("File ended prematurely"));
        let nested = "[vist#0:0/h264 @ 0x1] [dec:h264 @ 0x2] [warning] corrupt decoded frame";
        assert_eq!(complaint(nested), Some("corrupt decoded frame"));
        assert_eq!(complaint("[h264 @ 0x1] [error] mmco: unref short failure"), None);
        assert_eq!(complaint("[info]     title : [error] corrupt"), None);
    }

    #[test]
    fn times_come_from_ticks() {
        let mut clock = FrameTimes::default();
        assert_eq!(clock.read("[info] config in time_base: 1/1024, frame_rate: 30/1"), None);
        assert_eq!(clock.read("[info] n: 9 pts:102400512 pts_time:100000 pos: 1"), Some(100_000.5));
    }
}
