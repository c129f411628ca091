//! One run of ffmpeg's grab device, which gives JPEG pictures with the times they were taken at.

use std::io;
use std::process::Stdio;
use std::time::{Duration, SystemTime};

use tokio::io::{AsyncBufReadExt, AsyncReadExt, BufReader};
use tokio::process::{ChildStderr, ChildStdout};
use tokio::sync::mpsc::{UnboundedReceiver, UnboundedSender, unbounded_channel};
use tokio::task::JoinSet;

use super::subject::Subject;
use crate::Error;
use crate::ffmpeg::Ffmpeg;
use crate::process::{Process, cannot_run};

/// Up to so many pixels, 60 pictures a second are asked for. Above it, 30.
const SMALL: u32 = 1280 * 800;

pub(super) struct Grabber {
    pictures: BufReader<ChildStdout>,
    times: UnboundedReceiver<SystemTime>,
    /// Gives the first complaint in the log.
    log: JoinSet<String>,
    _process: Process,
}

impl Grabber {
    pub(super) async fn start(subject: &Subject) -> Result<Self, Error> {
        let is_small = subject.size().is_some_and(|(w, h)| u32::from(w) * u32::from(h) <= SMALL);
        let mut command = Ffmpeg::new()?
            .args(["-loglevel", "level+info", "-probesize", "32", "-analyzeduration", "0"])
            .args(["-fpsprobesize", "0", "-use_wallclock_as_timestamps", "1", "-copyts"])
            .args(["-framerate", if is_small { "60" } else { "30" }])
            .args(device(subject))
            .args(["-vf", "settb=AVTB,showinfo=checksum=0", "-enc_time_base", "1:1000000"])
            .passthrough()
            .await
            .args(["-c:v", "mjpeg", "-pix_fmt", "yuvj444p", "-q:v", "2", "-huffman", "default"])
            .args(["-threads", "1", "-flush_packets", "1", "-f", "mpjpeg", "pipe:1"])
            .into_command();
        command.stdin(Stdio::null()).stdout(Stdio::piped()).stderr(Stdio::piped());
        let mut process = Process::spawn(&mut command).map_err(|it| cannot_run(&command, &it))?;
        let pipes = process.stdout.take().zip(process.stderr.take());
        let (stdout, stderr) =
            pipes.ok_or_else(|| cannot_run(&command, &io::ErrorKind::BrokenPipe.into()))?;
        let (sender, times) = unbounded_channel();
        let mut log = JoinSet::new();
        log.spawn(read_log(stderr, sender));
        Ok(Self { pictures: BufReader::new(stdout), times, log, _process: process })
    }

    /// The next picture, or why there is none.
    pub(super) async fn next(&mut self) -> Result<(SystemTime, Vec<u8>), String> {
        if let Ok(jpeg) = self.read_part().await
            && let Some(taken) = self.times.recv().await
        {
            return Ok((taken, jpeg));
        }
        let complaint = self.log.join_next().await.and_then(Result::ok);
        Err(complaint.filter(|it| !it.is_empty()).unwrap_or_else(|| "ffmpeg ended".to_owned()))
    }

    /// One part of a multipart stream: headers, a blank line, and as many bytes as they say.
    async fn read_part(&mut self) -> io::Result<Vec<u8>> {
        let (mut length, mut line) = (None, String::new());
        while length.is_none() || !line.trim().is_empty() {
            line.clear();
            if self.pictures.read_line(&mut line).await? == 0 {
                return Err(io::ErrorKind::UnexpectedEof.into());
            }
            let stated = line.strip_prefix("Content-length:").and_then(|it| it.trim().parse().ok());
            length = stated.or(length);
        }
        let mut jpeg = vec![0; length.unwrap_or(0)];
        self.pictures.read_exact(&mut jpeg).await?;
        Ok(jpeg)
    }
}

/// The name of ffmpeg's device for this system's screen.
pub(super) const DEVICE: &str = if cfg!(windows) {
    "gdigrab"
} else if cfg!(target_os = "macos") {
    "avfoundation"
} else {
    "x11grab"
};

/// The device and its input, without the pointer.
fn device(subject: &Subject) -> Vec<String> {
    let owned = |arguments: &[&str]| arguments.iter().map(|&it| it.to_owned()).collect();
    match subject {
        Subject::X11 { display, window } => {
            let id = if *window == display.root() { 0 } else { *window }.to_string();
            owned(&["-f", DEVICE, "-draw_mouse", "0", "-window_id", &id, "-i", display.name()])
        }
        Subject::Native { title } if cfg!(windows) => {
            let input = title.as_ref().map_or("desktop".to_owned(), |it| format!("title={it}"));
            owned(&["-f", DEVICE, "-draw_mouse", "0", "-i", &input])
        }
        Subject::Native { .. } => owned(&["-f", DEVICE, "-i", "Capture screen 0:none"]),
    }
}

async fn read_log(stderr: ChildStderr, times: UnboundedSender<SystemTime>) -> String {
    let (mut lines, mut complaint) = (BufReader::new(stderr).split(b'\n'), String::new());
    while let Ok(Some(line)) = lines.next_segment().await {
        let line = String::from_utf8_lossy(&line);
        if let Some(micros) = picture_time(&line) {
            let _ = times.send(SystemTime::UNIX_EPOCH + Duration::from_micros(micros));
        } else if let Some((_, words)) = line
            .split_once("[error] ")
            .or(line.split_once("[fatal] "))
            .filter(|_| complaint.is_empty())
        {
            words.trim().clone_into(&mut complaint);
        }
    }
    complaint
}

/// The time in a line of the `showinfo` filter.
fn picture_time(line: &str) -> Option<u64> {
    let (_, rest) = line.split_once(" pts:").filter(|(head, _)| head.contains("showinfo"))?;
    rest.split_whitespace().next()?.parse().ok()
}
